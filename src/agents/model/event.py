"""What happens without being chosen."""

from __future__ import annotations

from dataclasses import dataclass, field

from agents.clock import Calendar, Moment
from agents.diagnostics import Position
from agents.language.effects import Block
from agents.language.symbols import Type
from agents.language.tree import Expr
from agents.language.variants import Texts
from agents.model.action import Role
from agents.model.uses import CONSEQUENCE, Component

#: An event's name and its roles' fillers.
EventName = tuple[str, tuple[str, ...]]


@dataclass(frozen=True, eq=False, kw_only=True)
class WorldEvent(Component):
    """An entry of `events`: it fires at its times, as its condition turns true, or if scheduled."""

    name: str
    position: Position
    roles: tuple[Role, ...]
    #: Whether it happens only when an effect schedules it, as any with roles does.
    locked: bool
    at: tuple[Moment, ...]
    once: bool
    when: Expr | None = field(metadata=CONSEQUENCE)
    where: Expr | None = field(metadata=CONSEQUENCE)
    effects: Block = field(metadata=CONSEQUENCE)
    text: Texts | None = field(metadata=CONSEQUENCE)

    #: Seconds. It makes this an occasion, and going to it an action of the same name.
    lasts: int | None
    #: Whether `me` is a guest; None if everyone is.
    guests: Expr | None = field(metadata=CONSEQUENCE)
    #: Its `at` and its `guests`, as the writer typed them.
    times: str
    guest_list: str

    def cast(self, fillers: tuple[str, ...]) -> dict[str, str]:
        return {role.name: filler for role, filler in zip(self.roles, fillers, strict=False)}

    def filling(self, fillers: tuple[str, ...], type: Type) -> list[str]:
        """Those of its fillers that are of one type."""
        cast = zip(self.roles, fillers, strict=True)
        return [filler for role, filler in cast if role.collection.member == type]

    def next_time(self, calendar: Calendar, earliest: int) -> int | None:
        """The first moment from ``earliest`` on that fits its `at`; None if all have gone by."""
        if not self.at:
            return earliest
        times = (calendar.next(moment, earliest) for moment in self.at)
        return min((t for t in times if t is not None), default=None)
