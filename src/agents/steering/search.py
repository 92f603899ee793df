"""A beam search over stretches of the story, which backs up when it is stuck.

At each mark it keeps the few branches that have had most beats and stand nearest to the rest. Every
choice is by counts and hashes, so the result is the same on any workers.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from agents.steering.beam import DIRECT_TRIES, Beam
from agents.steering.course import Course
from agents.steering.kept import Kept, Stuck
from agents.steering.nearness import HOPELESS
from agents.steering.retreat import Retreat
from agents.steering.stretch import Branch, Order
from agents.steering.variations import Try, Variations, with_a_nudge_barred
from agents.steering.width import width_of

_ROUND = 4  # ways that are lived at once, before it is seen whether more are wanted
_PATIENCE = 12  # attempts
_REGARDLESS, _IN_DOUBT = 8, 3  # one attempt in so many
_STALL = 1 / 7  # of the story


class Search:
    def __init__(
        self,
        course: Course,
        root: Branch,
        seed: int,
        effort: float,
        live_each: Callable[[list[Order]], list[Branch]],
        on_step: Callable[[Search], None],
    ) -> None:
        """``effort`` is in seconds of story."""
        self._course, self._effort = course, effort
        self._live_each, self._on_step = live_each, on_step
        self._beam = Beam(course, root)
        self._retreat = Retreat(course, self._beam)
        self._variations = Variations(course, self._beam, seed)
        #: The first attempt is the story as it goes by itself, which may be all that is needed.
        self._is_plain = True
        self._attempts = 0
        self.lived = 0
        #: The one that has got furthest.
        self.best = root

    @property
    def is_done(self) -> bool:
        return self.best.done == len(self._course.story.beats)

    def run(self) -> None:
        """Until the story has happened, the effort is spent, or there is nothing new to try."""
        if not (self.best.waypoint and self._attempt(0)):
            return
        if not (self._course.trial.has_chance or self._course.slack):
            return
        mark, self._is_plain = 0, False
        while self._beam.barren < _PATIENCE and (stuck := self._attempt(mark)):
            self._beam.note_failure(stuck)
            mark = self._retreat.back_up(stuck)

    def _attempt(self, first: int) -> Stuck | None:
        """From a mark on. None if the search is over."""
        beam, marks = self._beam, self._course.marks
        self._attempts += 1
        # Now and then it goes on regardless: a `must` may yet bring about what looks hopeless.
        gives_up = not self._is_plain and self._attempts % _REGARDLESS != 0
        fresh: list[Kept] = []
        furthest = beam.at[first][0]
        mark = first
        while mark < len(marks) - 1:
            fresh, children = self._live(mark, fresh)
            if self.is_done or not children:
                return None
            furthest = max([furthest, *children], key=self._reach)
            ahead = [each.branch.distances for each in children if each.branch.waypoint]
            last = max(children, key=self._reach)
            is_passed_over = furthest.branch.done > last.branch.done and not furthest.tries
            if not ahead and is_passed_over and furthest.branch.waypoint:
                # It had the beat at too high a price, it seemed; but the rest never had it at all.
                mark, fresh = marks.index(furthest.branch.t), [furthest]
                continue
            if not ahead:
                break
            if gives_up and all(HOPELESS in each for each in ahead):
                return Stuck(ahead[0].index(HOPELESS), marks[mark], "thrown away", last)
            if gives_up and (lost := self._as_good_as_lost(mark + 1, children)) is not None:
                return Stuck(lost, marks[mark + 1], "unready", last)
            if gives_up and self._has_stalled(furthest.branch, marks[mark + 1]):
                break
            mark += 1
        branch = furthest.branch
        opens = branch.opens(self._course)
        if branch.is_ready and not branch.prospects[branch.done].is_far_apart:
            return Stuck(branch.done, opens, "ready", furthest)
        opens = min(self._course.awaited(branch.done, opens), default=opens)
        return Stuck(branch.done, opens, "unready", furthest)

    def _reach(self, kept: Kept) -> tuple[float, ...]:
        """To have been near a beat counts only while it could come."""
        branch, course = kept.branch, self._course
        is_in_time = branch.t <= course.story.deadline(branch.done)
        return branch.done, min(branch.t, branch.opens(course)), is_in_time, *_progress(branch)

    def _as_good_as_lost(self, mark: int, children: list[Kept]) -> int | None:
        """A beat that all have spoilt, or that none has left time for.

        Both are guesses. After a few failures, it is now and then late only beside a line that was
        not.
        """
        beam, going = self._beam, [each for each in children if each.branch.waypoint]
        for beat in range(len(self._course.story.beats)):
            is_new = beam.failures[beat] < DIRECT_TRIES
            if is_new and all(each.has_spoilt(beat) for each in going):
                return beat
            beside = beam.at[0 if is_new or self._attempts % _IN_DOUBT else mark]
            if _all_late(going, beat) and not _all_late(beside, beat):
                return beat
        return None

    def _has_stalled(self, furthest: Branch, now: int) -> bool:
        """Whether the next beat has long been due, and come no nearer. Failures add patience."""
        course, beat = self._course, furthest.done
        patience = (course.trial.end - course.start) * _STALL * (1 + self._beam.failures[beat] / 3)
        opens = furthest.opens(course)
        since = max(furthest.t, opens, *course.awaited(beat, opens))
        return not furthest.is_ready and now - since > patience

    def _live(self, mark: int, fresh: list[Kept]) -> tuple[list[Kept], list[Kept]]:
        """One stretch, in rounds, for as long as more ways of living it seem worth the effort.

        Returns the branches that are new and can go on, and all that there were.
        """
        begin, until = self._course.marks[mark : mark + 2]
        made: list[Kept] = []
        all_made: list[Kept] = []
        pruned: set[Kept] = set()
        while not self.is_done and self.lived + until - begin <= self._effort:
            affordable = int((self._effort - self.lived) // (until - begin))
            if not (tries := self._next_round(mark, fresh, all_made, affordable)):
                best = min(made, key=lambda each: self._beam.cost(each.branch), default=None)
                if best is None or best in pruned or not best.new_nudges:
                    break
                pruned.add(best)
                tries = [*islice(with_a_nudge_barred(best), affordable)]
            born = self._born_of(tries, until)
            self._retreat.note_swings(mark, born)
            made += self._beam.keep(mark, born)
            all_made += born
            self.lived += (until - begin) * len(born)
            self.best = max([self.best, *(each.branch for each in born)], key=_progress)
            self._on_step(self)
        return made, all_made

    def _next_round(
        self, mark: int, fresh: list[Kept], children: list[Kept], most: int
    ) -> list[Try]:
        parents, width = self._beam.parents(mark, fresh), 1
        if not self._is_plain:
            branches = [each.branch for each in children]
            width = width_of(self._course, self._beam, mark, parents[0].branch, branches)
        if width <= len(children):
            return []
        if self._retreat.to_rethrow:
            (kept, beat), self._retreat.to_rethrow = self._retreat.to_rethrow, None
            return [self._variations.rethrown(kept, beat) for _ in range(min(_ROUND, most))]
        count = min(width - len(children), _ROUND, most)
        return [*self._variations.tries(parents, count, self._is_plain)]

    def _born_of(self, tries: list[Try], until: int) -> list[Kept]:
        lessons = self._beam.lessons(until)
        orders = [Order(parent.branch, way, until, lessons) for parent, way in tries]
        branches = self._live_each(orders)
        return [Kept(branch, *each) for branch, each in zip(branches, tries, strict=True)]


def _all_late(lines: list[Kept], beat: int) -> bool:
    return all(each.branch.prospects[beat].is_late for each in lines)


def _progress(branch: Branch) -> tuple[int, float, int]:
    """Of those that have had as many beats, the nearest to the next; of those, the least nudged."""
    far = branch.distances[branch.done] if branch.distances else 0.0
    return branch.done, -far, -len(branch.levers.nudges)
