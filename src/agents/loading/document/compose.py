"""Builds nodes from PyYAML's events, within limits, noticing what YAML would misread in silence."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import yaml

from agents.diagnostics import Position, Problem, Source
from agents.language.names import fold
from agents.loading import keys, nodes
from agents.loading.document import commas, dialect, signs
from agents.loading.document.lines import MAX_DEPTH, Slip, too_deep
from agents.loading.document.syntax_errors import explain
from agents.loading.nodes import End, Mapping, Node, Scalar

MAX_NODES = 200_000
MAX_VALUE_LENGTH = 20_000
_CHARACTERS_PER_NODE = 20  # so that repeating a long text counts for more than repeating a word

_NULLS = ("~", "null", "Null", "NULL")
_CURLY = re.compile(r"[“”„]([^“”„]+)[“”]|‘([^‘]+)’")


def compose(source: Source, lines: Sequence[str]) -> tuple[Node, list[Problem]]:
    """``lines`` are the source's, some perhaps mended. Raises Slip."""
    try:
        return _compose(source, lines, is_respelt=False)
    except _NeedsRespelling:
        return _compose(source, dialect.respelt(lines), is_respelt=True)


def _compose(source: Source, lines: Sequence[str], is_respelt: bool) -> tuple[Node, list[Problem]]:
    composer = _Composer(source, lines, is_respelt, null_is_a_name=False)
    root = composer.document()
    if composer.named_null:
        composer = _Composer(source, lines, is_respelt, null_is_a_name=True)
        root = composer.document()
    return root, composer.problems


def count_nodes(node: Node) -> int:
    """Its size, as `MAX_NODES` counts it."""
    if isinstance(node, Scalar):
        return 1 + len(node.text) // _CHARACTERS_PER_NODE
    parts = node.items if isinstance(node, nodes.Sequence) else chain.from_iterable(node.pairs)
    return 1 + sum(map(count_nodes, parts))


class _NeedsRespelling(Exception):
    """libyaml has stopped at what `dialect` may have another spelling for."""


class _Anchored(NamedTuple):
    node: Node
    size: int
    height: int


