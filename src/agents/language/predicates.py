"""A yes or no as English would put it, going by its name: `stained`, `has a key`, `door open`."""

from __future__ import annotations

import re

from agents.language.narrator import DETERMINER, Narrator

_AUXILIARY = re.compile(r"\b(is|are|was|were|has|have|had|can|will|must|may)\b")
_PREPOSITION = r"(?:in|on|at|under|out|off|up|down|for|to|of|with|by)"
#: With no dictionary, this goes by endings, and by the commonest that have none.
_ADJECTIVE = re.compile(
    r"\w{2,}(?:ed|ing|ful|less|ous|ive|ish|able|ible|ant|ent|[^aeo]y)|\w+[kz]en|known|grown|born|torn"
    r"|a(?:sleep|wake|live|lone|way|fraid|ware|broad|float|lert)|ill|sick|well|dead|drunk|sober|mad"
    r"|open|shut|lit|lost|found|hurt|caught|gone|done|told|sold|paid|seen|hidden|bitten|beaten|sent"
    r"|rich|poor|free|safe|wet|cold|hot|warm|dark|full|late|home|lame|blind|deaf|clean|sad|calm"
    r"|over|kin|loyal|single|true|real|ripe|sore|brave|bold|shy|dry|new|old|young|upset|built"
)
_TAKES_TO = ("married", "engaged", "betrothed", "related", "kin", "loyal", "known", "indebted")


def stated(narrator: Narrator, name: str, holds: bool, subject: str = "", other: str = "") -> str:
    """``subject`` is whose it is, and ``other`` whom it is toward, if anyone."""
    words = name.split()
    if other:
        ends_open = re.fullmatch(_PREPOSITION, words[-1]) or words[0].endswith("s")
        link = (
            "" if ends_open and words[0] != "friends" else "to " if name in _TAKES_TO else "with "
        )
        name = f"{name} {link}{other}"
    if verb := _AUXILIARY.search(name):
        if subject and verb.start():
            subject = narrator.phrase("whose", subject=subject, what="").rstrip()
        clause = f"{subject} {name}".lstrip()
        return clause if holds else narrator.phrase("is not true", clause=clause)
    key = "is what" if holds else "is not what"
    if subject and _is_state(words[0]):
        return narrator.phrase(key, subject=subject, what=name)
    if len(words) > 1 and not other and _is_state(words[-1]) and not _is_participle(words[0]):
        thing = " ".join(words[:-1])
        owned = narrator.phrase("whose", subject=subject, what=thing)
        return narrator.phrase(
            key, subject=owned if subject else narrator.place(thing), what=words[-1]
        )
    if not subject:
        if _is_state(words[0]):
            return narrator.phrase(key, subject="it", what=name)
        return narrator.phrase("there is" if holds else "there is no", what=name)
    if words[0] != "friends" and re.fullmatch(r"\w+[^su]s", words[0]) and (other or len(words) > 1):
        clause = f"{subject} {name}"  # `knows the way`, `trusts Bo`
        return clause if holds else narrator.phrase("is not true", clause=clause)
    if other:
        return narrator.phrase(key, subject=subject, what=name)
    if not holds:
        return narrator.phrase("has no", subject=subject, what=DETERMINER.sub("", name, 1))
    return narrator.phrase("has what", subject=subject, what=name)


def _is_participle(word: str) -> bool:
    return word.endswith(("ed", "ing")) or bool(re.fullmatch(_PREPOSITION, word))


def _is_state(word: str) -> bool:
    return bool(_ADJECTIVE.fullmatch(word) or re.fullmatch(_PREPOSITION, word))
