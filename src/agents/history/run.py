"""One run of a world: going forward, and going back by replay.

A run is nothing but its world, seed, set-up, interventions and players' answers, so any moment of
it can be had again. Snapshots only make that quicker.
"""

from __future__ import annotations

import math
from bisect import insort
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from contextvars import ContextVar
from dataclasses import replace
from operator import attrgetter
from typing import Any

from agents.clock import HOUR
from agents.deciding.chooser import deliberate
from agents.deciding.question import Question
from agents.diagnostics import RunError, misuse
from agents.engine.answers import LISTENER, Answers, question_key
from agents.engine.program import Program
from agents.engine.state import State
from agents.history.events import Event, Events
from agents.history.fidelity import AnswerCheck, Fidelity, calls_host
from agents.history.log import Log
from agents.history.saved_agenda import moved
from agents.history.setup import prepare
from agents.history.snapshots import Snapshot, Snapshots
from agents.language.symbols import Value
from agents.language.tree import HostCall
from agents.loading.additions import with_additions
from agents.model.world import World
from agents.scheduling.agenda import Agenda
from agents.scheduling.host import Call, Host, Values
from agents.scheduling.interventions import Intervention, first_from
from agents.scheduling.observers import Observers, Row
from agents.scheduling.players import Answer, Script, cue_of
from agents.scheduling.scheduler import Scheduler

#: Called with any run, a replay included, as it sets off. It is how a command shows its progress.
ON_RUNNING: ContextVar[Callable[[Run], None] | None] = ContextVar("ON_RUNNING", default=None)
_time = attrgetter("t")


