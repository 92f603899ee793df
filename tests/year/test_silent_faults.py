"""`endless-repeat` and `never-asked`."""

import pytest

from agents import check, loads

WORLD = """
places: [hall, church, town]
paths: {{hall: {{church: 5 min, town: 1 h}}}}
facts: {{culprit: Ben, crowned: no}}
beliefs: {{culprit: {{assumed: nobody, known by: Ann}}}}
secrets: {{the debt: {{known by: Ann}}}}
motives: {{longing: {{start: 0.5, range: 0..1, drift: 0.1}}}}
stats: {{spouse: nobody, intended: Ben, last: nobody, gold: 9}}
relations: {{esteem: {{range: -1..1}}}}
traits: [bitter]
memories: {{jilted: {{feelings: {{longing: 0.1}}}}}}
characters: [Ann, Ben, Cy]
actions:
  roam: {{roles: {{spot: places}}, base: 0.5, goal: {{at: spot}}}}
  deed: {{who: Ann, motives: {{longing: 1}}, {keys} goal: {{{goal}}}}}
{more}
"""


def found(code, goal, keys="", more=""):
    world = loads(WORLD.format(goal=goal, keys=keys and f"{keys},", more=more))
    return [problem for problem in check(world) if problem.code == code]


def repeats(effects, keys="", more="", goal=""):
    return found("endless-repeat", f"{goal} text: Done., effects: [{effects}]", keys, more)


@pytest.mark.parametrize(
    "effects",
    [
        "spouse = intended",
        "crowned = yes",
        "culprit = me",
        'Ben.called = "Sir Ben"',
        "become bitter",
        "tell Cy that culprit = Ann",
        "tell Cy about culprit",
        "Cy learns the debt",
        "Ben remembers jilted",
        "Ben leaves",
        "move Ben to town",
        "Ben loses roam",
        "Ben.esteem(me) -= 0.6",
    ],
)
def test_what_is_momentous(effects):
    (problem,) = repeats(effects)
    assert f"(`{effects}`)" in problem.message
    assert (problem.position.line, problem.severity) == (15, "warning")
    assert "`once: yes`" in problem.hint


@pytest.mark.parametrize(
    ("effects", "keys", "more"),
    [
        ("gold += 1", "", ""),
        ("Ben.esteem(me) += 0.05", "", ""),
        ("last = friend", "roles: {friend: people}", ""),
        ("crowned = not crowned", "", ""),
        ("crowned = yes", "", "events: {coup: {at: 09:00, effects: crowned = no}}"),
        ("become bitter", "", "events: {balm: {at: 09:00, effects: Ann stops being bitter}}"),
        ("{if: not crowned, then: crowned = yes}", "", ""),
        ("gold += 1", "", "stories: {s: {beats: [{action: deed, who: anybody}]}}"),
    ],
)
def test_what_is_routine(effects, keys, more):
    assert repeats(effects, keys, more) == []


def test_a_beat_of_an_outline_is_momentous():
    (problem,) = repeats("gold += 1", more="stories: {plot: {beats: [deed]}}")
    assert "is a beat of `plot`" in problem.message


@pytest.mark.parametrize(
    ("effects", "keys", "more"),
    [
        ("", "once: yes", ""),
        ("", "cooldown: 9 days", ""),
        ("", "means: spouse is nobody", ""),
        ("", "means: times(deed) < 2", ""),
        ("lose deed", "", ""),
        ("longing = 0", "", ""),
        ("gold -= 5", "means: gold >= 5", ""),
        ("Ann leaves", "", ""),
        ("end story", "", ""),
        ("", "means: day == 2, hours: 10:00..10:30", ""),
        ("", "locked: yes", "events: {cue: {at: day 2, effects: Ann must deed}}"),
        ("", "", "events: {fin: {when: Ann.spouse is Ben, effects: end story}}"),
        ("", "means: gold > 0", "events: {bill: {when: Ann.spouse is Ben, effects: Ann.gold = 0}}"),
    ],
)
def test_what_stops_it(effects, keys, more):
    assert repeats(f"spouse = intended, {effects}", keys, more) == []


