"""A run cut into scenes: one for each gathering at a place."""

from __future__ import annotations

from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import groupby

from agents.clock import HOUR
from agents.diagnostics import RunError
from agents.history.events import Event
from agents.knowledge.awareness import is_aware
from agents.model.place import UNNAMED
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView

_TIMES_OF_DAY = ((21, "night"), (18, "evening"), (12, "afternoon"), (5, "morning"), (0, "night"))


def time_of_day(excerpt: Excerpt, t: int) -> str:
    """The key of its phrase."""
    hour = excerpt.world.calendar.time(t) // HOUR
    return next(name for first, name in _TIMES_OF_DAY if hour >= first)


@dataclass
class Scene:
    """It lasts while there is company, and not past midnight."""

    place: str | None  # None: the world's own events, told between scenes
    start: int
    people: dict[str, int] = field(default_factory=dict)  # when each first appears, in order
    events: list[Event] = field(default_factory=list)


def scenes(excerpt: Excerpt) -> list[Scene]:
    """In the order that they open. With ``excerpt.who``, only while that character is there."""
    who, world = excerpt.who, excerpt.world
    company = min(2, len(world.characters))  # one alone in the world plays every scene solo
    events = PointOfView(excerpt, who).known_events() if who else excerpt.events()
    stage = excerpt.run.replay(0)
    found: list[Scene] = []
    current: dict[str | None, Scene] = {}
    passing: dict[str, list[str]] = {}  # together as the latest instant's arrivals are made

    def together() -> dict[str, list[str]]:
        if who and not is_aware(stage.state.people[who]):
            return {}
        return {
            place: people.copy()
            for place, people in stage.state.present.items()
            if place is not None and len(people) >= company and (who is None or who in people)
        }

    def gatherings(t: int) -> dict[str, list[str]]:
        """Who is together where, just before the instant ``t``."""
        passing.clear()
        with suppress(RunError):  # the excerpt meets the same fault, and keeps it
            deque(stage.stream(t), maxlen=0)
        return together()

    stage.observers.endings.append(lambda: passing.update(together()))
    day_ends = -1
    for t, instant in groupby(events, lambda event: event.t):
        before, after = gatherings(t), gatherings(t + 1)
        if t >= day_ends:
            current, day_ends = {}, excerpt.clock.midnight(t)
        # A long gathering is taken up again later, lest its evening come before others' mornings.
        current = {
            place: scene
            for place, scene in current.items()
            if place in before
            and (
                scene.start == found[-1].start
                or time_of_day(excerpt, scene.start) == time_of_day(excerpt, t)
            )
        }
        present = before | passing | after
        for place, people in present.items():
            if place not in current:
                found.append(current.setdefault(place, Scene(place, t)))
            for name in (*before.get(place, ()), *passing.get(place, ()), *people):
                current[place].people.setdefault(name, t)
        for event in instant:
            if scene := current.get(_setting(event, present, after)):
                scene.events.append(event)
            elif event.who is None:
                found.append(Scene(None, t, events=[event]))
    return found


def _setting(
    event: Event, present: dict[str, list[str]], staying: dict[str, list[str]]
) -> str | None:
    """Where an event is seen in company. One with no place goes to the largest gathering."""
    if event.who is None and event.place is None:
        return max(present, key=lambda place: len(present[place]), default=None)
    place = event.details.get("stopped_at") or event.place or UNNAMED
    # What one takes up as the last of the others leaves is done alone.
    alone = event.event in ("start", "idle") and place not in staying
    return None if alone or event.event == "travel" else place
