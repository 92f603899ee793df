"""Feelings, beliefs and changes in a writer's words, with no numbers.

A *predicate* is a clause less its subject, so that several can share one.
"""

from __future__ import annotations

import math
import re
from collections.abc import Sequence

from agents.explaining.claims import Claim
from agents.language.names import fold
from agents.language.narrator import Narrator, capitalised
from agents.language.symbols import NUMBER, PERSON, Owner, Value, Variable
from agents.language.wording import of_oneself
from agents.model.belief import Matter
from agents.model.world import World
from agents.state.recollection import HeldMemory
from agents.state.truth import in_words
from agents.telling.diary import mid_sentence
from agents.tools.scenes.changes import Change
from agents.tools.scenes.scales import Scales

#: The phrases that a relation has, by what writers most often call it. Any other has general ones.
_FEELINGS = {
    name: feeling
    for feeling, names in {
        "fondness": "fondness liking affection friendship warmth",
        "esteem": "esteem respect regard opinion admiration",
        "attraction": "attraction love desire",
        "grudge": "grudge resentment hatred hate",
        "fear": "fear dread",
        "trust": "trust faith",
        "suspicion": "suspicion",
    }.items()
    for name in names.split()
}
#: Those of which there is no opposite.
_ONE_SIDED = ("attraction", "grudge", "fear", "suspicion")
_TIES = {"spouse": "married", "husband": "married", "wife": "married", "betrothed": "engaged"}
#: As shares of a number's range: from here it is worth a word, and from here a strong one.
_FELT, _STRONG, _MUCH = 0.2, 0.6, 0.3


