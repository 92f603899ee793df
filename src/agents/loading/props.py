"""The `things`, `secrets` and `events` sections."""

from __future__ import annotations

from dataclasses import replace
from itertools import pairwise

from agents.clock import Calendar, Moment
from agents.diagnostics import Span, mistake, slip_warning
from agents.language.symbols import PERSON, PLACE, Kind, Scope
from agents.language.typography import prose
from agents.loading import expressions, keys
from agents.loading.effects import read_effects
from agents.loading.naming import Entity
from agents.loading.nodes import Node, Scalar, Sequence
from agents.loading.reader import NodeReader, parsed, scalar, yes_or_no
from agents.loading.texts import read_texts
from agents.model.place import UNNAMED
from agents.model.props import Secret, Thing, WorldEvent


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
    return Thing(name.text, name.position, tags, facts, None if holder else place, holder)


def read_secret(reader: NodeReader, scope: Scope, entity: Entity) -> Secret:
    name, fields, tags, facts = entity
    known_by = tuple(sorted(expressions.people(reader, fields.get("known by"), scope)))
    text = name.text
    if typed := reader.optional(fields.get("text"), lambda n: scalar(n, "text", prose=True), None):
        text = prose(typed.phrase).strip(" \t\n")
        if "$" in text:
            span = Span(typed.phrase, 0, len(typed.text.rstrip()))
            scope.vocabulary.secret_texts[name.text] = span
    return Secret(name.text, name.position, tags, facts, known_by, text)


def read_event(
    reader: NodeReader, scope: Scope, calendar: Calendar, name: Scalar, node: Node
) -> WorldEvent:
    scope = replace(scope, actor=False)
    errors = len(reader.problems)
    fields = reader.fields(node, keys.EVENT, "an event")
    if not fields.keys() & {"at", "when"} and len(reader.problems) == errors:
        reader.error(f"the event `{name.text}` needs an `at` or a `when`", name.position)
    where = reader.optional(
        fields.get("where"), lambda n: expressions.expression(n, scope, PLACE), None
    )
    scope = replace(scope, placed="where" in fields)
    return WorldEvent(
        where=where,
        name=name.text,
        position=name.position,
        at=_moments(reader, fields.get("at"), calendar),
        when=expressions.condition(reader, fields.get("when"), scope.with_chance("at" in fields)),
        once=reader.optional(fields.get("once"), yes_or_no, False),
        effects=read_effects(reader, fields.get("effects"), scope, name.position),
        text=read_texts(reader, fields.get("text"), scope),
    )


def _moments(reader: NodeReader, node: Node | None, calendar: Calendar) -> tuple[Moment, ...]:
    def moment(item: Node) -> Moment:
        found = parsed(item, "a time", calendar.parse)
        if calendar.next(found) is None:
            raise mistake(f"this is before the story starts, at {calendar.show(0)}", item.position)
        return found

    moments = reader.each(node, moment)
    if isinstance(node, Sequence) and node.flow:
        for day, timed in pairwise(moments):
            if day.time is None and timed.time is not None and not (day.date and timed.date):
                message = "in brackets, a comma parts this day from the time after it"
                hint = "Give each day its time, with no comma between: `day 2 14:00`."
                reader.report(slip_warning(message, node.position, hint))
    return moments
