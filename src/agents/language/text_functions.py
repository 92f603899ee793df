"""The functions that only a text has. They run when it is read, and import their libraries then."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Callable
from functools import cache

from agents.clock import DAY, HOUR, MINUTE
from agents.language.narrator import DETERMINER, Narrator
from agents.language.number_words import in_words
from agents.language.symbols import NUMBER, PERSON, SECRET, Type, Value
from agents.language.wording import shown

#: By its sound. inflect has this rule, but takes seconds to import.
_TAKES_AN = re.compile(
    r"hour|heir(?!a)|hono|honest|y[tvg]"
    r"|(?!e[uw]|onc?e\b|oneself|oui|uni(?:[^nmd]|mo|di)|unanim|unesco|u[bcfgkrstv][aeiou]|ukr"
    r"|u(?![^\W\d]))[aeiou]"
    r"|[fhlmnrsx](?![^\W\d])|8|(?:11|18)(?:\d{3})*(?!\d)",
    re.IGNORECASE,
)
#: Said letter by letter: short, or with no vowel.
_INITIALS = re.compile(r"(?:[A-Z]{2,3}|[B-DF-HJ-NP-TV-XZ]{4,})(?![^\W\d])")
_UNITS = (("days", DAY), ("hours", HOUR), ("minutes", MINUTE), ("seconds", 1))
_MOST_SPELT = 1e15

_LONGEST_NOUN = 200
#: What is counted comes before these: loaves of bread, passers-by, courts-martial.
_AFTER_HEAD = (
    r"[ -](?:of|in|at)[ -].*"
    r"|(?<=er)(?<!cover)(?<!power)(?<!lower)-(?:by|on|up|in|out)"
    r"|(?:(?<=court)[ -]martial|(?<=attorney)[ -]general|(?<=heir) apparent|-errant|-de-camp)"
)
_HEAD = re.compile(rf"(.*?)([^\W\d_]+)({_AFTER_HEAD}|\W*)", re.DOTALL | re.IGNORECASE)

#: Endings that simply take an s, where the library's rules go by spelling alone.
_REGULAR = (
    # The ch is said as k.
    r"(?:mon|[mp]atri|olig|hier|tetr|ex|aut|an|heresi|ethn|pl?ut)arch",
    r"stomach|epoch|eunuch|^(?:loch|czech|mech|psych|sassenach)|tech|[pl]tych",
    # These are no kind of man.
    r"^(?:ger|ro|nor|sha|talis|otto|ca[iy]|dol|des|brah|dober|pull|walk|turko|drago|het)man",
    r"^(?:alaba|oklaho|a)man|human",
    r"^(?:o|a|hy|ra|sta|lu|dol|abdo|acu|albu|bitu|regi|speci|cycla|cogno)men",
    r"gulf|golf",
    r"[éè]",  # cafés
)
_TAKES_ES = r"virus|lens|veto|domino|embargo|mosquito"


def with_article(type: Type, narrator: Narrator, value: Value) -> str:
    words = shown(type, narrator, value)
    if value is None or not words or DETERMINER.match(words):
        return words
    if type == PERSON and not words[0].islower():
        return words
    if _INITIALS.match(words):
        vowel = words[0] in "AEFHILMNORSX"
    else:
        vowel = bool(_TAKES_AN.match(unicodedata.normalize("NFD", words)))
    return narrator.phrase("an" if vowel else "a", thing=words)


def counted(types: tuple[Type, ...], narrator: Narrator, count: float, *nouns: Value) -> str:
    one, *several = (shown(type, narrator, noun) for type, noun in zip(types, nouns, strict=True))
    if narrator.is_plural(count):
        one = several[0] if several else _plural_of(one)
    return f"{narrator.value(NUMBER, count)} {one}"


def _plural_of(noun: str) -> str:
    parts = _HEAD.fullmatch(noun) if len(noun) < _LONGEST_NOUN else None
    return parts[1] + _pluraliser()(parts[2]) + parts[3] if parts else noun


@cache
def _pluraliser() -> Callable[[str], str]:
    from pluralizer import Pluralizer

    rules = Pluralizer()  # type: ignore[no-untyped-call]
    for ending in _REGULAR:
        rules.add_plural_rule(re.compile(f"({ending})$", re.IGNORECASE), "$1s")
    rules.add_plural_rule(re.compile(f"({_TAKES_ES})$", re.IGNORECASE), "$1es")
    return cache(rules.plural)


def listing(type: Type, narrator: Narrator, members: list[str]) -> str:
    words = [shown(type, narrator, member).removesuffix(".") for member in members]
    return narrator.listed(words) if words else narrator.value(type, None)


def spelt(narrator: Narrator, number: float) -> str:
    """In the world's language; in figures if there are no words for it."""
    words = None
    if abs(number) < _MOST_SPELT:
        words = in_words(round(number, 2), narrator.language or "en")
    return words or narrator.value(NUMBER, number)


def how_long(narrator: Narrator, minutes: float) -> str:
    """To the nearest of its second largest unit: two hours and ten minutes."""
    seconds = abs(minutes) * MINUTE
    if not math.isfinite(seconds):
        return narrator.phrase("ages")
    if seconds >= DAY:
        step = HOUR
    elif seconds >= 10 * MINUTE:
        step = MINUTE
    else:
        step = 1
    left = math.floor(seconds / step + 0.5) * step
    parts = []
    for key, unit in _UNITS:
        count, left = divmod(left, unit)
        if count:
            parts.append(narrator.counted(key, count, spelt(narrator, count)))
    return narrator.listed(parts) or narrator.phrase("no time")


def secret_text(narrator: Narrator, secret: str, *texts: Value) -> str:
    """``texts`` has one for each secret that quotes values: empty, but for this secret's own."""
    if narrator.secrets.get(secret) == "":  # it is withheld
        return ""
    return shown(SECRET, narrator, next(filter(None, texts), secret))
