"""A: which actions each character has."""

from __future__ import annotations

from collections.abc import Hashable
from itertools import compress
from typing import Any

from agents.language.symbols import (
    Value,
)
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Kind
from agents.state.person import (
    Repertoire,
)
from agents.state.saved_names import (
    Names,
    SaveSection,
    StartSection,
    exactly,
)


class Repertoires(Kind):
    """A cell for each character and action."""

    def __init__(self) -> None:
        self.sections = (SaveSection("actions", _write_actions, _read_actions),)
        self.starts = (StartSection("actions", _first_actions, _follow_actions),)

    def value(self, state: StateData, cell: Cell) -> Value:
        _, who, action = cell
        return state.people[who].repertoire.held(state.now)[state.world.actions[action].index]

    def change(self, before: Value, after: Value) -> float | None:
        return float(after - before)

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        for name, entry in found["characters"].items():
            entry["actions"] = state.actions(name)

    def get(self, state: StateData, cell: Cell) -> Hashable:
        _, who, action = cell
        repertoire, index = state.people[who].repertoire, state.world.actions[action].index
        return repertoire.for_good[index], repertoire.whiles.get(index)

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        _, who, action = cell
        person, index = state.people[who], state.world.actions[action].index
        for_good, whiles = list(person.repertoire.for_good), dict(person.repertoire.whiles)
        for_good[index], whiles[index] = value
        person.repertoire = Repertoire(tuple(for_good), {i: w for i, w in whiles.items() if w})


# In a save


def _write_actions(state: StateData) -> Any:
    """All are listed, so that one that is new can be told from one that was lost."""
    actions = list(state.world.actions)

    def own(repertoire: Repertoire) -> Any:
        held = zip(actions, repertoire.for_good, strict=True)
        whiles = {actions[index]: list(lasting) for index, lasting in repertoire.whiles.items()}
        return {"has": [name for name, has in held if has], "for a while": whiles}

    return {"all": actions, "of": {name: own(me.repertoire) for name, me in state.people.items()}}


def _read_actions(data: Any, state: StateData, names: Names) -> None:
    actions, known = state.world.actions, set(names.all("action", data["all"]))
    for who, own in names.each("character", data["of"]):
        me, held = state.people[who], set(names.all("action", own["has"]))
        starts = zip(actions, me.repertoire.for_good, strict=True)
        me.repertoire = Repertoire(
            tuple(name in held if name in known else start for name, start in starts),
            {
                actions[name].index: (exactly(bool, has), exactly(int, until))
                for name, (has, until) in names.each("action", own["for a while"])
            },
        )


def _first_actions(state: StateData, start: StateData) -> Any:
    actions = state.world.actions
    return {
        name: list(compress(actions, was.repertoire.for_good)) for name, was in start.people.items()
    }


def _follow_actions(data: Any, state: StateData, start: StateData, names: Names) -> bool:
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
    return False
