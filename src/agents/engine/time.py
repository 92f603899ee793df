"""The passing of time: how long an action takes, and how fast values drift."""

from __future__ import annotations

from agents.clock import DAY, HOUR, MINUTE
from agents.diagnostics import misuse
from agents.engine import faults
from agents.engine.knowledge.perception import Passing
from agents.engine.program import Program, lasting
from agents.language.tree import Expr
from agents.state.data import StateData
from agents.state.option import Option
from agents.state.person import Person


def duration(state: StateData, me: Person, option: Option) -> int:
    """An option's `takes`, in seconds."""
    goal = option.triplet.goal
    function = state.world.derived(Program).functions[goal.takes]
    takes = function(state, me, option.fillers, option.here)
    if goal.until:
        wait: int = (takes - state.world.calendar.time(state.now)) % DAY
        return wait or DAY
    return lasting(faults.finite(state, me, goal.takes, takes))


def work_out_rates(state: StateData, me: Person) -> None:
    """Fix how fast a character's values drift from now on. Offstage, they stand still."""
    program, option = state.world.derived(Program), me.pursuit
    me.steady = False
    if not me.onstage:
        rates = (0.0,) * len(me.rates)
    elif option and option.triplet.goal.during:
        rates = program.rates[me.character, option.triplet](state, me, option.fillers, me.place)
    else:
        rates = program.rates[me.character, None](state, me, (), me.place)
        me.steady = program.steady[me.index]
    if rates is not me.rates and rates != me.rates:
        program.settle(me, state.now)
        me.rates = rates


def _next(state: StateData, unit: int) -> int:
    """The next whole minute or hour of the clock."""
    return state.world.calendar.next_whole(unit, state.now + 1)


def whiles(option: Option) -> list[tuple[Expr, tuple[str, ...]]]:
    """What must go on holding, with its roles' fillers: its own `while`, and its objective's."""
    found = []
    for owner in option, option.objective:
        if owner and owner.triplet.goal.only_while:
            found.append((owner.triplet.goal.only_while, owner.fillers))
    return found


def broken_while(state: StateData, option: Option) -> Expr | None:
    functions, me = state.world.derived(Program).functions, state.people[option.who]
    for condition, fillers in whiles(option):
        if not functions[condition](state, me, fillers, option.here):
            return condition
    return None


def wait(state: StateData, seconds: int, doing: Option | None = None) -> bool:
    """Let time pass with nobody deciding anything, or until the `stop when` of ``doing``.

    Returns False if its `while` cuts it short.
    """
    program = Program.of(state.world)
    end = state.now + seconds
    stop = doing.triplet.goal.stop_when if doing else None
    may_end_early = doing and (stop or whiles(doing))
    while state.now < end:
        for person in state.people.values():
            work_out_rates(state, person)
        steady_until = min(end, _next(state, HOUR)) if program.rates_vary else end
        while doing and may_end_early and _next(state, MINUTE) <= min(steady_until, end - 1):
            state.now = _next(state, MINUTE)
            given = state, state.people[doing.who], doing.fillers, doing.here
            if stop and program.functions[stop](*given):
                return True
            if broken_while(state, doing):
                return False
        state.now = steady_until
    return True


def motives_now(state: StateData, me: Person) -> list[float]:
    motives: list[float] = Program.of(state.world).drifted(me, state.now)[0]
    return motives


def travel(state: StateData, me: Person, destination: str | None) -> None:
    """Spend the time of a journey; `begin` is what ends it."""
    seconds = 0 if destination == me.place else state.world.routes.journey(me.place, destination)
    if seconds is None:
        raise misuse(f"{me.name} can no longer reach {destination}")
    if not (seconds and me.place and destination):
        return
    origin, began, perception = me.place, state.now, Program.of(state.world).perception
    state.put(me, None)
    if state.is_watched:
        perception.update(state, me, destination)
        for after, place in state.world.routes.stops(origin, destination)[:-1]:
            wait(state, began + after - state.now)
            perception.pass_through(state, [Passing(me, place, destination)])
    wait(state, began + seconds - state.now)
