"""The sections of a save that belong to no one character."""

from __future__ import annotations

from contextlib import suppress
from typing import Any
from zlib import crc32

from agents.language.symbols import Owner
from agents.language.text import Text
from agents.model.world import World
from agents.state.data import Direction, StateData
from agents.state.saving.names import Gone, Names, SaveSection, exactly, one_of, whole, write_values

_ENTITIES = {"places": Owner.PLACE, "things": Owner.THING, "secrets": Owner.SECRET}
_VERBS = ("interrupt", "rethinks", "move", "leaves", "enters", "must", "end")


def _read_time(data: Any, state: StateData, names: Names) -> None:
    state.now = whole(data)


def _write_facts(state: StateData) -> Any:
    world, facts_of = state.world, state.facts_of
    return {"world": write_values(world, Owner.WORLD, state.facts)} | {
        section: {
            name: write_values(world, owner, facts_of[name]) if facts_of[name] else {}
            for name in getattr(world, section)
            if name
        }
        for section, owner in _ENTITIES.items()
    }


def _read_facts(data: Any, state: StateData, names: Names) -> None:
    names.fill(state.facts, Owner.WORLD, data["world"])
    for section, owner in _ENTITIES.items():
        for name, facts in names.each(section[:-1], data[section]):
            names.fill(state.facts_of[name], owner, facts)


def _write_things(state: StateData) -> Any:
    return {name: list(where) for name, where in state.whereabouts.items()}


def _read_things(data: Any, state: StateData, names: Names) -> None:
    for name, (place, holder) in names.each("thing", data):
        with suppress(Gone):
            state.whereabouts[name] = names.maybe("place", place), names.maybe("character", holder)


def _write_luck(state: StateData) -> Any:
    events = {name[1:]: count for name, count in state.draws.items() if name[0] == "\0"}
    people = {name: count for name, count in state.draws.items() if name[0] != "\0"}
    return {"seed": state.seed, "characters": people, "events": events}


def _read_luck(data: Any, state: StateData, names: Names) -> None:
    state.seed = exactly(int, data["seed"])
    state.draws = {
        name: whole(count) for name, count in names.each("character", data["characters"])
    }
    for name, count in data["events"].items():
        state.draws[f"\0{names.renamed(name)}"] = whole(count)


def _texts(world: World) -> dict[Text, tuple[str, int]]:
    """Names each text that has variants by a hash of its first, and how many alike precede it."""
    found: dict[Text, tuple[str, int]] = {}
    counts: dict[str, int] = {}
    for node in (node for root in world.roots() for node in root.walk()):
        if isinstance(node, Text) and len(node.variants) > 1 and node not in found:
            words = f"{len(node.variants)}: {crc32(node.span.text.encode(errors='replace')):08x}"
            counts[words] = counts.get(words, -1) + 1
            found[node] = words, counts[words]
    return found


def _write_wording(state: StateData) -> Any:
    texts, variants = state.world.derived(_texts), state.variants
    return {
        "decks": [
            [*texts[text], who, list(order), roll]
            for (text, who), (order, roll) in variants.decks.items()
            if text in texts
        ],
        "heard": [
            [*texts[text], where, list(heard)]
            for where, told in variants.heard.items()
            for text, heard in told.items()
            if text in texts
        ],
    }


def _read_wording(data: Any, state: StateData, names: Names) -> None:
    """A text that has been rewritten starts afresh, which is no loss."""
    texts = {name: text for text, name in state.world.derived(_texts).items()}
    for words, nth, who, order, roll in data["decks"]:
        if (text := texts.get((words, nth))) and sorted(order) == [*range(len(text.variants))]:
            deck = tuple(map(whole, order)), whole(roll)
            state.variants.decks[text, who and names.find("name", who)] = deck
    for words, nth, where, heard in data["heard"]:
        if text := texts.get((words, nth)):
            here = state.variants.heard.setdefault(where and names.find("name", where), {})
            here[text] = tuple(map(whole, heard))


def _write_directions(state: StateData) -> Any:
    return [[each.verb, each.who, each.argument, list(each.fillers)] for each in state.directions]


def _read_directions(data: Any, state: StateData, names: Names) -> None:
    for verb, who, argument, fillers in data:
        with suppress(Gone):
            verb = one_of(_VERBS, verb)
            what = (
                names.need("action", argument) if verb == "must" else names.maybe("name", argument)
            )
            cast = tuple(names.maybe("name", each) for each in fillers)
            state.directions.append(Direction(verb, names.maybe("character", who), what, cast))


def _read_dormant(data: Any, state: StateData, names: Names) -> None:
    added = {(each.section, each.name) for each in state.world.additions}
    state.dormant = frozenset(added & {(section, names.renamed(name)) for section, name in data})


SECTIONS = (
    SaveSection("t", lambda state: state.now, _read_time),
    SaveSection("facts", _write_facts, _read_facts),
    SaveSection("things", _write_things, _read_things),
    SaveSection("luck", _write_luck, _read_luck),
    SaveSection("wording", _write_wording, _read_wording),
    SaveSection("directions", _write_directions, _read_directions),
    SaveSection("dormant", lambda s: sorted(map(list, s.dormant)), _read_dormant),
)
