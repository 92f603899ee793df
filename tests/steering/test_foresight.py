"""What is foreseen of a beat that is still to come. Each world starts on Monday at 06:00."""

import math

import pytest

from agents import Simulation, steer
from agents.clock import DAY
from agents.steering.course import Course
from agents.steering.lessons import Spoiler
from agents.steering.prospects import survey
from agents.tools.sweep.trial import Trial
from tests.helpers import world


def course(text):
    loaded = world(text)
    return Course.toward(loaded.story("s"), Trial(loaded, 60 * DAY), 0, 0, 0.5)


def prospects(text, days=0, setup=(), threats=()):
    planned = course(text)
    simulation = Simulation(planned.trial.world, setup=setup)
    simulation.run(days + 0.01)
    return survey(planned, simulation.state, 0, {}, threats)[0]


FEUD = """
    characters: [Ann, Ben]
    stats: {grudge: 0}
    memories:
      a fresh wound: {lasts: 10 days}
    actions:
      sit: {base: 0.2, goal: {takes: 6 h}}
      insult:
        who: Ann
        base: 0.15
        roles: {victim: people}
        goal:
          effects:
            - victim remembers a fresh wound
            - {if: chance(0.3), then: victim.grudge = 1}
      apologise:
        who: Ann
        base: 1
        roles: {victim: people}
        means: [victim.grudge > 0.5, "not victim.remembers(a fresh wound, me)"]
    stories:
      s: {beats: [%s{action: apologise, from: day 30, by: day 30}]}
"""


@pytest.mark.parametrize(("day", "is_ready"), [(5, True), (25, False)])
def test_an_earlier_beat_is_taken_to_have_happened_and_to_have_gone_well(day, is_ready):
    """Its wound is still fresh on day 30, if it comes on day 25."""
    _, apology = prospects(FEUD % f"{{action: insult, from: day {day}}}, ")
    assert apology.is_ready == is_ready


@pytest.mark.parametrize(("days", "is_late"), [(19, False), (21, True)])
def test_help_that_bars_the_way_for_a_time_must_come_that_much_sooner(days, is_late):
    (apology,) = prospects(FEUD % "", days)
    assert (apology.is_late, apology.lead) == (is_late, 0 if is_late else 10 * DAY)


def test_she_is_nudged_to_the_insult_while_there_is_time_for_it_to_heal():
    found = steer(world(FEUD % ""), "s", effort=300)
    assert found.reached
    assert {(each.action, each.t < 20 * DAY) for each in found.nudges} == {("insult", True)}


@pytest.mark.parametrize(("setup", "is_ready"), [("shifts = 5", True), ("shifts = 0", False)])
def test_a_dated_event_is_taken_to_have_happened_if_its_condition_holds(setup, is_ready):
    text = """
        characters: [Ann]
        facts: {purse: 0, shifts: 0}
        events:
          pay day: {at: Friday 17:00, when: shifts > 0, effects: purse += 30}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          treat: {base: 1, means: purse >= 30}
        stories:
          s: {beats: [{action: treat, from: day 6}]}
    """
    assert prospects(text, setup=setup)[0].is_ready == is_ready


@pytest.mark.parametrize(("days", "is_late"), [(0, False), (25, True)])
def test_it_is_too_late_when_a_cooldown_leaves_no_time_for_all_the_deeds(days, is_late):
    """With ten days to go, two of the five could be done at most."""
    text = """
        characters: [Ann]
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          practise: {base: 0.15, cooldown: 6 days}
          perform: {base: 1, means: times(practise) >= 5}
        stories:
          s: {beats: [{action: perform, from: day 35, by: day 35}]}
    """
    assert prospects(text, days)[0].is_late == is_late


