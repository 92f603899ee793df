"""Where people and things are, and what people are doing or have been told to do."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import product
from typing import Any

from agents.language import tree
from agents.language.access import Access
from agents.language.symbols import (
    ACTION,
    PERSON,
    PLACE,
    Collection,
    Value,
)
from agents.state.data import Cell, Direction, StateData
from agents.state.kinds.kind import Address, Binding, Kind
from agents.state.person import (
    Person,
)
from agents.state.saved_names import (
    Gone,
    Names,
    SaveSection,
    StartSection,
    exactly,
    of_each,
    one_of,
    write_option,
)
from agents.state.stage import place_of, set_onstage


class _OfPeople(Kind):
    """A cell for each character."""

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        node = access.node
        if isinstance(node, tree.Among) and node.collection.member == PERSON:
            return product(binding.people(node.subject), [None])
        if getattr(node, "collection", None) in (Collection.PEOPLE, Collection.PEOPLE_HERE):
            return ((name, None) for name in binding.world.characters if name != binding.who)
        return product(binding.people(access.subject), [None])


class Places(_OfPeople):
    type = PLACE
    is_incidental = True

    def __init__(self) -> None:
        self.sections = (of_each("presence", _write_presence, _read_presence),)
        self.starts = (StartSection("presence", _first_presence, _follow_presence),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].place

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        for name, entry in found["characters"].items():
            person = state.people[name]
            entry["place"], entry["doing"] = person.place or None, person.doing
            entry["offstage"] = not person.onstage

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        person = state.people[cell[1]]
        state.put(person, value)
        if state.imaginer:
            person.outlook = person.outlook._replace(place=value)


class Stage(_OfPeople):
    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].onstage

    def get(self, state: StateData, cell: Cell) -> Hashable:
        """None for one who is onstage; otherwise where they would enter."""
        person = state.people[cell[1]]
        return None if person.onstage else person.last_place

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        person = state.people[cell[1]]
        if value is not None:
            person.last_place = value
        if person.onstage != (value is None):
            person.onstage = value is None
            person.outlook = person.outlook._replace(onstage=person.onstage)
            state.onstage = [name for name, each in state.people.items() if each.onstage]


class Doings(_OfPeople):
    """It is the scheduler's, and so its writes are the log's `start`s and endings."""

    type = ACTION
    is_incidental, is_planned = True, False

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].doing


class Orders(Kind):
    """By action: a `must` that effects have given, until the scheduler takes it."""

    is_planned = False

    def __init__(self) -> None:
        self.sections = (SaveSection("directions", _write_directions, _read_directions),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return any(each[:3] == ("must", *cell[1:]) for each in state.directions)

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        return ()


class Things(Kind):
    """A thing's value is where it lies and who holds it."""

    def __init__(self) -> None:
        self.sections = (SaveSection("things", _write_things, _read_things),)
        self.starts = (StartSection("things", _unmoved_things, _follow_things),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.whereabouts[cell[1]]

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        for entry in found["characters"].values():
            entry["holds"] = []
        for name, entry in found["things"].items():
            _, holder = state.whereabouts[name]
            entry["place"], entry["holder"] = place_of(state, name) or None, holder
            if holder:
                found["characters"][holder]["holds"].append(name)

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        subject = access.node.subject if isinstance(access.node, tree.Among) else access.subject
        return product(binding.names(subject, binding.world.things), [None])

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        state.whereabouts[cell[1]] = value


# In a save

_VERBS = ("interrupt", "rethinks", "move", "leaves", "enters", "must", "end")


def _write_presence(state: StateData, me: Person) -> Any:
    doing = me.pursuit and write_option(me.pursuit)
    return {"place": me.place, "last": me.last_place, "onstage": me.onstage, "doing": doing}


def _read_presence(data: Any, state: StateData, me: Person, names: Names) -> None:
    """One whose place is gone is where they would start."""
    set_onstage(state, me, exactly(bool, data["onstage"]))
    with suppress(Gone):
        if me.onstage:
            state.put(me, names.maybe("place", data["place"]))
        me.last_place = names.need("place", data["last"])
        me.pursuit = data["doing"] and names.option(data["doing"])


def _first_presence(state: StateData, start: StateData) -> Any:
    return {name: [was.last_place, was.onstage] for name, was in start.people.items()}


def moves(unchanged: Any, saved: Any, start: StateData, names: Names) -> dict[str, str | None]:
    """For `Names.moved`. Being onstage is one value, and their place another."""
    found = {}
    for who, (first_place, was_onstage) in exactly(dict, unchanged["presence"]).items():
        if (name := names.find("character", who)) is None or who not in saved["presence"]:
            continue
        now, new = saved["presence"][who], start.people[name]
        onstage = new.onstage if now["onstage"] == was_onstage else now["onstage"]
        place = now["place" if now["onstage"] else "last"]  # None for a traveller
        old = None if place is None else names.find("place", place)
        wanted = new.last_place if place == first_place else old
        if onstage != now["onstage"] or (onstage and wanted != old):
            found[name] = (new.last_place if wanted is None else wanted) if onstage else None
    return found


def _follow_presence(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    for who, (place, _) in names.each("character", data):
        me = state.people[who]
        if not me.onstage and me.last_place == names.find("place", place):
            me.last_place = start.people[who].last_place  # where they will enter
    for who, place in names.moved.items():
        set_onstage(state, state.people[who], place is not None)
        state.put(state.people[who], place)
    return bool(names.moved)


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


def _write_things(state: StateData) -> Any:
    return {name: list(where) for name, where in state.whereabouts.items()}


def _read_things(data: Any, state: StateData, names: Names) -> None:
    for name, (place, holder) in names.each("thing", data):
        with suppress(Gone):
            state.whereabouts[name] = names.maybe("place", place), names.maybe("character", holder)


def _unmoved_things(state: StateData, start: StateData) -> Any:
    things = state.whereabouts.items()
    return {name: list(where) for name, where in things if where == start.whereabouts[name]}


def _follow_things(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    before = state.whereabouts.copy()
    for name, (place, holder) in names.each("thing", data):
        old = place and names.find("place", place), holder and names.find("character", holder)
        if state.whereabouts[name] == old:
            state.whereabouts[name] = start.whereabouts[name]
    return state.whereabouts != before
