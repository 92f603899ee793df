"""Proves, before any search, that a story cannot be. Finding no proof says nothing."""

from __future__ import annotations

from contextlib import suppress

from agents.budget import Budget, Spent
from agents.clock import show_duration
from agents.steering.course import Course
from agents.steering.failure import SteeringFailure
from agents.steering.timetable import Bar, Timetable

#: For each of two stages: the dates, and what can ever happen.
_STEPS = 300_000


def refute(course: Course) -> SteeringFailure | None:
    """Of every telling that has the course's set-up and kept what-ifs."""
    if found := _by_dates(course):
        return _failure(course, *found)
    if any(each.amendment for each in course.trial.interventions):
        return None  # the world itself changes on the way
    with suppress(Spent):
        if found := Timetable(course, Budget(_STEPS)).first_bar():
            return _failure(course, *found)
    from agents.steering.impossibility import first_impossible  # SymPy is slow to import

    with suppress(Spent):
        if found := first_impossible(course, Budget(_STEPS)):
            return _failure(course, *found)
    return None


def _by_dates(course: Course) -> tuple[int, Bar] | None:
    story, end, show = course.story, course.trial.end, course.trial.world.calendar.show
    for index, beat in enumerate(story.beats):
        wanted = f"it is wanted from {show(beat.first)}"
        if beat.first >= end:
            words = f"{wanted}, but the days given end at {show(end)}"
            return index, Bar("dates", words, hint="Give it more --days.")
        if index and story.within is not None and beat.first - story.deadline(0) > story.within:
            words = f"{wanted}, and the first beat by {show(int(story.deadline(0)))}"
            words += f", which is not within {show_duration(story.within)}"
            return index, Bar("dates", words, hint="Lengthen `within`, or move the dates.")
    return None


def _failure(course: Course, index: int, bar: Bar) -> SteeringFailure:
    name, message = course.story.beats[index].label, f"In any telling, {bar.words}."
    hint = bar.hint or "No luck or nudge can alter that: change the beat, or the world."
    return SteeringFailure(index + 1, name, bar.cause, message, bar.t, bar.who, True, hint=hint)
