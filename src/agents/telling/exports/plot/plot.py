"""The scenes of an excerpt, with all that any telling of them needs."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from agents.diagnostics import RunError, one_line
from agents.engine.state import State
from agents.history.events import Event
from agents.language.narrator import ADVERBS, Narrator, capitalised
from agents.state.belief import OF_THE_MIND
from agents.telling.diary import entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView
from agents.telling.redaction import cover_of
from agents.telling.sift import held
from agents.telling.state_words import StateWords
from agents.tools.scenes import MOST, Chronicle, Scene, find_scenes
from agents.tools.scenes.incidents import Incident

#: One is on these, and does not come in to them.
SURFACE = re.compile(
    r"\b(balcony|beach|bridge|deck|hill|island|jetty|landing|lawn|moor|path|pier|platform|quay"
    r"|road|roof|shore|stage|stairs|terrace|wall)s?$"
)
#: An occasion with more scenes than this no longer tells one from another.
_FEW = 3
_ADDRESS = re.compile(
    r"^(home|work|school)$|( (Park|Hall|House|Manor|Farm|Cottage|Inn)|['’]s( house)?)$"
)


class Plot:
    """Making one lives the story once. With ``excerpt.who``, all of it is as they know it."""

    def __init__(self, excerpt: Excerpt, most: int | None = MOST) -> None:
        """``most`` is for an excerpt that does not say; None is all."""
        self.excerpt, self.world, self.who = excerpt, excerpt.world, excerpt.who
        self.chronicle = Chronicle(excerpt.run, excerpt.end, excerpt.who)
        excerpt.stop_at(self.chronicle.twin)
        for incident in self.chronicle.incidents:
            excerpt.note_names(incident.events)
        self.scenes = find_scenes(self.chronicle, excerpt.most or most, excerpt.start)
        self.scene_of = {each: scene for scene in self.scenes for each in scene.incidents}

    @property
    def last_state(self) -> State:
        return self.chronicle.twin.state

    def states(self, times: list[int]) -> Iterator[State]:
        """As things stand just before each, in order. Each is good until the next is asked for."""
        twin = self.excerpt.run.replay(self.chronicle.start)
        for t in times:
            with suppress(RunError):  # the excerpt has it
                for _ in twin.stream(t):
                    pass
            yield twin.state

    def principals(self) -> list[str]:
        """Of all the scenes: whoever is in the most weight first."""
        weights: defaultdict[str, float] = defaultdict(float)
        for scene in self.scenes:
            for who in scene.principals:
                weights[who] += min(scene.weight, 2)
        return sorted(weights, key=lambda who: -weights[who])

    # Words

    def narrator(self, incident: Incident) -> Narrator:
        """With the names that things had as it began."""
        return incident.opening.narrator if incident.opening else self.world.narrator

    def words(self, narrator: Narrator) -> StateWords:
        return StateWords(self.world, narrator, self.chronicle.scales)

    def events(self, incident: Incident) -> list[Event]:
        """Those that have lines, as they may be read."""
        told = [each for each in incident.events if each.event not in OF_THE_MIND]
        if self.who is None:
            return told
        return [self._as_known[each.id] for each in told if each.id in self._as_known]

    @cached_property
    def _as_known(self) -> dict[int, Event]:
        assert self.who
        wanted = {event.id for each in self.chronicle.incidents for event in each.events}
        view = PointOfView(replace(self.excerpt, start=0), self.who)
        return {event.id: event for event in view.known_events() if event.id in wanted}

    def lines(self, incident: Incident) -> list[str]:
        """What happens, in the world's own words."""
        if not incident.events:
            return [held(incident.beats[0][1])]
        return [one_line(entry.words) for entry in entries(self.world, self.events(incident))]

    def is_written(self, incident: Incident) -> bool:
        """Whether the writer has words for it, which may be trusted to tell what it changed."""
        return any(event.is_written and event.text for event in self.events(incident))

    def where(self, scene: Scene) -> str:
        """`at the ball`, `in the study`; or nothing."""
        narrator = self.narrator(scene.incidents[0])
        if scene.occasion:
            return narrator.phrase("at occasion", occasion=narrator.place(scene.occasion))
        return self.in_place(scene)

    def in_place(self, scene: Scene) -> str:
        if not scene.place:
            return ""
        narrator = self.narrator(scene.incidents[0])
        place = narrator.place(scene.place)
        if _ADDRESS.search(place):
            return narrator.phrase("at place", place=place)
        if place in ADVERBS:
            return place
        return narrator.phrase("on place" if SURFACE.search(place) else "in place", place=place)

    def beat_name(self, incident: Incident) -> str | None:
        """The `name` that the writer gave a beat that it is."""
        return next((beat.label for _, beat in incident.beats if beat.is_named), None)

    def title(self, scene: Scene) -> str:
        """A few words to know it by: its beat, its occasion, or who does what."""
        turn = scene.turning_point
        narrator, events = self.narrator(turn), self.events(turn)
        if name := self.beat_name(turn):
            return capitalised(one_line(name))
        times = sum(each.occasion == scene.occasion for each in self.scenes)
        if scene.occasion and (times <= _FEW or turn.opens_an_occasion):
            return capitalised(narrator.place(scene.occasion))
        if not events:
            people = narrator.names(scene.principals)
            return capitalised(people or next(iter(self.lines(turn)), "").removesuffix("."))
        first = events[0]
        if first.action is None:
            return capitalised(turn.name or (first.text or "").removesuffix("."))
        action = self.words(narrator).own(cover_of(first).name(narrator), first.who or "")
        weightiest = sorted(turn.changes, key=lambda each: -each.weight)
        changed = [each.who for each in weightiest if each.who in scene.cast and each.weight]
        others = turn.people[1:] or [who for who in changed if who != first.who][:1]
        action = narrator.with_roles(action, others) if action else ""
        if turn.is_refusal:
            action = narrator.phrase("refused title", action=action)
        people = capitalised(narrator.names(turn.people[:1]))
        return narrator.phrase("labelled", name=people, words=action) if action else people
