"""An arc for a terminal."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import DAY
from agents.diagnostics import text_width
from agents.language.narrator import capitalised
from agents.language.symbols import show_number
from agents.telling.diary import hanging
from agents.telling.exports.plot.arcs import Arc, Curve
from agents.telling.figures import BLANK, column
from agents.telling.table import Line

_ROWS, _GUTTER, _WIDEST = 3, 7, 100
_MARKS = "123456789abcdefghijklmnopqrstuvwxyz"


def lines(arc: Arc, width: int | None) -> Iterator[Line]:
    columns = max(20, min(width or 80, _WIDEST) - _GUTTER - 1)
    for curve in arc.curves:
        yield from (BLANK, Line(capitalised(curve.label), "option"))
        yield from _strip(curve, columns)
    if arc.curves:
        yield from (BLANK, *_axis(arc, columns))
    if not arc.turns:
        words = arc.plot.world.narrator.sentence("no turns", name=arc.title)
        yield from (BLANK, Line(words, "option"))
    for number, turn in enumerate(arc.turns):
        lead = f"{_mark(number):>2}  "
        yield from (
            BLANK,
            Line(f"{lead}{arc.plot.excerpt.clock.moment(turn.incident.start)}", "heading"),
        )
        for text, role in (turn.text, "action"), (turn.reason, "working"), (turn.outcome, "option"):
            if text:
                yield from (Line(part, role) for part in hanging(" " * len(lead), text, width))


def _mark(number: int) -> str:
    return _MARKS[number] if number < len(_MARKS) else "·"


def _strip(curve: Curve, columns: int) -> Iterator[Line]:
    last = len(curve.values) - 1
    values = [curve.values[round(x * last / (columns - 1))] for x in range(columns)]
    shares = [(value - curve.low) / (curve.high - curve.low or 1) for value in values]
    ends = {_ROWS - 1: curve.high, 0: curve.low}
    for row in reversed(range(_ROWS)):
        scale = show_number(ends[row], 2) if row in ends else ""
        bars = "".join(column(share, row, _ROWS) for share in shares)
        yield Line(f"{scale:>{_GUTTER - 1}} {bars}".rstrip(), "chart")


def _axis(arc: Arc, columns: int) -> Iterator[Line]:
    """The turns by their marks, and the first and last moments."""
    first, last = arc.times[0], arc.times[-1]
    marks = ["─"] * columns
    for number, turn in enumerate(arc.turns):
        x = round((max(turn.incident.end, first) - first) * (columns - 1) / max(last - first, 1))
        free = (each for each in range(x, columns) if marks[each] == "─")
        marks[next(free, columns - 1)] = _mark(number)
    yield Line(" " * _GUTTER + "".join(marks), "option")
    clock = arc.plot.excerpt.clock
    left, right = map(clock.day if last - first > 3 * DAY else clock.moment, (first, last))
    gap = max(2, columns - text_width(left) - text_width(right))
    yield Line(f"{' ' * _GUTTER}{left}{' ' * gap}{right}", "working")
