"""Arithmetic on ranges of numbers. Each result takes in whatever the engine's floats could give.

`engine.bounds` gives up at anything unbounded, which suits a compiler. A proof needs more: gold
that starts at 0 and is only ever added to is never negative.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from typing import NamedTuple

from agents.clock import DAY
from agents.language.functions import EPSILON, FUNCTIONS, remainder
from agents.language.symbols import Variable

#: Stands for the limit of a value with no `range`, which unlike `since` is never truly endless.
LARGEST = 1e100
#: An end beyond this came from `LARGEST`, and so limits nothing.
_UNLIMITED = 1e50


class Range(NamedTuple):
    low: float
    high: float

    @classmethod
    def of(cls, numbers: Iterable[float]) -> Range:
        found = list(numbers)
        return WILD if any(map(math.isnan, found)) else cls(min(found), max(found))

    @classmethod
    def allowed(cls, variable: Variable) -> Range:
        return cls(max(variable.low, -LARGEST), min(variable.high, LARGEST))

    @property
    def is_wild(self) -> bool:
        return math.isnan(self.low)

    @property
    def is_exact(self) -> bool:
        return self.low == self.high

    @property
    def is_endless(self) -> bool:
        return math.isinf(self.low) or math.isinf(self.high)

    @property
    def size(self) -> float:
        return max(-self.low, self.high)

    @property
    def opened(self) -> Range:
        """With each end that limits nothing made endless."""
        low = -math.inf if self.low < -_UNLIMITED else self.low
        return Range(low, math.inf if self.high > _UNLIMITED else self.high)

    @property
    def sign(self) -> int:
        """1 if it is never negative, -1 if it is never positive, and otherwise 0."""
        return 1 if self.low >= 0 else -1 if self.high <= 0 else 0

    def has(self, number: float) -> bool:
        return not (number < self.low or number > self.high)

    def meets(self, other: Range) -> bool:
        return not (other.high < self.low or other.low > self.high)


#: Any number, or none at all, as with endless minus endless. No comparison with it is sure.
WILD = Range(math.nan, math.nan)
ANY = Range(-math.inf, math.inf)
UNIT = Range(0.0, 1.0)
ZERO = Range(0.0, 0.0)

_OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": remainder,
    "^": math.pow,
}
_RISING = ("min", "max", "floor", "round", "linear")


def arithmetic(symbol: str, left: Range, right: Range) -> Range:
    if left.is_wild or right.is_wild:
        return WILD
    if left.is_exact and right.is_exact:
        return _corners(_OPERATORS[symbol], left, right)
    if symbol == "%":
        if right.low <= 0 or left.is_endless or right.is_endless:
            return WILD
        slip = 2 * EPSILON * right.high + left.size * 1e-15
        return Range(-slip, right.high + slip)
    if symbol == "^":
        if not (right.is_exact and right.low > 0 and (left.low >= 0 or right.low % 2 == 0)):
            return ANY
        return padded(_corners(math.pow, _magnitude(left), right))
    if symbol == "/" and right.has(0):
        return WILD if left.is_endless and right.is_endless else ANY
    if symbol == "*" and ((left.has(0) and right.is_endless) or (right.has(0) and left.is_endless)):
        return WILD
    # Rounding never reverses an order, so the corners bound the computed result too.
    return _corners(_OPERATORS[symbol], left, right)


def call(name: str, arguments: list[Range]) -> Range:
    """One of the built-in functions or curves."""
    if name == "later":
        return Range(0, DAY)
    if any(argument.is_wild for argument in arguments):
        return WILD
    apply, (x, *parameters) = FUNCTIONS[name].apply, arguments
    if all(argument.is_exact for argument in arguments):
        return _tried(apply, [[argument.low for argument in arguments]])
    if name in _RISING or (name == "clamp" and parameters[0].high <= parameters[1].low):
        return _tried(apply, zip(*arguments, strict=True))
    if name == "clamp":
        return Range.of((*parameters[0], *parameters[1]))
    if name in ("abs", "quadratic"):
        return _corners(apply, _magnitude(x))
    if not all(parameter.is_exact for parameter in parameters):
        if any(argument.size > LARGEST for argument in arguments):
            return WILD
        return Range(0, math.inf) if name == "exponential" else UNIT
    fixed = [parameter.low for parameter in parameters]
    turns = [fixed[0]] if name == "gaussian" and x.has(fixed[0]) else []
    found = _tried(apply, ([point, *fixed] for point in (*x, *turns)))
    if name == "ramp" or found.is_wild:
        return found
    found = padded(found)
    return Range(max(found.low, 0), found.high if name == "exponential" else min(found.high, 1))


def compare(symbol: str, left: Range, right: Range, tolerance: float) -> frozenset[bool]:
    """The answers that a comparison may give."""
    if left.is_wild or right.is_wild:
        return frozenset({True, False})
    left, right = left.opened, right.opened
    above = {left.high > right.low + tolerance, left.low > right.high + tolerance}
    below = {left.low < right.high - tolerance, left.high < right.low - tolerance}
    apart = {a or b for a in above for b in below}
    answers = {">": above, "<=": above, "<": below, ">=": below}.get(symbol, apart)
    return frozenset(answer != (symbol in ("<=", ">=", "==")) for answer in answers)


def _magnitude(x: Range) -> Range:
    return Range(0.0 if x.has(0) else min(map(abs, x)), x.size)


def _corners(function: Callable[..., float], first: Range, second: Range | None = None) -> Range:
    if second is None:
        return _tried(function, ([end] for end in first))
    return _tried(function, ((a, b) for a in first for b in second))


def _tried(function: Callable[..., float], points: Iterable[Iterable[float]]) -> Range:
    try:
        return Range.of(function(*point) for point in points)
    except (ArithmeticError, ValueError):
        return WILD


def padded(found: Range) -> Range:
    """For results that may be out by a last digit either way, as those of `exp` and `pow` are."""
    if found.is_wild or found.is_endless:
        return found
    return Range(found.low - abs(found.low) * 1e-15, found.high + abs(found.high) * 1e-15)
