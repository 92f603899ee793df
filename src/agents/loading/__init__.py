"""YAML to model, with a position on everything and all of a file's errors at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from os import PathLike
from pathlib import Path

import yaml

from agents.arguments import public
from agents.diagnostics import Problem, WorldError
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


class _Dumper(yaml.SafeDumper):
    """Quotes every string, so that none is taken for a slip of the keyboard."""


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, style='"')
)
_Dumper.add_representer(type(None), lambda d, _: d.represent_scalar("tag:yaml.org,2002:null", "~"))
_Dumper.add_multi_representer(dict, _Dumper.represent_dict)


@public
def from_dict(mapping: Mapping[str, object], *, functions: Functions | None = None) -> World:
    """Read a world from plain dicts, lists, strings and numbers, shaped as the file would be."""
    try:
        text = yaml.dump(
            dict(mapping), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30
        )
    except (yaml.YAMLError, RecursionError) as error:
        message = f"a world holds only dicts, lists, text and numbers: {error}"
        raise WorldError(Problem(message)) from None
    return loads(text, functions=functions, name="<dict>")
