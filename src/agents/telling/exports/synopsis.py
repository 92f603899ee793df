"""The synopsis as plain text."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import clean, one_line
from agents.telling.diary import hanging
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.plot.plot import Plot
from agents.telling.exports.plot.synopsis import synopsis
from agents.telling.figures import BLANK
from agents.telling.table import Line


def render(excerpt: Excerpt) -> Iterator[str]:
    return (f"{clean(line.text)}\n" for line in lines(excerpt))


def lines(excerpt: Excerpt, width: int | None = None) -> Iterator[Line]:
    sections = synopsis(Plot(excerpt))
    yield Line(one_line(excerpt.world.title), "heading")
    if excerpt.point_of_view:
        yield Line(excerpt.point_of_view, "action")
    for heading, paragraphs in sections:
        if len(sections) > 1:
            yield from (BLANK, Line(heading, "heading"))
        for paragraph in paragraphs:
            yield BLANK
            yield from (Line(part, "action") for part in hanging("", paragraph.text, width))
