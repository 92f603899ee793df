from collections import Counter

import pytest

from tests.worlds.reading import HOUR, hour_of, spans, starts

#: meal: when it is served, and when it is cleared
MEALS = {"breakfast": (8.5, 9.25), "lunch": (13, 13.75), "dine": (19.5, 20.75)}


@pytest.fixture
def weekends(lived):
    return lived("long-weekend", 3, 24)


def test_it_ends_within_three_days(weekends):
    assert all(story.ended for story in weekends)


@pytest.mark.parametrize(
    ("question", "answers"),
    [
        ("engaged", {True, False}),
        ("house", {"sold", "kept"}),
        ("feud", {"simmering", "raging", "mended"}),
    ],
)
def test_each_question_is_open(weekends, question, answers):
    endings = Counter(story.state.value(question) for story in weekends)
    assert set(endings) == answers
    assert max(endings.values()) <= 0.75 * len(weekends)


def test_meals_are_reached_on_time_and_do_not_drag_on(weekends):
    for story in weekends:
        for span in spans(story):
            if span.action in MEALS:
                served, cleared = MEALS[span.action]
                assert served - 0.5 <= hour_of(story, span.start) <= served, (story.seed, span)
                assert span.end - span.start <= (cleared - served + 0.5) * HOUR


def test_those_who_stay_miss_no_meal(weekends):
    for story in weekends:
        eaten = Counter(event.who for event in starts(story, *MEALS))
        # Friday's dinner, three a day at the weekend, and Monday's breakfast and lunch.
        assert {eaten[who] for who in ("Honor", "Judith", "Nell", "Mrs Oake", "Kit")} == {9}


def test_the_secret_takes_different_routes(weekends):
    sources = {story.state.knows("Judith").get("the sale", [None])[0] for story in weekends}
    assert {"Kit", "Mrs Oake"} <= sources


def test_the_gossips_have_more_than_one_confidant(weekends):
    told = Counter(e.roles["friend"] for story in weekends for e in starts(story, "confide"))
    assert len(told) >= 4
    assert max(told.values()) < told.total() / 2


def test_nell_says_both_yes_and_no(weekends):
    answers = {e.event for story in weekends for e in story.events if e.action == "propose"}
    assert {"finish", "refused"} <= answers


def test_the_row_is_forced_and_comes_of_being_needled(weekends):
    rows = [(story, row) for story in weekends for row in starts(story, "have it out")]
    assert rows
    for story, row in rows:
        assert row.details["forced_by"] == "the event the last straw"
        assert sum(needle.t < row.t for needle in starts(story, "needle")) >= 2


def test_those_who_leave_are_not_heard_of_until_the_epilogue(weekends):
    exits = [(story, e) for story in weekends for e in starts(story, "give up", "storm off")]
    assert {exit.who for _, exit in exits} == {"Idris", "Felix"}
    for story, exit in exits:
        later = [e for e in starts(story) if e.t > exit.t]
        assert not [e for e in later if exit.who in (e.who, *e.roles.values())]


def test_few_lines_are_said_twice(weekends):
    for story in weekends:
        lines = Counter(e.text for e in story.events if e.is_written and e.text)
        assert len(lines) >= 0.9 * lines.total(), story.seed
        assert max(lines.values()) <= 3, (story.seed, lines.most_common(1))


def test_each_of_its_stories_is_found_in_some_seed(weekends):
    found = {found.name for story in weekends for found in story.sift().stories}
    assert found == set(weekends[0].world.stories)
