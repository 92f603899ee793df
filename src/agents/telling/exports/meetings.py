"""A run cut as a screenplay is: wherever people are together, whether or not anything lasts."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import groupby

from agents.history.events import Event
from agents.history.holdings import Holding
from agents.history.perceptions import Perceptions, View
from agents.model.world import World
from agents.scheduling.interventions import is_reseeding
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView


@dataclass
class Meeting:
    """It lasts while there is company, and not past midnight, or an occasion's opening or end."""

    place: str | None  # None: the world's own events, told between meetings
    start: int
    people: dict[str, int] = field(default_factory=dict)  # when each first appears, in order
    events: list[Event] = field(default_factory=list)
    occasion: Holding | None = None


class _Gatherings:
    """Who is together where, from the record. With ``who``, only where they are aware of it."""

    def __init__(self, record: Perceptions, world: World, who: str | None) -> None:
        self._record, self._who = record, who
        self._fewest = min(2, len(world.characters))  # one alone in the world plays every scene
        self._changes: deque[tuple[int, str, tuple[str, ...]]] = deque()
        #: As far as `reach` has gone.
        self.now: dict[str, tuple[str, ...]] = {}
        for name, view in record.views.items():
            self._note(name, view, t=-1)
        record.on_view.append(self._note)

    def _note(self, name: str, was: View, t: int | None = None) -> None:
        if self._who not in (None, name):
            return
        view = self._record.views[name]
        if t is None:
            t = self._record.now
        if was.place is not None and was.place != view.place:
            left = (each for each in was.people if each != name and each not in was.passers)
            self._changes.append((t, was.place, () if self._who else tuple(left)))
        if view.place is not None and not (self._who and name in view.passers):
            people = view.seen if self._who else view.people
            self._changes.append((t, view.place, tuple(n for n in people if n not in view.passers)))

    def reach(self, end: int) -> Iterator[tuple[str, tuple[str, ...]]]:
        """Each change before ``end``: the place, and its company or none."""
        while self._changes and self._changes[0][0] < end:
            _, place, people = self._changes.popleft()
            if len(people) >= self._fewest:
                self.now[place] = people
            else:
                self.now.pop(place, None)
            yield place, self.now.get(place, ())


def meetings(excerpt: Excerpt) -> list[Meeting]:
    """In the order that they open. With ``excerpt.who``, only while that character is there."""
    record, events = _with_settings(excerpt)
    gatherings = _Gatherings(record, excerpt.world, excerpt.who)
    found: list[Meeting] = []
    current: dict[str | None, Meeting] = {}
    day_ends = -1
    told = (each for each in events if not is_reseeding(each[0].row[8]))
    for t, instant in groupby(told, lambda each: each[0].t):
        happenings = list(instant)  # so that the record has all of the instant
        broken_up = {place for place, people in gatherings.reach(t) if not people}
        met = {place: dict.fromkeys(people) for place, people in gatherings.now.items()}
        if t >= day_ends:
            current, day_ends = {}, excerpt.clock.midnight(t)
        # A long gathering is taken up again later, lest its evening come before others' mornings.
        current = {
            place: meeting
            for place, meeting in current.items()
            if place in met
            and place not in broken_up
            and meeting.occasion is excerpt.holdings.at(place, t)
            and (
                meeting.start == found[-1].start
                or excerpt.time_of_day(meeting.start) == excerpt.time_of_day(t)
            )
        }
        for place, people in gatherings.reach(t + 1):
            if people:
                met.setdefault(place, {}).update(dict.fromkeys(people))
        for place in [place for place in excerpt.world.places if place in met]:
            if place not in current:
                current[place] = Meeting(place, t, occasion=excerpt.holdings.at(place, t))
                found.append(current[place])
            for name in sorted(met[place], key=excerpt.world.cast_order):
                current[place].people.setdefault(name, t)
        for event, setting in happenings:
            if event.who is None and setting is None:  # it goes to the largest gathering
                setting = max(met, key=lambda place: len(met[place]), default=None)
            # What one takes up as the last of the others leaves is done alone.
            is_alone = event.event in ("start", "idle") and setting not in gatherings.now
            if (meeting := current.get(setting)) and not is_alone and event.event != "travel":
                meeting.events.append(event)
            elif event.who is None:
                found.append(Meeting(None, t, events=[event]))
    return found


def _with_settings(excerpt: Excerpt) -> tuple[Perceptions, Iterator[tuple[Event, str | None]]]:
    """The events, each with where it was perceived; and the record that they come from."""
    if excerpt.who:
        view = PointOfView(excerpt, excerpt.who)
        return view.record, ((event, view.setting(event)) for event in view.known_events())
    twin = excerpt.run.replay(0)
    record = Perceptions(twin)
    settings: deque[str | None] = deque()
    record.on_event.append(lambda _, happening: settings.append(happening.place))
    placed = ((event, settings.popleft()) for event in excerpt.live(twin))
    return record, (each for each in placed if each[0].t >= excerpt.start)
