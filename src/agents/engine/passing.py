"""The passing of time: how long an action takes, how fast values drift, and what is remembered."""

from __future__ import annotations

from agents.clock import DAY, HOUR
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


def next_hour(state: State) -> int:
    return state.now + HOUR - (state.world.calendar.start + state.now) % HOUR


def wait(state: State, seconds: int) -> None:
    """Let time pass with nobody deciding anything."""
    end = state.now + seconds
    while state.now < end:
        for person in state.people.values():
            work_out_rates(state, person)
        state.now = min(end, next_hour(state)) if state.program.rates_vary else end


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


def check_inactable(state: State, choice: Option | None) -> None:
    state.check_unlocked()
    if choice is None:
        raise misuse("there is nothing to inact: `select` gives None when no option is possible")
    me = state.people[choice.who]
    if choice.here != me.place and journey(state, me.place, choice.here) is None:
        raise misuse(f"{me.name} can no longer reach {choice.here}")
