"""Gaining and forgetting memories."""

from __future__ import annotations

from agents.engine import faults
from agents.engine.evaluate import Evaluator
from agents.language.access import Aspect
from agents.language.symbols import Kind, Owner, Variable
from agents.model.memory import Memory
from agents.state.belief import Change
from agents.state.data import Cell, StateData
from agents.state.person import Person
from agents.state.recollection import HeldMemory, feeling_about


def bears_on(state: StateData, variable: Variable, holder: Person, other: str | None) -> bool:
    """Whether a memory about ``other`` has anything to add to one of its holder's numbers."""
    if variable.owner is not Owner.RELATION:
        return variable.applies_to(holder.name, state.world.vocabulary)
    if other is None or other == holder.name:
        return False
    if other in state.people:
        return variable.toward is Kind.PERSON
    return variable.toward is (Kind.PLACE if other in state.world.places else Kind.THING)


def formed(state: StateData, holder: Person, memory: Memory, other: str | None) -> HeldMemory:
    """Its amounts and its words, worked out once and for all."""
    world, evaluator = state.world, Evaluator(state, holder, (other,), holder.place)
    amounts = tuple(
        (
            feeling_about(variable, other),
            faults.finite(state, holder, amount, evaluator.value(amount)),
        )
        for variable, amount in memory.feelings.items()
        if bears_on(state, variable, holder, other)
    )
    words = _words(memory, evaluator, holder)
    steps_down = memory.steps_down(state.now, world.calendar)
    return HeldMemory(memory.name, other, state.now, words, amounts, steps_down)


def _words(memory: Memory, evaluator: Evaluator, holder: Person) -> str:
    """Only its name, if its text would quote a secret that they do not know."""
    if memory.text is None:
        return memory.name
    values, narrator = evaluator.value(memory.text.values), evaluator.state.narrator
    words = memory.text.render(0, values, narrator)
    if (
        narrator.secrets
        and memory.text.render(0, values, narrator.knowing(holder.beliefs)) != words
    ):
        return memory.name
    return words


def gain(state: StateData, holder: Person, new: HeldMemory) -> None:
    holder.memories = holder.memories.gaining(new, state.world.memories[new.name].stacks)
    note = {"name": new.name, "other": new.other, "text": new.text}
    state.realised.append(Change(holder.name, "memory", note))
    if state.on_write:
        # Each is a gain, even where it takes the place of another and the count stays the same.
        for which in new.name, (new.name, new.other), (new.name, new.other, new.t):
            state.on_write((Aspect.MEMORY, holder.name, which), 0.0, 1.0)


def forget(state: StateData, holder: Person, name: str, other: str | None) -> None:
    lost = [each for each in holder.memories.held(state.now) if each.is_about(name, other)]
    holder.memories = holder.memories.forgetting(name, other, state.now)
    if state.on_write and lost:
        left = holder.memories.count(name, None, state.now)
        state.on_write((Aspect.MEMORY, holder.name, name), left + len(lost), left)
        for about in dict.fromkeys(each.other for each in lost):
            cell: Cell = Aspect.MEMORY, holder.name, (name, about)
            state.on_write(cell, float(sum(each.other == about for each in lost)), 0.0)
