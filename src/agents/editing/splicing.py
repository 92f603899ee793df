"""Finds the splices that make a document say something else, touching only what differs."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from agents.diagnostics import Position, WorldError
from agents.editing.plain import Plain, parts, plain
from agents.editing.saved_text import SavedText, Splice, unsafe
from agents.editing.typing_out import Typist
from agents.loading.document import read_document
from agents.loading.nodes import Mapping, Node, Scalar, Sequence

_COLON = re.compile(r" *:")
_DASH = re.compile(r"-(?:\s|#.*)*\Z")
_SHARED = "this is shared with another part of the file, by `&` and `*`"


class _Entry(NamedTuple):
    """A pair or an item, and the stretch of text that it takes up, with its dash if it has one."""

    key: Scalar | None
    value: Node
    start: int
    end: int


class _Wanted(NamedTuple):
    key: str | None
    value: Plain
    #: The entry that is to become it, if there is one.
    entry: _Entry | None


def rewritten(text: SavedText, wanted: Plain) -> SavedText:
    """Raises UnsafeEdit unless it then reads as ``wanted``."""
    root, _ = read_document(text.source)
    if plain(root) == wanted:
        return text
    if not (isinstance(root, Mapping) and isinstance(wanted, dict)):
        raise unsafe(Position(text.source), "this file has no keys to add to")
    splices = list(_Splicer(text, root).collection(root, wanted))
    result = text.spliced(splices)
    with suppress(WorldError):
        if plain(read_document(result.source)[0]) == wanted:
            return result
    cause = "the file is laid out in a way that storyday cannot safely change"
    raise unsafe(text.source.position(splices[0].start if splices else 0), cause)


class _Splicer:
    def __init__(self, saved: SavedText, root: Mapping) -> None:
        self.source, self.text = saved.source, saved.source.text
        self.typist = Typist(_usual_indent(root), saved.can_hold)

    def collection(self, node: Mapping | Sequence, value: Plain) -> Iterator[Splice]:
        entries = self._entries(node)
        wanted = _paired(entries, value)
        for each in wanted:
            if each.entry and plain(each.entry.value) != each.value:
                yield from self._changing(each.entry, each.value, node.flow)
        if len(wanted) != len(entries) or not all(each.entry for each in wanted):
            if any(before.end > after.start for before, after in pairwise(entries)):
                raise unsafe(node.position, _SHARED)
            regroup = self._in_brackets if node.flow else self._in_lines
            yield from regroup(entries, wanted)

    # One value

    def _changing(self, entry: _Entry, value: Plain, in_brackets: bool) -> Iterator[Splice]:
        node = entry.value
        start = node.position.index
        is_alias = start < entry.start or self.text[start:].startswith("*")
        if self.text[start:].startswith("&") and not is_alias:
            raise unsafe(node.position, _SHARED)
        if not is_alias and not isinstance(node, Scalar) and self._can_become(node, value):
            yield from self.collection(node, value)
        elif entry.key:
            yield from self._replacing_value(entry, entry.key, value, in_brackets)
        elif is_alias:
            raise unsafe(self.source.position(entry.start), _SHARED)
        elif in_brackets or isinstance(value, str):
            yield Splice(start, entry.end, self._inline(value, start, in_brackets))
        else:
            lines = self.typist.item(value, self._margin(entry))
            yield Splice(entry.start, entry.end, "\n".join(lines).lstrip())

    def _can_become(self, node: Mapping | Sequence, value: Plain) -> bool:
        """By changes to its entries. In brackets, one of those must be left to build on."""
        if not value or not isinstance(value, dict if isinstance(node, Mapping) else list):
            return False
        return not node.flow or any(each.entry for each in _paired(self._entries(node), value))

    def _replacing_value(
        self, entry: _Entry, key: Scalar, value: Plain, in_brackets: bool
    ) -> Iterator[Splice]:
        after_key = self._end(key)
        colon = _COLON.match(self.text, after_key)
        after_colon = colon.end() if colon else after_key
        line_end = self._line_end(after_colon)
        old = self.text[after_colon : min(entry.end, line_end)]
        is_below = not old.strip() or old.lstrip().startswith("#")
        gap = " " if is_below else old[: len(old) - len(old.lstrip())] or " "
        start = after_colon + len(gap)

        fits = in_brackets or self.typist.fits(value, self.source.position(after_colon).column)
        if isinstance(value, dict) and value and not (in_brackets or self._margin(entry)):
            fits = False  # a section
        beside, below = "", ""
        if in_brackets and value is None:
            beside = f"{gap}{{}}"
        elif not fits:
            lines = self.typist.lines(value, self._margin(entry) + self.typist.indent)
            below = "".join(f"\n{line}" for line in lines)
        elif value is not None:
            beside = gap + self._inline(value, start, in_brackets)
        if not colon:
            beside = f":{beside}"

        # A comment beside the key stays beside it.
        if is_below and not in_brackets:
            yield Splice(after_colon, after_colon, beside)
            yield Splice(line_end, self._line_end(entry.end), below)
        else:
            yield Splice(after_colon, entry.end, beside)
            yield Splice(self._line_end(entry.end), self._line_end(entry.end), below)

    def _inline(self, value: Plain, start: int, in_brackets: bool) -> str:
        """A text keeps the quotes of the one that it replaces."""
        sign = self.text[start : start + 1]
        if isinstance(value, str) and sign in ('"', "'"):
            return self.typist.scalar(value, quote=sign)
        return self.typist.inline(value, in_brackets=in_brackets)

    # Entries that come and go

    def _in_lines(self, entries: list[_Entry], wanted: list[_Wanted]) -> Iterator[Splice]:
        margin = self._margin(entries[0])
        is_spaced = any("\n\n" in self.text[a.end : b.start] for a, b in pairwise(entries))
        parting = "\n\n" if is_spaced else "\n"
        kept = [each.entry for each in wanted if each.entry]
        for before, new in _runs(wanted):
            typed = parting.join(self._lines(each, margin) for each in new)
            if before:
                end = self._line_end(before.end)
                yield Splice(end, end, parting + typed)
            else:
                start = (kept or entries)[0].start
                if self._starts_its_line(start):
                    yield Splice(
                        start - margin, start - margin, typed + (parting if kept else "\n")
                    )
                else:
                    yield Splice(start, start, f"{typed.lstrip()}\n{' ' * margin}")
        gone = [entry for entry in entries if entry not in kept]
        if gone[:1] == entries[:1] and not self._starts_its_line(entries[0].start):
            # It shares its line with a dash, which passes to the first entry that is left.
            heir = kept[0].start if kept else self._line_end(entries[-1].end)
            yield Splice(entries[0].start, heir)
            gone = [entry for entry in gone if entry.start > heir]
        for entry in gone:
            yield self._removing_lines(entry, bool(kept))

    def _lines(self, wanted: _Wanted, margin: int) -> str:
        if wanted.key is None:
            return "\n".join(self.typist.item(wanted.value, margin))
        return "\n".join(self.typist.pair(wanted.key, wanted.value, margin))

    def _removing_lines(self, entry: _Entry, has_others: bool) -> Splice:
        """With a blank line that would be left beside another, or at the end of the file."""
        start = entry.start - self._margin(entry)
        end = min(self._line_end(entry.end) + 1, len(self.text))
        if has_others and self.text[:start].endswith("\n\n") and self.text[end : end + 1] in "\n":
            start -= 1
        return Splice(start, end)

    def _in_brackets(self, entries: list[_Entry], wanted: list[_Wanted]) -> Iterator[Splice]:
        kept = [each.entry for each in wanted if each.entry]
        for before, new in _runs(wanted):
            typed = ", ".join(map(self._in_a_row, new))
            if before:
                yield Splice(before.end, before.end, f", {typed}")
            else:
                yield Splice(kept[0].start, kept[0].start, f"{typed}, ")
        for entry, following in pairwise(entries):
            if entry not in kept and entry.start < kept[-1].start:
                gap = Splice(entry.start, following.start)
            elif entry.start >= kept[-1].start:
                gap = Splice(entry.end, following.end)
            else:
                continue
            if "#" in self.text[entry.end : following.start]:
                raise unsafe(self.source.position(entry.end), "a comment here would be lost")
            yield gap

    def _in_a_row(self, wanted: _Wanted) -> str:
        if wanted.key is None:
            return self.typist.inline(wanted.value, in_brackets=True)
        return self.typist.pair_in_brackets(wanted.key, wanted.value)

    # Where things are

    def _entries(self, node: Mapping | Sequence) -> list[_Entry]:
        if isinstance(node, Mapping):
            return [self._pair(key, value) for key, value in node.pairs]
        entries: list[_Entry] = []
        for item in node.items:
            floor = entries[-1].end if entries else node.position.index
            start, end = item.position.index, self._end(item)
            if start < floor:  # an alias
                start = self.text.rindex("*", floor, end)
            if not node.flow and (dash := _DASH.search(self.text, floor, start)):
                start = dash.start()
            entries.append(_Entry(None, item, start, end))
        return entries

    def _pair(self, key: Scalar, value: Node) -> _Entry:
        end = self._end(value)
        if end == self._end(key) and (colon := _COLON.match(self.text, end)):
            end = colon.end()
        return _Entry(key, value, key.position.index, end)

    def _end(self, node: Node) -> int:
        """A `|` or `>` text takes in the blank lines after it, but they are not part of it here."""
        return len(self.text[: Position(self.source, *node.end).index].rstrip())

    def _line_end(self, index: int) -> int:
        return self.source.line_starts[self.source.position(index).line] - 1

    def _margin(self, entry: _Entry) -> int:
        return self.source.position(entry.start).column - 1

    def _starts_its_line(self, index: int) -> bool:
        return not self.text[self.text.rfind("\n", 0, index) + 1 : index].strip()


def _paired(entries: list[_Entry], value: Plain) -> list[_Wanted]:
    """Pairs go by their keys. Items go by what is the same, and between those, by their order."""
    if isinstance(value, dict):
        by_key = {entry.key.text: entry for entry in entries if entry.key}
        return [_Wanted(key, inner, by_key.get(key)) for key, inner in value.items()]
    assert isinstance(value, list)
    old, new = [repr(plain(entry.value)) for entry in entries], list(map(repr, value))
    becomes: dict[int, _Entry] = {}
    for _, first, end, new_first, new_end in SequenceMatcher(None, old, new, False).get_opcodes():
        becomes |= zip(range(new_first, new_end), entries[first:end], strict=False)
    return [_Wanted(None, item, becomes.get(index)) for index, item in enumerate(value)]


def _runs(wanted: list[_Wanted]) -> Iterator[tuple[_Entry | None, list[_Wanted]]]:
    """Each run of new entries, with the old one that it follows."""
    before, run = None, []
    for each in wanted:
        if not each.entry:
            run.append(each)
            continue
        if run:
            yield before, run
        before, run = each.entry, []
    if run:
        yield before, run


def _usual_indent(root: Mapping) -> int:
    nested = (node for path, node in parts(root) if len(path) == 1 and isinstance(node, Mapping))
    steps = (node.position.column - root.position.column for node in nested if not node.flow)
    return next((step for step in steps if step > 0), 2)
