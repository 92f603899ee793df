"""Triplets written in Python, and additions in the middle of a story."""

import pickle

import pytest

from agents import RunError, Simulation, UsageError, WorldError, check, from_dict, steps
from tests.helpers import names, story, take_turn, world

CHAPEL = {
    "motives": {"fear": 0.5},
    "facts": {"prayers": 0},
    "characters": ["Ann", "Ben"],
    "actions": {"wait": {"base": 0.1}},
}


def has_breath(state, option):
    return state.value("prayers") < 3


def fervour(state, option):
    return 1 + state.value("prayers")


def count_it(state, option):
    state.apply(["prayers += 1", "fear -= 0.1"])


PRAY = {
    "means": has_breath,
    "motives": {"fear": fervour},
    "goal": {"takes": "20 min", "effects": count_it},
}


def chapel(**actions):
    return from_dict(CHAPEL | {"actions": CHAPEL["actions"] | actions})


def test_a_triplet_is_added_to_a_state_taken_through_the_steps_and_removed():
    state = steps.initialise(original := chapel())
    state.add_action("pray", PRAY, to="Ann")
    assert (state.actions("Ann"), state.actions("Ben")) == (["wait", "pray"], ["wait"])
    assert take_turn(state, "Ann").action == "pray"
    assert steps.motive(state, steps.preselect(state, "Ann")[1]) == pytest.approx(0.4 * 2)
    state.remove_action("pray", who="Ann")
    assert (names(steps.preselect(state, "Ann")), list(original.actions)) == (["wait"], ["wait"])
    state.add_action("pray", PRAY, to="Ben")
    assert state.actions("Ben") == ["wait", "pray"]
    with pytest.raises(UsageError, match="already another action"):
        state.add_action("Wait", PRAY)


def test_an_option_and_an_outcome_outlast_an_addition():
    state = steps.initialise(
        chapel(wait={"goal": {"during": {"fear": 0.4}, "effects": "lose wait"}})
    )
    (option,) = steps.preselect(state, "Ann")
    state.add_action("pray", PRAY)
    steps.wait(state, steps.begin(state, option))
    assert steps.possible(state, option)
    outcome = steps.finish(state, option)
    state.add_action("sing", {})
    steps.update_motives(state, outcome)
    steps.update_actions(state, outcome)
    assert (state.actions("Ann"), steps.possible(state, option)) == (["pray", "sing"], False)
    assert state.value("Ann.fear") == pytest.approx(0.5 + 0.4 * state.t / 3600)


def test_a_callable_gets_the_option_and_its_roles():
    greet = {
        "roles": {"friend": "people here"},
        "base": lambda state, option: option.roles == {"friend": "Ben"},
        "goal": {"effects": lambda state, option: state.apply("friend.fear = 0")},
    }
    sim = Simulation(chapel(greet=greet))
    sim.run(until="07:00")
    assert (sim.state.value("Ann.fear"), sim.state.value("Ben.fear")) == (0.5, 0)
    assert sim.world.actions["greet"].step == "never"


def test_one_that_is_only_read_cannot_change_the_state_and_what_it_raises_is_chained():
    sim = Simulation(chapel())
    sim.run(until="07:00")
    sim.add_action("cheat", {"means": count_it})
    before = list(sim.events)
    with pytest.raises(
        RunError, match=r"actions\.cheat\.means: error: `count_it` failed"
    ) as caught:
        sim.run()
    assert "cannot change" in str(caught.value.__cause__)
    assert (sim.events[: len(before)], sim.state.value("prayers")) == (before, 0)


def test_why_and_causes_name_a_callable_and_follow_what_it_read_and_changed():
    sim = Simulation(chapel(pray=PRAY | {"who": "Ann"}))
    sim.run(until="07:01")
    blocker = sim.why("Ann").options[1].blockers[0]
    assert (blocker.clause, blocker.saw["prayers"]) == ("has_breath", "3")
    finish = next(event for event in sim.events if event.event == "finish" and event.who == "Ann")
    assert sim.causes("Ann", "06:20").edges[finish.id, "decision: prayers"] == {"change": "+1"}
    assert sim.why_not("Ann", "pray").changes[0].effect == "prayers = 2"
    assert "fear 0.4 × 2 (fervour) = 0.8" in repr(sim.why("Ann", "06:20"))


def test_check_takes_a_callable_to_read_and_change_anything():
    rejoice = {"means": "prayers > 5", "base": 1}
    assert "never-enabled" in [each.code for each in check(chapel(rejoice=rejoice))]
    assert check(chapel(rejoice=rejoice, pray=PRAY)) == []


