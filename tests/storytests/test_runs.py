from concurrent.futures import ThreadPoolExecutor

import pytest

from agents import Simulation, load
from agents.storytests import load_tests, run_test


def tails(seeds):
    def toss(seed):
        simulation = Simulation(load("coin.yaml"), seed)
        simulation.run()
        return simulation.state.value("heads")

    return [seed for seed in seeds if not toss(seed)]


@pytest.mark.parametrize(
    ("keys", "passes"),
    [
        ("eventually: bread == 0", True),  # at 09:30
        ("eventually: bread == 0\ndays: 0.125", False),
        ("eventually: [bread == 0, bread == 1]", True),
        ("eventually: [bread == 0, bread == 2]", False),
        ("always: bread >= 0", True),
        ("always: bread == 1", False),
        ("never: bread == 0", False),
        ("never: bread == 0\ngiven: bread = 9", True),
        ("never: bread == 0\nwhat if: {at: 07:00, effect: Ann loses eat}", True),
        ("who: Bob\nnever: doing is eat", True),
        ("who: Ann\nnever: doing is eat", False),
        ("who: Ann\nchooses: wait\neventually: doing is eat", True),
        ("who: Ann\nchooses: eat\neventually: doing is eat", False),
    ],
)
def test_claims(result, keys, passes):
    assert result(keys).passed is passes


def test_a_failure_gives_the_moment_the_values_and_the_command(result):
    (failure,) = result("given: bread = 0\nalways: Bob.hunger < 0.45").failures
    assert failure.t == 2.5 * 3600
    assert "fails at day 1 08:30 in seed 0" in failure.problem.message
    assert "Bob.hunger is 0.45" in failure.problem.hint
    assert failure.command.endswith('inn.yaml --seed 0 --set "bread = 0" --at "day 1 08:30"')


def test_share_is_of_the_seeds(result):
    failing = tails(range(5, 25))
    keys, held = "seed: 5\nseeds: 20\neventually: heads\nshare: ", 20 - len(failing)
    assert 0 < held < 20
    assert result(f"{keys}{held / 20}", "coin.yaml").passed
    (failure,) = result(f"{keys}{held * 5 + 1}%", "coin.yaml").failures
    assert failure.seed == failing[0]
    assert f"holds in {held} of 20 seeds, and needs {held + 1}" in failure.problem.hint


def test_a_seed_counts_only_if_every_claim_holds_in_it(result):
    keys = "seeds: 20\nshare: 0.05\neventually: heads\nnever: heads"
    assert "holds in 0 of 20" in str(result(keys, "coin.yaml"))


def test_chance_in_given_makes_the_seeds_differ(result):
    keys = "given: heads = chance(0.5)\nseeds: 20\n"
    assert not result(keys + "never: heads").passed
    assert not result(keys + "always: heads").passed


def test_a_seed_that_faults_fails_the_test_whatever_the_share(result):
    keys = "seeds: 20\nshare: 0.05\nalways: 1 / (if heads then 0 else 1) > 0"
    (failure,) = result(keys, "coin.yaml").failures
    assert failure.seed == min(set(range(20)) - set(tails(range(20))))
    assert "division by zero" in failure.problem.message


def test_an_executor_gives_the_same_result(written):
    (test,) = load_tests(written("seeds: 30\nnever: heads", "coin.yaml"))
    with ThreadPoolExecutor(3) as executor:
        assert run_test(test, executor=executor).to_json() == run_test(test).to_json()


def test_a_claim_about_a_group_names_who_belies_it(result):
    keys = "given: Cy.hunger = 0.9\nalways: all(p in people where p.hunger < 0.95)"
    assert "it is not so of Cy" in str(result(keys))


def test_a_fault_in_given_is_at_its_place_in_the_test_file(result):
    (failure,) = result("given: bread = 1 / 0\nnever: heads").failures
    assert str(failure.problem.position) == "a.test.yaml:4:24"
