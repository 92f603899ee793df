"""Arguments that several commands share, and opening what they name."""

from __future__ import annotations

from enum import StrEnum
from typing import Annotated

import typer

from agents.cli import output
from agents.loading import load
from agents.model.world import World
from agents.scheduling.run import Run


class TextOrJson(StrEnum):
    TEXT = "text"
    JSON = "json"


WorldArgument = Annotated[
    str, typer.Argument(metavar="WORLD", help="A world file, or a shipped world's name.")
]
Seed = Annotated[
    int | None, typer.Option("--seed", metavar="N", help="Which luck to have.  [default: 0]")
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="EFFECT",
        help='Run before the first instant: "Ann.hunger = 0.9". Repeatable.',
    ),
]
Days = Annotated[
    float, typer.Option("--days", metavar="N", help="How many days; may be a fraction.")
]
At = Annotated[
    str | None,
    typer.Option("--at", metavar="TIME", help='"day 2 11:00", "Tuesday 11:00" or "11:00".'),
]
Format = Annotated[TextOrJson, typer.Option("--format", case_sensitive=False)]


def open_world(name: str) -> World:
    world = load(name)
    output.report(world.warnings)
    return world


def open_run(name: str, seed: int | None, setup: list[str] | None) -> Run:
    return Run(open_world(name), seed or 0, setup or ())
