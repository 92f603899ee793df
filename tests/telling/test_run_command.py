import json
import os
import subprocess
import sys
import tracemalloc

import pytest

from agents import loads
from agents.clock import DAY
from agents.history.run import Run
from agents.telling.exports import FORMATS, render
from agents.telling.exports.excerpt import Excerpt

FOR_EVERYONE = [format for format in FORMATS if format != "chapter"]

MILL = """
title: The Mill
places: {home: , mill: }
paths: {home: {mill: 30 min}}
characters: {Zoë: , Bo: }
actions:
  grind:
    who: Zoë
    hours: 06:00..08:00
    base: 1
    goal: {at: mill, takes: 2 h, effects: say The flour is fine., text: Zoë grinds.}
  rest: {goal: {takes: 4 h}}
"""


def rows(result):
    return [json.loads(line) for line in result.out.splitlines()]


def test_the_diary(storyday, written):
    assert storyday("run", written(MILL), "--days", 0.125).out.splitlines() == [
        *("The Mill", "", "Monday, day 1", ""),
        "06:00  Bo begins to rest.",
        "06:30  Zoë grinds.",
        "08:30  The flour is fine.",
        "08:30  Zoë begins to rest.",
    ]


def test_jsonl_has_every_event_before_the_end(storyday, written):
    events = rows(storyday("run", written(MILL), "--to", "08:30", "--format", "jsonl"))
    assert [event["id"] for event in events] == [0, 1, 2]
    assert events[2] == {
        "id": 2,
        "t": 1800,
        "time": "day 1 06:30",
        "who": "Zoë",
        "event": "start",
        "action": "grind",
        "roles": {},
        "place": "mill",
        "score": 1.0,
        "text": "Zoë grinds.",
        "channel": "body",
        "ends_t": 9000,
    }


@pytest.mark.parametrize(
    ("flags", "hours"),
    [
        (["--days", 0.25], {"rest": 9.5, "grind": 2, "(travelling)": 0.5}),
        (["--from", "08:00", "--to", "09:00", "--who", "zoë"], {"grind": 0.5, "rest": 0.5}),
    ],
)
def test_the_summary_counts_hours_within_the_range(storyday, written, flags, hours):
    lines = storyday("run", written(MILL), "--format", "summary", *flags).out.splitlines()
    assert {line.split()[0]: float(line.split()[1]) for line in lines[1:]} == hours


@pytest.mark.parametrize(
    ("flags", "first", "last"),
    [
        (["--from", "day 2"], "day 2 02:00", "day 2 22:00"),
        (["--from", "day 1", "--to", "day 2"], "day 1 06:00", "day 1 22:00"),
        (["--from", "Monday", "--to", "noon"], "day 1 06:00", "day 1 10:00"),
        (["--from", "day 3 21:00", "--to", "07:00"], "day 3 22:00", "day 4 06:00"),
        (["--days", 0.5, "--to", "day 9"], "day 1 06:00", "day 1 14:00"),
    ],
)
def test_a_time_range(storyday, written, flags, first, last):
    events = rows(storyday("run", written(MILL), "--format", "jsonl", "--who", "Bo", *flags))
    assert (events[0]["time"], events[-1]["time"]) == (first, last)
    assert {event["who"] for event in events} == {"Bo"}


def test_a_guests_diary_has_the_askers_words(storyday, written):
    world = """
    characters: {Ann: , Bo: , Cy: }
    actions:
      waltz:
        who: Ann
        roles: {partner: people here}
        goal: {takes: 2 days, joins: {partner: always}, text: Ann waltzes with $partner.}
    """
    out = storyday("run", written(world), "--who", "Bo").out
    assert out.splitlines()[4:] == ["06:00  Ann waltzes with Bo."]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--who", "Boo"], "Did you mean `Bo`?"),
        (["--format", "fountin"], "Did you mean `fountain`?"),
        (["--from", "teatime"], "Write a time as"),
        (["--from", "day 3", "--days", 1], "--from must come before"),
        (["--days", -1], "from 0 to"),
        (["--date", "soon", "--format", "ics"], "is not a date"),
        (["--date", "9999-12-31", "--format", "ics"], "past the year 9999"),
        (["--days", 4001, "--format", "html"], "at most 4,000 days"),
    ],
)
def test_a_wrong_call(storyday, written, flags, message):
    result = storyday("run", written(MILL), *flags)
    assert (result.status, result.out) == (2, "")
    assert message in result.err


@pytest.mark.parametrize("format", FOR_EVERYONE)
def test_the_story_up_to_a_fault_is_printed(storyday, faulty, format):
    result = storyday("run", faulty, "--format", format)
    assert result.status == 1
    assert "world.yaml:9:" in result.err
    told = {"summary": "count    2.00", "synopsis": "Ann has 2 left."}
    assert told.get(format, "Ann has 1 left.") in result.out


@pytest.mark.parametrize("format", FOR_EVERYONE)
def test_no_days_is_no_error(storyday, written, format):
    assert storyday("run", written(MILL), "--days", 0, "--format", format).status == 0


def test_a_story_that_ends_says_so(storyday, written):
    world = MILL + "events: {curtain: {at: '07:00', effects: end story}}"
    assert storyday("run", written(world)).out.endswith("07:00  Curtain.\n\nThe end.\n")
    schedule = storyday("run", written(world), "--format", "csv", "--who", "Bo").out
    assert "day 1 06:00,day 1 07:00,0,3600,unfinished" in schedule


def test_an_ascii_locale_spoils_nothing_and_the_diary_imports_little(written):
    script = """if True:
        import sys
        from agents.cli import main
        for format in "diary", "jsonl", "markdown":
            try:
                main(["run", sys.argv[1], "--format", format, "--days", "0.1"])
            except SystemExit:
                pass
        assert not {"rich", "textual", "sympy", "jinja2", "icalendar"} & set(sys.modules)
    """
    done = subprocess.run(
        [sys.executable, "-c", script, written(MILL)],
        env=os.environ | {"PYTHONIOENCODING": "ascii"},
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    for spelling in "06:30  Zoë grinds.", r'"Zo\u00eb grinds."', "**06:30** Zoë grinds.":
        assert spelling in done.stdout


@pytest.mark.parametrize("format", ["diary", "jsonl", "summary", "csv"])
def test_memory_does_not_grow_with_the_days(format):
    run = Run(loads(MILL))

    def peak(days):
        tracemalloc.start()
        for _ in render(Excerpt(run, None, 0, days * DAY), format):
            pass
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(2)  # compiles and imports
    assert peak(100) < peak(10) + 30_000  # the 2,400 further events would take ten times that
