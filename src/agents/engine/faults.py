"""What can stop a story, and the operations that check for it."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import NoReturn

from agents.diagnostics import Position, Problem, RunError
from agents.engine.answers import LISTENER
from agents.language.symbols import YES_NO, Kind, Value
from agents.language.tree import Aggregate, Distance, Expr, History, HostCall, Node
from agents.model.action import Action
from agents.model.world import MAX_OPTIONS
from agents.state.data import StateData
from agents.state.person import Person


class Nobody(RunError):
    """Reading through nobody or nothing, which an `at` forgives."""


def fault(
    state: StateData,
    me: Person | None,
    position: Position,
    cause: str,
    hint: str | None = None,
    kind: type[RunError] = RunError,
) -> RunError:
    whose = f"for {me.name}, " if me else ""
    message = f"{cause} ({whose}at {state.world.calendar.show(state.now)})"
    return kind(Problem(message, position, hint, code="run-fault"))


def zero(state: StateData, me: Person | None, divisor: Expr) -> NoReturn:
    text = divisor.span.text
    cause = "division by zero" if text == "0" else f"division by zero: `{text}` is 0"
    raise fault(state, me, divisor.span.position, cause, "Guard it with a means or an `if`.")


def absent(state: StateData, me: Person | None, subject: Expr) -> NoReturn:
    text, empty = subject.span.text, subject.type.show(None)
    kind = RunError if subject.type.kind is Kind.PLACE else Nobody
    hint = f"Check first that `{text} is not {empty}`."
    raise fault(state, me, subject.span.position, f"`{text}` is {empty}", hint, kind)


def finite(state: StateData, me: Person | None, expr: Expr, number: float) -> float:
    if not math.isfinite(number):
        cause = f"`{expr.span.text}` is not a finite number"
        may_be_endless = any(map(_may_be_endless, expr.walk()))
        hint = _ENDLESS if may_be_endless else "Does it need a `range`?"
        raise fault(state, me, expr.span.position, cause, hint)
    return number


def _may_be_endless(node: Node) -> bool:
    if isinstance(node, Aggregate):
        return node.function in ("min", "max")
    return isinstance(node, Distance) or (isinstance(node, History) and node.measure == "since")


def finite_score(state: StateData, me: Person, action: Action, score: float) -> float:
    if not math.isfinite(score):
        cause = f"the score of `{action.name}` is not a finite number"
        raise fault(state, me, action.position, cause, _ENDLESS)
    return score


def too_many_options(state: StateData, me: Person, action: Action) -> NoReturn:
    cause = f"`{action.name}` has more than {MAX_OPTIONS:,} ways to fill its roles"
    raise fault(state, me, action.position, cause, "Give it fewer roles, or spread the cast out.")


def checked(
    state: StateData,
    me: Person | None,
    expr: Expr,
    function: Callable[..., Value],
    *arguments: Value,
) -> Value:
    """Apply a function that has no answer for some arguments."""
    try:
        return function(*arguments)
    except (ArithmeticError, ValueError):
        values = ", ".join(f"{argument:g}" for argument in arguments)
        raise fault(
            state, me, expr.span.position, f"`{expr.span.text}` has no value for {values}"
        ) from None


def ask_host(state: StateData, me: Person | None, call: HostCall, *arguments: Value) -> Value:
    exported = (
        expr.type.export(value) for expr, value in zip(call.arguments, arguments, strict=True)
    )
    try:
        answer: Value = call.function(*exported)
        answer = bool(answer) if call.type == YES_NO else float(answer + 0.0)
    except Exception as error:
        raise host_failed(state, me, call, error) from error
    if listen := LISTENER.get():
        listen(call, me.name if me else None, arguments, answer)
    return answer


def host_failed(state: StateData, me: Person | None, call: HostCall, error: Exception) -> RunError:
    cause = f"`{call.span.text}` failed: {type(error).__name__}: {error}"
    return fault(state, me, call.span.position, cause)


_ENDLESS = (
    "`since(…)` is endless for what has never been done: try `min(since(…), 1 day)`.\n"
    "So are `distance` with no route, and `min` or `max` over nobody."
)
