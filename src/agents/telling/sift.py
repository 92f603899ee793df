"""Found stories, stalls and highlights, told in prose."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from agents.analysis.sift import Found, Highlight, Sifted, Stall, opening
from agents.diagnostics import listed
from agents.model.world import World
from agents.scheduling.log import Event
from agents.scheduling.wording import plain_words
from agents.telling.diary import Clock, how_often
from agents.telling.table import Line

_BLANK = Line("", "option")


def told(events: Sequence[Event], id: int) -> tuple[int, str]:
    """When a beat or a highlight began, and its words with whatever its effects said."""
    event = events[id - events[0].id]
    first = opening(events, event)
    words = [first.text or plain_words(first) or ""]
    for anchor in dict.fromkeys((first.id, event.id)):
        for index in range(anchor - events[0].id + 1, len(events)):
            if (said := events[index]).event != "say":
                break
            words.append(said.text or "")
    return first.t, " ".join(" ".join(words).split())


def casting(cast: dict[str, str]) -> str:
    """`Ann as guest and Bo as host`."""
    return listed(f"{player} as {part}" for part, player in cast.items())


def story_lines(
    world: World, events: Sequence[Event], sifted: Sifted, most: int | None = None
) -> Iterator[Line]:
    """Each story in the order of the file. With ``most``, only the first time of so many casts."""
    clock, stalls = Clock(world), {stall.name: stall for stall in sifted.stalls}
    for name, story in world.stories.items():
        if stall := stalls.get(name):
            yield from _stalled(stall, len(story.beats), clock, events)
            continue
        found = [each for each in sifted.stories if each.name == name]
        yield Line(f"{name}: {how_often(len(found))}", "heading")
        shown = found if most is None else _one_for_each_cast(found)[:most]
        for each in shown:
            yield _BLANK
            if each.cast:
                yield Line(f"  With {casting(each.cast)}", "chosen")
            yield from _beats(each.events, clock, events)
        if left := len(found) - len(shown):
            yield from (_BLANK, Line(f"  And {left:,} more, which --all shows.", "working"))
        yield _BLANK


def highlight_lines(
    world: World, events: Sequence[Event], highlights: Iterable[Highlight]
) -> Iterator[Line]:
    clock = Clock(world)
    for day, group in groupby(highlights, lambda each: clock.day(each.t)):
        yield from (Line(f"Highlights of {day}", "heading"), _BLANK)
        for each in group:
            time = clock.time(each.t)
            yield Line(f"  {time}  {told(events, each.event)[1]}", "option")
            yield Line(f"  {'':{len(time)}}  {each.kind.capitalize()}: {each.reason}.", "working")
        yield _BLANK


def _stalled(stall: Stall, beats: int, clock: Clock, events: Sequence[Event]) -> Iterator[Line]:
    yield from (Line(f"{stall.name}: never", "heading"), _BLANK)
    yield Line(f"  It stalls at beat {stall.beat} of {beats}: {stall.reason}.", "blocked")
    if stall.events:
        cast = f", with {casting(stall.cast)}" if stall.cast else ""
        yield Line(f"  As far as it gets{cast}:", "working")
        yield from _beats(stall.events, clock, events)
    yield _BLANK


def _beats(ids: Iterable[int], clock: Clock, events: Sequence[Event]) -> Iterator[Line]:
    for t, words in (told(events, id) for id in ids):
        yield Line(f"  {clock.moment(t)}  {words}", "option")


def _one_for_each_cast(found: list[Found]) -> list[Found]:
    firsts: dict[tuple[str, ...], Found] = {}
    for each in found:
        firsts.setdefault(tuple(each.cast.values()), each)
    return list(firsts.values())
