import gc
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from agents.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_finish():
    """Otherwise the collector goes through every module and test, thousands of times."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(20_000, 10, 10)


@dataclass
class Result:
    status: int
    out: str
    err: str


@pytest.fixture
def storyday(capsys):
    """Runs the command in this process: `storyday("run", "dark-tower")`."""

    def call(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Result(stop.value.code or 0, *capsys.readouterr())

    return call
