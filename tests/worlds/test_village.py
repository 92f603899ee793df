from collections import Counter
from itertools import pairwise

import pytest

from agents import Simulation
from tests.worlds.reading import HOUR, hour_of, spans, starts

BUSINESSES = ("farm", "mill", "bakery", "harbour", "inn", "forge")
MEALS = {
    ("breakfast",): (4, 10),
    ("eat bread", "eat turnip", "run home to eat"): (12, 14.5),
    ("sup at home", "sup at the inn"): (17.5, 21),
}


@pytest.fixture
def weeks(lived):
    return lived("village", 7, 3)


@pytest.fixture(scope="module")
def ledger(world):
    """Every purse and till, each six hours for four weeks."""
    story = Simulation(world("village"), seed=1)
    accounts = {who: f"{who}.purse" for who in story.world.characters}
    accounts |= {place: f"{place}.till" for place in story.world.places}
    pages = []
    for _ in range(4 * 28):
        story.run(days=0.25)
        pages.append({name: story.state.value(account) for name, account in accounts.items()})
    return pages


def weekday_of(story, t):
    """0 for Monday, on which the week starts."""
    return (story.world.calendar.start + t) // (24 * HOUR) % 7


def test_money_is_neither_made_nor_lost(ledger):
    # 16 purses of 24 and two of 8; three tills of 50, and the parish chest.
    assert {sum(page.values()) for page in ledger} == {16 * 24 + 2 * 8 + 3 * 50 + 90}
    assert min(min(page.values()) for page in ledger) == 0


def test_money_still_goes_round_in_the_fourth_week(ledger):
    week = ledger[-28:]
    adults = [name for name in week[0] if name[0].isupper() and name not in ("Pip", "Linnet")]
    for name in (*adults, *BUSINESSES, "church"):
        changes = [after[name] - before[name] for before, after in pairwise(week)]
        assert min(changes) < 0 < max(changes), name


def test_no_purse_swallows_the_rest(ledger):
    page = ledger[-1]
    assert max(pence for name, pence in page.items() if name[0].isupper()) < sum(page.values()) / 8


@pytest.mark.parametrize("meal", MEALS, ids=lambda meal: meal[0])
def test_everyone_has_each_meal_once_a_day_at_its_time(weeks, meal):
    earliest, latest = MEALS[meal]
    for story in weeks:
        eaten = starts(story, *meal)
        assert all(earliest <= hour_of(story, event.t) < latest for event in eaten)
        sittings = Counter((event.who, weekday_of(story, event.t)) for event in eaten)
        assert len(sittings) == 20 * 7
        assert set(sittings.values()) == {1}


def test_everyone_sleeps_most_of_each_night(weeks):
    for story in weeks:
        slept = Counter()
        for span in spans(story):
            if span.action == "sleep":
                slept[span.who] += span.end - span.start
        assert len(slept) == 20
        assert min(slept.values()) > 7 * 6.5 * HOUR


def test_school_is_reached_by_nine_on_weekdays_only(weeks):
    for story in weeks:
        mornings = [e for e in starts(story, "go to school", "teach") if hour_of(story, e.t) <= 9]
        assert Counter(weekday_of(story, e.t) for e in mornings) == dict.fromkeys(range(5), 3)


def test_the_whole_village_is_in_church_for_the_sermon(weeks):
    for story in weeks:
        seated = starts(story, "worship")
        assert len(seated) == 20
        assert all(weekday_of(story, e.t) == 6 and hour_of(story, e.t) <= 10.5 for e in seated)


@pytest.mark.parametrize(
    ("weather", "done", "not_done"),
    [("fair", {"fish", "work the fields"}, "thresh"), ("storm", {"mend nets", "thresh"}, "fish")],
)
def test_the_weather_sets_the_work(world, weather, done, not_done):
    story = Simulation(world("village"))
    story.run(until="04:30")
    story.apply(f"weather = {weather}")
    story.run(until="11:00")
    actions = {event.action for event in starts(story)}
    assert done <= actions
    assert not_done not in actions


def test_nobody_is_everybodys_friend(weeks):
    sought = Counter(e.roles["neighbour"] for story in weeks for e in starts(story, "chat"))
    assert len(sought) >= 15
    assert max(sought.values()) < sought.total() / 6
