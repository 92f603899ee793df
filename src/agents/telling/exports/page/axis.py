"""What the page's charts share. Lengths are percentages."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from agents.clock import HOUR, MINUTE
from agents.telling.diary import Clock

_TICKS = (1, 5, 15, 30, MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE, HOUR, 2 * HOUR, 3 * HOUR)
_MOST_TICKS = 9
#: Turning by this many degrees each time keeps any number of hues apart.
_GOLDEN_ANGLE = 137.5
#: A point that is off a straight line by less than this is on it.
_TOLERANCE = 0.5


class Axis(NamedTuple):
    clock: Clock
    start: int
    end: int

    def x(self, t: int) -> float:
        return round(100 * (min(max(t, self.start), self.end) - self.start) / self.length, 2)

    @property
    def length(self) -> int:
        return self.end - self.start

    def ticks(self) -> Iterator[tuple[float, str]]:
        """For a day, or less."""
        step = next(step for step in _TICKS if self.length <= step * _MOST_TICKS)
        first = self.start + -self.clock.calendar.time(self.start) % step
        return ((self.x(t), self.clock.time(t)) for t in range(first, self.end, step))


def hue(index: int) -> int:
    return round(30 + index * _GOLDEN_ANGLE) % 360


def polyline(xs: Sequence[float], values: Sequence[float], low: float, high: float) -> str:
    """Without the points in the middle of a straight stretch, which are most of them."""
    ys = [100 - 100 * ((value - low) / (high - low or 1)) for value in values]
    points = list(zip(xs, ys, strict=True))
    kept = points[:1]
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        last_x, last_y = kept[-1]
        # Judged at the far end, so that a slow bend does not pass for a line.
        foreseen = last_y + (y - last_y) * (next_x - last_x) / (x - last_x or 1)
        if abs(next_y - foreseen) > _TOLERANCE:
            kept.append((x, y))
    return " ".join(f"{x:g},{round(y, 1):g}" for x, y in (*kept, points[-1]))
