"""Reads expressions, constants, windows and text."""

from __future__ import annotations

import math
import re
from functools import lru_cache, partial
from itertools import pairwise

from agents import clock
from agents.dated_hours import parse_window, timetable
from agents.diagnostics import Phrase, Position, Span, did_you_mean, mistake, slip_warning
from agents.language.bearers import Bearers
from agents.language.checker import read_expression
from agents.language.expansions import as_written
from agents.language.intervals import OPERATORS
from agents.language.names import fold
from agents.language.symbols import (
    NUMBER,
    TRUTHS,
    YES_NO,
    Kind,
    Scope,
    Type,
    Value,
    already_reported,
)
from agents.language.text import Text, read_text
from agents.language.tree import Arithmetic, Constant, Expr, Logic
from agents.loading import list_errors
from agents.loading.dicts import read_callable
from agents.loading.nodes import Node, Scalar, Sequence
from agents.loading.reader import NodeReader, parsed, scalar


def span_at(position: Position, text: str = "") -> Span:
    """For what the format supplies where the writer gave nothing."""
    return Span.of(Phrase(text, position))


def expression(node: Node, scope: Scope, wanted: Type | None) -> Expr:
    if call := read_callable(node, scope, wanted):
        return call
    what = "a condition" if wanted == YES_NO else str(wanted or "a value")
    return read_expression(Span.of(scalar(node, what).phrase), scope, wanted)


def number(
    reader: NodeReader, node: Node | None, scope: Scope, default: float, near: Position
) -> Expr:
    """A numeric expression that may be left out."""
    fallback: Expr = Constant(span_at(near, f"{default:g}"), NUMBER, default)
    return reader.optional(node, lambda n: expression(n, scope, NUMBER), fallback)


def constant(
    node: Node, scope: Scope, wanted: Type, advice: str = "It stays the same for the whole story."
) -> Value:
    """``advice`` is for a writer who wants it to vary."""
    expr, vocabulary = expression(node, scope, wanted), scope.vocabulary
    if vocabulary.definitions and not vocabulary.is_closed:
        vocabulary.folded.update(as_written(part.span) for part in expr.walk())
    return _folded(expr, advice)


def starting_value(node: Node, scope: Scope, wanted: Type) -> Value:
    advice = "To work it out as the story starts, use an effect of an event."
    return constant(node, scope, wanted, advice)


def _folded(expr: Expr, advice: str) -> Value:
    if isinstance(expr, Constant):
        return expr.value
    if dashed := re.fullmatch(r"([\d.]+)[-–]([\d.]+)", expr.span.text):
        hint = f"A range is written `range: {dashed[1]}..{dashed[2]}`. For the sum, add spaces."
        raise mistake(f"`{dashed[0]}` would be worked out as a sum", expr.span.position, hint)
    if isinstance(expr, Arithmetic) and expr.operator in "+-*/":
        left, right = _folded(expr.left, advice), _folded(expr.right, advice)
        if expr.operator == "/" and right == 0:
            raise mistake("this divides by zero", expr.span.position)
        if math.isfinite(result := OPERATORS[expr.operator](left, right)):
            return result
    raise mistake(f"`{expr.span.text}` must be a plain value", expr.span.position, advice)


def seconds(node: Node, scope: Scope, least: int = 1) -> int:
    """A fixed length of time."""
    if isinstance(node, Scalar) and fold(node.text) in TRUTHS:
        hint = "Write how long, as in `30 min` or `10 days`, or leave the key out."
        raise mistake(f"`{node.text}` is not a length of time", node.position, hint)
    minutes = constant(node, scope, NUMBER)
    check_length(minutes, node)
    if clock.to_seconds(minutes) < least:
        raise mistake(f"this length of time must be at least {least} s", node.position)
    return clock.to_seconds(minutes)


def check_length(minutes: float, node: Node) -> None:
    if abs(minutes) > clock.MAX_DAYS * 24 * 60:
        raise mistake(f"a length of time may be at most {clock.MAX_DAYS:,} days", node.position)


def seconds_or_never(node: Node, scope: Scope, least: int = 1) -> int | None:
    is_never = isinstance(node, Scalar) and fold(node.text) == "never"
    return None if is_never else seconds(node, scope, least)


def hours(reader: NodeReader, node: Node | None, scope: Scope) -> clock.Hours | None:
    calendar = scope.vocabulary.calendar
    parse = partial(parse_window, calendar=calendar)
    windows = reader.each(node, lambda item: parsed(item, "a window", parse))
    if isinstance(node, Sequence) and node.flow:
        for bare, timed in pairwise(windows):
            if bare.is_days_alone and not timed.is_days_alone:
                message = f"in brackets, `{bare.text}` is a window of its own, and lasts all day"
                joiner = " " if len(timed.weekdays) == 7 and not timed.periods else " and "
                hint = f"For the same hours, write `{bare.text}{joiner}{timed.text}`."
                reader.report(slip_warning(message, node.position, hint))
    return timetable(windows, calendar) if windows else None


def elsewhere(node: Node | None, name: Node) -> Position | None:
    """Where a key of ``name`` is given, if that is in another file."""
    return node.position if node and node.position.source is not name.position.source else None


def matching(node: Node, scope: Scope, kind: Kind) -> Bearers:
    """The characters or actions that a name or a tag takes in."""
    name, vocabulary = scalar(node, "a name or a tag").text, scope.vocabulary
    found = vocabulary.matching(name, kind)
    if not found and kind not in vocabulary.tags.get(fold(name), ()):
        if fold(name) in vocabulary.broken:
            raise already_reported()
        hint = did_you_mean(name, [*vocabulary.named(kind), *vocabulary.tags_of(kind)])
        if but := re.fullmatch(r"(?:not|(?:every\w+|all) (?:but|except)) (.+)", name, re.I):
            hint = f"List the others, or give them a tag; or write `means: me is not {but[1]}`."
        elif re.fullmatch(r"every(?:one|body)|all", name, re.I):
            hint = "Give them all a tag. For a relation, give it that `start` under `relations`."
        elif " and " in name:
            hint = f"For several, write a list: `[{name.replace(' and ', ', ')}]`."
        raise mistake(f"`{name}` is neither {kind.value} nor the tag of one", node.position, hint)
    return found


def people(reader: NodeReader, node: Node | None, scope: Scope) -> Bearers:
    """The characters that a list of names and tags takes in."""
    groups = reader.each(node, lambda item: matching(item, scope, Kind.PERSON))
    return _union(groups, frozenset(tag for group in groups for tag in group.tags))


@lru_cache(maxsize=64)  # many actions name the same crowds
def _union(groups: tuple[Bearers, ...], tags: frozenset[str]) -> Bearers:
    return groups[0] if len(groups) == 1 else Bearers(frozenset[str]().union(*set(groups)), tags)


def conditions(reader: NodeReader, node: Node | None, scope: Scope) -> tuple[Expr, ...]:
    return reader.each(node, lambda item: expression(item, scope, YES_NO))


def condition(reader: NodeReader, node: Node | None, scope: Scope) -> Expr | None:
    """One condition, or a list that must all hold."""
    found = conditions(reader, node, scope)
    if len(found) > 1:
        return Logic(found[0].span, YES_NO, "and", found)
    return found[0] if found else None


def text(reader: NodeReader, node: Node | None, scope: Scope) -> Text | None:
    """One text. For a key that takes a list, see `texts.read_texts`."""
    found = node and reader.attempt(scalar, node, "text", prose=True)
    if not found:
        return None
    reader.report(*list_errors.in_texts(found))
    return reader.attempt(read_text, [Span.of(found.phrase)], scope)
