"""The algorithm.

A character has actions A = {(m, d, g)} and motives D, in a world Ω.

    0  initialise       set A and D
    1  preselect        A′ = {a ∈ A : m(Ω)}
    2  select           a′ = argmax Motive(a) over A′,  Motive(a) = Σ dₘ·dₚ
    3  inact            Ω := Inact(a′, Ω)
    4  update_motives   d := d + Δd(Ω)
    5  update_actions   A gains or loses triplets
    6                   back to 1

Each can be called, and tested, alone. The scheduler has a whole cast to interleave, so it calls
`start` and `complete` for the two ends of steps 3 to 5. For steps 1 and 2 it has the chooser, which
runs compiled code: these functions are the reference that it is tested against.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import NoReturn

from agents.arguments import check_types, public
from agents.clock import DAY, MAX_DAYS
from agents.deciding import picking, scoring
from agents.deciding.candidates import candidates, is_possible, renewed
from agents.deciding.planning import achieving, keeping
from agents.deciding.planning.allowance import Allowance
from agents.diagnostics import misuse
from agents.engine import time
from agents.engine.outcome import Outcome
from agents.engine.program import CompiledGoal, Function, Program
from agents.engine.setbacks import run_interrupted
from agents.engine.state import State
from agents.model.action import BODY
from agents.model.world import World
from agents.state.option import Option, bid_for
from agents.state.person import Person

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
        if not action.is_objective or keeping.ready_plan(state, option, allowance)
    ]


@public
def motive(state: State, option: Option) -> float:
    """Motive(a) = base + Σ dₘ·dₚ."""
    option = _current(state, option)
    return scoring.weighted_sum(state, option, option.triplet.motives)


@public
def select(state: State, options: Iterable[Option]) -> Option | None:
    """Step 2: a′ = argmax over A′, the first of equals; None if A′ is empty. Changes nothing."""
    options = list(options)
    if not options:
        return None
    current = [_current(state, option) for option in options]
    bids = [bid_for(option, scoring.score(state, option)) for option in current]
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
    choice = _current(state, choice)
    me, choice = state.people[choice.who], _next_step(state, choice)
    if state.world.objectives:
        achieving.set_about(state, choice)
    at_outset = time.motives_now(state, me)
    time.travel(state, me, choice.here)
    on_arrival = time.motives_now(state, me)
    seconds = start(state, choice)
    # The passing of time belongs to step 4. Until then D is as it was, but for what `costs` did.
    moments = zip(at_outset, on_arrival, time.motives_now(state, me), strict=True)
    old_d = [paid if paid != unpaid else old for old, unpaid, paid in moments]
    if not time.wait(state, seconds, choice):
        return _break_off(state, choice).hold_back(me, old_d)
    return finish(state, choice.objective or choice).hold_back(me, old_d)


def update_motives(state: State, outcome: Outcome) -> None:
    """Step 4: d := d + Δd(Ω), the passing of time and then the action's result."""
    try:
        me = state.people[outcome.option.who]
    except _MISTAKES:
        _refuse(update_motives, state, outcome)
    untouched = me.motives == outcome.old_d
    me.motives = outcome.new_d.copy() if untouched else outcome.added_to(state, me)


def update_actions(state: State, outcome: Outcome) -> None:
    """Step 5: A gains or loses triplets, for good or for a while."""
    try:
        me = state.people[outcome.option.who]
    except _MISTAKES:
        _refuse(update_actions, state, outcome)
    if outcome.new_a is not outcome.old_a:
        me.repertoire = me.repertoire.merged(outcome.old_a, outcome.new_a)


# The parts of steps 2 and 3


@public
def score(state: State, option: Option) -> float:
    """Motive(a), scaled by the action's considerations and the actor's personality, if any."""
    option = _current(state, option)
    return scoring.score(state, option)


@public
def possible(state: State, option: Option) -> bool:
    """Whether an option is still in A′. `inact` does not ask."""
    now = renewed(state, _current(state, option))
    if not (now and state.people[now.who].onstage and is_possible(state, now)):
        return False
    return not now.triplet.is_objective or keeping.ready_plan(state, now) is not None


@public
def wait(state: State, seconds: int) -> None:
    """Let time pass, as between `begin` and `finish`. Values drift, and nobody decides."""
    state.check_unlocked()
    if not (0 <= seconds <= MAX_DAYS * DAY and seconds == int(seconds)):
        raise misuse(f"`seconds` must be a whole number from 0 up, not {seconds}")
    time.wait(state, int(seconds))


@public
def begin(state: State, choice: Option) -> int:
    """Place the actor, read `takes`, tell `text`, run `costs`. Returns the seconds it takes."""
    choice = _current(state, choice)
    if state.world.objectives:
        choice = _next_step(state, choice)
        achieving.set_about(state, choice)
    return start(state, choice)


