from pathlib import Path

from agents.clock import HOUR
from agents.takes import Change, Take, load_take
from agents.tui import recovery


async def what_if(writer, effect):
    await writer.press("w")
    await writer.answer(effect)


async def test_what_if_makes_a_take_keeps_the_old_and_says_where_they_part(sit):
    async with sit() as writer:
        await writer.press("right")
        await what_if(writer, "Ann.hungre = 1")
        assert "Did you mean `hunger`?" in writer.sees
        await writer.answer("Ann.hunger = 0.1")
        first, second = writer.desk.takes
        assert (writer.desk.take, writer.desk.rival) == (second, first)
        # She reads at 07:00 either way; at 08:00 her hunger is 0.3, not 0.6.
        assert writer.desk.takes.comparison.t == 2 * HOUR
        assert "They part at day 1 08:00" in writer.sees
        await writer.press("p")
        assert writer.desk.decision.chosen.action == "read"
        await writer.press("6", "home", "enter")
        assert (writer.desk.take, writer.desk.decision.chosen.action) == (first, "eat")


async def test_the_list_of_takes_opens_on_the_newest_so_that_it_is_the_one_saved(sit):
    async with sit() as writer:
        await writer.press("6", "1")
        await what_if(writer, "Ann.hunger = 0.1")
        await writer.press("6", "s")
        assert "inn-take-2" in writer.app.focused.value
        await writer.press("escape", "up", "s")
        assert "inn-take-1" in writer.app.focused.value


async def test_a_suggestion_can_be_chosen_and_its_value_typed_over(sit):
    async with sit() as writer:
        await writer.press("w", "enter", "1", "enter")
        assert writer.desk.take.inputs.changes == (Change("day 1 06:00", "Ann.hunger = 1"),)


async def test_an_action_can_be_forced_and_the_seed_changed(sit):
    async with sit() as writer:
        await what_if(writer, "seed 7")
        assert (writer.desk.take.inputs.seed, writer.desk.take.inputs.changes) == (7, ())
        await writer.press("right")
        await what_if(writer, "Ann must dance")
        assert "Ann was forced by the author: dance" in writer.sees
        await what_if(writer, "seed 8")
        assert writer.desk.state.seed == 8
        assert list(writer.desk.takes)[1].run.state_at(HOUR).seed == 7


async def test_what_it_would_take_is_one_key_from_being_tried(sit):
    async with sit() as writer:
        await writer.press("j", "y")
        assert "with hunger at 0.5 or more" in writer.sees  # a tie is enough: eat comes first
        await writer.press("enter")
        assert (len(writer.desk.takes), writer.desk.decision.chosen.action) == (2, "eat")


async def test_saving_asks_before_replacing_and_never_touches_the_world(sit, inn):
    before, old = inn.read_bytes(), Path("old.take.json")
    old.write_text("precious")
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
        await writer.press("s")
        await writer.answer("old")
        await writer.press("escape")
        assert old.read_text() == "precious"
        await writer.press("s")
        await writer.answer("old")
        await writer.press("y")
        assert load_take(old) == writer.desk.take.inputs
        await writer.press("s")
        await writer.answer("inn.yaml")
        assert not writer.desk.takes.unsaved
        await what_if(writer, "Ann.hunger = 0")
        assert [take.name for take in writer.desk.takes] == ["take 1", "inn.yaml", "take 3"]
    assert inn.read_bytes() == before


async def test_quitting_with_an_unsaved_take_asks_first(sit):
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
        await writer.press("ctrl+q")
        assert "Not saved: take 2." in writer.sees
        await writer.press("escape", "q")
        assert writer.app.return_code is None
        await writer.pilot.press("s")
    writer.app.keep_unsaved()
    assert not recovery.kept()
    assert writer.app.exit_message == "Saved inn-take-2.take.json"
    async with sit("inn-take-2.take.json") as writer:
        assert writer.desk.decision.chosen.action == "eat"


async def test_a_decision_becomes_a_story_test_that_passes(sit, storyday):
    async with sit() as writer:
        await writer.press("right", "right", "t")
    assert "chooses: eat" in Path("inn.test.yaml").read_text(encoding="utf-8")
    assert storyday("test", "inn.test.yaml").status == 0


async def test_the_story_is_exported_but_never_over_the_world(sit, inn):
    before = inn.read_bytes()
    async with sit() as writer:
        await writer.press("x")
        await writer.answer("inn.yaml")
        assert "An export never takes the place of one" in writer.sees
        await writer.answer("day.txt")
    assert "08:00  Ann eats. [sighs] [/]" in Path("day.txt").read_text(encoding="utf-8")
    assert inn.read_bytes() == before


async def test_takes_left_unsaved_are_offered_until_restored_or_discarded(sit):
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
    writer.app.keep_unsaved()
    async with sit("smallest") as writer:
        assert "Restore" not in writer.sees
    async with sit(None) as writer:
        assert "With unsaved takes" in writer.sees
        await writer.press("enter")
        await writer.until(lambda: "Ann.hunger = 1 at day 1 06:00" in writer.sees)
        await writer.press("escape")
    async with sit() as writer:
        await writer.until(lambda: "Restore" in writer.sees)
        await writer.press("r")
        assert writer.desk.decision.chosen.action == "eat"
    assert len(recovery.kept()) == 1  # it is unsaved still
    async with sit() as writer:
        await writer.until(lambda: "Restore" in writer.sees)
        await writer.press("d")
        assert (len(writer.desk.takes), recovery.kept()) == (1, {})


async def test_a_saved_take_joins_the_desk_and_says_what_no_longer_applies(sit, inn):
    changes = Change("day 1 06:00", "Ann.hunger = 1"), Change("day 1 07:00", "Zed.hunger = 1")
    Take(inn, 0, changes).save(Path("a.take.json"))
    async with sit() as writer:
        await writer.press("O", "enter")
        assert [take.name for take in writer.desk.takes] == ["take 1", "a"]
        assert writer.desk.decision.chosen.action == "eat"
        assert "“Zed.hunger = 1 at day 1 07:00” no longer applies" in writer.sees


def autosaved():
    return [take.changes[-1].effect for take in recovery.kept().values()]


async def test_a_saved_take_is_no_longer_kept_as_a_copy(sit):
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
        await what_if(writer, "Ann.hunger = 0")
        await writer.press("s", "enter")
    assert autosaved() == ["Ann.hunger = 1"]


async def test_discarding_on_the_way_out_leaves_nothing(sit):
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
        await writer.press("q")
        await writer.pilot.press("d")
    assert autosaved() == []


async def test_the_takes_of_a_desk_that_is_open_are_left_to_it(sit, inn):
    other = recovery.Autosave()
    other.keep([Take(inn, 0, (Change("day 1 06:00", "Ann.hunger = 1"),))])
    async with sit() as writer:
        assert "Restore" not in writer.sees
        await what_if(writer, "Ann.hunger = 0")
        await writer.press("q")
        await writer.pilot.press("d")
    other.release()
    assert autosaved() == ["Ann.hunger = 1"]


async def test_the_desk_goes_on_and_says_so_if_nothing_can_be_kept(sit, inn, monkeypatch):
    monkeypatch.setattr(recovery, "_folder", lambda: inn / "unsaved")
    async with sit() as writer:
        await what_if(writer, "Ann.hunger = 1")
        assert len(writer.desk.takes) == 2
        assert ["would lose" in each.message for each in writer.app._notifications] == [True]
