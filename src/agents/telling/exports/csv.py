"""A schedule: one row for each action that each character begins."""

from __future__ import annotations

import csv
import io
from collections.abc import Iterable, Iterator

from agents.diagnostics import clean
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import schedule
from agents.telling.redaction import cover_of

COLUMNS = (
    *("who", "action", "where", "start", "end", "start_t", "end_t"),
    *("outcome", "roles", "asker", "channel", "text"),
)
_OPENS_A_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def render(excerpt: Excerpt) -> Iterator[str]:
    show = excerpt.world.calendar.show

    yield "\ufeff"  # without it, Excel reads the file in the system's code page
    yield csv_row(COLUMNS)
    for stint in schedule(excerpt):
        event = stint.event
        cover, name = cover_of(event), event.narrator.name
        end = stint.until(excerpt.cutoff)
        roles = "; ".join(
            f"{role}: {name(filler)}"
            for role, filler in event.roles.items()
            if cover.action is not None and filler in cover.names
        )
        what = name(event.who or ""), cover.name(event.narrator), name(event.place or "")
        times = show(stint.start), show(end), stint.start, end
        rest = stint.outcome, roles, name(event.details.get("asker", "")), event.channel, event.text
        yield csv_row((*what, *times, *rest))


def csv_row(cells: Iterable[str | int | None]) -> str:
    line = io.StringIO()
    csv.writer(line).writerow(as_text(cell) if isinstance(cell, str) else cell for cell in cells)
    return line.getvalue()


def as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula, quoted or not."""
    cell = clean(cell)
    return f"'{cell}" if cell.lstrip().startswith(_OPENS_A_FORMULA) else cell
