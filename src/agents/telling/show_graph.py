"""The graph of what enables what, as DOT and as Mermaid.

Nodes are numbered, so a writer's words stand only inside quoted labels, escaped.
"""

from __future__ import annotations

from collections.abc import Iterator

import networkx as nx

from agents.clock import show_duration
from agents.model.world import World
from agents.reasoning.enabling import Origin

_MOST_REASONS = 3
#: Graphviz reads backslashes and HTML entities even in a quoted label.
_DOT = str.maketrans({"\\": "\\\\", '"': '\\"', "&": "&amp;"})


def as_written(graph: nx.DiGraph[Origin], world: World) -> nx.DiGraph[Origin]:
    """With one node for each occasion, and none for mingling. A node's `notes` follow its name."""

    def merged(node: Origin) -> Origin:
        return Origin("action", node.name) if node.name in world.occasions else node

    mingling = {Origin("action", n) for n, a in world.actions.items() if a.supplied == "mingle"}
    result: nx.DiGraph[Origin] = nx.DiGraph()
    result.add_nodes_from((merged(node) for node in graph if node not in mingling), notes=())
    for source, target, data in graph.edges(data=True):
        if mingling.isdisjoint((source, target)):
            edge = merged(source), merged(target)
            result.add_edge(*edge)
            result.edges[edge].setdefault("reasons", []).extend(data["reasons"])
    for name, event in world.events.items():
        notes = [f"({', '.join(role.name for role in event.roles)})"] if event.roles else []
        if event.lasts:
            notes.append(f"{event.times}, for {show_duration(event.lasts)}")
        result.nodes[merged(Origin("event", name))]["notes"] = notes
    return result


def around(graph: nx.DiGraph[Origin], action: str) -> nx.DiGraph[Origin]:
    """An action, whatever leads to it, and whatever it leads to."""
    node, part = Origin("action", action), graph.copy()
    kept = {node} | nx.ancestors(graph, node) | nx.descendants(graph, node)
    part.remove_nodes_from(set(graph) - kept)
    return part


def dot(graph: nx.DiGraph[Origin], title: str) -> Iterator[str]:
    def quoted(*lines: str) -> str:
        return '"' + "\\n".join(_one_line(line).translate(_DOT) for line in lines) + '"'

    ids = _ids(graph)
    yield f"digraph {quoted(title)} {{"
    yield "  rankdir=LR;"
    for node, id in ids.items():
        label = quoted(node.name, *graph.nodes[node].get("notes", ()))
        shape = "box" if node.kind == "action" else "ellipse"
        yield f"  {id} [label={label}, shape={shape}];"
    for source, target, data in graph.edges(data=True):
        yield f"  {ids[source]} -> {ids[target]} [label={quoted(*_few(data['reasons']))}];"
    yield "}"


def mermaid(graph: nx.DiGraph[Origin]) -> Iterator[str]:
    def quoted(*lines: str) -> str:
        return '"' + "<br>".join("".join(map(_entity, _one_line(line))) for line in lines) + '"'

    ids = _ids(graph)
    yield "flowchart LR"
    for node, id in ids.items():
        label = quoted(node.name, *graph.nodes[node].get("notes", ()))
        yield f"  {id}[{label}]" if node.kind == "action" else f"  {id}([{label}])"
    for source, target, data in graph.edges(data=True):
        yield f"  {ids[source]} -->|{quoted(*_few(data['reasons']))}| {ids[target]}"


def _entity(character: str) -> str:
    """Mermaid reads HTML and Markdown in a label, so nearly all punctuation goes by number."""
    return character if character.isalnum() or character in " ,'" else f"#{ord(character)};"


def _ids(graph: nx.DiGraph[Origin]) -> dict[Origin, str]:
    return {node: f"n{number}" for number, node in enumerate(graph)}


def _few(reasons: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(reasons))
    return [*distinct[:_MOST_REASONS], "…"] if len(distinct) > _MOST_REASONS else distinct


def _one_line(text: str) -> str:
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
