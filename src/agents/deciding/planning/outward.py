"""The exact search, for a task with steps at a great many places, as on a map.

It tries an action's places nearest first, and each only once a plan could cost as much as to go
there. So its work depends on how far the plan goes, and not on the size of the map.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import count
from math import inf
from typing import Any, NamedTuple

from agents.clock import MINUTE
from agents.deciding.planning.space import Reached, Sieve, Space, Transition, admit, price, unlinked
from agents.deciding.planning.task import Step, Values
from agents.deciding.planning.work import TAKING
from agents.engine.bounds import bounds
from agents.model.action import Action

#: An action with more places than this is tried nearest first.
MANY_PLACES = 64
#: How many earlier states are looked at for one that makes a later one needless.
_RIVALS = 4


@dataclass(eq=False)
class Spread:
    """An action's steps by their places; or one step with no `at`, which may be taken at any."""

    by_place: dict[str, list[Step]]
    roamer: Step | None
    least: float  # seconds that one costs, besides the journey
    #: Whether they differ in nothing but their place.
    are_alike: bool = False


def spreads(space: Space, steps: Sequence[Step]) -> list[Spread]:
    places = space.view.world.places
    if len(places) <= MANY_PLACES:
        return []
    fixed: dict[Action, dict[str, list[Step]]] = defaultdict(lambda: defaultdict(list))
    found = []
    for step in steps:
        if step.fixed_place:
            fixed[step.doing.action][step.fixed_place].append(step)
        elif step.roams and not step.meeting and len(places) - len(space.led_to) > MANY_PLACES:
            found.append(Spread({}, step, _least(step.doing.action)))
    for action, by_place in fixed.items():
        if len(by_place) > MANY_PLACES:
            own = [step for here in by_place.values() for step in here]
            kinds = {(step.outcome.slots, step.writes) for step in own}
            are_alike = len(kinds) == 1 and action in space.task.alike_anywhere
            found.append(Spread(by_place, None, _least(action), are_alike))
    return found


def _least(action: Action) -> float:
    goal = action.goal
    if action.effort is None and (goal.until or goal.stop_when):
        return 0.0
    return max(0.0, bounds(action.effort or goal.takes)[0] * MINUTE - 0.5)  # `takes` is rounded


class Node(NamedTuple):
    cost: float
    t: int
    values: Values
    path: Any


class Outward:
    def __init__(
        self, space: Space, steps: Sequence[Step], wide: list[Spread], breadth: float = inf
    ) -> None:
        """With a ``breadth``, only so many steps of each spread are taken from any one state."""
        self._space, self._wide, self._breadth = space, wide, breadth
        spread = {step for each in wide for here in each.by_place.values() for step in here}
        self._sieve = Sieve([(step, step.tests) for step in steps if step not in spread])
        roamers = {each.roamer for each in wide}
        self._roamers = [s for s in steps if s.roams and s not in roamers and breadth == inf]
        #: Of equals, the plan that the plain search would come to first.
        self._ranks = {step: (len(step.tests), n) for n, step in enumerate(steps)}
        self.reached: Reached = {space.start: [(0.0, space.now)]}
        self._done: dict[Values, list[Node]] = {}
        self._nearest: dict[tuple[str, Spread], list[tuple[int, str]]] = {}
        # By cost and time: nodes, and ahead of them, where a node has got to in a spread.
        self._queue: list[tuple[Any, ...]] = []
        self._order, self._expansions = count(), count()

    def run(self) -> list[Transition] | None:
        space = self._space
        self._expand(Node(0.0, space.now, space.start, None))
        while self._queue:
            _, _, _, _, node, cursor = heappop(self._queue)
            space.budget.spend(TAKING)
            if cursor:
                self._go_further(node, *cursor)
            elif space.is_goal(node.values, node.t):
                return unlinked(node.path)
            elif (node.cost, node.t) in self.reached[node.values] and not self._is_needless(node):
                self._expand(node)
        return None

    def _is_needless(self, node: Node) -> bool:
        """Whether it is as good to be in a like state elsewhere, with the journey still to make."""
        space, place = self._space, node.values[0]
        space.budget.spend(space.taking)
        key = node.values if space.task.minds_place else node.values[1:]
        rivals = self._done.setdefault(key, [])
        for rival in rivals[:_RIVALS]:
            journey = space.journeys(rival.values[0]).get(place, inf)
            if rival.cost + journey <= node.cost and rival.t + journey <= node.t:
                return True
        rivals.append(node)
        return False

    def _expand(self, node: Node) -> None:
        number = next(self._expansions)
        for move in self._space.successors(self._sieve, self._roamers, node.values, node.t):
            self._add(node, number, move)
        if node.values[0] is not None:
            for spread in self._wide:
                self._defer(node, 0, (number, spread, 0, 0))

    def _add(self, node: Node, number: int, move: Transition) -> None:
        space = self._space
        cost = node.cost + price(move)
        ways = self.reached.setdefault(move.values, [])
        is_good = (cost, move.ends) in ways or admit(ways, cost, move.ends, space.budget)
        if is_good or (space.task.goal_reads_clock and space.is_goal(move.values, move.ends)):
            rank = number, *self._ranks[move.step.base or move.step]
            after = Node(cost, move.ends, move.values, (move, node.path))
            heappush(self._queue, (cost, move.ends, rank, next(self._order), after, None))

    def _defer(self, node: Node, journey: int, cursor: tuple[int, Spread, int, int]) -> None:
        least = node.cost + journey + cursor[1].least
        heappush(self._queue, (least, -1, (), next(self._order), node, cursor))

    def _go_further(self, node: Node, number: int, spread: Spread, index: int, taken: int) -> None:
        """Try the steps at the next nearest place."""
        space, nearest = self._space, self._by_distance(node.values[0], spread)
        if index == len(nearest):
            return
        journey, place = nearest[index]
        if node.t + journey > space.horizon:
            space.too_late(node.t + journey)
            return
        roamer = spread.roamer
        steps = [space.task.going(roamer, place)] if roamer else spread.by_place[place]
        for step in steps:
            if move := space.move(step, node.values, node.t):
                self._add(node, number, move)
                taken += 1
                if spread.are_alike and not journey and move.departs == node.t:
                    return  # any other is this one, and then a journey
        if taken < self._breadth and index + 1 < len(nearest):
            self._defer(node, nearest[index + 1][0], (number, spread, index + 1, taken))

    def _by_distance(self, origin: str, spread: Spread) -> list[tuple[int, str]]:
        if (origin, spread) not in self._nearest:
            journeys = self._space.journeys(origin)
            places = spread.by_place or self._space.view.world.places
            self._space.budget.spend(len(places) // 2)
            found = [(journeys[place], place) for place in places if place in journeys]
            self._nearest[origin, spread] = sorted(found, key=lambda each: each[0])
        return self._nearest[origin, spread]
