import re

import pytest

from agents.tui.screens import edit_commands


def row(text, start):
    return next(" ".join(line.split()) for line in text.split("\n") if start in line)


async def test_the_table_shows_each_product_the_margin_and_what_blocks(sit):
    async with sit() as writer:
        await writer.press("right", "right")
        table = writer.screen.why.text
        assert "It beat read by 0.1." in table
        assert row(table, "option") == "option base hunger trust(friend) score"
        assert row(table, "▸ eat").startswith("▌▸ eat · ~.6×1=.6 · 0.60 ━")
        assert row(table, "greet").startswith("greet (李明) +1 · · .9×.1=.09 0.09")
        assert row(table, "dance") == "✗ dance needs hunger < 0.1; hunger is 0.6"
        await writer.press("j", "j", "u")
        assert row(writer.screen.why.text, "└ Cy").startswith("└ Cy · · .5×.1=.05 0.05")


async def test_a_row_shows_its_curve_and_its_triplet_as_written(sit):
    async with sit(size=(200, 50)) as writer:
        await writer.press("j")
        triplet = writer.screen.triplet.text
        assert "linear: hunger .2 → .2" in triplet
        assert "16 motives: {hunger: {weight: 1, curve: linear}}" in " ".join(triplet.split())


async def test_plots_share_the_timelines_columns(sit):
    async with sit() as writer:
        await writer.press("2")
        samples = writer.screen.scores.current
        assert [samples.values["hunger"][x] for x in (0, 2, 8, 12)] == pytest.approx(
            [0.2, 0.3, 0.6, 0]
        )
        assert samples.scores["eat"][4] == (pytest.approx(0.4), True)
        assert [samples.scores["dance"][x].is_possible for x in (0, 12)] == [False, True]
        assert re.search(r"1 eat 0.20 +2 read 0.50", writer.screen.scores.text)


async def test_the_cast_shows_feelings_and_secrets(sit):
    async with sit(size=(120, 40)) as writer:
        await writer.press("3")
        assert row(writer.sees, ".9").endswith("▸ Ann · .9 .5")
        assert "李明 knows from the start" in " ".join(writer.sees.split())
        await writer.press("down", "enter")
        assert writer.desk.lane.who == "李明"


async def test_a_cause_leads_to_its_moment_and_the_tree_stays(sit, rewrite):
    rewrite("base: 0.3", "base: 0.9")  # so she dances at 09:00, because she has eaten
    async with sit() as writer:
        await writer.press("right", "right", "right", "4")
        causes = writer.screen.panes["causes"]
        tree = [each.text for each in causes.rows]
        assert "dance" in tree[0]
        await writer.press(*["down"] * next(n for n, text in enumerate(tree) if "eat" in text))
        await writer.press("enter")
        assert writer.time in ("day 1 08:00", "day 1 09:00")
        assert [each.text for each in causes.rows] == tree


async def test_stories_lead_to_their_beats_and_narrow_the_diary(sit):
    async with sit(size=(120, 40)) as writer:
        await writer.press("5", "5", "down", "enter")
        assert writer.time == "day 1 08:00"
        assert any(
            "stalls at beat 2 of 2" in each.text for each in writer.screen.panes["stories"].rows
        )
        await writer.press("o")
        told = [each.text for each in writer.screen.diary.rows]
        assert told == ["Ann reads.", "Ann eats. [sighs] [/]"]
        await writer.press("o")
        assert "sweeps" in writer.screen.diary.text


async def test_a_warning_leads_to_its_line(sit, rewrite, monkeypatch):
    rewrite("hunger < 0.1", "hunger > 2")
    monkeypatch.setattr(edit_commands, "_BEFORE_CHECKING", 0.01)
    opened = []
    monkeypatch.setattr(edit_commands.EditCommands, "edit", lambda _, at: opened.append(at.line))
    async with sit() as writer:
        await writer.until(lambda: writer.desk.warnings)
        await writer.press("7")
        impossible = [problem.code for problem in writer.desk.problems].index("impossible-means")
        await writer.press(*["down"] * impossible, "enter")
        assert opened == [25]


async def test_a_writers_text_is_shown_as_typed_and_cannot_command_the_terminal(sit, rewrite):
    rewrite("$name reads.", '"$name reads \\e[2J[bold]."')
    async with sit() as writer:
        assert "The [/] Inn" in writer.sees
        assert "Ann reads \ufffd[2J[bold]." in writer.sees
        assert "Ann eats. [sighs] [/]" in writer.sees
        timeline = writer.screen.timeline
        strips = [timeline.render_line(y) for y in (3, 4)]
        # A name of wide characters takes no more of the lane than any other.
        assert strips[0].crop(20, 80).text == strips[1].crop(20, 80).text


async def test_only_what_moves_or_is_weighed_is_plotted(sit, rewrite):
    more = "  pride: {start: 0.5}\n  fear: {start: 0.5}\n  shame: {}\n  age: {drift: 1}\n"
    rewrite("relations:\n  trust", more + "relations:\n  trust")
    rewrite("{trust(friend): 0.1}", "{pride: 0.1, shame: 1, vanity: 0.1}")
    rewrite("  fear: {", "  vanity: {start: 0.5}\n  fear: {")  # which nothing can move
    rewrite("\nactions:", "\nevents: {fall: {at: day 9 12:00, effects: Ann.pride = 0}}\nactions:")
    async with sit(size=(120, 40)) as writer:
        assert re.findall("[a-z]+", writer.screen.motives.text) == ["hunger", "pride", "age"]
        await writer.press("down")  # who only sweeps
        assert re.findall("[a-z]+", writer.screen.motives.text) == ["hunger", "age"]


async def test_everyone_is_shown_by_what_they_are_called(sit, rewrite):
    rewrite("Ann: {rel", "Ann: {called: Nora Hale, rel")
    rewrite("李明: {actions", "李明: {called: Li, actions")
    rewrite("trust(friend): 0.1", "trust(friend): 1")
    async with sit(size=(120, 30)) as writer:
        assert "Nora Hale chose: greet (Li)" in writer.sees
        for key in "uo312":
            await writer.press(key)
            assert not re.search("Ann|李明", writer.sees)
        await writer.burst("g", *"li", "enter")
        assert writer.desk.lane.who == "李明"


async def test_the_cast_has_descriptions_and_new_names(sit, inn):
    inn.write_text(
        "characters: {Ann: {about: 'Keeps [bees].'}}\n"
        'actions: {rise: {goal: {effects: called = "Queen"}}}\n'
    )
    async with sit(size=(120, 40)) as writer:
        await writer.press("3")
        assert "Ann Keeps [bees]." in " ".join(writer.sees.split())
        assert "▸ Ann" in writer.sees
        await writer.press("right", "right")
        assert "▸ Queen" in writer.sees
