"""Declared names that nothing reads."""

from __future__ import annotations

from collections.abc import Iterator

from agents.analysis.check.warning import warning
from agents.diagnostics import Problem
from agents.language import effects, tree
from agents.language.symbols import SECRET, THING, Collection, Owner, Variable
from agents.model.world import World


def unused(world: World) -> Iterator[Problem]:
    read: set[Variable] = set()
    written: set[Variable] = set(world.rates)
    named = _named_in_data(world)
    collections = {role.collection for action in world.actions.values() for role in action.roles}
    # A value that is read only to work out its own next value makes no difference to anything.
    waiting: list[tuple[tree.Node, Variable | None]] = [(root, None) for root in world.roots()]
    waiting += [(rate, variable) for variable, rates in world.rates.items() for rate in rates]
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
