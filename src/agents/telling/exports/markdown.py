"""A diary by day, in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.diagnostics import lines_of, one_line
from agents.telling.about import descriptions
from agents.telling.diary import by_day
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of

#: Beyond CommonMark's own: tables, strikethrough, and the mathematics of GitHub and Obsidian.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>&#|~$^]|=(?==)|%(?=%)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")


def render(excerpt: Excerpt) -> Iterator[str]:
    clock, narrator = excerpt.clock, excerpt.narrator
    if narrator.language:
        yield f'---\nlang: "{narrator.language}"\n---\n\n'
    yield f"# {escaped(one_line(excerpt.world.title))}\n"
    if excerpt.point_of_view:
        yield f"\n{escaped(excerpt.point_of_view)}.\n"
    for name, words in descriptions(excerpt.world, excerpt.who):
        yield f"\n**{escaped(name)}**: {escaped(words)}\n"
    for heading, day in by_day(clock, diary_of(excerpt)):
        yield f"\n## {escaped(one_line(heading))}\n\n"
        for entry in day:
            aside = f" *{escaped(entry.note)}*" if entry.aside else ""
            yield f"- **{clock.time(entry.t)}** {escaped(entry.words)}{aside}\n"
    if excerpt.ended and (end := narrator.sentence("the end")):
        yield f"\n*{escaped(end)}*\n"


def escaped_line(text: str) -> str:
    """Text as one line that reads back as itself, even at the start of a block."""
    return _OPENS_A_BLOCK.sub(r"\1\\\2", escaped(one_line(text)))


def escaped(text: str) -> str:
    """Text that reads back as itself, inside a list item."""
    first, *rest = [_ANYWHERE.sub(r"\\\g<0>", line) for line in lines_of(text)] or [""]
    return "\\\n  ".join((first, *(_OPENS_A_BLOCK.sub(r"\1\\\2", line) for line in rest)))
