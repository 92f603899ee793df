"""A character, as they are before the story starts."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from agents.clock import Calendar
from agents.dates import Date
from agents.diagnostics import Position
from agents.language.narrator import Pronouns
from agents.language.symbols import Value, Variable
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.model.uses import CHOICE, RATE, SCORE, Component

USUAL_AGE = 30.0


@dataclass(frozen=True)
class Choice:
    """How a character picks among scored options on one channel. Times are in seconds."""

    pick: str = "best"
    within: float = 0.8
    ties: str = "first"
    threshold: float = 0.05
    rethink: int | Expr | None = None  # an expression gives minutes
    inertia: float = 0.0
    commitment: float = 0.0
    commit_for: int = 60

    @property
    def fixed_rethink(self) -> int:
        """0 if they never do, or if how often depends on the story."""
        return self.rethink if isinstance(self.rethink, int) else 0

    @property
    def uses_chance(self) -> bool:
        return self.pick == "weighted" or self.ties == "random"


@dataclass(frozen=True, eq=False)
class Factor(Component):
    """One line of a personality: a factor on the actions that have a name or tag."""

    label: str
    actions: frozenset[str]
    factor: Expr = field(metadata=SCORE)
    #: The stat of the trait that it comes of. Without that trait, ``factor`` is 1.
    trait: Variable | None = None


@dataclass(frozen=True, eq=False)
class Written:
    """A start or a drift, as a file gives it to a character, type, place or thing, or to all."""

    variable: Variable
    key: Literal["start", "drift"]
    expr: Expr
    owner: str | None = None
    toward: str | None = None  # a name or a tag

    @property
    def name(self) -> str:
        toward = f"({self.toward})" if self.toward else ""
        return ".".join(filter(None, (self.owner, self.variable.name + toward)))


@dataclass(frozen=True, eq=False, repr=False)
class Character(Component):
    name: str
    index: int
    position: Position
    pronouns: Pronouns
    place: str
    tags: tuple[str, ...]
    starts: dict[Variable, Value]  # every stat and motive
    drifts: dict[Variable, Expr] = field(metadata=RATE)  # per hour
    relations: dict[Variable, dict[str, Value]]  # only those that the file gives
    actions: frozenset[str]

    personality: tuple[Factor, ...] = field(metadata=SCORE)
    choices: dict[str, Choice]  # by channel
    offstage: bool
    #: Where their own starts and drifts come from: by variable, key and toward whom.
    written: dict[tuple[Variable, str, str | None], Written] = field(default_factory=dict)
    #: How their point of view words each motive, when it is their chief reason.
    because: dict[Variable, Texts] = field(default_factory=dict, metadata=CHOICE)
    born: Date | None = None
    data: dict[str, Any] = field(default_factory=dict)  # for the host

    def age(self, calendar: Calendar, t: int) -> float:
        return float(calendar.date(t).years_since(self.born)) if self.born else USUAL_AGE

    def factors_on(self, action: str) -> list[Factor]:
        if action not in self._factors:
            self._factors[action] = [each for each in self.personality if action in each.actions]
        return self._factors[action]

    @cached_property
    def _factors(self) -> dict[str, list[Factor]]:
        return {}

    def __repr__(self) -> str:
        return f"Character({self.name!r})"
