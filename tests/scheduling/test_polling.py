"""Polls of a side channel that must find nothing are skipped, and nobody can tell."""

import pytest

from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from tests.helpers import lived, world

TABLE = """
    turns: best first
    characters: [Ann, Ben]
    actions:
      sit: {goal: {takes: 5 h}}
      toast: {channel: talk, who: Ann, hours: 12:05..12:20, goal: {takes: 20 min}}
      sing: {channel: talk, locked: yes, goal: {takes: 7 min}}
    events:
      cue: {at: 15:10, effects: Ben must sing}
      exit: {at: 18:00, effects: Ann leaves}
"""


def test_the_first_poll_within_its_hours_finds_the_action():
    starts = [e.time for e in lived(TABLE, "14:00").events if e.action == "toast"]
    assert starts == ["day 1 12:15", "day 1 12:35"]


def test_why_can_be_asked_of_a_poll_that_was_skipped():
    decision = lived(TABLE, "14:00").why("Ann", "09:20", channel="talk")
    assert (decision.time, decision.chosen) == ("day 1 09:15", None)


@pytest.mark.parametrize("what_if", [[], [Intervention(3700, "Ben gains sing for 1 h")]])
def test_a_watched_run_is_the_same_with_more_instants(what_if):
    plain, watched = (Run(world(TABLE), interventions=what_if) for _ in range(2))
    watched.observers.questions.append(lambda question: None)
    instants = [], []
    for run, times in zip((plain, watched), instants, strict=True):
        run.observers.instants.append(times.append)
        run.run_until(86400)
    assert plain.events == watched.events
    assert plain.log.decisions == watched.log.decisions
    assert len(instants[0]) < len(instants[1])
