"""`storyday diff`."""

from __future__ import annotations

import sys
from pathlib import PurePath
from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.progress import PROGRESS
from agents.clock import days_to_seconds
from agents.diagnostics import Problem


def command(
    old: Annotated[str, typer.Argument(metavar="OLD", help="A world, or a saved take.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="Another.")],
    days: options.Days = 1,
    seeds: Annotated[
        int | None,
        typer.Option(metavar="N", help="How many seeds.  [default: 1; with --ask, 100]"),
    ] = None,
    ask: options.Ask = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    jobs: options.Jobs = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Compare two drafts or takes: where their stories part, and what differs."""
    from agents.telling import diff_report, sweep_report
    from agents.tools.comparing.drafts import diff
    from agents.tools.sweep.workers import processes

    opened = [options.open_run(name, seed, setup) for name in (old, new)]
    for run, take in opened:
        options.report_unheeded(take, run, days_to_seconds(days))
    before, after = (run for run, _ in opened)
    if seeds is None:
        seeds = 100 if ask else 1
    with processes(jobs) as executor:
        found = diff(before, after, days, seeds, ask or (), executor, PROGRESS.count)
    if format is options.TextOrJson.JSON:
        output.as_json(found.to_json())
    else:
        names = PurePath(old).name, PurePath(new).name
        if names[0] == names[1]:
            names = "old", "new"
        output.lines(diff_report.report(found, names))
    sys.stdout.flush()
    faults: list[Problem] = []
    for swept, name in zip(found.sweeps, (old, new), strict=True):
        for notice in sweep_report.shortfalls(swept):
            output.note(f"{name}: {notice}")
        faults += sweep_report.faults(swept, name)
    output.report(faults)
    if faults or any(swept.stopped for swept in found.sweeps):
        raise typer.Exit(1)
