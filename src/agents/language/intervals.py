"""Interval arithmetic. Each result takes in whatever the engine's floats could give."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Iterable
from typing import NamedTuple

from agents.language.symbols import Variable

#: Numbers this close compare equal, so that ten times `+= 0.1` makes 1.
EPSILON = 1e-9
#: Stands for the limit of a value with no `range`, which unlike `since` is never truly endless.
LARGEST = 1e100
#: An end beyond this came from `LARGEST`, and so limits nothing.
_UNLIMITED = 1e50


class Interval(NamedTuple):
    low: float
    high: float

    @classmethod
    def of(cls, numbers: Iterable[float]) -> Interval:
        found = list(numbers)
        return WILD if any(map(math.isnan, found)) else cls(min(found), max(found))

    @classmethod
    def allowed(cls, variable: Variable) -> Interval:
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
    def is_finite(self) -> bool:
        return math.isfinite(self.low) and math.isfinite(self.high)

    @property
    def size(self) -> float:
        return max(-self.low, self.high)

    @property
    def opened(self) -> Interval:
        """With each end that limits nothing made endless."""
        low = -math.inf if self.low < -_UNLIMITED else self.low
        return Interval(low, math.inf if self.high > _UNLIMITED else self.high)

    @property
    def sign(self) -> int:
        """1 if it is never negative, -1 if it is never positive, and otherwise 0."""
        if self.low >= 0:
            return 1
        return -1 if self.high <= 0 else 0

    def has(self, number: float) -> bool:
        return not (number < self.low or number > self.high)

    def meets(self, other: Interval) -> bool:
        return not (other.high < self.low or other.low > self.high)


#: Any number, or none at all, as with endless minus endless. No comparison with it is sure.
WILD = Interval(math.nan, math.nan)
ANY = Interval(-math.inf, math.inf)
UNIT = Interval(0.0, 1.0)
ZERO = Interval(0.0, 0.0)


def floor(x: float) -> float:
    return float(math.floor(x + EPSILON)) if math.isfinite(x) else x


def remainder(a: float, b: float) -> float:
    return a - b * floor(a / b)


OPERATORS: dict[str, Callable[[float, float], float]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "%": remainder,
    "^": math.pow,
}


def arithmetic(symbol: str, left: Interval, right: Interval) -> Interval:
    if left.is_wild or right.is_wild:
        return WILD
    if left.is_exact and right.is_exact:
        return _corners(OPERATORS[symbol], left, right)
    if symbol == "%":
        if right.low <= 0 or right.is_endless or left.size / right.low > 1e300:
            return WILD
        slip = 2 * EPSILON * right.high + left.size * 1e-15
        return Interval(-slip, right.high + slip)
    if symbol == "^":
        if not (right.is_exact and right.low > 0 and (left.low >= 0 or right.low % 2 == 0)):
            return ANY
        return padded(_corners(math.pow, _magnitude(left), right))
    if symbol == "/" and right.has(0):
        return WILD if left.is_endless and right.is_endless else ANY
    if symbol == "*" and ((left.has(0) and right.is_endless) or (right.has(0) and left.is_endless)):
        return WILD
    # Rounding never reverses an order, so the corners bound the computed result too.
    return _corners(OPERATORS[symbol], left, right)


def compare(symbol: str, left: Interval, right: Interval, tolerance: float) -> frozenset[bool]:
    """The answers that a comparison may give."""
    if left.is_wild or right.is_wild:
        return frozenset({True, False})
    left, right = left.opened, right.opened
    above = {left.high > right.low + tolerance, left.low > right.high + tolerance}
    below = {left.low < right.high - tolerance, left.high < right.low - tolerance}
    apart = {a or b for a in above for b in below}
    answers = {">": above, "<=": above, "<": below, ">=": below}.get(symbol, apart)
    if symbol in ("<=", ">=", "=="):  # each denies the one that it shares its answers with
        return frozenset(not answer for answer in answers)
    return frozenset(answers)


def _magnitude(x: Interval) -> Interval:
    return Interval(0.0 if x.has(0) else min(map(abs, x)), x.size)


def _corners(function: Callable[..., float], first: Interval, second: Interval) -> Interval:
    return at_points(function, ((a, b) for a in first for b in second))


def at_points(function: Callable[..., float], points: Iterable[Iterable[float]]) -> Interval:
    """The least interval that holds its value at each point."""
    try:
        return Interval.of(function(*point) for point in points)
    except (ArithmeticError, ValueError):
        return WILD


def padded(found: Interval) -> Interval:
    """For results that may be out by a last digit either way, as those of `exp` and `pow` are."""
    if found.is_wild or found.is_endless:
        return found
    return Interval(found.low - abs(found.low) * 1e-15, found.high + abs(found.high) * 1e-15)
