"""A motive table as lines of plain text, for the command line and for failed story tests."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import fields
from html import escape
from itertools import groupby
from typing import NamedTuple

from agents.clock import show_duration, to_seconds
from agents.diagnostics import one_line
from agents.explaining.decision import (
    Blocker,
    Decision,
    ShownPlan,
    ShownStep,
    WeighedMemory,
    WeighedOption,
    WeighedTerm,
)
from agents.explaining.memories import signed
from agents.explaining.naming import KEYS, Naming, naming
from agents.language.intervals import EPSILON
from agents.language.symbols import show_number
from agents.model.action import BODY


class Line(NamedTuple):
    text: str
    #: Such as heading, chosen, option, working or blocked: for whoever has colours to give.
    role: str


def number(value: float) -> str:
    """Enough digits that the numbers shown multiply out to the score shown."""
    return show_number(value, 4) if value == 0 or 0.01 <= abs(value) < 1e8 else f"{value:.3g}"


def headline(decision: Decision) -> str:
    """What was decided, in one sentence."""
    names = _names(decision)
    who, asker, chosen = names(decision.who), names(decision.asker), decision.chosen
    if decision.pending:
        asked = decision.question.invitation
        return f"{asker} invites {who}: {asked[0].action}" if asked else f"What will {who} do?"
    if decision.played:
        who += "’s player"
    if decision.nudged:
        who += ", nudged,"
    if decision.kind == "invitation":
        invitation = decision.invitation_row
        if decision.accepted and decision.question.is_taken_along:
            return f"{who} was taken along by {asker}, unasked: {invitation.action}"
        answer = "accepted" if decision.accepted else "refused"
        return f"{who} {answer} {asker}’s invitation: {invitation.action}"
    if decision.kind == "forced":
        what = chosen.words(names) if chosen else f"{decision.options[0].action}, but could not"
        return f"{who} was forced by {names(decision.forced_by)}: {what}"
    if chosen is None:
        return f"{who} could do nothing, and waited"
    if decision.kind == "rethink":
        verb = "carried on with" if chosen.standing == "unfinished" else "broke off for"
        return f"{who} thought again, and {verb}: {chosen.words(names)}"
    step = f", and next {_step(chosen.plan.steps[0], names)}" if chosen.plan else ""
    return f"{who} chose: {chosen.words(names)}{step}"


def _names(decision: Decision) -> Naming:
    return naming(decision.state.world)


def _step(step: ShownStep, names: Naming) -> str:
    return names.doing(step.action, step.roles)


def verdict(decision: Decision) -> str | None:
    """How close it was."""
    chosen, rival, margin = decision.chosen, decision.runner_up, decision.margin
    names = _names(decision)
    if decision.question.player:
        return _left_alone(decision)
    if chosen and decision.passed_over:
        return _nudged(chosen, decision.passed_over, names)
    if chosen and 0 < chosen.odds < 1:
        return f"Luck picked it, at odds of {chosen.odds:.0%}."
    lower = [row for row in decision.ranked if chosen and row.outranked and row.rank < chosen.rank]
    if rival is None or margin is None:
        return f"It outranked {lower[0].words(names)}." if lower else None
    if margin < -EPSILON:
        both = "Each meant to ask the other."
        return both if decision.kind == "invitation" else "It is still near enough to the best."
    winner = f"“{chosen.words(names)}”" if chosen and decision.accepted is False else "It"
    if margin <= EPSILON:
        return f"{winner} tied with {rival.words(names)}, and comes first."
    return f"{winner} beat {rival.words(names)} by {number(margin)}."


def _nudged(chosen: WeighedOption, passed_over: WeighedOption, names: Naming) -> str:
    score, other = chosen.score or 0.0, passed_over.score or 0.0
    if other < score - EPSILON:
        how = "which luck had picked"
    elif other <= score + EPSILON:
        how = "which was level with it"
    else:
        how = f"which was ahead by {number(other - score)}"
    scores = f"{number(score)} against {number(other)}"
    return f"The nudge passed over {passed_over.words(names)}, {how} ({scores})."


def _left_alone(decision: Decision) -> str:
    would, names = decision.would, _names(decision)
    if decision.kind != "invitation" and would:
        label = would.words(names)
        present, past = f"choose: {label}", f"have chosen: {label}"
    elif decision.kind != "invitation":
        present, past = "wait", "have waited"
    elif would and would.standing == "invitation":
        present, past = "accept", "have accepted"
    else:
        present, past = "refuse", "have refused"
    return f"{names(decision.who)} would {past if decision.played else present}."


def term_working(term: WeighedTerm) -> str:
    value = number(term.value)
    if term.curved is not None:
        value += f" → {term.curve} → {number(term.curved)}"
    weight = number(term.weight) + _by(term.function)
    return f"{term.motive} {value} × {weight} = {number(term.product)}"


def memory_working(memory: WeighedMemory) -> str:
    return f"{signed(memory.amount)}: {one_line(memory.message)}"


def _by(function: str | None) -> str:
    return f" ({function})" if function else ""


def working(row: WeighedOption, names: Naming = KEYS) -> Iterator[str]:
    """Each step from a row's base to its score."""
    if row.base is None or row.motive is None:
        return
    if row.base or row.function or not row.terms:
        yield f"base {number(row.base)}{_by(row.function)}"
    for term in row.terms:
        yield term_working(term)
        yield from (f"  {memory_working(memory)}" for memory in term.memories)
        yield from (f"  ! {mistake.message}" for mistake in term.mistakes)
    if (row.factors or row.inertia or row.commitment) and len(row.terms) + bool(row.base) > 1:
        yield f"sum {number(row.motive)}"
    for factor in row.factors:
        sign = "×" if row.motive >= 0 else "÷"
        yield f"{sign} {number(factor.value)} {factor.label} ({factor.kind})"
    for name, bonus in ("inertia", row.inertia), ("commitment", row.commitment):
        if bonus:
            yield f"+ {number(bonus)} {name}"
    said = {mistake for term in row.terms for mistake in term.mistakes}
    said |= {mistake for blocker in row.blockers for mistake in blocker.mistakes}
    yield from (f"! {mistake.message}" for mistake in row.mistakes if mistake not in said)
    if row.plan:
        yield from plan_lines(row.plan, names)


