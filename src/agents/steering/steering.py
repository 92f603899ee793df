"""`steer`: from a story's name to the telling in which it happens."""

from __future__ import annotations

import gc
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Executor
from contextlib import suppress
from functools import partial

from agents.arguments import check_range, many, public
from agents.clock import DAY, days_to_seconds
from agents.diagnostics import misuse
from agents.history.setup import prepare
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.state.data import whole_seed
from agents.steering.course import Course, Levers
from agents.steering.findings import ReachedBeat, Steering
from agents.steering.obstacles import explain_failure
from agents.steering.refuting import refute
from agents.steering.retelling import Telling, retell, with_a_nudge_less
from agents.steering.search import Search
from agents.steering.stretch import live, outset
from agents.tools.sweep.trial import Answers, Trial
from agents.tools.sweep.workers import Parcel, Stop, cores, do_each, processes

SLACK = 0.5
#: By default it may live the story so many times over, and at least so many days.
_TIMES_OVER, _LEAST_EFFORT = 80, 4000
_MOST_EFFORT = 10**9

#: Told how many beats have been reached, and how many days have been lived of how many.
OnProgress = Callable[[int, float, float], None]


@public
def steer(
    world: World,
    story: str,
    *,
    days: float | None = None,
    seed: int = 0,
    slack: float = SLACK,
    effort: float | None = None,
    setup: Iterable[str] | str = (),
    interventions: Iterable[Intervention] = (),
    answers: Answers = (),
    keep_until: str | int | None = None,
    first_seed: int | None = None,
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: OnProgress | None = None,
) -> Steering:
    """Look for one telling in which a story happens, with the characters acting as themselves.

    It lives at most ``effort`` days, and the result is the same on any workers. After Ctrl-C it has
    the best so far. The ``interventions`` and ``answers`` of a run that began with ``first_seed``
    are kept up to ``keep_until``; by default, all of them.
    """
    check_range("the slack", slack, 0, 1000)
    lines, seed = many(setup), whole_seed(seed)
    prepared, _ = prepare(world, lines)
    outline = prepared.story(story)
    end = outline.last_moment if days is None else days_to_seconds(days)
    inputs = tuple(interventions)
    start = max([each.t + 1 for each in inputs] + [cue.t + 1 for cue, _ in answers], default=0)
    if keep_until is not None:
        start = world.calendar.resolve(keep_until)
    if start >= end:
        show = world.calendar.show
        message = f"there is nothing to steer between {show(start)} and {show(end)}"
        raise misuse(message, "Give it more days, or keep less.")
    if effort is None:
        effort = max(_TIMES_OVER * (end - start) / DAY, _LEAST_EFFORT * min(1, end / (7 * DAY)))
    check_range("the effort, in days,", effort, 0, _MOST_EFFORT)
    trial = Trial(
        world,
        end,
        lines,
        tuple(each for each in inputs if each.t < start),
        answers=tuple(each for each in answers if each[0].t < start),
    )
    first_seed = seed if first_seed is None else whole_seed(first_seed)
    course = Course.toward(outline, trial, first_seed, start, slack)
    gc.collect()  # its rehearsals are large, and each forked worker would have a copy
    with processes(1 if executor else jobs) as pool:
        return _steer(course, seed, effort * DAY, executor or pool, progress)


def _steer(
    course: Course, seed: int, effort: float, executor: Executor | None, progress: OnProgress | None
) -> Steering:
    def report(search: Search) -> None:
        if progress:
            progress(search.best.done, search.lived / DAY, effort / DAY)

    def retell_each(many: list[Levers]) -> Iterator[Telling]:
        """A few at a time, since the first that is whole is all that is wanted."""
        size = cores() if executor and not stopped else 1
        for first in range(0, len(many), size):
            yield from do_each(executor, retell, parcel, many[first : first + size])

    parcel = Parcel(course)
    live_each = partial(do_each, executor, live, parcel)
    search = Search(course, outset(course), seed, effort, live_each, report)
    stopped: Stop | None = None
    failure = None
    try:
        if not (failure := refute(course)):
            search.run()
    except KeyboardInterrupt:
        stopped = "interrupted"
    except BrokenExecutor:
        stopped = "worker lost"
    try:
        telling = retell(course, search.best.levers)
    except KeyboardInterrupt:  # it takes a second one to throw away what has been found
        if stopped:
            raise
        telling, stopped = retell(course, search.best.levers), "interrupted"
    lived = search.lived
    before = None
    with suppress(KeyboardInterrupt, BrokenExecutor):  # it has been found, if with a nudge to spare
        while _is_whole(course, telling) and telling is not before:
            before, others = telling, retell_each([*with_a_nudge_less(telling.levers)])
            telling, more = _plainer(course, telling, others, effort - lived)
            lived += more
            if progress:
                progress(len(course.story.beats), lived / DAY, effort / DAY)
    if not (failure or _is_whole(course, telling)):
        try:
            failure = explain_failure(course, telling.levers, telling.progress)
        except KeyboardInterrupt:
            stopped = "interrupted"
    done = zip(course.story.beats, telling.progress.times, telling.progress.events, strict=False)
    return Steering(
        story=course.story.name,
        reached=_is_whole(course, telling),
        beats=tuple(ReachedBeat(beat.label, t, event) for beat, t, event in done),
        cast=telling.progress.cast,
        nudges=telling.nudges,
        days_lived=round(lived / DAY, 2),
        stopped=stopped,
        course=course,
        levers=telling.levers,
        failure=failure,
    )


def _plainer(
    course: Course, telling: Telling, others: Iterator[Telling], effort: float
) -> tuple[Telling, int]:
    """The first of the ``others`` that is whole, if any, and the seconds lived to find that out."""
    lived = 0
    while lived + course.trial.end <= effort and (other := next(others, None)):
        lived += other.end
        if _is_whole(course, other):
            return other, lived
    return telling, lived


def _is_whole(course: Course, telling: Telling) -> bool:
    return len(telling.progress.times) == len(course.story.beats)
