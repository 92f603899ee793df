"""What the timeline and the plots share: a gutter of names, a column for each time, a cursor."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import accumulate, groupby
from operator import itemgetter

from rich.cells import cell_len
from textual import events
from textual.geometry import Region
from textual.message import Message

from agents.clock import DAY, HOUR, MINUTE, WEEK, WEEKDAYS, Calendar, show_time
from agents.model.action import BODY
from agents.model.world import World
from agents.tui.model.desk import Desk
from agents.tui.model.open_take import LaneId
from agents.tui.model.samples import numeric
from agents.tui.model.viewport import Viewport
from agents.tui.text import Line, Piece, length, printable
from agents.tui.widgets.canvas import Canvas

_TICKS = (
    *(10, 30, MINUTE, 2 * MINUTE, 5 * MINUTE, 15 * MINUTE, 30 * MINUTE),
    *(HOUR, 2 * HOUR, 3 * HOUR, 6 * HOUR, 12 * HOUR, DAY, 2 * DAY, WEEK, 2 * WEEK),
)
_style = itemgetter(1)


@lru_cache(4)
def gutter(world: World, width: int) -> int:
    names = max(cell_len(world.narrator.name(who)) for who in world.characters) + 5
    values = max((cell_len(variable.name) + 7 for variable in numeric(world)), default=0)
    return max(10, min(max(names, values, 12), width // 5, 26))


class Cells(list[Piece]):
    """A line that can be written on anywhere. The second half of a wide character is empty."""

    @classmethod
    def blank(cls, width: int) -> Cells:
        return cls([(" ", "")] * width)

    def write(self, x: int, text: str, style: str) -> None:
        for character in printable(text):
            size = cell_len(character)
            if not size and 0 < x <= len(self):  # an accent joins the letter before it
                self[x - 1] = self[x - 1][0] + character, style
            elif size and 0 <= x <= len(self) - size:
                for edge in x, x + size:
                    if 0 < edge < len(self) and not self[edge][0]:  # it would be cut in two
                        self[edge - 1] = self[edge] = " ", self[edge][1]
                self[x] = character, style
                if size == 2:
                    self[x + 1] = "", style
            x += size

    def line(self) -> Line:
        return _joined(self)

    @cached_property
    def _runs(self) -> tuple[Line, list[int]]:
        """Its line, and the cell at which each piece starts. Read once it is all written."""
        sizes = (len(list(cells)) for _, cells in groupby(self, _style))
        return self.line(), [0, *accumulate(sizes)]

    def with_cursor(self, x: int, mark: str = "│", *, lit: bool = False) -> Line:
        """Lettering shows through the cursor, so that no word loses a letter to it."""
        line, starts = self._runs
        if not 0 <= x < len(self):
            return line
        text, under = self[x]
        if text in (" ", "·", "▏"):
            cell = mark, f"{under} accent"
        else:
            if not text:  # the second half of a wide character
                x -= 1
            cell = self[x][0], "bold paper on-accent" if lit else f"{under} bold accent"
        run = bisect_right(starts, x) - 1
        cells = [*self[starts[run] : x], cell, *self[x + 1 : starts[run + 1]]]
        return [*line[:run], *_joined(cells), *line[run + 1 :]]


def _joined(cells: Line) -> Line:
    return [("".join([text for text, _ in run]), style) for style, run in groupby(cells, _style)]


def ticks(calendar: Calendar, view: Viewport) -> Cells:
    """The time axis. Midnight is marked with its day; zoomed far out, dates give way to months."""
    cells = Cells.blank(view.columns)
    is_by_month = calendar.months and view.step > 12 * HOUR
    free = 0
    for t, label, style in (_months if is_by_month else _days_and_times)(calendar, view):
        x = view.column(t)
        if free <= x < view.columns - cell_len(label):
            cells.write(x, "▏", "rule")
            cells.write(x + 1, label, style)
            free = x + cell_len(label) + 1
    return cells


def _days_and_times(calendar: Calendar, view: Viewport) -> Iterator[tuple[int, str, str]]:
    every = next(
        (n for n in _TICKS if n >= view.step * (12 if n >= DAY or n < MINUTE else 8)), 4 * WEEK
    )
    first = view.start + -(calendar.time(0) + view.start) % every
    for t in range(first, view.end, every):
        weekday = WEEKDAYS[calendar.weekday(t)][:3]
        if calendar.time(t):
            yield t, show_time(calendar.time(t)), "muted"
        elif calendar.months:
            date = calendar.date(t)
            yield t, f"{weekday} {date.day} {date.month_name[:3]}", "bold"
        else:
            yield t, f"{weekday} {calendar.day(t)}", "bold"


def _months(calendar: Calendar, view: Viewport) -> Iterator[tuple[int, str, str]]:
    """Each by as much of its name as fits. The first of a year is marked with the year."""
    assert calendar.months
    t = view.start
    while t < view.end:
        date = calendar.date(t)
        left = calendar.months.days_in(date.year, date.month) - date.day + 1
        end = t - calendar.time(t) + left * DAY
        room = view.column(min(end, view.end)) - view.column(t) - 1
        names = [date.month_name[:3]]
        if (
            view.step * (max(map(cell_len, calendar.months.names)) + 1)
            <= min(calendar.months.days) * DAY
        ):
            names.insert(0, date.month_name)
        if date.month == 1:
            names = [*(f"{name} {date.year}" for name in names), str(date.year), *names]
        if label := next((name for name in names if cell_len(name) <= room), None):
            yield t, label, "bold" if date.month == 1 else "muted"
        t = end


def _shared(one: Line, other: Line) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((n for n, (a, b) in pairs if a != b), min(len(one), len(other)))


class TimeChart(Canvas):
    """Click or drag to move the cursor; Ctrl and the wheel zoom."""

    class Scrubbed(Message):
        def __init__(self, t: int | None, lane: LaneId | None = None, zoom: int = 0) -> None:
            super().__init__()
            self.t, self.lane, self.zoom = t, lane, zoom

    def __init__(self, desk: Desk, id: str | None = None) -> None:
        super().__init__(id)
        self.desk = desk

    @property
    def gutter_width(self) -> int:
        return self.size.width - self.desk.view.columns

    def lane_at(self, y: int) -> LaneId | None:
        return None

    def to_repaint(self, old: Line, new: Line, y: int, width: int) -> Region:
        """A moving cursor changes a few cells of each lane, and the rest need not be sent again."""
        start = length(new[: _shared(old, new)])
        end = length(new)
        if end != length(old):
            return Region(start, y, width - start, 1)
        end -= length(new[len(new) - _shared(old[::-1], new[::-1]) :])
        return Region(start, y, max(1, end - start), 1)

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.press(event)  # Textual would call a subclass's handler as well as this

    def press(self, event: events.MouseDown) -> None:
        self._scrub(event, self.lane_at(event.y))

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button == 1:
            self._scrub(event, None)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._roll(event, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._roll(event, -1)

    def _scrub(self, event: events.MouseEvent, lane: LaneId | None) -> None:
        column = event.x - self.gutter_width
        self.post_message(self.Scrubbed(self.desk.view.time(column) if column >= 0 else None, lane))

    def _roll(self, event: events.MouseEvent, by: int) -> None:
        desk = self.desk
        if event.ctrl:
            self.post_message(self.Scrubbed(None, zoom=by))
        elif event.x < self.gutter_width:
            cast = list(desk.world.characters)
            index = min(max(cast.index(desk.lane.who) + by, 0), len(cast) - 1)
            self.post_message(self.Scrubbed(None, LaneId(cast[index], BODY)))
        else:
            self.post_message(self.Scrubbed(max(0, desk.t + 2 * by * desk.view.step)))
