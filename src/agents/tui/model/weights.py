"""The numbers behind a row of the motive table."""

from __future__ import annotations

import math

from agents.explaining.decision import Decision, WeighedOption
from agents.explaining.target import scoring_of
from agents.history.setup import Setting
from agents.model.parameters import Parameter, numerals, parameters


def weights_of(decision: Decision, row: WeighedOption) -> list[Parameter]:
    """Its base and weights, those that add most to its score first."""
    world = decision.state.world
    motives = scoring_of(decision, row)[0] if row.option else world.actions[row.action].motives
    products = {term.motive: abs(term.product) for term in row.terms}
    shares = [(term.weight, products.get(term.motive.span.text, 0.0)) for term in motives.terms]
    shares.append((motives.base, abs(row.base or 0)))
    by_node = {each.node: each for each in world.derived(parameters).values()}
    ranked = sorted(shares, key=lambda share: -share[1])
    return [by_node[node] for expr, _ in ranked for node in numerals(expr) if node in by_node]


def nudged(parameter: Parameter, way: int) -> Setting:
    """By a tenth; or for a number far from 1, by a step of its own size."""
    size = abs(parameter.value)
    step = 0.01 if 0 < size < 0.1 else 10 ** math.floor(math.log10(max(size, 0.5) / 5))
    return Setting(parameter, round(parameter.value + way * step, 9))
