"""Proves, before any search, that a story cannot be. Finding no proof says nothing."""

from __future__ import annotations

from contextlib import suppress

from agents.budget import Budget, Spent
from agents.clock import show_duration
from agents.deciding.nudging import Nudge
from agents.history.setup import prepare
from agents.steering.course import Course, Levers
from agents.steering.failure import SteeringFailure
from agents.tools.check.timetable import Timetable
from agents.tools.misses.bars import Bar
from agents.tools.sift.stories import out_of_days

#: For each of two stages: the dates, and what can ever happen.
_STEPS = 300_000


def refute(course: Course) -> SteeringFailure | None:
    """Of every telling that has the course's set-up and kept what-ifs."""
    if found := _by_dates(course):
        return _failure(course, *found)
    if any(each.amendment for each in course.trial.interventions):
        return None  # the world itself changes on the way
    with suppress(Spent):
        if found := _first_too_late(course):
            return _failure(course, *found)
    with suppress(Spent):
        if found := _first_impossible(course):
            return _failure(course, *found)
    return None


def _first_too_late(course: Course) -> tuple[int, Bar] | None:
    state, trial = course.run(Levers()).state, course.trial
    what_ifs = filter(None, (each.block(state.world) for each in trial.interventions))
    return Timetable(state, what_ifs, Budget(_STEPS), trial.end).first_bar(course.story)


def _first_impossible(course: Course) -> tuple[int, Bar] | None:
    # SymPy is slow to import.
    from agents.reasoning.reachability import Reachability
    from agents.tools.check.beats import BeatProver

    trial = course.trial
    if any(each.who for each in trial.interventions):
        return None  # the analysis takes a what-if for nobody's
    world, blocks = prepare(trial.world, trial.setup)
    blocks += filter(None, (each.block(world) for each in trial.interventions))
    is_played = any(not isinstance(answer, Nudge) for _, answer in trial.answers)
    reach = Reachability(world, Budget(_STEPS), blocks)
    return BeatProver(reach, is_played).first_bar(course.story)


def _by_dates(course: Course) -> tuple[int, Bar] | None:
    story, end, show = course.story, course.trial.end, course.trial.world.calendar.show
    for index, beat in enumerate(story.beats):
        if beat.first >= end:
            words = out_of_days(course.trial.world, beat, end)
            return index, Bar("dates", words, hint="Give it more --days.")
        if index and story.within is not None and beat.first - story.deadline(0) > story.within:
            words = f"it is wanted from {show(beat.first)}"
            words += f", and the first beat by {show(int(story.deadline(0)))}"
            words += f", which is not within {show_duration(story.within)}"
            return index, Bar("dates", words, hint="Lengthen `within`, or move the dates.")
    return None


def _failure(course: Course, index: int, bar: Bar) -> SteeringFailure:
    name, message = course.story.beats[index].label, f"In any telling, {bar.words}."
    hint = bar.hint or "No luck or nudge can alter that: change the beat, or the world."
    return SteeringFailure(index + 1, name, bar.cause, message, bar.t, bar.who, True, hint=hint)
