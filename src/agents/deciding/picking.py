"""The rules of step 2: which of the scored options wins."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import NamedTuple, TypeVar

from agents.language.intervals import EPSILON
from agents.model.character import Choice
from agents.state import luck
from agents.state.data import StateData
from agents.state.option import Bid, Bundle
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


def top_rank(bids: Sequence[Bid], threshold: float) -> float | None:
    """The only rank that competes: the highest with a bid above the threshold, if any has one."""
    least = threshold + EPSILON
    top = None
    for bid in bids:
        if bid[0] > least and (top is None or bid[1].rank > top):
            top = bid[1].rank
    return top


def best_by_rank(bids: Sequence[Bid], threshold: float) -> Bid:
    """The winner of a `contest` that has no luck and nothing unfinished in it."""
    top = top_rank(bids, threshold)
    return best(bids if top is None else [bid for bid in bids if bid[1].rank == top])


class Contest(NamedTuple):
    """How a choice went. Bids are known by their index."""

    winner: int
    competing: Collection[int]  # those not outranked
    odds: dict[int, float]  # of each that luck could have picked
    nth: int = 0  # where the winner is a `Bundle`, which of its bids

    def winning(self, bids: Sequence[Bid]) -> Bid:
        bid = bids[self.winner]
        return bid.bid(self.nth) if isinstance(bid, Bundle) else bid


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
    if len(bids) == 1 and not isinstance(bids[0], Bundle):
        return UNOPPOSED
    choice = choice or me.character.choices[channel]
    top = top_rank(bids, choice.threshold)
    scores = {i: bid[0] for i, bid in enumerate(bids) if top is None or bid[1].rank == top}
    competing = scores.keys()
    if unfinished in scores:  # it goes first, since it must be beaten and not merely matched
        scores = {unfinished: 0.0} | scores
        scores[unfinished] += bonus
    lead, winner = best([(score, i) for i, score in scores.items()])
    if choice.pick == "weighted" and lead > EPSILON:
        least = max(choice.within * lead - EPSILON, EPSILON)
        shares = {i: score for i, score in scores.items() if score >= least}
    elif choice.ties == "random":
        shares = {i: 1.0 for i, score in scores.items() if score >= lead - EPSILON}
    else:
        return Contest(winner, competing, {winner: 1.0})
    if unfinished in shares:
        return Contest(unfinished, competing, {unfinished: 1.0})
    sizes = {i: _size(bids[i]) for i in shares}
    if sum(sizes.values()) == 1:
        return Contest(winner, competing, {winner: 1.0})
    roll = luck.draw(state.seed, me.name, "pick", channel, state.now)
    return _draw(shares, sizes, roll, competing)


def _size(bid: Bid) -> int:
    return len(bid.lasts) if isinstance(bid, Bundle) else 1


def _draw(
    shares: dict[int, float], sizes: dict[int, int], roll: float, competing: Collection[int]
) -> Contest:
    """Equal neighbours are weighed together, so that bundling them cannot change the rounding."""
    groups = [(share, [*group]) for share, group in groupby(shares, shares.__getitem__)]
    counts = [sum(map(sizes.__getitem__, group)) for _, group in groups]
    total = 0.0
    for (share, _), count in zip(groups, counts, strict=True):
        total += share * count  # not `sum`, which rounds differently from Python 3.12 on
    odds = {index: share * sizes[index] / total for index, share in shares.items()}
    left = roll * total
    for (share, group), count in zip(groups, counts, strict=True):
        nth = int(min(count, left / share))  # the quotient may be endless
        for index in group:
            if nth < sizes[index]:
                return Contest(index, competing, odds, nth)
            nth -= sizes[index]
        left = max(left - share * count, 0.0)
    return Contest(index, competing, odds, sizes[index] - 1)
