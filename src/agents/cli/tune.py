"""`storyday tune`."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from agents.cli import INTERRUPTED, options, output
from agents.cli.progress import PROGRESS
from agents.clock import days_to_seconds
from agents.diagnostics import UsageError, listed

if TYPE_CHECKING:
    from agents.tools.tuning import NumeralChange

_STYLES = {"heading": "bold", "working": "dim", "chosen": "green", "blocked": "red"}


def command(
    world: options.WorldArgument,
    want: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="What should come true; or a story. Repeatable."),
    ] = None,
    avoid: Annotated[
        list[str] | None,
        typer.Option(metavar="CONDITION", help="What never should. Repeatable."),
    ] = None,
    days: options.Days = 1,
    share: Annotated[float, typer.Option(metavar="N", help="In what share of the seeds.")] = 0.8,
    most: Annotated[int, typer.Option(metavar="N", help="How many numerals it may change.")] = 3,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Keep to an action, motive or character. Repeatable."),
    ] = None,
    runs: Annotated[int, typer.Option(metavar="N", help="How many runs it may make.")] = 5000,
    apply: Annotated[
        bool, typer.Option("--apply", help="Write the edit into the world's files.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The first seed to measure by.  [default: 0]")
    ] = None,
    setup: options.Set = None,
    jobs: options.Jobs = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Find the smallest edit to weights, bases, drifts and starts that makes a wish come true."""
    from agents.telling import tune_report
    from agents.tools.tuning import tune
    from agents.tools.tuning.patching import refuse_shipped

    loaded, take = options.open_take(world, seed, setup)
    run = options.start(loaded, take)
    if apply:
        refuse_shipped(loaded)
    options.report_unheeded(take, run, days_to_seconds(days))
    found = tune(
        loaded,
        want=want or (),
        avoid=avoid or (),
        days=days,
        share=share,
        most=most,
        only=only or (),
        runs=runs,
        seed=run.seed,
        setup=run.setup,
        interventions=run.interventions,
        answers=tuple(run.script.answers.items()),
        jobs=jobs,
        progress=PROGRESS.count,
        on_better=_show_best,
    )
    writes = apply and found.reached and bool(found.changes)
    refusal = None
    try:
        if writes:
            found.apply()
    except UsageError as error:  # what was found is still worth printing
        refusal = error
    if format is options.TextOrJson.JSON:
        output.as_json(found.to_json() | {"applied": writes and not refusal})
    else:
        file = options.file_to_reopen(world, run)
        output.lines(tune_report.report(found, file, run.setup), _STYLES)
    sys.stdout.flush()
    if refusal:
        output.report(refusal.problems)
    elif writes:
        output.note(f"Written to {listed(dict.fromkeys(each.file for each in found.changes))}.")
    elif found.changes:
        hint = " `--apply` makes the edit." if found.reached else ""
        output.note(f"Nothing was written.{hint}")
    if refusal or not found.reached:
        raise typer.Exit(INTERRUPTED if found.stopped == "interrupted" else 1)


def _show_best(changes: tuple[NumeralChange, ...], share: float) -> None:
    PROGRESS.remark(f"best so far {share:.0%}: {', '.join(map(str, changes))}")
