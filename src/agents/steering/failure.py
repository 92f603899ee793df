"""Why a story was not reached. `refuting` proves that none can be; `obstacles` explains one telling."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from agents.language import tree
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.tree import Expr
from agents.telling.table import Line
from agents.tools.misses.hindrances import Hindrance

#: They could not know it, could not get there, or would not want to; something else had not come
#: about; it was too early or too late; an `unless` spoilt it; or the story was over by then.
Cause = Literal["knowledge", "distance", "will", "circumstance", "dates", "unless", "ended"]

_WHEREABOUTS = {Aspect.PLACE, Aspect.HERE, Aspect.ONSTAGE, Aspect.MEMBERS}


@dataclass(frozen=True)
class SteeringFailure:
    """The beat that could not be reached, and what stood in its way.

    If it ``is_proved``, the message is true of every telling. Otherwise it is of the one that got
    furthest, in which ``t`` and ``who`` are the nearest miss.
    """

    beat: int  # from 1
    name: str
    cause: Cause
    message: str
    t: int | None = None
    who: str | None = None
    is_proved: bool = False
    #: What lies behind that, in the same telling and up to the end of the beat's dates.
    hindrances: tuple[Hindrance, ...] = ()
    hint: str = ""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"hindrances": [each.to_json() for each in self.hindrances]}

    def lines(self) -> list[Line]:
        verdict = "cannot happen" if self.is_proved else "was not reached"
        lines = [Line(f"Beat {self.beat}, “{self.name}”, {verdict}.", "heading")]
        lines.append(Line(f"  {self.message}", "blocked"))
        if self.hindrances:
            lines.append(Line("  Behind that, until the time for it is over:", "option"))
        chain = (pair for top in self.hindrances for pair in top.walk(2))
        lines += [Line(f"{'  ' * depth}{each.message}", "option") for depth, each in chain]
        return [*lines, Line(f"  {self.hint}", "working")] if self.hint else lines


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
