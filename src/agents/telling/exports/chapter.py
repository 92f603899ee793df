"""One character's days as paragraphs of plain text, a scene to each, with no clock."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import get_args

from agents.diagnostics import clean, misuse, one_line
from agents.history.holdings import Holding
from agents.language.narrator import ADVERBS, capitalised
from agents.telling.diary import Company, DiaryEntry, Movement
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.scenes import time_of_day
from agents.telling.exports.sightings import MOST_NAMED
from agents.telling.exports.witness import PointOfView

#: A scene with more lines than this takes a new paragraph when something is next done.
_LONG_PARAGRAPH = 8
#: One with fewer sentences than this, in which nobody does anything, runs on into the next.
_SHORT_PARAGRAPH = 3
_FEWEST_OTHERS = 4
#: One is on these, and does not come in to them.
_SURFACE = re.compile(
    r"\b(balcony|beach|bridge|deck|hill|island|jetty|landing|lawn|moor|path|pier|platform|quay"
    r"|road|roof|shore|stage|stairs|terrace|wall)s?$"
)
_SENTENCE_END = re.compile(r"(?<!Mr\.|Dr\.|St\.)(?<!Mrs\.)(?<=[.!?])\s+")


@dataclass
class _Paragraph:
    place: str | None
    day: str
    hour: str  # the time of day
    entries: list[DiaryEntry] = field(default_factory=list)

    @property
    def when(self) -> tuple[str, str]:
        return self.day, self.hour

    @property
    def is_uneventful(self) -> bool:
        return all(entry.kind != "action" for entry in self.entries)

    def breaks_before(self, entry: DiaryEntry) -> bool:
        is_long = len(self.entries) >= _LONG_PARAGRAPH
        return is_long and entry.kind == "action" and entry.t > self.entries[-1].t


def render(excerpt: Excerpt) -> Iterator[str]:
    who, narrator = excerpt.who, excerpt.narrator
    if who is None:
        raise misuse("a chapter is one character's", "Say whose, with --who NAME.")
    yield f"{clean(one_line(excerpt.world.title))}\n{clean(excerpt.point_of_view)}\n"
    paragraphs = _paragraphs(excerpt, who)
    teller = _Teller(excerpt, who)
    before: _Paragraph | None = None
    sentences: list[str] = []
    for paragraph in paragraphs:
        is_slight = before and before.is_uneventful and len(sentences) < _SHORT_PARAGRAPH
        if before and not (is_slight and before.when == paragraph.when):
            yield teller.joined(sentences)
            sentences = []
        if before and before.day != paragraph.day:
            yield f"\n{clean(paragraph.day)}\n"
        sentences += teller.sentences(paragraph, before)
        before = paragraph
    yield teller.joined(sentences)
    if excerpt.ended and (end := narrator.sentence("the end")):
        yield f"\n{clean(end)}\n"


def _paragraphs(excerpt: Excerpt, who: str) -> list[_Paragraph]:
    found: list[_Paragraph] = []
    for place, entry in PointOfView(excerpt, who, "chapter").lines():
        if entry.kind in ("idle", "journey") and who not in entry.who:
            continue  # another is seen to leave, but not where for
        day, hour = excerpt.clock.day(entry.t), time_of_day(excerpt, entry.t)
        if entry.kind == "glimpse" and entry.who[0] == who:
            place = None
        last = found[-1] if found else None
        holding = excerpt.holdings.at(place, entry.t)
        if last is None:
            last = _Paragraph(place, day, hour)
        elif place is not None and place != last.place:
            _close_scene(found, place)
            last = _Paragraph(place, day, hour)
        elif _is_repeat(entry, last) and day == last.day:
            continue
        elif (day, hour) != last.when or last.breaks_before(entry) or _opens(entry, holding, last):
            last = _Paragraph(last.place, day, hour)
        if not last.entries:
            found.append(last)
        if holding and last.entries and _is_same_entrance(last.entries[-1], entry, holding):
            last.entries.pop()
        _append(last.entries, entry)
        if not last.entries:  # someone left and was back in the same instant
            found.pop()
    return found


def _opens(entry: DiaryEntry, holding: Holding | None, paragraph: _Paragraph) -> bool:
    """Whether an occasion opens around them, after they have been there for a while."""
    is_opening = holding is not None and holding.opening.id in entry.events
    return is_opening and paragraph.entries[0].t < entry.t


def _is_same_entrance(last: DiaryEntry, entry: DiaryEntry, holding: Holding) -> bool:
    """`Ross comes in` need not stand before `Ross comes late to the ball`."""
    if last.kind not in ("comes in", "comes back") or last.t != entry.t or entry.kind != "action":
        return False
    comings = (holding.came.get(who) for who in last.who)
    return all(coming and coming.id in entry.events for coming in comings)


def _close_scene(found: list[_Paragraph], next_place: str) -> None:
    """Cut its last departures: the next scene's opening says as much."""
    while found:
        entries = found[-1].entries
        last = entries[-1]
        if last.kind != "leaves" and (last.kind, last.place) != ("journey", next_place):
            return
        entries.pop()
        if not entries:
            found.pop()


