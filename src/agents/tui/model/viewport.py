"""Which stretch of the story the timeline and the plots show."""

from __future__ import annotations

from dataclasses import dataclass, replace

from agents.clock import DAY, HOUR, MINUTE

#: Seconds to a column.
ZOOMS = (
    *(1, 2, 5, 10, 15, 30),
    *(minutes * MINUTE for minutes in (1, 2, 3, 5, 10, 15, 20, 30)),
    *(hours * HOUR for hours in (1, 2, 3, 6, 12)),
    DAY,
)
#: Zooming out stops here, since all that is in view has to be lived.
WIDEST = 70 * DAY


@dataclass(frozen=True)
class Viewport:
    start: int = 0
    step: int = 15 * MINUTE
    columns: int = 1

    @property
    def end(self) -> int:
        return self.time(self.columns)

    def time(self, column: int) -> int:
        return self.start + column * self.step

    def column(self, t: int) -> int:
        return (t - self.start) // self.step

    def holding(self, t: int) -> Viewport:
        """It turns like a page, so that most steps move nothing but the cursor."""
        margin = self.columns // 16
        column = self.column(t)
        if column >= self.columns - margin:
            return self._with(t, self.columns // 4)
        if column < (margin if self.start else 0):
            return self._with(t, self.columns * 3 // 4)
        return self

    def zoomed(self, by: int, t: int) -> Viewport:
        """A positive number zooms out. ``t`` stays in its column."""
        steps = [step for step in ZOOMS if step * self.columns <= WIDEST or step <= self.step]
        step = steps[min(max(steps.index(self.step) + by, 0), len(steps) - 1)]
        return replace(self, step=step)._with(t, self.column(t))

    def _with(self, t: int, column: int) -> Viewport:
        return replace(self, start=max(0, t // self.step - column) * self.step)
