"""Asks which story to steer to, and how much of the take to keep."""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from agents.diagnostics import counted
from agents.tui.model.desk import Desk
from agents.tui.screens.dialogs import Dialog, SimpleList
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool


class SteerForm(Dialog[tuple[str, int]]):
    """Gives the story's name, and the time before which all is kept."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("c", "steer(True)")]

    def __init__(self, desk: Desk, stories: list[str]) -> None:
        super().__init__()
        self._desk, self._stories = desk, stories
        self.body = SimpleList("Steer to a story", self._rows)

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, self.key_bar("cancel"), classes="dialog")

    def keys(self) -> list[Tool]:
        keys = [
            key_tool("enter", "steer", "steer(False)"),
            key_tool("c", "from the cursor", "steer(True)"),
        ]
        return [key_tool("↑↓", "story", need=2), *keys] if self._stories[1:] else keys

    def action_steer(self, from_cursor: bool = False) -> None:
        desk = self._desk
        if row := self.body.row:
            self.dismiss((str(row.key), desk.t + 1 if from_cursor else desk.take.written_until))

    def _rows(self, width: int) -> Iterator[ListRow]:
        desk, take, show = self._desk, self._desk.take, self._desk.world.calendar.show
        usual = f"Steers all of {take.name}, from the start."
        if take.written_until:
            last = show(take.written_until - 1)
            usual = f"Keeps {take.name} up to your last what-if or choice, at {last}."
        yield ListRow("Looks for a take in which it happens, by luck and by nudges.", "muted")
        yield ListRow(usual, "", [("enter  ", "bold accent")])
        kept = f"Keeps {take.name} up to the cursor, at {show(desk.t)}."
        yield ListRow(kept, "", [("    c  ", "bold accent")])
        yield ListRow()
        for name in self._stories:
            beats = counted(len(desk.world.stories[name].beats), "beat")
            yield ListRow(beats, "muted", [(f"{name}  ", "bold link")], name, self.action_steer)