def _append(entries: list[DiaryEntry], entry: DiaryEntry) -> None:
    """Comings and goings with nothing between them make one sentence."""
    last = entries[-1] if entries else None
    if last and last.kind == entry.kind and entry.kind in get_args(Movement):
        entries.pop()
        _append(entries, entry._replace(who=tuple(dict.fromkeys(last.who + entry.who))))
    elif last and (last.kind, entry.kind, last.who) == ("leaves", "comes back", entry.who):
        entries.pop()
        if last.t < entry.t:
            entries.append(entry._replace(kind="steps out"))
    elif last and (last.kind, entry.kind, last.who) == ("comes in", "leaves", entry.who):
        entries.pop()
        _append(entries, entry._replace(kind="comes and goes"))
    else:
        entries.append(entry)


def _is_repeat(entry: DiaryEntry, paragraph: _Paragraph) -> bool:
    """Whether the last that was told of these people is just the same."""
    if entry.kind not in ("action", "idle", "round", "say", "glimpse"):
        return False
    theirs = [each.words for each in paragraph.entries if each.who == entry.who]
    return theirs[-1:] == [entry.words]


class _Teller:
    """Words the paragraphs in order, by what the reader has been told so far."""

    def __init__(self, excerpt: Excerpt, who: str) -> None:
        self._excerpt, self._narrator, self._who = excerpt, excerpt.narrator, who
        self._cast = {
            form(narrator.name(key)): key
            for narrator in excerpt.narrators()
            for key in excerpt.world.characters
            for form in (str, capitalised)
        }
        names = "|".join(map(re.escape, sorted(self._cast, key=len, reverse=True)))
        self._name = re.compile(rf"(?<!\w)(?:{names})(?!\w)")
        self._told: set[str] = set()
        self._speeches: set[str] = set()
        self._met: set[str] = set()
        self._visited: set[str | None] = set()
        #: The ways to open a scene, with the longest unused first.
        self._openings = ["moves", "finds in", "returns", "is found", "reaches"]

    def sentences(self, paragraph: _Paragraph, before: _Paragraph | None) -> Iterator[str]:
        for words in filter(None, self._sentences(paragraph, before)):
            self._told.add(words)
            self._met.update(self._named_in(words))
            yield words

    def joined(self, sentences: list[str]) -> str:
        """As a paragraph; or several, since each speech has its own."""
        paragraphs: list[str] = []
        for is_speech, group in groupby(sentences, self._speeches.__contains__):
            lines = list(group)
            paragraphs += lines if is_speech else [" ".join(self._with_pronouns(lines))]
        return "".join(f"\n{clean(each)}\n" for each in paragraphs)

    def _sentences(self, paragraph: _Paragraph, before: _Paragraph | None) -> Iterator[str]:
        """First when and where, as far as they have changed and the writer does not say."""
        self._narrator = self._excerpt.narrator_at(paragraph.entries[0].t)
        say, me = self._narrator.sentence, [self._who]
        if before is None or before.when != paragraph.when:
            key = "time passes" if before and before.day == paragraph.day else "it is"
            yield say(key, time=self._narrator.phrase(paragraph.hour))
        entries = [e for e in paragraph.entries if e.kind != "sight" or e.words not in self._told]
        entries = [e for e in entries if not self._goes_without_saying(e, entries)]
        first = (entries or paragraph.entries)[0]
        place = self._narrator.place(paragraph.place)
        is_surface = bool(_SURFACE.search(place))
        is_own = self._who in first.who and first.kind != "speech"
        own_words = first.words.partition(". ")[0] if is_own else ""
        if paragraph.place and place.casefold() not in own_words.casefold():
            if before is None and place not in ADVERBS:
                yield say("is on" if is_surface else "is in", me, place=self._as_own(place))
            elif before and before.place != paragraph.place:
                company = entries.pop(0) if first.kind in get_args(Company) else None
                yield from self._arrival(paragraph.place, company)
        if before is None or before.place != paragraph.place:
            yield self._under_way(paragraph)
        self._visited.add(paragraph.place)
        for entry in entries:
            self._narrator = self._excerpt.narrator_at(entry.t)
            say = self._narrator.sentence
            if entry.kind in get_args(Company):
                yield say("is with", me, others=self._names(entry.who))
            elif entry.kind in get_args(Movement):
                key = "arrives" if is_surface and entry.kind == "comes in" else entry.kind
                yield say(key, entry.who, name=self._names(entry.who))
            else:
                if entry.kind == "speech":
                    self._speeches.add(entry.words)
                yield entry.words

    def _under_way(self, paragraph: _Paragraph) -> str:
        """An occasion that they walk in on. One that they come to as a guest has its own line."""
        t = paragraph.entries[0].t
        holding = self._excerpt.holdings.at(paragraph.place, t)
        if holding is None or holding.opens == t:
            return ""
        if (coming := holding.came.get(self._who)) and coming.t == t:
            return ""
        return self._narrator.sentence("under way", occasion=holding.title)

    def _goes_without_saying(self, entry: DiaryEntry, entries: list[DiaryEntry]) -> bool:
        """Who is there, if each is at once seen to do something."""
        if entry.kind not in get_args(Company):
            return False
        now = (each for each in entries if each.t == entry.t)
        # An event has people only if it opens an occasion: its guests.
        doings = (e for e in now if e.kind in ("sight", "action") or (e.kind == "event" and e.who))
        return {n for each in doings for n in self._named_in(each.words)}.issuperset(entry.who)

    def _arrival(self, declared: str, company: DiaryEntry | None) -> Iterator[str]:
        say, me = self._narrator.sentence, [self._who]
        place = self._narrator.place(declared)
        fitting = {"returns" if declared in self._visited else "reaches", "moves"}
        if company and company.kind == "found" and not (_SURFACE.search(place) or place == "work"):
            fitting |= {"finds in", "is found"}
        key = "goes" if place in ADVERBS else min(fitting, key=self._openings.index)
        if key in self._openings:
            self._openings.remove(key)
            self._openings.append(key)
        place = self._as_own(place)
        others = self._names(company.who) if company else ""
        if company and key == "is found":
            yield say(key, company.who, name=others, place=place, visitor=self._narrator.names(me))
            return
        yield say(key, me, place=place, others=others)
        if company and key != "finds in":
            yield say("is there", company.who, name=others)

    def _as_own(self, place: str) -> str:
        """`his room`, where it is Rollo who goes to Rollo's room."""
        owner, *rest = re.split("['’]s ", place, maxsplit=1)
        pronouns = self._narrator.pronouns.get(self._who)
        is_own = rest and owner == self._narrator.name(self._who)
        return f"{pronouns.their} {rest[0]}" if pronouns and is_own else place

    def _names(self, people: Sequence[str]) -> str:
        """`the others` are all those whom the chapter has named, whoever else there may be."""
        if len(people) >= _FEWEST_OTHERS and self._met - {self._who} == set(people):
            return self._narrator.phrase("the others")
        return self._narrator.names(people, MOST_NAMED)

    def _named_in(self, words: str) -> list[str]:
        return [self._cast[name] for name in self._name.findall(words)]

    def _with_pronouns(self, sentences: list[str]) -> Iterator[str]:
        """`She` for a name that opened the last sentence too, if nobody else could be meant.

        Only `he` and `she` take the same verbs as a name.
        """
        they = {name: each.they for name, each in self._narrator.pronouns.items()}
        last, earlier = None, ""
        for words in sentences:
            told = words
            opening = self._name.match(words)
            name = opening and self._cast[opening[0]]
            if opening and name and name == last and they.get(name) in ("he", "she"):
                rest = words[opening.end() :]
                rivals = [n for n in self._named_in(earlier) if they.get(n) == they[name]]
                is_alone = rest.startswith(" ") and not rest.startswith(" and ")
                if is_alone and set(rivals) <= {name} and self._narrator.speaks("en"):
                    told = capitalised(they[name]) + rest
            yield told
            last, earlier = self._subject(words, last), words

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
