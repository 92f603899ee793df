"""The algorithm.

A character has actions A = {(m, d, g)} and motives D, in a world Ω.

    0  initialise       set A and D
    1  preselect        A′ = {a ∈ A : m(Ω)}
    2  select           a′ = argmax Motive(a) over A′,  Motive(a) = Σ dₘ·dₚ
    3  inact            Ω := Inact(a′, Ω)
    4  update_motives   d := d + Δd(Ω)
    5  update_actions   A gains or loses triplets
    6                   back to 1

Each can be called, and tested, alone. A simulation has a whole cast to interleave, so it calls
the two ends of step 3 in `engine.acting` itself. For steps 1 and 2 it has the chooser, which runs
compiled code: these functions are the reference that it is tested against.
"""

from __future__ import annotations

from collections.abc import Iterable

from agents.arguments import public
from agents.clock import DAY, MAX_DAYS
from agents.deciding import picking, pursuing, scoring
from agents.deciding.candidates import candidates, current, is_possible, renewed
from agents.deciding.planning.keeping import ready_plan
from agents.deciding.planning.planner import Allowance
from agents.diagnostics import misuse
from agents.engine import acting, time
from agents.engine.outcome import Outcome, held_back, undrifted
from agents.engine.state import State
from agents.model.action import BODY
from agents.model.world import World
from agents.state.option import Option, bid_for

__all__ = [
    "Option",
    "Outcome",
    "State",
    "begin",
    "finish",
    "inact",
    "initialise",
    "motive",
    "possible",
    "preselect",
    "score",
    "select",
    "update_actions",
    "update_motives",
    "wait",
]


@public
def initialise(world: World, seed: int = 0, *, at: str | int = 0) -> State:
    """Step 0. ``at`` sets the clock; nothing is simulated before it."""
    state = State(world, seed)
    state.now = world.calendar.resolve(at)
    state.open_eyes()
    return state


@public
def preselect(state: State, who: str, channel: str = BODY) -> list[Option]:
    """Step 1: A′ = {a ∈ A : m(Ω)}, with one option for each way to fill an action's roles.

    An objective needs, besides its means, a plan with a step to take now.
    """
    me, channel = state.person(who), state.world.channel(channel)
    held = (state.world.actions[name] for name in state.actions(who))
    allowance = Allowance(state)
    return [
        option
        for action in held
        if action.channel == channel and me.onstage and action.step != "only"
        for option in candidates(state, me, action)
        if is_possible(state, option)
        if not action.is_objective or ready_plan(state, option, allowance)
    ]


@public
def motive(state: State, option: Option) -> float:
    """Motive(a) = base + Σ dₘ·dₚ."""
    option = current(state, option)
    return scoring.weighted_sum(state, option, option.triplet.motives)


@public
def select(state: State, options: Iterable[Option]) -> Option | None:
    """Step 2: a′ = argmax over A′, the first of equals; None if A′ is empty. Changes nothing."""
    options = list(options)
    if not options:
        return None
    bids = [bid_for(current(state, option), score(state, option)) for option in options]
    me, channel = state.people[options[0].who], options[0].triplet.channel
    return options[picking.contest(state, me, channel, bids).winner]


@public
def inact(state: State, choice: Option) -> Outcome:
    """Step 3: Ω := Inact(a′, Ω). The journey, `begin`, the wait, `finish`. Others only drift.

    Of an objective, it is the next step of its plan that is carried out.
    """
    state.check_unlocked()
    if choice is None:
        raise misuse("there is nothing to inact: `select` gives None when no option is possible")
    step = pursuing.undertake(state, current(state, choice))
    me = state.people[step.who]

    at_outset = time.motives_now(state, me)
    time.travel(state, me, step.here)
    on_arrival = time.motives_now(state, me)
    seconds = acting.start(state, step)
    # The passing of time belongs to step 4. Until then D is as it was, but for what `costs` did.
    old_d = undrifted(at_outset, on_arrival, time.motives_now(state, me))

    has_run_its_course = time.wait(state, seconds, step)
    with held_back(state, step, old_d) as outcome:
        if has_run_its_course:
            pursuing.complete(state, step)
        else:
            acting.break_off(state, step)
        state.react()
    return outcome


@public
def update_motives(state: State, outcome: Outcome) -> None:
    """Step 4: d := d + Δd(Ω), the passing of time and then the action's result."""
    me = state.people[current(state, outcome.option).who]
    outcome.use("update_motives", state)
    me.motives = outcome.applied_to(state, me)


@public
def update_actions(state: State, outcome: Outcome) -> None:
    """Step 5: A gains or loses triplets, for good or for a while."""
    me = state.people[current(state, outcome.option).who]
    outcome.use("update_actions", state)
    if outcome.new_a is not outcome.old_a:
        me.repertoire = me.repertoire.merged(outcome.old_a, outcome.new_a)


# The parts of steps 2 and 3


@public
def score(state: State, option: Option) -> float:
    """Motive(a), scaled by the action's considerations and the actor's personality, if any."""
    return scoring.score(state, current(state, option))


@public
def possible(state: State, option: Option) -> bool:
    """Whether an option is still in A′. `inact` does not ask."""
    now = renewed(state, current(state, option))
    if not (now and state.people[now.who].onstage and is_possible(state, now)):
        return False
    return not now.triplet.is_objective or ready_plan(state, now) is not None


@public
def begin(state: State, choice: Option) -> int:
    """Place the actor, read `takes`, tell `text`, run `costs`. Returns the seconds it takes."""
    return acting.start(state, pursuing.undertake(state, current(state, choice)))


@public
def wait(state: State, seconds: int) -> None:
    """Let time pass, as between `begin` and `finish`. Values drift, and nobody decides."""
    state.check_unlocked()
    if not (0 <= seconds <= MAX_DAYS * DAY and seconds == int(seconds)):
        raise misuse(f"`seconds` must be a whole number from 0 up, not {seconds}")
    time.wait(state, int(seconds))


@public
def finish(state: State, choice: Option) -> Outcome:
    """Run the effects on the drifted values. Ω keeps their changes; the actor's D and A wait."""
    step = pursuing.under_way(state, current(state, choice))
    with held_back(state, step) as outcome:
        pursuing.complete(state, step)
        state.react()
    return outcome
