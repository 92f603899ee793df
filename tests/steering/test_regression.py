"""What a beat is found to wait on, and what is done with that. Each world starts on Monday."""

import pytest

from agents import from_dict, steer
from agents.clock import DAY, HOUR
from agents.steering.course import Course
from agents.steering.nearness import HOPELESS, Gauge
from agents.steering.nudger import Tactic
from agents.steering.stretch import Order, Variation, live, outset
from agents.tools.sweep.trial import Trial
from tests.helpers import world

#: Each idles at 0.2, so that is what anything else must beat.
NEIGHBOURS = """
    characters: [Ann, Ben, Cy]
    relations: {liking: 0}
    actions:
      idle about: {base: 0.2, goal: {takes: 6 h}}
      praise:
        roles: {other: people}
        base: 0.1
        goal: {takes: 1 h, effects: other.liking(me) += 0.25}
      snub:
        roles: {other: people}
        base: 0.11
        goal: {takes: 1 h, effects: other.liking(me) -= 0.25}
      visit:
        roles: {host: people}
        hours: Friday 06:00..24:00
        %s
    stories:
      s: {beats: [{action: %s, who: Ann, roles: {host: Ben}, from: day 5, by: day 5}]}
"""


def course(text, days=6, slack=0.5):
    loaded = world(text)
    return Course.toward(loaded.story("s"), Trial(loaded, days * DAY), 0, 0, slack)


def path(text):
    """The nearest help for the first beat, as the story opens."""
    planned = course(text)
    gauge = Gauge(planned.run(outset(planned).levers).state)
    way, _ = gauge.nearest_way(planned.story, 0, [aim for _, aim in planned.aims[0]])
    return [each.casting for each in gauge.path(way)]


@pytest.mark.parametrize(
    ("visit", "beat", "helper"),
    [
        ("{means: liking(host) > 0.2, base: 1}", "visit", ("Ben", "praise", ("Ann",))),
        ("{means: liking(host) < -0.2, base: 1}", "visit", ("Ben", "snub", ("Ann",))),
        ("{motives: {liking(host): 1}}", "visit", ("Ben", "praise", ("Ann",))),
        (
            "{base: 1, goal: {joins: {host: {motives: {liking(asker): 1}}}}}",
            "visit",
            ("Ann", "praise", ("Ben",)),
        ),
        (
            "{base: 1, goal: {joins: {host: {means: liking(asker) > -0.2, base: 1}}}}",
            "refused visit",
            ("Ann", "snub", ("Ben",)),
        ),
        (
            "{base: 1, goal: {joins: {host: {base: 0.4, motives: {liking(asker): 1}}}}}",
            "refused visit",
            ("Ann", "snub", ("Ben",)),
        ),
    ],
)
def test_help_comes_from_the_right_person_and_goes_the_right_way(visit, beat, helper):
    assert path(NEIGHBOURS % (f"<<: {visit}", beat)) == [helper]


def test_a_will_must_come_within_half_the_slack_of_what_is_usual():
    ((_, aim),) = course(NEIGHBOURS % ("motives: {liking(host): 1}", "visit")).aims[0]
    (will,) = (each.will for each in aim.clauses if each.will)
    assert will.bound == pytest.approx(0.2 - 0.2 * 0.5 / 2)


def test_she_is_won_round_before_the_day():
    """With no liking, to visit scores 0, which no nudge could make up."""
    found = steer(world(NEIGHBOURS % ("motives: {liking(host): 0.5}", "visit")), "s")
    first, _ = found.nudges  # and then a second praise, or the visit itself
    assert (found.reached, first.who, first.action) == (True, "Ben", "praise")


def test_two_that_wait_on_each_other_are_passed_over_for_a_longer_way():
    text = """
        characters: [Ann]
        facts: {hen: no, egg: no, pence: 0}
        actions:
          sit: {base: 9, goal: {takes: 6 h}}
          lay: {means: hen, base: 1, goal: {effects: egg = yes}}
          hatch: {means: egg, base: 1, goal: {effects: hen = yes}}
          earn: {base: 0.1, goal: {effects: pence += 1}}
          buy: {means: pence >= 1, base: 0.1, goal: {effects: hen = yes}}
        stories:
          s: {beats: [{action: lay}]}
    """
    assert [name for _, name, _ in path(text)] == ["buy", "earn"]


