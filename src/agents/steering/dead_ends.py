"""Which helpers lead nowhere, by relaxed reachability from the state as a run opens.

To name the day would schedule a wedding. But it takes a proposal, which has scheduled one already;
and for a brother and sister there can be no proposal at all.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

from agents.steering.aims import Aim, Casting, Clause
from agents.steering.clauses import Clauses
from agents.steering.readiness import Readiness
from agents.steering.rehearsal import Rehearsal
from agents.tools.misses.distance import is_graded

_MOST_TRIED = 100  # deeds, after which it has the benefit of the doubt
_MOST_REHEARSED = 20  # for one clause


class DeadEnds:
    def __init__(
        self,
        readiness: Readiness,
        rehearsal: Rehearsal,
        clauses: Clauses,
        aim: Callable[[Casting], Aim],
    ) -> None:
        self._readiness, self._rehearsal = readiness, rehearsal
        self._clauses, self._aim = clauses, aim
        self._needs: dict[Casting, list[list[Casting]]] = {}

    def can_come_before(self, deed: Casting, others: Iterable[Casting]) -> bool:
        """Whether it could ever be done, if none of the ``others`` had been."""
        barred, reached = {*others} - {deed}, set[Casting]()
        tried: set[Casting] = set()

        def is_reached(each: Casting) -> bool:
            if each not in reached and each not in barred and each not in tried:
                tried.add(each)
                are_met = (any(map(is_reached, ways)) for ways in self._needs_of(each))
                if len(tried) > _MOST_TRIED or all(are_met):
                    reached.add(each)
            return each in reached

        while True:  # one that failed for being part of a cycle may have been reached since
            known = len(reached)
            if is_reached(deed) or len(reached) == known:
                return deed in reached
            tried.clear()

    def _needs_of(self, deed: Casting) -> list[list[Casting]]:
        """For each clause that it lacks, the deeds of which any might do."""
        if deed not in self._needs:
            aim, readiness = self._aim(deed), self._readiness
            may_be_refused = aim.action and aim.action.goal.refused  # and that may help too
            clauses = aim.own_clauses if may_be_refused else aim.clauses
            lacks = [each for each in clauses if readiness.gap(aim, each)]
            if any(readiness.is_hopeless(aim, each, math.inf) for each in lacks):
                self._needs[deed] = [[]]  # nothing will do
            else:
                forced = (e for e in lacks if e.has_writers and e not in self._clauses.unforced)
                self._needs[deed] = [self._ways_to(aim, each) for each in forced]
        return self._needs[deed]

    def _ways_to(self, aim: Aim, clause: Clause) -> list[Casting]:
        """Any proposal of his gives him a betrothed, but only one makes it her."""
        writers, option = [*self._clauses.writers[clause]], self._readiness.option(aim)
        if not clause.expr or is_graded(clause.expr) or len(writers) > _MOST_REHEARSED:
            return writers
        proven = [e for e in writers if self._rehearsal.gain(self._aim(e), option, clause) > 0]
        return proven or writers
