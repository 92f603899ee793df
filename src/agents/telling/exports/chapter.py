"""One character's days as paragraphs of plain text, a scene to each, with no clock."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple, get_args

from agents.diagnostics import clean, misuse, one_line
from agents.history.holdings import Holding
from agents.language.narrator import ADVERBS
from agents.telling.diary import Company, DiaryEntry, Movement
from agents.telling.exports.cutting import leading_somewhere, only_in
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.plot import SURFACE, Plot
from agents.telling.exports.plot.pronouns import Pronouncer
from agents.telling.exports.sightings import MOST_NAMED
from agents.telling.exports.witness import PointOfView

#: A scene with more lines than this takes a new paragraph when something is next done.
_LONG_PARAGRAPH = 8
#: One with fewer sentences than this, in which nobody does anything, runs on into the next.
_SHORT_PARAGRAPH = 3
_FEWEST_OTHERS = 4
_OF_THE_MIND = ("thought", "reason", "news")


@dataclass
class _Paragraph:
    place: str | None
    day: str
    hour: str  # the time of day
    entries: list[DiaryEntry] = field(default_factory=list)
    #: Whether it is a scene's turning point, which has a paragraph to itself.
    is_turn: bool = False

    @property
    def when(self) -> tuple[str, str]:
        return self.day, self.hour

    @property
    def is_uneventful(self) -> bool:
        return not self.is_turn and all(entry.kind != "action" for entry in self.entries)

    @property
    def is_bare(self) -> bool:
        """Whether it has only who is there."""
        return all(
            entry.kind in (*get_args(Company), *get_args(Movement)) for entry in self.entries
        )

    def breaks_before(self, entry: DiaryEntry, holding: Holding | None, is_turn: bool) -> bool:
        if is_turn != self.is_turn:
            return not (is_turn and self.is_bare)
        is_long = len(self.entries) >= _LONG_PARAGRAPH and not is_turn
        if is_long and entry.kind == "action" and entry.t > self.entries[-1].t:
            return True
        # An occasion opens around them, after they have been there for a while.
        is_opening = holding is not None and holding.opening.id in entry.events
        return is_opening and self.entries[0].t < entry.t


class Block(NamedTuple):
    text: str
    is_heading: bool = False


def render(excerpt: Excerpt) -> Iterator[str]:
    found = blocks(excerpt)
    yield f"{clean(one_line(excerpt.world.title))}\n{clean(excerpt.point_of_view)}\n"
    yield from (f"\n{clean(each.text)}\n" for each in found)


def blocks(excerpt: Excerpt) -> list[Block]:
    """Its paragraphs, and a heading for each day after the first. Raises UsageError."""
    if excerpt.who is None:
        raise misuse("a chapter is one character's", "Say whose, with --who NAME.")
    paragraphs = _paragraphs(excerpt, excerpt.who)
    teller = _Teller(excerpt, excerpt.who)
    found: list[Block] = []
    before: _Paragraph | None = None
    sentences: list[str] = []
    for paragraph in paragraphs:
        is_slight = before and before.is_uneventful and len(sentences) < _SHORT_PARAGRAPH
        if before and not (is_slight and before.when == paragraph.when and not paragraph.is_turn):
            found += map(Block, teller.joined(sentences))
            sentences = []
        if before.day != paragraph.day if before else excerpt.most:
            found.append(Block(paragraph.day, is_heading=True))
        sentences += teller.sentences(paragraph, before)
        before = paragraph
    found += map(Block, teller.joined(sentences))
    if excerpt.ended and (end := excerpt.narrator.sentence("the end")):
        found.append(Block(end))
    return found


def _paragraphs(excerpt: Excerpt, who: str) -> list[_Paragraph]:
    plot = Plot(replace(excerpt), most=None)
    lines = leading_somewhere([*PointOfView(excerpt, who, "chapter").lines()], excerpt, who)
    turns = {event.id for scene in plot.scenes for event in scene.turning_point.events}
    found: list[_Paragraph] = []
    for place, entry in only_in(plot, lines) if excerpt.most else lines:
        day, hour = excerpt.clock.day(entry.t), excerpt.time_of_day(entry.t)
        if entry.kind == "glimpse" and entry.who[0] == who:
            place = None
        last = found[-1] if found else None
        holding = excerpt.holdings.at(place, entry.t)
        is_turn = not turns.isdisjoint(entry.events) and entry.kind != "journey"
        is_turn = is_turn or bool(last and last.is_turn and entry.kind in _OF_THE_MIND)
        if last is None:
            last = _Paragraph(place, day, hour)
        elif place is not None and place != last.place:
            _close_scene(found, place)
            last = _Paragraph(place, day, hour)
        elif _is_repeat(entry, last) and day == last.day and not is_turn:
            continue
        elif (day, hour) != last.when or last.breaks_before(entry, holding, is_turn):
            last = _Paragraph(last.place, day, hour)
        if not last.entries:
            found.append(last)
        if holding and last.entries and _is_same_entrance(last.entries[-1], entry, holding):
            last.entries.pop()
        last.is_turn = is_turn
        _append(last.entries, entry)
        if not last.entries:  # someone left and was back in the same instant
            found.pop()
    return found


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
        self._pronouns = Pronouncer(excerpt)
        self._told: set[str] = set()
        #: The sentences that do not share a paragraph with the rest: speech, and a turning point.
        self._apart: dict[str, str] = {}
        self._met: set[str] = set()
        self._visited: set[str | None] = set()
        #: The ways to open a scene, with the longest unused first.
        self._openings = ["moves", "finds in", "returns", "is found", "reaches"]

    def sentences(self, paragraph: _Paragraph, before: _Paragraph | None) -> Iterator[str]:
        for words in filter(None, self._sentences(paragraph, before)):
            self._told.add(words)
            self._met.update(self._pronouns.named_in(words))
            yield words

    def joined(self, sentences: list[str]) -> list[str]:
        """As a paragraph; or several, since each speech has its own, as a turning point has."""
        paragraphs: list[str] = []
        for kind, group in groupby(sentences, self._apart.get):
            lines = list(group)
            paragraphs += lines if kind == "speech" else [" ".join(self._pronouns.shortened(lines))]
        self._apart.clear()
        return paragraphs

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
        is_surface = bool(SURFACE.search(place))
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
                if entry.kind == "speech" or paragraph.is_turn:
                    self._apart[entry.words] = "speech" if entry.kind == "speech" else "turn"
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
        return {n for each in doings for n in self._pronouns.named_in(each.words)}.issuperset(
            entry.who
        )

    def _arrival(self, declared: str, company: DiaryEntry | None) -> Iterator[str]:
        say, me = self._narrator.sentence, [self._who]
        place = self._narrator.place(declared)
        fitting = {"returns" if declared in self._visited else "reaches", "moves"}
        if company and company.kind == "found" and not (SURFACE.search(place) or place == "work"):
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
