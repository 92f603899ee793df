"""How a state stands toward each beat that is still to come."""

from __future__ import annotations

from typing import NamedTuple

from agents.engine.state import State
from agents.model.story import Story
from agents.steering.aims import Aim, Aims, fitting
from agents.steering.foresight import as_it_will_be
from agents.steering.nearness import Gauge, Paths
from agents.tools.sift.matching import Cast

#: So many stretches before a beat, it begins to matter how its people could come to meet.
_IN_SIGHT = 8


class Prospect(NamedTuple):
    """Of one beat."""

    #: From 0 to 1, or `HOPELESS`.
    far: float
    #: Whether all that it lacks is the mood, and the chance.
    is_ready: bool
    #: Whether it lacks something that takes several deeds, and must be begun well ahead.
    is_gradual: bool = False


class Plan(NamedTuple):
    """The nearest way to one beat."""

    way: Aim
    #: The nearest help for each thing that it lacks, and for what that lacks.
    helpers: list[Aim]
    paths: Paths
    far: float


def prospects(
    state: State, story: Story, aims: Aims, done: int, cast: Cast, soon: int
) -> tuple[Prospect, ...]:
    """For each beat. ``soon`` is how far ahead the next one is seen."""
    to_come = range(done, len(story.beats))
    found = (prospect(state, story, i, [*fitting(aims[i], cast)], soon) for i in to_come)
    return (*[Prospect(0.0, True)] * done, *found)


def prospect(state: State, story: Story, index: int, aims: list[Aim], soon: int) -> Prospect:
    is_near = story.beats[index].first < state.now + _IN_SIGHT * soon
    with as_it_will_be(state, story, index, soon):
        gauge = Gauge(state, minds_meetings=is_near)
        is_ready = any(map(gauge.readiness.is_ready, aims))
        way, far = gauge.nearest_way(story, index, aims)
        lacks = gauge.gradual(way) if way else ()
        return Prospect(far, is_ready, any(not each.will for each in lacks))


def plans(
    state: State, story: Story, aims: Aims, done: int, cast: Cast, soon: int
) -> dict[int, Plan]:
    """By index, for each beat to come that there is a way to."""
    found = {}
    for index in range(done, len(story.beats)):
        paths: Paths = {}
        with as_it_will_be(state, story, index, soon):
            gauge = Gauge(state, paths)
            way, far = gauge.nearest_way(story, index, [*fitting(aims[index], cast)])
            if way:
                found[index] = Plan(way, [*gauge.path(way)], paths, far)
    return found
