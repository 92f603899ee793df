"""Gives prose back the no-break spaces and zero-width marks that were taken out for YAML."""

from __future__ import annotations

import re

from agents.diagnostics import Phrase

ZERO_WIDTH = "\xad\u200b\u2060"
ODD_SPACES = "\xa0\u202f\u205f" + "".join(map(chr, range(0x2000, 0x200B)))
_CHARACTER = re.compile(r"\\(?:x..|u.{4}|U.{8}|.)|.", re.DOTALL)


def as_typed(phrase: Phrase) -> list[str]:
    """For each of its characters, what was typed there, with any zero-width marks before it."""
    source, text = phrase.position.source, phrase.text
    found = list(text)
    if not source.typed:
        return found
    number, skip = phrase.position.line, phrase.position.column - 1
    at = 0  # in the text
    marks = ""
    has_escapes = source.line(number)[skip : skip + 1] == '"'
    # YAML drops quotes and folds lines, so the text is matched against the file.
    for line in range(number, min(number + len(text), len(source.lines)) + 1):
        typed = f"{source.typed.get(line, source.line(line))}\n"
        characters = _CHARACTER.findall(typed) if has_escapes else list(typed)
        for character in characters:
            if at == len(text):
                return found
            if character in ZERO_WIDTH:
                if not skip:
                    marks += character
            elif skip:
                skip = max(0, skip - len(character))
            elif len(character) > 1 or _is_alike(character, text[at]):
                found[at] = marks + (character if character in ODD_SPACES else text[at])
                at, marks = at + 1, ""
    return found


def prose(phrase: Phrase) -> str:
    return "".join(as_typed(phrase))


def _is_alike(typed: str, read: str) -> bool:
    return typed == read or (typed.isspace() and read.isspace())
