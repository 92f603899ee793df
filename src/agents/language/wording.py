"""One wording of a text, and how it is filled in when it is read.

A run keeps only values. What takes work to put into words, such as a list or a quoted string with
`$` parts of its own, is kept *deferred*: as a tuple of a function and its arguments.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from agents.diagnostics import Span
from agents.language.narrator import USUAL_PRONOUNS, Narrator, Pronouns
from agents.language.self_reference import of_oneself
from agents.language.symbols import MATTER, NUMBER, PERSON, SECRET, Type, Value

#: Subjects that take the second form of `${walks|walk}`.
_PLURAL_PRONOUNS = {"they", "we", "you", "i", "ils", "elles", "ellos", "ellas"}
_AFTER_I = {"is": "am", "isn't": "am not", "isn’t": "am not", "'s": "'m", "’s": "’m"}
#: News in quotation marks is in someone's own words, and is left as the writer put it.
_SENTENCE_START = re.compile(r"([.!?] +|[‘“\"«] *| ')$")


class Hole(NamedTuple):
    """Where a value goes: as it is, or as one of its pronouns."""

    number: int
    type: Type
    form: str | None = None
    case: Callable[[str], str] = str


class Agreement(NamedTuple):
    singular: str
    plural: str
    span: Span
    subject: Hole | None = None


Part = str | Hole | Agreement
#: Text comes first and last, and between any two other parts.
Wording = tuple[Part, ...]


def filled(wording: Wording, narrator: Narrator, *values: Value) -> str:
    words, speaker = [], None
    for index, part in enumerate(wording):
        if isinstance(part, str):
            words.append(part)
        elif isinstance(part, Agreement):
            words.append(_agreed(part, narrator, values))
        else:
            text = _shown(part, narrator, values[part.number])
            if part.type == PERSON and speaker is None:
                speaker = values[part.number]
            elif part.type in (SECRET, MATTER) and not part.form and isinstance(speaker, str):
                opens_a_sentence = _SENTENCE_START.search("".join(words))
                text = text if opens_a_sentence else of_oneself(text, speaker, narrator)
            # A secret's own full stop gives way to the punctuation of the sentence around it.
            if part.type in (SECRET, MATTER) and str(wording[index + 1]).startswith(
                tuple(".,;:!?")
            ):
                text = text if part.form else text.removesuffix(".")
            words.append(part.case(text))
    return "".join(words)


def shown(type: Type, narrator: Narrator, value: Value) -> str:
    if isinstance(value, tuple):
        words: str = value[0](narrator, *value[1:])
        return words
    if type == SECRET and value in narrator.secrets:
        return narrator.secrets[value]
    return narrator.value(type, value)


def _shown(hole: Hole, narrator: Narrator, value: Value) -> str:
    if hole.form in Pronouns._fields:
        return _pronouns(narrator, value)[Pronouns._fields.index(hole.form)]
    return narrator.value(hole.type, value) if hole.form else shown(hole.type, narrator, value)


def _pronouns(narrator: Narrator, who: Value) -> Pronouns:
    return narrator.pronouns.get(who, USUAL_PRONOUNS["they"])


def _agreed(forms: Agreement, narrator: Narrator, values: Sequence[Value]) -> str:
    singular, plural, _, subject = forms
    if subject is None:
        return singular
    value = values[subject.number]
    if subject.form not in Pronouns._fields:
        value = value[1] if isinstance(value, tuple) else value  # a count, or a list's members
        if subject.type == NUMBER:
            return plural if narrator.is_plural(value) else singular
        return plural if isinstance(value, list) and len(value) > 1 else singular
    pronoun, (verb, space, rest) = _pronouns(narrator, value).they, singular.partition(" ")
    if pronoun == "I" and verb.lower().startswith("was"):
        return singular
    if pronoun == "I" and (am := _AFTER_I.get(verb.lower())):
        return (am if verb.islower() else am.capitalize()) + space + rest
    return plural if pronoun.casefold() in _PLURAL_PRONOUNS else singular
