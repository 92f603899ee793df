"""A planner simply goes to where a step with no `at` is possible."""

import pytest

from agents import Simulation, check, loads, steps
from tests.helpers import lived, state_of, story
from tests.planning.armoury import inacted, planned, wanting

LETTER = """
start: "23:00"
places: [inn, cottage, mill]
paths: {cottage: {inn: 10 min, mill: 4 min}}
characters: {Ann: {place: inn}, Ben: {place: cottage}}
things: {the letter: {holder: Ben}}
actions:
  get the letter: {who: Ann, base: 2, goal: {achieve: the letter.holder is me}}
  ask for it:
    step: only
    roles: {owner: people here}
    means: the letter.holder is owner
    goal: {takes: 5 min, joins: {owner: {base: 1}}, effects: the letter.holder = me}
  sleep: {who: Ann, base: 0.5, goal: {at: cottage, takes: 8 h}}
"""
FARM = """
facts: {done: no, key: no}
places: {yard: {facts: {swept: no}}, barn: {tags: dry}, mill: }
paths: {yard: {barn: 10 min, mill: 3 min}}
things: {cup: {place: barn}, pot: {holder: Ann}}
characters: {Ann: , Ben: {place: barn}}
"""
DO = "goal: {takes: 1, effects: done = yes}"


def test_she_goes_and_asks_and_does_not_sleep_to_get_there():
    simulation = lived(LETTER, "day 1 23:16")
    assert story(simulation, kinds="travel achieved") == [
        "23:00 Ann travel ask for it",
        "23:15 Ann achieved get the letter",
    ]
    assert "Ann goes to the cottage to ask for it (Ben)." in [e.text for e in simulation.diary()]
    plan = simulation.why("Ann", "23:00").chosen.plan
    assert [(step.label, step.place, step.time) for step in plan.steps] == [
        ("ask for it (Ben)", "cottage", "day 1 23:10")
    ]
    assert plan.cost == 15


@pytest.mark.parametrize("beliefs", ["", "beliefs: {people: , the letter: }"])
def test_the_six_steps_make_the_journey(beliefs):
    state = state_of(LETTER + beliefs)
    inacted(state, steps.select(state, steps.preselect(state, "Ann")))
    assert (state.time, state.value("Ann.place"), state.value("Ann.times(get the letter)")) == (
        "day 1 23:15",
        "cottage",
        1,
    )


@pytest.mark.parametrize(
    ("goal", "step"),
    [
        ("done", f"means: place is barn, {DO}"),
        ("done", f"means: here is dry, {DO}"),
        ("done", f"means: Ben.place is place, {DO}"),
        ("done", f"means: cup in things here, {DO}"),
        ("done", "goal: {takes: 1, joins: {Ben: always}, effects: done = yes}"),
        ("done", "goal: {takes: 1, while: place is barn, effects: done = yes}"),
        ("barn.swept", "goal: {takes: 1, effects: here.swept = yes}"),
        (
            "[pot.place is barn, pot.holder is nobody]",
            "goal: {takes: 1, effects: pot.holder = nobody}",
        ),
    ],
)
def test_whatever_ties_a_step_to_a_place(goal, step):
    text = wanting(goal, {"act": step}, FARM)
    assert planned(text)[1] == 11
    assert story(lived(text, "day 1 07:00"), kinds="achieved") == ["06:11 Ann achieved succeed"]


def test_nobody_goes_into_a_place_that_is_closed():
    text = wanting("done", {"act": f"means: place is barn, {DO}"}, FARM)
    simulation = lived(text.replace("tags: dry", "open: 09:00..10:00"), "day 1 10:00")
    assert story(simulation, kinds="travel achieved") == [
        "08:50 Ann travel act",
        "09:01 Ann achieved succeed",
    ]
    assert "the barn would be closed" in simulation.why("Ann", "06:00").options[0].blocked_by


@pytest.mark.parametrize(
    ("way", "cost"),
    [
        ("goal: {at: barn, takes: 2}", 3 + 1 + 13 + 2 + 1),
        ("goal: {at: Ben.place, takes: 2}", 3 + 1 + 13 + 2 + 1),
        ("goal: {takes: 2, effects: move me to barn}", 3 + 1 + 2 + 1),
    ],
)
def test_a_way_that_the_writer_has_given_is_not_walked_round(way, cost):
    all_steps = {
        "act": f"means: place is barn, {DO}",
        "fetch": "goal: {at: mill, takes: 1, effects: key = yes}",
        "enter": f"means: key, {way}",
    }
    assert planned(wanting("done", all_steps, FARM)) == (["fetch", "enter", "act"], cost)


def test_of_equal_plans_the_one_whose_steps_lead_there():
    all_steps = {
        "act": f"means: place is barn, {DO}",
        "fetch": "goal: {at: barn, takes: 1, effects: key = yes}",
    }
    assert planned(wanting("[done, key]", all_steps, FARM)) == (["fetch", "act"], 12)


def test_a_plan_keeps_its_places_through_a_save():
    sweep = {"sweep": "goal: {takes: 5, effects: here.swept = yes}"}
    text = wanting("[barn.swept, mill.swept]", sweep, FARM)
    simulation = lived(text, "day 1 06:02")
    restored = Simulation.restore(simulation.world, simulation.save())
    assert [step.goes_to for step in restored.state.people["Ann"].plans["succeed", ()]] == [
        "mill",
        "barn",
    ]
    restored.run(until="day 1 07:00")
    assert story(restored, kinds="plan start achieved") == [
        *("06:03 Ann start sweep", "06:21 Ann start sweep", "06:26 Ann achieved succeed")
    ]


def test_she_follows_one_who_has_moved_without_changing_plans():
    text = LETTER + "events: {errand: {at: '23:05', effects: move Ben to mill}}"
    assert story(lived(text, "day 1 23:20"), kinds="plan thwarted achieved") == [
        "23:00 Ann plan get the letter",
        "23:10 Ann thwarted ask for it",
        "23:19 Ann achieved get the letter",
    ]


def test_why_does_not_blame_a_place_that_she_could_go_to():
    text = wanting("done", {"act": f"means: [place is barn, here.swept], {DO}"}, FARM)
    reason = lived(text, "day 1 06:01").why("Ann").options[0].blocked_by
    assert "act needs here.swept" in reason


def test_check_knows_that_she_can_get_there():
    world = loads(wanting("done", {"act": f"means: place is barn, {DO}"}, FARM))
    assert not {"never-enabled", "unachievable"} & {each.code for each in check(world)}
