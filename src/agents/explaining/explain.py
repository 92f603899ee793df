"""Works out the motive table of a decision. The engine decides; this only shows the working."""

from __future__ import annotations

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from agents.deciding.candidates import as_asked, candidates
from agents.deciding.chooser import Deliberation, as_unfinished, deliberate
from agents.deciding.planning.planner import plan_for
from agents.deciding.question import Played, Question
from agents.deciding.scoring import score, sum_terms, work_out
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.explaining import blockers, plans
from agents.explaining.decision import Blocker, Decision, Factor, WeighedOption, WeighedTerm
from agents.explaining.memories import memories_behind
from agents.explaining.mistakes import mistakes_in
from agents.language.effects import Grant
from agents.language.tree import Constant, Expr, StateCall, is_me
from agents.model.action import Action, Motives
from agents.model.world import World
from agents.state.option import Option
from agents.state.person import Person

#: Some of the fields of a row.
_Fields = dict[str, Any]


def explain(state: State, question: Question, only: Action | None = None) -> Decision:
    """Make a decision in ``state`` and show how; or show ``only`` one action's rows.

    The result keeps ``state``, so pass a copy.
    """
    me = state.people[question.who]
    result = deliberate(state, question)
    actions = [only] if only else actions_weighed(state, me, question)
    rows = [*_special_rows(state, me, question, result)]
    rows += _option_rows(state, me, question, result, actions)
    decision = Decision(
        t=state.now,
        time=state.time,
        who=me.name,
        channel=question.channel,
        kind=question.kind,
        options=tuple(rows),
        threshold=me.character.choices[question.channel].threshold,
        asker=question.invitation[0].who if question.invitation else None,
        forced_by=question.order.by if question.order and question.kind == "forced" else None,
        state=state,
        question=question,
    )
    if result.passed_over is not None:
        return replace(decision, passed_over=_row_of(result, result.passed_over, rows))
    return _as_played(decision) if question.player else decision


def _row_of(result: Deliberation, index: int, rows: list[WeighedOption]) -> WeighedOption:
    standing = {result.invited: "invitation", result.unfinished: "unfinished"}.get(index, "option")
    _, action, fillers, _, _ = result.bids[index]
    name = action.name, fillers
    return next(r for r in rows if r.standing == standing and r.option and r.option.name == name)


def _as_played(decision: Decision) -> Decision:
    """The table is the character's, and the choice is their player's.

    While the question is pending, the chosen row stays the one that the character would take.
    """
    player = decision.question.player
    decision = replace(decision, would=decision.chosen)
    if not isinstance(player, Played):
        return decision

    taken = player.bid and Option(decision.who, *player.bid[1:]).name

    def marked(row: WeighedOption) -> WeighedOption:
        if decision.kind == "invitation":
            chosen = row.standing == ("invitation" if player.bid else "unfinished")
        else:
            chosen = row.option is not None and row.option.name == taken
        row = replace(row, chosen=chosen, odds=float(chosen))
        return replace(row, blockers=(), score=row.score or 0.0) if chosen else row

    return replace(decision, options=tuple(map(marked, decision.options)))


def _special_rows(
    state: State, me: Person, question: Question, result: Deliberation
) -> Iterator[WeighedOption]:
    if question.invitation:
        asked, join = as_asked(*question.invitation), question.invitation[1]
        # One who is taken along has no sum of their own, so the asker's is shown.
        weighed = asked if join.motives else question.invitation[0]
        means = join.means if join.motives else ()
        numbers = _numbers(state, weighed, join.motives or asked.triplet.motives, means)
        if result.invited is None:
            fate: _Fields = {"blockers": blockers.objections(state, question)}
        else:
            fate = _part_in(result, result.invited)
        yield _row(asked, "invitation", numbers | fate)
    if question.activity and result.unfinished is not None:
        option, motives = as_unfinished(state, me, question.activity)
        fate = _part_in(result, result.unfinished)
        yield _row(option, "unfinished", _numbers(state, option, motives) | fate)


def _option_rows(
    state: State, me: Person, question: Question, result: Deliberation, actions: list[Action]
) -> Iterator[WeighedOption]:
    special = (result.invited, result.unfinished)
    bids = {
        (bid[1], bid[2]): index for index, bid in enumerate(result.bids) if index not in special
    }
    doing = question.activity and question.activity.option
    if doing and doing.objective and doing.who == me.name:
        doing = doing.objective
    stalled = {objective.name: plan for objective, plan in result.stalled}
    given = question.order.fillers if question.order and question.kind == "forced" else ()
    for action in actions:
        held = me.repertoire.held(state.now)[action.index] or question.kind == "forced"
        options: list[Option] = []
        known: dict[object, tuple[Blocker, ...]] = {}
        with suppress(RunError):
            options.extend(candidates(state, me, action, given) if held else ())
        if not options:
            if held and action.roles:
                blocker = blockers.unfilled(state, me, action, given)
            else:
                blocker = blockers.not_held(state, me, action)
            yield WeighedOption(action.name, {}, None, (blocker,), rank=action.rank)
        for option in options:
            if doing and doing.triplet is action and doing.fillers == option.fillers:
                continue
            if (action, option.fillers) in bids:
                fate = _part_in(result, bids[action, option.fillers])
                if action.is_objective:
                    fate["plan"] = plans.shown(state, option, plan_for(state, option))
            elif plan := stalled.get(option.name):
                stall = plans.stall(state, option, plan)
                fate = {"blockers": (stall,), "plan": plans.shown(state, option, plan)}
            else:
                found = blockers.blockers_of(state, option, known)
                fate = {"blockers": found}
                if question.spent and not found:
                    fate["blockers"] = (blockers.spent(state.world, option),)
                if action.step == "only" and not found:  # open to a player, though it makes no bid
                    fate["score"] = score(state, option)
            yield _row(option, "option", _numbers(state, option, action.motives) | fate)


