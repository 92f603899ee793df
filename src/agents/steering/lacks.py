"""A means that does not hold, in plain words and with its people named."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress

from agents.diagnostics import RunError
from agents.engine.recording import evaluator_for
from agents.engine.state import State
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.naming import naming
from agents.explaining.readings import show_seen
from agents.language import tree
from agents.language.dating import MIRRORED
from agents.language.predicates import stated
from agents.language.symbols import YES_NO
from agents.language.tree import Expr
from agents.state.kinds import kind_of
from agents.state.option import Option
from agents.tools.misses.prerequisites import parts_of

_MUST_BE = {
    "<": "below ",
    "<=": "at most ",
    ">": "above ",
    ">=": "at least ",
    "==": "",
    "!=": "not ",
}


def lacks(state: State, option: Option, means: Expr) -> Iterator[str]:
    """A clause for each part of it that fails."""
    teller = _Teller(state, option)
    for part in parts_of(means):
        with suppress(RunError):  # an earlier part guards it
            if not teller.evaluator.value(part):
                yield teller.lack(part)


class _Teller:
    def __init__(self, state: State, option: Option) -> None:
        self._world, self._option, self._names = state.world, option, naming(state.world)
        self.evaluator = evaluator_for(state, option)

    def lack(self, part: Expr) -> str:
        inner = part.operand if isinstance(part, tree.Not) else part
        if isinstance(inner, tree.Read) and inner.type == YES_NO:
            variable, whose, toward = self.evaluator.cell(inner)
            people = self._names(whose), self._names(toward)
            name = f"is {variable.trait}" if variable.trait else variable.name
            words = stated(self._names.english, name, inner is not part, *people)
            return re.sub(r"^it is not true that (.+?) is ", r"\1 is not ", words)
        if isinstance(part, tree.Compare) and (words := self._comparison(part)):
            return words
        return f"“{self._with_names(part)}” does not hold"

    def _comparison(self, part: tree.Compare) -> str:
        """`Ann’s esteem toward Bo is 0.2, and must be below -0.1`."""
        side, limit, operator = part.left, part.right, part.operator
        if isinstance(side, tree.Constant | tree.Local):
            side, limit, operator = limit, side, MIRRORED.get(operator, operator)
        if isinstance(side, tree.Constant | tree.Local) or side.span.text == part.span.text:
            return ""
        value, wanted = (
            show_seen(side, self.evaluator.value(e), self._names) for e in (side, limit)
        )
        return f"{self._label(side)} is {value}, and must be {_MUST_BE[operator]}{wanted}"

    def _label(self, expr: Expr) -> str:
        if isinstance(expr, tree.Read):
            cell = self.evaluator.cell(expr)
            return str(kind_of(cell[0]).words(cell, self._names.english))
        return f"“{self._with_names(expr)}”"

    def _with_names(self, expr: Expr) -> str:
        """As it is written, but with who fills each role."""
        option = self._option
        cast = {**option.roles, "me": option.who}
        if len(option.fillers) > len(option.triplet.roles):
            cast["asker"] = option.fillers[-1]
        roles = "|".join(map(re.escape, cast))
        return re.sub(rf"\b(?:{roles})\b", lambda role: self._names(cast[role[0]]), expr.span.text)


def plainly(decision: Decision, row: WeighedOption, blocker: Blocker) -> str:
    """Where it rests on a belief, or on chance, the blocker's own message says more."""
    if blocker.kind != "means" or blocker.mistakes or not (blocker.expr and row.option):
        return blocker.message
    if blocker.expr in row.option.triplet.implied:
        return blocker.message
    return "; ".join(lacks(decision.state, row.option, blocker.expr)) or blocker.message
