"""Finds the least that a lever must move for something to become so, and puts it into words."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from typing import NamedTuple

from agents.clock import DAY, HOUR, MINUTE, show_duration
from agents.deciding.question import Question
from agents.diagnostics import RunError, WorldError
from agents.engine.state import State
from agents.explaining.counterfactual.answer import Adjustment
from agents.explaining.counterfactual.levers import Lever, ValueLever, WeightLever
from agents.explaining.decision import Decision
from agents.explaining.naming import naming
from agents.language.symbols import NUMBER, TIME, YES_NO, Kind, Value, show_number
from agents.scheduling.interventions import outside_effect

_GRID = 40
_CLOSE = 1e-10
_MOST_VALUES = 40
#: With more options than this each trial is slow, so only the hints and the far ends are tried.
_MOST_SCANNED = 2000
_FAR = 2.0**20
_COARSE = 5e-8
_DIGITS = (2, 3, 4, 6, 9, 12)


class Aim(NamedTuple):
    """What is wanted. ``quick`` guides the search, and ``confirmed`` has the last word."""

    quick: Callable[[State, Question], bool]
    confirmed: Callable[[State, Question], bool]
    wins: Callable[[State, Question], bool]


class _Crossing(NamedTuple):
    threshold: float
    way: int
    #: Where it stops being so again, if it does.
    end: float | None


def smallest_change(lever: Lever, aim: Aim, hints: Iterable[float] = ()) -> Adjustment | None:
    @cache
    def works(value: Value) -> bool:
        try:
            return aim.quick(*lever.trial(value))
        except RunError:
            return False

    if isinstance(lever, ValueLever) and lever.variable.type != NUMBER:
        return _other_value(lever, aim, works)
    points = _points(lever, hints)
    crossings = filter(None, (_crossing(lever, points, way, works) for way in (1, -1)))
    for crossing in sorted(crossings, key=lambda each: abs(each.threshold - lever.current)):
        for value in filter(works, _round_values(lever, crossing)):
            with suppress(RunError):
                state, question, effect = lever.moved(value)
                if aim.confirmed(state, question):
                    wins = aim.wins(state, question)  # before the lever moves again
                    included = works(round(crossing.threshold, 7))
                    return _change(lever, crossing, included, value, effect, wins)
    return None


def by_effect(decision: Decision, aim: Aim, kind: str, effect: str) -> Adjustment | None:
    """For a change that is not the moving of a lever: it is enough, or it is not."""
    state, question = decision.state.copy(), decision.question
    with suppress(RunError, WorldError):
        state.perform(outside_effect(state.world, effect))
        if aim.confirmed(state, question):
            return Adjustment(kind, effect, f"after “{effect}”", effect, aim.wins(state, question))
    return None


def _points(lever: Lever, hints: Iterable[float]) -> list[float]:
    low, high = lever.low, lever.high
    is_large = len(lever.decision.options) > _MOST_SCANNED
    if is_large:
        points = {lever.current - _FAR, lever.current + _FAR}
    elif math.isfinite(high - low):
        points = {low + (high - low) * n / _GRID for n in range(_GRID)} | {high}
    else:
        points = {lever.current + way * 2.0**power for power in range(-5, 21) for way in (1, -1)}
    step = _COARSE / 2 if is_large else 1e-6
    for hint in hints:
        points |= {hint + way * step * max(1, abs(hint)) for way in (-1, 0, 1)}
    return sorted({min(max(point, low), high) for point in points})


def _crossing(
    lever: Lever, points: list[float], way: int, works: Callable[[float], bool]
) -> _Crossing | None:
    edges: list[float] = []
    current = lever.current
    close = _COARSE if len(lever.decision.options) > _MOST_SCANNED else _CLOSE
    last, worked = current, False
    for point in (point for point in points[::way] if (point - current) * way > 0):
        if works(point) != worked:
            bad, good = (point, last) if worked else (last, point)
            while abs(good - bad) > close * max(1, abs(good)):
                middle = (good + bad) / 2
                if works(middle):
                    good = middle
                else:
                    bad = middle
            edges.append(good)
            if worked:
                break
            worked = True
        last = point
    if not edges:
        return None
    return _Crossing(edges[0], way, edges[1] if len(edges) > 1 else None)


def _round_values(lever: Lever, crossing: _Crossing) -> Iterator[float]:
    """Nearest first, with ever more digits. What has only been a count stays one."""
    is_count = (
        isinstance(lever, ValueLever)
        and lever.kind != "motive"
        and lever.high - lever.low > 2
        and lever.current % 1 == 0
    )
    for digits in (0, *_DIGITS) if is_count else _DIGITS:
        nearest = round(crossing.threshold, digits)
        for value in nearest, round(nearest + crossing.way * 10.0**-digits, digits):
            if lever.low <= value <= lever.high:
                yield value + 0.0


def _change(
    lever: Lever, crossing: _Crossing, included: bool, value: float, effect: str | None, wins: bool
) -> Adjustment:
    threshold = round(crossing.threshold, 7) + 0.0  # never -0
    way, end = crossing.way, crossing.end
    digits = 3 if abs(threshold - lever.current) >= 0.001 else 6
    edge = show_number(threshold, digits)
    limit = lever.high if way > 0 else lever.low
    if edge == show_number(limit if end is None else end, digits):
        where = f"at {show_number(value, 9)}"
    elif end is not None:
        low, high = sorted((threshold, end))
        where = f"between {show_number(low, digits)} and {show_number(high, digits)}"
    elif included and float(edge) == threshold:
        where = f"at {edge} or {'more' if way > 0 else 'less'}"
    else:
        where = f"{'above' if way > 0 else 'below'} {edge}"
    message = f"with {lever.name} {where}; it is {show_number(lever.current, digits)}"
    seconds = line = file = None
    if isinstance(lever, WeightLever):
        position = lever.expr.span.phrase.position
        line, file = position.line, position.file
    elif isinstance(lever, ValueLever) and (seconds := lever.seconds_to(threshold)) is not None:
        message += f", and drift alone gets there in about {about(seconds)}"
    numbers = lever.current, value, threshold, seconds, line, file
    return Adjustment(lever.kind, lever.name, message, effect, wins, *numbers)


def about(seconds: int) -> str:
    if seconds < 2 * MINUTE:
        unit = 1
    elif seconds < DAY:
        unit = MINUTE
    else:
        unit = HOUR
    return show_duration(max(1, round(seconds / unit)) * unit)


def _setting(lever: ValueLever, value: Value) -> str:
    names = naming(lever.decision.state.world)
    if trait := lever.variable.trait:
        return f"if {names(lever.whose)} were {trait if value else f'not {trait}'}"
    new, old = (names.value(lever.variable.type, each) for each in (value, lever.current))
    return f"with {lever.name} set to {new}; it is {old}"


def _other_value(lever: ValueLever, aim: Aim, works: Callable[[Value], bool]) -> Adjustment | None:
    type = lever.variable.type
    values: list[Value] = [*type.words, *lever.decision.state.world.vocabulary.named(type.kind)]
    if type == YES_NO:
        values = [True, False]
    elif type == TIME:
        hours = range(0, DAY, HOUR)
        values = sorted(hours, key=lambda time: abs(time - lever.current))
    elif type.kind is Kind.WEEKDAY:
        values = list(range(7))
    elif not type.words:
        values.insert(0, None)
    for value in filter(works, values[:_MOST_VALUES]):
        with suppress(RunError):
            state, question, effect = lever.moved(value)
            if aim.confirmed(state, question):
                message = _setting(lever, value)
                both = type.export(lever.current), type.export(value)
                wins = aim.wins(state, question)
                return Adjustment(lever.kind, lever.name, message, effect, wins, *both)
    return None
