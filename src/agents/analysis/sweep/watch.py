"""Runs a story while looking out for conditions, at every moment at which one could turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from agents.analysis.sweep.drift import Drift, reads_clock
from agents.clock import DAY
from agents.engine.state import State
from agents.language.tree import Expr
from agents.scheduling.log import Row
from agents.scheduling.run import Run


@dataclass(frozen=True)
class Lookout:
    """A condition, and the answer to look out for. ``who`` is its `me`, if it has one."""

    condition: Expr
    wanted: bool = True
    who: str | None = None


class _Post:
    """One lookout in one run."""

    def __init__(self, lookout: Lookout, state: State) -> None:
        self.lookout, cache, condition = lookout, state.world.cache, lookout.condition
        self.me = None if lookout.who is None else state.people[lookout.who]
        self.holds = state.program.functions[condition]
        if (Drift, condition) not in cache:
            cache[Drift, condition] = Drift(state.world, condition)
        self.drift: Drift = cache[Drift, condition]
        # Whoever sleeps until 06:00 is not asleep at 06:00, though the engine has yet to wake them.
        self.waits_for_endings = any(map(reads_clock, condition.walk()))


class Watch:
    """``found`` has the first time at which each lookout saw what it wanted."""

    def __init__(
        self,
        run: Run,
        lookouts: Iterable[Lookout],
        on_found: Callable[[Lookout, State], None] | None = None,
    ) -> None:
        self.found: dict[Lookout, int] = {}
        self._run, self._state, self._on_found = run, run.state, on_found
        self._posts = [_Post(lookout, run.state) for lookout in lookouts]
        self._shared = {name for name, action in run.world.actions.items() if action.goal.joins}
        self._ending = False
        if self._posts:
            self._record, run.log.record = run.log.record, self._after_row
            run.log.on_endings = self._after_endings

    def run_until(self, end: int) -> None:
        """As `Run.run_until`. A condition that has no value is a RunError too."""
        run = self._run
        while self._posts and run.reached < end and not run.ended:
            t = run.next_instant()
            if t is None or t >= end:
                self._drift_through(range(run.reached, end))
                break
            self._drift_through(range(run.reached, t))
            self._state.now, self._ending = t, True
            self._look()
            run.run_until(t + 1)
            self._state.now, now = t, self._state.now
            self._after_endings()  # once more, for what no event tells of
            self._state.now = now
        run.run_until(end)

    def _after_row(self, row: Row) -> None:
        self._record(row)
        # A shared action ends for all at once, though its events come one by one.
        if self._posts and (row[3] not in self._shared or row[2] in ("start", "refused")):
            self._look()

    def _after_endings(self) -> None:
        self._ending = False
        self._look()

    def _look(self) -> None:
        for post in self._posts:
            if not (self._ending and post.waits_for_endings):
                self._look_from(post)

    def _look_from(self, post: _Post) -> None:
        state, me, lookout = self._state, post.me, post.lookout
        if post.holds(state, me, (), me.place if me else None) == lookout.wanted:
            self.found[lookout] = state.now
            self._posts = [other for other in self._posts if other is not post]
            if self._on_found:
                self._on_found(lookout, state)

    def _drift_through(self, seconds: range) -> None:
        state, now = self._state, self._state.now
        for post in self._posts:
            for part in self._by_day(seconds) if post.drift.matters else ():
                if (t := post.drift.first(state, post.me, post.lookout.wanted, part)) is not None:
                    state.now = t
                    self._look_from(post)
                    state.now = now
                    break

    def _by_day(self, seconds: range) -> Iterator[range]:
        while seconds:
            today = DAY - self._state.world.calendar.time(seconds[0])
            yield seconds[:today]
            seconds = seconds[today:]
