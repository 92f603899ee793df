"""`as before`: in an including file's list, it stands for the list that is included."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agents.diagnostics import Problem
from agents.language.names import fold
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import items

WORDS = "as before"
_NEVER_WORDS = ("means", "effects", "costs")


def is_as_before(node: Node) -> bool:
    """In quotes, it is only those words."""
    return isinstance(node, Scalar) and node.plain and fold(node.text) == WORDS


def is_a_name(root: Node) -> bool:
    """Whether a file declares something that is so called, which then keeps its name."""
    keys = (key for node in _walk(root) if isinstance(node, Mapping) for key, _ in node.pairs)
    return any(fold(key.text) == WORDS for key in keys)


def spliced(own: Node, included: Node) -> Node:
    """With the first `as before` replaced. Only one is, or a chain of files could double it up."""
    found = items(own)
    at = next(index for index, item in enumerate(found) if is_as_before(item))
    if len(found) == 1:
        return included
    # What is a slip between brackets is none after a dash, so neither is held to the other's rules.
    is_flow = all(isinstance(node, Sequence) and node.flow for node in (own, included))
    whole = [*found[:at], *items(included), *found[at + 1 :]]
    return Sequence(whole, own.position, own.last_line, is_flow)


def without_strays(node: Node, problems: list[Problem], is_alone: bool, key: str = "") -> Node:
    """Any that is left after merging stands for nothing. Each is reported, and left out.

    In a file that includes none, it may be a text, a tag or a name like any other.
    """
    if isinstance(node, Mapping):
        pairs = [
            (name, without_strays(value, problems, is_alone, fold(name.text)))
            for name, value in node.pairs
        ]
        return replace(node, pairs=pairs)
    if isinstance(node, Scalar):
        return node
    kept = node.items
    if not is_alone or key in _NEVER_WORDS:
        problems += map(stray, filter(is_as_before, node.items))
        kept = [item for item in node.items if not is_as_before(item)]
    return replace(node, items=[without_strays(item, problems, is_alone) for item in kept])


def stray(item: Node) -> Problem:
    message = "`as before` stands for an included list, and there is none for it here"
    hint = "It goes once, in a list that an included file has under the same names and keys. "
    return Problem(message, item.position, f"{hint}For the words, use quotes.")


def _walk(node: Node) -> Iterator[Node]:
    yield node
    if isinstance(node, Mapping):
        for _, value in node.pairs:
            yield from _walk(value)
    elif isinstance(node, Sequence):
        for item in node.items:
            yield from _walk(item)
