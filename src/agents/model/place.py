"""Places, and the quickest ways between them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from agents.clock import Hours
from agents.diagnostics import Position
from agents.language.symbols import Value

if TYPE_CHECKING:
    import networkx as nx

#: The one place of a world that declares none. It is not None, which is `nowhere`.
UNNAMED = ""


@dataclass(frozen=True, eq=False)
class Place:
    name: str
    position: Position
    tags: tuple[str, ...] = ()
    open: Hours | None = None
    facts: tuple[Value, ...] = ()
    private: bool = False


class Routes(dict[str, dict[str, int]]):
    """``routes[origin][destination]`` is the journey in seconds, and absent if there is no way.

    Each origin is worked out the first time someone stands there.
    """

    def __init__(self, places: tuple[str, ...], paths: dict[tuple[str, str], int]) -> None:
        super().__init__()
        self.places, self.paths = places, paths
        self._stops: dict[tuple[str, str], list[tuple[int, str]]] = {}
        self._no_distance = dict.fromkeys(places, 0)

    @cached_property
    def graph(self) -> nx.Graph[str]:
        import networkx as nx  # slow to import, and many worlds have no paths

        graph: nx.Graph[str] = nx.Graph()
        graph.add_nodes_from(self.places)
        graph.add_weighted_edges_from((a, b, seconds) for (a, b), seconds in self.paths.items())
        return graph

    def __missing__(self, origin: str) -> dict[str, int]:
        if not self.paths:
            return self.setdefault(origin, self._no_distance)
        import networkx as nx

        lengths = nx.single_source_dijkstra_path_length(self.graph, origin)
        return self.setdefault(origin, {place: int(length) for place, length in lengths.items()})

    def journey(self, origin: str | None, destination: str | None) -> int | None:
        """Seconds by the quickest route; None if there is no way."""
        return None if origin is None or destination is None else self[origin].get(destination)

    def stops(self, origin: str, destination: str) -> list[tuple[int, str]]:
        """Each place passed after ``origin``, with the seconds it takes to get there."""
        if (origin, destination) not in self._stops:
            import networkx as nx

            path = nx.dijkstra_path(self.graph, origin, destination)
            self._stops[origin, destination] = [(self[origin][place], place) for place in path[1:]]
        return self._stops[origin, destination]
