"""Reads a list of texts, whose variants may have `when`, `retell` and `once`."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from agents.diagnostics import Span, mistake
from agents.language.effects import unquoted
from agents.language.symbols import Scope, already_reported
from agents.language.text import read_text
from agents.language.tree import Expr
from agents.language.variants import Texts, Variant, VariantList, silence
from agents.loading import expressions, keys, list_errors
from agents.loading.nodes import Mapping, Node
from agents.loading.reader import NodeReader, items, scalar, yes_or_no


class _Line(NamedTuple):
    node: Node
    when: Expr | None
    rest: float


def read_texts(
    reader: NodeReader, node: Node | None, scope: Scope, rest: float = 0, is_speech: bool = False
) -> Texts | None:
    """``rest`` is for the variants that give none. A list with no rule in it is a plain `Text`."""
    lines = _lines(reader, node, scope, rest)
    found = _listed(reader, lines, scope, is_speech)
    if found is None or any(line.when or line.rest for line in lines):
        return found
    return read_text([variant.span for variant in found.variants], scope)


def read_variants(
    reader: NodeReader, node: Node | None, scope: Scope, rest: float
) -> VariantList | None:
    """A list that goes by the rules, even if it has none of its own."""
    return _listed(reader, _lines(reader, node, scope, rest), scope, is_speech=False)


def read_retell(node: Node, scope: Scope) -> float:
    seconds = expressions.seconds_or_never(node, scope, least=0)
    return inf if seconds is None else seconds


def _lines(reader: NodeReader, node: Node | None, scope: Scope, rest: float) -> list[_Line]:
    if node is None:
        return []
    reader.report(*list_errors.in_texts(node))
    found: list[_Line] = []
    for item in items(node):
        # Any other mapping is a text with a colon in it.
        if isinstance(item, Mapping) and any(key in keys.VARIANT for key in item.folded_keys()):
            with reader.guard():
                found += _with_rules(reader, item, scope.with_chance(False), rest)
        else:
            found.append(_Line(item, None, rest))
    return found


def _with_rules(reader: NodeReader, node: Mapping, scope: Scope, rest: float) -> Iterator[_Line]:
    fields = reader.fields(node, keys.VARIANT, "a variant")
    if not items(fields.get("text")):
        if {*node.folded_keys()} - {*keys.VARIANT}:
            raise already_reported()
        hint = "Write `{when: …, text: …}`. If this is a text with a colon in it, put it in quotes."
        raise mistake("this variant has no `text`", node.position, hint)
    when = expressions.condition(reader, fields.get("when"), scope)
    rest = reader.optional(fields.get("retell"), lambda each: read_retell(each, scope), rest)
    if reader.optional(fields.get("once"), yes_or_no, False):
        rest = inf
    reader.report(*list_errors.in_texts(fields["text"]))
    return (_Line(item, when, rest) for item in items(fields["text"]))


def _listed(
    reader: NodeReader, lines: list[_Line], scope: Scope, is_speech: bool
) -> VariantList | None:
    """Each is read alone, so that a slip in one does not hide a slip in the next."""
    found = []
    for node, when, rest in lines:
        with reader.guard():
            span = Span.of(scalar(node, "text", prose=True).phrase)
            text = read_text([unquoted(span) if is_speech else span], scope)
            found.append(Variant(**vars(text), when=when, rest=rest))
    return VariantList(found[0].span, tuple(found), silence(found[0].span)) if found else None
