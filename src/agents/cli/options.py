"""Arguments that several commands share, and opening what they name."""

from __future__ import annotations

import sys
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import output
from agents.clock import DAY, MAX_DAYS, Calendar, days_to_seconds
from agents.diagnostics import Phrase, UsageError, misuse
from agents.history.run import Run
from agents.history.setup import read_line
from agents.language.numerals import points_in_thousands
from agents.model.world import World
from agents.takes import Change, Take, load_either


class TextOrJson(StrEnum):
    TEXT = "text"
    JSON = "json"


class TextJsonOrCsv(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


WorldArgument = Annotated[
    str,
    typer.Argument(metavar="WORLD", help="A world file, a shipped world's name, or a saved take."),
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Which luck to have.  [default: 0]")
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="EFFECT",
        help='Run before the first instant: "Ann.hunger = 0.9", "nap.base = 1". Repeatable.',
    ),
]
Jobs = Annotated[
    int | None,
    typer.Option(
        "--jobs", metavar="N", min=1, help="How many processes.  [default: one for each core]"
    ),
]
Days = Annotated[
    float, typer.Option("--days", metavar="N", help="How many days; may be a fraction.")
]
#: With `From` and `To`, for `time_range`.
RangeDays = Annotated[
    float | None,
    typer.Option("--days", metavar="N", help="How many days; may be a fraction.  [default: 1]"),
]
From = Annotated[
    str | None, typer.Option("--from", metavar="TIME", help="Leave out what comes before this.")
]
To = Annotated[str | None, typer.Option("--to", metavar="TIME", help="Stop just before this.")]
#: For what tells scenes, with `story_range`.
StoryDays = Annotated[
    float | None,
    typer.Option(
        "--days", metavar="N", help="How many days.  [default: to the last date in `stories`, or 1]"
    ),
]
Most = Annotated[
    int | None, typer.Option("--most", metavar="N", min=1, help="How many scenes.  [default: 30]")
]
Ask = Annotated[
    list[str] | None,
    typer.Option("--ask", metavar="CONDITION", help="How often does this come true? Repeatable."),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to a file.")
]
At = Annotated[
    str | None,
    typer.Option(
        "--at", metavar="TIME", help='"day 2 11:00", "3 May 11:00", "Tuesday 11:00" or "11:00".'
    ),
]
As = Annotated[
    list[str] | None,
    typer.Option("--as", metavar="NAME", help="A character whom a player plays. Repeatable."),
]
Format = Annotated[TextOrJson, typer.Option("--format", case_sensitive=False)]
TableFormat = Annotated[TextJsonOrCsv, typer.Option("--format", case_sensitive=False)]


def open_world(name: str) -> World:
    """A world, or a saved take's world."""
    return _open(name)[0]


def open_take(name: str, seed: int | None, setup: list[str] | None) -> tuple[World, Take]:
    """`--seed` replaces a saved take's seed, and `--set` adds to its set-up."""
    world, take = _open(name)
    for effect in setup or ():
        read_line(world, effect)
        output.report(points_in_thousands(Phrase.typed(effect, "--set")))
    changes = take.changes + tuple(Change(None, effect) for effect in setup or ())
    return world, replace(take, seed=take.seed if seed is None else seed, changes=changes)


def open_run(name: str, seed: int | None, setup: list[str] | None) -> tuple[Run, Take]:
    """With its take, for `report_unheeded`."""
    world, take = open_take(name, seed, setup)
    return start(world, take), take


def report_unheeded(take: Take, run: Run, end: int) -> None:
    """Warn of answers and nudges that no longer fit. Best after the work, which shows most do."""
    if warnings := take.unheeded_before(run, end):
        sys.stdout.flush()
        output.report(warnings)


def start(world: World, take: Take) -> Run:
    run, stale = take.start(world)
    output.report(stale)
    return run


def file_to_reopen(name: str, run: Run) -> str:
    """What a command that shows a seed opens: the world, unless flags cannot give all the take."""
    return name if run.interventions or run.script else run.world.source.name


def needs_force(file: Path) -> UsageError:
    return misuse(f"{file} already exists", "Choose another name, or add --force.")


def _open(name: str) -> tuple[World, Take]:
    world, take = load_either(Path(name))
    output.report(world.warnings)
    return world, take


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


def story_range(
    world: World, days: float | None, first: str | None, last: str | None
) -> tuple[int, int]:
    """As `time_range`; but with neither `--days` nor `--to`, as far as any outline's dates go."""
    start, end = time_range(world.calendar, days, first, last)
    if days is None and last is None:
        end = max(end, world.outlined_until)
    return start, end


def _moment(calendar: Calendar, text: str, earliest: int) -> int:
    """A time with no day is the first from ``earliest`` on."""
    try:
        moment = calendar.parse(text)
    except ValueError:
        return calendar.resolve(text)  # which says what is wrong with it
    if moment.day is not None or (moment.date and moment.date.year):
        return calendar.next(moment) or 0
    return calendar.next(moment, earliest) or 0
