"""News of the very person who tells it: "Ben lets slip that he is in debt"."""

from __future__ import annotations

import re

from agents.language.narrator import Narrator

_FOR_THEY = {"is": "are", "was": "were", "has": "have", "does": "do"}
_FOR_I = {"is": "am", "was": "was", "has": "have", "does": "do"}
#: Verbs that are the same after any pronoun.
_UNCHANGING = re.compile(r"\w+ed|had|did|can|cannot|could|will|would|shall|should|may|might|must")
#: After one of these, `Ben's` is short for `Ben is` or `Ben has`.
_AFTER_A_VERB = re.compile(r"an?|the|in|on|at|not|no|never|been|got|gone|had|\w+(ing|ed)")


def of_oneself(clause: str, who: str, narrator: Narrator) -> str:
    """With a pronoun for the name that opens or ends it, wherever that is sure to be English."""
    pronouns = narrator.pronouns.get(who)
    if pronouns is None or not narrator.speaks("en"):
        return clause
    name = narrator.name(who)
    # A capital after the name may be more of it, or of a namesake's.
    opening = re.match(rf"(?i:{re.escape(name)})(['’]s)? ([a-z]+)\b", clause)
    if opening is None:
        ending = re.fullmatch(rf"(.* [a-z]+ ){re.escape(name)}(\.?)", clause)
        return f"{ending[1]}{pronouns.them}{ending[2]}" if ending else clause
    word, rest = opening[2], clause[opening.end() :]
    if opening[1]:
        return clause if _AFTER_A_VERB.fullmatch(word) else f"{pronouns.their} {word}{rest}"
    if pronouns.they in ("he", "she", "it") or _UNCHANGING.fullmatch(word):
        return f"{pronouns.they} {word}{rest}"
    verb = (_FOR_I if pronouns.they == "I" else _FOR_THEY).get(word)
    # A second verb would have to agree too.
    is_simple = verb and not re.search(r"\b(and|but|or) (\w+ )?\w+s\b", rest)
    return f"{pronouns.they} {verb}{rest}" if is_simple else clause
