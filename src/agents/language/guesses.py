"""Advice for what a writer naturally tries before reading the manual."""

from __future__ import annotations

import re

_ONCE = "For something done only once, write `means: times(ACTION) == 0`."
_END = "To end the story, write `end story`."
_MAY_BE_FALSE = "For what one can be wrong about, declare a fact and name it under `beliefs`."
_INCLUDE = "For a kit or another file, write `include: [NAME]` at the top of the world."
#: By a key that the format does not have.
KEYS = {
    "once": _ONCE,
    "cooldown": "To wait between goes, write `means: since(ACTION) > 3 h`.",
    **dict.fromkeys(["true", "false", "truth", "lie", "believed by"], _MAY_BE_FALSE),
    **dict.fromkeys(["import", "imports", "extends", "use", "uses", "kit", "kits"], _INCLUDE),
    "duration": "Write `takes`, under `goal`.",
}
#: By what follows a `$`.
PRONOUNS = {
    **dict.fromkeys(["he", "she"], "they"),
    **dict.fromkeys(["him", "her"], "them"),
    **dict.fromkeys(["his", "its"], "their"),
    "hers": "theirs",
    **dict.fromkeys(["himself", "herself", "itself"], "themselves"),
}
_PHRASES = {
    r"knows (.+)": r"Write `knows(\1)`.",
    r"(.+?) knows (.+)": r"Write `\1.knows(\2)`.",
    r"(?:has|holds) (?:the )?(.+)": r"Write `\1.holder is me`.",
    r"(.+?) (?:has|holds) (?:the )?(.+)": r"Write `\2.holder is \1`.",
    r"every(?:one|body)": "Write `for each: p in people`, and under it `do:` with `p`.",
    r"(?:an?|one) hour": "Write `1 h`.",
    r"half an hour": "Write `30 min`.",
    r"(?:a|one) (minute|day|week)": r"Write `1 \1`.",
    r"dawn|morning|afternoon|evening|dusk|night|sunrise|sunset": "Give the time, as in `07:00`.",
    r"the end|end|end the story": _END,
}


def advice(phrase: str) -> str | None:
    """The working form of a phrase that is good English, but not the language."""
    for pattern, template in _PHRASES.items():
        if match := re.fullmatch(pattern, phrase.strip(), re.IGNORECASE):
            return match.expand(template)
    return None
