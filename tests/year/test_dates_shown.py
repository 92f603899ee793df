"""Dates in commands, exports, takes, story tests, saves and the desk's axis."""

import json
from pathlib import Path

import pytest

from agents import Simulation, load
from agents.clock import DAY, HOUR
from agents.tui.model.viewport import Viewport
from agents.tui.widgets.axis import ticks
from tests.helpers import world
from tests.test_docs import on_screen

WORLD = """
start: 30 December 1811
places: [hall]
stats: {money: 0}
characters: {Ann: {born: 1 January 1790}}
events:
  rent: {at: 31 December 09:00, effects: Ann.money += 1}
actions:
  rest: {base: 0.5, goal: {takes: 1 day, text: $name rests on $date.}}
  spend: {base: 1, means: money > 0, goal: {takes: 1 day, effects: money -= 1}}
  marry: {base: 2, means: age >= 24}
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("w.yaml").write_text(WORLD)


@pytest.mark.parametrize(
    ("format", "shown"),
    [
        ("diary", "Wednesday, 1 January 1812"),
        ("markdown", "## Wednesday, 1 January 1812"),
        ("chapter", "Wednesday, 1 January 1812"),
        ("fountain", "# Wednesday, 1 January 1812"),
        ("html", ">Wednesday, 1 January 1812</h3>"),
        ("csv", "1 January 1812 06:00,2 January 1812 "),
        ("ics", "DTSTART:18120101T060000"),
        ("jsonl", '"t": 172800, "time": "day 3 06:00", "date": "1812-01-01"'),
    ],
)
def test_every_export_has_dates(format, shown):
    flags = "--from", "31 Dec", "--to", "Jan. 3rd", "--who", "Ann", "--format", format
    printed = on_screen(["run", "w.yaml", *flags])
    assert shown in printed
    assert format == "jsonl" or "day 3" not in printed.replace("day-3", "")


@pytest.mark.parametrize(
    "command",
    [
        ["state", "w.yaml"],
        ["why", "w.yaml", "Ann"],
        ["why", "w.yaml", "Ann", "--causes"],
        ["why", "w.yaml", "Ann", "--not", "rest"],
    ],
)
def test_words_have_the_date_and_json_has_both(command):
    command = [*command, "--at", "1 January 06:00"]
    printed = on_screen(command)
    assert "1 January 1812 06:00" in printed and "day 2" not in printed and "day 3" not in printed
    found = json.loads(on_screen([*command, "--format", "json"]))
    assert (found["t"], found["time"], found["date"]) == (2 * DAY, "day 3 06:00", "1812-01-01")


def test_why_not_finds_a_birthday_years_ahead():
    printed = on_screen(["why", "w.yaml", "Ann", "--not", "marry"])
    assert "age is 21" in printed and "cleared at 1 January 1814 00:00" in printed


def test_json_has_no_date_in_a_world_with_none():
    assert '"date"' not in on_screen(["run", "smallest", "--format", "jsonl"])


@pytest.mark.parametrize(
    ("start", "at"),
    [("30 December 1811", "2 February 1813 07:00"), ("1 Thaw 1\ncalendar: {Thaw: 9}", "2 Thaw 4")],
)
def test_a_take_is_read_by_its_worlds_calendar(start, at):
    Path("w.yaml").write_text(
        f"start: {start}\nstats: [x]\ncharacters: [Ann]\nactions: [a]\nidle: 9d"
    )
    take = {"format": 1, "world": "w.yaml", "interventions": [{"at": at, "effect": "Ann.x = 7"}]}
    Path("w.take.json").write_text(json.dumps(take))
    t = load("w.yaml").calendar.resolve(at)
    for moment, x in (t - 1, 0), (t, 7):
        when = load("w.yaml").calendar.show(moment)
        state = json.loads(on_screen(["state", "w.take.json", "--at", when, "--format", "json"]))
        assert state["characters"]["Ann"]["stats"]["x"] == x


def test_a_story_test_takes_dates():
    Path("w.test.yaml").write_text(
        "world: w.yaml\ntests:\n"
        "  of age: {at: 1 January 1814, who: Ann, chooses: marry}\n"
        "  paid: {decision at: Jan 1st 6am, who: Ann, chooses: spend}\n"
    )
    assert "2 passed" in on_screen(["test", "w.test.yaml"])


def test_a_save_carries_on_and_says_if_the_date_has_changed():
    simulation = Simulation(world(WORLD))
    simulation.run(until="31 December noon")
    saved = json.loads(json.dumps(simulation.save()))
    restored = Simulation.restore(world(WORLD), saved)
    assert not restored.warnings
    for each in simulation, restored:
        each.run(until="3 January noon")
    assert restored.events[-1].to_json() == simulation.events[-1].to_json()
    later = Simulation.restore(world(WORLD.replace("30 December 1811", "6 January 1812")), saved)
    assert "it is now 7 January 1812 12:00" in later.warnings[0].message


def axis(view):
    return "".join(text for text, _ in ticks(world(WORLD).calendar, view)).replace("▏", " ").split()


@pytest.mark.parametrize("columns", [64, 114, 200])
def test_a_year_fits_on_one_screen(columns):
    view = Viewport(columns=columns, year=365 * DAY).zoomed(99, 200 * DAY)
    assert view.start == 0 and 365 * DAY <= view.end < 375 * DAY
    assert {"1812", "May"} < set(axis(view)) and len(axis(view)) >= 12
    assert view.holding(364 * DAY) == view and view.holding(365 * DAY).start == 365 * DAY
    assert view.zoomed(-1, 200 * DAY).step < view.step


def test_the_axis_has_dates():
    assert " ".join(axis(Viewport(0, 2 * HOUR, 40))) == "Tue 31 Dec Wed 1 Jan"
