"""Proves that a claim cannot be true, by trying every way in which it could be.

SymPy's own `satisfiable` cannot be told when to stop, and gives a bare answer. So the cases are
split here, under a budget, and `inequalities` has SymPy refute each with a proof that is checked.
"""

from __future__ import annotations

import math
from collections.abc import Iterator
from fractions import Fraction

from networkx.utils import UnionFind

from agents.budget import Budget
from agents.reasoning import inequalities
from agents.reasoning.abstract_state import Names
from agents.reasoning.claims import (
    AtMost,
    Both,
    Claim,
    Either,
    Exact,
    OneOf,
    Unknowns,
    all_of,
    any_of,
    both,
    exact,
)
from agents.reasoning.inequalities import End

STEPS_A_PROOF = 30_000
_SQUEEZES = 3
_MOST_CHOICES = 100  # one within another


def is_impossible(
    claim: Claim, unknowns: Unknowns, budget: Budget, steps: int = STEPS_A_PROOF
) -> bool:
    """True is a proof. False means only that none was found. Raises `Spent`."""
    last_step = budget.spent + steps

    def refuted(case: _Case, claim: Claim, depth: int) -> bool:
        if (rest := case.narrow(claim)) is None:
            return True
        if budget.spent > last_step or depth > _MOST_CHOICES:
            return False
        return any(refuted_together(case, parts, depth) for parts in _apart(rest, unknowns))

    def refuted_together(case: _Case, parts: list[Claim], depth: int) -> bool:
        if not (choices := [part for part in parts if isinstance(part, Either)]):
            rows = [part for part in parts if isinstance(part, AtMost)]
            return inequalities.conflict(rows, case.ends, unknowns, budget)
        choice = min(choices, key=lambda each: len(each.parts))
        others = [part for part in parts if part is not choice]
        return all(refuted(case.copy(), both(way, *others), depth + 1) for way in choice.parts)

    return refuted(_Case(unknowns, budget), claim, 0)


def _apart(claims: list[Claim], unknowns: Unknowns) -> list[list[Claim]]:
    """Groups with no unknown in common, so that the cases of one do not multiply another's."""
    linked: UnionFind[int] = UnionFind()
    mentioned = [unknowns.with_factors(_mentioned(claim)) for claim in claims]
    for together in mentioned:
        linked.union(*together)
    groups: dict[int, list[Claim]] = {}
    for claim, together in zip(claims, mentioned, strict=True):
        groups.setdefault(linked[together[0]], []).append(claim)
    return list(groups.values())


def _mentioned(claim: Claim) -> Iterator[int]:
    match claim:
        case OneOf():
            yield claim.unknown
        case AtMost():
            yield from (unknown for unknown, _ in claim.terms)
        case Both() | Either():
            for part in claim.parts:
                yield from _mentioned(part)


class _Case:
    """What is known of each unknown by itself, under the choices made so far."""

    def __init__(self, unknowns: Unknowns, budget: Budget) -> None:
        self.unknowns, self.budget = unknowns, budget
        self._domains: dict[int, Names] = {}
        self._ends: dict[int, tuple[End, End]] = {}

    def copy(self) -> _Case:
        twin = _Case(self.unknowns, self.budget)
        twin._domains, twin._ends = self._domains.copy(), self._ends.copy()
        return twin

    def ends(self, unknown: int) -> tuple[End, End]:
        if unknown not in self._ends:
            low, high = self.unknowns.ranges[unknown]
            self._ends[unknown] = _end(low), _end(high)
        return self._ends[unknown]

    def narrow(self, claim: Claim) -> list[Claim] | None:
        """Take in all that needs no choice, and return the rest; None if it cannot be so."""
        squeezes = _SQUEEZES
        while True:
            claim = self._simplified(claim)
            if isinstance(claim, bool):
                return [] if claim else None
            parts = claim.parts if isinstance(claim, Both) else (claim,)
            rest: list[Claim] = []
            for part in parts:
                if not (isinstance(part, OneOf) or self._is_simple(part)):
                    rest.append(part)
                elif not self._take(part):
                    return None
            if len(rest) == len(parts):
                if not squeezes or not (implied := list(self._implied(rest))):
                    return rest
                rest, squeezes = rest + implied, squeezes - 1
            claim = both(*rest)

    def _implied(self, claims: list[Claim]) -> Iterator[AtMost]:
        """Of two unknowns in one inequality, the ends of each limit the other."""
        for claim in claims:
            if isinstance(claim, AtMost) and len(claim.terms) == 2:
                for term, other in claim.terms, claim.terms[::-1]:
                    least = self._extreme((other,), -1)
                    if not isinstance(least.value, float):
                        strict = claim.strict or bool(least.nudge)
                        alone = AtMost((term,), claim.limit - least.value, strict)
                        if self._is_simple(alone) and self._simplified(alone) is not True:
                            yield alone

    def _is_simple(self, claim: Claim) -> bool:
        """Whether it limits one unknown. A limit on a product bears on its factors too."""
        is_lone = isinstance(claim, AtMost) and len(claim.terms) == 1
        return is_lone and next(_mentioned(claim)) not in self.unknowns.factors

    def _take(self, claim: Claim) -> bool:
        if isinstance(claim, OneOf):
            self._domains[claim.unknown] = left = self._domain(claim.unknown) & claim.values
            return bool(left)
        assert isinstance(claim, AtMost)
        ((unknown, coefficient),) = claim.terms
        low, high = self.ends(unknown)
        value = exact(Fraction(claim.limit, coefficient))
        inward = -1 if coefficient > 0 else 1
        end = End(value, inward if claim.strict else 0)
        if unknown in self.unknowns.whole:
            nearest = math.floor(value) if inward < 0 else math.ceil(value)
            if claim.strict and nearest == value:
                nearest += inward
            end = End(nearest, 0)
        if inward < 0:
            high = min(high, end)
        else:
            low = max(low, end)
        self._ends[unknown] = low, high
        return low <= high

    def _domain(self, unknown: int) -> Names:
        return self._domains.get(unknown, self.unknowns.domains[unknown])

    def _simplified(self, claim: Claim) -> Claim:
        self.budget.spend()
        match claim:
            case OneOf():
                domain = self._domain(claim.unknown)
                if domain <= claim.values:
                    return True
                return claim if domain & claim.values else False
            case AtMost():
                self.budget.spend(3 * len(claim.terms))
                limit = End(claim.limit, -1 if claim.strict else 0)
                if self._extreme(claim.terms, 1) <= limit:
                    return True
                return claim if self._extreme(claim.terms, -1) <= limit else False
            case Both():
                return all_of(map(self._simplified, claim.parts))
            case Either():
                return any_of(map(self._simplified, claim.parts))
        return claim

    def _extreme(self, terms: tuple[tuple[int, Exact], ...], way: int) -> End:
        """The most (``way`` 1) or the least (-1) that a sum can be."""
        total: Exact = 0
        short = False
        for unknown, coefficient in terms:
            low, high = self.ends(unknown)
            end = high if coefficient.numerator * way > 0 else low
            if isinstance(end.value, float):
                return End(way * math.inf, 0)
            total += coefficient * end.value
            short = short or bool(end.nudge)
        return End(total, -way if short else 0)


def _end(number: float) -> End:
    return End(exact(number) if math.isfinite(number) else number, 0)
