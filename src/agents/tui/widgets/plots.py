"""Motives and scores over time, column for column under the timeline."""

from __future__ import annotations

import math
from collections.abc import Iterable

from agents.language.symbols import Variable
from agents.tui.ink import stroke
from agents.tui.lettering import Line, bar, clip, column, fit, length, rule, short
from agents.tui.model.desk import Desk
from agents.tui.model.samples import Samples, Series, best_scores, numeric
from agents.tui.widgets.axis import Cells, OverTime
from agents.tui.widgets.canvas import Canvas

_MOST_RIVALS = 6


def values_now(desk: Desk) -> dict[Variable, float]:
    """At a decision, as they were when it was made."""
    decision = desk.decision
    state = decision.state if decision and decision.t == desk.t else desk.state
    if state is None:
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
        for size in 6, 4, 0:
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
        gauge = bar(share, size) if size else column(share)
        name, style = clip(variable.name, 14), f"{stroke(number)} on-panel"
        return [(f" {name} ", "muted"), (gauge, style), (f" {short(value):<3}", "")]


class Plot(OverTime):
    samples: Samples | None = None

    @property
    def current(self) -> Samples | None:
        desk, samples = self.desk, self.samples
        fits = samples and (samples.reel, samples.lane, samples.view) == (
            desk.reel,
            desk.lane,
            desk.view,
        )
        return samples if fits else None


class Motives(Plot):
    """A strip for each motive and stat. If there are too many, those that move most."""

    def draw(self, width: int, height: int) -> list[Line]:
        view, now = self.desk.view, values_now(self.desk)
        series = self.current.values if self.current else {}
        variables = numeric(self.desk.world)
        liveliest = sorted(variables, key=lambda v: -self._swing(v, series.get(v.name, {})))
        lines = []
        for number, variable in enumerate(variables):
            if variable not in liveliest[:height]:
                continue
            points = series.get(variable.name, {})
            low, high = _bounds(variable, points.values())
            style = f"fill{number % 11}"
            cells = Cells(
                (column((points[x] - low) / (high - low)) if x in points else " ", style)
                for x in range(view.columns)
            )
            if 0 <= (x := view.column(self.desk.t)) < view.columns:
                cells[x] = cells[x][0], "accent"
            value = short(now[variable]) if variable in now else ""
            name = fit(f"  {variable.name}", self.gutter_width - max(4, len(value)) - 1)
            lines.append([(name, stroke(number)), (f"{value:>4} ", ""), *cells.line()])
        return lines

    @staticmethod
    def _swing(variable: Variable, points: Series) -> float:
        low, high = _bounds(variable, points.values())
        return (max(points.values()) - min(points.values())) / (high - low) if points else 0


class Scores(Plot):
    """What the rivals of the last decision would score at each moment, where they are possible."""

    def draw(self, width: int, height: int) -> list[Line]:
        desk, view = self.desk, self.desk.view
        lines = [
            rule(f"What {desk.lane.who}’s actions would score", width, "a gap: impossible then")
        ]
        rivals = self._rivals(max(2, min(_MOST_RIVALS, height // 2)))
        if not rivals or height < 4:
            return lines
        legend = self._legend(rivals, width)
        rows = max(2, height - 1 - len(legend))
        scores = [score for series in rivals.values() for score in series.values()]
        low, high = min(scores), max(scores)
        step = (high - low) / (rows - 1) or 1.0
        grid = [Cells.blank(view.columns) for _ in range(rows)]
        numbered = list(enumerate(rivals.items(), 1))
        heights = {
            a: {x: round((high - y) / step) for x, y in s.items()} for a, s in rivals.items()
        }
        for _, (action, _) in reversed(numbered):
            _trace(grid, heights[action], self._stroke(action))
        for number, (action, _) in numbered:
            for x, y in heights[action].items():
                if x - 1 not in heights[action] or x % 24 == number * 3:
                    grid[y][x] = str(number), f"bold {self._stroke(action)}"
        for y, cells in enumerate(grid):
            label = short(high - y * step) if (rows - 1 - y) % 3 == 0 or y == 0 else ""
            edge = fit(label, self.gutter_width - 2, right=True) + (" ┤" if label else " │")
            lines.append([(edge, "muted"), *cells.with_cursor(view.column(desk.t))])
        return lines + legend

    def _stroke(self, action: str) -> str:
        return stroke(self.desk.world.actions[action].index)

    def _rivals(self, most: int) -> dict[str, Series]:
        scores, decision = self.current.scores if self.current else {}, self.desk.decision
        close = [row.action for row in decision.ranked if row.possible][:3] if decision else []
        strong = sorted(scores, key=lambda action: -max(scores[action].values()))
        kept = [action for action in dict.fromkeys(close + strong) if action in scores][:most]
        return {action: scores[action] for action in self.desk.world.actions if action in kept}

    def _legend(self, rivals: dict[str, Series], width: int) -> list[Line]:
        desk, decision = self.desk, self.desk.decision
        state = decision.state if decision and decision.t == desk.t else desk.state
        now = best_scores(state, desk.lane) if state else {}
        lines: list[Line] = [[]]
        for number, action in enumerate(rivals, 1):
            score = short(now[action]) if action in now else "✗"
            style = self._stroke(action)
            item = [
                (f" {number} ", f"bold {style}"),
                (clip(action, 22), style),
                (f" {score:<5}", ""),
            ]
            if length(lines[-1] + item) > width:
                lines.append([])
            lines[-1] += item
        return lines


def _trace(grid: list[Cells], heights: dict[int, int], style: str) -> None:
    for x, y in heights.items():
        before = heights.get(x - 1, y)
        for between in range(min(y, before) + 1, max(y, before)):
            grid[between][x] = "│", style
        if before == y:
            grid[y][x] = "─", style
        else:
            grid[before][x] = "╯" if y < before else "╮", style
            grid[y][x] = "╭" if y < before else "╰", style
