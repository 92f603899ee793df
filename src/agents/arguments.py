"""Turns a caller's wrong argument into a UsageError that names it.

Types are compared with their annotations only after a call has failed, so whatever works is
accepted, and a right call pays for no checks.
"""

from __future__ import annotations

import os
import reprlib
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import wraps
from types import FunctionType, NoneType, SimpleNamespace, UnionType
from typing import Any, ParamSpec, TypeVar, Union, get_args, get_origin, get_type_hints

from agents.diagnostics import StorydayError, listed, misuse

P = ParamSpec("P")
T = TypeVar("T")

_MOST_DIGITS = 20
_WORDS = {
    str: "text",
    int: "a whole number",
    float: "a number",
    bool: "True or False",
    os.PathLike: "a path",
    Iterable: "a list",
    Mapping: "a dict",
    Callable: "a function",
    NoneType: "None",
}
_HINTS: dict[object, str] = {
    ("run", "days"): 'To run up to a time, write `run(until="11:00")`.',
    "World": "Get one from `load` or `loads`.",
    "State": "Get one from `steps.initialise`.",
    "Option": "Get one from `steps.preselect` or `steps.select`.",
    "Outcome": "Get one from `steps.inact` or `steps.finish`.",
    "StoryTest": "Get one from `load_tests`.",
}


def public(function: Callable[P, T]) -> Callable[P, T]:
    @wraps(function)
    def call(*arguments: P.args, **keywords: P.kwargs) -> T:
        try:
            return function(*arguments, **keywords)
        except Exception as error:
            if not isinstance(error, StorydayError):
                check_types(function, *arguments, **keywords)
            raise

    return call


def public_methods(cls: type[T]) -> type[T]:
    """`public`, for each method that a class defines with no `_` in front, and `__init__`."""
    for name, method in list(vars(cls).items()):
        if isinstance(method, FunctionType) and (name == "__init__" or name[0] != "_"):
            setattr(cls, name, public(method))
    return cls


def check_types(function: Callable[..., object], /, *arguments: object, **keywords: object) -> None:
    """Raises UsageError for the first argument that does not suit its annotation."""
    import datetime
    import inspect

    try:
        given = inspect.signature(function).bind(*arguments, **keywords).arguments
    except TypeError:
        return  # too many or too few, which Python's own error says well
    names = {"datetime": datetime, "PathLike": os.PathLike, **function.__globals__}
    for name, value in given.items():
        with suppress(KeyError, NameError):  # `self`; a class that only type checkers import
            alone = SimpleNamespace(__annotations__={name: function.__annotations__[name]})
            hint = get_type_hints(alone, names)[name]
            if not _suits(value, hint):
                whose = function.__qualname__.removesuffix(".__init__")
                message = f"`{name}` of `{whose}` must be {_words(hint)}, not {_as_given(value)}"
                advice = _HINTS.get((function.__name__, name))
                raise misuse(message, advice or _HINTS.get(getattr(hint, "__name__", ""))) from None


def check_range(what: str, number: float, low: int, high: int) -> None:
    """Raises UsageError, for NaN too."""
    if not low <= number <= high:
        raise misuse(f"{what} must be from {low:,} to {high:,}, not {brief(number)}")


def check_count(what: str, most: float) -> None:
    """For a limit on how many, which may be endless. Raises UsageError."""
    if not most >= 0:
        raise misuse(f"{what} must be 0 or more, not {brief(most)}")


def brief(value: object) -> str:
    """An argument in a message. Python cannot print every whole number, nor make a float of it."""
    if isinstance(value, int) and abs(value) >= 10**_MOST_DIGITS:
        what = "a negative number" if value < 0 else "a number"
        return f"{what} of over {_MOST_DIGITS} digits"
    return f"{value:g}" if isinstance(value, float) else reprlib.repr(value)


def _as_given(value: object) -> str:
    """`2.0` must not be shown as the whole number that it is not."""
    return repr(value) if isinstance(value, float) else brief(value)


def _suits(value: Any, hint: Any) -> bool:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return any(_suits(value, part) for part in parts)
    if kind is Any or not isinstance(kind, type):
        return True
    accepted: Any = (int, float) if kind is float else kind
    if not isinstance(value, accepted):
        return False
    if kind is Mapping:
        return all(_suits(key, parts[0]) and _suits(each, parts[1]) for key, each in value.items())
    if kind is Iterable and iter(value) is not value:  # an iterator may be endless
        return all(_suits(each, parts[0]) for each in value)
    return True


def _words(hint: Any) -> str:
    kind, parts = get_origin(hint) or hint, get_args(hint)
    if kind in (Union, UnionType):
        return listed(map(_words, parts), "or")
    words = _WORDS.get(kind) or f"{'an' if kind.__name__[0] in 'AEIOU' else 'a'} {kind.__name__}"
    if kind in (Iterable, Mapping) and parts[-1] not in (object, Any):
        return f"{words} (each item {_words(parts[-1])})"
    return words


def many(texts: Iterable[str] | str) -> tuple[str, ...]:
    """For an argument that may be one text, or several."""
    return (texts,) if isinstance(texts, str) else tuple(texts)
