"""A run's set-up: effects to run before it starts, and values for the world's parameters."""

from __future__ import annotations

import math
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache, partial
from typing import NamedTuple

from agents.diagnostics import Phrase, Span, WorldError, did_you_mean, listed, mistake
from agents.language.effects import Assign, Block
from agents.language.names import fold
from agents.language.numerals import NUMERAL
from agents.language.symbols import NUMBER
from agents.language.tree import Constant
from agents.model.defined_numerals import as_set
from agents.model.parameters import Parameter, cells, parameters, typed, with_values
from agents.model.world import World
from agents.scheduling.interventions import PARAMETER, outside_effect

_NUMBER = re.compile(rf"[-+]?{NUMERAL.pattern}", re.ASCII)
_HINT = (
    "Write ACTION.base, ACTION.MOTIVE.weight, VALUE.drift, VALUE.start or DEFINITION.number. "
    "One that a character or a type has of their own is NAME.VALUE.drift or NAME.VALUE.start."
)


class Setting(NamedTuple):
    parameter: Parameter
    value: float

    def __str__(self) -> str:
        return f"{self.parameter.name} = {typed(self.value)}"


def read_line(world: World, text: str, where: str = "--set") -> Setting | Block:
    """One line of a set-up. Raises WorldError."""
    return read_setting(world, Phrase.typed(text, where)) or outside_effect(world, text, where)


def read_setting(world: World, phrase: Phrase) -> Setting | None:
    """None for a line that is an effect. Raises WorldError."""
    if not (match := PARAMETER.fullmatch(phrase.text)):
        return None
    parameter = world.derived(parameters).get(fold(match["name"]))
    with suppress(WorldError):
        (effect,) = outside_effect(world, phrase.text).effects
        if isinstance(effect, Assign) or not parameter:  # a value of the world's own wins
            return None
    if not parameter:
        raise _unknown(world, match["name"], phrase)
    number = match["value"].strip().replace("−", "-")
    position = phrase.locate(match.start("value"))
    if match["operator"] != "=" or not _NUMBER.fullmatch(number) or math.isinf(float(number)):
        hint = f"Write `{Setting(parameter, parameter.value)}`, with the number that you want."
        raise mistake(f"a {parameter.kind} is set with `=` and a plain number", position, hint)
    limits = parameter.variable if parameter.kind == "start" else parameter.fact
    if limits and limits.clamp(float(number)) != float(number):
        ends = f"{limits.low:g}..{limits.high:g}"
        raise mistake(
            f"{number} is outside the range of `{limits.name}`, which is {ends}", position
        )
    return Setting(parameter, float(number))


def prepare(world: World, setup: Iterable[str]) -> tuple[World, list[Block]]:
    """The world to run, and the effects to run in it first: parameters before the rest."""
    lines = [read_line(world, text) for text in setup]
    effects = [line for line in lines if isinstance(line, Block)]
    values = dict(line for line in lines if isinstance(line, Setting))
    assignments = [assigning(world, Setting(*each)) for each in values.items()]
    edits = tuple(
        (parameter, value)
        for parameter, value in values.items()
        if parameter.kind != "start" and not parameter.fact and value != parameter.value
    )
    if edits:
        world = world.derived(_editions)(edits)
    return world, assignments + [as_set(world, block) for block in effects]


def assigning(world: World, setting: Setting) -> Block:
    span = Span.of(Phrase.typed(str(setting), "--set"))
    value = Constant(span, NUMBER, setting.value)
    targets = cells(world, setting.parameter)
    return Block(span, tuple(Assign(span, target, "=", value) for target in targets))


def _editions(world: World) -> Callable[[tuple[tuple[Parameter, float], ...]], World]:
    """Runs with the same values share a world, and so its compiled code."""
    edit = partial(with_values, world)
    return lru_cache(maxsize=8)(lambda values: edit(dict(values)))


def _unknown(world: World, name: str, phrase: Phrase) -> WorldError:
    known = world.derived(parameters)
    if parts := [each for key, each in known.items() if key.startswith(fold(f"{name}("))]:
        choices = listed((f"`{each.name}` for its {typed(each.value)}" for each in parts), "or")
        return mistake(f"`{name}` is a formula", phrase.position, f"Write {choices}.")
    hint = did_you_mean(name, (each.name for each in known.values()), 0.75) or _HINT
    return mistake(f"this world has no numeral called `{name}`", phrase.position, hint)
