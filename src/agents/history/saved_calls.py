"""In a save: what a host keeps for itself, and its calls that wait for the next instant."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from agents.engine.setting import checked, exported
from agents.model.world import World
from agents.scheduling.host import Arrival, Attempt, Call, Host, Move, Values
from agents.state.saved_names import Names, exactly, one_of

#: Gives a line in the world's new names; or None, if the reader that it is given takes none.
Follow = Callable[[Callable[[World, str], object], str], str | None]


def write_host(host: Host) -> Any:
    return {"roaming": sorted(host.roaming), "journeys": host.ends_journeys}


def read_host(data: Any, names: Names) -> Host:
    return Host(frozenset(names.all("character", data["roaming"])), exactly(bool, data["journeys"]))


def write_call(call: Call, world: World) -> Any:
    match call:
        case Values():
            return ["set", exported(world, *call)]
        case Attempt():
            return ["attempt", call.who, call.action, list(call.fillers)]
        case Arrival():
            return ["arrive", call.who]
    return ["move", call.who, call.place]


def read_call(data: Any, names: Names, follow: Follow) -> Call:
    """Raises Gone."""
    kind = one_of(("set", "attempt", "arrive", "move"), data[0])
    if kind == "set":
        return _read_values(data[1], names, follow)
    who = names.need("character", data[1])
    if kind == "attempt":
        fillers = tuple(names.renamed(exactly(str, each)) for each in data[3])
        return Attempt(who, names.need("action", data[2]), fillers)
    return Arrival(who) if kind == "arrive" else Move(who, names.need("place", data[2]))


def _read_values(data: Any, names: Names, follow: Follow) -> Values:
    values = {}
    for old, saved in data.items():
        value = names.renamed(saved) if isinstance(saved, str) else saved
        if name := follow(partial(_check, value), old):
            values[name] = value
    return Values(*checked(names.world, values))


def _check(value: object, world: World, name: str) -> None:
    checked(world, {name: value})
