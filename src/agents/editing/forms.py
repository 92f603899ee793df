"""A form, apart from any screen: its fields, and the manuscript that they would make."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from agents.diagnostics import Position, some
from agents.editing.fields import Field, Line
from agents.editing.manuscript import Manuscript, Objection, Rejected, Revision, missing, rejected
from agents.editing.plain import KeyPath, Plain, as_list, is_within, with_value, without
from agents.editing.ties import untied
from agents.loading import every_action
from agents.loading.keys import BEAT

#: What stands in each field.
Filled = Mapping[Field[Any], Any]


class Group(NamedTuple):
    heading: str
    fields: list[Field[Any]]


@dataclass
class Form:
    title: str
    groups: list[Group]
    #: For the keys that are seldom wanted.
    more: list[Field[Any]] = field(default_factory=list, kw_only=True)

    @property
    def fields(self) -> list[Field[Any]]:
        return [*(each for group in self.groups for each in group.fields), *self.more]

    def result(self, filled: Filled) -> Manuscript:
        """Writes nothing. Raises Rejected or UnsafeEdit."""
        raise NotImplementedError

    def field_at(self, path: KeyPath, filled: Filled) -> Field[Any] | None:
        """The one that a problem is about."""
        raise NotImplementedError

    def note(self, field: Field[Any], filled: Filled) -> str:
        return ""


@dataclass
class EntryForm(Form):
    """Adds or changes one character, place, occasion, action or motive."""

    manuscript: Manuscript
    #: Of its entry; or for one that has yet to be named, of its section.
    path: KeyPath
    #: Where a new entry is named.
    name: Line | None = None
    #: Whether what the fields open with is only a suggestion, and so is written too.
    is_fresh: bool = False

    @property
    def position(self) -> Position:
        return self.manuscript.position(self.path)

    def entry(self, filled: Filled) -> KeyPath:
        return (*self.path, filled[self.name]) if self.name else self.path

    def result(self, filled: Filled) -> Manuscript:
        """A mistake in one field does not hide those in the others."""
        objections: list[Objection] = []
        try:
            result = self.manuscript.revised(self.revisions(filled, objections))
        except Rejected as error:
            raise Rejected(*objections, *error.objections) from None
        if objections:
            raise Rejected(*objections)
        return result

    def revisions(self, filled: Filled, objections: list[Objection]) -> Iterator[Revision]:
        entry = self.entry(filled)
        if self.name and not filled[self.name]:
            raise missing(entry, "this needs a name")
        if self.name and self.manuscript.has(entry):
            message = f"there is already one called `{entry[-1]}`"
            raise rejected(entry, message, "Choose another name.")
        if self.name:
            yield Revision(entry, {})
        for each in self.fields:
            if each.is_needed and not filled[each]:
                raise missing((*entry, *each.keys), "this must be filled in")
            if each is not self.name and (self.is_fresh or filled[each] != each.value):
                try:
                    yield from each.revisions(self.manuscript, entry, filled[each])
                except Rejected as error:
                    objections += error.objections

    def move_to(self, manuscript: Manuscript) -> bool:
        """To its files as they now are, unless what it is about has changed in them."""
        about = self.path[:2]
        if self.name is None and manuscript.value(about) != self.manuscript.value(about):
            return False
        self.manuscript = manuscript
        return True

    def removal(self) -> Manuscript:
        """Without its entry, or the kin, attractions and paths to it. Raises Rejected."""
        revisions = [*untied(self.manuscript, self.path), Revision(self.path, None)]
        try:
            return self.manuscript.revised(revisions)
        except Rejected as error:
            users = dict.fromkeys(_entry_name(path) for path, _ in error.objections if path[1:])
            if not users or any(path == self.path for path, _ in error.objections):
                raise
            message = (
                f"it cannot be removed, since it is named in {some([f'`{u}`' for u in users])}"
            )
            raise rejected((), message, "Change that first.") from None

    def field_at(self, path: KeyPath, filled: Filled) -> Field[Any] | None:
        entry = self.entry(filled)
        if is_within(path, entry) and len(path) == len(entry):
            return self.name
        others = (each for each in self.fields if each is not self.name)
        return next((each for each in others if each.covers(entry, path)), None)

    def note(self, field: Field[Any], filled: Filled) -> str:
        return field.note(self.manuscript, filled[field])


class BeatForm(EntryForm):
    """Its path ends in a place in a list, and a list is revised whole."""

    def revisions(self, filled: Filled, objections: list[Objection]) -> Iterator[Revision]:
        beats, index = self._beats()
        old = {} if self.is_fresh else beats.pop(index)
        beat = as_beat(old)
        for path, value in super().revisions(filled, objections):
            keys = path[len(self.path) :]
            beat = with_value(beat, keys, value, BEAT) if value else without(beat, keys)
        if not beat:
            raise missing((*self.path, "action"), "a beat needs an action, an event or a condition")
        beats.insert(index, old if beat == as_beat(old) else beat)
        yield Revision(self.path[:-1], beats)

    def removal(self) -> Manuscript:
        """A story goes with its last beat."""
        beats, index = self._beats()
        del beats[index]
        revision = Revision(self.path[:-1], beats) if beats else Revision(self.path[:-2], None)
        return self.manuscript.revised([revision])

    def _beats(self) -> tuple[list[Plain], int]:
        return list(as_list(self.manuscript.value(self.path[:-1]))), int(self.path[-1])


def _entry_name(path: KeyPath) -> str:
    return str(path[0] if is_within(path, (every_action.SECTION,)) else path[1])


def as_beat(value: Plain) -> Plain:
    """A name alone is an action's."""
    return {"action": value} if isinstance(value, str) else value
