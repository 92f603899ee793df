"""The first pass over a world: declaring the names and tags that the rest may speak of."""

from __future__ import annotations

import re
from typing import NamedTuple

from agents.diagnostics import Phrase
from agents.language.names import fold
from agents.language.symbols import (
    OWNER_OF_FACTS,
    PERSON,
    PLACE,
    Kind,
    Type,
    Value,
    check_name,
)
from agents.language.typography import prose
from agents.loading import keys
from agents.loading.cast import CastEntry
from agents.loading.goals import gather_goal
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, scalar
from agents.loading.shapes import Table
from agents.loading.traits import TraitReader
from agents.loading.variables import Declarations


class NamedAction(NamedTuple):
    name: Scalar
    node: Node
    fields: Fields
    tags: tuple[str, ...]


class Entity(NamedTuple):
    """What places, things and secrets have in common."""

    name: Scalar
    fields: Fields
    tags: tuple[str, ...]
    facts: tuple[Value, ...]


class Namer:
    def __init__(self, reader: NodeReader, declarations: Declarations) -> None:
        self.reader, self.declarations = reader, declarations
        self.vocabulary = declarations.scope.vocabulary
        self.called: dict[str, str] = {}
        self.about: dict[str, str] = {}

    def _declare(self, name: Phrase, type: Type) -> None:
        with self.reader.guard():
            self.vocabulary.add_entity(name, type)
            return
        self.vocabulary.broken.add(fold(name.text))

    def _tag(self, tags: list[Phrase], kind: Kind, bearer: str) -> tuple[str, ...]:
        for tag in tags:
            self.reader.attempt(self.vocabulary.add_tag, tag, kind, bearer)
        return tuple(dict.fromkeys(tag.text for tag in tags))

    def _tags_in(self, fields: Fields) -> list[Phrase]:
        return [tag.phrase for tag in self.reader.names(fields.get("tags"), "a tag")]

    def entities(
        self, node: Node | None, section: str, type: Type, table: Table
    ) -> list[tuple[Scalar, Fields]]:
        entries = self.reader.entries(node, section, table)
        for name, _ in entries:
            self._declare(name.phrase, type)
        named = [(name, self.reader.fields(value, table, str(type))) for name, value in entries]
        for name, fields in named:
            self._read_called(fields.get("called"), {name.text: ""})
            self._read_about(fields.get("about"), [name.text])
        return named

    def squares(self, named: list[tuple[Scalar, Fields]]) -> list[tuple[Scalar, Fields]]:
        for name, _ in named:
            self._declare(name.phrase, PLACE)
        return named

    def _read_called(self, node: Node | None, suffixes: dict[str, str]) -> None:
        """``suffixes`` has, for each name that ``node`` is shown for, its number in a crowd."""
        if node and (given := self.reader.attempt(scalar, node, "a name", prose=True)):
            with self.reader.guard():
                shown = " ".join(filter(None, re.split(r"[ \t\n]+", given.text)))
                check_name(Phrase(shown, given.position), "`called`", frozenset())
                self.called |= {name: shown + suffix for name, suffix in suffixes.items()}

    def _read_about(self, node: Node | None, names: list[str]) -> None:
        given = node and self.reader.attempt(scalar, node, "text", prose=True)
        if given and (words := prose(given.phrase).strip()):
            self.about |= dict.fromkeys(names, words)

    def with_facts(self, named: list[tuple[Scalar, Fields]], type: Type) -> list[Entity]:
        owner = OWNER_OF_FACTS[type.kind]
        given = [self.declarations.facts(owner, n.text, fields.get("facts")) for n, fields in named]
        for name, _ in named:
            self.reader.count_values(
                len(self.declarations.by_owner[owner]), name.position, "its facts"
            )
        return [
            Entity(
                name,
                fields,
                self._tag(self._tags_in(fields), type.kind, name.text),
                self.declarations.all_facts(owner, facts),
            )
            for (name, fields), facts in zip(named, given, strict=True)
        ]

    def cast(self, cast: list[CastEntry], traits: TraitReader) -> dict[str, tuple[str, ...]]:
        own = {
            entry: traits.as_tags(self._tags_in(entry.fields), entry.fields.get("traits"))
            for entry in dict.fromkeys([*cast, *(layer for each in cast for layer in each.lineage)])
        }
        for entry in own:
            if entry.is_tag:
                own[entry].insert(0, entry.name.phrase)
        tags = {}
        for entry in cast:
            for tag in own[entry]:  # known even where nobody bears it yet
                self.reader.attempt(self.vocabulary.add_tag, tag, Kind.PERSON)
            inherited = traits.settled([tag for layer in entry.lineage for tag in own[layer]])
            self.reader.count_values(
                10 * len(inherited) * len(entry.members), entry.name.position, "tags"
            )
            self._read_called(
                entry.fields.get("called"),
                {each.text: each.text.removeprefix(entry.name.text) for each in entry.members},
            )
            described = [each.fields["about"] for each in entry.lineage if "about" in each.fields]
            if described:
                self._read_about(described[-1], [each.text for each in entry.members])
            if "called" in entry.fields and entry.is_type and "count" not in entry.fields:
                message = "`called` names one character or a crowd, and a type is neither"
                self.reader.error(message, entry.fields["called"].position)
            for member in entry.members:
                self._declare(member, PERSON)
                tags[member.text] = self._tag(inherited, Kind.PERSON, member.text)
        return tags

    def actions(self, section: Node | None) -> list[NamedAction]:
        found = []
        for name, node in self.reader.entries(section, "actions", keys.ACTION):
            fields = self.reader.fields(gather_goal(self.reader, node), keys.ACTION, "an action")
            found.append(self.action(name, node, fields))
        return found

    def action(self, name: Scalar, node: Node, fields: Fields) -> NamedAction:
        self.reader.attempt(self.vocabulary.add_action, name.phrase)
        tags = self._tag(self._tags_in(fields), Kind.ACTION, name.text)
        return NamedAction(name, node, fields, tags)
