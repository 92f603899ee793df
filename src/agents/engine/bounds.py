"""What can be told of an expression without running it, which lets the compiler skip work."""

from __future__ import annotations

import math
from functools import lru_cache

from agents.clock import DAY, HOUR
from agents.engine.abstract import EITHER, YES, AbstractEvaluator, Estimate
from agents.language import intervals, tree
from agents.language.functions import FUNCTIONS
from agents.language.intervals import WILD, Interval
from agents.language.symbols import NUMBER, TIME, YES_NO
from agents.language.tree import Constant, Expr, Local, Node, is_present

Bounds = tuple[float, float]
ANY: Bounds = intervals.ANY
MANY = 1e12  # more than any count, day or journey can reach
#: All that each of these words can be, in any world.
CONTEXT = {
    "time": Interval(0, DAY - 1),
    "hour": Interval(0.0, (DAY - 1) / HOUR),
    "day": Interval(1.0, MANY),
    "travel": Interval(0.0, 1e15),
    "year": Interval(1.0, MANY),
    "date as a number": Interval(0.0, MANY),
    "date in its year": Interval(0.0, MANY),
}
#: These always have a value if their parts do. Any kind that is not listed is taken to be risky.
_TOTAL = (
    *(Constant, Local, tree.Context, tree.Tagged, tree.Among, tree.Group, tree.Compare),
    *(tree.Within, tree.Logic, tree.Not, tree.If, tree.Let, tree.Row),
    *(tree.Aggregate, tree.Distance, tree.Nearest, tree.Scheduled),
)


class _Declared(AbstractEvaluator):
    """Goes by the declared ranges alone."""

    def leaf(self, expr: Expr) -> Estimate:
        if expr.type not in (NUMBER, TIME):
            return EITHER if expr.type == YES_NO else frozenset()  # names are never looked into
        match expr:
            case tree.Read():
                return Interval(expr.variable.low, expr.variable.high)
            case tree.Believed():
                return self.leaf(expr.fact)
            case tree.Recall() | tree.Remembered() | tree.Age() | tree.OfOccasion():
                return Interval(0.0, MANY)
            case tree.Context():
                return CONTEXT[expr.name]
            case tree.Group(quantifier="count") | tree.History(measure="times" | "today"):
                return Interval(0.0, MANY)
            case tree.History() | tree.Distance():
                return Interval(0.0, math.inf)
        return WILD


_DECLARED = _Declared()


@lru_cache(maxsize=4096)
def bounds(expr: Expr) -> Bounds:
    """The least and the most a number can be. Where both are finite, so is the number."""
    return _tamed(_DECLARED.number(expr))


def combine(operator: str, left: Bounds, right: Bounds) -> Bounds:
    return _tamed(intervals.arithmetic(operator, Interval(*left), Interval(*right)))


def _tamed(found: Interval) -> Bounds:
    return ANY if found.is_wild else found


def is_finite(span: Bounds) -> bool:
    return Interval(*span).is_finite


def always_holds(condition: Expr) -> bool:
    """Whether ranges alone settle it, as they do the first half of `0 <= hour < 6`."""
    return _DECLARED.value(condition) == YES and is_safe(condition)


@lru_cache(maxsize=4096)
def is_safe(expr: Node) -> bool:
    """Whether working it out can neither stop the story nor be noticed."""
    return not any(map(is_risky, expr.walk()))


def is_risky(node: Node) -> bool:
    match node:
        case tree.Believed() | tree.Recall():
            return node.holder is not None and not is_present(node.holder)
        case tree.Read() | tree.MatterOf():
            return not all(is_present(part) for part in (node.subject, node.toward) if part)
        case tree.Property() | tree.History() | tree.Knows() | tree.Remembered() | tree.Age():
            return not is_present(node.subject)
        case tree.OfOccasion():  # `where` is forgiven, as an `at` is
            return node.subject is not None and not is_present(node.subject)
        case tree.Arithmetic(operator="/" | "%"):
            return _DECLARED.number(node.right).has(0)
        case tree.Arithmetic():
            return node.operator == "^"
        case tree.Call():
            # Numerals were held to its rules on loading, and a bounded function cannot overflow.
            function, parameters = FUNCTIONS[node.name], node.arguments[1:]
            is_fixed = all(isinstance(parameter, Constant) for parameter in parameters)
            return function.partial and not (is_fixed and function.range.is_finite)
    return not isinstance(node, _TOTAL)


@lru_cache(maxsize=4096)
def roles_used(expr: Node, count: int) -> int:
    """How many of the first ``count`` roles must be filled before this can be worked out."""
    slots = (node.slot for node in expr.walk() if isinstance(node, Local) and node.slot < count)
    return max(slots, default=-1) + 1
