"""What an objective's plan is, as things stand. Asking changes nothing in the state."""

from __future__ import annotations

import json
import math
from collections.abc import Hashable
from dataclasses import replace
from hashlib import blake2b
from typing import Literal, NamedTuple

from agents.budget import Budget, Spent
from agents.clock import MINUTE
from agents.deciding.candidates import is_possible, must_stay
from agents.deciding.planning.backoff import (
    Refusal,
    after_giving_up,
    delays,
    is_set_aside,
    refusals,
    work_allowed,
)
from agents.deciding.planning.imagining import BoundCondition, view_of
from agents.deciding.planning.relevance import TooLarge
from agents.deciding.planning.search import Search, cost_of, follow, shortened
from agents.deciding.planning.space import FOR_EVER, Space, Transition
from agents.deciding.planning.task import Step, Task
from agents.deciding.planning.work import MAX_DECISION, MAX_WORK, picturing
from agents.model.world import World
from agents.state.data import StateData
from agents.state.option import Option, OptionName
from agents.state.person import Backoff, KeptStep

#: A search for a plan without the steps that were refused has a tenth of the usual work.
_SHARE_WITHOUT = 10
#: All that a world's planners have worked out is dropped once there are this many answers.
MAX_REMEMBERED = 200_000


class PlannedStep(NamedTuple):
    option: Option
    departs: int
    ends: int
    #: Where they go to take it, if it has no `at` and they are somewhere else.
    goes_to: str | None = None

    @property
    def starts(self) -> int:
        return self.departs + self.option.journey


class Plan(NamedTuple):
    steps: tuple[PlannedStep, ...]
    cost: float  # minutes
    is_kept: bool
    #: Whether its next step is possible now.
    is_ready: bool
    #: Those that it does without, or waits to ask again after.
    refusals: tuple[Refusal, ...] = ()
    #: What it takes to find with nothing worked out before; None if that is not known.
    work: int | None = 0

    @property
    def names(self) -> tuple[OptionName, ...]:
        return tuple(step.option.name for step in self.steps)

    @property
    def to_keep(self) -> tuple[KeptStep, ...]:
        return tuple(KeptStep(step.option.name, step.goes_to) for step in self.steps)


class NoPlan(NamedTuple):
    kind: Literal["achieved", "no plan", "gave up"]
    #: To be kept, by one who has just given up.
    backoff: Backoff | None = None
    #: Whether none was looked for, because of the work that went on other objectives.
    is_untried: bool = False
    refusals: tuple[Refusal, ...] = ()
    work: int | None = 0


class _Result(NamedTuple):
    """Of a search, which would give the same at any moment in ``stands``."""

    steps: list[Step] | NoPlan
    stands: range
    work: int
    #: The moment of a search that read the clock. At another, it would not be the same work.
    made: int | None

    def serves(self, now: int, needs_its_work: bool) -> bool:
        if needs_its_work and self.made not in (None, now):
            return False
        return now in self.stands


def is_achieved(state: StateData, objective: Option) -> bool:
    who, fillers = objective.who, objective.fillers
    return all(BoundCondition(e, who, fillers).holds(state) for e in objective.triplet.goal.achieve)


def at_rest(state: StateData, objective: Option) -> NoPlan | None:
    """Why it needs no planning, if it does not."""
    if is_achieved(state, objective):
        return NoPlan("achieved")
    backoff = state.people[objective.who].backoffs.get(objective.name)
    return NoPlan("gave up") if is_set_aside(backoff, state.now) else None


def plan_for(state: StateData, objective: Option, afresh: bool = False) -> Plan | NoPlan:
    """The kept plan if it will still do, and otherwise the cheapest.

    With ``afresh``, its ``work`` is sure to be known.
    """
    if found := at_rest(state, objective):
        return found
    view = view_of(state, objective.who)
    plan = state.world.derived(Planner).plan(view, objective, afresh)
    if not (isinstance(plan, Plan) and plan.is_ready):
        return plan
    me, first = state.people[objective.who], plan.steps[0]
    if me.attending and first.option.journey and must_stay(state, me, objective.triplet):
        waiting = first._replace(departs=me.attending.ends)
        return plan._replace(is_ready=False, steps=(waiting, *plan.steps[1:]))
    if view is not state and not first.goes_to:
        # A means that asks what is `truly` so may hold only in the mind's eye.
        step = replace(first.option, objective=objective)
        return plan._replace(is_ready=is_possible(state, step))
    return plan


