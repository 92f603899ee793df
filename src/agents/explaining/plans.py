"""An objective's plan as `why` shows it; or what it is waiting for, or why there is none."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from agents.clock import show_duration, to_seconds
from agents.deciding.candidates import candidates
from agents.deciding.planning.backoff import Refusal, is_set_aside
from agents.deciding.planning.diagnosis import dead_end
from agents.deciding.planning.imagining import BoundCondition, MindsEye, view_of
from agents.deciding.planning.planner import NoPlan, Plan, Planner, plan_for
from agents.diagnostics import Position, RunError, listed
from agents.engine.state import State
from agents.explaining import blockers
from agents.explaining.decision import (
    Blocker,
    Decision,
    Mistake,
    ShownPlan,
    ShownStep,
    WeighedOption,
)
from agents.explaining.mistakes import mistakes_in
from agents.explaining.naming import name_of, spliced, worded
from agents.language.tree import Expr
from agents.model.action import Action
from agents.state.option import Option

#: The kinds of blocker that only an objective has.
STALLS = ("achieved", "waiting", "no plan", "gave up")
_MOST_NEEDS = 4


def shown(state: State, objective: Option, plan: Plan | NoPlan) -> ShownPlan | None:
    if isinstance(plan, NoPlan):
        return None
    steps = []
    for step, mistakes in zip(plan.steps, _mistakes(state, objective, plan), strict=True):
        option, t = step.option, step.starts
        what = option.action, option.roles, option.place
        steps.append(ShownStep(*what, t, state.world.calendar.show(t), option, mistakes))
    left_out = (each for each in plan.refusals if each.step not in plan.names)
    without = (
        spliced(", which ", (_refused_step(state, each), _refused(state, each)))
        for each in left_out
    )
    return ShownPlan(plan.cost, tuple(steps), plan.is_kept, tuple(without))


def _refused_step(state: State, refusal: Refusal) -> str:
    name, fillers = refusal.step
    roles = state.world.actions[name].cast(fillers)
    return worded(state.world, lambda names: names.doing(name, roles))


def _refused(state: State, refusal: Refusal) -> str:
    how_often = f"{refusal.times} times, last " * (refusal.times > 1)
    return f"was refused {how_often}at {state.world.calendar.show(refusal.t)}"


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
    view, found = view_of(state, objective.who), []
    task = state.world.derived(Planner).task(view, objective)
    assert task
    eye = MindsEye(view, objective.who, task.heeded)
    for step in plan.steps:
        eye.now, action = step.departs, step.option.triplet
        if step.goes_to:
            eye.now = step.starts
            eye.put(eye.people[objective.who], step.goes_to)
        read = action.goal.at, *action.means, action.effort
        found.append(mistakes_in(eye, step.option, read, actual=state))
        task.named[step.option.name].doing.attempt(eye)
    return found


def stall(state: State, objective: Option, plan: Plan | NoPlan) -> Blocker:
    """For an objective whose means hold, and which has no step to take now."""
    if isinstance(plan, Plan):
        return _waiting(state, plan)
    achieve = objective.triplet.goal.achieve
    clause, position = " and ".join(each.span.text for each in achieve), achieve[0].span.position
    if plan.kind == "achieved":
        found = Blocker("achieved", clause, {}, f"it is so already: {clause}", position)
        return blockers.marked(found, mistakes_in(state, objective, achieve))
    if plan.kind == "no plan":
        return _no_plan(state, objective, plan, clause, position)
    who = name_of(state.world, objective.who)
    message = spliced(" ", (who, "gave up looking for a plan, with too many ways to try"))
    backoff = state.people[objective.who].backoffs.get(objective.name)
    if backoff and is_set_aside(backoff, state.now):
        until = state.world.calendar.show(backoff.until)
        message = f"no plan is looked for until {until}, to leave work for other objectives"
    elif plan.is_untried:
        message = "no plan was looked for, since others took all of a decision’s work"
    return Blocker("gave up", clause, {}, spliced("; ", (message, "there may be one")), position)


def is_past(state: State, objective: Option, kind: str) -> bool:
    """Whether one of the `STALLS` is out of its way."""
    plan = plan_for(state, objective)
    return isinstance(plan, Plan) and (plan.is_ready or kind != "waiting")


def _waiting(state: State, plan: Plan) -> Blocker:
    first = plan.steps[0]
    option, until = first.option, state.world.calendar.show(first.departs)
    label = _label(state, option)
    found = blockers.blockers(where_taken(state, option), option, {})
    what = found[0].message if found else "its means would no longer hold on arrival"
    if not found and first.goes_to and not state.is_open(first.goes_to, option.journey):
        what = worded(state.world, lambda n: f"{n.place(first.goes_to)} would be closed")
    for refusal in plan.refusals:
        if refusal.step == option.name and refusal.times > 1 and state.now < refusal.asks_again:
            what = f"it {_refused(state, refusal)}"
    clause, position = (
        (found[0].clause, found[0].position) if found else ("", option.triplet.position)
    )
    lead = f"waiting until {until} to {'set out and ' * bool(option.journey)}"
    message = spliced("", (lead, label, ": ", what))
    saw, mistakes = {"for": label, "until": until}, found[0].mistakes if found else ()
    return Blocker("waiting", clause, saw, message, position, mistakes=mistakes)


def _label(state: State, option: Option) -> str:
    return worded(state.world, lambda names: names.doing(option.action, option.roles))


def _no_plan(
    state: State, objective: Option, plan: NoPlan, clause: str, position: Position
) -> Blocker:
    end, who = dead_end(state, objective), name_of(state.world, objective.who)
    in_time = f" within {show_duration(objective.triplet.goal.within)}" * end.is_late
    grounds = [_bound(objective, each) for each in end.unmet]
    saw = {name: value for each in grounds for name, value in _seen(state, *each).items()}
    if end.unmet:
        texts = list(dict.fromkeys(_text(objective, each) for each in end.unmet))
        clause, position = " and ".join(texts), end.unmet[0].expr.span.position
        fails = f"brings about {listed(texts, 'or')}"
    else:
        grounds = [(objective, each) for each in objective.triplet.goal.achieve]
        fails = f"makes all of this so at once: {clause}"
    parts = [spliced(" ", ("no plan: nothing that", who, f"can do{in_time}", fails))]
    places: list[tuple[Option, Expr | None]] = []
    for step, condition, is_trust in end.needs[:_MOST_NEEDS]:
        if condition is None:
            places.append((step, step.triplet.goal.at))
            parts.append(spliced(" ", (_label(state, step), "has no way to its place")))
            continue
        asked = replace(step, who=condition.who) if is_trust else step
        grounds.append(ground := _bound(asked, condition))
        values = blockers.show_values(_seen(state, *ground))
        need = _need(state, step, condition.expr)
        if is_trust:
            hearer = name_of(state.world, condition.who)
            trust = f", being trusted only when {condition.expr.span.text}"
            need = spliced("", ("would not be believed by ", hearer, trust))
        saw_then = (" (", values, ")") if values else ()
        parts.append(spliced("", (_label(state, step), " ", need, *saw_then)))
    if (more := len(end.needs) - _MOST_NEEDS) > 0:
        parts.append(f"and {more} more")
    for refusal in plan.refusals:
        if end.is_late and state.now < refusal.asks_again:
            until = state.world.calendar.show(refusal.asks_again)
            rest = f"{_refused(state, refusal)}, and is left until {until}"
            parts.append(spliced(" ", (_refused_step(state, refusal), rest)))
    found = Blocker("no plan", clause, saw, spliced("; ", parts), position, grounds=tuple(grounds))
    wrong = (m for option, expr in (*grounds, *places) for m in mistakes_in(state, option, [expr]))
    return blockers.marked(found, tuple(dict.fromkeys(wrong)))


def _bound(option: Option, condition: BoundCondition) -> tuple[Option, Expr]:
    return replace(option, fillers=condition.fillers), condition.expr


def _text(objective: Option, condition: BoundCondition) -> str:
    """With the member that it is about, if it is a part of an `all(…)`."""
    members = condition.fillers[len(objective.fillers) :]
    return condition.expr.span.text + "".join(f" (for {member})" for member in members)


def _need(state: State, step: Option, expr: Expr) -> str:
    """A factor's condition has the factor's own span."""
    for kind, label, factor in blockers.factors_of(state, step):
        if factor.span is expr.span:
            return f"is ruled out by the {kind} “{label}”"
    return f"needs {expr.span.text}"


def _seen(state: State, option: Option, expr: Expr) -> dict[str, str]:
    """What it reads now, but for its roles, which the option's label gives."""
    witness = blockers.ValueRecorder(state, option)
    try:
        witness.value(expr)
    except RunError:
        return {}
    return {name: value for name, value in witness.saw.items() if name not in option.roles}


