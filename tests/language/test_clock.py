import pytest

from agents import UsageError, clock
from agents.clock import DAY, HOUR, Calendar, Hours, Moment, Window

MONDAY, FRIDAY, SATURDAY, SUNDAY = 0, 4 * DAY, 5 * DAY, 6 * DAY


@pytest.mark.parametrize(
    ("text", "hours"),
    [
        *[("09:30", 9.5), ("6:00", 6), ("24:00", 24), ("00:00:36", 0.01), ("Noon", 12)],
        *[("9pm", 21), ("9.30 P.M.", 21.5), ("12am", 0), ("12:30pm", 12.5), ("midnight", 0)],
    ],
)
def test_times(text, hours):
    assert clock.parse_time(text) == hours * HOUR


@pytest.mark.parametrize("text", ["9", "9.30", "24:01", "09:60", "13pm", "0am", "9:5", ""])
def test_what_is_not_a_time(text):
    with pytest.raises(ValueError, match="time"):
        clock.parse_time(text)


def test_a_half_second_rounds_up():
    assert [clock.to_seconds(s / 60) for s in (0.49, 0.5, 1.5, 2.5)] == [0, 1, 2, 3]


def test_showing():
    assert [clock.show_time(s) for s in (0, 34_200, 61)] == ["00:00", "09:30", "00:01:01"]
    shown = [clock.show_duration(s) for s in (0, 90, 5400, 2 * DAY + HOUR)]
    assert shown == ["0 min", "1 min 30 s", "1 h 30 min", "2 days 1 h"]


@pytest.mark.parametrize(
    ("windows", "inside", "outside"),
    [
        (["09:00..17:00"], [9 * HOUR, SUNDAY + 17 * HOUR - 1], [9 * HOUR - 1, 17 * HOUR]),
        (["Monday..Friday 22:00..02:00"], [SATURDAY + HOUR], [HOUR, SATURDAY + 22 * HOUR]),
        (["Sunday 23:00..01:00"], [MONDAY, SUNDAY + 23 * HOUR], [HOUR, SUNDAY]),
        (["Fri-Mon 6pm to 24:00"], [DAY - 1, SUNDAY + 18 * HOUR], [DAY, DAY + 18 * HOUR]),
        (["Mon, Sat and Sun noon..1pm"], [12 * HOUR, SUNDAY + 12 * HOUR], [FRIDAY + 12 * HOUR]),
        (["6:00..9pm"], [6 * HOUR, 12 * HOUR], [5 * HOUR, 21 * HOUR]),
        (["9:00..5pm", "22:00..2:00"], [HOUR, 16 * HOUR], [2 * HOUR, 17 * HOUR]),
        (["9:00..5:00pm", "midnight..1am"], [0, 9 * HOUR], [HOUR, 17 * HOUR]),
        (["Sunday 24:00..02:00"], [MONDAY + HOUR], [SUNDAY + HOUR]),
        (["Friday 10pm..midnight"], [SATURDAY - 1], [FRIDAY, SATURDAY]),
        (["Saturdays"], [SATURDAY, SUNDAY - 1], [SATURDAY - 1, SUNDAY]),
        (["09:00..12:00", "11:00..13:00", "13:00..14:00"], [12 * HOUR, 13 * HOUR], [14 * HOUR]),
    ],
)
def test_windows(windows, inside, outside):
    hours = Hours(map(Window.parse, windows))
    assert all(map(hours.include, inside))
    assert not any(map(hours.include, outside))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("09:00", "not a window"),
        (",", "not a window"),
        ("9:00..5:00", "morning or afternoon"),
        ("2:00..5:00 pm", "morning or afternoon"),
        ("7:00 to 11:00pm", "morning or afternoon"),
        ("10:00-11:30 p.m.", "morning or afternoon"),
        ("Saturday midnight..2am", "either end of the day"),
        ("Mondy 9am..5pm", "`Monday`"),
    ],
)
def test_what_is_not_a_window(text, words):
    with pytest.raises(ValueError, match=words):
        Window.parse(text)


CALENDAR = Calendar(FRIDAY + 21 * HOUR)


@pytest.mark.parametrize(
    ("when", "hours"),
    [("21:00", 0), ("20:00", 23), ("day 2", 3), ("Day 2, 11am", 14), ("Friday 20:00", 167)],
)
def test_the_first_such_moment_from_the_start(when, hours):
    assert CALENDAR.resolve(when) == hours * HOUR


def test_the_first_day_alone_is_the_start():
    assert [CALENDAR.resolve(when) for when in ("day 1", "Friday")] == [0, 0]
    assert CALENDAR.resolve("Friday 00:00") == 3 * HOUR + 6 * DAY
    assert CALENDAR.next(Moment.parse("Friday"), earliest=1) == 3 * HOUR + 6 * DAY


@pytest.mark.parametrize("day", ["Friday", "day 1"])
def test_a_day_has_two_midnights(day):
    with pytest.raises(UsageError, match=f"`{day} midnight` could mean either end"):
        CALENDAR.resolve(f"{day} midnight")
    assert CALENDAR.resolve(f"{day} 24:00") == CALENDAR.resolve("midnight") == 3 * HOUR


@pytest.mark.parametrize("when", ["day 1 20:00", "day 0", "soon", -1])
def test_moments_that_never_come(when):
    with pytest.raises(UsageError):
        CALENDAR.resolve(when)


def test_the_day_turns_at_midnight():
    assert [CALENDAR.show(t) for t in (3 * HOUR - 60, 3 * HOUR)] == ["day 1 23:59", "day 2 00:00"]
    assert [CALENDAR.weekday(t) for t in (0, 3 * HOUR, 51 * HOUR)] == [4, 5, 0]
