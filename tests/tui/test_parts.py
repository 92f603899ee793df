"""Taking a character's part at the desk."""

from pathlib import Path

import pytest

from agents.takes import load_take

WORLD = """
places: [inn, yard]
characters: {Ann: {place: inn}, Ben: {place: inn}, Cy: {place: yard}}
actions:
  read: {who: Ann, base: 0.5, goal: {takes: 1 h, text: Ann reads.}}
  dig: {who: Ann, base: 0.2, goal: {takes: 20 min, text: Ann digs.}}
  hum: {who: [Ben, Cy], base: 0.1, goal: {takes: 30 min, text: $name hums.}}
  dance:
    who: Ben
    base: 1
    roles: {partner: people here}
    hours: 06:30..06:31
    goal: {takes: 2 h, joins: {partner: {base: 0.1}}}
"""


@pytest.fixture(autouse=True)
def dance_hall(inn):
    inn.write_text(WORLD, encoding="utf-8")


async def test_a_part_is_taken_played_and_handed_back(sit, storyday):
    async with sit(size=(120, 36)) as writer:
        await writer.press("a")
        assert "What will Ann do?" in writer.sees and "Ann would choose: read" in writer.sees
        await writer.press("down", "enter")
        assert writer.time == "day 1 06:20"
        assert "Ann digs." in writer.sees and "Ben hums." in writer.sees
        assert "Cy hums." not in writer.sees
        await writer.press("space")
        assert "Ben invites Ann: dance" in writer.sees
        await writer.press("up", "enter")
        assert writer.time == "day 1 08:30"
        await writer.press("backspace", "enter")
        assert writer.time == "day 1 07:20"
        await writer.press("a")
        assert (writer.desk.take.player, writer.desk.rival.name) == (None, "take 1")
        writer.desk.take.inputs.save(Path("a.take.json"))
    assert [str(move) for move in load_take(Path("a.take.json")).moves] == [
        "Ann chooses dig at day 1 06:00",
        "Ann refuses dance (Ann) at day 1 06:30",
    ]
    told = storyday("why", "a.take.json", "Ann", "--at", "06:00").out
    assert "Ann’s player chose: dig" in told and "Ann would have chosen: read" in told


async def test_a_part_in_which_nothing_was_chosen_leaves_no_take(sit):
    async with sit() as writer:
        await writer.press("a", "space", "a")
        assert [take.name for take in writer.desk.takes] == ["take 1"]


WHISPERS = """
places: [inn]
facts: {killer: nobody}
beliefs: [killer]
secrets: {the bastard: {known by: Ben, text: Cy is the heir}}
characters: [Ann, Ben, Cy, Dot]
actions:
  read: {who: Ann, goal: {takes: 4 h}}
  slander: {who: Cy, goal: {takes: 6 h, effects: tell Dot that killer = Ben}}
  brood: {who: Ben, roles: {it: secrets}, goal: {takes: 6 h}}
  gloat: {who: Dot, goal: {takes: 1 h, unseen: yes}}
"""


async def test_a_player_is_not_shown_what_others_are_really_at(sit, inn):
    inn.write_text(WHISPERS, encoding="utf-8")
    async with sit(size=(160, 40)) as writer:
        await writer.press("3")
        assert "slander" in writer.sees and "brood (the bastard)" in writer.sees
        await writer.press("a", "space", "3")
        for text in writer.screen.timeline.text, writer.screen.panes["cast"].text:
            assert "talk to Dot" in text and "brood" in text
        assert [word for word in ("slander", "bastard", "gloat") if word in writer.sees] == []
        await writer.press("/")
        await writer.answer("slander")
        assert "is not in the diary" in writer.sees
