from pathlib import Path

import pytest

from agents import load
from agents.clock import DAY
from agents.takes import Change, Take
from agents.tui.model import open_take
from agents.tui.model.open_take import OpenTake


def test_a_fork_has_the_what_ifs_that_are_still_to_come():
    take = Take(Path("dark-tower"), 0, (Change("day 1 20:00", "kitchen.bread = 50"),))
    run = OpenTake("take 1", load("dark-tower"), take).on_a_fork(lambda run: run)()
    run.run_until(DAY)
    assert [event.time for event in run.events if event.event == "event"] == ["day 1 20:00"]


@pytest.mark.parametrize(
    ("limit", "most", "ending"),
    [
        ("MAX_EVENTS", 200, "the desk holds no more than 200 events of a take"),
        ("MAX_DAYS", 3, "a run may last no more than 3 days"),
    ],
)
def test_a_take_stops_growing_at_a_limit_and_says_which(monkeypatch, limit, most, ending):
    monkeypatch.setattr(open_take, limit, most)
    take = OpenTake("take 1", load("smallest"), Take(Path("smallest"), 0, ()))
    list(take.live(300 * DAY))
    assert (take.ending, take.is_over) == (ending, True)
    reached = take.run.reached
    assert reached < 30 * DAY
    list(take.live(300 * DAY))
    assert take.run.reached == reached
