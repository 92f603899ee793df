"""Whatever a diary or an export says of who, where and when is so in the log.

The log is read here afresh, with none of the code that the telling uses.
"""

import csv
import datetime
import io
import re
from collections import Counter, defaultdict
from functools import cache

import icalendar
import pytest
import yaml

from agents import loads
from agents.clock import DAY, HOUR
from agents.history.run import Run
from agents.telling.diary import Clock
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.meetings import meetings
from agents.telling.exports.witness import diary_of
from agents.tools.sweep import sweep
from tests.generate import PEOPLE, world_text

DATE = datetime.date(2031, 3, 17)
seeds = pytest.mark.parametrize("seed", [0, 1, 3, 6, 27])


class Story:
    def __init__(self, seed):
        data = yaml.safe_load(world_text(seed, extras=True))
        # With one wording or none, far more lines are merged.
        for number, action in enumerate(data["actions"].values()):
            action["goal"]["text"] = [action["goal"]["text"], "$name toils.", None][number % 3]
        self.run = run = Run(loads(yaml.safe_dump(data, sort_keys=False, allow_unicode=True)))
        #: By instant and character, every place that they are in during it.
        self.places = defaultdict(lambda: defaultdict(set))
        run.observers.instants.append(self._note_places)
        run.observers.events.append(lambda row: self._note_places(row[0]))
        while len(run.events) < 300 and run.reached < 2 * DAY and run.step():
            pass
        self.events, self.end = list(run.events), run.reached
        self.doings = list(self._doings())

    def _note_places(self, t):
        for who, person in self.run.state.people.items():
            self.places[t][who].add(person.place)

    def _doings(self):
        """Each start and its end, but for those cut off at once."""
        for start in (event for event in self.events if event.event == "start"):
            ends = (
                event.t
                for event in self.events[start.id :]
                if event.event in ("finish", "interrupted")
                and (event.who, event.channel) == (start.who, start.channel)
            )
            if (end := next(ends, self.end)) > start.t:
                yield start, end

    def excerpt(self, who=None):
        return Excerpt(self.run, who, 0, self.end, DATE)

    def text(self, format):
        return "".join(render(self.excerpt(), format))


lived = cache(Story)


def check_line(story, entry):
    told = [story.events[id] for id in entry.events]
    first, clock = told[0], Clock(story.run.world)
    assert entry.t == first.t
    if entry.kind in ("say", "event"):
        return
    if entry.kind != "round":  # which names the roles of all that it sums up
        named = {who for who in PEOPLE if who in entry.words}
        assert named <= {*entry.who, *first.roles.values()}
    doers = {event.who for event in told if "asker" not in event.details}
    for who in doers:
        own = [event for event in told if event.who == who]
        starts = [event for event in own if event.event == "start"]
        assert entry.t in [event.t for event in own]
        if entry.kind == "action":
            assert (starts[0].t, starts[0].action) == (entry.t, first.action)
        if entry.place and entry.kind != "journey":
            assert entry.place in story.places[entry.t][who]
            assert {e.place for e in own if e.event in ("start", "idle")} <= {entry.place}
        if count := re.match(r"twice|(\d+) times", entry.aside):
            assert len(starts) == int(count[1] or 2)
        if (
            entry.aside.endswith(f"until {clock.time(entry.until or 0)}")
            and "some" not in entry.aside
        ):
            meanwhile = [
                start
                for start, end in story.doings
                if (start.who, start.channel) == (who, first.channel)
                and entry.t <= start.t < entry.until
            ]
            assert meanwhile == starts


@seeds
def test_each_line_is_true_from_any_point_of_view(seed):
    story = lived(seed)
    for who in (None, PEOPLE[seed % len(PEOPLE)]):
        diary = list(diary_of(story.excerpt(who)))
        assert [entry.t for entry in diary] == sorted(entry.t for entry in diary)
        for entry in diary:
            if entry.kind == "sight":
                assert all(entry.place in story.places[entry.t][each] for each in entry.who)
            elif entry.kind == "glimpse":
                assert who in entry.who
                assert not story.run.world.places[entry.place].private
            else:
                check_line(story, entry)


@seeds
def test_a_scene_has_only_those_who_were_there_when_it_says(seed):
    story = lived(seed)
    for scene in meetings(story.excerpt()):
        assert all(scene.place in story.places[t][who] for who, t in scene.people.items())
        for event in scene.events:
            if event.who and event.event in ("start", "idle"):
                assert scene.place in story.places[event.t][event.who]


@seeds
def test_all_formats_agree_on_what_happened(seed):
    story = lived(seed)
    world = story.run.world
    doings = [(start.who, start.action, start.place, start.t, end) for start, end in story.doings]

    rows = csv.DictReader(io.StringIO(story.text("csv")[1:], newline=""))
    assert doings == [
        (r["who"], r["action"], r["where"] or None, int(r["start_t"]), int(r["end_t"]))
        for r in rows
    ]

    zero = datetime.datetime.combine(DATE, datetime.time()).timestamp() + world.calendar.time(0)
    assert doings == [
        (
            *event["summary"].split(" (")[0].split(": "),
            event.get("location"),
            *(moment.timestamp() - zero for moment in (event.start, event.end)),
        )
        for event in icalendar.Calendar.from_ical(story.text("ics")).events
    ]

    diary = list(diary_of(story.excerpt()))
    told = {id for entry in diary for id in entry.events if story.events[id].event == "start"}
    assert told == {start.id for start, _ in story.doings}
    assert story.text("markdown").count("\n- **") == len(diary)

    seconds = Counter()
    for _, action, _, start, end in doings:
        seconds[action] += end - start
    hours = dict(re.findall(r"(?m)^(\w.*?)(?: \(voice\))?  +([\d.]+)", story.text("summary")))
    assert {action: float(figure) for action, figure in hours.items()} == pytest.approx(
        {action: time / HOUR for action, time in seconds.items()}, abs=0.0051
    )

    (case,) = sweep(world, seeds=1, days=story.end / DAY).cases
    starts = {(row.who, row.action): row.starts for row in case.hours if row.action}
    assert starts == Counter((who, action) for who, action, *_ in doings)
