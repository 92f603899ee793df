"""A list with a cursor, of which only the rows in sight are wrapped and drawn."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from rich.cells import set_cell_size
from textual import events
from textual.binding import Binding, BindingType

from agents.diagnostics import Position
from agents.tui.text import Line, Piece, length, wrap
from agents.tui.widgets.canvas import Canvas


@dataclass(frozen=True, slots=True)
class ListRow:
    """``text`` wraps to the right of ``lead``. Only a row with a ``key`` takes the cursor."""

    text: str = ""
    style: str = ""
    lead: Sequence[Piece] | Callable[[], Line] = ()  # a function is called only once in sight
    key: Hashable = None
    on_enter: Callable[[], object] | None = None
    position: Position | None = None  # where `e` opens the editor

    def lines(self, width: int) -> list[Line]:
        lead = self.lead() if callable(self.lead) else list(self.lead)
        if not self.text:
            return [lead]
        indent = length(lead)
        if width - indent < min(16, len(self.text)) and indent > 2:  # no room beside it
            return [lead, *ListRow(self.text, self.style, [("  ", "")]).lines(width)]
        first, *rest = wrap(self.text, width - indent)
        more: list[Line] = [[(" " * indent, ""), (text, self.style)] for text in rest]
        return [[*lead, (first, self.style)], *more]


class RowList(Canvas, can_focus=True):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)"),
        Binding("down", "move(1)"),
        Binding("pageup", "page(-1)"),
        Binding("pagedown", "page(1)"),
        Binding("home", "move(-1000000)"),
        Binding("end", "move(1000000)"),
        Binding("enter", "enter"),
    ]
    has_scrollbar = True

    def __init__(self, id: str | None = None) -> None:
        super().__init__(id)
        self.rows: Sequence[ListRow] = []
        self.index = self.top = 0
        self._following = True  # whether the cursor is to be kept in sight
        self._last: tuple[Hashable, int] = None, 0
        self._row_at: dict[int, int] = {}

    # For subclasses

    def prepare(self, width: int) -> None:
        """Bring ``rows`` up to date. The width is what a row may take."""

    def head(self, width: int) -> list[Line]:
        """Lines that stay put above the rows."""
        return []

    def moved(self) -> None:
        """The user has moved the cursor."""

    @property
    def shows_cursor(self) -> bool:
        return self.has_focus

    # The cursor

    @property
    def row(self) -> ListRow | None:
        found = self.rows[self.index] if self.index < len(self.rows) else None
        return found if found and found.key is not None else None

    def show(
        self, rows: Sequence[ListRow], key: Hashable = None, *, in_place: bool = False
    ) -> None:
        """The cursor goes to ``key``, or stays on its row, even through a spell with no rows.

        If that row has gone it goes to the top, or stays ``in_place``.
        """
        if self.row:
            self._last = self.row.key, self.index
        last_key, last_index = self._last
        wanted = last_key if key is None else key
        place = last_index if in_place else 0
        keyed = [index for index, row in enumerate(rows) if row.key is not None]
        found = next((index for index in keyed if rows[index].key == wanted), None)
        nearest = min(keyed, key=lambda index: abs(index - place), default=0)
        self.rows = rows
        self.index = nearest if found is None else found
        self._following = found is not None or in_place
        if not self._following:
            self.top = 0

    def action_move(self, by: int) -> None:
        ahead = range(self.index + 1, len(self.rows)) if by > 0 else range(self.index - 1, -1, -1)
        if keyed := [index for index in ahead if self.rows[index].key is not None][: abs(by)]:
            self._pick(keyed[-1])
        else:
            self.scroll_rows(by)

    def action_page(self, by: int) -> None:
        self.action_move(by * max(1, len(set(self._row_at.values())) - 1))

    def action_enter(self) -> None:
        if self.row and self.row.on_enter:
            self.row.on_enter()

    def scroll_rows(self, by: int) -> None:
        self.top, self._following = max(0, self.top + by), False
        self.redraw()

    def _pick(self, index: int) -> None:
        self.index, self._following = index, True
        self.moved()
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        at = event.get_content_offset(self)
        index = self._row_at.get(at.y) if at else None
        if index is not None and self.rows[index].key is not None:
            self._pick(index)
            if event.chain > 1:
                self.action_enter()

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        event.stop()
        self.scroll_rows(2)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        event.stop()
        self.scroll_rows(-2)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self.redraw()  # the stylesheet has no rule for focus, so it need not be applied again

    # Drawing

    def draw(self, width: int, height: int) -> list[Line]:
        inner = width - 2
        self.prepare(inner)
        lines = self.head(width)[: max(1, height - 2)]
        room = height - len(lines)
        self.top = min(self.top, self._top_for(len(self.rows) - 1, inner, room))
        if self._following and self.row:
            self.top = min(max(self.top, self._top_for(self.index, inner, room)), self.index)
        body: list[Line] = []
        self._row_at = {}
        index = self.top
        while index < len(self.rows) and len(body) < room:
            picked = index == self.index and self.row is not None and self.shows_cursor
            for line in self.rows[index].lines(inner):
                self._row_at[len(lines) + len(body)] = index
                body.append(_framed(line, inner, picked))
            index += 1
        if self.has_scrollbar and (self.top or index < len(self.rows) or len(body) > room):
            first = min(room - 1, math.ceil(self.top * room / len(self.rows)))
            last = max(first + 1, index * room // len(self.rows))
            for line in body[first:last]:
                line.append(("▐", "rule"))
        return lines + body

    def _top_for(self, last: int, width: int, room: int) -> int:
        """The earliest top from which row ``last`` can all be seen."""
        top = last = min(last, len(self.rows) - 1)
        while top >= 0:
            room -= len(self.rows[top].lines(width))
            if room < 0:
                break
            top -= 1
        return max(0, min(top + 1, last))


def _framed(line: Line, width: int, picked: bool) -> Line:
    framed: Line = [("▌", "accent") if picked else (" ", "")]
    for piece in line:
        size = length([piece])
        if size > width:
            piece, size = (set_cell_size(piece[0], max(0, width)), piece[1]), width
        framed.append(piece)
        width -= size
    framed.append((" " * width, ""))
    return [(text, f"on-picked {style}") for text, style in framed] if picked else framed
