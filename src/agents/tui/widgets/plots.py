"""Motives over time, column for column under the timeline."""

from __future__ import annotations

import math
from collections.abc import Iterable

from agents.language.symbols import Owner, Variable
from agents.tui.model.desk import Desk
from agents.tui.model.samples import Samples, Series, numeric
from agents.tui.text import Line, bar, clip, column, fit, length, short
from agents.tui.theme import fill, stroke
from agents.tui.widgets.axis import Cells, TimeChart
from agents.tui.widgets.canvas import Canvas

_HEADROOM = 0.85  # so that a full strip does not run into the one above


def values_now(desk: Desk) -> dict[Variable, float]:
    if (state := desk.state_as_seen) is None:
        return {}
    return {v: state.people[desk.lane.who].read(v, state.now) for v in numeric(desk.world)}


def _bounds(variable: Variable, values: Iterable[float]) -> tuple[float, float]:
    seen = list(values)
    low = variable.low if math.isfinite(variable.low) else min([0, *seen])
    high = variable.high if math.isfinite(variable.high) else max([low + 1, *seen])
    return low, high if high > low else low + 1


class Gauges(Canvas):
    """The values at the cursor in one line, for a screen with no room to plot them."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self.desk = desk

    def draw(self, width: int, height: int) -> list[Line]:
        values = values_now(self.desk)
        for size in 8, 6, 4, 0:
            parts = [self._gauge(n, v, x, size) for n, (v, x) in enumerate(values.items())]
            if sum(map(length, parts)) <= width:
                break
        line: Line = []
        for part in parts:
            if length(line + part) > width:
                return [[*line, (" …", "muted")]]
            line += part
        return [line]

    @staticmethod
    def _gauge(number: int, variable: Variable, value: float, size: int) -> Line:
        low, high = _bounds(variable, [value])
        share = (value - low) / (high - low)
        gauge = [(" ", ""), *bar(share, size, stroke(number), "─")] if size else []
        name = (f"  {clip(variable.name, 14)}", "muted" if size else stroke(number))
        return [name, *gauge, (f" {short(value):<3}", "")]


class SampledPlot(TimeChart):
    samples: Samples | None = None

    @property
    def current(self) -> Samples | None:
        desk, samples = self.desk, self.samples
        fits = samples and (samples.take, samples.lane, samples.view) == (
            desk.take,
            desk.lane,
            desk.view,
        )
        return samples if fits else None


class MotivePlot(SampledPlot):
    """A strip for each motive and stat. If there are too many, those that move most."""

    _plotted: tuple[object, dict[Variable, Cells]] = None, {}

    def draw(self, width: int, height: int) -> list[Line]:
        desk, now = self.desk, values_now(self.desk)
        if (subject := (self.current, desk.world, desk.view.columns, height)) != self._plotted[0]:
            self._plotted = subject, self._strips(height)
        lines = []
        for variable, cells in self._plotted[1].items():
            value = short(now[variable]) if variable in now else ""
            name = fit(f"  {variable.name}", self.gutter_width - max(4, len(value)) - 1)
            label = [(name, stroke(numeric(desk.world).index(variable))), (f"{value:>4} ", "")]
            lines.append(label + cells.with_cursor(desk.view.column(desk.t)))
        return lines

    def _strips(self, most: int) -> dict[Variable, Cells]:
        series, variables = self.current.values if self.current else {}, numeric(self.desk.world)
        swings = {v: self._swing(v, series.get(v.name, {})) for v in variables}
        kept = sorted(variables, key=lambda v: (not swings[v], v.owner is Owner.STAT, -swings[v]))
        strips = {}
        for variable in sorted(kept[:most], key=variables.index):
            points = series.get(variable.name, {})
            low, high = _bounds(variable, points.values())
            style = fill(variables.index(variable)).removeprefix("on-")
            strips[variable] = Cells(
                (
                    column(_HEADROOM * (points[x] - low) / (high - low)) if x in points else " ",
                    style,
                )
                for x in range(self.desk.view.columns)
            )
        return strips

    @staticmethod
    def _swing(variable: Variable, points: Series) -> float:
        low, high = _bounds(variable, points.values())
        return (max(points.values()) - min(points.values())) / (high - low) if points else 0
