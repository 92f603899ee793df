from pathlib import Path

from tests.planning.armoury import ARMOURY


def plan_line(writer):
    return next(line for line in writer.sees.splitlines() if line.startswith("  └ "))


async def test_a_plan_is_drawn_ahead_of_the_cursor_and_is_seen_to_change(sit):
    theft = "events: {theft: {at: 06:05, effects: key.place = nowhere}}"
    Path("armoury.yaml").write_text(ARMOURY + theft, encoding="utf-8")
    async with sit("armoury.yaml", size=(120, 30)) as writer:
        assert "▹ pick up (key) → unlock → pick up (sword)  (52 min)" in writer.sees
        assert plan_line(writer).split("▹")[1:3] == ["pick up (key) ", "unlock "]
        writer.screen.jump(20 * 60, "Ann")
        await writer.settle()
        assert "new plan" in plan_line(writer)
        assert "force the lock" in plan_line(writer)
        assert "unlock" not in plan_line(writer)


async def test_the_plot_has_no_mere_step_and_dots_an_objective_once_achieved(sit):
    Path("armoury.yaml").write_text(ARMOURY, encoding="utf-8")
    async with sit("armoury.yaml") as writer:
        await writer.press("2")
        samples = writer.screen.scores.current
        assert list(samples.scores) == ["arm myself"]
        late = samples.scores["arm myself"][samples.view.column(3600)]  # the plan takes 52 min
        assert not late.is_possible


async def test_the_next_step_is_headlined_with_what_things_are_called(sit):
    world = ARMOURY.replace("key: {place: shed}", "key: {place: shed, called: the iron key}")
    Path("armoury.yaml").write_text(world, encoding="utf-8")
    async with sit("armoury.yaml", size=(160, 30)) as writer:
        assert "and next pick up (the iron key)" in writer.sees
