"""`storyday run`."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.streams import while_read
from agents.deciding.pursuing import ON_GIVING_UP
from agents.diagnostics import RunError, misuse
from agents.history.sentences import named
from agents.model.world import World
from agents.state.option import Option
from agents.telling import exports
from agents.telling.exports import plain
from agents.telling.exports.excerpt import Excerpt

_STYLES = {"heading": "bold", "say": "italic", "event": "bold cyan", "setback": "yellow"}
_STYLES |= dict.fromkeys(("speech", "thought", "reason"), "italic")
_STYLES |= dict.fromkeys(("journey", "idle", "round"), "dim")
_MOST_NOTES = 5


def command(
    world: options.WorldArgument,
    days: options.RangeDays = None,
    first: options.From = None,
    last: options.To = None,
    who: Annotated[str | None, typer.Option(metavar="NAME", help="Only this character.")] = None,
    format: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help=f"{', '.join(exports.ALL_FORMATS)}.  [default: by the file's ending]",
        ),
    ] = None,
    file: options.Output = None,
    force: Annotated[bool, typer.Option("--force", help="Replace an earlier export.")] = False,
    date: Annotated[
        str | None, typer.Option(metavar="YYYY-MM-DD", help="The date of day 1, for ics.")
    ] = None,
    most: options.Most = None,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Print the diary, or export the story."""
    run, take = options.open_run(world, seed, setup)
    start, end = options.time_range(run.world.calendar, days, first, last)
    if str(file) == "-":
        file = None
    if file is not None:
        exports.refuse_sources(file, run.world)
    format = exports.choose_format(format, file)
    if most or format in exports.OF_SCENES:
        start, end = options.story_range(run.world, days, first, last)
    if file is not None:
        if format != "vault" and file.is_file() and not force:
            raise options.needs_force(file)
        try:
            with _noting_who_gives_up(run.world, who):
                exports.export(run, file, format, who, start, end, force, _date(date), most, _left)
        except RunError:
            output.note(f"{file} was not written. Stop before the fault with --to.")
            raise
        options.report_unheeded(take, run, end)
        output.note(f"Wrote {file}.")
        return
    excerpt = Excerpt(run, who, start, end, _date(date), most)
    with _noting_who_gives_up(run.world, who):
        _print(excerpt, format)
    options.report_unheeded(take, run, end)
    if excerpt.fault:
        raise excerpt.fault


@contextmanager
def _noting_who_gives_up(world: World, only: str | None) -> Iterator[None]:
    """Giving up the search for a plan is no event, so the story would not show it.

    Each character and objective is noted once. One point of view says nothing of others' aims.
    """
    first: dict[tuple[str, str], tuple[int, Option]] = {}

    def note(t: int, objective: Option) -> None:
        first.setdefault((objective.who, objective.action), (t, objective))

    token = ON_GIVING_UP.set(note)
    try:
        yield
    finally:
        ON_GIVING_UP.reset(token)
    if only:
        only = world.character(only).name
    found = [(t, each) for t, each in first.values() if only in (None, each.who)]
    for t, objective in found[:_MOST_NOTES]:
        aim = named(objective.action, objective.roles)
        output.note(
            f"{objective.who} gave up looking for a plan to {aim}, "
            f"first at {world.calendar.show(t)}: there were too many ways to try."
        )
    if len(found) > _MOST_NOTES:
        output.note(f"There were {len(found) - _MOST_NOTES} more such cases.")


def _left(note: Path, reason: str) -> None:
    output.note(f"Left {note} alone: {reason}.")


def _date(text: str | None) -> datetime.date | None:
    try:
        return None if text is None else datetime.date.fromisoformat(text)
    except ValueError:
        raise misuse(f"`{text}` is not a date", "Write it as 2031-03-17.") from None


def _print(excerpt: Excerpt, format: str) -> None:
    if format == "diary":
        lines = plain.diary(excerpt, output.prose_width())
    elif format == "synopsis":
        from agents.telling.exports import synopsis

        lines = synopsis.lines(excerpt, output.prose_width())
    elif format == "summary":
        lines = plain.summary(excerpt)
    else:
        output.as_file(piece.encode() for piece in exports.render(excerpt, format))
        return
    output.lines(while_read(lines), _STYLES)
