"""A run, written out for the tools that writers work in."""

from __future__ import annotations

import datetime
import os
from collections.abc import Callable, Iterator
from importlib import import_module
from os import PathLike
from pathlib import Path

from agents.diagnostics import did_you_mean, listed, misuse
from agents.files import writing
from agents.history.run import Run
from agents.telling.exports import plain
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.guard import refuse_sources

__all__ = [
    "ALL_FORMATS",
    "FORMATS",
    "OF_SCENES",
    "choose_format",
    "export",
    "refuse_sources",
    "render",
]

#: Each text format's file endings, the usual one first.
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
#: With those that are not text, and so can only be exported.
ALL_FORMATS = FORMATS | {"docx": (".docx",), "vault": ()}
#: Those that can keep to the scenes, and so suit a long story.
OF_SCENES = ("synopsis", "docx", "html", "vault")
#: Those that a Word document can hold. `docx` is the synopsis.
_FOR_WORD = ("docx", "synopsis", "chapter")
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
    on_left_alone: Callable[[Path, str], object] = lambda note, reason: None,
) -> str:
    """Write the story from ``start`` up to ``end`` (by default, so far), and return the format.

    ``date`` is day 1's, for a calendar. ``on_left_alone`` is told of each note of a vault that was
    neither updated nor removed. The run does not move. Raises UsageError, or RunError if the story
    fails before ``end``; either way the file is left as it was.
    """
    path = Path(path)
    refuse_sources(path, run.world)
    format = choose_format(format, path)
    excerpt = Excerpt(run, who, start, run.reached if end is None else end, date, most)
    if format == "vault":
        from agents.telling.exports.vault import write_vault

        for note, reason in write_vault(excerpt, path).items():
            on_left_alone(note, reason)
        return format
    with writing(path, overwrite=overwrite) as file:
        if format == "docx" or is_for_word(path):
            from agents.telling.exports.word import document

            file.buffer.write(document(excerpt, is_chapter=format == "chapter"))
        else:
            file.writelines(render(excerpt, format))
        if excerpt.fault:
            raise excerpt.fault
    return format


def render(excerpt: Excerpt, format: str) -> Iterator[str]:
    """The export's text, piece by piece. Raises UsageError if it is not text."""
    if format == "vault":
        raise misuse("a vault is a folder of notes", "Say where, with --output FOLDER.")
    if format == "docx":
        hint = "Write it with `storyday run WORLD --output FILE.docx`."
        raise misuse("a Word document is not text", hint)
    if format in _PLAIN:
        return (f"{line.text}\n" for line in _PLAIN[format](excerpt))
    pieces: Iterator[str] = import_module(f"{__name__}.{format}").render(excerpt)
    return pieces


def choose_format(name: str | None, path: Path | None) -> str:
    """The format that is named, or else the one that the file's ending suggests."""
    format = _named_or_suggested(name, path)
    if path is not None and is_for_word(path) and format not in _FOR_WORD:
        hint = "Use --format synopsis or --format chapter, or choose another ending."
        raise misuse(f"{path} is the name of a Word document, which `{format}` is not", hint)
    return format


def is_for_word(path: Path) -> bool:
    """By its name, or by that of the file that it is a link to."""
    return any(name.lower().endswith(".docx") for name in (str(path), os.path.realpath(path)))


def _named_or_suggested(name: str | None, path: Path | None) -> str:
    if name is not None:
        wanted = f".{name.lower()}"
    elif path is not None:
        wanted = path.suffix.lower()
    else:
        return "diary"
    known = f"The formats are {listed(ALL_FORMATS)}."
    for format, endings in ALL_FORMATS.items():
        if wanted in (f".{format}", *endings):
            return format
    if name is not None:
        raise misuse(f"there is no format `{name}`", did_you_mean(name, ALL_FORMATS) or known)
    usual = listed((endings[0] for endings in ALL_FORMATS.values() if endings), "or")
    raise misuse(f"cannot tell the format from the name {path}", f"End it in {usual}. {known}")
