"""Dates as they are typed and counted. 1 September 1811 was a Sunday, and 1812 a leap year."""

import datetime
import random

import pytest

from agents import UsageError, WorldError
from agents.clock import DAY, HOUR, WEEK
from agents.dated_hours import parse_window, timetable
from tests.helpers import lived, world

CAST = "characters: [Ann]\nactions: {rest: {base: 1, goal: {takes: 6 h}}}\n"
OWN = "calendar: {Thaw: 28, High Sun: 30, Frost: 2}\n"


def calendar_of(start, more=""):
    return world(f"start: {start}\n{more}{CAST}").calendar


def error_of(text):
    with pytest.raises(WorldError) as caught:
        world(text if "characters" in text else text + "\n" + CAST)
    (problem,) = caught.value.problems
    return f"{problem.position.line}: {problem.message} {problem.hint or ''}"


CALENDAR = calendar_of("1 September 1811")


@pytest.mark.parametrize(
    "typed",
    [
        *("29 September 1811 20:00", "September 29, 1811 8pm", "September 29, 1811, at 8 p.m."),
        *("29th Sept 1811 20:00", "Sept. 29th 20:00", "8pm on the 29th of September"),
        *("1811-09-29 20:00", "1811-09-29T20:00:00", "1811/9/29 8.00pm", "29-Sep-1811 20:00"),
        *("Sunday 29 September 1811 20:00", "sun., 29 SEP 20:00", "20:00, September the 29th"),
        *("２９ September ２０:００", " 29\u00a0September,  1811  20:00 ", "29. September 20:00"),
        *("Sunday, the 29th day of September, 1811 at 20:00", "day 29 20:00", "29Sep 8PM"),
    ],
)
def test_every_way_of_typing_a_date_means_the_same(typed):
    assert CALENDAR.resolve(typed) == 28 * DAY + 14 * HOUR


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("1 September", "1 September 1811 06:00"),
        ("September", "1 September 1811 06:00"),
        ("1 September 05:00", "1 September 1812 05:00"),
        ("May", "1 May 1812 00:00"),
        ("May 1813 noon", "1 May 1813 12:00"),
        ("31 December 24:00", "1 January 1812 00:00"),
        ("Monday", "2 September 1811 00:00"),
        ("noon", "1 September 1811 12:00"),
    ],
)
def test_with_no_year_it_is_the_first_from_the_start_on(typed, shown):
    assert CALENDAR.show(CALENDAR.resolve(typed)) == shown


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("1/9/1811", "could be `1 September 1811` or `9 January 1811`"),
        ("2.10.1811 09:00", "could be `2 October 1811` or `10 February 1811`"),
        ("29/9/1811", "name it, as in `29 September 1811`"),
        ("31 June", "there is no 31 June: it has 30 days"),
        ("29 February 1813", "there is no 29 February 1813: it has 28 days"),
        ("1811-13-01", "there is no month 13"),
        ("Monday 29 September", "29 September 1811 is a Sunday, not a Monday"),
        ("31 August 1811", "before the story starts, at 1 September 1811 06:00"),
        ("1 September 1811 05:00", "before the story starts"),
        ("1 May 1999", "more than 36,500 days"),
        ("1 May 18110", "years count from 1 to 9999"),
        ("3 Setpember", "Did you mean `September`?"),
        ("3 May midnight", "either end of the day"),
        ("3 May 25:00", "no such time"),
        ("Fridya 18:00", "not a weekday"),
        ("every 3 months", "`[1 September, 1 December, 1 March, 1 June]`"),
    ],
)
def test_a_wrong_date_says_what_is_wrong(typed, said):
    with pytest.raises(UsageError) as caught:
        CALENDAR.resolve(typed)
    assert said in caught.value.problems[0].message
    found = error_of(f"start: 1 September 1811\nevents:\n  ball:\n    at: {typed}")
    assert found.startswith("4: ") and said in found


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("events: {ball: {at: 3 May}}", "`start: 1 September 1811`"),
        ("places: {hall: {open: May..June}}", "`start: 1 September 1811`"),
        ("events: {ball: {when: date >= 3 May}}", "`start: 1 September 1811`"),
        ("events: {ball: {when: year > 3}}", "`start: 1 September 1811`"),
        ("types: {old: {born: 3 May 1790}}", "`start: 1 September 1811`"),
        ("start: 1 September", "needs its year"),
        ("start: 1 May 1811\ntypes: {old: {born: May 3, 1790}}", "`born: May 3 1790`"),
        ("start: 1/9/1811\nevents: {ball: {at: 3 May}}", "could be"),
        ("start: Monday 1 September 1811", "is a Sunday"),
        (OWN, "Write `start: Monday 1 Thaw 1`"),
        (OWN + "start: 1 May 1811", "The months are Thaw, High Sun, Frost"),
        ("calendar: {Thaw: 2.5}\nstart: 1 Thaw 1", "whole number of days"),
        ("calendar: {Moon 2: 5}\nstart: 1 Moon 2 1", "words alone"),
        ("start: 1 May 1811\ntypes: {old: {born: 1790}}", "`born: 1 January 1790`"),
        ("start: 1 May 1811\ncharacters: {Ann: {born: 2 May 1811}}\nactions: [a]", "after the"),
        ("start: 1 May 1811\nplaces: {hall: {open: 1 May..6 Jnuary}}", "`January`"),
        ("start: 1 May 1811\nplaces: {hall: {open: 9 May 1811..2 May 1811}}", "earlier date first"),
        ("start: 1 May 1811\nevents: {ball: {when: date > 1/9/1811}}", "could be"),
        ("start: 1 May 1811\nevents: {ball: {when: date + 3 > 4}}", "only be compared"),
        ("start: 1 May 1811\nevents: {ball: {when: age > 4}}", "`Ann.age`"),
    ],
)
def test_a_world_is_told_what_to_write(text, said):
    assert said in error_of(text)


