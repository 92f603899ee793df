"""Any one option of an action, as claims: what makes it possible, and what it scores."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

from agents.clock import MINUTE, WEEKDAYS
from agents.diagnostics import Position
from agents.language import tree
from agents.language.intervals import EPSILON, LARGEST, Interval
from agents.language.symbols import PERSON, PLACE
from agents.language.tree import Expr
from agents.model.action import Action
from agents.reasoning import symbolic_time
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.algebra import Algebra, Number, rounding
from agents.reasoning.claims import Claim, both
from agents.reasoning.clauses import clauses
from agents.reasoning.estimate import Estimator
from agents.reasoning.prover import STEPS_A_PROOF, is_impossible
from agents.reasoning.translate import Translator


class Condition(NamedTuple):
    """One thing that must be so for an option to be in A′."""

    kind: str  # place, role, hours, open, means or factor
    text: str  # to follow "it needs"
    position: Position
    claim: Callable[[bool], Claim]
    expr: Expr | None = None


class SymbolicOption:
    """``estimator`` is for one cohort. ``fillers`` are the unknowns in its roles, if not new.

    ``given`` is as for `Estimator.doing`.
    """

    def __init__(
        self,
        action: Action,
        estimator: Estimator,
        algebra: Algebra | None = None,
        fillers: dict[int, int] | None = None,
        given: dict[int, Names] | None = None,
    ) -> None:
        self.action, self.estimator = action, estimator.doing(action, given)
        self.algebra = algebra = algebra or Algebra(estimator.budget)
        self.fillers = {slot: algebra.unknowns.fresh() for slot in range(len(action.roles))}
        self.fillers |= fillers or {}
        span = action.motives.base.span
        standing = tree.Property(span, PLACE, "place", tree.Context(span, PERSON, "me"))
        here = Translator(algebra, self.estimator, -1, self.fillers).unknown(
            action.goal.at or standing
        )
        self.translator = Translator(algebra, self.estimator, here, self.fillers)
        model = estimator.state.model_of(estimator.me)
        self.personality = model.factors_on(action.name) if model else []

    def is_impossible(self, *claims: Claim, steps: int = STEPS_A_PROOF) -> bool:
        return is_impossible(both(*claims), self.algebra.unknowns, self.algebra.budget, steps)

    def possible(self) -> Claim:
        claims = []
        for condition in self.conditions():
            if (claim := condition.claim(True)) is False:
                return False
            claims.append(claim)
        return both(*claims)

    def bars(self) -> Iterator[Claim]:
        """Each way it could be impossible, though its roles are filled and its place in reach.

        The clock's, which take longest to settle, come last.
        """
        conditions = reversed(list(self.conditions()))
        return (each.claim(False) for each in conditions if each.kind not in ("place", "role"))

    def conflict(self, given: Claim = True) -> list[Condition]:
        """Conditions that cannot hold together, with none to spare; empty if none are found."""
        kept = {condition: condition.claim(True) for condition in self.conditions()}
        if lone := [condition for condition, claim in kept.items() if claim is False]:
            return lone[:1]
        if not self.is_impossible(given, *kept.values()):
            return []
        for condition in reversed(list(kept)):
            rest = {other: claim for other, claim in kept.items() if other is not condition}
            if self.is_impossible(given, *rest.values()):
                kept = rest
        return list(kept)

    def conditions(self) -> Iterator[Condition]:
        action, estimator, translator = self.action, self.estimator, self.translator
        at, near = action.goal.at, action.position
        if at:
            text = f"a way to `{at.span.text}`"
            yield Condition("place", text, at.span.position, self._reaches, at)
        for role in action.roles:
            kin = [r for r in action.roles if r.collection is role.collection]
            enough = estimator.members(role.collection)[2] >= len(kin)
            what = "someone" if role.collection.member == PERSON else "something"
            what = what if len(kin) == 1 else f"{len(kin)} of them, one"
            text = f"{what} among `{role.collection.value}` to be {role.label}"
            yield Condition("role", text, near, partial(bool.__eq__, enough))
        if hours := action.hours:
            claim = partial(self._on_arrival, lambda end, wanted: end.in_hours(hours, wanted))
            yield Condition("hours", f"its hours ({hours})", action.hours_position, claim)
        places = estimator.state.world.places
        if at and (shut := [places[p] for p in estimator.here - NONE if places[p].open]):
            text = f"`{at.span.text}` to be open"
            if len(shut) == 1:
                text += f" ({shut[0].open})"
            yield Condition("open", text, at.span.position, partial(self._on_arrival, self._open))
        for means in action.means:
            for clause in clauses(means):
                text = f"`{clause.span.text}`"
                position = near if means in action.implied else clause.span.position
                yield Condition("means", text, position, partial(translator.holds, clause), clause)
        factors = [(f"its consideration `{c.label}`", c.factor) for c in action.considerations]
        factors += [(f"the personality factor `{p.label}`", p.factor) for p in self.personality]
        for name, factor in factors:
            claim = partial(self._is_positive, factor)
            yield Condition("factor", f"{name} to be above 0", factor.span.position, claim, factor)

    @property
    def factors(self) -> list[Expr]:
        return [c.factor for c in self.action.considerations] + [p.factor for p in self.personality]

    @cached_property
    def score(self) -> Number:
        """Right whenever the option is possible."""
        algebra, number, motives = self.algebra, self.translator.number, self.action.motives
        total = number(motives.base)
        for term in motives.terms:
            product = algebra.arithmetic("*", number(term.value), number(term.weight))
            total = algebra.arithmetic("+", total, product)
        if not (factors := self.factors):
            return total
        factor = number(factors[0])
        for other in factors[1:]:
            factor = algebra.arithmetic("*", factor, number(other))
        product = algebra.arithmetic("*", total, factor)
        if total.within.low >= 0:
            return product
        zero = algebra.constant(0.0)
        negative = algebra.exceeds(zero, total, 0, True)
        if factor.within.is_exact:
            quotient = algebra.arithmetic("/", total, factor)
        else:
            quotient = algebra.opaque(algebra.unknowns.fresh(), Interval(-LARGEST, 0))
            if factor.within.high <= 1:
                slack = rounding(quotient, total)
                negative = both(negative, algebra.at_most(quotient, total, 0, slack=slack))
        ways = (algebra.exceeds(zero, total, 0, False), product), (negative, quotient)
        within = Interval.of((*product.within, *quotient.within))
        return algebra.choice(algebra.unknowns.fresh(), within, *ways)

    def _reaches(self, wanted: bool) -> Claim:
        assert self.action.goal.at
        return self.translator.among(self.action.goal.at, self.estimator.here, wanted)

    def _open(self, end: symbolic_time.SymbolicTime, wanted: bool) -> Claim:
        world = self.estimator.state.world
        return end.is_open(world, self.translator.here, self.estimator.here, wanted)

    def _on_arrival(
        self, claim: Callable[[symbolic_time.SymbolicTime, bool], Claim], wanted: bool
    ) -> Claim:
        end, link = self._arrival
        return both(claim(end, wanted), link)

    @cached_property
    def _arrival(self) -> tuple[symbolic_time.SymbolicTime, Claim]:
        longest = math.ceil(self.estimator.travel.high * MINUTE)
        places = self.estimator.state.world.places
        hours = [self.action.hours, *(places[name].open for name in self.estimator.here - NONE)]
        weekly = any(
            len(w.weekdays) < len(WEEKDAYS) for each in hours if each for w in each.windows
        )
        return symbolic_time.arrival(self.algebra, self.translator.here, longest, weekly)

    def _is_positive(self, factor: Expr, wanted: bool) -> Claim:
        within = self.estimator.value(factor)
        if within.low > EPSILON or within.high <= EPSILON:
            return bool(within.low > EPSILON) == wanted
        number = self.translator.number(factor)
        return self.algebra.exceeds(number, self.algebra.constant(0.0), EPSILON, wanted)