def test_a_threat_counts_for_more_the_more_it_is_wanted():
    text = """
        characters: [Ann]
        facts: {cake: yes, greed: 0}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          scoff: {hours: Friday 12:00..13:00, base: greed, goal: {effects: cake = no}}
          serve: {base: 1, means: [cake, day >= 6]}
        stories:
          s: {beats: [{action: serve, from: day 6}]}
    """
    threats = [Spoiler(0, ("Ann", "scoff", ()))]
    safe, tempted = (prospects(text, 0, f"greed = {each}", threats)[0].far for each in (0, 0.2))
    # The urge is 0.2 less half of the 0.2 that sitting scores: half as bad as can be, of 0.3.
    assert tempted - safe == pytest.approx(0.15)


def test_a_shortfall_may_be_infinite():
    """The time since what has never been done is, and no one deed makes it less."""
    text = """
        characters: [Ann, Ben, Cy, Dot]
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          arrive: {base: 1, hours: Tuesday 06:00..12:00, cooldown: 1 day}
          begin: {who: Ann, base: 1, means: all(p in people where p.since(arrive) < 9 days)}
        stories:
          s: {beats: [{action: begin, by: day 5}]}
    """
    assert steer(world(text), "s").reached


HABIT = """
    characters: [Ann]
    stats: {bitter: no, humour: 0}
    actions:
      sit: {base: 0.2, goal: {takes: 2 h}}
      wake: {base: 2, cooldown: 1 day, goal: {effects: "humour = random(-1, 1)"}}
      sour: {base: 0.2, motives: {humour: -0.1}, means: not bitter, goal: {effects: bitter = yes}}
      sulk: {base: 1, cooldown: 20 days, means: bitter}
    stories:
      s: {beats: [{action: sulk, from: day %d, by: day %d}]}
"""


@pytest.mark.parametrize(("first", "is_late"), [(41, False), (50, True)])
def test_a_habit_is_late_once_it_is_out_of_step_with_its_dates(first, is_late):
    """She sulks on days 1, 21, 41 and 61."""
    (sulk,) = prospects(HABIT % (first, first + 2), 2, "Ann.bitter = yes")
    assert sulk.is_late == is_late


def test_what_would_start_a_habit_is_put_off_by_luck_until_it_is_due():
    """By itself it starts on any day at even odds, and it must start on day 17 or 18."""
    found = steer(world(HABIT % (17, 18)), "s", slack=0, effort=300)
    assert found.reached


def test_to_have_been_a_guest_counts_in_how_far_ahead_help_must_come():
    """It is Ben's quarrel that gives her cause, and it is hers too, for ten days."""
    text = """
        characters: [Ann, Ben]
        relations: {grudge: 0}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          quarrel:
            roles: {foe: people}
            means: ["me is Ben or grudge(foe) > 0", "since(quarrel, foe) > 10 days"]
            base: 0.15
            goal: {joins: {foe: always}, effects: foe.grudge(me) = 1}
        stories:
          s: {beats: [{action: quarrel, who: Ann, from: day 30, by: day 30}]}
    """
    assert prospects(text)[0].lead == 10 * DAY


@pytest.mark.parametrize(("setup", "is_ready"), [("posted = yes", True), ("posted = no", False)])
def test_a_letter_in_the_post_is_as_good_as_read_though_its_reader_is_asleep(setup, is_ready):
    text = """
        characters: [Ann, Ben]
        facts: {posted: no}
        secrets:
          the will: {known by: Ann}
        events:
          a letter comes:
            roles: {reader: people}
            at: 09:00
            effects: Ann tells reader about the will
        actions:
          doze: {base: 0.2, goal: {takes: 6 h, unaware: yes}}
          write:
            who: Ann
            base: 1
            means: posted and times(write) == 0
            goal: {effects: schedule a letter comes (Ben) in 3 days}
          contest: {who: Ben, base: 1, means: knows(the will)}
        stories:
          s: {beats: [{action: contest, from: day 9}]}
    """
    assert prospects(text, 1, setup)[0].is_ready == is_ready


