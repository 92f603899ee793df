"""The limit on one decision's planning, however many objectives have a say in it."""

from __future__ import annotations

import math

from agents.deciding.planning.planner import NoPlan, Plan, Planner, at_rest, plan_for
from agents.deciding.planning.work import MAX_DECISION
from agents.state.data import StateData
from agents.state.option import Option


class Allowance:
    """Each objective is charged for as if nothing had been worked out before."""

    def __init__(self, state: StateData) -> None:
        self._state, self._spent = state, 0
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