def actions_weighed(state: State, me: Person, question: Question) -> list[Action]:
    """Those the character has, and those they had or might have, whose absence is worth a line."""
    if question.kind == "forced" and question.order:
        return [question.order.action]
    if question.invitation and (question.activity or question.is_taken_along):
        return []
    held = me.repertoire.held(state.now)
    within_reach = within_reach_of(state.world, me.name)
    return [
        action
        for action in state.world.actions.values()
        if action.channel == question.channel
        and ("actions", action.name) not in state.dormant
        and (action.supplied != "mingle" or me.staying_at(state.now))
        and (action.step != "only" or (question.player and question.kind == "choice"))
        and (held[action.index] or action.name in within_reach)
    ]


def within_reach_of(world: World, who: str) -> set[str]:
    """The actions a character starts with, and those that effects could give them."""
    reach = set(world.characters[who].actions)
    while True:
        given = {
            grant.action
            for source, grant in world.rules.derived(_grants)
            if _may_give(world, grant, who, source in reach)
        }
        if given <= reach:
            return reach
        reach |= given


def _grants(world: World) -> list[tuple[str, Grant]]:
    """Each effect that gives an action, with the action that it is in; "" for an event."""
    sources = [(a.name, block) for a in world.actions.values() for block in a.blocks()]
    sources += [("", event.effects) for event in world.events.values()]
    sources += [("", block) for block in world.reactions.values()]
    return [
        (source, node)
        for source, block in sources
        for node in block.walk()
        if isinstance(node, Grant) and node.gain
    ]


def _may_give(world: World, grant: Grant, who: str, can_run_it: bool) -> bool:
    if is_me(grant.subject):
        return can_run_it
    if isinstance(grant.subject, Constant):
        return bool(grant.subject.value == who)
    return world.actions[grant.action].is_meant_for(who, world.vocabulary)


def _row(option: Option, standing: str, fields: _Fields) -> WeighedOption:
    what = option.action, option.roles, option.place
    return WeighedOption(
        *what, rank=option.triplet.rank, standing=standing, option=option, **fields
    )


def _part_in(result: Deliberation, index: int) -> _Fields:
    """How a bid fared in the contest."""
    assert result.contest
    is_unfinished = index == result.unfinished
    won = index == result.winner
    is_settled = result.mutual or result.nudged is not None
    return {
        "score": result.score(index),
        "inertia": result.inertia if is_unfinished else 0.0,
        "commitment": result.commitment if is_unfinished else 0.0,
        "outranked": index not in result.contest.competing,
        "odds": float(won) if is_settled else result.contest.odds.get(index, 0.0),
        "chosen": won,
    }


def _function(expr: Expr) -> str | None:
    return expr.span.text if isinstance(expr, StateCall) else None


def _numbers(
    state: State, option: Option, motives: Motives, guest_means: tuple[Expr, ...] = ()
) -> _Fields:
    action = option.triplet
    is_own = motives is action.motives
    scalers = blockers.factors_of(state, option, is_own)
    known: dict[Expr, float] = {}

    def number(expr: Expr) -> float:
        if expr not in known:
            known[expr] = float(work_out(state, option, expr))
        return known[expr]

    try:
        total, base = sum_terms(motives, number), number(motives.base)
        terms = []
        for term in motives.terms:
            raw, value, weight = number(term.felt), number(term.value), number(term.weight)
            if value or term.motive.variable.applies_to(option.who, state.world.vocabulary):
                terms.append(
                    WeighedTerm(
                        term.motive.span.text,
                        raw,
                        weight,
                        value * weight,
                        curve=term.curve.span.text if term.curve else None,
                        curved=value if term.curve else None,
                        function=_function(term.weight),
                        mistakes=mistakes_in(state, option, (term.value, term.weight)),
                        memories=memories_behind(state, option, term.felt),
                    )
                )
        factors = [Factor(label, kind, max(0.0, number(expr))) for kind, label, expr in scalers]
    except RunError:
        return {}  # only its means make its numbers readable
    if not all(map(math.isfinite, (total, *(factor.value for factor in factors)))):
        return {}
    conditions = (action.goal.at, *action.means, *action.goal.achieve) if is_own else guest_means
    read = *motives.roots(), *(expr for _, _, expr in scalers), *conditions
    return {
        "base": base,
        "function": _function(motives.base),
        "terms": tuple(terms),
        "motive": total,
        "factors": tuple(factors),
        "mistakes": mistakes_in(state, option, read),
    }
