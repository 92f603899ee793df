"""Reads the nodes that hold language: expressions, constants, text and lists of effects."""

from __future__ import annotations

import math
import operator

from agents import clock
from agents.diagnostics import Phrase, Position, Span, did_you_mean, mistake
from agents.language.calls import check_members
from agents.language.checker import Checker, read_expression
from agents.language.effects import Block, Branch, Effect, ForEach, read_effect
from agents.language.names import fold
from agents.language.parser import parse
from agents.language.symbols import NUMBER, YES_NO, Kind, Scope, Type, Value, already_reported
from agents.language.text import Text, read_text
from agents.language.tree import Arithmetic, Constant, Expr, Logic
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Reader, items, parsed, scalar

BRANCH_KEYS = ("if", "then", "else")
LOOP_KEYS = ("for each", "do")
MAX_LOCALS = 14  # roles and `for each` together; Python allows 20 loops one inside another
_FOLDED = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}


def span_at(position: Position, text: str = "") -> Span:
    """For what the format supplies where the writer gave nothing."""
    return Span.of(Phrase(text, position))


def expression(node: Node, scope: Scope, wanted: Type | None) -> Expr:
    what = "a condition" if wanted == YES_NO else str(wanted or "a value")
    return read_expression(Span.of(scalar(node, what).phrase), scope, wanted)


def constant(node: Node, scope: Scope, wanted: Type) -> Value:
    return constant_value(expression(node, scope, wanted))


def constant_value(expr: Expr) -> Value:
    if isinstance(expr, Constant):
        return expr.value
    if isinstance(expr, Arithmetic) and expr.operator in _FOLDED:
        left, right = constant_value(expr.left), constant_value(expr.right)
        if expr.operator == "/" and right == 0:
            raise mistake("this divides by zero", expr.span.position)
        if math.isfinite(result := _FOLDED[expr.operator](left, right)):
            return result
    hint = "To work it out as the story starts, use an effect of an event."
    raise mistake(f"`{expr.span.text}` must be a plain value", expr.span.position, hint)


def seconds(node: Node, scope: Scope, least: int = 1) -> int:
    """A fixed length of time."""
    minutes = constant(node, scope, NUMBER)
    if abs(minutes) > clock.MAX_DAYS * 24 * 60:
        raise mistake(f"a length of time may be at most {clock.MAX_DAYS:,} days", node.position)
    if clock.to_seconds(minutes) < least:
        raise mistake(f"this length of time must be at least {least} s", node.position)
    return clock.to_seconds(minutes)


def hours(reader: Reader, node: Node | None) -> clock.Hours | None:
    windows = reader.each(node, lambda item: parsed(item, "a window", clock.Window.parse))
    return clock.Hours(windows) if windows else None


def matching(node: Node, scope: Scope, kind: Kind) -> set[str]:
    """The characters or actions that a name or a tag takes in."""
    name, vocabulary = scalar(node, "a name or a tag").text, scope.vocabulary
    if fold(name) in vocabulary.broken:
        raise already_reported()
    if not (found := vocabulary.matching(name, kind)) and kind not in vocabulary.tags.get(
        fold(name), ()
    ):
        hint = did_you_mean(name, [*vocabulary.named(kind), *vocabulary.tags_of(kind)])
        raise mistake(f"`{name}` is neither {kind.value} nor the tag of one", node.position, hint)
    return found


def conditions(reader: Reader, node: Node | None, scope: Scope) -> tuple[Expr, ...]:
    return reader.each(node, lambda item: expression(item, scope, YES_NO))


def condition(reader: Reader, node: Node | None, scope: Scope) -> Expr | None:
    """One condition, or a list that must all hold."""
    found = conditions(reader, node, scope)
    if len(found) > 1:
        return Logic(found[0].span, YES_NO, "and", found)
    return found[0] if found else None


def text(reader: Reader, node: Node | None, scope: Scope) -> Text | None:
    variants = reader.each(node, lambda item: Span.of(scalar(item, "text").phrase))
    # Each is tried alone first, so that a slip in one does not hide a slip in the next.
    sound = [variant for variant in variants if reader.attempt(read_text, [variant], scope)]
    return read_text(sound, scope) if sound else None


def effects(reader: Reader, node: Node | None, scope: Scope, near: Position) -> Block:
    scope = scope.with_chance()
    found = reader.each(node, lambda item: _effect(reader, item, scope))
    return Block(span_at(node.position if node else near), found)


def _effect(reader: Reader, node: Node, scope: Scope) -> Effect:
    if not isinstance(node, Mapping):
        return read_effect(scalar(node, "an effect").phrase, scope)
    if any(fold(key.text) in LOOP_KEYS for key, _ in node.pairs):
        return _for_each(reader, node, scope)
    fields = reader.fields(node, BRANCH_KEYS, "an `if`")
    if "if" not in fields or not fields.keys() & {"then", "else"}:
        raise mistake("an `if` needs a condition and a `then`", node.position)
    test = condition(reader, fields["if"], scope)
    then = effects(reader, fields.get("then"), scope, node.position)
    otherwise = effects(reader, fields.get("else"), scope, node.position)
    if test is None:
        raise (
            already_reported()
            if items(fields["if"])
            else mistake("this `if` is empty", node.position)
        )
    return Branch(test.span, test, then, otherwise)


def _for_each(reader: Reader, node: Mapping, scope: Scope) -> Effect:
    fields = reader.fields(node, LOOP_KEYS, "a `for each`")
    if len(fields) < len(LOOP_KEYS):
        hint = "Write `for each: p in people here`, and under it `do:` with the effects."
        raise mistake("a `for each` needs a group and a `do`", node.position, hint)
    if len(scope.locals) >= MAX_LOCALS:
        raise mistake("there are too many `for each`, one inside another", node.position)
    header: Scalar = scalar(fields["for each"], "a group, such as `p in people here`")
    span = Span.of(header.phrase)
    inner, collection, where = check_members(Checker(scope), parse(span, scope, "members").parts)
    body = effects(reader, fields["do"], inner.scope, node.position)
    return ForEach(span, len(scope.locals), collection, where, body)
