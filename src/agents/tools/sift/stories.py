"""The world's `stories`, found in one pass over the events."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from agents.clock import show_duration
from agents.diagnostics import listed, times
from agents.explaining.naming import naming
from agents.history.events import Event
from agents.language.names import fold
from agents.model.world import World
from agents.tools.sift.matching import Deed, Matcher


@dataclass(frozen=True)
class FoundStory:
    """One time that a story happened."""

    name: str
    cast: dict[str, str]  # by part
    events: tuple[int, ...]  # the id of each beat's `finish` or `refused`

    def to_json(self) -> dict[str, Any]:
        return {"name": self.name, "cast": self.cast, "events": list(self.events)}


@dataclass(frozen=True)
class StalledStory:
    """A story that never happened. ``cast`` and ``events`` are as far as it got."""

    name: str
    beat: int  # the one that it stalls at, from 1
    cause: Literal["never", "cast", "unless", "within"]
    reason: str
    cast: dict[str, str]
    events: tuple[int, ...]

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"events": list(self.events)}


@dataclass(frozen=True)
class SiftedStories:
    stories: list[FoundStory]  # in the order that they end
    stalls: list[StalledStory]


def find_stories(world: World, events: Iterable[Event]) -> SiftedStories:
    """Raises WorldError for a story with too many casts to follow."""
    sifter = Sifter(world)
    sifter.add(events)
    return SiftedStories(sifter.stories, sifter.stalls())


class Sifter:
    """Takes events in order, in as many parts as you like, and keeps none of them."""

    def __init__(self, world: World) -> None:
        self.stories: list[FoundStory] = []
        self._world = world
        self._matchers = [Matcher(story) for story in world.stories.values()]
        self._interested: dict[str, list[Matcher]] = defaultdict(list)
        for matcher in self._matchers:
            beats = (*matcher.story.beats, *matcher.story.unless)
            for action in {action for beat in beats for action in beat.actions}:
                self._interested[action].append(matcher)
        self._roles = {
            name: [fold(role.name) for role in world.actions[name].named_roles]
            for name in self._interested
        }

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            kind, action = event.event, event.action
            if kind not in ("finish", "achieved", "refused") or action not in self._interested:
                continue
            if "asker" in event.details:  # a guest's half of an action that the asker did
                continue
            roles = dict(zip(self._roles[action], event.roles.values(), strict=True))
            deed = Deed(event.id, event.t, action, kind == "refused", event.who or "", roles)
            for matcher in self._interested[action]:
                name = matcher.story.name
                self.stories += (FoundStory(name, cast, ids) for cast, ids in matcher.take(deed))

    def stalls(self) -> list[StalledStory]:
        return [_stall(self._world, matcher) for matcher in self._matchers if not matcher.completed]


def _stall(world: World, matcher: Matcher) -> StalledStory:
    story, furthest = matcher.story, matcher.furthest
    index = len(furthest.events)
    label = f"“{story.beats[index].label}”"
    cause: Literal["never", "cast", "unless", "within"]
    if miss := matcher.near_misses.get(index):
        furthest, spoiler = miss
        if spoiler:
            cause, reason = "unless", f"{label} comes, but only after “{spoiler}”"
        else:
            limit = show_duration(story.within or 0)
            cause, reason = "within", f"{label} comes, but not within {limit}"
    elif seen := matcher.seen[index]:
        often = times(seen)
        before = "the beat before" if index == 1 else "the beats before"
        cause, reason = "cast", f"{label} happens {often}, but never after {before} with this cast"
    else:
        beat = story.beats[index]
        named = [part.name for part in (beat.who, *beat.roles.values()) if part and part.declared]
        cause, reason = "never", f"{label} never happens"
        if named:
            reason += f" with {listed(naming(world).each(named))}"
    return StalledStory(story.name, index + 1, cause, reason, furthest.cast, furthest.events)
