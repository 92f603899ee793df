from functools import cache

import pytest

from agents import Simulation, load
from agents.loading.shipped import shipped_worlds


@cache
def _world(name):
    return load(shipped_worlds()[name])


@cache
def _lived(name, days, seed):
    simulation = Simulation(_world(name), seed)
    simulation.run(days)
    return simulation


@pytest.fixture(scope="session")
def world():
    """A shipped world by name."""
    return _world


@pytest.fixture(scope="session")
def lived():
    """Finished simulations of a world's first seeds. They are shared: do not run them on."""
    return lambda name, days, seeds: [_lived(name, days, seed) for seed in range(seeds)]