@pytest.mark.parametrize(
    ("keys", "more"),
    [
        ("means: intended is not nobody", ""),
        ("means: day == 2, hours: 10:00..14:00", ""),
        ("means: since(roam) > 1 h", ""),
        ("means: Ben in people here", ""),
        ("locked: yes", "events: {cue: {at: day 2, effects: Ann gains deed}}"),
    ],
)
def test_what_does_not_stop_it(keys, more):
    assert len(repeats("spouse = intended", keys, more, goal="at: church,")) == 1


@pytest.mark.parametrize(("terms", "count"), [("base: 1", 1), ("means: spouse is nobody", 0)])
def test_a_refusal_stops_nothing_but_a_guests_means_may(terms, count):
    keys = "roles: {b: people here}, means: since(refused deed) > 9 days"
    goal = f"joins: {{b: {{{terms}}}}}, refused: {{effects: longing = 0}},"
    assert len(repeats("spouse = b, b.spouse = me", keys, goal=goal)) == count


@pytest.mark.parametrize(("at", "count"), [("09:00", 1), ("09:00, once: yes", 0), ("day 2", 0)])
def test_an_event_that_comes_round(at, count):
    assert len(repeats("", more=f"events: {{exile: {{at: {at}, effects: Ben leaves}}}}")) == count


def unasked(text, keys="roles: {x: people}", goal=""):
    return found("never-asked", f'{goal} text: "{text}"', keys)


@pytest.mark.parametrize(
    "text",
    [
        "$name marries $x.",
        "At last $name $~weds $x, in the rain.",
        "$name danced twice with $x.",
        "$name and $x dine together.",
        "$x kisses $name.",
        "$name kneels, and proposes to $x.",
        "$name hands the ring to $x.",
        "$name takes $x's arm.",
        "$name takes $x to wife.",
        "$name marries $intended.",
        "Ann quarrels with Ben.",
    ],
)
def test_who_takes_part(text):
    (problem,) = unasked(text)
    assert problem.message.endswith("is never asked and may be somewhere else")
    assert problem.position.line == 15


@pytest.mark.parametrize(
    "text",
    [
        "$name thinks of $x.",
        "$name writes to $x.",
        "$name is angry with $x.",
        "$name dreams of dancing with $x.",
        "$name dreams that $they $~marries $x.",
        "$name will not dance with $x.",
        "$name tells $x everything, in a letter.",
        "$name dances with $x's aunt.",
        "$name talks about $x with the cook.",
        "$name and $x are old friends.",
        "$name kisses a portrait of $x.",
        "$name gives $x up.",
    ],
)
def test_who_is_only_mentioned(text):
    assert unasked(text) == []


@pytest.mark.parametrize(
    ("text", "keys", "goal", "count"),
    [
        ("$name greets $x.", "roles: {x: people here}", "", 0),
        ("$name greets $x.", "roles: {x: people}", "at: x.place,", 0),
        ("$name greets $intended.", "means: intended in people here", "", 0),
        ("$name greets Ben.", "", "at: hall,", 0),
        ("$name greets Ben.", "", "at: town,", 1),
        ("$name dances with $x.", "roles: {x: people here}", "", 1),
        ("$name dances with $x.", "roles: {x: people here}", "while: x in people here,", 0),
        ("$name épouse $x.", "roles: {x: people}", "effects: [spouse = x, x.spouse = me],", 1),
    ],
)
def test_being_there_is_enough_for_what_is_only_done_to_one(text, keys, goal, count):
    assert len(unasked(text, keys, goal)) == count


@pytest.mark.parametrize(
    ("text", "roles", "joins"),
    [
        ("$name marries $x.", "roles: {x: people}", "joins: {x: always}"),
        ("$name marries Ben.", "", "joins: {Ben: always}"),
        (
            "$name marries $intended.",
            "roles: {guest: people where guest is intended}",
            "joins: {guest: always}",
        ),
    ],
)
def test_doing_as_the_hint_says_ends_the_warning(text, roles, joins):
    (problem,) = unasked(text)
    assert f"`{joins}`" in problem.hint
    assert unasked(text, roles, f"{joins},") == []