def start(state: State, choice: Option) -> int:
    """`begin`, for one who has set about it already, and perhaps made a journey since."""
    me, goal = state.people[choice.who], state.world.derived(Program).goals[choice.triplet.index]
    if goal.is_body:
        if me.place != choice.here:
            state.put(me, choice.here)
        me.pursuit = choice
    if state.is_watched:
        Program.of(state.world).perception.begin(state, choice)
    seconds = goal.seconds or time.duration(state, me, choice)
    if goal.text and (text := choice.triplet.goal.text):
        state.said.append(state.tell(text, me, goal.text(state, me, choice.fillers, choice.here)))
    if goal.costs:
        goal.costs(state, me, choice.fillers, choice.here)
    if goal.is_body and (goal.has_during or not me.steady):
        time.work_out_rates(state, me)
    return seconds


def finish(state: State, choice: Option) -> Outcome:
    """Run the effects on the drifted values. Ω keeps their changes; the actor's D and A wait."""
    try:
        me, action = state.people[choice.who], choice.triplet
        goal = state.world.derived(Program).goals[action.index]
    except _MISTAKES:
        _refuse(finish, state, choice)
    if action.goal.achieve:
        return finish(state, _step_under_way(me, choice))
    near = achieving.within_reach(state, choice) if me.undertaken else []
    outcome = _run(state, choice, goal.effects, goal)
    state.remember(me, action.name, choice.fillers)
    if near or choice.objective:
        _add_achievements(state, outcome, near)
    return outcome


def complete(state: State, choice: Option) -> None:
    """`finish` and steps 4 and 5 at once, for the scheduler, which has no use for an outcome."""
    me, program = state.people[choice.who], state.world.derived(Program)
    goal = program.goals[choice.triplet.index]
    program.settle(me, state.now)
    if state.record:
        state.record.acts(choice)
    goal.effects(state, me, choice.fillers, choice.here)
    if goal.is_body:
        me.pursuit = None
    if state.is_watched:
        program.perception.end(state, choice)
    state.remember(me, choice.triplet.name, choice.fillers)


def _run(
    state: State, choice: Option, effects: Function, ends: CompiledGoal | None = None
) -> Outcome:
    me = state.people[choice.who]
    state.world.derived(Program).settle(me, state.now)
    old_d, old_a = me.motives, me.repertoire
    me.motives = old_d.copy()
    if state.record:
        state.record.acts(choice)
    effects(state, me, choice.fillers, choice.here)
    if ends and ends.is_body:
        me.pursuit = None
    if ends and state.is_watched:
        Program.of(state.world).perception.end(state, choice)
    outcome = Outcome(choice, old_d.copy(), me.motives, old_a, me.repertoire)
    me.motives, me.repertoire = old_d, old_a
    return outcome


def _break_off(state: State, choice: Option) -> Outcome:
    goal = state.world.derived(Program).goals[choice.triplet.index]
    return _run(state, choice, lambda *_: state.said.extend(run_interrupted(state, choice)), goal)


# Step 3 for an objective


def _next_step(state: State, choice: Option) -> Option:
    if not choice.triplet.is_objective:
        return choice
    if (taken := keeping.take_up(state, choice)) is None:
        raise misuse(f"{choice.who} has no step to take now toward `{choice.action}`")
    state.said += filter(None, [taken.told])
    return taken.step


def achieve(state: State, done: Option, near: list[Option]) -> Iterator[Outcome]:
    """After an action: run the effects of each objective that it has brought about.

    ``near`` is those that were `within_reach`. Steps 4 and 5 are due after each outcome.
    """
    me = state.people[done.who]
    own = keeping.cross_off(state, done) if done.objective else None
    others = [replace(each, here=me.place) for each in near if keeping.claim(state, each)]
    for objective in [own, *others] if own else others:
        effects = state.world.derived(Program).goals[objective.triplet.index].effects
        outcome = _run(state, objective, effects)
        state.remember(me, objective.action, objective.fillers)
        yield outcome


def _step_under_way(me: Person, objective: Option) -> Option:
    if not (step := me.pursuit) or not step.objective or step.objective.name != objective.name:
        raise misuse(f"{me.name} has not begun a step toward `{objective.action}`")
    return step


def _add_achievements(state: State, outcome: Outcome, near: list[Option]) -> None:
    """So that an action and what it achieves are one outcome."""
    me = state.people[outcome.option.who]
    old_d, me.motives, me.repertoire = me.motives, outcome.new_d, outcome.new_a
    for achieved in achieve(state, outcome.option, near):
        me.motives, me.repertoire = outcome.new_d, outcome.new_a = achieved.new_d, achieved.new_a
    me.motives, me.repertoire = old_d, outcome.old_a


# Wrong calls. The steps that the scheduler calls do without the cost of `@public`.

_MISTAKES = (AttributeError, LookupError)
_FOREIGN = "this option comes from another world than the state's"


def _refuse(step: Callable[..., object], *arguments: object) -> NoReturn:
    check_types(step, *arguments)
    raise misuse(_FOREIGN) from None


def _current(state: State, option: Option) -> Option:
    """An addition makes the world anew, and an option from before it has the old triplet."""
    if option.who not in state.people or option.action not in state.world.actions:
        raise misuse(_FOREIGN)
    triplet = state.world.actions[option.action]
    is_stale = state.world.additions and triplet is not option.triplet
    return replace(option, triplet=triplet) if is_stale else option
