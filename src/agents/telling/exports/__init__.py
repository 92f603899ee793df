"""A run, written out for the tools that writers work in."""

from __future__ import annotations

import datetime
from collections.abc import Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path

from agents.diagnostics import did_you_mean, listed, misuse
from agents.files import writing
from agents.history.run import Run
from agents.telling.exports import plain
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.guard import refuse_sources

__all__ = ["FORMATS", "OF_SCENES", "choose_format", "export", "refuse_sources", "render"]

#: Each format's file endings, the usual one first.
FORMATS = {
    "diary": (".txt",),
    "jsonl": (".jsonl", ".ndjson"),
    "summary": (),
    "markdown": (".md", ".markdown"),
    "html": (".html", ".htm"),
    "fountain": (".fountain", ".spmd"),
    "chapter": (),
    "synopsis": (),
    "csv": (".csv",),
    "ics": (".ics", ".ical"),
}
#: Those that tell only the scenes, and so suit a long story.
OF_SCENES = ("synopsis",)
#: The others are modules of this package with a function `render`, imported only when wanted.
_PLAIN = {"diary": plain.diary, "jsonl": plain.jsonl, "summary": plain.summary}


def export(
    run: Run,
    path: str | PathLike[str],
    format: str | None = None,
    who: str | None = None,
    start: int = 0,
    end: int | None = None,
    overwrite: bool = False,
    date: datetime.date | None = None,
    most: int | None = None,
) -> str:
    """Write the story from ``start`` up to ``end`` (by default, so far), and return the format.

    ``date`` is day 1's, for a calendar. The run does not move. Raises UsageError, or RunError if
    the story fails before ``end``; either way the file is left as it was.
    """
    path = Path(path)
    refuse_sources(path, run.world)
    format = choose_format(format, path)
    excerpt = Excerpt(run, who, start, run.reached if end is None else end, date, most)
    with writing(path, overwrite=overwrite) as file:
        file.writelines(render(excerpt, format))
        if excerpt.fault:
            raise excerpt.fault
    return format


def render(excerpt: Excerpt, format: str) -> Iterator[str]:
    """The export's text, piece by piece."""
    if format in _PLAIN:
        return (f"{line.text}\n" for line in _PLAIN[format](excerpt))
    pieces: Iterator[str] = import_module(f"{__name__}.{format}").render(excerpt)
    return pieces


def choose_format(name: str | None, path: Path | None) -> str:
    """The format that is named, or else the one that the file's ending suggests."""
    if name is not None:
        wanted = f".{name.lower()}"
    elif path is not None:
        wanted = path.suffix.lower()
    else:
        return "diary"
    known = f"The formats are {listed(FORMATS)}."
    for format, endings in FORMATS.items():
        if wanted in (f".{format}", *endings):
            return format
    if name is not None:
        raise misuse(f"there is no format `{name}`", did_you_mean(name, FORMATS) or known)
    usual = listed((endings[0] for endings in FORMATS.values() if endings), "or")
    raise misuse(f"cannot tell the format from the name {path}", f"End it in {usual}. {known}")
