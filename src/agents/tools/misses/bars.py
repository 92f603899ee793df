"""The sorts of thing that keep a beat from happening."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Literal, NamedTuple

from agents.language import tree
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.tree import Expr

#: They could not know it, could not get there, or would not want to; something else had not come
#: about; it was too early or too late; an `unless` spoilt it; or the story was over by then.
Cause = Literal["knowledge", "distance", "will", "circumstance", "dates", "unless", "ended"]

_WHEREABOUTS = {Aspect.PLACE, Aspect.HERE, Aspect.ONSTAGE, Aspect.MEMBERS}


class Bar(NamedTuple):
    """What keeps a beat from happening: before ``t``, if it has one."""

    cause: Cause
    words: str
    t: int | None = None
    who: str | None = None
    hint: str = ""


def cause_of(unmet: Iterable[Expr]) -> Cause:
    """What sort of thing is lacking, where these conditions fail."""
    conditions = list(unmet)
    if any(map(_asks_for_knowledge, conditions)):
        return "knowledge"
    read = aspects(*conditions)
    if read and read <= CLOCK:
        return "dates"
    is_of_places = Aspect.PLACE in read and read <= _WHEREABOUTS
    return "distance" if is_of_places and not any(map(_is_denial, conditions)) else "circumstance"


def _asks_for_knowledge(condition: Expr) -> bool:
    if _is_denial(condition):
        return False
    # Every value that a choice reads is believed, but only `thinks` asks for the belief itself.
    return any(
        isinstance(node, tree.Knows)
        or (isinstance(node, tree.Believed) and node.holder and node.span != node.fact.span)
        for node in condition.walk()
    )


def _is_denial(condition: Expr) -> bool:
    is_unequal = isinstance(condition, tree.Compare) and condition.operator == "!="
    return is_unequal or isinstance(condition, tree.Not)
