"""`1.000` is one, but is seldom meant to be."""

import pytest

from agents import loads, steps
from tests.loading.worlds import only_problem


def world(coins="1", goal=""):
    return (
        f"stats: {{coins: {coins}}}\ncharacters: [Ann]\nactions:\n  pay:\n    goal:\n      {goal}"
    )


def test_it_keeps_its_value_and_gets_a_warning():
    opened = loads(world("1.250"))
    (warning,) = opened.warnings
    assert (str(warning.position), warning.severity) == ("<text>:1:16", "warning")
    assert warning.hint == "Write 1250, or 1.25 if it is a fraction."
    assert steps.initialise(opened).value("coins", "Ann") == 1.25


@pytest.mark.parametrize(
    "text",
    [
        world("{range: 0..1.000}"),
        world('"-1.000"'),
        world(goal="takes: 1.000 s"),
        world(goal="effects: coins = min(coins, 1.000)"),
        world(goal="text: She has ${coins + 1.000}."),
    ],
)
def test_wherever_a_number_is_read(text):
    assert "Write 1000" in only_problem(text).hint


@pytest.mark.parametrize(
    "text",
    [
        *map(world, ["0.125", "0.250", "3.142", "1.25", "1.0000", "1000.000", "1.000e3"]),
        world(goal="text: It costs 1.000 crowns."),
        world(goal="effects: say It costs 1.000 crowns."),
        world(goal='text: It costs ${"1.000"}.'),
    ],
)
def test_plain_fractions_and_prose_get_none(text):
    assert loads(text).warnings == ()


def test_several_points_are_an_error():
    assert only_problem(world("1.000.000")).hint == "Write 1000000."


def test_on_the_command_line(storyday, tmp_path):
    (path := tmp_path / "world.yaml").write_text(world())
    result = storyday("run", path, "--set", "Ann.coins = 1.000")
    assert (result.status, "Write 1000" in result.err) == (0, True)
