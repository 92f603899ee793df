from agents.clock import DAY, HOUR


async def test_arrows_step_decisions_and_change_character(sit):
    async with sit() as writer:
        assert "Ann chose: read" in writer.sees
        await writer.press("right", "right")
        assert (writer.time, writer.desk.decision.chosen.action) == ("day 1 08:00", "eat")
        await writer.press("left", "down")
        assert (writer.time, writer.desk.lane.who) == ("day 1 07:00", "李明")
        assert writer.desk.decision.t == 0  # still sweeping
        await writer.press("left", "left")
        assert writer.desk.t == 0
        assert "李明 decides nothing before this" in writer.sees


async def test_it_runs_on_as_far_as_the_writer_goes(sit):
    async with sit() as writer:
        await writer.press("g")
        await writer.answer("day 40 25:00")
        assert "no such time as 25:00" in writer.sees
        await writer.answer("day 40 9am")
        assert writer.time == "day 40 09:00"
        assert writer.desk.view.start <= writer.desk.t < writer.desk.view.end
        await writer.press("g")
        await writer.answer("15:30")
        assert writer.time == "day 40 15:30"
        await writer.press("g")
        await writer.answer("cy")
        assert writer.desk.lane.who == "Cy"


async def test_long_work_shows_progress_and_can_be_cancelled(sit):
    async with sit() as writer:
        writer.screen.jump(30_000 * DAY)
        await writer.until(lambda: "Living on" in writer.sees)
        await writer.press("escape")
        assert writer.desk.t == 0
        assert writer.desk.take.run.reached < 30_000 * DAY
        await writer.press("right")
        assert writer.time == "day 1 07:00"


async def test_play_moves_the_cursor_until_paused(sit):
    async with sit() as writer:
        await writer.press(">", "space")
        assert writer.screen.speed == HOUR
        await writer.until(lambda: writer.desk.t > 0)
        await writer.press("space")
        paused_at = writer.desk.t
        await writer.pilot.pause(0.25)
        assert writer.desk.t == paused_at


async def test_search_finds_each_match_and_says_when_there_is_none(sit):
    async with sit() as writer:
        await writer.press("down", "/")
        await writer.answer("[SIGHS]")
        assert (writer.time, writer.desk.lane.who) == ("day 1 08:00", "Ann")
        # After a meal ends at 09:00, hunger takes three hours to pass 0.5.
        await writer.press("n")
        assert writer.time == "day 1 12:00"
        await writer.press("N")
        assert writer.time == "day 1 08:00"
        await writer.press("/")
        await writer.answer("dragon")
        assert "“dragon” is not in the diary" in writer.sees


async def test_the_mouse_picks_a_moment_a_character_and_a_tab(sit):
    async with sit() as writer:
        timeline = writer.screen.timeline
        await writer.pilot.click(timeline, offset=(timeline.gutter_width + 8, 4))
        await writer.settle()
        assert (writer.time, writer.desk.lane.who) == ("day 1 08:00", "Cy")  # 15 min a column
        await writer.pilot.click(
            writer.screen.tabs, offset=(writer.screen.tabs.text.index("Cast"), 0)
        )
        assert writer.screen.tab == "cast"


async def test_other_channels_have_lanes_and_their_waits_are_passed_over(sit, rewrite):
    hum = "  hum: {channel: voice, hours: 09:00..09:10, base: 1, goal: {takes: 20 min}}\n"
    rewrite("  dance:\n", hum + "  dance:\n")
    async with sit() as writer:
        await writer.press("c", "right")
        assert (writer.time, writer.desk.decision.chosen.action) == ("day 1 09:00", "hum")
        assert "└ voice" in writer.screen.timeline.text