def test_a_callable_in_a_choice_reads_beliefs_and_one_in_an_effect_the_truth():
    seen = []
    look = {
        "base": lambda state, _: state.value("prayers"),
        "goal": {"effects": lambda state, _: seen.append(state.value("prayers"))},
    }
    beliefs = {"beliefs": {"prayers": {"assumed": 7}}, "actions": {"look": look}}
    sim = Simulation(from_dict(CHAPEL | beliefs))
    assert (sim.run(until="07:00")[0].score, set(seen)) == (7, {0})


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"means": ["prayers > 1", "x > 1"]}, r"<dict>: actions\.a\.means\[1\]: error"),
        ({"goal": {"tkes": 1}}, r"<dict>: actions\.a\.goal\.tkes: error"),
        ({"goal": {"text": fervour}}, r"actions\.a\.goal\.text: error: a function cannot"),
        ({"base": object()}, r"`actions\.a\.base` this is a"),
    ],
)
def test_an_error_in_a_dict_gives_its_key_path(action, message):
    with pytest.raises(WorldError, match=message):
        chapel(a=action)


GATE = """
    places: [gate, yard]
    facts: {alarms: 0}
    types: {guard: {place: gate}}
    characters: {Ann: {place: yard}}
    actions:
      watch: {who: guard, base: 1, goal: {takes: 1 h}}
      hide: {who: Ann, base: 1, means: any(p in people here where p is guard), goal: {takes: 1 h}}
      take: {who: Ann, base: 2, roles: {item: things}, means: item.holder is nobody,
             goal: {takes: 1 h, effects: item.holder = me}}
      sit: {who: Ann, goal: {takes: 1 h, text: [One., Two., Three., Four.]}}
    """


def test_additions_take_effect_as_apply_does_and_leave_the_past_as_it_was():
    plain, sim = Simulation(world(GATE)), Simulation(world(GATE))
    plain.run(until="12:00")
    sim.run(until="08:00")
    sim.spawn("Zed", like="guard", place="yard")
    sim.add_thing("a key", place="yard")
    sim.add_action("hum", {"channel": "voice", "goal": {"takes": "2 h"}}, to="guard")
    sim.run(until="09:01")
    assert story(sim, kinds="start")[2:] == [
        *("08:00 Ann start take", "08:00 Zed start watch", "08:00 Zed start hum"),
        *("09:00 Ann start hide", "09:00 Zed start watch"),
    ]
    assert sim.why("Ann", "07:00").to_json() == plain.why("Ann", "07:00").to_json()
    assert sim.state_at("07:30").to_json() == plain.state_at("07:30").to_json()
    assert sim.why("Zed", "08:00").chosen.action == "watch"
    early, late = sim.fork("07:30"), pickle.loads(pickle.dumps(sim.fork("08:30")))
    assert (early.run(until="12:00"), list(early.world.characters)) == (plain.events, ["Ann"])
    assert late.run(until="12:00") == sim.run(until="12:00")


def test_a_bad_addition_changes_nothing():
    sim = Simulation(world(GATE))
    before = sim.save()
    for bad in {"name": "Ann"}, {"name": "Zed", "like": "ghost"}, {"name": "Zed", "place": "moon"}:
        with pytest.raises(WorldError):
            sim.spawn(**bad)
    assert sim.save() == before


def test_a_newcomer_can_be_like_a_character_and_can_be_played():
    sim = Simulation(world(GATE))
    sim.spawn("Zed", like="guard")
    sim.spawn("Yan", like="Zed")
    sim.players = ["Yan"]
    sim.run()
    sim.add_action("pace", {"base": 2}, to="Yan")  # it waits for the answer
    assert (names(sim.question.options), sim.state.value("Yan.place")) == (["watch"], "gate")
    sim.answer(0)
    sim.run()
    assert names(sim.question.options) == ["watch", "pace"]


def test_numpys_numbers_are_numbers():
    numpy = pytest.importorskip("numpy")
    sim = Simulation(chapel(a={"base": numpy.float32(0.5)}), numpy.int64(1))
    sim.run(seconds=numpy.float32(1.5))
    assert sim.run(days=numpy.float32(0.5))[0].score == 0.5
    assert Simulation.restore(sim.world, sim.save()).state.t == 43_201


def test_a_channel_that_is_added_has_no_turns_before_its_time():
    sim = Simulation(world(GATE))
    sim.run(until="06:07")
    sim.apply("interrupt Ann")
    sim.run(until="07:00")
    sim.add_action("hum", {"channel": "voice"})
    sim.run(until="08:00")
    assert story(sim, kinds="start").count("07:00 Ann start hum") == 1
    assert sim.fork("07:59").run(until="08:00") == sim.events
    assert sim.why("Ann", "07:00", channel="voice").t == 3600
