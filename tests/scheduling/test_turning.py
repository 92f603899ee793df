"""Whatever last turned a means true is among its causes."""

import random

import networkx as nx
import pytest
import yaml

from agents import Simulation, from_dict
from agents.engine.evaluate import Evaluator
from agents.explaining.causes import ROOT
from agents.history.run import Run
from agents.language.tree import conjuncts
from tests.generate import world_text
from tests.helpers import lived

VISIT = """
    places: [hall, study]
    paths: {hall: {study: 30 min}}
    things: {lamp: {holder: Ben}}
    characters: {Ann: , Ben: {place: FROM}}
    actions:
      sit: {who: Ben, base: 2, means: times(sit) == 0, goal: {takes: 5 min}}
      visit: {who: Ben, base: 1, goal: {at: TO, takes: 3 h}}
      greet: {who: Ann, base: 1, CONDITION}
      knit: {base: 0.1, goal: {takes: 40 min}}
"""


def direct_causes(graph):
    return {cause for value in graph.pred[ROOT] for cause in graph.pred[value]}


@pytest.mark.parametrize(
    ("way", "condition", "kind"),
    [
        ("study hall", "means: count(people here) > 0", "travel"),
        ("study hall", "roles: {pal: people here}", "travel"),
        ("study hall", "means: Ben.place is hall", "travel"),
        ("study hall", "means: lamp in things here", "travel"),
        ("study hall", "means: Ben.doing is visit", "start"),
        ("hall study", "means: count(people here) == 0", "travel"),
    ],
)
def test_an_arrival_or_a_departure_is_a_cause(way, condition, kind):
    origin, destination = way.split()
    text = VISIT.replace("FROM", origin).replace("TO", destination)
    simulation = lived(text.replace("CONDITION", condition), "07:00")
    (cause,) = direct_causes(simulation.causes("Ann", "06:40"))
    event = simulation.events[cause]
    assert (event.who, event.event, event.action) == ("Ben", kind, "visit")


def holds(state, option, means):
    me = state.people[option.who]
    here = option.here if option.triplet.goal.at else me.place
    return bool(Evaluator(state, me, option.fillers, here, option.travel).value(means))


def turned_by(world, decision, means):
    """The events that may have done it, from plain replays: one, or the journeys that then end."""
    run, option, last = Run(world), decision.chosen.option, [None]
    held = [holds(run.state, option, means)]

    def look(suspects):
        if run.log.next_id <= decision.next_event:
            if holds(run.state, option, means) and not held[0]:
                last[0] = suspects
            held[0] = holds(run.state, option, means)

    def by_the_clock(t):
        then, run.state.now = run.state.now, t
        look(None)
        run.state.now = then

    def arrivals():
        now = run.state.now
        ended = {e.who for e in run.events if e.t == now and e.event == "interrupted"}
        journeys = (e for e in run.events if e.event == "travel")
        return {e.id for e in journeys if e.ends_t == now or e.who in ended}

    run.observers.instants.append(by_the_clock)
    run.observers.events.append(lambda row: look({run.log.next_id - 1, *arrivals()}))
    run.observers.endings.append(lambda: look(arrivals()))
    run.run_until(decision.t + 1)
    return last[0]


MOVING = [
    *("count(people here) > 0", "count(people here) < 2", "any(things here) or alarm"),
    *("Pim.place is not here", "Ada.doing is not work", "count(people here) + gold > 3"),
]


def restless(seed):
    """Most of its actions wait on who is where."""
    luck, world = random.Random(seed), yaml.safe_load(world_text(seed))
    world["things"] = {"lamp": {"holder": "Ada"}}
    for number, (name, action) in enumerate(world["actions"].items()):
        action["means"] = [luck.choice(MOVING), *action["means"][:1]] if number > 1 else []
        action["base"], action["hours"], action["locked"] = f"2 - today({name})", [], False
        action["goal"]["takes"] = "random(10, 50)"
        action["goal"]["effects"] += luck.choice([[], [], [], ["move Pim to hall"]])
    return from_dict(world)


@pytest.mark.parametrize("seed", [0, 2, 3, 4, 5])
def test_in_any_world(seed):
    simulation, turned = Simulation(world := restless(seed)), 0
    while simulation.state.t < 86400 and len(simulation.events) < 300:
        simulation.step()
    starts = [e for e in simulation.events if e.event == "start" and e.channel == "body"]
    starts = [e for e in starts if world.actions[e.action].means and "forced_by" not in e.details]
    for start in starts[:: -1 - len(starts) // 10]:
        decision = simulation.why(start.who, start.t)
        if decision.kind != "choice" or decision.chosen is None:
            continue
        causes = nx.ancestors(simulation.causes(start.who, start.t, depth=1), ROOT)
        for means in conjuncts(decision.chosen.option.triplet.means):
            if suspects := turned_by(world, decision, means):
                turned += 1
                assert suspects & causes, (start, means)
    assert turned
