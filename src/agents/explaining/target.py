"""The option that is being asked about, and how to know it again in another decision."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import NamedTuple

from agents.deciding.chooser import Deliberation, as_unfinished, choose, deliberate
from agents.deciding.planning.planner import Plan, plan_for
from agents.deciding.question import Question
from agents.diagnostics import did_you_mean, listed, misuse
from agents.engine.state import State
from agents.explaining.blockers import factors_of
from agents.explaining.decision import Decision, WeighedOption
from agents.language.names import fold
from agents.language.tree import Expr
from agents.model.action import Action, Motives
from agents.model.world import World
from agents.state.option import Bid, Option


class Target(NamedTuple):
    """An action, with any of its roles filled."""

    action: Action
    roles: dict[str, str]

    @classmethod
    def of(cls, world: World, action: str, roles: Mapping[str, str] | None = None) -> Target:
        """From names as a user typed them. Raises UsageError."""
        found = world.action(action)
        cast = {}
        known = {fold(role.name): role for role in found.named_roles}
        for name, filler in (roles or {}).items():
            if (role := known.get(fold(name))) is None:
                names = [role.name for role in found.named_roles]
                hint = did_you_mean(name, names) or f"It has {', '.join(names) or 'none'}."
                raise misuse(f"`{found.name}` has no role `{name}`", hint)
            member = role.collection.member
            names = world.vocabulary.named(member.kind)
            if (declared := next((n for n in names if fold(n) == fold(filler)), None)) is None:
                message = f"`{filler}` is not {member}, as `{role.name}` must be"
                raise misuse(message, did_you_mean(filler, names))
            cast[role.name] = declared
        return cls(found, cast)

    @classmethod
    def read(cls, world: World, text: str) -> Target:
        """`greet`, or as a motive table has it: `greet (Ann)`. Raises UsageError."""
        text = text.strip()
        actions = world.vocabulary.actions
        if fold(text) in actions or "(" not in text:
            return cls.of(world, text)
        if not text.endswith(")"):
            hint = "Inside YAML’s [ ] or { }, put an option with several roles in quotes."
            raise misuse(f"`{text}` has no closing bracket", hint)
        # Both an action's name and a filler's may have brackets of their own.
        heads = [text[: bracket.start()] for bracket in re.finditer(r"\(", text[:400])] or [text]
        head = next((head for head in reversed(heads) if fold(head) in actions), heads[0])
        action, inside = world.action(head.strip()), text[len(head) + 1 : -1]
        roles = [role.name for role in action.named_roles]
        fillers = [inside] if len(action.roles) == 1 else inside.split(",")
        guests = {fold(role.name) for role in action.roles if role.is_guest}  # go without saying
        fillers[len(roles) :] = (name for name in fillers[len(roles) :] if fold(name) not in guests)
        if len(fillers) > len(roles):
            has = f"only the roles {listed(roles)}" if roles else "no roles"
            raise misuse(f"`{action.name}` has {has}")
        return cls.of(world, action.name, dict(zip(roles, map(str.strip, fillers), strict=False)))

    def matches(self, action: Action, fillers: tuple[str, ...]) -> bool:
        return (
            action.name == self.action.name and self.roles.items() <= action.cast(fillers).items()
        )

    def is_for(self, option: Option) -> bool:
        return self.matches(option.triplet, option.fillers)

    def is_in(self, state: State, who: str, bid: Bid) -> bool:
        """Whether a bid is for it; or, if it is only ever a step, for a plan that has it."""
        if self.action.step == "only" and bid[1].is_objective:
            plan = plan_for(state, Option(who, *bid[1:]))
            return isinstance(plan, Plan) and any(self.is_for(step.option) for step in plan.steps)
        return self.matches(*bid[1:3])

    def rows(self, decision: Decision) -> list[WeighedOption]:
        """Best first, counting a row that stands for the whole action, as one not held does.

        A mere step has no row of its own: its rows are those of the objectives that plan on it.
        """
        rows = [
            row
            for row in decision.ranked
            if row.action == self.action.name
            and (row.option is None or self.roles.items() <= row.roles.items())
        ]
        if self.action.step == "only":
            rows += [row for row in decision.ranked if self.is_planned_by(row)]
        return sorted(rows, key=lambda row: len(row.blockers))

    def best_row(self, decision: Decision) -> WeighedOption | None:
        return next(iter(self.rows(decision)), None)

    def is_planned_by(self, row: WeighedOption) -> bool:
        return row.plan is not None and any(self.is_for(step.option) for step in row.plan.steps)

    def won(self, decision: Decision) -> bool:
        return any(row.chosen for row in self.rows(decision))

    def would_win(self, state: State, question: Question) -> bool:
        """As `won`, without working out the table."""
        if question.kind == "choice":  # quicker, since it skips what cannot win
            bid = choose(state, question)
            return bid is not None and self.is_in(state, question.who, bid)
        result = deliberate(state, question)
        winner = result.winner
        return winner is not None and self.is_in(state, question.who, result.bids[winner])


def shortfall(result: Deliberation, own: list[int]) -> tuple[bool, float]:
    """Of some bids that lost: whether their rank had no say, and how far the best was behind."""
    assert result.contest
    assert result.unnudged is not None
    behind = result.score(result.unnudged) - max(map(result.score, own))
    return set(own).isdisjoint(result.contest.competing), behind


def scoring_of(decision: Decision, row: WeighedOption) -> tuple[Motives, list[Expr]]:
    """The motives by which a row was weighed, and the factors that scale them."""
    assert row.option
    question, me = decision.question, decision.state.people[decision.who]
    motives = row.option.triplet.motives
    if row.standing == "invitation" and question.invitation:
        motives = question.invitation[1].motives or motives
    elif row.standing == "unfinished" and question.activity:
        motives = as_unfinished(decision.state, me, question.activity)[1]
    factors = factors_of(decision.state, row.option, motives is row.option.triplet.motives)
    return motives, [factor for _, _, factor in factors]
