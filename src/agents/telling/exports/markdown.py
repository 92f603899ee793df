"""A diary by day, in Markdown."""

from __future__ import annotations

import re
from collections.abc import Iterator

from agents.diagnostics import clean
from agents.telling.diary import by_day
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of

#: Beyond CommonMark's own: tables, strikethrough, and the mathematics of GitHub and Obsidian.
_ANYWHERE = re.compile(r"[\\`*_\[\]<>&#|~$^]|=(?==)|%(?=%)")
_OPENS_A_BLOCK = re.compile(r"^(\d*)((?<=\d)[.)]|(?<!\d)[-+=:])")


def render(excerpt: Excerpt) -> Iterator[str]:
    clock = excerpt.clock
    yield f"# {escaped(' '.join(excerpt.world.title.split()))}\n"
    if excerpt.who:
        yield f"\nAs {escaped(excerpt.who)} saw it.\n"
    for heading, day in by_day(clock, diary_of(excerpt)):
        yield f"\n## {heading}\n\n"
        for entry in day:
            aside = f" *({entry.aside.capitalize()}.)*" if entry.aside else ""
            yield f"- **{clock.time(entry.t)}** {escaped(entry.words)}{aside}\n"
    if excerpt.ended:
        yield "\n*The end.*\n"


def escaped(text: str) -> str:
    """Text that reads back as itself, inside a list item."""
    first, *rest = [
        _ANYWHERE.sub(r"\\\g<0>", line.strip()) for line in clean(text).split("\n") if line.strip()
    ] or [""]
    return "\\\n  ".join((first, *(_OPENS_A_BLOCK.sub(r"\1\\\2", line) for line in rest)))
