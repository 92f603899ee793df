"""How far things stand from each beat that is still to come."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from agents.clock import DAY, HOUR
from agents.deciding import scoring
from agents.deciding.candidates import as_asked, destination
from agents.deciding.chooser import guest_score
from agents.diagnostics import RunError
from agents.engine.program import Lazy
from agents.engine.state import State
from agents.model.story import Story
from agents.state.option import Option
from agents.steering.aims import Aim, Aims, Clause
from agents.tools.misses.distance import distance, relatively_apart, squashed
from agents.tools.sift.matching import Cast

#: In place of a distance, for a beat that waits on what can no longer come about.
HOPELESS = 4.0
#: What reluctance counts for, beside a means that does not hold.
_WILL = 0.3
#: People this far apart may meet on any day.
_NEARBY = 3 * HOUR


def distances(
    state: State, story: Story, aims: Aims, done: int, cast: Cast, soon: int
) -> tuple[float, ...]:
    """For each beat, from 0 to 1, or `HOPELESS`. ``soon`` is how far ahead the next one is seen."""
    found = [0.0] * done
    for index, beat in enumerate(story.beats[done:], done):
        with as_it_will_be(state, story, index, soon):
            gauge = Gauge(state)
            each = (gauge.of_beat(aim, beat.refused) for aim in fitting(aims[index], cast))
            found.append(min(each, default=1.0))
    return tuple(found)


def fitting(aims: list[tuple[Cast, Aim]], cast: Cast) -> Iterator[Aim]:
    for own, aim in aims:
        if len({*(own | cast).values()}) == len(own | cast) and own.items() <= (own | cast).items():
            yield aim


@contextmanager
def as_it_will_be(state: State, story: Story, index: int, soon: int) -> Iterator[None]:
    """In the middle of a beat's dates, if nothing happens but drift, fading and cooling down."""
    now = state.now
    opens = max(now, story.beats[index].first)
    state.now = int(opens + max(0, min(story.deadline(index) - opens, 3 * soon)) // 2)
    try:
        yield
    finally:
        state.now = now


class Gauge:
    """For one moment."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._known: dict[Aim, float] = {}
        self._options: dict[Aim, Option | None] = Lazy(self._option)

    def of_beat(self, aim: Aim, refused: bool) -> float:
        needed = aim.clauses if refused else aim.clauses + aim.terms
        if any(clause.is_barren and self.gap(aim, clause) for clause in needed):
            return HOPELESS
        if not refused:
            return self._of_aim(aim)
        option = self._options[aim]
        is_barred = any(self.gap(aim, clause) for clause in aim.terms)
        willing = 0.0 if is_barred or not option else _WILL - self._guests_reluctance(option)
        return squashed(self._unmet(aim, aim.clauses) + self._reluctance(option) + willing)

    def gap(self, aim: Aim, clause: Clause) -> float:
        state, option = self._state, self._options[aim]
        if clause.expr is None:
            assert option
            return float(
                not state.people[option.who].repertoire.held(state.now)[option.triplet.index]
            )
        if option and clause.who != option.who:
            option = Option(
                clause.who or "", option.triplet, (*option.fillers, option.who), option.here, 0
            )
        return distance(state, clause.expr, option, clause.fillers, relatively_apart)

    def _of_aim(self, aim: Aim) -> float:
        if aim not in self._known:
            option = self._options[aim]
            total = self._unmet(aim, aim.clauses + aim.terms) + self._reluctance(option)
            self._known[aim] = squashed(total + (self._guests_reluctance(option) if option else 0))
        return self._known[aim]

    def _unmet(self, aim: Aim, clauses: list[Clause]) -> float:
        """A clause counts for up to half less, as something that would help it comes in reach."""
        total = 0.0
        for clause in clauses:
            if gap := self.gap(aim, clause):
                help = min(map(self._of_aim, clause.helpers), default=1.0)
                total += (0.1 + gap) * (1 + help) / 2
        return total

    def _option(self, aim: Aim) -> Option | None:
        if aim.who is None or aim.action is None:
            return None
        me, here = self._state.people[aim.who], None
        with suppress(RunError):
            here, _ = destination(self._state, me, aim.action, aim.fillers)
        return Option(aim.who, aim.action, aim.fillers, here or me.last_place, 0)

    def _reluctance(self, option: Option | None) -> float:
        """With how far away they are, and those whom they need at hand."""
        if option is None:
            return 0.0
        state, action, score = self._state, option.triplet, 0.0
        with suppress(RunError):
            score = scoring.score(state, option)
        cast = zip(action.roles, option.fillers, strict=True)
        local = (name for role, name in cast if role.collection.is_local and name in state.people)
        away = max(self._away(name, option) for name in (option.who, *option.guests, *local))
        return _WILL / (1 + max(score, 0)) + away

    def _away(self, name: str, option: Option) -> float:
        person = self._state.people[name]
        way = self._state.world.routes.journey(person.last_place, option.here)
        return 1.0 if way is None or not person.onstage else squashed((way - _NEARBY) / DAY)

    def _guests_reluctance(self, option: Option) -> float:
        most = 0.0
        for join in option.triplet.goal.joins:
            if join.motives:
                score = None
                with suppress(RunError):
                    score = guest_score(self._state, as_asked(option, join), join.motives)
                most = max(most, _WILL / (1 + max(score or 0, 0)))
        return most
