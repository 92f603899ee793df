"""YAML to model, with a position on everything and all of a file's errors at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

from agents.arguments import public
from agents.loading.dicts import source_of_dict
from agents.loading.document import read_source, source_of
from agents.loading.shipped import find_world
from agents.loading.world import read_world
from agents.model.world import World

__all__ = ["from_dict", "load", "loads"]

Functions = Mapping[str, Callable[..., object]]


@public
def load(path: str | PathLike[str], *, functions: Functions | None = None) -> World:
    """Read a world file, or a shipped world by its name. Raises `WorldError`.

    ``functions`` are a game's own predicates and numbers, for expressions to call by name.
    """
    found = find_world(Path(path))
    source, warnings = read_source(found)
    return read_world(source, functions or {}, warnings, found)


@public
def loads(text: str, *, functions: Functions | None = None, name: str = "<text>") -> World:
    """Read a world from its text. Errors give ``name`` as the file."""
    return read_world(source_of(name, text), functions or {})


@public
def from_dict(mapping: Mapping[str, object], *, functions: Functions | None = None) -> World:
    """Read a world from dicts, lists, strings and numbers, shaped as the file would be.

    A callable ``f(state, option)`` may stand for a condition, a number or an effect.
    """
    source = source_of_dict(mapping)
    world = read_world(source, functions or {})
    source.check_callables_are_used()
    return world
