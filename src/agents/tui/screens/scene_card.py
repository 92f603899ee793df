"""A scene's card, in a dialog that turns to the others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import ClassVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical

from agents.tui.model.findings import SceneCard
from agents.tui.screens.dialogs import Dialog, SimpleList
from agents.tui.text import fit
from agents.tui.widgets.row_list import ListRow
from agents.tui.widgets.toolbar import Tool, key_tool

_STYLES = {"happens": "bold", "follows": "muted", "leads": "muted"}
_LEAST_TEXT = 40  # columns, for the notes to stand beside their headings


class CardViewer(Dialog[int]):
    """Gives the index of the scene to go to, or None."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("q,i", "close"),
        Binding("m,right", "turn(1)"),
        Binding("M,left", "turn(-1)"),
        Binding("enter", "go", priority=True),
    ]

    def __init__(self, cards: Sequence[SceneCard], index: int) -> None:
        super().__init__()
        self._cards, self._index = cards, index
        self.body = SimpleList(cards[index].heading, self._rows)

    def compose(self) -> ComposeResult:
        yield Vertical(self.body, self.key_bar(), classes="dialog wide")

    def keys(self) -> list[Tool]:
        return [
            key_tool("enter", "go there", "go"),
            key_tool("←→", "other scenes", "turn(1)", 2),
            key_tool("↑↓", "scroll", need=3),
        ]

    def action_turn(self, by: int) -> None:
        self._index = min(max(self._index + by, 0), len(self._cards) - 1)
        self.body.heading = self._cards[self._index].heading
        self.body.fill(self._rows)

    def action_go(self) -> None:
        self.dismiss(self._index)

    def _rows(self, width: int) -> Iterator[ListRow]:
        card = self._cards[self._index]
        yield from (ListRow(card.setting, "muted"), ListRow())
        margin = max((cell_len(heading) for _, heading, _ in card.parts), default=0) + 2
        is_narrow = width - margin < _LEAST_TEXT
        for key, heading, notes in card.parts:
            if is_narrow:
                yield ListRow(heading, "link")
            for number, note in enumerate(notes):
                lead = "  " if is_narrow else fit("" if number else heading, margin)
                yield ListRow(note, _STYLES.get(key, ""), [(lead, "link")])
