"""The passing of time: how long an action takes, how fast values drift, and what is remembered."""

from __future__ import annotations

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import misuse
from agents.engine import faults
from agents.engine.option import Option
from agents.engine.options import journey
from agents.engine.person import NEVER, Deed, Person
from agents.engine.program import lasting
from agents.engine.state import State


def duration(state: State, me: Person, option: Option) -> int:
    """An option's `takes`, in seconds."""
    goal = option.triplet.goal
    takes = state.program.functions[goal.takes](state, me, option.fillers, option.here)
    if goal.until:
        wait: int = (takes - state.world.calendar.time(state.now)) % DAY
        return wait or DAY
    return lasting(faults.finite(state, me, goal.takes, takes))


def work_out_rates(state: State, me: Person) -> None:
    """Fix how fast a character's values drift from now on. Offstage, they stand still."""
    option, me.steady = me.pursuit, False
    if not me.onstage:
        rates = (0.0,) * len(me.rates)
    elif option and option.triplet.goal.during:
        rates = state.program.rates[me.character, option.triplet](
            state, me, option.fillers, me.place
        )
    else:
        rates = state.program.rates[me.character, None](state, me, (), me.place)
        me.steady = state.program.steady[me.index]
    if rates is not me.rates and rates != me.rates:
        state.settle(me)
        me.rates = rates


def _next(state: State, unit: int) -> int:
    """The next whole minute or hour of the clock."""
    return state.world.calendar.next_whole(unit, state.now + 1)


def wait(state: State, seconds: int, doing: Option | None = None) -> None:
    """Let time pass with nobody deciding anything, or until the `stop when` of ``doing``."""
    end, stop = state.now + seconds, doing and doing.triplet.goal.stop_when
    while state.now < end:
        for person in state.people.values():
            work_out_rates(state, person)
        steady_until = min(end, _next(state, HOUR)) if state.program.rates_vary else end
        while doing and stop and _next(state, MINUTE) <= steady_until:
            state.now = _next(state, MINUTE)
            if state.now < end and state.program.functions[stop](
                state, state.people[doing.who], doing.fillers, doing.here
            ):
                return
        state.now = steady_until


def remember(
    state: State, me: Person, action: str, others: tuple[str, ...], refused: bool = False
) -> None:
    """Count an action in a character's history."""
    now, history = state.now, me.history
    day = state.world.calendar.day(now)
    for deed in deeds(action, others, refused) if others or refused else (action,):
        times, _, last_day, today = history.get(deed, NEVER)
        history[deed] = times + 1, now, day, today + 1 if day == last_day else 1


def deeds(action: str, others: tuple[str, ...], refused: bool) -> list[Deed]:
    """An action alone, and with each in a role. A refusal is kept for the whole option too."""
    found: list[Deed] = [(True, action) if refused else action]
    for other in others:
        found.append((refused, action, other))
    return [*found, (refused, action, *others)] if refused and len(others) > 1 else found


def actor_of(state: State, choice: Option | None) -> Person:
    state.check_unlocked()
    if choice is None:
        raise misuse("there is nothing to inact: `select` gives None when no option is possible")
    return state.people[choice.who]


def motives_now(state: State, me: Person) -> list[float]:
    motives: list[float] = state.program.drifted(me, state.now)[0]
    return motives


def travel(state: State, me: Person, destination: str | None) -> None:
    """Spend the time of a journey; `begin` is what ends it."""
    seconds = 0 if destination == me.place else journey(state, me.place, destination)
    if seconds is None:
        raise misuse(f"{me.name} can no longer reach {destination}")
    if seconds:
        state.put(me, None)
        wait(state, seconds)
