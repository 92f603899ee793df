"""What an action scores by: its motives and its considerations."""

from __future__ import annotations

from agents.diagnostics import Position, Span, mistake
from agents.language.checker import read_curve
from agents.language.symbols import NUMBER, YES_NO, Scope
from agents.language.tree import Call, Read, is_me
from agents.loading import expressions, keys
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Fields, NodeReader, is_empty, scalar
from agents.model.action import Consideration, Motives, Term

MAX_TERMS = 100


def read_motives(
    reader: NodeReader, fields: Fields, scope: Scope, near: Position, has_factors: bool = False
) -> Motives:
    entries = reader.entries(fields.get("motives"), "motives", keys.TERM)
    if len(entries) > MAX_TERMS:
        reader.error(f"an action may have at most {MAX_TERMS} motives", near)
    terms = (reader.attempt(_term, reader, *entry, scope) for entry in entries[:MAX_TERMS])
    base = 1.0 if has_factors and not entries else 0.0  # factors need something to multiply
    return Motives(
        expressions.number(reader, fields.get("base"), scope, base, near),
        tuple(filter(None, terms)),
    )


def _term(reader: NodeReader, key: Scalar, node: Node, scope: Scope) -> Term:
    if is_empty(node):
        raise mistake(f"`{key.text}` needs a weight", key.position, f"Write `{key.text}: 1`.")
    fields = (
        reader.fields(node, keys.TERM, "a motive")
        if isinstance(node, Mapping)
        else {"weight": node}
    )
    weight = expressions.number(reader, fields.get("weight"), scope, 1.0, key.position)
    motive = expressions.expression(key, scope, NUMBER)
    if not (isinstance(motive, Read) and is_me(motive.subject)):
        message = f"`{key.text}` is not one of the actor's own motives, stats or relations"
        raise mistake(message, key.position, "Anything else can go in `base`, or in a weight.")
    if "curve" not in fields:
        return Term(motive, motive, weight)
    curve = Span.of(scalar(fields["curve"], "a curve").phrase)
    return Term(motive, motive, weight, read_curve(curve, scope, motive))


def read_considerations(
    reader: NodeReader, node: Node | None, scope: Scope
) -> tuple[Consideration, ...]:
    entries = reader.entries(node, "considerations")
    reader.warn_of_keys(node, ("base", "rank", "means"), "action")
    found = (reader.attempt(_consideration, *entry, scope) for entry in entries)
    return tuple(filter(None, found))


def _consideration(label: Scalar, node: Node, scope: Scope) -> Consideration:
    value = expressions.expression(node, scope, None)
    if value.type != YES_NO:
        value = expressions.expression(node, scope, NUMBER)
    return Consideration(label.text, Call(value.span, NUMBER, "linear", (value,)))
