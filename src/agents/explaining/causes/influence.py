"""Which events the most later decisions rest on."""

from __future__ import annotations

from collections import Counter, defaultdict, deque
from functools import partial

from agents.engine.recording import evaluator_for
from agents.engine.state import State
from agents.explaining.causes.ledger import MOST_PER_VALUE
from agents.explaining.causes.reasons import (
    Reason,
    behind_drift,
    grounds,
    is_steady,
    reasons_in,
    standing,
)
from agents.explaining.causes.tracing import Write
from agents.language.tree import Constant, Expr
from agents.model.world import World
from agents.state.data import Cell
from agents.state.option import Option


class Influence:
    """``counts`` has, by event id, how many decisions were helped by what it wrote."""

    def __init__(self) -> None:
        self.counts: Counter[int] = Counter()
        #: By cell and direction, the latest writes that moved it that way and still count.
        self._latest: defaultdict[tuple[Cell, int], deque[Write]] = defaultdict(
            partial(deque, maxlen=MOST_PER_VALUE)
        )
        #: For an option, the reasons that it always has, and the grounds to look at each time.
        self._known: dict[Option, tuple[list[Reason], list[tuple[Expr, ...]]]] = {}

    def wrote(self, write: Write) -> None:
        for direction in 1, -1:
            latest = self._latest[write.cell, direction]
            if write.afresh:
                latest.clear()
            if write.helps(direction):
                latest.append(write)

    def chose(self, state: State, option: Option) -> None:
        if (known := self._known.get(option)) is None:
            known = self._known[option] = _sorted_out(state, option)
        reasons, varying = known
        if varying:
            evaluator = evaluator_for(state, option)
            reasons = reasons + [r for parts in varying for r in reasons_in(evaluator, *parts)]
        if state.world.derived(_has_varying_drift):
            reasons = reasons + [cause for r in reasons for cause in behind_drift(state, r)]
        day, today = state.world.calendar.day, state.world.calendar.day(state.now)
        helpers = {
            write.event
            for reason in reasons
            for write in self._latest.get((reason.cell, reason.direction), ())
            if not reason.is_daily or day(write.t) == today
            if not reason.is_believed or write.after == reason.belief
        }
        counts = self.counts
        for event in helpers:
            counts[event] += 1


def _sorted_out(state: State, option: Option) -> tuple[list[Reason], list[tuple[Expr, ...]]]:
    reasons, varying, action = standing(state, option), [], option.triplet
    for parts, _ in grounds(state, option, action.means, action.motives):
        if is_steady(parts):
            reasons += reasons_in(evaluator_for(state, option), *parts)
        else:
            varying.append(parts)
    return reasons, varying


def _has_varying_drift(world: World) -> bool:
    return any(not isinstance(rate, Constant) for rates in world.rates.values() for rate in rates)
