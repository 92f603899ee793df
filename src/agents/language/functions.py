"""The built-in functions and response curves."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from agents.clock import DAY, to_seconds

#: Numbers this close compare equal, so that ten times `+= 0.1` makes 1.
EPSILON = 1e-9


def nearly_equal(a: float, b: float) -> bool:
    return b - EPSILON <= a <= b + EPSILON


def clamp(x: float, low: float, high: float) -> float:
    return low if x < low else high if x > high else x


def floor(x: float) -> float:
    return float(math.floor(x + EPSILON)) if math.isfinite(x) else x


def nearest(x: float) -> float:
    return floor(x + 0.5)


def remainder(a: float, b: float) -> float:
    return a - b * floor(a / b)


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


class Function(NamedTuple):
    apply: Callable[..., Any]
    #: Each parameter after `x`, with its default if it has one. None: any number of them.
    parameters: dict[str, float | None] | None
    #: Whether some arguments leave it with no answer.
    partial: bool = False


CURVES = {
    "linear": Function(linear, {}),
    "quadratic": Function(quadratic, {}),
    "exponential": Function(exponential, {"power": 3.0}, partial=True),
    "sigmoid": Function(sigmoid, {"steepness": 10.0, "centre": 0.5}),
    "gaussian": Function(gaussian, {"centre": 0.5, "width": 0.2}, partial=True),
    "ramp": Function(ramp, {"low": None, "high": None}, partial=True),
}
WRITERS_FUNCTIONS = {
    "min": Function(min, None),
    "max": Function(max, None),
    "abs": Function(abs, {}),
    "clamp": Function(clamp, {"low": None, "high": None}),
    "floor": Function(floor, {}),
    "round": Function(nearest, {}),
    **CURVES,
}
#: `later` is what adding a duration to a time of day becomes.
FUNCTIONS = {**WRITERS_FUNCTIONS, "later": Function(later, {"minutes": None}, partial=True)}
