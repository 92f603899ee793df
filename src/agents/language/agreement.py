"""Finds what each `$~walks` or `${walks|walk}` agrees with: its subject, or a number.

It goes by word order and punctuation, once, as the text is loaded.
"""

from __future__ import annotations

import re

from agents.language.symbols import NUMBER, PERSON, THING
from agents.language.wording import Agreement, Hole, Part, Wording

_ENDS_A_SENTENCE = re.compile(r"[.!?…。]['\"’”»)]*\s|\n")
#: Between a name and a verb, this shows that the name was an object: "sees Bo and waves".
_PARTS = re.compile(r"[,;:—–]|\b(and|but|or|then|yet|et|mais|puis)\b")
_RELATIVE = re.compile(r",? (who|which|qui)\b")
_OPENS_A_CLAUSE = re.compile(
    r"([,;:—–(“\"]|\b(and|but|so|while|when|that|because|if|until|though|et|mais|que)) *$"
)
_CONTINUES_A_LIST = re.compile(r" *(,|,? and|,? et) +")
#: What may stand between a verb and its subject, or the `and` that stands for its subject.
_ADVERBS = re.compile(
    r"( +(\w+\w\w(?<!fami)(?<!fol)(?<!bel)(?<!rep)ly|never|always|often|seldom|sometimes"
    r"|still|just|also|even|almost|already|soon|now|once|again|rather|quite|very|half|first|too|alone"
    r"|at (last|once|first|least|any rate)|for once|no longer|of course|after a while))* *$"
)
_LEADS_TO_A_VERB = re.compile(r"(^|[,;:—–)]|\b(and|but|or|nor|so|then|yet)|^,? (who|which))$")
_AFTER_A_CLAUSE = re.compile(r", (and|but|or|so|then|yet)\b[^,]*$")
_OPENS_A_MAIN_CLAUSE = re.compile(r"([,;:—–]|\b(and|but|so|then|yet)) *$")


def with_subjects(wording: Wording, outer: Hole | None = None) -> Wording:
    """``outer`` is the subject of the sentence that this wording stands in."""
    parts = list(wording)
    subject, has_subject = outer, outer is not None
    nearest: Hole | None = None  # a name or a number since then, which may be an object
    main = outer  # the subject of the main clause
    gap = ""  # the text since the last hole
    for index in range(1, len(parts), 2):
        before, part, after = str(parts[index - 1]), parts[index], str(parts[index + 1])
        gap += before
        if _ENDS_A_SENTENCE.search(before):
            has_subject, nearest = False, None
        if isinstance(part, Agreement):
            found = subject
            if nearest and (_RELATIVE.match(gap) or not _PARTS.search(gap)):
                found = nearest
                if nearest.type != NUMBER and not _RELATIVE.match(gap):
                    subject = nearest
            elif after.isspace() and not has_subject and index + 2 < len(parts):
                following = parts[index + 2]  # "Do they care?"
                found = following if isinstance(following, Hole) else subject
            if part.is_marked and not (has_subject and _follows_its_subject(gap)):
                found = _asked_of(parts[index + 1 : index + 3])
            elif part.is_marked and _AFTER_A_CLAUSE.search(before):
                found = subject = main  # "Kit knows what they want, and takes it"
            parts[index] = part._replace(subject=found)
        elif isinstance(part, Hole):
            opens_main = not has_subject or _OPENS_A_MAIN_CLAUSE.search(gap[-40:])
            if part.form == "they":
                subject, has_subject, nearest = part, True, None
            elif part.form not in (None, "name"):
                subject, nearest = subject or part, None
            elif part.type not in (PERSON, THING, NUMBER) or after.startswith(("'s", "’s")):
                nearest = None
            elif not has_subject or _opens_a_clause(part, gap, nearest):
                subject, has_subject, nearest = part, True, None
            else:
                nearest = part
            if opens_main and subject is part:
                main = part
            gap = ""
    return tuple(parts)


def _follows_its_subject(gap: str) -> bool:
    """False of a verb whose subject is in plain words: "$They laugh, and the moment passes"."""
    return bool(_LEADS_TO_A_VERB.search(_ADVERBS.sub("", gap[-80:], count=1)))


def _asked_of(following: list[Part]) -> Hole | None:
    """The subject of a question, which comes after its verb: "Why do they care?"."""
    match following:
        case [" ", Hole(form="they") as subject]:
            return subject
    return None


def _opens_a_clause(hole: Hole, gap: str, previous: Hole | None) -> bool:
    if hole.type == NUMBER or (previous and _CONTINUES_A_LIST.fullmatch(gap)):
        return False
    return bool(_OPENS_A_CLAUSE.search(gap[-40:]))
