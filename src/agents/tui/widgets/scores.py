"""Rival actions' scores over time: where two lines cross, a character changes their mind."""

from __future__ import annotations

from agents.tui.model.samples import ActionScore, best_scores
from agents.tui.text import Line, clip, fit, length, score, short
from agents.tui.theme import stroke
from agents.tui.widgets.axis import Cells
from agents.tui.widgets.plots import SampledPlot

_MOST_RIVALS = 7
_BETWEEN_LABELS = 24  # columns

Rivals = dict[str, dict[int, ActionScore]]


class ScorePlot(SampledPlot):
    def draw(self, width: int, height: int) -> list[Line]:
        desk, view = self.desk, self.desk.view
        rivals = self._rivals(max(2, min(_MOST_RIVALS, height // 3)))
        if not rivals:
            idle = f" Nothing is possible for {desk.shown_name} in this stretch."
            return [[(idle if self.current else "", "muted")]]
        legend = self._legend(rivals, width)
        rows = max(2, height - len(legend))
        values = [s.value for series in rivals.values() for s in series.values() if s.is_possible]
        low, high = min(values), max(values)
        if high - low < 1e-6:
            low, high = low - 0.5, high + 0.5
        step = (high - low) / (rows - 1)
        grid = [Cells.blank(view.columns) for _ in range(rows)]
        solid: dict[str, dict[int, int]] = {action: {} for action in rivals}
        for action, series in rivals.items():
            for x, (value, is_possible) in series.items():
                if not low - step / 3 <= value <= high + step / 3:
                    continue  # only an impossible one can be off the scale
                y = round((high - value) / step)
                if is_possible:
                    solid[action][x] = y
                else:
                    grid[y][x] = "·", self._stroke(action)
        for action, heights in solid.items():
            _trace(grid, heights, self._stroke(action))
        for number, (action, heights) in enumerate(solid.items(), 1):
            labelled = -_BETWEEN_LABELS
            for x, y in heights.items():
                is_due = x - labelled >= (_BETWEEN_LABELS if x - 1 in heights else 6)
                if is_due and not grid[y][x][0].isdigit():
                    grid[y][x] = str(number), f"bold {self._stroke(action)}"
                    labelled = x
        lines = []
        for y, cells in enumerate(grid):
            label = short(round(high - y * step, 6)) if (rows - 1 - y) % 3 == 0 or y == 0 else ""
            edge = fit(label, self.gutter_width - 2, right=True) + (" ┤" if label else " │")
            lines.append([(edge, "muted"), *cells.with_cursor(view.column(desk.t))])
        return legend + lines

    def _stroke(self, action: str) -> str:
        return stroke(self.desk.world.actions[action].index)

    def _rivals(self, most: int) -> Rivals:
        """The leaders of the decision at the cursor, and then those most often in front."""
        scores = self.current.scores if self.current else {}
        decision = self.desk.decision
        leads = {
            a: 0 for a, series in scores.items() if any(s.is_possible for s in series.values())
        }
        for x in range(self.desk.view.columns):
            field = {a: s.value for a in leads if (s := scores[a].get(x)) and s.is_possible}
            if field:
                leads[max(field, key=field.__getitem__)] += 1
        close = [row.action for row in decision.ranked if row.possible][:2] if decision else []
        order = dict.fromkeys(close + sorted(leads, key=lambda action: -leads[action]))
        kept = [action for action in order if action in leads][:most]
        return {action: scores[action] for action in self.desk.world.actions if action in kept}

    def _legend(self, rivals: Rivals, width: int) -> list[Line]:
        state = self.desk.state_as_seen
        now = best_scores(state, self.desk.lane) if state else {}
        items: list[Line] = []
        for number, action in enumerate(rivals, 1):
            style, at = self._stroke(action), now.get(action)
            value = score(at.value) if at and at.is_possible else "✗"
            name = (clip(action, max(10, width // len(rivals) - 6)), style)
            items.append([(f" {number} ", f"bold {style}"), name, (f" {value:<5}", "")])
        lines: list[Line] = [[]]
        for item in items:
            if length(lines[-1] + item) > width:
                lines.append([])
            lines[-1] += item
        note = [(" ··· while impossible", "muted italic")]
        if length(lines[-1] + note) <= width:
            lines[-1] += note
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
