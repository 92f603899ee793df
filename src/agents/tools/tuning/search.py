"""Finds an edit that passes, and then makes it smaller.

Finding is a beam search, one numeral at a time, in which candidates race by successive halving.
If that fails, the rest of the runs go on mutations of the best. Nothing here depends on the clock.
"""

from __future__ import annotations

import math
import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from agents.tools.tuning.guidance import Leads, leads
from agents.tools.tuning.numerals import Numeral
from agents.tools.tuning.scoring import Edit, OutOfRuns, Scorer, edited, size

_RUNGS = (6, 18, 60)  # seeds in each round of a race
_BEAM = 3
#: How far to move a numeral, in multiples of its scale: first, and when that was not enough.
_COARSE, _FINE = (1, 4), (0.5, 0.25, 2, 0.1, 16, 100)
_MOST_RIVALS = 12  # numerals that are tried in place of one that works, where there is chance
_PATIENCE = 5  # rounds of mutations with none that is new


class EditSearch:
    """An edit passes if every wish is met in at least ``bar`` of the scorer's seeds."""

    def __init__(
        self,
        scorer: Scorer,
        numerals: Sequence[Numeral],
        most: int,
        bar: float,
        on_better: Callable[[Edit], None],
    ) -> None:
        self.scorer, self.numerals, self.most, self.bar = scorer, numerals, most, bar
        total = len(scorer.seeds)
        self._rungs = [*(n for n in _RUNGS if n < total), total]
        self._heat = 24 if total > 1 else 64  # candidates in one race
        #: The smallest that passes; or until one does, the one that came nearest.
        self.best: Edit = ()
        self.passes = False
        self._gains: dict[Edit, float] = {(): 0.0}
        self._leads: dict[Edit, Leads] = {}
        self._on_better = on_better
        scorer.on_scored = self._note

    def run(self) -> None:
        """It may be run again, with a higher ``bar``."""
        self.passes = False
        with suppress(OutOfRuns):
            self.scorer.run([()], self._rungs[:2][-1])
            for edit in list(self.scorer.merits):
                self._note(edit)
            self._find()
            before = None
            while self.passes and self.best != before:
                before = self.best
                self._shrink()
                self._undercut()

    def _note(self, edit: Edit) -> None:
        # The world as it is has been measured on more seeds, and falls short.
        is_smaller = not self.passes or size(edit) < size(self.best)
        if edit and is_smaller and self.scorer.verdict(edit, self.bar):
            self.best, self.passes = edit, True
            self._on_better(edit)

    # Finding

    def _find(self) -> None:
        allowance = self.scorer.allowance
        beam: list[Edit] = [()]
        for depth in range(min(self.most, len(self.numerals))):
            for number, base in enumerate(beam):
                # Half of what is left goes on each depth, shared among the beam.
                floor = allowance.left - allowance.left // (2 * (len(beam) - number))
                for heat in self._heats(base):
                    if self.passes or allowance.left < floor:
                        break
                    self._race(base, heat)
                if self.passes:
                    return
            beam = [edit for edit in self._leaders() if len(edit) > depth][:_BEAM]
        self._mutate()

    def _heats(self, base: Edit) -> Iterator[list[Edit]]:
        """The flips race by themselves, since one of them is so often enough."""
        flips, near, far = self._leads_of(base)
        moves = (
            (numeral, numeral.moved(way * by))
            for group in (near, far)
            for steps in (_COARSE, _FINE)
            for by in steps
            for numeral in group
            for way in (1, -1)
        )
        for group in flips, moves:
            edits = dict.fromkeys(edited(base, {numeral: value}) for numeral, value in group)
            yield from _batches((e for e in edits if e not in self.scorer.merits), self._heat)

    def _leads_of(self, base: Edit) -> Leads:
        if base not in self._leads:
            self._leads[base] = leads(self.scorer, self.numerals, base)
        return self._leads[base]

    def _race(self, base: Edit, edits: Sequence[Edit]) -> None:
        """Keep the best third at each round, of those that do better than ``base``."""
        scorer, alive = self.scorer, list(edits)
        for count in self._rungs[:-1] or self._rungs:
            scorer.run([(), base, *alive], count)
            merit = {edit: scorer.merit(edit, count, self.bar) for edit in ((), base, *alive)}
            alive = [e for e in alive if merit[e] > merit[base] or scorer.met(e) >= count]
            alive.sort(key=lambda edit: -merit[edit])
            if not alive:
                return
            finalists = alive
            alive = alive[: max(2, math.ceil(len(alive) / 3))]
        self._gains |= {edit: merit[edit] - merit[()] for edit in finalists}
        if not self.passes and (leader := self._leaders()[0]) != self.best:
            self.best = leader
            self._on_better(leader)
        for edit in alive:
            if not self.passes:
                self._settle([edit], probe=True)

    def _leaders(self) -> list[Edit]:
        """The best for each set of numerals, the best first."""
        ranked = sorted(self._gains, key=lambda edit: (-round(self._gains[edit], 9), size(edit)))
        found: dict[frozenset[Numeral], Edit] = {}
        for edit in ranked:
            found.setdefault(frozenset(dict(edit)), edit)
        return list(found.values())

    def _mutate(self) -> None:
        """For a narrow window, or changes that do nothing except together."""
        luck, stale = random.Random(0), 0
        while not self.passes and stale < _PATIENCE:
            parents = [*self._leaders()[:_BEAM], ()]
            near = self._leads_of(parents[0]).near
            children = (self._child(luck.choice(parents), near, luck) for _ in range(self._heat))
            fresh = [edit for edit in dict.fromkeys(children) if edit not in self.scorer.merits]
            stale = 0 if fresh else stale + 1
            self._race(parents[0], fresh)

    def _child(self, parent: Edit, near: Sequence[Numeral], luck: random.Random) -> Edit:
        values = dict(parent)
        for _ in range(luck.randint(1, self.most)):
            numeral = luck.choice(luck.choice([near, near, list(values), ()]) or self.numerals)
            change = luck.choice((1, -1)) * numeral.scale * 2 ** luck.uniform(-4, 4)
            values[numeral] = numeral.rounded(values.pop(numeral, numeral.value) + change)
        return edited((), dict(list(values.items())[-self.most :]))

    # Making it smaller

    def _settle(self, edits: Iterable[Edit], *, probe: bool = False) -> None:
        """Run each only until it is clear whether it passes."""
        edits = list(edits)
        for count in self._rungs:
            edits = [edit for edit in edits if edit and self.scorer.verdict(edit, self.bar) is None]
            self.scorer.run(edits, count, probe=probe)

    def _shrink(self) -> None:
        """Leave out each numeral that is not needed, and bisect the others."""
        self._settle(edited(self.best, {n: n.value}) for n, _ in self.best)
        for numeral in dict(self.best):
            short = numeral.value
            while (enough := dict(self.best).get(numeral)) is not None:
                middle = numeral.rounded((short + enough) / 2)
                if not min(short, enough) < middle < max(short, enough):
                    break
                edit = edited(self.best, {numeral: middle})
                self._settle([edit])
                if self.best != edit:
                    short = middle

    def _undercut(self) -> None:
        """Try each other numeral in the place of each, moved by just less."""
        best = self.best
        _, near, far = self._leads_of(())
        rivals = [*near, *far]
        if len(self._rungs) > 1:
            rivals = rivals[:_MOST_RIVALS]
        edits = (
            edited(
                best, {numeral: numeral.value, rival: _just_under(rival, way * numeral.size(value))}
            )
            for numeral, value in best
            for rival in rivals
            if rival is numeral or rival not in dict(best)
            for way in (1, -1)
        )
        for heat in _batches((edit for edit in edits if size(edit) < size(best)), self._heat // 4):
            self._settle(heat)
            if self.best != best:
                return


def _just_under(numeral: Numeral, by: float) -> float:
    value = numeral.value + by * numeral.scale * (1 - 1e-6)
    found = numeral.rounded(value, math.floor if by > 0 else math.ceil)
    return found if (found - numeral.value) * by > 0 else numeral.value


def _batches(edits: Iterator[Edit], length: int) -> Iterator[list[Edit]]:
    while batch := list(islice(edits, length)):
        yield batch
