"""`storyday sift`."""

from __future__ import annotations

from contextlib import suppress
from typing import Annotated

import typer

from agents.cli import options, output
from agents.diagnostics import RunError
from agents.telling.highlights import highlights
from agents.telling.sift import SiftReport
from agents.tools.scenes import Chronicle
from agents.tools.sift import find_stories

_STYLES = {"heading": "bold", "chosen": "green", "working": "dim", "blocked": "yellow"}
_CASTS_SHOWN = 3


def command(
    world: options.WorldArgument,
    days: options.StoryDays = None,
    most: Annotated[
        int, typer.Option("--highlights", metavar="N", min=0, help="At most this many a day.")
    ] = 5,
    everything: Annotated[
        bool, typer.Option("--all", help="Tell a story every time that it happens.")
    ] = False,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Find the stories that emerged, and each day's highlights."""
    run, take = options.open_run(world, seed, setup)
    _, end = options.story_range(run.world, days, None, None)
    notable = []
    if most:  # either way it is lived once, and what comes before a fault is still worth sifting
        chronicle = Chronicle(run, end, keeps_log=True)
        lived, sifted, notable = chronicle.twin, chronicle.sifted, highlights(chronicle, most)
    else:
        lived = run.replay(0)
        with suppress(RunError):
            lived.run_until(end)
        sifted = find_stories(lived)
    options.report_unheeded(take, run, end)
    run, events = lived, lived.events[:]
    if format is options.TextOrJson.JSON:
        output.as_json(
            {
                "stories": [found.to_json() for found in sifted.stories],
                "stalls": [stall.to_json() for stall in sifted.stalls],
                "highlights": [highlight.to_json() for highlight in notable],
            }
        )
    else:
        report = SiftReport(run.world, events, output.prose_width())
        casts = None if everything else _CASTS_SHOWN
        lines = [*report.stories(sifted, casts), *report.highlights(notable)]
        output.lines(lines[:-1], _STYLES)  # the last is blank
        if not lines:
            output.line("Nothing stands out. Try more --days, or add `stories` to the world.")
    if run.fault:
        raise run.fault
