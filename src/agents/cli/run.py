"""`storyday run`."""

from __future__ import annotations

import json
from typing import Annotated

import typer

from agents.cli import options, output
from agents.clock import days_to_seconds
from agents.telling.diary import diary_lines


def command(
    world: options.WorldArgument,
    days: options.Days = 1,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: Annotated[str, typer.Option("--format")] = "diary",
) -> None:
    """Print the diary."""
    events = options.open_run(world, seed, setup).stream(days_to_seconds(days))
    for line in (
        (json.dumps(e.to_json()) for e in events) if format == "jsonl" else diary_lines(events)
    ):
        output.line(line)
