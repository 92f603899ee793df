"""Where each person stands on a map of relationships.

Springs find who belongs near whom. Each then takes the nearest of a set of evenly spaced seats,
so that nobody overlaps and a last digit that differs between machines seldom moves anyone.
Last, any two swap seats if that shortens their ties.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence
from itertools import combinations
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    import networkx as nx

    from agents.telling.exports.plot.ties import Tie

#: So few sit in a ring, where no line between two of them passes through a third.
_MOST_IN_A_RING = 10
#: Past this NetworkX's springs need SciPy, so the seats go in the order of a walk along the ties.
_MOST_ON_SPRINGS = 499
#: Trying every swap of seats is slow for more people, or more rounds.
_MOST_SWAPPING, _ROUNDS = 100, 10
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
#: Enemies have to do with each other, but are not so close as friends.
_ILL_WILL = 0.5


def positions(people: Sequence[str], ties: Sequence[Tie]) -> dict[str, tuple[float, float]]:
    """Each coordinate is from 0 to 1. A tie to someone who is not among them is ignored.

    No two of ``n`` people are closer than ``0.7 / sqrt(n)``.
    """
    people = list(dict.fromkeys(people))
    if len(people) < 2:
        return dict.fromkeys(people, (0.5, 0.5))
    seats = _seated(people, ties)
    return {
        who: (round((1 + seats[who].real) / 2, 4), round((1 + seats[who].imag) / 2, 4))
        for who in people
    }


def _seated(people: list[str], ties: Sequence[Tie]) -> dict[str, complex]:
    """Within the unit circle."""
    import networkx as nx  # slow to import, and no run needs it

    count = len(people)
    graph: nx.Graph[str] = nx.Graph()
    graph.add_nodes_from(people)
    for tie in ties:
        if tie.who in graph and tie.other in graph:
            pull = tie.strength * (_ILL_WILL if tie.is_ill else 1)
            pull += graph.get_edge_data(tie.who, tie.other, {"weight": 0})["weight"]
            graph.add_edge(tie.who, tie.other, weight=pull)
    if count > _MOST_ON_SPRINGS:
        return dict(zip(nx.dfs_preorder_nodes(graph), _sunflower(count), strict=True))
    sprung = nx.spring_layout(graph, seed=1)
    wanted = {who: complex(round(x, 3), round(y, 3)) for who, (x, y) in sprung.items()}
    if count > _MOST_IN_A_RING:
        return _swapped(_nearest(wanted, _sunflower(count)), graph)
    order = sorted(people, key=lambda who: cmath.phase(wanted[who]))
    ring = {who: cmath.rect(1, math.tau * i / count) for i, who in enumerate(order)}
    seats = _swapped(ring, graph)
    return {who: -seat / seats[people[0]] for who, seat in seats.items()}  # the first on the left


def _sunflower(count: int) -> list[complex]:
    """Evenly spread and, unlike a grid, seldom three in a line."""
    return [
        cmath.rect(math.sqrt((i + 0.5) / (count - 0.5)), i * _GOLDEN_ANGLE) for i in range(count)
    ]


def _nearest(wanted: dict[str, complex], seats: list[complex]) -> dict[str, complex]:
    """From the outside in, so that those who are left over are in the middle and not far off."""
    taken = {}
    for who in sorted(wanted, key=lambda who: -abs(wanted[who])):
        taken[who] = min(seats, key=lambda seat: abs(seat - wanted[who]))
        seats.remove(taken[who])
    return taken


def _swapped(seats: dict[str, complex], graph: nx.Graph[str]) -> dict[str, complex]:
    pulls = {who: [(n, tie["weight"]) for n, tie in graph[who].items()] for who in graph}

    def strain(*people: str) -> float:
        each = (pull * abs(seats[who] - seats[n]) ** 2 for who in people for n, pull in pulls[who])
        return round(sum(each), 6)

    for _ in range(_ROUNDS if len(seats) <= _MOST_SWAPPING else 0):
        before = dict(seats)
        for one, other in combinations(graph, 2):
            was = strain(one, other)
            seats[one], seats[other] = seats[other], seats[one]
            if strain(one, other) >= was:
                seats[one], seats[other] = seats[other], seats[one]
        if seats == before:
            break
    return seats