# An action that is only ever a step


def step_rows(decision: Decision, action: Action, roles: dict[str, str]) -> Iterator[WeighedOption]:
    """A row for each of its options, blocked by its being in no plan, and by its own means."""
    state = decision.state
    for option in candidates(state, state.people[decision.who], action):
        if roles.items() <= option.roles.items():
            found = _unplanned(decision, option), *blockers.blockers(state, option, {})
            yield WeighedOption(option.action, option.roles, option.place, found, option=option)


def _unplanned(decision: Decision, option: Option) -> Blocker:
    action, grounds = option.triplet, [option]
    message = "it is only ever a step, and no objective has a plan now"
    if stuck := [r.label for r in decision.options if any(b.kind == "no plan" for b in r.blockers)]:
        message += f"; ask why not {stuck[0]}"
    if planned := next((row for row in decision.ranked if row.plan), None):
        assert planned.plan
        steps = planned.plan.steps
        grounds += [step.option for step in steps]
        how = "which was kept" if planned.plan.is_kept else "the cheapest that was found"
        aim = worded(decision.state.world, planned.words)
        labels = spliced(", ", (_label(decision.state, step.option) for step in steps))
        cost = f", at a cost of {show_duration(to_seconds(planned.plan.cost))}"
        lead = "it is only ever a step, and the plan for "
        message = spliced("", (lead, aim, f", {how}, does without it: ", labels, cost))
        message = spliced("; it leaves out ", (message, *planned.plan.without))
    efforts = [(each, each.triplet.effort or each.triplet.goal.takes) for each in grounds]
    return Blocker("not planned", "step: only", {}, message, action.position, grounds=(*efforts,))
