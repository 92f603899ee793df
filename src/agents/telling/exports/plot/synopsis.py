"""The scenes as a few pages of prose: the people, what happens and why, and how it leaves them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator
from itertools import cycle, groupby
from typing import NamedTuple

from agents.language.narrator import capitalised
from agents.language.predicates import stated
from agents.language.wording import of_oneself
from agents.telling.about import descriptions
from agents.telling.exports.plot import outcomes, reasons, timing
from agents.telling.exports.plot.ending import ending
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.pronouns import Pronouncer
from agents.telling.exports.plot.reasons import Because
from agents.telling.exports.plot.ties import mutual_bonds
from agents.tools.scenes import Scene
from agents.tools.scenes.incidents import Incident

#: Of a scene's incidents, it tells so many, if each has this share of the weightiest's weight.
_MOST_TOLD, _WORTH_TELLING = 3, 0.3
#: Once there are so many scenes, one with under this share of the weight of each is left out.
_ENOUGH, _FILLER = 5, 0.2
#: After one of these, a sentence can go on from a clause.
_COMMON_OPENING = re.compile(
    r"(The|An?|There|It|Some\w*|Every\w*|No\w*|One|Two|All|Both|Word|News|They|He|She|We) "
)


class Paragraph(NamedTuple):
    text: str
    scene: Scene | None = None


class Section(NamedTuple):
    heading: str
    paragraphs: list[Paragraph]


def synopsis(plot: Plot) -> list[Section]:
    """Those that have anything in them."""
    story, say = [*_Teller(plot).paragraphs()], plot.world.narrator.sentence
    sections = (
        Section(say("people heading"), [*map(Paragraph, _people(plot))]),
        Section(say("story heading"), story or [Paragraph(say("no scenes"))]),
        Section(say("ending heading"), [*map(Paragraph, ending(plot))]),
    )
    return [each for each in sections if each.paragraphs]


def _people(plot: Plot) -> Iterator[str]:
    """Their descriptions, in the writer's order; then the traits and ties of the rest."""
    world, narrator = plot.world, plot.world.narrator
    words = plot.words(narrator)
    cast = [who for who in plot.principals() if plot.who in (None, who)]
    for name, about in descriptions(world, only=[who for who in world.characters if who in cast]):
        yield about if name in about else narrator.phrase("labelled", name=name, words=about)
    sentences, told = [], set[frozenset[str]]()
    (outset,) = plot.states([plot.chronicle.start + 1])
    for who in (each for each in cast if each not in world.about):
        if traits := outset.people[who].traits:
            nature = words.say("has trait", [who], trait=narrator.listed(traits))
            sentences.append(words.sentence(words.clause([who], [nature])))
        for variable, others in mutual_bonds(plot, outset, who):
            if not any({who, *others} <= each for each in told):
                told.add(frozenset({who, *others}))
                name, names = narrator.name(who), narrator.names(others)
                sentences.append(words.sentence(stated(narrator, variable.name, True, name, names)))
    if sentences:
        yield " ".join(Pronouncer(plot.excerpt).shortened(sentences))