def will_still_do(state: StateData, objective: Option) -> bool:
    """Whether what is left of its kept plan can be carried out. Nothing is searched for."""
    view = view_of(state, objective.who)
    task = state.world.derived(Planner).task(view, objective)
    kept = state.people[objective.who].plans.get(objective.name, ())
    return task is not None and _kept(Space(view, task), kept)[0] is not None


class Planner:
    """A world's tasks and searches so far. It is only a cache: no story depends on it."""

    def __init__(self, _: World) -> None:
        self._tasks: dict[Hashable, list[tuple[dict[BoundCondition, bool], Task | None]]] = {}
        self._results: dict[Hashable, _Result] = {}
        self._remembered = 0
        self._deciding: tuple[str, int] | None = None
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

    def plan(self, view: StateData, objective: Option, afresh: bool) -> Plan | NoPlan:
        # Never in the middle of a decision, which asks for the same plans more than once.
        if self._remembered > MAX_REMEMBERED and self._deciding != (objective.who, view.now):
            self._tasks, self._results, self._remembered = {}, {}, 0
        self._deciding = objective.who, view.now
        if (task := self.task(view, objective)) is None:
            plan: Plan | NoPlan = NoPlan("gave up", work=MAX_WORK)
        else:
            plan = _Planning(self, view, objective, task, afresh).plan()
        is_stalled = plan.kind == "gave up" if isinstance(plan, NoPlan) else not plan.is_ready
        self.has_stalled |= is_stalled
        return plan

    def search(self, space: Space, most: int, afresh: bool) -> _Result:
        """Only if something that it reads has changed."""
        task, now = space.task, space.now
        gates = tuple(map(space.is_open, task.steps))
        key = task, space.start, gates, space.led_to, tuple(space.not_before.items()), most
        result = self._results.get(key)
        if result is None or task.asks_host or not result.serves(now, afresh):
            result = self._results[key] = self._run(space, most)
        return result

    def note_answers(self, space: Space) -> None:
        self._remembered += space.asked

    def _run(self, space: Space, most: int) -> _Result:
        now = space.now
        fresh = Space(space.view, space.task, space.not_before)
        search = Search(fresh)
        moves = search.run(most)
        self._remembered += 1 + fresh.asked
        steps: list[Step] | NoPlan = NoPlan("gave up" if search.gave_up else "no plan")
        if moves:
            steps = [move.step for move in moves]
        if not fresh.is_timed:
            return _Result(steps, range(FOR_EVER), search.work, None)
        until = now + 1 if moves or search.gave_up else fresh.stands_until
        return _Result(steps, range(now, until), search.work, now)


