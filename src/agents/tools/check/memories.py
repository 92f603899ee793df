"""Memories that are never gained, and effects that will not do to them what they seem to."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Position, Problem, some
from agents.engine.bounds import bounds
from agents.language.effects import Assign, HostEffect, Remember
from agents.language.symbols import Variable
from agents.language.tree import Read
from agents.model.world import World
from agents.tools.check.warning import warning


def memory_surprises(world: World) -> Iterator[Problem]:
    if not world.memories:
        return
    effects = [node for block in world.blocks() for node in block.walk()]
    assignments = [effect for effect in effects if isinstance(effect, Assign)]
    for effect in assignments:
        if isinstance(effect.target, Read) and effect.target.variable.memories:
            yield from _surprise(world, effect, effect.target.variable, assignments)
    for action in world.actions.values():
        for variable, rate in action.goal.during.items():
            is_idle = variable.memories and _stays_at_its_floor(world, variable, assignments)
            if is_idle and bounds(rate)[0] < 0:
                yield _in_vain(variable, rate.span.position)
    if any(isinstance(effect, HostEffect) for effect in effects):
        return  # which may give any
    gained = {each.memory for each in effects if isinstance(each, Remember) and not each.forgets}
    for name, memory in world.memories.items():
        if name not in gained:
            hint = f"Write `remember {name}` or `NAME remembers {name}` in some effects."
            yield warning("unused", f"nothing gives the memory `{name}`", memory.position, hint)


def _surprise(
    world: World, effect: Assign, variable: Variable, assignments: list[Assign]
) -> Iterator[Problem]:
    reads_itself = any(isinstance(n, Read) and n.variable is variable for n in effect.value.walk())
    if effect.operator == "=" and reads_itself:
        message = f"this reads `{variable.name}` with its memories, so it will count them twice"
        hint = f"Use `+=`, `-=` or `*=`, which change only its own part; or {_forget(variable)}."
        yield warning("own-part", message, effect.span.position, hint)
    elif effect.operator in ("-=", "*=") and _stays_at_its_floor(world, variable, assignments):
        yield _in_vain(variable, effect.span.position)


def _in_vain(variable: Variable, position: Position) -> Problem:
    memories = some([f"`{each}`" for each in variable.memories])
    message = f"this changes nothing, since `{variable.name}` is raised only by {memories}"
    hint = f"Only `forget` and time remove a memory. Write {_forget(variable)}, or let it fade."
    return warning("own-part", message, position, hint)


def _forget(variable: Variable) -> str:
    return f"`forget {variable.memories[0]}`"


def _stays_at_its_floor(world: World, variable: Variable, assignments: list[Assign]) -> bool:
    """Whether its own part starts as low as it can be, and nothing raises that."""
    starts = {variable.start}
    for character in world.characters.values():
        starts.add(character.starts.get(variable, variable.start))
        starts.update(character.relations.get(variable, {}).values())
    if starts != {variable.low}:
        return False
    if any(bounds(rate)[1] > 0 for rate in world.rates.get(variable, ())):
        return False
    own = (a for a in assignments if isinstance(a.target, Read) and a.target.variable is variable)
    return not any(_may_raise(effect, variable) for effect in own)


def _may_raise(effect: Assign, variable: Variable) -> bool:
    """From its floor."""
    if effect.operator == "=":
        return bounds(effect.value)[1] > variable.low
    if effect.operator == "*=":
        return variable.low != 0
    *_, change = effect.value.children()
    low, high = bounds(change)
    return high > 0 if effect.operator == "+=" else low < 0
