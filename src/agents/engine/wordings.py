"""Which of a text's variants to tell. This has a luck of its own, apart from the story's."""

from __future__ import annotations

from agents.engine import luck
from agents.language.text import Text

#: The variants, with the longest unheard first; and the state of a small random generator.
_Deck = tuple[tuple[int, ...], int]


class Wordings:
    """Each place has its own deck, so that those who meet do not echo one another."""

    def __init__(self) -> None:
        self._decks: dict[tuple[Text, str | None], _Deck] = {}
        self._last: dict[tuple[Text, str | None], int] = {}

    def next(self, text: Text, who: str | None, where: str | None, seed: int) -> int:
        """One of the longer unheard here, and never the one this teller used last."""
        order, roll = self._decks.get((text, where)) or _shuffled(text, where, seed)
        roll = roll * 48271 % 2147483647
        position = roll % (len(order) // 2)
        if order[position] == self._last.get((text, who)):
            position += 1
        self._last[text, who] = variant = order[position]
        self._decks[text, where] = (*order[:position], *order[position + 1 :], variant), roll
        return variant

    def copy(self) -> Wordings:
        twin = Wordings()
        twin._decks, twin._last = self._decks.copy(), self._last.copy()
        return twin


def _shuffled(text: Text, where: str | None, seed: int) -> _Deck:
    key = seed, "prose", where, text.span.text
    order = sorted(range(len(text.variants)), key=lambda variant: luck.draw(*key, variant))
    return tuple(order), int(luck.draw(*key) * 2147483646) + 1
