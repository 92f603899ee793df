"""Lives a telling again, and watches the stretch in which its next beat could have come."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from agents.diagnostics import RunError
from agents.engine.state import State
from agents.language.tree import Expr
from agents.model.defined_numerals import as_set
from agents.scheduling.observers import Row
from agents.state.activity import Activity
from agents.steering.aims import Aim, fitting
from agents.steering.course import Course, Levers
from agents.tools.misses.casting import links_of, only
from agents.tools.misses.prerequisites import Link, Prerequisites, prerequisites
from agents.tools.misses.probe import Probe
from agents.tools.sift.matching import Matcher, Progress
from agents.tools.sift.stories import Sifter

_MOST_LINKS = 10
_MOST_NAMED = 3
_ATTEMPTS = ("travel", "start", "thwarted", "interrupted")


class Opportunity:
    """From the beat before, and within its dates: from ``opens`` to ``closes``, both included."""

    def __init__(self, course: Course, levers: Levers, progress: Progress) -> None:
        story, self.index = course.story, len(progress.times)
        self.run, self.matcher = course.run(levers), Matcher(story)
        self.world, self.beat = self.run.world, story.beats[self.index]
        self.opens = max((self.beat.first, *progress.times))
        self.closes = int(min(story.deadline(self.index), course.trial.end - 1))
        if progress.times and story.within is not None:
            self.closes = min(self.closes, progress.times[0] + story.within)
        self.links = links_of(self.world, self.beat, progress.cast)
        self.event = self.world.events[self.beat.event] if self.beat.event else None
        #: The condition that it waits on, if it is a `when`, or an event that has one.
        self.condition: Expr | None = self.event.when if self.event else None
        if self.beat.when:
            self.condition = as_set(self.world, self.beat.when)
        #: As the stretch opens: the state, and what each is in the middle of.
        self.outset: State | None = None
        self.activities: dict[str, Activity | None] = {}
        #: In the stretch: where each has been, and each step toward the beat.
        self.places: dict[str, set[str | None]] = defaultdict(set)
        self.attempts: list[Row] = []
        self._sifter = Sifter(self.world, [self.matcher])
        self._sifter.follow(self.run)
        self.run.observers.events.append(self._after_row)
        needed = self._needed(course, progress)
        self.probe = Probe(self.run, needed, explaining=True, is_looking=self._is_open)

    def live(self) -> None:
        """To the end of the stretch."""
        run = self.run
        self.live_until(min(self.opens, self.closes + 1))
        if not (run.ended or run.fault):
            self.outset = run.state.copy()
            for name, person in run.state.people.items():
                self.activities[name] = run.agenda.lane(person).activity
                self.places[name].add(person.place)
        self.live_until(self.closes + 1)

    def live_until(self, end: int) -> None:
        with suppress(RunError):
            for _ in self.run.stream(end):
                pass
            self._sifter.catch_up()

    def _is_open(self) -> bool:
        is_next = len(self.matcher.trail.furthest.times) >= self.index
        return is_next and self.opens <= self.run.state.now <= self.closes

    def _after_row(self, row: Row) -> None:
        t, who, kind, action, fillers, _, _, _, note = row
        if who is None or not self.opens <= t <= self.closes:
            return
        self.places[who].add(self.run.state.people[who].place)
        is_own = kind in _ATTEMPTS and not (note and "asker" in note)
        if is_own and self._is_open() and self.is_the_beat(who, action, fillers):
            self.attempts.append(row)

    def is_the_beat(self, who: str, action: str | None, fillers: tuple[str, ...]) -> bool:
        return any(
            link[:2] == ("action", action)
            and (link.who is None or who in link.who)
            and link.takes(fillers)
            for link in self.links
        )

    def _needed(self, course: Course, progress: Progress) -> Prerequisites:
        """What the beat waits on, kept to the people by whom it would help."""
        aims = [self.condition] if self.condition else []
        story = replace(course.story, beats=(self.beat,))
        found = prerequisites(self.world, [*aims, story], _MOST_LINKS)
        helpers: dict[str, list[Aim]] = defaultdict(list)
        for aim in _behind([*fitting(course.aims[self.index], progress.cast)]):
            if aim.action:
                helpers[aim.action.name].append(aim)
        party = course.named | {*progress.cast.values()}
        for link in self.links:
            party = party & {only(link.who), *link.named.values()}
        own = {link[:2]: link for link in self.links}

        def narrowed(link: Link) -> Link:
            return own.get(link[:2]) or _kept_to(link, helpers[link.name], party)

        fillers = tuple(part and progress.cast[part] for part in self.beat.slots)
        if self.event:
            named = self.links[0].named
            fillers = tuple(map(named.get, range(len(self.event.roles))))
            if None in fillers:  # there is no telling of whom to ask it
                aims = []
        return Prerequisites(
            tuple(aims),
            list(dict.fromkeys([*self.links, *map(narrowed, found.links)])),
            {
                narrowed(key) if isinstance(key, Link) else key: tuple(
                    dict.fromkeys(map(narrowed, links))
                )
                for key, links in found.enablers.items()
            },
            found.barren,
            fillers,
        )


def _behind(aims: list[Aim]) -> Iterator[Aim]:
    """For each action, only its helpers that are nearest to these."""
    known: set[object] = set()
    seen = set(aims)
    while aims:
        helpers = (each for a in aims for c in a.clauses for each in c.helpers)
        aims = [each for each in dict.fromkeys(helpers) if each not in seen]
        yield from (each for each in aims if each.action not in known)
        known.update(each.action for each in aims)
        seen.update(aims)


def _kept_to(link: Link, aims: list[Aim], party: set[str]) -> Link:
    """To those of its ``aims`` that bring in fewest from outside the ``party``."""

    def strangers(aim: Aim) -> int:
        return len({aim.who, *aim.fillers} - party)

    fewest = min(map(strangers, aims), default=0)
    aims = [aim for aim in aims if strangers(aim) == fewest]
    who = frozenset(aim.who for aim in aims if aim.who)
    if link.kind == "event" or not 0 < len(who) <= _MOST_NAMED:
        return link
    assert aims[0].action
    slots = range(len(aims[0].action.named_roles))
    pools = ((slot, frozenset(aim.fillers[slot] for aim in aims)) for slot in slots)
    return link._replace(who=who, roles=tuple(each for each in pools if len(each[1]) == 1))
