"""Objectives in a choice. Planning is dear, so one is planned for only once it is seen to win."""

from __future__ import annotations

from agents.deciding import picking
from agents.deciding.planning.planner import Allowance, NoPlan, Plan, at_rest
from agents.model.action import BODY
from agents.model.character import Choice
from agents.state.data import StateData
from agents.state.option import Bid, Option
from agents.state.person import Person

#: The objectives that were dropped from a choice, each with the plan that must wait, or with none.
Stalled = list[tuple[Option, Plan | NoPlan]]


def contest_of_the_ready(
    state: StateData,
    me: Person,
    bids: list[Bid],
    stalled: Stalled,
    is_busy: bool = False,
    bonus: float = 0.0,
    choice: Choice | None = None,
    thorough: bool = False,
) -> picking.Contest | None:
    """`picking.contest`, after moving from ``bids`` to ``stalled`` each objective that would
    have a say in it and has no step to take now; if ``thorough``, whether it would or not.

    For one who ``is_busy``, the last bid is the unfinished one.
    """
    sifter = _Sifter(state, me, bids, stalled, is_busy)

    def contest() -> picking.Contest | None:
        unfinished = len(bids) - 1 if is_busy else None
        return picking.contest(state, me, BODY, bids, unfinished, bonus, choice) if bids else None

    found = contest()
    while found and not sifter.all_ready(_with_a_say(found, bids)):
        found = contest()
    if not thorough:
        return found
    # Those are settled first and apart, so that looking at the rest cannot change who wins.
    sifter.settle_the_rest(Allowance(state))
    return contest()


def _with_a_say(contest: picking.Contest, bids: list[Bid]) -> list[int]:
    """The highest decides which rank competes, even where a bonus then beats it."""
    return [*contest.odds, max(contest.competing, key=lambda index: bids[index][0])]


class _Sifter:
    """Takes the objectives that have no step out of some bids, within one decision's work."""

    def __init__(
        self, state: StateData, me: Person, bids: list[Bid], stalled: Stalled, is_busy: bool
    ) -> None:
        self._state, self._who, self._bids, self._stalled = state, me.name, bids, stalled
        self._ready = {id(bids[-1])} if is_busy else set()
        self._allowance = Allowance(state)
        self._has_swept = False

    def all_ready(self, indices: list[int]) -> bool:
        """If not, at least one bid has been taken out."""
        for index in indices:
            if not self._has_step(self._bids[index], self._allowance):
                del self._bids[index]
                self._sweep()
                return False
        return True

    def settle_the_rest(self, allowance: Allowance) -> None:
        self._bids[:] = [bid for bid in self._bids if self._has_step(bid, allowance)]

    def _sweep(self) -> None:
        """Take out at once all that need no planning, or else each would cost a whole contest."""
        _, last = self._stalled[-1]
        if isinstance(last, NoPlan) and last.is_untried:
            self.settle_the_rest(self._allowance)
        elif not self._has_swept:
            self._has_swept = True
            self._bids[:] = [bid for bid in self._bids if not self._is_at_rest(bid)]

    def _is_in_doubt(self, bid: Bid) -> bool:
        return bool(bid[1].goal.achieve) and id(bid) not in self._ready

    def _has_step(self, bid: Bid, allowance: Allowance) -> bool:
        if not self._is_in_doubt(bid):
            return True
        objective = Option(self._who, *bid[1:])
        plan = allowance.plan_for(objective)
        if isinstance(plan, Plan) and plan.is_ready:
            self._ready.add(id(bid))
            return True
        self._stalled.append((objective, plan))
        return False

    def _is_at_rest(self, bid: Bid) -> bool:
        if not self._is_in_doubt(bid):
            return False
        objective = Option(self._who, *bid[1:])
        if found := at_rest(self._state, objective):
            self._stalled.append((objective, found))
        return found is not None
