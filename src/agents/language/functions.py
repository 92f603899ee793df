"""The built-in functions and response curves, each declared once for every reader."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable
from typing import Any, NamedTuple

from agents.clock import DAY, to_seconds
from agents.language.intervals import (
    ANY,
    EPSILON,
    LARGEST,
    UNIT,
    WILD,
    Interval,
    at_points,
    floor,
    padded,
)


def nearly_equal(a: float, b: float) -> bool:
    return b - EPSILON <= a <= b + EPSILON


def clamp(x: float, low: float, high: float) -> float:
    return low if x < low else high if x > high else x


def round_half_up(x: float) -> float:
    return floor(x + 0.5)


def linear(x: float) -> float:
    return 0.0 if x < 0.0 else 1.0 if x > 1.0 else float(x)


def quadratic(x: float) -> float:
    return x * x


def exponential(x: float, power: float) -> float:
    return math.pow(max(0.0, x), power)


def sigmoid(x: float, steepness: float, centre: float) -> float:
    z = steepness * (x - centre)
    small = math.exp(-abs(z))  # never overflows
    return 1 / (1 + small) if z >= 0 else small / (1 + small)


def gaussian(x: float, centre: float, width: float) -> float:
    distance = (x - centre) / width
    return math.exp(-distance * distance / 2)


def ramp(x: float, low: float, high: float) -> float:
    return linear((x - low) / (high - low))


def later(time: int, minutes: float) -> int:
    return (time + to_seconds(minutes)) % DAY


class Rule(NamedTuple):
    """What must hold of some parameters. It is checked on loading, where they are numerals."""

    parameters: tuple[str, ...]
    holds: Callable[..., bool]
    message: str


def _never(*parameters: float) -> tuple[float, ...]:
    return ()


def _rising(*arguments: Interval) -> tuple[int, ...]:
    return (1,) * len(arguments)


def _slope(rises: bool, falls: bool) -> int:
    if rises == falls:
        return 0
    return 1 if rises else -1


class Function(NamedTuple):
    """What it declares lets the compiler skip work, and `check` prove more."""

    apply: Callable[..., Any]
    #: Each parameter after `x`, with its default if it has one. None: any number of them.
    parameters: dict[str, float | None] | None
    range: Interval = ANY
    #: Given an interval for each argument, whether it rises (1) or falls (-1) with each; 0: unsure.
    slopes: Callable[..., tuple[int, ...]] = lambda *arguments: (0,) * len(arguments)
    #: Given the parameters, each `x` at which it changes direction.
    turns: Callable[..., tuple[float, ...]] | None = None
    #: Itself in terms of arithmetic and other functions, as nested (operator, *operands).
    expansion: Callable[..., tuple[Any, ...]] | None = None
    rules: tuple[Rule, ...] = ()
    partial: bool = False  # some arguments leave it with no answer
    whole: bool = False  # it gives only whole numbers
    inexact: bool = False  # its last digit may be out either way

    @property
    def arity(self) -> int | None:
        """How many arguments it takes, where that is fixed."""
        if self.parameters is None or any(d is not None for d in self.parameters.values()):
            return None
        return 1 + len(self.parameters)

    def is_monotonic_in(self, index: int) -> bool:
        """Whether it moves one way only with that argument, whatever the others are held at."""
        return self.turns is _never and (index == 0 or self.slopes is _rising)

    def over(self, *arguments: Interval) -> Interval:
        """All that it may give."""
        if any(argument.is_wild for argument in arguments):
            return WILD
        x, *parameters = arguments
        sloped = list(zip(arguments, self.slopes(*arguments), strict=True))
        if all(argument.is_exact for argument in arguments):
            return at_points(self.apply, [[argument.low for argument in arguments]])
        if all(slope or argument.is_exact for argument, slope in sloped):
            points = [
                [each.high if slope < 0 else each.low for each, slope in sloped],
                [each.high if slope > 0 else each.low for each, slope in sloped],
            ]
        elif self.turns and all(parameter.is_exact for parameter in parameters):
            fixed = [parameter.low for parameter in parameters]
            points = [[point, *fixed] for point in (*x, *filter(x.has, self.turns(*fixed)))]
        else:
            return WILD if any(each.size > LARGEST for each in arguments) else self.range
        found = at_points(self.apply, points)
        if found.is_wild or not self.inexact:
            return found
        low, high = padded(found)
        return Interval(max(low, self.range.low), min(high, self.range.high))


_POSITIVE = Interval(0.0, math.inf)
_ENDS: dict[str, float | None] = {"low": None, "high": None}

CURVES = {
    "linear": Function(linear, {}, UNIT, _rising, _never, lambda x: ("clamp", x, 0.0, 1.0)),
    "quadratic": Function(
        quadratic, {}, _POSITIVE, lambda x: (x.sign,), lambda: (0.0,), lambda x: ("*", x, x)
    ),
    "exponential": Function(
        exponential,
        {"power": 3.0},
        _POSITIVE,
        lambda x, power: (int(power.low >= 0), 0),
        _never,
        rules=(Rule(("power",), lambda p: p >= 0, "a curve's `power` cannot be negative"),),
        partial=True,
        inexact=True,
    ),
    "sigmoid": Function(
        sigmoid,
        {"steepness": 10.0, "centre": 0.5},
        UNIT,
        lambda x, steepness, centre: (steepness.sign, 0, 0),
        _never,
        inexact=True,
    ),
    "gaussian": Function(
        gaussian,
        {"centre": 0.5, "width": 0.2},
        UNIT,
        lambda x, centre, width: (_slope(x.high <= centre.low, x.low >= centre.high), 0, 0),
        lambda centre, width: (centre,),
        rules=(Rule(("width",), lambda w: w > 0, "a curve's `width` must be more than 0"),),
        partial=True,
        inexact=True,
    ),
    "ramp": Function(
        ramp,
        _ENDS,
        UNIT,
        lambda x, low, high: (_slope(low.high < high.low, high.high < low.low), 0, 0),
        _never,
        lambda x, low, high: ("linear", ("/", ("-", x, low), ("-", high, low))),
        rules=(Rule(("low", "high"), operator.ne, "a ramp's `low` and `high` must differ"),),
        partial=True,
    ),
}
WRITERS_FUNCTIONS = {
    "min": Function(min, None, ANY, _rising, _never),
    "max": Function(max, None, ANY, _rising, _never),
    "abs": Function(
        abs, {}, _POSITIVE, lambda x: (x.sign,), lambda: (0.0,), lambda x: ("max", x, ("-", 0.0, x))
    ),
    "clamp": Function(
        clamp,
        _ENDS,
        ANY,
        lambda x, low, high: (int(low.high <= high.low),) * 3,
        _never,
        rules=(Rule(("low", "high"), operator.le, "`clamp` has its `low` above its `high`"),),
    ),
    "floor": Function(floor, {}, ANY, _rising, _never, whole=True),
    "round": Function(round_half_up, {}, ANY, _rising, _never, whole=True),
    **CURVES,
}
#: `later` is what adding a duration to a time of day becomes.
FUNCTIONS = {
    **WRITERS_FUNCTIONS,
    "later": Function(later, {"minutes": None}, Interval(0, DAY), partial=True),
}
