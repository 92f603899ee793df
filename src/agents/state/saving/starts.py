"""How an edit of a start reaches a save: whatever still had its old start takes the new one.

``start`` is always the state in which the story would begin.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from agents.language.symbols import Owner, Value, Variable
from agents.model.world import World
from agents.state.data import StateData
from agents.state.saving.names import Names, exactly
from agents.state.stage import set_onstage

#: What each kind of variable belongs to. The world's own belong to nobody, and are under "".
_BEARERS = {
    Owner.MOTIVE: "character",
    Owner.STAT: "character",
    Owner.PLACE: "place",
    Owner.THING: "thing",
    Owner.SECRET: "secret",
}


def write_unchanged(state: StateData, start: StateData) -> dict[str, Any]:
    """With the values themselves, so that one that is edited by hand is seen to have changed."""
    people = [(me, start.people[name]) for name, me in state.people.items()]
    variables = state.world.variables
    return {
        "values": {
            owner.value: {v.name: _same_values(v, state, start) for v in variables[owner]}
            for owner in (Owner.WORLD, *_BEARERS)
        },
        "relations": {v.name: _same_relations(v, state, start) for v in variables[Owner.RELATION]},
        "things": {
            name: list(where)
            for name, where in state.whereabouts.items()
            if where == start.whereabouts[name]
        },
        "presence": {me.name: [was.last_place, was.onstage] for me, was in people},
        "actions": {me.name: _held(state.world, was.repertoire.for_good) for me, was in people},
        "beliefs but": {
            me.name: sorted(
                matter
                for matter in me.beliefs.keys() | was.beliefs.keys()
                if me.beliefs.get(matter) != was.beliefs.get(matter)
            )
            for me, was in people
        },
    }


def _same_values(variable: Variable, state: StateData, start: StateData) -> dict[str, Value]:
    world, bearer = state.world, _BEARERS.get(variable.owner)
    return {
        whose: value
        for whose in (filter(None, getattr(world, f"{bearer}s")) if bearer else [""])
        if (value := state.fetch(variable, whose, None)) == start.fetch(variable, whose, None)
    }


def _same_relations(variable: Variable, state: StateData, start: StateData) -> dict[str, Any]:
    """Of those that a save holds. Any other has always had its start."""
    return {
        who: {
            toward: value
            for toward, value in me.relations[variable.slot].items()
            if value == start.fetch(variable, who, toward)
        }
        for who, me in state.people.items()
    }


def _held(world: World, for_good: tuple[bool, ...]) -> list[str]:
    return [name for name, has in zip(world.actions, for_good, strict=True) if has]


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


def follow(unchanged: Any, state: StateData, start: StateData, names: Names) -> bool:
    """Give ``state``, as it was read, the new starts. Returns whether any is another."""
    values = [*_stale_values(unchanged, state, start, names)]
    for cell in values:
        state.store(*cell, start.fetch(*cell))
    _follow_actions(unchanged["actions"], state, start, names)
    _follow_presence(unchanged["presence"], state, start, names)
    has_moved = _follow_things(unchanged["things"], state, start, names)
    is_revised = _follow_beliefs(unchanged["beliefs but"], state, start, names)
    return bool(values or names.moved or has_moved or is_revised)


def _stale_values(
    unchanged: Any, state: StateData, start: StateData, names: Names
) -> Iterator[tuple[Variable, str, str | None]]:
    for variable, whose, toward, old in _listed_values(unchanged, names):
        new, now = (each.fetch(variable, whose, toward) for each in (start, state))
        if now != new and now == names.value(variable, old, now):
            yield variable, whose, toward


def _listed_values(unchanged: Any, names: Names) -> Iterator[tuple[Variable, str, str | None, Any]]:
    for owner in (Owner.WORLD, *_BEARERS):
        for name, values in names.each(owner.value, unchanged["values"][owner.value]):
            bearer = _BEARERS.get(owner)
            for whose, old in names.each(bearer, values) if bearer else values.items():
                yield names.variables[owner][name], whose, None, old
    for name, values in names.each("relation", unchanged["relations"]):
        for whose, own in names.each("character", values):
            for toward, old in names.each("character", own):
                yield names.variables[Owner.RELATION][name], whose, toward, old


def _follow_things(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    before = state.whereabouts.copy()
    for name, (place, holder) in names.each("thing", data):
        old = place and names.find("place", place), holder and names.find("character", holder)
        if state.whereabouts[name] == old:
            state.whereabouts[name] = start.whereabouts[name]
    return state.whereabouts != before


def _follow_presence(data: Any, state: StateData, start: StateData, names: Names) -> None:
    for who, (place, _) in names.each("character", data):
        me = state.people[who]
        if not me.onstage and me.last_place == names.find("place", place):
            me.last_place = start.people[who].last_place  # where they will enter
    for who, place in names.moved.items():
        set_onstage(state, state.people[who], place is not None)
        state.put(state.people[who], place)


def _follow_actions(data: Any, state: StateData, start: StateData, names: Names) -> None:
    """What a host has added was given to whom it chose, and has no start in the file."""
    added = {each.name for each in state.world.additions if each.section == "actions"}
    for who, saved in names.each("character", data):
        me, had = state.people[who], set(names.all("action", saved))
        held, new = me.repertoire.for_good, start.people[who].repertoire.for_good
        for_good = tuple(
            starts_with if has == (name in had) and name not in added else has
            for name, has, starts_with in zip(state.world.actions, held, new, strict=True)
        )
        me.repertoire = me.repertoire._replace(for_good=for_good)


def _follow_beliefs(data: Any, state: StateData, start: StateData, names: Names) -> bool:
    """``data`` has the matters in which someone has come to believe anything else."""
    is_revised = False
    for who, saved in names.each("character", data):
        me, changed = state.people[who], set(names.all("matter", saved))
        beliefs = {
            matter: belief
            for matter, belief in start.people[who].beliefs.items()
            if matter not in changed
        }
        beliefs |= {matter: belief for matter, belief in me.beliefs.items() if matter in changed}
        if beliefs != me.beliefs:
            me.beliefs, is_revised = beliefs, True
    return is_revised
