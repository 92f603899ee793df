"""Results to standard output and messages to standard error, whatever the terminal can show."""

from __future__ import annotations

import codecs
import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, TextIO

from agents.cli.streams import while_read
from agents.diagnostics import Problem, clean

if TYPE_CHECKING:
    from agents.telling.table import Line

_HEADINGS = {"heading": "bold"}
_PLAINER = {
    "▸": ">",
    "✗": "x",
    "✓": "+",
    "×": "x",
    "÷": "/",
    "→": "->",
    "−": "-",
    "–": "-",
    "—": "--",
    "“": '"',
    "”": '"',
    "‘": "'",
    "’": "'",
    "…": "...",
    "≥": ">=",
    "≤": "<=",
    "·": ".",
    **dict(zip("▁▂▃▄▅▆▇█", "__..::##", strict=True)),
    "─": "-",
    "│": "|",
    "├": "|",
    "└": "`",
}


def prepare() -> None:
    codecs.register_error("storyday.plainer", _plainer)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            # A file or a pipe can hold any letter, whatever the locale's encoding lacks.
            encoding = stream.encoding if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="storyday.plainer")


def use_utf_8() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")


def _plainer(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    import unicodedata

    def stand_in(character: str) -> str:
        bare = unicodedata.normalize("NFKD", character).encode("ascii", "ignore").decode()
        return _PLAINER.get(character) or bare or "?"

    return "".join(map(stand_in, error.object[error.start : error.end])), error.end


def has_colour(stream: TextIO) -> bool:
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def prose_width() -> int | None:
    """Where to wrap. In a pipe, nowhere: an entry stays one line, for grep."""
    return min(shutil.get_terminal_size().columns, 100) if sys.stdout.isatty() else None


def line(text: str = "", style: str | None = None, stream: TextIO | None = None) -> None:
    """``style`` is Rich's, such as `bold green`. The text itself is never read as markup."""
    stream = stream or sys.stdout
    text = clean(text)
    if style and has_colour(stream):
        from rich.style import Style

        text = Style.parse(style).render(text)
    stream.write(f"{text}\n")


def lines(report: Iterable[Line], styles: Mapping[str, str] = _HEADINGS) -> None:
    """``styles`` are by role."""
    for each in report:
        line(each.text, styles.get(each.role))


def note(text: str) -> None:
    line(text, stream=sys.stderr)


def as_json(data: object) -> None:
    """In ASCII, which every terminal and locale carries unchanged."""
    print(json.dumps(data, indent=2))


def as_file(pieces: Iterable[bytes]) -> None:
    """For a format with an encoding and line endings of its own, whatever the terminal's."""
    sys.stdout.flush()
    sys.stdout.buffer.writelines(while_read(pieces))


def report(problems: Iterable[Problem]) -> None:
    for problem in problems:
        first, *rest = str(problem).split("\n")
        line(first, "bold red" if problem.severity == "error" else "bold yellow", sys.stderr)
        for more in rest:
            note(more)
