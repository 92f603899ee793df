"""Ways of reading a finished simulation."""

from typing import NamedTuple

HOUR = 3600


class Span(NamedTuple):
    who: str
    action: str | None  # None for idling
    start: int
    end: int
    place: str | None


def spans(simulation):
    """What each character's body did, and when. Journeys are left out."""
    begun = {}
    for event in simulation.events:
        if event.channel != "body" or event.event == "say":
            continue
        if first := begun.pop(event.who, None):
            yield Span(first.who, first.action, first.t, event.t, first.place)
        if event.event in ("start", "idle"):
            begun[event.who] = event
    for first in begun.values():
        yield Span(first.who, first.action, first.t, simulation.state.now, first.place)


def starts(simulation, *actions):
    """The starts of these actions, or of all; a shared one counts once, as the asker's."""
    return [
        event
        for event in simulation.events
        if event.event == "start"
        and "asker" not in event.details
        and (not actions or event.action in actions)
    ]


def hour_of(simulation, t):
    return (simulation.world.calendar.start + t) / HOUR % 24