class _Teller:
    """Words the scenes in order, by what the reader has been told so far."""

    def __init__(self, plot: Plot) -> None:
        self._plot, self._pronouns = plot, Pronouncer(plot.excerpt)
        #: What the last paragraph told.
        self._before: list[Incident] = []
        self._said: set[object] = set()
        self._times: Counter[str] = Counter()  # that the same words have been told
        self._soon = cycle(("soon after", "then", "a little later"))
        self._afterwards = cycle(("afterwards", "now", "after this"))

    def paragraphs(self) -> Iterator[Paragraph]:
        """One to a scene, unless another cuts into it."""
        plot = self._plot
        weights = sorted((scene.weight for scene in plot.scenes), reverse=True)
        least = _FILLER * min(1.0, weights[_ENOUGH - 1]) if len(weights) >= _ENOUGH else 0.0
        scenes = (scene for scene in plot.scenes if scene.weight >= least)
        told = [each for scene in scenes for each in _incidents_to_tell(scene)]
        told.sort(key=lambda each: (each.start, each.order))
        for scene, run in groupby(told, plot.scene_of.__getitem__):
            if text := self._paragraph(scene, [*run]):
                yield Paragraph(text, scene)

    def _paragraph(self, scene: Scene, incidents: list[Incident]) -> str:
        sentences: list[str] = []
        why, lies, is_again = "", 0, False
        for incident in incidents:
            lines = self._plot.lines(incident)
            told = " ".join(lines)
            self._times[told] += bool(told)
            if self._times[told] > 2 and not (incident.is_pinned or incident.lies):
                continue
            is_again |= self._times[told] > 1 and not sentences
            if incident.lies:
                lines.append(outcomes.deceit(self._plot, incident, told, is_another=lies > 0))
                lies += 1
            reason = self._reason(scene, incident, told) if lines else None
            if reason and not sentences and (why := self._as_lead(incident, reason, lines[0])):
                reason = None
            if reason:
                lines.append(reasons.sentence(self._plot, incident, reason))
            sentences += [*lines, *self._outcome(incident, told, bool(lines))]
        if not sentences:
            return ""
        sentences = [*self._pronouns.shortened(each for each, _ in groupby(sentences))]
        again = self._plot.world.narrator.phrase("again") if is_again else ""
        lead = [*self._setting(scene, incidents[0], " ".join(sentences)), why or again]
        self._before = incidents
        return " ".join([self._led(lead, sentences[0]), *sentences[1:]])

    def _reason(self, scene: Scene, incident: Incident, told: str) -> Because | None:
        """Not one that has been given, or that the lines give themselves."""
        if incident is not scene.turning_point and not incident.is_pinned:
            return None
        reason = reasons.because(self._plot, incident)
        if reason is None or reason.scene is scene:
            return None
        claim = reason.cause.change and reason.cause.change.claim
        if claim and claim.words and claim.words in told:
            return None
        if reason.is_a_guests(incident):
            return reason
        gist = reason.clause or reason.cause.incident
        is_new = gist not in self._said
        self._said.add(gist)
        return reason if is_new else None

    def _as_lead(self, incident: Incident, reason: Because, line: str) -> str:
        """`because he has been refused`, `as a result`; empty if it must come after."""
        narrator = self._plot.narrator(incident)
        if reason.is_a_guests(incident):
            return ""
        if not reason.clause:
            return narrator.phrase("as a result") if reason.cause.incident in self._before else ""
        if not self._pronouns.opens_with_a_name(line):
            return ""
        subject = self._pronouns.named_in(line)[0]
        if reason.memory and subject == reason.cause.who:
            what = self._plot.words(narrator).memory(reason.memory)
            return narrator.phrase("remembering", what=what)
        key = "because" if reason.is_a_motive else "now that"
        return narrator.phrase(key, clause=of_oneself(reason.clause, subject, narrator))

    def _outcome(self, incident: Incident, told: str, has_lines: bool) -> Iterator[str]:
        plot = self._plot
        words = plot.words(plot.narrator(incident))
        for change in incident.changes:
            is_false = change.belief and change.belief.is_false_word and change.claim
            if is_false and not incident.lies and change.claim not in self._said:
                yield words.narrator.sentence("is false")
            self._said.add(change.claim)
        clauses = outcomes.clauses(words, outcomes.worth_telling(plot, incident, told))
        for number, clause in enumerate(clauses):
            if number == 0 and has_lines:
                yield words.narrator.sentence(next(self._afterwards), clause=clause)
            else:
                yield words.sentence(clause)
        yield from outcomes.undeceivings(plot, incident)

    def _setting(self, scene: Scene, first: Incident, whole: str) -> Iterator[str]:
        """When it is; and where, unless that is as before or the words have it."""
        plot, before = self._plot, self._before
        if before and not _has_a_date(plot, first):
            when = timing.after(plot.excerpt, before[0].start, before[-1].end, first.start)
            is_soon = when == plot.world.narrator.phrase("soon after")
            yield plot.world.narrator.phrase(next(self._soon)) if is_soon else when
        else:
            yield timing.opening(plot.excerpt, first.start)
        occasion = None if first.opens_an_occasion else scene.occasion
        setting = plot.narrator(first).name(occasion or scene.place or "")
        last = before and plot.scene_of[before[-1]]
        is_same = last and (last.place, last.occasion) == (scene.place, scene.occasion)
        if not is_same and setting.removeprefix("the ").casefold() not in whole.casefold():
            yield plot.where(scene) if occasion else plot.in_place(scene)

    def _led(self, lead: list[str], first: str) -> str:
        narrator, key = self._plot.world.narrator, "led by"
        if not self._pronouns.opens_with_a_name(first):
            if narrator.speaks("en") and _COMMON_OPENING.match(first):
                first = first[0].lower() + first[1:]
            else:
                key = "led apart"
        return capitalised(
            narrator.phrase(key, lead=narrator.series(filter(None, lead)), rest=first)
        )


def _has_a_date(plot: Plot, incident: Incident) -> bool:
    """Whether it is a beat that the writer has fixed on one day of the calendar."""
    event = plot.world.events.get(incident.name) if incident.kind == "event" else None
    return bool(incident.is_pinned and event and any(each.date for each in event.at))


def _incidents_to_tell(scene: Scene) -> list[Incident]:
    """In order. A beat, a lie and the end always are."""
    least = _WORTH_TELLING * min(1.0, scene.turning_point.weight)
    ranked = sorted(scene.incidents, key=lambda each: -each.weight)[:_MOST_TOLD]
    return [
        each
        for each in scene.incidents
        if (each in ranked and each.weight >= least)
        or each.is_pinned
        or each.lies
        or each.ends_the_story
    ]
