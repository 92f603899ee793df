"""The timeline's line of beats and nudges."""

from __future__ import annotations

from itertools import groupby

from rich.cells import cell_len

from agents.tui.model.beats import BeatMark
from agents.tui.model.desk import Desk
from agents.tui.text import Line, clip, fit
from agents.tui.widgets.axis import Cells

NUDGE = "»"
_SHORTEST_NAME = 4


def beat_line(desk: Desk, gutter: int) -> Line:
    """Every beat in view has its mark. Names share what is left, from the cursor outward."""
    view, marks = desk.view, desk.beat_marks
    cells, free = Cells.blank(view.columns), set(range(view.columns))
    by_column = groupby(marks, lambda mark: view.column(mark.t))
    shown = {x: list(beats) for x, beats in by_column if x in free}
    # A nudge is often the very choice that makes a beat, and then it stands beside it.
    nudges = {abs(x - 1) if x in shown else x for x in map(view.column, desk.nudge_times)}
    for x in nudges:
        cells.write(x, NUDGE, "bold accent")
    for x in shown:
        cells.write(x, "★", "bold good")
    free.difference_update(nudges, shown)
    cursor = view.column(desk.t)
    for x in sorted(shown, key=lambda x: abs(x - cursor)):
        beside = nudges.difference(shown)
        columns = range(x - _run(beside, x, -1), x + _run(beside, x, 1) + 1)
        _name(cells, free, columns, _words(shown[x]))
    if not shown:
        _point_out_of_view(cells, free, desk)
    return [(fit("  beats", gutter), "muted"), *cells.with_cursor(cursor)]


def _words(beats: list[BeatMark]) -> tuple[str, str]:
    """The numbers, and the names, of those that share a column."""
    first, last = min(each.number for each in beats), max(each.number for each in beats)
    numbers = f"{first}" if first == last else f"{first}-{last}"
    return numbers, ", ".join(beat.name for beat in beats)


def _name(cells: Cells, free: set[int], columns: range, words: tuple[str, str]) -> None:
    """After its marks, or else before them. A space parts it from the next mark."""
    numbers, names = words
    whole = f"{numbers} {names}"
    after, before = _run(free, columns[-1], 1) - 1, _run(free, columns[0], -1) - 1
    room = max(after, before)
    if cell_len(whole) <= room or room > len(numbers) + _SHORTEST_NAME:
        text = clip(whole, room)
    elif len(numbers) <= room:
        text = numbers
    else:
        return
    size = cell_len(text)
    start = columns.stop if size <= after else columns.start - size
    cells.write(start, text, "good")
    free.difference_update(range(start, start + size))


def _run(columns: set[int], x: int, way: int) -> int:
    """How many of them lie in a row, next to ``x``."""
    size = 0
    while x + way * (size + 1) in columns:
        size += 1
    return size


def _point_out_of_view(cells: Cells, free: set[int], desk: Desk) -> None:
    view, marks = desk.view, desk.beat_marks
    room = view.columns // 2 - 4
    ends = []
    if past := [mark for mark in marks if mark.t < view.start]:
        ends.append((0, "‹ " + clip(" ".join(_words(past[-1:])), room)))
    if to_come := [mark for mark in marks if mark.t >= view.end]:
        text = clip(" ".join(_words(to_come[:1])), room) + " ›"
        ends.append((view.columns - cell_len(text), text))
    for x, text in ends:
        if free.issuperset(range(x, x + cell_len(text))):
            cells.write(x, text, "muted")
