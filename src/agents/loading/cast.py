"""Who is in the cast: the `characters` and `types` sections, with crowds counted out."""

from __future__ import annotations

from dataclasses import dataclass

from agents.diagnostics import Phrase, did_you_mean, mistake
from agents.language.names import fold
from agents.loading import keys
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, items, scalar

MAX_CAST = 10_000
MAX_LIKE_DEPTH = 32


@dataclass(eq=False)
class CastEntry:
    """What the file says of one character, crowd or type."""

    name: Scalar
    fields: Fields
    is_type: bool
    #: The types it is like, the most general first, and then itself.
    lineage: tuple[CastEntry, ...] = ()
    members: tuple[Phrase, ...] = ()

    @property
    def is_tag(self) -> bool:
        """A type's name, or a crowd's, is a tag of its members."""
        return self.is_type or "count" in self.fields


def read_cast(reader: NodeReader, characters: Node | None, types: Node | None) -> list[CastEntry]:
    """Characters first, in cast order; then the crowd of each type with a `count`."""
    cast = [*_entries(reader, characters, "character"), *_entries(reader, types, "type")]
    _fill_in(reader, cast, _types(cast), 0)
    return cast


def read_spawned(reader: NodeReader, node: Node, cast: list[CastEntry]) -> CastEntry:
    """One more, who may be like a character as well as a type."""
    names = {fold(n.text): each for each in cast for n in (each.name.phrase, *each.members)}
    (entry,) = _entries(reader, node, "character")
    _fill_in(reader, [entry], names | _types(cast), sum(len(each.members) for each in cast))
    return entry


def _entries(reader: NodeReader, section: Node | None, what: str) -> list[CastEntry]:
    return [
        CastEntry(name, reader.fields(node, keys.CHARACTER, f"a {what}"), what == "type")
        for name, node in reader.entries(section, f"{what}s", keys.CHARACTER)
    ]


def _types(cast: list[CastEntry]) -> dict[str, CastEntry]:
    return {fold(entry.name.text): entry for entry in cast if entry.is_type}


def _fill_in(
    reader: NodeReader, entries: list[CastEntry], known: dict[str, CastEntry], size: int
) -> None:
    """Each one's lineage and members. ``size`` is that of the cast before them."""
    for entry in entries:
        _find_lineage(reader, entry, known, ())
        count = reader.optional(entry.fields.get("count"), _count, 0 if entry.is_type else 1)
        size += count
        if size > MAX_CAST:
            raise reader.refuse(
                f"a cast may have at most {MAX_CAST:,} characters", entry.name.position
            )
        name = entry.name
        numbered = (Phrase(f"{name.text} {n + 1}", name.position) for n in range(count))
        entry.members = tuple(numbered) if entry.is_tag else (name.phrase,)


def _count(node: Node) -> int:
    text = scalar(node, "a number").text
    if not (text.isascii() and text.isdecimal()):
        raise mistake(f"`count` is a whole number, such as 20, not `{text}`", node.position)
    return int(text.lstrip("0")[:12] or 0)


def _find_lineage(
    reader: NodeReader, entry: CastEntry, types: dict[str, CastEntry], heirs: tuple[CastEntry, ...]
) -> None:
    if entry.lineage:
        return
    ancestors: list[CastEntry] = []
    for node in items(entry.fields.get("like")):
        with reader.guard():
            name = scalar(node, "the name of a type").text
            if not (parent := types.get(fold(name))):
                if fold(name) in reader.skipped:
                    continue
                hint = did_you_mean(name, (type.name.text for type in types.values()))
                raise mistake(f"there is no type called `{name}`", node.position, hint)
            if parent is entry or parent in heirs:
                raise mistake(f"`{name}` would be like itself", node.position)
            if len(heirs) < MAX_LIKE_DEPTH:
                _find_lineage(reader, parent, types, (*heirs, entry))
            if not parent.lineage or len({*ancestors, *parent.lineage}) > MAX_LIKE_DEPTH:
                raise mistake(
                    f"one may be like at most {MAX_LIKE_DEPTH} types in all", node.position
                )
            ancestors += parent.lineage
    entry.lineage = (*dict.fromkeys(ancestors), entry)
