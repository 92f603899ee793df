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

from agents.clock import DAY, MINUTE, show_time, to_seconds
from agents.history.events import Event
from agents.language.narrator import capitalised
from agents.language.tree import Constant
from agents.model.world import World
from agents.scheduling.interventions import is_reseeding
from agents.telling.diary_drafting import Draft, Drafter, Kind, Viewpoint
from agents.telling.diary_editing import edited

#: A day with more drafts than this is edited in parts, to keep memory flat.
_MOST_DRAFTS = 20_000
_IN_SECONDS = re.compile(r"\d\s*s(ec(ond)?s?)?\b", re.IGNORECASE)
_ARTICLE = re.compile(r"^(The|An?) (?=[a-z])")
#: A chapter's lines for others at the door. Each is also the key of its phrase.
Movement = Literal["comes in", "comes back", "leaves", "steps out", "comes and goes"]
#: A chapter's line for who is in a place: those who were `found` were all there beforehand.
Company = Literal["found", "company"]


class DiaryEntry(NamedTuple):
    """One line of the diary."""

    t: int
    until: int | None  # None: it was still going on when the day, or the story, ended
    who: tuple[str, ...]
    words: str
    aside: str  # how often and how long, where repeats were merged
    events: tuple[int, ...]  # ids; the first is the one that the words tell
    place: str | None
    kind: Kind | Movement | Company | Literal["sight", "glimpse", "thought", "reason", "news"]

    @property
    def text(self) -> str:
        return f"{self.words} {self.note}" if self.aside else self.words

    @property
    def note(self) -> str:
        """The aside, as a sentence in brackets."""
        return f"({capitalised(self.aside)}.)" if self.aside else ""


class Clock:
    """Times as a diary gives them: to the minute, unless the world runs on seconds."""

    def __init__(self, world: World) -> None:
        self.calendar, self._narrator = world.calendar, world.narrator
        self.has_seconds = world.derived(_runs_on_seconds)

    def time(self, t: int) -> str:
        seconds = self.calendar.time(t)
        minute = show_time(seconds - seconds % MINUTE)
        return f"{minute}:{seconds % MINUTE:02}" if self.has_seconds else minute

    def day(self, t: int) -> str:
        weekday = self._narrator.weekday(self.calendar.weekday(t))
        if self.calendar.months:
            return self._narrator.sentence("dated day", weekday=weekday, date=self._date(t))
        return self._narrator.sentence("day", weekday=weekday, count=self.calendar.day(t))

    def moment(self, t: int) -> str:
        if self.calendar.months:
            return self._narrator.phrase("dated moment", date=self._date(t), time=self.time(t))
        return self._narrator.phrase("moment", count=self.calendar.day(t), time=self.time(t))

    def _date(self, t: int) -> str:
        return self._narrator.date(self.calendar.date(t))

    def midnight(self, t: int) -> int:
        """When the day that holds ``t`` ends."""
        return t - self.calendar.time(t) + DAY


def entries(
    world: World, events: Iterable[Event], view: Viewpoint | None = None
) -> Iterator[DiaryEntry]:
    """The diary of any stretch of a run, in order."""
    clock = Clock(world)
    drafter = Drafter(world, view)
    day_ends = -1

    def so_far() -> list[DiaryEntry]:
        drafts = edited(drafter.hand_over(), world)
        return [_entry(draft, world, clock) for draft in drafts]

    told = (event for event in events if not is_reseeding(event.row[8]))
    for t, instant in groupby(told, lambda event: event.t):
        if t >= day_ends or len(drafter.drafts) > _MOST_DRAFTS:
            yield from so_far()
            day_ends = clock.midnight(t)
        drafter.take(list(instant))
    yield from so_far()


def by_day(clock: Clock, diary: Iterable[DiaryEntry]) -> Iterator[tuple[str, Iterator[DiaryEntry]]]:
    """Each day's heading, and its entries."""
    days = groupby(diary, lambda entry: clock.midnight(entry.t))
    return ((clock.day(midnight - 1), day) for midnight, day in days)


def hanging(lead: str, text: str, width: int | None) -> Iterator[str]:
    """``text`` after ``lead``, with its further lines under its first. None: do not wrap."""
    for paragraph in text.split("\n"):
        room = max(20, width - len(lead)) if width else len(paragraph)
        parts = [paragraph]
        if len(paragraph) > room:
            parts = textwrap.wrap(paragraph, room, break_on_hyphens=False)
        for part in parts:
            yield (lead + part).rstrip(" ")
            lead = " " * len(lead)


def mid_sentence(words: str) -> str:
    """A writer's sentence as it reads inside another: its opening article has no capital."""
    return _ARTICLE.sub(lambda article: article[0].lower(), words)


def _entry(draft: Draft, world: World, clock: Clock) -> DiaryEntry:
    narrator, words = draft.narrator, draft.words
    doers = sorted(draft.doers, key=world.cast_order)
    if draft.phrase is not None:
        key, fillers = draft.phrase
        words = narrator.sentence(key, doers, **fillers)
    elif others := [who for who in doers if who != draft.doers[0]]:
        words = f"{words} {narrator.sentence('likewise', others)}".rstrip(" ")
    asides = []
    if draft.times > 1 and draft.kind == "action" and not draft.uneven:
        asides.append(narrator.counted("twice" if draft.times == 2 else "times", draft.times))
    if (draft.times > 1 or draft.kind in ("idle", "round")) and draft.until is not None:
        key = "some until" if draft.uneven else "until"
        asides.append(narrator.phrase(key, time=clock.time(draft.until)))
    who = tuple(dict.fromkeys((*draft.doers, *draft.guests)))
    aside = narrator.series(filter(None, asides))
    ids = tuple(draft.events)
    return DiaryEntry(draft.t, draft.until, who, words, aside, ids, draft.place, draft.kind)


def _runs_on_seconds(world: World) -> bool:
    """Whether the writer has timed anything in seconds. A `random` length alone does not count."""
    lengths = [world.idle, *world.routes.paths.values()]
    lengths += [c.fixed_rethink for who in world.characters.values() for c in who.choices.values()]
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
