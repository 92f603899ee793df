"""Choosing the luck of one instant, where a throw of the dice bears on a beat to come.

A first impression is made in a moment, and lasts a year. To throw again for it costs that moment,
where to live the stretch again would cost days, and might not even bring the two together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.language.access import Aspect, aspects
from agents.model.action import Action
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Script
from agents.state import luck
from agents.state.option import Option
from agents.steering.aims import Aim
from agents.steering.course import Course, new_seed
from agents.steering.nearness import Gauge, Paths, as_it_will_be, fitting, prospect, redrawing
from agents.tools.sift.matching import Matcher, Progress

#: For what lasts, and for a day's mood.
_THROWS, _THROWS_FOR_A_DAY = 16, 6
#: What someone does oftener than this is not worth a throw, since the next time will undo it.
_SELDOM = 5 * DAY
_HEEDED = 0.75
#: If so many throws come to the same, the dice have no bearing.
_ALIKE = 3
#: What a beat weighs if it is served, and if it is due today, beside 1 for the next.
_SERVED, _DUE = 3, 4

#: How far a state is from something that is wanted of a throw.
_Measure = Callable[[State], float]


class _Stake(NamedTuple):
    """Something that a day's mood may bring about, or put off."""

    aim: Aim
    weight: float  # below 0, it is to be put off
    #: The beat that it is a way to; None if it only helps one.
    beat: int | None = None


