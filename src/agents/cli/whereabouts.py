"""`storyday whereabouts`."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby, zip_longest
from typing import Annotated

import typer
from rich.cells import cell_len, set_cell_size

from agents.cli import options, output
from agents.cli.streams import while_read
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.whereabouts import WhereaboutsTable
from agents.telling.figures import BLANK, blocks
from agents.telling.table import Line


def command(
    world: options.WorldArgument,
    days: options.RangeDays = None,
    first: options.From = None,
    last: options.To = None,
    who: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whom this character saw, where and when.")
    ] = None,
    format: options.TableFormat = options.TextJsonOrCsv.TEXT,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Show who was where, when and with whom."""
    run, take = options.open_run(world, seed, setup)
    excerpt = Excerpt(run, who, *options.time_range(run.world.calendar, days, first, last))
    table = WhereaboutsTable(excerpt)
    if format is options.TextJsonOrCsv.JSON:
        output.as_json(table.to_json())
    elif format is options.TextJsonOrCsv.CSV:
        output.as_file(piece.encode() for piece in table.csv())
    else:
        output.line(excerpt.subtitle, "bold")
        if excerpt.who:
            lines = _account(list(table.account(excerpt.who)))
        else:
            rows = table.grid(excerpt.start, max(excerpt.end, excerpt.start + 1))
            lines = _table(rows, output.prose_width() or 100)
        output.lines(while_read(lines))
    options.report_unheeded(take, run, excerpt.end)
    if excerpt.fault:
        raise excerpt.fault


def _table(rows: list[list[list[str]]], width: int) -> Iterator[Line]:
    """Columns that do not fit go into a further block below."""
    widths = [
        2 + max(cell_len(line) for cell in column for line in cell)
        for column in zip(*rows, strict=True)
    ]
    for block in blocks(widths, width):
        yield BLANK
        for row in rows:
            for parts in zip_longest(*(row[column] for column in block), fillvalue=""):
                cells = (set_cell_size(p, widths[c]) for p, c in zip(parts, block, strict=True))
                yield Line("".join(cells).rstrip(), "heading" if row is rows[0] else "action")


def _account(rows: list[tuple[str, str, str, str]]) -> Iterator[Line]:
    widths = [2 + max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    for day, group in groupby(rows, lambda row: row[0]):
        yield from (BLANK, Line(day, "heading"))
        for row in group:
            yield Line("".join(map(set_cell_size, row[1:], widths[1:])).rstrip(), "action")
