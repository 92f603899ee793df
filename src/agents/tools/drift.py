"""Finds the first second between two instants at which a condition is as wanted.

`engine.lookahead` bisects simple conditions and walks through the rest step by step, which is
too slow by the second. So stretches are first ruled out whole, by working the condition out on the
least and the most that each drifting value is within them.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from agents.clock import WEEK
from agents.diagnostics import RunError
from agents.engine.abstract import EITHER, AbstractEvaluator, Estimate, estimate_of
from agents.engine.evaluate import Evaluator
from agents.engine.lookahead import can_bisect, first_change, moving
from agents.engine.state import State
from agents.language import tree
from agents.language.access import CLOCK, aspects, own_reads
from agents.language.functions import FUNCTIONS
from agents.language.intervals import ANY, Interval
from agents.language.tree import Expr
from agents.model.world import World
from agents.state.person import Person

Fillers = tuple[str | None, ...]
_SHORT = 120  # seconds; quicker to look at than to reason about


def reads_clock(node: tree.Node) -> bool:
    return any(read.aspect in CLOCK for read in own_reads(node))


class Drift:
    def __init__(self, world: World, condition: Expr) -> None:
        self._condition = condition
        self._is_simple = can_bisect(world, condition)
        self._moves = cache(lambda node: moving(world, node) > 0)
        #: Whether the condition can turn with nothing happening.
        self.matters = not aspects(condition).isdisjoint({*CLOCK, *world.rates})

    def first(
        self, state: State, me: Person | None, wanted: bool, seconds: range, fillers: Fillers = ()
    ) -> int | None:
        """The first of ``seconds``, all in one day, at which it is ``wanted`` or has no value."""
        if not (self._is_simple or self._may_be(state, me, wanted, seconds, fillers)):
            return None
        if self._is_simple or len(seconds) <= _SHORT:
            arguments = me, fillers, me.place if me else None
            return first_change(state, self._condition, arguments, not wanted, seconds)
        half = len(seconds) // 2
        found = self.first(state, me, wanted, seconds[:half], fillers)
        return self.first(state, me, wanted, seconds[half:], fillers) if found is None else found

    def _may_be(
        self, state: State, me: Person | None, wanted: bool, seconds: range, fillers: Fillers
    ) -> bool:
        now, state.now = state.now, seconds[0]
        try:
            exact = Evaluator(state, me, fillers, me.place if me else None)
            return wanted in _Stretch(exact, self._moves, seconds).value(self._condition)
        except (RunError, _Unknown):
            return True
        finally:
            state.now = now


class _Unknown(Exception):
    """Nothing can be said of a stretch without looking at each second."""


@dataclass
class _Stretch(AbstractEvaluator):
    """All that an expression is over some seconds. ``exact`` stands at the first of them."""

    exact: Evaluator
    moves: Callable[[tree.Node], bool]
    seconds: range

    def value(self, expr: Expr) -> Estimate:
        if not self.moves(expr):
            return self._at_first(expr)
        if isinstance(expr, tree.Let):  # its body would seem to stand still
            raise _Unknown
        if isinstance(expr, tree.Call) and FUNCTIONS[expr.name].partial:
            self.exact.value(expr)
            if any(map(self.moves, expr.arguments[1:])):
                raise _Unknown
        found = super().value(expr)
        if isinstance(found, Interval) and (found.is_wild or found == ANY):  # it may have no value
            raise _Unknown
        return found

    def leaf(self, expr: Expr) -> Estimate:
        parts = [part for part in expr.children() if self.moves(part)]
        match expr:
            case tree.Read() | tree.History() | tree.Context() if not parts:
                return self._one_way(expr)
            case tree.Property(name="open") if not parts:
                return EITHER if self._opens_or_shuts(expr.subject) else self._at_first(expr)
            case tree.Within(subject=tree.Context()) if parts == [expr.subject]:
                low, high = self.value(expr.subject)
                turns = any(low < self.exact.value(end) <= high for end in (expr.first, expr.last))
                return EITHER if turns else self._at_first(expr)
            case tree.Group(quantifier="count" | "any" | "all", where=where) if where:
                return self._members(expr, where)
        raise _Unknown

    def _at_first(self, expr: Expr) -> Estimate:
        return estimate_of(expr.type, [self.exact.value(expr)])

    def _one_way(self, expr: Expr) -> Interval:
        exact = self.exact
        first = exact.value(expr)
        exact.state.now = self.seconds[-1]
        last = exact.value(expr)
        exact.state.now = self.seconds[0]
        return Interval.of((first, last))

    def _opens_or_shuts(self, subject: Expr) -> bool:
        place, world = self.exact.value(subject), self.exact.state.world
        hours = None if place is None else world.places[place].open
        if not hours:
            return False
        start = world.calendar.start + self.seconds[0]
        weeks = start // WEEK, (start + len(self.seconds)) // WEEK
        edges = (edge for week in weeks for edge in hours.edges_in(week))
        return any(0 < (edge - start) % WEEK < len(self.seconds) for edge in edges)

    def _members(self, group: tree.Group, where: Expr) -> Estimate:
        exact, found = self.exact, []
        for member in exact.state.members(group.collection, exact.me, exact.here):
            with exact.binding(group.slot, member):
                found.append(self.value(where))
        ends = list(map(min, found)), list(map(max, found))
        if group.quantifier == "count":
            return Interval.of(map(sum, ends))
        return frozenset(map(any if group.quantifier == "any" else all, ends))
