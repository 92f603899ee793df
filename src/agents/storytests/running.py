"""Running a test."""

from __future__ import annotations

from concurrent.futures import Executor

from agents.diagnostics import RunError
from agents.storytests.model import Failure, Result, StoryTest
from agents.storytests.runs import check_runs
from agents.storytests.turn import check_turn


def run_test(test: StoryTest, *, executor: Executor | None = None) -> Result:
    """A story that faults fails its test. Many seeds are shared out by ``executor``, if given."""
    failures: list[Failure] = []
    try:
        for failure in check_turn(test, test.turn) if test.turn else ():
            failures.append(failure)
    except RunError as error:
        failures += map(Failure, error.problems)
    if test.runs:
        failures += check_runs(test, test.runs, executor)
    return Result(test, tuple(failures))
