"""Places, and the quickest ways between them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from heapq import heappop, heappush
from itertools import pairwise
from string import ascii_uppercase
from typing import TYPE_CHECKING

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
        import networkx as nx  # slow to import, and many worlds have no paths

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.places)
        graph.add_edges_from(self.paths)
        return graph

    @cached_property
    def is_symmetric(self) -> bool:
        """Whether every journey takes as long as the one back."""
        return all(self.paths.get((b, a), time) == time for (a, b), time in self.paths.items())

    def step(self, origin: str, neighbour: str) -> int:
        """Seconds along the path that joins them, in this direction."""
        way = (origin, neighbour) if (origin, neighbour) in self.paths else (neighbour, origin)
        return self.paths[way]

    def __missing__(self, origin: str) -> dict[str, int]:
        if not self.paths:
            return self.setdefault(origin, self._no_distance)
        if len(self) * len(self.places) > _MOST_KEPT:
            del self[next(iter(self))]
        return self.setdefault(origin, self._dijkstra(origin))

    @cached_property
    def _neighbours(self) -> dict[str, list[tuple[str, int]]]:
        neighbours: dict[str, list[tuple[str, int]]] = {place: [] for place in self.places}
        for (a, b), seconds in self.paths.items():
            neighbours[a].append((b, seconds))
            if (b, a) not in self.paths:
                neighbours[b].append((a, seconds))
        return neighbours

    def _dijkstra(self, origin: str) -> dict[str, int]:
        """With a bucket for each distance. Importing NetworkX would take longer than most runs."""
        found: dict[str, int] = {}
        buckets, distances, neighbours = {0: [origin]}, [0], self._neighbours
        while distances:
            distance = heappop(distances)
            for place in buckets.pop(distance):
                if place not in found:
                    found[place] = distance
                    for neighbour, seconds in neighbours[place]:
                        if neighbour not in found:
                            if (further := distance + seconds) not in buckets:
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
            import networkx as nx

            path = nx.dijkstra_path(
                self.graph, origin, destination, lambda a, b, _: self.step(a, b)
            )
            self._stops[origin, destination] = [(self[origin][place], place) for place in path[1:]]
        return self._stops[origin, destination]
