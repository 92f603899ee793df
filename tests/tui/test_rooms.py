"""The timeline as an alibi table, and what the desk keeps from one who has taken a part."""

import pytest

from agents.tui.panes.map import MapPane

# Ben is with Ann until 07:00, fiddling unseen. He goes to steal, and at 09:00 is back.
WORLD = """
places: [parlour, cellar]
paths: {parlour: {cellar: 30}}
facts: {thief: nobody}
secrets: {the debt: {text: Ben owes money}}
beliefs: {thief: }
characters: {Ann: {place: parlour}, Ben: {place: parlour}, Cy: {place: cellar}}
actions:
  knit: {who: Ann, base: 0.5, goal: {takes: 2 h, text: Ann knits.}}
  accuse: {who: Ann, base: 9, means: thief is not nobody, goal: {takes: 1 h}}
  doze: {who: Cy, base: 0.1, goal: {takes: 9 h}}
  fiddle: {who: Ben, base: 3, means: times(fiddle) == 0, goal: {takes: 1 h, unseen: yes}}
  steal:
    who: Ben
    base: 2
    means: times(steal) == 0
    goal: {at: cellar, takes: 1 h, costs: [thief = me, Cy learns the debt], text: Ben steals.}
  whistle: {who: Ben, base: 1, goal: {at: parlour, takes: 9 h, costs: tell Ann that thief = Cy}}
"""
SPOILERS = ("steal", "fiddle", "doze", "in truth", "truly", "owes money", "thief Ben", "a lie", "!")


@pytest.fixture(autouse=True)
def house(inn):
    inn.write_text(WORLD, encoding="utf-8")


def lane(writer, who):
    return next(line for line in writer.screen.timeline.text.splitlines() if f" {who} " in line)


async def test_r_shows_rooms_in_place_of_actions_and_back(sit):
    async with sit(size=(130, 36)) as writer:
        await writer.press("+", "r")
        ben = lane(writer, "Ben")
        assert ben.index("→") < ben.index("cellar") < ben.rindex("→") < ben.rindex("parlour")
        assert "steal" not in ben
        await writer.press("r")
        assert "steal" in lane(writer, "Ben") and "cellar" not in lane(writer, "Cy")


async def test_rooms_are_found_wherever_the_view_goes(sit):
    async with sit() as writer:
        await writer.press("r", "]", "]", "]")
        assert "cellar" in lane(writer, "Cy")
        await writer.press("home")
        rooms, hour = writer.desk.take.rooms, 3600
        places = [rooms.view("Ben", t * hour // 4).place for t in (3, 5, 7, 11, 13)]
        assert places == ["parlour", None, "cellar", None, "parlour"]


async def test_no_pane_tells_a_player_more_than_the_character_knows(sit):
    async with sit(size=(130, 36)) as writer:
        await writer.press("a", "space")
        assert writer.time == "day 1 08:00"
        assert "needs thief is not nobody" in writer.sees
        for key in "1234567r":
            await writer.press(key)
            assert not [each for each in SPOILERS if each in writer.sees], key
        assert lane(writer, "Ben").replace("│", "").split() == ["Ben", "▏parlo"]
        assert lane(writer, "Cy").replace("│", "").split() == ["Cy"]
        assert writer.screen.pane(MapPane)._standing() == {"parlour": ["Ann"]}
        await writer.press("3")
        assert "07:00  parlour" in writer.sees and "not yet" in writer.sees
        await writer.press("a", "3")
        assert "truly Ben" in writer.sees and "cellar" in lane(writer, "Cy")


async def test_a_player_is_told_a_lie_as_she_heard_it(sit):
    async with sit(size=(130, 36)) as writer:
        await writer.press("a", "space", "space")
        assert "Ann would choose: accuse" in writer.sees and "talk" in lane(writer, "Ben")
        assert not [each for each in SPOILERS if each in writer.sees]
        await writer.press("3")
        assert "says Ben" in writer.sees and "thief Cy" in writer.sees
        assert not [each for each in SPOILERS if each in writer.sees]


@pytest.mark.parametrize("keys", [["escape", "down"], *"yvWxt}"])
async def test_commands_that_know_everything_wait_for_the_part_to_be_handed_back(sit, keys):
    async with sit() as writer:
        await writer.press("a", *keys)
        assert "more than Ann knows" in writer.sees
        assert (writer.desk.lane.who, writer.desk.take.player) == ("Ann", "Ann")


async def test_a_what_if_in_a_part_is_compared_with_nothing(sit):
    async with sit() as writer:
        await writer.press("a", "w")
        assert "the debt" not in writer.sees
        await writer.answer("thief = Cy")
        assert (len(writer.desk.takes), writer.desk.rival) == (3, None)


async def test_the_diary_keeps_back_what_her_own_choice_would_have_shown(sit, rewrite):
    rewrite("2 h,", "2 h, costs: {if: hour > 7, then: Cy tells me that thief = Ben},")
    async with sit(size=(130, 36)) as writer:
        await writer.press("a", "space")
        assert "thief" not in writer.screen.diary.text
        await writer.press("space")
        assert "thief" in writer.screen.diary.text


async def test_one_characters_diary_has_what_they_were_a_guest_at_by_name(sit, rewrite):
    rewrite("takes: 2 h,", "takes: 2 h, joins: {Ben: always},")
    async with sit(size=(130, 36)) as writer:
        await writer.press("down", "o")
        assert "Ann knits." in writer.screen.diary.text


async def test_a_small_screen_shows_a_player_what_has_happened_beside_the_menu(sit):
    async with sit() as writer:
        await writer.press("a", "space")
        assert "Ben sets out" in writer.sees and "What will Ann do?" in writer.sees
