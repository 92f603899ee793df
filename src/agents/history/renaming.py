"""Follows `renamed` into what a save holds as text: settings, effects to come, added triplets."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from typing import Any

from agents.language.names import NameIndex, fold, pieces, spell
from agents.loading.keys import is_prose

_SAY = re.compile(r"(\s*say\s+)(?![-+*]?=)(.*)", re.IGNORECASE | re.DOTALL)
_SPEECH = re.compile(r'([^="“”$]+?)(\s+says\s+)(.*)', re.IGNORECASE | re.DOTALL)
_QUOTED = re.compile(r"""(["“”„][^"“”]*["“”]|(?<!\w)['‘][^'‘’]*['’](?!\w))""")
_HOLE = re.compile(r"\$\$|\$\{[^{}|]*\}|\$")
#: In a triplet, the keys whose own keys are names.
_BY_NAME = ("motives", "during", "joins", "roles")


class Renaming:
    def __init__(self, renamed: Mapping[str, str], old_names: Iterable[str]) -> None:
        """``old_names`` keep a new name for `gold` from reaching `gold mine`."""
        self._new = {fold(old): new for old, new in renamed.items()}
        names = [*renamed, *old_names] if renamed else []
        self._index = NameIndex(names)
        self._with_says = {fold(name) for name in names if "says" in fold(name).split()}

    def name(self, old: str) -> str:
        return self._new.get(fold(old), old)

    def readings(self, line: str) -> list[str]:
        """The likeliest first. A word in quotes may be a name, and a name may be a verb too."""
        verb, space, rest = line.partition(" ")
        found = self._code(line), self._names(line), verb + space + self._code(rest), line
        return list(dict.fromkeys(found))

    def triplet(self, entry: Any, key: str = "") -> Any:
        """``entry`` is a triplet as plain data, or the part of one under ``key``."""
        if isinstance(entry, str):
            return self._prose(entry) if is_prose(key) else self._code(entry)
        if isinstance(entry, list):
            return [self.triplet(each, key) for each in entry]
        if isinstance(entry, dict):
            return {self._key(k, key): self.triplet(value, fold(k)) for k, value in entry.items()}
        return entry

    def _key(self, key: str, within: str) -> str:
        is_code = within in _BY_NAME or fold(key).startswith(("if ", "for each "))
        is_code = is_code or fold(key).endswith(" says")
        return self._code(key) if is_code else key

    def _code(self, text: str) -> str:
        if say := _SAY.fullmatch(text):
            return say[1] + self._prose(say[2])
        speech, line = _SPEECH.fullmatch(text), fold(text)
        if speech and not any(name in line for name in self._with_says - {line}):
            return self._names(speech[1]) + speech[2] + self._prose(speech[3])
        parts = _QUOTED.split(text)
        return "".join(
            self._prose(part) if index % 2 else self._names(part)
            for index, part in enumerate(parts)
        )

    def _prose(self, text: str) -> str:
        """Only its `$` parts."""
        for hole in reversed(list(_HOLE.finditer(text))):
            start, end = hole.span()
            if hole[0] == "$":
                end += self._path_length(text[end:])
            text = text[:start] + self._names(text[start:end]) + text[end:]
        return text

    def _path_length(self, text: str) -> int:
        """Of the `gold` or `Ann.gold` with which it starts."""
        run = pieces(text)
        count = 0
        while count < len(run) and not run[count].spaced:
            count += self._index.longest(run, count) or 1
            if count == len(run) or run[count].folded != ".":
                break
            count += 1
        return run[count - 1].end if count else 0

    def _names(self, text: str) -> str:
        run = pieces(text)
        parts = []
        at = 0  # in the pieces
        done = 0  # in the text
        while at < len(run):
            length = self._index.longest(run, at)
            if length and (new := self._new.get(spell(run[at : at + length]))):
                parts += [text[done : run[at].start], new]
                done = run[at + length - 1].end
            at += length or 1
        return "".join([*parts, text[done:]])
