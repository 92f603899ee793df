"""Motives over time, column for column under the timeline."""

from __future__ import annotations

import math
from collections.abc import Iterable
from functools import lru_cache

from agents.explaining.explain import within_reach_of
from agents.language.symbols import Owner, Variable
from agents.model.footprint import choice_reads
from agents.model.world import World
from agents.telling.figures import column
from agents.tui.model.desk import Desk
from agents.tui.model.samples import Samples, Series, changeable, numeric
from agents.tui.text import Line, bar, clip, fit, length, short
from agents.tui.theme import fill, stroke
from agents.tui.widgets.axis import Cells, TimeChart
from agents.tui.widgets.canvas import Canvas

_HEADROOM = 0.85  # so that a full strip does not run into the one above


def values_now(desk: Desk) -> dict[Variable, float]:
    if (state := desk.state_as_believed) is None:
        return {}
    return {v: state.people[desk.lane.who].read(v, state.now) for v in numeric(desk.world)}


def _read_by_action(world: World) -> dict[str, set[object]]:
    return {
        name: {each.aspect for each in choice_reads(action)}
        for name, action in world.actions.items()
    }


@lru_cache(16)
def weighed_by(world: World, who: str) -> set[Variable]:
    """The numbers that can move, and that a character's own choices read."""
    reads = world.derived(_read_by_action)
    read = {aspect for name in within_reach_of(world, who) for aspect in reads[name]}
    return {v for v in changeable(world) if v in read and v.applies_to(who, world.vocabulary)}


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
        weighed = weighed_by(self.desk.world, self.desk.lane.who)
        order = numeric(self.desk.world)
        values = {v: x for v, x in values_now(self.desk).items() if v in weighed}
        for size in 8, 6, 4, 0:
            parts = [self._gauge(order.index(v), v, x, size) for v, x in values.items()]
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
        subject = desk.take, desk.lane, desk.view
        if samples and (samples.take, samples.lane, samples.view) == subject:
            return samples
        return None


class MotivePlot(SampledPlot):
    """A strip for each number that moves, or that they weigh; or for those that move most."""

    _plotted: tuple[object, dict[Variable, list[Cells]]] = None, {}

    def draw(self, width: int, height: int) -> list[Line]:
        desk, now = self.desk, values_now(self.desk)
        subject = self.current, desk.world, desk.lane, desk.view.columns, height
        if subject != self._plotted[0]:
            self._plotted = subject, self._strips(height)
        lines = []
        for variable, strip in self._plotted[1].items():
            value = short(now[variable]) if variable in now else ""
            name = fit(f"  {variable.name}", self.gutter_width - max(4, len(value)) - 1)
            label = [(name, stroke(numeric(desk.world).index(variable))), (f"{value:>4} ", "")]
            for cells in strip:
                gutter = label if cells is strip[-1] else [(" " * self.gutter_width, "")]
                lines.append(gutter + cells.with_cursor(desk.view.column(desk.t)))
        return lines

    def _strips(self, height: int) -> dict[Variable, list[Cells]]:
        """They share out the height, which is the same for everyone so that the table stays put."""
        desk, variables = self.desk, numeric(self.desk.world)
        series = {v: self.current.values.get(v.name, {}) if self.current else {} for v in variables}
        swings = {v: self._swing(v, series[v]) for v in variables}
        weighed = weighed_by(desk.world, desk.lane.who)
        is_zero = {v: bool(series[v]) and not any(series[v].values()) for v in variables}
        kept = [v for v in variables if swings[v] or (v in weighed and not is_zero[v])]
        kept.sort(key=lambda v: (not swings[v], v.owner is Owner.STAT, -swings[v]))
        del kept[height:]
        strips = {}
        for variable in sorted(kept, key=variables.index):
            rows, spare = divmod(height, len(kept))
            if kept.index(variable) < spare:
                rows += 1
            points = series[variable]
            style = fill(variables.index(variable)).removeprefix("on-")
            low, high = _bounds(variable, points.values())
            shares = {x: _HEADROOM * (value - low) / (high - low) for x, value in points.items()}
            strips[variable] = [
                Cells(
                    (column(shares[x], row, rows) if x in shares else " ", style)
                    for x in range(desk.view.columns)
                )
                for row in reversed(range(rows))
            ]
        return strips

    @staticmethod
    def _swing(variable: Variable, points: Series) -> float:
        low, high = _bounds(variable, points.values())
        return (max(points.values()) - min(points.values())) / (high - low) if points else 0
