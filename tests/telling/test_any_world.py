"""What must hold of the telling of any world, tried on generated ones."""

import csv
import io
from itertools import pairwise

import pytest

from agents import loads
from agents.clock import DAY
from agents.history.run import Run
from agents.telling.diary import entries
from agents.telling.exports import FORMATS, render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView
from agents.telling.highlights import highlights
from agents.telling.sift import told
from agents.telling.timeline import Timeline
from agents.tools.scenes import Chronicle
from tests.generate import world_text


@pytest.fixture(scope="module", params=range(6))
def run(request):
    run = Run(loads(world_text(request.param, extras=True)))
    while len(run.events) < 300 and run.reached < DAY and run.step():
        pass  # some worlds do a day's worth in a minute
    return run


def test_the_diary_tells_nothing_twice_and_drops_no_speech(run):
    diary = list(entries(run.world, run.events))
    ids = [id for entry in diary for id in entry.events]
    assert len(ids) == len(set(ids))
    assert {event.id for event in run.events if event.event == "say"} <= set(ids)
    assert all(a.t <= b.t for a, b in pairwise(diary))


def test_the_timeline_agrees_with_the_state(run):
    timeline = Timeline(run.world, run.events)
    for t in range(0, run.reached, run.reached // 7 + 1):
        for who, person in run.state_at(t).people.items():
            spans = [s for s in timeline.between(who, t, t + 1) if s.kind == "start"]
            assert [span.event.action for span in spans] == [person.doing] * bool(person.doing)


def test_a_witness_knows_all_they_did(run):
    who = next(iter(run.world.characters))
    known = list(PointOfView(Excerpt(run, who, 0, run.reached), who).known_events())
    assert [e for e in known if e.who == who] == [e for e in run.events if e.who == who]


def test_every_format_can_be_written_for_part_of_it(run):
    who = list(run.world.characters)[-1]
    start, end = run.reached // 4, run.reached
    texts = {f: "".join(render(Excerpt(run, who, start, end), f)) for f in FORMATS}
    for row in csv.DictReader(io.StringIO(texts["csv"][1:], newline="")):
        assert row["who"] == who
        assert start <= int(row["start_t"]) <= int(row["end_t"]) <= end


def test_highlights_can_be_told(run):
    for highlight in highlights(Chronicle(run, run.reached)):
        t, words = told(run.events, highlight.event, run.world)
        assert t == highlight.t
        assert words
