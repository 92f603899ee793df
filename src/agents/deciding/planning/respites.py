"""How hard one who has given up looks again, so that a hopeless objective costs next to nothing.

They look whenever something that the search read has changed, but only with what work they have
saved up since. A whole search is made again seldom, and more seldom each time.
"""

from __future__ import annotations

from agents.clock import DAY, HOUR, MAX_DAYS, WEEK
from agents.state.person import Respite

#: How long they leave it, unless more than the clock and drift has changed.
RESPITE = 6 * HOUR
#: Until the second whole search. Each later wait is four times the last.
_FIRST_WAIT = WEEK
_NEVER = MAX_DAYS * DAY

#: The work that they start with and can save up, and what an hour adds to it.
_SAVINGS = 2**21
_PER_HOUR = 10_000
#: For each stage of a look: the least that is worth drawing on savings for, and what is free.
_LOOK = 2**15
_GLANCE = 2**11

#: In place of a digest: it is left until its time, whatever changes.
_ASIDE = ""


def is_set_aside(respite: Respite | None, now: int) -> bool:
    return respite is not None and respite.digest == _ASIDE and now < respite.until


def set_aside(respite: Respite | None, now: int) -> Respite:
    """For an objective that has used up a decision's work, so that the next gets to the others."""
    if respite is None:
        return Respite(_ASIDE, now + RESPITE, due=now)
    return respite._replace(digest=_ASIDE, until=now + RESPITE)


def work_allowed(respite: Respite | None, now: int, most: int) -> int:
    """For each stage of a search. A power of two, so that like looks are worked out once."""
    if respite is None or now >= respite.due:
        return most
    quarter = _saved(respite, now) // 4
    return min(most, 1 << (quarter.bit_length() - 1) if quarter >= _LOOK else _GLANCE)


def after_giving_up(
    respite: Respite | None, now: int, digest: str, work: int, may_change: bool
) -> Respite:
    """``may_change`` is whether the clock or drift alone could make a difference."""
    until = now + (RESPITE if may_change else _NEVER)
    if respite is None or now >= respite.due:
        times = respite.times + 1 if respite else 1
        wait = min(_FIRST_WAIT * 4 ** min(times - 1, 10), _NEVER)
        return Respite(digest, until, now + wait, times, repaid=respite.repaid if respite else 0)
    if _saved(respite, now) // 4 < _LOOK:
        return respite._replace(digest=digest, until=until)
    repaid = max(respite.repaid, now) + work * HOUR // _PER_HOUR
    return respite._replace(digest=digest, until=until, repaid=repaid)


def _saved(respite: Respite, now: int) -> int:
    return _SAVINGS - max(respite.repaid - now, 0) * _PER_HOUR // HOUR
