"""An objective's plan as `why` shows it; or what it is waiting for, or why there is none."""

from __future__ import annotations

from dataclasses import replace

from agents.clock import show_duration, to_seconds
from agents.deciding.candidates import candidates
from agents.deciding.planning.backoff import Refusal, is_set_aside
from agents.deciding.planning.diagnosis import BlockedStep, dead_end
from agents.deciding.planning.imagining import BoundCondition, MindsEye, view_of
from agents.deciding.planning.planner import NoPlan, Plan, Planner, plan_for
from agents.diagnostics import Position, RunError, listed
from agents.engine.recording import evaluator_for
from agents.engine.state import State
from agents.explaining.blockers import blockers_of, factors_of
from agents.explaining.decision import (
    Blocker,
    Decision,
    Mistake,
    ShownPlan,
    ShownStep,
    WeighedOption,
)
from agents.explaining.mistakes import mistakes_in
from agents.explaining.naming import KEYS, Naming, naming
from agents.explaining.readings import ValueRecorder, show_values
from agents.language.tree import Expr
from agents.model.action import Action
from agents.state.option import Option

#: The kinds of blocker that only an objective has, each with its label.
STALLS = {
    "achieved": "its being so already",
    "waiting": "waiting for its next step to be possible",
    "no plan": "having no plan",
    "gave up": "giving up the search for a plan",
}
NOT_PLANNED = "being in no plan"
_MOST_NEEDS = 4


def shown(state: State, objective: Option, plan: Plan | NoPlan) -> ShownPlan | None:
    if isinstance(plan, NoPlan):
        return None
    steps, calendar = [], state.world.calendar
    for step, mistakes in zip(plan.steps, _mistakes(state, objective, plan), strict=True):
        option, t = step.option, step.starts
        time, date, when = calendar.by_day(t), calendar.iso(t), calendar.show(t)
        steps.append(
            ShownStep(
                option.action, option.roles, option.place, t, time, option, mistakes, date, when
            )
        )
    without = tuple(
        f"{_refused_step(state, refusal)}, which {_refused(state, refusal)}"
        for refusal in plan.refusals
        if refusal.step not in plan.names
    )
    return ShownPlan(plan.cost, tuple(steps), plan.is_kept, without)


def _refused_step(state: State, refusal: Refusal) -> str:
    name, fillers = refusal.step
    return naming(state.world).doing(name, state.world.actions[name].cast(fillers))


def _refused(state: State, refusal: Refusal) -> str:
    when = state.world.calendar.show(refusal.t)
    if refusal.times > 1:
        return f"was refused {refusal.times} times, last at {when}"
    return f"was refused at {when}"


def where_taken(state: State, step: Option) -> State:
    """For a step with no `at` that is to be taken elsewhere: as if its actor were there."""
    if step.triplet.goal.at or step.here == state.people[step.who].place:
        return state
    there = state.copy()
    there.put(there.people[step.who], step.here)
    return there


def _mistakes(state: State, objective: Option, plan: Plan) -> list[tuple[Mistake, ...]]:
    """Of each step, read in the mind's eye once those before it are done."""
    if not state.world.beliefs:
        return [()] * len(plan.steps)
    view = view_of(state, objective.who)
    task = state.world.derived(Planner).task(view, objective)
    assert task
    eye = MindsEye(view, objective.who, task.heeded)
    found = []
    for step in plan.steps:
        action = step.option.triplet
        eye.now = step.departs
        if step.goes_to:
            eye.now = step.starts
            eye.put(eye.people[objective.who], step.goes_to)
        read = action.goal.at, *action.means, action.effort
        found.append(mistakes_in(eye, step.option, read, actual=state))
        task.named[step.option.name].doing.attempt(eye)
    return found


# An objective whose means hold, and which has no step to take now


