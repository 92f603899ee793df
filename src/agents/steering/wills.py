"""What an option must score to stand a chance of being chosen, or of being declined.

With it, a lack of will is a clause like any other, and has its helpers: he would apologise if he
were fonder of her.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from statistics import quantiles

from agents.clock import DAY
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.history.run import Run
from agents.model.action import Join
from agents.state.option import Option
from agents.steering.aims import Aim, Clause, Mood, Usual, Will
from agents.steering.foresight import at, moods, on_an_average_day, redrawing
from agents.steering.rehearsal import Rehearsal, appeal_of

#: How much of a story is lived, to see what people's choices usually score.
_OPENING = 2 * DAY
_MOODS = 32  # that are drawn, to see what the best and the worst are like


def usual_scores(run: Run, end: int) -> dict[str, Usual]:
    """By name, as the story opens."""
    scores = defaultdict(list)
    with suppress(RunError):  # a fault will show in the search
        for event in run.stream(min(end, _OPENING)):
            if event.event == "start" and event.who and event.score is not None:
                scores[event.who].append(event.score)
    return {
        who: Usual(*quantiles(each, method="inclusive")[:2])
        for who, each in scores.items()
        if len(each) > 1
    }


class Wills:
    def __init__(self, state: State, usual: dict[str, Usual], slack: float) -> None:
        self._state, self._usual, self._slack = state, usual, slack
        self._rehearsal = Rehearsal(state, _MOODS)
        self._redrawings = {
            who: [Aim(who, action) for action in state.world.derived(redrawing)] for who in usual
        }

    def to_choose(self, option: Option, join: Join | None = None) -> Will | None:
        """On a good day, with little else to do. With a ``join``, it is for its guest to accept."""
        who = option.fillers[join.slot] if join else option.who
        if who not in self._usual:
            return None
        rival = self._usual[who].low
        least = rival - abs(rival) * self._slack / 2
        return Will(join, least - max(self._swings(who, option, join)))

    def to_decline(self, option: Option, join: Join) -> Will | None:
        """On a bad day, with the usual things to do."""
        who = option.fillers[join.slot]
        if who not in self._usual:
            return None
        return Will(
            join, self._usual[who].middling - min(self._swings(who, option, join)), is_most=True
        )

    def is_compelling(self, option: Option, state: State) -> bool:
        """Whether in that state it beats the usual things to do, even on a bad day."""
        usual, appeal = self._usual.get(option.who), appeal_of(state, option)
        return bool(usual and appeal + min(self._swings(option.who, option, None)) > usual.middling)

    def best_mood(self, redrawing: Aim, option: Option | None, clause: Clause) -> Mood:
        assert redrawing.who
        stats = self._rehearsal.best(redrawing, option, clause).people[redrawing.who].stats
        return {each.slot: stats[each.slot] for each in self._state.world.derived(moods)}

    def _swings(self, who: str, option: Option, join: Join | None) -> Iterator[float]:
        """What each of some moods would add to its score; and what it adds to be fresh, or not."""
        yield 0.0
        average = appeal_of(self._state, option, join)
        with at(self._state, self._state.now + _OPENING), on_an_average_day(self._state):
            drifted = appeal_of(self._state, option, join)
        yield average - drifted
        for aim in self._redrawings[who]:
            for state in self._rehearsal.outcomes(aim):
                yield appeal_of(state, option, join) - average
