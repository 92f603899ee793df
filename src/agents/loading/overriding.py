"""Lays a world's files over one another, key by key, to make one document of them.

Names and keys are merged; a list, a text or an effect is replaced whole, but for `as before`.
"""

from __future__ import annotations

from dataclasses import replace
from typing import NamedTuple

from agents.diagnostics import Problem, did_you_mean
from agents.language.names import fold
from agents.language.symbols import TRUTHS
from agents.loading import as_before, every_action, keys
from agents.loading.includes import WorldFile
from agents.loading.nodes import Mapping, Node, Pair, Scalar, Sequence
from agents.loading.reader import NodeReader, is_empty, items
from agents.loading.shapes import CHIEF_KEYS, Named, Removable, Shape, Table, shape_under, table_of

_OF_ONE_FILE = ("format", "include")


class _Given(NamedTuple):
    """What one file says under one key."""

    file: WorldFile
    key: Scalar
    node: Node


def merge(reader: NodeReader, files: list[WorldFile]) -> Node:
    roots = {file: every_action.written_out(reader, file.root) for file in files}
    mentions = [file for file in files if "before" in file.source.text.casefold()]
    extends = bool(mentions) and not any(as_before.is_a_name(file.root) for file in mentions)
    merged = _merged(_Merger(reader, extends), roots)
    if extends:
        strays: list[Problem] = []
        merged = as_before.without_strays(merged, strays, is_alone=len(files) == 1)
        reader.report(*strays)
    return merged


def _merged(merger: _Merger, roots: dict[WorldFile, Node]) -> Node:
    *included, own = roots.values()
    if not included:
        return own
    for root in roots.values():
        if not isinstance(root, Mapping) and not is_empty(root):
            return root  # for the reader to say what is wrong with it
    key = Scalar("", own.position, own.position.line)
    return merger.merge([_Given(file, key, root) for file, root in roots.items()], keys.WORLD, ())


