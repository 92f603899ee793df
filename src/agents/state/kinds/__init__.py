"""Each kind of state, declared once.

Causes, remedies, `check`, the planner, kept bids, saves and `state` all read this table.
"""

from __future__ import annotations

from typing import Any

from agents.language import tree
from agents.language.access import Access, Aspect
from agents.language.symbols import Variable
from agents.state.data import Cell, StateData
from agents.state.kinds import coming, history, memories, minds, repertoire, values, whereabouts
from agents.state.kinds.kind import Binding, Kind

__all__ = [
    "ALL_KINDS",
    "EVERYTHING",
    "KINDS",
    "OF_A_MIND",
    "Binding",
    "Kind",
    "cells_of",
    "describe",
    "kind_of",
]

_VALUES = values.Values()

#: Of all that an `Access` can name, what is kept in the state. The rest is the clock and the like.
KINDS: dict[Aspect, Kind] = {
    Aspect.PLACE: whereabouts.Places(),
    Aspect.ONSTAGE: whereabouts.Stage(),
    Aspect.DOING: whereabouts.Doings(),
    Aspect.ORDER: whereabouts.Orders(),
    Aspect.WHEREABOUTS: whereabouts.Things(),
    Aspect.REPERTOIRE: repertoire.Repertoires(),
    Aspect.HISTORY: history.History(),
    Aspect.BELIEF: minds.HeldBeliefs(),
    Aspect.SPOKEN: minds.Talks(),
    Aspect.MISLED: minds.FalseWords(),
    Aspect.SAW: minds.Sightings(),
    Aspect.MEMORY: memories.Memories(),
    Aspect.SCHEDULED: coming.Appointments(),
    Aspect.OCCASION: coming.Gatherings(),
}
ALL_KINDS = (_VALUES, *KINDS.values())
OF_A_MIND = frozenset(aspect for aspect, kind in KINDS.items() if kind.is_of_a_mind)

#: Read by a host's code that is given the state. It stands for every cell that a step can write.
EVERYTHING: Cell = Aspect.ANYTHING, None, None


def kind_of(aspect: Variable | Aspect) -> Kind:
    return _VALUES if isinstance(aspect, Variable) else KINDS[aspect]


def cells_of(binding: Binding, access: Access) -> list[Cell]:
    """Every cell that a read or a write may touch."""
    aspect = access.aspect
    if isinstance(aspect, Variable) or aspect in KINDS:
        return [(aspect, whose, which) for whose, which in kind_of(aspect).find(binding, access)]
    is_opaque = aspect is Aspect.ANYTHING and isinstance(access.node, tree.StateCall)
    return [EVERYTHING] if is_opaque else []


def describe(state: StateData) -> dict[str, Any]:
    """As plain data."""
    found: dict[str, Any] = {
        "t": state.now,
        **state.world.calendar.to_json(state.now),
        "facts": {},
        "places": {},
    }
    for section in "characters", "things", "secrets":
        found[section] = {name: {} for name in state.born(section)}
    for kind in ALL_KINDS:
        kind.describe(state, found)
    if state.called:
        found["called"] = dict(state.called.names)
    return found
