"""`on learning`: what a believer does inwardly with a new belief."""

from __future__ import annotations

from contextlib import nullcontext

from agents.engine.knowledge.awareness import aware_at
from agents.engine.program import Program
from agents.state.belief import Change
from agents.state.data import StateData
from agents.state.minds import Beliefs


def react(state: StateData, change: Change, program: Program) -> None:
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
    onlookers = {each: each.unnoticed for each in aware_at(state, person.place)}
    with state.record.reacting(person) if state.record else nullcontext():
        program.procedures[matter.topic.on_learning](state, person, roles, person.place)
    # Nobody sees it done, but what is on sight shows as it always does.
    for onlooker, unnoticed in onlookers.items():
        if program.sight and onlooker.unnoticed != unnoticed:
            onlooker.unnoticed &= unnoticed
            program.sight.look(state, onlooker, arriving=False)


def react_to_all(state: StateData, program: Program) -> None:
    """For a state that no scheduler is in charge of."""
    if not state.world.reactions:
        return
    for index, change in enumerate(state.realised):  # which reacting may add to
        if change.is_new:
            state.realised[index] = change._replace(is_new=False)
            react(state, change, program)
