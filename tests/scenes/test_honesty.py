"""Whatever a card or a synopsis says is so, and a point of view has nothing that it should not."""

import json
from functools import cache
from pathlib import Path

import pytest

from agents import Simulation, load
from agents.explaining.causes import causes
from agents.explaining.why import decisions_at
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.reasons import because
from agents.telling.exports.witness import PointOfView
from tests.generate import generated

NEIGHBOURS = Path(__file__).parents[1] / "year" / "neighbours.yaml"
stories = pytest.mark.parametrize("name", ["mystery", "neighbours", *range(5)])


@cache
def lived(name):
    if isinstance(name, int):
        world, end = generated(name, extras=True, minds=True)
    else:
        world, end = (load(name), 86400) if name == "mystery" else (load(NEIGHBOURS), 45 * 86400)
    simulation = Simulation(world, 3 if name == "neighbours" else 0)
    simulation.run(seconds=end)
    return simulation


def before(simulation, t):
    state = simulation._run.replay(t).state
    state.now = t
    return state.to_json()["characters"]


@stories
def test_all_on_a_card_is_so_as_the_scene_opens(name):
    simulation = lived(name)
    for scene in simulation.scenes(12):
        people = before(simulation, scene["from_t"])

        def belief(who, matter, people=people):
            if matter in simulation.world.secrets:
                return {"value": True, "true": matter in people[who]["knows"]}
            return people[who]["beliefs"].get(matter, {"true": True})

        for who, card in scene["cast"].items():
            for want in (each for each in card["wants"] if "motive" in each):
                assert people[who]["motives"][want["motive"]] == want["value"]
            for feeling in card["feels"]:
                held = people[who]["relations"][feeling["relation"]]
                assert feeling["toward"].items() <= held.items()
                assert feeling["memory"] in (None, *(m["name"] for m in people[who]["memories"]))
            for known in card["knows"]:
                assert belief(who, known["matter"])["true"]
                assert belief(who, known["matter"])["value"] == known["value"]
                assert not any(
                    belief(other, known["matter"])["true"] for other in known["unknown_to"]
                )
            for wrong in card["believes_wrongly"]:
                held = belief(who, wrong["matter"])
                assert (held["true"], held["value"]) == (False, wrong["value"])
            for lie in card["has_lied"]:
                assert lie["t"] < scene["from_t"]


@stories
def test_each_change_is_what_its_event_left(name):
    simulation = lived(name)
    changes = [(scene, change) for scene in simulation.scenes(12) for change in scene["changes"]]
    left, twin = {}, simulation._run.replay(0)
    wanted = {change["event"] for _, change in changes}

    def note(row):
        if twin.log.next_id - 1 in wanted:
            left[twin.log.next_id - 1] = twin.state.copy()

    twin.observers.events.append(note)
    twin.run_until(simulation._run.reached)
    for scene, change in changes:
        assert change["event"] in scene["events"]
        assert scene["from_t"] <= simulation.events[change["event"]].t <= scene["to_t"]
        if change["kind"] in ("number", "value") and change["who"] in simulation.world.characters:
            person = left[change["event"]].to_json()["characters"][change["who"]]
            what, _, toward = change["what"].removesuffix(")").partition("(")
            if toward and toward != change["who"]:
                assert person["relations"][what][toward] == pytest.approx(change["to"])
            elif not toward:
                assert (person["stats"] | person["motives"])[what] == pytest.approx(change["to"])


@stories
def test_every_because_is_in_the_graph_of_causes(name):
    simulation = lived(name)
    run, events = simulation._run, simulation.events
    plot = Plot(Excerpt(run, None, 0, run.reached), 6)
    for incident in plot.scene_of:
        reason = because(plot, incident)
        direct = [cause for cause, _ in incident.shares if cause.who]
        if not (reason and reason.cause in direct):
            continue
        first = incident.opening
        own = (e for e in events[: first.id] if (e.who, e.channel) == (first.who, first.channel))
        times = {first.t, *[e.t for e in own if e.event == "travel"][-1:]}
        made = (each for t in times for each in decisions_at(run, first.who, t, first.channel))
        graphs = (causes(run, each, 1) for each in made if each.next_event <= first.id)
        assert any(reason.cause.event in graph for graph in graphs), (first, reason.cause.cell)


@stories
def test_a_point_of_view_has_only_what_they_could_know(name):
    simulation = lived(name)
    run, world = simulation._run, simulation.world
    for who in list(world.characters)[:2]:
        excerpt = Excerpt(run, who, 0, run.reached)
        known = {event.id for event in PointOfView(excerpt, who).known_events()}
        scenes = simulation.scenes(99, who)
        for scene in scenes:
            for event in (simulation.events[id] for id in scene["events"]):
                is_own = event.who == who and event.event in ("belief", "memory")
                assert event.id in known or is_own or event.event == "say"
            for other, card in scene["cast"].items():
                assert not (any(card.values()) and other != who) and not card["believes_wrongly"]
            inward = ("belief", "memory", "trait", "objective", "number")
            assert all(c["who"] == who for c in scene["changes"] if c["kind"] in inward)
        told = json.dumps(scenes, ensure_ascii=False) + "".join(render(excerpt, "synopsis"))
        ever = {
            e.details["matter"] for e in simulation.events if e.event == "belief" and e.who == who
        }
        for secret in world.secrets.keys() - simulation.state.knows(who).keys() - ever:
            if name in ("mystery", "neighbours"):
                assert world.narrator.secrets[secret] not in told


@pytest.mark.parametrize("seed", range(3))
def test_the_innocent_are_not_told_who_did_it(seed):
    simulation = Simulation(load("mystery"), seed)
    simulation.run(until="day 2 08:00")
    killer = simulation.state.value("killer")
    for who in {*simulation.world.characters} - {killer, "Ambrose"}:
        told = json.dumps(simulation.scenes(99, who))
        assert not any(word in told for word in ("killer", "strike", "kills"))
