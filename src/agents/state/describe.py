"""A state as plain data."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from agents.language.symbols import Owner, Value
from agents.state.data import StateData
from agents.state.person import Person
from agents.state.stage import place_of


def describe(state: StateData) -> dict[str, Any]:
    world = state.world

    def facts(owner: Owner, values: Sequence[Value]) -> dict[str, Value]:
        return {v.name: v.type.export(values[v.slot]) for v in world.variables[owner]}

    return {
        "t": state.now,
        "time": state.time,
        "facts": facts(Owner.WORLD, state.facts),
        "places": {name: facts(Owner.PLACE, state.facts_of[name]) for name in world.places if name},
        "characters": {
            name: _character(state, state.people[name]) for name in state.born("characters")
        },
        "things": {
            name: {
                "place": place_of(state, name) or None,
                "holder": state.whereabouts[name][1],
                "facts": facts(Owner.THING, state.facts_of[name]),
            }
            for name in state.born("things")
        },
        "secrets": {
            name: {
                "known_by": [who for who, person in state.people.items() if name in person.beliefs],
                "facts": facts(Owner.SECRET, state.facts_of[name]),
            }
            for name in world.secrets
        },
    }


def _character(state: StateData, person: Person) -> dict[str, Any]:
    others = [name for name in state.born("characters") if name != person.name]
    return {
        "place": person.place or None,
        "doing": person.doing,
        "offstage": not person.onstage,
        "motives": state.motives(person.name),
        "stats": state.stats(person.name),
        "relations": {
            v.name: {
                name: v.type.export(person.relations[v.slot].get(name, v.start)) for name in others
            }
            for v in state.world.variables[Owner.RELATION]
        },
        "actions": state.actions(person.name),
        "holds": [name for name, (_, holder) in state.whereabouts.items() if holder == person.name],
        "knows": {
            secret: {"from": teller, "t": t, "time": state.world.calendar.show(t)}
            for secret, (teller, t) in state.knows(person.name).items()
        },
    }
