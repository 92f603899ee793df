"""A document as texts, lists and dicts, with a path to each part."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Position
from agents.language.names import fold
from agents.loading import keys
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.shapes import (
    CHIEF_KEYS,
    ListOf,
    Named,
    Shape,
    Value,
    ValueOr,
    shape_under,
    table_of,
)

#: None is a key with nothing after it, and "" is an empty text in quotes.
Plain = None | str | list["Plain"] | dict[str, "Plain"]
#: Keys and names, as in `("actions", "eat", "base")`; a number is a place in a list.
KeyPath = tuple[str | int, ...]


class Dashed(list[Plain]):
    """A list with a line for each item."""


def plain(node: Node) -> Plain:
    if isinstance(node, Mapping):
        return {key.text: plain(value) for key, value in node.pairs}
    if isinstance(node, Sequence):
        return (list if node.flow else Dashed)(map(plain, node.items))
    return None if node.is_empty else node.text


def as_list(value: Plain) -> list[Plain]:
    """One bare item will do for a list."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def as_dict(value: Plain) -> dict[str, Plain]:
    """A list of names will do for a mapping."""
    found: dict[str, Plain] = {}
    for item in as_list(value):
        if isinstance(item, dict):
            found |= item
        elif isinstance(item, str):
            found[item] = None
    return found


def spelling(name: str, value: Plain) -> str | None:
    """How a mapping spells a name, if it has it."""
    folded = fold(name)
    return next((key for key in as_dict(value) if fold(key) == folded), None)


def value_at(value: Plain, path: KeyPath) -> Plain:
    for step in path:
        if isinstance(step, int):
            value = as_list(value)[step] if step < len(as_list(value)) else None
        else:
            value = as_dict(value).get(spelling(step, value) or step)
    return value


def has(value: Plain, path: KeyPath) -> bool:
    """Even with nothing after it."""
    parent, step = value_at(value, path[:-1]), path[-1]
    return step < len(as_list(parent)) if isinstance(step, int) else bool(spelling(step, parent))


def folded(path: KeyPath) -> KeyPath:
    return tuple(fold(step) if isinstance(step, str) else step for step in path)


def is_within(path: KeyPath, outer: KeyPath) -> bool:
    return folded(path[: len(outer)]) == folded(outer)


def shape_at(path: KeyPath) -> Shape:
    shape: Shape = keys.WORLD
    for step in path:
        shape = _shape_under(shape, step)
    return shape


def _shape_under(shape: Shape, step: str | int) -> Shape:
    if isinstance(step, str):
        return shape_under(shape, fold(step))
    return shape.item if isinstance(shape, ListOf) else Value()


def with_value(old: Plain, path: KeyPath, new: Plain, shape: Shape = keys.WORLD) -> Plain:
    """A copy. What is there keeps its spelling and its order."""
    if not path:
        return new
    step, rest = path[0], path[1:]
    if isinstance(old, str) and isinstance(shape, ValueOr):
        old = {key: old for key in CHIEF_KEYS if key in shape.table}
    inner = with_value(value_at(old, (step,)), rest, new, _shape_under(shape, step))
    if isinstance(step, int):
        return [*as_list(old)[:step], inner, *as_list(old)[step + 1 :]]
    key = spelling(step, old)
    if isinstance(old, Dashed) and isinstance(shape, Named):
        return _among_dashes(old, key or step, inner)
    pairs = list(as_dict(old).items())
    if key:
        return dict(pairs) | {key: inner}
    pairs.insert(_place_for(step, [name for name, _ in pairs], shape), (step, inner))
    return dict(pairs)


def _among_dashes(names: Dashed, name: str, value: Plain) -> Dashed:
    """It stays a list, so that the other names' lines stay as they are."""
    entry: Plain = name if value is None else {name: value}
    found = Dashed(names)
    for index, item in enumerate(names):
        if name in as_dict(item):
            found[index] = item | {name: value} if isinstance(item, dict) else entry
            return found
    return Dashed([*names, entry])


def _place_for(key: str, given: list[str], shape: Shape) -> int:
    """A name goes last. One of the format's keys goes after those that it follows in its table."""
    order = list(table_of(shape))
    if key not in order:
        return len(given)
    earlier = {*order[: order.index(key)]} - {"goal"}  # which reads best last
    return max((place for place, name in enumerate(given, 1) if fold(name) in earlier), default=0)


def without(old: Plain, path: KeyPath) -> Plain:
    """A copy. A mapping that loses its last key is None."""
    if not has(old, path):
        return old
    parent, step = value_at(old, path[:-1]), path[-1]
    rest: Plain
    if isinstance(step, int):
        rest = [item for index, item in enumerate(as_list(parent)) if index != step]
    else:
        rest = _without_name(parent, spelling(step, parent))
    return with_value(old, path[:-1], rest or None)


def _without_name(value: Plain, name: str | None) -> Plain:
    if isinstance(value, list):
        return type(value)(filter(None, (_without_name(item, name) for item in value)))
    if isinstance(value, dict):
        return {key: inner for key, inner in value.items() if key != name}
    return None if value == name else value


def parts(
    node: Node, path: KeyPath = (), shape: Shape = keys.WORLD
) -> Iterator[tuple[KeyPath, Node]]:
    """Every key and value with its path, in the order of the document."""
    yield path, node
    if isinstance(node, Mapping):
        for key, value in node.pairs:
            yield (*path, key.text), key
            yield from parts(value, (*path, key.text), _shape_under(shape, key.text))
    elif isinstance(node, Sequence):
        for index, item in enumerate(node.items):
            if not isinstance(shape, Named):
                yield from parts(item, (*path, index), _shape_under(shape, index))
            elif isinstance(item, Scalar):
                yield (*path, item.text), item
            else:
                yield from parts(item, path, shape)


def path_to(root: Node, at: Position) -> KeyPath:
    """Of the last key or value to start by then."""
    wanted = at.line, at.column
    starts = (((node.position.line, node.position.column), path) for path, node in parts(root))
    earlier = [(start, path) for start, path in starts if start <= wanted]
    return max(earlier, key=lambda each: each[0], default=(wanted, ()))[1]
