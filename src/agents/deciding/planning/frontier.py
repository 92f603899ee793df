"""What the searches share: which ways to a state are worth keeping, and what a step costs."""

from __future__ import annotations

from typing import Any

from agents.budget import Budget
from agents.deciding.planning.space import Transition
from agents.deciding.planning.task import Values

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
