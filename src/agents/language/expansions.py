"""What the tree keeps of a definition that has been written out in it: nothing but spans.

So all that evaluates or reasons sees plain nodes, and all that quotes a node quotes it truly.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from agents.diagnostics import Phrase, Position, Span
from agents.language.tree import Aggregate, Believed, Constant, Expr, Group, N, Node, rebuilt


class Edit(NamedTuple):
    start: int
    end: int
    text: str

    @property
    def growth(self) -> int:
        return len(self.text) - (self.end - self.start)


@dataclass(frozen=True, slots=True)
class Reworded(Phrase):
    """A definition as one use reads it, `grudge(friend)` for `grudge(x)`, located as typed."""

    original: Phrase
    edits: tuple[Edit, ...]

    @classmethod
    def of(cls, original: Phrase, edits: Iterable[Edit]) -> Reworded:
        ordered, at = tuple(sorted(edits)), 0
        parts: list[str] = []
        for start, end, text in ordered:
            parts += original.text[at:start], text
            at = end
        return cls("".join(parts) + original.text[at:], original.position, original, ordered)

    def locate(self, offset: int) -> Position:
        return self.original.locate(self.back(offset))

    def moved(self, span: Span) -> Span:
        """From the original to this."""
        start, end = (
            at + sum(edit.growth for edit in self.edits if edit.end <= at)
            for at in (span.start, span.end)
        )
        return Span(self, start, end)

    def back(self, offset: int) -> int:
        for edit in self.edits:
            if offset < edit.start + len(edit.text):
                return min(offset, edit.start)
            offset -= edit.growth
        return offset


@dataclass(frozen=True, slots=True)
class Mention(Span):
    """Where a definition is used. The top node of its expansion has this for its span."""

    meaning: Span


def mentioned(expr: Expr, at: Span) -> Expr:
    return replace(expr, span=Mention(at.phrase, at.start, at.end, expr.span))


def meaning_of(expr: Node) -> Span | None:
    """What it stands for, if it is the use of a definition."""
    span = expr.span
    if not isinstance(span, Mention):
        return None
    # A node that is put round another may borrow its span. These lend theirs downward instead.
    is_lender = isinstance(expr, Believed | Group | Aggregate)
    if not is_lender and any(child.span is span for child in expr.children()):
        return None
    return span.meaning


def as_written(span: Span) -> Span:
    """The part of the file that a node was read from."""
    while isinstance(span, Mention):
        span = span.meaning
    if isinstance(phrase := span.phrase, Reworded):
        return Span(phrase.original, phrase.back(span.start), phrase.back(span.end))
    return span


def with_numerals(node: N, numerals: Mapping[Span, Expr], done: dict[Node, Node]) -> N:
    """With others in place of some of the definitions' numerals, which go by `as_written`."""
    if node not in done:
        found: Node = rebuilt(node, lambda child: with_numerals(child, numerals, done))
        if isinstance(node, Constant):
            found = numerals.get(as_written(node.span), node)
        if found is not node:
            found = replace(found, span=_respelt(node.span, numerals))
        done[node] = found
    return cast(N, done[node])


def _respelt(span: Span, numerals: Mapping[Span, Expr]) -> Span:
    if isinstance(span, Mention):
        return replace(span, meaning=_respelt(span.meaning, numerals))
    written = as_written(span)
    edits = {e[:2]: e for e in span.phrase.edits} if isinstance(span.phrase, Reworded) else {}
    own = {
        (old.start, old.end): Edit(old.start, old.end, new.span.text)
        for old, new in numerals.items()
        if old.phrase == written.phrase
    }
    return Reworded.of(written.phrase, (edits | own).values()).moved(written) if own else span
