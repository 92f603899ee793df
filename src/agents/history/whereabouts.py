"""Who was where, when and with whom: the record of perceptions, as stretches of time."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from agents.history.perceptions import Perceptions, View
from agents.history.run import Run


class Stay(NamedTuple):
    """A passing takes no time, and nor does being passed."""

    who: str
    from_t: int
    to_t: int
    view: View
    is_passing: bool = False

    @property
    def company(self) -> list[str]:
        return [name for name in self.view.people if name != self.who]

    def to_json(self) -> dict[str, Any]:
        data: dict[str, Any] = {
            "from_t": self.from_t,
            "to_t": self.to_t,
            "place": self.view.place or None,
            "passing": self.is_passing,
            "with": self.company,
        }
        if not self.view.is_onstage:
            data["offstage"] = True
        elif not self.view.is_aware:
            data["unaware"] = True
        return data


class _Change(NamedTuple):
    t: int
    view: View
    is_passing: bool = False


class Whereabouts:
    """Follows ``run`` from where it stands. It can be asked at any time, as often as wanted."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._first = run.reached
        self._record = Perceptions(run)
        views = self._record.views.items()
        self._changes = {name: [_Change(run.reached - 1, view)] for name, view in views}
        self._record.on_view.append(self._note)

    def stays(self, who: str, start: int, end: int, as_known: bool = False) -> list[Stay]:
        """Split when place or company changes.

        With ``as_known``, on falling asleep and waking too, and a sleeper has no company.
        """
        changes = self._changes[who]
        start = max(start, self._first)
        first = bisect_left(changes, start, key=attrgetter("t")) - 1
        last = bisect_left(changes, end, key=attrgetter("t"))
        # How they stood just before the start counts as the first thing in that instant.
        within = [changes[first]._replace(t=start), *changes[first + 1 : last]]
        before = _plain(within[0].view, as_known)
        kept: list[_Change] = []
        for t, instant in groupby(within, attrgetter("t")):
            *brief, settled = (_plain(change.view, as_known) for change in instant)
            around = [settled, *(change.view for change in kept[-1:])]
            for view in _merged(brief, self._run):
                if _is_news(who, view, around):
                    is_passing = view.place not in (before.place, settled.place)
                    kept.append(_Change(t, view, is_passing))
            if not kept or kept[-1].view != settled:
                kept.append(_Change(t, settled))
            before = settled
        ends = [*(change.t for change in kept[1:]), end]
        return [
            Stay(who, t, until, view, is_passing)
            for (t, view, is_passing), until in zip(kept, ends, strict=True)
        ]

    def _note(self, name: str, was: View) -> None:
        self._changes[name].append(_Change(self._record.now, self._record.views[name]))


def _plain(view: View, as_known: bool) -> View:
    if as_known:
        return View(view.place, view.seen, view.is_onstage, view.is_aware)
    return View(view.place, view.people, view.is_onstage, is_aware=view.is_onstage)


def _merged(views: list[View], run: Run) -> Iterator[View]:
    """All whom one meets at a place, within an instant, are one stay's company."""
    for _, same in groupby(views, lambda view: view._replace(people=())):
        first, *rest = same
        people = set(first.people).union(*(view.people for view in rest))
        yield first._replace(people=tuple(sorted(people, key=run.world.cast_order)))


def _is_news(who: str, view: View, around: Iterable[View]) -> bool:
    """Whether a stay of no length has a place or a meeting that its neighbours lack."""
    same = [each for each in around if each.place == view.place]
    met = {who, *(name for each in same for name in each.people)}
    return view.place is not None and not (same and met.issuperset(view.people))
