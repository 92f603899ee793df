"""The `reason` of an `interrupted` event: how it is worded, and how to tell one from another."""

from __future__ import annotations

_DIRECTED = {"move": "moved", "leaves": "sent off", "interrupt": "interrupted", "must": "forced"}


def would_rather(who: str, action: str) -> str:
    return f"{who} would rather {action}"


def joins(who: str, asker: str) -> str:
    return f"{who} joins {asker}"


def directed(verb: str, source: str) -> str:
    return f"{_DIRECTED[verb]} by {source}"


def gone(thing: str) -> str:
    return f"{thing} has gone"


def is_rethought(reason: str, who: str) -> bool:
    return reason.startswith(would_rather(who, ""))


def is_for_another_action(reason: str, who: str) -> bool:
    """Whether ``who`` broke off to do something else, by choice or not."""
    return is_rethought(reason, who) or reason.startswith((joins(who, ""), directed("must", "")))
