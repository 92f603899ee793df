"""Best-first search for the cheapest plan. Each limit is a count, never a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from functools import cache, cached_property
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any

from agents.budget import Budget, Spent
from agents.deciding.planning.outward import Outward, Spread, spreads
from agents.deciding.planning.relaxation import Enabled, RelaxedPlan
from agents.deciding.planning.space import Reached, Sieve, Space, Transition, admit, price, unlinked
from agents.deciding.planning.task import Step, Values

#: The exact search goes on from this many states. A plan that it finds is the cheapest.
MAX_EXACT = 5_000
#: Then the guided search estimates this many more.
MAX_GUIDED = 6_000
MAX_IMPROVING = 2_500  # of those, if it has a plan in hand
#: Of the estimate, in each guided search in turn: the first is quick, and the next improves on it.
WEIGHTS = (3.0, 1.3)
#: The last search takes an action at only this many of its places, the nearest where it can.
BREADTH = 2


class Search:
    def __init__(self, space: Space) -> None:
        self.space = space
        self.reached: Reached = {}
        self.gave_up = False
        self.work = 0

    @cached_property
    def enabled(self) -> Enabled:
        return Enabled(self.space)

    @cached_property
    def _wide(self) -> list[Spread]:
        return spreads(self.space, self.enabled.steps)

    @cached_property
    def _roamers(self) -> list[Step]:
        space, steps = self.space, self.enabled.steps
        is_all_led_to = len(space.led_to) == len(space.view.world.places)
        return [] if is_all_led_to else [step for step in steps if step.roams]

    def run(self, work: float) -> list[Transition] | None:
        """``work`` is for each of the first two searches, and a quarter of it for the last."""
        for stage, share in (self._exact, 1), (self._guided, 1), (self._narrow, 0.25):
            budget = self.space.budget = Budget(work * share)
            try:
                return stage()
            except Spent:
                continue
            finally:
                self.work += int(min(budget.spent, work * share))
        self.gave_up = True
        return None

    def _exact(self) -> list[Transition] | None:
        if not all(map(self.enabled.may_hold, self.space.task.goal)):
            return None
        if self._wide:
            outward = Outward(self.space, self.enabled.steps, self._wide)
            found, self.reached = outward.run(), outward.reached
        else:
            found = self._best_first(self._roamers, lambda _: 0.0, MAX_EXACT)
        return found and shortened(self.space, found)

    def _narrow(self) -> list[Transition] | None:
        """Where there were too many places to try: only the nearest, or else no simply going."""
        found = None
        if self._wide:
            found = Outward(self.space, self.enabled.steps, self._wide, BREADTH).run()
        elif self._roamers:
            found = self._best_first([], lambda _: 0.0, MAX_EXACT)
        if not found:
            raise Spent  # it has left too much out to say that there is no plan
        return shortened(self.space, found)

    def _guided(self) -> list[Transition] | None:
        """Restarting weighted A*."""
        best = None
        most = MAX_GUIDED
        estimates = count()

        @cache
        def estimate(values: Values) -> float:
            if next(estimates) >= most:
                raise Spent
            return relaxed.estimate(values)

        try:
            relaxed = RelaxedPlan(self.space, self.enabled.steps)
            for weight in WEIGHTS:
                bound = cost_of(best) if best else inf
                found = self._best_first(self._roamers, estimate, MAX_GUIDED, weight, bound)
                if not found:
                    break
                best = shortened(self.space, found)
                most = min(most, MAX_IMPROVING)
        except Spent:
            if best is None:
                raise
        return best

    def _best_first(
        self,
        roamers: list[Step],
        estimate: Callable[[Values], float],
        limit: int,
        weight: float = 1,
        bound: float = inf,
    ) -> list[Transition] | None:
        """The first plan found that costs less than ``bound``; of equals, the soonest done.

        The clock is no part of a state: waiting is free, so to be there sooner is never worse.
        """
        space = self.space
        sieve = Sieve([(step, step.tests) for step in self.enabled.steps])
        order = count()
        expanded = set()
        reached = self.reached = {space.start: [(0.0, space.now)]}
        # Priority, estimate, time, order, cost, values, and the path as a linked list.
        queue: list[tuple[float, float, int, int, float, Values, Any]] = [
            (0.0, 0.0, space.now, next(order), 0.0, space.start, None)
        ]
        while queue:
            _, _, t, _, cost, values, path = heappop(queue)
            if path and space.is_goal(values, t):
                return unlinked(path)
            if (cost, t) not in reached[values]:
                continue
            expanded.add(values)
            if len(expanded) > limit:
                raise Spent
            for move in space.successors(sieve, roamers, values, t):
                total, ends, after = cost + price(move), move.ends, move.values
                if total >= bound:
                    continue
                if (ways := reached.get(after)) is None:
                    reached[after] = [(total, ends)]
                elif not admit(ways, total, ends, space.budget) and not (
                    space.task.goal_reads_clock and space.is_goal(after, ends)
                ):
                    continue
                rest = estimate(after)
                priority = total + weight * rest
                heappush(queue, (priority, rest, ends, next(order), total, after, (move, path)))
        return None


def cost_of(moves: Iterable[Transition]) -> float:
    return round(sum(move.trial.cost for move in moves), 6)


def follow(
    space: Space, steps: Iterable[Step], done: Sequence[Transition] = ()
) -> list[Transition] | None:
    """Go on from ``done`` by each step that can be taken, to the goal; None if it is not met."""
    moves = list(done)
    values, t = (moves[-1].values, moves[-1].ends) if moves else (space.start, space.now)
    for step in steps:
        if move := space.move(step, values, t):
            moves.append(move)
            values, t = move.values, move.ends
            if space.is_goal(values, t):
                return moves
    return None


def shortened(space: Space, moves: list[Transition]) -> list[Transition]:
    """Action elimination: without any step that can be left out at no extra cost, with those
    that depend on it."""
    for index in range(len(moves) - 1):
        rest = follow(space, (move.step for move in moves[index + 1 :]), moves[:index])
        if rest and cost_of(rest) <= cost_of(moves):
            return shortened(space, rest)
    return moves
