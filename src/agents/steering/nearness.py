"""How far things stand from each beat that is still to come."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain
from typing import NamedTuple

from agents.clock import DAY, HOUR, MAX_DAYS
from agents.deciding import scoring
from agents.deciding.candidates import as_asked, destination
from agents.deciding.chooser import guest_score
from agents.diagnostics import RunError
from agents.engine.program import Lazy, Program
from agents.engine.state import State
from agents.language.access import Aspect, aspects, writes
from agents.language.effects import Assign
from agents.language.symbols import Owner, Variable
from agents.model.action import Action
from agents.model.story import Story
from agents.model.world import World
from agents.state.option import Option
from agents.steering.aims import Aim, Aims, Clause
from agents.tools.misses.distance import distance, relatively_apart, squashed
from agents.tools.sift.matching import Cast

#: In place of a distance, for a beat that waits on what can no longer come about.
HOPELESS = 4.0
#: What reluctance counts for, beside a means that does not hold.
_WILL = 0.4
#: What it counts for that a means does not hold, however nearly it does.
_UNMET = 0.2
#: A score at which it is a quarter of that.
_KEEN = 0.4
#: People this far apart may meet on any day.
_NEARBY = 3 * HOUR
#: So many stretches before a beat, it begins to matter how its people could come to meet.
_IN_SIGHT = 8
#: How many throws of the dice an action is given, to show that it can help.
_TRIALS = 4

#: The nearest way to each beat, by index, and the nearest help for each clause. A gauge fills it
#: in, and one for much the same state can keep to it.
Paths = dict[Clause | int, Aim | None]


class Prospect(NamedTuple):
    """Of one beat."""

    #: From 0 to 1, or `HOPELESS`.
    far: float
    #: Whether all that it lacks is the will, and the chance.
    is_ready: bool


def prospects(
    state: State, story: Story, aims: Aims, done: int, cast: Cast, soon: int
) -> tuple[Prospect, ...]:
    """For each beat. ``soon`` is how far ahead the next one is seen."""
    to_come = range(done, len(story.beats))
    found = (prospect(state, story, i, [*fitting(aims[i], cast)], soon) for i in to_come)
    return (*[Prospect(0.0, True)] * done, *found)


def prospect(
    state: State, story: Story, index: int, aims: list[Aim], soon: int, paths: Paths | None = None
) -> Prospect:
    is_near = story.beats[index].first < state.now + _IN_SIGHT * soon
    with as_it_will_be(state, story, index, soon):
        gauge = Gauge(state, paths, minds_meetings=is_near)
        is_ready = any(gauge.is_ready(aim, story.beats[index].refused) for aim in aims)
        return Prospect(gauge.of_beat(story, index, aims), is_ready)


def fitting(aims: list[tuple[Cast, Aim]], cast: Cast) -> Iterator[Aim]:
    for own, aim in aims:
        if len({*(own | cast).values()}) == len(own | cast) and own.items() <= (own | cast).items():
            yield aim


@contextmanager
def as_it_will_be(state: State, story: Story, index: int, soon: int) -> Iterator[None]:
    """In the middle of a beat's dates, if nothing happens but drift, fading and cooling down."""
    opens = max(state.now, story.beats[index].first)
    middle = opens + max(0, min(story.deadline(index) - opens, 3 * soon)) // 2
    with _at(state, middle), _on_an_average_day(state):
        yield


@contextmanager
def _at(state: State, t: float) -> Iterator[None]:
    now, state.now = state.now, int(t)
    try:
        yield
    finally:
        state.now = now


@contextmanager
def _on_an_average_day(state: State) -> Iterator[None]:
    """Today's throw of the dice says nothing of a day to come."""
    redrawn = state.world.derived(_moods)
    real = [(person, person.stats) for person in state.people.values()] if redrawn else []
    for person, stats in real:
        person.stats = stats.copy()
        for stat in redrawn:
            person.stats[stat.slot] = person.character.starts[stat]
    try:
        yield
    finally:
        for person, stats in real:
            person.stats = stats


def redrawing(world: World) -> dict[Action, set[Variable]]:
    """The actions by which people draw stats afresh for themselves, such as a mood on waking."""
    found = defaultdict(set)
    for action in world.actions.values():
        for write in () if action.roles else writes(action.goal.effects):
            stat, node = write.aspect, write.node
            is_drawn = isinstance(node, Assign) and aspects(node.value) == {Aspect.LUCK}
            if is_drawn and isinstance(stat, Variable) and stat.owner is Owner.STAT:
                found[action].add(stat)
    return dict(found)


def _moods(world: World) -> frozenset[Variable]:
    return frozenset(chain(*world.derived(redrawing).values()))


