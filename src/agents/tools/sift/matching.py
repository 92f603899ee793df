"""Follows one story through a run.

For each beat and each cast, only the latest way of getting that far is kept. It also began
latest, so if it fails `within` or `unless`, every other way does too. The work for an event
therefore depends on the size of the cast, and not on the length of the run.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agents.diagnostics import WorldError, mistake
from agents.model.story import Beat, Story
from agents.tools.drift import Fillers

#: How many unfinished casts of one story may be followed, and how often it may be found.
MAX_CASTS = 200_000
MAX_FOUND = 1_000_000

Cast = dict[str, str]
Names = tuple[str, ...]


class Deed(NamedTuple):
    """An action that was finished or refused, or an event. Its roles are by their folded names."""

    id: int
    t: int
    name: str
    refused: bool
    who: str | None  # None: it is an event
    roles: dict[str, str]


class Progress(NamedTuple):
    """The first few beats of a story."""

    cast: Cast
    #: For each, its event and its time. A `when` has an event only if that turned it.
    events: tuple[int | None, ...] = ()
    times: tuple[int, ...] = ()
    #: The id of the last event before its first beat was over.
    since: int = -1

    def then(self, cast: Cast, event: int | None, t: int, latest: int) -> Progress:
        since = self.since if self.times else latest
        return Progress(self.cast | cast, (*self.events, event), (*self.times, t), since)


class NearMiss(NamedTuple):
    """One who would have got to the next beat at ``t``."""

    progress: Progress
    cause: Literal["unless", "within", "dates"]
    t: int
    spoiler: str = ""


#: The latest deeds that fit one `unless`: by the parts that it shares with the beats, then its own.
Spoilers = dict[Names, dict[Names, deque[int]]]


@dataclass
class Trail:
    """All that a matcher has learnt, as plain data."""

    #: For each beat, those that wait for it: by who plays its known parts, then by whole cast.
    waiting: list[dict[Names, dict[Names, Progress]]]
    spoilers: list[Spoilers]
    #: For a stall: how many deeds fitted each beat; the first to get furthest; and by beat, a miss.
    seen: list[int]
    furthest: Progress
    near_misses: dict[int, NearMiss] = field(default_factory=dict)
    completed: int = 0
    casts: int = 0

    @classmethod
    def of(cls, story: Story) -> Trail:
        nothing = Progress({})
        beats = story.beats
        trail = cls([{} for _ in beats], [{} for _ in story.unless], [0] * len(beats), nothing)
        trail.waiting[0][()] = {(): nothing}
        return trail

    def at(self, index: int) -> list[Progress]:
        return [each for alike in self.waiting[index].values() for each in alike.values()]


class _Spoiler:
    def __init__(self, beat: Beat, story: Story, deeds: Spoilers) -> None:
        cast = {part for each in story.beats for part in parts_of(each)}
        self.beat, self._deeds = beat, deeds
        self._shared = [part for part in parts_of(beat) if part in cast]
        self._own = [part for part in parts_of(beat) if part not in cast]
        self._matters = _matters_in(*story.beats, beat)
        # A story's own beats do not spoil it, so there must be room for one more than those.
        self._room = len(story.beats) + 1

    def take(self, deed: Deed) -> None:
        if self.beat.is_in_time(deed.t) and (cast := fit(self.beat, deed)) is not None:
            by_others = self._deeds.setdefault(_pick(cast, self._shared), {})
            by_others.setdefault(_pick(cast, self._own), deque(maxlen=self._room)).append(deed.id)

    def spoils(self, progress: Progress) -> bool:
        cast = progress.cast
        if any(part not in cast for part in self._shared):
            return False  # it is looked at again once they are cast
        return any(
            id > progress.since and id not in progress.events
            for others, ids in self._deeds.get(_pick(cast, self._shared), {}).items()
            if _are_distinct(cast | dict(zip(self._own, others, strict=True)), self._matters)
            for id in ids
        )


class Matcher:
    def __init__(self, story: Story, trail: Trail | None = None) -> None:
        self.story, self.trail = story, trail or Trail.of(story)
        #: Each time that the story has been completed, until they are taken from here.
        self.complete: list[Progress] = []
        pairs = zip(story.unless, self.trail.spoilers, strict=True)
        self._spoilers = [_Spoiler(beat, story, deeds) for beat, deeds in pairs]
        #: For each beat, those of its parts that earlier beats have cast.
        self._known: list[list[str]] = []
        earlier: set[str] = set()
        for beat in story.beats:
            self._known.append([part for part in parts_of(beat) if part in earlier])
            earlier.update(parts_of(beat))
        self._matters = _matters_in(*story.beats)

    def take(self, deed: Deed) -> None:
        beats, trail = self.story.beats, self.trail
        for index in reversed(range(len(beats))):  # so that one deed is never two beats
            if (cast := fit(beats[index], deed)) is None:
                continue
            trail.seen[index] += 1
            for before in [*trail.waiting[index].get(_pick(cast, self._known[index]), {}).values()]:
                if _are_distinct(before.cast | cast, self._matters):
                    self._advance(index, before, before.then(cast, deed.id, deed.t, deed.id))
        for spoiler in self._spoilers:
            spoiler.take(deed)

    def conditions(self) -> Iterator[tuple[Beat, Fillers]]:
        """Each `when` that would now advance or spoil something, with who plays its parts."""
        for index, beat in enumerate(self.story.beats):
            watched = [beat, *self.story.unless] if index else [beat]
            for each in (each for each in watched if each.when):
                casts = (_fillers(each, progress) for progress in self.trail.at(index))
                yield from ((each, fillers) for fillers in casts if fillers is not None)

    def holds(self, beat: Beat, fillers: Fillers, t: int, event: int | None, latest: int) -> None:
        """One of its `conditions` does, at ``t``. ``latest`` is the id of the last event."""
        for index in reversed(range(len(self.story.beats))):
            is_next = beat is self.story.beats[index]
            if not (is_next or (index and beat in self.story.unless and beat.is_in_time(t))):
                continue
            for before in self.trail.at(index):
                if _fillers(beat, before) != fillers:
                    continue
                self._drop(index, before)
                if is_next:
                    self.trail.seen[index] += 1
                    self._advance(index, before, before.then({}, event, t, latest))
                else:
                    self._spoil(index, NearMiss(before, "unless", t, beat.label))

    def _advance(self, index: int, before: Progress, after: Progress) -> None:
        story, misses, t = self.story, self.trail.near_misses, after.times[-1]
        if not story.beats[index].is_in_time(t):
            if index not in misses or (
                misses[index].cause == "dates" and self._is_nearer(index, t)
            ):
                misses[index] = NearMiss(before, "dates", t)
        elif story.within is not None and t - after.times[0] > story.within:
            self._spoil(index, NearMiss(before, "within", t))
            self._drop(index, before)
        elif index and (spoiler := next((s for s in self._spoilers if s.spoils(after)), None)):
            self._spoil(index, NearMiss(before, "unless", t, spoiler.beat.label))
        elif index + 1 < len(story.beats):
            self._keep(index + 1, after)
        else:
            self.complete.append(after)
            self.trail.completed += 1
            if self.trail.completed > MAX_FOUND:
                raise self._too_loose(f"happens more than {MAX_FOUND:,} times")

    def _spoil(self, index: int, miss: NearMiss) -> None:
        """The first is kept. It says more than one that came before the beat's dates."""
        known = self.trail.near_misses.get(index)
        if known is None or (known.cause == "dates" and known.t < self.story.beats[index].first):
            self.trail.near_misses[index] = miss

    def _is_nearer(self, index: int, t: int) -> bool:
        """To the beat's dates, than the miss that is kept for it."""
        beat = self.story.beats[index]

        def gap(t: int) -> int:
            return beat.first - t if t < beat.first else t - (beat.last or 0)

        return gap(t) < gap(self.trail.near_misses[index].t)

    def _keep(self, index: int, progress: Progress) -> None:
        trail, cast = self.trail, progress.cast
        waiting = trail.waiting[index].setdefault(_pick(cast, self._known[index]), {})
        key = tuple(cast.values())
        if key not in waiting:
            trail.casts += 1
        waiting[key] = progress
        if index > len(trail.furthest.events):
            trail.furthest = progress
        if trail.casts > MAX_CASTS:
            raise self._too_loose(f"can be cast in more than {MAX_CASTS:,} ways")

    def _drop(self, index: int, progress: Progress) -> None:
        waiting = self.trail.waiting[index][_pick(progress.cast, self._known[index])]
        if waiting.pop(tuple(progress.cast.values()), None):
            self.trail.casts -= 1

    def _too_loose(self, how: str) -> WorldError:
        hint = "Tie its beats together by giving them parts in common, or sift fewer days."
        return mistake(f"the story `{self.story.name}` {how}", self.story.position, hint)


