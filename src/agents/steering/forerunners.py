"""What will have been done by the time that a beat comes: the beats before it, and events to come.

An insult on day 135 is all the cause that a quarrel on day 140 needs. And a proposal will turn a
rival against the groom, so it is now that he must be kept from becoming one.
"""

from __future__ import annotations

from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from agents.clock import DAY
from agents.engine.state import State
from agents.language.access import Access, writes
from agents.language.symbols import Variable
from agents.model.event import WorldEvent
from agents.model.footprint import action_writes
from agents.model.story import Story
from agents.model.world import World
from agents.steering.aims import Aim, Aims, Clause, events_naming
from agents.steering.foresight import first_draws
from agents.steering.homes import rehouses
from agents.steering.readiness import Readiness
from agents.steering.rehearsal import enact

_SEEDS, _THROWS = 64, 8  # that are looked through for each, and that are tried
_SOON = 3 * DAY  # how far into a beat's dates an event is foreseen


class Forerunner(NamedTuple):
    aim: Aim
    #: When it can first come.
    t: int
    #: None for an event.
    beat: int | None = None
    #: The luck with which it best suits the later beat.
    seed: int = 0
    #: For an event within the beat's dates, which may as well come after it: the beat's ways.
    if_it_helps: tuple[Aim, ...] = ()

    def is_to_come(self, done: int, now: int) -> bool:
        return self.t >= now if self.beat is None else self.beat >= done


def forerunners_of(state: State, story: Story, aims: Aims) -> list[list[Forerunner]]:
    """For each beat, in order of time; from the state as a run opens."""
    ways, found = [[aim for _, aim in each] for each in aims], []
    for index, own in enumerate(ways):
        before = [*_beats(story, ways[:index], own), *_events(state.world, story, index, own)]
        found.append([*_with_luck(state, sorted(before, key=lambda each: each.t), own)])
    return found


def pending(state: State, names: Container[str], before: int) -> Iterator[Forerunner]:
    """Of the events of those names, what is scheduled: a letter in the post is as good as read."""
    for (name, fillers), appointment in state.scheduled.items():
        if name in names and appointment.due < before:
            yield Forerunner(Aim(fillers=fillers, event=state.world.events[name]), appointment.due)


def scheduled_bearing_on(world: World, ways: list[Aim]) -> Iterator[str]:
    """The events that are worth foreseeing, once they are pending."""
    read = {each for way in ways for clause in way.clauses for each in clause.aspects}
    for name, event in world.events.items():
        is_foreseen = event.locked and (event.at or not event.when)
        bears = any(each.aspect in read for each in writes(event.effects))
        bears = bears or (rehouses(world, event) and any(way.outings for way in ways))
        if is_foreseen and bears and not Aim(event=event).calls_host:
            yield name


def after(state: State, forerunners: Iterable[Forerunner], since: int) -> State:
    """A copy in which they have happened, none of them before ``since``."""
    future = state.copy()
    for aim, t, beat, seed, ways in forerunners:
        since = max(since, t)
        future.now, future.seed, future.draws = since, seed, {}
        without = future.copy() if ways else None
        if beat is not None or Readiness(future).is_ready(aim):
            enact(future, aim, aim.is_refused)
        if without and _lack(without, ways) <= _lack(future, ways):
            future = without
    future.now = max(since, state.now)
    return future


def _beats(story: Story, earlier: list[list[Aim]], ways: list[Aim]) -> Iterator[Forerunner]:
    """Those that can be done by only one cast, and that leave a mark on its people."""
    people, t = {name for way in ways for name in (way.who, *way.fillers)}, 0
    for index, own in enumerate(earlier):
        t = max(t, story.beats[index].first)
        if len({each.casting for each in own}) != 1:
            continue
        aim = own[0]
        if not aim.action or aim.calls_host or people.isdisjoint({aim.who, *aim.fillers}):
            continue
        if aim.cooldown > DAY or _bears_on(action_writes(aim.action), ways):
            yield Forerunner(aim, t, index)


def _events(world: World, story: Story, index: int, ways: list[Aim]) -> Iterator[Forerunner]:
    """Of one that comes round, the last time before the beat's dates, and the first within them."""
    opens = story.beats[index].first
    naming = events_naming(world, {name for way in ways for name in (way.who, *way.fillers)})
    moves = {event for event in naming if rehouses(world, event)}
    for event in world.events.values():
        aim = Aim(event=event, clauses=[Clause(event.when, None, ())] if event.when else [])
        is_foreseen = event.at and not (event.locked or event.once or aim.calls_host)
        if is_foreseen and (event in moves or _bears_on(writes(event.effects), ways)):
            yield from (Forerunner(aim, t) for t in [*_times(world, event, opens)][-1:])
            t = event.next_time(world.calendar, opens)
            if t is not None and t <= min(story.deadline(index), opens + _SOON):
                yield Forerunner(aim, t, if_it_helps=tuple(ways))


def _times(world: World, event: WorldEvent, end: int) -> Iterator[int]:
    t = event.next_time(world.calendar, 0)
    while t is not None and t < end:
        yield t
        t = event.next_time(world.calendar, t + 1)


def _bears_on(written: Iterable[Access], ways: list[Aim]) -> bool:
    read = {each for way in ways for clause in way.clauses for each in clause.aspects}
    return any(isinstance(each.aspect, Variable) and each.aspect in read for each in written)


def _with_luck(state: State, before: list[Forerunner], ways: list[Aim]) -> Iterator[Forerunner]:
    """The search will throw again for each, so each is taken to go well."""
    for forerunner in before:
        throws = (forerunner._replace(seed=seed) for seed in _decisive(state, forerunner.aim))
        futures = {each: after(state, [each], state.now) for each in throws}
        best = min(futures, key=lambda each: _lack(futures[each], ways))
        state = futures[best]
        yield best


def _lack(state: State, ways: Iterable[Aim]) -> float:
    readiness = Readiness(state)
    return min(sum(readiness.gap(way, each) for each in way.clauses) for way in ways)


def _decisive(state: State, aim: Aim) -> list[int]:
    """The seeds whose first draw is most extreme: they give the same if the odds should change."""
    afresh = state.copy()
    afresh.draws = {}
    draws = first_draws(afresh, aim.who, range(_SEEDS))
    return sorted(draws, key=lambda seed: -abs(draws[seed] - 0.5))[:_THROWS]
