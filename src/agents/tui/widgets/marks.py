"""The timeline's lines of numbered marks: a story's beats with the nudges, and the scenes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Generic, TypeVar

from rich.cells import cell_len

from agents.tui.model.beats import BeatMark
from agents.tui.model.desk import Desk
from agents.tui.model.findings import Findings, SceneMark
from agents.tui.text import Line, clip, fit
from agents.tui.widgets.axis import Cells

M = TypeVar("M", BeatMark, SceneMark)

NUDGE = "»"
_SHORTEST_NAME = 4
_UNSEEN = "not looked at yet"


def beat_line(desk: Desk) -> MarkLine[BeatMark]:
    line = MarkLine(desk, "beats", desk.beat_marks, "good")
    line.write("★", desk.nudge_times)
    return line


def scene_line(desk: Desk, found: Findings) -> MarkLine[SceneMark]:
    line = MarkLine(desk, "scenes", found.scenes, "link")
    if not found.is_whole:
        line.close_from(found.until)
    line.write("§")
    return line


class MarkLine(Generic[M]):
    """Every mark in view is drawn. Names share what is left, from the cursor outward."""

    def __init__(self, desk: Desk, title: str, marks: Sequence[M], style: str) -> None:
        self._view, self._t, self._title, self._style = desk.view, desk.t, title, style
        self._marks: Sequence[M] = marks
        self._cells = Cells.blank(desk.view.columns)
        self._free = set(range(desk.view.columns))
        #: By column, those that a click there means: a name is as good as its mark.
        self.targets: dict[int, Sequence[M]] = {}

    def line(self, gutter: int) -> Line:
        title = fit(f"  {self._title}", gutter)
        return [(title, "muted"), *self._cells.with_cursor(self._view.column(self._t))]

    def close_from(self, t: int) -> None:
        """So that a blank is not taken for a quiet time."""
        start = max(0, self._view.column(t - 1) + 1)
        if (room := self._view.columns - start) > 0:
            words = f" {_UNSEEN} " if room > len(_UNSEEN) + 3 else ""
            self._cells.write(start, words.center(room, "┄"), "muted")
            self._free.difference_update(range(start, start + room))

    def write(self, sign: str, nudge_times: Iterable[int] = ()) -> None:
        view = self._view
        by_column = groupby(self._marks, lambda mark: view.column(mark.t))
        shown = {x: list(marks) for x, marks in by_column if 0 <= x < view.columns}
        # A nudge is often the very choice that makes a beat, and then it stands beside it.
        nudges = {abs(x - 1) if x in shown else x for x in map(view.column, nudge_times)}
        for x in nudges:
            self._put(x, NUDGE, "bold accent")
        for x, marks in shown.items():
            self._put(x, sign, f"bold {self._style}", marks)
        cursor, beside = view.column(self._t), nudges.difference(shown)
        for x in sorted(shown, key=lambda x: abs(x - cursor)):
            self._name(range(x - _run(beside, x, -1), x + _run(beside, x, 1) + 1), shown[x])
        if not shown:
            self._point_out_of_view()

    def _put(self, x: int, text: str, style: str, marks: Sequence[M] = ()) -> None:
        columns = range(x, x + cell_len(text))
        self._cells.write(x, text, style)
        self._free.difference_update(columns)
        self.targets.update(dict.fromkeys(columns, marks))

    def _name(self, columns: range, marks: Sequence[M]) -> None:
        """After its marks, or else before them. A space parts it from the next mark."""
        numbers, names = _words(marks)
        whole = f"{numbers} {names}"
        after, before = _run(self._free, columns[-1], 1) - 1, _run(self._free, columns[0], -1) - 1
        room = max(after, before)
        if cell_len(whole) <= room or room > len(numbers) + _SHORTEST_NAME:
            text = clip(whole, room)
        elif len(numbers) <= room:
            text = numbers
        else:
            return
        size = cell_len(text)
        self._put(columns.stop if size <= after else columns.start - size, text, self._style, marks)

    def _point_out_of_view(self) -> None:
        view = self._view
        room = view.columns // 2 - 4
        ends = []
        if past := [mark for mark in self._marks if mark.t < view.start][-1:]:
            ends.append((0, "‹ " + clip(" ".join(_words(past)), room), past))
        if to_come := [mark for mark in self._marks if mark.t >= view.end][:1]:
            text = clip(" ".join(_words(to_come)), room) + " ›"
            ends.append((view.columns - cell_len(text), text, to_come))
        for x, text, marks in ends:
            if self._free.issuperset(range(x, x + cell_len(text))):
                self._put(x, text, "muted", marks)


def _words(marks: Sequence[BeatMark | SceneMark]) -> tuple[str, str]:
    """The numbers, and the names, of those that share a column."""
    first, last = min(each.number for each in marks), max(each.number for each in marks)
    numbers = f"{first}" if first == last else f"{first}-{last}"
    return numbers, ", ".join(each.name for each in marks)


def _run(columns: set[int], x: int, way: int) -> int:
    """How many of them lie in a row, next to ``x``."""
    size = 0
    while x + way * (size + 1) in columns:
        size += 1
    return size
