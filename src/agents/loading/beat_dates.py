"""The `from` and `by` of a story's beats, each read in the light of those before it."""

from __future__ import annotations

from collections.abc import Callable

from agents.clock import DAY, Calendar, Moment
from agents.diagnostics import Problem, mistake, slip_warning
from agents.loading.nodes import Node
from agents.loading.reader import parsed

#: A date so little before the last is more likely out of order than meant for next year.
_SLIP = 31 * DAY


class BeatDates:
    def __init__(self, calendar: Calendar, report: Callable[[Problem], None]) -> None:
        self._calendar, self._report = calendar, report
        #: The last date read; and the latest `from`, and `by`, so far.
        self._previous = self._opens = self._closes = 0

    def first(self, node: Node) -> int:
        t = self._next(node, parsed(node, "a time", self._calendar.parse))
        self._opens = max(self._opens, t)
        return t

    def last(self, node: Node) -> int:
        moment, show = parsed(node, "a time", self._calendar.parse), self._calendar.show
        t = self._next(node, moment)
        if moment.time is None:
            t = self._end_of(moment, t)
        if t < max(self._opens, self._closes):
            earlier = "from" if t < self._opens else "by"
            other = show(self._opens if t < self._opens else self._closes)
            message = f"the dates are out of order: this `by` is {show(t)}"
            hint = f"It follows a `{earlier}` of {other}, and beats happen in the order listed."
            raise mistake(message, node.position, hint)
        self._closes = t
        return t

    def _next(self, node: Node, moment: Moment) -> int:
        """What could come round again is the first from the last date on, or from that day."""
        calendar, since = self._calendar, self._previous
        if moment.day is not None or (moment.date and moment.date.year):
            since = 0
        elif moment.date and moment.date.day is None:
            since -= calendar.time(since) + (calendar.date(since).day - 1) * DAY
        elif moment.date or moment.time is None:
            since -= calendar.time(since)
        t = calendar.next(moment, max(since, 0))
        if t is None:
            raise mistake(f"this is before the story starts, at {calendar.show(0)}", node.position)
        year = calendar.months.lengths[1] * DAY if calendar.months else 0
        if moment.date and since and self._previous and t - since > max(year - _SLIP, year / 2):
            message = f"this is taken to be {calendar.show(t)}, the first after the date before it"
            hint = "If the dates are out of order, swap them. If you mean that year, write it."
            self._report(slip_warning(message, node.position, hint))
        self._previous = t
        return t

    def _end_of(self, moment: Moment, t: int) -> int:
        """The last second of its day, or of its month."""
        calendar = self._calendar
        midnight = calendar.next_whole(DAY, t + 1)
        while moment.date and moment.date.day is None and calendar.date(midnight).day != 1:
            midnight += DAY
        return midnight - 1
