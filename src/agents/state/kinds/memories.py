"""What each character remembers."""

from __future__ import annotations

from collections.abc import Hashable
from contextlib import suppress
from typing import Any

from agents.language.narrator import Narrator
from agents.language.symbols import NUMBER, Value
from agents.model.world import World
from agents.state.data import Cell, StateData
from agents.state.kinds.kind import Kind
from agents.state.person import Person
from agents.state.recollection import HeldMemory, Recollection, feeling_about, name_and_other
from agents.state.saved_names import Gone, Names, exactly, number, of_each, whole


class Memories(Kind):
    """Its value is a count: of a memory by name, of those about one other, or of those gained then.

    So which of theirs a cell is, is a name, a name and an other, or those and a time.
    Fading is no write and no cause, so it does not make them incidental.
    """

    type = NUMBER

    def __init__(self) -> None:
        self.sections = (of_each("memories", _write, _read)._replace(is_optional=True),)

    def value(self, state: StateData, cell: Cell) -> Value:
        _, who, which = cell
        wanted = (which,) if isinstance(which, str) else which
        held = state.people[who].memories.held(state.now)
        return float(sum(each[: len(wanted)] == wanted for each in held))

    def key(self, cell: Cell) -> object:
        return name_and_other(cell[2])[0]

    def words(self, cell: Cell, narrator: Narrator) -> str:
        _, who, which = cell
        name, other = name_and_other(which)
        about = f" ({narrator.name(other)})" if other else ""
        return f"{narrator.name(who)} remembers {name}{about}"

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        for name, entry in found["characters"].items():
            entry["memories"] = state.memories(name)

    def get(self, state: StateData, cell: Cell) -> Hashable:
        held = state.people[cell[1]].memories.held(state.now)
        return tuple(each.frozen(state.now) for each in held if each.name == cell[2])

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        person = state.people[cell[1]]
        others = [each for each in person.memories.held(state.now) if each.name != cell[2]]
        # In one order, so that the sums do not depend on which cell was put last.
        person.memories = Recollection(sorted([*others, *value], key=lambda each: each.name))

    def weight(self, world: World, cell: Cell) -> int:
        return 5


def _write(state: StateData, me: Person) -> Any:
    return [
        [
            each.name,
            each.other,
            each.t,
            each.text,
            {v.name: amount for (v, _), amount in each.amounts},
        ]
        for each in me.memories.held(state.now)
    ]


def _read(data: Any, state: StateData, me: Person, names: Names) -> None:
    held = []
    for saved in exactly(list, data):
        with suppress(Gone):
            held.append(_read_one(saved, state.world, names))
    me.memories = Recollection(held)


def _read_one(saved: Any, world: World, names: Names) -> HeldMemory:
    """It keeps its words and its amounts, and lasts as long as the world now says."""
    name, other, t, text, amounts = saved
    memory = world.memories[names.need("memory", name)]
    if other is not None and (other := names.find("name", other)) is None:
        names.drop(f"a memory of `{saved[1]}`")
        raise Gone
    felt = {variable.name: variable for variable in memory.feelings}
    kept = []
    for feeling, amount in exactly(dict, amounts).items():
        if variable := felt.get(names.renamed(feeling)):
            kept.append((feeling_about(variable, other), number(amount)))
        else:
            names.drop(f"what `{name}` adds to `{feeling}`")
    steps_down = memory.steps_down(whole(t), world.calendar)
    return HeldMemory(memory.name, other, t, exactly(str, text), tuple(kept), steps_down)
