"""What an event says when the writer gave it no text."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from agents.language.narrator import Narrator, capitalised
from agents.scheduling.observers import Row

_ENGLISH = Narrator()


def the(place: str) -> str:
    """A place in one of storyday's messages, which are in English whatever the world's language."""
    return place and _ENGLISH.place(place)


def named(action: str, roles: dict[str, str]) -> str:
    """`throw a goblin (Snik)`, in one of storyday's messages."""
    return _ENGLISH.doing(action, roles.values())


def plain_words(row: Row, narrator: Narrator) -> str | None:
    _, actor, kind, action, fillers, place, _, _, note = row
    say = narrator.sentence
    who = [actor or ""]
    action = action or ""
    details = note or {}
    match kind:
        case "travel":
            return say("sets out", who, place=narrator.place(place))
        case "start" if "asker" in details:
            return say("joins", who, asker=narrator.name(details["asker"]), action=action)
        case "start" if action in narrator.occasions:
            return say(attendance(details), who, occasion=narrator.place(action))
        case "start":
            return say("begins", who, action=narrator.doing(action, fillers))
        case "idle":
            return say("waits", who)
        case "interrupted" if "is_gone" in details:  # they may have died
            return None
        case "interrupted" if "stopped_at" in details:
            if details["stopped_at"] == place:  # which is where they were going
                return None
            return say("stops short", who, place=narrator.place(details["stopped_at"]))
        case "interrupted" | "thwarted":
            return say(kind, who, action=narrator.doing(action, fillers))
        case "refused":
            return say("refused", who, others=narrator.names(details["refused_by"]), action=action)
        case "plan" if "replaces" not in details:
            return say("resolves", who, action=narrator.doing(action, fillers))
        case "plan" if details["replaces"]:
            return say("changes plans", who)
        case "achieved":
            return say("achieves", who, action=narrator.doing(action, fillers))
        case "memory":
            return say("remembers", who, memory=details["text"].removesuffix("."))
        case "trait":
            return say(
                "becomes" if details["gained"] else "is no longer", who, trait=details["name"]
            )
        case "event" if "intervention" in details:
            return say("what if", change=details["intervention"])
        case "event" if details["name"] in narrator.occasions:
            return say("opens", occasion=narrator.place(details["name"]))
        case "event":
            return f"{capitalised(details['name'])}."
    return None


def attendance(details: Mapping[str, Any]) -> str:
    """The key of the phrase for coming to an occasion."""
    return "comes late" if "late_by" in details else "attends"


def revision_words(who: str | None, details: Mapping[str, Any]) -> str:
    """For a report that must name a `belief` event, which a story leaves untold."""
    news = "learns the truth about" if details["true"] else "has news of"
    return f"{who} {news} {details['matter']}"
