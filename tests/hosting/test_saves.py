"""Saving the present, and going on from it: in the same world, an edited one, or not at all."""

import json
import random
from contextlib import suppress
from pathlib import Path

import pytest

from agents import Simulation, StorydayError, UsageError, WorldError, load, loads
from agents.scheduling.agenda import Agenda, Lane
from agents.state.data import StateData
from agents.state.person import Person
from tests.generate import generated
from tests.hosting.test_triplets import PRAY, chapel

HERE = Path(__file__).parent
FARM = (HERE / "farm.yaml").read_text(encoding="utf-8")
SAMPLE = (HERE / "format-1.save.json").read_text(encoding="utf-8")


#: Each class's slots: those that a save holds; and those that follow from the world or from the
#: rest, serve a cache, or are empty between two turns.
SLOTS = {
    StateData: (
        "now facts facts_of whereabouts seed draws variants directions dormant editions under_way"
        " realised called scheduled gatherings",
        "world people onstage present said author locked caller imaginer"
        " record is_watched on_write carried foresight",
    ),
    Person: (
        "place last_place onstage pursuit motives stats stamp rates relations repertoire history"
        " plans backoffs undertaken beliefs in_sight unnoticed spoken misled saw outlook"
        " stays_unaware memories reacted attending",
        "character name index steady revised",
    ),
    Agenda: (
        "lanes reached ended in_instant fired holding forced asked watched waiting turns urgent"
        " invitation question",
        "_channels _due _times due_now decided",
    ),
    Lane: ("activity wake order starts started played", "number person channel choice"),
}


@pytest.mark.parametrize("kind", SLOTS)
def test_every_slot_is_saved_or_derived(kind):
    assert set(kind.__slots__) == set(" ".join(SLOTS[kind]).split())


def test_a_copy_of_a_person_has_every_slot():
    person = next(iter(Simulation(load("village")).state.people.values()))
    for number, slot in enumerate(Person.__slots__):
        if not isinstance(getattr(person, slot), list | dict):
            setattr(person, slot, number)  # so that no two are alike
    twin = person.copy()
    assert all(getattr(twin, slot) == getattr(person, slot) for slot in Person.__slots__)


def play(sim, end, luck, turns=1e9):
    """Answers at random, up to a time or for so many turns. A fault is part of the story."""
    with suppress(StorydayError):
        while sim.run(until=end) is not None and (ask := sim.question) and (turns := turns - 1) > 0:
            sim.answer(luck.choice([None, *([True, False] if ask.asker else ask.options)]))


def goes_on_alike(world, end, seed):
    """A restored story has a world of its own, so it cannot lean on the first one's caches."""
    luck = random.Random(seed)
    sim = Simulation(world, seed, players=list(world.characters)[: seed % 3])
    twins = []
    for t in sorted(luck.sample(range(end), 3)):
        play(sim, max(t, sim.state.t), random.Random(t), turns=luck.randint(1, 6))
        with suppress(UsageError):  # after a fault
            twins.append(
                (sim.fork(), Simulation.restore(loads(world.source.text), text := sim.save()))
            )
            assert twins[-1][1].save() == text
    for original, restored in twins:
        had = len(original.events)
        for each in original, restored:
            play(each, end, random.Random(seed))
        assert (restored.warnings, list(restored.events)) == ((), original.events[had:])
        assert restored.state.to_json() == original.state.to_json()


