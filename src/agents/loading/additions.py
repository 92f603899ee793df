"""A world with a host's additions. For an action, it is read again."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from agents.diagnostics import Position, Source, mistake, misuse
from agents.language.names import fold
from agents.language.symbols import Kind
from agents.loading.dicts import DictSource, plain, source_of_dict
from agents.loading.document import read_document
from agents.loading.newcomers import with_newcomers
from agents.loading.nodes import Mapping as MappingNode
from agents.loading.nodes import Node
from agents.loading.world import Document, read_again
from agents.model.additions import Addition, Amendment, Section
from agents.model.world import World


def with_additions(world: World, additions: Iterable[Addition]) -> World:
    """The world as its file has it, and exactly these additions. Raises WorldError."""
    document: Document = world.document
    known = {id(each): node for each, node in document.added}
    added = tuple((each, known.get(id(each)) or _node(each)) for each in additions)
    had = len(document.added)
    extended, unread = world, added[had:]
    if added[:had] != document.added or any(each.section == "actions" for each, _ in unread):
        extended, unread = read_again(world, document._replace(added=added)), added
    entities = [(each, node) for each, node in unread if each.section != "actions"]
    extended = with_newcomers(extended, entities) if entities else extended
    for _, node in unread:
        if isinstance(source := node.position.source, DictSource):
            source.check_callables_are_used()
    result = replace(
        extended,
        additions=tuple(each for each, _ in added),
        document=extended.document._replace(added=added),
        warnings=world.warnings,
    )
    result.share_rules(world)
    return result


def _node(addition: Addition) -> Node:
    if addition.name != " ".join(addition.name.split()):
        raise mistake(
            f"the name {addition.name!r} has stray spaces", Position(Source("<dict>", ""))
        )
    root, _ = read_document(source_of_dict({addition.section: {addition.name: addition.entry}}))
    assert isinstance(root, MappingNode)
    return root.pairs[0][1]


def adding_action(
    world: World, name: str, triplet: Mapping[str, object], to: Iterable[str] | str | None
) -> tuple[World, Amendment]:
    """The world that has it, and who gains it: ``to``, or else whoever it is open to."""
    who = None if to is None else people(world, to)
    entry = plain(dict(triplet))
    if declared := world.vocabulary.actions.get(fold(name)):
        earlier = (a.entry for a in world.additions if (a.section, a.name) == ("actions", declared))
        if not any(_apart_from_who(each) == _apart_from_who(entry) for each in earlier):
            hint = "Give this one another name; or to hand that one out, apply `NAME gains ACTION`."
            raise misuse(f"there is already another action called `{declared}`", hint)
        return world, Amendment("actions", declared, people(world, None) if who is None else who)
    if who is not None and "who" not in entry:
        entry |= {"who": list(who)} if who else {"locked": True}
    world = with_additions(world, (*world.additions, Addition("actions", name, entry)))
    action = world.action(name).name
    open_to = tuple(each.name for each in world.characters.values() if action in each.actions)
    return world, Amendment("actions", action, open_to if who is None else who)


def _apart_from_who(entry: dict[str, object]) -> dict[str, object]:
    return {key: value for key, value in entry.items() if key not in ("who", "locked")}


def adding_entity(
    world: World, section: Section, name: str, entry: dict[str, Any]
) -> tuple[World, Amendment]:
    given = {key: value for key, value in entry.items() if value is not None}
    world = with_additions(world, (*world.additions, Addition(section, name, plain(given))))
    return world, Amendment(section, world.additions[-1].name)


def removing_action(world: World, name: str, who: Iterable[str] | str | None) -> Amendment:
    return Amendment("actions", world.action(name).name, people(world, who), gain=False)


def people(world: World, names: Iterable[str] | str | None) -> tuple[str, ...]:
    """Those with these names or tags, in cast order; everyone for None."""
    if names is None:
        return tuple(world.characters)
    if isinstance(names, str):
        names = [names]
    found: set[str] = set()
    for name in names:
        found |= world.vocabulary.matching(name, Kind.PERSON) or {world.character(name).name}
    return tuple(sorted(found, key=world.cast_order))
