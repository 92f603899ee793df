"""Every error of the public API is a StorydayError, whatever it is handed."""

import inspect
import math
import operator

import pytest

import agents
from agents import RunError, Simulation, StorydayError, UsageError, loads, steps
from tests.test_promises import CALLS

WORLD = """
stats: {gold: 0, crush: nobody}
characters: [Ann, Bo]
places: [hall, shed]
paths: {hall: {shed: 5 min}}
things: [pin]
actions:
  nap: {base: 1, goal: {takes: 6 h, at: shed}}
  greet: {roles: {friend: people}, base: 0.5}
stories: {rest: {beats: [nap]}}
"""
JUNK = [
    None,
    "nap",
    "11:00",
    "",
    "\0",
    b"x",
    -1,
    0.5,
    math.nan,
    math.inf,
    [],
    [3],
    {3: 4},
    object(),
]


def good_calls(folder):
    """Each public callable, bound to objects of its own, with arguments that suit it."""
    (folder / "w.yaml").write_text(WORLD)
    (folder / "w.test.yaml").write_text(
        "world: w.yaml\ntests: {x: {who: Ann, days: 0.1, seeds: 2, never: no}}"
    )
    return [good_call(folder, name) for name in CALLS]


def good_call(folder, name):
    world = loads(WORLD)
    state, simulation = steps.initialise(world), Simulation(world)
    simulation.run(until="07:00")
    option = steps.preselect(state, "Ann")[0]
    suitable = {
        "world": world,
        "state": state,
        "who": "Ann",
        "option": option,
        "choice": option,
        "options": [option],
        "outcome": steps.finish(state, option),
        "effect": "Ann.gold = 1",
        "expression": "hour",
        "action": "nap",
        "at": "06:00",
        "seed": 1,
        "seeds": 1,
        "text": WORLD,
        "mapping": {"characters": ["Ann"], "actions": {"nap": {}}},
        "test": agents.load_tests(folder / "w.test.yaml")[0],
    }
    added = {"name": "hum", "triplet": {"base": 0.1}}
    special = {
        "State.add_action": added,
        "Simulation.add_action": added,
        "State.remove_action": {"name": "nap"},
        "Simulation.remove_action": {"name": "nap"},
        "Simulation.spawn": {"name": "Cy"},
        "Simulation.add_thing": {"name": "key"},
        "Simulation.remove_thing": {"name": "pin"},
        "Simulation.set": {"values": {"Ann.gold": 1}},
        "Simulation.move": {"place": "shed"},
        "Simulation.answer": {"reply": None},
        "Simulation.on": {"callback": id},
        "Simulation.restore": {"text": simulation.save()},
        "tune": {"want": "Ann.times(nap) > 0", "days": 0.3},
        "steer": {"story": "rest", "days": 0.3, "effort": 1},
        "steps.wait": {"seconds": 60},
        "load": {"path": "w.yaml"},
        "load_tests": {"path": "w.test.yaml"},
        "Simulation.export": {"path": "day.ics", "overwrite": True},
        "Simulation.why_not": {"action": "nap", "roles": {}},
    }
    if name == "Simulation.answer":
        (simulation := Simulation(world, players=["Ann"])).run()
    if name == "Simulation.arrive":
        (simulation := Simulation(world, journeys="host")).run(until="07:00")
    owners, (owner, _, method) = {"State": state, "Simulation": simulation}, name.partition(".")
    if method and owner in owners:
        call = getattr(owners[owner], method)
    else:
        call = operator.attrgetter(name)(agents)
    parameters = inspect.signature(call).parameters
    return name, call, {p: suitable[p] for p in parameters if p in suitable} | special.get(name, {})


def test_no_argument_of_any_public_call_brings_a_raw_error(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    raw = []
    for name, call, good in good_calls(tmp_path):
        call(**good)
        for parameter in inspect.signature(call).parameters:
            for junk in JUNK:
                try:
                    call(**good | {parameter: junk})
                except StorydayError as error:
                    assert str(error)
                except Exception as error:
                    raw.append(f"{name}({parameter}={junk!r}): {error!r}")
    assert not raw, "\n".join(raw)


def test_a_world_with_no_places_says_that_it_has_none():
    simulation = Simulation(loads("characters: [Ann]\nactions: {nap: {base: 1}}"))
    with pytest.raises(UsageError) as raised:
        simulation.move("Ann", "shed")
    assert raised.value.problems[0].hint == "It has none."


def test_a_wrong_type_is_named_with_what_was_wanted():
    with pytest.raises(
        UsageError, match=r"`days` of `Simulation.run` must be a number(.|\n)*until="
    ):
        Simulation(loads(WORLD)).run("11:00")
    with pytest.raises(UsageError, match="must be a World, not 'smallest'"):
        agents.sweep("smallest")


@pytest.mark.parametrize(
    "step", [steps.motive, steps.score, steps.inact, steps.begin, steps.finish]
)
def test_an_option_of_another_world_is_refused(step):
    foreign = steps.preselect(steps.initialise(agents.load("smallest")), "Biscuit")[0]
    with pytest.raises(UsageError, match="another world"):
        step(steps.initialise(loads(WORLD)), foreign)


FICKLE = """
stats: {gold: 0, crush: nobody}
characters: [Ann, Bo]
actions:
  waver: {goal: {takes: 1 h, effects: crush = if crush is nobody then Bo else nobody}}
"""


@pytest.mark.parametrize("until", ["06:00", "06:30", "08:00"])  # at 08:00 the crush is about to end
def test_a_what_if_that_would_fault_is_refused_and_changes_nothing(until):
    simulation, untouched = Simulation(loads(FICKLE)), Simulation(loads(FICKLE))
    simulation.run(until=until)
    with pytest.raises(RunError, match="is nobody"):
        simulation.apply("Ann.crush.gold += 1")
    assert simulation.run(until="12:00") == untouched.run(until="12:00")


def test_a_what_if_is_judged_by_its_own_instant_and_by_those_applied_before_it():
    simulation = Simulation(loads(FICKLE))
    simulation.run(until="07:00")  # the crush is about to begin
    for effect in "Ann.crush.gold += 1", "Ann.crush = Ann", "Ann.crush.gold += 2":
        simulation.apply(effect)
    simulation.step()
    assert [simulation.state.stats(who)["gold"] for who in ("Ann", "Bo")] == [2, 1]


def test_a_what_if_that_faults_only_when_it_comes_is_reported_once():
    answers = iter([1])
    simulation = Simulation(loads(FICKLE, functions={"prize": lambda: next(answers)}))
    simulation.run(until="06:30")
    simulation.apply("Bo.gold = 5")
    simulation.apply("Ann.gold = prize()")
    with pytest.raises(RunError, match="StopIteration"):
        simulation.run()
    simulation.run(until="12:00")
    assert [simulation.state.stats(who)["gold"] for who in ("Ann", "Bo")] == [0, 5]
