"""The first moment at which two tellings of a story differ."""

from __future__ import annotations

from agents.clock import Calendar
from agents.history.events import Event
from agents.model.world import World

#: The details that tell one event from another of its kind.
_DEFINING = {
    "event": ("name",),
    "say": ("speaker",),
    "trait": ("name", "gained"),
    "memory": ("name", "other"),
    "belief": ("matter", "value", "from"),
}


def shift(old: Calendar, new: Calendar) -> int:
    """What to add to a ``t`` of one calendar, to have the same day and time in another."""
    return old.time(0) - new.time(0)


class Alignment:
    """Two stories laid side by side, by who does or hears what, where and when. Times are ours."""

    def __init__(self, ours: World, theirs: World) -> None:
        self.worlds = ours, theirs
        self.calendar, self.shift = ours.calendar, shift(theirs.calendar, ours.calendar)
        #: The first events that differ. None where a story has no more.
        self.divergence: tuple[Event | None, Event | None] | None = None
        #: Our first event that is only worded differently.
        self.reworded: Event | None = None
        self.alike_until = 0
        self._share_wording = ours is theirs

    def agree(self, ours: Event | None, theirs: Event | None) -> bool:
        """Take the next event of each that `counts`. False once they part, or both are over."""
        if not (ours and theirs) or _signature(ours, 0) != _signature(theirs, self.shift):
            self.divergence = (ours, theirs) if ours or theirs else None
            return False
        is_written = ours.is_written or theirs.is_written or ours.event == "memory"
        if is_written and not (self._share_wording or self.reworded) and ours.text != theirs.text:
            self.reworded = ours
        self.alike_until = ours.t
        return True

    @property
    def next_events(self) -> list[tuple[int, Event]]:
        """Those of ``divergence``, each with its time, the earlier first."""
        sides = zip(self.divergence or (), (0, self.shift), strict=False)
        return sorted(((e.t + late, e) for e, late in sides if e), key=lambda pair: pair[0])

    @property
    def t(self) -> int | None:
        """When they part."""
        return next((max(0, t) for t, _ in self.next_events), None)

    @property
    def who(self) -> str | None:
        return next((event.who for _, event in self.next_events), None)


def counts(event: Event) -> bool:
    """The notice of a what-if is no part of the story."""
    return event.event != "event" or "intervention" not in event.details


def _signature(event: Event, late: int) -> tuple[object, ...]:
    what = [event.details.get(key) for key in _DEFINING.get(event.event, ())]
    fillers = tuple(event.roles.values())
    return event.t + late, event.who, event.event, event.action, fillers, event.place, what
