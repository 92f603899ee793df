import pytest

from agents import Simulation, UsageError, loads, steps
from agents.deciding.planning.planner import Planner
from tests.helpers import lived, names, state_of, story, take_turn
from tests.planning.armoury import ARMOURY, wanting

ALL_BUT_IDLING = "plan travel start finish achieved say thwarted interrupted"
RIVAL = ARMOURY + "events: {theft: {at: 06:05, effects: key.place = nowhere}}"


def test_a_plan_is_lived_step_by_step():
    simulation = lived(ARMOURY, "day 1 08:00")
    assert story(simulation, kinds=ALL_BUT_IDLING) == [
        *("06:00 Ann plan arm myself", "06:00 Ann travel pick up", "06:20 Ann start pick up"),
        *("06:21 Ann finish pick up", "06:21 Ann travel unlock", "06:46 Ann start unlock"),
        *("06:51 Ann finish unlock", "06:51 Ann start pick up", "06:52 Ann finish pick up"),
        *("06:52 Ann achieved arm myself", "06:52 Ann say arm myself"),
    ]
    plan, *taken = (event.to_json() for event in simulation.events[:9])
    assert plan["text"] == "Ann wants it."
    assert plan["steps"] == [
        {"action": "pick up", "roles": {"item": "key"}},
        {"action": "unlock", "roles": {}},
        {"action": "pick up", "roles": {"item": "sword"}},
    ]
    assert {(event["for"], event["score"]) for event in taken} == {("arm myself", 0.5)}
    assert simulation.state.value("Ann.times(arm myself)") == 1
    assert simulation.state.motives("Ann") == {"ambition": 0}


def test_the_six_steps_work_on_an_objective():
    state = state_of(ARMOURY)
    assert names(steps.preselect(state, "Ann")) == ["arm myself"]
    assert names(take_turn(state, "Ann") for _ in range(2)) == ["pick up", "unlock"]
    [objective] = steps.preselect(state, "Ann")
    outcome = steps.inact(state, objective)
    assert state.motives("Ann") == {"ambition": 0.5}  # until step 4
    steps.update_motives(state, outcome)
    assert (state.time, state.motives("Ann")) == ("day 1 06:52", {"ambition": 0})
    assert steps.preselect(state, "Ann") == []
    with pytest.raises(UsageError, match="no step to take"):
        steps.inact(state, objective)


def test_begin_and_finish_take_an_objective_too():
    state = state_of(ARMOURY)
    state.apply("chest open = yes")
    [objective] = steps.preselect(state, "Ann")
    with pytest.raises(UsageError, match="has not begun"):
        steps.finish(state, objective)
    assert steps.begin(state, objective) == 60
    steps.finish(state, objective)
    assert state.value("Ann.times(arm myself)") == 1


def test_lunch_comes_between_two_steps_and_the_plan_is_kept():
    lunch = "  lunch: {base: 1, hours: 06:21..06:22, goal: {effects: honesty = 0}}"
    simulation = lived(ARMOURY + lunch, "day 1 08:00")
    started = [line.split(maxsplit=2)[2] for line in story(simulation, kinds="plan start")]
    assert started == [
        "plan arm myself",
        "start pick up",
        "start lunch",
        "start unlock",
        "start pick up",
    ]


def test_a_spoilt_plan_is_made_anew():
    simulation = lived(RIVAL, "day 1 09:00")
    first, second = (event for event in simulation.events if event.event == "plan")
    assert (second.time, second.text) == ("day 1 06:20", "Ann changes plans.")
    assert second.details["replaces"] == first.details["steps"]
    assert story(simulation, kinds="achieved") == ["07:16 Ann achieved arm myself"]


def test_a_plan_with_a_needless_step_is_made_anew():
    text = ARMOURY + "events: {gust: {at: 06:05, effects: chest open = yes}}"
    last = [event for event in lived(text, "day 1 09:00").events if event.event == "plan"][-1]
    assert last.details["steps"] == [{"action": "pick up", "roles": {"item": "sword"}}]


def test_what_comes_about_by_other_means_is_no_achievement():
    text = ARMOURY + (
        "  lunch: {base: 1, hours: 06:21..06:22}\n"
        "events: {gift: {at: 06:25, effects: sword.holder = Ann}, "
        "loss: {at: 07:00, effects: sword.place = vault}}"
    )
    simulation = lived(text, "day 1 07:07")
    assert story(simulation, kinds="achieved") == []
    assert [event.text for event in simulation.events if event.event == "plan"] == [
        "Ann wants it."
    ] * 2


