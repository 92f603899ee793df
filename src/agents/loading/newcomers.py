"""Adds a host's characters and things to a world, and reads nothing else again.

That is quick, and it means that a new name cannot change what the world's own words mean.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from agents.diagnostics import did_you_mean
from agents.language.names import fold
from agents.language.symbols import THING, Owner, Scope
from agents.loading import keys
from agents.loading.cast import read_spawned
from agents.loading.casting import Caster, Casting
from agents.loading.characters import CharacterReader
from agents.loading.naming import Namer
from agents.loading.nodes import Node, pairs_of
from agents.loading.props import read_thing
from agents.loading.reader import NodeReader
from agents.loading.topics import declare_beliefs, read_topic
from agents.loading.traits import TraitReader
from agents.loading.variables import Declarations
from agents.model.additions import Addition
from agents.model.world import World


def with_newcomers(world: World, added: Iterable[tuple[Addition, Node]]) -> World:
    """Each node is a section with the one entry. Raises WorldError."""
    reader = _NewcomerReader(world)
    for addition, node in added:
        reader.add(addition, node)
    return reader.finish()


class _NewcomerReader:
    def __init__(self, world: World) -> None:
        self._world, self._reader = world, NodeReader()
        self._scope = Scope(world.vocabulary.for_newcomers())
        self._declarations = Declarations(self._reader, self._scope)
        self._declarations.by_owner[Owner.THING] += world.variables[Owner.THING]
        self._namer = Namer(self._reader, self._declarations)
        casting: Casting = world.document.casting
        self._casting = replace(casting, profiles={**casting.profiles}, tags={**casting.tags})
        self._things = {**world.things}
        self._names: list[str] = []

    def add(self, addition: Addition, node: Node) -> None:
        self._scope.vocabulary.newcomers.add(fold(addition.name))
        self._names.append(addition.name)
        if addition.section == "characters":
            self._add_character(node)
        else:
            self._add_thing(node)
        self._reader.finish()

    def _add_character(self, node: Node) -> None:
        reader, casting, world = self._reader, self._casting, self._world
        entry = read_spawned(reader, node, list(casting.profiles))
        casting.tags.update(
            self._namer.cast([entry], TraitReader(reader, self._declarations, None))
        )
        reader.finish()  # a name that is taken is one error
        characters = CharacterReader(reader, self._scope, world.actions, world.channels)
        casting.profiles[entry] = characters.profile(entry)

    def _add_thing(self, node: Node) -> None:
        named = self._namer.entities(node, "things", THING, keys.THING)
        known = [variable.name for variable in self._world.variables[Owner.THING]]
        for _, fields in named:
            for fact, _ in pairs_of(fields.get("facts")):
                if fold(fact.text) not in map(fold, known):
                    message = f"no thing in this world has the fact `{fact.text}`"
                    hint = did_you_mean(fact.text, known) or "Give it to one in the world’s file."
                    self._reader.error(message, fact.position, hint)
        self._reader.finish()
        for entity in self._namer.with_facts(named, THING):
            self._things[entity.name.text] = read_thing(self._reader, self._scope, entity)

    def finish(self) -> World:
        world, reader, scope = self._world, self._reader, self._scope
        vocabulary = scope.vocabulary
        profiles = self._casting.profiles
        for entry, profile in profiles.items():
            profiles[entry] = profile.meeting(self._names, vocabulary)
        caster = Caster(reader, vocabulary, world.actions, world.channels)
        believed = declare_beliefs(reader, scope, world.document.sections.get("beliefs"))
        extended = replace(
            world,
            vocabulary=vocabulary,
            characters=caster.characters(self._casting),
            things=self._things,
            beliefs={
                e.key: world.beliefs.get(e.key) or read_topic(reader, scope, e) for e in believed
            },
            called=world.called | self._namer.called,
            about=world.about | self._namer.about,
            document=world.document._replace(casting=self._casting),
        )
        reader.finish()
        return extended
