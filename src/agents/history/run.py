"""One run of a world: going forward, and going back by replay.

A run is nothing but its world, seed, set-up and interventions, so any moment of it can be had
again. Snapshots only make that quicker.
"""

from __future__ import annotations

import math
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from copy import copy
from typing import NamedTuple

from agents.clock import HOUR
from agents.diagnostics import RunError, misuse
from agents.engine.program import Program
from agents.engine.state import State
from agents.history.events import Event, Events
from agents.history.log import Log
from agents.model.world import World
from agents.scheduling.agenda import Agenda
from agents.scheduling.interventions import Intervention, outside_effect
from agents.scheduling.observers import Observers
from agents.scheduling.scheduler import Answerer, Scheduler

#: Snapshots are thinned so that together they never hold more characters than this.
_SNAPSHOT_CHARACTERS = 32_000
_SNAPSHOT_SPACING = 600  # events and instants between two, to begin with

#: Called with any run, a replay included, as it sets off. It is how a command shows its progress.
ON_RUNNING: ContextVar[Callable[[Run], None] | None] = ContextVar("ON_RUNNING", default=None)


class Snapshot(NamedTuple):
    state: State
    agenda: Agenda
    next_id: int


class Snapshots:
    """Shared by a run and its replays."""

    def __init__(self, first: Snapshot) -> None:
        self.kept = [first]
        self.spacing = _SNAPSHOT_SPACING
        self._most = min(1000, max(8, _SNAPSHOT_CHARACTERS // max(1, len(first.state.people))))

    def add(self, snapshot: Snapshot) -> None:
        self.kept.append(snapshot)
        if len(self.kept) > self._most:
            self.kept, self.spacing = self.kept[::2], self.spacing * 2

    def before(self, t: int) -> Snapshot:
        kept = self.kept
        return kept[bisect_right(kept, t, key=lambda snapshot: snapshot.agenda.reached) - 1]


class Run:
    def __init__(
        self,
        world: World,
        seed: int = 0,
        setup: Iterable[str] = (),
        interventions: Iterable[Intervention] = (),
        *,
        rewindable: bool = False,
        answerer: Answerer | None = None,
    ) -> None:
        """``rewindable`` takes snapshots on the way; otherwise the first look back takes them."""
        state = State(world, seed)
        self.world, self.seed, self.setup = world, state.seed, tuple(setup)
        self.interventions = tuple(interventions)
        self.rewindable, self.answerer = rewindable, answerer
        self.fault: RunError | None = None
        for effect in (each.effect for each in self.interventions if each.effect is not None):
            outside_effect(world, effect)
        for block in [outside_effect(world, effect, "--set") for effect in self.setup]:
            state.perform(block)
        state.said.clear()
        self._snapshots = Snapshots(Snapshot(state, Agenda(state), 0))
        self._restore(self._snapshots.kept[0])

    @property
    def reached(self) -> int:
        """Every instant before this one has happened."""
        return self.agenda.reached

    @property
    def ended(self) -> bool:
        """Whether `end story` has run."""
        return self.agenda.ended

    @property
    def events(self) -> Events:
        return Events(self.log, self.world)

    # Forward

    def step(self) -> bool:
        """Run the next instant. False if the story is over. Raises RunError."""
        if self.fault:
            raise self.fault
        self._mend()
        t = self.reached if self.agenda.in_instant else self._scheduler.next_instant()
        if t is not None:
            self.run_until(t + 1)
            self.state.now = t
        return t is not None

    def run_until(self, end: int, pause: Callable[[], bool] | None = None) -> None:
        """Run every instant before ``end``. Raises RunError, and keeps the story up to it.

        It stops short at a pending question, or when ``pause``, asked before each turn, says so.
        """
        if end <= self.reached:
            return
        if self.fault:
            raise self.fault
        self._mend()
        if notify := ON_RUNNING.get():
            notify(self)
        scheduler = self._scheduler
        try:
            if self.agenda.in_instant and not scheduler.take_turns(pause):
                return
            while (t := scheduler.next_instant()) is not None and t < end:
                if self.rewindable:
                    self._offer_snapshot()
                for observe in self.observers.instants:
                    observe(t)
                scheduler.begin(t)
                if not scheduler.take_turns(pause):
                    return
            if not self.ended:
                self.state.now = self.agenda.reached = end
        except RunError as error:
            self.fault, self.agenda.reached = error, self.state.now
            raise
        except BaseException:  # Ctrl-C, say: the instant may be half done
            self._torn, self.agenda.reached = True, min(self.reached, self.state.now)
            raise
        finally:
            scheduler.rouse()

    def stream(self, end: int) -> Iterator[Event]:
        """Run until ``end``, handing events over and keeping none. A fault comes after them."""
        while self.reached < end and not self.ended:
            with suppress(RunError):
                self.run_until(min(end, self.reached + HOUR))
            yield from self.events
            self.log.forget()
            if self.fault:
                raise self.fault

    def intervene(self, intervention: Intervention) -> None:
        """Add a change at a moment still to come. Raises WorldError for a bad effect."""
        if self.fault or self.ended:
            raise misuse("the story has stopped", "Fork it at an earlier time, and change that.")
        if intervention.t < self.reached + self.agenda.in_instant:
            moment = self.world.calendar.show(intervention.t)
            raise misuse(f"{moment} has already happened", "Fork the story at that time first.")
        if intervention.effect is not None:
            outside_effect(self.world, intervention.effect)
        self.interventions += (intervention,)
        self._schedule()

    def rehearse(self, intervention: Intervention) -> None:
        """Raises what a change in the coming instant would raise. The run does not move."""
        twin = self.twin()
        twin.intervene(intervention)
        with suppress(RunError):
            twin.run_until(intervention.t + 1, pause=lambda: True)  # it comes before any turn
        if twin.fault and intervention.raised(twin.fault):
            raise twin.fault

    def withdraw_faulty(self) -> None:
        """If an intervention's own fault has stopped the story, go back and drop it."""
        for index, each in reversed(list(enumerate(self.interventions))):
            if self.fault and each.t == self.reached and each.raised(self.fault):
                self.interventions = self.interventions[:index] + self.interventions[index + 1 :]
                self.fault, self._torn = None, True
                self._mend()

    def twin(self) -> Run:
        """A copy of the present, with an empty log. It takes no snapshots, so it may differ."""
        self._mend()
        twin = copy(self)
        twin.rewindable = False
        twin._restore(Snapshot(self.state, self.agenda, self.log.next_id))
        return twin

    # Back

    def replay(self, t: int, program: Program | None = None) -> Run:
        """A twin that stands just before the instant ``t``, with an empty log to go on with."""
        twin = copy(self)
        twin.fault, twin.rewindable = None, t <= self.reached
        twin._restore(self._snapshots.before(t))
        twin.run_until(t)
        twin.log.forget()
        twin.rewindable = False
        if program:
            twin.state.world = self.world.overriding(Program, program)
            twin._schedule()
        return twin

    def last_snapshot(self, t: int) -> int:
        """The latest time, up to ``t``, at which a replay or a fork has nothing to live again."""
        return self._snapshots.before(t).agenda.reached

    def state_at(self, t: int) -> State:
        """A copy of the state once the instant ``t`` has passed."""
        twin = self.replay(t)
        twin.run_until(t + 1)
        twin.state.now, twin.state.locked = min(t, twin.state.now), False
        return twin.state

    def fork(self, t: int, *, keep_before: float = math.inf) -> Run:
        """A run with the same story before the instant ``t``, free to go its own way from there.

        It has all the interventions, or only those before ``keep_before``.
        """
        twin = self.replay(min(t, self.reached))
        log = Log(self.log.first_id, self.log.rows.first(twin.log.next_id - self.log.first_id))
        for lane, times in list(self.log.decisions.items()):
            log.decisions[lane] = times[: bisect_left(times, twin.reached)]
        twin._keep(log)
        twin.rewindable = self.rewindable
        twin._snapshots = copy(self._snapshots)
        twin._snapshots.kept = [s for s in self._snapshots.kept if s.agenda.reached <= twin.reached]
        twin.interventions = tuple(each for each in self.interventions if each.t < keep_before)
        twin._schedule()
        twin.run_until(t)
        return twin

    def decision_times(self, who: str, channel: str) -> list[int]:
        """When a character has decided anything on a channel, in order; twice for twice."""
        return self.log.decisions.get(self.agenda.lane(self.state.people[who], channel).number, [])

    def _restore(self, snapshot: Snapshot) -> None:
        self.state = snapshot.state.copy()
        self.state.locked = True
        self.agenda = snapshot.agenda.copy(self.state)
        self._keep(Log(snapshot.next_id))
        self._instants, self._torn = 0, False
        self._schedule()

    def _keep(self, log: Log) -> None:
        self.log, self.observers = log, Observers(events=[log.rows.append])

    def _mend(self) -> None:
        if self._torn:
            vars(self).update(vars(self.fork(self.reached)))

    def _schedule(self) -> None:
        parts = self.state, self.agenda, self.observers, self.log.decisions
        self._scheduler = Scheduler(*parts, self.interventions, self.answerer)

    def _offer_snapshot(self) -> None:
        last = self._snapshots.kept[-1]
        if self.reached > last.agenda.reached:
            self._instants += 1
            if self._instants + self.log.next_id - last.next_id >= self._snapshots.spacing:
                state, self._instants = self.state.copy(), 0
                self._snapshots.add(Snapshot(state, self.agenda.copy(state), self.log.next_id))
