"""Found stories, stalls and highlights, told in prose."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from agents.diagnostics import one_line, times
from agents.explaining.naming import naming, news_words
from agents.history.events import Event
from agents.language.narrator import Narrator, capitalised
from agents.model.story import Beat
from agents.model.world import World
from agents.telling.diary import Clock, hanging
from agents.telling.figures import BLANK
from agents.telling.table import Line
from agents.tools.sift import FoundStory, SiftedStories, StalledStory

if TYPE_CHECKING:  # it brings in the finder of scenes, which the desk starts without
    from agents.telling.highlights import Highlight


def _opening(events: Sequence[Event], event: Event) -> Event:
    """The event whose words tell an action: for a `finish`, its `start`; else the event itself."""
    if event.event == "finish":
        for index in range(event.id - events[0].id - 1, -1, -1):
            other = events[index]
            if other.who == event.who and other.event == "start" and other.action == event.action:
                return other
    return event


def told(events: Sequence[Event], id: int, world: World) -> tuple[int, str]:
    """When a beat or a highlight began, and its words with whatever its effects said."""
    event = events[id - events[0].id]
    if event.event == "belief":
        return event.t, f"{news_words(world, event)}."
    first = _opening(events, event)
    parts = [first.text or first.plain_text or ""]
    for anchor in dict.fromkeys((first.id, event.id)):
        for index in range(anchor - events[0].id + 1, len(events)):
            if (said := events[index]).event != "say":
                break
            parts.append(said.prose)
    return first.t, one_line("\n".join(parts))


def held(beat: Beat) -> str:
    """For a `when`, which has no words of its own but for its `name`."""
    assert beat.when
    if not beat.is_named:
        return f"It holds that {beat.label}."
    return f"{capitalised(beat.label)}."


def _beats_told(
    events: Sequence[Event], story: FoundStory | StalledStory, world: World
) -> Iterator[tuple[int, str]]:
    """When each beat began, and its words."""
    beats = world.stories[story.name].beats
    for beat, id, t in zip(beats, story.events, story.times, strict=False):
        yield (t, held(beat)) if id is None or beat.when else told(events, id, world)


def casting(cast: dict[str, str], narrator: Narrator) -> str:
    """`Ann as guest and Bo as host`."""
    return narrator.listed(narrator.phrase("part", [who], part=part) for part, who in cast.items())


def one_for_each_cast(found: Iterable[FoundStory]) -> list[FoundStory]:
    """The first time for each."""
    firsts: dict[tuple[str, ...], FoundStory] = {}
    for each in found:
        firsts.setdefault(tuple(each.cast.values()), each)
    return list(firsts.values())


class SiftReport:
    """What `storyday sift` prints. Each part ends in a blank line. ``width`` wraps long lines."""

    def __init__(self, world: World, events: Sequence[Event], width: int | None = None) -> None:
        self.world, self.events, self.width = world, events, width
        self.clock, self._english = Clock(world), naming(world).english

    def stories(self, sifted: SiftedStories, casts: int | None = None) -> Iterator[Line]:
        """In the order of the file. With ``casts``, only the first time for so many of them."""
        stalls = {stall.name: stall for stall in sifted.stalls}
        for name in self.world.stories:
            if name in stalls:
                yield from self._stalled(stalls[name])
            else:
                yield from self._found([f for f in sifted.stories if f.name == name], casts)
            yield BLANK

    def highlights(self, highlights: Iterable[Highlight]) -> Iterator[Line]:
        for day, group in groupby(highlights, lambda each: self.clock.day(each.t)):
            yield from (Line(f"Highlights of {day}", "heading"), BLANK)
            for each in group:
                lead = f"  {self.clock.time(each.t)}  "
                yield from self._lines(lead, told(self.events, each.event, self.world)[1], "option")
                reason = f"{each.kind.capitalize()}: {each.reason}."
                yield from self._lines(" " * len(lead), reason, "working")
            yield BLANK

    def _found(self, found: list[FoundStory], casts: int | None) -> Iterator[Line]:
        yield Line(f"{found[0].name}: {times(len(found))}", "heading")
        kept = found if casts is None else one_for_each_cast(found)[:casts]
        for each in kept:
            yield BLANK
            if each.cast:
                yield from self._lines("  ", f"With {casting(each.cast, self._english)}", "chosen")
            yield from self._beats(each)
        if left := len(found) - len(kept):
            yield from (BLANK, Line(f"  And {left:,} more, which --all shows.", "working"))

    def _stalled(self, stall: StalledStory) -> Iterator[Line]:
        where = f"beat {stall.beat} of {len(self.world.stories[stall.name].beats)}"
        yield from (Line(f"{stall.name}: never", "heading"), BLANK)
        yield from self._lines("  ", f"It stalls at {where}: {stall.reason}.", "blocked")
        if stall.events:
            cast = f", with {casting(stall.cast, self._english)}" if stall.cast else ""
            yield from self._lines("  ", f"As far as it gets{cast}:", "working")
            yield from self._beats(stall)

    def _beats(self, story: FoundStory | StalledStory) -> Iterator[Line]:
        for t, words in _beats_told(self.events, story, self.world):
            yield from self._lines(f"  {self.clock.moment(t)}  ", words, "option")

    def _lines(self, lead: str, text: str, role: str) -> Iterator[Line]:
        return (Line(part, role) for part in hanging(lead, text, self.width))
