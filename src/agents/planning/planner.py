"""What an objective's plan is, as things stand. Asking changes nothing in the state."""

from __future__ import annotations

import json
from collections.abc import Hashable
from hashlib import blake2b
from itertools import compress
from typing import Literal, NamedTuple

from agents.budget import Budget, Spent
from agents.choosing.candidates import is_possible
from agents.clock import HOUR, MINUTE
from agents.model.world import World
from agents.planning.imagining import BoundCondition, view_of
from agents.planning.relevance import TooLarge
from agents.planning.search import Search, cost_of, follow, shortened
from agents.planning.space import FOR_EVER, Space, Transition
from agents.planning.task import Step, Task
from agents.planning.work import MAX_WORK
from agents.state.data import StateData
from agents.state.option import Option, OptionName
from agents.state.person import Respite

#: How long one who has given up leaves it, unless more than the clock and drift has changed.
RESPITE = 6 * HOUR
#: All that a world's planners have worked out is dropped once there are this many answers.
MAX_REMEMBERED = 200_000


class PlannedStep(NamedTuple):
    option: Option
    departs: int
    ends: int

    @property
    def starts(self) -> int:
        return self.departs + self.option.journey


class Plan(NamedTuple):
    steps: tuple[PlannedStep, ...]
    cost: float  # minutes
    is_kept: bool
    #: Whether its next step is possible now.
    is_ready: bool

    @property
    def names(self) -> tuple[OptionName, ...]:
        return tuple(step.option.name for step in self.steps)


class NoPlan(NamedTuple):
    kind: Literal["achieved", "no plan", "gave up"]
    respite: Respite | None = None


class _Result(NamedTuple):
    """Of a search, which would give the same at any moment in ``stands``."""

    steps: list[Step] | NoPlan
    stands: range


def is_achieved(state: StateData, objective: Option) -> bool:
    who, fillers = objective.who, objective.fillers
    return all(BoundCondition(e, who, fillers).holds(state) for e in objective.triplet.goal.achieve)


def plan_for(state: StateData, objective: Option) -> Plan | NoPlan:
    """The kept plan if it will still do, and otherwise the cheapest."""
    if is_achieved(state, objective):
        return NoPlan("achieved")
    view = view_of(state, objective.who)
    plan = state.world.derived(Planner).plan(view, objective)
    if view is not state and isinstance(plan, Plan) and plan.is_ready:
        # A means that asks what is `truly` so may hold only in the mind's eye.
        return plan._replace(is_ready=is_possible(state, plan.steps[0].option))
    return plan


class Planner:
    """A world's tasks and searches so far. It is only a cache: no story depends on it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._tasks: dict[Hashable, list[tuple[dict[BoundCondition, bool], Task | None]]] = {}
        self._results: dict[Hashable, _Result] = {}
        self._remembered = 0
        #: Whether anyone has ever had to wait or give up. Until then there is none to look for.
        self.has_stalled = False

    def task(self, view: StateData, objective: Option, with_shut: bool = False) -> Task | None:
        """None if there are too many options to consider. ``with_shut`` keeps the steps that a
        premise is against, which no plan can have."""
        repertoire = view.people[objective.who].repertoire
        key = objective.who, objective.name, repertoire.for_good, frozenset(repertoire.whiles)
        known = self._tasks.setdefault((key, view.dormant, with_shut), [])
        for premises, task in known:
            if all(each.holds(view) == held for each, held in premises.items()):
                return task
        try:
            task = Task(view, objective, with_shut)
            known.append((task.premises, task))
            self._remembered += 10 * len(task.steps)
            return task
        except TooLarge as error:
            known.append((error.premises, None))
            return None

    def plan(self, view: StateData, objective: Option) -> Plan | NoPlan:
        if self._remembered > MAX_REMEMBERED:
            self._tasks, self._results, self._remembered = {}, {}, 0
        if (task := self.task(view, objective)) is None:
            return NoPlan("gave up")
        space = Space(view, task)
        kept = _kept(space, view.people[objective.who].plans.get(objective.name, ()))
        found = kept or self._search(space, objective)
        self._remembered += space.asked
        if isinstance(found, NoPlan):
            self.has_stalled |= found.respite is not None
            return found
        is_ready = found[0].departs == view.now
        self.has_stalled |= not is_ready
        steps = tuple(PlannedStep(move.trial.option, move.departs, move.ends) for move in found)
        return Plan(steps, cost_of(found) / MINUTE, bool(kept), is_ready)

    def _search(self, space: Space, objective: Option) -> list[Transition] | NoPlan:
        """Only if something that it reads has changed."""
        task, now = space.task, space.now
        gates = tuple(map(space.is_open, task.steps))
        respite = space.view.people[objective.who].respites.get(objective.name)
        if respite and now < respite.until and respite.digest == self._digest(space, gates):
            return NoPlan("gave up", respite)
        key = task, space.start, gates
        result = self._results.get(key)
        if result is None or now not in result.stands or task.asks_host:
            result = self._results[key] = self._run(space)
            self._remembered += 1
        if not isinstance(result.steps, NoPlan):
            return follow(space, result.steps) or NoPlan("no plan")
        may_change = result.stands.stop < FOR_EVER or task.asks_host or self._drifts(task)
        if result.steps.kind == "gave up" and may_change:
            return NoPlan("gave up", Respite(self._digest(space, gates), now + RESPITE))
        return result.steps

    def _run(self, space: Space) -> _Result:
        fresh, now = Space(space.view, space.task), space.now
        search = Search(fresh)
        moves = search.run(MAX_WORK)
        self._remembered += fresh.asked
        stands = range(now, now + 1) if fresh.is_timed else range(FOR_EVER)
        if moves:
            return _Result([move.step for move in moves], stands)
        if search.gave_up:
            return _Result(NoPlan("gave up"), stands)
        until = fresh.stands_until
        return _Result(NoPlan("no plan"), range(now, until) if fresh.is_timed else stands)

    def _drifts(self, task: Task) -> bool:
        return any(cell[0] in self._world.rates for cell in task.cells)

    def _digest(self, space: Space, gates: tuple[bool, ...]) -> str:
        """Saves keep it, so it goes by names, and not by the order of cells or steps."""
        parts = [
            json.dumps([sort.name, whose, which, value])
            for (sort, whose, which), value in zip(space.task.cells, space.start, strict=True)
            if sort not in self._world.rates
        ]
        opened = compress(space.task.steps, gates)
        parts += (json.dumps([step.doing.action.name, step.doing.fillers]) for step in opened)
        return blake2b("".join(sorted(parts)).encode(), digest_size=8).hexdigest()


def _kept(space: Space, names: tuple[OptionName, ...]) -> list[Transition] | None:
    """If its steps still reach the goal, and none can be left out."""
    steps = [step for name in names if (step := space.task.named.get(name))]
    space.budget = Budget(MAX_WORK)
    try:
        moves = follow(space, steps)
        return moves if moves and len(shortened(space, moves)) == len(names) else None
    except Spent:
        return None
    finally:
        space.budget = Budget()
