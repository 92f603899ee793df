"""Living one stretch of a story in one way. This is all that a worker does."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from agents.diagnostics import RunError
from agents.history.run import Run
from agents.scheduling.players import Script
from agents.steering.course import Course, Levers
from agents.steering.dice import Dice
from agents.steering.lessons import Lessons, Spoiler
from agents.steering.nudger import Nudger, Tactic
from agents.steering.prospects import Plan, Prospect, survey
from agents.steering.spoilers import Lookout
from agents.steering.waypoints import packed, unpacked
from agents.tools.sift.matching import Matcher
from agents.tools.sift.stories import Sifter


class Branch(NamedTuple):
    """One way that the story has gone, up to a mark."""

    levers: Levers
    t: int
    #: How many beats it has had, and when the last of those was.
    done: int
    since: int
    #: Of each beat; none once it has had them all.
    prospects: tuple[Prospect, ...]
    #: All that is needed to go on, in any process. None if it cannot, or need not.
    waypoint: bytes | None
    #: The beats on which some lasting throw of the dice bore, in the last stretch.
    luck_bore_on: frozenset[int] = frozenset()
    #: What was done in it that set one back.
    spoilers: tuple[Spoiler, ...] = ()
    #: How many beats it had had before that stretch.
    done_before: int = 0

    @property
    def distances(self) -> list[float]:
        return [each.far for each in self.prospects]

    @property
    def is_ready(self) -> bool:
        """For the next beat."""
        return any(each.is_ready for each in self.prospects[self.done : self.done + 1])

    def opens(self, course: Course) -> int:
        """From when its next beat could come."""
        return max(course.story.beats[self.done].first, self.since)


class Variation(NamedTuple):
    seed: int | None  # None: the luck stays as it is
    tactic: Tactic | None  # None: no nudges
    #: The beats for which the dice are thrown again on the way. None: they are not.
    throws_for: frozenset[int] | None
    #: For the nudger's own luck, and the dice's.
    key: int
    dice: int
    #: Nudges that it is to do without, by whose they are and to what action.
    barred: frozenset[tuple[str, str]] = frozenset()


class Order(NamedTuple):
    parent: Branch
    variation: Variation
    until: int
    lessons: Lessons = Lessons()


def outset(course: Course) -> Branch:
    """Raises RunError if what is kept of the run has a fault."""
    run, matcher = course.run(Levers()), Matcher(course.story)
    sifter = _following(run, matcher)
    for _ in run.stream(course.start):
        pass
    sifter.catch_up()
    return _branch(course, run, matcher, Levers(), (), {})


def live(course: Course, order: Order) -> Branch:
    assert order.parent.waypoint
    waypoint = unpacked(course, order.parent.waypoint)
    seed, tactic, throws_for, key, dice_key, barred = order.variation
    matcher, lessons = waypoint.matcher(), order.lessons
    nudger = Nudger(course, matcher, tactic, key, lessons, barred) if tactic else None
    seeds = () if seed is None else ((waypoint.t, seed),)
    run = waypoint.run(Script(nudger=nudger), seeds)
    sifter = _following(run, matcher)
    dice = Dice(course, matcher, dice_key, throws_for, waypoint.plans, lessons)
    lookout = Lookout(course, run.state, matcher, waypoint.plans)
    run.observers.events.append(lookout)
    with suppress(RunError):
        dice.throw_until(run, order.until)
        run.run_until(order.until)
        sifter.catch_up()
    before = order.parent.levers
    levers = Levers(
        (*before.seeds, *seeds, *dice.seeds), (*before.nudges, *(nudger.made if nudger else ()))
    )
    branch = _branch(course, run, matcher, levers, lessons.threats, waypoint.plans)
    return branch._replace(
        luck_bore_on=frozenset(dice.bore_on),
        spoilers=tuple(lookout.spoilers),
        done_before=min(order.parent.done, branch.done),
    )


def _following(run: Run, matcher: Matcher) -> Sifter:
    sifter = Sifter(run.world, [matcher])
    sifter.follow(run)
    return sifter


def _branch(
    course: Course,
    run: Run,
    matcher: Matcher,
    levers: Levers,
    threats: tuple[Spoiler, ...],
    earlier: dict[int, Plan],
) -> Branch:
    story, trail = course.story, matcher.trail
    if trail.completed:
        return Branch(levers, run.reached, len(story.beats), run.reached, (), None)
    standing = course.standing(trail, run.reached)
    progress = standing or trail.furthest
    done, since = len(progress.times), max(progress.times, default=0)
    prospects, plans = survey(course, run.state, done, progress.cast, threats, earlier)
    if standing is None or run.fault or run.ended or run.reached >= course.trial.end:
        return Branch(levers, run.reached, done, since, prospects, None)
    return Branch(levers, run.reached, done, since, prospects, packed(course, run, trail, plans))
