"""One character's point of view: what they did, and what they were there for.

Effects can move people with no event to show it, so who was where is read from a twin as it runs.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from heapq import merge

from agents.diagnostics import listed
from agents.history.events import Event
from agents.history.sentences import named
from agents.scheduling.observers import Row
from agents.telling.diary import Entry, entries, names
from agents.telling.exports.excerpt import Excerpt


def diary_of(excerpt: Excerpt) -> Iterator[Entry]:
    """Everyone's diary, or the one that ``excerpt.who`` could have kept."""
    if excerpt.who is None:
        return entries(excerpt.world, excerpt.events())
    witness = Witness(excerpt, excerpt.who)
    seen = list(entries(excerpt.world, witness.events()))
    return merge(seen, witness.sights, key=lambda entry: entry.t)


class Witness:
    def __init__(self, excerpt: Excerpt, who: str) -> None:
        self.excerpt, self.who = excerpt, who
        #: Whom they find, in the middle of what, each time that they come to a place.
        self.sights: list[Entry] = []
        self._twin = excerpt.run.replay(0)
        self._me = self._twin.state.people[who]
        self._place = self._earlier = self._me.place
        self._verdicts: deque[bool] = deque()
        self._twin.observers.events.append(self._watch)

    def events(self) -> Iterator[Event]:
        """The events in the range that they know of."""
        excerpt = self.excerpt
        for event in excerpt.live(self._twin):
            seen = self._verdicts.popleft() or excerpt.is_own(event) or excerpt.is_shared(event)
            if seen and event.t >= excerpt.start:
                yield event

    def _watch(self, row: Row) -> None:
        t, actor, kind, _, _, place, _, _, note = row
        state, me = self._twin.state, self._me
        # A row is logged after its effects, and they may have thrown the witness out; what those
        # effects said follows it, and is heard by the same people.
        if kind != "say":
            self._earlier, self._place = self._place, me.place
        if actor is None:  # the world's own events have no place
            seen = me.onstage or self._earlier is not None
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
        self._verdicts.append(seen)
        if kind != "say" and self._place != self._earlier and t >= self.excerpt.start:
            self._look_about(t)

    def _look_about(self, t: int) -> None:
        state, place = self._twin.state, self._me.place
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
                label = option.action if option.guests else named(option.action, option.roles)
                busy.setdefault(label, []).append(name)
        if busy:
            found = listed(f"{names(people)} ({label})" for label, people in busy.items())
            everyone = (self.who, *(name for people in busy.values() for name in people))
            words = f"{self.who} finds {found} already there."
            self.sights.append(Entry(t, t, everyone, words, "", (), place, "sight"))
