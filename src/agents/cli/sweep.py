"""`storyday sweep`."""

from __future__ import annotations

import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from typing import Annotated

import typer

from agents.cli import options, output
from agents.cli.test import Jobs
from agents.diagnostics import misuse

_STYLES = {"heading": "bold", "working": "dim", "blocked": "yellow"}
_INTERRUPTED = 130  # as the shell has it


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"
    CSV = "csv"


def command(
    world: options.WorldArgument,
    seeds: Annotated[int, typer.Option(metavar="N", help="How many seeds.")] = 100,
    days: options.Days = 1,
    ask: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="How often does this come true? Repeatable."),
    ] = None,
    vary: Annotated[
        list[str] | None,
        typer.Option(
            metavar="VALUES",
            help='Try each: "Ann.hunger = 0..1", "… = 0..1 by 0.1" or "weather = fair, rain".',
        ),
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The first seed.  [default: 0]")
    ] = None,
    setup: options.Set = None,
    jobs: Jobs = None,
    format: Annotated[Format, typer.Option("--format", case_sensitive=False)] = Format.TEXT,
) -> None:
    """Run many seeds, and say what usually happens."""
    from agents.analysis.sweep import sweep
    from agents.telling import sweep_report, sweep_sheet

    if vary and len(vary) > 1:
        raise misuse("a sweep varies one thing at a time", "Hold the others still with `--set`.")
    run = options.open_run(world, seed, setup)
    with _progress_bar() as progress:
        found = sweep(
            run.world,
            seeds=seeds,
            days=days,
            seed=run.seed,
            ask=ask or (),
            vary=vary[0] if vary else None,
            setup=run.setup,
            interventions=run.interventions,
            jobs=jobs,
            progress=progress,
        )
    file = world if run.interventions else run.world.source.name  # only the take has its what-ifs
    if format is Format.TEXT:
        for line in sweep_report.report(found, file, shutil.get_terminal_size().columns):
            output.line(line.text, _STYLES.get(line.role))
    else:
        if format is Format.JSON:
            output.as_json(found.to_json())
        else:
            sys.stdout.flush()
            sys.stdout.buffer.write(sweep_sheet.sheet(found))
        for notice in sweep_report.notices(found):
            output.note(notice)
    sys.stdout.flush()
    output.report(faults := list(sweep_report.faults(found, file)))
    if found.stopped or faults:
        raise typer.Exit(_INTERRUPTED if found.stopped == "interrupted" else 1)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    columns = progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()
    # With no thread of its own to redraw it, since a process with threads is unsafe to fork.
    with progress.Progress(
        "Seeds",
        *columns,
        console=Console(stderr=True),
        transient=True,
        auto_refresh=False,
        redirect_stdout=False,
        redirect_stderr=False,
    ) as bar:
        task = bar.add_task("", total=None)
        bar.refresh()
        yield lambda done, total: bar.update(task, completed=done, total=total, refresh=True)
