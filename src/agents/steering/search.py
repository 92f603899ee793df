"""A beam search over stretches of the story, which backs up, further each time, when it is stuck.

At each mark it keeps the few branches that have had most beats and stand nearest to the rest. Every
choice is by counts and hashes, so the result is the same on any workers.
"""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from dataclasses import dataclass
from itertools import cycle, islice
from typing import NamedTuple

from agents.state import luck
from agents.steering.course import Course, Levers
from agents.steering.nearness import HOPELESS
from agents.steering.nudger import Tactic
from agents.steering.stretch import Branch, Order, Variation, live
from agents.tools.sweep.workers import Parcel, do_each

#: How many ways a stretch is lived: at first, and at most.
_NARROWEST, _WIDEST = 4, 32
#: How often a beat must have failed before it is nudged itself; and before guesses are made for it.
_LUCKY_TRIES, _DIRECT_TRIES = 3, 5
#: What each counts against a branch, where a beat counts 1 for it.
_NUDGE, _RESEEDING, _FAILURE = 0.25, 0.001, 0.05
_PATIENCE = 12  # attempts
_KEPT = 8  # at each mark
_BATCH = 2  # variations in one order: enough to share its reading, and few enough to share out
_TACTICS = (Tactic.DIRECT, Tactic.HELP, *Tactic)


@dataclass(eq=False)
class _Kept:
    branch: Branch
    #: How many times it has been gone on from, each of which came to nothing but for the last.
    tries: int = 0