class _Merger:
    def __init__(self, reader: NodeReader, extends: bool) -> None:
        self.reader = reader
        self.extends = extends  # whether `as before` may be met

    def merge(self, given: list[_Given], shape: Shape, path: tuple[str, ...]) -> Node:
        given = [each for each in given if not is_empty(each.node)] or given[:1]
        last_words = [each.node for each in _not_overridden(given)]
        if len(path) > 2 and all(isinstance(n, Sequence) and not n.items for n in last_words):
            return last_words[0]  # `joins: []` takes them away, as `hours: []` does
        if isinstance(shape, Named) and (len(given) > 1 or isinstance(shape.entry, Removable)):
            return self._names(given, shape.entry, path)
        table = table_of(shape)
        if table and len(given) > 1:
            lifted = [_with_keys(each, table) for each in given]
            if all(isinstance(each.node, Mapping) for each in lifted):
                return self._fields(lifted, table, path)
        return self._last_word(self._extended(given, path) if self.extends else given, path)

    def _extended(self, given: list[_Given], path: tuple[str, ...]) -> list[_Given]:
        """With each `as before` replaced. A file comes after all that it includes."""
        done: list[_Given] = []
        for each in given:
            below = [other for other in done if other.file in each.file.included]
            if below and any(map(as_before.is_as_before, items(each.node))):
                node = as_before.spliced(each.node, self._last_word(below, path))
                each = each._replace(node=node)
            done.append(each)
        return done

    def _last_word(self, given: list[_Given], path: tuple[str, ...]) -> Node:
        winner, *rivals = _not_overridden(given)
        for rival in rivals:
            if _plainly(rival.node) != _plainly(winner.node):
                self.reader.report(_clash(winner, rival, path))
        return winner.node

    def _names(self, given: list[_Given], entry: Shape, path: tuple[str, ...]) -> Node:
        groups: dict[str, list[_Given]] = {}
        for file, _, node in given:
            pairs = self.reader.entries(node, path[-1], table_of(entry))
            for name, value in pairs:
                if self.extends and as_before.is_as_before(name):
                    if not any(other.file in file.included for other in given):
                        self.reader.report(as_before.stray(name))
                    continue  # the included names are kept in any case
                groups.setdefault(fold(name.text), []).append(_Given(file, name, value))
        merged: list[Pair] = []
        for group in groups.values():
            if isinstance(entry, Removable):
                group = self._not_left_out(group, groups, path)
            if group:
                name = group[0].key
                node = self.merge(group, entry, (*path, name.text))
                merged.append((name, _ending_as(node, group[0].node)))
        first = given[0].node
        return Mapping(merged, first.position, first.last_line, flow=True)  # its layout is checked

    def _not_left_out(
        self, group: list[_Given], groups: dict[str, list[_Given]], path: tuple[str, ...]
    ) -> list[_Given]:
        kept = [each for each in group if not _is_no(each.node)]
        last_words = _not_overridden(group)
        if not (noes := [each for each in last_words if _is_no(each.node)]):
            return kept
        name = noes[0].key
        if not kept:
            message = f"`{name.text}` cannot be left out: no included file has it"
            others = (each[0].key.text for each in groups.values() if each is not group)
            self.reader.error(message, name.position, did_you_mean(name.text, others))
        elif rivals := [each for each in last_words if each not in noes]:
            self.reader.report(_clash(noes[0], rivals[0], (*path, name.text)))
        elif path == ("actions",):
            self.reader.hints[fold(name.text)] = (
                f"`{name.text}` is left out at {name.position}. Leave out what mentions it too, "
                f"or keep it from everyone: `{name.text}: {{who: []}}`."
            )
        return []

    def _fields(self, given: list[_Given], table: Table, path: tuple[str, ...]) -> Node:
        groups: dict[str, list[_Given]] = {}
        repeated: list[Pair] = []  # within one file: kept, for the reader to report
        for file, _, node in given:
            assert isinstance(node, Mapping)
            for key, value in node.pairs:
                group = groups.setdefault(fold(key.text), [])
                if group and group[-1].file is file:
                    repeated.append((key, value))
                else:
                    group.append(_Given(file, key, value))
        pairs = [
            (group[-1].key, self.merge(group, shape_under(table, name), (*path, name)))
            for name, group in groups.items()
            if path or name not in _OF_ONE_FILE
        ]
        last = given[-1].node
        assert isinstance(last, Mapping)
        return replace(last, pairs=pairs + repeated)


def _not_overridden(given: list[_Given]) -> list[_Given]:
    return [a for a in given if not any(a.file in b.file.included for b in given)]


def _with_keys(given: _Given, table: Table) -> _Given:
    node = given.node
    key = next((key for key in CHIEF_KEYS if key in table), None)
    if key is None or not isinstance(node, Scalar):
        return given
    pairs: list[Pair] = [(replace(node, text=key), node)]
    return given._replace(node=Mapping(pairs, node.position, node.last_line, flow=True))


def _ending_as(node: Node, first: Node) -> Node:
    """An entry stands where it was first declared, and its lines are shown from there."""
    return replace(node, last_line=first.last_line) if isinstance(node, Mapping) else node


def _is_no(node: Node) -> bool:
    return isinstance(node, Scalar) and TRUTHS.get(fold(node.text)) is False


def _plainly(node: Node) -> object:
    """Without its positions and its layout."""
    if isinstance(node, Mapping):
        return {fold(key.text): _plainly(value) for key, value in node.pairs}
    if isinstance(node, Sequence):
        items = [_plainly(item) for item in node.items]
        return items[0] if len(items) == 1 else items
    return " ".join(node.text.split())


def _clash(first: _Given, second: _Given, path: tuple[str, ...]) -> Problem:
    there = first.node.position
    message = f"two included files disagree on `{': '.join(path)}`"
    hint = f"The other is at {there}:\n  {there.source.line(there.line).strip()[:200]}\n"
    hint += "Keep one, or settle it in the file that includes both."
    return Problem(message, second.node.position, hint, "clash")
