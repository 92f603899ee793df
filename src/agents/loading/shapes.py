"""The shapes that a key's value can have. `keys` describes the whole format with them."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Value:
    """One name, number or expression."""

    examples: tuple[str, ...] = ()


@dataclass(frozen=True)
class Prose(Value):
    """A writer's own words, in which any character may be meant."""


@dataclass(frozen=True)
class YesOrNo:
    """`yes` or `no`."""


@dataclass(frozen=True)
class Version:
    """The number of the format."""


@dataclass(frozen=True)
class Signs:
    """A mapping from a map's signs, in which capitals count."""


@dataclass(frozen=True)
class Data:
    """A mapping of a host's own, with anything in it."""


@dataclass(frozen=True)
class Effects:
    """A list of lines, `if`s and `for each`s."""


@dataclass(frozen=True)
class ListOf:
    """One item needs no list round it."""

    item: Shape


@dataclass(frozen=True)
class Named:
    """A mapping from the writer's own names, or a list of those names alone."""

    entry: Shape


#: What a value stands for when it is given in place of keys. No table has both.
CHIEF_KEYS = ("start", "weight")


@dataclass(frozen=True)
class ValueOr:
    """A table, or one value that stands for its chief key."""

    table: Table


@dataclass(frozen=True)
class Removable:
    """A table, or `no` to leave out what an included file has."""

    table: Table


class Key(NamedTuple):
    name: str
    shape: Shape
    description: str
    #: What leaving it out means: a value as it would be typed, or where there is none, in words.
    default: str | None = None
    otherwise: str | None = None


class Table(Mapping[str, Key]):
    """A mapping with the format's own keys, in the order in which messages list them."""

    def __init__(self, name: str, *keys: Key) -> None:
        self.name = name
        self._keys = {key.name: key for key in keys}

    def __getitem__(self, name: str) -> Key:
        return self._keys[name]

    def __contains__(self, name: object) -> bool:
        return name in self._keys

    def __iter__(self) -> Iterator[str]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


Shape = (
    Value
    | YesOrNo
    | Version
    | Signs
    | Data
    | Effects
    | ListOf
    | Named
    | ValueOr
    | Removable
    | Table
)

_NO_KEYS = Table("")


def table_of(shape: Shape) -> Table:
    """The keys that a value of this shape has, if any. A list has none."""
    if isinstance(shape, ValueOr | Removable):
        return shape.table
    return shape if isinstance(shape, Table) else _NO_KEYS


def shape_under(shape: Shape, key: str) -> Shape:
    """Of what stands under a name or a key. Under an unknown key, a plain value."""
    if isinstance(shape, Named):
        return shape.entry
    table = table_of(shape)
    return table[key].shape if key in table else Value()