class _Planning:
    """One character's planning for one objective at one moment, and the work that it takes."""

    def __init__(
        self, planner: Planner, view: StateData, objective: Option, task: Task, afresh: bool
    ) -> None:
        self._planner, self._view, self._task, self._afresh = planner, view, task, afresh
        me = view.people[objective.who]
        self._kept = me.plans.get(objective.name, ())
        self._backoff = me.backoffs.get(objective.name)
        self._most = work_allowed(self._backoff, view.now, MAX_WORK)
        self._work = task.work + picturing(view)
        self._is_priced = True

    def plan(self) -> Plan | NoPlan:
        refused = refusals(self._view, self._task)
        space = Space(self._view, self._task, delays(refused))
        kept = self._follow_kept(space)
        found = self._find(space, kept, [each.step for each in refused])
        self._planner.note_answers(space)
        work = self._work if self._is_priced else None
        if isinstance(found, NoPlan):
            return found._replace(refusals=refused, work=work)
        steps = tuple(PlannedStep(m.trial.option, m.departs, m.ends, m.step.goes_to) for m in found)
        # The same steps are the same plan, though one is now to be taken somewhere else.
        is_kept = [move.step.name for move in found] == [step.name for step in self._kept]
        is_ready = found[0].departs == self._view.now
        return Plan(steps, cost_of(found) / MINUTE, is_kept, is_ready, refused, work)

    def _follow_kept(self, space: Space) -> list[Transition] | None:
        moves, work = _kept(space, self._kept)
        self._work += work
        return moves

    def _find(
        self, space: Space, kept: list[Transition] | None, refused: list[OptionName]
    ) -> list[Transition] | NoPlan:
        if kept and not any(move.step.name in refused for move in kept):
            return kept
        backoff, now = self._backoff, space.now
        if backoff and now < backoff.until and backoff.digest == _digest(space):
            return kept or NoPlan("gave up")
        if refused:
            without = Space(self._view, self._task, dict.fromkeys(refused, FOR_EVER))
            result = self._search(without, min(self._most, MAX_WORK // _SHARE_WITHOUT))
            moves = None if isinstance(result.steps, NoPlan) else follow(space, result.steps)
            if moves:
                return moves
        if kept:
            return kept
        result = self._search(space, self._most)
        if not isinstance(result.steps, NoPlan):
            return follow(space, result.steps) or NoPlan("no plan")
        if result.steps.kind == "no plan":
            return result.steps
        may_change = result.made is not None or self._task.asks_host or _drifts(space)
        after = after_giving_up(backoff, now, _digest(space), result.work, may_change)
        return NoPlan("gave up", after)

    def _search(self, space: Space, most: int) -> _Result:
        result = self._planner.search(space, most, self._afresh)
        self._work += result.work
        self._is_priced &= result.made in (None, space.now)
        return result


def _drifts(space: Space) -> bool:
    return any(cell[0] in space.view.world.rates for cell in space.task.cells)


def _digest(space: Space) -> str:
    """Saves keep it, so it goes by names, and not by the order of cells or steps."""
    parts = [
        json.dumps([sort.name, whose, which, value])
        for (sort, whose, which), value in zip(space.task.cells, space.start, strict=True)
        if sort not in space.view.world.rates
    ]
    parts += (json.dumps(step.name) for step in space.task.steps if space.is_open(step))
    return blake2b("".join(sorted(parts)).encode(), digest_size=8).hexdigest()


def _kept(space: Space, kept: tuple[KeptStep, ...]) -> tuple[list[Transition] | None, int]:
    """If its steps still reach the goal, and none can be left out; and the work of finding out."""
    task = space.task
    steps = []
    for name, place in kept:
        if step := task.named.get(name):
            steps.append(task.going(step, place) if place and step.roams else step)
    budget = space.budget = Budget(MAX_WORK)
    try:
        moves = follow(space, steps)
        if moves and len(shortened(space, moves)) == len(kept):
            return moves, budget.spent
        return None, budget.spent
    except Spent:
        return None, MAX_WORK
    finally:
        space.budget = Budget()


class Allowance:
    """The limit on one decision's planning, however many objectives have a say in it.

    Each objective is charged for as if nothing had been worked out before.
    """

    def __init__(self, state: StateData) -> None:
        self._state = state
        self._spent = 0
        #: One whose answer was found at another time, when the work may have been more or less.
        self._unpriced: Option | None = None

    def _is_spent(self) -> bool:
        if self._unpriced:
            self._spent += plan_for(self._state, self._unpriced, afresh=True).work or 0
            self._unpriced = None
        return self._spent >= MAX_DECISION

    def plan_for(self, objective: Option) -> Plan | NoPlan:
        world = self._state.world
        if found := at_rest(self._state, objective):
            return found
        if self._is_spent():
            world.derived(Planner).has_stalled = True
            return NoPlan("gave up", is_untried=True)
        plan = plan_for(self._state, objective)
        if plan.work is None:
            self._unpriced = objective
        # If it has no step, the choice among all its options is made again. But a role from
        # `people here` counts as the whole cast, so that is capped.
        roles = objective.triplet.named_roles
        options = math.prod(world.vocabulary.size(role.collection) for role in roles)
        self._spent += (plan.work or 0) + min(2 * options, MAX_DECISION // 200)
        return plan
