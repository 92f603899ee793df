"""A scene outline in Fountain, the plain text that screenwriting tools read."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from agents.diagnostics import clean, listed
from agents.language.names import fold
from agents.telling.diary import entries
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.scenes import Scene, scenes, time_of_day

_OUTDOORS = {"outdoors", "outdoor", "outside", "exterior"}
#: Only `*` has an escape that readers agree on. `[[` is parted by a joiner, which prints as
#: nothing, and `_` follows a hair space, since an underline cannot close after a space.
_DOUBLED = re.compile(r"([\[\]])(?=\1)")
_JOINER, _HAIR_SPACE = "\u2060", "\u200a"


def render(excerpt: Excerpt) -> Iterator[str]:
    world, clock = excerpt.world, excerpt.clock
    found = scenes(excerpt)
    yield f"Title: {_one_line(world.title) or 'Untitled'}\n"
    point_of_view = f", as {_one_line(excerpt.who)} saw it" if excerpt.who else ""
    yield f"Notes: A scene outline{point_of_view}. {excerpt.scope}.\n"
    for day, group in groupby(found, lambda scene: clock.day(scene.start)):
        yield f"\n# {day}\n"
        for scene in group:
            told = list(entries(world, scene.events))
            if scene.place is not None and (told or not scene.continued):
                yield f"\n{_heading(excerpt, scene)}\n"
                yield f"\n= {clock.time(scene.start)}. {_one_line(listed(scene.people))}.\n"
            for entry in told:
                lines = (line.strip() for line in clean(entry.text).split("\n"))
                yield "\n" + "".join(f"{_action(line)}\n" for line in lines if line)


def _heading(excerpt: Excerpt, scene: Scene) -> str:
    place = excerpt.world.places[scene.place or ""]
    setting = "EXT." if _OUTDOORS.intersection(map(fold, place.tags)) else "INT."
    time = time_of_day(excerpt, scene.start)
    return f"{setting} {_one_line(place.name.upper()) or 'SOMEWHERE'} - {time}"


def _action(line: str) -> str:
    """`!` keeps capitals from becoming a speaker, and `INT.` from opening a scene."""
    return f"!{_escaped(line)}"


def _one_line(text: str) -> str:
    return _escaped(" ".join(clean(text).split()))


def _escaped(text: str) -> str:
    text = _DOUBLED.sub(rf"\1{_JOINER}", text).replace("*", r"\*")
    before, *pieces = text.split("_")  # one alone underlines nothing
    return f"{_HAIR_SPACE}_".join((before, *pieces)) if len(pieces) > 1 else text
