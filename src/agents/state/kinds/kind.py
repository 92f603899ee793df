"""What each kind of state must say of itself."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import product
from typing import Any, NamedTuple

from agents.language import tree
from agents.language.access import Access
from agents.language.narrator import Narrator
from agents.language.symbols import (
    NUMBER,
    PERSON,
    SECRET,
    THING,
    YES_NO,
    Type,
    Value,
)
from agents.language.tree import Expr
from agents.model.belief import Matter
from agents.model.world import World
from agents.state.data import Cell, StateData
from agents.state.saved_names import (
    SaveSection,
    StartSection,
)

#: Whose, and which of theirs: a cell, less its kind.
Address = tuple[Any, Any]

_MATTER_KINDS = {PERSON: "person", THING: "thing", SECRET: "secret"}


class Kind:
    """Those who reason about the state ask this, and so need not know one kind from another.

    Whatever writes to it tells `StateData.on_write`, with the values that `value` gives.
    """

    #: What `value` may be.
    type: Type = YES_NO
    #: Whether it can change with no effect, and no ending of an action, to say so.
    is_incidental = False
    #: Whether a change to it is flagged in `Person.revised`, and not by an event of its owner's.
    is_of_a_mind = False
    #: Whether a plan's step can change it, and so whether it has a `put`.
    is_planned = True
    sections: tuple[SaveSection, ...] = ()
    starts: tuple[StartSection, ...] = ()

    def value(self, state: StateData, cell: Cell) -> Value:
        raise NotImplementedError

    def key(self, cell: Cell) -> object:
        """The `Access.key` of a write that may be to it."""
        return cell[2]

    def is_written_openly(self, world: World, cell: Cell) -> bool:
        """Whether every change to it is among the `Access`es of some action or event."""
        return not self.is_incidental

    def change(self, before: Value, after: Value) -> float | None:
        """How far a write moved it, where it is a matter of more or less."""
        return after - before if self.type == NUMBER else None

    def words(self, cell: Cell, narrator: Narrator) -> str | None:
        """How a report names it; None to quote the expression that read it."""
        return None

    def describe(self, state: StateData, found: dict[str, Any]) -> None:
        """Add it to the state's JSON, which has an entry for each character, thing and secret."""

    # For a planner, which searches over tuples of what `get` gives

    def find(self, binding: Binding, access: Access) -> Iterable[Address]:
        """All that a read or a write may touch."""
        return product(binding.people(access.subject), [access.key])

    def get(self, state: StateData, cell: Cell) -> Hashable:
        """All that `put` needs, and nothing that would only tell like states apart."""
        found: Hashable = self.value(state, cell)
        return found

    def put(self, state: StateData, cell: Cell, value: Any) -> None:
        raise NotImplementedError

    def weight(self, world: World, cell: Cell) -> int:
        """The work of handling one, beside that of a number."""
        return 1


class Binding(NamedTuple):
    """What is known of an expression's names before any state is."""

    world: World
    who: str
    fillers: tuple[str, ...]
    at: Expr | None = None
    planner: str = ""  # whose mind's eye it is, where ``who`` is a guest or a hearer

    def name(self, expr: Expr | None) -> str | None:
        """Whom or what it means; None if that depends on the state."""
        match expr:
            case tree.Constant():
                name: str | None = expr.value
                return name
            case tree.Local() if expr.slot < len(self.fillers):
                return self.fillers[expr.slot]
            case tree.Context(name="me"):
                return self.who
            case tree.Context(name="here"):
                return self.name(self.at)
        return None

    def names(self, expr: Expr | None, among: Iterable[str]) -> Iterable[str]:
        return among if (name := self.name(expr)) is None else (name,)

    def people(self, expr: Expr | None) -> Iterable[str]:
        return self.names(expr, self.world.characters)

    def matters(self, expr: Expr) -> list[str]:
        """Those that a matter, or a value or whereabouts that can be believed, may be."""
        matters, variable = self.world.matters, getattr(expr, "variable", None)
        if not isinstance(expr, tree.MatterOf | tree.Read | tree.Property | tree.Among):
            return [name for name in self.names(expr, matters) if name in matters]
        subject, toward = self.name(expr.subject), self.name(getattr(expr, "toward", None))
        kind = expr.subject and _MATTER_KINDS.get(expr.subject.type)
        wanted = [(subject, toward)]
        if variable and variable.is_mutual:
            wanted.append((toward, subject))
        return [
            matter.name
            for matter in self.world.derived(_matters_by_sort).get(variable or kind, ())
            if any(a in (None, matter.subject) and b in (None, matter.toward) for a, b in wanted)
        ]


def _matters_by_sort(world: World) -> dict[object, list[Matter]]:
    found: dict[object, list[Matter]] = {}
    for matter in world.matters.values():
        found.setdefault(matter.variable or matter.kind, []).append(matter)
    return found