class Run:
    state: State
    agenda: Agenda
    _scheduler: Scheduler

    def __init__(
        self,
        world: World,
        seed: int = 0,
        setup: Iterable[str] = (),
        interventions: Iterable[Intervention] = (),
        *,
        rewindable: bool = False,
        script: Script | None = None,
        host: Host | None = None,
    ) -> None:
        """``rewindable`` takes snapshots on the way; otherwise the first look back takes them."""
        self.setup = tuple(setup)
        #: The world without the weights that the set-up gives it.
        self.loaded = world
        world, blocks = prepare(world, self.setup)
        state = State(world, seed)
        self.world, self.seed = world, state.seed
        self.interventions = sorted(interventions, key=_time)
        self.host = host or Host()
        self.rewindable = rewindable
        self.script = script or Script()
        self._fidelity: Fidelity | None = None
        self.fault: RunError | None = None
        for each in self.interventions:
            each.block(world)
        for block in blocks:
            state.perform(block)
        state.open_eyes()
        state.said.clear()
        state.called = state.called and state.called.logged()
        self._snapshots = Snapshots(Snapshot(state, Agenda(state), 0))
        self._restore(self._snapshots.kept[0])

    @property
    def reached(self) -> int:
        """Every instant before this one has happened."""
        return self.agenda.reached

    @property
    def earliest(self) -> int:
        """Nothing before this can be had again: it is forgotten, or came before a save."""
        return self._snapshots.kept[0].agenda.reached

    @property
    def ended(self) -> bool:
        """Whether `end story` has run."""
        return self.agenda.ended

    @property
    def events(self) -> Events:
        return Events(self.log, self.world)

    # Forward

    def next_instant(self, end: float = math.inf) -> int | None:
        """None if the story is over. Travellers go on until then, or ``end``. Raises RunError."""
        if self.fault:
            raise self.fault
        self._recover()
        self._scheduler.prepare()
        return self.reached if self.agenda.in_instant else self._scheduler.next_instant(end)

    def step(self) -> bool:
        """Run the next instant. False if the story is over. Raises RunError."""
        if (t := self.next_instant()) is not None:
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
        self._recover()
        if notify := ON_RUNNING.get():
            notify(self)
        scheduler = self._scheduler
        scheduler.prepare()
        listening = LISTENER.set(self._hear)
        try:
            if self.agenda.in_instant and not scheduler.take_turns(pause):
                return
            while (t := scheduler.next_instant(end)) is not None and t < end:
                if self.rewindable:
                    self._offer_snapshot()
                scheduler.phases.run(t)
                if not scheduler.take_turns(pause):
                    return
            if not self.ended:
                self.state.now = self.agenda.reached = end
            if self._fidelity:
                self._fidelity.check_nothing_is_left(self.log.next_id, end)
        except RunError as error:
            self.fault = error
            self.agenda.reached = self.state.now
            self.agenda.question = None
            if self._fidelity:
                self._fidelity.check_fault(self.state.now)
            raise
        except BaseException:  # Ctrl-C, say: the instant may be half done
            self._needs_replay = True
            self.agenda.reached = min(self.reached, self.state.now)
            self.agenda.question = None
            raise
        finally:
            LISTENER.reset(listening)
            scheduler.polling.resume()

    def stream(self, end: int) -> Iterator[Event]:
        """Run until ``end``, handing events over and keeping none. A fault comes after them."""
        while self.reached < end and not self.ended:
            with suppress(RunError):
                self.run_until(min(end, self.reached + HOUR))
            yield from self.events
            self.log.forget()
            self._answers = Answers()
            if self.fault:
                raise self.fault

    def start_from(self, snapshot: Snapshot, to_come: Iterable[Intervention]) -> None:
        """Take a saved moment for the beginning."""
        self.interventions = sorted(to_come, key=_time)
        self._snapshots = Snapshots(snapshot)
        self._restore(snapshot)

    def intervene(self, intervention: Intervention, world: World | None = None) -> None:
        """Add a change at a moment still to come; with the ``world`` that has it, an addition.

        Raises WorldError for a bad effect.
        """
        self.check_going()
        if intervention.t < self.agenda.unbegun:
            moment = self.world.calendar.show(intervention.t)
            raise misuse(f"{moment} has already happened", "Fork the story at that time first.")
        intervention.block(self.world)
        if world and world is not self.loaded:
            self._move_to(world)
        insort(self.interventions, intervention, key=_time)
        self._fidelity = None
        if not self._scheduler.has_author:
            self._schedule()

    def check_going(self) -> None:
        self._recover()
        if self.fault or self.ended:
            raise misuse("the story has stopped", "Fork it at an earlier time, and change that.")

    @property
    def waiting(self) -> list[Intervention]:
        """Those of the first instant that has not begun."""
        t, every = self.agenda.unbegun, self.interventions
        return every[first_from(every, t) : first_from(every, t + 1)]

    def set_values(self, values: Values) -> None:
        """In the coming instant. The values of all the frames before it are kept as one."""
        t, last = self.agenda.unbegun, self.interventions[-1] if self.interventions else None
        if last and last.t == t and isinstance(last.call, Values):
            self.interventions[-1] = Intervention(t, call=last.call.with_later(values))
        else:
            self.intervene(Intervention(t, call=values))

    def before_the_turns(self, *more: Call) -> Run:
        """A twin in the coming instant, where these calls have been made and nobody has decided.

        It has no past. Raises RunError.
        """
        self._recover()
        t = self.agenda.unbegun
        calls = (Intervention(t, call=each) for each in more or [Values((), ())])
        present = Snapshot(self.state, self.agenda, self.log.next_id)
        twin = self._resumed(present, None, [*self.waiting, *calls])
        twin.rewindable = False
        twin.run_until(t + 1, pause=lambda: True)
        twin.state.now = t
        return twin

    def cast(self, players: dict[str, int]) -> None:
        """Say who is asked, and from what time on. A pending question of anyone else lapses."""
        self.script = replace(self.script, players=players)
        self._schedule()

    def answer(self, answer: Answer | None) -> None:
        """Answer the pending question, and go on to the end of its instant or the next question."""
        assert self.agenda.question
        self.script.answers[cue_of(self.agenda, self.agenda.question)] = answer
        if self.world.rules.derived(calls_host):
            self._hear_what_they_would_do(self.agenda.question)
        self.step()

    def rehearse(self, *changes: Intervention) -> None:
        """Raises what changes in the coming instant would raise. The run does not move."""
        twin = self.twin()
        for each in changes:
            twin.intervene(each)
        with suppress(RunError):  # it comes before any turn of its instant
            twin.run_until(changes[0].t + 1, pause=lambda: twin.reached == changes[0].t)
        if twin.fault and any(each.raised(twin.fault) for each in changes):
            raise twin.fault

    def withdraw_faulty(self) -> None:
        """If an intervention's own fault has stopped the story, go back and drop it."""
        for index, each in reversed(list(enumerate(self.interventions))):
            if self.fault and each.t == self.reached and each.raised(self.fault):
                del self.interventions[index]
                self.fault = None
                self._needs_replay = True
                self._recover()

    def twin(self) -> Run:
        """A copy of the present, with an empty log. It takes no snapshots, so it may differ."""
        self._recover()
        twin = self._resumed(Snapshot(self.state, self.agenda, self.log.next_id), None)
        twin.rewindable = False
        return twin

    def clone(self) -> Run:
        """A copy of the present and its past, free to go its own way, with no players."""
        twin = self.twin()
        twin._inherit(self, self.log.before(self.log.next_id, math.inf), math.inf)
        return twin

    def forget_before(self, t: int) -> None:
        """Let go of all that is not needed to replay from ``t`` on."""
        first = self._snapshots.before(t)
        if first is self._snapshots.kept[0]:
            return
        self._snapshots = self._snapshots.since(t)
        start = first.agenda.reached
        self.log.forget_before(first.next_id, start)
        self._answers = self._answers.between(start, math.inf)
        self.interventions = self.interventions[first_from(self.interventions, start) :]
        self.script = self.script.between(start, math.inf)
        self._schedule()

    # Back

    def replay(self, t: int, program: Program | None = None) -> Run:
        """A twin that stands just before the instant ``t``, with an empty log to go on with."""
        fidelity = self._fidelity
        if (self.log.rows or self._answers) and self.world.rules.derived(calls_host):
            fidelity = fidelity or Fidelity(self.log, self._answers, self.reached, self.world)
        twin = self._resumed(self._snapshots.before(t), fidelity)
        twin.fault = None
        twin.rewindable = t <= self.reached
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
        twin.state.now = min(t, twin.state.now)
        twin.state.locked = False
        return twin.state

    def fork(self, t: int, *, keep_before: float = math.inf) -> Run:
        """A run with the same story before the instant ``t``, free to go its own way from there.

        It has no players; and all the inputs, or only those before ``keep_before``.
        """
        if t >= self.agenda.unbegun and not self.fault:
            twin = self.twin()
            twin._inherit(self, self.log.before(self.log.next_id, math.inf), keep_before)
        else:
            twin = self.replay(min(t, self.reached))
            twin._inherit(self, self.log.before(twin.log.next_id, twin.reached), keep_before)
        dropped = _brought_in(self.interventions) - _brought_in(twin.interventions)
        if undone := dropped & twin.state.dormant:
            kept = (
                each for each in self.world.additions if (each.section, each.name) not in undone
            )
            twin._move_to(with_additions(self.loaded, kept))
        twin.run_until(t)
        return twin

    def decision_times(self, who: str, channel: str) -> list[int]:
        """When a character has decided anything on a channel, in order; twice for twice."""
        return self.log.decisions.get(self.agenda.lane(self.state.people[who], channel).number, [])

    def __getstate__(self) -> dict[str, Any]:
        """Without its compiled code and its observers."""
        self._recover()
        plain = Snapshot(self.state, self.agenda, 0).copy()  # without whatever is watching it
        plain.state.locked = True
        state = vars(self) | {"_fidelity": None, "_answer_check": None}
        state |= {"state": plain.state, "agenda": plain.agenda}
        del state["_scheduler"], state["observers"]
        return state

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._keep(self.log)

    def _resumed(
        self,
        snapshot: Snapshot,
        fidelity: Fidelity | None,
        inputs: list[Intervention] | None = None,
    ) -> Run:
        twin = Run.__new__(Run)
        vars(twin).update(vars(self), script=replace(self.script, players={}), _fidelity=fidelity)
        twin.interventions = inputs or self.interventions.copy()
        twin._restore(snapshot)
        return twin

    def _inherit(self, original: Run, log: Log, keep_before: float) -> None:
        """Turn a twin into a run of its own."""
        self.rewindable = original.rewindable
        self._fidelity = None
        self._snapshots = original._snapshots.up_to(self.reached)
        self._answers = original._answers.between(0, self.agenda.unbegun)
        self.interventions = self.interventions[: first_from(self.interventions, keep_before)]
        self.script = self.script.between(0, keep_before)
        self._keep(log)

    def _move_to(self, world: World) -> None:
        """The same world with other additions. Snapshots follow when they are used."""
        self.loaded, (self.world, _) = world, prepare(world, self.setup)
        before = self.agenda.lanes
        present = self._in_this_world(Snapshot(self.state, self.agenda, self.log.next_id))
        self.state.become(present.state)  # in place, since a host may be holding the state
        self.state.locked = True
        self.agenda = present.agenda
        old = {(lane.person.name, lane.channel): lane.number for lane in before}
        times = dict(self.log.decisions)
        self.log.decisions.clear()
        for lane in self.agenda.lanes:
            if (number := old.get((lane.person.name, lane.channel))) in times:
                self.log.decisions[lane.number] = times[number]
        self._schedule()

    def _in_this_world(self, snapshot: Snapshot) -> Snapshot:
        """A copy of it, with this run's additions."""
        if snapshot.state.world.additions is self.world.additions:
            return snapshot.copy()
        return moved(snapshot, self.world)

    def _restore(self, snapshot: Snapshot) -> None:
        self.state, self.agenda, next_id = self._in_this_world(snapshot)
        self.state.locked = True
        self._instants = 0  # since the last snapshot
        self._needs_replay = False
        self._keep(Log(next_id))
        self._answers = Answers()
        self._answer_check = AnswerCheck(self._fidelity) if self._fidelity else None
        if self._fidelity:
            self.observers.events.append(self._check_fidelity)

    def _keep(self, log: Log) -> None:
        self.log = log
        self.observers = Observers(events=log.listeners)
        self._schedule()

    def _check_fidelity(self, row: Row) -> None:
        if self._fidelity:
            self._fidelity.check(self.log.next_id - 1, row)

    def _hear(
        self, call: HostCall, who: str | None, arguments: tuple[Value, ...], answer: Value
    ) -> None:
        """Between instants, how often a function is asked depends on how the run is stepped."""
        if not self.agenda.in_instant:
            return
        t = self.agenda.reached
        key = question_key(self.log.next_id, call, who, arguments)
        if self._fidelity and self._answer_check:
            self._answer_check.check(t, key, call, answer)
        else:
            self._answers.add(t, key, answer)

    def _hear_what_they_would_do(self, question: Question) -> None:
        """No score decides for a player, but `why` shows them as they were then."""
        listening = LISTENER.set(self._hear)
        try:
            with suppress(RunError):
                deliberate(self.state, question)
        finally:
            LISTENER.reset(listening)

    def _recover(self) -> None:
        """If an instant was left half done, go back to just before it."""
        if self._needs_replay:
            twin = self.replay(self.reached)
            twin._inherit(self, self.log.before(twin.log.next_id, twin.reached), math.inf)
            twin.cast(self.script.players)
            vars(self).update(vars(twin))

    def _schedule(self) -> None:
        parts = self.state, self.agenda, self.observers, self.log.decisions
        self._scheduler = Scheduler(*parts, self.interventions, self.script, self.host)

    def _offer_snapshot(self) -> None:
        last = self._snapshots.kept[-1]
        if self.reached > last.agenda.reached:
            self._instants += 1
            if self._instants + self.log.next_id - last.next_id >= self._snapshots.spacing:
                self._snapshots.add(Snapshot(self.state, self.agenda, self.log.next_id).copy())
                self._instants = 0


def _brought_in(interventions: Iterable[Intervention]) -> set[tuple[str, str]]:
    amendments = filter(None, (each.amendment for each in interventions))
    return {(each.section, each.name) for each in amendments if each.gain}
