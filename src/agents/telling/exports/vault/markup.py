"""Obsidian's Markdown, and its names for files. Whatever a writer typed stays text in both."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from agents.diagnostics import one_line
from agents.telling.exports.markdown import escaped_line

#: Obsidian makes links of bare addresses, and its plug-ins read `key:: value` and `<% code %>`.
_ALSO_MARKUP = re.compile(r"(?<!\\)%|@|(?<!\\):(?=[/:])|(?<=www)\.", re.IGNORECASE)
#: Nothing can be escaped inside a link.
_NOT_IN_A_LINK = re.compile(r"[\[\]|#^%\\<>`*$~=]|:(?=[/:])")
#: Windows refuses some. A dot can hide a file, climb out of a folder or pass for an ending.
_NOT_IN_A_FILE_NAME = re.compile(r'[/:?"]|(?<!\d)\.|\.(?!\d)')
_DEVICE = re.compile(r"^(con|prn|aux|nul|(com|lpt)[0-9¹²³])(?=\.|$)", re.IGNORECASE)
#: In bytes. Windows allows a whole path 260 characters, and others allow a name 255 bytes.
_LONGEST_NAME = 100
_NAMELESS = "_"


class Note(NamedTuple):
    """``path`` is from the top of the folder, and ``name`` is as the world has it."""

    path: str
    name: str

    def link(self, source: Note, words: str | None = None) -> str:
        """It is relative, so it holds wherever in a vault the folder is put."""
        way = "../" * source.path.count("/") or "./"
        shown = label(words or self.name) or _NAMELESS
        return f"[[{way}{self.path.removesuffix('.md')}|{shown}]]"


class Namer:
    """Gives out the names in one folder, so that no system takes two for the same."""

    def __init__(self) -> None:
        self._taken: set[str] = set()

    def name(self, words: str) -> str:
        name = first = _file_name(words)
        number = 1
        while (key := unicodedata.normalize("NFKD", name.upper()).casefold()) in self._taken:
            number += 1
            name = f"{first} ({number})"
        self._taken.add(key)
        return name


def _file_name(words: str) -> str:
    words = re.sub(r"(?<=\d):(?=\d)", ".", label(words))  # 18:23
    words = " ".join(_NOT_IN_A_FILE_NAME.sub(" ", words).split())
    words = unicodedata.normalize("NFC", words).encode()[:_LONGEST_NAME].decode(errors="ignore")
    return _DEVICE.sub(r"\g<0>_", words.rstrip(". ")) or _NAMELESS


def label(words: str) -> str:
    """As much of it as can stand in a link or a property."""
    spaced = " ".join(one_line(words).split())
    seen = "".join(filter(str.isprintable, spaced))
    return " ".join(_NOT_IN_A_LINK.sub(" ", seen).split())


def text(words: str) -> str:
    return _ALSO_MARKUP.sub(r"\\\g<0>", escaped_line(words))


def section(heading: str, blocks: Iterable[str]) -> list[str]:
    """Nothing, if it has nothing in it."""
    found = [*filter(None, blocks)]
    return [f"## {text(heading)}", *found] if found else []


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def page(note: Note, properties: Mapping[str, object], blocks: Iterable[str]) -> str:
    # JSON is YAML too, and has the double quotes in which a link keeps its apostrophes as they are.
    head = "".join(
        f"{key}: {json.dumps(value, ensure_ascii=False)}\n"
        for key, value in properties.items()
        if value not in (None, "", [])
    )
    return "\n\n".join((f"---\n{head}---", f"# {text(note.name)}", *filter(None, blocks))) + "\n"
