"""What an event says when the writer gave it no text."""

from __future__ import annotations

from agents.diagnostics import listed
from agents.scheduling.observers import Row

_NEED_NO_ARTICLE = {
    "the",
    "a",
    "an",
    "home",
    "work",
    "school",
    "bed",
    "town",
    "upstairs",
    "downstairs",
    "outside",
}


def the(place: str) -> str:
    """`the kitchen`, but `Höhle` and `home`."""
    common = place[:1].islower() and place.split()[0] not in _NEED_NO_ARTICLE
    return f"the {place}" if common else place


def named(action: str, roles: dict[str, str]) -> str:
    """`throw a goblin (Snik)`."""
    return f"{action} ({', '.join(roles.values())})" if roles else action


def plain_words(row: Row, roles: dict[str, str]) -> str | None:
    _, who, kind, action, _, place, _, _, note = row
    details = note or {}
    what = named(action or "", roles)
    match kind:
        case "travel":
            return f"{who} sets out for {the(place or '')}."
        case "start" if "asker" in details:
            return f"{who} joins {details['asker']}: {action}."
        case "start":
            return f"{who}: {what}."
        case "thwarted":
            return f"{who} is thwarted: {what}."
        case "idle":
            return f"{who} waits."
        case "interrupted" if "stopped_at" in details:
            return f"{who} gets no further than {the(details['stopped_at'])}."
        case "interrupted":
            return f"{who} breaks off: {what}."
        case "refused":
            return f"{who} is turned down by {listed(details['refused_by'])}: {action}."
        case "event" if "intervention" in details:
            return f"What if: {details['intervention']}."
        case "event":
            return f"{details['name'][:1].upper()}{details['name'][1:]}."
    return None
