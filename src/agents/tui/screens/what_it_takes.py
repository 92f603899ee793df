"""What it would take for an option to win. Gives the change that the writer wants to try."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import Vertical

from agents.diagnostics import StorydayError
from agents.tui.panes.problems import problem_rows
from agents.tui.panes.why import SelectedOption
from agents.tui.screens.dialogs import Dialog, SimpleList
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool

if TYPE_CHECKING:
    from agents.analysis.counterfactual import Change

_STYLES = {"heading": "bold", "chosen": "good", "working": "muted", "blocked": "bad"}


class WhatItTakesDialog(Dialog["Change"]):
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
        verb = "edit that line" if row.line else "try it as a new take"
        return [key_tool("enter", verb, "focused.enter"), key_tool("↑↓", "choose", need=2)]

    def solve(self) -> list[ListRow]:
        """Slow, and safe in a thread: the decision has a state of its own."""
        from agents.analysis.counterfactual import what_would_it_take
        from agents.telling.counterfactual import lines

        decision, option = self._option
        try:
            result = what_would_it_take(decision, option.action, option.roles or None)
        except StorydayError as error:
            return list(problem_rows(error.problems, None))
        usable = [change for change in result.changes if change.effect or change.line]
        rows: list[ListRow] = []
        for line in lines(result):
            text = line.text.lstrip()
            lead = [(" " * (len(line.text) - len(text)), "")]
            change = next((c for c in usable if c.message in text), None)
            key = change and (len(rows), change.wins and bool(change.effect))
            edits = change.line if change and not change.effect else None
            rows.append(
                ListRow(
                    text, _STYLES.get(line.role, ""), lead, key, partial(self._give, change), edits
                )
            )
        return rows

    def answer(self, rows: list[ListRow]) -> None:
        """The cursor starts on the first change that wins and can be tried."""
        best = next((row.key for row in rows if isinstance(row.key, tuple) and row.key[1]), None)
        self.body.fill(lambda _: rows, best)
        self._keys.redraw()

    def _give(self, change: Change | None) -> None:
        self.dismiss(change)
