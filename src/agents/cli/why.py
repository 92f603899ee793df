"""`storyday why`."""

from __future__ import annotations

from typing import Annotated

import typer

from agents.analysis.why import why
from agents.cli import options, output
from agents.model.action import BODY
from agents.telling.table import table

STYLES = {"heading": "bold", "chosen": "bold green", "working": "dim", "blocked": "red"}


def command(
    world: options.WorldArgument,
    who: Annotated[str, typer.Argument(metavar="WHO", help="A character.")],
    at: options.At = None,
    channel: Annotated[str, typer.Option(metavar="NAME", help="Which of their channels.")] = BODY,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Show the motive table of a character's last decision at or before a time."""
    run = options.open_run(world, seed, setup)
    decision = why(run, who, run.world.calendar.resolve(at or 0), channel)
    if format is options.TextOrJson.JSON:
        output.as_json(decision.to_json())
        return
    for line in table(decision):
        output.line(line.text, STYLES.get(line.role))
