"""The `things` and `secrets` sections."""

from __future__ import annotations

from agents.diagnostics import Span
from agents.language.symbols import PERSON, PLACE, Kind, Scope
from agents.language.typography import prose
from agents.loading import expressions
from agents.loading.host_data import read_data
from agents.loading.naming import Entity
from agents.loading.reader import NodeReader, scalar
from agents.model.place import UNNAMED
from agents.model.props import Secret, Thing


def read_thing(reader: NodeReader, scope: Scope, entity: Entity) -> Thing:
    name, fields, tags, facts = entity
    first = next(iter(scope.vocabulary.named(Kind.PLACE)), UNNAMED)
    place = reader.optional(
        fields.get("place"), lambda n: expressions.starting_value(n, scope, PLACE), first
    )
    holder = reader.optional(
        fields.get("holder"), lambda n: expressions.starting_value(n, scope, PERSON), None
    )
    if holder and "place" in fields:
        hint = "A thing that is held is wherever its holder is."
        reader.error(
            "a thing has a `place` or a `holder`, not both", fields["place"].position, hint
        )
    data = read_data(reader, fields)
    return Thing(name.text, name.position, tags, facts, None if holder else place, holder, data)


def read_secret(reader: NodeReader, scope: Scope, entity: Entity) -> Secret:
    name, fields, tags, facts = entity
    known_by = expressions.people(reader, fields.get("known by"), scope)
    text = name.text
    if typed := reader.optional(fields.get("text"), lambda n: scalar(n, "text", prose=True), None):
        text = prose(typed.phrase).strip(" \t\n")
        if "$" in text:
            span = Span(typed.phrase, 0, len(typed.text.rstrip()))
            scope.vocabulary.secret_texts[name.text] = span
    return Secret(name.text, name.position, tags, facts, known_by, text)
