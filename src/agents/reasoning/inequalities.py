"""Whether some linear inequalities contradict one another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import sympy
from sympy.solvers.simplex import linprog

from agents.budget import Budget
from agents.reasoning.claims import AtMost, Exact, Unknowns

_SWEEPS = 60
_LARGEST_TABLEAU = 900  # inequalities × unknowns


class End(NamedTuple):
    """A limit. ``nudge`` is 1 or -1 where it lies just above or below ``value``."""

    value: Exact | float  # a float only when endless
    nudge: int


Ends = Callable[[int], tuple[End, End]]


def conflict(rows: list[AtMost], ends: Ends, unknowns: Unknowns, budget: Budget) -> bool:
    """``rows`` can each hold alone, with every unknown between its ``ends``. Can they together?"""
    used = unknowns.with_factors(unknown for row in rows for unknown, _ in row.terms)
    rows = rows + [row for unknown in used for row in _envelope(unknown, ends, unknowns)]
    if len(rows) < 2 or _seems_to_hold(rows, used, ends, budget):
        return False
    for unknown in used:
        for end, sign in zip(ends(unknown), (-1, 1), strict=True):
            if not isinstance(end.value, float):
                rows.append(AtMost(((unknown, sign),), sign * end.value, bool(end.nudge)))
    if (size := len(rows) * len(used)) > _LARGEST_TABLEAU:
        return False
    if (system := tuple(rows)) not in unknowns.verdicts:
        budget.spend(1000 + size * (40 + 4 * len(used)))
        unknowns.verdicts[system] = refutes(_multipliers(rows, used), rows)
    return unknowns.verdicts[system]


def refutes(multipliers: list[Fraction], rows: list[AtMost]) -> bool:
    """Whether these multiples of the rows add up to something absurd, such as 0 ≤ −1."""
    sums: defaultdict[int, Fraction] = defaultdict(Fraction)
    limit, strict = Fraction(0), False
    for multiplier, row in zip(multipliers, rows, strict=True):
        for unknown, coefficient in row.terms:
            sums[unknown] += multiplier * coefficient
        limit += multiplier * row.limit
        strict = strict or (row.strict and multiplier > 0)
    is_absurd = limit < 0 or (limit == 0 and strict)
    return is_absurd and min(multipliers) >= 0 and not any(sums.values())


def _multipliers(rows: list[AtMost], used: list[int]) -> list[Fraction]:
    """By Motzkin's theorem there are some that refute the rows, if the rows cannot all hold.

    All zeros meets these constraints, so the simplex method need not search for a start.
    """
    columns = [dict(row.terms) for row in rows]
    cancel = [[column.get(unknown, 0) for column in columns] for unknown in used]
    constraints = [
        *cancel,
        *([-coefficient for coefficient in line] for line in cancel),
        [row.limit for row in rows],
        [1] * len(rows),
    ]
    _, found = linprog(
        sympy.Matrix([[row.limit - row.strict for row in rows]]),
        sympy.Matrix(constraints),
        sympy.Matrix([0] * (len(constraints) - 1) + [1]),
    )
    return [Fraction(each.p, each.q) for each in map(sympy.Rational, found)]


def _envelope(unknown: int, ends: Ends, unknowns: Unknowns) -> Iterator[AtMost]:
    """McCormick's linear limits on a product xy: (x − a)(y − b) has one sign at each corner."""
    if unknown not in unknowns.factors:
        return
    x, y = unknowns.factors[unknown]
    for (i, (a, _)), (j, (b, _)) in product(enumerate(ends(x)), enumerate(ends(y))):
        if not isinstance(a, float) and not isinstance(b, float):
            sign = -1 if i == j else 1
            terms = defaultdict(Fraction, {unknown: Fraction(sign)})
            terms[x] -= sign * b
            terms[y] -= sign * a
            yield AtMost(tuple(terms.items()), -sign * a * b)


def _seems_to_hold(rows: list[AtMost], used: list[int], ends: Ends, budget: Budget) -> bool:
    """Most systems have a solution, and stepping over each broken row in floats soon finds one."""
    try:
        box = {u: [float(end.value) + end.nudge * 1e-12 for end in ends(u)] for u in used}
        lines = [([(u, float(c)) for u, c in row.terms], float(row.limit), row) for row in rows]
    except OverflowError:
        return True
    point = {unknown: min(max(0.5, low), high) for unknown, (low, high) in box.items()}
    for _ in range(_SWEEPS):
        budget.spend(len(lines))
        holds = True
        for terms, limit, row in lines:
            excess = 1e-13 - limit if row.strict else -limit
            for unknown, coefficient in terms:
                excess += coefficient * point[unknown]
            if excess > 0:
                holds = False
                free = [(u, c) for u, c in terms if point[u] != box[u][1 if c < 0 else 0]]
                length = 0.0
                for _, coefficient in free:
                    length += coefficient * coefficient
                if not length:
                    continue
                for unknown, coefficient in free:
                    moved = point[unknown] - (1.6 * excess + 1e-13) * coefficient / length
                    point[unknown] = min(max(moved, box[unknown][0]), box[unknown][1])
        if holds:
            return True
    return False
