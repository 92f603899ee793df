"""An action is pursued until it finishes or is decisively interrupted."""

import pytest
from pytest import approx

from tests.shaping.support import lived, starts, story, world_of

#: Hunger is 0.01 for each minute gone, so it passes reading's 0.25 after 25 minutes.
READING = """
    choice: {%s}
    facts: {pages: 0, bookmarks: 0, candles: 5}
    motives: {hunger: {drift: 0.6}}
    actions:
      eat:
        motives: {hunger: 1}
        goal: {takes: 3 h, during: {hunger: 9}}
      read:
        base: 0.25
        goal:
          takes: 2 h
          costs: candles -= 1
          effects: pages += 100
          committed: %s
          interrupted: {effects: bookmarks += 1, text: $name marks $their place.}
"""


@pytest.mark.parametrize(
    ("choice", "committed", "minute"),
    [
        ("", "no", 120),
        ("rethink: never, inertia: 0", "no", 120),
        ("rethink: 10 min", "no", 30),
        ("rethink: 30 s", "no", 25.5),
        # At 25 it is a tie, and the unfinished action must be beaten though it is listed second.
        ("rethink: 1 min", "no", 26),
        ("rethink: 1 min, ties: random", "no", 26),
        ("rethink: 1 min, inertia: 0.2", "no", 46),
        ("rethink: 1 min, inertia: 1", "no", 120),
        ("rethink: 1 min, commitment: 1", "no", 26),
        ("rethink: 1 min, commitment: 1, commit for: 40 min", "no", 40),
        ("rethink: 1 min, commitment: 0.1, commit for: 40 min", "no", 36),
        ("rethink: 1 min, commitment: 0.3", "yes", 56),
        ("rethink: 1 min, commitment: 0.3, inertia: 0.2", "yes", 76),
        ("rethink: 1 min", "yes", 26),
        # Reading stays in the pool while 0.25 is at least half the best.
        ("rethink: 1 min, pick: weighted, within: 0.5", "no", 51),
        ("rethink: 1 min, pick: weighted, within: 0.5, inertia: 0.1", "no", 71),
    ],
)
def test_when_the_book_is_put_down(choice, committed, minute):
    simulation = lived(READING % (choice, committed), "08:01")
    assert starts(simulation) == [(0, "read"), (minute, "eat")]


def test_interrupted_runs_in_place_of_effects_and_costs_stay_paid():
    simulation = lived(READING % ("rethink: 10 min", "no"))
    assert story(simulation) == [
        (0, "start", "read"),
        (30, "interrupted", "read"),
        (30, "start", "eat"),
    ]
    assert simulation.events[1].text == "Ann marks their place."
    value = simulation.state.value
    assert [value(x) for x in ("pages", "bookmarks", "candles", "Ann.times(read)")] == [0, 1, 4, 0]


def test_an_action_that_finishes_as_a_rethink_falls_due_is_finished():
    simulation = lived(READING % ("rethink: 2 h", "no"), "08:01")
    assert story(simulation)[1] == (120, "finish", "read")
    assert [simulation.state.value(x) for x in ("pages", "bookmarks")] == [100, 0]


def test_commitment_lasts_a_minute_unless_told_otherwise():
    text = """
        choice: {rethink: 10 s, commitment: 5}
        motives: {itch: {drift: 3600}}
        actions:
          sit: {base: 0.5}
          scratch: {base: "min(itch, 1)"}
    """
    assert starts(lived(text, "06:05")) == [(0, "sit"), (1, "scratch")]


def test_a_started_option_stays_possible_when_its_means_hours_and_holding_end():
    text = """
        choice: {rethink: 1 min}
        facts: {loaves: 1}
        actions:
          eat:
            means: loaves > 0
            hours: 06:00..06:05
            base: 1
            goal: {costs: [loaves -= 1, lose eat]}
          sigh: {base: 0.5}
    """
    assert starts(lived(text, "06:31")) == [(0, "eat"), (30, "sigh")]


@pytest.mark.parametrize(("inertia", "minute"), [(0, 10), (0.2, 30)])
def test_a_consideration_at_zero_leaves_an_unfinished_action_only_its_bonuses(inertia, minute):
    text = f"""
        choice: {{rethink: 1 min, inertia: {inertia}}}
        actions:
          bask: {{considerations: {{sun: "time < 06:10"}}}}
          sigh: {{base: 0.1}}
    """
    assert starts(lived(text, "06:31"))[:2] == [(0, "bask"), (minute, "sigh")]


def test_bonuses_go_to_one_target_and_end_with_the_action():
    text = """
        choice: {rethink: 1 min, inertia: 0.5}
        stats: {charm: 0}
        characters:
          Ann:
          Bo: {stats: {charm: 0.305}, actions: []}
          Cy: {stats: {charm: {start: 0, drift: 0.6}}, actions: []}
        actions:
          admire: {roles: {idol: people}, base: idol.charm, goal: {takes: %s}}
    """

    def turns_to_cy(takes):
        events = lived(text % takes, "08:00").events
        return next(event.t / 60 for event in events if event.roles == {"idol": "Cy"})

    assert turns_to_cy("3 h") == 81
    assert turns_to_cy("40 min") == 40


def test_no_bonus_holds_off_a_higher_rank():
    text = """
        choice: {rethink: 1 min, inertia: 9, commitment: 9}
        motives: {pain: {drift: 0.6}}
        actions:
          read: {base: 1, goal: {committed: yes}}
          heal: {rank: 1, motives: {pain: 1}}
    """
    assert starts(lived(text, "06:10")) == [(0, "read"), (6, "heal")]


