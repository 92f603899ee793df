"""Diary text: reading its `$` parts, and filling them in."""

from __future__ import annotations

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from agents.diagnostics import Phrase, Span, did_you_mean, mistake
from agents.language import guesses, lookup
from agents.language.checker import read_expression
from agents.language.names import NameIndex, Piece, pieces, spell
from agents.language.symbols import (
    KEYWORDS,
    NUMBER,
    PERSON,
    SECRET,
    TEXT,
    Scope,
    Type,
    Value,
    already_reported,
    show_number,
)
from agents.language.tree import Expr, Node, Row

FORMS = ("they", "them", "their", "theirs", "themselves")
_PRONOUN_AFTER = re.compile(rf"\.({'|'.join(FORMS)}|name)\b", re.IGNORECASE)
_LOOKAHEAD = 420  # room for two names and a full stop


class Pronouns(NamedTuple):
    they: str
    them: str
    their: str
    theirs: str
    themselves: str


USUAL_PRONOUNS = {
    "she": Pronouns("she", "her", "her", "hers", "herself"),
    "he": Pronouns("he", "him", "his", "his", "himself"),
    "they": Pronouns(*FORMS),
    "it": Pronouns("it", "it", "its", "its", "itself"),
}


class Hole(NamedTuple):
    """Where a value goes: as it is, or as one of its pronouns."""

    number: int
    form: str | None
    case: Callable[[str], str]


class Agreement(NamedTuple):
    singular: str
    plural: str


Part = str | Hole | Agreement


@dataclass(eq=False, repr=False)
class Text(Node):
    """One or more wordings. ``values`` is all that must be kept to word it later."""

    variants: tuple[tuple[Part, ...], ...]
    values: Row

    def render(
        self,
        variant: int,
        values: Sequence[Value],
        pronouns: Mapping[str, Pronouns],
        secrets: Mapping[str, str],
    ) -> str:
        words, plural = [], False
        for index, part in enumerate(self.variants[variant]):
            if isinstance(part, str):
                words.append(part)
            elif isinstance(part, Agreement):
                words.append(part.plural if plural else part.singular)
            elif part.form in FORMS:
                forms = pronouns.get(values[part.number], USUAL_PRONOUNS["they"])
                plural = forms.they.casefold() == "they"
                words.append(part.case(forms[FORMS.index(part.form)]))
            else:
                type, value = self.values.items[part.number].type, values[part.number]
                # A secret's own full stop gives way to the punctuation of the sentence around it.
                rest = self.variants[variant][index + 1]
                stops = not (isinstance(rest, str) and rest[:1] in tuple(".,;:!?"))
                words.append(part.case(_show(type, value, {} if part.form else secrets, stops)))
        return "".join(words)


def _show(type: Type, value: Value, secrets: Mapping[str, str], stops: bool) -> str:
    if type == SECRET and value in secrets:
        return secrets[value] if stops else secrets[value].removesuffix(".")
    return show_number(value, 2) if type == NUMBER else type.show(value)


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def read_text(variants: Sequence[Span], scope: Scope) -> Text:
    reader = _Reader(scope.with_chance(False))
    parts = tuple(reader.read(variant) for variant in variants)
    return Text(variants[0], parts, Row(variants[0], TEXT, tuple(reader.values)))


