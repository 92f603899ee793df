"""The question, put to one decision."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from agents.diagnostics import RunError, misuse
from agents.explaining.counterfactual.answer import Adjustment, Counterfactual
from agents.explaining.decision import Decision
from agents.explaining.explain import explain
from agents.explaining.naming import naming
from agents.explaining.target import Target
from agents.explaining.why_not import row_for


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
    row, chosen = row_for(decision, target), decision.chosen
    if chosen and chosen.plan and target.is_for(chosen.plan.steps[0].option):
        row = chosen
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
        name,
        "lost" if row.possible else "blocked",
        row,
        decision,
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
            winner = then.chosen.words(naming(state.world))
            return replace(change, message=f"{change.message}, though by then {winner} would win")
    return change
