"""Follows one story through a run.

For each beat and each cast, only the latest way of getting that far is kept. It also began
latest, so if it fails `within` or `unless`, every other way does too. The work for an event
therefore depends on the size of the cast, and not on the length of the run.
"""

from __future__ import annotations

from collections import defaultdict, deque
from typing import NamedTuple

from agents.diagnostics import WorldError, mistake
from agents.model.story import Beat, Story

#: How many unfinished casts of one story may be followed, and how often it may be found.
MAX_CASTS = 200_000
MAX_FOUND = 1_000_000

Cast = dict[str, str]
Names = tuple[str, ...]


class Deed(NamedTuple):
    """An action that was finished or refused. Its roles are by their folded names."""

    id: int
    t: int
    action: str
    refused: bool
    who: str
    roles: dict[str, str]


class Progress(NamedTuple):
    """The first few beats of a story."""

    cast: Cast
    events: tuple[int, ...]
    began: int


class Spoiler:
    """The latest deeds that fit one `unless`, by the parts that it shares with the beats."""

    def __init__(self, beat: Beat, story: Story) -> None:
        cast = {part for each in story.beats for part in parts_of(each)}
        self.beat = beat
        self.shared = [part for part in parts_of(beat) if part in cast]
        self._own = [part for part in parts_of(beat) if part not in cast]
        self._matters = _matters_in(*story.beats, beat)
        # A story's own beats do not spoil it, so there must be room for one more than those.
        self._room = len(story.beats) + 1
        self._deeds: dict[Names, dict[Names, deque[int]]] = defaultdict(dict)

    def take(self, deed: Deed) -> None:
        if (cast := fit(self.beat, deed)) is not None:
            by_others = self._deeds[_pick(cast, self.shared)]
            by_others.setdefault(_pick(cast, self._own), deque(maxlen=self._room)).append(deed.id)

    def spoils(self, progress: Progress) -> bool:
        cast, events = progress.cast, progress.events
        if any(part not in cast for part in self.shared):
            return False  # it is looked at again once they are cast
        return any(
            id > events[0] and id not in events
            for others, ids in self._deeds.get(_pick(cast, self.shared), {}).items()
            if _are_distinct(cast | dict(zip(self._own, others, strict=True)), self._matters)
            for id in ids
        )


class Matcher:
    def __init__(self, story: Story) -> None:
        self.story = story
        self.completed = 0
        #: For a stall: the first to get furthest; how many deeds fitted each beat; and by beat,
        #: one who would have got there, with the `unless` that spoilt it (None: it came too late).
        self.furthest = Progress({}, (), 0)
        self.seen = [0] * len(story.beats)
        self.near_misses: dict[int, tuple[Progress, str | None]] = {}

        self._spoilers = [Spoiler(beat, story) for beat in story.unless]
        #: For each beat, those of its parts that earlier beats have cast.
        self._known: list[list[str]] = []
        earlier: set[str] = set()
        for beat in story.beats:
            self._known.append([part for part in parts_of(beat) if part in earlier])
            earlier.update(parts_of(beat))
        #: For each beat, those that wait for it: by who plays its known parts, then by whole cast.
        self._waiting: list[dict[Names, dict[Names, Progress]]] = [{} for _ in story.beats]
        self._casts = 0
        self._matters = _matters_in(*story.beats)

    def take(self, deed: Deed) -> list[tuple[Cast, tuple[int, ...]]]:
        """Each cast whose story the deed completes, with its beats."""
        beats = self.story.beats
        complete = []
        for index in reversed(range(len(beats))):  # so that one deed is never two beats
            if (cast := fit(beats[index], deed)) is None:
                continue
            self.seen[index] += 1
            for progress in self._advanced(index, cast, deed):
                if index + 1 == len(beats):
                    complete.append((progress.cast, progress.events))
                else:
                    self._keep(index + 1, progress)
        for spoiler in self._spoilers:
            spoiler.take(deed)
        self.completed += len(complete)
        if self.completed > MAX_FOUND:
            raise self._too_loose(f"happens more than {MAX_FOUND:,} times")
        return complete

    def _advanced(self, index: int, cast: Cast, deed: Deed) -> list[Progress]:
        if index == 0:
            return [Progress(cast, (deed.id,), deed.t)]
        waiting = self._waiting[index].get(_pick(cast, self._known[index]), {})
        within = self.story.within
        advanced = []
        for key, before in list(waiting.items()):
            whole = before.cast | cast
            if not _are_distinct(whole, self._matters):
                continue
            after = Progress(whole, (*before.events, deed.id), before.began)
            if within is not None and deed.t - before.began > within:
                self.near_misses.setdefault(index, (before, None))
                del waiting[key]
                self._casts -= 1
            elif spoiler := next((s for s in self._spoilers if s.spoils(after)), None):
                self.near_misses.setdefault(index, (before, spoiler.beat.label))
            else:
                advanced.append(after)
        return advanced

    def _keep(self, index: int, progress: Progress) -> None:
        cast = progress.cast
        waiting = self._waiting[index].setdefault(_pick(cast, self._known[index]), {})
        key = tuple(cast.values())
        if key not in waiting:
            self._casts += 1
        waiting[key] = progress
        if index > len(self.furthest.events):
            self.furthest = progress
        if self._casts > MAX_CASTS:
            raise self._too_loose(f"can be cast in more than {MAX_CASTS:,} ways")

    def _too_loose(self, how: str) -> WorldError:
        hint = "Tie its beats together by giving them parts in common, or sift fewer days."
        return mistake(f"the story `{self.story.name}` {how}", self.story.position, hint)


def parts_of(beat: Beat) -> list[str]:
    parts = (beat.who, *beat.roles.values())
    return list(dict.fromkeys(part.name for part in parts if part and not part.declared))


def fit(beat: Beat, deed: Deed) -> Cast | None:
    """Who plays the beat's parts, if the deed is such a beat. Nobody plays two."""
    if deed.action not in beat.actions or deed.refused != beat.refused:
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
