"""Makes a beat of what a character is doing at the cursor, and finds its place in the outline."""

from __future__ import annotations

from agents.clock import DAY
from agents.diagnostics import misuse
from agents.editing.plain import Plain
from agents.history.stints import Stint
from agents.language.names import fold
from agents.tui.model.desk import Desk

_OUTLINE = "outline"


def outline_of(desk: Desk) -> str:
    """The story that the writer has shown they are working on; or else the one called `outline`."""
    stories = desk.world.stories
    if desk.story in stories:
        return desk.story
    return next((name for name in stories if fold(name) == _OUTLINE), _OUTLINE)


def beat_of_the_moment(desk: Desk) -> tuple[Plain, int]:
    """The beat, which is due by the day on which it ends; and how many beats go before it."""
    stint = desk.take.stint_at(desk.lane, desk.t)
    if stint is None or stint.event.action is None:
        hint = "Step to something that happens, with → or ←."
        raise misuse(f"{desk.shown_name} is doing nothing here", hint)
    world, event, calendar = desk.world, stint.event, desk.world.calendar
    assert event.action
    beat: dict[str, Plain]
    if world.actions[event.action].supplied:
        beat = {"event": event.action}
    else:
        refused = "refused " if stint.outcome == "refused" else ""
        beat = {"action": refused + event.action, "who": event.details.get("asker", event.who)}
    if event.roles:
        beat["roles"] = dict(event.roles)
    end = _end_of(desk, stint)
    beat["by"] = str(calendar.date(end)) if calendar.months else f"day {calendar.day(end)}"
    return beat, _place_in_outline(desk, calendar.next_whole(DAY, end + 1))


def _end_of(desk: Desk, stint: Stint) -> int:
    """A beat happens as its action finishes, and a journey is only the way to that."""
    following = desk.take.stint_at(desk.lane, stint.end or stint.start)
    if stint.outcome == "arrived" and following:
        stint = following
    return stint.until(desk.take.last)


def _place_in_outline(desk: Desk, midnight: int) -> int:
    """Before the first beat that comes later: by its dates, or else by when it happens here."""
    if (story := desk.world.stories.get(outline_of(desk))) is None:
        return 0
    marks = desk.beats.marks(story.name) if desk.beats else []
    times = {mark.number: mark.t for mark in marks if mark.story is story}
    place = 0
    for number, beat in enumerate(story.beats, 1):
        if beat.first >= midnight or (beat.last or 0) >= midnight:
            break
        is_due_earlier = beat.last is not None and beat.last < midnight - DAY
        if is_due_earlier or times.get(number, midnight) <= desk.t:
            place = number
    return place