def test_dates_are_those_of_the_standard_library():
    luck = random.Random(1)
    for _ in range(40):
        start = datetime.datetime(luck.randint(1, 9890), 1, 1, 6) + datetime.timedelta(
            luck.randrange(366)
        )
        calendar = calendar_of(start.date().isoformat())
        for t in (luck.randrange(36_499 * DAY) for _ in range(25)):
            real = start + datetime.timedelta(seconds=t)
            assert calendar.iso(t) == real.date().isoformat()
            assert calendar.weekday(t) == real.weekday()
            assert calendar.resolve(calendar.show(t)) == calendar.resolve(real.isoformat()) == t


def test_a_story_may_run_on_past_the_last_year():
    calendar = calendar_of("31 December 9999")
    assert (calendar.iso(DAY), calendar.show(DAY)) == ("10000-01-01", "day 2 06:00")


def test_a_calendar_of_ones_own():
    calendar = calendar_of("Friday 27 Thaw 3 noon", OWN)
    assert calendar.show(2 * DAY) == "1 High Sun 3 12:00"
    assert calendar.iso(34 * DAY) == "0004-01-01"
    assert calendar.weekday(2 * DAY) == 6
    assert calendar.resolve("high sun 2nd noon") == calendar.resolve("0003-02-02 12:00") == 3 * DAY
    assert all(calendar.resolve(calendar.show(t)) == t for t in range(0, 200 * DAY, 100_003))


@pytest.mark.parametrize(
    ("start", "more", "month", "year"), [("Monday", "", 30, 365), ("1 Thaw 1", OWN, 28, 60)]
)
def test_months_and_years_are_lengths(start, more, month, year):
    story = world(f"start: {start}\nidle: 1 year 2 months\n{more}{CAST}")
    assert story.idle == (year + 2 * month) * DAY


def test_an_event_comes_round_every_year_that_has_its_date():
    text = """
        start: 1 March 1895
        idle: 300 days
        characters: [Ann]
        actions: {rest: {locked: yes}}
        events:
          leap: {at: 29 February 09:00}
          once: {at: 1 March 1896}
          eve: {at: 31 December 24:00, when: year < 1898}
    """
    events = lived(text, "1 March 1904").events
    assert [e.when for e in events if e.event == "event"] == [
        *("1 January 1896 00:00", "29 February 1896 09:00", "1 March 1896 00:00"),
        *("1 January 1897 00:00", "29 February 1904 09:00"),
    ]


def hours_of(*windows):
    return timetable([parse_window(text, CALENDAR) for text in windows], CALENDAR)


@pytest.mark.parametrize(
    ("window", "inside", "outside"),
    [
        ("1 December..6 January", "1 Dec, 6 Jan 23:59, 25 Dec 1815", "30 Nov 23:59, 7 Jan"),
        ("Dec. 1st to Jan. 6th, 1812", "1 Dec, 6 Jan", "1 Dec 1812"),
        ("1811-12-01..1812-01-06", "1 Dec, 6 Jan", "1 Dec 1812"),
        ("May", "1 May, 31 May 23:59", "30 April, 1 June"),
        ("May, July and 1-3 August", "9 July, 3 August", "9 June, 4 August"),
        ("May..June 22:00..02:00", "1 May 22:00, 1 July 01:59", "1 May 01:00, 1 July 02:00"),
        ("29 September 22:00..02:00", "30 September 01:00", "29 September 01:00"),
        ("Sundays in October 9am..noon", "6 Oct 09:00", "7 Oct 09:00, 29 Sept 09:00"),
        ("29 February", "29 Feb 1816", "28 Feb 1813, 1 March 1813"),
    ],
)
def test_a_window_has_both_of_its_days(window, inside, outside):
    hours = hours_of(window)
    for moments, is_open in (inside, True), (outside, False):
        for moment in moments.split(", "):
            assert hours.include(CALENDAR.start + CALENDAR.resolve(moment)) == is_open, moment


def test_the_wait_for_a_window():
    hours = hours_of("2 October 09:00..10:00", "29 February 1816")
    assert hours.wait(CALENDAR.start) == 31 * DAY + 3 * HOUR
    assert hours_of("29 February 1816").wait(CALENDAR.start) >= 365 * DAY + WEEK