def test_an_unfinished_action_keeps_its_rank_only_above_the_threshold_before_bonuses():
    text = """
        choice: {rethink: 1 min, inertia: 9}
        motives: {pain: 0.2}
        actions:
          read: {base: 1}
          heal: {rank: 1, motives: {pain: 1}, goal: {during: {pain: -0.6}}}
    """
    assert starts(lived(text, "06:30")) == [(0, "heal"), (15, "read")]


#: Thirst falls 0.1 a minute while she drinks, so drinking soon scores less than work.
DRINKING = """
    choice: {%s}
    motives: {thirst: {start: 0.9, range: 0..1}}
    actions:
      work: {base: 0.45, goal: {takes: 2 h}}
      drink:
        motives: {thirst: 1}
        goal: {takes: 20 min, during: {thirst: -6}, stop when: thirst == 0, committed: %s}
"""


@pytest.mark.parametrize(
    ("choice", "committed", "ending", "left"),
    [
        ("rethink: 1 min", "no", (5, "interrupted", "drink"), 0.4),
        ("", "no", (9, "finish", "drink"), 0),
        ("rethink: 1 min, inertia: 0.4", "no", (9, "finish", "drink"), 0),
        ("rethink: 1 min, commitment: 0.4", "yes", (9, "finish", "drink"), 0),
    ],
)
def test_a_drink_that_quenches_its_own_motive_can_finish(choice, committed, ending, left):
    simulation = lived(DRINKING % (choice, committed))
    assert story(simulation)[1] == ending
    assert simulation.state.value("Ann.thirst") == approx(left)


@pytest.mark.parametrize(
    ("condition", "minute"),
    [("warmth >= 0.3", 3), ("warmth >= 0.25", 3), ("warmth >= 9", 20), ("warmth >= 0", 1)],
)
def test_stop_when_finishes_on_the_minute_with_effects_and_at_latest_at_takes(condition, minute):
    text = f"""
        facts: {{baths: 0}}
        stats: {{warmth: 0}}
        actions:
          bathe:
            means: baths == 0
            goal:
              takes: 20 min
              during: {{warmth: 6}}
              stop when: {condition}
              effects: baths += 1
              interrupted: {{effects: baths = -1}}
    """
    simulation = lived(text)
    assert story(simulation)[1] == (minute, "finish", "bathe")
    assert simulation.state.value("baths") == simulation.state.value("Ann.times(bathe)") == 1
    assert simulation.state.value("Ann.warmth") == approx(minute / 10)


def test_stop_when_sees_what_others_do():
    text = """
        facts: {ready: no}
        characters: {Ann: , Bo: }
        actions:
          wait: {who: Ann, means: not ready, goal: {takes: 1 h, stop when: ready}}
          dress: {who: Bo, goal: {takes: 7 min 30 s, effects: ready = yes}}
    """
    assert story(lived(text))[1] == (8, "finish", "wait")


#: The inn is 20 minutes along a 50-minute road. Thirst is 0.01 for each minute gone.
ROAD = """
    choice: {%s}
    facts: {spilt: 0}
    motives: {thirst: {drift: 0.6}}
    places: {home: , inn: , market: }
    paths: {inn: {home: 20 min, market: 30 min}}
    actions:
      trade:
        base: %s
        goal: {at: market, takes: 1 h, interrupted: {effects: spilt += 1}}
      drink: {motives: {thirst: 1}, goal: {takes: 3 h}}
"""


def test_a_traveller_changes_their_mind_only_at_a_place_on_the_way():
    simulation = lived(ROAD % ("rethink: 1 min", 0.05))
    assert story(simulation) == [
        (0, "travel", "trade"),
        (20, "interrupted", "trade"),
        (20, "start", "drink"),
    ]
    assert simulation.events[-1].place == "inn"
    assert simulation.state.value("spilt") == 0, "an action not yet begun has no `interrupted`"


@pytest.mark.parametrize(
    ("choice", "base", "minute"),
    [
        ("rethink: 1 min", 0.25, 51),
        ("rethink: 1 min, inertia: 0.2", 0.05, 51),
        ("rethink: 25 min", 0.05, 75),
    ],
)
def test_a_traveller_who_passes_the_inn_goes_all_the_way(choice, base, minute):
    simulation = lived(ROAD % (choice, base), "08:00")
    assert starts(simulation) == [(50, "trade"), (minute, "drink")]
    assert simulation.state_at("06:20").value("Ann.place") is None


def test_a_traveller_weighs_only_the_road_that_is_left():
    simulation = lived(ROAD % ("rethink: 1 min", "1 - travel / 100"))
    assert [simulation.why("Ann", at).chosen.score for at in ("06:00", "06:20")] == approx(
        [0.5, 0.7]
    )


def test_commitment_starts_afresh_on_arrival():
    simulation = lived(ROAD % ("rethink: 1 min, commitment: 9, commit for: 25 min", 0.05), "08:00")
    assert starts(simulation) == [(50, "trade"), (75, "drink")]


def test_a_weighted_pick_is_not_drawn_again_while_it_stays_in_the_pool():
    world = world_of("""
        choice: {pick: weighted, within: 0.5, rethink: 1 min}
        actions: {a: {base: 1}, b: {base: 0.6}}
    """)
    taken = starts(lived(world, "16:00"))
    assert [t for t, _ in taken] == list(range(0, 600, 30))
    assert {action for _, action in taken} == {"a", "b"}


def test_rethinks_asks_one_who_otherwise_never_would():
    text = READING % ("", "no") + "    events: {bell: {at: [06:10, 06:33], effects: Ann rethinks}}"
    assert starts(lived(text)) == [(0, "read"), (33, "eat")]
