"""A save in an edited world: starts that have changed, new names, and other worlds."""

import json
from itertools import permutations

import pytest

from agents import Simulation, UsageError, WorldError, load, loads
from agents.loading.shipped import shipped_worlds

INN = """
places: {hall: {facts: {dust: 1}}, attic: , yard: }
paths: {hall: {attic: 5 min, yard: 5 min}}
facts: {gold: 1}
stats: {nerve: 1}
motives: {fear: 0.1, hunger: {start: 0.2, drift: 0.1}}
relations: {trust: 1}
things: {key: {place: hall, facts: {rust: 1}}}
secrets: {debt: {text: Ann is in debt., known by: Ann}}
characters:
  Ann: {place: hall}
  Bo: {place: hall, relations: {trust: {Ann: 2}}}
  Cy: {offstage: yes}
actions: {nap: {base: 1, goal: {takes: 2 h}}, sing: {who: Ann}}
"""

#: An edit, what it shows in, its new start, an effect that changes it first, and what that leaves.
EDITS = [
    ("gold: 1", "gold: 3", "gold", 3, "gold = 7", 7),
    ("dust: 1", "dust: 3", "hall.dust", 3, "hall.dust = 7", 7),
    ("rust: 1", "rust: 3", "key.rust", 3, "key.rust = 7", 7),
    ("nerve: 1", "nerve: 3", "Ann.nerve", 3, "Ann.nerve = 7", 7),
    ("fear: 0.1", "fear: 0.3", "Ann.fear", 0.3, "Ann.fear = 0.7", 0.7),
    ("trust: 1", "trust: 3", "Ann.trust(Bo)", 3, "Ann.trust(Bo) = 7", 7),
    ("{Ann: 2}", "{Ann: 3}", "Bo.trust(Ann)", 3, "Bo.trust(Ann) = 7", 7),
    ("key: {place: hall", "key: {place: attic", "key.place", "attic", "key.place = yard", "yard"),
    ("Ann: {place: hall", "Ann: {place: attic", "Ann.place", "attic", "move Ann to yard", "yard"),
    ("known by: Ann", "known by: Bo", "Bo.knows(debt)", True, "Bo learns debt", True),
    ("known by: Ann", "known by: Bo", "Ann.knows(debt)", False, "gold = 7", False),
    ("offstage: yes", "offstage: no", "Cy.place", "hall", "Cy enters", "hall"),
]


def after_an_hour(text=INN, *effects):
    sim = Simulation(loads(text))
    sim.apply(effects)
    sim.run(until="07:00")
    return sim


@pytest.mark.parametrize(("old", "new", "value", "start", "effect", "kept"), EDITS)
def test_only_what_still_has_its_old_start_takes_the_new(old, new, value, start, effect, kept):
    edited = loads(INN.replace(old, new))
    for sim, expected in (
        (Simulation(loads(INN)), start),
        (after_an_hour(), start),
        (after_an_hour(INN, effect), kept),
    ):
        again = Simulation.restore(edited, sim.save())
        assert (again.state.value(value), again.warnings) == (expected, ())
        again.run()
        assert again.state.value(value) == expected


def test_what_has_drifted_is_kept_and_what_has_come_back_is_not():
    sim = after_an_hour(INN, "Ann.trust(Bo) += 1", "Ann.trust(Bo) -= 1")
    edited = INN.replace("start: 0.2", "start: 0.9").replace("trust: 1", "trust: 3")
    state = Simulation.restore(loads(edited), sim.save()).state
    assert state.value("Ann.hunger") == pytest.approx(0.3)
    assert state.value("Ann.trust(Bo)") == 3


def test_who_has_an_action_follows_the_edit_unless_it_was_gained_or_lost():
    edited = loads(INN.replace("who: Ann", "who: Bo"))
    state = Simulation.restore(edited, after_an_hour(INN, "Cy gains sing").save()).state
    assert ["sing" in state.actions(who) for who in ("Ann", "Bo", "Cy")] == [False, True, True]


def test_one_who_is_moved_from_the_place_of_their_action_decides_again():
    text = INN.replace("takes: 2 h", "takes: 2 h, at: hall")
    edited = loads(text.replace("Ann: {place: hall", "Ann: {place: attic"))
    again = Simulation.restore(edited, after_an_hour(text).save())
    assert "what Ann was doing" in again.warnings[0].message
    assert [(e.who, e.event) for e in again.run(seconds=1)] == [("Ann", "travel")]