class Dice:
    def __init__(
        self, course: Course, matcher: Matcher, key: int, served: frozenset[int] | None
    ) -> None:
        """``key`` is for its own luck. It does more for ``served`` beats; with None, nothing."""
        self._course, self._matcher, self._key = course, matcher, key
        self._served, self._only_watches = served or frozenset(), served is None
        self.seeds: list[tuple[int, int]] = []
        #: The beats for which something lasting was thrown, or could have been.
        self.bore_on: set[int] = set()
        #: By the next beat, and whether it is due. They are worked out again after whatever lasts.
        self._stakes: dict[tuple[int, bool], list[_Stake]] = {}
        self._paths: defaultdict[int, Paths] = defaultdict(dict)

    def throw_until(self, run: Run, end: int) -> None:
        """Run on, as far as the last throw before ``end``. Raises RunError."""
        chancy = run.world.derived(_chancy)
        while chancy and not run.ended and (t := run.agenda.next_time()) is not None and t < end:
            ending = [option for option in _ending(run, t) if option.triplet in chancy]
            if ending and t > run.reached:
                run.run_until(t - 1)  # an instant's endings come before its interventions
                self._throw(run, t, ending)
            run.run_until(t + 1)

    def _throw(self, run: Run, t: int, ending: list[Option]) -> None:
        trail, state = self._matcher.trail, run.state
        if run.ended or trail.completed or not (standing := self._course.standing(trail, t)):
            return
        moods = [each for each in ending if each.triplet in state.world.derived(redrawing)]
        lasting = [each for each in ending if each not in moods]
        measures = [m for each in lasting for m in self._of_what_lasts(state, each, standing)]
        if self._only_watches:
            return
        throws = _THROWS if measures else _THROWS_FOR_A_DAY
        if measures:
            self._stakes, self._paths = {}, defaultdict(dict)
        measures += (m for each in moods for m in self._of_a_mood(state, each.who, standing))
        if not measures:
            return
        outcomes: dict[int, float] = {}
        for seed in state.seed, *(new_seed(self._key, t, n) for n in range(1, throws)):
            outcomes[seed] = _outcome(run, t, measures, seed)
            if len(outcomes) == _ALIKE and len(set(outcomes.values())) == 1:
                break
        if (best := min(outcomes, key=outcomes.__getitem__)) != state.seed:
            self.seeds.append((t - 1, best))
            run.intervene(Intervention(t - 1, seed=best))

    def _of_what_lasts(
        self, state: State, option: Option, standing: Progress
    ) -> Iterator[_Measure]:
        """For every beat of those people."""
        course, done = self._course, len(standing.events)
        people = {option.who, *option.fillers} & state.people.keys()
        if state.people[option.who].times(option.action) > 1 + state.now / _SELDOM:
            return
        for index in range(done, len(course.story.beats)):
            aims = [*fitting(course.aims[index], standing.cast)]
            if any(people <= {aim.who, *aim.fillers} for aim in aims):
                self.bore_on.add(index)
            # Now and then a beat is left out, since what suits it now may do it harm later.
            is_heeded = luck.draw(self._key, index) < _HEEDED
            if is_heeded and any(people <= aim.party or not aim.action for aim in aims):
                weight = (_SERVED if index in self._served else 1) / (1 + index - done) ** 0.5
                yield partial(self._when_it_is_due, index, aims, weight)

    def _when_it_is_due(self, index: int, aims: list[Aim], weight: float, state: State) -> float:
        story, soon = self._course.story, self._course.stride
        return weight * prospect(state, story, index, aims, soon, self._paths[index]).far

    def _of_a_mood(self, state: State, who: str, standing: Progress) -> Iterator[_Measure]:
        done, today = len(standing.events), Gauge(state)
        # A mood lasts a day, but it is in the first half of that day that most is done.
        is_due = self._course.story.beats[done].first < state.now + self._course.stride / 2
        if (done, is_due) not in self._stakes:
            self._stakes[done, is_due] = [*self._at_stake(state, standing, is_due)]
        for stake in self._stakes[done, is_due]:
            aim, weight, beat = stake
            if who != aim.who and (weight < 0 or who not in aim.fillers):
                continue
            if today.is_within_a_mood(aim, beat is not None and self._is_refusal(beat)):
                yield partial(self._today, stake)

    def _at_stake(self, state: State, standing: Progress, is_time: bool) -> Iterator[_Stake]:
        """A beat is put off until it is due. What helps it is done then, or if it is served."""
        course, story, done = self._course, self._course.story, len(standing.events)
        for index in range(done, len(story.beats)):
            is_due = index == done and is_time
            aims = [*fitting(course.aims[index], standing.cast)]
            if is_due or index in self._served:
                with as_it_will_be(state, story, index, course.stride):
                    gauge = Gauge(state, self._paths[index])
                    way, _ = gauge.nearest_way(story, index, aims)
                    helpers = [*dict.fromkeys(gauge.path(way))] if way else []
                yield from (_Stake(each, 1) for each in helpers)
            # Not always, since the mood that suits the beat may keep them at home.
            if not is_due or self._key % 5:
                yield from (_Stake(each, _DUE if is_due else -1, index) for each in aims)

    def _is_refusal(self, beat: int) -> bool:
        return self._course.story.beats[beat].refused

    def _today(self, stake: _Stake, state: State) -> float:
        aim, weight, beat = stake
        gauge = Gauge(state, dict.fromkeys(aim.clauses + aim.terms))
        if beat is None:
            return weight * gauge.of_nearest([aim])
        return weight * gauge.of_way(self._course.story, beat, aim)


def _ending(run: Run, t: int) -> Iterator[Option]:
    for lane in run.agenda.lanes:
        if (doing := lane.activity) and doing.until == t and doing.phase == "act" and doing.option:
            yield doing.option


def _outcome(run: Run, t: int, measures: list[_Measure], seed: int) -> float:
    twin = run.twin()
    twin.script = Script()  # without the nudger, which keeps what it does
    twin.intervene(Intervention(t - 1, seed=seed))
    with suppress(RunError):  # a fault will show in the run itself
        twin.run_until(t + 1, pause=lambda: twin.reached == t)
    return sum(measure(twin.state) for measure in measures)


def _chancy(world: World) -> set[Action]:
    return {each for each in world.actions.values() if Aspect.LUCK in aspects(each.goal.effects)}
