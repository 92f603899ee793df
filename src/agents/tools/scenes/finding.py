"""The one finder of scenes: incidents that last, grouped by place and company."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from agents.clock import HOUR
from agents.history.events import Event
from agents.state.coming import Gathering
from agents.tools.scenes.changes import Change
from agents.tools.scenes.chronicle import Chronicle
from agents.tools.scenes.incidents import Cause, Incident
from agents.tools.scenes.weighing import harmonic

#: How many there are, unless the writer says.
MOST = 30
#: After so long with nothing that lasts, a scene is over though nobody leaves.
_LULL = 3 * HOUR
#: A cause with less than this share is no reason to link two scenes.
_LEAST_SHARE = 0.1
#: How many incidents that are not shown may lie between a scene and one that it follows from.
_MOST_BETWEEN = 2


@dataclass(eq=False)
class Scene:
    """``id`` counts from 1, among those that were asked for."""

    place: str | None
    from_t: int
    to_t: int
    gathering: Gathering | None
    incidents: list[Incident] = field(default_factory=list)
    cast: list[str] = field(default_factory=list)
    id: int = 0
    #: The earlier scenes that led to it, and the later ones that it led to.
    follows: list[Scene] = field(default_factory=list)
    leads_to: list[Scene] = field(default_factory=list)

    @property
    def weight(self) -> float:
        return harmonic(each.weight for each in self.incidents)

    @property
    def turning_point(self) -> Incident:
        return max(self.incidents, key=lambda each: each.weight)

    @property
    def occasion(self) -> str | None:
        return self.gathering.name[0] if self.gathering else None

    @property
    def events(self) -> list[Event]:
        return sorted((e for each in self.incidents for e in each.events), key=lambda e: e.id)

    @property
    def changes(self) -> list[Change]:
        """Those that last, in order."""
        found = (change for each in self.incidents for change in each.changes if change.weight)
        return sorted(found, key=lambda change: change.event)

    @property
    def principals(self) -> list[str]:
        """Those of the cast who do something in it, have it done to them, or are changed."""
        people = (who for each in self.incidents for who in each.people)
        named = dict.fromkeys((*self.turning_point.people, *people, *(c.who for c in self.changes)))
        return [who for who in named if who in self.cast]

    @property
    def whose(self) -> str | None:
        """Whoever it changes most, with a start for those in its turning point.

        If that is a beat, it is one of them.
        """
        turn = self.turning_point
        changed = defaultdict(float, dict.fromkeys(turn.people, min(turn.own_weight, 1) / 3))
        for change in self.changes:
            changed[change.who] += change.weight
        in_the_beat = [who for who in self.principals if turn.beats and who in turn.people]
        return max(in_the_beat or self.principals, key=changed.__getitem__, default=None)


def find_scenes(chronicle: Chronicle, most: int | None = MOST, start: int = 0) -> list[Scene]:
    """The weightiest from ``start`` on, in order."""
    found = [each for each in _grouped(chronicle) if each.to_t >= start]
    found.sort(key=lambda scene: (not scene.turning_point.is_pinned, -scene.weight))
    found = sorted(found[:most], key=lambda scene: (scene.from_t, scene.incidents[0].order))
    scene_of = {incident: scene for scene in found for incident in scene.incidents}
    for number, scene in enumerate(found, 1):
        scene.id = number
        causes = (cause for each in scene.incidents for cause in traced(each, scene_of))
        earlier = {scene_of[cause.incident] for cause in causes}
        scene.follows = [each for each in found[: number - 1] if each in earlier]
        for each in scene.follows:
            each.leads_to.append(scene)
    return found


def traced(incident: Incident, shown: dict[Incident, Scene], between: int = 0) -> Iterator[Cause]:
    """Its causes that are shown, the strongest first; or else the causes of those."""
    for cause, share in incident.shares:
        if share < _LEAST_SHARE * (1 + 2 * between):
            break
        if cause.incident in shown:
            yield cause
        elif between < _MOST_BETWEEN:
            yield from traced(cause.incident, shown, between + 1)


def _grouped(chronicle: Chronicle) -> list[Scene]:
    found: list[Scene] = []
    world = chronicle.world
    current: dict[tuple[str, str], tuple[Scene, float]] = {}  # with when it breaks up
    for incident in sorted(chronicle.incidents, key=lambda each: each.start):
        if not incident.weight:
            continue
        place = incident.place
        is_private = place is not None and world.places[place].private
        key = place or "", incident.people[0] if is_private and incident.people else ""
        scene, over = current.get(key, (None, 0)) if place is not None else (None, 0)
        if scene is None or incident.start > over or incident.gathering != scene.gathering:
            scene = Scene(place, incident.start, incident.end, incident.gathering)
            found.append(scene)
        scene.incidents.append(incident)
        scene.cast = sorted({*scene.cast, *incident.present}, key=world.cast_order)
        over = _settle_end(scene, chronicle.end)
        if place is not None:
            current[key] = scene, over
    return found


def _settle_end(scene: Scene, cutoff: int) -> float:
    """Returns until when something more would still be part of it."""
    last = max(each.end for each in scene.incidents)
    if scene.gathering:
        scene.to_t = max(last, min(scene.gathering.ends, cutoff))
        return scene.to_t
    stays = {who: stay for each in scene.incidents for who, stay in each.present.items()}
    company = {who for each in scene.incidents for who in each.people if who in stays} or stays
    leaving = sorted((stays[who].until for who in company), reverse=True)
    breaks_up = leaving[:2][-1] if leaving else -math.inf
    is_lull = breaks_up > min(last + _LULL, cutoff) or len(leaving) < 2
    scene.to_t = last if is_lull else max(last, int(breaks_up))
    return max(last, min(breaks_up, last + _LULL))
