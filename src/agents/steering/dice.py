"""Choosing the luck of one instant, where a throw of the dice bears on a beat to come.

A first impression is made in a moment, and lasts a year. To throw again for it costs that moment,
where to live the stretch again would cost days, and might not even bring the two together.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain

from agents.diagnostics import RunError
from agents.engine import acting
from agents.engine.state import State
from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from agents.state import luck
from agents.state.option import Option
from agents.steering.aims import Aim, casting_of, fitting, is_seldom
from agents.steering.course import Course, new_seed
from agents.steering.foresight import chancy, first_draws, redrawing
from agents.steering.lessons import Lessons
from agents.steering.nearness import Paths
from agents.steering.prospects import Plan, gauging, peril
from agents.steering.stakes import Stakes
from agents.tools.sift.matching import Matcher, Progress

_THROWS = 16  # for a first impression
#: Any other is mostly one draw, so a few that are well spread do more than many at random. These
#: are quantiles, of so many; the mild come first, since one that will do is taken at once.
_SPREAD, _RANKED = (0.25, 0.75, 0, 1, 0.5, 0.1, 0.9), 48
#: The odds that a try heeds a beat at all, since what suits it now may do it harm later.
_HEEDED = 0.75
#: If so many throws come to the same, the dice have no bearing.
_ALIKE = 3
#: What a beat weighs if it is served, beside 1 for the next.
_SERVED = 3

#: How far a state is from something that is wanted of a throw.
_Measure = Callable[[State], float]


class Dice:
    def __init__(
        self,
        course: Course,
        matcher: Matcher,
        key: int,
        served: frozenset[int] | None,
        plans: dict[int, Plan],
        lessons: Lessons,
    ) -> None:
        """``key`` is for its own luck. It does more for ``served`` beats; with None, nothing."""
        self._course, self._matcher, self._key = course, matcher, key
        self._served, self._only_watches = served or frozenset(), served is None
        self.seeds: list[tuple[int, int]] = []
        #: The beats for which something lasting was thrown, or could have been.
        self.bore_on: set[int] = set()
        self._paths: defaultdict[int, Paths] = defaultdict(dict)
        self._paths.update({index: plan.paths.copy() for index, plan in plans.items()})
        #: In one instant's throws: by beat, and by the way that they fell.
        self._thrown_paths: defaultdict[tuple[int, Hashable], Paths] = defaultdict(dict)
        self._stakes = Stakes(course, key, self._served, plans, self._paths, lessons)
        self._threats = lessons.threats

    def throw_until(self, run: Run, end: int) -> None:
        """Run on, and throw for what ends up to ``end``, that included. Raises RunError."""
        thrown = run.world.derived(chancy)
        while thrown and not run.ended and (t := run.agenda.next_time()) is not None and t <= end:
            ending = [option for option in _ending(run, t) if option.action in thrown]
            if ending and t > run.reached:
                run.run_until(t - 1)  # an instant's endings come before its interventions
                self._throw(run, t, ending)
            if t == end:
                break
            run.run_until(t + 1)

    def _throw(self, run: Run, t: int, ending: list[Option]) -> None:
        trail, state = self._matcher.trail, run.state
        if run.ended or trail.completed or not (standing := self._course.standing(trail, t)):
            return
        waking = [each for each in ending if each.triplet in state.world.derived(redrawing)]
        lasting: list[Option] = []
        measures: list[_Measure] = []
        for option in (each for each in ending if each not in waking):
            if own := [*self._of_what_lasts(state, option, standing)]:
                lasting.append(option)
                measures += own
        if self._only_watches:
            return
        if lasting:
            self._paths.clear()
            self._thrown_paths.clear()
            self._stakes.forget()
        stakes = [(e.who, s) for e in waking for s in self._stakes.of(state, e.who, standing)]
        slack = self._course.slack if run.script.nudger else 0
        measures += (partial(self._stakes.missed_by, each, slack) for _, each in stakes)
        if not measures:
            return
        outcomes: dict[int, float] = {}
        if any(_is_a_first_impression(state, each) for each in lasting):
            others = self._seeds(t, _THROWS - 1)
        else:
            others = self._spread(state, t, lasting[0].who if lasting else stakes[0][0])
        for seed in chain([state.seed], others):
            outcomes[seed] = _outcome(state, t, ending, measures, seed)
            if not outcomes[seed] or (len(outcomes) == _ALIKE and len(set(outcomes.values())) == 1):
                break
        if (best := min(outcomes, key=outcomes.__getitem__)) != state.seed:
            self.seeds.append((t - 1, best))
            run.intervene(Intervention(t - 1, seed=best))

    def _seeds(self, t: int, count: int) -> Iterator[int]:
        return (new_seed(self._key, t, n) for n in range(count))

    def _spread(self, state: State, t: int, who: str) -> Iterator[int]:
        """Stratified sampling."""
        draws = first_draws(state, who, self._seeds(t, _RANKED))
        ranked = sorted(draws, key=draws.__getitem__)
        yield from (ranked[round(share * (len(ranked) - 1))] for share in _SPREAD)

    def _of_what_lasts(
        self, state: State, option: Option, standing: Progress
    ) -> Iterator[_Measure]:
        """For every beat of those people."""
        course, done = self._course, len(standing.events)
        people = {option.who, *option.fillers} & state.people.keys()
        if not is_seldom(state, option.who, option.action):
            return
        own = (aim.casting for aim in fitting(course.aims[done], standing.cast))
        if casting_of(option) in own and course.story.beats[done].is_in_time(state.now):
            done += 1  # this is the beat, and no longer to be foreseen
        for index in range(done, len(course.story.beats)):
            aims = [*fitting(course.aims[index], standing.cast)]
            deeds = [aim.casting for aim in aims]
            deeds += (deed for beat, deed in self._threats if beat == index)
            if is_theirs := any(people <= {who, *fillers} for who, _, fillers in deeds):
                self.bore_on.add(index)
            may_bear = is_theirs or any(people <= aim.party or not aim.action for aim in aims)
            if may_bear and luck.draw(self._key, index) < _HEEDED:
                weight = (_SERVED if index in self._served else 1) / (1 + index - done) ** 0.5
                yield partial(self._when_it_is_due, done, index, aims, weight, is_theirs)

    def _when_it_is_due(
        self, done: int, index: int, aims: list[Aim], weight: float, is_theirs: bool, state: State
    ) -> float:
        """A good impression and a bad one call for different paths; two good ones do not."""
        paths = self._thrown_paths[index, _way_it_fell(state) if is_theirs else None]
        with gauging(self._course, state, done, index, paths) as gauge:
            way, far = gauge.nearest_way(self._course.story, index, aims)
            return weight * (far + peril(self._course, gauge, index, way, self._threats))


def _is_a_first_impression(state: State, option: Option) -> bool:
    """Whether it is done with someone with whom its actor has had no dealings."""
    history = state.people[option.who].history
    known = {name for deed in history if isinstance(deed, tuple) for name in deed[2:]}
    return any(name in state.people and name not in known for name in option.fillers)


def _way_it_fell(state: State) -> Hashable:
    """It tells one branch of the effects from another: by the draws made, and memories gained."""
    return sum(state.draws.values()), *((e.who, e.note.get("name")) for e in state.realised)


def _ending(run: Run, t: int) -> Iterator[Option]:
    for lane in run.agenda.lanes:
        if (doing := lane.activity) and doing.until == t and doing.phase == "act" and doing.option:
            yield doing.option


def _outcome(
    state: State, t: int, ending: list[Option], measures: list[_Measure], seed: int
) -> float:
    trial = state.copy()
    trial.now, trial.seed = t, seed
    with suppress(RunError):  # a fault will show in the run itself
        for option in ending:
            acting.complete(trial, option)
    return sum(measure(trial) for measure in measures)
