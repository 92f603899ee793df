"""A take, and as much of its story as has been lived."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import copy
from dataclasses import replace
from functools import cached_property
from operator import attrgetter
from pathlib import Path
from typing import NamedTuple, TypeVar

from agents.clock import DAY, MAX_DAYS
from agents.diagnostics import RunError, UsageError, counted
from agents.history.holdings import Holding
from agents.history.run import Run
from agents.history.setup import Setting, read_line
from agents.history.stints import Stint
from agents.model.world import World
from agents.scheduling.players import Answer, Cue, cue_of
from agents.takes import Change, Move, NudgedMove, Take
from agents.telling.timeline import Timeline
from agents.tui.model.rooms import Rooms
from agents.tui.model.work import Work, advance, hurry

T = TypeVar("T")

#: A take stops growing here, so that a slip in a far-off date cannot fill the memory.
MAX_EVENTS = 1_000_000
_EVENTS_AT_A_TIME = 500
_FEW_RESEEDINGS = 2
_start = attrgetter("start")


class LaneId(NamedTuple):
    who: str
    channel: str


class OpenTake:
    def __init__(self, name: str, world: World, inputs: Take, saved_as: Path | None = None) -> None:
        self.name, self.inputs, self.saved_as = name, inputs, saved_as
        self.run, self.stale = inputs.start(world, rewindable=True)
        #: The world as its files have it.
        self.loaded = world
        self.timeline = Timeline(self.world)
        self._indexed = 0  # how many events the timeline has had

    @property
    def world(self) -> World:
        """With any weights that the take sets."""
        return self.run.world

    @cached_property
    def settings(self) -> list[Setting]:
        """The weights, bases, drifts and starts that it has in place of the file's."""
        lines = (read_line(self.loaded, line) for line in self.run.setup)
        last = dict(line for line in lines if isinstance(line, Setting))
        return [Setting(each, value) for each, value in last.items() if value != each.value]

    @cached_property
    def rooms(self) -> Rooms:
        return Rooms(self.run)

    @property
    def is_over(self) -> bool:
        return self.ending is not None and self._is_indexed

    @property
    def ending(self) -> str | None:
        """Why there is no more to be lived."""
        if self.run.fault:
            return "the story stops at a fault"
        if self.run.ended:
            return "the story ends"
        if question := self.run.agenda.question:
            return f"{self.world.narrator.name(question.who)} is to decide"
        if len(self.run.log.rows) >= MAX_EVENTS:
            return f"the desk holds no more than {MAX_EVENTS:,} events of a take"
        if self.run.reached >= MAX_DAYS * DAY:
            return f"a run may last no more than {MAX_DAYS:,} days"
        return None

    @property
    def last(self) -> int:
        """The latest moment that can be looked at."""
        if not self._is_indexed:
            return max(0, self.run.events[self._indexed].t - 1)
        is_held = self.run.fault or self.run.agenda.question
        return self.run.reached if is_held else max(0, self.run.reached - 1)

    @property
    def player(self) -> str | None:
        """Whose part the writer has taken."""
        return next(iter(self.run.script.players), None)

    @property
    def written_until(self) -> int:
        """The moment after the writer's last what-if or choice. Luck and nudges do not count."""
        run = self.run
        times = [each.t for each in run.interventions if each.effect]
        times += (cue.t for cue, each in run.script.answers.items() if isinstance(each, Answer))
        return max(times, default=-1) + 1

    @property
    def nudges(self) -> dict[Cue, NudgedMove]:
        """Those that have fitted their decisions, or are still to come."""
        reached, used = self.run.reached, self.run.script.used
        return {cue: each for cue, each in self._cued.items() if cue.t >= reached or cue in used}

    @property
    def nudge_times(self) -> list[int]:
        return [cue.t for cue in self.nudges]

    @property
    def last_lever(self) -> int:
        """When the last what-if, reseeding or nudge comes. 0 if there is none."""
        return max((*(each.t for each in self.run.interventions), *self.nudge_times), default=0)

    @cached_property
    def _cued(self) -> dict[Cue, NudgedMove]:
        cued = {}
        for nudge in self.inputs.nudges:
            with suppress(UsageError):  # it is among the stale
                cued[nudge.cue(self.world)] = nudge
        return cued

    def has(self, t: int) -> bool:
        return self._is_indexed and (t < self.run.reached or self.is_over)

    @property
    def _is_indexed(self) -> bool:
        return self._indexed == len(self.run.log.rows)

    def stint_at(self, lane: LaneId, t: int) -> Stint | None:
        stints = self.timeline.lanes.get(lane, [])
        count = bisect_right(stints, t, key=_start)
        if not count:
            return None
        stint = stints[count - 1]
        return stint if stint.end is None or t < stint.end else None

    def knows_of(self, holding: Holding) -> bool:
        """A player knows of an occasion to which they came, or which opened around them."""
        if (player := self.player) is None or player in holding.came:
            return True
        view = self.rooms.view(player, holding.opens)
        return bool(view and view.is_aware and view.place == holding.opening.row[5])

    def live(self, t: int) -> Work:
        """Until the instant ``t`` has passed, or the story is over."""
        while not self._is_indexed:
            self._index(_EVENTS_AT_A_TIME)
            yield self._indexed / len(self.run.log.rows)
        if self.has(t):
            return
        for progress in advance(self.run, t + 1):
            self._index(MAX_EVENTS)
            yield progress
            if self.ending:
                return

    def _index(self, most: int) -> None:
        events = self.run.events[self._indexed : self._indexed + most]
        self.timeline.add(events)
        self._indexed += len(events)

    def branch(self, name: str, t: int, change: Change) -> OpenTake:
        """The same story up to ``t``, and then the change. Raises WorldError for a bad one."""
        if t == 0 and change.seed is not None:
            kept = tuple(c for c in self._changes_by(0) if c.seed is None)
            take = OpenTake(name, self.loaded, Take(self.inputs.world, change.seed, kept))
            take.play(self.player, 0)
            return take
        inputs = self._inputs_before(t, change)
        take = OpenTake(name, self.loaded, inputs)
        fork = self.run.fork(self.run.last_snapshot(t), keep_before=t + 1)
        fork.intervene(take.run.interventions[-1])
        take.run = fork
        take.play(self.player, t)
        hurry(take.live(t))
        return take

    def played_from(self, name: str, who: str, t: int) -> OpenTake:
        """The same story up to ``t``, from where on the writer decides for ``who``."""
        take = OpenTake(name, self.loaded, self._inputs_before(t))
        take.run = self.run.fork(self.run.last_snapshot(t), keep_before=t + 1)
        take.play(who, t)
        return take

    def play(self, who: str | None, t: int) -> None:
        """Whatever was answered from ``t`` on is asked again."""
        self.run.script = self.run.script.between(0, t)
        self.run.cast({who: t} if who in self.world.characters else {})

    def answered(self, answer: Answer | None) -> OpenTake:
        """It takes over the run. Being another object, it is not mistaken by any cache."""
        take, run = copy(self), self.run
        if answer and run.agenda.question:
            t, who, earlier, _ = cue_of(run.agenda, run.agenda.question)
            move = Move(self.world.calendar.show(t), who, answer, earlier)
            take.inputs = replace(self.inputs, moves=(*self.inputs.moves, move))
            take.saved_as = None
        if run.agenda.question:
            with suppress(RunError):  # the run keeps it
                run.answer(answer)
        return take

    def _inputs_before(self, t: int, *more: Change) -> Take:
        def is_past(move: Move | NudgedMove) -> bool:
            with suppress(UsageError):
                return move.cue(self.world).t < t
            return False

        return replace(
            self.inputs,
            changes=(*self._changes_by(t), *more),
            moves=tuple(filter(is_past, self.inputs.moves)),
            nudges=tuple(filter(is_past, self.inputs.nudges)),
        )

    def _changes_by(self, t: int) -> Iterator[Change]:
        for change in self.inputs.changes:
            with suppress(UsageError):
                if change.at is None or self.world.calendar.resolve(change.at) <= t:
                    yield change

    def on_a_fork(self, work: Callable[[Run], T]) -> Callable[[], T]:
        """For another thread: ``work``, with a run of its own that has lived as far as this."""
        end = self.run.reached
        if self.run.fault:
            end += 1  # into the instant that failed
        fork = self.run.fork(self.run.last_snapshot(self.run.reached))

        def call() -> T:
            with suppress(RunError):
                fork.run_until(end)
            return work(fork)

        return call


def describe(take: Take) -> str:
    parts = [f"seed {take.seed}", *map(str, (*what_ifs(take), *take.moves))]
    if is_steered(take):
        parts.append(levers(take))
    return "; ".join(parts)


def is_steered(take: Take) -> bool:
    """Whether it has nudges, or more reseedings than are worth showing one by one."""
    return bool(take.nudges) or _reseedings(take) > _FEW_RESEEDINGS


def what_ifs(take: Take) -> list[Change]:
    """Without the reseedings of a steered take, which `levers` sums up."""
    hides_seeds = is_steered(take)
    return [change for change in take.changes if change.seed is None or not hides_seeds]


def levers(take: Take) -> str:
    """Such as `12 reseedings and 1 nudge`. Empty if it has neither."""
    counts = {"reseeding": _reseedings(take), "nudge": len(take.nudges)}
    return " and ".join(counted(count, noun) for noun, count in counts.items() if count)


def _reseedings(take: Take) -> int:
    return sum(change.seed is not None for change in take.changes)
