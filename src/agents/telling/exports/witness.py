"""One character's point of view: what they did, saw, heard and thought, and nothing else."""

from __future__ import annotations

from bisect import insort
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

from agents.clock import HOUR
from agents.history.events import Event
from agents.history.perceptions import Happening, Perceptions, View
from agents.history.stints import Stint
from agents.scheduling.observers import Row
from agents.state.data import Told
from agents.telling.diary import DiaryEntry, entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.inner_voice import InnerVoice
from agents.telling.exports.redactor import Redactor
from agents.telling.exports.retelling import Reteller
from agents.telling.exports.sightings import Sightings
from agents.telling.redaction import NAMELESS, Cover, RedactedEvent
from agents.telling.timeline import actions

#: `own` leaves out what they only watch; `chapter` tells every entrance, and words it in full.
Detail = Literal["own", "diary", "chapter"]

#: The same reason is not given again for this long.
_REASON_RESTS = 6 * HOUR


def diary_of(excerpt: Excerpt, detail: Detail = "diary") -> Iterator[DiaryEntry]:
    """Everyone's diary, or the one that ``excerpt.who`` could have kept."""
    if excerpt.who is None:
        return entries(excerpt.world, excerpt.events())
    return (entry for _, entry in PointOfView(excerpt, excerpt.who, detail).lines())


def own_events(excerpt: Excerpt) -> Iterator[Event]:
    """Everyone's events, or those of ``excerpt.who`` with what they may not know taken out."""
    if excerpt.who is None:
        return excerpt.events()
    return filter(excerpt.is_own, PointOfView(excerpt, excerpt.who, "own").events())


def schedule(excerpt: Excerpt) -> Iterator[Stint]:
    """The actions that are begun in `own_events`."""
    return actions(excerpt.world, own_events(excerpt))


@dataclass(slots=True)
class _Known:
    """An event that they perceived."""

    order: int
    place: str | None  # their own, at the time
    setting: str | None  # the event's
    cover: Cover | None
    may_read: bool
    #: What they have if they may not read its text. None: plain words.
    instead: Told | None = None


