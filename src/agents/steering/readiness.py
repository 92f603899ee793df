"""What an aim lacks at one moment: the means, the will, or its people at hand."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator

from agents.clock import DAY, HOUR, MAX_DAYS
from agents.engine.state import State
from agents.model.action import Action
from agents.state.option import Option
from agents.state.person import Deed
from agents.steering.aims import Aim, Casting, Clause
from agents.steering.foresight import at, in_a_mood, moods
from agents.steering.rehearsal import gap_of, option_of, score_of, shortfall_of
from agents.tools.misses.distance import squashed

#: The most that a want of keenness counts for, where a means that is far from holding counts 1.
_WILL = 0.4
#: A score at which it is a quarter of that.
_KEEN = 0.4
#: What is added at most for a score below 0, or a deed that nobody would do would pass for a
#: short cut, and hide the way that is open.
_AVERSION = 2
#: People this far apart may meet on any day.
_NEARBY = 3 * HOUR
#: A deed is seldom done again the moment that its cooldown is over.
_DAWDLING = 1.25
_WAKING_DAY = 16 * HOUR


class Readiness:
    """Each answer is kept, so it is for one state."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._options: dict[Casting, Option | None] = {}
        self._reluctances: dict[Casting, float] = {}
        self._aways: dict[Casting, float] = {}
        self._meetings: dict[Casting, bool] = {}
        self._gaps: dict[object, float] = {}
        self._lacks: dict[Aim, dict[Clause, float]] = {}

    def option(self, aim: Aim) -> Option | None:
        if aim.casting not in self._options:
            self._options[aim.casting] = option_of(self._state, aim)
        return self._options[aim.casting]

    def gap(self, aim: Aim, clause: Clause) -> float:
        key = clause.expr or (aim.action, clause.will), clause.who, clause.fillers, self._state.now
        if (gap := self._gaps.get(key)) is None:
            gap = self._gaps[key] = gap_of(self._state, self.option(aim), clause)
        return gap

    def lacks(self, aim: Aim) -> dict[Clause, float]:
        """Its clauses that do not hold, with their gaps."""
        if (lacks := self._lacks.get(aim)) is None:
            lacks = self._lacks[aim] = {e: gap for e in aim.clauses if (gap := self.gap(aim, e))}
        return lacks

    def is_ready(self, aim: Aim) -> bool:
        """Whether all that it lacks is the mood, and the chance."""
        return not any(self.gap(aim, each) for each in aim.clauses)

    def is_worth_an_outing(self, aim: Aim) -> bool:
        """Whether two must meet for it, and it is ready for when they do."""
        return bool(aim.outings) and self.is_ready(aim)

    def holding(self, aims: Iterable[Aim]) -> Iterator[Clause]:
        return (each for aim in aims for each in aim.clauses if not self.gap(aim, each))

    def margins(self, aim: Aim) -> Iterator[float]:
        """How safely each holds, of its clauses that deeds could wear away; 0 if it does not."""
        for clause in (each for each in aim.clauses if each.can_wear_away):
            yield gap_of(self._state, self.option(aim), clause, wanted=False)

    def is_within_a_mood(self, aim: Aim) -> bool:
        """Whether all that it lacks today is what a day's throw of the dice could give."""
        redrawn = self._state.world.derived(moods)
        lasting = (each for each in aim.clauses if redrawn.isdisjoint(each.aspects))
        return not any(self._lacks_all_day(aim, each) for each in lasting if not each.will)

    def is_beyond_a_mood(self, aim: Aim, clause: Clause, helper: Aim) -> bool:
        """Whether the helper is a mood, and the best will not do: moods do not add up."""
        if not (helper.who and (mood := clause.best_moods.get(helper))):
            return False
        with in_a_mood(self._state.people[helper.who], mood):
            return bool(gap_of(self._state, self.option(aim), clause))

    def is_hopeless(self, aim: Aim, clause: Clause, deadline: float) -> bool:
        if not (clause.is_barren or clause.is_a_wait) or not self.gap(aim, clause):
            return False
        with at(self._state, max(self._state.now, min(deadline, MAX_DAYS * DAY))):
            return bool(self.gap(aim, clause))

    def is_ruled_out(self, aim: Aim, deadline: float) -> bool:
        return any(self.is_hopeless(aim, each, deadline) for each in aim.clauses)

    def could_be_tried(self, aim: Aim) -> bool:
        """Whether its actor's own means hold, today."""
        return not any(self._lacks_all_day(aim, each) for each in aim.own_clauses if not each.will)

    def _lacks_all_day(self, aim: Aim, clause: Clause) -> bool:
        """A mood is drawn on waking, and a cooldown may be over by noon."""
        if not (gap := self.gap(aim, clause)) or not clause.is_of_the_past:
            return bool(gap)
        with at(self._state, self._state.now + _WAKING_DAY):
            return bool(self.gap(aim, clause))

    def deeds_needed(self, aim: Aim, clause: Clause) -> float:
        """For a clause that has a step."""
        return shortfall_of(self._state, self.option(aim), clause) / clause.step

    def chances(self, aim: Aim, since: int, until: float) -> float:
        """How many times its cooldown would let it be done between two moments."""
        wait = aim.pair_cooldown or aim.cooldown
        if not (aim.who and aim.action and wait) or math.isinf(until):
            return math.inf if since <= until else 0
        first = max(since, self._last_tried(aim.who, aim.action) + aim.cooldown)
        history = self._state.people[aim.who].history
        if aim.pair_cooldown and (last := history.get((False, aim.action.name, *aim.fillers))):
            first = max(first, last[1] + wait)
        return max(0, 1 + (until - first) // (_DAWDLING * wait))

    def out_of_step(self, aim: Aim, now: int, opens: int, deadline: float) -> float:
        """If it has become a habit, how long before those dates it will last come round."""
        starts = [each for each in aim.clauses if each.starts_a_habit]
        if not starts or math.isinf(deadline) or any(self.gap(aim, each) for each in starts):
            return 0
        assert aim.who and aim.action
        last = self._last_tried(aim.who, aim.action)
        if now - last > aim.cooldown + DAY:
            return 0  # something else keeps them from it
        return max(0, opens - (deadline - (deadline - last) % aim.cooldown))

    def _last_tried(self, who: str, action: Action) -> float:
        """As its cooldown counts: to have been a guest is nothing, and to be refused is a try."""
        history, name = self._state.people[who].history, action.name
        deeds: list[Deed] = [(False, name, who), (True, name)] if action.counts_asking else [name]
        return max((history[each][1] for each in deeds if each in history), default=-math.inf)

    def score(self, aim: Aim) -> float:
        option = self.option(aim)
        return score_of(self._state, option) if option else 0.0

    def reluctance(self, aim: Aim) -> float:
        if aim.casting not in self._reluctances:
            score = self.score(aim)
            aversion = _AVERSION * min(max(-score, 0), 1)
            self._reluctances[aim.casting] = _unwilling(score) + aversion if aim.action else 0.0
        return self._reluctances[aim.casting]

    def guests_reluctance(self, aim: Aim) -> float:
        """To accept; or if it is to be refused, to decline."""
        if (option := self.option(aim)) is None:
            return 0.0
        asked = (join for join in option.triplet.goal.joins if join.motives)
        most = max((_unwilling(score_of(self._state, option, join)) for join in asked), default=0)
        return _WILL - most if aim.is_refused else most

    def away(self, aim: Aim) -> float:
        """How far off the furthest is, of those whom it needs: 0 if nearby, and at most 1."""
        if aim.casting not in self._aways:
            self._aways[aim.casting] = self._away(aim)
        return self._aways[aim.casting]

    def _away(self, aim: Aim) -> float:
        if (option := self.option(aim)) is None:
            return 0.0

        def of(name: str) -> float:
            person = self._state.people[name]
            way = self._state.world.routes.journey(person.last_place, option.here)
            return 1.0 if way is None or not person.onstage else squashed((way - _NEARBY) / DAY)

        return max(map(of, (option.who, *self._at_hand(option))))

    def needs_a_meeting(self, aim: Aim) -> bool:
        """Whether its people are apart, and it takes none of them anywhere."""
        if aim.casting not in self._meetings:
            self._meetings[aim.casting] = self._needs_a_meeting(aim)
        return self._meetings[aim.casting]

    def _needs_a_meeting(self, aim: Aim) -> bool:
        option, people = self.option(aim), self._state.people
        if option is None or option.triplet.goal.at:
            return False
        return any(people[each].last_place != option.here for each in self._at_hand(option))

    def _at_hand(self, option: Option) -> list[str]:
        cast = zip(option.triplet.roles, option.fillers, strict=True)
        local = (name for role, name in cast if role.collection.is_local)
        return [*option.guests, *filter(self._state.people.__contains__, local)]


def _unwilling(score: float) -> float:
    """From `_WILL` down to 0, as the score rises."""
    return _WILL / 2 * (1 - score / (abs(score) + _KEEN))