def test_whoever_is_there_sees_a_new_start():
    text = INN + "beliefs: {key: }"
    edited = loads(text.replace("key: {place: hall", "key: {place: attic"))
    again = Simulation.restore(edited, after_an_hour(text, "move Bo to attic").save())
    assert again.state.value("Bo.thinks(key.place)") == "attic"


def test_a_start_that_was_set_outlasts_the_edit():
    text = Simulation(loads(INN), setup=["gold.start = 1"]).save()
    again = Simulation.restore(loads(INN.replace("gold: 1", "gold: 3")), text)
    assert again.state.value("gold") == 1


def test_an_older_save_keeps_all_that_it_holds_and_so_does_an_edit_by_hand():
    edited, data = loads(INN.replace("gold: 1", "gold: 3")), json.loads(after_an_hour().save())
    del data["digest"]
    older = {key: value for key, value in data.items() if key != "unchanged"}
    assert Simulation.restore(edited, json.dumps(older)).state.value("gold") == 1
    data["state"]["facts"]["world"]["gold"] = 50
    assert Simulation.restore(edited, json.dumps(data)).state.value("gold") == 50


SHOP = """
facts: {gold: 1, gold dust: 0}
characters: [Ann]
actions: {nap: {base: 0.5}, eat: {base: 0.3}}
"""
RENAMED = {"gold": "coins", "nap": "doze", "Ann": "Anne"}
NEW_SHOP = SHOP.replace("gold:", "coins:").replace("nap", "doze").replace("Ann", "Anne")


def test_new_names_reach_settings_effects_to_come_and_added_triplets():
    sim = Simulation(loads(SHOP), setup=["nap.base = 0.1"])
    sim.run(seconds=60)
    sim.apply(["gold += 100", "gold dust = gold", "say Ann has $gold gold."])
    goal = {"takes": "5 min", "effects": ["gold -= 1"], "text": "She spends gold: $gold."}
    sim.add_action("spend", {"means": "gold > 100", "base": 1, "goal": goal}, to="Ann")
    again = Simulation.restore(loads(NEW_SHOP), sim.save(), RENAMED)
    texts = [event.text for event in again.run(until="07:00")]
    assert again.warnings == ()
    assert [*map(again.state.value, ("coins", "gold dust", "Anne.doing"))] == [100, 101, "eat"]
    assert {"Ann has 101 gold.", "She spends gold: 101."} <= set(texts)


def test_an_old_name_that_the_save_does_not_have_is_an_error():
    with pytest.raises(UsageError, match=r"(?s)`renamed` has `glod`.*gold"):
        Simulation.restore(loads(NEW_SHOP), Simulation(loads(SHOP)).save(), RENAMED | {"glod": "x"})


def test_an_event_that_has_not_happened_may_be_renamed():
    text = SHOP + "events: {storm: {at: day 2}}"
    edited, data = loads(text.replace("storm", "gale")), json.loads(Simulation(loads(text)).save())
    assert Simulation.restore(edited, json.dumps(data), {"storm": "gale"}).warnings == ()
    del data["digest"], data["world"]["names"]
    assert Simulation.restore(edited, json.dumps(data), {"storm": "gale"}).warnings == ()


def test_no_shipped_world_takes_the_save_of_another():
    worlds = [load(name) for name in shipped_worlds()]
    saves = {world: Simulation(world).save() for world in worlds}
    for saved, other in permutations(worlds, 2):
        with pytest.raises(WorldError, match="is of another world"):
            Simulation.restore(other, saves[saved])


@pytest.mark.parametrize(
    ("edited", "renamed"),
    [
        ("title: Another" + SHOP.replace("Ann", "Zoe"), {}),
        ("title: Another\ncharacters: [Ann]\nactions: {dig: {}}", {}),
        ("title: Shop\ncharacters: [Zoe]\nactions: {dig: {}}", {}),
        ("title: Another\ncharacters: [Zoe]\nactions: {dig: {}}", {"Ann": "Zoe"}),
    ],
)
def test_a_world_with_its_title_its_cast_or_its_other_names_is_the_same(edited, renamed):
    sim = after_an_hour("title: Shop" + SHOP)
    assert Simulation.restore(loads(edited), sim.save(), renamed).state.time == "day 1 07:00"


def test_two_worlds_with_no_title_are_not_the_same_for_that():
    with pytest.raises(WorldError, match="is of another world"):
        Simulation.restore(loads("characters: Zoe\nactions: {dig: {}}"), after_an_hour(SHOP).save())
