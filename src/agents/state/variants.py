"""Which of a text's variants to tell. This has a luck of its own, apart from the story's."""

from __future__ import annotations

from agents.language.text import Text
from agents.state import luck
from agents.state.rota import Rota

#: The variants, with the longest unused first; and the state of a small random generator.
_Deck = tuple[tuple[int, ...], int]


class Variants:
    """Each teller has their own deck, and avoids echoing what was lately told where they are."""

    def __init__(self) -> None:
        self.decks: dict[tuple[Text, str | None], _Deck] = {}
        self.heard: dict[str | None, dict[Text, tuple[int, ...]]] = {}
        self.rota = Rota()

    def next(self, text: Text, who: str | None, where: str | None, seed: int) -> int:
        order, roll = self.decks.get((text, who)) or _shuffled(text, who, seed)
        here = self.heard.setdefault(where, {})
        half, heard = len(order) // 2, here.get(text, ())
        # The older half is one more than can have been heard, and never has the teller's last.
        older = order[: min(half + 1, len(order) - 1)]
        fresh = [variant for variant in older if variant not in heard] or older
        roll = roll * 48271 % 2147483647
        variant = fresh[roll % min(len(fresh), half)]
        position = order.index(variant)
        self.decks[text, who] = (*order[:position], *order[position + 1 :], variant), roll
        here[text] = (*heard, variant)[-half:]
        return variant

    def forget(self, place: str) -> None:
        """Once all have left it, so that those who never meet have no say in each other's words."""
        self.heard.pop(place, None)

    def copy(self) -> Variants:
        twin = Variants()
        twin.decks = self.decks.copy()
        twin.heard = {place: heard.copy() for place, heard in self.heard.items()}
        twin.rota = self.rota.copy()
        return twin


def _shuffled(text: Text, who: str | None, seed: int) -> _Deck:
    key = seed, "prose", who, text.span.text
    order = sorted(range(len(text.variants)), key=lambda variant: luck.draw(*key, variant))
    return tuple(order), int(luck.draw(*key) * 2147483646) + 1
