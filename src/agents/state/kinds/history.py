"""What each character has done, or had refused: how often, and when last."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from contextlib import suppress
from itertools import product
from typing import Any

from agents.language import effects, tree
from agents.language.access import Access
from agents.language.symbols import (
    NUMBER,
    Value,
)
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Address, Binding, Kind
from agents.state.person import (
    NEVER,
    Deed,
    Person,
    deeds,
)
from agents.state.saved_names import (
    Gone,
    Names,
    exactly,
    of_each,
    whole,
)

#: A planner has two cells for each deed, so that a count can be in play without the clock.
COUNT, LATEST = "count", "latest"


class History(Kind):
    """A cell for each character and `Deed`. Its value is the count."""

    type = NUMBER

    def __init__(self) -> None:
        self.sections = (of_each("history", _write_history, _read_history),)

    def value(self, state: StateData, cell: Cell) -> Value:
        return state.people[cell[1]].times(cell[2])

    def key(self, cell: Cell) -> object:
        deed = cell[2]
        return deed if isinstance(deed, str) else deed[1]

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        node, action, people = access.node, str(access.key), binding.people(access.subject)
        entities = [name for name, _ in binding.world.vocabulary.entities.values()]
        if not isinstance(node, tree.History):
            # An effect may touch any deed of the action; a guest has done it with the actor.
            is_effect = isinstance(node, effects.Effect)
            others = entities if is_effect else [*binding.fillers, binding.who]
            done = deeds(action, tuple(others), refused=False)
            return product(people, product((COUNT, LATEST), done))
        part = COUNT if node.measure == "times" else LATEST
        casts = product(*(binding.names(other, entities) for other in node.others))
        asked = [(node.refused, action, *c) if c or node.refused else action for c in casts]
        return product(people, product([part], asked))

    def get(self, state: StateData, cell: Cell) -> Hashable:
        _, who, (part, deed) = cell
        if (record := state.people[who].history.get(deed)) is None:
            return None
        return record[0] if part == COUNT else record[1:]

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        _, who, (part, deed) = cell
        history = state.people[who].history
        record: Any = history.pop(deed, NEVER)
        if value:
            history[deed] = (value, *record[1:]) if part == COUNT else (record[0], *value)


# In a save


def _write_history(state: StateData, me: Person) -> Any:
    return [
        [deed if isinstance(deed, str) else list(deed), times, last, day, today]
        for deed, (times, last, day, today) in me.history.items()
    ]


def _read_history(data: Any, state: StateData, me: Person, names: Names) -> None:
    for saved, times, last, day, today in data:
        with suppress(Gone):
            me.history[_deed(saved, names)] = whole(times), whole(last), whole(day), whole(today)


def _deed(saved: Any, names: Names) -> Deed:
    if isinstance(saved, str):
        return names.need("action", saved)
    refused, action, *others = saved
    cast = (names.find("name", each) or each for each in others)
    return exactly(bool, refused), names.need("action", action), *cast