def test_what_has_done_all_that_it_can_is_no_more_help():
    text = """
        characters: [Ann]
        facts: {warmth: 0}
        actions:
          rub: {base: 1, goal: {takes: 1 h, effects: warmth += if warmth < 2 then 1 else 0}}
          kindle: {base: 0.1, goal: {effects: warmth += 1}}
          thaw: {means: warmth >= 3, base: 2}
        stories:
          s: {beats: [{action: thaw}]}
    """
    planned = course(text)
    ((_, aim),) = planned.aims[0]
    run, helpers = planned.run(outset(planned).levers), []
    for hours in 0, 3:
        run.run_until(hours * HOUR)
        helpers += (each.action.name for each in Gauge(run.state).path(aim))
    assert helpers == ["rub", "kindle"]


def test_a_deed_that_undoes_what_a_beat_needs_is_noted():
    text = """
        characters: [Ann]
        facts: {cake: yes, crumbs: 0}
        actions:
          sit: {base: 0.1, goal: {takes: 6 h}}
          sweep: {once: yes, base: 2, goal: {effects: crumbs = 0}}
          scoff: {means: cake, base: 1, goal: {effects: cake = no}}
          serve: {means: [cake, day >= 5], base: 3}
        stories:
          s: {beats: [{action: serve, from: day 5}]}
    """
    planned = course(text)
    as_it_goes = Variation(None, Tactic.DIRECT, None, 0, 0)
    branch = live(planned, Order(outset(planned), as_it_goes, DAY))
    assert branch.spoilers == ((0, ("Ann", "scoff", ())),)


def test_a_long_cooldown_is_saved_up_for_the_one_whom_it_is_meant_for():
    """Left alone, she would spare Cy for 19 days once in half a million tellings.

    Her moods are drawn just as each stretch ends.
    """
    text = """
        characters: [Ann, Ben, Cy]
        stats: {mood: -1, at hand: no}
        events:
          arrival: {at: day 20 00:00, effects: Ben.at hand = yes}
        actions:
          sleep: {base: 0.5, goal: {takes: 1 day, effects: "mood = random(0, 1)"}}
          tease:
            who: Ann
            roles: {other: people}
            cooldown: 30 days
            means: other.at hand or (other is Cy and not Ben.at hand)
            motives: {mood: 1}
        stories:
          s: {beats: [{action: tease, roles: {other: Ben}, from: day 20, by: day 22}]}
    """
    planned = course(text, days=22)
    tries = [Variation(key, None, frozenset(), key, key) for key in range(4)]
    branches = [live(planned, Order(outset(planned), each, 18 * DAY)) for each in tries]
    assert min(each.distances[0] for each in branches) < HOPELESS
    assert steer(world(text), "s", slack=0, effort=110).reached


def test_a_hosts_effect_is_never_rehearsed():
    calls = []
    effects = ["tallied += 1", lambda state, option: calls.append(option)]
    hosted = from_dict(
        {
            "characters": ["Ann"],
            "facts": {"tallied": 0},
            "actions": {
                "tally": {"means": "day > 50", "base": 1, "goal": {"effects": effects}},
                "report": {"means": "tallied > 1", "base": 1},
            },
            "stories": {"s": {"beats": ["report"]}},
        }
    )
    ((_, aim),) = Course.toward(hosted.story("s"), Trial(hosted, DAY), 0, 0, 0).aims[0]
    assert [each.casting for each in aim.clauses[0].helpers] == [("Ann", "tally", ())]
    assert calls == []


def test_a_set_up_that_changes_a_weight_is_steered_alike_by_any_jobs():
    text = """
        characters: [Ann]
        facts: {fish: 0}
        actions:
          sit: {base: 0.5, goal: {takes: 6 h}}
          angle: {base: 0.3, goal: {takes: 1 h, effects: fish += if chance(0.15) then 1 else 0}}
          dine: {means: fish >= 14, base: 1}
        stories:
          s: {beats: [dine]}
    """
    options = {"days": 1, "effort": 20, "slack": 0, "setup": "angle.base = 0.51"}
    one, two = (steer(world(text), "s", jobs=jobs, **options) for jobs in (1, 2))
    assert one.levers == two.levers


BETROTHAL = """
    characters: [Ann, Ben, Cy]
    stats: {betrothed: nobody, spouse: nobody, nerve: 0}
    actions:
      sit: {base: 9, goal: {takes: 6 h}}
      muster: {base: 1, goal: {effects: nerve += 1}}
      propose:
        roles: {beloved: people}
        means: [nerve >= 1, beloved is not Ben]
        base: 1
        goal: {effects: [betrothed = beloved, "schedule wedding (me, beloved) in 1 h"]}
      name the day:
        roles: {intended: people}
        means: intended is betrothed
        base: 1
        goal: {effects: "schedule wedding (me, intended) in 1 h"}
      keep house: {means: spouse is not nobody, base: 1}
    events:
      wedding: {roles: {one: people, other: people}, effects: one.spouse = other}
    stories:
      s: {beats: [{action: keep house, who: Ann}]}
"""


