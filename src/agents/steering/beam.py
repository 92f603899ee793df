"""The few branches that are kept at each mark, and what has been learnt of each beat."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from agents.steering.course import Course
from agents.steering.kept import SLIGHT, Kept, Stuck
from agents.steering.lessons import Lessons, Spoiler
from agents.steering.nearness import HOPELESS
from agents.steering.stretch import Branch

#: How often a beat must have failed before it is nudged itself; and before guesses are made for it.
LUCKY_TRIES, DIRECT_TRIES = 2, 3
#: What each counts against a branch, where a beat counts 1 for it.
_NUDGE, _RESEEDING, _TRY, _BLAME = 0.25, 0.001, 0.05, 0.05
#: One that is further than this behind the best is not gone on from.
_AS_GOOD = 0.02
_IN_VAIN = 7  # strides that a beat must wait for help, at least, before it is pressing
_KEPT = 8  # at each mark
_HEAVIEST = 6  # what a beat weighs, however often it has failed
_TOO_SOON = 0.3  # the share of a gain that counts as a loss, if the beat is postponed


class Postponement(NamedTuple):
    """Until when a beat should come no nearer than it was."""

    until: int
    far: float


class Beam:
    def __init__(self, course: Course, root: Branch) -> None:
        self._course = course
        self.at: list[list[Kept]] = [[Kept(root)], *([] for _ in course.marks[1:])]
        self.failures: Counter[int] = Counter()  # by beat
        #: The beats that have been put out of reach; and of those, by being had too soon.
        self.thrown_away: set[int] = set()
        self._squandered: set[int] = set()
        #: How many attempts have failed since any gave a new branch.
        self.barren = 0
        #: A beat whose distance is not heeded in this attempt, since it may lead to a dead end.
        self.doubted: int | None = None
        #: The beats that were made ready, and then spoilt while they waited.
        self.postponed: dict[int, Postponement] = {}
        #: Each with the earliest mark from which it has been seen to do harm.
        self._spoilers: dict[Spoiler, int] = {}
        self._threats: dict[Spoiler, None] = {}
        #: The beats whose time for help is running out.
        self._pressing: set[int] = set()
        #: Each branch's mark and levers, as a hash: a year's levers run to hundreds.
        self._seen: set[int] = set()
        #: For how long each branch's line was also that of a failure, summed over the failures.
        self._shared: dict[Kept, float] = {}

    def parents(self, mark: int, fresh: list[Kept]) -> list[Kept]:
        """The best of this attempt's own, since older lines that are ahead would crowd them out."""
        best = sorted(fresh or self.at[mark], key=self._priority)[:3]
        return [each for each in best if self._priority(each) <= self._priority(best[0]) + _AS_GOOD]

    def keep(self, mark: int, children: list[Kept]) -> list[Kept]:
        """Take in what came of the stretch from a mark. Returns the new, that can go on."""
        fresh = []
        for child in children:
            self._note_waiting(child)
            for spoiler in child.branch.spoilers:
                self._spoilers[spoiler] = min(mark, self._spoilers.get(spoiler, mark))
            key = hash(repr((mark, child.branch.levers)))  # a nudge's own hash omits its roles
            if key not in self._seen:  # with no luck, most are as before
                self._seen.add(key)
                self.barren = 0
                fresh += [child] if child.branch.waypoint else []
        self.at[mark + 1] = sorted(self.at[mark + 1] + fresh, key=self._priority)[:_KEPT]
        return fresh

    def note_failure(self, stuck: Stuck) -> None:
        self.barren += 1
        self._shared.clear()
        for kept in stuck.last.line():
            kept.note_failure(stuck.beat)
        # One that was never ready has had luck tried on it in every stretch on the way.
        self.failures[stuck.beat] += 2 if stuck.how == "unready" else 1
        if stuck.how == "thrown away":
            self.thrown_away.add(stuck.beat)
            deeds = {aim.casting for _, aim in self._course.aims[stuck.beat] if aim.action}
            # Of a beat that is no deed, there is no telling whether it came too soon.
            if not deeds or any(deed in deeds for _, deed in stuck.last.branch.spoilers):
                self._squandered.add(stuck.beat)

    def note_threats(self, threats: Iterable[Spoiler]) -> None:
        self._threats.update(dict.fromkeys(threats))

    def failed(self, times: int) -> frozenset[int]:
        """The beats that have failed so often. With no luck to try first, none need fail."""
        times -= 0 if self._course.trial.has_chance else LUCKY_TRIES
        beats = range(len(self._course.story.beats))
        return frozenset(beat for beat in beats if self.hardness(beat) >= times)

    def lessons(self, until: int) -> Lessons:
        due = (each for each, mark in self._spoilers.items() if self._course.marks[mark] <= until)
        return Lessons(self.failed(LUCKY_TRIES), tuple(due), tuple(self._threats))

    def hardness(self, beat: int) -> int:
        """How often it has failed; or if its time is running out, as good as failed."""
        return max(self.failures[beat], DIRECT_TRIES * (beat in self._pressing))

    def cost(self, branch: Branch) -> float:
        """A beat weighs more the oftener it has failed, and less the further off it was.

        That is as the stretch began, or to have one beat would make the rest weigh more.
        """
        cost = 0.0
        for index, far in enumerate(branch.distances[branch.done :], branch.done):
            weight = min(1 + self.hardness(index), _HEAVIEST)
            weight /= (1 + index - branch.done_before) ** 0.5
            if far == HOPELESS:
                cost += far * _HEAVIEST
            elif self.is_postponed(index, branch.t):
                least = self.postponed[index].far
                cost += weight * max(far, least + (least - far) * _TOO_SOON)
            elif index == self.doubted:
                cost += weight * (not branch.prospects[index].is_ready)
            elif index in self._squandered and self._course.is_far_off(index, branch.t):
                cost += math.exp(-far)  # one who is ready so early will not wait
            else:
                cost += weight * far
        levers = _NUDGE * len(branch.levers.nudges) + _RESEEDING * len(branch.levers.seeds)
        return cost + levers - branch.done

    def is_postponed(self, beat: int, now: int) -> bool:
        return beat in self.postponed and now <= self.postponed[beat].until

    def _note_waiting(self, child: Kept) -> None:
        """Luck has had its turn when half the time for help has gone by, and brought none."""
        assert child.parent
        before, after, course = child.parent.branch, child.branch, self._course
        for beat, ahead in enumerate(after.prospects[after.done :], after.done):
            if before.prospects[beat].is_ready:
                self._pressing.discard(beat)  # the beat itself has yet to be left to luck
            elif ahead.can_be_helped and ahead.far > before.distances[beat] - SLIGHT:
                since = child.waiting[beat] = child.parent.waiting.get(beat, before.t)
                wait = course.story.beats[beat].first - after.t
                if wait > 0 and after.t - since > max(wait - ahead.lead, _IN_VAIN * course.stride):
                    self._pressing.add(beat)

    def _priority(self, kept: Kept) -> float:
        blame = self._time_shared(kept) / max(kept.branch.t - self._course.start, 1)
        return self.cost(kept.branch) + _TRY * kept.tries + _BLAME * blame

    def _time_shared(self, kept: Kept) -> float:
        """They may have failed for what no distance shows, and their near kin will have it too."""
        unknown = [*takewhile(lambda each: each not in self._shared, kept.line())]
        for each in reversed(unknown):
            self._shared[each] = 0
            if parent := each.parent:
                length = each.branch.t - parent.branch.t
                self._shared[each] = self._shared[parent] + each.failures * length
        return self._shared[kept]
