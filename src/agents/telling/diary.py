"""The diary: what happened, as a person would tell it.

Events are drafted as they come, and a day's drafts are edited together (see `diary_editing`), so
no more than a day is ever held.
"""

from __future__ import annotations

import re
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

from agents.clock import DAY, MINUTE, WEEKDAYS, show_time, to_seconds
from agents.diagnostics import listed, times
from agents.history.events import Event
from agents.language.tree import Constant
from agents.model.world import World
from agents.telling.diary_drafting import Draft, Drafter, Kind
from agents.telling.diary_editing import edited

#: A day with more drafts than this is edited in parts, to keep memory flat.
_MOST_DRAFTS = 20_000
#: Those who take up the same thing within this long of one another share a line.
_TOGETHER = 30 * MINUTE
_NUMBERED = re.compile(r"(.+) ([0-9]{1,9})")
_IN_SECONDS = re.compile(r"\d\s*s(ec(ond)?s?)?\b", re.IGNORECASE)


class Entry(NamedTuple):
    """One line of the diary."""

    t: int
    until: int | None  # None: it was still going on when the day, or the story, ended
    who: tuple[str, ...]
    words: str
    aside: str  # how often and how long, where repeats were merged
    events: tuple[int, ...]  # ids; the first is the one that the words tell
    place: str | None
    kind: Kind | Literal["sight"]

    @property
    def text(self) -> str:
        return f"{self.words} ({self.aside.capitalize()}.)" if self.aside else self.words


class Clock:
    """Times as a diary gives them: to the minute, unless the world runs on seconds."""

    def __init__(self, world: World) -> None:
        self.calendar = world.calendar
        if (known := world.cache.get(Clock)) is None:
            known = world.cache[Clock] = _runs_on_seconds(world)
        self.has_seconds: bool = known

    def time(self, t: int) -> str:
        seconds = self.calendar.time(t)
        minute = show_time(seconds - seconds % MINUTE)
        return f"{minute}:{seconds % MINUTE:02}" if self.has_seconds else minute

    def day(self, t: int) -> str:
        return f"{WEEKDAYS[self.calendar.weekday(t)]}, day {self.calendar.day(t)}"

    def moment(self, t: int) -> str:
        return f"day {self.calendar.day(t)} {self.time(t)}"

    def midnight(self, t: int) -> int:
        """When the day that holds ``t`` ends."""
        return t - self.calendar.time(t) + DAY


def entries(world: World, events: Iterable[Event]) -> Iterator[Entry]:
    """The diary of some events, in order. They may be any stretch of a run, or one person's."""
    clock = Clock(world)
    drafter, day_ends = Drafter(world), -1
    together = 0 if clock.has_seconds else _TOGETHER

    def so_far() -> list[Entry]:
        return [_entry(draft, world, clock) for draft in edited(drafter.hand_over(), together)]

    for t, instant in groupby(events, lambda event: event.t):
        if t >= day_ends or len(drafter.drafts) > _MOST_DRAFTS:
            yield from so_far()
            day_ends = clock.midnight(t)
        drafter.take(list(instant))
    yield from so_far()


def by_day(clock: Clock, diary: Iterable[Entry]) -> Iterator[tuple[str, Iterator[Entry]]]:
    """Each day's heading, and its entries."""
    return groupby(diary, lambda entry: clock.day(entry.t))


def names(people: Iterable[str], most: int = 5) -> str:
    """`Ann and Bo`; for a crowd, `Imp 1 to 8` or `Ann, Bo, Cy and 17 others`."""
    everyone = list(people)
    if len(everyone) > 2 and (first := _NUMBERED.fullmatch(everyone[0])):
        numbers = range(int(first[2]), int(first[2]) + len(everyone))
        if everyone == [f"{first[1]} {number}" for number in numbers]:
            return f"{everyone[0]} to {numbers[-1]}"
    if len(everyone) > most:
        everyone[3:] = [f"{len(everyone) - 3} others"]
    return listed(everyone)


def hanging(lead: str, text: str, width: int | None) -> Iterator[str]:
    """``text`` after ``lead``, with its further lines under its first. None: do not wrap."""
    for paragraph in text.split("\n"):
        room = max(20, width - len(lead)) if width else len(paragraph)
        fits = len(paragraph) <= room
        for part in [paragraph] if fits else textwrap.wrap(paragraph, room, break_on_hyphens=False):
            yield (lead + part).rstrip()
            lead = " " * len(lead)


def _entry(draft: Draft, world: World, clock: Clock) -> Entry:
    doers = sorted(draft.doers, key=lambda who: world.characters[who].index)
    if draft.phrase is not None:
        words = names(doers) + draft.phrase[len(doers) > 1]
    else:
        others = [who for who in doers if who != draft.doers[0]]
        words = f"{draft.words} Likewise {names(others)}." if others else draft.words
    asides = []
    if draft.times > 1 and draft.kind == "action" and not draft.uneven:
        asides.append(times(draft.times))
    if (draft.times > 1 or draft.kind in ("idle", "round")) and draft.until is not None:
        asides.append(f"{'some ' * draft.uneven}until {clock.time(draft.until)}")
    who = tuple(dict.fromkeys((*draft.doers, *draft.guests)))
    aside, ids = ", ".join(asides), tuple(draft.events)
    return Entry(draft.t, draft.until, who, words, aside, ids, draft.place, draft.kind)


def _runs_on_seconds(world: World) -> bool:
    """Whether the writer has timed anything in seconds. A `random` length alone does not count."""
    lengths = [world.idle, *world.routes.paths.values()]
    lengths += [c.rethink or 0 for who in world.characters.values() for c in who.choices.values()]
    for goal in (action.goal for action in world.actions.values() if not action.goal.until):
        lengths += [
            to_seconds(min(node.value, DAY))
            for node in goal.takes.walk()
            if isinstance(node, Constant)
            and isinstance(node.value, float)
            and node.value > 0
            and (node is goal.takes or _IN_SECONDS.search(node.span.text))
        ]
    return any(seconds % MINUTE for seconds in lengths)