def test_one_who_must_wait_sets_out_to_arrive_as_it_opens():
    text = ARMOURY.replace("[hall, vault, shed]", "{hall: , vault: , shed: {open: 09:00..09:05}}")
    assert steps.preselect(state_of(text), "Ann") == []
    assert story(lived(text, "day 1 09:01"), kinds="plan start") == [
        "08:40 Ann plan arm myself",
        "09:00 Ann start pick up",
    ]


@pytest.mark.parametrize("choice", ["{pick: weighted, within: 0.1}", "{ties: random}", "{}"])
def test_an_objective_with_no_plan_has_no_say_in_a_choice(choice):
    others = "  a: {base: 0.4}\n  b: {base: 0.4}\n  c: {base: 0.3}\n" + f"choice: {choice}"
    without = loads("characters: [Ann]\nactions:\n" + others)
    hopeless = wanting("rich", {}, "facts: {rich: no}").replace("base: 1", "base: 1, rank: 1")
    days = [Simulation(each) for each in (without, loads(hopeless + others))]
    for day in days:
        day.run(days=1)
    assert story(days[0]) == story(days[1])


def test_a_step_is_defended_by_its_objectives_score_and_rank():
    text = ARMOURY.replace("    motives: {ambition: 1}", "    motives: {ambition: 1}\n    rank: 1")
    text += "  gossip: {base: 0.9, hours: 06:05..06:50}\nchoice: {rethink: 1 min}"
    assert story(lived(text, "day 1 07:00"), kinds="interrupted achieved") == [
        "06:52 Ann achieved arm myself"
    ]


def test_must_takes_the_next_step_or_is_thwarted():
    text = ARMOURY + "  loaf: {base: 2}\nevents: {order: {at: 06:10, effects: Ann must arm myself}}"
    assert story(lived(text, "day 1 06:11"), kinds="travel") == ["06:10 Ann travel pick up"]
    gone = text.replace("or chest open", "")
    assert story(lived(gone, "day 1 06:11"), kinds="thwarted") == ["06:10 Ann thwarted arm myself"]


def test_an_achievement_is_a_beat_of_a_story():
    simulation = lived(ARMOURY + "stories: {armed: {beats: [unlock, arm myself]}}", "day 1 08:00")
    assert [found.name for found in simulation.sift().stories] == ["armed"]


WATCH = """
facts: {dark: yes, spotted: 0}
characters: [Ann]
events: {dawn: {at: 06:10, effects: dark = no}}
actions:
  lurk:
    means: dark
    goal: {takes: 60, while: CONDITION, effects: spotted = -1, interrupted: {effects: spotted += 1}}
"""


@pytest.mark.parametrize(("condition", "time"), [("dark", "06:10"), ("time < 06:07", "06:07")])
def test_a_while_that_fails_interrupts(condition, time):
    simulation = lived(WATCH.replace("CONDITION", condition), f"day 1 {time}:01")
    assert story(simulation, kinds="interrupted finish") == [f"{time} Ann interrupted lurk"]
    assert simulation.state.value("spotted") == 1


def test_a_while_interrupts_inact():
    state = state_of(WATCH.replace("CONDITION", "time < 06:07"))
    take_turn(state, "Ann")
    assert [state.time, state.value("spotted"), state.value("Ann.times(lurk)")] == [
        "day 1 06:07",
        1,
        0,
    ]


def test_an_objectives_while_and_interrupted_hold_for_its_steps():
    text = wanting(
        "rich, while: dark, interrupted: {text: Foiled.}",
        {"dig": "goal: {takes: 1 h, effects: rich = yes}"},
        "facts: {rich: no, dark: yes}\nevents: {dawn: {at: 06:10, effects: dark = no}}",
    )
    later = [e for e in lived(text, "day 1 09:00").events if e.t and e.action]
    assert [(e.event, e.text, e.details["for"]) for e in later] == [
        ("interrupted", "Foiled.", "succeed")
    ]


def test_a_world_with_no_objective_has_no_planner():
    simulation = lived(WATCH.replace("CONDITION", "dark"), "day 2")
    assert Planner not in simulation.world.cache
