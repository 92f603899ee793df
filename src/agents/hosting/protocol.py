"""Reads a request to `storyday serve`. What is wrong with one is said in JSON's terms."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from agents.diagnostics import did_you_mean, listed, misuse

_LONGEST_SHOWN = 40
_LONGEST_WHOLE = 300  # digits; a float still holds it


class _Key(NamedTuple):
    words: str
    suits: Callable[[Any], bool]
    is_needed: bool = False


def _of(*types: type) -> Callable[[Any], bool]:
    return lambda value: type(value) in types


def _is_strings(value: Any) -> bool:
    return type(value) is str or (type(value) is list and all(map(_of(str), value)))


def _is_names(value: Any) -> bool:
    return type(value) is dict and all(map(_of(str), value.values()))


_NUMBER = _Key("a number", _of(int, float))
_STRING = _Key("a string", _of(str))
_TIME = _Key('a string such as "day 2 11:00", or a whole number of seconds', _of(str, int))
_REQUESTS: dict[str, dict[str, _Key]] = {
    "advance": {"seconds": _NUMBER, "days": _NUMBER, "until": _TIME},
    "answer": {
        "option": _Key("an option’s index, or its name", _of(int, str)),
        "accept": _Key("true or false", _of(bool)),
    },
    "apply": {
        "effect": _Key("a string, or an array of strings", _is_strings, is_needed=True),
        "who": _STRING,
    },
    "state": {"at": _TIME},
    "why": {"who": _STRING._replace(is_needed=True), "at": _TIME, "channel": _STRING},
    "save": {},
    "restore": {
        "save": _STRING._replace(is_needed=True),
        "renamed": _Key("an object with a new name for each old one", _is_names),
    },
}


def read_request(line: bytes | str) -> tuple[str, dict[str, Any]]:
    """Its `do`, and its other keys but for those that are null. Raises UsageError."""
    keys = _parsed(line)
    name = keys.pop("do", None) if isinstance(keys, dict) else None
    if not isinstance(name, str) or name not in _REQUESTS:
        hint = did_you_mean(str(name), _REQUESTS) or f"It can be {listed(_REQUESTS, 'or')}."
        raise misuse('a request is an object whose "do" says what to do', hint)
    known = _REQUESTS[name]
    takes = f"It takes {listed(f'`{key}`' for key in known) or 'no other keys'}."
    for key, value in keys.items():
        if key not in known:
            raise misuse(f"`{name}` has no key `{key}`", did_you_mean(key, known) or takes)
        if value is not None and not known[key].suits(value):
            raise misuse(f"`{key}` must be {known[key].words}, not {_shown(value)}")
    for key, wanted in known.items():
        if wanted.is_needed and keys.get(key) is None:
            raise misuse(f"`{name}` needs `{key}`", takes)
    return name, {key: value for key, value in keys.items() if value is not None}


def _parsed(line: bytes | str) -> Any:
    try:
        return json.loads(line, parse_int=_whole, parse_float=_number, parse_constant=_refuse)
    except json.JSONDecodeError as error:
        cause = f"{error.msg.removesuffix(' at')} at column {error.colno}"
        raise misuse(f"this line is not JSON: {cause}") from None
    except UnicodeError:
        raise misuse("this line is not JSON: it is not in UTF-8") from None
    except RecursionError:
        raise misuse("this line is nested too deeply") from None


def _whole(numeral: str) -> int:
    if len(numeral) > _LONGEST_WHOLE:
        raise misuse(f"the number {_cut(numeral)} is too large")
    return int(numeral)


def _number(numeral: str) -> float:
    """Many engines write every number with a point."""
    value = float(numeral)
    if abs(value) >= 10**_LONGEST_WHOLE:
        raise misuse(f"the number {_cut(numeral)} is too large")
    return int(value) if value.is_integer() else value


def _refuse(word: str) -> None:
    raise misuse(f"this line is not JSON: {word} is not a number")


def _shown(value: Any) -> str:
    if isinstance(value, list | dict):
        return "this array" if isinstance(value, list) else "this object"
    return _cut(json.dumps(value, ensure_ascii=False))


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST_SHOWN else f"{text[:_LONGEST_SHOWN]}…"
