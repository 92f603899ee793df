"""`storyday check`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated

import typer

from agents.cli import options, output
from agents.clock import days_to_seconds
from agents.diagnostics import Problem, RunError, WorldError, clean, counted, one_line
from agents.tools.check import CheckReport, examine
from agents.tools.check.wording import RepeatedText

_MOST_QUOTED = 60


def command(
    world: options.WorldArgument,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    days: Annotated[
        float, typer.Option("--days", metavar="N", help="Also run it, and add what is observed.")
    ] = 0,
    players: options.As = None,
    seed: options.Seed = None,
    setup: options.Set = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Find errors, and actions that can never happen."""
    told: Sequence[Problem] = ()
    try:
        run, take = options.open_run(world, seed, setup)
        told = run.world.warnings  # opening it has reported these
        problems, complete, repeated = examine(run, days, players or ())
        options.report_unheeded(take, run, days_to_seconds(days))
    except (WorldError, RunError) as error:
        problems, complete, repeated = CheckReport(list(error.problems), True)
    errors = sum(problem.severity == "error" for problem in problems)
    if format is options.TextOrJson.JSON:
        found = {"problems": [each.to_json() for each in problems], "complete": complete}
        if days:
            found["repeated"] = [each.to_json() for each in repeated]
        output.as_json(found)
    else:
        output.report(_coded(problem) for problem in problems if problem not in told)
        for each in repeated:
            output.note(_repeat(each))
        if not complete:
            output.note("note: this world is too large for every proof to be tried")
        output.line(_summary(errors, len(problems) - errors))
    if errors or (strict and problems):
        raise typer.Exit(1)


def _coded(problem: Problem) -> Problem:
    """A warning's code is what to look it up by."""
    if problem.severity != "warning":
        return problem
    return replace(problem, message=f"{problem.message} [{problem.code}]")


def _repeat(text: RepeatedText) -> str:
    among = f" in {text.wordings} wordings" if text.wordings > 1 else ""
    words = clean(one_line(text.text))
    opening = words if len(words) <= _MOST_QUOTED else f"{words[:_MOST_QUOTED].rstrip()}…"
    return f"{text.position}: note: told {text.times:,} times{among}: {opening}"


def _summary(errors: int, warnings: int) -> str:
    counts = (errors, "error"), (warnings, "warning")
    found = [counted(count, noun) for count, noun in counts if count]
    return f"{', '.join(found)}." if found else "No errors or warnings."
