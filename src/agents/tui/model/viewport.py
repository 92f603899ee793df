"""Which stretch of the story the timeline and the plots show."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace

from agents.clock import DAY, HOUR, MINUTE

#: Seconds to a column.
ZOOMS = (
    *(1, 2, 5, 10, 15, 30),
    *(minutes * MINUTE for minutes in (1, 2, 3, 5, 10, 15, 20, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    DAY,
)
#: Zooming out stops here, since all that is in view has to be lived. With dates, a year comes next.
WIDEST = 70 * DAY


@dataclass(frozen=True)
class Viewport:
    start: int = 0
    step: int = 15 * MINUTE
    columns: int = 1
    year: int = 0  # its length, in a story with dates, if it is more than `WIDEST`

    @property
    def end(self) -> int:
        return self.time(self.columns)

    @property
    def is_zoomed_out(self) -> bool:
        """Whether it is wider than any view that a story opens with."""
        return self.end - self.start >= 2 * DAY

    @property
    def is_of_a_year(self) -> bool:
        return bool(self.year) and self.step == self._year_step

    @property
    def _year_step(self) -> int:
        return math.ceil(self.year / (max(1, self.columns) * HOUR)) * HOUR

    def time(self, column: int) -> int:
        return self.start + column * self.step

    def column(self, t: int) -> int:
        return (t - self.start) // self.step

    def holding(self, t: int) -> Viewport:
        """It turns like a page, so that most steps move nothing but the cursor."""
        if self.is_of_a_year:
            return replace(self, start=t // self.year * self.year)
        margin = self.columns // 16
        column = self.column(t)
        if column >= self.columns - margin:
            return self._with(t, self.columns // 4)
        if column < (margin if self.start else 0):
            return self._with(t, self.columns * 3 // 4)
        return self

    def zoomed(self, by: int, t: int) -> Viewport:
        """A positive number zooms out. ``t`` stays in its column."""
        fitting = {step for step in ZOOMS if step * self.columns <= WIDEST or step <= self.step}
        if self.year:
            fitting = {s for s in ZOOMS if s < self._year_step} | {self._year_step}
        steps = sorted({*fitting, self.step})
        step = steps[min(max(steps.index(self.step) + by, 0), len(steps) - 1)]
        view = replace(self, step=step)
        return view.holding(t) if view.is_of_a_year else view._with(t, self.column(t))

    def spanning(self, first: int, last: int) -> Viewport:
        """Zoomed out until both are in view; or at the widest, ``last``."""
        view = self
        while True:
            room = view.columns - 2 * (view.columns // 16 + 1)  # clear of where the page turns
            wider = view.zoomed(1, last)
            if view.is_of_a_year:
                return view.holding(last)
            if (span := last // view.step - first // view.step) < room or wider.step == view.step:
                return view._with(last, (view.columns + min(span, room - 1)) // 2)
            view = wider

    def _with(self, t: int, column: int) -> Viewport:
        return replace(self, start=max(0, t // self.step - column) * self.step)
