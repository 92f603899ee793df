"""The half of a `Simulation` that asks about what has happened.

Each way of asking is imported when it is used, so that a plain run starts quickly.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from agents.arguments import check_count, check_range, public_methods
from agents.clock import DAY, MAX_DAYS
from agents.diagnostics import Phrase, WorldError, misuse
from agents.engine.state import State
from agents.explaining.decision import Decision
from agents.history.events import Events
from agents.history.run import Run
from agents.hosting.onlookers import Onlookers
from agents.loading import expressions
from agents.loading.nodes import Scalar
from agents.model.action import BODY
from agents.model.world import World

if TYPE_CHECKING:
    import datetime
    from os import PathLike

    from networkx import DiGraph

    from agents.explaining.counterfactual import Counterfactual
    from agents.telling.diary import DiaryEntry
    from agents.telling.exports.excerpt import Excerpt
    from agents.telling.highlights import Highlight
    from agents.tools.sift import SiftedStories

#: `day 2 11:00`, `Tuesday 11:00`, `11:00`, or seconds since the start.
Time = str | int


@public_methods
class LookingBack:
    _run: Run
    _keep: int | None
    _onlookers: Onlookers

    @property
    def world(self) -> World:
        return self._run.world

    @property
    def seed(self) -> int:
        return self._run.seed

    @property
    def state(self) -> State:
        """The state now, to read. It moves on with the simulation; `State.copy` keeps it."""
        return self._run.state

    @property
    def events(self) -> Events:
        """All that has happened so far, in order, and has not been forgotten."""
        return Events(self._run.log, self.world, self._earliest, self._onlookers)

    @property
    def ended(self) -> bool:
        """Whether an `end story` has run."""
        return self._run.ended

    def motives(self, every: str | float = "1 h") -> list[dict[str, Any]]:
        """A record of each character's motives at regular times so far, for `pandas.DataFrame`."""
        step = max(1, length_of(self.world, every, "every"))
        found = []
        twin = self._run.replay(self._earliest)
        for t in range(self._earliest, self.state.now + 1, step):
            twin.run_until(t)
            twin.log.forget()
            when = {"t": t, **self.world.calendar.to_json(t)}
            found += [when | {"who": who} | twin.state.motives(who) for who in twin.state.onstage]
        return found

    def state_at(self, at: Time) -> State:
        """A copy of the state once that instant has passed."""
        return self._run.state_at(self._t(at))

    def why(self, who: str, at: Time | None = None, *, channel: str = BODY) -> Decision:
        """The motive table of a character's last decision at or before ``at``, or so far."""
        from agents.explaining.why import why_then
        from agents.telling.table import PrintableDecision

        return PrintableDecision.of(why_then(self._run, who, self._latest(at), channel))

    def why_not(
        self,
        who: str,
        action: str,
        at: Time | None = None,
        *,
        roles: Mapping[str, str] | None = None,
    ) -> Counterfactual:
        """Why that decision did not go to ``action``, and each single change that would have."""
        from agents.explaining.counterfactual import what_would_it_take

        decision = self.why(who, at, channel=self.world.action(action).channel)
        return what_would_it_take(decision, action, roles)

    def causes(
        self, who: str, at: Time | None = None, *, channel: str = BODY, depth: int = 3
    ) -> DiGraph[Hashable]:
        """The events behind the decision that `why` gives, as a graph of cause → effect."""
        from agents.explaining.causes import causes

        check_count("`depth`", depth)
        return causes(self._run, self.why(who, at, channel=channel), depth)

    def diary(self) -> list[DiaryEntry]:
        """The story so far as prose, with repeats merged."""
        from agents.telling.diary import entries

        return list(entries(self.world, self.events))

    def whereabouts(
        self, who: str | None = None, start: Time = 0, end: Time | None = None
    ) -> dict[str, Any]:
        """Who has been where and with whom, as `storyday whereabouts --format json` gives it."""
        from agents.telling.exports.whereabouts import WhereaboutsTable

        excerpt = self._excerpt(who, start, end)
        table = WhereaboutsTable(excerpt)
        if excerpt.fault:
            raise excerpt.fault
        return table.to_json()

    def sift(self) -> SiftedStories:
        """The world's `stories` that have happened so far, and where the others stall."""
        from agents.tools.sift import find_stories

        return find_stories(self._run, self._earliest)

    def highlights(self, per_day: int = 5) -> list[Highlight]:
        """The moments most worth telling so far, each with its reason."""
        from agents.telling.highlights import highlights
        from agents.tools.scenes import Chronicle

        check_count("`per_day`", per_day)
        return highlights(Chronicle(self._run, self._run.reached), per_day, self._earliest)

    def scenes(self, most: int = 30, who: str | None = None) -> list[dict[str, Any]]:
        """The weightiest so far, in order, each as `storyday scenes --format json` gives it."""
        from agents.telling.exports.plot.cards import cards
        from agents.telling.exports.plot.plot import Plot

        check_count("`most`", most)
        return [card.to_json() for card in cards(Plot(self._excerpt(who), most))]

    def arc(self, who: str, other: str | None = None, most: int = 12) -> dict[str, Any]:
        """How one has changed, or how two stand, as `storyday arc --format json` gives it."""
        from agents.telling.exports.plot.arcs import arcs
        from agents.telling.exports.plot.plot import Plot

        check_count("`most`", most)
        return arcs(Plot(self._excerpt(None)), [(who, other)], most)[0].to_json()

    def _excerpt(self, who: str | None, start: Time = 0, end: Time | None = None) -> Excerpt:
        from agents.telling.exports.excerpt import Excerpt

        return Excerpt(self._run, who, *self._range(start, end))

    def _range(self, start: Time, end: Time | None) -> tuple[int, int]:
        """By default, all that is remembered."""
        first = self._t(start) if start else self._earliest
        return first, self._run.reached if end is None else self._t(end)

    def export(
        self,
        path: str | PathLike[str],
        format: str | None = None,
        *,
        who: str | None = None,
        start: Time = 0,
        end: Time | None = None,
        date: datetime.date | None = None,
        overwrite: bool = False,
        most: int | None = None,
    ) -> list[Path] | None:
        """Write the story so far to a file, as `storyday run --output` does.

        For a vault, returns the notes that were left alone.
        """
        from agents.telling.exports import export

        if most is not None:
            check_count("`most`", most)
        first, until = self._range(start, end)
        left: dict[Path, str] = {}
        note = left.setdefault
        format = export(self._run, path, format, who, first, until, overwrite, date, most, note)
        return [*left] if format == "vault" else None

    @property
    def _earliest(self) -> int:
        kept = 0 if self._keep is None else self.state.now - self._keep
        return max(self._run.earliest, kept)

    def _t(self, time: Time) -> int:
        """A time that can be asked about."""
        calendar = self.world.calendar
        if (t := calendar.resolve(time)) < self._earliest:
            message = f"{calendar.show(t)} is forgotten"
            hint = f"This simulation goes back only to {calendar.show(self._earliest)}."
            raise misuse(message, hint)
        return t

    def _latest(self, time: Time | None) -> int:
        if time is not None:
            return self._t(time)
        return self._run.reached if self._run.agenda.question else max(self._run.reached - 1, 0)


def length_of(world: World, length: str | float, what: str) -> int:
    """In seconds, from text such as `2 days` or from a number of them."""
    if isinstance(length, str):
        text = length
    else:
        check_range(f"`{what}`, as a number of seconds,", length, 0, MAX_DAYS * DAY)
        text = f"{length:f} s"
    try:
        node = Scalar(text, Phrase.typed(text, what).position, 1)
        return expressions.seconds(node, world.scope(actor=False), least=0)
    except WorldError:
        raise misuse(f'`{what}` is a length of time, such as "2 days", not {length!r}') from None
