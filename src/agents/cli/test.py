"""`storyday test`."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from agents.cli import options, output
from agents.cli.progress import PROGRESS
from agents.diagnostics import Problem, WorldError, counted, did_you_mean, misuse
from agents.language.names import fold

if TYPE_CHECKING:
    from agents.storytests import StoryTest, StoryTestResult

_STYLES = {"failure": "bold red", "heading": "bold", "chosen": "green", "working": "dim"}


def command(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...", help="Test files, folders or worlds.  [default: this folder]"
        ),
    ] = None,
    only: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Only the tests with this in their name.")
    ] = None,
    jobs: options.Jobs = None,
    format: options.Format = options.TextOrJson.TEXT,
) -> None:
    """Run story tests: the files called NAME.test.yaml."""
    from agents.storytests import run_test
    from agents.tools.sweep.workers import processes

    as_text = format is options.TextOrJson.TEXT
    problems: list[Problem] = []
    tests = list(_collect(paths or ["."], problems))
    problems = list({str(problem): problem for problem in problems}.values())
    warnings = {str(warning): warning for test in tests for warning in test.warnings}
    output.report([*warnings.values(), *problems])
    results: list[StoryTestResult] = []
    chosen = _choose(tests, only)
    has_many_seeds = any(test.runs and test.runs.seeds > 1 for test in chosen)
    with processes(jobs if has_many_seeds else 1) as executor:
        for test in chosen:
            PROGRESS.count(len(results), len(chosen), "tests")
            results.append(run_test(test, executor=executor))
            if as_text:
                _show(results)
    failed = sum(not result.passed for result in results)
    if not as_text:
        counts = {"passed": len(results) - failed, "failed": failed}
        listing = {"tests": [r.to_json() for r in results]}
        output.as_json(counts | listing | {"problems": [p.to_json() for p in problems]})
    elif results:
        summary = f"{len(results) - failed} passed"
        if failed:
            summary += f", {failed} failed"
        if errors := sum(problem.severity == "error" for problem in problems):
            summary += f", {counted(errors, 'error')}"
        output.line()
        output.line(f"{summary}.", "bold red" if failed or problems else "bold green")
    if failed or problems:
        raise typer.Exit(1)


def _collect(paths: list[str], problems: list[Problem]) -> Iterator[StoryTest]:
    """One faulty file does not keep the others from running."""
    from agents.storytests import find_test_files, load_tests

    files: dict[str, Path] = {}
    for path in chain.from_iterable(map(_expanded, paths)):
        try:
            for file in find_test_files(path):
                files.setdefault(os.path.realpath(file), file)
        except WorldError as error:
            problems += error.problems
    for file in files.values():
        try:
            yield from load_tests(file)
        except WorldError as error:
            problems += error.problems


def _expanded(path: str) -> list[str]:
    """Windows shells leave `*.test.yaml` to the program."""
    matches = [] if os.path.lexists(path) else glob.glob(path, recursive=True)  # noqa: PTH207
    return sorted(matches) or [path]


def _choose(tests: list[StoryTest], only: str | None) -> list[StoryTest]:
    chosen = [test for test in tests if only is None or fold(only) in fold(test.name)]
    if only is not None and tests and not chosen:
        hint = did_you_mean(only, (test.name for test in tests))
        raise misuse(f"no test has `{only}` in its name", hint)
    return chosen


def _show(results: list[StoryTestResult]) -> None:
    result = results[-1]
    file = result.test.position.file
    if len(results) == 1 or results[-2].test.position.file != file:
        output.line(file, "bold")
    mark, style = ("✓", "green") if result.passed else ("✗", "bold red")
    output.line(f"  {mark} {result.test.name}", style)
    for line in result.lines():
        output.line(f"    {line.text}".rstrip(), _STYLES.get(line.role))
