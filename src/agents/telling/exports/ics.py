"""The days as an iCalendar file."""

from __future__ import annotations

import datetime
import uuid
from collections.abc import Iterator

import icalendar

from agents.clock import Calendar
from agents.dates import GREGORIAN
from agents.diagnostics import clean, misuse
from agents.history.holdings import Holding
from agents.language.narrator import capitalised
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import schedule
from agents.telling.redaction import cover_of

_END = "END:VCALENDAR\r\n"


def render(excerpt: Excerpt) -> Iterator[str]:
    world, narrator = excerpt.world, excerpt.narrator
    first_day = excerpt.date or _first_day(world.calendar)
    midnight = datetime.datetime.combine(first_day, datetime.time())

    def moment(t: int) -> datetime.datetime:
        """With no zone: 08:00 in the story is 08:00 wherever it is read."""
        try:
            return midnight + datetime.timedelta(seconds=world.calendar.time(0) + t)
        except OverflowError:
            raise misuse(f"from {first_day}, the story runs past the year 9999") from None

    def text(words: str) -> _Text:
        marked = _Text(words)
        if narrator.language:
            marked.params["language"] = narrator.language
        return marked

    # The same export has the same ids and stamp, so that importing it twice doubles nothing.
    story = uuid.uuid5(uuid.NAMESPACE_OID, ascii((world.title, excerpt.run.seed, str(first_day))))

    def opened(entry: icalendar.Component, key: object, t: int, summary: str) -> None:
        entry.add("uid", str(uuid.uuid5(story, ascii(key))))
        entry.add("dtstamp", midnight.replace(tzinfo=datetime.UTC))
        entry.add("dtstart", moment(t))
        entry.add("summary", text(summary))

    moment(excerpt.end)  # a date that is out of range is refused before anything is written
    calendar = icalendar.Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//storyday//storyday//EN")
    calendar.add("x-wr-calname", _Text(world.title))
    yield calendar.to_ical().decode().removesuffix(_END)
    entry: icalendar.Component | None = None
    for stint in schedule(excerpt):
        event = stint.event
        if event.action in world.occasions and not excerpt.who:
            continue  # all its guests share one entry
        end = stint.until(excerpt.cutoff)
        entry = icalendar.Event()
        doing = cover_of(event).label(event.narrator)
        summary = event.narrator.sentence("appointment", [event.who or ""], action=doing)
        key = event.who, event.channel, stint.start
        opened(entry, key if end > stint.start else (key, event.id), stint.start, summary)
        if end > stint.start:  # an end must be later than its start
            entry.add("dtend", moment(end))
        if event.place:
            entry.add("location", text(event.narrator.name(event.place)))
        if event.is_written and event.text:
            entry.add("description", text(event.text))
        entry.add("transp", "TRANSPARENT")  # a character's day does not make the writer busy
        yield entry.to_ical().decode()
    for holding in () if excerpt.who else excerpt.holdings.between(excerpt.start, excerpt.end):
        event, entry = holding.opening, icalendar.Event()
        title = capitalised(event.narrator.with_roles(holding.title, event.row[4]))
        opened(entry, (holding.occasion, event.row[4], holding.opens), holding.opens, title)
        entry.add("dtend", moment(holding.ends))
        if event.place:
            entry.add("location", text(event.narrator.name(event.place)))
        if description := _account(holding):
            entry.add("description", text(description))
        entry.add("transp", "TRANSPARENT")
        yield entry.to_ical().decode()
    if entry is None:  # a calendar must hold something (RFC 5545, 3.6), and a note takes no time
        entry = icalendar.Journal()
        opened(entry, "journal", excerpt.start, excerpt.scope)
        yield entry.to_ical().decode()
    yield _END


def _account(holding: Holding) -> str:
    """The writer's words for its opening, and who came."""
    event = holding.opening
    words = [event.prose] if event.is_written else []
    if came := [*holding.came]:
        names = event.narrator.names(came, most=len(came))
        words.append(event.narrator.sentence("is there", came, name=names))
    return " ".join(filter(None, words))


def _first_day(calendar: Calendar) -> datetime.date:
    """A story with no real dates starts on its weekday, from today on."""
    if calendar.months == GREGORIAN:
        return datetime.date.fromordinal(calendar.first)
    today = datetime.date.today()
    return today + datetime.timedelta((calendar.weekday(0) - today.weekday()) % 7)


class _Text(icalendar.vText):
    """The library takes a backslash before a capital N for a line break, so escape it by halves."""

    def to_ical(self) -> bytes:
        pieces = clean(str(self)).split("\\")
        return b"\\\\".join(icalendar.vText(piece).to_ical() for piece in pieces)
