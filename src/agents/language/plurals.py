"""The plural of an English noun. The library is imported when one is first needed."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache

_LONGEST = 200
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


def plural_of(noun: str) -> str:
    parts = _HEAD.fullmatch(noun) if len(noun) < _LONGEST else None
    return parts[1] + _pluraliser()(parts[2]) + parts[3] if parts else noun


@cache
def _pluraliser() -> Callable[[str], str]:
    from pluralizer import Pluralizer

    rules = Pluralizer()  # type: ignore[no-untyped-call]
    for ending in _REGULAR:
        rules.add_plural_rule(re.compile(f"({ending})$", re.IGNORECASE), "$1s")
    rules.add_plural_rule(re.compile(f"({_TAKES_ES})$", re.IGNORECASE), "$1es")
    return cache(rules.plural)
