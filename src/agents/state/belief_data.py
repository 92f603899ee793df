"""What a character believes, as plain data."""

from __future__ import annotations

from typing import Any

from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.state.person import Person
from agents.state.truth import exported, is_same, truth


def describe_beliefs(state: StateData, person: Person) -> dict[str, Any]:
    """By matter. A relation has one for every pair, so its right assumptions are left out."""
    if not state.world.beliefs:
        return {}
    beliefs, found = state.world.derived(Beliefs), {}
    for name, matter in state.world.matters.items():
        if matter.topic is None:
            continue
        belief, value = beliefs.held(state, person, name), beliefs.value(state, person, matter)
        is_true = is_same(value, truth(state, matter))
        if belief or not (is_true and matter.toward):
            found[name] = {
                "value": exported(matter, value),
                "true": is_true,
                "from": beliefs.source(state, person, name),
                "t": belief.t if belief else None,
                "chain": list(belief.chain) if belief else [],
                "basis": belief.basis if belief else "assumption",
            } | ({"offstage": value[1]} if matter.kind == "person" else {})
    return found
