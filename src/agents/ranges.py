"""Checks a number that a caller gave, be it NaN, endless or too long to print."""

from __future__ import annotations

import reprlib

from agents.diagnostics import misuse

_MOST_DIGITS = 20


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
        return f"a {'negative ' * (value < 0)}number of over {_MOST_DIGITS} digits"
    return f"{value:g}" if isinstance(value, float) else reprlib.repr(value)
