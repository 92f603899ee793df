"""`storyday serve`."""

from __future__ import annotations

import gc
import json
import sys
from typing import Annotated

import typer

from agents.cli import options
from agents.hosting.serving import Session
from agents.hosting.simulation import Simulation, host_of


def command(
    world: options.WorldArgument,
    players: options.As = None,
    roaming: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="A character who does only what you attempt. Repeatable."
        ),
    ] = None,
    journeys: Annotated[
        str, typer.Option(metavar="paths|host", help="With host, a journey ends when you say.")
    ] = "paths",
    keep: Annotated[
        str | None, typer.Option(metavar="LENGTH", help='Forget what is older: "2 days".')
    ] = None,
    seed: options.Seed = None,
    setup: options.Set = None,
) -> None:
    """Run a story for another program: a JSON object a line on standard input, and one in reply."""
    loaded, take = options.open_take(world, seed, setup)
    run = options.start(loaded, take)
    run.host = host_of(loaded, roaming or (), journeys)
    session = Session(loaded, Simulation._of(run, players or (), keep))
    gc.freeze()  # or collecting garbage would go through the whole world, and stall a reply
    for line in filter(bytes.strip, sys.stdin.buffer):
        print(json.dumps(session.reply(line)), flush=True)
