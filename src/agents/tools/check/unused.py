"""Declared names that nothing reads."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Position, Problem, some
from agents.language import tree
from agents.language.access import Aspect, reads, writes
from agents.language.effects import Assign, Revise, Tell
from agents.language.symbols import SECRET, THING, Collection, Owner, TopicKey, Variable
from agents.model.world import World
from agents.reasoning.matters import topics_in
from agents.tools.check.objectives import possible_steps
from agents.tools.check.warning import warning


def unused(world: World) -> Iterator[Problem]:
    roots = [
        *world.roots(),
        *(each for story in world.stories.values() for each in story.conditions),
    ]
    rates = [(variable, rate) for variable, each in world.rates.items() for rate in each]
    every = (node for root in roots for node in root.walk())
    if any(isinstance(node, tree.StateCall) for node in every):
        return  # a callable may read anything
    changes = [write for root in roots for write in writes(root)]
    written = {*world.rates, *(write.aspect for write in changes)}
    # A value that is read only to work out its own next value makes no difference to anything.
    feeding = rates + [(w.aspect, w.node.value) for w in changes if isinstance(w.node, Assign)]
    idle = {r for variable, value in feeding for r in reads(value) if r.aspect is variable}
    accesses = [access for root in roots for access in reads(root)]
    read = {access.aspect for access in accesses if access not in idle}
    read |= {topic.key for topic in world.reactions if isinstance(topic.key, Variable)}
    collections = {role.collection for action in world.actions.values() for role in action.roles}
    collections |= {access.key for access in accesses if isinstance(access.key, Collection)}
    named = _named_in_data(world)
    if Collection.NEWS in collections:  # which takes in all that one knows or believes
        collections.add(Collection.SECRETS)
        read |= {key for key in world.beliefs if isinstance(key, Variable)}
        named.update(world.beliefs)
    for node in (node for root in roots for node in root.walk()):
        if isinstance(node, tree.Constant) and node.type in (THING, SECRET):
            named.add(node.value)
        elif isinstance(node, tree.Tagged):
            named |= node.bearers

    for definition in world.vocabulary.definitions.values():
        if definition not in world.vocabulary.mentioned:
            message = f"nothing uses the definition `{definition.name}`"
            hint = "Use it in a means, a weight or a text, or take it out."
            yield warning("unused", message, definition.position, hint)
    for variable in world.vocabulary.all_variables():
        if variable not in read:
            yield _unread(variable, is_written=variable in written)
    if world.beliefs and Collection.NEWS not in collections:
        yield from _unread_beliefs(world, roots, read)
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


def _unread(variable: Variable, is_written: bool) -> Problem:
    noun, _, bearer = variable.owner.value.partition(" of a ")
    what = f"the {noun} `{variable.name}`"
    if bearer:
        what += f" of {bearer}s"
    message = f"{what} changes, but nothing reads it" if is_written else f"nothing reads {what}"
    hint = "Use it in a means, a weight or a text, or take it out."
    if variable.owner is Owner.MOTIVE:
        hint = "A motive does nothing until an action lists it under `motives`."
    return warning("unused", message, variable.position, hint)


def _unread_beliefs(
    world: World, roots: list[tree.Node], read: set[Variable | Aspect]
) -> Iterator[Problem]:
    """Entries of `beliefs` that steer no choice, and that no effect or question names."""
    used: set[TopicKey] = {topic.key for topic in world.reactions}
    for node in (node for root in roots for node in root.walk()):
        match node:
            case tree.Believed(holder=holder) if holder:
                used |= topics_in(world, node.fact)
            case tree.Recall(name="source" | "told" | "obvious"):
                used |= topics_in(world, node.arguments[-1])
            case Tell() | Revise():
                used |= topics_in(world, node.matter)
    for action in world.derived(possible_steps):  # in a mind's eye, all goes by belief
        for node in (node for root in action.roots() for node in root.walk()):
            if isinstance(node, tree.Read | tree.Property):
                used |= topics_in(world, node)
    entries: dict[Position, list[TopicKey]] = {}  # one may cover many things
    for key, topic in world.beliefs.items():
        entries.setdefault(topic.position, []).append(key)
    for position, keys in entries.items():
        is_reported = all(isinstance(key, Variable) and key not in read for key in keys)
        if used.isdisjoint(keys) and not is_reported:
            names = [f"`{world.beliefs[key].name}`" for key in keys]
            hint = "Effects, texts and events read the truth. Use it in a means or a weight, or in "
            hint += "`thinks(…)`, or take it out of `beliefs`."
            message = (
                f"nothing reads what anyone believes of {some(list(dict.fromkeys(names)), 'or')}"
            )
            yield warning("unused", message, position, hint)


def _named_in_data(world: World) -> set[object]:
    """Whatever some fact, stat or relation starts as."""
    named: set[object] = {variable.start for variable in world.vocabulary.all_variables()}
    for section in world.places, world.things, world.secrets:
        named.update(fact for entity in section.values() for fact in entity.facts)
    for character in world.characters.values():
        named.update(character.starts.values())
        named.update(value for toward in character.relations.values() for value in toward.values())
    return named
