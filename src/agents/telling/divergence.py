"""Where two stories part, in words."""

from __future__ import annotations

from agents.analysis.comparing.alignment import Alignment
from agents.history.events import Event
from agents.history.sentences import named

_VERBS = {"start": "starts", "travel": "sets out to", "finish": "finishes"}


def sides(alignment: Alignment) -> list[str]:
    """What happens next in each story, and when, if that is later than where they part."""
    told = []
    for event, late in zip(alignment.divergence or (), (0, alignment.shift), strict=False):
        t = event.t + late if event else alignment.t or 0
        told.append(_tell(event) + f" at {alignment.calendar.show(t)}" * (t > (alignment.t or 0)))
    if len(set(told)) == 1:  # only the place differs
        events = filter(None, alignment.divergence or ())
        return [f"{text} ({e.place or 'no place'})" for text, e in zip(told, events, strict=True)]
    return told


def likeness(alignment: Alignment, until: int) -> str:
    """For two stories that do not part."""
    same = f"Everyone does the same, as far as {alignment.calendar.show(until)}."
    reworded = alignment.reworded
    return f"{same} The wording first differs at {reworded.time}." if reworded else same


def _tell(event: Event | None) -> str:
    if event is None:
        return "nothing more happens"
    if event.event in _VERBS:
        return f"{event.who} {_VERBS[event.event]} “{named(event.action or '', event.roles)}”"
    return f"“{event.text}”"
