"""How far a state is taken to be from a beat. Each world starts on Monday at 06:00."""

import pytest

from agents.clock import DAY
from agents.steering.course import Course
from agents.steering.forerunners import forerunners_of
from agents.steering.nearness import HOPELESS, Gauge
from agents.steering.prospects import survey
from agents.steering.readiness import Readiness
from agents.steering.regression import aims_of
from agents.steering.stakes import helping
from agents.tools.sweep.trial import Trial
from tests.helpers import lived

TEXT = """
    characters: [Ann, Ben]
    stats: {mood: 0, esteem: 0}
    actions:
      wake: {base: 0.1, goal: {takes: 6 h, effects: "mood = random(-1, 1)"}}
      flatter: {means: hour > 24, goal: {effects: esteem += 0.1}}
      sing: {who: Ann, base: 1, cooldown: 5 days, motives: {mood: 0.1}}
      call:
        who: Ann
        means: [day > 20, esteem > 0]
        goal: {joins: {Ben: {means: esteem > -0.2, base: 1}}}
    stories:
      s: {beats: [{%s}]}
"""


def far(beat, *effects):
    simulation = lived(TEXT % beat, "07:00")
    for effect in effects:
        simulation.apply(effect)
    simulation.run(until="07:01")
    return measured(simulation.state)


def prospect(state, beat=0):
    story = state.world.story("s")
    aims = aims_of(state, story, {}, 0)
    trial = Trial(state.world, 100 * DAY)
    course = Course(trial, 0, 0, story, aims, 0, {}, forerunners_of(state, story, aims))
    return survey(course, state, 0, {})[0][beat]


def measured(state):
    return prospect(state).far


@pytest.mark.parametrize(("day", "is_hopeless"), [(5, True), (6, False)])
def test_a_cooldown_that_outlasts_the_dates_is_hopeless(day, is_hopeless):
    assert (far(f"action: sing, from: day 3, by: day {day}") == HOPELESS) == is_hopeless


def test_two_are_nearer_to_meeting_while_both_are_free_to_go_out():
    text = """
        places: [farm, mill, inn]
        characters: {Ann: {place: farm}, Ben: {place: mill}}
        facts: {thirsty: %s}
        actions:
          sit: {who: Ann, base: 0.1, goal: {at: farm, takes: 1 h}}
          grind: {who: Ben, base: 0.1, goal: {at: mill, takes: 1 h}}
          drink: {base: if thirsty and day == 1 then 1 else 0, cooldown: 5 days, goal: {at: inn}}
          nod: {roles: {other: people here}}
        stories:
          s: {beats: [{action: nod, who: Ann, roles: {other: Ben}, from: day 3, by: day 3}]}
    """
    free, barred = (measured(lived(text % each, "12:00").state) for each in ("no", "yes"))
    assert free < barred


def test_todays_mood_says_nothing_of_a_day_to_come():
    beat = "action: sing, from: day 9"
    assert far(beat, "Ann.mood = -1") == far(beat, "Ann.mood = 1")


def test_a_number_on_the_wrong_side_of_nought_may_be_nearer_or_further():
    near, further = (far("action: call", f"Ann.esteem = {each}") for each in (-0.1, -0.5))
    assert near < further


def test_a_refusal_is_nearer_as_the_guests_means_are_nearer_to_failing():
    barred, near, further = (
        far("action: refused call", f"Ben.esteem = {each}") for each in (-0.3, -0.1, 0.5)
    )
    assert barred < near < further


@pytest.mark.parametrize(("esteem", "is_ready"), [(-0.3, True), (0.5, False)])
def test_a_refusal_is_not_ready_while_the_guest_would_gladly_say_yes(esteem, is_ready):
    simulation = lived(TEXT % "action: refused call, from: day 21", "07:00")
    simulation.apply(["Ann.esteem = 1", f"Ben.esteem = {esteem}"])
    simulation.run(until="07:01")
    assert prospect(simulation.state).is_ready == is_ready


