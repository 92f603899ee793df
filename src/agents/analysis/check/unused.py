"""Declared names that nothing reads."""

from __future__ import annotations

from collections.abc import Iterator

from agents.analysis.check.warning import warning
from agents.diagnostics import Problem
from agents.language import effects, tree
from agents.language.symbols import SECRET, THING, Collection, Owner, Variable
from agents.model.action import Action
from agents.model.world import World


def unused(world: World) -> Iterator[Problem]:
    read: set[Variable] = set()
    written: set[Variable] = set(world.rates)
    named = _named_in_data(world)
    collections = {role.collection for action in world.actions.values() for role in action.roles}
    # A value that is read only to work out its own next value makes no difference to anything.
    waiting = list(_roots(world))
    while waiting:
        node, feeds = waiting.pop()
        if isinstance(node, effects.Assign) and isinstance(node.target, tree.Read):
            written.add(node.target.variable)
            waiting += [(part, None) for part in node.target.children()]
            waiting.append((node.value, node.target.variable))
            continue
        if isinstance(node, tree.Read) and node.variable is not feeds:
            read.add(node.variable)
        elif isinstance(node, tree.Constant) and node.type in (THING, SECRET):
            named.add(node.value)
        elif isinstance(node, tree.Tagged):
            named |= node.bearers
        elif isinstance(node, tree.Group | tree.Among | effects.ForEach):
            collections.add(node.collection)
        waiting += [(child, feeds) for child in node.children()]

    for variable in world.vocabulary.all_variables():
        if variable not in read:
            noun, of, whose = variable.owner.value.partition(" of a ")
            what = f"the {noun} `{variable.name}`" + f" of {whose}s" * bool(of)
            message = f"{what} changes, but nothing reads it"
            hint = "Use it in a means, a weight or a text, or take it out."
            if variable.owner is Owner.MOTIVE:
                hint = "A motive does nothing until an action lists it under `motives`."
            message = message if variable in written else f"nothing reads {what}"
            yield warning("unused", message, variable.position, hint)
    sections = (
        ("thing", world.things, Collection.THINGS),
        ("secret", world.secrets, Collection.SECRETS),
    )
    for noun, section, collection in sections:
        if not any(used.everywhere is collection for used in collections):
            for name in (name for name in section if name not in named):
                hint = f"Name it somewhere, or give an action a role from `{collection.value}`."
                message = f"nothing mentions the {noun} `{name}`"
                yield warning("unused", message, section[name].position, hint)


def _named_in_data(world: World) -> set[object]:
    """Whatever some fact, stat or relation starts as."""
    named: set[object] = {variable.start for variable in world.vocabulary.all_variables()}
    for section in world.places, world.things, world.secrets:
        named.update(fact for entity in section.values() for fact in entity.facts)
    for character in world.characters.values():
        named.update(character.starts.values())
        named.update(value for toward in character.relations.values() for value in toward.values())
    return named


def _roots(world: World) -> Iterator[tuple[tree.Node, Variable | None]]:
    """Every expression, effect and text, each with the variable whose rate it is, if any."""
    for variable, rates in world.rates.items():
        yield from ((rate, variable) for rate in rates)
    traits = {trait for character in world.characters.values() for trait in character.personality}
    nodes: list[tree.Node | None] = [*world.blocks(), *(trait.factor for trait in traits)]
    nodes += [node for action in world.actions.values() for node in _of_action(action)]
    nodes += [node for each in world.happenings.values() for node in (each.when, each.text)]
    yield from ((node, None) for node in nodes if node)


def _of_action(action: Action) -> Iterator[tree.Node | None]:
    goal = action.goal
    yield from (*action.means, goal.at, goal.takes, goal.text, goal.stop_when)
    yield from (consideration.factor for consideration in action.considerations)
    yield from (setback.text for setback in (goal.interrupted, goal.refused) if setback)
    yield from (means for join in goal.joins for means in join.means)
    for motives in action.motives, *(join.motives for join in goal.joins if join.motives):
        yield motives.base
        yield from (part for term in motives.terms for part in (term.value, term.weight))
