"""`She` for a name that would be tiresome to hear again."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from agents.language.narrator import Narrator, capitalised
from agents.telling.exports.excerpt import Excerpt

_SENTENCE_END = re.compile(r"(?<!Mr\.|Dr\.|St\.)(?<!Mrs\.)(?<=[.!?])\s+")


class Pronouncer:
    """It knows every name that the excerpt has read of."""

    def __init__(self, excerpt: Excerpt) -> None:
        self._narrator: Narrator = excerpt.narrator
        self._cast = {
            form(narrator.name(key)): key
            for narrator in excerpt.narrators()
            for key in excerpt.world.characters
            for form in (str, capitalised)
        }
        names = "|".join(map(re.escape, sorted(self._cast, key=len, reverse=True)))
        self._name = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
        self._two_names = re.compile(rf"(?:{names}) and (?:{names}) (?!and )")

    def named_in(self, words: str) -> list[str]:
        return [self._cast[name] for name in self._name.findall(words)]

    def opens_with_a_name(self, words: str) -> bool:
        return bool(self._name.match(words))

    def shortened(self, sentences: Iterable[str]) -> Iterator[str]:
        """`She` for a name that opened the last sentence too, if nobody else could be meant.

        Only `he` and `she` take the same verbs as a name.
        """
        they = {name: each.they for name, each in self._narrator.pronouns.items()}
        last, earlier = None, ""
        for words in sentences:
            told = self._as_they(words, earlier) if self._narrator.speaks("en") else words
            opening = self._name.match(words)
            name = opening and self._cast[opening[0]]
            if opening and name and name == last and they.get(name) in ("he", "she"):
                rest = words[opening.end() :]
                rivals = [n for n in self.named_in(earlier) if they.get(n) == they[name]]
                is_alone = rest.startswith(" ") and not rest.startswith(" and ")
                if is_alone and set(rivals) <= {name} and self._narrator.speaks("en"):
                    told = capitalised(they[name]) + rest
            yield told
            last, earlier = self._subject(words, last), words

    def _as_they(self, words: str, earlier: str) -> str:
        """For two who open it, if the words before were of those two alone."""
        two = self._two_names.match(words)
        is_plain = two and set(self.named_in(two[0])) == set(self.named_in(earlier))
        return "They " + words[two.end() :] if two and is_plain else words

    def _subject(self, words: str, last: str | None) -> str | None:
        """Whom they are about by the end. ``last`` is whom the words before them were about."""
        pronouns = self._narrator.pronouns.get(last or "")
        if not (pronouns and words.startswith(f"{capitalised(pronouns.they)} ")):
            last = None
        for sentence in _SENTENCE_END.split(words):
            after_lead_in = sentence.partition(", ")[2] if sentence[:1].isalpha() else ""
            if opening := self._name.match(sentence) or self._name.match(after_lead_in):
                last = self._cast[opening[0]]
        return last