@pytest.mark.parametrize("seed", range(9))
def test_a_generated_world_goes_on_alike_from_a_save_at_any_moment(seed):
    world, end = generated(seed, True, seed % 2 == 1)
    goes_on_alike(world, end // 3, seed)


@pytest.mark.parametrize("seed", range(9))
def test_so_does_one_with_plans_and_beliefs(seed):
    goes_on_alike(loads(FARM), 12 * 3600, seed)


def test_the_sample_of_format_1_still_opens():
    sim = Simulation.restore(loads(FARM), SAMPLE)
    assert (sim.warnings, sim.question.who, sim.state.time) == ((), "Ann", "day 1 07:10")
    assert (sim.state.value("Ann.gold"), sim.state.value("Ann.thinks(thief)")) == (15, "Ben")
    assert "Zed" in sim.world.characters
    sim.answer("sell")
    sim.run()
    assert sim.state.value("Ann.gold") == 20
    with pytest.raises(UsageError, match="is forgotten"):
        sim.why("Ann", "07:00")


def test_in_an_edited_world_what_is_new_has_its_start_and_what_is_gone_is_listed():
    edited = FARM.replace("10 min}", "15 min}").replace("gold", "coins").replace("Ann", "Anne")
    edited = edited.replace("  mope:", "  brood:").replace("stats: {", "stats: {luck: 3, ")
    sim = Simulation.restore(loads(edited), SAMPLE, renamed={"gold": "coins", "Ann": "Anne"})
    assert sim.state.stats("Anne") == {"luck": 3, "coins": 15}
    assert (sim.question.who, "brood" in sim.state.actions("Zed")) == ("Anne", True)
    assert "the action `mope` is no longer in the world" in sim.warnings[0].message
    play(sim, "day 2", random.Random(0))
    assert sim.state.time == "day 2 00:00"


@pytest.mark.parametrize("name", ["Ann", "Ben", "Cy", "market", "the key", "sell", "thief", "rob"])
def test_the_story_goes_on_whatever_is_gone(name):
    sim = Simulation.restore(loads(FARM.replace(name, "other")), SAMPLE)
    assert any(f"`{name}`" in each.message for each in sim.warnings)
    sim.players = []
    sim.run(until="12:00")


def test_added_triplets_with_callables_come_back_through_actions():
    sim = Simulation(world := chapel())
    sim.add_action("pray", PRAY, to="Ann")
    sim.run(until="06:30")
    sim.remove_action("wait", who="Ben")
    whole = Simulation.restore(world, sim.save(), actions={"pray": PRAY})
    assert "pass it again in `actions`" in Simulation.restore(world, sim.save()).warnings[0].message
    events = list(whole.run())
    assert events == sim.run()[-len(events) :]


def test_a_save_does_not_grow_with_the_story():
    sim = Simulation(load("dark-tower"))
    early, late = (sim.run(days=days) and len(sim.save()) for days in (10, 100))
    assert late < early * 1.2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (SAMPLE[:500], "damaged"),
        (SAMPLE.replace("15.0", "1015.0"), "has changed since it was written"),
        (SAMPLE.replace('"format":1', '"format":2'), "Upgrade storyday"),
        ("[" * 100_000, "not a storyday save"),
        ('{"format": 1, "world": "inn.yaml"}', "not a storyday save"),
    ],
    ids=lambda each: each[:12],
)
def test_a_damaged_or_newer_save_is_refused(text, message):
    with pytest.raises(WorldError, match=message):
        Simulation.restore(loads(FARM), text)


def test_a_save_may_pass_through_another_languages_json():
    data = json.loads(SAMPLE, parse_int=float)
    text = "\ufeff" + json.dumps(data, indent=2, sort_keys=True).replace("\n", "\r\n")
    assert Simulation.restore(loads(FARM), text).state.value("Ann.gold") == 15


def test_a_save_edited_at_random_opens_or_is_refused():
    world, luck, refused = loads(FARM), random.Random(0), 0
    for _ in range(150):
        data = node = json.loads(SAMPLE)
        del data["digest"], data["added"][:]
        while True:
            key = luck.choice(list(node) if isinstance(node, dict) else range(len(node)))
            if not (node[key] and isinstance(node[key], dict | list)) or luck.random() < 0.1:
                break
            node = node[key]
        node[key] = luck.choice([None, -1, 2.5, "x", [], {}, True, 10**30])
        try:
            Simulation.restore(world, json.dumps(data))
        except WorldError:
            refused += 1
    assert 50 < refused < 150
