"""Objectives in a choice. Planning is dear, so one is planned for only once it is seen to win."""

from __future__ import annotations

from agents.choosing import picking
from agents.model.action import BODY
from agents.model.character import Choice
from agents.planning.planner import NoPlan, Plan, plan_for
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
    ready = {id(bids[-1])} if is_busy else set()
    while bids:
        unfinished = len(bids) - 1 if is_busy else None
        contest = picking.contest(state, me, BODY, bids, unfinished, bonus, choice)
        # The highest decides which rank competes, even where a bonus then beats it.
        highest = max(contest.competing, key=lambda index: bids[index][0])
        for index in range(len(bids)) if thorough else (*contest.odds, highest):
            if (bid := bids[index])[1].goal.achieve and id(bid) not in ready:
                objective = Option(me.name, *bid[1:])
                plan = plan_for(state, objective)
                if not (isinstance(plan, Plan) and plan.is_ready):
                    stalled.append((objective, plan))
                    del bids[index]
                    break
                ready.add(id(bid))
        else:
            return contest
    return None
