"""A list of texts in which some have a `when`, or rest after they are told."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from agents.diagnostics import Span
from agents.language.symbols import TEXT
from agents.language.text import Text
from agents.language.tree import Expr, Node, Row


@dataclass(eq=False, repr=False)
class Variant(Text):
    """One wording with values of its own, so that only the one that is told is worked out."""

    when: Expr | None = None
    rest: float = 0  # seconds before it may be told again; endless for `once`


@dataclass(eq=False, repr=False)
class VariantList(Node):
    """Nothing in it can stop a story, so a planner need not look inside."""

    variants: tuple[Variant, ...]
    #: What is told if none fits.
    silence: Variant

    @property
    def is_quiet(self) -> bool:
        return all(variant.is_quiet for variant in self.variants)


#: What stands under a key such as `text`.
Texts = Text | VariantList


def silence(span: Span) -> Variant:
    return Variant(span, (("",),), Row(span, TEXT, ()))


def is_silence(text: Text) -> bool:
    """Whether a list had nothing to say this time."""
    return isinstance(text, Variant) and text.is_quiet


def outside_variants(root: Node) -> Iterator[Node]:
    """As `Node.walk`, for what bears on the story and not only on its wording."""
    if not isinstance(root, VariantList):
        yield root
        for child in root.children():
            yield from outside_variants(child)