def plan_lines(plan: ShownPlan, names: Naming) -> Iterator[str]:
    """The next step is the first."""
    cost = show_duration(to_seconds(plan.cost))
    yield f"{'kept plan' if plan.is_kept else 'plan'}, costing {cost}:"
    for count, step in enumerate(plan.steps, 1):
        where = f", at {names.place(step.place)}" if step.place else ""
        yield f"  {count}. {_step(step, names)}{where}, {step.when}"
        yield from (f"     ! {mistake.message}" for mistake in step.mistakes)
    yield from (f"  without {step}" for step in plan.without)


def cross(blocker: Blocker) -> str:
    return "✗!" if blocker.mistakes else "✗"


def remarks(row: WeighedOption, decision: Decision) -> list[str]:
    found = []
    if row.standing == "unfinished":
        found.append("unfinished")
    if decision.nudged and (row.chosen or row == decision.passed_over):
        found.append("nudged" if row.chosen else "passed over")
    if decision.has_ranks:
        found.append(f"rank {number(row.rank)}")
    if row.outranked:
        too_weak = decision.chosen is not None and row.rank > decision.chosen.rank
        found.append(
            f"not above the threshold of {number(decision.threshold)}" if too_weak else "outranked"
        )
    if row.possible and any(factor.value <= EPSILON for factor in row.factors):
        found.append("would now be ruled out")
    if 0 < row.odds < 1:
        found.append(f"odds {row.odds:.0%}")
    return found


