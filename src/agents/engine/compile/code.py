"""One Python function, as it is being written."""

from __future__ import annotations

import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from itertools import count
from types import FunctionType
from typing import Any, NamedTuple

from agents.model.world import World


class Code:
    def __init__(self, parameters: str) -> None:
        self._parameters = parameters
        self._preamble: dict[str, str] = {}
        self._lines: list[str] = []
        self._depth = 1
        self._namespace: dict[str, object] = {"__builtins__": {}}
        self._constants: dict[int, str] = {}
        self._of_world: dict[str, Callable[[World], object]] = {}
        self._serial = count()

    def constant(self, value: object) -> str:
        """Source for a value: a literal if it is a plain number, and otherwise a made-up name."""
        if value is None or isinstance(value, bool):
            return repr(value)
        if isinstance(value, int | float) and math.isfinite(value):
            return f"({value!r})" if math.copysign(1, value) < 0 else repr(value)
        if id(value) not in self._constants:
            self._constants[id(value)] = name = self.fresh("k")
            self._namespace[name] = value
        return self._constants[id(value)]

    def of_world(self, find: Callable[[World], object]) -> str:
        """Source for a value that depends on the cast or the things, which a host may add to."""
        self._of_world[name := self.fresh("w")] = find
        return name

    def call(self, function: Callable[..., object], *arguments: str) -> str:
        return f"{self.constant(function)}({', '.join(arguments)})"

    def fresh(self, prefix: str = "t") -> str:
        return f"{prefix}{next(self._serial)}"

    def hoist(self, name: str, source: str) -> str:
        """A local that is set once, at the top of the function."""
        self._preamble.setdefault(name, source)
        return name

    def is_hoisted(self, source: str) -> bool:
        return source in self._preamble

    def line(self, source: str) -> None:
        self._lines.append("    " * self._depth + source)

    @contextmanager
    def block(self, header: str) -> Iterator[None]:
        self.line(f"{header}:")
        length = len(self._lines)
        self._depth += 1
        yield
        if len(self._lines) == length:
            self.line("pass")
        self._depth -= 1

    @property
    def source(self) -> str:
        preamble = (f"    {name} = {source}" for name, source in self._preamble.items())
        return "\n".join([f"def run({self._parameters}):", *preamble, *self._lines, "    pass"])

    def template(self) -> _Template:
        exec(compile(self.source, "<compiled world>", "exec"), self._namespace)
        function = self._namespace["run"]
        assert callable(function)
        return _Template(function, self._of_world)


class _Template(NamedTuple):
    function: Callable[..., Any]
    of_world: dict[str, Callable[[World], object]]

    def bound(self, world: World) -> Callable[..., Any]:
        plain = self.function
        if not self.of_world:
            return plain
        own = {name: find(world) for name, find in self.of_world.items()}
        return FunctionType(plain.__code__, plain.__globals__ | own, None, plain.__defaults__)


def compiled(world: World, write: Callable[..., Code], *given: Hashable) -> Callable[..., Any]:
    """What ``write(world, *given)`` writes. It is compiled once for all with the same `rules`."""
    templates = world.rules.derived(_templates)
    if (write, given) not in templates:
        templates[write, given] = write(world, *given).template()
    return templates[write, given].bound(world)


def _templates(world: World) -> dict[Hashable, _Template]:
    return {}
