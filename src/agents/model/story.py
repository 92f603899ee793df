"""The shapes that a writer wants found in a run."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Position


@dataclass(frozen=True)
class Part:
    """Who or what a beat speaks of: a declared name, or a part to be cast."""

    name: str
    declared: bool
    #: Whether it fills a role from `news`. Talk of someone is not a second part for them.
    is_matter: bool = False
    #: For an entry of `beliefs` that covers several matters, all of them.
    covers: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False)
class Beat:
    """Matches a finished, or a refused, action."""

    position: Position
    label: str  # the action or tag, as written
    actions: frozenset[str]
    refused: bool
    who: Part | None
    roles: dict[str, Part]  # by the role's folded name


@dataclass(frozen=True, eq=False)
class Story:
    name: str
    position: Position
    beats: tuple[Beat, ...]
    unless: tuple[Beat, ...]
    within: int | None  # seconds
