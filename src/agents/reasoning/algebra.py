"""Numbers as SymPy polynomials, in cases, each knowing how far rounding may have moved it."""

from __future__ import annotations

import math
from itertools import product
from typing import NamedTuple

import sympy

from agents.budget import Budget
from agents.language import intervals
from agents.language.functions import FUNCTIONS
from agents.language.intervals import Interval
from agents.reasoning.claims import Claim, Polynomial, Unknowns, both, either, exact

_MOST_CASES = 12
_MOST_TERMS = 40
_HIGHEST_DEGREE = 8
_ROUNDING = 2.0**-51


class Number(NamedTuple):
    unknown: int  # the same for numbers that are worked out in the same way
    within: Interval
    #: At any moment one of the claims holds, and the number is that polynomial.
    cases: tuple[tuple[Claim, Polynomial], ...]
    error: float = 0.0
    degree: int = 1

    @property
    def size(self) -> float:
        """For judging rounding. With no limit to go by, a number is taken to be of modest size."""
        return max([1.0, *(abs(end) for end in self.within.opened if math.isfinite(end))])


class Algebra:
    """Whatever is too much for it becomes a new unknown, of which only the range is known."""

    def __init__(self, budget: Budget) -> None:
        self.budget, self.unknowns = budget, Unknowns()

    def constant(self, value: float) -> Number:
        unknown, within = self.unknowns.called("number", value), Interval(value, value)
        if not math.isfinite(value):
            return self.opaque(
                unknown, Interval.of((value, math.copysign(intervals.LARGEST, value)))
            )
        return Number(unknown, within, ((True, sympy.Rational(*value.as_integer_ratio())),), 0, 0)

    def opaque(self, unknown: int, within: Interval, *, whole: bool = False) -> Number:
        if within.is_exact:
            return self.constant(within.low)
        return Number(
            unknown, within, ((True, self.unknowns.symbol(unknown, within, whole=whole)),)
        )

    def arithmetic(self, symbol: str, left: Number, right: Number) -> Number:
        unknown = self.unknowns.called(symbol, left.unknown, right.unknown)
        within = intervals.arithmetic(symbol, left.within, right.within)
        if symbol == "^" and right.within == (2, 2):
            return self.arithmetic("*", left, left)
        if symbol == "/" and right.within.is_exact and 1e-100 < right.within.size < 1e100:
            symbol, divisor = "*", right.within.low
            inverse = ((True, 1 / right.cases[0][1]),)
            right = Number(unknown, Interval(1 / divisor, 1 / divisor), inverse, 0, 0)
        degrees = left.degree, right.degree
        degree = sum(degrees) if symbol == "*" else max(degrees)
        pairs = list(product(left.cases, right.cases))
        terms = sum(_length(a) * _length(b) for (_, a), (_, b) in pairs) if symbol == "*" else 0
        too_much = len(pairs) > _MOST_CASES or terms > _MOST_TERMS or degree > _HIGHEST_DEGREE
        if symbol not in "+-*" or too_much or within.is_exact or not _are_tame(within, left, right):
            return self.opaque(unknown, within)
        self.budget.spend(10 * len(pairs) + 20 * terms)
        cases = tuple((both(p, q), _combined(symbol, a, b)) for (p, a), (q, b) in pairs)
        if symbol == "*":
            error = left.error * right.size + right.error * left.size
            size = left.size * right.size
        else:
            error, size = left.error + right.error, left.size + right.size
        return Number(unknown, within, cases, error + size * _ROUNDING, degree)

    def choice(self, unknown: int, within: Interval, *ways: tuple[Claim, Number]) -> Number:
        """One number or another, whichever's claim holds."""
        cases = [(both(claim, p), a) for claim, number in ways for p, a in number.cases]
        cases = [case for case in cases if case[0] is not False]
        if not 0 < len(cases) <= _MOST_CASES or within.is_wild or within.is_exact:
            return self.opaque(unknown, within)
        error, degree = (max(n.error for _, n in ways), max(n.degree for _, n in ways))
        return Number(unknown, within, tuple(cases), error, degree)

    def extreme(self, name: str, first: Number, second: Number) -> Number:
        """`min` or `max`."""
        unknown = self.unknowns.called(name, first.unknown, second.unknown)
        within = FUNCTIONS[name].over(first.within, second.within)
        if not _are_tame(within, first, second):
            return self.opaque(unknown, within)
        for a, b in (first, second), (second, first):
            if a.within.high <= b.within.low:
                return a if name == "min" else b
        cases = []
        for (p, a), (q, b) in product(first.cases, second.cases):
            for low, high in (a, b), (b, a):
                order = self.unknowns.at_most(low, high, 0, strict=False)
                cases.append((both(p, q, order), low if name == "min" else high))
        self.budget.spend(10 * len(cases))
        error, degree = max(first.error, second.error), max(first.degree, second.degree)
        return self.choice(unknown, within, (True, Number(0, within, tuple(cases), error, degree)))

    def at_most(
        self, left: Number, right: Number, gap: float, *, strict: bool = False, slack: float = 0
    ) -> Claim:
        """That ``left`` may be at most ``right`` + ``gap``, given ``slack`` for rounding."""
        if not _are_tame(intervals.ZERO, left, right) or not math.isfinite(slack):
            return True
        self.budget.spend(10 * len(left.cases) * len(right.cases))
        allowed = exact(gap) + exact(slack)
        return either(
            *(
                both(p, q, self.unknowns.at_most(a, b, allowed, strict))
                for (p, a), (q, b) in product(left.cases, right.cases)
            )
        )

    def exceeds(self, left: Number, right: Number, gap: float, wanted: bool) -> Claim:
        """That the engine may find ``left`` > ``right`` + ``gap`` to be as ``wanted``."""
        answer = self.unknowns.called(">", left.unknown, right.unknown, gap)
        if right.within.is_exact and math.isfinite(right.within.low):
            right, gap = self.constant(right.within.low + gap), 0
        slack = rounding(left, right) if gap or left.error or right.error else 0
        if wanted:
            claim = self.at_most(right, left, -gap, strict=True, slack=slack)
        else:
            claim = self.at_most(left, right, gap, slack=slack)
        # Slack lets both answers through at the very edge; this keeps a question to one answer.
        return both(claim, self.flag(answer, wanted)) if slack or claim is True else claim

    def falls_short(self, left: Number, right: Number, gap: float, wanted: bool) -> Claim:
        """The same for ``left`` < ``right`` − ``gap``."""
        if right.within.is_exact and math.isfinite(right.within.low):
            right, gap = self.constant(right.within.low - gap), 0
        elif gap:
            left = left._replace(error=left.error + rounding(left, right))
        return self.exceeds(right, left, gap, wanted)

    def flag(self, unknown: int, wanted: bool) -> Claim:
        """A yes or no of which nothing else is known."""
        return self.unknowns.one_of(unknown, frozenset({True, False}), [wanted])


def rounding(left: Number, right: Number) -> float:
    """How far the engine's difference of two numbers may be from the true one."""
    return left.error + right.error + 4 * (left.size + right.size) * _ROUNDING


def _are_tame(result: Interval, left: Number, right: Number) -> bool:
    """One endless number acts as a very large one would. Two do not: endless + 1 is no greater."""
    is_wild = result.is_wild or left.within.is_wild or right.within.is_wild
    return not is_wild and not (left.within.is_endless and right.within.is_endless)


def _length(polynomial: Polynomial) -> int:
    return len(sympy.Add.make_args(polynomial))


def _combined(symbol: str, a: Polynomial, b: Polynomial) -> Polynomial:
    if symbol != "*":
        return a + b if symbol == "+" else a - b
    return sympy.Add(*(x * y for x in sympy.Add.make_args(a) for y in sympy.Add.make_args(b)))
