"""`storyday diff`."""

from __future__ import annotations

import sys
from pathlib import PurePath
from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.progress import PROGRESS
from agents.cli.sweep import Ask

_STYLES = {"heading": "bold"}


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A world, or a saved take.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Another.")],
    days: options.Days = 1,
    seeds: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many seeds.  [default: 1; with --ask, 100]"),
    ] = None,
    ask: Ask = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    jobs: options.Jobs = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Compare two drafts or takes: where their stories part, and what differs."""
    from agents.telling import diff_report, sweep_report
    from agents.tools.comparing.drafts import diff
    from agents.tools.sweep.workers import processes

    before, after = (options.open_run(name, seed, setup) for name in (old, new))
    seeds = (100 if ask else 1) if seeds is None else seeds
    with processes(jobs) as executor:
        found = diff(before, after, days, seeds, ask or (), executor, PROGRESS.count)
    if format is options.TextOrJson.JSON:
        output.as_json(found.to_json())
    else:
        names = PurePath(old).name, PurePath(new).name
        output.lines(
            diff_report.report(found, names if len(set(names)) > 1 else ("old", "new")), _STYLES
        )
    sys.stdout.flush()
    sides = list(zip(found.sweeps, (old, new), strict=True))
    for swept, name in sides:
        for notice in sweep_report.shortfalls(swept):
            output.note(f"{name}: {notice}")
    output.report(faults := [f for swept, name in sides for f in sweep_report.faults(swept, name)])
    if faults or any(swept.stopped for swept in found.sweeps):
        raise typer.Exit(1)
