"""Steering in the desk.

The inn has no luck. Ann reads at 06:00 and at 07:00, by 0.5 to 0.2 and to 0.4, and eats at 08:00.
So with the usual slack of a half she can be nudged to eat at 07:00, but not at 06:00.
"""

import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from agents.clock import DAY, HOUR
from agents.takes import Change, load_take
from agents.tui.model.open_take import describe
from agents.tui.model.viewport import Viewport

STORIES = """stories:
  an early lunch:
    beats:
      - {name: the book, action: read, who: Ann}
      - {name: the meal, action: eat, who: Ann, by: day 1 08:30}
      - {name: peckish again, when: Ann.hunger > 0.3, by: day 1 12:00}
  the dance:
    beats:
      - {name: the book, action: read, who: Ann}
      - {name: the waltz, action: dance, who: Cy, by: day 1 12:00}
"""


@pytest.fixture
def plot(inn):
    text = inn.read_text(encoding="utf-8")
    inn.write_text(text[: text.index("stories:")] + STORIES, encoding="utf-8")
    return inn


@pytest.fixture
def steered(plot):
    """What steering to the early lunch finds, with reseedings that change nothing."""
    seeds = ", ".join(f'{{"at": "day 1 06:{n}0", "seed": {n}}}' for n in range(1, 6))
    path = Path("lunch.take.json")
    path.write_text(
        f'{{"format": 2, "world": "inn.yaml", "interventions": [{seeds}], "nudges":'
        ' [{"at": "day 1 07:00", "who": "Ann", "action": "eat", "slack": 0.5}]}'
    )
    return path


@pytest.fixture
def endless(plot, rewrite):
    """A search that would go on far longer than a test."""
    rewrite("action: dance, who: Cy, by: day 1 12:00", "when: Ann.hunger > Cy.hunger, by: day 10")
    rewrite("takes: 2 h", "takes: random(1 h, 2 h)")


@pytest.fixture
def processes(monkeypatch):
    started = []

    class Noted(subprocess.Popen):
        def __init__(self, *arguments, **keywords):
            super().__init__(*arguments, **keywords)
            started.append(self)

    monkeypatch.setattr(subprocess, "Popen", Noted)
    return started


def beats(writer):
    return next(line for line in writer.sees.splitlines() if line.startswith("  beats"))


def marks(writer):
    return [(mark.name, mark.t) for mark in writer.desk.beat_marks]


async def start_the_endless(writer):
    await writer.press("S", "down")
    writer.app.screen.action_steer()  # a key would wait for the search
    await writer.until(lambda: "looking for beat 2 of 2, “the waltz”" in writer.sees)


async def test_what_is_found_opens_as_a_take_that_can_be_saved(sit, plot):
    async with sit() as writer:
        await writer.press("S")
        assert "Steers all of take 1, from the start." in writer.sees
        await writer.press("enter")
        assert "“an early lunch” happens in take 2, with 1 nudge." in writer.sees
        assert marks(writer)[:2] == [("the book", 0), ("the meal", HOUR)]
        await writer.press(")")
        assert "07:00 Ann, nudged, chose: eat" in writer.sees
        assert "The nudge passed over read" in writer.sees
        await writer.press("s", "enter")
        (nudge,) = load_take(Path("inn-take-2.take.json")).nudges
        assert str(nudge.move) == "Ann chooses eat at day 1 07:00"


async def test_a_failure_gives_its_reason_and_offers_the_furthest_take(sit, plot):
    async with sit() as writer:
        await writer.press("right", "right", "right", "5", "5", "S")  # on the first story
        assert "the dance" not in writer.sees
        assert "Keeps take 1 up to the cursor, at day 1 09:00." in writer.sees
        await writer.press("c")  # by when it is too late
        assert "No telling of “an early lunch” was found" in writer.sees
        assert "the meal" in writer.sees
        await writer.press("y")
        assert "has 1 of its 3 beats in take 1" in writer.sees


