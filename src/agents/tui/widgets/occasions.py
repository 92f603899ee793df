"""The timeline's line of occasions."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

from rich.cells import cell_len

from agents.history.holdings import Holding
from agents.tui.model.desk import Desk
from agents.tui.model.viewport import Viewport
from agents.tui.text import Line, fit
from agents.tui.theme import fill, stroke
from agents.tui.widgets.axis import Cells

#: One that is held more often than this, in what is shown, has a smaller mark.
_RARE = 4


def occasion_line(desk: Desk, gutter: int) -> Line:
    """The rarest are drawn first, so that a daily dinner does not hide the year's one ball."""
    view, take = desk.view, desk.take
    shown = [*filter(take.knows_of, take.timeline.holdings.between(view.start, view.end))]
    times = Counter(each.occasion for each in shown)
    shown.sort(key=lambda each: times[each.occasion])
    cells, free = Cells.blank(view.columns), set(range(view.columns))
    for count, group in groupby(shown, lambda each: times[each.occasion]):
        mark, unnamed = "●" if count <= _RARE else "•", []
        for holding in group:
            columns, index = _columns(view, holding), desk.world.actions[holding.occasion].index
            name = holding.occasion.removeprefix("the ")
            if len(columns) > cell_len(name) and free.issuperset(columns):
                cells.write(columns.start, _widest(holding, name, len(columns)), fill(index))
            elif marked := free.intersection(columns):
                for x in marked:
                    cells.write(x, "━" if len(columns) > 1 else mark, stroke(index))
                unnamed.append((columns, name, stroke(index)))
            free.difference_update(columns)
        for columns, name, style in unnamed:
            _name_beside(cells, free, columns, name, style)
    return [(fit("  occasions", gutter), "muted"), *cells.with_cursor(view.column(desk.t))]


def _columns(view: Viewport, holding: Holding) -> range:
    """One that is shorter than a column has just one, even if it runs over into the next."""
    first = view.column(holding.opens)
    last = view.column(holding.ends - 1) if holding.ends - holding.opens > view.step else first
    return range(max(0, first), min(view.columns, max(0, last) + 1))


def _widest(holding: Holding, name: str, width: int) -> str:
    """With its roles, if there is room."""
    full = holding.opening.narrator.with_roles(holding.title, holding.opening.row[4])
    return fit(f" {full if cell_len(full) < width else name}", width)


def _name_beside(cells: Cells, free: set[int], columns: range, name: str, style: str) -> None:
    """A space must part it from the next mark, or it might be taken for that one's name."""
    size = cell_len(name) + 1
    for x, words in (columns.stop, f"{name} "), (columns.start - size, f" {name}"):
        if free.issuperset(room := range(x, x + size)):
            cells.write(x, words, style)
            free.difference_update(room)
            return
