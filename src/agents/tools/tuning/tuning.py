"""A tuning from end to end: measure the world, search, and measure the edit on other seeds."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from typing import NamedTuple

from agents.arguments import brief, many, public
from agents.diagnostics import RunError, misuse
from agents.history.setup import Setting, read_line
from agents.model.parameters import with_facts
from agents.model.story import Story
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.tools.misses.prerequisites import prerequisites
from agents.tools.sweep.findings import WhyNot, wilson
from agents.tools.sweep.summing import sum_up
from agents.tools.sweep.sweeping import seconds_in
from agents.tools.sweep.trial import Answers, Tally, Trial
from agents.tools.sweep.why_not import why_not
from agents.tools.sweep.workers import MAX_SEEDS, Progress, Stop, Workers, processes
from agents.tools.tuning.findings import (
    NumeralChange,
    Tuning,
    WishResult,
    WishShare,
    changes_of,
    side_effects,
)
from agents.tools.tuning.numerals import tunable
from agents.tools.tuning.scoring import Allowance, Edit, Scorer, Stopped, settings
from agents.tools.tuning.search import EditSearch
from agents.tools.tuning.wishes import Wish, read_wishes
from agents.tools.watch import Lookout

RUNS = 5000
FEWEST_RUNS = 10
_SEEDS = 200  # at most, to measure an edit by; and as many others to search on
_FIRST_LOOK = 10  # seeds, before a proof is tried
_EXPLAINED = 10  # seeds, for a wish that falls short
_LINKS = 12
_ATTEMPTS = 3

#: Told of each edit that is better than the last, and its share of the search's own seeds.
OnBetter = Callable[[tuple[NumeralChange, ...], float], None]


@public
def tune(
    world: World,
    *,
    want: Iterable[str] | str = (),
    avoid: Iterable[str] | str = (),
    days: float = 1,
    share: float = 0.8,
    most: int = 3,
    only: Iterable[str] | str = (),
    runs: int = RUNS,
    seed: int = 0,
    setup: Iterable[str] | str = (),
    interventions: Iterable[Intervention] = (),
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    on_better: OnBetter | None = None,
    answers: Answers = (),
) -> Tuning:
    """Look for the smallest edit by which every wish is met in ``share`` of the seeds.

    It makes at most ``runs`` runs, as `sweep` does, and the result is the same on any workers.
    Nothing is written until the result's `apply`. After Ctrl-C it has the best so far.
    """
    wishes = read_wishes(world, many(want), True) + read_wishes(world, many(avoid), False)
    if not wishes:
        raise misuse("there is no wish", "Give a condition or a story to want, or to avoid.")
    if not 0 < share <= 1:
        raise misuse(f"the share must be above 0 and at most 1, not {brief(share)}", "80% is 0.8.")
    if not most >= 1:
        raise misuse(f"it must be allowed to change at least one numeral, not {brief(most)}")
    if not FEWEST_RUNS <= runs <= MAX_SEEDS:
        raise misuse(f"the number of runs must be from {FEWEST_RUNS} to {MAX_SEEDS:,}")
    lookouts = tuple(Lookout(each.aim) for each in wishes if not isinstance(each.aim, Story))
    world = world.counting(each.condition for each in lookouts)
    trial = Trial(
        world, seconds_in(days), many(setup), tuple(interventions), lookouts, answers=answers
    )
    with processes(1 if executor else jobs) as pool:
        workers = Workers(trial, executor or pool)
        tuner = _Tuner(workers, wishes, many(only), share, Allowance(runs, progress), seed)
        stopped: Stop | None = None
        try:
            tuner.run(most, on_better)
        except KeyboardInterrupt:
            stopped = "interrupted"
        except Stopped as stop:
            stopped = stop.cause
    return tuner.result(days, stopped)


class _Measure(NamedTuple):
    edit: Edit
    seeds: range
    tally: Tally


class _Tuner:
    def __init__(
        self,
        workers: Workers,
        wishes: Sequence[Wish],
        only: Sequence[str],
        share: float,
        allowance: Allowance,
        seed: int,
    ) -> None:
        self.workers, self.wishes, self.share, self.allowance = workers, wishes, share, allowance
        trial = self.trial = workers.trial
        lines = (read_line(trial.world, text) for text in trial.setup)
        fixed = [line.parameter for line in lines if isinstance(line, Setting)]
        self.numerals = tunable(
            trial.world, [each.condition for each in trial.lookouts], only, fixed
        )
        count = min(_SEEDS, allowance.runs // 10) if trial.has_chance else 1
        self.seeds = range(seed, seed + count)
        self.before: _Measure | None = None
        self.after: _Measure | None = None
        self.best: Edit = ()
        self.proofs: dict[Wish, str] = {}
        self.reasons: dict[Wish, WhyNot | None] = {}

    def run(self, most: int, on_better: OnBetter | None) -> None:
        ranges = {p: numeral.limits for numeral in self.numerals for p in numeral.parameters}
        variable = replace(self.trial, world=with_facts(self.trial.world, ranges), census=False)
        first = self.before = self._measure((), self.seeds[:_FIRST_LOOK])
        for wish, share in self._shares(first).items():
            if not share.met and first.tally.found:
                from agents.tools.tuning.proofs import impossibility  # SymPy is slow to import

                if proof := impossibility(variable, wish, self.numerals):
                    self.proofs[wish] = proof
        if not self.proofs:
            rest = self._measure((), self.seeds[_FIRST_LOOK:])
            self.before = _Measure((), self.seeds, first.tally + rest.tally)
        if not self.before.tally.found:
            raise RunError(self.before.tally.faults[self.seeds[0]])
        if self.numerals and not self.proofs and self._worst(self.before) < self.share:
            self._search(variable, most, on_better)
        self.after = self.after or self.before
        self._explain(self.after)

    def _search(self, trial: Trial, most: int, on_better: OnBetter | None) -> None:
        assert self.before
        allowance, count = self.allowance, len(self.seeds)
        needed = prerequisites(trial.world, [wish.aim for wish in self.wishes], _LINKS)
        workers = Workers(replace(trial, needed=needed), self.workers.executor)
        own = range(self.seeds.start + MAX_SEEDS, self.seeds.stop + MAX_SEEDS)
        scorer = Scorer(workers, self.wishes, own, allowance)

        def better(edit: Edit) -> None:
            self.best = edit
            if on_better and edit:
                on_better(changes_of(edit), scorer.met(edit) / scorer.count(edit))

        # It aims two standard errors high, or half of what it found would fail on other seeds.
        margin = 2 * math.sqrt(self.share * (1 - self.share) / count) if trial.has_chance else 0
        search = EditSearch(scorer, self.numerals, most, min(1, self.share + margin), better)
        seeds = self.seeds
        kept = min(count, _EXPLAINED) + 1
        for _ in range(_ATTEMPTS):
            allowance.reserved = count + kept
            search.run()
            allowance.reserved = 0
            if (
                not search.best
                or allowance.left < count
                or (self.after and self.after.edit == search.best)
            ):
                break
            self.after = self._measure(search.best, seeds)
            if not search.passes or self._worst(self.after) >= self.share:
                break
            # Those seeds have now had a say in the search, so the next edit gets new ones.
            seeds = range(seeds.stop, seeds.stop + count)
            search.bar = min(1, (scorer.met(search.best) + 1) / scorer.count(search.best))
        if self.after and self._worst(self.after) < self.share and not self._is_better(self.after):
            self.after = None

    def _is_better(self, after: _Measure) -> bool:
        assert self.before
        worst = min(self._shares(after).values(), key=lambda share: share.share)
        return worst.interval[0] > self._worst(self.before)

    def _explain(self, measure: _Measure) -> None:
        trial, tally = replace(self.trial, setup=self._setup(measure.edit)), measure.tally
        for wish, share in self._shares(measure).items():
            missed = [seed for seed in sorted(tally.found) if not wish.is_met(trial, tally, seed)]
            if share.share >= self.share or not missed:
                continue
            if not wish.wanted:
                t, seed = max((wish.first_time(trial, tally, s) or 0, -s) for s in missed)
                self.reasons[wish] = WhyNot(len(missed), {}, -seed, t, ())
            elif seeds := missed[: max(0, min(_EXPLAINED, self.allowance.left - 1))]:
                self.allowance.spend(len(seeds) + 1)
                self.reasons[wish] = why_not(trial, wish.aim, seeds, self.workers.executor)

    def _setup(self, edit: Edit) -> tuple[str, ...]:
        return (*self.trial.setup, *settings(edit))

    def _measure(self, edit: Edit, seeds: range) -> _Measure:
        (tally,) = self.allowance.run(self.workers, [(self._setup(edit), seeds)])
        return _Measure(edit, seeds, tally)

    def _shares(self, measure: _Measure | None) -> dict[Wish, WishShare]:
        if measure is None:
            return {}
        found, of = {}, len(measure.seeds)
        for wish in self.wishes:
            met = sum(wish.is_met(self.trial, measure.tally, seed) for seed in measure.seeds)
            interval = wilson(met, of) if self.trial.has_chance else (met, met)
            found[wish] = WishShare(met, of, interval)
        return found

    def _lucky(self, measure: _Measure) -> Iterator[int]:
        for seed in measure.seeds:
            if all(wish.is_met(self.trial, measure.tally, seed) for wish in self.wishes):
                yield seed

    def _worst(self, measure: _Measure) -> float:
        return min(share.share for share in self._shares(measure).values())

    def result(self, days: float, stopped: Stop | None) -> Tuning:
        trial, before = self.trial, self.before
        after = None if stopped else self.after
        shares = self._shares(after)
        effects = []
        if before and after and after.edit:
            old, new = (sum_up(trial, each.tally, {}) for each in (before, after))
            wished = [wish.name for wish in self.wishes]
            effects = list(side_effects(old, new, trial.has_chance, wished))
        wishes = tuple(
            WishResult(
                wish.name,
                wish.wanted,
                share,
                shares.get(wish),
                self.proofs.get(wish),
                self.reasons.get(wish),
            )
            for wish, share in self._shares(before).items()
        )
        return Tuning(
            world=trial.world,
            days=days,
            share=self.share,
            chance=trial.has_chance,
            wishes=wishes,
            edit=after.edit if after else self.best,
            seeds=after.seeds if after else self.seeds[:0],
            seed_with=next(self._lucky(after), None) if after else None,
            side_effects=tuple(effects),
            numerals=len(self.numerals),
            runs=self.allowance.used,
            stopped=stopped,
        )
