"""What would bring two people to one place, for a deed that takes neither to the other."""

from __future__ import annotations

from collections.abc import Callable, Container
from dataclasses import replace
from functools import cache
from itertools import islice

from agents.clock import HOUR, MINUTE, WEEK, Hours
from agents.engine.bounds import bounds
from agents.engine.program import Lazy
from agents.engine.state import State
from agents.language.access import Aspect, aspects
from agents.model.action import Action
from agents.steering.aims import Aim, Casting, Clause
from agents.steering.castings import Castings
from agents.steering.readiness import Readiness
from agents.steering.rehearsal import gap_of
from agents.tools.misses.prerequisites import parts_of

_MOST = 6  # by one action
_JOURNEY, _TICK = HOUR, 30 * MINUTE


class Outings:
    def __init__(
        self,
        state: State,
        castings: Castings,
        named: Container[str],
        visitors: Container[str],
        aim: Callable[[Casting], Aim],
    ) -> None:
        """Only those whom the story has ``named`` are brought together."""
        self._state, self._castings, self._named, self._aim = state, castings, named, aim
        self._visitors, self._readiness = visitors, Readiness(state)
        self._all: dict[str, list[Aim]] = Lazy(self._from_home)
        self._hours_meet = cache(_hours_meet)  # its own, so that no world's actions outlive it

    def added_to(self, aim: Aim) -> Aim:
        if not (aim.who and aim.action) or aim.action.goal.at:
            return aim
        cast = zip(aim.action.roles, aim.fillers, strict=True)
        two = [aim.who, *(name for role, name in cast if role.collection.is_local)]
        if len(two) != 2 or not all(name in self._named for name in two):
            return aim
        outings = {
            who: [e for e in self._all[who] if e.action and self._hours_meet(e.action, aim.action)]
            for who in two
        }
        other = two[1]
        if suitable := self._suitable(aim, other, outings[other]):
            return replace(aim, outings=outings | {other: suitable}, occupied=other)
        return replace(aim, outings=outings)

    def _from_home(self, who: str) -> list[Aim]:
        found: list[Aim] = []
        for action in self._state.world.actions.values():
            if action.goal.at and not action.supplied and len(action.roles) < 2:
                found += map(self._aim, islice(self._castings.by(who, action), _MOST))
        home = None if who in self._visitors else self._state.people[who].last_place
        return [e for e in found if (option := self._readiness.option(e)) and option.here != home]

    def _suitable(self, aim: Aim, other: str, outings: list[Aim]) -> list[Aim]:
        """Those that someone must be in the middle of, if it will not do to find them idle."""
        assert aim.action
        parts = (part for means in aim.action.means for part in parts_of(means))
        clauses = [Clause(e, aim.who, aim.fillers) for e in parts if Aspect.DOING in aspects(e)]
        if not clauses:
            return []
        state, option = self._state.copy(), self._readiness.option(aim)

        def lack(outing: Aim | None) -> float:
            state.people[other].pursuit = self._readiness.option(outing) if outing else None
            return sum(gap_of(state, option, each) for each in clauses)

        idle = lack(None)
        return [each for each in outings if lack(each) < idle]


def _hours_meet(outing: Action, deed: Action) -> bool:
    """A morning's walk is no chance to do what is done only in the evening."""
    if not (outing.hours and deed.hours) or outing.goal.until:
        return True
    longest = _JOURNEY + bounds(outing.goal.takes)[1] * MINUTE
    goes, does = Hours(outing.hours.windows), Hours(deed.hours.windows)  # in any season
    return any(does.wait(t) <= longest for t in range(0, WEEK, _TICK) if goes.include(t))
