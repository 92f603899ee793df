"""Puts names, values and storyday's own sentences into a world's words."""

from __future__ import annotations

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from agents.clock import WEEKDAYS
from agents.dates import GREGORIAN, Date
from agents.language.phrases import PHRASES, PLACEHOLDER, inflected
from agents.language.symbols import Kind, Type, Value, show_number

_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")
NAMED_KINDS = (Kind.PERSON, Kind.PLACE, Kind.THING)
#: A name that starts with one of these has its article, or what stands for one.
DETERMINER = re.compile(
    r"(the|an?|some|my|your|his|her|its|our|their|\S+['’]s|le|la|les|une?|el|los|las|il|der|das) "
    r"|l['’]",
    re.IGNORECASE,
)
#: One goes home, but to work; and neither is `the`.
ADVERBS = ("home", "upstairs", "downstairs", "outside", "indoors", "outdoors")
_NEED_NO_ARTICLE = (*ADVERBS, "work", "school", "bed", "town")


class Pronouns(NamedTuple):
    they: str
    them: str
    their: str
    theirs: str
    themselves: str


USUAL_PRONOUNS = {
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "they": Pronouns("they", "them", "their", "theirs", "themselves"),
    "it": Pronouns("it", "it", "its", "its", "itself"),
    "i": Pronouns("I", "me", "my", "mine", "myself"),
    "you": Pronouns("you", "you", "your", "yours", "yourself"),
    "we": Pronouns("we", "us", "our", "ours", "ourselves"),
}


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


@dataclass(frozen=True)
class Narrator:
    """Takes names as they are declared. With no arguments, it speaks storyday's own English."""

    language: str | None = None
    phrases: Mapping[str, str] = field(default_factory=dict)  # those that the world replaces
    pronouns: Mapping[str, Pronouns] = field(default_factory=dict)
    called: Mapping[str, str] = field(default_factory=dict)
    secrets: Mapping[str, str] = field(default_factory=dict)  # their texts, as typed
    is_past: bool = False
    occasions: Container[str] = ()

    def renamed(self, names: Mapping[str, str] | None) -> Narrator:
        return replace(self, called={**self.called, **names}) if names else self

    def speaks(self, language: str) -> bool:
        return (self.language or "en").partition("-")[0].lower() == language

    def template(self, key: str) -> str:
        return self.phrases.get(key, PHRASES[key])

    def phrase(self, key: str, who: Sequence[str] = (), **words: object) -> str:
        """``who`` is what the verbs agree with, and fills `$name` unless that is given."""
        if who and "name" not in words:
            words["name"] = self.names(who)
        return self._filled(key, len(who) > 1, words)

    def _filled(self, key: str, several: bool, words: Mapping[str, object]) -> str:
        template = self.template(key)
        if "$" not in template:
            return template

        def fill(match: re.Match[str]) -> str:
            typed = match[1] or match[2]
            if not typed:
                return "$"
            word = str(words[typed.lower()])
            return capitalised(word) if typed[0].isupper() else word

        return PLACEHOLDER.sub(fill, inflected(template, several, self.is_past))

    def sentence(self, key: str, who: Sequence[str] = (), **words: object) -> str:
        return capitalised(self.phrase(key, who, **words))

    def knowing(self, known: Container[str]) -> Narrator:
        """The same, but with no words for any other secret."""
        secrets = {name: text if name in known else "" for name, text in self.secrets.items()}
        return replace(self, secrets=secrets)

    def counted(self, key: str, number: float, shown: str | None = None) -> str:
        """A phrase that agrees with its `$count`."""
        return self._filled(key, self.is_plural(number), {"count": shown or f"{number:,}"})

    def is_plural(self, number: float) -> bool:
        size = round(abs(number), 2)  # as it is shown
        return size >= 2 if self.speaks("fr") else size != 1

    def name(self, declared: str) -> str:
        """What a character, a place or a thing is called."""
        return self.called.get(declared, declared)

    def names(self, people: Iterable[str], most: int = 5) -> str:
        """`Ann and Bo`; for a crowd, `Imp 1 to 8` or `Ann, Bo, Cy and 17 others`."""
        everyone = list(map(self.name, people))
        if len(everyone) > 2 and (first := _NUMBERED.fullmatch(everyone[0])):
            numbers = range(int(first[2]), int(first[2]) + len(everyone))
            if everyone == [f"{first[1]} {number}" for number in numbers]:
                return self.phrase("numbered", first=everyone[0], last=numbers[-1])
        if len(everyone) > most:
            everyone[3:] = [self.counted("others", len(everyone) - 3)]
        return self.listed(everyone)

    def listed(self, words: Iterable[str]) -> str:
        """`a`, `a and b`, `a, b and c`."""
        *most, last = list(words) or [""]
        return self.phrase("and", first=self.series(most), last=last) if most else last

    def series(self, words: Iterable[str]) -> str:
        """`a, b, c`."""
        return self.template("comma").join(words)

    def place(self, declared: str | None) -> str:
        """`the kitchen`, but `Höhle`, `home` and `la cuisine`."""
        if not declared:
            return self.phrase("here")
        name = self.name(declared)
        is_common = name[0].islower() and name.split()[0] not in _NEED_NO_ARTICLE
        has_word = self.speaks("en") or self.template("the place") != PHRASES["the place"]
        wanted = is_common and has_word and not DETERMINER.match(name)
        return self.phrase("the place", place=name) if wanted else name

    def doing(self, action: str, fillers: Iterable[str] = ()) -> str:
        """`throw a goblin (Snik)`."""
        if action in self.occasions:
            action = self.phrase("attend", occasion=self.place(action))
        return self.with_roles(action, fillers)

    def with_roles(self, action: str, fillers: Iterable[str]) -> str:
        roles = list(map(self.name, fillers))
        if not roles:
            return action
        return self.phrase("with roles", action=action, roles=self.series(roles))

    def weekday(self, number: int) -> str:
        return self.phrase(WEEKDAYS[number].lower())

    def month(self, name: str) -> str:
        return self.phrase(name.lower()) if name in GREGORIAN.names else name

    def date(self, date: Date) -> str:
        return self.phrase("date", day=date.day, month=self.month(date.month_name), year=date.year)

    def value(self, type: Type, value: Value) -> str:
        """A value as a text shows it."""
        if type.kind is Kind.WEEKDAY:
            return self.weekday(value)
        if isinstance(value, Date):
            return self.date(value)
        if type.words == GREGORIAN.names:
            return self.month(value)
        if type.kind in NAMED_KINDS and value:
            return self.name(value)
        shown = show_number(value, 2) if type.kind is Kind.NUMBER else type.show(value)
        is_own_word = not (isinstance(value, str) and value) and shown in PHRASES
        return self.phrase(shown) if is_own_word else shown
