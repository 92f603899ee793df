"""What it would take for an option to win. Gives an effect to try, or a weight to edit."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical

from agents.diagnostics import Position, StorydayError
from agents.tui.panes.pane import report_row
from agents.tui.panes.problems import problem_rows
from agents.tui.panes.why import SelectedOption
from agents.tui.screens.dialogs import Dialog, SimpleList
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool


class WhatItTakesDialog(Dialog[str | Position]):
    def __init__(self, pick: SelectedOption) -> None:
        super().__init__()
        self._option = pick
        self.body = SimpleList(
            "What would it take?", lambda _: [ListRow("Working it out…", "muted")]
        )
        self._keys = self.key_bar()
        self.body.after_move = self._keys.redraw

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, self._keys, classes="dialog wide")

    def keys(self) -> list[Tool]:
        if not (row := self.body.row):
            return []
        verb = "edit that line" if row.position else "try it as a new take"
        return [key_tool("enter", verb, "focused.enter"), key_tool("↑↓", "choose", need=2)]

    def solve(self) -> list[ListRow]:
        """Slow, and safe in a thread: the decision has a state of its own."""
        from agents.explaining.counterfactual import what_would_it_take
        from agents.telling.counterfactual import lines

        decision, option = self._option
        try:
            result = what_would_it_take(decision, option.action, option.roles or None)
        except StorydayError as error:
            return list(problem_rows(error.problems, None))
        usable = [change for change in result.changes if change.effect or change.line]
        rows: list[ListRow] = []
        for row in map(report_row, lines(result)):
            change = next((c for c in usable if c.message in row.text), None)
            if change is None:
                rows.append(row)
                continue
            key = len(rows), change.wins and bool(change.effect)
            at = None if change.effect else _weight_at(self._option, change.line)
            give = partial(self.dismiss, at or change.effect)
            rows.append(replace(row, key=key, on_enter=give, position=at))
        return rows

    def answer(self, rows: list[ListRow]) -> None:
        """The cursor starts on the first change that wins and can be tried."""
        best = next((row.key for row in rows if isinstance(row.key, tuple) and row.key[1]), None)
        self.body.fill(lambda _: rows, best)
        self._keys.redraw()


def _weight_at(selected: SelectedOption, line: int | None) -> Position | None:
    """A change gives only a line; the weights of the decision say which file it is in."""
    decision, option = selected
    actions = (decision.state.world.actions[row.action] for row in (option, *decision.ranked))
    sums = (m for a in actions for m in (a.motives, *(join.motives for join in a.goal.joins)))
    roots = (root.span.phrase.position for each in sums if each for root in each.roots())
    return next((at for at in roots if at.line == line), None)
