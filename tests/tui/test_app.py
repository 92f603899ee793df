from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len

from agents.tui.app import StorydayApp
from agents.tui.model.viewport import ZOOMS, Viewport
from agents.tui.screens.desk import DeskScreen
from agents.tui.screens.keys import all_keys
from agents.tui.text import fit, short
from agents.tui.widgets.axis import Cells

WORDS = st.text("a李é\u0301 [/\x1b\n", max_size=12)


async def test_the_picker_offers_nearby_and_shipped_worlds(sit):
    Path("broken.yaml").write_text("characters: {Ann: {}}\nactoins: {}\n")
    Path("settings.yaml").write_text("colour: red\n")
    async with sit(None) as writer:
        await writer.until(lambda: "Did you mean `actions`?" in writer.sees)
        assert "dark-tower" in writer.sees
        assert "settings" not in writer.sees
        await writer.press("enter")
        assert writer.screen is None
        await writer.press("down")
        assert "Ann reads." in writer.sees
        await writer.press("enter")
        assert writer.desk.world.title == "The [/] Inn"


async def test_every_pane_and_dialog_can_be_had_on_a_tiny_screen(sit):
    async with sit(size=(40, 12)) as writer:
        assert "Ann chose: read" in writer.sees
        await writer.press(*"2345671")
        for key in "?gwxs":
            await writer.press(key)
            assert writer.app.screen.query_one(".dialog").region.height <= 12
            await writer.press("escape")
        await writer.press("f")
        assert "Ann reads." in writer.sees
        for size in (3, 2), (200, 50):
            await writer.pilot.resize_terminal(*size)
            await writer.settle()
        assert writer.desk.view.columns + writer.screen.timeline.gutter_width == 200


async def test_the_palette_runs_a_command_by_name(sit):
    async with sit() as writer:
        await writer.press("ctrl+p")
        writer.app.focused.value = "next decision"
        await writer.until(lambda: writer.app.screen.query_one("CommandList").option_count == 1)
        await writer.press("enter")
        await writer.until(lambda: writer.time == "day 1 07:00")


def test_every_key_has_a_command_and_is_in_the_manual():
    manual = (Path(__file__).parents[2] / "docs" / "desk.md").read_text(encoding="utf-8")
    for key in all_keys():
        owner, _, name = key.action.partition("(")[0].rpartition(".")
        assert hasattr(StorydayApp if owner else DeskScreen, f"action_{name}")
        assert f"`{key.shown}`" in manual


def test_with_no_terminal_play_prints_the_diary(inn, storyday):
    result = storyday("play", inn, "--set", "Ann.hunger = 1", "--seed", 3)
    assert result.status == 0
    assert "06:00  Ann eats." in result.out
    assert "dark-tower" in storyday().out.split("\n")
    assert storyday("play", "--who", "Ann").status == 2


@pytest.mark.parametrize(("size", "last"), [((80, 24), "j"), ((80, 24), "2"), ((40, 12), "1")])
async def test_it_looks_as_it_did(sit, snapshot, size, last):
    """After a change that is meant: `pytest tests/tui --snapshot-update`, and read the diff."""
    async with sit(size=size) as writer:
        await writer.press("right", "right", last)
        painted = writer.app.screen._compositor.render_strips()
        assert "\n".join(strip.text.rstrip() for strip in painted) == snapshot


async def test_each_theme_and_no_color_reach_the_screen(sit, monkeypatch):
    def first_lane(writer):
        return writer.app.screen.get_style_at(20, 2).bgcolor.triplet

    async with sit() as writer:
        dark = first_lane(writer)
        await writer.press("d")
        assert sum(first_lane(writer)) > sum(dark) + 200
    monkeypatch.setenv("NO_COLOR", "1")
    async with sit() as writer:
        assert len(set(first_lane(writer))) == 1 < len(set(dark))


@pytest.mark.parametrize(
    ("number", "text"),
    [
        (0, "0"),
        (0.42, ".42"),
        (-0.2, "−.2"),
        (1.5, "1.5"),
        (120, "120"),
        (0.001, ".001"),
        (3e9, "3e9"),
    ],
)
def test_short_numbers(number, text):
    assert short(number) == text


@given(WORDS, st.integers(0, 15))
def test_text_fits_exactly(text, width):
    assert cell_len(fit(text, width)) == width


@given(st.lists(st.tuples(st.integers(-2, 12), WORDS), max_size=4), st.integers(0, 9))
def test_a_lane_keeps_its_width_whatever_is_written_on_it(writings, cursor):
    cells = Cells.blank(10)
    for number, (x, text) in enumerate(writings):
        cells.write(x, text, f"fill{number}")
    assert cell_len("".join(text for text, _ in cells.with_cursor(cursor))) == 10


@given(st.integers(0, 10**8), st.sampled_from(ZOOMS), st.integers(8, 300), st.sampled_from([-1, 1]))
def test_the_cursor_is_always_in_view(t, step, columns, by):
    view = Viewport(0, step, columns).holding(t)
    assert view.start <= t < view.end
    assert view.holding(t) == view
    assert view.zoomed(by, t).start <= t < view.zoomed(by, t).end


@pytest.mark.parametrize(
    "text",
    [
        "characters: {A: {offstage: yes}}\nactions: {x: {}}",
        "characters: {A: {}}\nactions: {x: {goal: {costs: end story}}}",
        "facts: {z: 0}\ncharacters: {A: {}}\nactions: {x: {base: 1 / z}}",
    ],
    ids=["nobody on stage", "over at once", "a fault at once"],
)
async def test_a_story_with_next_to_nothing_in_it_opens(sit, inn, text):
    inn.write_text(text)
    async with sit() as writer:
        await writer.press(*"234561", "right")
        assert "A decides nothing more" in writer.sees


async def test_the_picker_shows_the_way_back_to_an_open_desk(sit):
    async with sit() as writer:
        await writer.press("O")
        assert "Start a story" in writer.sees
        assert "esc back" in writer.sees
        await writer.press("escape")
        assert "Start a story" not in writer.sees
