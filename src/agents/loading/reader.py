"""Reads nodes as the shapes a format expects, collecting errors so that all come at once."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import ParamSpec, TypeVar

from agents.diagnostics import Position, Problem, WorldError, did_you_mean, listed, mistake
from agents.language.names import fold
from agents.language.symbols import TRUTHS
from agents.loading.nodes import Mapping, Node, Scalar, Sequence

T = TypeVar("T")
P = ParamSpec("P")
Fields = dict[str, Node]


def is_empty(node: Node | None) -> bool:
    return node is None or (isinstance(node, Scalar) and node.is_empty)


def items(node: Node | None) -> list[Node]:
    """A list; one bare item will do."""
    if isinstance(node, Sequence):
        return node.items
    return [] if node is None or is_empty(node) else [node]


def scalar(node: Node, what: str) -> Scalar:
    if isinstance(node, Scalar) and not node.is_empty:
        return node
    found = {Scalar: "nothing", Sequence: "a list", Mapping: "a `key: value`"}[type(node)]
    raise mistake(f"expected {what} here, but found {found}", node.position)


def yes_or_no(node: Node) -> bool:
    text = scalar(node, "yes or no").text
    if fold(text) not in TRUTHS:
        raise mistake(f"expected yes or no here, not `{text}`", node.position)
    return TRUTHS[fold(text)]


def one_of(node: Node, words: Collection[str]) -> str:
    choices = listed((f"`{word}`" for word in words), "or")
    text = scalar(node, choices).text
    if fold(text) not in words:
        raise mistake(f"expected {choices}, not `{text}`", node.position, did_you_mean(text, words))
    return fold(text)


def parsed(node: Node, what: str, parse: Callable[[str], T]) -> T:
    """By a parser that raises ValueError, such as those of `clock`."""
    try:
        return parse(scalar(node, what).text)
    except ValueError as error:
        raise mistake(str(error), node.position) from None


class Reader:
    def __init__(self, problems: Collection[Problem] = ()) -> None:
        self.problems = list(problems)

    def error(self, message: str, position: Position, hint: str | None = None) -> None:
        self.problems.append(Problem(message, position, hint))

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Note an error in the block, and carry on after it."""
        try:
            yield
        except WorldError as error:
            self.problems += error.problems

    def attempt(self, read: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T | None:
        with self.guard():
            return read(*args, **kwargs)
        return None

    def optional(self, node: Node | None, read: Callable[[Node], T], default: T) -> T:
        if node is not None:
            with self.guard():
                return read(node)
        return default

    def each(self, node: Node | None, read: Callable[[Node], T]) -> tuple[T, ...]:
        """The items of a list that can be read."""
        found = (self.attempt(read, item) for item in items(node))
        return tuple(item for item in found if item is not None)

    def entries(self, node: Node | None, what: str) -> list[tuple[Scalar, Node]]:
        """`name: value` pairs with names of the writer's own. A list of names will do."""
        pairs: list[tuple[Scalar, Node]] = []
        for item in items(node):
            if isinstance(item, Mapping):
                pairs += item.pairs
            elif isinstance(item, Scalar) and ":" not in item.text:
                pairs.append((item, Scalar("", item.position, item.last_line)))
            else:
                self.error(f"expected {what} here, each as `name: …`", item.position)
        return self._unrepeated(pairs)

    def fields(self, node: Node | None, keys: Collection[str], what: str) -> Fields:
        """`key: value` pairs with the format's keys. Those left empty are left out."""
        if node is None or is_empty(node):
            return {}
        if not isinstance(node, Mapping):
            hint = f"Its keys are {listed(keys)}."
            self.error(f"{what} is written as `key: value` lines", node.position, hint)
            return {}
        found = {}
        for key, value in self._unrepeated(node.pairs):
            if fold(key.text) not in keys:
                hint = did_you_mean(key.text, keys) or f"Its keys are {listed(keys)}."
                self.error(f"{what} has no key `{key.text}`", key.position, hint)
            elif not is_empty(value):
                found[fold(key.text)] = value
        return found

    def _unrepeated(self, pairs: list[tuple[Scalar, Node]]) -> list[tuple[Scalar, Node]]:
        seen: dict[str, tuple[Scalar, Node]] = {}
        for key, value in pairs:
            first, _ = seen.setdefault(fold(key.text), (key, value))
            if first is not key:
                lines = f"on line {first.position.line} and on line {key.position.line}"
                self.error(f"`{key.text}` is given twice: {lines}", key.position, "Keep one.")
        return list(seen.values())

    def finish(self) -> tuple[Problem, ...]:
        """Raise every error found, in the order of the file; or return the warnings."""
        problems = sorted(
            dict.fromkeys(self.problems),
            key=lambda p: (p.position.line, p.position.column) if p.position else (0, 0),
        )
        if any(problem.severity == "error" for problem in problems):
            raise WorldError(*problems)
        return tuple(problems)
