"""Runs a story while looking out for conditions, at every moment at which one could turn."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from operator import itemgetter

from agents.clock import DAY
from agents.diagnostics import Phrase, Span
from agents.engine.program import Program
from agents.engine.state import State
from agents.history.run import Run
from agents.language.checker import read_expression
from agents.language.symbols import YES_NO
from agents.language.tree import Expr
from agents.model.defined_numerals import as_set
from agents.model.world import World
from agents.scheduling.observers import Row
from agents.tools.drift import Drift, Fillers, reads_clock


@dataclass(frozen=True)
class Lookout:
    """A condition, and the answer to look out for. ``who`` is its `me`, if it has one."""

    condition: Expr
    wanted: bool = True
    who: str | None = None
    #: What its slots stand for, and the first moment that counts.
    fillers: Fillers = ()
    since: int = 0


def read_question(world: World, text: str, flag: str) -> Expr:
    """A condition to look out for, in a run of `World.counting` it. Raises WorldError."""
    scope = world.scope(actor=False, will_count=True)
    return read_expression(Span.of(Phrase.typed(text, flag)), scope, YES_NO)


class _Post:
    """One lookout in one run."""

    def __init__(self, lookout: Lookout, state: State) -> None:
        self.lookout = lookout
        cache, key = state.world.cache, (as_set, lookout.condition)
        if key not in cache:
            cache[key] = as_set(state.world, lookout.condition)
        condition = cache[key]
        self.me = None if lookout.who is None else state.people[lookout.who]
        self.holds = Program.of(state.world).functions[condition]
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
        may_change: bool = False,
    ) -> None:
        """``may_change`` is for one that will be told to `look_out_for` others."""
        self.found: dict[Lookout, int] = {}
        self._run, self._state, self._on_found = run, run.state, on_found
        self._posts: list[_Post] = []
        self._shared = {name for name, action in run.world.actions.items() if action.goal.joins}
        self._ending = False
        #: Whether what is being found has just been brought about by the last event.
        self.is_after_event = False
        #: The instant that ran last, until it is caught up with; the first second yet to be seen.
        self._instant: int | None = None
        self._unseen = run.reached
        self.look_out_for(lookouts)
        if self._posts or may_change:
            run.observers.instants.append(self._before_instant)
            run.observers.events.append(self._after_row)
            run.observers.endings.append(self._after_endings)

    def look_out_for(self, lookouts: Iterable[Lookout]) -> None:
        """From now on, in place of all others."""
        known = {post.lookout: post for post in self._posts}
        self._posts = [known.get(each) or _Post(each, self._state) for each in lookouts]

    def run_until(self, end: int) -> None:
        """As `Run.run_until`. A condition that has no value is a RunError too."""
        self._run.run_until(end)
        self.catch_up()

    def catch_up(self) -> None:
        """Once the run has stopped: look at the time that has passed since its last instant."""
        self._catch_up(0 if self._run.ended else self._run.reached)

    def look(self) -> None:
        for post in self._posts:
            if not (self._ending and post.waits_for_endings):
                self._look_from(post)

    def _before_instant(self, t: int) -> None:
        self._catch_up(t)
        self._state.now = self._instant = t
        self._unseen = t + 1
        self._ending = True
        self.look()

    def _catch_up(self, end: int) -> None:
        """Look at how the last instant left things, and at each second from then until ``end``."""
        state, now = self._state, self._state.now
        if self._instant is not None:
            state.now = self._instant
            self._instant = None
            self._after_endings()
        seconds = range(self._unseen, end)
        self._unseen = max(self._unseen, end)
        # The earliest first, since finding one may change what is looked out for.
        while seconds and (turns := self._turns(seconds)):
            state.now, post = min(turns, key=itemgetter(0))
            self._look_from(post)
            seconds = range(state.now + (post in self._posts), end)
        state.now = now

    def _turns(self, seconds: range) -> list[tuple[int, _Post]]:
        times = ((self._first(post, seconds), post) for post in self._posts)
        return [(t, post) for t, post in times if t is not None]

    def _first(self, post: _Post, seconds: range) -> int | None:
        lookout = post.lookout
        seconds = range(max(seconds.start, lookout.since), seconds.stop)
        if not post.drift.matters:  # only as it begins to count can it be found
            return lookout.since if lookout.since in seconds else None
        for part in self._by_day(seconds):
            t = post.drift.first(self._state, post.me, lookout.wanted, part, lookout.fillers)
            if t is not None:
                return t
        return None

    def _after_row(self, row: Row) -> None:
        # A shared action ends for all at once, though its events come one by one.
        if self._posts and (row[3] not in self._shared or row[2] in ("start", "refused")):
            self.is_after_event = True
            self.look()
            self.is_after_event = False

    def _after_endings(self) -> None:
        self._ending = False
        self.look()

    def _look_from(self, post: _Post) -> None:
        state, me, lookout = self._state, post.me, post.lookout
        if state.now < lookout.since:
            return
        holds = post.holds(state, me, lookout.fillers, me.place if me else None)
        if holds == lookout.wanted and post in self._posts:
            self.found[lookout] = state.now
            self._posts = [other for other in self._posts if other is not post]
            if self._on_found:
                self._on_found(lookout, state)

    def _by_day(self, seconds: range) -> Iterator[range]:
        while seconds:
            today = DAY - self._state.world.calendar.time(seconds[0])
            yield seconds[:today]
            seconds = seconds[today:]