class StateWords:
    def __init__(self, world: World, narrator: Narrator, scales: Scales) -> None:
        self.world, self.narrator, self._scales = world, narrator, scales

    def say(self, key: str, who: Sequence[str] = (), **words: object) -> str:
        """A phrase, in which some words may be left empty."""
        return re.sub(" {2,}", " ", self.narrator.phrase(key, who, **words))

    def clause(self, who: Sequence[str], predicates: Sequence[str]) -> str:
        return self.say("does", who, what=self.narrator.listed(predicates))

    def sentence(self, clause: str) -> str:
        return capitalised(self.narrator.phrase("sentence", clause=clause))

    def own(self, doing: str, who: str) -> str:
        """`cover his tracks`, for an action that is called `cover my tracks`."""
        pronouns = self.narrator.pronouns.get(who)
        if not (pronouns and self.narrator.speaks("en")):
            return doing
        forms = {"my": pronouns.their, "myself": pronouns.themselves}
        return re.sub(r"\bmy(self)?\b", lambda word: forms[word[0]], doing)

    # Numbers

    def is_amount(self, variable: Variable) -> bool:
        """Whether it is best given in figures."""
        return self._scales.is_amount(variable) and not self._feeling(variable)

    def is_ill(self, variable: Variable) -> bool:
        """Whether more of it is worse."""
        return self._feeling(variable) in ("grudge", "fear", "suspicion")

    def _feeling(self, variable: Variable) -> str | None:
        """Of two relations that would have the same words, only the first does."""
        relations = self.world.variables[Owner.RELATION]
        feeling = _FEELINGS.get(fold(variable.name))
        alike = (each for each in relations if _FEELINGS.get(fold(each.name)) == feeling)
        return feeling if next(alike, None) is variable else None

    def degree(self, variable: Variable, value: float) -> int:
        """From −2 to 2. 0 is too little to speak of."""
        share = abs(value) / self._scales.of(variable)
        if value < 0 and self._feeling(variable) in _ONE_SIDED:
            return 0
        return int(math.copysign((share >= _FELT) + (share >= _STRONG), value))

    def feeling(self, who: Sequence[str], variable: Variable, other: str, value: float) -> str:
        """A predicate. ``other`` is in words already."""
        degree = self.degree(variable, value)
        very = self.say("very") if abs(degree) > 1 else ""
        feeling = self._feeling(variable) if other else None
        if feeling and degree:
            key = f"feels {feeling}" if degree > 0 else f"lacks {feeling}"
            return self.say(key, who, very=very, other=other)
        key = ("has none", "has some", "has much")[max(degree, 0)]
        return self.say(key, who, what=self._toward(variable, other))

    def shift(self, who: Sequence[str], change: Change, other: str) -> str:
        """A predicate: how they now stand if that is new, and otherwise which way it went."""
        variable, before, after = change.variable, change.before, change.after
        if self.is_amount(variable):
            amount = self.narrator.value(NUMBER, abs(after - before))
            key = "gains amount" if after > before else "loses amount"
            return self.say(key, who, amount=amount, what=self._toward(variable, other))
        was, now = self.degree(variable, before), self.degree(variable, after)
        feeling = self._feeling(variable) if other else None
        if feeling and now and (was * now <= 0 or abs(now) > abs(was)):
            return self.feeling(who, variable, other, after)
        is_much = abs(after - before) >= _MUCH * self._scales.of(variable)
        much, way = self.say("much") if is_much else "", "more" if after > before else "less"
        if feeling:
            return self.say(f"{way} {feeling}", who, much=much, other=other)
        return self.say(f"has {way}", who, much=much, what=self._toward(variable, other))

    def is_slight(self, change: Change) -> bool:
        """Whether a number has moved only a little, and stands much as it did."""
        if change.kind != "number":
            return False
        was, now = (self.degree(change.variable, each) for each in (change.before, change.after))
        size = abs(change.after - change.before) / self._scales.of(change.variable)
        return bool(size < (_FELT if was == now else _FELT / 2))

    def _toward(self, variable: Variable, other: str) -> str:
        return self.say("toward", what=variable.name, other=other) if other else variable.name

    # Values and beliefs

    def tie(self, who: Sequence[str], variable: Variable, other: str | None, holds: bool) -> str:
        """A predicate for a stat that names a person, if it has words of its own."""
        tie = _TIES.get(fold(variable.name))
        if not (tie and other and variable.type == PERSON):
            return ""
        return self.say(tie if holds else f"no longer {tie}", who, other=self.narrator.name(other))

    def value(self, variable: Variable, whose: str | None, toward: str | None, value: Value) -> str:
        """A clause."""
        if whose in self.world.characters:
            if variable.type == NUMBER and not self.is_amount(variable):
                other = self.narrator.name(toward) if toward else ""
                return self.clause([whose], [self.feeling([whose], variable, other, value)])
            if tie := self.tie([whose], variable, value, True):
                return self.clause([whose], [tie])
            if value is None:
                return self.say("has no", subject=self.narrator.name(whose), what=variable.name)
            if self._is_participle(variable) and isinstance(value, str) and not toward:
                return self._as_done(variable.name, whose, value)
        matter = Matter(0, variable.name, "value", None, whose, variable, toward)
        words = in_words(self.narrator, matter, value)
        if whose is None and variable.type == PERSON and value:  # `Rollo is the killer`
            what = self.narrator.place(variable.name)
            return self.say("is what", subject=self.narrator.name(value), what=what)
        if whose is None and words.startswith(variable.name):
            return self.narrator.place(variable.name) + words.removeprefix(variable.name)
        return words

    def _is_participle(self, variable: Variable) -> bool:
        return self.narrator.speaks("en") and bool(re.fullmatch(r"\w{2,}[^e]ed", variable.name))

    def _as_done(self, done: str, who: str, value: str) -> str:
        """`Rollo has borrowed the poker`, or `Rollo is closeted in the study`."""
        subject = self.narrator.name(who)
        if value not in self.world.places:
            return self.say("has what", subject=subject, what=f"{done} {self.narrator.name(value)}")
        where = self.say("in place", place=self.narrator.place(value))
        return self.say("is what", subject=subject, what=f"{done} {where}")

    def claim(self, claim: Claim, holder: str | None = None) -> str:
        """A clause. Where it is about its ``holder``, it has their pronoun."""
        matter = claim.matter
        if claim.words is not None:
            words = mid_sentence(claim.words)
        elif matter.variable:
            words = self.value(matter.variable, matter.subject, matter.toward, claim.value)
        else:
            words = in_words(self.narrator, matter, claim.value)
        if holder:
            words = of_oneself(words, holder, self.narrator)
        return self.say("is not true", clause=words) if claim.is_denied else words

    def memory(self, memory: HeldMemory) -> str:
        """What is remembered, to follow a verb."""
        if memory.text != memory.name:
            return self.say("that", clause=memory.text.removesuffix("."))
        other = self.narrator.name(memory.other or "")
        quoted = self.say("quoted", words=memory.name)
        return self.say("about", what=quoted, other=other) if other else quoted

    # Changes

    def predicate(self, change: Change, who: Sequence[str] = (), other: str | None = None) -> str:
        """For a change in a person. Empty if it needs a clause of its own."""
        who, name = who or [change.who], self.narrator.name
        if change.who not in self.world.characters:
            return ""
        match change.kind:
            case "number":
                return self.shift(who, change, other or name(change.toward or ""))
            case "trait":
                key = "has trait" if change.after else "lacks trait"
                return self.say(key, who, trait=change.variable.trait)
            case "value":
                named = change.after or change.before
                return self.tie(who, change.variable, named, change.after is not None)
            case "belief":
                return self._belief(change, who)
            case "memory" if change.memory:
                key = "has memory" if change.after else "lacks memory"
                return self.say(key, who, what=self.memory(change.memory))
            case "stage":
                return self.say("has entered" if change.after else "has left", who)
            case "objective":
                doing = self.own(self.narrator.doing(*change.cell[2]), change.who)
                return self.say("means to" if change.after else "has managed", who, action=doing)
        return ""

    def with_opposites(
        self, who: Sequence[str], changes: list[Change], predicates: list[str]
    ) -> list[str]:
        """`is no longer proud, but humble`, in place of the two."""
        traits = [each for each in changes if each.kind == "trait"]
        if sorted(each.after for each in traits) != [False, True]:
            return predicates
        lost, gained = (each.variable.trait for each in sorted(traits, key=lambda t: t.after))
        rest = [
            words for each, words in zip(changes, predicates, strict=True) if each not in traits
        ]
        return [*rest, self.say("changes trait", who, lost=lost, gained=gained)]

    def _belief(self, change: Change, who: Sequence[str]) -> str:
        if change.claim is None or change.belief is None:
            return self.say("has forgotten", who, what=self.say("quoted", words=change.cell[2]))
        news = self.claim(change.claim, change.who)
        key = {True: "knows", False: "believes wrongly", None: "believes"}[change.is_true]
        return self.say(key, who, news=news)

    def change(self, change: Change) -> str:
        """A clause."""
        if predicate := self.predicate(change):
            return self.clause([change.who], [predicate])
        if change.kind == "arrangement":
            event, fillers = change.cell[2]
            is_occasion = event in self.world.occasions
            what = self.narrator.place(event) if is_occasion else self.say("quoted", words=event)
            people = [each for each in fillers if each in self.world.characters]
            what = self.narrator.with_roles(what, people)
            return self.say("is to come" if change.after else "is called off", what=what)
        if change.kind == "thing":
            return in_words(self.narrator, Matter(0, "", "thing", None, change.who), change.after)
        return self.value(change.variable, change.who, change.toward, change.after)
