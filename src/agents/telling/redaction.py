"""An event as it is told to someone who may not have all of it."""

from __future__ import annotations

from typing import NamedTuple

from agents.history.events import Event
from agents.history.sentences import plain_words
from agents.language.narrator import Narrator
from agents.state.data import Told


class Cover(NamedTuple):
    """What stands for an action and its roles."""

    action: str | None  # None: it tells something, so to others it is only a talk
    names: tuple[str, ...]  # the roles that may be shown, or those who are spoken to

    def name(self, narrator: Narrator) -> str:
        """Without the roles."""
        return narrator.phrase("talk") if self.action is None else self.action

    def label(self, narrator: Narrator) -> str:
        """What follows "to"."""
        if self.action is not None:
            return narrator.doing(self.action, self.names)
        if self.names:
            return narrator.phrase("talk to", others=narrator.names(self.names))
        return narrator.phrase("talk")

    def speaking(self, narrator: Narrator) -> tuple[str, dict[str, str]]:
        """The key of a talk's own sentence, and what fills it besides the speaker."""
        if self.names:
            return "speaks to", {"others": narrator.names(self.names)}
        return "speaks", {}


#: For an action that is `seen as` something else.
NAMELESS = Cover("", ())


class RedactedEvent(Event):
    __slots__ = ("cover",)

    def __init__(self, event: Event, cover: Cover | None, told: Told | None) -> None:
        row = event.row
        super().__init__(event.id, (*row[:7], told, row[8]), event._world)
        self.cover = cover

    @property
    def plain_text(self) -> str | None:
        row, narrator = self.row, self._world.narrator
        if self.cover is None:
            return plain_words(row, narrator)
        action = self.cover.label(narrator)
        if self.event == "refused" or "asker" in self.details:  # its sentence names the others
            action = self.cover.name(narrator)
        return plain_words((*row[:3], action, (), *row[5:]), narrator)


def cover_of(event: Event) -> Cover:
    """What its action may be called: in full, unless it has been redacted."""
    if not (isinstance(event, RedactedEvent) and event.cover):
        return Cover(event.action or "", tuple(event.roles.values()))
    if event.cover.action is None and "asker" in event.details:
        return Cover(None, (event.details["asker"],))  # a guest's talk is with the asker
    return event.cover
