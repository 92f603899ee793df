"""The world's `stories`, found in one pass over a run."""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal

from agents.clock import show_duration
from agents.diagnostics import RunError, listed, times
from agents.engine.state import State
from agents.explaining.naming import naming
from agents.history.run import Run
from agents.language.names import fold
from agents.model.story import Beat
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.tools.sift.matching import Deed, Matcher, NearMiss
from agents.tools.watch import Lookout, Watch


@dataclass(frozen=True)
class FoundStory:
    """One time that a story happened."""

    name: str
    cast: dict[str, str]  # by part
    #: The id of each beat's `finish`, `refused` or `event`; for a `when`, what turned it, or None.
    events: tuple[int | None, ...]
    times: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"events": list(self.events), "times": list(self.times)}


@dataclass(frozen=True)
class StalledStory:
    """A story that never happened. ``cast``, ``events`` and ``times`` are as far as it got."""

    name: str
    beat: int  # the one that it stalls at, from 1
    cause: Literal["never", "cast", "unless", "within", "dates"]
    reason: str
    cast: dict[str, str]
    events: tuple[int | None, ...]
    times: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"events": list(self.events), "times": list(self.times)}


@dataclass(frozen=True)
class SiftedStories:
    stories: list[FoundStory]  # in the order that they end
    stalls: list[StalledStory]


def find_stories(run: Run, start: int = 0, end: int | None = None) -> SiftedStories:
    """From one time up to another; by default, so far. The run does not move.

    Raises WorldError for a story with too many casts to follow.
    """
    stories, sifter, start = run.world.stories.values(), Sifter(run.world), max(start, run.earliest)
    if end is None and not any(story.conditions for story in stories):  # the log has all it takes
        for id, row in enumerate(run.log.rows, run.log.first_id):
            if row[0] >= start:
                sifter.take(id, row)
    elif stories:
        with suppress(RunError):  # what came before a fault is still worth sifting
            twin = run.replay(start)
            sifter.follow(twin)
            deque(twin.stream(run.agenda.unbegun if end is None else end), maxlen=0)
            sifter.catch_up()
    followed = None if run.ended else run.reached if end is None else end
    return SiftedStories(sifter.stories, sifter.stalls(followed))


class Sifter:
    """Keeps no event, so a long run takes no more memory than a short one."""

    def __init__(self, world: World, matchers: Iterable[Matcher] | None = None) -> None:
        """By default it looks for all the world's stories, from their first beats."""
        self.stories: list[FoundStory] = []
        self._world = world
        self._matchers = [*(map(Matcher, world.stories.values()) if matchers is None else matchers)]
        #: By whether it is an action, and its name.
        self._interested: dict[tuple[bool, str], list[Matcher]] = defaultdict(list)
        for matcher in self._matchers:
            beats = (*matcher.story.beats, *matcher.story.unless)
            keys = {(True, action) for beat in beats for action in beat.actions}
            for key in keys | {(False, beat.event) for beat in beats if beat.event}:
                self._interested[key].append(matcher)
        self._watching = [matcher for matcher in self._matchers if matcher.story.conditions]
        self._watch: Watch | None = None
        #: Told whenever a `when` beat comes to hold, with the event that turned it.
        self.on_holding: list[Callable[[int | None], None]] = []
        self._lookouts: dict[Lookout, tuple[Matcher, Beat]] = {}

    def follow(self, run: Run) -> None:
        """From where it stands. Whenever it has stopped, `catch_up`."""
        self._run = run
        if self._matchers:
            run.observers.events.append(lambda row: self.take(run.log.next_id - 1, row))
        if self._watching:
            self._watch = Watch(run, (), self._holds, may_change=True)
            self._look_out()

    def catch_up(self) -> None:
        if self._watch:
            self._watch.catch_up()

    def take(self, id: int, row: Row) -> None:
        t, who, kind, action, fillers, _, _, _, note = row
        if kind == "event" and note and "intervention" not in note:
            key = False, note["name"]
        # A guest has their half of an action that the asker did.
        elif kind in ("finish", "achieved", "refused") and not (note and "asker" in note):
            key = True, action
        else:
            return
        if matchers := self._interested.get(key):
            cast = (self._world.actions if key[0] else self._world.events)[key[1]].cast(fillers)
            roles = {fold(role): filler for role, filler in cast.items()}
            for matcher in matchers:
                matcher.take(Deed(id, t, key[1], kind == "refused", who, roles))
                self._moved_on(matcher)

    def stalls(self, end: int | None = None) -> list[StalledStory]:
        """``end`` is where the run was left, if it could have gone on."""
        stalled = (each for each in self._matchers if not each.trail.completed)
        return [_stall(self._world, each, end) for each in stalled]

    def _holds(self, lookout: Lookout, state: State) -> None:
        assert self._watch
        (matcher, beat), latest = self._lookouts[lookout], self._run.log.next_id - 1
        event = latest if self._watch.is_after_event else None
        for hear in self.on_holding:
            hear(event)
        matcher.holds(beat, lookout.fillers, state.now, event, latest)
        self._moved_on(matcher)

    def _moved_on(self, matcher: Matcher) -> None:
        name = matcher.story.name
        self.stories += (FoundStory(name, *each[:3]) for each in matcher.complete)
        matcher.complete.clear()
        if self._watch and matcher in self._watching:
            self._look_out()
            # What holds already was not brought about by this event.
            was_after_event, self._watch.is_after_event = self._watch.is_after_event, False
            self._watch.look()
            self._watch.is_after_event = was_after_event

    def _look_out(self) -> None:
        assert self._watch
        now = self._run.state.now
        self._lookouts = {
            Lookout(beat.when, fillers=fillers, since=beat.first): (matcher, beat)
            for matcher in self._watching
            for beat, fillers in matcher.conditions()
            if beat.when and not _is_over(matcher, beat, now)
        }
        self._watch.look_out_for(self._lookouts)


