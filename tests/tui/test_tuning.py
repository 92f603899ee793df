from pathlib import Path

from agents.clock import HOUR
from agents.takes import Change


async def test_tweaks_make_one_take_and_show_the_story_change(sit, inn):
    async with sit() as writer:
        await writer.press("right", "{")  # at 07:00 she reads, by 0.5 to 0.4
        first, second = writer.desk.takes
        assert second.inputs.changes == (Change(None, "read.base = 0.4"),)
        await writer.press("{")
        _, second = writer.desk.takes
        assert second.inputs.changes == (Change(None, "read.base = 0.3"),)
        assert (writer.desk.rival, writer.desk.takes.comparison.t) == (first, HOUR)
        assert writer.desk.decision.chosen.action == "eat"
        assert "read.base = 0.3. They part at day 1 07:00" in writer.sees
        await writer.press("t")
        assert "read.base = 0.3" in Path("inn.test.yaml").read_text(encoding="utf-8")


async def test_weights_can_be_typed_and_outlast_a_what_if(sit):
    async with sit() as writer:
        await writer.press("b")
        await writer.answer("lots")
        assert "a plain number" in writer.sees
        await writer.answer("2")
        await writer.press("right", "w")
        await writer.answer("Ann.hunger = 1")
        assert (len(writer.desk.takes), writer.desk.decision.chosen.score) == (3, 2)


async def test_a_wish_opens_as_a_take(sit):
    async with sit() as writer:
        await writer.press("W")
        await writer.answer("Ann.doing is dnce")
        assert "Did you mean `dance`?" in writer.sees
        await writer.answer("Ann.doing is greet")
        _, granted = writer.desk.takes
        assert "it comes true" in writer.sees
        assert any(event.action == "greet" for event in granted.run.events)


async def test_another_draft_is_compared_as_a_take_is_and_stays_through_an_edit(sit, inn, rewrite):
    text = inn.read_text(encoding="utf-8").replace("base: 0.5", "base: 0.3").replace("Cy", "Di")
    Path("old.yaml").write_text(text.replace("Di", "Cy"), encoding="utf-8")
    Path("recast.yaml").write_text(text, encoding="utf-8")
    async with sit() as writer:
        await writer.press("V")
        await writer.answer("nothing.yaml")
        assert "no such file" in writer.sees
        await writer.answer("recast.yaml")
        assert writer.desk.takes.comparison.t == 0
        await writer.press("V")
        await writer.answer("old.yaml")
        assert (writer.desk.takes.comparison.t, "vs old.yaml" in writer.sees) == (HOUR, True)
        rewrite("base: 0.5", "base: 0.3")
        await writer.until(lambda: writer.desk.takes.last_edit)
        await writer.settle()
        assert (writer.desk.rival.name, writer.desk.takes.comparison.t) == ("old.yaml", None)


async def test_a_row_can_be_tweaked_though_one_of_its_motives_is_anothers(sit, inn):
    inn.write_text(
        "motives: {spite: {start: 0.5, who: Ben}, hunger: 0.5}\n"
        "characters: [Ann, Ben]\n"
        "actions: {eat: {motives: {spite: 3, hunger: 1}}}\n",
        encoding="utf-8",
    )
    async with sit() as writer:
        await writer.press("}")
        assert writer.desk.take.inputs.changes == (Change(None, "eat.hunger.weight = 1.1"),)
