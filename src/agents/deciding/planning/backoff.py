"""How long a planner leaves what has failed: a search given up, or a step that was refused.

One who has given up looks again whenever something that the search read has changed, but only with
what work they have saved up since. A whole search is made again seldom, and more seldom each time.
"""

from __future__ import annotations

from typing import NamedTuple

from agents.clock import DAY, HOUR, MAX_DAYS, WEEK
from agents.deciding.planning.task import Task
from agents.state.data import StateData
from agents.state.option import OptionName
from agents.state.person import NEVER, Backoff, deeds

#: How long they leave it, unless more than the clock and drift has changed.
_PAUSE = 6 * HOUR
#: Until the second whole search. Each later wait is four times the last.
_FIRST_WAIT = WEEK
_LONGEST = MAX_DAYS * DAY

#: The work that they start with and can save up, and what an hour adds to it.
_SAVINGS = 2**21
_PER_HOUR = 10_000
#: For each stage of a look: the least that is worth drawing on savings for, and what is free.
_LEAST_DRAWN = 2**15
_FREE_WORK = 2**11

#: In place of a digest: it is left until its time, whatever changes.
_ASIDE = ""


def is_set_aside(backoff: Backoff | None, now: int) -> bool:
    return backoff is not None and backoff.digest == _ASIDE and now < backoff.until


def set_aside(backoff: Backoff | None, now: int) -> Backoff:
    """For an objective that has used up a decision's work, so that the next gets to the others."""
    if backoff is None:
        return Backoff(_ASIDE, now + _PAUSE, due=now)
    return backoff._replace(digest=_ASIDE, until=now + _PAUSE)


def work_allowed(backoff: Backoff | None, now: int, most: int) -> int:
    """For each stage of a search. A power of two, so that like looks are worked out once."""
    if backoff is None or now >= backoff.due:
        return most
    quarter = _saved(backoff, now) // 4
    if quarter < _LEAST_DRAWN:
        return min(most, _FREE_WORK)
    return min(most, 1 << (quarter.bit_length() - 1))


def after_giving_up(
    backoff: Backoff | None, now: int, digest: str, work: int, may_change: bool
) -> Backoff:
    """``may_change`` is whether the clock or drift alone could make a difference."""
    until = now + (_PAUSE if may_change else _LONGEST)
    if backoff is None or now >= backoff.due:
        times = backoff.times + 1 if backoff else 1
        wait = min(_FIRST_WAIT * 4 ** min(times - 1, 10), _LONGEST)
        return Backoff(digest, until, now + wait, times, repaid=backoff.repaid if backoff else 0)
    if _saved(backoff, now) // 4 < _LEAST_DRAWN:
        return backoff._replace(digest=digest, until=until)
    repaid = max(backoff.repaid, now) + work * HOUR // _PER_HOUR
    return backoff._replace(digest=digest, until=until, repaid=repaid)


def _saved(backoff: Backoff, now: int) -> int:
    return _SAVINGS - max(backoff.repaid - now, 0) * _PER_HOUR // HOUR


# After a refusal. It is all read from their history.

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
    history, idle = view.people[task.who].history, view.world.idle
    found = []
    for step in task.asking:
        times, t, _, _ = history.get(deeds(*step.name, refused=True)[-1], NEVER)
        if times:
            wait = min(idle * _GROWTH ** min(times - 1, 10), max(idle, DAY))
            found.append(Refusal(step.name, t, times, t + wait))
    return tuple(each for each in found if view.now < each.until)


def delays(refused: tuple[Refusal, ...]) -> dict[OptionName, int]:
    """The wait after a first refusal is one of the action's own means."""
    return {each.step: each.asks_again for each in refused if each.times > 1}
