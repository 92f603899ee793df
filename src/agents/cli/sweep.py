"""`storyday sweep`."""

from __future__ import annotations

import shutil
import sys
from typing import Annotated

import typer

from agents.cli import INTERRUPTED, options, output
from agents.cli.progress import PROGRESS
from agents.clock import days_to_seconds

_STYLES = {"heading": "bold", "working": "dim", "blocked": "yellow"}


def command(
    world: options.WorldArgument,
    seeds: Annotated[int, typer.Option(metavar="N", help="How many seeds.")] = 100,
    days: options.Days = 1,
    ask: options.Ask = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VALUES",
            help='Try each: "Ann.hunger = 0..1", "nap.base = 0..1 by 0.1" or '
            '"weather = fair, rain". Repeatable.',
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The first seed.  [default: 0]")
    ] = None,
    setup: options.Set = None,
    jobs: options.Jobs = None,
    format: options.TableFormat = options.TextJsonOrCsv.TEXT,
) -> None:
    """Run many seeds, and say what usually happens."""
    from agents.telling import sweep_report, sweep_sheet
    from agents.tools.sweep import sweep

    run, take = options.open_run(world, seed, setup)
    options.report_unheeded(take, run, days_to_seconds(days))
    found = sweep(
        run.world,
        seeds=seeds,
        days=days,
        seed=run.seed,
        ask=ask or (),
        vary=vary,
        setup=run.setup,
        interventions=run.interventions,
        answers=tuple(run.script.answers.items()),
        jobs=jobs,
        progress=PROGRESS.count,
    )
    file = options.file_to_reopen(world, run)
    if format is options.TextJsonOrCsv.TEXT:
        output.lines(sweep_report.report(found, file, shutil.get_terminal_size().columns), _STYLES)
    else:
        if format is options.TextJsonOrCsv.JSON:
            output.as_json(found.to_json())
        else:
            output.as_file([sweep_sheet.sheet(found)])
        for notice in sweep_report.notices(found):
            output.note(notice)
    sys.stdout.flush()
    faults = list(sweep_report.faults(found, file))
    output.report(faults)
    if found.stopped or faults:
        raise typer.Exit(INTERRUPTED if found.stopped == "interrupted" else 1)