def test_a_mood_is_no_help_if_the_best_would_not_do():
    """A mood gives at most 1 of the 1.5 that she needs. Only poetry gives the rest."""
    text = """
        characters: [Ann]
        stats: {humour: 0, nerve: 0}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          wake: {base: 2, cooldown: 1 day, goal: {effects: "humour = random(-1, 1)"}}
          read poetry: {base: 0.1, goal: {effects: nerve += 0.1}}
          speak: {base: 1, means: humour + nerve > 1.5}
        stories:
          s: {beats: [{action: speak, from: day 9}]}
    """
    planned = course(text)

    def helpers(nerve):
        simulation = Simulation(planned.trial.world, setup=f"Ann.nerve = {nerve}")
        plan = survey(planned, simulation.state, 0, {})[1][0]
        return {each.action.name for each in plan.helpers}

    assert (helpers(0), helpers(1)) == ({"read poetry"}, {"wake"})


def test_she_is_nudged_to_refuse_him_if_it_is_the_refusal_that_helps():
    """It scores 0.25 to accept, and 0.2 to sit."""
    text = """
        characters: [Ann, Ben]
        stats: {humbled: no}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          propose:
            who: Ben
            base: 1
            once: yes
            roles: {beloved: people}
            goal: {joins: {beloved: {base: 0.25}}, refused: {effects: humbled = yes}}
          mend his ways: {base: 1, means: [humbled, day >= 20]}
        stories:
          s: {beats: [{action: mend his ways, who: Ben, from: day 20, by: day 21}]}
    """
    (nudge,) = steer(world(text), "s", effort=300).nudges
    assert (nudge.who, nudge.action, nudge.accept) == ("Ann", "propose", False)


def test_a_habit_is_known_though_it_is_the_trait_that_will_make_it_one():
    """Until she is sullen it scores 0.1, which is less than sitting."""
    text = """
        characters: [Ann]
        traits:
          sullen: {personality: {sulk: 10}}
        actions:
          sit: {base: 0.2, goal: {takes: 2 h}}
          sour: {base: 0.1, means: me is not sullen, goal: {effects: become sullen}}
          sulk: {base: 0.1, cooldown: 20 days, means: me is sullen}
        stories:
          s: {beats: [{action: sulk, from: day 50, by: day 52}]}
    """
    ((_, sulk),) = course(text).aims[0]
    assert [each.starts_a_habit for each in sulk.clauses if each.helpers] == [True]


@pytest.mark.parametrize(("liking", "added"), [(0.2, 0.15), (0.3, 0.15 / (1 + 1 / 0.7))])
def test_a_feeling_that_is_only_just_enough_is_further_than_one_with_some_to_spare(liking, added):
    """A margin of 0.1 is 1/7 of 0.3 + 0.2 + 0.2, and one of 0.1 of that would halve the 0.15."""
    text = """
        characters: [Ann]
        stats: {liking: 1}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          warm: {base: -1, goal: {effects: liking += 0.1}}
          call: {base: 1, hours: Friday 12:00..13:00, means: liking >= 0.2}
        stories:
          s: {beats: [{action: call, from: day 5}]}
    """
    (call,) = prospects(text, setup=f"Ann.liking = {liking}")
    assert call.far == pytest.approx(math.log1p(0.2 * (1 - 1 / 1.4)) + added, abs=1e-4)


@pytest.mark.parametrize(("change", "made"), [("Ann.wood = 0", 0), ("Ann.wood = 9", 1)])
def test_a_far_beat_keeps_its_plan_until_something_bears_on_it(change, made):
    text = """
        characters: [Ann]
        stats: {wood: 0}
        actions:
          sit: {base: 0.2, goal: {takes: 6 h}}
          chop: {base: -1, goal: {effects: wood += 3}}
          build: {base: 1, means: [wood >= 9, day >= 50]}
        stories:
          s: {beats: [{action: build, from: day 50}]}
    """
    planned = course(text)
    first, later = (Simulation(planned.trial.world, setup=each) for each in ((), change))
    later.run(1)
    _, earlier = survey(planned, first.state, 0, {})
    found, plans = survey(planned, later.state, 0, {}, (), earlier)
    assert plans[0].made == made * DAY
    assert found == survey(planned, later.state, 0, {})[0]