PRACTICE = """
    characters: [Ann, Ben, Cy]
    stats: {nerve: 0}
    actions:
      sit: {base: 9, goal: {takes: 6 h}}
      practise: {who: Ann, base: 1}
      cheer: {who: [Ben, Cy], base: 1, goal: {effects: Ann.nerve += 1}}
      perform: {who: Ann, means: %s}
    stories:
      s: {beats: [{action: perform}]}
"""


@pytest.mark.parametrize("count", ["nerve", "times(practise)"])
@pytest.mark.parametrize(("needed", "is_gradual"), [(1, False), (6, True)])
def test_what_takes_several_deeds_is_gradual(count, needed, is_gradual):
    state = lived(PRACTICE % f"{count} >= {needed}", "07:00").state
    assert prospect(state).is_gradual == is_gradual


@pytest.mark.parametrize(("needed", "hands"), [(1, 1), (6, 2)])
def test_all_who_can_help_are_wanted_for_what_is_gradual(needed, hands):
    state = lived(PRACTICE % f"nerve >= {needed}", "07:00").state
    (((_, aim),),) = aims_of(state, state.world.story("s"), {}, 0)
    assert len([*helping(Gauge(state), aim)]) == hands


def test_what_only_seems_to_help_is_passed_over():
    """Both actions may change what Ann believes, but Ben's word is of the wrong man."""
    text = """
        characters: [Ann, Ben, Cy]
        facts: {thief: Cy, ready: no}
        beliefs: {thief: {assumed: nobody}}
        actions:
          sit: {base: 9, goal: {takes: 6 h}}
          guess: {who: Ben, base: 1, goal: {effects: tell Ann that thief = best(1 for p in people)}}
          repent: {who: Cy, base: 1, goal: {effects: ready = yes}}
          confess: {who: Cy, base: 1, means: ready, goal: {effects: tell Ann that thief = Cy}}
        stories:
          s: {beats: [{when: Ann.thinks(thief) is Cy}]}
    """
    state = lived(text, "07:00").state
    (((_, aim),),) = aims_of(state, state.world.story("s"), {}, 0)
    assert {action for _, action, _ in Gauge(state).helpers(aim)} == {"guess", "confess", "repent"}
    assert [each.action.name for each in Gauge(state).path(aim)] == ["confess", "repent"]


def test_a_wedding_puts_a_proposal_out_of_reach_for_good():
    text = """
        characters: [Ann, Ben]
        stats: {spouse: nobody}
        events:
          wedding: {roles: {bride: people, groom: people}, effects: groom.spouse = bride}
        actions:
          propose: {roles: {lady: people}, means: spouse is nobody, hours: 12:00..13:00}
        stories:
          s: {beats: [{action: propose, who: Ben}]}
    """
    assert measured(lived(text, "07:00").state) < 1
    assert measured(lived(text, "07:00", setup="Ben.spouse = Ann").state) == HOPELESS


def only_way(state):
    ((_, aim),) = aims_of(state, state.world.story("s"), {}, 0)[0]
    return aim


@pytest.mark.parametrize(("cooldown", "is_today"), [("10 h", True), ("2 days", False)])
def test_a_cooldown_that_ends_before_night_does_not_bar_the_day(cooldown, is_today):
    text = """
        characters: [Ann]
        actions:
          sing: {base: 1, cooldown: %s, goal: {takes: 10 min}}
        stories:
          s: {beats: [sing]}
    """
    state = lived(text % cooldown, "07:00").state
    today, aim = Readiness(state), only_way(state)
    assert not today.is_ready(aim)
    assert today.could_be_tried(aim) == today.is_within_a_mood(aim) == is_today


