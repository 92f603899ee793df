"""The world's own `stories`, as they were found."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from agents.telling.exports.plot.plot import Plot
from agents.telling.sift import casting, held, one_for_each_cast
from agents.tools.scenes.incidents import Incident
from agents.tools.sift import FoundStory

_CASTS_SHOWN = 2


class ToldBeat(NamedTuple):
    t: int
    words: str
    event: int | None


class ToldStory(NamedTuple):
    name: str
    cast: str
    beats: list[ToldBeat]


def stories(plot: Plot) -> Iterator[ToldStory]:
    """One point of view may not know them, so its chronicle has none."""
    chronicle = plot.chronicle
    found = [each for each in chronicle.sifted.stories if each.times[0] >= plot.excerpt.start]
    incidents = {event.id: each for each in chronicle.incidents for event in each.events}
    for name in plot.world.stories:
        for story in one_for_each_cast(f for f in found if f.name == name)[:_CASTS_SHOWN]:
            cast = casting(story.cast, plot.world.narrator)
            yield ToldStory(name, cast, [*_beats(plot, story, incidents)])


def _beats(plot: Plot, story: FoundStory, incidents: dict[int, Incident]) -> Iterator[ToldBeat]:
    beats = plot.world.stories[story.name].beats
    for beat, id, t in zip(beats, story.events, story.times, strict=True):
        incident = None if id is None else incidents.get(id)
        if beat.when:
            yield ToldBeat(t, held(beat), id)
        elif incident and (first := incident.opening):
            words = " ".join(plot.lines(incident)) or first.plain_text or beat.label
            yield ToldBeat(incident.start, words, first.id)
        else:
            yield ToldBeat(t, beat.label, id)
