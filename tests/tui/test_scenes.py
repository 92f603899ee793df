"""Scenes on the desk. In the mill, Ann is widowed on day 1, and Bo ruined and Cy made on day 3."""

import asyncio
import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import docx
import pytest

from agents.cli.options import open_take
from agents.clock import DAY, HOUR
from agents.telling.sift import told
from agents.tui import scene_search, subprocesses
from agents.tui.model.desk import Desk
from agents.tui.model.findings import SceneOrder
from agents.tui.model.horizon import horizon
from agents.tui.scenes_process import carry_out
from tests.tui.conftest import SearchHere

MILL = """\
title: The Mill
places: [yard, loft, shop]
traits: [widowed, ruined, rich]
characters:
  Ann: {place: yard}
  Bo: {place: loft}
  Cy: {place: shop}
actions:
  work: {base: 0.5, goal: {takes: 4 h, text: $name works.}}
events:
  the news: {at: day 1 09:00, where: yard, effects: Ann becomes widowed, text: "Word [b]comes."}
  the fire: {at: day 3 12:00, where: loft, effects: Bo becomes ruined, text: The loft burns.}
  the will: {at: day 3 12:00, where: shop, effects: Cy becomes rich, text: A will is read.}
"""


@pytest.fixture
def mill(inn):
    path = Path("mill.yaml")
    path.write_text(MILL, "utf-8")
    return path


@pytest.fixture
def orders(inn, monkeypatch):
    """The last day of each search."""
    days = []

    class Counted(SearchHere):
        async def send(self, order):
            days.append(order.world.calendar.day(order.end - 1))
            await super().send(order)

    monkeypatch.setattr(scene_search, "conversation_with", lambda _: nullcontext(Counted()))
    return days


def scene_line(writer):
    lines = writer.screen.timeline.text.splitlines()
    return next((line for line in lines if line.startswith("  scenes")), None)


async def test_the_pane_lists_the_scenes_and_how_far_it_has_looked(sit, mill):
    async with sit(mill) as writer:
        await writer.press("5")
        lines = [line.strip(" ▌▐") for line in writer.screen.panes["stories"].text.splitlines()]
        assert lines[:4] == [
            "Scenes  3 by the end of Monday, day 8",
            "1 day 1 09:00 The news",
            "2 day 3 12:00 The fire",
            "3 day 3 12:00 The will",
        ]
        await writer.press("down", "enter")
        assert (writer.time, writer.desk.lane.who) == ("day 3 12:00", "Bo")


async def test_one_key_goes_through_the_scenes_even_those_that_open_together(sit, mill):
    async with sit(mill) as writer:
        visited = []
        for key in "mmmMM":
            await writer.press(key)
            visited.append((writer.time, writer.desk.lane.who))
        ann, bo, cy = ("day 1 09:00", "Ann"), ("day 3 12:00", "Bo"), ("day 3 12:00", "Cy")
        assert visited == [ann, bo, cy, bo, ann]
        await writer.press("M")
        assert "There is no scene before this." in writer.sees
        await writer.press("5", "m", "m", "m")
        assert "There is no later scene by the end of Monday, day 8." in writer.sees
        assert writer.screen.panes["stories"].scene.name == "The will"


async def test_a_card_is_read_without_moving_and_leads_to_its_scene(sit, mill):
    async with sit(mill) as writer:
        await writer.press("5", "i")
        assert "Scene 1: The news" in writer.sees
        assert "Word [b]comes." in writer.sees
        await writer.press("right", "escape")
        assert writer.time == "day 1 06:00"
        await writer.press("down", "i", "right")
        assert "A will is read." in writer.sees
        await writer.press("enter")
        assert (writer.time, writer.desk.lane.who) == ("day 3 12:00", "Cy")


async def test_the_diary_is_narrowed_to_a_scene_that_has_yet_to_be_lived(sit, mill):
    async with sit(mill, size=(120, 40)) as writer:
        await writer.press("5", "down", "o")
        assert [row.text for row in writer.screen.diary.rows] == ["The loft burns."]


async def test_zooming_out_marks_the_scenes_and_a_click_goes_to_one(sit, mill, orders):
    async with sit(mill) as writer:
        await writer.press("right", "-")
        assert (scene_line(writer), orders) == (None, [])
        await writer.press("home", "-", "-")
        line = scene_line(writer)
        assert "§1 The news" in line
        assert "2-3 The fire" in line
        for who in "Bo", "Cy", "Bo":
            await writer.pilot.click("#timeline", (line.rindex("§"), 1))
            await writer.settle()
            assert (writer.time, writer.desk.lane.who) == ("day 3 12:00", who)


async def test_a_click_on_a_beat_goes_to_it(sit):
    async with sit() as writer:
        line = writer.screen.timeline.text.splitlines()[1]
        await writer.pilot.click("#timeline", (line.rindex("★") + 2, 1))  # on its name
        await writer.settle()
        assert writer.time == "day 1 08:00"
        assert "beat 2 of 2" in writer.sees


