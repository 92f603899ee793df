"""What can be told of a task cheaply, by supposing that no step undoes anything."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import islice
from math import inf
from typing import Any

from agents.deciding.planning.space import Space
from agents.deciding.planning.task import Step, Test, Values
from agents.deciding.planning.work import CELLS_COPIED, TAKING

#: Past these the estimate knows less, and is no less safe: it only orders the search.
MAX_VALUES = 32
MAX_COMBINATIONS = 20_000
MAX_OPERATORS = 2_000
MAX_VARYING = 100  # cells in one combination


class Enabled:
    """The steps that might ever be taken: each condition holds now, or reads what one writes."""

    def __init__(self, space: Space) -> None:
        self._space = space
        self._changing: set[int] = set()
        waiting = [step for step in space.task.steps if space.is_open(step)]
        if any(step.roams and space.destinations(step, space.start) for step in waiting):
            self._changing.add(0)
        found: set[Step] = set()
        while fresh := [step for step in waiting if all(map(self.may_hold, step.tests))]:
            space.budget.spend(2 * len(waiting))
            found.update(fresh)
            self._changing.update(slot for step in fresh for slot in step.writes)
            waiting = [step for step in waiting if step not in found]
        self.steps = [step for step in space.task.steps if step in found]

    def may_hold(self, test: Test) -> bool:
        if test.reads_clock or not self._changing.isdisjoint(test.slots):
            return True
        return self._space.holds(test, self._space.start, self._space.now)


class RelaxedPlan:
    """The FF heuristic, over STRIPS operators that are found by trying the steps.

    A fact is a cell's having a value. Since the engine says what each step does, there is no
    kind of condition or effect that this has to understand.
    """

    def __init__(self, space: Space, steps: Sequence[Step]) -> None:
        self._space = space
        #: For each cell, the number of each of its values' facts. Each part of the goal is one too.
        self._facts: list[dict[Any, int]] = [{} for _ in space.start]
        self._goals = range(len(space.task.goal))
        self._needed_by: list[list[int]] = [[] for _ in self._goals]
        self._needs: list[list[int]] = []
        self._adds: list[list[int]] = []
        self._costs: list[float] = []
        self._combinations = 0
        for slot, value in enumerate(space.start):
            self._fact(slot, value)
        self._add_goings(steps)
        self._explore(steps)
        self._unmet = [len(needs) for needs in self._needs]
        self._work = len(space.start) + (sum(self._unmet) + sum(map(len, self._adds))) // 4
        self._out_of_reach = 10 * max(self._costs, default=0.0)

    def estimate(self, values: Values) -> float:
        """The cost of a relaxed plan, by the supporters that the additive heuristic chooses."""
        self._space.budget.spend(self._work)
        needed_by, adds = self._needed_by, self._adds
        unmet, sums = self._unmet.copy(), self._costs.copy()
        best, supporter = [inf] * len(needed_by), [-1] * len(needed_by)
        queue = []
        for facts, value in zip(self._facts, values, strict=True):
            holding = (facts[value],) if value in facts else facts.values()
            for fact in holding:
                best[fact] = 0.0
                queue.append((0.0, fact))
        queue.sort()
        goals = left = len(self._goals)
        while queue and left:
            cost, fact = heappop(queue)
            if cost > best[fact]:
                continue
            if fact < goals:
                left -= 1
            for operator in needed_by[fact]:
                sums[operator] += cost
                unmet[operator] -= 1
                if not unmet[operator]:
                    total = sums[operator]
                    for added in adds[operator]:
                        if total < best[added]:
                            best[added], supporter[added] = total, operator
                            heappush(queue, (total, added))
        plan = {-1}  # the supporter of what holds already
        wanted = list(self._goals)
        total = left * self._out_of_reach
        for fact in wanted:  # it grows meanwhile
            if (operator := supporter[fact]) not in plan:
                plan.add(operator)
                total += self._costs[operator]
                wanted += self._needs[operator]
        return total

    def _add_goings(self, steps: Sequence[Step]) -> None:
        """Simply going to where a step is possible, from any place that is known so far."""
        space, start = self._space, self._space.start
        found = (p for step in steps if step.roams for p in space.destinations(step, start))
        places = dict.fromkeys(found)
        if not places:
            return
        near = space.journeys(start[0])
        nearest = sorted(filter(near.__contains__, places), key=near.__getitem__)[: MAX_VALUES // 2]
        facts = {place: self._fact(0, place) for place in nearest}
        for origin in self._facts[0]:
            journeys = space.journeys(origin)
            for place, fact in facts.items():
                if fact is not None and place != origin and place in journeys:
                    self._add((0,), (origin,), [fact], journeys[place] + 1)

    def _explore(self, steps: Sequence[Step]) -> None:
        space = self._space
        tried = set()
        count = 0
        while count < len(self._needed_by):
            count = len(self._needed_by)
            for step in steps:
                for values in self._combine(step.outcome.slots, step.tests):
                    key = step, step.outcome.of(values)
                    if key in tried or len(self._needs) >= MAX_OPERATORS:
                        continue
                    tried.add(key)
                    if move := space.move(step, values, space.now):
                        adds = (self._fact(slot, move.values[slot]) for slot in step.writes)
                        facts = [fact for fact in adds if fact is not None]
                        self._add(step.outcome.slots, values, facts, move.trial.cost + 1)
        for fact, test in enumerate(space.task.goal):
            self._combinations = 0
            slots = test.slots or (0,)
            for values in islice(self._combine(slots, [test]), MAX_VALUES):
                self._add(slots, values, [fact], 0.0)

    def _combine(self, slots: Sequence[int], tests: Sequence[Test]) -> Iterator[Values]:
        """Each way of giving known values to some cells that passes the tests, by backtracking."""
        space, values = self._space, list(self._space.start)
        varying = [slot for slot in slots if len(self._facts[slot]) > 1][:MAX_VARYING]

        def extend(rest: list[int], untested: Sequence[Test]) -> Iterator[Values]:
            self._combinations += 1
            space.budget.spend(TAKING + len(values) * (1 + 4 * len(untested)) // CELLS_COPIED)
            due = [test for test in untested if set(rest).isdisjoint(test.slots)]
            node = tuple(values)
            if not all(space.holds(test, node, space.now) for test in due):
                return
            if not rest:
                yield node
                return
            for value in list(self._facts[rest[0]]):
                values[rest[0]] = value
                if self._combinations < MAX_COMBINATIONS:
                    yield from extend(rest[1:], [test for test in untested if test not in due])

        return extend(varying, tests)

    def _fact(self, slot: int, value: Any) -> int | None:
        facts = self._facts[slot]
        if value not in facts and len(facts) < MAX_VALUES:
            facts[value] = len(self._needed_by)
            self._needed_by.append([])
        return facts.get(value)

    def _add(self, slots: Sequence[int], values: Values, adds: list[int], cost: float) -> None:
        needs = [self._facts[slot][values[slot]] for slot in slots]
        for fact in needs:
            self._needed_by[fact].append(len(self._needs))
        self._needs.append(needs)
        self._adds.append(sorted(set(adds).difference(needs)))
        self._costs.append(cost)
