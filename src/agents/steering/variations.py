"""In which ways a stretch is lived: with what luck, what nudges, and for which beats' sake."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import cycle, islice

from agents.state import luck
from agents.steering.beam import DIRECT_TRIES, LUCKY_TRIES, Beam
from agents.steering.course import Course, new_seed
from agents.steering.kept import Kept
from agents.steering.nudger import Tactic
from agents.steering.stretch import Branch, Variation

#: The odds that a beat is served: if it lacks something, and if it is ready but has been failing.
_LACKING, _FAILING = 0.7, 0.5
_NEAR = 3  # strides
#: By whether the next beat is ready, and near.
_TACTICS = {
    True: (*[Tactic.MEET] * 6, *Tactic),
    False: (*[Tactic.HELP] * 4, *Tactic),
}

#: A branch, and a way to go on from it.
Try = tuple[Kept, Variation]


class Variations:
    def __init__(self, course: Course, beam: Beam, seed: int) -> None:
        self._course, self._beam, self._seed, self._draws = course, beam, seed, 0

    def tries(self, parents: list[Kept], count: int, is_plain: bool) -> Iterator[Try]:
        """If it ``is_plain``, no dice are thrown again."""
        for parent, share in Counter(islice(cycle(parents), count)).items():
            variations = [self._variation(parent.branch, is_plain) for _ in range(share)]
            if not parent.tries:  # as it would have gone on by itself
                variations[0] = variations[0]._replace(seed=None, tactic=None)
            parent.tries += 1
            yield from ((parent, each) for each in variations)

    def rethrown(self, kept: Kept, beat: int) -> Try:
        """A way that has been lived, with the same meetings, and new dice for a failing beat."""
        assert kept.parent and kept.variation
        again = kept.variation._replace(throws_for=frozenset({beat}), dice=self._draw())
        return kept.parent, again

    def _variation(self, parent: Branch, is_plain: bool) -> Variation:
        """Even where it nudges, one in five is left to luck."""
        course, key, tactic = self._course, self._draw(), None
        if course.slack and (key % 5 or not course.trial.has_chance):
            if any(beat >= parent.done for beat in self._beam.failed(DIRECT_TRIES)):
                is_near = parent.opens(course) < parent.t + _NEAR * course.stride
                tactics = _TACTICS[parent.is_ready and is_near]
                tactic = tactics[key // 5 % len(tactics)]
            elif self._beam.failed(LUCKY_TRIES):
                tactic = Tactic.DIRECT
        throws_for = None if is_plain else self._to_serve(parent)
        return Variation(key if course.trial.has_chance else None, tactic, throws_for, key, key)

    def _to_serve(self, parent: Branch) -> frozenset[int]:
        """A few of the beats to come, since what serves one may spoil another."""
        to_come = range(parent.done, len(parent.prospects))
        return frozenset(i for i in to_come if luck.draw(self._draw()) < self._odds(parent, i))

    def _odds(self, parent: Branch, beat: int) -> float:
        ahead, is_hard = parent.prospects[beat], self._beam.hardness(beat) >= LUCKY_TRIES
        if self._beam.is_postponed(beat, parent.t + 1):
            return 0
        if ahead.is_ready and not ahead.is_gradual:
            return _FAILING if is_hard else 0
        return _LACKING if is_hard or ahead.is_gradual else _LACKING / (1 + beat - parent.done)

    def _draw(self) -> int:
        self._draws += 1
        return new_seed("steer", self._seed, self._draws)


def with_a_nudge_barred(kept: Kept) -> Iterator[Try]:
    """It is now that a nudge can be spared: once more has been built on it, all that would fall."""
    assert kept.parent and kept.variation
    for barred in dict.fromkeys((cue.who, nudge.action) for cue, nudge in kept.new_nudges):
        yield kept.parent, kept.variation._replace(barred=kept.variation.barred | {barred})