async def test_it_looks_again_only_for_another_take_or_world_or_further_on(sit, mill, orders):
    async with sit(mill, size=(120, 40)) as writer:
        await writer.press("5", "]", "]")
        assert "The loft burns." in writer.screen.panes["stories"].text  # a highlight of day 3
        assert orders == [8]
        await writer.press(*"]]]]]]")
        assert orders == [8, 15]  # 14 days from 06:00
        await writer.press("g")
        await writer.answer("day 1 07:00")
        await writer.press("w")
        await writer.answer("Ann becomes widowed")
        assert orders == [8, 15, 8]
        assert "The news" not in [each.name for each in writer.desk.findings.scenes]
        mill.write_text(MILL.replace("the fire", "the blaze"), "utf-8")
        await writer.until(lambda: "The blaze" in writer.sees)


async def test_the_cursor_stays_among_the_highlights_as_the_days_go_by(sit, mill):
    async with sit(mill) as writer:
        await writer.press("5", "5")
        told = []
        for _ in range(3):
            told.append(writer.screen.panes["stories"].row.text)
            await writer.press("]")
        assert told == ["Word [b]comes.", "Nothing stands out.", "The loft burns."]


async def test_a_year_stays_a_year_in_a_wider_terminal(sit, mill, orders):
    mill.write_text(f"start: 1 September 1811\n{MILL}".replace("4 h", "24 h"), "utf-8")
    async with sit(mill) as writer:
        await writer.burst(*"-" * 12)
        await writer.pilot.resize_terminal(160, 24)
        await writer.settle()
        assert (writer.desk.view.is_of_a_year, orders) == (True, [366])


async def test_a_player_is_shown_no_scene(sit, mill, orders):
    async with sit(mill, size=(120, 40)) as writer:
        await writer.press("5", "a")
        t = writer.desk.t
        for key in "m", "M", "i", "5", "-", "-", "-", "-":
            await writer.press(key)
            assert not any(word in writer.sees for word in ("§", "The fire", "loft burns"))
        assert (writer.desk.t, len(orders)) == (t, 1)


async def test_a_search_blocks_no_key_and_stays_stopped_until_asked_for(sit, mill, monkeypatch):
    class Endless(SearchHere):
        async def receive(self):
            await asyncio.Event().wait()

    monkeypatch.setattr(scene_search, "conversation_with", lambda _: nullcontext(Endless()))
    async with sit(mill) as writer:
        await writer.pilot.press("5", "escape", "right")
        await writer.until(lambda: writer.time == "day 1 10:00")
        await writer.until(lambda: "Finding scenes" in writer.sees)
        await writer.press("escape", "right")
        assert "The search was stopped." in writer.sees
        monkeypatch.setattr(scene_search, "conversation_with", lambda _: nullcontext(SearchHere()))
        await writer.press("5")
        assert "The fire" in writer.sees


async def test_its_own_process_finds_them_and_the_pane_offers_a_synopsis(sit, mill, monkeypatch):
    monkeypatch.setattr(scene_search, "conversation_with", subprocesses.conversation_with)
    async with sit(mill) as writer:
        await writer.press("5", "x", "enter")
        text = " ".join(each.text for each in docx.Document("mill-synopsis.docx").paragraphs)
        assert "Cy is rich." in text
        assert "works" not in text


async def test_an_export_takes_a_format_by_name(sit, mill):
    async with sit(mill) as writer:
        await writer.press("x")
        file, *_, format = writer.app.screen.inputs
        file.value, format.value = "mill.txt", "vault"
        await writer.press("enter")
        assert "a vault is a folder" in writer.sees
        format.value = "synopsis"
        await writer.press("enter")
        assert "Ann is widowed." in Path("mill.txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("old", "new", "days"),
    [
        ("", "", 7),
        ("day 3 12:00", "day 20 12:00", 30),
        ("day 3 12:00", "day 200 12:00", 365),
        ("day 3 12:00", "day 500 12:00", 499),
        ("title: The Mill", "start: 1 September 1811", 365),
        ("Cy: {place: shop}", "Cy: {place: shop}\n  Hand: {count: 1997}", 5),
    ],
)
def test_how_far_it_looks(mill, old, new, days):
    """The story starts at 06:00, and the search ends at a midnight."""
    mill.write_text(MILL.replace(old, new), "utf-8")
    take = Desk(*open_take(str(mill), None, None)).take
    assert horizon(take, 0, 0) == days * DAY + 18 * HOUR


def test_events_are_told_as_from_the_whole_log():
    take = Desk(*open_take("mystery", None, None)).take
    found = next(carry_out(SceneOrder(take.loaded, take.inputs, DAY)))
    take.run.run_until(DAY)
    assert found.is_whole
    assert found.told
    for id, event in found.told.items():
        assert (event.t, event.words) == told(take.run.events, id, take.world)


def test_the_desk_starts_without_the_finder():
    code = "import sys, agents.tui.app; sys.exit('agents.tools.scenes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
