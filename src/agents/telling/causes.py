"""A graph of causes as a tree of text."""

from __future__ import annotations

from collections.abc import Hashable, Iterator
from typing import TYPE_CHECKING

from agents.explaining.causes import ROOT
from agents.telling.table import Line

if TYPE_CHECKING:
    import networkx as nx

#: A line, with the moment and the character it speaks of, for a reader who wants to go there.
TreeLine = tuple[Line, int | None, str | None]


def lines(graph: nx.DiGraph[Hashable]) -> Iterator[TreeLine]:
    root = graph.nodes[ROOT]
    yield (
        Line(f"{graph.graph['when'][root['t']]}  {root['text']}", "heading"),
        root["t"],
        root["who"],
    )
    if not graph.pred[ROOT]:
        yield Line("└─ nothing that has happened bears on it", "working"), None, None
    yield from _below(graph, ROOT, "", set())


def _below(
    graph: nx.DiGraph[Hashable], effect: Hashable, indent: str, told: set[Hashable]
) -> Iterator[TreeLine]:
    found = list(graph.pred[effect].items())
    for number, (cause, edge) in enumerate(found, 1):
        node, last = graph.nodes[cause], number == len(found)
        if node["kind"] == "value":
            text = f"{edge['made_it']} because {node['text']}{_source(graph, cause)}"
            role = "option"
        else:
            change = f"  ({edge['change']})" if edge["change"] else ""
            again = ", as above" if cause in told and graph.pred[cause] else ""
            text, role = (
                f"{graph.graph['when'][node['t']]}  {node['text']}{change}{again}",
                "working",
            )
        yield Line(f"{indent}{'└─' if last else '├─'} {text}", role), node["t"], node["who"]
        if cause not in told:
            told.add(cause)
            yield from _below(graph, cause, indent + ("   " if last else "│  "), told)


def _source(graph: nx.DiGraph[Hashable], value: Hashable) -> str:
    node = graph.nodes[value]
    if node.get("set_by_host"):
        return ", which the host set"
    if node.get("untraced"):
        return ", which is not traced further"
    if not graph.pred[value]:
        return ", with the passing of time" if node["drifts"] else ", which no event helped"
    return f" (and at least {node['more']} lesser causes)" if node["more"] else ""
