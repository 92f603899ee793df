"""What is wanted of someone's mood for the day: to bring some deeds about, and put others off."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from agents.engine.state import State
from agents.state import luck
from agents.steering.aims import Aim, Casting, bare, fitting
from agents.steering.course import Course
from agents.steering.lessons import Lessons
from agents.steering.nearness import Gauge, Paths
from agents.steering.prospects import Plan, gauging
from agents.steering.readiness import Readiness
from agents.tools.misses.distance import squashed
from agents.tools.sift.matching import Progress

#: What each weighs: a beat that is due, an outing to it, an outing to a helper, and a helper.
_DUE, _TO_THE_BEAT, _TO_A_HELPER, _HELPER = 4, 3, 2, 1
#: And what is to be put off: for any beat, and for one that luck alone has failed.
_PUT_OFF, _SHUNNED = -0.25, -2
_MARGIN = 0.2  # the share by which a score should clear what it must beat, or stay below it
_TELLING = 0.08  # to miss that by so much is half as bad as can be
_SHORT = 0.4  # the most that it counts for, beside the distance
#: A cooldown is saved up from so many times its length before a beat.
_SAVED = 1.3
#: So many stretches before a beat, an outing is saved up for it.
_NEAR = 6
#: The odds that a try heeds a beat's spoilers; that it wants the mood that suits the beat itself,
#: which may keep them at home; and that it wants it though the beat lacks more than a mood.
_WARY, _EAGER, _BOLD = 0.75, 0.8, 0.5
_WARIER = 0.9
_SPARING = 0.5  # not always, since two may meet with no outing, as at a ball


class Stake(NamedTuple):
    aim: Aim
    weight: float  # below 0, it is to be put off
    #: The beat that it is a way to; None if it only helps one.
    beat: int | None = None
    #: The outings that must all be made on the same day, if it is to be of any use.
    together: tuple[Aim, ...] = ()
    #: Whether what it lacks this morning may be had before night.
    is_imminent: bool = False


class Stakes:
    """For one try at a stretch."""

    def __init__(
        self,
        course: Course,
        key: int,
        served: frozenset[int],
        plans: dict[int, Plan],
        paths: defaultdict[int, Paths],
        lessons: Lessons,
    ) -> None:
        """``key`` is for its own luck. It does more for ``served`` beats."""
        self._course, self._key, self._served = course, key, served
        self._plans, self._paths, self._lessons = plans, paths, lessons
        #: By the next beat, and whether it is due.
        self._known: dict[tuple[int, bool], list[Stake]] = {}

    def forget(self) -> None:
        """Something lasting has happened."""
        self._known.clear()

    def of(self, state: State, who: str, standing: Progress) -> Iterator[Stake]:
        beats, done, today = self._course.story.beats, len(standing.events), Readiness(state)
        # A mood lasts a day, but it is in the first half of that day that most is done.
        is_due = beats[done].first < state.now + self._course.stride / 2
        if (done, is_due) not in self._known:
            self._known[done, is_due] = [*self._of_all(state, standing, is_due)]
        for stake in self._known[done, is_due]:
            aim, weight, beat, together, is_imminent = stake
            if who != aim.who and (weight < 0 or who not in aim.fillers):
                continue
            # On the day, what it lacks may yet be had before night.
            is_bold = beat is not None and weight > 0 and self._draw("bold") < _BOLD
            if is_bold or is_imminent or today.is_within_a_mood(aim):
                can_all_go = all(map(today.is_within_a_mood, together))
                yield stake if can_all_go else stake._replace(weight=_PUT_OFF)

    def missed_by(self, stake: Stake, slack: float, state: State) -> float:
        """How badly the day's mood suits it. ``slack`` is what a nudge may be counted on for."""
        aim, weight, beat, _, is_imminent = stake
        today, usual = Readiness(state), self._course.usual.get(aim.who or "")
        rival = usual.low if usual else 0.0
        if weight < 0:
            urge = today.score(aim) - (rival - _MARGIN * abs(rival))
            is_tempted = urge > 0 and (is_imminent or today.could_be_tried(aim))
            return -weight * squashed(urge / _TELLING) if is_tempted else 0.0
        short = _short_of(rival, today.score(aim), slack) if aim.action else 0.0
        # There is no time for helpers; and a will's bound already allows for a mood.
        aim = aim.without_wills
        gauge = Gauge(state, dict.fromkeys(aim.clauses, ()))
        far = gauge.of_aim(aim) if beat is None else gauge.of_way(self._course.story, beat, aim)
        return weight * (far + _SHORT * short)

    def _of_all(self, state: State, standing: Progress, is_due: bool) -> Iterator[Stake]:
        done, today = len(standing.events), Readiness(state)
        wanted: set[tuple[str | None, str]] = set()
        for index in range(done, len(self._course.story.beats)):
            aims = [*fitting(self._course.aims[index], standing.cast)]
            stakes = [*self._of_beat(state, done, index, aims, index == done and is_due)]
            # A mood cannot hold someone to an action with one person, and off it with another.
            for stake in stakes:
                if stake.weight > 0 and today.is_within_a_mood(stake.aim):
                    wanted.add(stake.aim.casting[:2])
            yield from (s for s in stakes if s.weight > 0 or s.aim.casting[:2] not in wanted)

    def _of_beat(
        self, state: State, done: int, index: int, aims: list[Aim], is_due: bool
    ) -> Iterator[Stake]:
        """It is put off until it is due. What helps it is done then, or if it is served."""
        course, story = self._course, self._course.story
        is_near = index == done and course.is_within(_NEAR, index, state.now)
        if is_near or index in self._served:
            with gauging(course, state, done, index, self._paths[index]) as gauge:
                way, _ = gauge.nearest_way(story, index, aims)
                is_helped = is_due or index in self._served
                is_sparing = self._draw("sparing") < _SPARING
                wanted = [*helping(gauge, way, is_sparing)] if way and is_helped else []
                if way and way.outings and is_near and not any(each.together for each in wanted):
                    outings, weight = gauge.meeting(way)[0], _TO_THE_BEAT if is_due else _PUT_OFF
                    wanted += (Stake(each, weight, together=outings) for each in outings)
            yield from wanted
        if not is_due or self._draw("eager") < _EAGER:
            yield from (Stake(each, _DUE if is_due else _PUT_OFF, index) for each in aims)
        is_hard = index in self._lessons.hard
        if self._draw("wary", index) < (_WARIER if is_hard else _WARY):
            harmful = {each.casting: each for each in self._harmful(state, index)}
            weight = _SHUNNED if is_hard else _PUT_OFF
            yield from (Stake(each, weight) for each in harmful.values())
            if plan := self._plans.get(index):
                yield from (Stake(each, weight, is_imminent=True) for each in _imminent(plan))

    def _harmful(self, state: State, index: int) -> Iterator[Aim]:
        spoilers = self._lessons.spoilers
        yield from (bare(state.world, deed) for beat, deed in spoilers if beat == index)
        if plan := self._plans.get(index):
            yield from plan.held_back
            wait = self._course.story.beats[index].first - state.now
            for aim in plan.way, *plan.helpers:
                if wait < _SAVED * aim.cooldown:
                    yield from aim.alternatives

    def _draw(self, *of: object) -> float:
        return luck.draw(self._key, *of)