class Gauge:
    """For one moment."""

    def __init__(
        self, state: State, paths: Paths | None = None, minds_meetings: bool = False
    ) -> None:
        self._state, self._minds_meetings = state, minds_meetings
        self._paths = {} if paths is None else paths
        self._functions = Program.of(state.world).functions
        self._reluctances: dict[Aim, float] = Lazy(self._reluctance)
        self._known: dict[Aim, float] = {}
        self._gaps: dict[tuple[Clause, bool, int], float] = {}
        self._options: dict[Aim, Option | None] = Lazy(self._option)

    def of_beat(self, story: Story, index: int, aims: Iterable[Aim]) -> float:
        """By the nearest of the ways to bring it about."""
        return self.nearest_way(story, index, aims)[1]

    def nearest_way(
        self, story: Story, index: int, aims: Iterable[Aim]
    ) -> tuple[Aim | None, float]:
        ways = [self._paths[index]] if self._paths.get(index) else aims
        bounds = {aim: self._at_least(aim, aim.clauses) for aim in ways if aim}
        way, far = _nearest(bounds, partial(self.of_way, story, index))
        self._paths[index] = way
        return way, far if way else 1.0

    def of_way(self, story: Story, index: int, aim: Aim) -> float:
        refused, deadline = story.beats[index].refused, story.deadline(index)
        needed = aim.clauses if refused else aim.clauses + aim.terms
        if any(self._is_hopeless(aim, clause, deadline) for clause in needed):
            return HOPELESS
        far = self._of_refusal(aim) if refused else self._of_aim(aim)
        if aim.outings and self._minds_meetings:
            far += (1 - far) * self._of_meeting(aim) / 2
        return far

    def _of_meeting(self, aim: Aim) -> float:
        """By the place that it is easiest for both to be at."""
        one, other = (self._ways_to(who, outings) for who, outings in aim.outings.items())

        def effort(ways: list[Aim | None]) -> float:
            return 0.0 if None in ways else self.of_nearest(filter(None, ways))

        common = (effort(one[place]) + effort(other[place]) for place in one if place in other)
        return min(min(common, default=1.0), 1.0)

    def _ways_to(self, who: str, outings: list[Aim]) -> dict[str | None, list[Aim | None]]:
        """By place. None is to stay where they are."""
        ways: dict[str | None, list[Aim | None]] = {self._state.people[who].last_place: [None]}
        for outing in outings:
            if option := self._options[outing]:
                ways.setdefault(option.here, []).append(outing)
        return ways

    def _of_refusal(self, aim: Aim) -> float:
        option = self._options[aim]
        to_be_barred = [self.gap(aim, clause, wanted=False) for clause in aim.terms]
        willing = 0.0
        if option and all(to_be_barred):
            willing = _WILL - self._guests_reluctance(option) + min(to_be_barred, default=0)
        return squashed(self._unmet(aim, aim.clauses) + self._reluctances[aim] + willing)

    def helpers(self, aim: Aim) -> Iterator[Aim]:
        """What would help each clause that does not hold, and what would help those."""
        for clause in aim.clauses + aim.terms:
            if clause.helpers and self.gap(aim, clause):
                for helper in clause.helpers:
                    yield helper
                    yield from self.helpers(helper)

    def path(self, aim: Aim) -> Iterator[Aim]:
        """As `helpers`, but only the nearest for each clause."""
        for clause in aim.clauses + aim.terms:
            if self.gap(aim, clause) and (helper := self._helper(aim, clause)):
                yield helper
                yield from self.path(helper)

    def of_nearest(self, aims: Iterable[Aim]) -> float:
        return min(map(self._of_aim, aims))

    def is_ready(self, aim: Aim, to_be_refused: bool = False) -> bool:
        if any(self.gap(aim, each) for each in aim.clauses):
            return False
        is_barred = any(self.gap(aim, each) for each in aim.terms)
        if not to_be_refused:
            return not is_barred
        option = self._options[aim]
        return is_barred or not option or self._guests_reluctance(option) > _unwilling(_KEEN)

    def is_within_a_mood(self, aim: Aim, to_be_refused: bool) -> bool:
        """Whether all that it lacks today is what a day's throw of the dice could give."""
        moods = self._state.world.derived(_moods)
        needed = aim.clauses if to_be_refused else aim.clauses + aim.terms
        return not any(moods.isdisjoint(each.aspects) and self.gap(aim, each) for each in needed)

    def gap(self, aim: Aim, clause: Clause, wanted: bool = True) -> float:
        key = clause, wanted, self._state.now
        if key not in self._gaps:
            self._gaps[key] = self._gap(aim, clause, wanted)
        return self._gaps[key]

    def _gap(self, aim: Aim, clause: Clause, wanted: bool) -> float:
        state, option = self._state, self._options[aim]
        if clause.expr is None:
            assert option
            return float(
                not state.people[option.who].repertoire.held(state.now)[option.triplet.index]
            )
        with suppress(RunError):  # most hold, and that is quickly seen
            me = state.people[clause.who] if clause.who else None
            here = option.here if option else None
            if self._functions[clause.expr](state, me, clause.fillers, here, 0.0) == wanted:
                return 0.0
        if option and clause.who != option.who:
            option = Option(
                clause.who or "", option.triplet, (*option.fillers, option.who), option.here, 0
            )
        return distance(state, clause.expr, option, clause.fillers, relatively_apart, wanted)

    def _is_hopeless(self, aim: Aim, clause: Clause, deadline: float) -> bool:
        if not (clause.is_barren or clause.is_a_wait) or not self.gap(aim, clause):
            return False
        with _at(self._state, max(self._state.now, min(deadline, MAX_DAYS * DAY))):
            return bool(self.gap(aim, clause))

    def _of_aim(self, aim: Aim) -> float:
        if aim not in self._known:
            unmet = self._unmet(aim, aim.clauses + aim.terms)
            guests = self._guests_reluctance(option) if (option := self._options[aim]) else 0.0
            self._known[aim] = squashed(unmet + self._reluctances[aim] + guests)
        return self._known[aim]

    def _unmet(self, aim: Aim, clauses: list[Clause]) -> float:
        """A clause counts for much less, once something that would help it is in reach."""
        total = 0.0
        for clause in clauses:
            if gap := self.gap(aim, clause):
                helper = self._helper(aim, clause)
                total += _weight(gap, self._of_aim(helper) if helper else 1.0)
        return total

    def _helper(self, aim: Aim, clause: Clause) -> Aim | None:
        if clause not in self._paths:

            def far(helper: Aim) -> float:
                return self._of_aim(helper) if self._would_help(helper, aim, clause) else math.inf

            bounds = {h: self._at_least(h, h.clauses + h.terms) for h in clause.helpers}
            self._paths[clause], _ = _nearest(bounds, far)
        return self._paths[clause]

    def _at_least(self, aim: Aim, clauses: list[Clause]) -> float:
        gaps = ((self.gap(aim, each), each) for each in clauses)
        unmet = sum(_weight(gap, 0.0 if each.helpers else 1.0) for gap, each in gaps if gap)
        return squashed(unmet + self._reluctances[aim])

    def _would_help(self, helper: Aim, aim: Aim, clause: Clause) -> bool:
        """One that could be done now is tried, since what it *may* change is a wide guess."""
        if not clause.expr or Aspect.HISTORY in clause.aspects or not self.is_ready(helper):
            return True
        before = self.gap(aim, clause)
        outcomes = _outcomes(self._state, helper, self._options[helper])
        return any(Gauge(each).gap(aim, clause) < before for each in outcomes)

    def _option(self, aim: Aim) -> Option | None:
        if aim.who is None or aim.action is None:
            return None
        me, here = self._state.people[aim.who], None
        with suppress(RunError):
            here, _ = destination(self._state, me, aim.action, aim.fillers)
        return Option(aim.who, aim.action, aim.fillers, here or me.last_place, 0)

    def _reluctance(self, aim: Aim) -> float:
        """With how far away they are, and those whom they need at hand."""
        if (option := self._options[aim]) is None:
            return 0.0
        state, action, score = self._state, option.triplet, 0.0
        with suppress(RunError):
            score = scoring.score(state, option)
        cast = zip(action.roles, option.fillers, strict=True)
        local = (name for role, name in cast if role.collection.is_local and name in state.people)
        away = max(self._away(name, option) for name in (option.who, *option.guests, *local))
        return _unwilling(score) + away

    def _away(self, name: str, option: Option) -> float:
        person = self._state.people[name]
        way = self._state.world.routes.journey(person.last_place, option.here)
        return 1.0 if way is None or not person.onstage else squashed((way - _NEARBY) / DAY)

    def _guests_reluctance(self, option: Option) -> float:
        most = 0.0
        for join in option.triplet.goal.joins:
            if join.motives:
                score = None
                with suppress(RunError):
                    score = guest_score(self._state, as_asked(option, join), join.motives)
                most = max(most, _unwilling(score or 0))
        return most


