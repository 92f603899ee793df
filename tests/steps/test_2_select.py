import pytest
from pytest import approx

from agents import RunError, steps
from tests.helpers import state_of


def table(*actions):
    state = state_of(
        """
        motives: {hunger: 0.6, dread: -0.5}
        relations: {grudge: 0}
        characters: {Ann: {relations: {grudge: {Cat: 0.7}}}, Bob: , Cat: }
        actions:"""
        + "".join(f"\n          {action}" for action in actions)
    )
    return state, steps.preselect(state, "Ann")


def motives(*actions):
    state, options = table(*actions)
    return [steps.motive(state, option) for option in options]


def test_motive_is_base_plus_each_motive_times_its_weight():
    # 0.1 + 0.6 × 1.5 + (−0.5) × 0.4
    assert motives("eat: {base: 0.1, motives: {hunger: 1.5, dread: 0.4}}") == approx([0.8])


def test_a_negative_motive_with_a_negative_weight_attracts():
    assert motives("hide: {motives: {dread: -2}}", "fast: {motives: {hunger: -2}}") == approx(
        [1, -1.2]
    )


def test_a_weight_may_vary():
    state, (eat,) = table("eat: {motives: {hunger: if dread < 0 then 2 else hunger}}")
    assert steps.motive(state, eat) == approx(1.2)
    state.apply("Ann.dread = 0.1")
    assert steps.motive(state, eat) == approx(0.36)


def test_the_highest_wins():
    state, options = table("doze: {base: 0.5}", "eat: {motives: {hunger: 1}}", "hum: {base: 0.55}")
    assert steps.select(state, options) is options[1]


def test_the_best_target_wins():
    state, options = table("snub: {roles: {victim: people}, motives: {grudge(victim): 1}}")
    assert steps.select(state, options).roles == {"victim": "Cat"}


def test_the_least_bad_wins_a_table_that_is_all_negative():
    state, options = table("scrub: {base: -3}", "mop: {base: -0.2}", "dust: {motives: {dread: 1}}")
    assert steps.select(state, options).action == "mop"


@pytest.mark.parametrize(
    ("later", "winner"), [("0.3", "a"), ("0.1 + 0.2", "a"), ("0.30000001", "b")]
)
def test_a_tie_goes_to_the_first_and_rounding_does_not_break_it(later, winner):
    state, options = table("a: {base: 0.3}", f"b: {{base: {later}}}")
    assert steps.select(state, options).action == winner


def test_an_empty_table_has_no_choice():
    state, options = table("eat: {means: hunger > 1}")
    assert steps.select(state, options) is None


def test_selecting_changes_nothing():
    state, options = table("eat: {motives: {hunger: 1}, goal: {costs: hunger = 0}}")
    before = state.to_json()
    steps.select(state, options)
    assert state.to_json() == before


def test_a_score_that_is_not_finite_stops_the_story():
    state, options = table("eat: {base: since(eat)}")
    with pytest.raises(RunError, match=r"score of `eat` is not a finite number \(for Ann"):
        steps.select(state, options)