class _Composer:
    def __init__(
        self, source: Source, lines: Sequence[str], is_respelt: bool, null_is_a_name: bool
    ) -> None:
        self.is_respelt = is_respelt
        self.source, self.lines, self.null_is_a_name = source, lines, null_is_a_name
        self.events: Iterator[yaml.Event] = yaml.parse("\n".join(lines), Loader=yaml.CSafeLoader)
        self.problems: list[Problem] = []
        self.anchors: dict[str, _Anchored] = {}
        self.idle_anchors: dict[str, Position] = {}  # on texts, where `&` may be the writer's
        self.brackets: list[Position] = []
        self.path: list[str] = []  # the keys that lead to the node in hand
        self.size = self.deepest = 0
        self.named_null = False

    def document(self) -> Node:
        root: Node = Scalar("", Position(self.source), 1)
        try:
            for event in self.events:
                if isinstance(event, yaml.NodeEvent):
                    node = self._node(event, "", 0)
                    if _is_blank(root):
                        root = node
                    elif not _is_blank(node):
                        hint = "Delete the line of `---` or `...` above, or start it with `#`."
                        raise Slip("this starts a second document", node.position, hint)
        except yaml.MarkedYAMLError as error:
            if error.problem in dialect.SYMPTOMS and not self.is_respelt:
                raise _NeedsRespelling from None
            bracket = self.brackets[-1] if self.brackets else None
            raise explain(error, self.source, self.lines, bracket) from None
        for position in self.idle_anchors.values():
            raise signs.leading(position, self.lines, bracketed=False)
        return root

    def _node(self, event: yaml.NodeEvent, key: str, depth: int) -> Node:
        """``key`` is the nearest one that the node is a value of."""
        assert event.start_mark
        position = Position(self.source, event.start_mark.line + 1, event.start_mark.column + 1)
        if isinstance(event, yaml.AliasEvent):
            # It starts where its anchor is, which is what errors point to.
            return replace(self._alias(event.anchor or "", position, key, depth), end=_end(event))
        if tag := getattr(event, "tag", None):
            signs.check_tag(tag, position, self.lines, bool(self.brackets), key)
        size, deepest, self.deepest = self.size, self.deepest, depth
        self._count(1 + len(getattr(event, "value", "")) // _CHARACTERS_PER_NODE, depth, position)
        if isinstance(event, yaml.ScalarEvent):
            scalar = self._scalar(event, position, key)
            self.problems += signs.doubtful_numbers(scalar, key)
            node: Node = scalar
        else:
            assert isinstance(event, yaml.CollectionStartEvent)
            node = self._collection(event, position, key, depth + 1)
        if event.anchor:
            self.anchors[event.anchor] = _Anchored(node, self.size - size, self.deepest - depth)
            if isinstance(node, Scalar) and node.plain and signs.is_text(key, ""):
                self.idle_anchors[event.anchor] = position
        self.deepest = max(deepest, self.deepest)
        return node

    def _count(self, size: int, depth: int, position: Position) -> None:
        self.size, self.deepest = self.size + size, max(self.deepest, depth)
        if depth > MAX_DEPTH:
            raise too_deep(position)
        if self.size > MAX_NODES:
            message = f"a file may hold at most {MAX_NODES:,} keys and values"
            hint = "Each `*alias` counts as all that it repeats." if self.anchors else None
            raise Slip(message, position, hint, code="limit")

    def _alias(self, name: str, position: Position, key: str, depth: int) -> Node:
        if name not in self.anchors:
            if signs.is_text(key, ""):
                raise signs.leading(position, self.lines, bool(self.brackets))
            message = f"`*{name}` repeats what is marked `&{name}`, and nothing before it is"
            raise Slip(message, position, "If the star is meant, put the value in quotes.")
        self.idle_anchors.pop(name, None)
        node, size, height = self.anchors[name]
        self._count(size, depth + height, position)
        return node

    def _scalar(self, event: yaml.ScalarEvent, position: Position, key: str) -> Scalar:
        assert event.end_mark
        text, end = event.value, event.end_mark
        if len(text) > MAX_VALUE_LENGTH:
            message = f"one value may have at most {MAX_VALUE_LENGTH:,} characters"
            raise Slip(message, position, code="limit")
        if event.style in ("|", ">"):  # its end mark may be at the start of the line after
            last_line = end.line + 1 if end.column else end.line
            return Scalar(text, position, max(position.line, last_line), False, _end(event))
        scalar = Scalar(text, position, end.line + 1, not event.style, _end(event))
        if event.style:
            signs.check_quoted(scalar, self.lines, bool(self.brackets))
            return scalar
        if warning := signs.dropped_text(scalar, self.lines, end.column, key):
            self.problems.append(warning)
        curly = _CURLY.fullmatch(text)
        if curly and not signs.is_text(key, text):
            return replace(scalar, text=curly[1] or curly[2], plain=False)
        return scalar

    def _collection(
        self, event: yaml.CollectionStartEvent, position: Position, key: str, depth: int
    ) -> Node:
        flow, is_list = bool(event.flow_style), isinstance(event, yaml.SequenceStartEvent)
        if flow:
            self.brackets.append(position)
        entries: list[commas.Entry] = []
        while isinstance(child := next(self.events), yaml.NodeEvent):
            item = self._node(child, key if is_list else "", depth)
            value = None
            if is_list:
                self.named_null |= isinstance(item, Scalar) and item.text in _NULLS[1:]
            else:
                value = self._value(self._key(item, key, position, flow), depth, flow)
            entries.append((item, value))
        last_line = max((n.last_line for entry in entries[-1:] for n in entry if n), default=0)
        last_line = max(last_line, position.line)
        end = _end(child) if flow else (entries[-1][1] or entries[-1][0]).end
        if flow:
            self.brackets.pop()
            entries = commas.rejoin(entries, key, self.problems)
        if is_list:
            return nodes.Sequence([item for item, _ in entries], position, last_line, flow, end)
        pairs = _merged([self._pair(*entry) for entry in entries])
        return Mapping(pairs, position, last_line, flow, end)

    def _key(self, item: Node, outer: str, opening: Position, flow: bool) -> Scalar:
        if not isinstance(item, Scalar):
            if signs.is_text(outer, ""):
                outer_brackets = self.brackets[:-1] if flow else self.brackets
                raise signs.leading(opening, self.lines, bool(outer_brackets))
            hint = "If the brackets are part of the name, put it in quotes."
            raise Slip("a name cannot be a list or a `{…}`", item.position, hint)
        self.named_null |= item.text.casefold() == "null"
        if not flow and not signs.is_text(outer, item.text):
            signs.check_key(item, self.lines)
        return item

    def _value(self, key: Scalar, depth: int, flow: bool) -> Node | None:
        event = next(self.events)
        assert isinstance(event, yaml.NodeEvent)
        name = key.text.casefold()
        is_only_a_name = keys.is_prose(name) and not keys.has_keys(map(fold, self.path))
        self.path.append(name)
        value = self._node(event, "" if is_only_a_name else name, depth)
        self.path.pop()
        if isinstance(value, Scalar) and value.plain:
            if value.text == "~" or (value.text in _NULLS and not self.null_is_a_name):
                return replace(value, text="")
            if not value.text:  # libyaml places it at whatever comes next
                return None if flow else replace(key, text="", plain=True)
        return value

    def _pair(self, key: Node, value: Node | None) -> tuple[Scalar, Node]:
        assert isinstance(key, Scalar)
        return (key, value) if value else signs.split_tight(key, self.problems)


def _end(event: yaml.Event) -> End:
    assert event.end_mark
    return event.end_mark.line + 1, event.end_mark.column + 1


def _is_blank(node: Node) -> bool:
    return isinstance(node, Scalar) and node.is_empty


def _merged(pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
    """`<<: *other` brings in the keys that are not given here."""
    if not any(key.text == "<<" and key.plain for key, _ in pairs):
        return pairs
    taken = {fold(key.text) for key, _ in pairs}
    merged = []
    for key, value in pairs:
        if key.text != "<<" or not key.plain:
            merged.append((key, value))
            continue
        for other in value.items if isinstance(value, nodes.Sequence) else [value]:
            if not isinstance(other, Mapping):
                raise Slip("`<<` takes `key: value` lines, or a `*name` for some", key.position)
            fresh = [pair for pair in other.pairs if fold(pair[0].text) not in taken]
            merged += fresh
            taken.update(fold(name.text) for name, _ in fresh)
    return merged
