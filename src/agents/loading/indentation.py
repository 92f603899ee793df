"""Keys at the wrong depth, which YAML reads without complaint as something else."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from agents.diagnostics import Position, Problem, Source, did_you_mean, listed, slip_warning
from agents.language import guesses
from agents.language.names import fold
from agents.loading.keys import PROSE, RESERVED
from agents.loading.nodes import Mapping, Node, Pair, Scalar, Sequence


class _Level(NamedTuple):
    """A mapping with keys of the format's, and the one around it."""

    what: str
    keys: Collection[str]
    outer: _Level | None


class Outline:
    """What encloses each part that has been read."""

    def __init__(self) -> None:
        self._around: dict[Position, _Level] = {}
        #: By line: a hint for any error that turns up there.
        self._hints: dict[tuple[Source, int], str] = {}

    def enter(self, node: Mapping, keys: Collection[str], what: str) -> None:
        level = _Level(what, keys, self._around.get(node.position))
        for _, value in node.pairs:
            self._place(value, level)

    def _place(self, node: Node, level: _Level) -> None:
        if isinstance(node, Sequence):
            for item in node.items:
                self._place(item, level)
        elif isinstance(node, Mapping) and not node.flow:  # indentation cannot slip into braces
            self._around[node.position] = level

    def _owner(self, node: Node | None, key: str) -> str | None:
        """The nearest enclosing thing that has such a key."""
        level = self._around.get(node.position) if node else None
        while level and key not in level.keys:
            level = level.outer
        return level.what if level else None

    def unknown_key(
        self, node: Mapping, key: Scalar, above: Pair | None, keys: Collection[str], what: str
    ) -> Problem:
        name = fold(key.text)
        hint = did_you_mean(key.text, keys, closeness=0.8) or guesses.KEYS.get(name)
        if not hint and (owner := self._owner(node, name)):
            hint = f"It is a key of {owner}: is it indented too far?"
        if not hint:
            hint = did_you_mean(key.text, keys) or f"Its keys are {listed(keys)}."
            if above and not node.flow and _could_go_on(above[1]):
                hint += f"\nIf it belongs under `{above[0].text}`, indent it further."
            elif above and node.flow and fold(above[0].text) in PROSE:
                hint += "\nIf it is more of the text, put the text in quotes."
        return Problem(f"{what} has no key `{key.text}`", key.position, hint)

    def check_entry(
        self, node: Node | None, pair: Pair, above: Pair | None, what: str, keys: Collection[str]
    ) -> Problem | None:
        """A name that is a key of the level above or below may be that key, out of line."""
        name, value = pair
        key = fold(name.text)
        if node and (level := self._around.get(node.position)):
            self._place(value, level)
        if not name.plain or node is None or isinstance(node, Scalar) or node.flow:
            return None
        if key not in keys or (above and not _could_go_on(above[1])):
            above = None  # it cannot belong there
        advice = []
        if above:
            advice.append(f"If it belongs to `{above[0].text}`, indent it further.")
        if owner := self._owner(node, key):
            advice.append(f"If it is the `{key}` of {owner}, indent it less.")
        if not advice:
            return None
        hint = " ".join(advice)
        message = f"`{name.text}` is indented as if it were one of the {what}"
        if keys and _cannot_be(value, keys):
            return Problem(message, name.position, hint, "slip")
        if above and key in RESERVED and isinstance(value, Scalar) and value.text:
            hint += " If it is a name, put it in quotes."
            if isinstance(above[1], Scalar):
                return Problem(message, name.position, hint, "slip")
            if isinstance(above[1], Mapping) and key not in above[1].folded_keys():
                return slip_warning(message, name.position, hint)
        self._hints[_line(name.position)] = self._hints[_line(value.position)] = hint
        return None

    def annotate(self, problem: Problem) -> Problem:
        hint = self._hints.get(_line(problem.position)) if problem.position else None
        if hint is None or problem.severity == "warning":
            return problem
        return replace(problem, hint=f"{hint}\n{problem.hint}" if problem.hint else hint)


def _line(position: Position) -> tuple[Source, int]:
    return position.source, position.line


def _could_go_on(value: Node) -> bool:
    """Whether an indented line after this value would have been part of it."""
    return value.is_empty if isinstance(value, Scalar) else not value.flow


def _cannot_be(value: Node, keys: Collection[str]) -> bool:
    if isinstance(value, Scalar):  # written bare, it is a start, a weight, or a guest's `always`
        is_always = "means" in keys and fold(value.text) == "always"
        return not (value.is_empty or is_always or "start" in keys or "weight" in keys)
    if isinstance(value, Sequence):
        return True
    return bool(value.pairs) and all(key not in keys for key in value.folded_keys())
