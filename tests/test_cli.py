"""What every command shares: exit statuses, streams, and light imports."""

import json
import os
import subprocess
import sys

import pytest

import agents


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_a_missing_file_is_met_with_the_nearest_world(storyday):
    result = storyday("run", "dark-towr")
    assert (result.status, result.out) == (1, "")
    assert "no such file" in result.err and "`dark-tower`" in result.err


@pytest.mark.parametrize(
    "call",
    [
        ("runn", "dark-tower"),
        ("run", "dark-tower", "--days", "-1"),
        ("run", "dark-tower", "--days", "nan"),
        ("run", "dark-tower", "--set", "Morvath.hungr = 1"),
        ("why", "dark-tower", "Morvat"),
        ("why", "dark-tower", "Snik", "--channel", "voice"),
        ("state", "dark-tower", "--at", "teatime"),
    ],
)
def test_a_wrong_call_exits_with_2(storyday, call):
    result = storyday(*call)
    assert (result.status, result.out) == (2, "")
    assert result.err


def test_state_as_json(storyday):
    arguments = "--at", "08:10", "--set", "Snik.grudge(Morvath) = 1", "--format", "json"
    state = json.loads(storyday("state", "dark-tower", *arguments).out)
    morvath = state["characters"]["Morvath"]
    assert (state["t"], morvath["place"], morvath["doing"]) == (7800, "kitchen", "eat")
    assert morvath["motives"]["hunger"] == pytest.approx(0.3 + 0.06 * 130 / 60)
    assert state["characters"]["Snik"]["relations"] == {"grudge": {"Morvath": 1}}


def test_a_plain_run_imports_nothing_heavy():
    imports = python("-X", "importtime", "-m", "agents", "run", "dark-tower").stderr.decode()
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "agents.steps" in modules
    assert not modules & {"textual", "sympy", "jinja2", "icalendar", "pydantic"}


def test_a_terminal_that_has_only_ascii_gets_plainer_signs():
    done = python("-m", "agents", "why", "dark-tower", "Morvath", PYTHONIOENCODING="ascii")
    assert b"boredom 0.1 x 1 = 0.1" in done.stdout


def test_a_reader_who_stops_early_is_no_error():
    command = [sys.executable, "-m", "agents", "run", "dark-tower", "--days", "900"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_tools_are_there_under_their_public_names():
    world = agents.load("smallest")
    assert agents.check(world) == []
    assert agents.sweep(world, seeds=2, ask="Biscuit.times(eat) > 0").cases[0].asks[0].share == 1
    answer = agents.Simulation(world).why_not("Biscuit", "nap", at="08:00")
    assert (answer.outcome, answer.gap) == ("lost", pytest.approx(0.02))  # 0.4 + 2 × 0.06 − 0.5
