"""A static warning is a proof, and the search for one is bounded."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from agents import from_dict, loads, steps
from agents.budget import Budget
from agents.language.functions import WRITERS_FUNCTIONS
from agents.language.intervals import Interval
from agents.reasoning.abstract_state import AbstractState
from agents.reasoning.claims import AtMost
from agents.reasoning.estimate import Estimator
from agents.reasoning.inequalities import refutes
from agents.reasoning.symbolic_option import SymbolicOption
from agents.tools.check.static import Proofs
from tests.check.hostile import AdvancedMaker, Maker, hostile_text
from tests.check.referee import Referee
from tests.generate import world_text


def test_no_proved_warning_is_contradicted_by_a_run():
    texts = [hostile_text(seed, AdvancedMaker) for seed in range(24)]
    texts += [world_text(seed, seed % 2) for seed in range(6)]
    texts += [world_text(seed, terse=True) for seed in range(2)]
    texts += [world_text(seed, minds=True) for seed in range(3)]
    texts += [world_text(seed, minds=seed % 2, defined=True) for seed in range(3)]
    codes = set()
    for seed, text in enumerate(texts):
        referee = Referee(loads(text), seed)
        assert referee.contradictions(days=1.5) == [], text
        codes |= {problem.code for problem in referee.problems}
    assert codes >= {"impossible-means", "never-gained", "never-enabled", "always-outscored"}
    assert codes >= {"never-satisfied", "never-fires", "unreachable-place", "always-thwarted"}


@pytest.mark.parametrize("seed", range(12))
def test_what_is_so_at_some_moment_is_never_refuted(seed):
    """With the values pinned down, a claim that is wrong by even 1e-9 contradicts them."""
    maker = Maker(seed)
    data, names = maker.world(), ("hunger", "pride", "gold", "Bo.hunger", "hall.bread")
    values = {name: maker.pick(0, 0.1, 0.3, 0.5, 0.9, 1) for name in names}
    pins = [f"not ({name} {sign} {value})" for name, value in values.items() for sign in "<>"]
    data["actions"]["probe"] = {"means": pins + [maker.condition(2) for _ in range(25)]}
    data["characters"]["Cy"] = {}
    world = from_dict(data)
    state = steps.initialise(world, at=maker.pick("06:00", "09:00", "Tuesday 22:00"))
    for name, value in values.items():
        state.apply(f"{name} = {value}", "Al")

    action = world.actions["probe"]
    option = SymbolicOption(
        action, Estimator(AbstractState(world, wide=True), Budget(), frozenset({"Al"}))
    )
    claims = [option.translator.holds(m, state.evaluate(m, "Al")) for m in action.means]
    pinned = claims[: len(pins)]
    for start in range(len(pins), len(claims), 3):
        assert not option.is_impossible(*pinned, *claims[start : start + 3])
    lies = (option.translator.holds(m, not state.evaluate(m, "Al")) for m in action.means)
    assert sum(option.is_impossible(*pinned, lie) for lie in lies) > len(pins)


@pytest.mark.parametrize("budget", [0, 30, 300, 1000])
def test_a_spent_budget_loses_warnings_and_invents_none(budget):
    links = "".join(
        f"  a{n}: {{means: gold == {n}, goal: {{effects: gold = {n + 1}}}}}\n"
        for n in reversed(range(40))
    )
    world = loads(f"facts: {{gold: 0}}\ncharacters: {{Al: }}\nactions:\n{links}")
    proofs = Proofs(world, steps=budget)
    assert (proofs.complete, proofs.problems) == (False, [])


def test_a_hard_formula_is_given_up():
    """Nine pigeons do not fit eight holes, but trying every way takes 8! steps and more."""
    facts = "".join(f"  p{n}: {{one of: [a, b, c, d, e, f, g, i]}}\n" for n in range(9))
    apart = ", ".join(f"p{m} is not p{n}" for m in range(9) for n in range(m))
    shuffle = "".join(f"      - p{n} = pick(a, b, c, d, e, f, g, i)\n" for n in range(9))
    actions = (
        f"  roost: {{means: [{apart}], base: 1}}\n  fly:\n    goal:\n      effects:\n{shuffle}"
    )
    proofs = Proofs(loads(f"facts:\n{facts}characters: {{Al: }}\nactions:\n{actions}"))
    assert (proofs.complete, proofs.dead) == (True, set())


def test_a_refutation_is_checked():
    one = Fraction(1)
    at_most_1, at_least_2 = AtMost(((0, one),), one), AtMost(((0, -one),), -2 * one)
    at_least_1, below_1 = AtMost(((0, -one),), -one), AtMost(((0, one),), one, strict=True)
    assert refutes([one, one], [at_most_1, at_least_2])
    assert refutes([one, one], [below_1, at_least_1])
    assert not refutes([one, one], [at_most_1, at_least_1])
    assert not refutes([one, 2 * one], [at_most_1, at_least_2])
    assert not refutes([-one, -one], [at_most_1, AtMost(((0, -one),), one)])


TRIPLES = st.lists(st.floats(-4, 4) | st.sampled_from([0, 1, 2]), min_size=3, max_size=3).map(
    sorted
)


@given(TRIPLES, TRIPLES, TRIPLES)
def test_a_range_takes_in_every_value(x, y, z):
    for name, function in WRITERS_FUNCTIONS.items():
        count = 2 if function.parameters is None else 1 + len(function.parameters)
        for fixed in True, False:
            points = [x, *([each[1]] if fixed else each for each in (y, z))][:count]
            within = function.over(*map(Interval.of, points))
            for arguments in product(*points):
                with suppress(ArithmeticError, ValueError):
                    assert within.has(function.apply(*arguments)), (name, arguments)


@given(TRIPLES, TRIPLES, TRIPLES)
def test_a_function_moves_as_it_says(x, y, z):
    for name, function in WRITERS_FUNCTIONS.items():
        points = [x, y, z][: 2 if function.parameters is None else 1 + len(function.parameters)]
        for index, slope in enumerate(function.slopes(*map(Interval.of, points))):
            middle = [each[1] for each in points]
            with suppress(ArithmeticError, ValueError):
                a, b, c = (
                    function.apply(*middle[:index], at, *middle[index + 1 :])
                    for at in points[index]
                )
                assert min(slope * (b - a), slope * (c - b)) >= -1e-12, (name, index)
                if function.is_monotonic_in(index):
                    assert min(a, c) - 1e-12 <= b <= max(a, c) + 1e-12, (name, index)
