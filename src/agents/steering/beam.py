"""The few branches that are kept at each mark, and what has been learnt of each beat."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from agents.deciding.nudging import Nudge
from agents.scheduling.players import Cue
from agents.steering.course import Course, Levers
from agents.steering.lessons import Lessons, Spoiler
from agents.steering.nearness import HOPELESS
from agents.steering.stretch import Branch, Variation

#: What each counts against a branch, where a beat counts 1 for it.
_NUDGE, _RESEEDING, _TRY = 0.25, 0.001, 0.05
#: One that is further than this behind the best is not gone on from.
_AS_GOOD = 0.02
_MOST_RELAPSES = 3
_TRUSTED = 6  # attempts, in which a beat has never been ready
#: The least setback that is gone back for, and one that nothing after it is likely to mend.
_SETBACK, _GRAVE = 0.04, 0.15
_SPOILT = 0.6  # a setback that is not gone on from, at first
#: A beat that has been in want of help for so many strides may count as so many failures.
_IN_VAIN, _PRESSING = 7, 3
_KEPT = 8  # at each mark
_HEAVIEST = 6  # what a beat weighs, however often it has failed
#: How much it tells against going back to a mark that it is far back, as an exponent.
_THRIFT = 0.3
#: Where to go back to, by turns: to where the beat could first have come; a few stretches before
#: that; three times as far as last time; to where it was set back; to where the dice bore on it; or
#: to where it moved most.
_TURNS = {
    "ready": ("there", "there", "before", "there", "before", "lost", "further")
    + ("before", "there", "further", "before", "thrown"),
    "unready": ("lost", "further", "further", "thrown", "lost", "further", "decided", "there"),
    "thrown away": ("there", "lost", "further", "further", "decided"),
}


@dataclass(eq=False)
class Kept:
    branch: Branch
    #: What it came of, and how.
    parent: Kept | None = None
    variation: Variation | None = None
    #: How many times it has been gone on from, each of which came to nothing but for the last.
    tries: int = 0
    #: How many times the stretch that led to it has been lived again, with new dice.
    rethrown: int = 0
    #: By beat, since when it could have been helped, and has come no nearer.
    waiting: dict[int, int] = field(default_factory=dict)

    @property
    def new_nudges(self) -> tuple[tuple[Cue, Nudge], ...]:
        assert self.parent
        return self.branch.levers.nudges[len(self.parent.branch.levers.nudges) :]

    def setback(self, beat: int) -> float:
        """How much further off its stretch has left a beat."""
        assert self.parent
        return self.branch.distances[beat] - self.parent.branch.distances[beat]

    def has_spoilt(self, beat: int) -> bool:
        is_blamed = any(each.beat == beat for each in self.branch.spoilers)
        return is_blamed and self.setback(beat) >= _SPOILT

    def line(self) -> Iterator[Kept]:
        """Back to the start."""
        kept: Kept | None = self
        while kept:
            yield kept
            kept = kept.parent


class Stuck(NamedTuple):
    beat: int
    #: From when it could have come; or, if it has been thrown away, when it was last in reach.
    t: int
    how: Literal["ready", "unready", "thrown away"]
    #: The last that was kept, of the line that got furthest.
    last: Kept


class Beam:
    def __init__(self, course: Course, root: Branch) -> None:
        self._course = course
        self.at: list[list[Kept]] = [[Kept(root)], *([] for _ in course.marks[1:])]
        self.failures: Counter[int] = Counter()  # by beat
        #: The last beat that has been thrown away, by something done too soon for the outline.
        self.squandered = -1
        #: How many attempts have failed since any gave a new branch.
        self.barren = 0
        #: By beat, how far it last went back.
        self._back: dict[int, int] = defaultdict(int)
        self._turns: Counter[tuple[int, str]] = Counter()
        self._returns: Counter[tuple[int, int]] = Counter()  # by beat, and when it was set back
        #: Where it last went back to, if that was for new dice; and for which beat's sake.
        self.to_rethrow: tuple[Kept, int] | None = None
        self._furthest: Stuck | None = None
        self._relapses = 0
        #: A beat whose distance is not heeded in this attempt, since it may lead to a dead end.
        self._doubted: int | None = None
        #: Each with the earliest mark from which it has been seen to do harm.
        self._spoilers: dict[Spoiler, int] = {}
        self._threats: dict[Spoiler, None] = {}
        self._pressing: set[int] = set()
        self._seen: set[tuple[int, Levers]] = set()
        #: By beat and mark, the most that the stretch from there has moved it, either way.
        self._swings: dict[int, dict[int, float]] = defaultdict(dict)

    def parents(self, mark: int, fresh: list[Kept]) -> list[Kept]:
        """The best of this attempt's own, since older lines that are ahead would crowd them out."""
        best = sorted(fresh or self.at[mark], key=self._priority)[:3]
        return [each for each in best if self._priority(each) <= self._priority(best[0]) + _AS_GOOD]

    def keep(self, mark: int, children: list[Kept]) -> list[Kept]:
        """Take in what came of the stretch from a mark. Returns the new, that can go on."""
        fresh = []
        for child in children:
            assert child.parent
            self._note_swings(mark, child.parent.branch, child.branch)
            self._note_waiting(child)
            for spoiler in child.branch.spoilers:
                self._spoilers[spoiler] = min(mark, self._spoilers.get(spoiler, mark))
            if (mark, child.branch.levers) not in self._seen:  # with no luck, most are as before
                self._seen.add((mark, child.branch.levers))
                self.barren = 0
                fresh += [child] if child.branch.waypoint else []
        self.at[mark + 1] = sorted(self.at[mark + 1] + fresh, key=self._priority)[:_KEPT]
        return fresh

    def lessons(self, hard: frozenset[int], until: int) -> Lessons:
        due = (each for each, mark in self._spoilers.items() if self._course.marks[mark] <= until)
        return Lessons(hard, tuple(due), tuple(self._threats))

    def hardness(self, beat: int) -> int:
        """How often it has failed; or if its time is running out, as good as failed."""
        return max(self.failures[beat], _PRESSING * (beat in self._pressing))

    def cost(self, branch: Branch) -> float:
        """A beat weighs less the further off it is, and more the oftener it has failed."""
        cost = 0.0
        for index, far in enumerate(branch.distances[branch.done :], branch.done):
            weight = min(1 + self.hardness(index), _HEAVIEST) / (1 + index - branch.done) ** 0.5
            if far == HOPELESS:
                cost += far * _HEAVIEST
            elif index == self._doubted:
                cost += weight * (not branch.prospects[index].is_ready)
            elif index <= self.squandered and self._course.is_far_off(index, branch.t):
                cost += math.exp(-far)  # one who is ready so early will not wait
            else:
                cost += weight * far
        levers = _NUDGE * len(branch.levers.nudges) + _RESEEDING * len(branch.levers.seeds)
        return cost + levers - branch.done

    def back_up(self, stuck: Stuck) -> int:
        """The mark to go on from."""
        self.barren += 1
        # One that was never ready has had luck tried on it in every stretch on the way.
        self.failures[stuck.beat] += 2 if stuck.how == "unready" else 1
        if stuck.how == "thrown away":
            self.squandered = max(self.squandered, stuck.beat)
        stuck = self._worth_working_on(stuck)
        self.to_rethrow = None
        course, turns = self._course, _TURNS[stuck.how]
        turn = turns[self._turns[stuck.beat, stuck.how] % len(turns)]
        self._turns[stuck.beat, stuck.how] += 1
        tries = self._turns[stuck.beat, "unready"]
        self._doubted = stuck.beat if tries > _TRUSTED and tries % 2 else None
        if stuck.how == "unready" and (worst := self._where_it_was_lost(stuck, Kept.setback)):
            spoilers = (each for each in worst.branch.spoilers if each.beat == stuck.beat)
            self._threats.update(dict.fromkeys(spoilers))
            if turn == "further" and worst.setback(stuck.beat) >= _GRAVE:
                stuck = stuck._replace(t=worst.branch.t)
        if turn == "lost":
            if kept := self._where_it_was_lost(stuck, self._unmended):
                assert kept.parent
                self._returns[stuck.beat, kept.parent.branch.t] += 1
                return course.marks.index(kept.parent.branch.t)
            turn = "decided" if stuck.how == "ready" else "further"
        back = 6 * course.stride if turn == "before" else 0
        if turn == "further":
            last = self._back[stuck.beat]
            span = stuck.t - course.start
            # What takes several deeds is not made good in the last few days.
            least = span // (6 if stuck.last.branch.prospects[stuck.beat].is_gradual else 27)
            back = 3 * (last if 0 < last < span else max(course.stride, least))
            self._back[stuck.beat] = back
        mark = max(bisect_right(course.marks, stuck.t - back) - 1, 0)
        if turn == "thrown" and (kept := self._where_it_was_thrown(stuck)):
            assert kept.parent
            self.to_rethrow = kept, stuck.beat
            return course.marks.index(kept.parent.branch.t)
        if turn in ("thrown", "decided"):
            mark = self._where_it_was_decided(stuck, mark)
        return next(index for index in range(mark, -1, -1) if self.at[index])

    def _worth_working_on(self, stuck: Stuck) -> Stuck:
        """Having gone back, it may stick at a beat that it once had. That gets only a few tries."""
        furthest = self._furthest
        if furthest is None or stuck.t >= furthest.t or stuck.beat >= furthest.beat:
            self._furthest, self._relapses = stuck, 0
            return stuck
        self._relapses += 1
        if self._relapses <= _MOST_RELAPSES:
            return stuck
        self._relapses = 0
        swings = self._swings[furthest.beat]
        for mark in (each for each in swings if self._course.marks[each] <= stuck.t):
            swings[mark] /= 2
        return furthest

    def _where_it_was_lost(
        self, stuck: Stuck, setback: Callable[[Kept, int], float]
    ) -> Kept | None:
        """Where on its own line the beat was set back most, if it was."""
        line = (each for each in stuck.last.line() if each.parent and each.branch.t <= stuck.t)
        kept = max(line, key=lambda each: setback(each, stuck.beat), default=None)
        return kept if kept and setback(kept, stuck.beat) >= _SETBACK else None

    def _unmended(self, kept: Kept, beat: int) -> float:
        """A setback counts half as much for each time that it has been gone back for."""
        assert kept.parent
        return kept.setback(beat) * 0.5 ** self._returns[beat, kept.parent.branch.t]

    def _where_it_was_thrown(self, stuck: Stuck) -> Kept | None:
        """Where on its own line luck bore on the beat: the first that is least tried."""
        line = (each for each in stuck.last.line() if stuck.beat in each.branch.luck_bore_on)
        kept = min(line, key=lambda each: (each.rethrown, each.branch.t), default=None)
        if kept:
            kept.rethrown += 1
        return kept

    def _where_it_was_decided(self, stuck: Stuck, before: int) -> int:
        """Each time that a mark is chosen, it is half as likely a place."""
        swings, marks = self._swings[stuck.beat], self._course.marks
        if not (earlier := [mark for mark in swings if mark < before]):
            return before
        mark = max(earlier, key=lambda mark: swings[mark] / (stuck.t - marks[mark]) ** _THRIFT)
        swings[mark] /= 2
        return mark

    def _note_swings(self, mark: int, parent: Branch, child: Branch) -> None:
        for beat in range(child.done, len(child.distances)):
            before, after = parent.distances[beat], child.distances[beat]
            if HOPELESS not in (before, after):
                swings = self._swings[beat]
                swings[mark] = max(swings.get(mark, 0), abs(after - before))

    def _note_waiting(self, child: Kept) -> None:
        """Luck has had its turn when half the time for help has gone by, and brought none."""
        assert child.parent
        before, after, course = child.parent.branch, child.branch, self._course
        for beat, ahead in enumerate(after.prospects[after.done :], after.done):
            if before.prospects[beat].is_ready:
                self._pressing.discard(beat)  # the beat itself has yet to be left to luck
            elif ahead.can_be_helped and ahead.far > before.distances[beat] - _SETBACK:
                since = child.waiting[beat] = child.parent.waiting.get(beat, before.t)
                left = course.story.beats[beat].first - ahead.lead - after.t
                if course.story.beats[beat].first > after.t and after.t - since > max(
                    left, _IN_VAIN * course.stride
                ):
                    self._pressing.add(beat)

    def _priority(self, kept: Kept) -> float:
        return self.cost(kept.branch) + _TRY * kept.tries
