"""`on learning`: what a believer does inwardly with a new belief."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import nullcontext

from agents.language.effects import Block
from agents.state.belief import Change
from agents.state.data import StateData
from agents.state.minds import Beliefs

#: The function that runs each list of effects.
Procedures = Mapping[Block, Callable[..., None]]


def react(state: StateData, change: Change, procedures: Procedures) -> None:
    """At most once an instant for one believer and matter, so that it cannot go round for ever."""
    person, matter = state.people[change.who], state.world.matters[change.note["matter"]]
    t, done = person.reacted
    if t != state.now:
        done = frozenset()
    if matter.name in done or not (matter.topic and matter.topic.on_learning):
        return
    person.reacted = state.now, done | {matter.name}
    beliefs = state.world.derived(Beliefs)
    held, claim = beliefs.held(state, person, matter.name), beliefs.value(state, person, matter)
    if matter.variable is None:
        claim = beliefs.place(state, person, matter.name)
    roles = matter.name, matter.subject, held.teller if held else None, claim
    with state.record.reacting(person) if state.record else nullcontext():
        procedures[matter.topic.on_learning](state, person, roles, person.place)


def react_to_all(state: StateData, procedures: Procedures) -> None:
    """For a state that no scheduler is in charge of."""
    if not state.world.reactions:
        return
    for index, change in enumerate(state.realised):  # which reacting may add to
        if change.is_new:
            state.realised[index] = change._replace(is_new=False)
            react(state, change, procedures)
