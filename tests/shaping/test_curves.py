import math

import pytest
from pytest import approx

from agents import RunError, steps
from tests.shaping.support import first_choice, lived, scores, world_of


def curved(curve, x):
    text = f"""
        motives: {{urge: {x}}}
        actions:
          act:
            motives:
              urge: {{weight: 1, curve: "{curve}"}}
    """
    return scores(text)["act"]


def value(expression):
    state = steps.initialise(world_of("facts: {level: 0.7}\nactions: {act: {base: 1}}"))
    return state.value(expression)


AT_POINT_SEVEN = {
    "linear": 0.700,
    "quadratic": 0.490,
    "exponential": 0.343,
    "sigmoid": 0.881,
    "gaussian": 0.607,
}


@pytest.mark.parametrize(("curve", "expected"), AT_POINT_SEVEN.items())
def test_each_curve_at_point_seven_as_a_curve_and_as_a_function(curve, expected):
    assert curved(curve, 0.7) == approx(expected, abs=5e-4)
    assert value(f"{curve}(level)") == approx(expected, abs=5e-4)


@pytest.mark.parametrize(
    ("curve", "x", "expected"),
    [
        ("linear", -0.5, 0),
        ("linear", 1.5, 1),
        ("quadratic", -0.5, 0.25),
        ("quadratic", 2, 4),
        ("exponential", -0.5, 0),
        ("exponential", 2, 8),
        ("exponential(2)", 0.7, 0.49),
        ("exponential(power = 0.5)", 0.25, 0.5),
        ("exponential(power = 0.5)", -4, 0),
        ("sigmoid", 0.5, 0.5),
        ("sigmoid", 1e6, 1),
        ("sigmoid", -1e6, 0),
        ("sigmoid(centre = 0.7)", 0.7, 0.5),
        ("sigmoid(center = 0.7)", 0.7, 0.5),
        ("sigmoid(5, 0.3)", 0.7, 1 / (1 + math.exp(-2))),
        ("sigmoid(centre = 0.3, steepness = 5)", 0.7, 1 / (1 + math.exp(-2))),
        ("sigmoid(steepness = -10)", 0.7, 1 / (1 + math.exp(2))),
        ("gaussian", 0.5, 1),
        ("gaussian", 0.3, math.exp(-0.5)),
        ("gaussian", 1e6, 0),
        ("gaussian(width = 0.1)", 0.7, math.exp(-2)),
        ("ramp(0.5, 0.9)", 0.4, 0),
        ("ramp(0.5, 0.9)", 0.8, 0.75),
        ("ramp(0.5, 0.9)", 1, 1),
        ("ramp(0.9, 0.5)", 0.8, 0.25),
        ("ramp(high = 10, low = 0)", 7, 0.7),
        ("1 - x", 0.7, 0.3),
        ("if x > 0.5 then x ^ 2 else 0", 0.7, 0.49),
        ("sigmoid(1 - x)", 0.7, 1 / (1 + math.exp(2))),
    ],
)
def test_parameters_and_edges(curve, x, expected):
    assert curved(curve, x) == approx(expected)


def test_with_no_curve_a_motive_counts_as_it_is_even_outside_zero_to_one():
    text = """
        motives: {urge: -3}
        actions:
          bare: {motives: {urge: 2}}
          spelt out: {motives: {urge: {weight: 2}}}
    """
    assert scores(text) == {"bare": -6, "spelt out": -6}


def test_the_curve_comes_before_the_weight_and_belongs_to_one_term():
    text = """
        motives: {hunger: 0.7, fear: 0.5}
        actions:
          eat:
            base: 0.1
            motives: {hunger: {weight: 2, curve: quadratic}, fear: -0.4}
    """
    assert scores(text)["eat"] == approx(0.1 + 0.49 * 2 - 0.2)


def test_a_curve_can_read_the_world_and_the_roles():
    text = """
        stats: {patience: 0.2}
        relations: {grudge: 0.6}
        characters: {Ann: , Bo: {stats: {patience: 1}}}
        actions:
          snub:
            roles: {other: people}
            motives:
              grudge(other): {curve: "ramp(patience, other.patience)"}
    """
    assert scores(text)["snub"] == approx(0.5)


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("min(ramp(level, 0.5, 0.9), ramp(level, 1, 0))", 0.3),
        ("max(ramp(level, 0.5, 0.9), ramp(level, 1, 0))", 0.5),
        ("1 - ramp(level, 0.6, 1)", 0.75),
    ],
)
def test_min_max_and_one_minus_are_fuzzy_and_or_and_not(expression, expected):
    assert value(expression) == approx(expected)


@pytest.mark.parametrize(("curve", "winner"), [("linear", "eat"), ("quadratic", "rest")])
def test_a_curve_decides_a_run(curve, winner):
    text = f"""
        motives: {{hunger: 0.7}}
        actions:
          rest: {{base: 0.5}}
          eat: {{motives: {{hunger: {{curve: {curve}}}}}}}
    """
    assert first_choice(text) == winner


@pytest.mark.parametrize("curve", ["gaussian(width = nil)", "ramp(nil, nil)"])
def test_a_parameter_that_goes_bad_while_running_is_a_run_error(curve):
    text = f"""
        facts: {{nil: 0}}
        motives: {{urge: 0.7}}
        actions:
          act: {{motives: {{urge: {{curve: "{curve}"}}}}}}
    """
    with pytest.raises(RunError, match=r"<text>:5:.*Ann"):
        lived(text)
