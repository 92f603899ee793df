"""`storyday run`."""

from __future__ import annotations

import datetime
import shutil
import sys
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.giving_up import noting_who_gives_up
from agents.cli.streams import while_read
from agents.clock import DAY, MAX_DAYS, Calendar, Moment, days_to_seconds
from agents.diagnostics import RunError, misuse
from agents.telling import exports
from agents.telling.exports import plain
from agents.telling.exports.excerpt import Excerpt

STYLES = {"heading": "bold", "say": "italic", "event": "bold cyan", "setback": "yellow"}
STYLES |= dict.fromkeys(("thought", "reason"), "italic")
STYLES |= dict.fromkeys(("journey", "idle", "round"), "dim")

Days = Annotated[
    float | None,
    typer.Option("--days", metavar="N", help="How many days; may be a fraction.  [default: 1]"),
]
From = Annotated[
    str | None, typer.Option("--from", metavar="TIME", help="Leave out what comes before this.")
]
To = Annotated[str | None, typer.Option("--to", metavar="TIME", help="Stop just before this.")]


def command(
    world: options.WorldArgument,
    days: Days = None,
    first: From = None,
    last: To = None,
    who: Annotated[str | None, typer.Option(metavar="NAME", help="Only this character.")] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help=f"{', '.join(exports.FORMATS)}.  [default: by the file's ending]"
        ),
    ] = None,
    file: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The date of day 1, for ics.")
    ] = None,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Print the diary, or export the story."""
    run = options.open_run(world, seed, setup)
    start, end = time_range(run.world.calendar, days, first, last)
    if file is not None and str(file) != "-":
        if file.is_file() and not force:
            exports.refuse_sources(file, run.world)
            raise misuse(f"{file} already exists", "Choose another name, or add --force.")
        try:
            with noting_who_gives_up(run.world, who):
                exports.export(run, file, format, who, start, end, force, _date(date))
        except RunError:
            output.note(f"{file} was not written. Stop before the fault with --to.")
            raise
        output.note(f"Wrote {file}.")
        return
    excerpt = Excerpt(run, who, start, end, _date(date))
    with noting_who_gives_up(run.world, who):
        _print(excerpt, exports.choose_format(format, None))
    if excerpt.fault:
        raise excerpt.fault


def time_range(
    calendar: Calendar, days: float | None, first: str | None, last: str | None
) -> tuple[int, int]:
    """`--days` counts from the story's start. With neither it nor `--to`, the range is a day."""
    start = 0 if first is None else _moment(calendar, first, 0)
    ends = [] if days is None else [days_to_seconds(days)]
    if last is not None:
        ends.append(_moment(calendar, last, start + 1))
    end = min(ends, default=min(start + DAY, MAX_DAYS * DAY))
    if end <= start and (first is not None or last is not None):
        raise misuse(
            f"nothing lies between {calendar.show(start)} and {calendar.show(end)}",
            "--from must come before --to, and before --days runs out.",
        )
    return start, end


def _moment(calendar: Calendar, text: str, earliest: int) -> int:
    """A time with no day is the first from ``earliest`` on."""
    try:
        moment = Moment.parse(text)
    except ValueError:
        return calendar.resolve(text)  # which says what is wrong with it
    if moment.day is not None:
        return calendar.next(moment) or 0
    return calendar.next(moment, earliest) or 0


def _date(text: str | None) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except ValueError:
        raise misuse(f"`{text}` is not a date", "Write it as 2031-03-17.") from None


def prose_width() -> int | None:
    """Where to wrap. In a pipe, nowhere: an entry stays one line, for grep."""
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None


def _print(excerpt: Excerpt, format: str) -> None:
    if format == "diary":
        lines = plain.diary(excerpt, prose_width())
    elif format == "summary":
        lines = plain.summary(excerpt)
    else:
        output.as_file(piece.encode() for piece in exports.render(excerpt, format))
        return
    output.lines(while_read(lines), STYLES)