def _imminent(plan: Plan) -> Iterator[Aim]:
    """What is held back, if its actor is ready to help it along: the one mood may bring both."""
    ready = {each.who for each in plan.helpers if plan.holding.issuperset(each.clauses)}
    return (each for each in plan.held_back if each.who in ready)


def _short_of(rival: float, score: float, slack: float) -> float:
    """From 0 to 1. A mood between two wants may suit neither, and yet let both be nudged."""
    unaided = squashed((rival + _MARGIN * abs(rival) - score) / _TELLING)
    if not slack:
        return unaided
    nudged = squashed(4 * (rival - (1 - _MARGIN) * slack * abs(rival) - score) / _TELLING)
    return (unaided + 3 * nudged) / 4


def helping(gauge: Gauge, way: Aim, is_sparing: bool = False) -> Iterator[Stake]:
    """If it ``is_sparing``, a cooldown is not risked on a day when no outing would serve it."""
    hands = (each for clause in gauge.gradual(way) for each, gain in clause.helpers.items() if gain)
    helpers: dict[Casting, Aim] = {}
    for each in *gauge.path(way), *hands:
        helpers.setdefault(each.casting, each)  # it cannot be both accepted and refused
    to_meet_for = next(filter(gauge.readiness.is_worth_an_outing, helpers.values()), None)
    outings = gauge.meeting(to_meet_for)[0] if to_meet_for else ()
    for each in helpers.values():
        is_spared = is_sparing and each is to_meet_for and each.alternatives
        yield Stake(each, _HELPER, together=outings if is_spared else ())
    yield from (Stake(each, _TO_A_HELPER, together=outings) for each in outings)
