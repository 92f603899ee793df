"""The shapes that a writer wants found in a run."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from agents.clock import DAY, MAX_DAYS
from agents.diagnostics import Position
from agents.language.tree import Expr

#: Days to allow after a story's latest date, if its last beat has no `by`.
OPEN_END = 30


@dataclass(frozen=True)
class Part:
    """Who or what a beat speaks of: a declared name, or a part to be cast."""

    name: str
    declared: bool
    #: Whether it fills a role from `news`. Talk of someone is not a second part for them.
    is_matter: bool = False
    #: For an entry of `beliefs` that covers several matters, all of them.
    covers: frozenset[str] = frozenset()


@dataclass(frozen=True, eq=False, kw_only=True)
class Beat:
    """Matches a finished or a refused action, or an event; or a moment at which something holds."""

    position: Position
    kind: Literal["action", "event", "when"]
    label: str  # its `name`; or else its action, tag, event or condition, as written
    is_named: bool = False
    actions: frozenset[str] = frozenset()
    refused: bool = False
    event: str | None = None
    who: Part | None = None
    roles: dict[str, Part] = field(default_factory=dict)  # by the role's folded name
    when: Expr | None = None
    #: The parts that ``when`` has in its slots; None for one that it does not speak of.
    slots: tuple[str | None, ...] = ()
    #: Its dates, both included.
    first: int = 0
    last: int | None = None

    def is_in_time(self, t: int) -> bool:
        return self.first <= t and (self.last is None or t <= self.last)


@dataclass(frozen=True, eq=False)
class Story:
    name: str
    position: Position
    beats: tuple[Beat, ...]
    unless: tuple[Beat, ...]
    within: int | None  # seconds

    @property
    def conditions(self) -> list[Expr]:
        return [beat.when for beat in (*self.beats, *self.unless) if beat.when]

    @property
    def latest_date(self) -> int:
        """0 if it has none."""
        return max(max(beat.first, beat.last or 0) for beat in self.beats)

    @property
    def last_moment(self) -> int:
        """How far to look for it."""
        if (last := self.beats[-1].last) is not None:
            return last + 1
        return min(self.latest_date + OPEN_END * DAY, MAX_DAYS * DAY)

    def deadline(self, index: int) -> float:
        """The last moment for a beat: its own, or that of one that must come after it."""
        return self._deadlines[index]

    @cached_property
    def _deadlines(self) -> list[float]:
        own = [math.inf if beat.last is None else beat.last for beat in self.beats]
        return [min(own[index:], default=math.inf) for index in range(len(own) + 1)]
