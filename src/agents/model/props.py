"""Things, secrets, and the events that happen of themselves."""

from __future__ import annotations

from dataclasses import dataclass, field

from agents.clock import Moment
from agents.diagnostics import Position
from agents.language.effects import Block
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.model.uses import CONSEQUENCE, Component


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
class WorldEvent(Component):
    """An entry of `events`: it fires at its times, or as its condition turns true."""

    name: str
    position: Position
    at: tuple[Moment, ...]
    once: bool
    when: Expr | None = field(metadata=CONSEQUENCE)
    where: Expr | None = field(metadata=CONSEQUENCE)
    effects: Block = field(metadata=CONSEQUENCE)
    text: Texts | None = field(metadata=CONSEQUENCE)
