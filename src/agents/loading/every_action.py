"""`every action`: keys that count as typed in each action of the same file that lacks them."""

from __future__ import annotations

from dataclasses import replace

from agents.language.names import fold
from agents.loading import keys
from agents.loading.nodes import Mapping, Node, Pair, Scalar, Sequence, pairs_of
from agents.loading.reader import NodeReader, is_empty

SECTION = "every action"


def written_out(reader: NodeReader, root: Node) -> Node:
    """One file, without the section. It goes before merging, so that it reaches no other file."""
    section = next((node for key, node in pairs_of(root) if fold(key.text) == SECTION), None)
    if section is None or not isinstance(root, Mapping):
        return root
    known = reader.fields(section, keys.ACTION, f"`{SECTION}`")
    usual = [(key, node) for key, node in pairs_of(section) if known.get(fold(key.text)) is node]
    pairs = [
        (key, _actions(node, usual) if fold(key.text) == "actions" else node)
        for key, node in root.pairs
        if node is not section
    ]
    return replace(root, pairs=pairs)


def _actions(section: Node, usual: list[Pair]) -> Node:
    if isinstance(section, Mapping):
        return replace(section, pairs=[(name, _with(node, usual)) for name, node in section.pairs])
    names = section.items if isinstance(section, Sequence) else [section]
    if is_empty(section) or not all(isinstance(name, Scalar) for name in names):
        return section  # for the reader to say what is wrong with it
    pairs = [(name, _bare(name, usual)) for name in names if isinstance(name, Scalar)]
    return Mapping(pairs, section.position, section.last_line, flow=True)


def _bare(at: Node, usual: list[Pair]) -> Node:
    return Mapping(usual, at.position, at.last_line, flow=True)


def _with(own: Node, usual: list[Pair]) -> Node:
    """A `goal` is filled in key by key. Any other key of its own stands whole."""
    if is_empty(own):
        return _bare(own, usual)
    if not isinstance(own, Mapping):
        return own
    lacking = {fold(key.text): (key, node) for key, node in usual}
    pairs = []
    for key, node in own.pairs:
        shared = lacking.pop(fold(key.text), None)
        is_goal = shared and fold(key.text) == "goal"
        pairs.append((key, _with(node, pairs_of(shared[1])) if shared and is_goal else node))
    return replace(own, pairs=[*pairs, *lacking.values()])
