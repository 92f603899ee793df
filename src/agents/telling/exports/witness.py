"""One character's point of view: what they did, and what they were there for.

Effects can move people with no event to show it, so who was where is read from a twin as it runs.
"""

from __future__ import annotations

from collections.abc import Iterator
from heapq import merge

from agents.history.events import Event
from agents.scheduling.observers import Row
from agents.telling.diary import Entry, entries
from agents.telling.exports.excerpt import Excerpt


def diary_of(excerpt: Excerpt) -> Iterator[Entry]:
    """Everyone's diary, or the one that ``excerpt.who`` could have kept."""
    if excerpt.who is None:
        return entries(excerpt.world, excerpt.events())
    view = PointOfView(excerpt, excerpt.who)
    seen = [(e.events[0], e) for e in entries(excerpt.world, view.events(), view)]
    return (entry for _, entry in merge(view.sights, seen, key=lambda each: each[0]))


class PointOfView:
    def __init__(self, excerpt: Excerpt, who: str) -> None:
        self.excerpt, self.who = excerpt, who
        #: Whom they find each time that they come to a place, with the id of the next event.
        self.sights: list[tuple[int, Entry]] = []
        self._looked_at: set[int] = set()
        self._sight: Entry | None = None  # one that has yet to be given its place in the order
        self._twin = excerpt.run.replay(0)
        self._me = self._twin.state.people[who]
        self._place = self._earlier = self._me.place
        self._seen = bytearray()  # by id, from the twin's first
        self._first_id = self._twin.log.next_id
        self._twin.observers.events.append(self._watch)

    def events(self) -> Iterator[Event]:
        """All those in the range. Once one has come from here, `knows` can be asked about it."""
        return (event for event in self.excerpt.live(self._twin) if event.t >= self.excerpt.start)

    def knows(self, event: Event) -> bool:
        excerpt, seen = self.excerpt, self._seen[event.id - self._first_id]
        return bool(seen) or excerpt.is_own(event) or excerpt.is_shared(event)

    def looks_about(self, event: Event) -> bool:
        return event.who == self.who and event.t in self._looked_at

    def known_events(self) -> Iterator[Event]:
        return filter(self.knows, self.events())

    def _watch(self, row: Row) -> None:
        t, actor, kind, _, _, place, _, _, note = row
        state, me = self._twin.state, self._me
        # A row is logged after its effects, and they may have thrown the witness out; what those
        # effects said follows it, and is heard by the same people.
        if kind != "say":
            self._earlier, self._place = self._place, me.place
        if actor is None:  # the world's own events have no place
            seen = me.onstage or self._earlier is not None
        elif kind in ("plan", "achieved"):  # these are in the actor's mind
            seen = False
        else:
            if kind == "travel":  # its place is where it leads; it is seen from where it starts
                place = state.people[actor].last_place
            elif note and "stopped_at" in note:
                place = note["stopped_at"]
            seen = (
                place is not None
                and place in (self._place, self._earlier)
                and not state.world.places[place].private
            )
        if kind != "say" and self._place != self._earlier and t >= self.excerpt.start:
            self._sight = self._look_about(t) or self._sight
        # They look about after whatever brought them, and before anything more is begun.
        if self._sight and kind in ("start", "travel", "idle", "thwarted", "refused"):
            self.sights.append((self._first_id + len(self._seen), self._sight))
            self._looked_at.add(self._sight.t)
            self._sight = None
        self._seen.append(seen)

    def _look_about(self, t: int) -> Entry | None:
        state, place, narrator = self._twin.state, self._me.place, self.excerpt.narrator
        busy: dict[str, list[str]] = {}
        for name in state.present[place]:
            activity = self._twin.agenda.lane(state.people[name]).activity
            option = state.people[name].pursuit
            if (
                option
                and activity
                and activity.until > t
                and self.who not in (name, *option.guests)
            ):
                label = narrator.doing(option.action, () if option.guests else option.fillers)
                text = option.triplet.goal.text
                busy.setdefault("" if text and text.is_quiet else label, []).append(name)
        found = narrator.listed(
            narrator.phrase("busy", people, action=label) if label else narrator.names(people)
            for label, people in busy.items()
        )
        everyone = (self.who, *(name for people in busy.values() for name in people))
        words = found and narrator.sentence("finds", [self.who], others=found)
        return Entry(t, t, everyone, words, "", (), place, "sight") if words else None
