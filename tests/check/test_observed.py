"""What `check --days` adds."""

from agents import load, loads
from agents.tools.check import check


def observed(text, code, days=1):
    world = loads(text)
    assert code not in {problem.code for problem in check(world)}
    return [problem for problem in check(world, days) if problem.code == code]


def test_never_chosen_says_when_it_came_closest_and_what_blocked_it():
    # Al decides on each hour from 06:00. Thirst is 0.02 an hour, so 0.46 at the last, 05:00.
    (problem,) = observed(
        """
        motives: {thirst: {range: 0..1, drift: 0.02}}
        characters: {Al: }
        actions:
          work: {base: 0.5, goal: {takes: 1 h}}
          drink: {means: thirst > 0.1, motives: {thirst: 1}, goal: {effects: thirst = 0}}
        """,
        "never-chosen",
    )
    assert problem.position.line == 6
    assert "Al on day 2 05:00, losing to “work”, by 0.5 to 0.46" in problem.message
    assert "blocked in 6 of 24 decisions, by `thirst > 0.1` (6 times)" in problem.message


def test_what_is_proved_dead_is_not_also_never_chosen():
    world = loads("characters: {Al: }\nactions: {work: , fly: {locked: yes}}")
    assert [problem.code for problem in check(world, days=1)] == ["never-gained"]


def test_the_skirmish_dithers_over_its_safety():
    world = load("skirmish")
    (problem,) = (p for p in check(world, days=1) if p.code == "flip-flop")
    assert "the consideration `safe` falls from 1 to 0.2" in problem.message
    assert "`fetch a potion`" in problem.message
    mended = check(world, days=1, setup=["safety check = recent hurt"])
    assert "flip-flop" not in {problem.code for problem in mended}


DUEL = """
stats: {range: {start: 1, range: 0..1}}
characters: {Al: }
actions:
  advance:
    considerations: {keen: 1 - hour / 100, too far: range}
    goal: {takes: %s, effects: range = 0.1}
  back off: {base: 0.5, goal: {takes: %s, effects: range = 1}}
"""


def test_finished_actions_can_flip_flop_too():
    (problem,) = observed(DUEL % ("1 min", "1 min"), "flip-flop", days=0.05)
    assert "`too far` falls from 1 to 0.1" in problem.message
    assert problem.position.line == 6


def test_a_flip_flop_blames_its_motive_past_one_that_the_character_has_not_got():
    # Scratching scores 0.6, and then 0.4, which pacing beats with 0.5.
    (problem,) = observed(
        """
        motives: {poise: {who: Bo}, itch: {start: 0.6, range: 0..1}}
        characters: {Al: , Bo: {actions: [pace]}}
        actions:
          scratch: {motives: {poise: 1, itch: 1}, goal: {takes: 1 min, effects: itch -= 0.2}}
          pace: {base: 0.5, goal: {takes: 1 min, effects: itch += 0.2}}
        """,
        "flip-flop",
        days=0.02,
    )
    assert "`scratch` takes `itch` from 0.6 to 0.4, and so loses its lead" in problem.message


def test_an_unhurried_routine_is_no_flip_flop():
    assert observed(DUEL % ("2 h", "1 h"), "flip-flop") == []


def test_often_thwarted():
    (problem,) = observed(
        """
        places: {home: , inn: }
        paths: {home: {inn: 1 h}}
        characters: {Al: }
        actions:
          visit: {means: place is home, base: 1, goal: {at: inn}}
          rest: {goal: {at: home, takes: 1 h}}
        """,
        "often-thwarted",
    )
    # Out, back and rest is three hours a round.
    assert "thwarted 8 times in 8" in problem.message
    assert "day 1 07:00: needs place is home; place is inn" in problem.message


def test_mostly_idle():
    (problem,) = observed(
        """
        characters: {Al: , Bo: }
        actions:
          work: {who: Al, hours: 06:00..12:00}
          toil: {who: Bo, hours: 06:00..19:00}
        """,
        "mostly-idle",
    )
    assert problem.message == "Al had no possible action for 75% of the time"


def test_pinned():
    (problem,) = observed(
        """
        motives:
          dread: {range: 0..1, drift: 0.25}
          slow: {range: 0..1, drift: 0.05}
          temper: {range: 0..1, drift: -1}
        characters: {Al: }
        actions: {fret: {motives: {dread: 1, slow: 1, temper: 1}}}
        """,
        "pinned",
    )
    # It is full after 4 of the 24 hours: at 81 of the 96 looks, the one at 10:00 included.
    assert problem.message == "`dread` was stuck at its limit of 1 for Al, 84% of the time"


def test_a_fault_is_an_error():
    world = loads("facts: {gold: 0}\ncharacters: {Al: }\nactions: {share: {base: 1 / gold}}")
    (problem,) = check(world, days=1)
    assert (problem.severity, problem.position.line) == ("error", 3)


def test_never_accepted():
    # Al asks as each hour's wait ends, and Bo would rather wait unless the dance scores 0.2.
    ball = """
        characters: [Al, Bo]
        actions:
          wait: {base: 0.2, goal: {takes: 1 h}}
          dance:
            who: Al
            roles: {partner: people here}
            base: 1
            goal: {joins: {partner: {base: %s}}}
    """
    (problem,) = observed(ball % 0.1, "never-accepted")
    assert problem.message == "`dance` was refused 24 times, and never accepted"
    assert observed(ball % 0.3, "never-accepted") == []
