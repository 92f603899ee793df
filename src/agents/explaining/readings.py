"""The values that an expression reads, under the words that it was written with."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace

from agents.clock import show_duration, to_seconds
from agents.engine.evaluate import Evaluator
from agents.engine.recording import ReadRecorder
from agents.engine.state import State
from agents.explaining.naming import KEYS, Naming
from agents.language import dating, tree
from agents.language.expansions import meaning_of
from agents.language.symbols import DATE, NUMBER, Value, show_number
from agents.language.tree import Expr

_WORTH_SHOWING = (
    tree.Read
    | tree.Property
    | tree.Age
    | tree.History
    | tree.Knows
    | tree.Remembered
    | tree.Scheduled
    | tree.OfOccasion
    | tree.Group
    | tree.HostCall
    | tree.Context
    | tree.Local
    | tree.Aggregate
    | tree.Distance
    | tree.Nearest
    | tree.Believed
    | tree.Recall
)


class ValueRecorder(ReadRecorder):
    """Also notes the outermost values that are worth showing."""

    def __init__(self, like: Evaluator) -> None:
        super().__init__(like)
        self._read: dict[str, tuple[Expr, Value]] = {}
        self._inside = False
        #: Those of them that are uses of definitions, with the names as they were bound there.
        self.definitions: dict[Expr, tuple[Value, ...]] = {}

    def saw(self, names: Naming = KEYS) -> dict[str, str]:
        return {text: show_seen(expr, value, names) for text, (expr, value) in self._read.items()}

    def value(self, expr: Expr) -> Value:
        if isinstance(expr, tree.StateCall):  # it is what the callable asks for that is of interest
            found = super().value(expr)
            for argument in expr.arguments:
                self._read.pop(argument.span.text, None)
            return found
        is_shown = meaning_of(expr) or (isinstance(expr, _WORTH_SHOWING) and not tree.is_me(expr))
        if self._inside or not is_shown:
            return super().value(expr)
        outer = self.locals
        self._inside = True
        try:
            found = super().value(expr)
        finally:
            self._inside = False
        self._read.setdefault(expr.span.text, self._as_typed(expr, found))
        if meaning_of(expr):
            self.definitions.setdefault(expr, outer)
        return found

    def _as_typed(self, expr: Expr, value: Value) -> tuple[Expr, Value]:
        """A date is compared as a number, but never shown as one."""
        if isinstance(expr, tree.DateNumber):
            return replace(expr, type=DATE), expr.date
        if dating.is_as_number(expr):
            expr = tree.Context(expr.span, DATE, "date")
            return expr, super().value(expr)
        return expr, value


def opened(like: Evaluator, expr: Expr, names: Naming) -> Iterator[str]:
    """What each definition in it means, with what that reads; and so on for those within."""
    outer = ValueRecorder(like)
    outer.value(expr)
    for use, bound in outer.definitions.items():
        meaning = meaning_of(use)
        assert meaning
        body = replace(use, span=meaning)
        if isinstance(body, tree.Constant) and not meaning_of(body):
            continue  # its value has said it all
        there = Evaluator(like.state, like.me, bound, like.here, like.travel)
        inner = ValueRecorder(there)
        inner.value(body)
        saw = {text: value for text, value in inner.saw(names).items() if text != meaning.text}
        where = f", and {show_values(saw)}" if saw else ""
        yield f"{use.span.text} means {' '.join(meaning.text.split())}{where}"
        yield from opened(there, body, names)


def seen(
    state: State,
    expr: Expr,
    who: str | None = None,
    names: Naming = KEYS,
    fillers: tuple[Value, ...] = (),
) -> dict[str, str]:
    """What an expression that is not part of an option reads, other than itself."""
    me = state.person(who) if who else None
    recorder = ValueRecorder(Evaluator(state, me, fillers, me.place if me else None))
    recorder.value(expr)
    return {text: value for text, value in recorder.saw(names).items() if text != expr.span.text}


def show_seen(expr: Expr, value: Value, names: Naming) -> str:
    is_since = isinstance(expr, tree.History) and expr.measure == "since"
    if is_since or (isinstance(expr, tree.Context) and expr.name == "travel"):
        return "endless (never done)" if value == math.inf else show_duration(to_seconds(value))
    if isinstance(expr, tree.Distance):
        return "endless (no route)" if value == math.inf else show_duration(to_seconds(value))
    if expr.type == NUMBER and math.isinf(value):
        return show_number(value)
    if expr.type == NUMBER and 0 < abs(value - round(value, 2)) < 0.001:
        return show_number(value, 5)  # lest `hunger > 0.4` seem to fail at 0.4
    return names.value(expr.type, value)


def show_values(saw: dict[str, str]) -> str:
    return ", ".join(_shown(text, value) for text, value in saw.items())


def _shown(text: str, value: str) -> str:
    if " is " in text and "(" not in text and value in ("yes", "no"):  # of a trait
        return text if value == "yes" else " is not ".join(text.rsplit(" is ", 1))
    return f"{text} is {value}"