def test_two_who_must_wait_to_do_it_again_have_fewer_chances():
    """They confide on the first day. They may again on day 11, and then every 12½ days."""
    text = """
        characters: [Ann, Ben]
        actions:
          confide:
            roles: {friend: people}
            cooldown: 1 day
            means: since(confide, friend) > 10 days
            base: 1
            goal: {takes: 10 min, joins: {friend: always}}
        stories:
          s: {beats: [{action: confide, who: Ben, roles: {friend: Ann}}]}
    """
    state = lived(text, "07:00").state
    chances = [Readiness(state).chances(only_way(state), 0, n * DAY) for n in (9, 11, 23)]
    assert chances == [0, 1, 2]


def test_more_than_one_is_as_far_off_as_two():
    def gap(means):
        state = lived(PRACTICE % means, "07:00").state
        aim = only_way(state)
        return Readiness(state).gap(aim, aim.clauses[0])

    assert gap("times(practise) > 0") == gap("times(practise) >= 1") == pytest.approx(1 / 1.2)
    assert gap("nerve > 0") < 0.001  # any fraction would do


def test_help_from_one_who_will_never_be_near_is_the_last_resort():
    text = """
        places: [farm, town]
        paths: {farm: {town: 2 days}}
        characters: {Ann: {place: farm}, Ben: {place: town}, Cy: {place: farm}}
        facts: {cheered: no, coins: 0, hired: no}
        actions:
          sit: {base: 9, goal: {takes: 6 h}}
          apply: {base: 1, goal: {effects: hired = yes}}
          earn: {means: hired, base: 1, goal: {effects: coins += 1}}
          cheer:
            who: [Ben, Cy]
            means: me is Ben or coins >= 6
            base: 1
            goal: {joins: {Ann: always}, effects: cheered = yes}
          perform: {who: Ann, means: cheered}
        stories:
          s: {beats: [perform]}
    """
    state = lived(text, "07:00").state
    assert next(Gauge(state).path(only_way(state))).who == "Cy"


def test_what_a_deed_costs_does_not_depend_on_where_it_was_first_met():
    """`fetch` is met at the end of the long way, where it is not followed back, and then again."""
    text = """
        characters: [Ann]
        facts: {a: no, b: no, c: no, d: no, water: no, pail: no}
        actions:
          sit: {base: 9, goal: {takes: 6 h}}
          borrow: {base: 1, goal: {effects: pail = yes}}
          fetch: {means: pail, base: 1, goal: {effects: water = yes}}
          mix: {means: water, base: 1, goal: {effects: d = yes}}
          knead: {means: d, base: 1, goal: {effects: c = yes}}
          prove: {means: c, base: 1, goal: {effects: b = yes}}
          bake: {means: b, base: 1, goal: {effects: a = yes}}
          serve: {means: [a, water], base: 1}
        stories:
          s: {beats: [serve]}
    """
    state = lived(text, "07:00").state
    bread, water = (next(iter(each.helpers)) for each in only_way(state).clauses[:2])
    gauge = Gauge(state)
    gauge.of_aim(bread)
    assert gauge.of_aim(water) == Gauge(state).of_aim(water)


def test_a_deed_that_nobody_would_do_is_no_short_cut():
    """To beg is one step from the money, and to earn it is three."""
    text = """
        characters: [Ann]
        stats: {money: 0, skill: 0, tools: 0}
        actions:
          sit: {base: 0.3, goal: {takes: 6 h}}
          beg: {base: -0.6, goal: {effects: money = 1}}
          borrow: {base: 0.2, goal: {effects: tools = 1}}
          practise: {base: 0.2, means: tools > 0.5, goal: {effects: skill = 1}}
          earn: {base: 0.2, means: skill > 0.5, goal: {effects: money = 1}}
          buy: {base: 1, means: money > 0.5}
        stories:
          s: {beats: [{action: buy, from: day 9}]}
    """
    state = lived(text, "07:00").state
    path = Gauge(state).path(only_way(state))
    assert [each.casting[1] for each in path] == ["earn", "practise", "borrow"]
