"""Finds the first second between two instants at which a condition is as wanted.

`scheduling.lookahead` bisects simple conditions and walks through the rest step by step, which is
too slow by the second. So stretches are first ruled out whole, by working the condition out on the
least and the most that each drifting value is within them.
"""

from __future__ import annotations

from functools import cache

from agents.clock import WEEK
from agents.diagnostics import RunError
from agents.engine.bounds import ANY, combine
from agents.engine.evaluate import Evaluator
from agents.engine.state import State
from agents.language import tree
from agents.language.access import CLOCK, own_reads
from agents.language.functions import FUNCTIONS
from agents.language.symbols import NUMBER, TIME, YES_NO, Value
from agents.language.tree import Expr
from agents.model.world import World
from agents.scheduling.lookahead import can_bisect, first_change
from agents.state.person import Person

Bounds = tuple[Value, Value]
_EITHER: Bounds = (False, True)
_SHORT = 120  # seconds; quicker to look at than to reason about
_NEVER_FALLING = ("min", "max", "floor", "round", "linear")


def reads_clock(node: tree.Node) -> bool:
    return any(read.aspect in CLOCK for read in own_reads(node))


class Drift:
    def __init__(self, world: World, condition: Expr) -> None:
        self._condition, self._is_simple = condition, can_bisect(world, condition)

        @cache
        def moves(node: tree.Node) -> bool:
            drifts = isinstance(node, tree.Read) and node.variable in world.rates
            return drifts or reads_clock(node) or any(map(moves, node.children()))

        self._moves = moves
        #: Whether the condition can turn with nothing happening.
        self.matters = moves(condition)

    def first(self, state: State, me: Person | None, wanted: bool, seconds: range) -> int | None:
        """The first of ``seconds``, all in one day, at which it is ``wanted`` or has no value."""
        if not (self._is_simple or self._may_be(state, me, wanted, seconds)):
            return None
        if self._is_simple or len(seconds) <= _SHORT:
            arguments = me, (), me.place if me else None
            return first_change(state, self._condition, arguments, not wanted, seconds)
        half = len(seconds) // 2
        found = self.first(state, me, wanted, seconds[:half])
        return self.first(state, me, wanted, seconds[half:]) if found is None else found

    def _may_be(self, state: State, me: Person | None, wanted: bool, seconds: range) -> bool:
        now, state.now = state.now, seconds[0]
        try:
            return wanted in _Stretch(self, state, me, seconds).bounds(self._condition)
        except (RunError, _Unknown):
            return True
        finally:
            state.now = now


class _Unknown(Exception):
    """Nothing can be said of a stretch without looking at each second."""


class _Stretch(Evaluator):
    """The least and the most that an expression is over some seconds, with no < yes."""

    def __init__(self, drift: Drift, state: State, me: Person | None, seconds: range) -> None:
        super().__init__(state, me, (), me.place if me else None)
        self._moves, self._seconds = drift._moves, seconds

    def bounds(self, expr: Expr) -> Bounds:
        if not self._moves(expr):
            return (value := self.value(expr)), value
        match expr:
            case tree.Read() | tree.History() | tree.Context():
                if any(map(self._moves, expr.children())):
                    raise _Unknown
                return self._one_way(expr)
            case tree.Property(name="open") if not self._moves(expr.subject):
                return self._open(expr)
            case tree.Not():
                low, high = self.bounds(expr.operand)
                return not high, not low
            case tree.Logic():
                return self._logic(expr)
            case tree.Compare():
                return self._compare(expr)
            case tree.Within():
                return self._within(expr)
            case tree.Group(where=where) if where:
                return self._members(expr, where)
            case tree.If() if expr.type in (NUMBER, TIME, YES_NO):
                answers = set(self.bounds(expr.condition))
                ends = [e for a in answers for e in self.bounds(expr.then if a else expr.otherwise)]
                return min(ends), max(ends)
            case tree.Arithmetic():
                found = combine(expr.operator, self.bounds(expr.left), self.bounds(expr.right))
                if found != ANY:
                    return found
            case tree.Call(name="abs"):
                low, high = self.bounds(expr.arguments[0])
                return max(low, -high, 0.0), max(-low, high)
            case tree.Call() if expr.name in _NEVER_FALLING:
                lows, highs = zip(*map(self.bounds, expr.arguments), strict=True)
                return FUNCTIONS[expr.name].apply(*lows), FUNCTIONS[expr.name].apply(*highs)
        raise _Unknown

    def _one_way(self, expr: Expr) -> Bounds:
        first, self.state.now = self.value(expr), self._seconds[-1]
        last, self.state.now = self.value(expr), self._seconds[0]
        return (first, last) if first <= last else (last, first)

    def _open(self, expr: tree.Property) -> Bounds:
        place, world = self.value(expr.subject), self.state.world
        hours = None if place is None else world.places[place].open
        start = world.calendar.start + self._seconds[0]
        turns = hours and any(0 < (e - start) % WEEK < len(self._seconds) for e in hours.edges)
        return _EITHER if turns else (self.value(expr),) * 2

    def _logic(self, expr: tree.Logic) -> Bounds:
        settled, found = expr.operator == "or", []
        for operand in expr.operands:
            found.append(self.bounds(operand))
            if found[-1] == (settled, settled):  # what follows may have no value
                return settled, settled
        return _EITHER if _EITHER in found else found[-1]

    def _compare(self, expr: tree.Compare) -> Bounds:
        left, right = self.bounds(expr.left), self.bounds(expr.right)

        def corners(operator: str) -> set[bool]:
            pairs = (left[0], right[1]), (left[1], right[0])
            return {self._compared(expr, operator, *pair) for pair in pairs}

        # `==` can hold in the middle of a stretch, though at neither end.
        crosses = expr.operator in ("==", "!=") and (left[0], right[0]) != (left[1], right[1])
        if crosses and (len(corners("<")) > 1 or len(corners(">")) > 1):
            return _EITHER
        answers = corners(expr.operator)
        return min(answers), max(answers)

    def _compared(self, expr: tree.Compare, operator: str, *sides: Value) -> bool:
        left, right = (tree.Constant(expr.span, expr.left.type, side) for side in sides)
        return bool(self.value(tree.Compare(expr.span, YES_NO, operator, left, right)))

    def _within(self, expr: tree.Within) -> Bounds:
        if not isinstance(expr.subject, tree.Context) or any(
            map(self._moves, (expr.first, expr.last))
        ):
            raise _Unknown
        low, high = self.bounds(expr.subject)
        turns = any(low < self.value(end) <= high for end in (expr.first, expr.last))
        return _EITHER if turns else (self.value(expr),) * 2

    def _members(self, group: tree.Group, where: Expr) -> Bounds:
        found = []
        for member in self.state.members(group.collection, self.me, self.here):
            with self.binding(group.slot, member):
                found.append(self.bounds(where))
        lows, highs = [low for low, _ in found], [high for _, high in found]
        if group.quantifier == "count":
            return float(sum(lows)), float(sum(highs))
        return (any(lows), any(highs)) if group.quantifier == "any" else (all(lows), all(highs))