def stall(state: State, objective: Option, plan: Plan | NoPlan) -> Blocker:
    if isinstance(plan, Plan):
        return _waiting(state, plan)
    achieve = objective.triplet.goal.achieve
    clause = " and ".join(each.span.text for each in achieve)
    position = achieve[0].span.position
    if plan.kind == "no plan":
        return _no_plan(state, objective, plan, clause, position)
    label = stall_label(plan)
    if plan.kind == "achieved":
        found = Blocker("achieved", clause, position, f"it is so already: {clause}", label=label)
        return found.with_mistakes(mistakes_in(state, objective, achieve))
    message = f"{_giving_up(state, objective, plan)}; there may be one"
    return Blocker("gave up", clause, position, message, label=label)


def stall_label(plan: Plan | NoPlan) -> str:
    """That of its `stall`, which can take another search to put into words."""
    return STALLS["waiting" if isinstance(plan, Plan) else plan.kind]


def is_past(state: State, objective: Option, kind: str) -> bool:
    """Whether one of the `STALLS` is out of its way."""
    plan = plan_for(state, objective)
    return isinstance(plan, Plan) and (plan.is_ready or kind != "waiting")


def _giving_up(state: State, objective: Option, plan: NoPlan) -> str:
    backoff = state.people[objective.who].backoffs.get(objective.name)
    if backoff and is_set_aside(backoff, state.now):
        until = state.world.calendar.show(backoff.until)
        return f"no plan is looked for until {until}, to leave work for other objectives"
    if plan.is_untried:
        return "no plan was looked for, since others took all of a decision’s work"
    who = naming(state.world)(objective.who)
    return f"{who} gave up looking for a plan, with too many ways to try"


def _waiting(state: State, plan: Plan) -> Blocker:
    first = plan.steps[0]
    option = first.option
    cause = next(iter(blockers_of(where_taken(state, option), option)), None)
    if cause:
        reason = cause.message
    elif first.goes_to and not state.is_open(first.goes_to, option.journey):
        reason = f"{naming(state.world).place(first.goes_to)} would be closed"
    else:
        reason = "its means would no longer hold on arrival"
    for refusal in plan.refusals:
        if refusal.step == option.name and refusal.times > 1 and state.now < refusal.asks_again:
            reason = f"it {_refused(state, refusal)}"
    until, step = state.world.calendar.show(first.departs), _doing(state, option)
    deed = f"set out and {step}" if option.journey else step
    return Blocker(
        "waiting",
        cause.clause if cause else "",
        cause.position if cause else option.triplet.position,
        f"waiting until {until} to {deed}: {reason}",
        label=stall_label(plan),
        saw={"for": KEYS.doing(option.action, option.roles), "until": until},
        mistakes=cause.mistakes if cause else (),
        gist=f"waiting until {until} to {step}",
    )


def _doing(state: State, option: Option) -> str:
    return naming(state.world).doing(option.action, option.roles)


def _no_plan(
    state: State, objective: Option, plan: NoPlan, clause: str, position: Position
) -> Blocker:
    end, goal = dead_end(state, objective), objective.triplet.goal
    grounds = [_bound(objective, each) for each in end.unmet]
    saw: dict[str, str] = {}
    for option, expr in grounds:
        saw |= _seen(state, option, expr, KEYS)
    if end.unmet:
        texts = list(dict.fromkeys(_text(objective, each) for each in end.unmet))
        clause, position = " and ".join(texts), end.unmet[0].expr.span.position
        fails = f"brings about {listed(texts, 'or')}"
    else:
        grounds = [(objective, each) for each in goal.achieve]
        fails = f"makes all of this so at once: {clause}"
    in_time = f" within {show_duration(goal.within)}" if end.is_late else ""
    parts = [f"no plan: nothing that {naming(state.world)(objective.who)} can do{in_time} {fails}"]

    places: list[tuple[Option, Expr | None]] = []
    for need in end.needs[:_MOST_NEEDS]:
        parts.append(f"{_doing(state, need.step)} {_need(state, need)}")
        if need.condition:
            grounds.append(_ground(need))
        else:
            places.append((need.step, need.step.triplet.goal.at))
    if len(end.needs) > _MOST_NEEDS:
        parts.append(f"and {len(end.needs) - _MOST_NEEDS} more")
    for refusal in plan.refusals:
        if end.is_late and state.now < refusal.asks_again:
            until = state.world.calendar.show(refusal.asks_again)
            refused = f"{_refused_step(state, refusal)} {_refused(state, refusal)}"
            parts.append(f"{refused}, and is left until {until}")

    mistakes: list[Mistake] = []
    for option, read in (*grounds, *places):
        mistakes += mistakes_in(state, option, [read])
    return Blocker(
        "no plan",
        clause,
        position,
        "; ".join(parts),
        label=stall_label(plan),
        saw=saw,
        gist=f"no plan brings about {clause}",
        grounds=tuple(grounds),
    ).with_mistakes(tuple(dict.fromkeys(mistakes)))


