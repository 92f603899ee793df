import pytest

from agents import loads
from agents.clock import HOUR
from agents.history.run import Run


@pytest.fixture
def lived():
    """Runs a world, given as text, for some hours."""

    def live(text, hours=24):
        run = Run(loads(text))
        run.run_until(round(hours * HOUR))
        return run

    return live


@pytest.fixture
def written(tmp_path):
    """Saves a world, given as text, and returns its path."""

    def write(text, name="world.yaml"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


@pytest.fixture
def faulty(written):
    """Ann counts at 06:00 and 07:00, and the second count divides by zero at 08:00."""
    return written(
        """
        facts: {left: 2, share: 0}
        motives: {zeal: 1}
        characters: {Ann: }
        actions:
          count:
            goal:
              takes: 1 h
              effects: [left -= 1, share = 1 / left]
              text: Ann has $left left.
        """
    )