def _fillers(beat: Beat, progress: Progress) -> Fillers | None:
    """For the slots of a `when`; None if a part that it speaks of has yet to be cast."""
    if any(part and part not in progress.cast for part in beat.slots):
        return None
    return tuple(part and progress.cast[part] for part in beat.slots)


def parts_of(beat: Beat) -> list[str]:
    parts = (beat.who, *beat.roles.values())
    return list(dict.fromkeys(part.name for part in parts if part and not part.declared))


def fit(beat: Beat, deed: Deed) -> Cast | None:
    """Who plays the beat's parts, if the deed is such a beat, its dates aside. Nobody plays two."""
    is_named = deed.name in beat.actions if deed.who else deed.name == beat.event
    if not is_named or deed.refused != beat.refused:
        return None
    cast: Cast = {}
    players = ((part, deed.roles.get(role)) for role, part in beat.roles.items())
    for part, player in ((beat.who, deed.who), *players):
        if part is None:
            continue
        if player is None:  # a tag takes in actions that lack the role
            return None
        wanted = part.name if part.declared else cast.setdefault(part.name, player)
        if player != wanted and player not in part.covers:
            return None
    return cast if _are_distinct(cast, _matters_in(beat)) else None


def _matters_in(*beats: Beat) -> set[str]:
    return {part.name for beat in beats for part in beat.roles.values() if part.is_matter}


def _are_distinct(cast: Cast, matters: set[str]) -> bool:
    if len(set(cast.values())) == len(cast):
        return True
    return len({(part in matters, player) for part, player in cast.items()}) == len(cast)


def _pick(cast: Cast, parts: list[str]) -> Names:
    return tuple(cast[part] for part in parts)