def _ground(need: BlockedStep) -> tuple[Option, Expr]:
    """A `trusted when` is read as the hearer."""
    assert need.condition
    step = replace(need.step, who=need.condition.who) if need.is_trust else need.step
    return _bound(step, need.condition)


def _bound(option: Option, condition: BoundCondition) -> tuple[Option, Expr]:
    return replace(option, fillers=condition.fillers), condition.expr


def _text(objective: Option, condition: BoundCondition) -> str:
    """With the member that it is about, if it is a part of an `all(…)`."""
    members = condition.fillers[len(objective.fillers) :]
    return condition.expr.span.text + "".join(f" (for {member})" for member in members)


def _need(state: State, need: BlockedStep) -> str:
    if need.condition is None:
        return "has no way to its place"
    names, span = naming(state.world), need.condition.expr.span
    words = f"needs {span.text}"
    if need.is_trust:
        hearer = names(need.condition.who)
        words = f"would not be believed by {hearer}, being trusted only when {span.text}"
    else:
        for kind, name, factor in factors_of(state, need.step):
            if factor.span is span:  # a factor's condition has the factor's own span
                words = f"is ruled out by the {kind} “{name}”"
                break
    values = show_values(_seen(state, *_ground(need), names))
    return f"{words} ({values})" if values else words


def _seen(state: State, option: Option, expr: Expr, names: Naming) -> dict[str, str]:
    """What it reads now, but for its roles, which the option's label gives."""
    recorder = ValueRecorder(evaluator_for(state, option))
    try:
        recorder.value(expr)
    except RunError:
        return {}
    return {text: value for text, value in recorder.saw(names).items() if text not in option.roles}


# An action that is only ever a step


def step_rows(decision: Decision, action: Action, roles: dict[str, str]) -> list[WeighedOption]:
    """A row for each of its options, blocked by its being in no plan, and by its own means."""
    state = decision.state
    rows = []
    for option in candidates(state, state.people[decision.who], action):
        if roles.items() <= option.roles.items():
            found = _unplanned(decision, option), *blockers_of(state, option)
            rows.append(
                WeighedOption(action.name, option.roles, option.place, found, option=option)
            )
    return rows


def _unplanned(decision: Decision, option: Option) -> Blocker:
    state = decision.state
    compared = [option]
    planned = next((row for row in decision.ranked if row.plan), None)
    if planned and planned.plan:
        plan = planned.plan
        compared += [step.option for step in plan.steps]
        aim = planned.words(naming(state.world))
        how = "which was kept" if plan.is_kept else "the cheapest that was found"
        steps = ", ".join(_doing(state, step.option) for step in plan.steps)
        cost = show_duration(to_seconds(plan.cost))
        reason = f"the plan for {aim}, {how}, does without it: {steps}, at a cost of {cost}"
        reason += "".join(f"; it leaves out {step}" for step in plan.without)
    else:
        reason = "no objective has a plan now"
        if stuck := [r for r in decision.options if any(b.kind == "no plan" for b in r.blockers)]:
            reason += f"; ask why not {stuck[0].label}"
    return Blocker(
        "not planned",
        "step: only",
        option.triplet.position,
        f"it is only ever a step, and {reason}",
        label=NOT_PLANNED,
        grounds=tuple((each, each.triplet.effort or each.triplet.goal.takes) for each in compared),
    )
