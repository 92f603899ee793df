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
from agents.telling.exports.meetings import Meeting, meetings

_OUTDOORS = {"outdoors", "outdoor", "outside", "exterior"}
#: Only `*` has an escape that readers agree on. `[[` is parted by a joiner, which prints as
#: nothing, and `_` follows a hair space, since an underline cannot close after a space.
_DOUBLED = re.compile(r"([\[\]])(?=\1)")
_JOINER, _HAIR_SPACE = "\u2060", "\u200a"
_MARKS = tuple("!@#=~>.")


def render(excerpt: Excerpt) -> Iterator[str]:
    world, clock, narrator = excerpt.world, excerpt.clock, excerpt.narrator
    found = []
    for scene in meetings(excerpt):
        told = list(entries(world, scene.events))
        if any(entry.kind != "idle" for entry in told):
            found.append((scene, told))
    notes = narrator.sentence("outline"), excerpt.subtitle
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
            speeches = {event.id: event for event in scene.events if event.speaker}
            for entry in told:
                if speech := speeches.get(entry.events[0]):
                    yield _dialogue(speech.narrator.name(speech.speaker or ""), speech.text or "")
                else:
                    yield "\n" + "".join(f"{_action(line)}\n" for line in lines_of(entry.text))


def _heading(excerpt: Excerpt, scene: Meeting) -> str:
    place, narrator = excerpt.world.places[scene.place or ""], excerpt.narrator_at(scene.start)
    setting = "EXT." if _OUTDOORS.intersection(map(fold, place.tags)) else "INT."
    name = narrator.name(place.name) or narrator.phrase("somewhere")
    if scene.occasion:
        name = f"{name} - {scene.occasion.title}"
    time = narrator.phrase(excerpt.time_of_day(scene.start))
    return f"{setting} {_one_line(f'{name} - {time}'.upper())}"


def _cast(excerpt: Excerpt, scene: Meeting) -> str:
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


def _dialogue(name: str, words: str) -> str:
    """`@` makes a speaker of any name, and a last `^` would set two speeches side by side."""
    cue = _one_line(name.upper())
    if cue.endswith("^"):
        cue += _JOINER
    lines = [_escaped(line) for line in lines_of(words) if line.strip()]
    # A mark that opens a line could make something else of it.
    lines = [_JOINER + line if line.startswith(_MARKS) else line for line in lines]
    return "".join(f"\n{line}" for line in (f"@{cue}", *lines)) + "\n"


def _one_line(text: str) -> str:
    return _escaped(one_line(text))


def _escaped(text: str) -> str:
    text = _DOUBLED.sub(rf"\1{_JOINER}", text).replace("*", r"\*")
    if text.count("_") < 2:  # one alone underlines nothing
        return text
    return text.replace("_", f"{_HAIR_SPACE}_")