def _is_over(matcher: Matcher, beat: Beat, now: int) -> bool:
    """An `unless` is, past its dates. A beat is still watched, to say that it came too late."""
    return beat in matcher.story.unless and beat.last is not None and now > beat.last


def _stall(world: World, matcher: Matcher, end: int | None) -> StalledStory:
    story, trail = matcher.story, matcher.trail
    furthest = trail.furthest
    index = len(furthest.events)
    beat = story.beats[index]
    label = f"“{beat.label}”"
    cause: Literal["never", "cast", "unless", "within", "dates"]
    miss = trail.near_misses.get(index)
    if end is not None and beat.first >= end and not (miss and miss.cause == "unless"):
        cause, reason = "dates", out_of_days(world, beat, end)
    elif miss:
        furthest, cause, reason = miss.progress, miss.cause, missed(world, matcher, index, miss)
    elif seen := trail.seen[index]:
        often = times(seen)
        before = "the beat before" if index == 1 else "the beats before"
        cause, reason = "cast", f"{label} happens {often}, but never after {before} with this cast"
    else:
        named = [part.name for part in (beat.who, *beat.roles.values()) if part and part.declared]
        cause, reason = "never", f"{label} never {'holds' if beat.when else 'happens'}"
        if named:
            reason += f" with {listed(naming(world).each(named))}"
        elif beat.when and (index or beat.first):
            is_dated = beat.first > max(furthest.times, default=0)
            since = world.calendar.show(beat.first) if is_dated else "the beat before"
            reason += f" from {since} on"
    if end is not None and beat.first < end <= (beat.last or 0) and cause in ("never", "cast"):
        reason += f"; but {out_of_days(world, beat, end)}"
    return StalledStory(story.name, index + 1, cause, reason, *furthest[:3])


def out_of_days(world: World, beat: Beat, end: int) -> str:
    """For a beat whose dates go on past the ``end`` of a run."""
    show = world.calendar.show
    has = f"has until {show(beat.last or 0)}"
    dates = f"is wanted from {show(beat.first)}" if beat.first >= end else has
    return f"“{beat.label}” {dates}, and the days given end at {show(end)}"


def missed(world: World, matcher: Matcher, index: int, miss: NearMiss) -> str:
    story, show = matcher.story, world.calendar.show
    beat = story.beats[index]
    label = f"“{beat.label}”"
    if miss.cause == "within":
        return f"{label} comes, but not within {show_duration(story.within or 0)}"
    if miss.cause == "dates":
        is_early = miss.t < beat.first
        wanted = f"from {show(beat.first)}" if is_early else f"by {show(beat.last or 0)}"
        return f"{label} comes at {show(miss.t)}, and is wanted {wanted}"
    if any(each.when and each.label == miss.spoiler for each in story.unless):
        return f"“{miss.spoiler}” holds at {show(miss.t)}, before {label} comes"
    return f"{label} comes, but only after “{miss.spoiler}”"
