"""`once` and `cooldown`, which are means about the actor's history."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import MINUTE
from agents.language import lookup
from agents.language.symbols import NUMBER, YES_NO, Scope
from agents.language.tree import Compare, Constant, Expr, History
from agents.loading import expressions
from agents.loading.nodes import Node
from agents.loading.reader import Fields, NodeReader, scalar, yes_or_no


def read_limits(
    reader: NodeReader, fields: Fields, scope: Scope, action: str, is_shared: bool
) -> Iterator[Expr]:
    """Of a shared action they count only the times that one asked: see `Option.as_done_by`."""

    def ask(node: Node, measure: str, test: str, limit: float, refused: bool = False) -> Expr:
        key = "once" if measure == "times" else "cooldown"
        words = f"{measure}({'refused ' if refused else ''}{action})"
        span = expressions.span_at(node.position, words)
        me = lookup.actor(span, scope)
        others = (me,) if is_shared and not refused else ()
        record = History(span, NUMBER, measure, me, action, refused, others)
        given = "0" if key == "once" else scalar(node, "a length of time").text
        whole = expressions.span_at(node.position, f"{words} {test} {given} (its `{key}`)")
        bound = Constant(expressions.span_at(node.position), NUMBER, limit)
        return Compare(whole, YES_NO, test, record, bound)

    if reader.optional(fields.get("once"), yes_or_no, False):
        yield ask(fields["once"], "times", "==", 0.0)
    rest = reader.optional(fields.get("cooldown"), lambda n: expressions.seconds(n, scope, 0), 0)
    if rest:
        yield ask(fields["cooldown"], "since", ">=", rest / MINUTE)
        if is_shared:
            yield ask(fields["cooldown"], "since", ">=", rest / MINUTE, refused=True)
