"""Reads a list of effects, with its `if` and `for each`."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import Position, Problem, Span, WorldError, mistake
from agents.language.calls import check_members
from agents.language.checker import Checker, read_expression
from agents.language.effects import Block, Branch, Effect, ForEach, Say, read_effect
from agents.language.lexer import FIRST_VERBS
from agents.language.names import fold
from agents.language.parser import parse
from agents.language.symbols import PERSON, Scope, already_reported
from agents.loading import keys, shape_errors
from agents.loading.dicts import read_host_effect
from agents.loading.document.lines import says
from agents.loading.expressions import condition, span_at
from agents.loading.nodes import Mapping, Node, Scalar, Sequence
from agents.loading.reader import NodeReader, is_empty, items, scalar
from agents.loading.texts import read_texts

_OPENERS = {"then": "if", "else": "if", "do": "for each"}
MAX_LOCALS = 14  # roles and `for each` together; Python allows 20 loops one inside another


def read_effects(reader: NodeReader, node: Node | None, scope: Scope, near: Position) -> Block:
    scope = scope.with_chance()
    found = reader.each(_rejoined(reader, node), lambda item: _effect(reader, item, scope))
    return Block(span_at(node.position if node else near), found)


def _rejoined(reader: NodeReader, node: Node | None) -> Node | None:
    """A `then`, `else` or `do` with a dash of its own is reported, and put with its opener."""
    if not isinstance(node, Sequence):
        return node
    found: list[Node] = []
    for item in node.items:
        above = found[-1] if found else None
        if isinstance(item, Mapping) and item.pairs and isinstance(above, Mapping):
            own, earlier = item.folded_keys(), above.folded_keys()
            key, opener = own[0], _OPENERS.get(own[0])
            if opener in earlier and opener not in own and key not in earlier:
                message = f"`{key}` belongs to the `{opener}` above: drop its dash"
                hint = f"Line `{key}` up under `{opener}`."
                reader.report(Problem(message, item.position, hint, "slip"))
                found[-1] = replace(above, pairs=above.pairs + item.pairs)
                continue
        found.append(item)
    return replace(node, items=found)


def _colon_in_effect(node: Mapping) -> WorldError:
    """A mapping that is neither an `if` nor a `for each`."""
    (key, value), *_ = node.pairs
    name = fold(key.text)
    rest = value.text[:200] if isinstance(value, Scalar) else "…"
    if says(key.text):
        return WorldError(shape_errors.colon_in_text(node))
    hint = f"Write `{key.text} = {rest}`, or use `+=` or `-=`."
    if name == "find out" or name in FIRST_VERBS - {"find"}:
        hint = f"Write `{name} {rest}`."
    elif opener := re.match(r"(if|for each) ", name):
        below = "then" if opener[1] == "if" else "do"
        hint = f"Write `{opener[1]}: {key.text[opener.end() :]}`, and `{below}:` on the next line."
        return WorldError(
            Problem(f"the colon goes after `{opener[1]}`", key.position, hint, "slip")
        )
    return WorldError(Problem("an effect on one line has no colon", key.position, hint, "slip"))


def _effect(reader: NodeReader, node: Node, scope: Scope) -> Effect:
    if not isinstance(node, Mapping) or not node.pairs:
        return read_host_effect(node, scope) or read_effect(scalar(node, "an effect").phrase, scope)
    given = node.folded_keys()
    if keys.is_saying(given[0]):
        return _say(reader, node, scope)
    if any(key in keys.LOOP for key in given):
        return _for_each(reader, node, scope)
    if not any(key in keys.BRANCH for key in given):
        raise _colon_in_effect(node)
    fields = reader.fields(node, keys.BRANCH, "an `if`")
    if "if" not in fields or not fields.keys() & {"then", "else"}:
        if {*given} - {*keys.BRANCH}:
            raise already_reported()
        if "if" not in given:
            message = f"`{given[0]}` belongs to an `if` above it"
            raise mistake(message, node.position, "Drop its dash, and line it up under the `if`.")
        hint = "Write `- if: …`, and `then:` under the `if`, with no dash."
        raise mistake("an `if` needs a condition and a `then`", node.position, hint)
    test = condition(reader, fields["if"], scope)
    then = read_effects(reader, fields.get("then"), scope, node.position)
    otherwise = read_effects(reader, fields.get("else"), scope, node.position)
    if test is None:
        if items(fields["if"]):
            raise already_reported()
        raise mistake("this `if` is empty", node.position)
    return Branch(test.span, test, then, otherwise)


def _say(reader: NodeReader, node: Mapping, scope: Scope) -> Effect:
    """`say:` or `x says:`, with its variants."""
    (key, value), *others = node.pairs
    if others:
        stray = others[0][0]
        if node.flow and is_empty(others[0][1]):
            message = "the comma ended the text, because it is inside `{…}`"
            hint = "Put the text in quotes."
        elif fold(stray.text) in keys.VARIANT:
            message = f"`{stray.text}` belongs to one of the variants of `{key.text}`"
            hint = f"Write `{key.text}: [{{{stray.text}: …, text: …}}]`."
        else:
            message, hint = f"`{stray.text}` is no part of `{key.text}`", "Start it with a dash."
        raise mistake(message, stray.position, hint)
    if not items(value):
        raise mistake(f"`{key.text}` has no words", key.position, "Give it a text, or a list.")
    speaker = None
    if fold(key.text) != "say":
        name = key.text.rstrip()[: -len("says")].rstrip()
        speaker = read_expression(Span(key.phrase, 0, len(name)), scope, PERSON)
    if (text := read_texts(reader, value, scope, is_speech=speaker is not None)) is None:
        raise already_reported()
    return Say(span_at(key.position, f"{key.text}: …"), text, speaker)


def _for_each(reader: NodeReader, node: Mapping, scope: Scope) -> Effect:
    fields = reader.fields(node, keys.LOOP, "a `for each`")
    if len(fields) < len(keys.LOOP):
        if {*node.folded_keys()} - {*keys.LOOP}:
            raise already_reported()
        hint = "Write `for each: p in people here`, and under it `do:` with the effects."
        raise mistake("a `for each` needs a group and a `do`", node.position, hint)
    if len(scope.locals) >= MAX_LOCALS:
        raise mistake("there are too many `for each`, one inside another", node.position)
    header: Scalar = scalar(fields["for each"], "a group, such as `p in people here`")
    span = Span.of(header.phrase)
    inner, collection, where = check_members(Checker(scope), parse(span, scope, "members").parts)
    body = read_effects(reader, fields["do"], inner.scope, node.position)
    return ForEach(span, len(scope.locals), collection, where, body)
