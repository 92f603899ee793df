from pathlib import Path

from agents import load
from agents.clock import DAY
from agents.takes import Change, Take
from agents.tui.model.reel import Reel


def test_a_private_run_has_the_what_ifs_that_are_still_to_come():
    take = Take(Path("dark-tower"), 0, (Change("day 1 20:00", "kitchen.bread = 50"),))
    run = Reel("take 1", load("dark-tower"), take).private_run()
    run.run_until(DAY)
    assert [event.time for event in run.events if event.event == "event"] == ["day 1 20:00"]
