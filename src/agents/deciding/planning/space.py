"""A task from one moment: the node that it starts at, and where each step leads.

The engine is asked each question once for the cells that it depends on. After that, taking a step
is a few lookups.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from agents.budget import Budget
from agents.clock import DAY
from agents.deciding.candidates import destination, next_opening
from agents.deciding.planning.imagining import MindsEye, Trial
from agents.deciding.planning.routing import NO_ORIGINS, Tolls, places_among
from agents.deciding.planning.task import Projection, Step, Task, Test, Values
from agents.deciding.planning.work import ASKING, CELLS_COPIED, TAKING
from agents.diagnostics import RunError
from agents.state.data import StateData
from agents.state.option import Option, OptionName

T = TypeVar("T")
FOR_EVER = 2**62


class Transition(NamedTuple):
    """A step, and the node that it leads to."""

    step: Step
    trial: Trial
    departs: int
    ends: int
    values: Values


class Sieve:
    """A decision tree over steps' tests, grown as it is used: one lookup settles the next test
    of all the steps for which that reads the same cells."""

    def __init__(self, untested: Sequence[tuple[Step, list[Test]]]) -> None:
        self.passed = [step for step, tests in untested if not tests]
        alike = defaultdict(list)
        for step, tests in untested:
            if tests:
                alike[tests[0].slots].append((step, tests))
        #: For each: what to look up by, the steps, and the finer sieve for each key so far.
        self.groups = []
        for group in alike.values():
            _, (first_test, *_) = group[0]
            self.groups.append((first_test.of, group, dict[Hashable, Sieve | None]()))


class Space:
    def __init__(
        self, view: StateData, task: Task, not_before: Mapping[OptionName, int] | None = None
    ) -> None:
        """``not_before`` holds some steps back until a time, or with `FOR_EVER` leaves them out."""
        self.view, self.task, self.now = view, task, view.now
        self.not_before = not_before or {}
        self._tolls = Tolls(view.world)
        self.horizon = view.now + task.within
        self.start: Values = tuple(
            kind.get(view, cell) for kind, cell in zip(task.kinds, task.cells, strict=True)
        )
        #: Once it runs out, any method may raise `Spent`.
        self.budget = Budget()
        self._answers: dict[Projection, dict[Hashable, Any]] = defaultdict(dict)
        self.taking = TAKING + sum(task.weights) // CELLS_COPIED
        self._open: dict[Step, bool] = {}
        #: How many answers had to be worked out.
        self.asked = 0
        #: Whether the time of day has had a say in anything so far.
        self.is_timed = False
        #: Until when a later start could reach nothing that has been out of reach from this one.
        self.stands_until = FOR_EVER
        self.ran_late = False

    def is_open(self, step: Step) -> bool:
        if step not in self._open:
            is_left_out = self.not_before.get(step.name) == FOR_EVER
            self._open[step] = not is_left_out and all(gate.holds(self.view) for gate in step.gates)
        return self._open[step]

    @cached_property
    def led_to(self) -> frozenset[str]:
        """The places that the planner cannot simply go to, having a step that leads there."""
        me = self.view.people[self.task.who]
        found = []
        for action, fillers in self.task.ways:
            with suppress(RunError):
                found.append(destination(self.view, me, action, fillers)[0])
        return self.task.led_to.union(filter(None, found)) if found else self.task.led_to

    def journeys(self, origin: str | None) -> dict[str, int]:
        return self._tolls.journeys(self.budget, origin)

    def destinations(self, step: Step, values: Values) -> list[str]:
        """Where else a step with no `at` might be taken."""
        world = self.view.world
        places: Iterable[str] = world.places
        if step.meeting:
            places = dict.fromkeys(places_among(world, (values[n] for n in step.meeting.slots)))
        elif len(self.led_to) == len(world.places):
            return []
        self.budget.spend(len(step.meeting.slots if step.meeting else world.places) // 4)
        return [place for place in places if place != values[0] and place not in self.led_to]

    def holds(self, test: Test, values: Values, t: int) -> bool:
        return self._ask(test, values, t, test.condition.holds)

    def can_reach(self, step: Step, values: Values) -> bool:
        return self._ask(step.place, values, self.now, step.doing.option) is not None

    def is_goal(self, values: Values, t: int) -> bool:
        self.budget.spend(len(self.task.goal) // 8)
        for test in self.task.goal:
            if not self.holds(test, values, t):
                if test.reads_clock:
                    self._depends_on_now()
                return False
        return True

    def move(self, step: Step, values: Values, t: int) -> Transition | None:
        """None if it cannot be taken from there, in time."""
        if step.base and step.goes_to:
            return self._go(step, step.base, step.goes_to, values, t)
        passes = self.is_open(step) and all(self.holds(test, values, t) for test in step.tests)
        return self._take(step, values, t) if passes else None

    def successors(
        self, sieve: Sieve, roamers: Sequence[Step], values: Values, t: int
    ) -> list[Transition]:
        """`move` for each of some open steps, and for ``roamers`` at other places too.

        A search spends most of its time here.
        """
        moves = []
        sieves = [sieve]
        for each in sieves:  # it grows meanwhile
            self.budget.spend(len(each.groups))
            for step in each.passed:
                if move := self._take(step, values, t):
                    moves.append(move)
            for project, untested, finer in each.groups:
                key = project(values)
                if key not in finer:
                    self.budget.spend(3 * len(untested))
                    left = [
                        (s, rest) for s, (test, *rest) in untested if self.holds(test, values, t)
                    ]
                    finer[key] = Sieve(left) if left else None
                if found := finer[key]:
                    sieves.append(found)
        for step in roamers:
            self.budget.spend(2 * len(step.tests))
            if all(0 in test.slots or self.holds(test, values, t) for test in step.tests):
                for place in self.destinations(step, values):
                    if move := self.move(self.task.going(step, place), values, t):
                        moves.append(move)
        return moves

    def _go(self, going: Step, step: Step, place: str, values: Values, t: int) -> Transition | None:
        """Its conditions need hold only there. None also if it is as well taken without going."""
        self.budget.spend(self.taking)
        if place == values[0]:
            return self.move(step, values, t)
        journey = None if place in self.led_to else self.journeys(values[0]).get(place)
        if journey is None:
            return None
        there = self._once_open(step, (place, *values[1:]), t + journey)
        if there is None:
            return None
        cost, seconds, option = there.trial
        here = self.move(step, values, t)
        is_as_good = here and here.trial.cost <= cost + journey and here.ends <= there.ends
        if here and is_as_good and here.values[1:] == there.values[1:]:
            return None
        trial = Trial(cost + journey, seconds + journey, replace(option, journey=journey))
        return Transition(going, trial, there.departs - journey, there.ends, there.values)

    def _once_open(self, step: Step, values: Values, t: int) -> Transition | None:
        """`move`, starting at a time when the planner's place is open."""
        world, place = self.view.world, values[0]
        while move := self.move(step, values, t):
            if not world.places[place].open:
                return move
            self.is_timed = True
            if (opens := next_opening(world, step.doing.action, place, move.departs)) is None:
                return None
            if opens == move.departs:
                return move
            t = opens
        return None

    def _take(self, step: Step, values: Values, t: int) -> Transition | None:
        self.budget.spend(self.taking)
        if self.not_before and step.name in self.not_before:
            self.is_timed = True
            t = max(t, self.not_before[step.name])
        if step.may_wait:
            t = self._departure(step, values, t)
            if t > self.horizon:
                self.too_late(t)
                return None
        if step.outcome.reads_clock:
            self._depends_on_now()
        result = self._ask(step.outcome, values, t, self._attempt, step)
        if result is None:
            return None
        trial, written = result
        ends = t + trial.seconds
        if ends > self.horizon:
            self.too_late(ends)
            return None
        after = list(values)
        for slot, value in written:
            after[slot] = value
        return Transition(step, trial, t, ends, tuple(after))

    def _attempt(self, eye: MindsEye, step: Step) -> tuple[Trial, list[tuple[int, Any]]] | None:
        if (trial := step.doing.attempt(eye)) is None:
            return None
        kinds, cells = self.task.kinds, self.task.cells
        return trial, [(slot, kinds[slot].get(eye, cells[slot])) for slot in step.writes]

    def _departure(self, step: Step, values: Values, t: int) -> int:
        """The first moment from ``t`` at which to set out, so as to be able to start on arrival."""
        option: Option | None = self._ask(step.place, values, t, step.doing.option)
        if step.place.reads_clock:
            self._depends_on_now()
        if option is None:
            return FOR_EVER
        action, journey = option.triplet, option.journey
        place = option.here if action.goal.at else None
        is_limited = place and self.view.world.places[place].open
        self.is_timed |= bool(action.hours or step.waits or is_limited)
        while t <= self.horizon:
            self.budget.spend(self.taking)
            if (opens := next_opening(self.view.world, action, place, t + journey)) is None:
                return FOR_EVER
            later = opens - journey
            for test in step.waits:
                later = self._ask(test, values, later, self._first_holds, test)
                if journey:
                    later = self._ask(test, values, later + journey, self._first_holds, test)
                    later -= journey
            if later == t:
                break
            t = later
        return t

    def _first_holds(self, eye: MindsEye, test: Test) -> int:
        return test.condition.first_holds(eye, eye.now + self.task.within + DAY)

    def too_late(self, t: int) -> None:
        self.ran_late |= t < FOR_EVER
        self.stands_until = min(self.stands_until, self.now + t - self.horizon)

    def _depends_on_now(self) -> None:
        self.is_timed = True
        self.stands_until = self.now + 1

    def _ask(
        self, projection: Projection, values: Values, t: int, work: Callable[..., T], *given: Any
    ) -> T:
        known, key = self._answers[projection], projection.of(values)
        if projection.reads_clock:
            key = key, t
        try:
            answer: T = known[key]
        except KeyError:
            answer = known[key] = self._work_out(projection, key, values, t, work, *given)
        return answer

    def _work_out(
        self,
        projection: Projection,
        key: Hashable,
        values: Values,
        t: int,
        work: Callable[..., T],
        *given: Any,
    ) -> T:
        """What an earlier search has left is charged for all the same, or else the point at which
        this one gives up would depend on what had been run before."""
        self.is_timed |= projection.reads_clock
        self._pay_for_routes(projection, values)
        kept = {} if self.task.asks_host else self.task.answers[projection]
        if key in kept:
            self.budget.spend(kept[key][1])
        else:
            before = self.budget.spent
            found = work(self._imagine(projection, values, t), *given)
            kept[key] = found, self.budget.spent - before
        answer: T = kept[key][0]
        return answer

    def _pay_for_routes(self, projection: Projection, values: Values) -> None:
        if projection.has_journey:
            self.journeys(values[0])
        if projection.origins is NO_ORIGINS:
            return
        named, varying = projection.origins
        read = (values[slot] for slot in projection.slots if varying)
        self.budget.spend(len(named) // 8)
        for origin in (*named, *places_among(self.view.world, read)):
            self.journeys(origin)

    @cached_property
    def _eye(self) -> MindsEye:
        return MindsEye(self.view, self.task.who, self.task.heeded)

    def _imagine(self, projection: Projection, values: Values, t: int) -> MindsEye:
        eye, kinds, cells = self._eye, self.task.kinds, self.task.cells
        eye.now, eye.budget = t, self.budget
        self.asked += 1
        weight = sum(self.task.weights[slot] for slot in projection.slots)
        self.budget.spend(ASKING + projection.work + 2 * weight)
        for slot in projection.slots:
            if kinds[slot].is_planned:
                kinds[slot].put(eye, cells[slot], values[slot])
        return eye


# What the searches share

#: For each state come to, the Pareto front of the costs and times of the ways there.
Reached = dict[Values, list[tuple[float, int]]]

#: Seconds. Of equal plans, the one whose own steps take the planner where they need to be.
_GOING = 2**-10


def price(move: Transition) -> float:
    return move.trial.cost + _GOING if move.step.goes_to else move.trial.cost


def admit(ways: list[tuple[float, int]], cost: float, t: int, budget: Budget) -> bool:
    """Add to a Pareto front, unless something there is as good."""
    budget.spend(len(ways) // 4)
    for known_cost, known_t in ways:
        if known_cost <= cost and known_t <= t:
            return False
    ways[:] = [*(way for way in ways if way[0] < cost or way[1] < t), (cost, t)]
    return True


def unlinked(path: Any) -> list[Transition]:
    """A path is a linked list, from its last step back."""
    moves = []
    while path:
        move, path = path
        moves.append(move)
    return moves[::-1]
