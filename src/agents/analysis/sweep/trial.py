"""What is done for each seed, and the counts that come back."""

from __future__ import annotations

import time
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from agents.analysis.sift import Sifter
from agents.analysis.sweep.watch import Lookout, Watch
from agents.clock import HOUR
from agents.diagnostics import Problem, StorydayError
from agents.history.events import Events
from agents.history.run import Run
from agents.language.tree import Draw
from agents.model.action import BODY
from agents.model.world import World
from agents.scheduling.interventions import Intervention, outside_effect
from agents.scheduling.observers import Row

#: Who, and then `act` with the action's name, or `travel` or `idle` with None.
Pastime = tuple[str, str, str | None]
_OPENS = {"start": "act", "travel": "travel", "idle": "idle"}


@dataclass(frozen=True, eq=False)
class Trial:
    """A run, but for its seed. ``census`` asks for hours, events and stories to be counted."""

    world: World
    end: int
    setup: tuple[str, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    lookouts: tuple[Lookout, ...] = ()
    census: bool = True

    @cached_property
    def has_chance(self) -> bool:
        """Raises WorldError for an effect that cannot be read."""
        blocks = [outside_effect(self.world, effect, "--set") for effect in self.setup]
        blocks += [outside_effect(self.world, i.effect) for i in self.interventions if i.effect]
        drawn = any(isinstance(node, Draw) for block in blocks for node in block.walk())
        return drawn or self.world.has_chance

    def start(self, seed: int) -> Run:
        return Run(self.world, seed, self.setup, self.interventions)


@dataclass
class Tally:
    """Whole numbers only, so that the sum is the same however the seeds were shared out."""

    #: By each seed that ran to its end: when each lookout first saw what it wanted, if it did.
    found: dict[int, tuple[int | None, ...]] = field(default_factory=dict)
    faults: dict[int, Problem] = field(default_factory=dict)
    seconds: Counter[Pastime] = field(default_factory=Counter)
    starts: Counter[Pastime] = field(default_factory=Counter)
    #: In how many seeds.
    done_in: Counter[Pastime] = field(default_factory=Counter)
    fired: set[str] = field(default_factory=set)
    #: By story and seed: when it was first complete, and how many times.
    told: dict[tuple[str, int], tuple[int, int]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.found) + len(self.faults)

    def __add__(self, other: Tally) -> Tally:
        return Tally(
            self.found | other.found,
            self.faults | other.faults,
            self.seconds + other.seconds,
            self.starts + other.starts,
            self.done_in + other.done_in,
            self.fired | other.fired,
            self.told | other.told,
        )


def try_seeds(trial: Trial, seeds: Iterable[int]) -> tuple[Tally, float]:
    """Also returns how many seconds it took."""
    tally, began = Tally(), time.monotonic()
    for seed in seeds:
        try:
            _try_seed(trial, seed, tally)
        except StorydayError as error:
            tally.faults[seed] = error.problems[0]
    return tally, time.monotonic() - began


def _try_seed(trial: Trial, seed: int, tally: Tally) -> None:
    """The log is forgotten as it is counted, so a long run takes no more memory than a short."""
    run, census = trial.start(seed), _Census(trial.world)
    watch = Watch(run, trial.lookouts)
    while run.reached < trial.end and not run.ended:
        watch.run_until(min(trial.end, run.reached + 6 * HOUR))
        if trial.census:
            census.count(run.log.rows)
            census.sift(run.events)
        run.log.forget()
    census.close(run.state.now if run.ended else trial.end)
    tally.found[seed] = tuple(map(watch.found.get, trial.lookouts))
    tally.seconds.update(census.seconds)
    tally.starts.update(census.starts)
    tally.done_in.update(census.starts.keys())
    tally.fired |= census.fired
    tally.told |= {(name, seed): told for name, told in census.told.items()}


class _Census:
    """How one run's time was spent, and which events and stories it had."""

    def __init__(self, world: World) -> None:
        self.seconds: dict[Pastime, int] = {}
        self.starts: dict[Pastime, int] = {}
        self.fired: set[str] = set()
        self.told: dict[str, tuple[int, int]] = {}
        self._sifter = Sifter(world) if world.stories else None
        self._channels = {None: BODY} | {n: action.channel for n, action in world.actions.items()}
        self._idle = world.idle
        #: By character and channel: what they are at, and since when.
        self._open: dict[tuple[str, str], tuple[Pastime, int]] = {}

    def count(self, rows: Iterable[Row]) -> None:
        """By the rules of `telling.timeline`, but on bare rows, for speed."""
        starts, channels, under_way = self.starts, self._channels, self._open
        for t, who, kind, action, _, _, score, _, note in rows:
            if who is None:
                if note and "intervention" not in note:
                    self.fired.add(note["name"])
            # An order that could not be obeyed, and so has no score, ends nothing.
            elif kind != "say" and (kind != "thwarted" or score is not None):
                lane = who, channels[action]
                if lane in under_way:
                    self._spend(*under_way.pop(lane), t)
                if phase := _OPENS.get(kind):
                    pastime = who, phase, action if phase == "act" else None
                    starts[pastime] = starts.get(pastime, 0) + 1
                    under_way[lane] = pastime, t

    def _spend(self, pastime: Pastime, since: int, now: int) -> None:
        # No event ends the wait of one who leaves the stage.
        spent = min(now - since, self._idle) if pastime[1] == "idle" else now - since
        self.seconds[pastime] = self.seconds.get(pastime, 0) + spent

    def sift(self, events: Events) -> None:
        if self._sifter:
            self._sifter.add(events)
            for story in self._sifter.stories:
                t = events[story.events[-1] - events[0].id].t
                first, times = self.told.get(story.name, (t, 0))
                self.told[story.name] = first, times + 1
            self._sifter.stories.clear()

    def close(self, end: int) -> None:
        for pastime, since in self._open.values():
            self._spend(pastime, since, end)
