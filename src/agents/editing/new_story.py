"""A new world on the kits, from a title and some names."""

from __future__ import annotations

import datetime
import os
import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from agents.editing.fields import Field, Flag, Line, Lines, OneOf
from agents.editing.forms import Filled, Form, Group
from agents.editing.manuscript import Manuscript, missing, rejected
from agents.editing.plain import KeyPath, Plain, spelling
from agents.editing.typing_out import Typist
from agents.loading.shipped import ENDINGS, shipped_worlds

WEEK, YEAR = "a week", "a year"
_LONGEST_NAME = 40

_TITLE = Line("Title", ("title",), "", placeholder="The Mill House", help="It also names the file.")
_LENGTH = OneOf(
    "Length",
    ("include",),
    WEEK,
    (WEEK, YEAR),
    help="A week has meals, quarrels and courting. A year has calls, letters and weddings.",
)
_PEOPLE = Lines(
    "People",
    ("characters",),
    [],
    placeholder="a name",
    help="One to a line. The next pages ask about each.",
)
_VENUE = Line("They meet at", ("places",), "the inn", help="Where people go for company.")
_KNOWN = Flag(
    "Acquainted",
    ("relations",),
    False,
    help="Tick it if they all know one another. In a year, they otherwise start as strangers.",
)
_NEEDS: dict[Field[Any], str] = {_TITLE: "a title", _PEOPLE: "a person", _VENUE: "a place to meet"}


@dataclass
class NewStoryForm(Form):
    folder: Path

    def result(self, filled: Filled) -> Manuscript:
        title, venue = filled[_TITLE], filled[_VENUE]
        cast: dict[str, Plain] = {}
        for name in filled[_PEOPLE]:
            if spelling(name, cast):
                raise rejected(_PEOPLE.keys, f"`{name}` is given twice", "Keep one.")
            cast[name] = None
        for field, need in _NEEDS.items():
            if not filled[field]:
                raise missing(field.keys, f"a story needs {need}")
        sections = _week(title, venue, cast)
        if filled[_LENGTH] == YEAR:
            sections = _year(title, venue, cast, filled[_KNOWN])
        text = "\n\n".join("\n".join(Typist().lines(section, 0)) for section in sections)
        return Manuscript.unsaved(_free_name(self.folder, title), f"{text}\n")

    def field_at(self, path: KeyPath, filled: Filled) -> Field[Any] | None:
        return next((each for each in self.fields if each.keys == path[:1]), None)


def new_story_form(folder: Path) -> NewStoryForm:
    fields = Group("", [_TITLE, _LENGTH, _PEOPLE, _VENUE, _KNOWN])
    return NewStoryForm("A new story", [fields], folder)


def _week(title: str, venue: str, cast: Plain) -> list[Plain]:
    return [
        {"title": title, "include": ["households"]},
        {"places": {venue: {"tags": ["social", "food"]}}},
        {"characters": cast},
    ]


def _year(title: str, venue: str, cast: Plain, are_acquainted: bool) -> list[Plain]:
    """Neighbours may start as strangers, so there is something to bring them together."""
    party: Plain = {
        "at": ["20 March 19:00", "21 June 19:00", "22 September 19:00", "21 December 19:00"],
        "lasts": "3 h",
        "where": venue,
        "text": "The neighbours gather at $here.",
    }
    start = f"1 March {datetime.date.today().year}"
    known: list[Plain] = [{"relations": {"acquainted": "yes"}}] if are_acquainted else []
    return [
        {"title": title, "include": ["society"], "start": start},
        *known,
        {"places": {venue: {"tags": "social"}}},
        {"characters": cast},
        {"events": {"the party": party}},
    ]


def _free_name(folder: Path, title: str) -> Path:
    """One that hides no file and no shipped world, since commands take a name with no ending."""
    stem = "-".join(re.findall(r"\w+", title.lower()))[:_LONGEST_NAME].strip("-") or "story"

    def is_free(name: str) -> bool:
        is_taken = any(os.path.lexists(folder / f"{name}{ending}") for ending in ("", *ENDINGS))
        return not is_taken and name not in shipped_worlds()

    names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return folder / f"{next(filter(is_free, names))}.yaml"
