"""Places, and the quickest ways between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING, Any

from agents.clock import MINUTE, Hours
from agents.diagnostics import Position
from agents.language.symbols import Value

if TYPE_CHECKING:
    import networkx as nx

#: The one place of a world that declares none. It is not None, which is `nowhere`.
UNNAMED = ""
_MOST_KEPT = 3_000_000  # journeys: all those of a map of 40 × 40, in about 85 MB


@dataclass(frozen=True, eq=False)
class Place:
    name: str
    position: Position
    tags: tuple[str, ...] = ()
    open: Hours | None = None
    facts: tuple[Value, ...] = ()
    private: bool = False
    open_elsewhere: Position | None = None  # where another file has overridden `open`
    data: dict[str, Any] = field(default_factory=dict)  # for the host

    @property
    def open_position(self) -> Position:
        return self.open_elsewhere or self.position


@dataclass(frozen=True)
class Grid:
    """A world's `map`. Both tables are indexed by row and then column."""

    step: int  # seconds
    signs: tuple[tuple[str, ...], ...]
    #: The place at each square, or None for a wall. A declared place may have several squares.
    squares: tuple[tuple[str | None, ...], ...]

    @cached_property
    def locations(self) -> dict[str, tuple[int, int]]:
        """The row and column of each place's first square."""
        found: dict[str, tuple[int, int]] = {}
        for y, row in enumerate(self.squares):
            for x, place in enumerate(row):
                if place:
                    found.setdefault(place, (y, x))
        return found

    def neighbours(self) -> Iterator[tuple[str, str]]:
        """Each two places that share an edge."""
        for line in (*self.squares, *zip(*self.squares, strict=False)):
            yield from ((a, b) for a, b in pairwise(line) if a and b and a != b)


def column_letters(column: int) -> str:
    """A to Z, and then AA."""
    more, letter = divmod(column, len(ascii_uppercase))
    return (column_letters(more - 1) if more else "") + ascii_uppercase[letter]


class Routes(dict[str, dict[str, int]]):
    """``routes[origin][destination]`` is the journey in seconds, and absent if there is no way.

    Each origin is worked out the first time someone stands there. A path serves for the way back
    too, unless ``paths`` has that as well.
    """

    def __init__(self, places: tuple[str, ...], paths: dict[tuple[str, str], int]) -> None:
        super().__init__()
        self.places, self.paths = places, paths
        self._stops: dict[tuple[str, str], list[tuple[int, str]]] = {}
        self._no_distance = dict.fromkeys(places, 0)

    @cached_property
    def graph(self) -> nx.Graph[str]:
        """Which places are joined. It has no times, since each way may take its own."""
        import networkx as nx  # slow to import, and no run needs it

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.places)
        graph.add_edges_from(self.paths)
        return graph

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether every journey takes as long as the one back."""
        return all(self.paths.get((b, a), time) == time for (a, b), time in self.paths.items())

    def __missing__(self, origin: str) -> dict[str, int]:
        if not self.paths:
            return self.setdefault(origin, self._no_distance)
        if len(self) * len(self.places) > _MOST_KEPT:
            del self[next(iter(self))]
        return self.setdefault(origin, self._dijkstra(origin))

    @cached_property
    def _neighbours(self) -> dict[str, dict[str, int]]:
        """The seconds along each path, in each direction."""
        neighbours: dict[str, dict[str, int]] = {place: {} for place in self.places}
        for (a, b), seconds in self.paths.items():
            neighbours[a][b] = seconds
            neighbours[b].setdefault(a, seconds)
        return neighbours

    def _dijkstra(self, origin: str) -> dict[str, int]:
        """In the order reached. Importing NetworkX for this would take longer than most runs."""
        found: dict[str, int] = {}
        distances = [0]  # a heap, with a bucket of places for each
        buckets = {0: [origin]}
        while distances:
            distance = heappop(distances)
            for place in buckets.pop(distance):
                if place in found:
                    continue
                found[place] = distance
                for neighbour, seconds in self._neighbours[place].items():
                    if neighbour not in found:
                        further = distance + seconds
                        if further not in buckets:
                            buckets[further] = []
                            heappush(distances, further)
                        buckets[further].append(neighbour)
        return found

    def minutes(self, first: str | None, second: str | None) -> float:
        """`distance`, from the first to the second."""
        if first not in self and self.is_symmetric:  # the other end's routes may be known
            first, second = second, first
        seconds = self.journey(first, second)
        return math.inf if seconds is None else seconds / MINUTE

    def nearest(self, origin: str | None, places: Sequence[str]) -> str | None:
        """The first of equals; ``origin`` if none can be reached."""
        journeys = {} if origin is None else self[origin]
        return min(filter(journeys.__contains__, places), key=journeys.__getitem__, default=origin)

    def journey(self, origin: str | None, destination: str | None) -> int | None:
        """Seconds by the quickest route; None if there is no way."""
        return None if origin is None or destination is None else self[origin].get(destination)

    def stops(self, origin: str, destination: str) -> list[tuple[int, str]]:
        """Each place passed after ``origin``, with the seconds it takes to get there."""
        if (origin, destination) not in self._stops:
            self._stops[origin, destination] = self._trace_back(origin, destination)
        return self._stops[origin, destination]

    def _trace_back(self, origin: str, place: str) -> list[tuple[int, str]]:
        """Of equally quick ways into a place, it takes the one from the place reached first."""
        times, neighbours = self[origin], self._neighbours
        order = {name: index for index, name in enumerate(times)}
        stops = []
        while place != origin:
            stops.append((times[place], place))
            before = [
                p for p in neighbours[place] if times[p] + neighbours[p][place] == times[place]
            ]
            place = min(before, key=order.__getitem__)
        return stops[::-1]
