"""Where a search goes back to, when it is stuck."""

from __future__ import annotations

import math
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from agents.steering.beam import Beam, Postponement
from agents.steering.course import Course
from agents.steering.kept import GRAVE, SLIGHT, Kept, Stuck
from agents.steering.nearness import HOPELESS

_MOST_RELAPSES = 3
_TRUSTED = 6  # attempts, in which a beat has never been ready
#: How much it tells against going back to a mark that it is far back, as an exponent.
_THRIFT = 0.3
#: Where to go back to, by turns: to where the beat could first have come; a few stretches before
#: that; three times as far as last time; to where it was set back; to where it was helped, so that
#: the help may come later; to where the dice bore on it; or to where it moved most.
_TURNS = {
    "ready": (
        *("there", "there", "before", "there", "before", "lost", "further"),
        *("before", "there", "further", "before", "thrown"),
    ),
    "unready": ("lost", "later", "further", "thrown", "lost", "further", "decided", "there"),
    "thrown away": ("there", "lost", "further", "further", "decided"),
}


class Retreat:
    def __init__(self, course: Course, beam: Beam) -> None:
        self._course, self._beam = course, beam
        #: Where it last went back to, if that was for new dice; and for which beat's sake.
        self.to_rethrow: tuple[Kept, int] | None = None
        #: By beat, how far it last went back.
        self._back: dict[int, int] = defaultdict(int)
        self._turns: Counter[tuple[int, str]] = Counter()
        self._returns: Counter[tuple[int, int]] = Counter()  # by beat, and when it was set back
        self._furthest: Stuck | None = None
        self._relapses = 0
        #: By beat and mark, the most that the stretch from there has moved it, either way.
        self._swings: dict[int, dict[int, float]] = defaultdict(dict)

    def note_swings(self, mark: int, children: Iterable[Kept]) -> None:
        for child in children:
            assert child.parent
            before, after = child.parent.branch.distances, child.branch.distances
            for beat in range(child.branch.done, len(after)):
                if HOPELESS not in (before[beat], after[beat]):
                    swings = self._swings[beat]
                    swings[mark] = max(swings.get(mark, 0), abs(after[beat] - before[beat]))

    def back_up(self, stuck: Stuck) -> int:
        """The mark to go on from."""
        stuck, marks = self._worth_working_on(stuck), self._course.marks
        self.to_rethrow, turn = None, self._next_turn(stuck)
        setbacks = dict(_setbacks(stuck))
        if turn == "decided":
            self._beam.postponed.pop(stuck.beat, None)
        if turn == "later":
            if (mark := self._postpone(stuck, _worst(setbacks))) is not None:
                return mark
            turn = "further"
        if stuck.how == "unready" and (worst := _worst(setbacks)):
            self._beam.note_threats(e for e in worst.branch.spoilers if e.beat == stuck.beat)
            if turn == "further" and setbacks[worst] >= GRAVE:
                stuck = stuck._replace(t=worst.branch.t)
        if turn == "lost":
            kept = _worst(self._unmended(setbacks, stuck.beat))
            if kept and not _ran_out_of_time(kept, stuck.beat):
                assert kept.parent
                self._returns[stuck.beat, kept.parent.branch.t] += 1
                return marks.index(kept.parent.branch.t)
            turn = "decided" if stuck.how == "ready" else "further"
        if turn == "further" and stuck.how == "unready" and _rests_on_luck(stuck):
            turn = "thrown"
        if turn == "thrown" and (kept := self._where_it_was_thrown(stuck)):
            assert kept.parent
            self.to_rethrow = kept, stuck.beat
            return marks.index(kept.parent.branch.t)
        mark = max(bisect_right(marks, stuck.t - self._how_far(stuck, turn)) - 1, 0)
        if turn in ("thrown", "decided"):
            mark = self._where_it_was_decided(stuck, mark)
        return next(index for index in range(mark, -1, -1) if self._beam.at[index])

    def _postpone(self, stuck: Stuck, spoilt: Kept | None) -> int | None:
        """If help was undone, have it so late that it keeps. Returns the mark before it came."""
        beat, course = stuck.beat, self._course
        if not (spoilt and spoilt.parent and spoilt.is_blamed_for(beat)):
            return None
        helps = (e for e in spoilt.parent.line() if e.parent and e.setback(beat) <= -GRAVE)
        if not ((helped := next(helps, None)) and helped.parent):
            return None
        before = helped.parent.branch
        if not before.prospects[beat].can_be_helped or HOPELESS in before.distances:
            return None
        kept_for = spoilt.parent.branch.t - before.t
        until = course.story.beats[beat].first - max(kept_for, before.prospects[beat].lead * 2)
        self._beam.postponed[beat] = Postponement(until, before.distances[beat])
        return course.marks.index(before.t)

    def _next_turn(self, stuck: Stuck) -> str:
        turns, taken = _TURNS[stuck.how], self._turns[stuck.beat, stuck.how]
        self._turns[stuck.beat, stuck.how] += 1
        tries = self._turns[stuck.beat, "unready"]
        self._beam.doubted = stuck.beat if tries > _TRUSTED and tries % 2 else None
        return turns[taken % len(turns)]

    def _how_far(self, stuck: Stuck, turn: str) -> int:
        stride = self._course.stride
        if turn != "further":
            return 6 * stride if turn == "before" else 0
        last, span = self._back[stuck.beat], stuck.t - self._course.start
        # What takes several deeds is not made good in the last few days.
        least = span // (6 if stuck.last.branch.prospects[stuck.beat].is_gradual else 27)
        self._back[stuck.beat] = 3 * (last if 0 < last < span else max(stride, least))
        return self._back[stuck.beat]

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

    def _unmended(self, setbacks: dict[Kept, float], beat: int) -> dict[Kept, float]:
        """A setback counts half as much for each time that it has been gone back for."""
        return {
            kept: size * 0.5 ** self._returns[beat, kept.parent.branch.t]
            for kept, size in setbacks.items()
            if kept.parent
        }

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


def _setbacks(stuck: Stuck) -> Iterator[tuple[Kept, float]]:
    """By how much each stretch of its line set the beat back, less what was made good later."""
    nearest = math.inf
    for kept in stuck.last.line():
        if kept.parent and kept.branch.t <= stuck.t:
            nearest = min(nearest, kept.branch.distances[stuck.beat])
            yield kept, nearest - kept.parent.branch.distances[stuck.beat]


def _ran_out_of_time(kept: Kept, beat: int) -> bool:
    """Whether all that set it back was that it had waited so long, which one stretch won't mend."""
    assert kept.parent
    had_waited = beat in kept.parent.waiting
    return had_waited and kept.branch.prospects[beat].is_late and not kept.is_blamed_for(beat)


def _rests_on_luck(stuck: Stuck) -> bool:
    """Whether it has come no nearer since the dice first bore on it, and those are untried."""
    thrown = [each for each in stuck.last.line() if stuck.beat in each.branch.luck_bore_on]
    if not thrown or thrown[-1].rethrown:
        return False
    then, now = (each.branch.distances[stuck.beat] for each in (thrown[-1], stuck.last))
    return abs(now - then) < SLIGHT


def _worst(setbacks: dict[Kept, float]) -> Kept | None:
    kept = max(setbacks, key=setbacks.__getitem__, default=None)
    return kept if kept and setbacks[kept] >= SLIGHT else None
