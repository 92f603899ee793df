"""Living one stretch of a story in one way. This is all that a worker does."""

from __future__ import annotations

import pickle
from contextlib import suppress
from typing import NamedTuple

from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.history.saved_agenda import read_agenda, write_agenda
from agents.history.snapshots import Snapshot
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Script
from agents.state.saved_names import Names
from agents.state.saving import read_state, write_state
from agents.steering.course import Course, Levers
from agents.steering.dice import Dice
from agents.steering.nudger import Nudger, Tactic
from agents.steering.prospects import Plan, Prospect, plans, prospects
from agents.steering.spoilers import Lookout, Spoiler
from agents.tools.sift.matching import Matcher, Trail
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

    @property
    def distances(self) -> list[float]:
        return [each.far for each in self.prospects]

    @property
    def is_ready(self) -> bool:
        """For the next beat."""
        return any(each.is_ready for each in self.prospects[self.done : self.done + 1])


class Variation(NamedTuple):
    seed: int | None  # None: the luck stays as it is
    tactic: Tactic | None  # None: no nudges
    #: The beats for which the dice are thrown again on the way. None: they are not.
    throws_for: frozenset[int] | None
    #: For the nudger's own luck, and the dice's.
    key: int
    dice: int


class Order(NamedTuple):
    parent: Branch
    variations: tuple[Variation, ...]
    until: int
    #: The beats that luck alone has failed.
    hard: frozenset[int]
    spoilers: tuple[Spoiler, ...]


def outset(course: Course) -> Branch:
    """Raises RunError if what is kept of the run has a fault."""
    run, matcher = course.run(Levers()), Matcher(course.story)
    sifter = _following(run, matcher)
    for _ in run.stream(course.start):
        pass
    sifter.catch_up()
    return _branch(course, run, matcher, Levers())


def live(course: Course, order: Order) -> list[Branch]:
    assert order.parent.waypoint
    state_data, agenda_data, next_id, trail = pickle.loads(order.parent.waypoint)
    blank = course.trial.world.cache.get(course) or _blank(course)
    names = Names(blank.world)
    state = read_state(state_data, State, names)
    snapshot = Snapshot(state, read_agenda(agenda_data, state, names), next_id)
    now, found = snapshot.agenda.reached, []
    planned = _plans(course, state, pickle.loads(trail), now)
    for seed, tactic, throws_for, key, dice_key in order.variations:
        matcher = Matcher(course.story, pickle.loads(trail))
        nudger = (
            Nudger(course, matcher, tactic, key, order.hard, order.spoilers) if tactic else None
        )
        seeds = () if seed is None else ((now, seed),)
        run = blank.twin()
        run.script = Script(nudger=nudger)
        run.start_from(snapshot, [Intervention(t, seed=new) for t, new in seeds])
        sifter = _following(run, matcher)
        dice = Dice(course, matcher, dice_key, throws_for, planned, order.spoilers)
        lookout = Lookout(course, run.state, planned)
        run.observers.events.append(lookout)
        with suppress(RunError):
            dice.throw_until(run, order.until)
            run.run_until(order.until)
            sifter.catch_up()
        before = order.parent.levers
        levers = Levers(
            (*before.seeds, *seeds, *dice.seeds), (*before.nudges, *(nudger.made if nudger else ()))
        )
        branch = _branch(course, run, matcher, levers)
        found.append(
            branch._replace(luck_bore_on=frozenset(dice.bore_on), spoilers=tuple(lookout.spoilers))
        )
    return found


def _plans(course: Course, state: State, trail: Trail, now: int) -> dict[int, Plan]:
    standing = course.standing(trail, now) or trail.furthest
    done = len(standing.times)
    return plans(state, course.story, course.aims, done, standing.cast, course.stride)


def _blank(course: Course) -> Run:
    """A run to make twins of, since its set-up may have to rewrite the world."""
    run: Run = course.trial.world.cache.setdefault(course, course.run(Levers()))
    return run


def _following(run: Run, matcher: Matcher) -> Sifter:
    sifter = Sifter(run.world, [matcher])
    sifter.follow(run)
    return sifter


def _branch(course: Course, run: Run, matcher: Matcher, levers: Levers) -> Branch:
    story, trail = course.story, matcher.trail
    if trail.completed:
        return Branch(levers, run.reached, len(story.beats), run.reached, (), None)
    standing = course.standing(trail, run.reached)
    progress = standing or trail.furthest
    done, since = len(progress.times), max(progress.times, default=0)
    ahead = prospects(run.state, story, course.aims, done, progress.cast, course.stride)
    if standing is None or run.fault or run.ended or run.reached >= course.trial.end:
        return Branch(levers, run.reached, done, since, ahead, None)
    saved = write_state(run.state), write_agenda(run.agenda), run.log.next_id, pickle.dumps(trail)
    return Branch(levers, run.reached, done, since, ahead, pickle.dumps(saved))
