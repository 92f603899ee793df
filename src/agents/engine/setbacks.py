"""What a goal has in place of its effects, when it is interrupted or refused."""

from __future__ import annotations

from dataclasses import replace

from agents.engine.program import Program
from agents.model.action import Setback
from agents.state.data import StateData, Told
from agents.state.option import Option


def run_setback(state: StateData, option: Option, setback: Setback | None) -> Told | None:
    """Run what a goal has in place of its effects, and return its text."""
    if setback is None:
        return None
    me, program, text = state.people[option.who], Program.of(state.world), setback.text
    arguments = state, me, option.fillers, option.here
    told = text and state.tell(text, me, program.functions[text.values](*arguments))
    program.procedures[setback.effects](*arguments)
    return told


def run_interrupted(state: StateData, option: Option) -> list[Told]:
    """Its `interrupted`, and that of the objective that it was for. Returns their texts."""
    owners = [option, replace(option.objective, here=option.here)] if option.objective else [option]
    texts = [run_setback(state, each, each.triplet.goal.interrupted) for each in owners]
    return list(filter(None, texts))
