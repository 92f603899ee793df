"""Reads a list of texts, whose variants may have `when`, `retell` and `once`."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf

from agents.diagnostics import Span, mistake
from agents.language.symbols import Scope, already_reported
from agents.language.text import read_text
from agents.language.tree import Expr
from agents.language.variants import Texts, Variant, VariantList, silence
from agents.loading import expressions, keys, list_errors
from agents.loading.nodes import Mapping, Node
from agents.loading.reader import NodeReader, items, scalar, yes_or_no


def read_texts(
    reader: NodeReader, node: Node | None, scope: Scope, rest: float = 0
) -> Texts | None:
    """``rest`` is for the variants that give none. A list with no rule in it is a plain `Text`."""
    if node is None or not (rest or any(map(_has_keys, items(node)))):
        return expressions.text(reader, node, scope)
    found = read_variants(reader, node, scope, rest)
    if found is None or any(variant.when or variant.rest for variant in found.variants):
        return found
    return read_text([variant.span for variant in found.variants], scope)


def read_variants(
    reader: NodeReader, node: Node | None, scope: Scope, rest: float = 0
) -> VariantList | None:
    found: list[Variant] = []
    scope = scope.with_chance(False)
    if node is not None:
        reader.report(*list_errors.in_texts(node))
    for item in items(node):
        with reader.guard():
            if _has_keys(item):
                found += _with_rules(reader, item, scope, rest)
            else:
                found.append(_variant(item, scope, None, rest))
    return VariantList(found[0].span, tuple(found), silence(found[0].span)) if found else None


def read_retell(node: Node, scope: Scope) -> float:
    seconds = expressions.seconds_or_never(node, scope, least=0)
    return inf if seconds is None else seconds


def _has_keys(node: Node) -> bool:
    """Any other mapping is a text with a colon in it."""
    return isinstance(node, Mapping) and any(key in keys.VARIANT for key in node.folded_keys())


def _with_rules(reader: NodeReader, node: Node, scope: Scope, rest: float) -> Iterator[Variant]:
    assert isinstance(node, Mapping)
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
    for item in items(fields["text"]):
        if variant := reader.attempt(_variant, item, scope, when, rest):
            yield variant


def _variant(node: Node, scope: Scope, when: Expr | None, rest: float) -> Variant:
    text = read_text([Span.of(scalar(node, "text", prose=True).phrase)], scope)
    return Variant(**vars(text), when=when, rest=rest)
