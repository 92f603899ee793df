"""What a planner makes of having been refused. It is all read from their history."""

from __future__ import annotations

from typing import NamedTuple

from agents.clock import DAY, HOUR
from agents.deciding.planning.task import Task
from agents.state.data import StateData
from agents.state.option import OptionName
from agents.state.person import NEVER, deeds

#: For at least this long after a refusal, any plan without that step is preferred.
SHUNNED_FOR = 6 * HOUR
#: With no other way, each refusal makes the wait before asking again this many times as long.
_GROWTH = 4


class Refusal(NamedTuple):
    step: OptionName
    t: int  # of the latest
    times: int
    #: When they would ask again if there were no other way.
    asks_again: int

    @property
    def until(self) -> int:
        """When they stop planning without it."""
        return max(self.t + SHUNNED_FOR, self.asks_again)


def refusals(view: StateData, task: Task) -> tuple[Refusal, ...]:
    """Those that still count."""
    history, idle, found = view.people[task.who].history, view.world.idle, []
    for step in task.asking:
        times, t, _, _ = history.get(deeds(*step.name, refused=True)[-1], NEVER)
        if times:
            wait = min(idle * _GROWTH ** min(times - 1, 10), max(idle, DAY))
            found.append(Refusal(step.name, t, times, t + wait))
    return tuple(each for each in found if view.now < each.until)


def delays(refused: tuple[Refusal, ...]) -> dict[OptionName, int]:
    """The wait after a first refusal is one of the action's own means."""
    return {each.step: each.asks_again for each in refused if each.times > 1}
