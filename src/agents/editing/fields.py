"""The kinds of field that a form has, and the revisions that what is typed in each comes to."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, Generic, TypeVar

from agents.editing.manuscript import Manuscript, Revision, missing, rejected
from agents.editing.plain import (
    KeyPath,
    Plain,
    as_dict,
    as_list,
    is_within,
    shape_at,
    spelling,
)
from agents.language.names import fold
from agents.language.symbols import TRUTHS
from agents.loading.shapes import (
    CHIEF_KEYS,
    Effects,
    ListOf,
    Named,
    Prose,
    Shape,
    Value,
    ValueOr,
    YesOrNo,
    table_of,
)
from agents.model.world import World

T = TypeVar("T")

#: Lists whose items are long enough to want a line each, as effects and texts do.
_CONDITIONS = ("means", "when", "while", "stop when", "achieve")


@dataclass(frozen=True, eq=False)
class Field(Generic[T]):
    label: str
    #: The keys that lead to it from its entry.
    keys: KeyPath
    #: What it holds when the form opens.
    value: T
    _: KW_ONLY
    help: str = ""
    #: What an empty one shows.
    placeholder: str = ""
    #: What typing in it completes to.
    names: Sequence[str] = ()
    is_needed: bool = False

    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: T) -> Iterator[Revision]:
        raise NotImplementedError

    def covers(self, entry: KeyPath, path: KeyPath) -> bool:
        """Whether a mistake at that path is its own."""
        return is_within(path, (*entry, *self.keys))

    def note(self, manuscript: Manuscript, typed: T) -> str:
        """Anything that it will do, beyond what it shows."""
        return ""


def key_of(world: World, typed: str) -> str:
    """The desk shows what people and places are `called`, so that may be what is typed."""
    if fold(typed) in world.vocabulary.entities:
        return typed
    return next((key for key, name in world.called.items() if fold(name) == fold(typed)), typed)


class Line(Field[str]):
    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: str) -> Iterator[Revision]:
        path = (*entry, *self.keys)
        text = typed if isinstance(shape_at(path), Prose) else key_of(manuscript.world, typed)
        yield Revision(path, text or None)


class Words(Line):
    """A list on one line, with commas."""

    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: str) -> Iterator[Revision]:
        path, world = (*entry, *self.keys), manuscript.world
        given = (item for item in as_list(manuscript.value(path)) if isinstance(item, str))
        whole = {fold(name) for name in (*self.names, *world.called.values(), *given)}
        yield Revision(path, [key_of(world, item) for item in _split(typed, whole)] or None)


def _split(typed: str, whole: set[str]) -> Iterator[str]:
    """At commas, but not at those in brackets or in a known name."""
    pieces = typed.split(",")
    while pieces:
        joins = [",".join(pieces[:count]) for count in range(1, len(pieces) + 1)]
        known = [text for text in joins if fold(text) in whole]
        closed = (text for text in joins if text.count("(") <= text.count(")"))
        item = known[-1] if known else next(closed, joins[-1])
        pieces = pieces[item.count(",") + 1 :]
        if item.strip():
            yield item.strip()


class Flag(Field[bool]):
    def revisions(self, manuscript: Manuscript, entry: KeyPath, typed: bool) -> Iterator[Revision]:
        yield Revision((*entry, *self.keys), "yes" if typed else None)


class Lines(Field[list[Plain]]):
    """A line for each item. One that is more than a line of text is shown, and kept as it is."""

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[Plain]
    ) -> Iterator[Revision]:
        yield Revision((*entry, *self.keys), typed or None)


@dataclass(frozen=True, eq=False)
class Pairs(Field[list[tuple[str, Plain]]]):
    """A line for each name and its value. ``names`` and ``placeholder`` are for the name."""

    _: KW_ONLY
    value_names: Sequence[str] = ()
    #: What a name with no value is given, if anything is.
    usual: str = ""

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[tuple[str, Plain]]
    ) -> Iterator[Revision]:
        path = (*entry, *self.keys)
        old = as_dict(manuscript.value(path))
        new = self.checked(manuscript.world, path, typed)
        for name, value in new.items():
            was = old.get(spelling(name, old) or name)
            if isinstance(was, dict) and isinstance(value, str) and (chief := _chief_key(was)):
                new[name] = was | {chief: value}
        yield Revision(path, new or None)

    def checked(
        self, world: World, path: KeyPath, typed: list[tuple[str, Plain]]
    ) -> dict[str, Plain]:
        found: dict[str, Plain] = {}
        for name, value in typed:
            if not name:
                raise rejected(path, f"`{value}` needs a name on its left")
            if not (value or self.usual):
                raise missing(path, f"`{name}` needs a value on its right")
            if spelling(key_of(world, name), found):
                raise rejected(path, f"`{name}` is given twice", "Keep one.")
            value = value or self.usual
            found[key_of(world, name)] = key_of(world, value) if isinstance(value, str) else value
        return found


def _chief_key(value: dict[str, Plain]) -> str | None:
    return next((key for key in value if fold(key) in CHIEF_KEYS), None)


@dataclass(frozen=True, eq=False)
class Ticks(Field[list[str]]):
    """Some of ``choices``, each of which is a name and how it is shown."""

    choices: dict[str, str]

    def revisions(
        self, manuscript: Manuscript, entry: KeyPath, typed: list[str]
    ) -> Iterator[Revision]:
        path = (*entry, *self.keys)
        unticked = {fold(name) for name in self.choices if name not in typed}
        kept = [name for name in as_dict(manuscript.value(path)) if fold(name) not in unticked]
        added = [name for name in typed if not spelling(name, [*kept])]
        yield Revision(path, [*kept, *added] or None)


def ticked(choices: Iterable[str], value: Plain) -> list[str]:
    return [name for name in choices if spelling(name, value)]


@dataclass(frozen=True, eq=False)
class OneOf(Field[str]):
    choices: Sequence[str]


def field_for(
    shape: Shape, keys: KeyPath, value: Plain, names: Sequence[str], **details: Any
) -> Field[Any] | None:
    """The kind that suits a key. None for what only an editor can change."""
    key = str(keys[-1])
    label, items = details.pop("label", key.capitalize()), as_list(value)
    if isinstance(shape, YesOrNo):
        return Flag(label, keys, TRUTHS.get(fold(str(value)), False), help=details["help"])
    if isinstance(shape, Named):
        if not isinstance(shape.entry, Value | ValueOr):
            return None
        pairs = [(name, _chief_value(inner)) for name, inner in as_dict(value).items()]
        weight = table_of(shape.entry).get("weight")
        usual = weight.default if weight else None
        return Pairs(label, keys, pairs, names=names, usual=usual or "", **details)
    is_of_lines = isinstance(shape, ListOf) and (key in _CONDITIONS or bool(table_of(shape.item)))
    if is_of_lines or isinstance(shape, Effects):
        return Lines(label, keys, items, names=names, **details)
    if not isinstance(shape, Value | ListOf) or not all(map(is_one_line, items)):
        return None
    kind = Words if isinstance(shape, ListOf) else Line
    return kind(label, keys, ", ".join(map(str, items)), names=names, **details)


def is_one_line(value: Plain) -> bool:
    """Whether a field can show it, and give it back the same."""
    return isinstance(value, str) and value.isprintable() and value == value.strip() != ""


def _chief_value(value: Plain) -> Plain:
    return value[chief] if isinstance(value, dict) and (chief := _chief_key(value)) else value
