"""Things, secrets, and the events that happen of themselves."""

from __future__ import annotations

from dataclasses import dataclass

from agents.clock import Moment
from agents.diagnostics import Position
from agents.language.effects import Block
from agents.language.symbols import Value
from agents.language.text import Text
from agents.language.tree import Expr


@dataclass(frozen=True, eq=False)
class Thing:
    name: str
    position: Position
    tags: tuple[str, ...]
    facts: tuple[Value, ...]
    place: str | None
    holder: str | None


@dataclass(frozen=True, eq=False)
class Secret:
    name: str
    position: Position
    tags: tuple[str, ...]
    facts: tuple[Value, ...]
    known_by: tuple[str, ...]
    text: str


@dataclass(frozen=True, eq=False)
class WorldEvent:
    """An entry of `events`: it fires at its times, or as its condition turns true."""

    name: str
    position: Position
    at: tuple[Moment, ...]
    when: Expr | None
    once: bool
    effects: Block
    text: Text | None
    where: Expr | None = None