class _Reader:
    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        self.values: list[Expr] = []
        self.numbers: dict[str, int] = {}
        self.locals = NameIndex(name for name, _ in scope.locals)

    def read(self, span: Span) -> tuple[Part, ...]:
        phrase, at = span.phrase, span.start
        parts: list[Part] = []
        while (dollar := phrase.text.find("$", at, span.end)) >= 0:
            parts.append(phrase.text[at:dollar])
            part, at = self._after_dollar(phrase, dollar + 1)
            parts.append(part)
        return (*parts, phrase.text[at : span.end].rstrip())

    def _after_dollar(self, phrase: Phrase, at: int) -> tuple[Part, int]:
        following = phrase.text[at : at + 1]
        if following == "{":
            if (close := phrase.text.find("}", at)) < 0:
                raise mistake("this `${` is never closed", phrase.locate(at - 1), "Add a `}`.")
            return self._braced(Span(phrase, at + 1, close)), close + 1
        if following.isalpha():
            return self._bare(phrase, at)
        return "$", at + (following == "$")

    def _braced(self, span: Span) -> Part:
        text = span.text
        if "|" in text and '"' not in text:
            singular, _, plural = text.partition("|")
            if "|" in plural:
                hint = "For variants, give `text` a list."
                raise mistake("`${walks|walk}` has just two forms", span.position, hint)
            return Agreement(singular, plural)
        if text.strip().casefold() in ("name", *FORMS) and not self._declares(text.strip()):
            return self._own(text.strip(), span)
        pronoun = _PRONOUN_AFTER.fullmatch(text, max(0, text.rfind(".")))
        if pronoun and not self._declares(pronoun[1]):
            subject = Span(span.phrase, span.start, span.start + pronoun.start())
            return self._pronoun(subject, pronoun[1])
        return Hole(self._number(span), None, str)

    def _bare(self, phrase: Phrase, at: int) -> tuple[Part, int]:
        run = pieces(phrase.text[at : at + _LOOKAHEAD])
        length = self._name_length(run, 0)
        span = Span(phrase, at, at + run[max(length, 1) - 1].end)
        if length <= 1 and run[0].folded in ("name", *FORMS):
            if run[0].folded == "name" and (own := _PRONOUN_AFTER.match(phrase.text, span.end)):
                return self._own(own[1], span), own.end()
            return self._own(span.text, span), span.end
        if not length:
            if any(spell(run[:n]) in self.scope.vocabulary.broken for n in range(1, 6)):
                raise already_reported()
            known = ["name", "here", "time", *FORMS, *(name for name, _ in self.scope.locals)]
            hint = did_you_mean(span.text, known) or "For a dollar sign, write `$$`."
            if form := guesses.PRONOUNS.get(run[0].folded):
                hint = f"Write `${form}`, which becomes each character's own pronoun."
            raise mistake(f"`${span.text}` stands for nothing", span.position, hint)
        if pronoun := _PRONOUN_AFTER.match(phrase.text, span.end):
            return self._pronoun(span, pronoun[1]), pronoun.end()
        if extra := self._attribute_length(run, length):
            span = Span(phrase, at, at + run[length + extra].end)
        case = capitalised if span.text[0].isupper() and self._is_lower(run[:length]) else str
        return Hole(self._number(span), None, case), span.end

    def _attribute_length(self, run: list[Piece], dot: int) -> int:
        """The length of `hunger` in `$victim.hunger`; 0 where the full stop ends a sentence."""
        if dot + 1 >= len(run) or run[dot].folded != "." or run[dot].spaced or run[dot + 1].spaced:
            return 0
        return max(self._name_length(run, dot + 1), run[dot + 1].folded[0].isalpha())

    def _name_length(self, run: list[Piece], at: int) -> int:
        # An action called `time to go` must not swallow the prose after `$time`.
        length = max(self.scope.vocabulary.index.longest(run, at), self.locals.longest(run, at))
        while length and not self._declares(spell(run[at : at + length])):
            length -= 1
        return length

    def _declares(self, name: str) -> bool:
        key = name.casefold()
        declared = self.scope.vocabulary.is_claimed(key) or self.scope.slot_of(key) is not None
        return declared or key in KEYWORDS

    def _is_lower(self, run: list[Piece]) -> bool:
        """`$Here` asks for a capital; `$Ann`, or `$Victim` where the role is so spelt, does not."""
        slot = self.scope.slot_of(spell(run))
        return slot is None or self.scope.locals[slot][0][0].islower()

    def _own(self, word: str, span: Span) -> Hole:
        if not self.scope.actor:
            hint = "Name the character; for a pronoun, write `$NAME.their`."
            raise mistake(f"`${word}` needs an actor, and there is none here", span.position, hint)
        if "me" not in self.numbers:
            self.numbers["me"] = len(self.values)
            self.values.append(lookup.actor(span, self.scope))
        return Hole(self.numbers["me"], word.casefold(), _case_of(word))

    def _pronoun(self, subject: Span, word: str) -> Hole:
        number = self._number(subject, None if word.casefold() == "name" else PERSON)
        return Hole(number, word.casefold(), _case_of(word))

    def _number(self, span: Span, wanted: Type | None = None) -> int:
        known = self.numbers.get(span.text)
        if known is None or (wanted and self.values[known].type != wanted):
            self.values.append(read_expression(span, self.scope, wanted))
            self.numbers[span.text] = len(self.values) - 1
        return self.numbers[span.text]


def _case_of(word: str) -> Callable[[str], str]:
    return str.upper if word.isupper() else capitalised if word[0].isupper() else str
