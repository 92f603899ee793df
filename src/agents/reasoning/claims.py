"""Claims about a moment of a story, and the unknowns they are made of.

There is no `not`: whoever builds a claim builds its denial separately, so that each can give the
benefit of the doubt.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Any

import sympy

from agents.language import intervals
from agents.language.functions import FUNCTIONS
from agents.language.intervals import Interval
from agents.reasoning.abstract_state import Names

#: A SymPy polynomial with rational coefficients.
Polynomial = Any
Exact = Fraction | int


def exact(number: Exact | float) -> Exact:
    """As an int where it is whole, as times of day are: Python is far quicker with those."""
    numerator, denominator = number.as_integer_ratio()
    return numerator if denominator == 1 else Fraction(numerator, denominator)


@dataclass(frozen=True)
class OneOf:
    """An unknown that is not a number has one of these values."""

    unknown: int
    values: Names


@dataclass(frozen=True)
class AtMost:
    """Σ coefficient × unknown ≤ ``limit``, or < if ``strict``."""

    terms: tuple[tuple[int, Exact], ...]
    limit: Exact
    strict: bool = False


@dataclass(frozen=True)
class Both:
    parts: tuple[Claim, ...]


@dataclass(frozen=True)
class Either:
    parts: tuple[Claim, ...]


Claim = bool | OneOf | AtMost | Both | Either


def both(*claims: Claim) -> Claim:
    return all_of(claims)


def either(*claims: Claim) -> Claim:
    return any_of(claims)


def all_of(claims: Iterable[Claim]) -> Claim:
    return _gathered(claims, Both, True)


def any_of(claims: Iterable[Claim]) -> Claim:
    return _gathered(claims, Either, False)


def _gathered(claims: Iterable[Claim], kind: type[Both | Either], idle: bool) -> Claim:
    parts: list[Claim] = []
    for claim in claims:
        if claim is (not idle):
            return claim
        if claim is not idle:
            parts += claim.parts if isinstance(claim, kind) else [claim]
    parts = list({id(part): part for part in parts}.values())
    return kind(tuple(parts)) if len(parts) > 1 else parts[0] if parts else idle


@lru_cache(maxsize=4096)
def _coefficients(polynomial: Polynomial) -> list[tuple[Polynomial, Exact]]:
    terms = polynomial.as_coefficients_dict().items()
    return [(monomial, exact(Fraction(each.p, each.q))) for monomial, each in terms]


class Unknowns:
    """Whatever is described in the same way is one unknown, and has one number."""

    def __init__(self) -> None:
        self.domains: dict[int, Names] = {}
        self.ranges: dict[int, Interval] = {}
        self.whole: set[int] = set()
        #: A product of unknowns is itself one, tied to its two factors.
        self.factors: dict[int, tuple[int, int]] = {}
        #: Whether each system of inequalities tried so far was refuted.
        self.verdicts: dict[tuple[AtMost, ...], bool] = {}
        self._numbers: dict[Hashable, int] = {}
        self._of_monomial: dict[Polynomial, int] = {}

    def called(self, *description: Hashable) -> int:
        return self._numbers.setdefault(description, len(self._numbers))

    def fresh(self) -> int:
        return self.called(object())

    def one_of(self, unknown: int, domain: Names, values: Iterable[object]) -> Claim:
        domain = self.domains.setdefault(unknown, domain)
        allowed = domain.intersection(values)
        return OneOf(unknown, allowed) if allowed and allowed != domain else bool(allowed)

    def symbol(self, unknown: int, within: Interval, *, whole: bool = False) -> Polynomial:
        # Named by number: SymPy never sees a writer's words.
        symbol = sympy.Symbol(f"u{unknown}")
        self.ranges.setdefault(unknown, intervals.ANY if within.is_wild else within.opened)
        self._of_monomial[symbol] = unknown
        if whole:
            self.whole.add(unknown)
        return symbol

    def at_most(self, left: Polynomial, right: Polynomial, gap: Exact, strict: bool) -> Claim:
        """``left`` ≤ ``right`` + ``gap``."""
        terms: dict[int, Exact] = {}
        for side, sign in (left, 1), (right, -1):
            for monomial, coefficient in _coefficients(side):
                if monomial is sympy.S.One:
                    gap -= sign * coefficient
                else:
                    unknown = self._monomial(monomial)
                    terms[unknown] = terms.get(unknown, 0) + sign * coefficient
        kept = tuple(sorted(term for term in terms.items() if term[1]))
        return AtMost(kept, gap, strict) if kept else gap > 0 if strict else gap >= 0

    def with_factors(self, unknowns: Iterable[int]) -> list[int]:
        waiting, found = list(unknowns), set()
        while waiting:
            if (unknown := waiting.pop()) not in found:
                found.add(unknown)
                waiting += self.factors.get(unknown, ())
        return sorted(found)

    def _monomial(self, monomial: Polynomial) -> int:
        if monomial not in self._of_monomial:
            factor = max(monomial.free_symbols, key=self._of_monomial.__getitem__)
            first, second = self._monomial(monomial / factor), self._of_monomial[factor]
            found = intervals.arithmetic("*", self.ranges[first], self.ranges[second])
            if first == second:
                found = FUNCTIONS["quadratic"].over(self.ranges[first])
            unknown = self._of_monomial[monomial] = self.fresh()
            self.ranges[unknown] = intervals.ANY if found.is_wild else intervals.padded(found)
            self.factors[unknown] = first, second
        return self._of_monomial[monomial]
