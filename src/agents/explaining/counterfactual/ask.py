"""The question, put to one decision."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from agents.deciding.candidates import fillings
from agents.diagnostics import RunError, misuse
from agents.explaining import blockers, plans
from agents.explaining.counterfactual.answer import Adjustment, Counterfactual
from agents.explaining.decision import Blocker, Decision, WeighedOption
from agents.explaining.explain import explain
from agents.explaining.naming import naming, spliced, worded
from agents.explaining.target import Target


def what_would_it_take(
    decision: Decision, action: str, roles: Mapping[str, str] | None = None
) -> Counterfactual:
    """Why an action was not chosen, and each single change that would have helped.

    Without ``roles``, it is enough for any of the action's options to win. Raises UsageError.
    """
    # SymPy and NetworkX are slow to import, and a record of a whole run needs neither.
    from agents.explaining.counterfactual.blocked import FailingClause, failing
    from agents.explaining.counterfactual.levers import Lever, ValueLever
    from agents.explaining.counterfactual.lost import change_to_win, levers_of, revisions_to_win
    from agents.explaining.counterfactual.what_if import further, tried

    if decision.played:
        hint = "Fork the story there, and answer otherwise."
        who = naming(decision.state.world)(decision.who)
        raise misuse(f"that was decided by {who}’s player, and by no motive", hint)
    target = Target.of(decision.state.world, action, roles)
    name, channel = target.action.name, target.action.channel
    if channel != decision.channel:
        raise misuse(f"`{name}` is chosen on the channel `{channel}`, not `{decision.channel}`")
    row = next(iter(target.rows(decision)), None)
    if row is None or (row.option is None and row.blockers[0].kind == "unfilled"):
        row = _narrowed_out(decision, target) or row or _absent(decision, target)
    if (chosen := decision.chosen) and chosen.plan:
        taken = chosen.plan.steps[0].option
        row = chosen if target.matches(taken.triplet, taken.fillers) else row
    if row.chosen:
        return Counterfactual(name, "chosen", row, decision)
    failed = [FailingClause(decision, target, row, blocker) for blocker in failing(decision, row)]
    clauses = [each.clause() for each in failed]
    clearing = [change for clause in clauses for change in clause.changes]
    levers: dict[str, Lever] = {lever.name: lever for each in failed for lever in each.levers}
    if row.possible:
        pushed = levers_of(decision, row)
        levers = {lever.name: lever for lever in pushed}
    else:  # what clears the way may have to go further before it wins
        short = {change.name for change in clearing if not change.wins}
        pushed = [lever for lever in levers.values() if lever.name in short]
    found = [change for each in pushed if (change := change_to_win(decision, target, row, each))]
    if row.possible:
        found = [_after_waiting(decision, target, change) for change in found]
        found += revisions_to_win(decision, target, row)

    outcomes = {each: tried(decision, target, each) for each in dict.fromkeys(found + clearing)}
    upset = {before.name for before, after in outcomes.items() if before.wins and not after.wins}
    again = (
        each for each in levers.values() if each.name in upset and isinstance(each, ValueLever)
    )
    changes = [*further(decision, target, row, again), *outcomes.values()]
    return Counterfactual(
        *(name, "lost" if row.possible else "blocked", row, decision),
        changes=tuple(sorted(changes, key=lambda each: not each.wins)),
        clauses=tuple(replace(c, changes=tuple(outcomes[x] for x in c.changes)) for c in clauses),
    )


def _after_waiting(decision: Decision, target: Target, change: Adjustment) -> Adjustment:
    """Rivals drift too, so reaching today's mark may not be enough by the time it is reached."""
    from agents.explaining.counterfactual.levers import waiting

    if change.drift_seconds is None or decision.kind != "choice":
        return change
    state = waiting(decision)
    state.now += change.drift_seconds + 1
    with suppress(RunError):
        then = explain(state, decision.question)
        if then.chosen and not target.won(then):
            winner = worded(state.world, then.chosen.words)
            parts = change.message, ", though by then ", winner, " would win"
            return replace(change, message=spliced("", parts))
    return change


def _narrowed_out(decision: Decision, target: Target) -> WeighedOption | None:
    """A row for the option asked about, if it is a role's `where` that keeps it off the table."""
    state, action = decision.state, target.action
    me, is_free = state.people[decision.who], decision.kind in ("choice", "rethink")
    if not (action.narrowing and target.roles and is_free):
        return None
    with suppress(RunError):
        for option in fillings(state, me, action):
            if target.matches(action, option.fillers):
                found = blockers.blockers(state, option, {})
                return (
                    WeighedOption(action.name, option.roles, option.place, found, option=option)
                    if found
                    else None
                )
    return None


def _absent(decision: Decision, target: Target) -> WeighedOption:
    """A row for what the table leaves out."""
    state, action, position = decision.state, target.action, target.action.position
    me = state.people[decision.who]

    def saying(words: str, other: str | None) -> str:
        return worded(state.world, lambda names: f"{names(me.name)} {words} {names(other)}")

    if decision.kind == "forced":
        message = saying("had no choice, being forced by", decision.forced_by)
        blocker = Blocker("forced", "must", {}, message, position)
    elif decision.question.is_taken_along:
        message = saying("had no choice, being taken along by", decision.asker)
        blocker = Blocker("forced", "always", {}, message, position)
    elif decision.question.invitation and decision.question.activity:
        message = saying("was busy, and deciding only whether to join", decision.asker)
        blocker = Blocker("busy", "invitation", {}, message, position)
    elif me.repertoire.held(state.now)[action.index]:
        if action.step == "only" and (rows := [*plans.step_rows(decision, action, target.roles)]):
            return min(rows, key=lambda row: len(row.blockers))
        label = worded(state.world, lambda names: names.doing(action.name, target.roles))
        message = spliced(" ", (label, "is not among the ways to fill its roles"))
        blocker = Blocker("unfilled", ", ".join(target.roles), {}, message, position)
    else:
        blocker = blockers.not_held(state, me, action)
    return WeighedOption(action.name, target.roles, None, (blocker,))
