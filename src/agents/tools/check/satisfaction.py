"""Motives that push for an action, and that nothing ever lowers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from agents.diagnostics import Problem, some
from agents.engine.abstract import Estimate
from agents.language import intervals, tree
from agents.language.access import Aspect
from agents.language.intervals import Interval
from agents.language.symbols import Owner, Variable
from agents.language.tree import Expr
from agents.model.action import Action
from agents.reasoning.estimate import Estimator
from agents.reasoning.needs import score_needs
from agents.reasoning.reachability import Reachability
from agents.tools.check.warning import warning


def never_satisfied(reach: Reachability) -> Iterator[Problem]:
    rising = [v for v in reach.world.variables[Owner.MOTIVE] if reach.moves[v] == {1}]
    driven: dict[Variable, dict[str, None]] = {}
    for action, cohort, motive in product(
        reach.world.actions.values(), reach.state.cohorts, rising
    ):
        if (cohort, action) in reach.parts and _drives(motive, action, reach.estimator(cohort)):
            driven.setdefault(motive, {})[f"`{action.name}`"] = None
    for motive, actions in driven.items():
        message = f"`{motive.name}` can rise and drives {some(list(actions))}"
        hint = f"Give an action an effect such as `{motive.name} -= 0.5`."
        yield warning(
            "never-satisfied", f"{message}, but nothing ever lowers it", motive.position, hint
        )


def _drives(motive: Variable, action: Action, estimator: Estimator) -> bool:
    """Whether more of it never lowers the action's score, and somewhere raises it."""
    state, cohort, option = estimator.state, estimator.me, estimator.doing(action)
    characters = map(state.world.characters.__getitem__, sorted(cohort))
    factors = [each.factor for each in action.considerations]
    factors += {t.factor: None for each in characters for t in each.factors_on(action.name)}
    ways = {
        need.way
        for need in score_needs(action.motives, factors, option)
        if need.aspect is Aspect.ANYTHING
        or (need.aspect is motive and not cohort.isdisjoint(need.whose or cohort))
    }
    if ways != {1}:
        return False
    least, most = (
        _Pinned(
            state,
            option.budget,
            cohort,
            option.here,
            option.travel,
            locals=option.locals,
            motive=motive,
            level=end,
        ).score(action, factors)
        for end in state[motive, cohort]
    )
    return most.low > least.low or most.high > least.high


@dataclass(kw_only=True)
class _Pinned(Estimator):
    """With one of the actor's motives held at one level."""

    motive: Variable
    level: float

    def leaf(self, expr: Expr) -> Estimate:
        if (
            isinstance(expr, tree.Read)
            and expr.variable is self.motive
            and tree.is_me(expr.subject)
        ):
            return Interval(self.level, self.level)
        return super().leaf(expr)

    def score(self, action: Action, factors: list[Expr]) -> Interval:
        total = self.total(action.motives)
        for factor in map(self.number, factors):
            total = intervals.arithmetic("*" if total.high >= 0 else "/", total, factor)
        return total