def _nearest(bounds: dict[Aim, float], far: Callable[[Aim], float]) -> tuple[Aim | None, float]:
    """Branch and bound: most are seen to be no nearer without following them back."""
    nearest, least = None, math.inf
    for aim in sorted(bounds, key=bounds.__getitem__):
        if bounds[aim] >= least:
            break
        if (found := far(aim)) < least:
            nearest, least = aim, found
    return nearest, least


def _outcomes(state: State, aim: Aim, option: Option | None) -> Iterator[State]:
    """Some of the ways in which it could turn out."""
    blocks = [[aim.event.effects]] if aim.event else []
    if aim.action:
        goal = aim.action.goal
        blocks += [[goal.costs, goal.effects], *([[goal.refused.effects]] if goal.refused else [])]
    procedures = Program.of(state.world).procedures
    for effects in blocks:
        for seed in range(_TRIALS):
            trial = state.copy()
            trial.seed = seed
            me, here = (trial.people[option.who], option.here) if option else (None, None)
            with suppress(RunError):
                for block in effects:
                    procedures[block](trial, me, aim.fillers, here)
                yield trial
            if trial.draws == state.draws:
                break


def _weight(gap: float, help: float) -> float:
    return (_UNMET + gap) * min(1.0, 0.2 + 1.5 * help)


def _unwilling(score: float) -> float:
    """From `_WILL` down to 0, as the score rises."""
    return _WILL / 2 * (1 - score / (abs(score) + _KEEN))