class PointOfView:
    def __init__(self, excerpt: Excerpt, who: str, detail: Detail = "diary") -> None:
        self.excerpt, self.who, self._detail = excerpt, who, detail
        self._twin = twin = excerpt.run.replay(0)
        self._me = twin.state.people[who]
        self.record = Perceptions(twin)
        self._redactor = Redactor(twin.state, who)
        self._reteller = Reteller(twin.state, who, self._redactor)
        self._voice = InnerVoice(twin, who, self._redactor)
        self._sightings = Sightings(
            twin, self.record, self._redactor, self._reteller, who, detail == "chapter"
        )
        self._known: dict[int, _Known] = {}  # by id
        #: Of each happening until it is logged: where they were, and whether they had its text.
        self._as_it_began: dict[Happening, tuple[str | None, bool]] = {}
        #: By actor and channel, the texts that they may yet learn enough to read: until its end.
        self._withheld: dict[tuple[str, str], dict[int, Happening]] = {}
        #: Lines that tell no event, with their order in the record.
        self._asides: list[tuple[float, DiaryEntry]] = []
        self._looked_at: set[int] = set()
        self._has_opened = detail != "chapter"
        self.record.on_happening.append(self._perceive)
        self.record.on_event.append(self._take)
        if detail != "own":
            self.record.on_view.append(self._see)
            twin.observers.instants.append(self._begin_instant)

    def events(self) -> Iterator[Event]:
        """All those in the range, with whatever they may not have of each taken out.

        Once one has come from here, `knows` can be asked about it.
        """
        waiting: deque[Event] = deque()
        for event in self.excerpt.live(self._twin):
            if event.t >= self.excerpt.start:
                waiting.append(event)
            while waiting and not any(waiting[0].id in ids for ids in self._withheld.values()):
                yield self._redacted(waiting.popleft())
        self._add(self._sightings.catch_up())
        yield from map(self._redacted, waiting)

    def knows(self, event: Event) -> bool:
        """Never a `belief`, which says whether it is true. Their own have lines in `lines`."""
        known = self._known.get(event.id)
        return known is not None and (known.may_read or event.event != "say")

    def setting(self, event: Event) -> str | None:
        """Where they perceived an event that they know."""
        return self._known[event.id].setting

    def looks_about(self, event: Event) -> bool:
        return event.who == self.who and event.t in self._looked_at

    def known_events(self) -> Iterator[Event]:
        return filter(self.knows, self.events())

    def lines(self) -> Iterator[tuple[str | None, DiaryEntry]]:
        """Their diary. In a chapter each line comes with where they were; None is the road."""
        recent: deque[DiaryEntry] = deque(maxlen=3)
        given: dict[str, int] = {}
        for entry in self._in_order():
            if entry.kind == "reason":
                # It reads on from the line of its action, which may have been merged away.
                if not (recent and recent[-1].t == entry.t and self.who in recent[-1].who):
                    continue
                if entry.t < given.get(entry.words, 0):
                    continue
                given[entry.words] = entry.t + _REASON_RESTS
            elif entry.kind == "news":
                wordings = self._voice.wordings[entry]
                lines = (each.words.casefold() for each in recent if self._tells(each, entry.t))
                if any(news.casefold() in line for line in lines for news in wordings):
                    continue  # the writer has just told it
            if entry.kind != "thought":
                recent.append(entry)
            if self._detail == "chapter" and entry.events:
                yield self._known[entry.events[0]].place, entry
            else:
                yield entry.place, entry

    def _tells(self, line: DiaryEntry, t: int) -> bool:
        """Whether their news at ``t`` could have come of it: of their own doings, or an event."""
        return self.who in line.who or (line.t == t and (line.kind == "event" or not line.who))

    def _in_order(self) -> Iterator[DiaryEntry]:
        for entry in entries(self.excerpt.world, self.events(), self):
            while self._asides and self._asides[0][0] < self._known[entry.events[0]].order:
                yield self._asides.pop(0)[1]
            yield entry
        yield from (entry for _, entry in self._asides)

    def _redacted(self, event: Event) -> Event:
        known = self._known.get(event.id)
        if known and (known.cover or not known.may_read):
            return RedactedEvent(
                event, known.cover, event.row[7] if known.may_read else known.instead
            )
        return event

    # Following the record

    def _begin_instant(self, t: int) -> None:
        self._add(self._sightings.catch_up())
        if t >= self.excerpt.start and not self._has_opened:
            self._has_opened = True
            self._sightings.look_again(t)

    def _see(self, name: str, was: View) -> None:
        if name != self.who:
            return
        view = self.record.views[name]
        if (view.place, view.is_aware) != (was.place, was.is_aware):
            # Those who leave as they do are not seen to go.
            while self._asides:
                _, last = self._asides[-1]
                if last.kind != "leaves" or last.t != self.record.now:
                    break
                self._asides.pop()
        self._add(self._sightings.see(view))

    def _perceive(self, happening: Happening) -> None:
        if self.who in happening.seen_by:
            # They look about before anything happens where they are, and its line comes next.
            is_here = happening.place is not None and happening.place == self._me.place
            if is_here and happening not in self._as_it_began:
                self._add(self._sightings.catch_up(), happening.order - 0.5)
            # One who is carried off in their sleep does not know where to.
            place = self._me.place if self.record.views[self.who].is_aware else None
            may_read = self._redactor.may_read(happening)
            self._as_it_began[happening] = place, may_read
            option = happening.option if happening.is_start else None
            if option and (self._reteller.is_disguised(option) or not may_read):
                self._reteller.instead(happening)  # it is chosen now, before the action's `costs`

    def _take(self, row: Row, happening: Happening) -> None:
        t, actor, kind, action, fillers, *_ = row
        id = self._twin.log.next_id - 1
        place, may_read = self._as_it_began.pop(happening, (self._me.place, False))
        is_known = self._is_known(row, happening)
        if is_known and t >= self.excerpt.start:
            cover = None
            if actor and action:
                asker = happening.actor or actor
                cover = self._redactor.cover(asker, self.excerpt.world.actions[action], fillers)
            may_read = may_read or self._redactor.may_read(happening)
            self._known[id] = _Known(happening.order, place, happening.place, cover, may_read)
            self._retell(self._known[id], row, happening)
        if happening.option and self._twin.world.matters:
            self._withhold(id, kind, happening)
        if self._detail != "own":
            self._add(self._sightings.notice(row, is_known))
        if actor == self.who:
            if self._voice.is_false_start(row):
                self._asides = [each for each in self._asides if each[1] not in self._voice.latest]
            self._add(self._voice.lines(row), happening.order + 0.25)

    def _retell(self, known: _Known, row: Row, happening: Happening) -> None:
        _, _, kind, *_, told, note = row
        option = happening.option
        if option is None or kind == "say" or "asker" in (note or {}):
            return
        is_disguised = self._reteller.is_disguised(option)
        if is_disguised:
            known.cover = NAMELESS
        if kind == "start" and (is_disguised or not known.may_read):
            known.may_read, known.instead = False, self._reteller.instead(happening)
        elif is_disguised and not (told and known.may_read):  # plain words would name it
            assert option.triplet.goal.seen_as
            known.may_read, known.instead = False, (option.triplet.goal.seen_as.silence, 0, ())

    def _is_known(self, row: Row, happening: Happening) -> bool:
        _, actor, kind, *_, note = row
        if kind in ("belief", "memory"):
            return False
        if self._detail != "own":
            return self.who in happening.seen_by
        if actor is None and happening.source is None and not happening.seen_by:
            return "intervention" in (note or {}) or kind == "say"  # the author's own doing
        option = happening.option
        is_party = actor in (None, self.who) or bool(option and self.who in option.guests)
        is_party = is_party or self.who == (note or {}).get("speaker")
        return is_party and self.who in happening.seen_by

    def _withhold(self, id: int, kind: str, happening: Happening) -> None:
        """What an action's text quotes, its guest may learn only from its effects."""
        assert happening.option
        lane = happening.option.who, happening.option.triplet.channel
        is_unread = id in self._known and not self._known[id].may_read
        if kind != "say" and self._reteller.is_disguised(happening.option):
            is_unread = False  # whatever they learn, it is not their text
        if kind == "start":
            self._withheld.setdefault(lane, {})
        if kind in ("finish", "interrupted"):
            for earlier, told in self._withheld.pop(lane, {}).items():
                (told.source or told).heard |= happening.heard
                self._known[earlier].may_read = self._redactor.may_read(told)
        elif is_unread and lane in self._withheld:
            self._withheld[lane][id] = happening

    def _add(self, lines: list[DiaryEntry], order: float | None = None) -> None:
        """By default, after all that has happened so far."""
        for entry in lines:
            if entry.t >= self.excerpt.start and entry.words:
                position = self.record.next_order() if order is None else order
                insort(self._asides, (position, entry), key=itemgetter(0))
                if entry.kind in ("sight", "found", "company") and entry.place == self._me.place:
                    self._looked_at.add(entry.t)
