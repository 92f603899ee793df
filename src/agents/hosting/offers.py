"""What a character could do now, and what comes of an attempt to."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from operator import attrgetter
from typing import Any, NamedTuple

from agents.deciding.candidates import candidates, is_possible
from agents.deciding.chooser import deliberate
from agents.deciding.question import Pending, Question
from agents.deciding.scoring import score
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.explain import actions_weighed, explain
from agents.explaining.target import Target
from agents.explaining.why_not import row_for
from agents.history.sentences import named
from agents.model.action import BODY, Action
from agents.scheduling.agenda import Agenda, stops_ahead
from agents.state.activity import Activity
from agents.state.option import Option


@dataclass(slots=True, repr=False, eq=False)
class Offer:
    """One of the `options`. An action with no way to fill its roles has one, with no roles."""

    action: str
    #: None if it is not possible.
    score: float | None
    _option: Option | None
    _row: Callable[[str, dict[str, str]], WeighedOption]

    @property
    def roles(self) -> dict[str, str]:
        return self._option.roles if self._option else {}

    @property
    def place(self) -> str | None:
        return self._option.place if self._option else None

    @property
    def possible(self) -> bool:
        return self.score is not None

    @property
    def blockers(self) -> tuple[Blocker, ...]:
        """Put into words only when they are asked for, as things stood at the call."""
        return () if self.possible else self._row(self.action, self.roles).blockers

    @property
    def blocked_by(self) -> str | None:
        return None if self.possible else self.blockers[0].message

    @property
    def label(self) -> str:
        return named(self.action, self.roles)

    def to_json(self) -> dict[str, Any]:
        keys = "action", "roles", "place", "possible", "score", "blocked_by"
        found = {key: getattr(self, key) for key in keys}
        return found | {"blockers": [each.to_json() for each in self.blockers]}

    def __repr__(self) -> str:
        standing = self.blocked_by if self.score is None else f"{self.score:g}"
        return f"<{self.label}: {standing}>"


@dataclass(frozen=True)
class Attempted:
    """What `attempt` gives. It is true if it is ``ok``."""

    ok: bool
    action: str
    roles: dict[str, str]
    blockers: tuple[Blocker, ...] = field(default=(), repr=False)

    def __bool__(self) -> bool:
        return self.ok

    def to_json(self) -> dict[str, Any]:
        return vars(self) | {"blockers": [each.to_json() for each in self.blockers]}


class Opening(NamedTuple):
    """The story as a call that is made now would find it. It is a copy."""

    state: State
    agenda: Agenda

    def activity(self, who: str, channel: str = BODY) -> Activity | None:
        return self.agenda.lane(self.state.people[who], channel).activity

    def standing(self, who: str) -> State:
        """With a traveller where they could first turn to something else."""
        state, journey = self.state, self.activity(who)
        if journey and journey.phase == "travel" and state.people[who].place is None:
            stop = journey.halt[0] if journey.halt else stops_ahead(state, journey, state.now)[0][1]
            state.put(state.people[who], stop)
        return state


def offers(state: State, who: str) -> list[Offer]:
    """Those that are possible, the best first; and then the rest, in the order of the file."""
    table = cache(partial(_table, state, who))

    def row(action: str, roles: dict[str, str]) -> WeighedOption:
        triplet = state.world.actions[action]
        return row_for(table(triplet), Target(triplet, roles))

    found = [each for channel in state.world.channels for each in _offers(state, who, channel, row)]
    possible = [each for each in found if each.score is not None]
    possible.sort(key=attrgetter("score"), reverse=True)
    return possible + [each for each in found if each.score is None]


def _offers(
    state: State, who: str, channel: str, row: Callable[[str, dict[str, str]], WeighedOption]
) -> Iterator[Offer]:
    me, question = state.people[who], _question(who, channel)
    result = deliberate(state, question)
    scores = {(action, fillers): value for value, action, fillers, _, _ in result.bids}
    held = me.repertoire.held(state.now)
    for action in actions_weighed(state, me, question):
        options: list[Option] = []
        try:
            options += candidates(state, me, action) if held[action.index] else ()
        except RunError:  # `suppress` would double the time that this takes
            options = []
        if not options:
            yield Offer(action.name, None, None, row)
        for option in options:
            value = scores.get((action, option.fillers))
            if action.step == "only" and is_possible(state, option):  # it makes no bid
                value = score(state, option)
            yield Offer(action.name, value, option, row)


def best_row(state: State, who: str, target: Target) -> WeighedOption:
    """The best way to fill the roles that are left open; or the nearest to being possible."""
    return row_for(_table(state, who, target.action), target)


def _table(state: State, who: str, action: Action) -> Decision:
    return explain(state, _question(who, action.channel), only=action)


def _question(who: str, channel: str) -> Question:
    return Question("choice", who, channel, player=Pending.PENDING)
