"""The days as an iCalendar file."""

from __future__ import annotations

import datetime
import uuid
from collections.abc import Iterator

import icalendar

from agents.diagnostics import clean, misuse
from agents.history.sentences import named
from agents.telling.exports.excerpt import Excerpt


def render(excerpt: Excerpt) -> Iterator[str]:
    world, today = excerpt.world, datetime.date.today()
    first_day = excerpt.date or today + datetime.timedelta(
        (world.calendar.weekday(0) - today.weekday()) % 7
    )
    midnight = datetime.datetime.combine(first_day, datetime.time())

    def moment(t: int) -> datetime.datetime:
        """With no zone: 08:00 in the story is 08:00 wherever it is read."""
        try:
            return midnight + datetime.timedelta(seconds=world.calendar.time(0) + t)
        except OverflowError:
            raise misuse(f"from {first_day}, the story runs past the year 9999") from None

    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//storyday//storyday//EN")
    calendar.add("x-wr-calname", _Text(world.title))
    # The same export has the same ids and stamp, so that importing it twice doubles nothing.
    story = uuid.uuid5(uuid.NAMESPACE_OID, ascii((world.title, excerpt.run.seed, str(first_day))))
    for span in excerpt.actions():
        event, entry = span.event, icalendar.Event()
        entry.add("uid", str(uuid.uuid5(story, ascii((event.who, event.channel, span.start)))))
        entry.add("dtstamp", midnight.replace(tzinfo=datetime.UTC))
        entry.add("dtstart", moment(span.start))
        entry.add("dtend", moment(span.until(excerpt.cutoff)))
        entry.add("summary", _Text(f"{event.who}: {named(event.action or '', event.roles)}"))
        if event.place:
            entry.add("location", _Text(event.place))
        if event.is_written and event.text:
            entry.add("description", _Text(event.text))
        entry.add("transp", "TRANSPARENT")  # a character's day does not make the writer busy
        calendar.add_component(entry)
    yield calendar.to_ical().decode()


class _Text(icalendar.vText):
    """The library takes a backslash before a capital N for a line break, so escape it by halves."""

    def to_ical(self) -> bytes:
        pieces = clean(str(self)).split("\\")
        return b"\\\\".join(icalendar.vText(piece).to_ical() for piece in pieces)
