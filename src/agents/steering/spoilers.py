"""Learning which deeds undo what a beat to come needs, so that the next try can put them off.

She cannot bring him news that he has had, nor tease him if she has lately teased another.
"""

from __future__ import annotations

from agents.engine.state import State
from agents.scheduling.observers import Row
from agents.steering.aims import Casting, Clause, is_seldom
from agents.steering.course import Course
from agents.steering.lessons import Spoiler
from agents.steering.prospects import Plan, gauging
from agents.tools.sift.matching import Matcher

#: A beat that is no further off than this has another way, that is as good.
_AS_NEAR = 0.02


class Lookout:
    """Listens to the log of one stretch."""

    def __init__(
        self, course: Course, state: State, matcher: Matcher, plans: dict[int, Plan]
    ) -> None:
        """The matcher must hear of each row first."""
        self._course, self._state, self._matcher, self._plans = course, state, matcher, plans
        self._holding = {beat: plan.holding for beat, plan in plans.items()}
        self._together = {beat for beat, plan in plans.items() if not plan.live_apart}
        self.spoilers: list[Spoiler] = []

    def __call__(self, row: Row) -> None:
        t, who, kind, action, fillers, _, _, _, note = row
        if kind not in ("finish", "refused") or not (who and action):
            return
        # A shared deed is in a guest's history, and so has done all its harm, only by their row.
        is_shared = kind == "finish" and bool(self._state.world.actions[action].goal.joins)
        if is_shared != bool(note and "asker" in note):
            return
        who = note["asker"] if note and is_shared else who
        if not is_seldom(self._state, who, action):
            return
        done = len(self._matcher.trail.furthest.times)
        for beat, plan in self._plans.items():
            if beat >= done and not plan.way.party.isdisjoint((who, *fillers)):
                self._look_at(done, beat, (who, action, fillers), t)

    def _look_at(self, done: int, beat: int, deed: Casting, t: int) -> None:
        plan = self._plans[beat]
        is_in_time = t >= self._course.story.beats[beat].first
        may_help = _may_help(deed, plan, self._holding[beat])
        is_meant = is_in_time if deed == plan.way.casting else may_help
        with gauging(self._course, self._state, done, beat) as gauge:
            holding = frozenset(gauge.readiness.holding([plan.way, *plan.helpers]))
            if are_parted := beat in self._together and gauge.live_apart(plan.way):
                self._together.remove(beat)
            is_suspect = (are_parted or self._holding[beat] - holding) and not is_meant
            if (
                is_suspect
                and gauge.of_way(self._course.story, beat, plan.way) > plan.far + _AS_NEAR
            ):
                self.spoilers.append(Spoiler(beat, deed))
        self._holding[beat] = holding


def _may_help(deed: Casting, plan: Plan, holding: frozenset[Clause]) -> bool:
    direct = (e.might_help for e in plan.way.clauses if not e.will and e not in holding)
    return any(deed == e.casting for e in plan.helpers) or any(deed in each for each in direct)
