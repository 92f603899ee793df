"""`storyday serve`."""

from __future__ import annotations

import json
import sys
from typing import Annotated

import typer

from agents.cli import options
from agents.hosting.serving import Session
from agents.hosting.simulation import Simulation


def command(
    world: options.WorldArgument,
    players: options.As = None,
    keep: Annotated[
        str | None, typer.Option(metavar="LENGTH", help='Forget what is older: "2 days".')
    ] = None,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Run a story for another program: a JSON object a line on standard input, and one in reply."""
    loaded, take = options.open_take(world, seed, setup)
    session = Session(loaded, Simulation._of(options.start(loaded, take), players or (), keep))
    for line in filter(bytes.strip, sys.stdin.buffer):
        print(json.dumps(session.reply(line)), flush=True)
