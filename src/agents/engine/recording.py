"""The one recorder of reads: what an expression looked at, for all who explain it."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from agents.engine.evaluate import Evaluator
from agents.language.symbols import Value
from agents.language.tree import Expr
from agents.state.data import Cell, StateData
from agents.state.option import Option


class Reading(NamedTuple):
    cell: Cell
    expr: Expr
    value: Value
    locals: tuple[Value, ...]  # as they were bound there


class ReadRecorder(Evaluator):
    """Works as ``like`` would. ``suppose`` may give another value in place of one that is read."""

    def __init__(self, like: Evaluator, suppose: Callable[[Reading], Value] | None = None) -> None:
        super().__init__(like.state, like.me, like.locals, like.here, like.travel)
        self._suppose = suppose
        self.readings: list[Reading] = []

    def reads(self, cell: Cell, expr: Expr, value: Value) -> Value:
        reading = Reading(cell, expr, value, self.locals)
        self.readings.append(reading)
        return self._suppose(reading) if self._suppose else value

    def first_readings(self) -> dict[Cell, Reading]:
        found: dict[Cell, Reading] = {}
        for reading in self.readings:
            found.setdefault(reading.cell, reading)
        return found

    def where(self, reading: Reading) -> Evaluator:
        """A plain evaluator, with the names bound as they were at a reading."""
        return Evaluator(self.state, self.me, reading.locals, self.here, self.travel)


def evaluator_for(state: StateData, option: Option) -> Evaluator:
    return Evaluator(state, state.people[option.who], option.fillers, option.here, option.travel)
