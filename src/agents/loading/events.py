"""The `events` section."""

from __future__ import annotations

from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from agents.clock import Calendar, Moment, each_weekday
from agents.diagnostics import mistake, slip_warning
from agents.language.names import fold
from agents.language.symbols import PLACE, Collection, EventSignature, Kind, Scope
from agents.language.tree import Constant, Expr
from agents.loading import expressions, keys
from agents.loading.effects import read_effects
from agents.loading.guests import read_guests
from agents.loading.nodes import Node, Scalar, Sequence
from agents.loading.reader import Fields, NodeReader, items, parsed, scalar, yes_or_no
from agents.loading.roles import MAX_ROLES
from agents.loading.texts import read_texts
from agents.model.action import Role
from agents.model.event import WorldEvent
from agents.model.place import UNNAMED

_KINDS_OF_ROLE = ("people", "places", "things", "secrets", "news")
_OF_AN_OCCASION = ("guests", "attend", "tags")


class NamedEvent(NamedTuple):
    name: Scalar
    node: Node
    fields: Fields
    roles: tuple[Role, ...]
    is_locked: bool

    @property
    def is_occasion(self) -> bool:
        return "lasts" in self.fields

    def binding_roles(self, scope: Scope) -> Scope:
        for role in self.roles:
            scope = scope.binding(role.name, role.collection.member)
        return scope


def declare_events(reader: NodeReader, scope: Scope, section: Node | None) -> list[NamedEvent]:
    """Before anything is read that may schedule one. Those with unsound roles are left out."""
    found = []
    for name, node in reader.entries(section, "events", keys.EVENT):
        errors = len(reader.problems)
        fields = reader.fields(node, keys.EVENT, "an event")
        entries = reader.entries(fields.get("roles"), "roles")
        roles = [reader.attempt(_role, scope, fields, *entry) for entry in entries[:MAX_ROLES]]
        if entries[MAX_ROLES:]:
            reader.error(f"an event may have at most {MAX_ROLES} roles", name.position)
        if not all(roles):
            scope.vocabulary.broken.add(fold(name.text))
            continue
        is_locked = bool(roles) or reader.optional(fields.get("locked"), yes_or_no, False)
        event = NamedEvent(name, node, fields, tuple(filter(None, roles)), is_locked)
        if len(reader.problems) == errors:
            _refuse_mismatches(reader, event)
        types = {role.name: role.collection.member for role in event.roles}
        scope.vocabulary.add_event(EventSignature(name.text, types, is_locked, event.is_occasion))
        found.append(event)
    return found


def _role(scope: Scope, fields: Fields, name: Scalar, node: Node) -> Role:
    scope.vocabulary.check_free(name.phrase, "role")
    key = fold(scalar(node, "a collection, such as `people`").text)
    if key not in _KINDS_OF_ROLE:
        message = "an event’s role is filled by whoever schedules it, so it needs only its kind"
        hint = "Write `people`, `places`, `things`, `secrets` or `news`. `when` has the rest."
        raise mistake(message, node.position, hint)
    if key == "news" and "lasts" in fields:
        hint = "Schedule another event for the news."
        raise mistake("an occasion cannot carry `news`", node.position, hint)
    return Role(name.text, Collection(key))


def _refuse_mismatches(reader: NodeReader, event: NamedEvent) -> None:
    name, fields = event.name, event.fields
    if not event.is_occasion:
        for key in filter(fields.__contains__, _OF_AN_OCCASION):
            hint = "Give the event a length, such as `lasts: 4 h`."
            reader.error(f"only an occasion has `{key}`", fields[key].position, hint)
        if not (event.is_locked or fields.keys() & {"at", "when"}):
            hint = "For one that an effect will `schedule`, write `locked: yes`."
            reader.error(f"the event `{name.text}` needs an `at` or a `when`", name.position, hint)
    elif "when" in fields:
        message = "an occasion has no `when`, since its guests must know when to set out"
        hint = "Give it an `at` and `locked: yes`, and `schedule` it from an event with the `when`."
        reader.error(message, fields["when"].position, hint)
    elif "at" not in fields:
        hint = "Write `at: 11:00`, or `at: Saturday 20:00`."
        reader.error(f"the occasion `{name.text}` needs an `at`", name.position, hint)


def read_event(
    reader: NodeReader, scope: Scope, calendar: Calendar, event: NamedEvent
) -> WorldEvent:
    name, fields = event.name, event.fields
    with_roles = event.binding_roles(scope)
    scope = replace(with_roles, actor=False)
    where = reader.optional(
        fields.get("where"), lambda n: expressions.expression(n, scope, PLACE), None
    )
    if event.is_occasion and "where" not in fields:
        where = _only_place(reader, scope, name)
    scope = replace(scope, placed=event.is_occasion or "where" in fields)
    return WorldEvent(
        where=where,
        name=name.text,
        position=name.position,
        roles=event.roles,
        locked=event.is_locked,
        at=_moments(reader, fields.get("at"), calendar),
        when=expressions.condition(reader, fields.get("when"), scope.with_chance("at" in fields)),
        once=reader.optional(fields.get("once"), yes_or_no, False),
        effects=read_effects(reader, fields.get("effects"), scope, name.position),
        text=read_texts(reader, fields.get("text"), scope),
        lasts=reader.optional(fields.get("lasts"), lambda n: expressions.seconds(n, scope), None),
        guests=read_guests(reader, fields.get("guests"), with_roles),
        times=_as_typed(fields.get("at")),
        guest_list=_as_typed(fields["guests"]) or "none" if "guests" in fields else "everyone",
    )


def _as_typed(node: Node | None) -> str:
    typed = (each.text for each in items(node) if isinstance(each, Scalar))
    return " ".join(", ".join(typed).split())


def _only_place(reader: NodeReader, scope: Scope, occasion: Scalar) -> Expr:
    place, *others = scope.vocabulary.named(Kind.PLACE) or [UNNAMED]
    if others and "where" not in reader.skipped:
        message = f"the occasion `{occasion.text}` needs a `where`, for its guests to go to"
        reader.error(message, occasion.position, f"Write `where: {place}`, or another place.")
    return Constant(expressions.span_at(occasion.position, place), PLACE, place)


def _moments(reader: NodeReader, node: Node | None, calendar: Calendar) -> tuple[Moment, ...]:
    def one_item(item: Node) -> list[Moment]:
        found = parsed(item, "a time", lambda text: [*map(calendar.parse, each_weekday(text))])
        if calendar.next(found[0]) is None:
            raise mistake(f"this is before the story starts, at {calendar.show(0)}", item.position)
        return found

    moments = tuple(chain.from_iterable(reader.each(node, one_item)))
    if isinstance(node, Sequence) and node.flow:
        for day, timed in pairwise(moments):
            if day.time is None and timed.time is not None and not (day.date and timed.date):
                message = "in brackets, a comma parts this day from the time after it"
                hint = "Give each day its time, with no comma between: `day 2 14:00`."
                reader.report(slip_warning(message, node.position, hint))
    return moments
