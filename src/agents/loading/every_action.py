"""`every action`: keys that count as typed in each action of the same file that lacks them."""

from __future__ import annotations

from dataclasses import replace

from agents.language.names import fold
from agents.loading import keys
from agents.loading.nodes import Mapping, Node, Pair, pairs_of
from agents.loading.reader import NodeReader, is_empty

SECTION = "every action"


def written_out(reader: NodeReader, root: Node) -> Node:
    """One file, without the section. It goes before merging, so that it reaches no other file."""
    given = [(key, node) for key, node in pairs_of(root) if fold(key.text) == SECTION]
    if not given or not isinstance(root, Mapping):
        return root
    _, section = reader.unrepeated(given)[0]
    known = reader.fields(section, keys.ACTION, f"`{SECTION}`")
    usual = [(key, node) for key, node in pairs_of(section) if known.get(fold(key.text)) is node]
    pairs = [
        (key, _actions(reader, node, usual) if fold(key.text) == "actions" else node)
        for key, node in root.pairs
        if fold(key.text) != SECTION
    ]
    return replace(root, pairs=pairs)


def _actions(reader: NodeReader, section: Node, usual: list[Pair]) -> Node:
    if is_empty(section):
        return section
    if not isinstance(section, Mapping):
        entries = reader.entries(section, "actions", keys.ACTION)
        section = Mapping(entries, section.position, section.last_line, flow=True)
    return replace(section, pairs=[(name, _with(node, usual)) for name, node in section.pairs])


def _with(own: Node, usual: list[Pair]) -> Node:
    """A `goal` is filled in key by key. Any other key of its own stands whole."""
    if is_empty(own):
        return Mapping(usual, own.position, own.last_line, flow=True)
    if not isinstance(own, Mapping):
        return own
    lacking = {fold(key.text): (key, node) for key, node in usual}
    pairs = []
    for key, node in own.pairs:
        shared = lacking.pop(fold(key.text), None)
        is_goal = shared and fold(key.text) == "goal"
        pairs.append((key, _with(node, pairs_of(shared[1])) if shared and is_goal else node))
    return replace(own, pairs=[*pairs, *lacking.values()])
