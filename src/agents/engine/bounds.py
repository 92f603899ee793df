"""What can be told of an expression without running it, which lets the compiler skip work."""

from __future__ import annotations

import math
from functools import lru_cache

from agents.language.functions import EPSILON, FUNCTIONS
from agents.language.symbols import NUMBER
from agents.language.tree import (
    Arithmetic,
    Call,
    Compare,
    Constant,
    Context,
    Draw,
    Expr,
    Group,
    History,
    HostCall,
    If,
    Knows,
    Let,
    Local,
    Logic,
    Node,
    Property,
    Read,
    is_me,
)

Bounds = tuple[float, float]
ANY: Bounds = (-math.inf, math.inf)
_LARGE = 1e15  # more than any count, day or journey can reach
_CONTEXT = {"hour": (0.0, 86399 / 3600), "day": (1.0, _LARGE), "travel": (0.0, _LARGE)}


def bounds(expr: Expr, bound: dict[int, Bounds] | None = None) -> Bounds:
    """The least and the most a number can be. Where both are finite, so is the number."""
    match expr:
        case Constant():
            return expr.value, expr.value
        case Read():
            return expr.variable.low, expr.variable.high
        case Context():
            return _CONTEXT.get(expr.name, ANY)
        case Local():
            return (bound or {}).get(expr.slot, ANY)
        case Let():
            return bounds(expr.body, (bound or {}) | {expr.slot: bounds(expr.value, bound)})
        case Group() | History(measure="times" | "today"):
            return 0.0, _LARGE
        case History():
            return 0.0, math.inf
        case If():
            then, otherwise = bounds(expr.then, bound), bounds(expr.otherwise, bound)
            return min(then[0], otherwise[0]), max(then[1], otherwise[1])
        case Arithmetic():
            return combine(expr.operator, bounds(expr.left, bound), bounds(expr.right, bound))
        case Call():
            return _call(
                expr.name,
                [bounds(a, bound) if a.type == NUMBER else (0.0, 1.0) for a in expr.arguments],
            )
    return ANY


def is_finite(span: Bounds) -> bool:
    return math.isfinite(span[0]) and math.isfinite(span[1])


def combine(operator: str, left: Bounds, right: Bounds) -> Bounds:
    # Rounding never reverses an order, so the corners bound the computed result too.
    if not (is_finite(left) and is_finite(right)):
        return ANY
    if operator == "+":
        return left[0] + right[0], left[1] + right[1]
    if operator == "-":
        return left[0] - right[1], left[1] - right[0]
    if operator == "*":
        corners = [a * b for a in left for b in right]
    elif operator == "/" and (right[0] > 0 or right[1] < 0):
        corners = [a / b for a in left for b in right]
    else:
        return ANY
    return min(corners), max(corners)


def _call(name: str, arguments: list[Bounds]) -> Bounds:
    if not all(map(is_finite, arguments)):
        return ANY
    lows, highs = zip(*arguments, strict=True)
    if name in ("min", "max", "floor", "round"):
        return FUNCTIONS[name].apply(*lows), FUNCTIONS[name].apply(*highs)
    if name == "clamp":
        return min(lows[1:]), max(highs[1:])
    if name in ("abs", "quadratic"):
        return 0.0, FUNCTIONS[name].apply(max(-lows[0], highs[0]))
    return (0.0, 1.0) if name in ("linear", "sigmoid", "gaussian", "ramp") else ANY


def always_holds(condition: Expr) -> bool:
    """Whether ranges alone settle it, as they do the first half of `0 <= hour < 6`."""
    if isinstance(condition, Logic) and condition.operator == "and":
        return all(map(always_holds, condition.operands))
    if not isinstance(condition, Compare) or condition.left.type != NUMBER:
        return False
    small, large = bounds(condition.left), bounds(condition.right)
    if condition.operator in (">", ">="):
        small, large = large, small
    if condition.operator in ("==", "!=") or not (is_finite(small) and is_finite(large)):
        return False
    margin = 0 if "=" in condition.operator else 2 * EPSILON
    return large[0] - small[1] >= margin and is_safe(condition)


def is_present(subject: Expr) -> bool:
    """Whether this can never be nobody, nowhere or nothing."""
    named = isinstance(subject, Constant) and subject.value is not None
    return named or is_me(subject) or (isinstance(subject, Local) and subject.is_member)


def is_safe(expr: Node) -> bool:
    """Whether working it out can neither stop the story nor be noticed."""
    return not any(map(_is_risky, expr.walk()))


def _is_risky(node: Node) -> bool:
    match node:
        case Read():
            return not all(is_present(part) for part in (node.subject, node.toward) if part)
        case Property() | History() | Knows():
            return not is_present(node.subject)
        case Arithmetic(operator="/" | "%"):
            low, high = bounds(node.right)
            return low <= 0 <= high
        case Arithmetic():
            return node.operator == "^"
        case Call():
            return FUNCTIONS[node.name].partial and not _is_tame(node)
    return isinstance(node, Draw | HostCall)


def _is_tame(call: Call) -> bool:
    """Constant parameters of these were checked on loading."""
    fixed = all(isinstance(argument, Constant) for argument in call.arguments[1:])
    return fixed and call.name in ("gaussian", "ramp")


@lru_cache(maxsize=4096)
def roles_used(expr: Node, count: int) -> int:
    """How many of the first ``count`` roles must be filled before this can be worked out."""
    slots = (node.slot for node in expr.walk() if isinstance(node, Local) and node.slot < count)
    return max(slots, default=-1) + 1
