"""Where, as a lever moves, two numbers cross: solved with SymPy.

A curve that is no polynomial is held at its present value, so these are places to look and not
answers. They find what a scan would step over, such as `gold == 37`.
"""

from __future__ import annotations

import math
import operator
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any

import sympy

from agents.deciding.scoring import sum_terms
from agents.diagnostics import RunError
from agents.engine.recording import evaluator_for
from agents.engine.state import State
from agents.explaining.counterfactual.levers import Lever
from agents.language import tree
from agents.language.symbols import NUMBER
from agents.language.tree import Expr
from agents.model.action import Motives
from agents.state.option import Option

_X = sympy.Symbol("x")
_OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul, "/": operator.truediv}
_HIGHEST_DEGREE = 6
_NOT_FINITE = (sympy.oo, -sympy.oo, sympy.nan, sympy.zoo)


class Formulas:
    """An option's numbers, as functions of the lever."""

    def __init__(self, state: State, option: Option, lever: Lever) -> None:
        self.reader, self.lever = evaluator_for(state, option), lever
        self._bound: dict[int, tuple[Any, int]] = {}

    def score(self, motives: Motives, factors: Sequence[Expr]) -> Any:
        total = sum_terms(motives, self.of)
        return math.prod(map(self.of, factors), start=total) if len(factors) <= 4 else total

    def comparisons(self, expr: Expr) -> Iterator[Any]:
        """Left minus right, for each comparison of numbers in a condition."""
        for node in expr.walk():
            # One inside a group or a `Let` may speak of a member that is not bound here.
            with suppress(RunError, IndexError):
                if isinstance(node, tree.Compare) and node.left.type == NUMBER:
                    yield self.of(node.left) - self.of(node.right)

    def of(self, expr: Expr) -> Any:
        return self._formula(expr)[0]

    def _formula(self, expr: Expr) -> tuple[Any, int]:
        """With its degree in the lever, or a little more."""
        reader = self.reader
        if self.lever.is_at(expr, reader):
            return _X, 1
        match expr:
            case tree.Local() if expr.slot in self._bound:
                return self._bound[expr.slot]
            case tree.Let():
                outer = self._bound
                self._bound = outer | {expr.slot: self._formula(expr.value)}
                try:
                    with reader.binding(expr.slot, reader.value(expr.value)):
                        return self._formula(expr.body)
                finally:
                    self._bound = outer
            case tree.If():
                return self._formula(expr.then if reader.value(expr.condition) else expr.otherwise)
            case tree.Arithmetic() if expr.operator in _OPERATORS:
                (left, m), (right, n) = self._formula(expr.left), self._formula(expr.right)
                if 0 < m + n <= _HIGHEST_DEGREE:
                    degree = max(m, n) if expr.operator in "+-" else m + n
                    return _OPERATORS[expr.operator](left, right), degree
            case tree.Call(name="linear" | "quadratic") if expr.arguments[0].type == NUMBER:
                x, degree = self._formula(expr.arguments[0])
                power = 1 if expr.name == "linear" else 2
                if 0 < degree * power <= _HIGHEST_DEGREE:
                    return x**power, degree * power
        return sympy.Float(float(reader.value(expr))), 0


def roots(differences: Iterable[Any]) -> list[float]:
    found: list[float] = []
    for difference in differences:
        if _X not in difference.free_symbols or difference.has(*_NOT_FINITE):
            continue
        polynomial = sympy.Poly(difference.as_numer_denom()[0], _X)
        if polynomial.degree() == 1:
            slope, offset = polynomial.all_coeffs()
            found.append(float(-offset / slope))
        elif 1 < polynomial.degree() <= _HIGHEST_DEGREE:
            spans = polynomial.to_exact().intervals(eps=1e-12)
            found += [float(low) for (low, _), _ in spans]
    return [root for root in found if math.isfinite(root)]
