"""Matching names of several words, however they were typed."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

_PIECE = re.compile(r"[^\W_]+|[^\s_\u200e\u200f]")  # those two only set the writing direction
#: Chinese and Japanese keyboards type a wide form of each letter, digit and sign.
NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1) if chr(code) != "_"}
_LOOKALIKES = str.maketrans("’‘ʼ‐‑", "'''--") | NARROW


class Piece(NamedTuple):
    """A word, or one mark of punctuation."""

    folded: str
    start: int
    end: int
    spaced: bool  # a space or `_` comes before it

    @property
    def is_word(self) -> bool:
        return self.folded[0].isalnum()


def pieces(text: str) -> list[Piece]:
    spans: list[tuple[int, int]] = []
    for match in _PIECE.finditer(text):
        start, end = match.span()
        # `\w` stops at vowel signs and accents, which belong to the word around them.
        if spans and spans[-1][1] == start and _in_word(text[start]) and _in_word(text[start - 1]):
            start = spans.pop()[0]
        spans.append((start, end))
    found, previous = [], 0
    for start, end in spans:
        folded = unicodedata.normalize("NFC", text[start:end].casefold()).translate(_LOOKALIKES)
        found.append(Piece(folded, start, end, start > previous))
        previous = end
    return found


def _in_word(character: str) -> bool:
    return character != "ʼ" and unicodedata.category(character)[0] in "LMN"


def spell(run: Sequence[Piece]) -> str:
    return "".join(f" {piece.folded}" if piece.spaced else piece.folded for piece in run).lstrip()


@lru_cache(maxsize=4096)
def fold(name: str) -> str:
    """The form in which names are compared: case, accents' encoding and `_` make no difference."""
    return spell(pieces(name))


class NameIndex:
    """Finds the longest of a set of names at a place in a phrase."""

    def __init__(self, names: Iterable[str] = ()) -> None:
        self._names: set[str] = set()
        self._beginnings: set[str] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        run = pieces(name)
        self._names.add(spell(run))
        self._beginnings.update(spell(run[:length]) for length in range(1, len(run) + 1))

    def copy(self) -> NameIndex:
        twin = NameIndex()
        twin._names, twin._beginnings = self._names.copy(), self._beginnings.copy()
        return twin

    def longest(self, phrase: Sequence[Piece], start: int) -> int:
        """How many pieces from ``start`` make the longest name; 0 if none do."""
        best = 0
        for end in range(start + 1, len(phrase) + 1):
            spelling = spell(phrase[start:end])
            if spelling not in self._beginnings:
                break
            if spelling in self._names:
                best = end - start
        return best
