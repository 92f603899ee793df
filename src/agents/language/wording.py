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
from agents.language.symbols import MATTER, NUMBER, PERSON, SECRET, Type, Value
from agents.language.verbs import Forms

#: Subjects that take the second form of `${walks|walk}`.
_PLURAL_PRONOUNS = {"they", "we", "you", "i", "ils", "elles", "ellos", "ellas"}
_AFTER_I = {"is": "am", "isn't": "am not", "isn’t": "am not", "'s": "'m", "’s": "’m"}
#: News in quotation marks is in someone's own words, and is left as the writer put it.
_SENTENCE_START = re.compile(r"([.!?] +|[‘“\"«] *| ')$")
_FOR_THEY = {"is": "are", "was": "were", "has": "have", "does": "do"}
_FOR_I = {"is": "am", "was": "was", "has": "have", "does": "do"}
#: Verbs that are the same after any pronoun.
_UNCHANGING = re.compile(r"\w+ed|had|did|can|cannot|could|will|would|shall|should|may|might|must")
#: After one of these, `Ben's` is short for `Ben is` or `Ben has`.
_AFTER_A_VERB = re.compile(r"an?|the|in|on|at|not|no|never|been|got|gone|had|\w+(ing|ed)")


class Hole(NamedTuple):
    """Where a value goes: as it is, or as one of its pronouns."""

    number: int
    type: Type
    form: str | None = None
    case: Callable[[str], str] = str


class Agreement(NamedTuple):
    forms: Forms
    span: Span
    subject: Hole | None = None
    #: Whether it was written as `$~walks`, and so may have a subject in plain words.
    is_marked: bool = False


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
            text = _in_its_form(part, narrator, values[part.number])
            is_clause = part.type in (SECRET, MATTER) and not part.form
            if part.type == PERSON and speaker is None:
                speaker = values[part.number]
            elif is_clause and isinstance(speaker, str):
                opens_a_sentence = _SENTENCE_START.search("".join(words))
                text = text if opens_a_sentence else of_oneself(text, speaker, narrator)
            if is_clause and str(wording[index + 1]).startswith(tuple(".,;:!?")):
                text = text.removesuffix(".")  # it gives way to the sentence around it
            words.append(part.case(text))
    return "".join(words)


def shown(type: Type, narrator: Narrator, value: Value) -> str:
    if isinstance(value, tuple):
        words: str = value[0](narrator, *value[1:])
        return words
    if type == SECRET and value in narrator.secrets:
        return narrator.secrets[value]
    return narrator.value(type, value)


def _in_its_form(hole: Hole, narrator: Narrator, value: Value) -> str:
    if hole.form in Pronouns._fields:
        return _pronouns(narrator, value)[Pronouns._fields.index(hole.form)]
    return narrator.value(hole.type, value) if hole.form else shown(hole.type, narrator, value)


def _pronouns(narrator: Narrator, who: Value) -> Pronouns:
    return narrator.pronouns.get(who, USUAL_PRONOUNS["they"])


def _agreed(word: Agreement, narrator: Narrator, values: Sequence[Value]) -> str:
    singular, plural = word.forms.in_tense(narrator.is_past)
    subject = word.subject
    if subject is None:
        return singular
    value = values[subject.number]
    if subject.form not in Pronouns._fields:
        value = value[1] if isinstance(value, tuple) else value  # a count, or a list's members
        if subject.type == NUMBER:
            return plural if narrator.is_plural(value) else singular
        return plural if isinstance(value, list) and len(value) > 1 else singular
    pronoun = _pronouns(narrator, value).they
    verb, space, rest = singular.partition(" ")
    if pronoun == "I" and verb.lower().startswith("was"):
        return singular
    if pronoun == "I" and (am := _AFTER_I.get(verb.lower())):
        return (am if verb.islower() else am.capitalize()) + space + rest
    return plural if pronoun.casefold() in _PLURAL_PRONOUNS else singular


def of_oneself(clause: str, who: str, narrator: Narrator) -> str:
    """News of the very person who tells it: "Ben lets slip that he is in debt".

    A pronoun replaces the name that opens or ends the clause, wherever that is sure to be English.
    """
    pronouns = narrator.pronouns.get(who)
    if pronouns is None or not narrator.speaks("en"):
        return clause
    name = narrator.name(who)
    # A capital after the name may be more of it, or of a namesake's.
    opening = re.match(rf"(?i:{re.escape(name)})(['’]s)? ([a-z]+)\b", clause)
    if opening is None:
        ending = re.fullmatch(rf"(.* [a-z]+ ){re.escape(name)}(\.?)", clause)
        return f"{ending[1]}{pronouns.them}{ending[2]}" if ending else clause
    word, rest = opening[2], clause[opening.end() :]
    if opening[1]:
        return clause if _AFTER_A_VERB.fullmatch(word) else f"{pronouns.their} {word}{rest}"
    if pronouns.they in ("he", "she", "it") or _UNCHANGING.fullmatch(word):
        return f"{pronouns.they} {word}{rest}"
    verb = (_FOR_I if pronouns.they == "I" else _FOR_THEY).get(word)
    # A second verb would have to agree too.
    is_simple = verb and not re.search(r"\b(and|but|or) (\w+ )?\w+s\b", rest)
    return f"{pronouns.they} {verb}{rest}" if is_simple else clause
