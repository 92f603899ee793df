"""Reads a request to `storyday serve`. What is wrong with one is said in JSON's terms."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any, NamedTuple

from agents.diagnostics import UsageError, did_you_mean, listed, misuse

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
_WHOLE = _Key("a whole number", _of(int))
_TRUTH = _Key("true or false", _of(bool))
_STRING = _Key("a string", _of(str))
_STRINGS = _Key("a string, or an array of strings", _is_strings)
_OBJECT = _Key("an object", _of(dict))
_ROLES = _Key("an object with a name for each role", _is_names)
_TIME = _Key('a string such as "day 2 11:00", or a whole number of seconds', _of(str, int))
_NAME = _STRING._replace(is_needed=True)
_REQUESTS: dict[str, dict[str, _Key]] = {
    "hello": {},
    # Going on
    "advance": {"seconds": _NUMBER, "days": _NUMBER, "until": _TIME},
    "step": {},
    "answer": {"option": _Key("an option’s index, or its name", _of(int, str)), "accept": _TRUTH},
    "players": {"who": _STRINGS._replace(is_needed=True)},
    "options": {"who": _NAME},
    "attempt": {"who": _NAME, "action": _NAME, "roles": _ROLES},
    # Changing the story
    "set": {"values": _OBJECT._replace(is_needed=True)},
    "apply": {"effect": _STRINGS._replace(is_needed=True), "who": _STRING},
    "move": {"who": _NAME, "place": _NAME},
    "arrive": {"who": _NAME},
    "spawn": {
        "name": _NAME,
        "like": _STRING,
        "place": _STRING,
        "called": _STRING,
        "stats": _OBJECT,
        "traits": _STRINGS,
    },
    "add_thing": {
        "name": _NAME,
        "place": _STRING,
        "called": _STRING,
        "tags": _STRINGS,
        "facts": _OBJECT,
    },
    "remove_thing": {"name": _NAME},
    "add_action": {"name": _NAME, "triplet": _OBJECT._replace(is_needed=True), "to": _STRINGS},
    "remove_action": {"name": _NAME, "who": _STRINGS},
    "reseed": {"seed": _WHOLE._replace(is_needed=True)},
    "fork": {"at": _TIME._replace(is_needed=True)},
    "save": {},
    "restore": {
        "save": _NAME,
        "renamed": _Key("an object with a new name for each old one", _is_names),
    },
    # Asking
    "value": {"expression": _NAME, "who": _STRING, "at": _TIME},
    "state": {"at": _TIME},
    "data": {},
    "events": {},
    "why": {"who": _NAME, "at": _TIME, "channel": _STRING},
    "why_not": {"who": _NAME, "action": _NAME, "at": _TIME, "roles": _ROLES},
    "causes": {"who": _NAME, "at": _TIME, "channel": _STRING, "depth": _WHOLE},
    "motives": {"every": _Key("a length of time, or a number of seconds", _of(str, int, float))},
    "diary": {},
    "whereabouts": {"who": _STRING, "start": _TIME, "end": _TIME},
    "sift": {},
    "highlights": {"per_day": _WHOLE},
    "scenes": {"most": _WHOLE, "who": _STRING},
    "arc": {"who": _NAME, "other": _STRING, "most": _WHOLE},
    "export": {
        "path": _NAME,
        "format": _STRING,
        "who": _STRING,
        "start": _TIME,
        "end": _TIME,
        "date": _STRING,
        "overwrite": _TRUTH,
        "most": _WHOLE,
    },
}
#: Goes up when a request or a key is added. None is ever taken away.
VERSION = 2
REQUESTS = tuple(_REQUESTS)


def read_line(line: bytes | str) -> dict[str, Any]:
    """Raises UsageError."""
    keys = _parsed(line)
    if not isinstance(keys, dict):
        raise _no_such_request(None)
    return keys


def read_request(given: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """Its `do`, and its other keys but for `id` and those that are null. Raises UsageError."""
    keys = {key: value for key, value in given.items() if key not in ("do", "id")}
    name = given.get("do")
    if not isinstance(name, str) or name not in _REQUESTS:
        raise _no_such_request(name)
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


def _no_such_request(name: object) -> UsageError:
    hint = did_you_mean(str(name), _REQUESTS) or f"It can be {listed(_REQUESTS, 'or')}."
    return misuse('a request is an object whose "do" says what to do', hint)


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
