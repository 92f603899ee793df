"""Running a test."""

from __future__ import annotations

from concurrent.futures import Executor
from dataclasses import replace

from agents.arguments import public
from agents.diagnostics import RunError
from agents.storytests.model import StoryTest, StoryTestFailure, StoryTestResult
from agents.storytests.runs import check_runs
from agents.storytests.turn import check_turn


@public
def run_test(test: StoryTest, *, executor: Executor | None = None) -> StoryTestResult:
    """A story that faults fails its test. Many seeds are shared out by ``executor``, if given."""
    failures: list[StoryTestFailure] = []
    if test.turn:
        try:
            for failure in check_turn(test, test.turn):  # those before a fault are kept
                failures.append(failure)
        except RunError as error:
            failures += map(StoryTestFailure, error.problems)
    if test.runs:
        failures += check_runs(test, test.runs, executor)
    return StoryTestResult(test, tuple(_in_the_file(test, failure) for failure in failures))


def _in_the_file(test: StoryTest, failure: StoryTestFailure) -> StoryTestFailure:
    """A run takes `given` as bare text, so a fault in one has lost its line."""
    at = failure.problem.position
    for effect in test.given.effects:
        phrase = effect.span.phrase
        if at and at.source.text == phrase.text:
            problem = replace(failure.problem, position=phrase.locate(at.column - 1))
            return replace(failure, problem=problem)
    return failure