class _Stuck(NamedTuple):
    beat: int
    #: From when it could have come; or, if it has been thrown away, when it was last in reach.
    t: int
    is_thrown_away: bool = False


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
        self._kept: list[list[_Kept]] = [[] for _ in course.marks]
        self._kept[0].append(_Kept(root))
        self._failures: Counter[int] = Counter()  # by beat
        #: The last beat that has been thrown away, by something done too soon for the outline.
        self._squandered = -1
        self._seen: set[tuple[int, Levers]] = set()
        #: How many attempts there have been since any gave a new branch.
        self._barren = 0
        self._draws = 0
        self.lived = 0
        #: The one that has got furthest.
        self.best = root

    @property
    def is_done(self) -> bool:
        return self.best.done == len(self._course.story.beats)

    def run(self) -> None:
        """Until the story has happened, the effort is spent, or there is nothing new to try."""
        if not self.best.waypoint:
            return
        stuck = self._attempt(0, is_plain=True)
        if not (self._course.trial.has_chance or self._course.slack):
            return
        mark = 0
        while stuck and self._barren < _PATIENCE and (stuck := self._attempt(mark)):
            self._barren += 1
            self._failures[stuck.beat] += 1
            if stuck.is_thrown_away:
                self._squandered = max(self._squandered, stuck.beat)
            mark = self._where_to_resume(stuck)

    def _where_to_resume(self, stuck: _Stuck) -> int:
        """By turns: where the beat could first have come; and three times as far back as before."""
        course, failures, opens = self._course, self._failures[stuck.beat], stuck.t
        back = 0
        for _ in range(0 if failures % 2 else failures // 2):
            back = 3 * (back if 0 < back < opens - course.start else course.stride)
        mark = max(bisect_right(course.marks, opens - back) - 1, 0)
        return next(index for index in range(mark, -1, -1) if self._kept[index])

    def _attempt(self, first: int, is_plain: bool = False) -> _Stuck | None:
        """From a mark on. None if the search is over."""
        marks = self._course.marks
        # Now and then it goes on regardless: a `must` may yet bring about what looks hopeless.
        gives_up = not is_plain and self._failures.total() % 8 < 7
        fresh: list[_Kept] = []
        furthest = self._kept[first][0].branch
        for index in range(first, len(marks) - 1):
            if not (parents := self._parents(index, fresh)):
                break
            length = marks[index + 1] - marks[index]
            width = 1 if is_plain else self._width(parents)
            width = int(min(width, (self._effort - self.lived) // length))
            if width < 1:
                return None
            orders = [*self._orders(parents, width, marks[index + 1])]
            results = do_each(self._executor, live, self._parcel, orders)
            children = [child for each in results for child in each]
            self.lived += length * len(children)
            furthest = max([furthest, *children], key=_progress)
            self.best = max(self.best, furthest, key=_progress)
            self._on_step(self)
            if self.is_done:
                return None
            fresh = self._keep(index + 1, children)
            ahead = [each.branch.distances for each in self._kept[index + 1]]
            if gives_up and ahead and all(HOPELESS in each for each in ahead):
                return _Stuck(ahead[0].index(HOPELESS), marks[index], is_thrown_away=True)
        opens = max(self._course.story.beats[furthest.done].first, furthest.since)
        return _Stuck(furthest.done, opens)

    def _width(self, parents: list[_Kept]) -> int:
        """How many ways to try, by how hard the next beats have proved."""
        done = [each.branch.done for each in parents]
        failures = max(self._failures[beat] for beat in range(min(done), max(done) + 2))
        if self._squandered >= min(done):
            failures = max(failures, min(self._failures[self._squandered], _LUCKY_TRIES))
        return min(_NARROWEST * (1 + failures), _WIDEST)

    def _failed(self, times: int) -> frozenset[int]:
        """The beats that may be nudged after so many failures. With no luck, none need fail."""
        course = self._course
        if not course.slack:
            return frozenset()
        times -= 0 if course.trial.has_chance else _LUCKY_TRIES
        return frozenset(b for b in range(len(course.story.beats)) if self._failures[b] >= times)

    def _parents(self, mark: int, fresh: list[_Kept]) -> list[_Kept]:
        """The best; and the best that this attempt has made, lest the old crowd them out."""
        best = sorted(self._kept[mark], key=self._cost)[:2]
        return list(dict.fromkeys([*best, *sorted(fresh, key=self._cost)[:2]]))

    def _keep(self, mark: int, children: list[Branch]) -> list[_Kept]:
        """Returns those that are new."""
        fresh = []
        for child in children:
            if (mark, child.levers) not in self._seen:  # with no luck, most are as before
                self._seen.add((mark, child.levers))
                self._barren = 0
                fresh += [_Kept(child)] if child.waypoint else []
        self._kept[mark] = sorted(self._kept[mark] + fresh, key=self._cost)[:_KEPT]
        return fresh

    def _cost(self, kept: _Kept) -> float:
        """A beat weighs less the further off it is, and more the oftener it has failed."""
        branch, cost = kept.branch, 0.0
        for index, far in enumerate(branch.distances[branch.done :], branch.done):
            weight = min(1 + self._failures[index], 6) / (1 + index - branch.done)
            if far == HOPELESS:
                cost += far
            elif index <= self._squandered and self._course.is_far_off(index, branch.t):
                cost += 1 - far  # one who is ready so early will not wait
            else:
                cost += weight * far
        levers = _NUDGE * len(branch.levers.nudges) + _RESEEDING * len(branch.levers.seeds)
        return cost + levers + _FAILURE * kept.tries - branch.done

    def _orders(self, parents: list[_Kept], width: int, until: int) -> Iterator[Order]:
        hard = self._failed(_LUCKY_TRIES)
        for parent, share in Counter(islice(cycle(parents), width)).items():
            variations = [self._variation(parent.branch) for _ in range(share)]
            if not parent.tries:  # as it would have gone on by itself
                variations[0] = Variation(None, None, 0)
            parent.tries += 1
            for first in range(0, share, _BATCH):
                yield Order(parent.branch, tuple(variations[first : first + _BATCH]), until, hard)

    def _variation(self, parent: Branch) -> Variation:
        """Even where it nudges, one in three is left to luck."""
        key, has_chance = self._draw(), self._course.trial.has_chance
        tactic = None
        if key % 3 or not has_chance:
            if any(beat >= parent.done for beat in self._failed(_DIRECT_TRIES)):
                tactic = _TACTICS[key // 3 % len(_TACTICS)]
            elif self._failed(_LUCKY_TRIES):
                tactic = Tactic.DIRECT
        return Variation(key if has_chance else None, tactic, key)

    def _draw(self) -> int:
        self._draws += 1
        return int(luck.draw("steer", self._seed, self._draws) * 1_000_000)


def _progress(branch: Branch) -> tuple[int, float, int]:
    """Of those that have had as many beats, the nearest to the next; of those, the least nudged."""
    far = branch.distances[branch.done] if branch.distances else 0.0
    return branch.done, -far, -len(branch.levers.nudges)
