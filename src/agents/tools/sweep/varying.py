"""Reads `--vary`: `Ann.hunger = 0..1`, `Ann.hunger = 0..1 by 0.1` or `weather = fair, rain`."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import product
from math import prod

from agents.diagnostics import misuse
from agents.history.setup import Setting, read_line
from agents.language.effects import Assign
from agents.language.intervals import Interval
from agents.language.names import fold
from agents.language.tree import Constant, Read
from agents.model.parameters import Parameter, with_facts
from agents.model.world import World

MAX_VALUES = 101
MAX_CASES = 2000
_STEPS = 4  # between the ends of a range with no `by`
_NUMBER = r"\s*([-+]?(?:\d{1,15}(?:\.\d{1,15})?|\.\d{1,15}))\s*"
_RANGE = re.compile(rf"{_NUMBER}(?:\.\.|…){_NUMBER}(?:by{_NUMBER})?", re.ASCII | re.IGNORECASE)
_COMMA = re.compile(r",(?![^()]*\))")
_HINT = 'Write "Ann.hunger = 0..1", "Ann.hunger = 0..1 by 0.1" or "weather = fair, rain".'


def read_cases(world: World, texts: Sequence[str]) -> list[dict[str, str]]:
    """Every combination of the values, the first thing varied changing slowest."""
    variations = [_read_variation(world, text) for text in texts]
    targets = [target for target, _ in variations]
    if len(set(map(fold, targets))) < len(targets):
        raise misuse("the same thing is varied twice", "Give all its values in one list.")
    if (count := prod(len(values) for _, values in variations)) > MAX_CASES:
        message = f"that is {count:,} combinations, and a sweep may try at most {MAX_CASES:,}"
        raise misuse(message, "Take longer steps.")
    combinations = product(*(values for _, values in variations))
    return [dict(zip(targets, values, strict=True)) for values in combinations]


def open_to(world: World, lines: Sequence[str]) -> World:
    """The world with a fact for each parameter that these set, so that it is compiled once."""
    given: dict[Parameter, list[float]] = {}
    for line in (read_line(world, text) for text in dict.fromkeys(lines)):
        if isinstance(line, Setting):
            given.setdefault(line.parameter, []).append(line.value)
    return with_facts(world, {each: Interval.of(values) for each, values in given.items()})


def _read_variation(world: World, text: str) -> tuple[str, list[str]]:
    """What is varied, and each value as a writer would type it."""
    target, _, given = (part.strip() for part in text.replace("−", "-").partition("="))
    if ends := _RANGE.fullmatch(given):
        values = _spread(*(Decimal(n) for n in ends.groups() if n))
    else:
        values = [value.strip() for value in _COMMA.split(given)]
    if not target or target[-1] in "+-*" or not all(values) or (".." in given and not ends):
        raise misuse(f"cannot vary `{text}`", _HINT)
    if len(values) > MAX_VALUES:
        raise _too_many()
    for value in values:
        _check(world, target, value)
    return target, list(dict.fromkeys(values))


def _spread(first: Decimal, last: Decimal, step: Decimal | None = None) -> list[str]:
    """In decimals, so that the third step of 0.1 is 0.3."""
    if last <= first:
        raise misuse(f"the range {first}..{last} must go upward", _HINT)
    if step is not None and step <= 0:
        raise misuse(f"the step must be more than 0, not {step}", _HINT)
    step = step or (last - first) / _STEPS
    if (last - first) / step >= MAX_VALUES:
        raise _too_many()
    return [f"{(first + n * step).normalize():f}" for n in range(int((last - first) / step) + 1)]


def _too_many() -> Exception:
    return misuse(f"a sweep may try at most {MAX_VALUES} values", "Take longer steps.")


def _check(world: World, target: str, value: str) -> None:
    """A value out of range would be clamped, and then reported as something it was not."""
    if isinstance(line := read_line(world, f"{target} = {value}", "--vary"), Setting):
        return
    (effect,) = line.effects
    if not isinstance(effect, Assign):
        raise misuse(f"cannot vary `{target}`", _HINT)
    if isinstance(effect.target, Read) and isinstance(effect.value, Constant):
        variable, number = effect.target.variable, effect.value.value
        if isinstance(number, float) and variable.clamp(number) != number:
            limits = f"{variable.low:g}..{variable.high:g}"
            raise misuse(f"{value} is outside the range of `{variable.name}`, which is {limits}")
