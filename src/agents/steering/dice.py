"""Choosing the luck of one instant, where a throw of the dice bears on a beat to come.

A first impression is made in a moment, and lasts a year. To throw again for it costs that moment,
where to live the stretch again would cost days, and might not even bring the two together.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.language.access import Aspect, aspects
from agents.model.action import Action
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Script
from agents.state.option import Option
from agents.steering.aims import Aim
from agents.steering.course import Course, new_seed
from agents.steering.nearness import Gauge, as_it_will_be, fitting, prospect, redrawing
from agents.tools.sift.matching import Matcher, Progress

#: For what lasts, and for a day's mood.
_THROWS, _THROWS_FOR_A_DAY = 16, 6
#: What someone does oftener than this is not worth a throw, since the next time will undo it.
_SELDOM = 5 * DAY
#: What a beat weighs if it has been failing, and if it is due today, beside 1 for the next.
_HARD, _DUE = 3, 4

#: How far a state is from something that is wanted of a throw.
_Measure = Callable[[State], float]


class Dice:
    def __init__(self, course: Course, matcher: Matcher, key: int, hard: frozenset[int]) -> None:
        """``key`` is for its own luck. It does more for the ``hard`` beats."""
        self._course, self._matcher, self._key, self._hard = course, matcher, key, hard
        self.seeds: list[tuple[int, int]] = []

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
        measures = [each for option in ending for each in self._measures(state, option, standing)]
        if not measures:
            return
        is_a_mood = all(each.triplet in state.world.derived(redrawing) for each in ending)
        throws = _THROWS_FOR_A_DAY if is_a_mood else _THROWS
        seeds = [state.seed, *(new_seed(self._key, t, n) for n in range(1, throws))]
        best = min(seeds, key=partial(_outcome, run, t, measures))
        if best != state.seed:
            self.seeds.append((t - 1, best))
            run.intervene(Intervention(t - 1, seed=best))

    def _measures(self, state: State, option: Option, standing: Progress) -> Iterator[_Measure]:
        """What lasts is thrown for every beat of those people; a day's mood, for fewer."""
        course, done = self._course, len(standing.events)
        people = {option.who, *option.fillers} & state.people.keys()
        lasts = option.triplet not in state.world.derived(redrawing)
        if lasts and state.people[option.who].times(option.action) > 1 + state.now / _SELDOM:
            return
        for index, beat in enumerate(course.story.beats[done:], done):
            aims = [*fitting(course.aims[index], standing.cast)]
            if not any(people <= aim.party or not aim.action for aim in aims):
                continue
            if lasts:
                weight = (_HARD if index in self._hard else 1) / (1 + index - done) ** 0.5
                yield partial(self._when_it_is_due, index, aims, weight)
            elif index == done and beat.first < state.now + course.stride:
                # Not always, since the mood that suits the beat may keep them at home.
                if self._key % 5 and any(
                    option.who in (aim.who, *aim.fillers) or not aim.action for aim in aims
                ):
                    yield partial(self._today, index, aims, _DUE)
            elif index in self._hard:
                yield from self._meanwhile(state, option.who, index, aims)

    def _meanwhile(self, state: State, who: str, index: int, aims: list[Aim]) -> Iterator[_Measure]:
        """For a beat that is not yet due: toward what would help it; or if it is ready, away."""
        with as_it_will_be(state, self._course.story, index, self._course.stride):
            gauge = Gauge(state)
            helpers = {each: None for aim in aims for each in gauge.helpers(aim) if each.who == who}
        today = Gauge(state)
        if ready := [each for each in helpers if today.is_ready(each)]:
            yield lambda state: Gauge(state).of_nearest(ready)
        elif any(aim.who == who and today.is_ready(aim) for aim in aims):
            yield partial(self._today, index, aims, -1)

    def _when_it_is_due(self, index: int, aims: list[Aim], weight: float, state: State) -> float:
        return weight * prospect(state, self._course.story, index, aims, self._course.stride).far

    def _today(self, index: int, aims: list[Aim], weight: float, state: State) -> float:
        return weight * Gauge(state).of_beat(self._course.story, index, aims)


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
