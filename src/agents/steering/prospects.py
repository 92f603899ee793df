"""How a state stands toward each beat that is still to come."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from typing import NamedTuple

from agents.engine.state import State
from agents.steering.aims import Aim, Clause, bare, fitting
from agents.steering.course import Course
from agents.steering.forerunners import after
from agents.steering.foresight import as_it_will_be
from agents.steering.homes import all_at_home
from agents.steering.lessons import Spoiler
from agents.steering.nearness import HOPELESS, Gauge, Paths
from agents.tools.misses.distance import squashed
from agents.tools.sift.matching import Cast

#: So many stretches before a beat, it begins to matter how its people could come to meet.
_IN_SIGHT = 8
#: For how many strides a plan is kept to, if its distance moves by less than so much.
_KEPT_FOR, _UNMOVED = 7, 0.02
#: The most that a threat adds to a distance, and the urge at which it adds half of that.
_THREAT, _TEMPTING = 0.3, 0.1
#: The same for a clause that only just holds, and the margin at which it adds half.
_FRAGILE, _SAFE = 0.15, 0.1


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
    #: Whether its people will be too far apart to meet on the day.
    is_far_apart: bool = False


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
    #: Whether it needs two to meet who will not be under one roof.
    live_apart: bool
    #: When its paths were found.
    made: int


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
        is_today = course.story.beats[index].first < now + course.stride
        with nullcontext() if is_today else all_at_home(future):
            yield Gauge(future, paths, minds_meetings, (state, now))


def survey(
    course: Course,
    state: State,
    done: int,
    cast: Cast,
    threats: Iterable[Spoiler] = (),
    earlier: dict[int, Plan] | None = None,
) -> tuple[tuple[Prospect, ...], dict[int, Plan]]:
    """The prospect of each beat; and by index, a plan for each to come that there is a way to.

    To find paths is slow, so a far beat keeps to its ``earlier`` ones while little changes.
    """
    prospects, plans, now = [Prospect(0.0, True)] * done, {}, state.now
    recent = {i: e for i, e in (earlier or {}).items() if now - e.made < _KEPT_FOR * course.stride}
    for index in range(done, len(course.story.beats)):
        aims = [*fitting(course.aims[index], cast)]
        is_near = course.story.beats[index].first < now + _IN_SIGHT * course.stride
        kept = None if is_near else recent.get(index)
        paths = kept.paths.copy() if kept else {}
        minds_meetings = course.is_within(_IN_SIGHT, index, now)
        with gauging(course, state, done, index, paths, minds_meetings) as gauge:
            way, far = gauge.nearest_way(course.story, index, aims)
            if kept and not (way and abs(gauge.of_aim(way) - kept.far) < _UNMOVED):
                kept = None
                gauge.look_afresh()
                way, far = gauge.nearest_way(course.story, index, aims)
            if way is None:
                prospects.append(Prospect(far, False))
                continue
            helpers, readiness = [*gauge.path(way)], gauge.readiness
            holding = frozenset(readiness.holding([way, *helpers]))
            plans[index] = Plan(
                way,
                helpers,
                paths,
                far=gauge.of_aim(way),
                holding=holding,
                held_back=[*gauge.held_back(way)],
                live_apart=gauge.live_apart(way),
                made=kept.made if kept else now,
            )
            prospect = Prospect(
                far if far == HOPELESS else far + peril(course, gauge, index, way, threats),
                is_ready=any(map(readiness.is_ready, aims)),
                can_be_helped=any(each.action and readiness.is_ready(each) for each in helpers),
                is_gradual=any(not each.will for each in gauge.gradual(way)),
                is_late=gauge.is_late(way),
                lead=gauge.lead(way),
                is_far_apart=readiness.away(way) > 0,
            )
            prospects.append(prospect)
    return tuple(prospects), plans


def peril(
    course: Course, gauge: Gauge, index: int, way: Aim | None, threats: Iterable[Spoiler]
) -> float:
    """What it adds to a beat's distance that it may yet be spoilt.

    A feeling may be only just enough; and people may be able to do what threatens it, and want to.
    """
    margins = gauge.readiness.margins(way) if way else ()
    total = sum(_FRAGILE * (1 - squashed(each / _SAFE)) for each in margins)
    for deed in (bare(course.trial.world, deed) for beat, deed in threats if beat == index):
        usual = course.usual.get(deed.who or "")
        if usual and gauge.readiness.could_be_tried(deed):
            urge = gauge.readiness.score(deed) - usual.low + abs(usual.low) / 2
            total += _THREAT * squashed(urge / _TEMPTING)
    return total
