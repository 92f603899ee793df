"""Runs edits on the search's seeds, all on the same ones, and keeps count of the work."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import fmean

from agents.history.setup import Setting
from agents.tools.sweep.findings import wilson
from agents.tools.sweep.trial import Tally
from agents.tools.sweep.workers import Progress, Stop, Workers
from agents.tools.tuning.numerals import Numeral
from agents.tools.tuning.wishes import Wish

#: New values for some numerals, in the order of the file.
Edit = tuple[tuple[Numeral, float], ...]


def edited(edit: Edit, changes: Mapping[Numeral, float]) -> Edit:
    values = dict(edit) | dict(changes)
    changed = (numeral for numeral, value in values.items() if value != numeral.value)
    return tuple((numeral, values[numeral]) for numeral in sorted(changed, key=_place))


def _place(numeral: Numeral) -> tuple[str, int, int]:
    return numeral.position.file, numeral.position.line, numeral.position.column


def size(edit: Edit) -> tuple[int, float]:
    """Fewer numerals is smaller, and then less change in proportion."""
    return len(edit), round(sum(numeral.size(value) for numeral, value in edit), 9)


def settings(edit: Edit) -> tuple[str, ...]:
    return tuple(str(Setting(p, value)) for numeral, value in edit for p in numeral.parameters)


class OutOfRuns(Exception):
    pass


class Stopped(Exception):
    def __init__(self, cause: Stop) -> None:
        self.cause = cause


class Allowance:
    """The runs that may be made. ``reserved`` are kept back from the search."""

    def __init__(self, runs: int, progress: Progress | None) -> None:
        self.runs = runs
        self.used = 0
        self.reserved = 0
        self._progress = progress

    @property
    def left(self) -> int:
        return self.runs - self.used - self.reserved

    def spend(self, runs: int) -> None:
        if runs > self.left:
            raise OutOfRuns
        self.used += runs

    def run(
        self,
        workers: Workers,
        cases: Sequence[tuple[tuple[str, ...], range]],
        *,
        probe: bool = True,
    ) -> list[Tally]:
        """Raises OutOfRuns before it begins, or Stopped."""
        before, progress = self.used, self._progress
        self.spend(sum(len(seeds) for _, seeds in cases))
        tell = progress and (lambda done, _: progress(before + done, self.runs))
        tallies, stopped = workers.run(cases, tell, probe=probe)
        if stopped:
            self.used = before + sum(map(len, tallies))
            raise Stopped(stopped)
        return tallies


class Scorer:
    """A run's merit for a wish is 1 if it is met, or else up to a half, by how near it came."""

    def __init__(
        self, workers: Workers, wishes: Sequence[Wish], seeds: range, allowance: Allowance
    ) -> None:
        self.workers, self.wishes, self.seeds, self.allowance = workers, wishes, seeds, allowance
        #: By edit, seed and wish.
        self.merits: dict[Edit, list[tuple[float, ...]]] = {}
        self.on_scored: Callable[[Edit], None] = lambda edit: None

    def setup(self, edit: Edit) -> tuple[str, ...]:
        return (*self.workers.trial.setup, *settings(edit))

    def run(self, edits: Iterable[Edit], count: int, *, probe: bool = True) -> None:
        """Bring each up to so many seeds. Raises OutOfRuns after those that there is room for."""
        wanted = {edit: self.seeds[self.count(edit) : count] for edit in edits}
        fitting, room = [], self.allowance.left
        for edit, seeds in wanted.items():
            room -= len(seeds)
            if seeds and room >= 0:
                fitting.append(edit)
        cases = [(self.setup(edit), wanted[edit]) for edit in fitting]
        tallies = self.allowance.run(self.workers, cases, probe=probe) if cases else []
        for edit, tally in zip(fitting, tallies, strict=True):
            self.merits.setdefault(edit, []).extend(self._merits(tally, s) for s in wanted[edit])
            self.on_scored(edit)
        if room < 0 and any(self.count(edit) < min(count, len(self.seeds)) for edit in wanted):
            raise OutOfRuns

    def count(self, edit: Edit) -> int:
        return len(self.merits.get(edit, ()))

    def met(self, edit: Edit) -> int:
        """In how many of its seeds the wish that does worst is met."""
        return min(column.count(1) for column in zip(*self.merits[edit], strict=True))

    def merit(self, edit: Edit, count: int, enough: float) -> float:
        """Over its first seeds. A wish gains little by being met more often than ``enough``."""
        means = map(fmean, zip(*self.merits[edit][:count], strict=True))
        ample = (1 + enough) / 2
        return fmean(min(mean, ample) + 0.1 * max(mean - ample, 0) for mean in means)

    def verdict(self, edit: Edit, bar: float) -> bool | None:
        """Whether every wish is met in that share of seeds; None until enough have been run."""
        if not (count := self.count(edit)):
            return None
        met = self.met(edit)
        if count >= len(self.seeds):
            return met / count >= bar
        low, high = wilson(met, count)
        return None if low < bar <= high else low >= bar

    def _merits(self, tally: Tally, seed: int) -> tuple[float, ...]:
        trial, gaps = self.workers.trial, tally.gaps.get(seed)

        def merit(index: int, wish: Wish) -> float:
            if seed not in tally.found:
                return 0.0
            if wish.is_met(trial, tally, seed):
                return 1.0
            if not wish.wanted:  # the later it happens, the nearer it is to not happening
                return (wish.first_time(trial, tally, seed) or 0) / trial.end / 2
            return (1 - gaps[index]) / 2 if gaps else 0.0

        return tuple(merit(*each) for each in enumerate(self.wishes))
