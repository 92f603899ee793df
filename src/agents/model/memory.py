"""An entry of `memories`: a named reason for a feeling."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property

from agents.clock import MINUTE, Calendar
from agents.diagnostics import Position
from agents.language.symbols import Variable
from agents.language.text import Text
from agents.language.tree import Expr
from agents.model.uses import CHOICE, CONSEQUENCE, Component

_STEPS = 10


@dataclass(frozen=True, eq=False, repr=False)
class Memory(Component):
    """Its expressions have the holder as `me`, and `other` as their one role."""

    name: str
    position: Position
    feelings: dict[Variable, Expr] = field(metadata=CONSEQUENCE)
    text: Text | None = field(metadata=CHOICE)
    #: In seconds. It is held in full for ever if ``lasts`` is None.
    lasts: int | None
    fades: int
    stacks: int

    def steps_down(self, gained: int, calendar: Calendar) -> tuple[int, ...]:
        """When it loses each equal part of its strength."""
        if self.lasts is None:
            return ()
        start = gained + self.lasts
        if not self.fades:
            return (start,)
        return tuple([calendar.next_whole(MINUTE, start + offset) for offset in self._tenths])

    @cached_property
    def _tenths(self) -> list[int]:
        return [math.ceil(self.fades * step / _STEPS) for step in range(1, _STEPS + 1)]

    def __repr__(self) -> str:
        return f"Memory({self.name!r})"
