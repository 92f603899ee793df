"""A state as plain data by name, and back again: into the same world, or an edited one.

Later releases must read what this one writes. So fields are written one by one, never as a record
happens to hold them, and nothing is stored by slot or that only serves a cache.
"""

from __future__ import annotations

from typing import Any, TypeVar

from agents.model.world import World
from agents.state.amending import keep_dormant
from agents.state.data import StateData
from agents.state.saving import beliefs, characters, omega
from agents.state.saving.names import Names

__all__ = ["Names", "read_state", "transplant", "write_state"]

S = TypeVar("S", bound=StateData)

SECTIONS = (*omega.SECTIONS, *characters.SECTIONS, *beliefs.SECTIONS)


def write_state(state: StateData) -> dict[str, Any]:
    return {section.key: section.write(state) for section in SECTIONS}


def read_state(data: dict[str, Any], kind: type[S], names: Names) -> S:
    """What is not in ``data`` has its start. Ill-formed data raises one of `names.DAMAGE`."""
    state = kind(names.world)
    for section in SECTIONS:
        section.read(data[section.key], state, names)
    return state


def transplant(state: S, world: World) -> S:
    """The same state in its world with other additions, of which the new ones are dormant."""
    moved = read_state(write_state(state), type(state), Names(world))
    had = {id(each) for each in state.world.additions}
    keep_dormant(moved, (each for each in world.additions if id(each) not in had))
    return moved
