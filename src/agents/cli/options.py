"""Arguments that several commands share, and opening what they name."""

from __future__ import annotations

from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from agents.cli import output
from agents.diagnostics import Phrase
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
At = Annotated[
    str | None,
    typer.Option("--at", metavar="TIME", help='"day 2 11:00", "Tuesday 11:00" or "11:00".'),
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


def open_run(name: str, seed: int | None, setup: list[str] | None) -> Run:
    return start(*open_take(name, seed, setup))


def start(world: World, take: Take) -> Run:
    run, stale = take.start(world)
    output.report(stale)
    return run


def _open(name: str) -> tuple[World, Take]:
    world, take = load_either(Path(name))
    output.report(world.warnings)
    return world, take
