"""A scene outline in Fountain, the plain text that screenwriting tools read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from agents.diagnostics import lines_of, one_line
from agents.language.names import fold
from agents.language.narrator import capitalised
from agents.telling.about import descriptions
from agents.telling.diary import entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.scenes import Scene, scenes, time_of_day

_OUTDOORS = {"outdoors", "outdoor", "outside", "exterior"}
#: Only `*` has an escape that readers agree on. `[[` is parted by a joiner, which prints as
#: nothing, and `_` follows a hair space, since an underline cannot close after a space.
_DOUBLED = re.compile(r"([\[\]])(?=\1)")
_JOINER, _HAIR_SPACE = "\u2060", "\u200a"


def render(excerpt: Excerpt) -> Iterator[str]:
    world, clock, narrator = excerpt.world, excerpt.clock, excerpt.narrator
    found = []
    for scene in scenes(excerpt):
        told = list(entries(world, scene.events))
        if any(entry.kind != "idle" for entry in told):
            found.append((scene, told))
    notes = narrator.sentence("outline"), excerpt.point_of_view, excerpt.scope
    yield f"Title: {_one_line(world.title)}\n"
    yield f"Notes: {_one_line('. '.join(filter(None, notes)))}.\n"
    if narrator.language:
        yield f"Language: {narrator.language}\n"
    for name, words in descriptions(world, excerpt.who):
        yield f"\n= {_one_line(name)}: {_one_line(words)}\n"
    for day, group in groupby(found, lambda each: clock.day(each[0].start)):
        yield f"\n# {_one_line(day)}\n"
        for scene, told in group:
            if scene.place is not None:
                yield f"\n{_heading(excerpt, scene)}\n"
                yield f"\n= {clock.time(scene.start)}. {_one_line(_cast(excerpt, scene))}.\n"
            for entry in told:
                yield "\n" + "".join(f"{_action(line)}\n" for line in lines_of(entry.text))


def _heading(excerpt: Excerpt, scene: Scene) -> str:
    place, narrator = excerpt.world.places[scene.place or ""], excerpt.narrator_at(scene.start)
    setting = "EXT." if _OUTDOORS.intersection(map(fold, place.tags)) else "INT."
    name = narrator.name(place.name) or narrator.phrase("somewhere")
    time = narrator.phrase(time_of_day(excerpt, scene.start))
    return f"{setting} {_one_line(f'{name} - {time}'.upper())}"


def _cast(excerpt: Excerpt, scene: Scene) -> str:
    """Who is there as it opens, and when each of the others comes."""
    parts = []
    for t, group in groupby(scene.people, scene.people.__getitem__):
        narrator = excerpt.narrator_at(t)
        names = narrator.listed(map(narrator.name, group))
        late = narrator.phrase("later", name=names, time=excerpt.clock.time(t))
        parts.append(capitalised(names) if t == scene.start else late)
    return "; ".join(parts)


def _action(line: str) -> str:
    """`!` keeps capitals from becoming a speaker, and `INT.` from opening a scene."""
    return f"!{_escaped(line)}"


def _one_line(text: str) -> str:
    return _escaped(one_line(text))


def _escaped(text: str) -> str:
    text = _DOUBLED.sub(rf"\1{_JOINER}", text).replace("*", r"\*")
    if text.count("_") < 2:  # one alone underlines nothing
        return text
    return text.replace("_", f"{_HAIR_SPACE}_")