def helpers(aim):
    return {each.casting: each for clause in aim.clauses for each in clause.helpers}


def test_what_could_never_come_about_is_no_help():
    """Ann could name the day with Ben only if she had proposed to him, and she cannot."""
    ((_, aim),) = course(BETROTHAL).aims[0]
    assert [*helpers(aim)] == [(None, "wedding", ("Ann", "Cy"))]


def test_what_needs_other_help_that_would_do_by_itself_is_no_help():
    ((_, aim),) = course(BETROTHAL).aims[0]
    wedding = helpers(aim)[None, "wedding", ("Ann", "Cy")]
    assert [*helpers(wedding)] == [("Ann", "propose", ("Cy",))]


def test_what_time_may_bring_about_is_not_written_off():
    text = """
        characters: [Ann]
        facts: {key: no, door: no}
        actions:
          forge: {means: key, goal: {effects: key = yes}}
          unlock: {means: key or day > 3, goal: {effects: door = yes}}
          enter: {means: door}
        stories:
          s: {beats: [enter]}
    """
    ((_, aim),) = course(text).aims[0]
    assert [*helpers(aim)] == [("Ann", "unlock", ())]


def test_where_either_answer_helps_the_likelier_is_looked_for():
    text = """
        characters: [Ann, Ben]
        stats: {tries: 0, willing: %s}
        actions:
          sit: {base: 9, goal: {takes: 6 h}}
          ask:
            who: Ann
            base: 1
            goal:
              joins: {Ben: {means: willing, base: 1}}
              effects: tries += 1
              refused: {effects: tries += 1}
          rest: {who: Ann, means: tries >= 1}
        stories:
          s: {beats: [rest]}
    """

    def is_to_be_refused(willing):
        planned = course(text % willing)
        ((_, aim),) = planned.aims[0]
        (helper,) = Gauge(planned.run(outset(planned).levers).state).path(aim)
        return helper.is_refused

    assert (is_to_be_refused("yes"), is_to_be_refused("no")) == (False, True)


def test_to_be_a_guest_may_spoil_a_beat():
    text = """
        characters: [Ann, Ben]
        actions:
          sit: {base: 0.1, goal: {takes: 6 h}}
          dance:
            roles: {partner: people}
            means: [since(dance) > 1 week, me is Ben or day >= 5]
            base: 1
            goal: {takes: 1 h, joins: {partner: always}}
        stories:
          s: {beats: [{action: dance, who: Ann, roles: {partner: Ben}, from: day 5, by: day 5}]}
    """
    planned = course(text)
    as_it_goes = Variation(None, None, None, 0, 0)
    branch = live(planned, Order(outset(planned), as_it_goes, DAY))
    assert branch.spoilers == ((0, ("Ben", "dance", ("Ann",))),)


def test_one_who_always_joins_may_be_too_busy_and_so_there_is_a_way_to_be_refused():
    lines = "means: liking(host) > 0.2\n        goal: {joins: {host: always}}"
    assert path(NEIGHBOURS % (lines, "refused visit")) == [("Ben", "praise", ("Ann",))]


def test_when_the_one_deed_that_was_enough_for_a_number_is_spent_the_others_still_help():
    text = """
        characters: [Ann]
        stats: {met: no, liking: 0}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          meet: {base: 0.1, means: not met, goal: {effects: [met = yes, liking += 1]}}
          talk: {base: 0.1, means: met, goal: {effects: liking += 0.4}}
          cool: {base: 0.1, goal: {effects: liking = 0}}
          call: {base: 1, means: liking > 0.3}
        stories:
          s: {beats: [{action: call, from: day 5}]}
    """
    ((_, call),) = course(text).aims[0]
    assert {each.casting[1] for each in call.clauses[0].helpers} == {"meet", "talk"}


def test_a_day_is_thrown_for_until_it_has_the_rare_mood_that_a_beat_needs():
    """One day in twenty has it; and the best of 48 has it, eleven times in twelve."""
    text = """
        characters: [Ann]
        stats: {mood: 0}
        actions:
          sit: {base: 0.95, goal: {takes: 2 h}}
          wake: {base: 2, cooldown: 1 day, goal: {takes: 5 min, effects: "mood = random(0, 1)"}}
          sing: {motives: {mood: 1}}
        stories:
          s: {beats: [{action: sing, by: day 1}]}
    """
    planned = course(text, days=20)
    tries = (Variation(key, None, frozenset(), key, key) for key in range(40))
    done = [live(planned, Order(outset(planned), each, 12 * HOUR)).done for each in tries]
    assert sum(done) >= 24  # four tries in five heed it: 29 are expected
