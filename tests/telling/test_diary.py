import pytest

from agents import load, loads
from agents.clock import DAY, HOUR
from agents.history.run import Run
from agents.loading.shipped import shipped_worlds
from agents.telling.diary import Clock, entries


@pytest.fixture
def diary(lived):
    def read(text, hours):
        run = lived(text, hours)
        clock = Clock(run.world)
        return [f"{clock.time(e.t)} {e.text}" for e in entries(run.world, run.events)]

    return read


def test_repeats_are_merged_whatever_their_wording(diary):
    world = """
    characters: {Ann: }
    actions:
      knit:
        hours: 06:00..09:00
        base: 1
        goal: {takes: 1 h, text: [Ann knits., Ann purls.]}
      rest: {goal: {takes: 5 h}}
    """
    first, second = diary(world, 4)
    assert first in {f"06:00 Ann {verb}. (3 times, until 09:00.)" for verb in ("knits", "purls")}
    assert second == "09:00 Ann begins to rest."


def test_a_text_that_quotes_a_changing_value_is_not_a_repeat(diary):
    world = """
    facts: {sheep: 1}
    characters: {Ann: }
    actions:
      count: {goal: {takes: 1 h, effects: sheep += 1, text: Ann counts $sheep.}}
    """
    assert diary(world, 2) == ["06:00 Ann counts 1.", "07:00 Ann counts 2."]


def test_each_day_begins_afresh(diary):
    world = "{start: '22:00', characters: {Ann: }, actions: {knit: {goal: {takes: 1 h}}}}"
    assert diary(world, 5) == [
        "22:00 Ann begins to knit. (Twice.)",
        "00:00 Ann begins to knit. (3 times.)",
    ]


def test_waiting_is_one_line(diary):
    world = "{characters: {Ann: }, actions: {knit: {hours: '08:00..09:00', goal: {takes: 1 h}}}}"
    assert diary(world, 3) == ["06:00 Ann waits. (Until 08:00.)", "08:00 Ann begins to knit."]


@pytest.mark.parametrize(
    ("way", "expected"),
    [
        ("10 min", ["06:10 Ann goes to the mill to grind."]),
        ("1 h", ["06:00 Ann sets out for the mill.", "07:00 Ann begins to grind."]),
        ("3 h", ["06:00 Ann sets out for the mill."]),
    ],
)
def test_only_a_long_or_unfinished_journey_is_told(diary, way, expected):
    world = f"""
    places: {{home: , mill: }}
    paths: {{home: {{mill: {way}}}}}
    characters: {{Ann: }}
    actions: {{grind: {{goal: {{at: mill, takes: 5 h}}}}}}
    """
    assert diary(world, 2) == expected


def test_a_wasted_journey_is_told(diary):
    world = """
    facts: {loaves: 1}
    places: {home: , shop: }
    paths: {home: {shop: 10 min}}
    characters: {Ann: , Bo: }
    actions:
      buy: {means: loaves > 0, goal: {at: shop, takes: 1 h, costs: loaves -= 1}}
    """
    assert diary(world, 0.25) == [
        "06:10 Ann goes to the shop to buy.",
        "06:10 Bo reaches the shop, but cannot buy.",
        "06:10 Bo waits.",
    ]


def test_those_who_act_alike_share_a_line(diary):
    world = """
    characters: {Ann: {pronouns: she}, Bo: , Cy: }
    actions:
      dine: {hours: 06:00..07:00, base: 1, goal: {takes: 1 h, text: $name eats $their soup.}}
      rest: {goal: {takes: 5 h}}
    """
    assert diary(world, 2) == [
        "06:00 Ann eats her soup. Likewise Bo and Cy.",
        "07:00 Ann, Bo and Cy begin to rest.",
    ]


@pytest.mark.parametrize(
    ("cast", "names"),
    [("Imp: {count: 8}", "Imp 1 to 8"), ("Bo: , Imp: {count: 7}", "Bo, Imp 1, Imp 2 and 5 others")],
)
def test_a_crowd_is_counted(diary, cast, names):
    world = f"characters: {{{cast}}}\nactions: {{dance: {{goal: {{takes: 5 h}}}}}}"
    assert diary(world, 1) == [f"06:00 {names} begin to dance."]


@pytest.mark.parametrize(("count", "lines"), [(2, 2), (6, 1)])
def test_a_few_keep_their_own_variants_and_a_crowd_does_not(diary, count, lines):
    world = f"""
    characters: {{Imp: {{count: {count}}}}}
    actions: {{dance: {{goal: {{takes: 5 h, text: [$name hops., $name skips.]}}}}}}
    """
    assert len(diary(world, 1)) == lines


def test_a_shared_line_gives_nobody_an_alibi(diary):
    world = """
    places: [drawing room, library]
    paths: {drawing room: {library: 1 min}}
    characters: {Ann: , Ben: {place: library}, Cy: }
    actions:
      stab: {who: Ben, means: times(stab) == 0, base: 1, goal: {takes: 24 min, text: Ben stabs.}}
      play: {goal: {at: drawing room, takes: 1 h, text: $name plays cards.}}
    """
    assert diary(world, 0.5) == [
        "06:00 Ann plays cards. Likewise Cy.",
        "06:00 Ben stabs.",
        "06:25 Ben plays cards.",
    ]


