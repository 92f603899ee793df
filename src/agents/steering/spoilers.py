"""Learning which deeds undo what a beat to come needs, so that the next try can put them off.

She cannot bring him news that he has had, nor tease him if she has lately teased another.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agents.engine.state import State
from agents.scheduling.observers import Row
from agents.steering.aims import Aim, Casting, Clause, is_seldom
from agents.steering.course import Course
from agents.steering.foresight import as_it_will_be
from agents.steering.nearness import Gauge
from agents.steering.prospects import Plan
from agents.steering.readiness import Readiness

#: A beat that is no further off than this has another way, that is as good.
_AS_NEAR = 0.02


class Spoiler(NamedTuple):
    beat: int
    deed: Casting


class Lookout:
    """Listens to the log of one stretch."""

    def __init__(self, course: Course, state: State, plans: dict[int, Plan]) -> None:
        self._course, self._state, self._plans = course, state, plans
        self._holding = {beat: {*self._holds(beat)} for beat in plans}
        self.spoilers: list[Spoiler] = []

    def __call__(self, row: Row) -> None:
        t, who, kind, action, fillers, _, _, _, note = row
        if kind not in ("finish", "refused") or not (who and action) or (note and "asker" in note):
            return
        if not is_seldom(self._state, who, action):
            return
        deed = who, action, fillers
        for beat, (way, helpers, _, far) in self._plans.items():
            if way.party.isdisjoint((who, *fillers)):
                continue
            before, self._holding[beat] = self._holding[beat], {*self._holds(beat)}
            is_in_time = t >= self._course.story.beats[beat].first
            is_meant = is_in_time if deed == way.casting else _may_help(deed, way, helpers)
            if before - self._holding[beat] and not is_meant and self._far(beat) > far + _AS_NEAR:
                self.spoilers.append(Spoiler(beat, deed))

    def _far(self, beat: int) -> float:
        story = self._course.story
        with as_it_will_be(self._state, story, beat, self._course.stride):
            return Gauge(self._state).of_way(story, beat, self._plans[beat].way)

    def _holds(self, beat: int) -> Iterator[Clause]:
        story, plan = self._course.story, self._plans[beat]
        with as_it_will_be(self._state, story, beat, self._course.stride):
            readiness = Readiness(self._state)
            for aim in plan.way, *plan.helpers:
                yield from (each for each in aim.clauses if not readiness.gap(aim, each))


def _may_help(deed: Casting, way: Aim, helpers: list[Aim]) -> bool:
    direct = (each.might_help for each in way.clauses if not each.will)
    return any(deed == each.casting for each in helpers) or any(deed in each for each in direct)
