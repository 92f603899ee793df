"""An objective is achieved by any action of its owner's that brings it about."""

import pytest

from agents import Simulation, check, load, loads, steps
from agents.telling.situation import situation
from tests.helpers import lived, state_of, story
from tests.planning.armoury import inacted


def world(action, objective="base: 0.1", achieve="coins >= 1", more=""):
    return f"""
stats: {{coins: 0, pride: 0}}
places: [home, shop]
paths: {{home: {{shop: 10 min}}}}
characters: [Ann]
actions:
  get rich: {{{objective}, goal: {{achieve: {achieve}, effects: pride += 1}}}}
  work: {{{action}}}
  rest: {{base: 0.5}}
{more}"""


ONCE = "base: 1, means: times(work) == 0, "
EARN = ONCE + "goal: {takes: 20, effects: coins += 1}"


def achievements(text):
    return [line[:5] for line in story(lived(text, "day 1 09:00"), kinds="achieved")]


@pytest.mark.parametrize(
    ("channel", "keys", "goal"),
    [
        ("body", "", "effects: coins += 1"),
        ("body", "", "costs: coins += 1"),
        ("body", "", "during: {coins: 6}"),
        ("body", "step: never, ", "effects: coins += 1"),
        ("hands", "channel: hands, ", "effects: coins += 1"),
    ],
)
def test_by_an_action_chosen_for_its_own_sake(channel, keys, goal):
    text = world(f"{keys}{ONCE}goal: {{takes: 20, {goal}}}")
    assert achievements(text) == ["06:20"]
    state = state_of(text)
    options = steps.preselect(state, "Ann", channel)
    inacted(state, next(option for option in options if option.action == "work"))
    assert state.stats("Ann")["pride"] == state.value("Ann.times(get rich)") == 1


def test_by_its_journey():
    text = world(ONCE + "goal: {at: shop, takes: 20}", achieve="place is shop")
    assert achievements(text) == ["06:30"]


def test_by_a_forced_action():
    order = "events: {order: {at: '06:10', effects: Ann must work}}"
    assert achievements(world("goal: {takes: 20, effects: coins += 1}", more=order)) == ["06:30"]


def test_a_player_rows_away_with_the_jewel():
    simulation = Simulation(load("heist"), seed=0, players=["Brack"])
    while not simulation.ended:
        simulation.run(days=1)
        while question := simulation.question:
            rows = [option for option in question.options if option.action == "row away"]
            simulation.answer(rows[0] if rows else None)
    last = [(e.event, e.who, e.action) for e in simulation.events if e.event != "say"][-2:]
    assert last == [("finish", "Brack", "row away"), ("achieved", "Brack", "get away with it")]


@pytest.mark.parametrize("bar", ["means: pride > 5", "locked: yes", "hours: 12:00..13:00"])
def test_not_one_that_was_never_open_to_them(bar):
    assert achievements(world(EARN, bar)) == []


def test_one_that_was_taken_up_though_its_means_no_longer_hold():
    beg = "  beg: {step: only, goal: {takes: 5, effects: coins += 0.5}}"
    text = world(f"step: never, {EARN}", "base: 2, hours: 06:00..06:01", more=beg)
    assert achievements(text) == ["06:25"]


def test_not_what_was_so_already_or_came_about_meanwhile():
    gift = "events: {gift: {at: 'TIME', effects: Ann.coins = 1}}"
    for time in "06:00", "06:10":
        assert achievements(world(EARN, more=gift.replace("TIME", time))) == []


def test_options_with_the_same_conditions_are_achieved_once():
    assert achievements(world(EARN, "base: 0.1, roles: {spot: places}")) == ["06:20"]


def test_a_step_toward_one_objective_may_achieve_another():
    other = "  get by: {base: 2, goal: {achieve: coins > 0}}"
    simulation = lived(world("step: only, goal: {effects: coins += 1}", more=other), "day 1 09:00")
    assert story(simulation, kinds="achieved") == [
        "06:30 Ann achieved get by",
        "06:30 Ann achieved get rich",
    ]


def test_a_save_in_the_middle_of_the_action():
    simulation = lived(world(ONCE + "goal: {takes: 20, costs: coins += 1}"), "day 1 06:10")
    restored = Simulation.restore(simulation.world, simulation.save())
    restored.run(until="day 1 07:00")
    assert story(restored, kinds="achieved") == ["06:20 Ann achieved get rich"]


def test_check_allows_for_the_effects_of_an_objective_that_never_wins():
    text = world(EARN, more="  boast: {base: 3, means: pride > 0}")
    assert "never-enabled" not in {each.code for each in check(loads(text))}


# What `state` shows

STALE = """
places: [hall, study]
paths: {hall: {study: 5 min}}
things: {the key: {holder: Ben}}
beliefs: {the key: , people: }
characters: {Ann: {place: hall}, Ben: {place: study}}
actions:
  get key: {who: Ann, base: 1, hours: 07:00..09:00, goal: {achieve: the key.holder is me}}
  take:
    step: only
    roles: {owner: people}
    means: the key.holder is owner
    goal: {at: owner.place, takes: 1 min, effects: the key.holder = me}
  knit: {base: 0.1, step: never, goal: {takes: 1 h}}
events: {death: {at: "06:30", effects: Ben leaves, where: study}}
"""


def plans_shown(text, time):
    lines = (line.text.split(maxsplit=1) for line in situation(lived(text, f"day 1 {time}").state))
    return [words[1] for words in lines if words[:1] == ["plans"]]


def test_a_plan_is_shown_until_it_is_given_up():
    assert plans_shown(STALE, "07:03") == ["get key: take (Ben)"]
    assert plans_shown(STALE, "07:06") == plans_shown(STALE, "08:30") == []


@pytest.mark.parametrize(("hours", "shown"), [("06:00..09:00", 1), ("06:00..06:01", 0)])
def test_a_plan_is_shown_between_its_steps_while_its_objective_is_open(hours, shown):
    lunch = "  lunch: {base: 3, hours: 06:30..06:31, goal: {at: shop}}"
    step = "step: only, goal: {effects: coins += 0.5}"
    text = world(step, f"base: 2, hours: {hours}", more=lunch)
    assert plans_shown(text, "06:10") == ["get rich: work, work"]
    assert plans_shown(text, "06:35") == plans_shown(text, "06:50") == ["get rich: work"] * shown
