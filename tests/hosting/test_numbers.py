"""Every number that a call takes may be NaN, endless, negative or too long to print."""

import math

import pytest

from agents import Simulation, UsageError, check, load, sweep, tune

WORLD = load("smallest")


def asked():
    sim = Simulation(WORLD, players="Biscuit")
    sim.run()
    return sim


BOUNDED = {
    "days": lambda n: Simulation(WORLD).run(n),
    "seconds": lambda n: Simulation(WORLD).run(seconds=n),
    "until": lambda n: Simulation(WORLD).run(until=n),
    "keep": lambda n: Simulation(WORLD, keep=n),
    "fork": lambda n: Simulation(WORLD).fork(n),
    "state_at": lambda n: Simulation(WORLD).state_at(n),
    "why": lambda n: Simulation(WORLD).why("Biscuit", n),
    "motives": lambda n: Simulation(WORLD).motives(n),
    "answer": lambda n: asked().answer(n),
    "check": lambda n: check(WORLD, days=n),
    "sweep days": lambda n: sweep(WORLD, days=n),
    "sweep jobs": lambda n: sweep(WORLD, jobs=n),
    "share": lambda n: tune(WORLD, want="hour > 9", share=n),
}
WRONG = [math.nan, math.inf, -math.inf, -1, -0.5, 10**13, 10**400, 10**5000, -(10**5000)]


@pytest.mark.parametrize("call", BOUNDED)
def test_a_number_out_of_range_is_a_short_error(call):
    for number in WRONG:
        with pytest.raises(UsageError) as caught:
            BOUNDED[call](number)
        assert len(caught.value.problems[0].message) < 120


def test_a_seed_that_cannot_be_printed_is_an_error():
    with pytest.raises(UsageError, match="at most 4,300 digits"):
        Simulation(WORLD, 10**4300)


@pytest.mark.parametrize("number", [math.nan, -1])
def test_a_limit_on_how_many_is_not_below_0(number):
    with pytest.raises(UsageError, match="`per_day` must be 0 or more"):
        Simulation(WORLD).highlights(number)
    with pytest.raises(UsageError, match="`depth` must be 0 or more"):
        Simulation(WORLD).causes("Biscuit", depth=number)
