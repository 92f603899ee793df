"""A character, as they are before the story starts."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Position
from agents.language.narrator import Pronouns
from agents.language.symbols import Value, Variable
from agents.language.tree import Expr


@dataclass(frozen=True)
class Choice:
    """How a character picks among scored options on one channel. Times are in seconds."""

    pick: str = "best"
    within: float = 0.8
    ties: str = "first"
    threshold: float = 0.05
    rethink: int | None = None
    inertia: float = 0.0
    commitment: float = 0.0
    commit_for: int = 60

    @property
    def uses_chance(self) -> bool:
        return self.pick == "weighted" or self.ties == "random"


@dataclass(frozen=True, eq=False)
class Trait:
    """One line of a personality: a factor on the actions that have a name or tag."""

    label: str
    actions: frozenset[str]
    factor: Expr


@dataclass(frozen=True, eq=False, repr=False)
class Character:
    name: str
    index: int
    position: Position
    pronouns: Pronouns
    place: str
    tags: tuple[str, ...]
    starts: dict[Variable, Value]  # every stat and motive
    drifts: dict[Variable, Expr]  # per hour
    relations: dict[Variable, dict[str, Value]]  # only those that the file gives
    actions: frozenset[str]

    personality: tuple[Trait, ...]
    choices: dict[str, Choice]  # by channel
    offstage: bool

    def __repr__(self) -> str:
        return f"Character({self.name!r})"
