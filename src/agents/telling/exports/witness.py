"""One character's point of view: what they did, saw, heard and thought, and nothing else.

Effects can move people with no event to show it, so who was where is read from a twin as it runs.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Literal

from agents.clock import HOUR
from agents.history.events import Event
from agents.knowledge.awareness import is_aware
from agents.scheduling.observers import Row
from agents.telling.diary import DiaryEntry, entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.inner_voice import InnerVoice
from agents.telling.exports.sightings import Sightings

#: `own` leaves out what they only watch; `chapter` tells every entrance, and words it in full.
Detail = Literal["own", "diary", "chapter"]

_BEGINNINGS = ("start", "travel", "idle", "thwarted", "refused")
#: The same reason is not given again for this long.
_REASON_RESTS = 6 * HOUR


def diary_of(excerpt: Excerpt, detail: Detail = "diary") -> Iterator[DiaryEntry]:
    """Everyone's diary, or the one that ``excerpt.who`` could have kept."""
    if excerpt.who is None:
        return entries(excerpt.world, excerpt.events())
    return (entry for _, entry in PointOfView(excerpt, excerpt.who, detail).lines())


class PointOfView:
    def __init__(self, excerpt: Excerpt, who: str, detail: Detail = "diary") -> None:
        self.excerpt, self.who, self._detail = excerpt, who, detail
        self._twin = twin = excerpt.run.replay(0)
        self._me = twin.state.people[who]
        self._sightings = Sightings(twin, who, in_full=detail == "chapter")
        self._voice = InnerVoice(twin, who)
        #: Lines that tell no event, each numbered to fall between the ids of those around it.
        self._asides: deque[tuple[float, DiaryEntry]] = deque()
        self._sight: list[DiaryEntry] = []  # what has yet to be given its place in the order
        self._looked_at: set[int] = set()
        # Where they are aware of, and whether they are aware at all: now, and a row earlier.
        self._place = self._earlier = self._me.place
        self._is_aware = self._was_aware = is_aware(self._me)
        self._is_opening = detail == "chapter"
        self._known = bytearray()  # by id, from the twin's first
        self._first_id = twin.log.next_id
        self._whereabouts = [self._me.place]  # before the first event, and after each
        twin.observers.events.append(self._watch)
        if detail != "own":
            twin.observers.passings.append(self._glimpse)

    def events(self) -> Iterator[Event]:
        """All those in the range. Once one has come from here, `knows` can be asked about it."""
        return (event for event in self.excerpt.live(self._twin) if event.t >= self.excerpt.start)

    def knows(self, event: Event) -> bool:
        """Never a `belief`, which says whether it is true. Their own have lines in `lines`."""
        return bool(self._known[event.id - self._first_id])

    def looks_about(self, event: Event) -> bool:
        return event.who == self.who and event.t in self._looked_at

    def known_events(self) -> Iterator[Event]:
        return filter(self.knows, self.events())

    def lines(self) -> Iterator[tuple[str | None, DiaryEntry]]:
        """Their diary. In a chapter each line comes with where they were; None is the road."""
        recent: deque[DiaryEntry] = deque(maxlen=3)
        given: dict[str, int] = {}
        for order, entry in self._in_order():
            if entry.kind == "reason":
                # It reads on from the line of its action, which may have been merged away.
                if not (recent and recent[-1].t == entry.t and self.who in recent[-1].who):
                    continue
                if entry.t < given.get(entry.words, 0):
                    continue
                given[entry.words] = entry.t + _REASON_RESTS
            elif entry.kind == "news":
                news, entry = entry.aside.casefold(), entry._replace(aside="")
                if any(self.who in e.who and news in e.words.casefold() for e in recent):
                    continue  # the writer has just told it
            if entry.kind != "thought":
                recent.append(entry)
            is_placed = self._detail == "chapter" and entry.events
            index = int(order) - self._first_id + 1
            yield self._whereabouts[index] if is_placed else entry.place, entry

    def _in_order(self) -> Iterator[tuple[float, DiaryEntry]]:
        for entry in entries(self.excerpt.world, self.events(), self):
            while self._asides and self._asides[0][0] < entry.events[0]:
                yield self._asides.popleft()
            yield entry.events[0], entry
        self._place_sight()
        yield from self._asides

    def _watch(self, row: Row) -> None:
        t, actor, kind, *_ = row
        if self._sight and self._sight[0].t < t:
            self._place_sight()
        # A row is logged after its effects, and they may have thrown the witness out; what those
        # effects said follows it, and is heard by the same people.
        if kind not in ("say", "belief"):
            self._was_aware, self._is_aware = self._is_aware, is_aware(self._me)
            self._earlier, self._place = self._place, self._me.place if self._is_aware else None
        is_known = bool(self._known[-1]) if kind == "say" else self._is_known(row)
        if self._detail != "own" and kind not in ("say", "belief"):
            self._look(row, is_known)
        self._known.append(is_known)
        if self._detail == "chapter":
            self._whereabouts.append(self._me.place)
        if actor == self.who and t >= self.excerpt.start:
            if self._voice.is_false_start(row):
                self._asides = deque(a for a in self._asides if a[1] not in self._voice.latest)
            for entry in self._voice.lines(row):
                self._add(entry)

    def _is_known(self, row: Row) -> bool:
        _, actor, kind, action, _, place, _, _, note = row
        world, details = self.excerpt.world, note or {}
        if kind == "belief":
            return False
        if actor == self.who:
            return True
        if not (self._is_aware or self._was_aware):
            return False
        if actor is None:
            if "intervention" in details:  # the author's doing, which nobody sees
                return self._detail == "own"
            return not world.events[details["name"]].where or self._is_near(place)
        if self.excerpt.is_shared(Event(0, row, world)):
            return True
        if self._detail == "own" or kind in ("plan", "achieved", "thwarted"):
            return False  # what another meant to do is in their mind
        if kind == "travel":  # its place is where it leads; it is seen from where it starts
            place = self._twin.state.people[actor].last_place
        elif "stopped_at" in details:
            place = details["stopped_at"]
        elif (action and world.actions[action].goal.unseen) or (
            kind == "interrupted" and self._sightings.was_on_the_road(actor)
        ):
            return False
        return self._is_near(place) and not world.places[place or ""].private

    def _is_near(self, place: str | None) -> bool:
        return place is not None and place in (self._place, self._earlier)

    def _look(self, row: Row, is_known: bool) -> None:
        t, _, kind, *_ = row
        self._sightings.note(row)
        is_opening = self._is_opening and t >= self.excerpt.start
        if is_opening or self._place != self._earlier:
            self._is_opening &= not is_opening
            # Those who leave as they do are not seen to go.
            while self._asides and (last := self._asides[-1][1]).kind == "leaves" and last.t == t:
                self._asides.pop()
            self._sight = self._sightings.look_about(t, self._place) or self._sight
        # They look about after whatever brought them, and before anything more is begun.
        if kind in _BEGINNINGS:
            self._place_sight()
        for entry in self._sightings.entrances(row, self._place, is_known):
            self._add(entry)

    def _place_sight(self) -> None:
        for entry in self._sight:
            self._looked_at.add(entry.t)
            self._add(entry)
        self._sight = []

    def _glimpse(self, traveller: str, place: str) -> None:
        self._place_sight()
        for entry in self._sightings.glimpse(traveller, place):
            self._add(entry)

    def _add(self, entry: DiaryEntry) -> None:
        """After the events so far."""
        if entry.t >= self.excerpt.start and entry.words:
            self._asides.append((self._first_id + len(self._known) - 0.5, entry))
