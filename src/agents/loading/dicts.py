"""Python's dicts and lists as a source: positions are key paths, and values may be callables."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from typing import Any

import yaml

from agents.diagnostics import Position, Problem, Source, Span, WorldError, mistake
from agents.language.effects import HostEffect
from agents.language.symbols import NUMBER, PLACE, YES_NO, Scope, Type
from agents.language.tree import Constant, Context, Expr, Local, StateCall
from agents.loading.document import source_of
from agents.loading.document.compose import MAX_NODES
from agents.loading.nodes import Node, Scalar

KeyPath = tuple[str | int, ...]
_NAME = "<dict>"
_PLACES = "A function can be a means, a weight, a base, an effect, or another condition or number."


@dataclass(frozen=True, eq=False, repr=False)
class DictSource(Source):
    """The data written out as YAML, with each callable's name in its place."""

    callables: dict[KeyPath, Callable[..., object]] = field(default_factory=dict)
    #: Those that have been read as an expression or an effect.
    used: set[KeyPath] = field(default_factory=set)

    @cached_property
    def _paths(self) -> list[tuple[tuple[int, int], KeyPath]]:
        root = yaml.compose(self.text, yaml.SafeLoader)
        return list(_starts(root, ())) if root else []

    def path(self, line: int, column: int) -> KeyPath:
        index = bisect_right(self._paths, (line, column), key=lambda each: each[0])
        return self._paths[index - 1][1] if index and (line, column) != (1, 1) else ()

    def where(self, line: int, column: int) -> str:
        return f"{self.name}: {_show(self.path(line, column))}".removesuffix(": ")

    @cached_property
    def callable_at(self) -> dict[tuple[int, int], KeyPath]:
        """By line and column. A key has the same path as its value, and comes first."""
        last = {path: start for start, path in self._paths if path in self.callables}
        return {start: path for path, start in last.items()}

    def check_callables_are_used(self) -> None:
        if not self.callables:  # finding where they are takes a second reading
            return
        for start, path in self.callable_at.items():
            if path not in self.used:
                raise mistake("a function cannot stand here", Position(self, *start), _PLACES)


def _starts(node: yaml.Node, path: KeyPath) -> Iterator[tuple[tuple[int, int], KeyPath]]:
    if isinstance(node, yaml.MappingNode) and node.value:
        for key, value in node.value:
            yield from _starts(key, (*path, str(key.value)))
            yield from _starts(value, (*path, str(key.value)))
    elif isinstance(node, yaml.SequenceNode) and node.value:
        for index, item in enumerate(node.value):
            yield (item.start_mark.line + 1, item.start_mark.column - 1), (*path, index)  # its dash
            yield from _starts(item, (*path, index))
    else:
        yield (node.start_mark.line + 1, node.start_mark.column + 1), path


def _show(path: KeyPath) -> str:
    return "".join(f"[{key}]" if isinstance(key, int) else f".{key}" for key in path)[1:]


class _Dumper(yaml.SafeDumper):
    """Quotes every string, so that none is taken for a slip of the keyboard."""


_Dumper.add_representer(
    str, lambda dumper, text: dumper.represent_scalar("tag:yaml.org,2002:str", text, style='"')
)
_Dumper.add_representer(type(None), lambda d, _: d.represent_scalar("tag:yaml.org,2002:null", "~"))


def plain(data: object, on_callable: Callable[[Any, KeyPath], object] = lambda f, _: f) -> Any:
    """A copy made of built-in types, NumPy's numbers and arrays included. Raises WorldError."""
    nodes = count()

    def convert(value: Any, path: KeyPath) -> object:
        if next(nodes) > MAX_NODES or len(path) > 100:
            raise _unfit(path[:6], "it is too large, or contains itself")
        if isinstance(value, Mapping):
            keys = (convert(key, path) for key in value)
            pairs = zip(keys, value.values(), strict=True)
            return {key: convert(each, (*path, str(key))) for key, each in pairs}
        if isinstance(value, list | tuple):
            return [convert(each, (*path, index)) for index, each in enumerate(value)]
        if callable(value):
            return on_callable(value, path)
        if hasattr(value, "tolist"):
            return convert(value.tolist(), path)
        if type(value) not in _Dumper.yaml_representers:
            raise _unfit(path, f"this is a {type(value).__name__}")
        return value

    return convert(data, ())


def _unfit(path: KeyPath, cause: str) -> WorldError:
    message = f"a world holds only dicts, lists, text and numbers, and at `{_show(path)}` {cause}"
    return WorldError(Problem(message))


def source_of_dict(mapping: Mapping[str, object]) -> DictSource:
    callables: dict[KeyPath, Callable[..., object]] = {}

    def name(function: Any, path: KeyPath) -> str:
        callables[path] = function
        named = getattr(function, "func", function)  # a `partial` has no name of its own
        return str(getattr(named, "__name__", type(named).__name__))

    data = plain(dict(mapping), name)
    text = yaml.dump(data, Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=2**30)
    source = source_of(_NAME, text)
    return DictSource(source.name, source.text, source.typed, callables)


def read_callable(node: Node, scope: Scope, wanted: Type | None) -> StateCall | None:
    """The call that a node stands for, if a callable was given in its place."""
    source, position = node.position.source, node.position
    if not (isinstance(source, DictSource) and source.callables and isinstance(node, Scalar)):
        return None
    if (path := source.callable_at.get((position.line, position.column))) is None:
        return None
    if wanted not in (None, NUMBER, YES_NO):
        raise mistake(f"a function cannot give {wanted}", position, _PLACES)
    source.used.add(path)
    span = Span.of(node.phrase)
    has_place = scope.actor and scope.here
    arguments: list[Expr] = [
        Context(span, PLACE, "here") if has_place else Constant(span, PLACE, None),
        Context(span, NUMBER, "travel") if has_place else Constant(span, NUMBER, 0.0),
        *(Local(span, type, slot) for slot, (_, type) in enumerate(scope.locals)),
    ]
    action = str(path[1]) if str(path[0]).lower() == "actions" else None
    function = source.callables[path]
    return StateCall(span, wanted or NUMBER, function, tuple(arguments), action, scope)


def read_host_effect(node: Node, scope: Scope) -> HostEffect | None:
    call = read_callable(node, scope, YES_NO)
    return HostEffect(call.span, call) if call else None