def table(decision: Decision) -> Iterator[Line]:
    names = _names(decision)
    for earlier in decision.earlier:
        yield Line(f"Just before: {headline(earlier)}.", "working")
    yield Line(_dated(decision), "heading")
    for other in decision.meanwhile:
        yield Line(f"And below: {_dated(other)}", "chosen")
    if closeness := verdict(decision):
        yield Line(closeness, "option")
    possible = [row for row in decision.ranked if row.possible]
    scores = [number(row.score or 0) for row in possible]
    width = max(map(len, scores), default=0)
    if possible:
        yield Line("", "option")
    for row, score in zip(possible, scores, strict=True):
        notes = f"  [{', '.join(found)}]" if (found := remarks(row, decision)) else ""
        mark, role = ("▸", "chosen") if row.chosen else (" ", "option")
        yield Line(f"{mark} {score:<{width}}  {row.words(names)}{notes}", role)
        yield from (Line(f"{'':{width + 6}}{step}", "working") for step in working(row, names))
    yield from _impossible([row for row in decision.options if not row.possible], names)
    for other in (
        *(a for earlier in decision.earlier for a in earlier.answers),
        *decision.answers,
        *decision.meanwhile,
    ):
        yield Line("", "option")
        yield from table(other)


class PrintableDecision(Decision):
    """Shows itself as its motive table, at a prompt or in a notebook."""

    @classmethod
    def of(cls, decision: Decision) -> Decision:
        parts = {each.name: getattr(decision, each.name) for each in fields(decision)}
        inner = {key: tuple(map(cls.of, parts[key])) for key in ("answers", "earlier", "meanwhile")}
        parts.update(inner)
        return cls(**parts)

    def __repr__(self) -> str:
        return "\n".join(line.text for line in table(self))

    def _repr_html_(self) -> str:
        return _as_html(self)


def _as_html(decision: Decision) -> str:
    """For a notebook: options down, and motives across."""
    names = _names(decision)
    motives = list(dict.fromkeys(term.motive for row in decision.ranked for term in row.terms))

    def cells(row: WeighedOption) -> list[str]:
        terms = {}
        for term in row.terms:
            product = term_working(term).removeprefix(f"{term.motive} ")
            terms[term.motive] = f"! {product}" if term.mistakes else product
        base, score = ("" if each is None else number(each) for each in (row.base, row.score))
        mark = "" if row.possible else "✗"
        if row.chosen:
            mark = "▸"
        factors = [f"{each.label} {number(each.value)}" for each in row.factors]
        wrong = [f"! {mistake.message}" for mistake in row.mistakes]
        note = row.blocked_by or ", ".join(factors + remarks(row, decision) + wrong)
        return [
            mark,
            row.words(names),
            base,
            *(terms.get(name, "") for name in motives),
            score,
            note,
        ]

    def line(tag: str, texts: list[str]) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"

    caption = escape(f"{_dated(decision)} {verdict(decision) or ''}")
    head = line("th", ["", "option", "base", *motives, "score", ""])
    body = "".join(line("td", cells(row)) for row in decision.ranked)
    return f"<table><caption>{caption}</caption><thead>{head}</thead><tbody>{body}</tbody></table>"


def _dated(decision: Decision) -> str:
    channel = "" if decision.channel == BODY else f" ({decision.channel})"
    return f"{decision.when}{channel}  {headline(decision)}.".replace("?.", "?")


def _impossible(rows: list[WeighedOption], names: Naming) -> Iterator[Line]:
    if rows:
        yield Line("", "option")
    for (action, reason, _), group in groupby(rows, lambda r: (r.action, r.blocked_by, r.standing)):
        fillings = list(group)
        label = fillings[0].words(names)
        if len(fillings) > 1:
            casts = (", ".join(names.each(row.roles.values())) for row in fillings)
            label = f"{action} ({' / '.join(casts)})"
        yield Line(f"{cross(fillings[0].blockers[0])} {label}: {reason}", "blocked")
        if plan := fillings[0].plan:
            yield from (Line(f"    {line}", "working") for line in plan_lines(plan, names))
