"""The two promises of a point of view, as checks that go by what a user can see."""

import re
from itertools import permutations

from agents.history.run import Run
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView


def page(simulation, who, format):
    run = Run(simulation.world, simulation.state.seed)
    return "".join(render(Excerpt(run, who, 0, simulation.state.t), format))


def met(stays, other, t):
    return any(other in s["with"] and s["from_t"] <= t <= s["to_t"] for s in stays)


def was_at(stays, place, t):
    return any(s["place"] == (place or None) and s["from_t"] <= t <= s["to_t"] for s in stays)


def check_secrets(simulation, who, formats=("chapter",)):
    known = simulation.state.knows(who)
    for format in formats:
        text = page(simulation, who, format)
        for name, secret in simulation.world.secrets.items():
            assert name in known or secret.text not in text, (who, name, format)


def check_company(simulation):
    """Returns how many meetings there were."""
    world, end = simulation.world, simulation.state.t
    truly = simulation.whereabouts()["characters"]
    as_known = {who: simulation.whereabouts(who)["characters"][who] for who in world.characters}
    for who, other in permutations(world.characters, 2):
        for stay in (stay for stay in truly[who] if other in stay["with"]):
            assert met(truly[other], who, stay["from_t"])
        for stay in (stay for stay in as_known[who] if other in stay["with"]):
            assert met(truly[who], other, stay["from_t"]) and "unaware" not in stay
    for who, stays in as_known.items():
        run = Run(world, simulation.state.seed)
        _check_chapter(Excerpt(run, who, 0, end), stays)
        _check_saw(simulation, who, stays)
        _check_beliefs(simulation, who, stays)
    return sum(len(stay["with"]) for stays in as_known.values() for stay in stays)


def _check_chapter(excerpt, stays):
    """It has everyone whom they met, and nobody at a time when they did not."""
    who, named = excerpt.who, set()
    for _, line in PointOfView(excerpt, who, "chapter").lines():
        others = [name for name in line.who if name != who]
        named.update(others)
        is_seen = line.kind not in ("action", "round", "setback", "say", "idle", "journey")
        for other in others if is_seen else ():
            assert met(stays, other, line.t), (who, line)
    assert named >= {name for stay in stays for name in stay["with"]}, who
    for event in PointOfView(excerpt, who).known_events():
        is_party = event.who in (who, None) or who in event.row[4] or "asker" in event.details
        if not is_party and event.event != "say":
            assert met(stays, event.who, event.t), (who, event)


def _check_saw(simulation, who, stays):
    """Each counted doing was in their company, and each that began there unhidden is counted."""
    world, seen = simulation.world, simulation.state.people[who].saw
    for doer, action in seen:
        if doer != who and not world.actions[action].goal.joins:
            assert any(doer in stay["with"] for stay in stays), (who, doer, action)
    run = Run(world, simulation.state.seed)
    for event in PointOfView(Excerpt(run, who, 0, simulation.state.t), who).known_events():
        is_counted = event.event == "start" and event.action in world.vocabulary.witnessed
        if is_counted and event.who != who and who not in event.row[4]:
            assert (event.who, event.action) in seen, (who, event)


def _check_beliefs(simulation, who, stays):
    """Whom they have seen, they were with."""
    beliefs = simulation.state.to_json()["characters"][who]["beliefs"]
    told = " ".join(e.span.text for block in simulation.world.blocks() for e in block.walk())
    for other in set(simulation.world.characters).intersection(beliefs) - {who}:
        is_found_out = re.search(rf"finds? out ({re.escape(other)}|friend|rival)", told)
        if beliefs[other]["basis"] == "sight" and not (beliefs[other]["chain"] or is_found_out):
            assert met(stays, other, beliefs[other]["t"]), (who, other)
