"""How many ways a stretch is lived: few where all come to much the same, and many where not."""

from __future__ import annotations

from statistics import mean

from agents.steering.beam import DIRECT_TRIES, LUCKY_TRIES, Beam
from agents.steering.course import Course
from agents.steering.nearness import HOPELESS
from agents.steering.stretch import Branch

#: At least; near a beat that has never failed; and at most.
_NARROWEST, _USUAL, _WIDEST = 2, 4, 32
#: It is lived one more way for each so much that the best way beats the mean, up to a limit.
_WORTH_A_TRY, _MOST_AT_STAKE = 0.02, 0.2


def width_of(course: Course, beam: Beam, mark: int, parent: Branch, children: list[Branch]) -> int:
    """Given the ``children`` that the stretch from a mark has had so far."""
    if not children:  # to know early that more are wanted keeps the workers from waiting
        is_due = course.story.beats[parent.done].first <= parent.t
        return _USUAL if is_due and beam.failures[parent.done] else _NARROWEST
    failures, best = _difficulty(beam, children), min(children, key=beam.cost)
    usual = _USUAL * min(1 + failures, 3)
    wait = course.story.beats[best.done].first - best.t
    if HOPELESS in parent.distances and wait >= 0:
        return _NARROWEST  # it goes on only in case of a `must`
    if HOPELESS in best.distances or not best.waypoint:
        return 2 * usual
    begin, until = course.marks[mark : mark + 2]
    thrift = (course.stride / max(until - begin, course.stride)) ** 0.5
    before = parent._replace(t=best.t, done=best.done, done_before=best.done_before)
    stake = _at_stake(beam, before, children, thrift)
    width = _NARROWEST + int(thrift * min(failures // 2, 2) + stake / _WORTH_A_TRY)
    nudged = (beat for beat in beam.failed(DIRECT_TRIES) if beat >= best.done)
    if any(best.prospects[beat].can_be_helped for beat in nudged):
        width = max(width, _USUAL)
    if best.done > parent.done and best.luck_bore_on & beam.failed(1):
        width = max(width, usual)
    if wait < 2 * course.stride:
        near = usual if wait < 0 else _USUAL if failures else 0
        width = max(width, near * course.stride // (until - begin))
    return min(width + width % 2, _WIDEST)  # an odd one would leave a second core idle


def _at_stake(beam: Beam, before: Branch, children: list[Branch], thrift: float) -> float:
    """What is not gained in a long stretch may be gained in the next. What is lost is gone.

    That some ways came out worse than the best is no sign of more to gain, unless that one gained.
    """
    costs = [beam.cost(each) for each in children if HOPELESS not in each.distances]
    lost = min(costs) - beam.cost(before)
    if lost <= 0:
        return thrift * min(mean(costs) - min(costs), -lost, _MOST_AT_STAKE)
    if len(costs) >= _USUAL and max(costs) - min(costs) < lost / 4:
        return 0  # there is no helping it
    return min(2 * lost, _MOST_AT_STAKE)


def _difficulty(beam: Beam, branches: list[Branch]) -> int:
    """How often the next beats have failed."""
    done = [each.done for each in branches]
    failures = max(beam.failures[beat] for beat in range(min(done), max(done) + 2))
    for beat in (each for each in beam.thrown_away if each >= min(done)):
        failures = max(failures, min(beam.failures[beat], LUCKY_TRIES))
    return failures
