"""Keys that come all at once, as from a paste or over ssh."""

import random
from pathlib import Path

import pytest
from textual._compositor import ChopsUpdate, LayoutUpdate

from agents.takes import Change
from agents.tui.screens.keys import all_keys


async def test_keys_typed_ahead_reach_the_dialog_that_they_open(sit):
    async with sit() as writer:
        await writer.burst("g", *"9am", "enter", "w", "enter", "end", "ctrl+u", *"Cy.hunger=1")
        await writer.press("enter")
        assert writer.desk.take.inputs.changes == (Change("day 1 09:00", "Cy.hunger=1"),)


async def test_a_second_enter_goes_to_the_desk_behind_the_form(sit):
    async with sit() as writer:
        for keys in ["g", *"cy"], ["x"]:
            await writer.press(*keys)
            await writer.burst("enter", "enter")
            assert writer.app.screen.body.heading == "sweep"  # the selected row, in full
            await writer.press("escape")
            assert writer.app.screen is writer.screen
        assert "Ann reads." in Path("inn.html").read_text(encoding="utf-8")


def mashed(seed):
    """Not the keys that leave the desk, start a long search, or move it by the wall clock."""
    keys = [key.keys.split(",")[0] for key in all_keys()]
    keys = [key for key in keys if key not in ("q", "e", "O", "S", "space", "d", "x", "minus")]
    return random.Random(seed).choices(keys + ["enter", "escape"] * 10 + [*"gws"] * 2, k=30)


@pytest.mark.parametrize("seed", range(2))
async def test_mashing_leaves_the_desk_standing(sit, seed):
    async with sit() as writer:
        await writer.burst(*mashed(seed), *["escape"] * 4)
        assert writer.app.screen is writer.screen
        await writer.burst("home", "g", *"ann", "enter", "1")
        assert "06:00 Ann" in writer.screen.why.text


async def test_a_key_repaints_only_what_it_changed(sit, monkeypatch):
    async with sit() as writer:
        updates = []
        monkeypatch.setattr(writer.app, "_display", lambda _, update: updates.append(type(update)))
        keys = ("right", "left") * 3
        for key in keys:
            painted = len(updates)
            await writer.press(key)
            await writer.until(lambda painted=painted: len(updates) > painted)
        # The opening's own paint may come late, alone or with a key's.
        assert ChopsUpdate in updates and updates.count(LayoutUpdate) < len(keys) / 2
