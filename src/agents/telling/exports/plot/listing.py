"""Cards for a terminal, and as rows that Aeon Timeline imports."""

from __future__ import annotations

from collections.abc import Iterator

from agents.clock import MINUTE, Calendar, show_time
from agents.diagnostics import text_width
from agents.telling.diary import hanging
from agents.telling.exports.csv import csv_row
from agents.telling.exports.plot.cards import Card
from agents.telling.exports.plot.plot import Plot
from agents.telling.figures import BLANK
from agents.telling.table import Line

COLUMNS = (
    *("Label", "Summary", "Start Date", "End Date"),
    *("Location", "Participant", "Witness", "Story Arc"),
)
_ROLES = {"happens": "action", "follows": "working", "leads": "working"}


def lines(cards: list[Card], width: int | None) -> Iterator[Line]:
    margin = max(
        (text_width(heading) for card in cards for _, heading, _ in card.parts()), default=0
    )
    for card in cards:
        yield from (BLANK, Line(card.heading, "heading"))
        setting = f"{card.setting} {card.company}".rstrip()
        yield from (Line(part, "working") for part in hanging("", setting, width))
        yield BLANK
        for key, heading, notes in card.parts():
            lead = f"  {heading}{' ' * (margin - text_width(heading))}  "
            for note in notes:
                yield from (
                    Line(part, _ROLES.get(key, "option")) for part in hanging(lead, note, width)
                )
                lead = " " * text_width(lead)


def rows(plot: Plot, cards: list[Card]) -> Iterator[str]:
    yield "\ufeff"
    yield csv_row(COLUMNS)
    for card in cards:
        scene, name = card.scene, card.words.narrator.name
        witnesses = [who for who in scene.cast if who not in scene.principals]
        arcs = dict.fromkeys(story for each in scene.incidents for story, _ in each.beats)
        times = (_moment(plot.world.calendar, t) for t in (scene.from_t, scene.to_t))
        people = (", ".join(map(name, each)) for each in (scene.principals, witnesses))
        place = name(scene.place or "")
        yield csv_row((card.title, card.summary, *times, place, *people, ", ".join(arcs)))


def _moment(calendar: Calendar, t: int) -> str:
    """As ISO 8601 where there are dates."""
    if (date := calendar.iso(t)) is None:
        return calendar.show(t)
    time = calendar.time(t)
    return f"{date} {show_time(time - time % MINUTE)}"