async def test_the_writers_what_ifs_are_kept(sit, plot):
    async with sit() as writer:
        await writer.press("w")
        await writer.answer("Ann.hunger = 0.15")
        await writer.press("S")
        assert "Keeps take 2 up to your last what-if or choice" in writer.sees
        await writer.press("enter")
        found = writer.desk.take.inputs
        assert found.changes == (Change("day 1 06:00", "Ann.hunger = 0.15"),)
        assert len(found.nudges) == 1


async def test_a_search_that_is_called_off_keeps_its_best(sit, endless, processes):
    async with sit() as writer:
        await start_the_endless(writer)
        await writer.until(lambda: writer.screen.jobs.shown)
        await writer.press("escape")
        assert "Stopped. “the dance” has 1 of its 2 beats" in writer.sees
        assert [each.poll() is None for each in processes] == [False]


async def test_no_process_outlives_a_reload_or_the_desk(sit, endless, rewrite, processes):
    async with sit() as writer:
        await start_the_endless(writer)
        rewrite("base: 0.3", "base: 0.2")
        await writer.until(lambda: "Steering was stopped" in writer.sees)
        await writer.until(lambda: processes[0].poll() is not None)
        await start_the_endless(writer)
    assert [each.poll() is None for each in processes] == [False, False]


async def test_a_saved_take_has_its_beats_marked_and_its_levers_summed_up(sit, steered):
    async with sit(steered, size=(140, 40)) as writer:
        await writer.press("+")
        assert "»★2 the meal" in beats(writer)
        assert "✎" not in writer.sees
        await writer.press(")")
        assert writer.time == "day 1 07:00"
        assert "“an early lunch”, beat 2 of 3, the meal." in writer.sees
        await writer.press(")", ")")
        assert "has no beat after this" in writer.sees
        await writer.press("(", "(", "6")
        assert writer.time == "day 1 06:00"
        assert "seed 0; 5 reseedings and 1 nudge" in writer.sees
        await writer.press("down", "enter")
        assert writer.time == "day 1 07:00"
        await writer.press(*"-" * 8)
        assert "★»1-3 the book, the meal, peckish again" in beats(writer)


async def test_the_next_beat_is_lived_to(sit, plot, rewrite):
    rewrite("dance, who: Cy, by: day 1 12:00", "sweep, who: Cy, from: day 20 05:30")
    rewrite(STORIES[9 : STORIES.index("  the dance")], "")
    async with sit() as writer:
        await writer.press(")")
        assert (writer.time, writer.desk.lane.who) == ("day 20 04:00", "Cy")  # it ends at 06:00
        assert "beat 2 of 2, the waltz" in writer.sees


async def test_an_edit_reports_the_nudges_that_no_longer_fit(sit, steered, rewrite):
    async with sit(steered) as writer:
        rewrite("base: 0.5", "base: 0.9")  # 0.4 is less than half of it
        await writer.until(lambda: "The nudge no longer fits" in writer.sees)
        assert not writer.desk.nudge_times


@pytest.mark.parametrize("change", ["seed 9", "Cy.hunger = 1"])
async def test_a_what_if_keeps_what_came_before_the_cursor(sit, steered, change):
    async with sit(steered) as writer:
        old = writer.desk.take.inputs
        await writer.press("right", "right", "w")
        await writer.answer(change)
        new = writer.desk.take.inputs
        assert replace(new, changes=new.changes[:-1]) == old
        assert ("the meal", HOUR) in marks(writer)
        assert not writer.desk.problems


async def test_a_part_keeps_what_came_before_and_shows_no_beats(sit, steered):
    async with sit(steered) as writer:
        await writer.press("right", "right", "a", "enter", "backspace")
        assert describe(writer.desk.take.inputs) == "seed 0; 5 reseedings and 1 nudge"
        assert "★" not in writer.sees
        await writer.press(")")
        assert "more than Ann knows" in writer.sees
        await writer.press("a")
        assert ("the meal", HOUR) in marks(writer)
        assert not writer.desk.problems


@pytest.mark.parametrize("last", [0, HOUR, 3 * DAY, 30 * DAY])
def test_a_view_can_span_two_moments(last):
    view = Viewport(columns=68).spanning(0, last)
    assert view.holding(0) == view.holding(last) == view
