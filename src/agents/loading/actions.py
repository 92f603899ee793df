"""The `actions` section."""

from __future__ import annotations

from dataclasses import replace
from typing import Literal

from agents.diagnostics import Problem, slip_warning
from agents.language.symbols import MAX_VISITS, NUMBER, PERSON, Kind, Scope
from agents.language.tree import Constant, Expr
from agents.loading import expressions
from agents.loading.as_believed import as_actor_believes
from agents.loading.goals import GoalReader
from agents.loading.host_data import read_data
from agents.loading.motives import read_considerations, read_motives
from agents.loading.nodes import Node, Scalar
from agents.loading.reader import Fields, NodeReader, one_of, yes_or_no
from agents.loading.repetition import read_limits
from agents.loading.roles import RoleReader
from agents.model.action import BODY, Action
from agents.model.world import MAX_OPTIONS

_FIXED_RANK = "A rank never changes. Give the action `means` that say when it is urgent."
_STEPS: dict[str, Literal["only", "never"] | None] = {
    "only": "only",
    "never": "never",
    "also": None,
}
MAX_CHANNELS = 40
MAX_WEIGHING = 100 * MAX_OPTIONS  # options times the members that their groups go through


def _step(node: Node) -> Literal["only", "never"] | None:
    return _STEPS[one_of(node, tuple(_STEPS))]


class ActionReader:
    """Reads one action."""

    def __init__(self, reader: NodeReader, scope: Scope, name: Scalar, fields: Fields) -> None:
        self.reader, self.name, self.fields = reader, name, fields
        self.declared = RoleReader(reader, scope, fields)
        self.scope, self.sound = self.declared.scope, self.declared.sound
        if self.sound:
            roles = (role for role in self.declared.roles if not role.is_guest)
            scope.vocabulary.roles[name.text] = {r.name: r.collection.member for r in roles}

    def read(
        self, index: int, last_line: int, tags: tuple[str, ...], channel: str, idle: int
    ) -> Action:
        reader, fields = self.reader, self.fields
        scope = self._weighing_scope()
        roles = self.declared.narrowed(scope)
        narrowing = (role.where for role in roles if role.where)
        considerations = read_considerations(reader, fields.get("considerations"), scope)
        goals = GoalReader(reader, self.scope, self.name, roles)
        goal = goals.read(fields.get("goal"), channel)
        implied = goals.implied_means(goal, idle)
        limits = tuple(read_limits(reader, fields, scope, self.name.text, bool(goal.joins)))
        action = Action(
            name=self.name.text,
            index=index,
            position=self.name.position,
            last_line=last_line,
            roles=tuple(roles),
            means=(
                *narrowing,
                *implied,
                *limits,
                *expressions.conditions(reader, fields.get("means"), scope),
            ),
            hours=expressions.hours(reader, fields.get("hours"), self.scope),
            motives=read_motives(reader, fields, scope, self.name.position, bool(considerations)),
            goal=goal,
            tags=tags,
            locked=reader.optional(fields.get("locked"), yes_or_no, False),
            who=expressions.people(reader, fields["who"], scope) if "who" in fields else None,
            considerations=considerations,
            rank=reader.optional(
                fields.get("rank"),
                lambda n: expressions.constant(n, scope, NUMBER, _FIXED_RANK),
                0.0,
            ),
            channel=channel,
            hours_elsewhere=expressions.elsewhere(fields.get("hours"), self.name),
            implied=implied,
            counts_asking=bool(limits and goal.joins),
            data=read_data(reader, fields),
            step=reader.optional(fields.get("step"), _step, None),
            effort=reader.optional(fields.get("effort"), lambda n: self._effort(n, scope), None),
        )
        self._check_step(action)
        if action.calls_host and not action.step:
            action = replace(action, step="never")
        return as_actor_believes(action, scope)

    def _effort(self, node: Node, scope: Scope) -> Expr:
        effort = expressions.expression(node, scope, NUMBER)
        if isinstance(effort, Constant) and effort.value < 0:
            hint = "To favour this step, give the others more `effort`."
            self.reader.report(slip_warning("an `effort` below 0 counts as 0", node.position, hint))
        return effort

    def _check_step(self, action: Action) -> None:
        if action.is_objective:
            cause = "an objective is never a step of a plan"
        elif action.channel != BODY:
            cause = f"a plan's steps are on the `body` channel, not on `{action.channel}`"
        elif action.calls_host:
            cause = "no plan has an action with a function among its effects"
        else:
            cause = "`step: never` keeps this out of every plan"
        if action.step == "only" and not (action.can_be_step or action.calls_host):
            message = f"{cause}, so with `step: only` nobody could ever do this"
            self.reader.error(message, self.fields["step"].position)
        elif action.effort and not action.can_be_step:
            message = f"{cause}, so its `effort` counts for nothing"
            self.reader.report(
                slip_warning(message, self.fields["effort"].position, "Leave it out.")
            )

    def _weighing_scope(self) -> Scope:
        """Refuses too many options. What is worked out for each has that much less room for groups.

        How many are `here` is known only as the story runs, unless there is just one place.
        """
        vocabulary = self.scope.vocabulary
        options = 1
        known = len(vocabulary.named(Kind.PLACE)) <= 1
        for role in self.declared.roles:
            if not role.is_guest and (known or not role.collection.is_local):
                fillers = vocabulary.size(role.collection)
                if role.collection.member == PERSON:
                    fillers -= 1  # never the actor
                options *= max(1, fillers)
        if options > MAX_OPTIONS:
            message = f"`{self.name.text}` has more than {MAX_OPTIONS:,} ways to fill its roles"
            hint = "Use fewer roles, or take them from `people here`."
            self.reader.report(Problem(message, self.name.position, hint, "limit"))
            return self.scope
        return replace(self.scope, visits=min(MAX_VISITS, MAX_WEIGHING // options))
