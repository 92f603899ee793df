"""Who was where, when and with whom, gathered as a run goes on."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from agents.history.run import Run
from agents.knowledge.awareness import is_aware


class Spot(NamedTuple):
    place: str | None  # None on the road, and offstage
    people: tuple[str, ...]  # all who are in view there, oneself included
    is_onstage: bool
    is_aware: bool
    is_passing: bool = False


class Stay(NamedTuple):
    """A passing takes no time, and nor does being passed."""

    who: str
    from_t: int
    to_t: int
    spot: Spot

    @property
    def company(self) -> list[str]:
        return [name for name in self.spot.people if name != self.who]

    def to_json(self) -> dict[str, Any]:
        return {
            "from_t": self.from_t,
            "to_t": self.to_t,
            "place": self.spot.place or None,
            "passing": self.spot.is_passing,
            "with": self.company,
            **({} if self.spot.is_onstage else {"offstage": True}),
        }


class _Change(NamedTuple):
    t: int
    spot: Spot


class Whereabouts:
    """Follows ``run`` from where it stands. It can be asked at any time, as often as wanted."""

    def __init__(self, run: Run) -> None:
        self._run, self._first, self._t = run, run.reached, run.reached - 1
        self._changes: dict[str, list[_Change]] = {}
        self._note()
        run.observers.instants.append(self._begin)
        run.observers.endings.append(self._note)  # those who come meet those about to go
        run.observers.passings.append(self._pass)

    def stays(self, who: str, start: int, end: int, by_awareness: bool = False) -> list[Stay]:
        """Split when place or company changes; if asked, on falling asleep and waking too."""
        self._note()
        changes, start = self._changes.get(who, []), max(start, self._first)
        first = max(0, bisect_left(changes, start, key=attrgetter("t")) - 1)
        last = bisect_left(changes, end, key=attrgetter("t"))
        kept: list[_Change] = []
        for t, instant in groupby(changes[first:last], attrgetter("t")):
            *brief, settled = (
                spot if by_awareness else spot._replace(is_aware=True) for _, spot in instant
            )
            for spot in brief:
                around = [settled, *(change.spot for change in kept[-1:])]
                if t >= start and _is_news(spot, around):
                    is_passing = all(each.place != spot.place for each in around)
                    kept.append(_Change(t, spot._replace(is_passing=is_passing)))
            if not kept or kept[-1].spot != settled:
                kept.append(_Change(t, settled))
        ends = [*(change.t for change in kept[1:]), end]
        return [
            Stay(who, max(t, start), until, spot)
            for (t, spot), until in zip(kept, ends, strict=False)
            if until > start or t >= start
        ]

    def _begin(self, t: int) -> None:
        self._note()
        self._t = t

    def _pass(self, who: str, place: str) -> None:
        self._note()
        self._note(who, place)
        self._note()

    def _note(self, traveller: str | None = None, through: str | None = None) -> None:
        state = self._run.state
        present = {place: tuple(people) for place, people in state.present.items() if people}
        if traveller and through and not state.world.places[through].private:
            people = (traveller, *present.get(through, ()))
            present[through] = tuple(sorted(people, key=state.world.cast_order))
        for name, person in state.people.items():
            place = through if name == traveller else person.place
            spot = Spot(place, present.get(place, ()), person.onstage, is_aware(person))
            changes = self._changes.setdefault(name, [])
            if not changes or changes[-1].spot != spot:
                changes.append(_Change(self._t, spot))


def _is_news(spot: Spot, around: Iterable[Spot]) -> bool:
    """Whether a stay of no length has a place or a meeting that its neighbours lack."""
    same = [each for each in around if each.place == spot.place]
    met = {name for each in same for name in each.people}
    return spot.place is not None and not (same and met.issuperset(spot.people))
