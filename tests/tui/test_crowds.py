"""With no time allowed for anything at once, a small world takes the paths that a crowd does."""

from pathlib import Path

import pytest

from agents import load
from agents.clock import DAY, HOUR
from agents.explaining.why import why
from agents.takes import Take
from agents.tui.model import work
from agents.tui.model.desk import Desk


@pytest.fixture(autouse=True)
def _no_time(monkeypatch):
    monkeypatch.setattr(work, "_AT_ONCE", 0)
    monkeypatch.setattr(work, "_STRIDE", -1)


def test_living_stops_between_the_turns_of_an_instant(inn):
    take = Desk(load(inn), Take(inn)).take
    assert [len(take.run.events) for _ in take.live(0)] == [1, 2, 3]


def test_a_table_replayed_a_turn_at_a_time_is_the_one_that_why_gives():
    desk = Desk(load("long-weekend"), Take(Path("long-weekend"), 7))
    list(desk.take.live(DAY))
    starts = [each for each in desk.take.run.events if each.event == "start" and each.score]
    shared = [each for each in starts if desk.world.actions[each.action].goal.joins]
    answered = 0
    for event in starts[:3] + shared[:5]:
        desk.t = event.t
        desk.choose(event.who, event.channel)
        while desk.decision is None:
            list(desk.late.pop().work())
        assert desk.decision == why(desk.take.run, event.who, event.t, event.channel)
        answered += bool(desk.decision.answers)
    assert answered


async def test_what_is_too_slow_to_have_at_once_arrives_later(sit):
    async with sit() as writer:
        await writer.press("right", "right")
        await writer.until(lambda: "Ann chose: eat" in writer.sees)
        await writer.press("w")
        await writer.answer("Ann.hunger = 0")
        await writer.until(lambda: "Ann chose: read" in writer.sees)
        await writer.press("3")
        await writer.until(lambda: "Ann read" in " ".join(writer.sees.split()))


def test_under_best_first_living_stops_between_the_bids_for_one_turn(inn, rewrite):
    rewrite("title:", "turns: best first\ntitle:")
    take = Desk(load(inn), Take(inn)).take
    assert [len(take.run.events) for _ in take.live(0)][:4] == [0, 0, 0, 1]


def test_no_decision_is_shown_while_one_may_yet_come_at_the_cursor(inn):
    desk = Desk(load(inn), Take(inn))
    desk.t = 2 * HOUR  # when Ann stops reading, and eats
    desk.take.run.run_until(desk.t)
    assert (desk.decision, desk.late) == (None, [])


async def test_a_save_keeps_the_selected_row_through_each_turn_of_the_instant(sit, inn, rewrite):
    rewrite("  read:", "  ask: {who: Ann, base: 0.6, goal: {joins: {Cy: {base: -1}}}}\n  read:")
    async with sit() as writer:
        desk, table = writer.desk, writer.screen.why
        writer.screen.jump(HOUR)  # Ann is refused, and decides again
        await writer.until(lambda: desk.t == HOUR and table.pick)
        table.action_move(-100)
        table.action_move(4)
        assert table.pick.row.action == "dance"
        desk.reload(load(inn))
        seen = []
        for _ in desk.take.live(HOUR):
            while desk.decision is None and desk.late:
                list(desk.late.pop().work())
            if pick := table.pick:
                seen.append((pick.decision.t, pick.decision.chosen.action, pick.row.action))
        assert set(seen) == {(HOUR, "ask", "dance"), (HOUR, "read", "dance")}
