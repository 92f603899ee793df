"""The earliest that each beat could come, by the clock and the map alone.

Every bound is a lower one, so a beat whose bound is past its dates cannot happen.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from agents.budget import Budget
from agents.clock import DAY, MINUTE, show_duration
from agents.engine.bounds import bounds
from agents.engine.state import State
from agents.explaining.naming import naming
from agents.language import tree
from agents.language.access import CLOCK, Access, Aspect, aspects, writes
from agents.language.effects import Block, Direct
from agents.language.tree import Constant, Expr
from agents.model.action import BODY, Action
from agents.model.defined_numerals import as_set
from agents.model.event import WorldEvent
from agents.model.story import Beat, Story
from agents.reasoning.clauses import clauses
from agents.tools.drift import Drift
from agents.tools.misses.bars import Bar, Cause
from agents.tools.misses.casting import links_of, only
from agents.tools.misses.prerequisites import Link

_A_DAY = 100  # steps, to look through one for a condition


class _Wait(NamedTuple):
    """Nothing before ``until`` will do. It is endless if nothing that was looked at will."""

    until: float
    cause: Cause = "dates"
    why: str = ""
    who: str | None = None


def _latest(*waits: _Wait) -> _Wait:
    return max(waits, key=lambda wait: wait.until)


class Timetable:
    """Its methods raise `Spent`."""

    def __init__(
        self, state: State, what_ifs: Iterable[Block], budget: Budget, end: float = math.inf
    ) -> None:
        """``state`` is the first, and is its own to change. Nothing is lived from ``end`` on."""
        self._state, self._budget, self._end = state, budget, end
        self._world = world = state.world
        self._names, self._show = naming(world), world.calendar.show
        self._what_ifs = [*what_ifs]
        self._writes = [*_writes_of([*world.blocks(), *self._what_ifs])]
        self._is_hosted = any(each.aspect is Aspect.ANYTHING for each in self._writes)
        #: For each character, a place where they must have been, and the earliest that that was.
        self._seen: dict[str, tuple[str | None, int]] = {}
        self._last = 0

    def first_bar(self, story: Story) -> tuple[int, Bar] | None:
        """The first beat that cannot be in time."""
        if self._is_hosted:  # a host's code may do anything
            return None
        self._seen = {name: (each.place, 0) for name, each in self._state.people.items()}
        wait = _Wait(0)
        for index, beat in enumerate(story.beats):
            if math.isinf(last := min(story.deadline(index), self._end - 1)):
                break
            self._last = int(last)
            why = f"it follows “{story.beats[index - 1].label}”, and {wait.why}" if wait.why else ""
            wait = _latest(_Wait(beat.first), wait._replace(why=why))
            wait = _latest(wait, self._of_beat(beat, int(wait.until)))
            if wait.until > self._last:
                return index, self._bar(beat, wait)
        return None

    def _bar(self, beat: Beat, wait: _Wait) -> Bar:
        t = None if math.isinf(wait.until) else int(wait.until)
        why = wait.why or f"it is wanted from {self._show(beat.first)}"
        words = f"{why}, which is too late, since it must be by {self._show(self._last)}"
        is_cut_short = self._last == self._end - 1 and self._last != beat.last
        hint = "Give it more --days." if is_cut_short else "Move its dates, or change the world."
        return Bar(wait.cause, why if t is None else words, t, wait.who, hint)

    def _of_beat(self, beat: Beat, since: int) -> _Wait:
        if beat.when:
            return self._of_when(as_set(self._world, beat.when), since)
        links = links_of(self._world, beat, {})
        found = [
            self._of_event(self._world.events[link.name], link, since)
            if link.kind == "event"
            else self._of_action(self._world.actions[link.name], link, since)
            for link in links
        ]
        wait = min(found, key=lambda each: each.until, default=_Wait(0))
        if len(links) == 1 and wait.until <= self._last:
            place, party = self._meeting(links[0])
            self._seen |= dict.fromkeys(party, (place, int(max(since, wait.until))))
        return wait

    def _of_event(self, event: WorldEvent, link: Link, since: int) -> _Wait:
        wait = self._to_meet(link)
        if event.when and not event.lasts:
            wait = _latest(wait, self._by_the_clock([event.when], since))
        if wait.until > self._last:
            return wait
        since = int(max(since, wait.until))
        t = event.next_time(self._world.calendar, since)
        if t is None:
            why = f"“{event.name}” has no time left from {self._show(since)} on"
            return _Wait(math.inf, "dates", why)
        why = f"“{event.name}” does not come round from {self._show(since)} until {self._show(t)}"
        return _Wait(t, "dates", why) if t > since else wait

    def _of_action(self, action: Action, link: Link, since: int, is_cause: bool = False) -> _Wait:
        """Of one that ``is_cause`` of someone's knowledge, it does not ask what they must know."""
        if action.is_objective:  # it is achieved by other actions
            return _Wait(0)
        wait = self._to_meet(link)
        is_forced = any(
            w.aspect is Aspect.ORDER and w.key in (None, action.name) for w in self._writes
        )
        if is_forced or action.supplied or wait.until > self._last:
            return wait
        begins = int(max(since - _longest(action), wait.until))
        if is_cause:
            wait = _latest(wait, self._by_the_clock(action.means, begins))
        else:
            wait = _latest(wait, self._of_conditions(action.means, begins, only(link.who)))
        if action.hours and wait.until <= self._last:
            begins = int(max(begins, wait.until))
            if delay := action.hours.wait(self._world.calendar.start + begins):
                why = f"the hours of “{action.name}” ({action.hours}) do not come from"
                why += f" {self._show(begins)} until {self._show(begins + delay)}"
                return _Wait(begins + delay, "dates", why)
        return wait

    # Conditions

    def _of_conditions(self, conditions: Iterable[Expr], since: int, me: str | None) -> _Wait:
        parts = [part for condition in conditions for part in clauses(condition)]
        waits = [self._by_the_clock(parts, since)]
        for part in parts:
            match part:
                case tree.Knows(subject=subject, secret=Constant(value=str(secret))):
                    if who := _person(subject, me):
                        waits.append(self._to_learn(who, secret))
        return _latest(*waits)

    def _of_when(self, when: Expr, since: int) -> _Wait:
        waits = [self._of_conditions([when], since, None)]
        for part in clauses(when):
            match part:
                case tree.Compare(
                    operator="==",
                    left=tree.Property(name="place", subject=Constant(value=who)),
                    right=Constant(value=str(place)),
                ) if who in self._seen:
                    waits.append(self._to_come(who, place))
        return _latest(*waits)

    def _by_the_clock(self, conditions: Iterable[Expr], since: int) -> _Wait:
        parts = (part for condition in conditions for part in clauses(condition))
        return _latest(_Wait(0), *(self._to_hold(p, since) for p in parts if _is_of_the_clock(p)))

    def _to_hold(self, clause: Expr, since: int) -> _Wait:
        drift, t, needs = Drift(self._world, clause), since, f"it needs `{clause.span.text}`"
        while t <= self._last:
            self._budget.spend(_A_DAY)
            midnight = self._world.calendar.next_whole(DAY, t + 1)
            self._state.now = t
            if (found := drift.first(self._state, None, True, range(t, midnight))) is not None:
                why = f"{needs}, which is not so from {self._show(since)} until {self._show(found)}"
                return _Wait(found, "dates", why) if found > since else _Wait(0)
            t = midnight
        dates = f"from {self._show(since)} to {self._show(self._last)}"
        return _Wait(math.inf, "dates", f"{needs}, which is never so {dates}")

    def _to_learn(self, who: str, secret: str) -> _Wait:
        """No sooner than the first action or event that could tell them."""

        def may_tell(blocks: Iterable[Block]) -> bool:
            return any(
                each.aspect is Aspect.BELIEF
                and each.key in (None, secret)
                and (each.subject is None or _person(each.subject, None) in (None, who))
                for each in _writes_of(blocks)
            )

        world = self._world
        is_known = secret in self._state.people[who].beliefs
        if is_known or may_tell([*self._what_ifs, *world.reactions.values()]):
            return _Wait(0)
        times = [
            self._of_action(each, Link("action", each.name), 0, is_cause=True).until
            for each in world.actions.values()
            if may_tell(each.blocks())
        ]
        times += [
            self._of_event(each, Link("event", each.name), 0).until
            for each in world.events.values()
            if may_tell([each.effects])
        ]
        t, name = min(times, default=math.inf), self._names(who)
        why = f"{name} cannot know of {self._names(secret)} in time: nothing can tell {name}"
        if not math.isinf(t):
            why += f" before {self._show(int(t))}"
        elif times:
            why += f" by {self._show(self._last)}"
        return _Wait(t, "knowledge", why, who)

    # Journeys

    def _meeting(self, link: Link) -> tuple[str | None, list[str]]:
        """Where it happens, and who must be there. Nobody, unless it has only one place."""
        if link.kind == "event":
            event = self._world.events[link.name]
            at, party = event.where, [*link.named.values()] if event.lasts else []
        else:
            action = self._world.actions[link.name]
            at = None if action.is_objective or action.channel != BODY else action.goal.at
            guests = (link.named.get(join.slot) for join in action.goal.joins)
            party = [*filter(None, (only(link.who), *guests))]
        if not isinstance(at, Constant):
            return None, []
        return at.value, [name for name in party if name in self._world.characters]

    def _to_meet(self, link: Link) -> _Wait:
        place, party = self._meeting(link)
        return _latest(_Wait(0), *(self._to_come(who, place) for who in party))

    def _to_come(self, who: str, place: str | None) -> _Wait:
        origin, since = self._seen[who]
        way = self._world.routes.journey(origin, place)
        if not way or self._may_be_moved(who):
            return _Wait(0)
        name, there, here = self._names(who), self._names.place(origin), self._names.place(place)
        was = (
            f"is at {there} no earlier than {self._show(since)}" if since else f"starts at {there}"
        )
        why = f"{name} {was}, {show_duration(way)} from {here},"
        why += f" and so cannot be there before {self._show(since + way)}"
        return _Wait(since + way, "distance", why, who)

    def _may_be_moved(self, who: str) -> bool:
        moves = (each.node for each in self._writes if isinstance(each.node, Direct))
        return any(
            each.verb == "move" and (not each.subject or _person(each.subject, None) in (None, who))
            for each in moves
        )


def _writes_of(blocks: Iterable[Block]) -> Iterator[Access]:
    return (write for block in blocks for write in writes(block))


def _person(subject: Expr, me: str | None) -> str | None:
    """None if it could be anyone."""
    if isinstance(subject, Constant):
        return str(subject.value)
    return me if tree.is_me(subject) else None


def _is_of_the_clock(clause: Expr) -> bool:
    read = aspects(clause)
    is_personal = any(
        isinstance(node, tree.Local) or (isinstance(node, tree.Context) and node.name == "me")
        for node in clause.walk()
    )
    return bool(read) and read <= CLOCK and not is_personal


def _longest(action: Action) -> float:
    """Seconds, with a minute over for rounding."""
    if action.goal.until:
        return DAY + MINUTE
    return (max(bounds(action.goal.takes)[1], 0) + 1) * MINUTE
