"""Checks the words for things to come: an event with its roles, `scheduled`, and `is on`."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from agents.diagnostics import Span, did_you_mean, listed, mistake
from agents.language.inference import Inference
from agents.language.lexer import Lexeme
from agents.language.names import fold
from agents.language.parser import Syntax
from agents.language.symbols import (
    ACTION,
    YES_NO,
    EventSignature,
    Scope,
    Type,
    already_reported,
)
from agents.language.tree import Constant, Expr, OfOccasion, Scheduled


def schedulable(name: Lexeme, scope: Scope) -> EventSignature:
    vocabulary, position = scope.vocabulary, name.span.position
    event = vocabulary.events.get(name.value)
    if event and event.is_locked:
        return event
    if event:
        message = f"`{event.name}` happens by itself, so it is never scheduled"
        raise mistake(message, position, "Give the event `locked: yes`.")
    if name.value in vocabulary.broken or "events" in vocabulary.broken:
        raise already_reported()
    hint = did_you_mean(name.value, [each.name for each in vocabulary.events.values()])
    if name.value in vocabulary.actions:
        hint = f"That is an action. Schedule an event whose effect is `NAME must {name.span.text}`."
    hint = hint or "Declare it under `events:`, with `roles` or with `locked: yes`."
    raise mistake(f"there is no event called `{name.span.text}`", position, hint)


def first_roles(
    checker: Inference, name: str, roles: Mapping[str, Type], given: Sequence[Syntax]
) -> tuple[Expr, ...]:
    """Who or what fills them, for the event or the action called ``name``."""
    if len(given) > len(roles):
        has = f"only {listed(f'`{role}`' for role in roles)}" if roles else "no roles"
        raise mistake(f"`{name}` has {has} to fill", given[len(roles)].span.position)
    return tuple(map(checker.expect, given, roles.values()))


def check_scheduled(checker: Inference, syntax: Syntax, given: Sequence[Syntax]) -> Expr:
    """`scheduled(EVENT, a)`; or `scheduled(EVENT (a))`, as it is written in `schedule`."""
    named, *rest = given
    if named.rule not in ("name", "call"):
        raise mistake("`scheduled` needs the name of an event", named.span.position)
    event = schedulable(named.name, checker.scope)
    fillers = first_roles(checker, event.name, event.roles, [*named.values, *rest])
    return Scheduled(syntax.span, YES_NO, event.name, fillers)


def check_is_on(span: Span, subject: Expr, scope: Scope) -> Expr | None:
    """None if ``subject`` is no occasion."""
    if not (isinstance(subject, Constant) and subject.type == ACTION and subject.value):
        return None
    event = scope.vocabulary.events.get(fold(subject.value))
    if event is None or not event.is_occasion:
        return None
    return OfOccasion(span, YES_NO, "is_on", event.name, None)
