"""Abstract evaluation: not an expression's value, but every value that it may have."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, Self

from agents.language import intervals, tree
from agents.language.functions import FUNCTIONS
from agents.language.intervals import EPSILON, Interval
from agents.language.symbols import NUMBER, TIME, Type, Value
from agents.language.tree import Expr

#: An `Interval` for a number or a time of day, and a frozenset for anything else.
Estimate = Any
YES, NO, EITHER = frozenset({True}), frozenset({False}), frozenset({True, False})


def estimate_of(type: Type, values: Iterable[Value]) -> Estimate:
    return Interval.of(values) if type in (NUMBER, TIME) else frozenset(values)


def joined(first: Estimate, second: Estimate) -> Estimate:
    return Interval.of((*first, *second)) if isinstance(first, Interval) else first | second


@dataclass(kw_only=True)
class AbstractEvaluator(ABC):
    """Knows the operators and functions. What is known of the world comes from `leaf`."""

    locals: dict[int, Estimate] = field(default_factory=dict)

    @abstractmethod
    def leaf(self, expr: Expr) -> Estimate:
        """For any node that `value` cannot work out from its parts."""

    def binding(self, slot: int, value: Estimate) -> Self:
        return replace(self, locals=self.locals | {slot: value})

    def number(self, expr: Expr) -> Interval:
        """Yes and no count as 1 and 0."""
        found = self.value(expr)
        return found if isinstance(found, Interval) else Interval.of(map(float, found))

    def value(self, expr: Expr) -> Estimate:
        value = self.value
        match expr:
            case tree.Constant():
                return estimate_of(expr.type, [expr.value])
            case tree.Local() if self.locals.get(expr.slot):
                return self.locals[expr.slot]
            case tree.Let():
                return self.binding(expr.slot, value(expr.value)).value(expr.body)
            case tree.Arithmetic():
                return intervals.arithmetic(expr.operator, value(expr.left), value(expr.right))
            case tree.Call():
                return FUNCTIONS[expr.name].over(*map(self.number, expr.arguments))
            case tree.Compare() if expr.left.type in (NUMBER, TIME):
                margin = EPSILON if expr.left.type == NUMBER else 0
                return intervals.compare(expr.operator, value(expr.left), value(expr.right), margin)
            case tree.Logic():
                return self._logic(expr)
            case tree.Not():
                return frozenset(not answer for answer in value(expr.operand))
            case tree.If():
                ways = (expr.then if way else expr.otherwise for way in value(expr.condition))
                return reduce(joined, map(value, ways))
        return self.leaf(expr)

    def _logic(self, expr: tree.Logic) -> Estimate:
        decisive = expr.operator == "or"  # the answer that settles it
        found = frozenset[bool]()
        for answers in map(self.value, expr.operands):
            found |= answers & {decisive}
            if (not decisive) not in answers:  # the rest is never worked out
                return found
        return found | {not decisive}