def test_a_wait_does_not_last_through_an_absence(diary):
    world = """
    characters: [Ann]
    actions: {knit: {hours: 12:00..13:00}}
    events:
      exit: {at: 06:10, effects: Ann leaves, text: ""}
      entrance: {at: 09:00, effects: Ann enters, text: ""}
    """
    assert diary(world, 4) == ["06:00 Ann waits. (Until 06:15.)", "09:00 Ann waits."]


def test_its_own_sentences_begin_with_a_capital(diary):
    world = "characters: {the vicar: , sentry: {count: 2}}\nactions: {pray: {who: the vicar}}"
    assert diary(world, 0.1) == [
        "06:00 The vicar begins to pray.",
        "06:00 Sentry 1 and sentry 2 wait.",
    ]


@pytest.mark.parametrize(
    ("place", "words"),
    [
        ("la bibliothèque", "to la bibliothèque"),
        ("l’orangerie", "to l’orangerie"),
        ("her study", "to her study"),
        ("work", "to work"),
        ("upstairs", "upstairs"),
    ],
)
def test_a_place_gets_an_article_only_if_it_needs_one(diary, place, words):
    world = f"""
    places: [hall, {place}]
    paths: {{hall: {{{place}: 1 min}}}}
    characters: [Ann]
    actions: {{read: {{goal: {{at: {place}}}}}}}
    """
    assert diary(world, 0.1) == [f"06:01 Ann goes {words} to read."]


def test_a_shared_action_is_one_line(lived):
    run = lived(
        """
        characters: {Ann: , Bo: }
        actions:
          waltz:
            who: Ann
            roles: {partner: people here}
            goal: {takes: 1 h, joins: {partner: always}, text: Ann waltzes with $partner.}
        """,
        0.5,
    )
    (entry,) = entries(run.world, run.events)
    assert (entry.text, entry.who, entry.events) == ("Ann waltzes with Bo.", ("Ann", "Bo"), (0, 1))


def test_a_false_start_is_dropped_but_not_what_it_said(diary):
    world = """
    characters: {Bo: , Ann: }
    actions:
      read: {who: Bo, goal: {takes: 1 h, costs: say Where was I?}}
      waltz:
        who: Ann
        roles: {partner: people here}
        goal: {takes: 1 h, joins: {partner: always}}
    """
    assert diary(world, 0.5) == ["06:00 Where was I?", "06:00 Ann begins to waltz (Bo)."]


def test_a_round_of_habits_is_told_once(diary):
    world = """
    facts: {full: no}
    characters: {Ann: }
    actions:
      fill: {means: not full, goal: {takes: 1 h, effects: full = yes}}
      pour: {means: full, goal: {takes: 1 h, effects: full = no}}
    """
    assert diary(world, 6) == [
        "06:00 Ann begins to fill.",
        "07:00 Ann begins to pour.",
        "08:00 Ann continues to fill and pour.",
    ]


def test_a_quiet_action_still_comes_between_repeats(diary):
    world = """
    facts: {full: no}
    characters: {Ann: }
    actions:
      fill: {means: not full, goal: {takes: 1 h, effects: full = yes}}
      pour: {means: full, goal: {takes: 1 h, effects: full = no, text: ""}}
    """
    assert diary(world, 8) == [f"{hour:02}:00 Ann begins to fill." for hour in (6, 8, 10, 12)]


def test_an_empty_text_keeps_an_action_quiet(diary):
    world = "{characters: {Ann: }, actions: {hum: {goal: {text: '', effects: say La.}}}}"
    assert diary(world, 1.25) == ["06:30 La.", "07:00 La."]


@pytest.mark.parametrize(
    ("takes", "time"),
    [("90 s", "06:00:00"), ("random(2 s, 5 s)", "06:00:00"), ("random(10, 20)", "06:00")],
)
def test_seconds_are_shown_for_a_world_that_runs_on_them(takes, time):
    world = loads(f"{{characters: {{Ann: }}, actions: {{jab: {{goal: {{takes: '{takes}'}}}}}}}}")
    assert Clock(world).time(0) == time


@pytest.mark.parametrize("name", shipped_worlds())
def test_a_diary_is_in_order_and_keeps_all_that_is_said(name):
    run = Run(load(name))
    run.run_until(HOUR // 12 if Clock(run.world).has_seconds else 2 * DAY)
    diary = list(entries(run.world, run.events))
    ids = [id for entry in diary for id in entry.events]
    assert len(ids) == len(set(ids))
    assert [entry.t for entry in diary] == sorted(entry.t for entry in diary)
    said = [(e.text or "").strip() for e in run.events if e.event in ("say", "plan")]
    lies = {event.id for event in run.events if event.event == "belief"}
    lines = [e.text for e in diary if e.kind == "say" and lies.isdisjoint(e.events)]
    assert lines == [s for s in said if s]


def test_a_day_is_told_before_the_run_is_over():
    run = Run(load("dark-tower"))
    next(entries(run.world, run.stream(1000 * DAY)))
    assert run.reached <= 2 * DAY
