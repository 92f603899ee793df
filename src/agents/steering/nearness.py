"""How far things stand from a beat, by the nearest way to it and the nearest help for that."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import partial
from heapq import heapify, heappop, heappush

from agents.clock import DAY
from agents.engine.state import State
from agents.model.story import Story
from agents.steering.aims import Aim, Casting, Clause
from agents.steering.foresight import chancy
from agents.steering.homes import home_stat
from agents.steering.readiness import Readiness
from agents.steering.rehearsal import Rehearsal
from agents.tools.misses.distance import squashed

#: In place of a distance, for a beat that waits on what can no longer come about.
HOPELESS = 9.0
#: How many throws of the dice an action is given, to show that it can help.
_TRIALS = 4

# What each costs, where a clause's gap is at most 1.
#: A clause that something would help: for lacking at all, for its gap, and for each deed needed.
_STEP, _GAP, _DEED = 0.05, 0.2, 0.12
_MOST_DEEDS = 6
#: For each time after the first that a laborious deed must be done.
_AGAIN, _MOST_AGAIN = 0.5, 2
#: The share of a helper's own cost that is not passed on, and the most that this comes to.
_SPARED, _MOST_SPARED = 0.2, 0.3
#: For a deed that two must meet for.
_APART = 0.15
#: For help that undoes something else that is needed.
_TWO_EDGED = 0.8
#: One that nothing is known to help, beside its gap.
_LEFT_TO_TIME, _TOO_FAR_BACK, _NO_HELP = 0.3, 1.5, 2.2
#: One whose help is all ruled out. It must not seem nearer than one with a long way to go.
_RULED_OUT = 4
#: For each deed that there is no time for; and for a lack of will that is left to luck, by its gap.
_LATE, _LEFT_TO_LUCK = 1.5, 6
#: At most, for a habit that will come round too soon; and how much too soon costs half of that.
_OUT_OF_STEP, _TO_PUT_OFF = 1.5, 2 * DAY
#: Rounds of a habit that needs somebody else. Over more, it may well be that nobody is by.
_FORESEEN = 2

#: The nearest way to each beat, by index, and the nearest help for each clause. A gauge fills it
#: in, and one for much the same state can keep to it.
Paths = dict[Clause | int, tuple[Aim, ...]]
#: A state to which nothing has been done in foresight, and its true time.
Present = tuple[State, int]


class Gauge:
    """For one moment."""

    def __init__(
        self,
        state: State,
        paths: Paths | None = None,
        minds_meetings: bool = False,
        present: Present | None = None,
    ) -> None:
        """If the state is one that is foreseen, ``present`` is what it is foreseen from."""
        self._state, self._minds_meetings = state, minds_meetings
        real, self._since = present or (state, state.now)
        self._paths = {} if paths is None else paths
        self.readiness, self._rehearsal = Readiness(state), Rehearsal(state, _TRIALS)
        self._real = self.readiness if real is state else Readiness(real)
        #: What each deed costs, and how far back it was followed to find that.
        self._costs: dict[object, tuple[float, float]] = {}
        self._bounds: dict[Aim, float] = {}
        #: For a gradual clause, how many of the deeds that it needs there is no time for.
        self._undone: dict[Clause, int] = {}
        self._opens, self._deadline = 0, math.inf

    def look_afresh(self) -> None:
        """Keep to no paths."""
        self._paths.clear()
        self._costs.clear()

    def nearest_way(self, story: Story, index: int, aims: list[Aim]) -> tuple[Aim | None, float]:
        """And how far off it is: from 0 up, or `HOPELESS`."""
        self._opens, self._deadline = story.beats[index].first, story.deadline(index)
        ways = [each for each in self._paths.get(index, ()) if each in aims] or aims
        bounds = {aim: math.log1p(self._at_least(aim)) for aim in ways}
        way, far = _nearest(bounds, partial(self.of_way, story, index))
        self._paths[index] = (way,) if way else ()
        return way, far if way else 1.0

    def of_way(self, story: Story, index: int, aim: Aim) -> float:
        self._opens, self._deadline = story.beats[index].first, story.deadline(index)
        if self._real.is_ruled_out(aim, self._deadline):
            return HOPELESS
        far = self.of_aim(aim) + _OUT_OF_STEP * squashed(self._out_of_step(aim) / _TO_PUT_OFF)
        if aim.outings and self._minds_meetings:
            far += self.meeting(aim)[1] / 2
        return far

    def of_aim(self, aim: Aim) -> float:
        """A logarithm, so that a step toward a far beat still shows beside a near one's whims."""
        on_the_day = self.readiness.away(aim) - self._away(aim) + _APART * self.live_apart(aim)
        return math.log1p(self._cost(aim) + on_the_day)

    def live_apart(self, aim: Aim) -> bool:
        """Whether two must meet for it, who are not under one roof."""
        has_homes = self._state.world.derived(home_stat)
        return bool(has_homes and aim.outings) and self.readiness.needs_a_meeting(aim)

    def meeting(self, aim: Aim) -> tuple[tuple[Aim, ...], float]:
        """The outings to the place where two could most easily meet, and how far off that is."""
        one, other = (self._ways_to(aim, who) for who in aim.outings)

        def effort(ways: list[Aim | None]) -> tuple[Aim | None, float]:
            if None in ways:
                return None, 0.0
            return _nearest({e: self._effort(e) for e in ways if e}, self._cost)

        def both(place: str | None) -> tuple[tuple[Aim, ...], float]:
            efforts = effort(one[place]), effort(other[place])
            return tuple(way for way, _ in efforts if way), sum(squashed(e) for _, e in efforts)

        common = (both(place) for place in one if place in other)
        return min([((), 1.0), *common], key=lambda each: each[1])

    def helpers(self, aim: Aim) -> Iterator[Casting]:
        """What might help each clause that does not hold, along the nearest path."""
        for clause in self.readiness.lacks(aim):
            if clause.might_help:
                if not self._must_wait(clause):
                    yield from clause.might_help
                for helper in self._hands(aim, clause):
                    yield from self.helpers(helper)

    def path(self, aim: Aim) -> Iterator[Aim]:
        """The events that it awaits, the nearest help for each thing that it lacks, and so on."""
        for each in self._awaited(aim):
            yield each
            yield from self.path(each)
        for clause in self.readiness.lacks(aim):
            for helper in self._hands(aim, clause):
                if not self._must_wait(clause):
                    yield helper
                yield from self.path(helper)

    def held_back(self, aim: Aim) -> Iterator[Aim]:
        """The help that would make a habit of it before it is due."""
        for clause in filter(self._must_wait, self.readiness.lacks(aim)):
            yield from clause.helpers

    def gradual(self, aim: Aim) -> Iterator[Clause]:
        """What it lacks, along the nearest path, that will take several deeds."""
        for each in aim, *self.path(aim):
            yield from (clause for clause in self.readiness.lacks(each) if clause.is_gradual)

    def is_late(self, aim: Aim) -> bool:
        """Of one that has been measured. It is a guess, and so is allowed a deed's doubt."""
        keeps_step = not aim.fillers or self._opens - self._since < _FORESEEN * aim.cooldown
        if keeps_step and self._out_of_step(aim) > _TO_PUT_OFF:
            return True
        lacks = (each for each in self.readiness.lacks(aim) if each.helpers and not each.will)
        return any(self._undone.get(each, 0) > 1 or self._has_missed(aim, each) for each in lacks)

    def _has_missed(self, aim: Aim, clause: Clause) -> bool:
        """Whether the time for some help has gone, and what is left is as good as none."""
        is_left = any(self._cost(each) < _NO_HELP for each in self._hands(aim, clause))
        return not is_left and not all(self._chances(each, clause) for each in clause.helpers)

    def lead(self, aim: Aim) -> int:
        """How long before it the nearest help must be given."""
        lacks = self.readiness.lacks(aim)
        return max((c.leads.get(each, 0) for c in lacks for each in self._hands(aim, c)), default=0)

    def _must_wait(self, clause: Clause) -> bool:
        return clause.starts_a_habit and self._since < self._opens

    def _out_of_step(self, aim: Aim) -> float:
        return self._real.out_of_step(aim, self._since, self._opens, self._deadline)

    def _ways_to(self, aim: Aim, who: str) -> dict[str | None, list[Aim | None]]:
        """By place. None is to stay where they are."""
        ways: dict[str | None, list[Aim | None]] = {}
        if who != aim.occupied:
            ways[self._state.people[who].last_place] = [None]
        for outing in aim.outings[who]:
            if option := self.readiness.option(outing):
                ways.setdefault(option.here, []).append(outing)
        return ways

    def _awaited(self, aim: Aim) -> list[Aim]:
        return aim.awaits if aim.awaits and self.readiness.away(aim) else []

    def _cost(self, aim: Aim) -> float:
        """As h-add, in planning: its own reluctance, and the cost of each clause that it lacks."""
        key = aim.casting if (aim.action or aim.event) and not aim.is_refused else aim
        cost, depth = self._costs.get(key, (math.inf, -1))
        if depth < aim.depth:
            self._costs[key] = math.inf, math.inf  # nothing is a help to itself
            unmet = self._unmet(aim) + sum(map(self._cost, self._awaited(aim)))
            if aim.is_stranded:
                unmet += _NO_HELP * self.readiness.away(aim)
            unwilling = self._effort(aim) + self.readiness.guests_reluctance(aim)
            cost = unmet + unwilling
            self._costs[key] = cost, aim.depth
        return cost

    def _effort(self, aim: Aim) -> float:
        return self.readiness.reluctance(aim) + self._away(aim)

    def _away(self, aim: Aim) -> float:
        """Help can be given before they part, or after they have come together."""
        then = self.readiness.away(aim)
        return then and min(then, self._real.away(aim))

    def _at_least(self, aim: Aim) -> float:
        """About the least that it could cost, with nothing followed back."""
        if aim not in self._bounds:
            total = self._effort(aim)
            for clause, gap in self.readiness.lacks(aim).items():
                unhelped = self._unhelped(aim, clause, gap)
                total += min(_step(gap, gap), unhelped) if clause.helpers else unhelped
            self._bounds[aim] = total
        return self._bounds[aim]

    def _unmet(self, aim: Aim) -> float:
        total = 0.0
        for clause, gap in self.readiness.lacks(aim).items():
            cost = math.inf
            if (hands := self._hands(aim, clause)) and clause.step:
                cost = self._by_degrees(aim, clause, gap)
            elif hands and not self.readiness.is_beyond_a_mood(aim, clause, hands[0]):
                cost = self._by_way_of(hands[0], self._cost(hands[0]), clause, gap)
            total += cost if cost < math.inf else self._unhelped(aim, clause, gap)
        return total

    def _unhelped(self, aim: Aim, clause: Clause, gap: float) -> float:
        if clause.will:
            return min(_LEFT_TO_LUCK * gap, gap + _NO_HELP)
        if clause.helpers or self.readiness.is_hopeless(aim, clause, self._deadline):
            return gap + _RULED_OUT
        return gap + (_TOO_FAR_BACK if clause.has_writers else _LEFT_TO_TIME)

    def _by_degrees(self, aim: Aim, clause: Clause, gap: float) -> float:
        """Each of its hands does as much as its cooldown leaves time for."""
        deeds = self._deeds(aim, clause)
        total, left = _step(gap, deeds), math.ceil(deeds)
        for helper in self._hands(aim, clause):
            if share := int(min(left, self._chances(helper, clause))):
                total += _passed_on(self._cost(helper))
                total += _AGAIN * (share - 1) * helper.is_laborious
                left -= share
        self._undone[clause] = left
        return total + _LATE * left

    def _chances(self, helper: Aim, clause: Clause) -> float:
        until = self._deadline - clause.leads.get(helper, 0)
        return self.readiness.chances(helper, self._since, until)

    def _deeds(self, aim: Aim, clause: Clause) -> float:
        return min(self.readiness.deeds_needed(aim, clause), _MOST_DEEDS)

    def _by_way_of(self, helper: Aim, cost: float, clause: Clause, gap: float) -> float:
        apart = _APART if self.readiness.needs_a_meeting(helper) else 0
        gain = clause.helpers[helper]
        deeds = min(gap / gain if gain else 1, _MOST_DEEDS)
        again = _AGAIN * min(math.ceil(deeds) - 1, _MOST_AGAIN) if helper.is_laborious else 0
        undoing = _TWO_EDGED if helper in clause.two_edged else 0
        return _step(gap, deeds) + _passed_on(cost + apart) + again + undoing

    def _hands(self, aim: Aim, clause: Clause) -> tuple[Aim, ...]:
        """The nearest help for a clause: one deed; or if it is gradual, as many as it will take."""
        known = self._paths.get(clause)
        if known is None or not all(self._chances(each, clause) for each in known):
            gap = self.readiness.gap(aim, clause)
            limit = self._unhelped(aim, clause, gap) if clause.will else math.inf
            left = self._deeds(aim, clause) if clause.step else 0
            hands: dict[object, Aim] = {}
            for helper, _ in self._nearest_helpers(aim, clause, gap, limit):
                if hands.setdefault(helper.spends, helper) is helper:
                    left -= self._chances(helper, clause)
                if left <= 0:
                    break
            self._paths[clause] = tuple(hands.values())
        return self._paths[clause]

    def _nearest_helpers(
        self, aim: Aim, clause: Clause, gap: float, limit: float
    ) -> Iterator[tuple[Aim, float]]:
        def far(helper: Aim) -> float:
            if not self._would_help(helper, aim, clause):
                return math.inf
            return self._by_way_of(helper, self._cost(helper), clause, gap)

        bounds = {
            each: self._by_way_of(each, self._at_least(each), clause, gap)
            for each in clause.helpers
            if self._chances(each, clause)
        }
        return _nearest_first(bounds, far, limit)

    def _would_help(self, helper: Aim, aim: Aim, clause: Clause) -> bool:
        """If it could be done now, it is rehearsed again: a fifth talk may add nothing."""
        if self.readiness.is_ruled_out(helper, self._deadline):
            return False
        if helper in clause.best_moods:
            return not self.readiness.is_beyond_a_mood(aim, clause, helper)
        if helper.calls_host or not (clause.shows_in_rehearsal and self.readiness.is_ready(helper)):
            return True
        if clause.helpers[helper] and helper.casting[1] in self._state.world.derived(chancy):
            return True  # a few throws might all be bad
        return self._rehearsal.gain(helper, self.readiness.option(aim), clause) > 0


def _nearest(bounds: dict[Aim, float], far: Callable[[Aim], float]) -> tuple[Aim | None, float]:
    return next(_nearest_first(bounds, far), (None, math.inf))


def _nearest_first(
    bounds: dict[Aim, float], far: Callable[[Aim], float], limit: float = math.inf
) -> Iterator[tuple[Aim, float]]:
    """Branch and bound: most are seen to be no nearer without following them back."""
    heap = [(bound, True, order, aim) for order, (aim, bound) in enumerate(bounds.items())]
    heapify(heap)
    while heap and heap[0][0] < limit:
        value, is_a_bound, order, aim = heappop(heap)
        if is_a_bound:
            heappush(heap, (far(aim), False, order, aim))
        else:
            yield aim, value


def _passed_on(cost: float) -> float:
    """With no limit to what is spared, each needless step would make a far thing seem nearer."""
    return cost - min(_SPARED * cost, _MOST_SPARED)


def _step(gap: float, deeds: float) -> float:
    """For a clause that so many deeds would meet."""
    return _STEP + _GAP * gap + _DEED * deeds
