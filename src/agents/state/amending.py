"""A host's additions are part of the world from its start, and lie dormant until their moment.

So one world serves a whole run, and a replay of the time before an addition is the same story.
"""

from __future__ import annotations

from collections.abc import Iterable

from agents.model.action import BODY
from agents.model.additions import Addition, Amendment
from agents.state.data import StateData
from agents.state.person import Person, Repertoire
from agents.state.stage import set_onstage


def keep_dormant(state: StateData, additions: Iterable[Addition]) -> None:
    for each in additions:
        state.dormant |= {(each.section, each.name)}
        if each.section == "things":
            state.whereabouts[each.name] = None, None
        elif each.section == "characters":
            set_onstage(state, state.people[each.name], False)
        else:
            for person in state.people.values():
                state.grant(person, state.world.actions[each.name], False, None)


def live_channels(state: StateData) -> tuple[str, ...]:
    """The world's, but for one that only dormant actions have: its lanes have yet to start."""
    world = state.world
    if not state.dormant:
        return world.channels
    used = {BODY, *(world.actions[name].channel for name in state.born("actions"))}
    return tuple(channel for channel in world.channels if channel in used)


def amend(state: StateData, amendment: Amendment) -> None:
    section, name, who, gain = amendment
    if gain:
        state.dormant -= {(section, name)}
    if section == "things" and not gain:
        state.dormant |= {(section, name)}
    elif section == "things":
        thing = state.world.things[name]
        state.whereabouts[name] = thing.place, thing.holder
    elif section == "characters":
        person = state.people[name]
        person.repertoire = _first_actions(state, person)
        set_onstage(state, person, True)
    for each in who:
        state.grant(state.people[each], state.world.actions[name], gain, None)


def _first_actions(state: StateData, person: Person) -> Repertoire:
    own, dormant = person.character.actions, state.dormant
    held = (name in own and ("actions", name) not in dormant for name in state.world.actions)
    return Repertoire(tuple(held), {})
