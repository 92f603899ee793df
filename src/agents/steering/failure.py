"""Why a story was not reached: as `refuting` proves it, or as `obstacles` finds it in a telling."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from agents.telling.table import Line
from agents.tools.misses.bars import Cause
from agents.tools.misses.hindrances import Hindrance


@dataclass(frozen=True)
class SteeringFailure:
    """The beat that could not be reached, and what stood in its way.

    If it ``proved``, the message is true of every telling. Otherwise it is of the one that got
    furthest, in which ``t`` and ``who`` are the nearest miss.
    """

    beat: int  # from 1
    name: str
    cause: Cause
    message: str
    t: int | None = None
    who: str | None = None
    proved: bool = False
    #: What lies behind that, in the same telling and up to the end of the beat's dates.
    hindrances: tuple[Hindrance, ...] = ()
    hint: str = ""

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"hindrances": [each.to_json() for each in self.hindrances]}

    def lines(self) -> list[Line]:
        verdict = "cannot happen" if self.proved else "was not reached"
        lines = [Line(f"Beat {self.beat}, “{self.name}”, {verdict}.", "heading")]
        lines.append(Line(f"  {self.message}", "blocked"))
        if self.hindrances:
            lines.append(Line("  Behind that, until the time for it is over:", "option"))
        chain = (pair for top in self.hindrances for pair in top.walk(2))
        lines += [Line(f"{'  ' * depth}{each.message}", "option") for depth, each in chain]
        return [*lines, Line(f"  {self.hint}", "working")] if self.hint else lines
