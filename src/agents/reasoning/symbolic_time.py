"""Claims about the time of day and the weekday, now or on arriving somewhere."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from agents.clock import DAY, Hours
from agents.language.intervals import Interval
from agents.model.world import World
from agents.reasoning.abstract_state import Names
from agents.reasoning.algebra import Algebra, Number
from agents.reasoning.claims import Claim, both, either

Stretch = tuple[float, float]  # seconds since midnight: from, and up to but not including
_WEEK = frozenset(range(7))


class SymbolicTime(NamedTuple):
    algebra: Algebra
    time: Number
    weekday: int  # an unknown

    def on(self, days: Iterable[int]) -> Claim:
        return self.algebra.unknowns.one_of(self.weekday, _WEEK, days)

    def in_hours(self, hours: Hours, wanted: bool = True) -> Claim:
        alike: dict[tuple[Stretch, ...], list[int]] = {}
        edges = hours.edges if wanted else hours.sure_edges  # the date may be any
        weekly = list(zip(edges[::2], edges[1::2], strict=True))
        self.algebra.budget.spend(len(weekly))
        for day in range(7):
            cut = ((max(a - day * DAY, 0), min(b - day * DAY, DAY)) for a, b in weekly)
            alike.setdefault(tuple((a, b) for a, b in cut if a < b), []).append(day)
        return either(
            *(
                both(self.on(days), within(self.algebra, self.time, stretches, wanted))
                for stretches, days in alike.items()
            )
        )

    def is_open(self, world: World, unknown: int, places: Names, wanted: bool = True) -> Claim:
        """That whichever of ``places`` the unknown is, it is open or shut as ``wanted``."""
        alike: dict[Hours | bool, list[str | None]] = {}
        for place in sorted(places, key=str):
            hours = place is not None and (world.places[place].open or True)
            alike.setdefault(hours, []).append(place)
        return either(
            *(
                both(
                    self.algebra.unknowns.one_of(unknown, places, those),
                    hours == wanted if isinstance(hours, bool) else self.in_hours(hours, wanted),
                )
                for hours, those in alike.items()
            )
        )


def now(algebra: Algebra) -> SymbolicTime:
    return _moment(algebra)


def arrival(algebra: Algebra, here: int, longest: int, weekly: bool) -> tuple[SymbolicTime, Claim]:
    """The end of a journey of at most ``longest`` seconds, and how it stands to now.

    Its weekday is tied to today's only if ``weekly``.
    """
    start = now(algebra)
    if not longest:
        return start, True
    end = _moment(algebra, here)
    if longest >= DAY:
        return end, True

    def later(days: int) -> Claim:
        pairs = (both(start.on([day]), end.on([(day + days) % 7])) for day in range(7))
        weekdays = either(*pairs) if weekly else True
        not_before = algebra.at_most(start.time, end.time, days * DAY)
        return both(
            not_before, algebra.at_most(end.time, start.time, longest - days * DAY), weekdays
        )

    return end, either(later(0), later(1))


def within(algebra: Algebra, time: Number, stretches: Iterable[Stretch], wanted: bool) -> Claim:
    """``stretches`` are in order, and do not overlap."""
    edges = [edge for stretch in stretches for edge in stretch]
    edges = edges if wanted else [0, *edges, DAY]
    return either(
        *(
            both(
                algebra.at_most(algebra.constant(start), time, 0),
                algebra.at_most(time, algebra.constant(end), 0, strict=True),
            )
            for start, end in zip(edges[::2], edges[1::2], strict=True)
            if start < end
        )
    )


def _moment(algebra: Algebra, *where: int) -> SymbolicTime:
    time, weekday = (algebra.unknowns.called(name, *where) for name in ("time", "weekday"))
    return SymbolicTime(algebra, algebra.opaque(time, Interval(0, DAY - 1), whole=True), weekday)
