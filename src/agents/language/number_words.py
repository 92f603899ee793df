"""Numbers in words, by Unicode's rules for each language."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from unicode_rbnf import RbnfEngine

#: Languages whose rules are kept under another name.
_FILED_AS = {"nb": "no", "tl": "fil", "zh_tw": "zh_hant", "zh_hk": "zh_hant"}
_WITH_AND = "spellout-cardinal-verbose"  # a hundred and one


@lru_cache(maxsize=4096)
def in_words(number: float, language: str) -> str | None:
    """None for an unknown language, or a number that its rules cannot spell."""
    engine = _engine(language)
    if engine is None:
        return None
    if number % 1 == 0:
        return _formatted(engine, int(number))
    return _formatted(engine, number) if _agrees_with_its_parts(engine, abs(number)) else None


@lru_cache(maxsize=16)
def _engine(language: str) -> RbnfEngine | None:
    """For `pt-BR`, that or else `pt`."""
    from unicode_rbnf import RbnfEngine

    known = {name.lower(): name for name in RbnfEngine.get_supported_languages()}
    tag = language.lower().replace("-", "_")
    while tag:
        if name := known.get(_FILED_AS.get(tag, tag)):
            return RbnfEngine.for_language(name)
        tag = tag.rpartition("_")[0]
    return None


def _formatted(engine: RbnfEngine, number: float) -> str | None:
    from unicode_rbnf.engine import RbnfError

    rules = [_WITH_AND] if engine.language.startswith("en") else None
    try:
        words = engine.format_number(number, ruleset_names=rules).text
    except (RbnfError, ValueError, RecursionError):
        return None
    return words.replace("\u200b", "")


def _agrees_with_its_parts(engine: RbnfEngine, fraction: float) -> bool:
    """The library may give a fraction another gender than a whole number: `duas vírgula cinco`."""
    words = _formatted(engine, fraction)
    whole, last = _formatted(engine, int(fraction)), _formatted(engine, int(str(fraction)[-1]))
    return bool(words and whole and last and words.startswith(whole) and words.endswith(last))
