"""The two ends of an action: how it starts, and how it is completed, interrupted or refused.

`steps.inact` calls them for one actor, and the scheduler for a whole cast.
"""

from __future__ import annotations

from dataclasses import replace

from agents.clock import HOUR
from agents.engine import time
from agents.engine.evaluate import occasions_of
from agents.engine.program import Program
from agents.model.action import Setback
from agents.state.coming import Gathering
from agents.state.data import StateData, Told
from agents.state.option import Option

#: One who is sent to an occasion earlier than this does not wait for it.
_LONGEST_WAIT = 12 * HOUR


def start(state: StateData, choice: Option) -> int:
    """Place the actor, read `takes`, tell `text`, run `costs`. Returns the seconds it takes."""
    me, program = state.people[choice.who], state.world.derived(Program)
    goal = program.goals[choice.triplet.index]
    if goal.is_body:
        if me.place != choice.here:
            state.put(me, choice.here)
        me.pursuit = choice
        if choice.triplet.supplied == "attend":
            me.attending = gathering_for(state, choice)
    if state.is_watched:
        program.perception.begin(state, choice)
    seconds = goal.seconds or time.duration(state, me, choice)
    if text := choice.triplet.goal.text:
        state.said.append((program.tell(state, text, me, choice.fillers, choice.here), None))
    if goal.costs:
        goal.costs(state, me, choice.fillers, choice.here)
    if goal.is_body and (goal.has_during or not me.steady):
        time.work_out_rates(state, me)
    return seconds


def gathering_for(state: StateData, attendance: Option) -> Gathering | None:
    """What there is to come to, on arriving now."""
    found = state.world.derived(occasions_of).coming(state, attendance.name, state.now)
    return found if found and found.opens - state.now < _LONGEST_WAIT else None


def complete(state: StateData, choice: Option) -> None:
    """Run the effects on the drifted values: the end of step 3, and steps 4 and 5, at once."""
    me, program = state.people[choice.who], state.world.derived(Program)
    goal = program.goals[choice.triplet.index]
    program.settle(me, state.now)
    if state.record:
        state.record.acts(choice)
    goal.effects(state, me, choice.fillers, choice.here)
    if goal.is_body:
        me.pursuit = None
    if state.is_watched:
        program.perception.end(state, choice)
    others = choice.as_done_by(me.name) if choice.triplet.counts_asking else choice.fillers
    state.remember(me, choice.triplet.name, others)


def break_off(state: StateData, choice: Option) -> None:
    """In place of `complete`, for an actor whose `while` no longer holds."""
    program = Program.of(state.world)
    if state.record:
        state.record.acts(choice)
    state.said.extend([(told, None) for told in run_interrupted(state, choice)])
    if program.goals[choice.triplet.index].is_body:
        state.people[choice.who].pursuit = None
    if state.is_watched:
        program.perception.end(state, choice)


def run_setback(state: StateData, option: Option, setback: Setback | None) -> Told | None:
    """Run what a goal has in place of its effects, and return its text."""
    if setback is None:
        return None
    me, program = state.people[option.who], Program.of(state.world)
    arguments = state, me, option.fillers, option.here
    told = None
    if setback.text:
        told = program.tell(state, setback.text, me, option.fillers, option.here)
    program.procedures[setback.effects](*arguments)
    return told


def run_interrupted(state: StateData, option: Option) -> list[Told]:
    """Its `interrupted`, and that of the objective that it was for. Returns their texts."""
    owners = [option, replace(option.objective, here=option.here)] if option.objective else [option]
    texts = [run_setback(state, each, each.triplet.goal.interrupted) for each in owners]
    return list(filter(None, texts))
