"""Lives a telling from its first moment, as its take will be: only that is ever reported."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from agents.deciding.chooser import deliberate
from agents.deciding.question import Question
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining.naming import naming
from agents.steering.course import Course, Levers
from agents.steering.findings import MadeNudge
from agents.tools.sift.matching import Matcher, Progress
from agents.tools.sift.stories import Sifter


class Telling(NamedTuple):
    #: With only the nudges that changed something, and nothing that came after it had stopped.
    levers: Levers
    progress: Progress
    nudges: tuple[MadeNudge, ...]
    #: How far it was lived: until the story had happened, or no longer could.
    end: int


def retell(course: Course, levers: Levers) -> Telling:
    run, matcher = course.run(levers), Matcher(course.story)
    sifter, made = Sifter(run.world, [matcher]), []
    sifter.follow(run)
    decided: set[tuple[int, str, str, int]] = set()

    def note(question: Question) -> None:
        if question.nudge:
            made.append(_made(run.state, question))
            count = run.agenda.decided[question.who, question.channel]
            decided.add((run.state.now, question.who, question.channel, count - 1))

    if run.script:
        run.observers.questions.append(note)
    with suppress(RunError):
        for mark in course.marks:
            for _ in run.stream(mark):
                pass
            sifter.catch_up()
            if sifter.stories or not course.standing(matcher.trail, mark):
                break
    progress = matcher.trail.furthest
    if sifter.stories:
        found = sifter.stories[0]
        progress = Progress(found.cast, found.events, found.times)
    end = progress.times[-1] + 1 if sifter.stories else run.reached
    nudges = ((cue, nudge) for cue, nudge in levers.nudges if cue.t < end)
    kept = Levers(
        tuple(each for each in levers.seeds if each[0] < end),
        tuple((c, nudge) for c, nudge in nudges if (c.t, c.who, c.channel, c.earlier) in decided),
    )
    return Telling(kept, progress, tuple(each for each in made if each.t < end), end)


def with_a_nudge_less(levers: Levers) -> Iterator[Levers]:
    """The latest first, since least hangs on it."""
    for index in reversed(range(len(levers.nudges))):
        yield levers._replace(nudges=levers.nudges[:index] + levers.nudges[index + 1 :])


def _made(state: State, question: Question) -> MadeNudge:
    result, nudge = deliberate(state, question), question.nudge
    assert nudge and result.nudged is not None and result.passed_over is not None
    scores = result.competing()
    _, action, fillers, _, _ = result.bids[result.passed_over]
    passed_over = naming(state.world).doing(action.name, action.cast(fillers))
    numbers = scores[result.nudged], max(scores.values())
    answer = nudge.accept, question.invitation[0].who if question.invitation else None
    return MadeNudge(
        state.now, question.who, nudge.action, nudge.roles, *numbers, passed_over, *answer
    )
