"""How a state stands toward each beat that is still to come."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from agents.engine.state import State
from agents.steering.aims import Aim, Clause, bare, fitting
from agents.steering.course import Course
from agents.steering.forerunners import after
from agents.steering.foresight import as_it_will_be
from agents.steering.lessons import Spoiler
from agents.steering.nearness import HOPELESS, Gauge, Paths
from agents.tools.misses.distance import squashed
from agents.tools.sift.matching import Cast

#: So many stretches before a beat, it begins to matter how its people could come to meet.
_IN_SIGHT = 8
#: The most that a threat adds to a distance, and the urge at which it adds half of that.
_THREAT, _TEMPTING = 0.3, 0.1


class Prospect(NamedTuple):
    """Of one beat."""

    #: From 0 up, or `HOPELESS`.
    far: float
    #: Whether all that it lacks is the mood, and the chance.
    is_ready: bool
    #: Whether it lacks something that takes several deeds, and must be begun well ahead.
    is_gradual: bool = False
    #: Whether the help that it needs can no longer be given in time.
    is_late: bool = False
    #: Whether something on the way to it lacks only the mood, and the chance.
    can_be_helped: bool = False
    #: How long before it that help must come.
    lead: int = 0


class Plan(NamedTuple):
    """The nearest way to one beat."""

    way: Aim
    #: The nearest help for each thing that it lacks, and for what that lacks.
    helpers: list[Aim]
    paths: Paths
    far: float
    #: Those of their clauses that will hold, unless something spoils them.
    holding: frozenset[Clause]
    #: Help that is to be put off until the beat is due.
    held_back: list[Aim]


@contextmanager
def gauging(
    course: Course,
    state: State,
    done: int,
    index: int,
    paths: Paths | None = None,
    minds_meetings: bool = False,
) -> Iterator[Gauge]:
    """For when a beat is due, and those between it and the ``done`` have happened."""
    now, between = state.now, course.before(index, state, done)
    with as_it_will_be(state, course.story, index, course.stride):
        future = after(state, between, now) if between else state
        yield Gauge(future, paths, minds_meetings, (state, now))


def survey(
    course: Course, state: State, done: int, cast: Cast, threats: Iterable[Spoiler] = ()
) -> tuple[tuple[Prospect, ...], dict[int, Plan]]:
    """The prospect of each beat; and by index, a plan for each to come that there is a way to."""
    prospects, plans = [Prospect(0.0, True)] * done, {}
    for index in range(done, len(course.story.beats)):
        aims = [*fitting(course.aims[index], cast)]
        is_near = course.story.beats[index].first < state.now + _IN_SIGHT * course.stride
        paths: Paths = {}
        with gauging(course, state, done, index, paths, is_near) as gauge:
            way, far = gauge.nearest_way(course.story, index, aims)
            if way is None:
                prospects.append(Prospect(far, False))
                continue
            helpers, readiness = [*gauge.path(way)], gauge.readiness
            holding = frozenset(readiness.holding([way, *helpers]))
            held_back = [*gauge.held_back(way)]
            plans[index] = Plan(way, helpers, paths, gauge.of_aim(way), holding, held_back)
            prospect = Prospect(
                far if far == HOPELESS else far + peril(course, gauge, index, threats),
                is_ready=any(map(readiness.is_ready, aims)),
                can_be_helped=any(each.action and readiness.is_ready(each) for each in helpers),
                is_gradual=any(not each.will for each in gauge.gradual(way)),
                is_late=gauge.is_late(way),
                lead=gauge.lead(way),
            )
            prospects.append(prospect)
    return tuple(prospects), plans


def peril(course: Course, gauge: Gauge, index: int, threats: Iterable[Spoiler]) -> float:
    """What it adds to a beat's distance that people could do what threatens it, and want to."""
    total = 0.0
    for deed in (bare(course.trial.world, deed) for beat, deed in threats if beat == index):
        usual = course.usual.get(deed.who or "")
        if usual and gauge.readiness.could_be_tried(deed):
            urge = gauge.readiness.score(deed) - usual.low + abs(usual.low) / 2
            total += _THREAT * squashed(urge / _TEMPTING)
    return total
