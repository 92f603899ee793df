"""A host's own values, which it may feed in at every frame."""

from __future__ import annotations

import math
from array import array
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from numbers import Real
from typing import NamedTuple

from agents.arguments import brief
from agents.diagnostics import Phrase, Span, WorldError, misuse
from agents.engine.perform import in_sight
from agents.engine.program import Program
from agents.language.checker import read_expression
from agents.language.names import fold
from agents.language.narrator import NAMED_KINDS
from agents.language.symbols import NUMBER, YES_NO, Kind, Owner, Value, Variable
from agents.language.tree import Constant, Read
from agents.model.world import World
from agents.state import stage
from agents.state.data import StateData


class Target(NamedTuple):
    variable: Variable
    whose: str | None
    toward: str | None


class _Targets(NamedTuple):
    #: The first tuple of these names to be asked about, so that a run keeps one and not thousands.
    names: tuple[str, ...]
    each: tuple[Target, ...]
    are_numbers: bool


def checked(world: World, given: Mapping[str, Value]) -> tuple[tuple[str, ...], Sequence[Value]]:
    """The names and values, as a run keeps them. Raises UsageError."""
    targets = world.derived(_readers)(tuple(given))
    values = given.values()
    if targets.are_numbers and {*map(type, values)} <= {int, float} and _is_finite(*values):
        return targets.names, array("d", values)
    triples = zip(targets.names, targets.each, values, strict=True)
    return targets.names, [_value(world, name, each.variable, new) for name, each, new in triples]


def exported(world: World, names: tuple[str, ...], values: Sequence[Value]) -> dict[str, object]:
    """As a host would give them."""
    triples = zip(names, world.derived(_readers)(names).each, values, strict=True)
    return {name: target.variable.type.export(value) for name, target, value in triples}


def _is_finite(*numbers: Value) -> bool:
    try:
        return all(map(math.isfinite, numbers))
    except OverflowError:
        return False


def _readers(world: World) -> Callable[[tuple[str, ...]], _Targets]:
    """A host sets the same few things again and again, and parsing is slow."""
    of_the_file, newcomers = world.rules.derived(_targets_of_the_file), world.vocabulary.newcomers

    @lru_cache(4096)
    def target(name: str) -> Target:
        if name in of_the_file:
            return of_the_file[name]
        found = _target(world, name)
        if newcomers.isdisjoint(map(fold, filter(None, found[1:]))):
            of_the_file[name] = found
        return found

    @lru_cache(64)
    def targets(names: tuple[str, ...]) -> _Targets:
        each = tuple(map(target, names))
        return _Targets(names, each, all(one.variable.type == NUMBER for one in each))

    return targets


def _targets_of_the_file(world: World) -> dict[str, Target]:
    """Those that are the same whoever has been added."""
    return {}


def _target(world: World, name: str) -> Target:
    try:
        expr = read_expression(Span.of(Phrase.typed(name, "<set>")), world.scope(actor=False))
    except WorldError as error:
        problem = error.problems[0]
        raise misuse(f"`{name}` cannot be set: {problem.message}", problem.hint) from None
    parts = (expr.subject, expr.toward) if isinstance(expr, Read) else ()
    named = [part and part.value for part in parts if part is None or isinstance(part, Constant)]
    if not isinstance(expr, Read) or len(named) < len(parts) or expr.variable.trait:
        hint = "Name one value, as in `gold` or `Ann.trust(Ben)`. For more, `apply` or `move`."
        raise misuse(f"`{name}` cannot be set", hint)
    target = Target(expr.variable, *named)
    if target.whose and not expr.variable.applies_to(target.whose, world.vocabulary):
        raise misuse(f"{target.whose} does not have the motive `{expr.variable.name}`")
    return target


def _value(world: World, name: str, variable: Variable, given: object) -> Value:
    """As `value` would give it; or as text, as it would be typed."""
    wanted, is_truth = variable.type, type(given).__name__ in ("bool", "bool_")  # NumPy's too
    if wanted == YES_NO and is_truth:
        return bool(given)
    if wanted == NUMBER and isinstance(given, Real) and not is_truth and _is_finite(given):
        return float(given)
    if given is None and wanted.kind in NAMED_KINDS:
        return None
    if isinstance(given, str) and wanted not in (NUMBER, YES_NO):
        try:
            span = Span.of(Phrase.typed(given, "<set>"))
            expr = read_expression(span, world.scope(actor=False), wanted)
        except WorldError as error:
            raise misuse(f"`{name}`: {error.problems[0].message}", error.problems[0].hint) from None
        if isinstance(expr, Constant):
            return expr.value
    raise misuse(f"`{name}` is {wanted}, and cannot be set to {brief(given)}")


def set_values(state: StateData, names: tuple[str, ...], values: Sequence[Value]) -> None:
    """Each is held to its range, as by `=`."""
    world = state.world
    program, targets = Program.of(world), world.derived(_readers)(names).each
    for target, value in zip(targets, values, strict=True):
        variable, whose, toward = target
        if variable.type.kind is Kind.NUMBER:
            value = variable.clamp(value)
        if whose and variable.owner in (Owner.STAT, Owner.MOTIVE):
            program.settle(state.people[whose], state.now)
        if program.sight:
            with in_sight(state, target):
                state.store(variable, whose, toward, value)
        else:
            state.store(variable, whose, toward, value)


def take_away(state: StateData, thing: str) -> None:
    with in_sight(state, (None, thing, None)):
        stage.relocate(state, thing, "place", None)
