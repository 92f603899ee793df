"""A means, taken apart."""

from __future__ import annotations

from collections.abc import Iterator

from agents.language import tree
from agents.language.tree import Expr


def clauses(means: Expr) -> Iterator[Expr]:
    """The parts that `and` joins, where the writer typed the `and`."""
    match means:
        case tree.Logic(operator="and") if all(each.span != means.span for each in means.operands):
            for operand in means.operands:
                yield from clauses(operand)
        case _:
            yield means
