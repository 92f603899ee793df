"""The rules of step 2: which of the scored options wins."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeVar

from agents.language.functions import EPSILON
from agents.model.character import Choice
from agents.state import luck
from agents.state.data import StateData
from agents.state.option import Bid
from agents.state.person import Person

#: Anything whose first item is its score.
Scored = TypeVar("Scored", bound=tuple[float, *tuple[object, ...]])


def best(bids: Sequence[Scored]) -> Scored:
    """The highest, even if negative. Each must beat the best so far by more than 1e-9."""
    winner = bids[0]
    for bid in bids:
        if bid[0] > winner[0] + EPSILON:
            winner = bid
    return winner


class Contest(NamedTuple):
    """How a choice went. Bids are known by their index."""

    winner: int
    competing: Collection[int]  # those not outranked
    odds: dict[int, float]  # of each that luck could have picked


UNOPPOSED = Contest(0, (0,), {0: 1.0})


def contest(
    state: StateData,
    me: Person,
    channel: str,
    bids: Sequence[Bid],
    unfinished: int | None = None,
    bonus: float = 0.0,
    choice: Choice | None = None,
) -> Contest:
    """Rank, then the bonus of the unfinished action, then the pick."""
    if len(bids) == 1:
        return UNOPPOSED
    choice = choice or me.character.choices[channel]
    least, top = choice.threshold + EPSILON, None
    for bid in bids:
        if bid[0] > least and (top is None or bid[1].rank > top):
            top = bid[1].rank
    scores = {i: bid[0] for i, bid in enumerate(bids) if top is None or bid[1].rank == top}
    competing = scores.keys()
    if unfinished in scores:  # it goes first, since it must be beaten and not merely matched
        scores = {unfinished: 0.0} | scores
        scores[unfinished] += bonus
    lead, winner = best([(score, i) for i, score in scores.items()])
    shares = {winner: 1.0}
    if choice.pick == "weighted" and lead > EPSILON:
        least = max(choice.within * lead - EPSILON, EPSILON)
        shares = {i: score for i, score in scores.items() if score >= least}
    elif choice.ties == "random":
        shares = {i: 1.0 for i, score in scores.items() if score >= lead - EPSILON}
    if unfinished in shares:
        return Contest(unfinished, competing, {unfinished: 1.0})
    if len(shares) == 1:
        return Contest(winner, competing, {winner: 1.0})
    return _draw(shares, luck.draw(state.seed, me.name, "pick", channel, state.now), competing)


def _draw(shares: dict[int, float], roll: float, competing: Collection[int]) -> Contest:
    total = 0.0
    for share in shares.values():  # not `sum`, which rounds differently from Python 3.12 on
        total += share
    odds = {index: share / total for index, share in shares.items()}
    for index, chance in odds.items():
        if (roll := roll - chance) < 0:
            return Contest(index, competing, odds)
    return Contest(max(odds), competing, odds)
