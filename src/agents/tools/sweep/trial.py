"""What is done for each seed, and the counts that come back."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from agents.clock import HOUR
from agents.deciding.nudging import Nudge
from agents.diagnostics import Problem, StorydayError
from agents.history.events import Events
from agents.history.run import Run
from agents.history.setup import prepare
from agents.history.stints import Pastime, TimeSpent
from agents.language.access import Aspect, aspects
from agents.model.world import World
from agents.scheduling.interventions import Intervention, outside_effect
from agents.scheduling.players import Answer, Cue, Script
from agents.tools.misses.prerequisites import Prerequisites
from agents.tools.misses.probe import Probe
from agents.tools.sift import Sifter
from agents.tools.watch import Lookout, Watch

Answers = tuple[tuple[Cue, Answer | Nudge | None], ...]


@dataclass(frozen=True, eq=False)
class Trial:
    """A run, but for its seed. ``census`` asks for hours, events and stories to be counted."""

    world: World
    end: int
    setup: tuple[str, ...] = ()
    interventions: tuple[Intervention, ...] = ()
    lookouts: tuple[Lookout, ...] = ()
    census: bool = True
    #: Asks for its stories to be looked for, and for how near each of its aims came.
    needed: Prerequisites | None = None
    #: A player's, and any nudges, from a take. Where one does not fit, the character decides.
    answers: Answers = ()

    @cached_property
    def has_chance(self) -> bool:
        """Raises WorldError for an effect that cannot be read."""
        blocks = prepare(self.world, self.setup)[1]
        blocks += [outside_effect(self.world, i.effect) for i in self.interventions if i.effect]
        return Aspect.LUCK in aspects(*blocks) or self.world.has_chance

    def worth_running(self, seeds: range) -> range:
        """With no chance in it, every seed tells the same story."""
        return seeds if self.has_chance else seeds[:1]

    def start(self, seed: int) -> Run:
        script = Script(dict(self.answers))
        return Run(self.world, seed, self.setup, self.interventions, script=script)


@dataclass
class Tally:
    """Only whole numbers are added, so it is the same however the seeds were shared out."""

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
    #: By seed, where it was probed: `Probe.gaps`.
    gaps: dict[int, tuple[float, ...]] = field(default_factory=dict)
    #: Who took up which objective. Having no start of its own, it is not among ``starts``.
    taken_up: set[tuple[str | None, str | None]] = field(default_factory=set)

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
            self.gaps | other.gaps,
            self.taken_up | other.taken_up,
        )


def try_seeds(trial: Trial, seeds: Iterable[int], probe: bool) -> Tally:
    tally = Tally()
    for seed in seeds:
        try:
            _try_seed(trial, seed, tally, probe)
        except StorydayError as error:
            tally.faults[seed] = error.problems[0]
    return tally


def _try_seed(trial: Trial, seed: int, tally: Tally, probing: bool) -> None:
    """The log is forgotten as it is counted, so a long run takes no more memory than a short."""
    run, needed = trial.start(seed), trial.needed
    census = _Census(trial.world, trial.census or bool(needed and needed.has_stories))
    if census.sifter:
        census.sifter.follow(run)
    watch = Watch(run, trial.lookouts)
    probe = Probe(run, needed) if needed and probing else None
    while run.reached < trial.end and not run.ended:
        watch.run_until(min(trial.end, run.reached + 6 * HOUR))
        if trial.census:
            census.count(run.events)
        census.sift()
        run.log.forget()
    census.spent.close(run.state.now if run.ended else trial.end)
    tally.found[seed] = tuple(map(watch.found.get, trial.lookouts))
    tally.seconds.update(census.spent.seconds)
    tally.starts.update(census.spent.starts)
    tally.done_in.update(census.spent.starts.keys())
    tally.fired |= census.fired
    tally.taken_up |= census.taken_up
    tally.told |= {(name, seed): told for name, told in census.told.items()}
    if probe:
        tally.gaps[seed] = probe.gaps(census.sifter.stalls() if census.sifter else ())


class _Census:
    """How one run's time was spent, and which events and stories it had."""

    def __init__(self, world: World, sifting: bool) -> None:
        self.spent = TimeSpent(world)
        self.fired: set[str] = set()
        self.told: dict[str, tuple[int, int]] = {}
        self.sifter = Sifter(world) if world.stories and sifting else None
        self._has_events, self._has_objectives = bool(world.events), bool(world.objectives)
        self.taken_up: set[tuple[str | None, str | None]] = set()

    def count(self, events: Events) -> None:
        self.spent.add(events)
        if self._has_objectives:
            self.taken_up.update((e.who, e.action) for e in events if e.event == "plan")
        if self._has_events:
            notes = (event.details for event in events if event.event == "event")
            self.fired.update(note["name"] for note in notes if "intervention" not in note)

    def sift(self) -> None:
        if self.sifter:
            self.sifter.catch_up()
            for story in self.sifter.stories:
                first, times = self.told.get(story.name, (story.times[-1], 0))
                self.told[story.name] = first, times + 1
            self.sifter.stories.clear()
