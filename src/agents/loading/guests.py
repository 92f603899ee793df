"""An occasion's `guests`, as one condition of `me`."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import Span
from agents.language import lookup
from agents.language.checker import read_expression
from agents.language.names import fold
from agents.language.symbols import PERSON, YES_NO, Kind, Scope
from agents.language.tree import Compare, Constant, Expr, Let, Local, Logic, Tagged
from agents.loading import expressions
from agents.loading.nodes import Node
from agents.loading.reader import NodeReader, scalar

_NARROWED = re.compile(r"(?:(?P<member>.+?)\s+in\s+)?people\s+where\b\s*", re.IGNORECASE)
_EVERYONE = ("everyone", "everybody", "people")


def read_guests(reader: NodeReader, node: Node | None, scope: Scope) -> Expr | None:
    """``scope`` has the occasion's roles. Those who fill them are guests, listed or not."""
    if node is None:
        return None
    listed = reader.each(node, lambda item: _guest(item, replace(scope, here=False)))
    words = ", ".join(each.span.text for each in listed) or "none"
    span = expressions.span_at(node.position, f"to be among its guests ({words})")
    cast = [_fills(span, slot, scope) for slot, (_, t) in enumerate(scope.locals) if t == PERSON]
    return Logic(span, YES_NO, "or", (*cast, *listed, Constant(span, YES_NO, False)))


def _guest(node: Node, scope: Scope) -> Expr:
    phrase = scalar(node, "a name, a tag, a role, or `people where …`").phrase
    span, key = Span.of(phrase), fold(phrase.text)
    me = lookup.actor(expressions.span_at(node.position, "me"), scope)
    if narrowed := _NARROWED.match(phrase.text):
        inner = scope.binding(narrowed["member"] or "guest", PERSON)
        condition = read_expression(Span(phrase, narrowed.end(), span.end), inner, YES_NO)
        return Let(span, YES_NO, len(scope.locals), me, condition)
    if (slot := scope.slot_of(key)) is not None and scope.locals[slot][1] == PERSON:
        return _fills(span, slot, scope)
    if key in _EVERYONE and not scope.vocabulary.matching(key, Kind.PERSON):
        return Constant(span, YES_NO, True)
    return Tagged(span, YES_NO, me, expressions.matching(node, scope, Kind.PERSON))


def _fills(span: Span, slot: int, scope: Scope) -> Expr:
    role = expressions.span_at(span.position, scope.locals[slot][0])
    return Compare(span, YES_NO, "==", lookup.actor(span, scope), Local(role, PERSON, slot))
