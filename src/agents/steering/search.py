"""A beam search over stretches of the story, which backs up when it is stuck.

At each mark it keeps the few branches that have had most beats and stand nearest to the rest. Every
choice is by counts and hashes, so the result is the same on any workers.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from itertools import cycle, islice
from statistics import mean

from agents.state import luck
from agents.steering.beam import Beam, Kept, Stuck
from agents.steering.course import Course, new_seed
from agents.steering.nearness import HOPELESS
from agents.steering.nudger import Tactic
from agents.steering.stretch import Branch, Order, Variation, live
from agents.tools.sweep.workers import Parcel, do_each

#: How many ways a stretch is lived: at least, near a beat that has never failed, and at most.
_NARROWEST, _USUAL, _WIDEST = 2, 4, 32
#: It is lived one more way for each so much that the best way beats the mean, up to a limit.
_WORTH_A_TRY, _MOST_AT_STAKE = 0.02, 0.2
_ROUND = 4  # ways that are lived at once, before it is seen whether more are wanted
#: How often a beat must have failed before it is nudged itself; and before guesses are made for it.
_LUCKY_TRIES, _DIRECT_TRIES = 2, 3
_PATIENCE = 12  # attempts
_GRADUAL_ODDS = 0.7  # that a beat which takes several deeds is served, however far off it is
_STALL = 1 / 7  # of the story
_NEAR = 3  # strides
#: By whether the next beat is ready, and near.
_TACTICS = {
    True: (*[Tactic.MEET] * 6, *Tactic),
    False: (*[Tactic.HELP] * 4, *Tactic),
}

#: A branch, and some ways to go on from it.
_Batch = tuple[Kept, tuple[Variation, ...]]


class Search:
    def __init__(
        self,
        course: Course,
        root: Branch,
        seed: int,
        effort: float,
        executor: Executor | None,
        on_step: Callable[[Search], None],
    ) -> None:
        """``effort`` is in seconds of story."""
        self._course, self._seed, self._effort = course, seed, effort
        self._executor, self._parcel, self._on_step = executor, Parcel(course), on_step
        self._beam = Beam(course, root)
        #: The first attempt is the story as it goes by itself, which may be all that is needed.
        self._is_plain = True
        self._draws = 0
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
            mark = self._beam.back_up(stuck)

    def _attempt(self, first: int) -> Stuck | None:
        """From a mark on. None if the search is over."""
        beam, marks = self._beam, self._course.marks
        # Now and then it goes on regardless: a `must` may yet bring about what looks hopeless.
        gives_up = not self._is_plain and beam.failures.total() % 8 < 7
        fresh: list[Kept] = []
        furthest = beam.at[first][0]
        mark = first
        while mark < len(marks) - 1:
            fresh, children = self._live(mark, fresh)
            if self.is_done or not children:
                return None
            furthest = max([furthest, *children], key=self._reach)
            ahead = [each.branch.distances for each in children if each.branch.waypoint]
            if not ahead and furthest.branch.waypoint and not furthest.tries:
                # It had the beat at too high a price, it seemed; but the rest never had it at all.
                mark, fresh = marks.index(furthest.branch.t), [furthest]
                continue
            if not ahead:
                break
            if gives_up and all(HOPELESS in each for each in ahead):
                return Stuck(ahead[0].index(HOPELESS), marks[mark], "thrown away", furthest)
            if gives_up and (lost := self._as_good_as_lost(children)) is not None:
                return Stuck(lost, marks[mark + 1], "unready", max(children, key=self._reach))
            if gives_up and self._has_stalled(furthest.branch, marks[mark + 1]):
                break
            mark += 1
        branch = furthest.branch
        opens = self._opens(branch)
        if not branch.is_ready:
            opens = min(self._course.awaited(branch.done, opens), default=opens)
        return Stuck(branch.done, opens, "ready" if branch.is_ready else "unready", furthest)

    def _reach(self, kept: Kept) -> tuple[float, ...]:
        """To have been near a beat counts only once it could come."""
        branch = kept.branch
        return branch.done, min(branch.t, self._opens(branch)), *_progress(branch)

    def _opens(self, branch: Branch) -> int:
        """From when its next beat could come."""
        return max(self._course.story.beats[branch.done].first, branch.since)

    def _as_good_as_lost(self, children: list[Kept]) -> int | None:
        """A beat that none has left time for; or, the first few times, that all have spoilt."""
        going = [each for each in children if each.branch.waypoint]
        for beat, at_first in enumerate(self._beam.at[0][0].branch.prospects):
            if not at_first.is_late and all(each.branch.prospects[beat].is_late for each in going):
                return beat
            if self._beam.failures[beat] < _DIRECT_TRIES and all(e.has_spoilt(beat) for e in going):
                return beat
        return None

    def _has_stalled(self, furthest: Branch, now: int) -> bool:
        """Whether the next beat has long been due, and come no nearer. Failures add patience."""
        course, beat = self._course, furthest.done
        patience = (course.trial.end - course.start) * _STALL * (1 + self._beam.failures[beat] / 3)
        opens = self._opens(furthest)
        since = max(furthest.t, opens, *course.awaited(beat, opens))
        return not furthest.is_ready and now - since > patience

    def _live(self, mark: int, fresh: list[Kept]) -> tuple[list[Kept], list[Kept]]:
        """One stretch, in rounds, for as long as more ways of living it seem worth the effort.

        Returns the branches that are new and can go on, and all that there were.
        """
        begin, until = self._course.marks[mark : mark + 2]
        length = until - begin
        made: list[Kept] = []
        all_made: list[Kept] = []
        pruned: set[Kept] = set()
        while not self.is_done and (affordable := int((self._effort - self.lived) // length)) > 0:
            parents, children = self._beam.parents(mark, fresh), [e.branch for e in all_made]
            width = min(self._width(mark, parents[0].branch, children) - len(children), _ROUND)
            if width > 0:
                rethrows = self._beam.to_rethrow
                ways = (
                    self._rethrown() if rethrows else self._batches(parents, min(width, affordable))
                )
            else:
                best = min(made, key=lambda each: self._beam.cost(each.branch), default=None)
                if best is None or best in pruned or not best.new_nudges:
                    break
                pruned.add(best)
                ways = _with_a_nudge_less(best)
            batches = [*islice(ways, affordable)]
            lessons = self._beam.lessons(self._failed(_LUCKY_TRIES), until)
            orders = [Order(parent.branch, each, until, lessons) for parent, each in batches]
            results = do_each(self._executor, live, self._parcel, orders)
            for (parent, variations), born in zip(batches, results, strict=True):
                kept = [Kept(each, parent, way) for way, each in zip(variations, born, strict=True)]
                made += self._beam.keep(mark, kept)
                all_made += kept
                self.lived += length * len(born)
                self.best = max([self.best, *born], key=_progress)
            self._on_step(self)
        return made, all_made

    def _width(self, mark: int, parent: Branch, children: list[Branch]) -> int:
        """Few ways where all come to much the same, and many where something is being decided."""
        if self._is_plain or not children:
            return 1 if self._is_plain else _NARROWEST
        course, beam, failures = self._course, self._beam, self._difficulty(children)
        usual = _USUAL * min(1 + failures, 3)
        best = min(children, key=beam.cost)
        if HOPELESS in best.distances or not best.waypoint:
            return 2 * usual
        costs = [beam.cost(each) for each in children if HOPELESS not in each.distances]
        lost = min(costs) - beam.cost(parent._replace(t=best.t, done=best.done))
        if len(costs) >= _ROUND and max(costs) - min(costs) < lost / 4:
            lost = 0  # there is no helping it
        begin, until = course.marks[mark : mark + 2]
        # What is not gained in a long stretch may be gained in the next. What is lost is gone.
        thrift = (course.stride / max(until - begin, course.stride)) ** 0.5
        to_gain = thrift * min(mean(costs) - min(costs), _MOST_AT_STAKE)
        stake = max(to_gain, min(2 * lost, _MOST_AT_STAKE))
        width = _NARROWEST + int(thrift * min(failures // 2, 2) + stake / _WORTH_A_TRY)
        pressed = (i for i in self._failed(_DIRECT_TRIES) if best.prospects[i].can_be_helped)
        if any(beat >= best.done for beat in pressed):
            width = max(width, _USUAL)
        if best.done > parent.done and best.luck_bore_on & self._failed(1):
            width = max(width, usual)
        if (wait := course.story.beats[best.done].first - until) < 2 * course.stride:
            near = usual if wait < 0 else _USUAL if failures else 0
            width = max(width, near * course.stride // (until - begin))
        return min(width + width % 2, _WIDEST)  # an odd one would leave a second core idle

    def _difficulty(self, branches: list[Branch]) -> int:
        """How often the next beats have failed."""
        beam, done = self._beam, [each.done for each in branches]
        failures = max(beam.failures[beat] for beat in range(min(done), max(done) + 2))
        if beam.squandered >= min(done):
            failures = max(failures, min(beam.failures[beam.squandered], _LUCKY_TRIES))
        return failures

    def _failed(self, times: int) -> frozenset[int]:
        """The beats that have failed so often. With no luck to try first, none need fail."""
        course = self._course
        times -= 0 if course.trial.has_chance else _LUCKY_TRIES
        beats = range(len(course.story.beats))
        return frozenset(beat for beat in beats if self._beam.hardness(beat) >= times)

    def _batches(self, parents: list[Kept], width: int) -> Iterator[_Batch]:
        size = max(1, width // 2)  # enough to share the reading of a parent, and to share out
        for parent, share in Counter(islice(cycle(parents), width)).items():
            variations = [self._variation(parent.branch) for _ in range(share)]
            if not parent.tries:  # as it would have gone on by itself
                variations[0] = variations[0]._replace(seed=None, tactic=None)
            parent.tries += 1
            for first in range(0, share, size):
                yield parent, tuple(variations[first : first + size])

    def _rethrown(self) -> Iterator[_Batch]:
        """A way that has been lived, with the same meetings, and new dice for a failing beat."""
        assert self._beam.to_rethrow
        (kept, beat), self._beam.to_rethrow = self._beam.to_rethrow, None
        assert kept.parent and kept.variation
        for _ in range(_ROUND):
            again = kept.variation._replace(throws_for=frozenset({beat}), dice=self._draw())
            yield kept.parent, (again,)

    def _variation(self, parent: Branch) -> Variation:
        """Even where it nudges, one in five is left to luck."""
        key, has_chance = self._draw(), self._course.trial.has_chance
        tactic = None
        if self._course.slack and (key % 5 or not has_chance):
            if any(beat >= parent.done for beat in self._failed(_DIRECT_TRIES)):
                is_near = self._opens(parent) < parent.t + _NEAR * self._course.stride
                tactics = _TACTICS[parent.is_ready and is_near]
                tactic = tactics[key // 5 % len(tactics)]
            elif self._failed(_LUCKY_TRIES):
                tactic = Tactic.DIRECT
        throws_for = None if self._is_plain else self._to_serve(parent)
        return Variation(key if has_chance else None, tactic, throws_for, key, key)

    def _to_serve(self, parent: Branch) -> frozenset[int]:
        """A few of the beats to come, since what serves one may spoil another."""
        chosen = set()
        for index, ahead in enumerate(parent.prospects[parent.done :], parent.done):
            is_hard = self._beam.hardness(index) >= _LUCKY_TRIES
            odds = (
                (0.5 if ahead.is_ready else 0.7)
                if is_hard
                else 0
                if ahead.is_ready
                else 0.7 / (1 + index - parent.done)
            )
            if luck.draw(self._draw()) < (_GRADUAL_ODDS if ahead.is_gradual else odds):
                chosen.add(index)
        return frozenset(chosen)

    def _draw(self) -> int:
        self._draws += 1
        return new_seed("steer", self._seed, self._draws)


def _progress(branch: Branch) -> tuple[int, float, int]:
    """Of those that have had as many beats, the nearest to the next; of those, the least nudged."""
    far = branch.distances[branch.done] if branch.distances else 0.0
    return branch.done, -far, -len(branch.levers.nudges)


def _with_a_nudge_less(kept: Kept) -> Iterator[_Batch]:
    """It is now that a nudge can be spared: once more has been built on it, all that would fall."""
    assert kept.parent and kept.variation
    for barred in dict.fromkeys((cue.who, nudge.action) for cue, nudge in kept.new_nudges):
        yield kept.parent, (kept.variation._replace(barred=kept.variation.barred | {barred}),)
