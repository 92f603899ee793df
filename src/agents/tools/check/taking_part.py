"""Whom an English sentence has take part, as against whom it only mentions.

No rule of grammar tells "marries Ann" from "misses Ann", so it goes by lists of verbs, and by
plain statements alone. Whatever else a sentence says is taken as a mention.
"""

from __future__ import annotations

import re
from enum import Enum

from agents.language.verbs import forms_of

#: What stands in a sentence for the actor, and for the one who is asked about.
ACTOR, OTHER = "\ue000", "\ue001"


class Share(Enum):
    PRESENT = 1  # it is done to them, face to face
    TOGETHER = 2  # they do it too


def _verbs(table: str) -> str:
    """A pattern for each form of verbs that are given as `marries` or `calls_on`."""
    entries = (entry.partition("_") for entry in table.split())
    found = {
        f"{form} {rest.replace('_', ' ')}".strip()
        for verb, _, rest in entries
        for form in forms_of(verb)
    }
    return f"(?:{'|'.join(sorted(found))})"


_MUTUAL = _verbs("marries weds embraces duels partners escorts accompanies interviews")
_WITH = _verbs("""
    dances waltzes dines sups lunches breakfasts eats drinks feasts picnics walks strolls rides
    drives rows sails travels elopes runs_away runs_off talks chats speaks converses confers gossips
    flirts jokes laughs argues quarrels bargains haggles trades plays sings sits sleeps fences spars
    wrestles duels fights meets trains works studies prays hunts fishes shares exchanges swaps
    spends shakes_hands takes_tea has_tea has_dinner has_supper has_lunch has_breakfast takes_a_turn
    takes_a_walk takes_the_floor goes_walking goes_riding goes_for_a_walk opens_the_ball
""")
_FACE_TO_FACE = _verbs("""
    kisses hugs greets meets visits confronts slaps strikes hits punches stabs strangles shoves
    attacks fights arrests seizes grabs carries leads comforts nurses bandages tells asks scolds
    teaches shows hands gives crowns knights serenades proposes_to bows_to curtsies_to whispers_to
    talks_to speaks_to sings_to reads_to shouts_at smiles_at winks_at kneels_before calls_on
""")
_HANDS_OVER = _verbs("hands gives shows passes whispers reads")
_TAKES = _verbs("takes holds kisses shakes squeezes")

_ADVERB = r"(?:(?:\w+ly|then|now|at last|soon|also) )?"
_FEW_WORDS = r"(?: (?!(?:and|but|of|about|in love|without)\b)[\w'’-]+){0,4}?"


def _deeds(subject: str, other: str) -> dict[Share, str]:
    does = rf"{subject}(?: |[^{other}]*?(?:,| and| then) ){_ADVERB}"
    whom = rf"{other}(?!['’]s| up\b)"
    return {
        Share.TOGETHER: (
            rf"{does}(?:{_MUTUAL} |{_WITH}{_FEW_WORDS} with |(?:is|was) (?:married|wed) to ){whom}"
            rf"|{does}{_TAKES} {other} (?:to|as \w+|for \w+) (?:wife|husband|bride)\b"
            rf"|{subject} and {other} {_ADVERB}"
            rf"(?:{_MUTUAL}|{_WITH}|kiss|kissed|(?:are|were) (?:married|wed))\b"
        ),
        Share.PRESENT: (
            rf"{does}(?:(?:{_FACE_TO_FACE}|{_HANDS_OVER}{_FEW_WORDS} to) {whom}"
            rf"|{_TAKES} {other}['’]s (?:hand|arm)\b)"
        ),
    }


_DEEDS = [
    (share, re.compile(f"{pattern}|{_deeds(OTHER, ACTOR)[share]}", re.IGNORECASE))
    for share, pattern in _deeds(ACTOR, OTHER).items()
]
#: A sentence with one of these may not be about what happens here and now.
_UNREAL = re.compile(
    r"\b(?:if|whether|not|never|no longer|nearly|almost|would|could|might|ago|in (?:\w+ )?(?:head"
    r"|mind|memory|thoughts)|(?:dream|daydream|imagin|fanc|wish|hop|remember|recall|pretend"
    r"|rehears)(?:e|es|s|ed|t|y|ies|ied|ing)?)\b|n['’]t\b",
    re.IGNORECASE,
)
_FROM_AFAR = re.compile(
    r"\b(?:letters?|notes?|writes?|wrote|writing|post|wire|telegram|(?:tele)?phones?|radio|e-?mail"
    r"|message|messenger|online|portrait|picture|photograph|thought)\b",
    re.IGNORECASE,
)
_REPORTED = re.compile(r"\b(?:that|how|why|when|once|says?|said|thinks?|hears?)\b", re.IGNORECASE)
_SPEECH = re.compile(r"“[^”]*”|\"[^\"]*\"|‘.*?’(?!\w)")
_LONGEST = 400  # of a sentence; the patterns take the square of it


def share_of(text: str) -> Share | None:
    """The greatest part that `OTHER` has in what `ACTOR` does."""
    sentences = re.split(r"[.!?;:]", " ".join(_SPEECH.sub("", text).split()))
    for share, deed in _DEEDS:
        for sentence in sentences:
            if OTHER not in sentence or len(sentence) > _LONGEST or _FROM_AFAR.search(sentence):
                continue
            found = deed.search(sentence)
            if not found or _UNREAL.search(sentence, 0, found.end()):
                continue
            if not _REPORTED.search(sentence, 0, found.start()):
                return share
    return None
