from pytest import approx

from tests.helpers import state_of, take_turn


def after(goal, drift="0.1", start="Monday 06:00"):
    state = state_of(f"""
        start: {start}
        facts: {{storm: no}}
        motives:
          hunger:
            start: 0.5
            range: 0..1
            drift: {drift}
        characters: Ann
        actions:
          act:
            goal: {goal}
    """)
    take_turn(state, "Ann")
    return state.motives("Ann")["hunger"]


def test_time_passes_and_then_the_result_is_added():
    assert after("{takes: 2 h, effects: hunger -= 0.3}") == approx(0.4)  # 0.5 + 0.2 − 0.3


def test_drift_is_clamped_before_the_result():
    assert after("{takes: 10 h, effects: hunger -= 0.3}") == approx(0.7)  # 1.5 → 1, − 0.3


def test_every_write_is_clamped():
    assert after("{takes: 1 h, effects: [hunger -= 5, hunger += 0.25]}") == 0.25


def test_during_takes_the_place_of_the_usual_drift():
    assert after("{takes: 2 h, during: {hunger: -0.2}}") == approx(0.1)


def test_a_drift_that_depends_on_omega_sees_what_costs_did():
    drift = "if storm then 0.2 else 0.05"
    assert after("{takes: 2 h}", drift) == approx(0.6)
    assert after("{takes: 2 h, costs: storm = yes}", drift) == approx(0.9)


def test_rates_are_worked_out_again_on_each_hour_of_the_clock():
    # 06:30–07:00 at 0.5 × 0.2 = 0.1 an hour gives 0.55; 07:00–08:00 at 0.11 gives 0.66.
    assert after("{takes: 90 min}", "hunger * 0.2", start="06:30") == approx(0.66)
