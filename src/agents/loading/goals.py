"""The `goal` of an action: where, for how long, with whom and with what result."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.clock import DAY
from agents.diagnostics import Problem, Span, WorldError, did_you_mean, listed, mistake
from agents.language import lookup
from agents.language.checker import read_expression, refuse_negative_length
from agents.language.names import fold
from agents.language.symbols import (
    KEYWORDS,
    NUMBER,
    PERSON,
    PLACE,
    TIME,
    YES_NO,
    Collection,
    Kind,
    Owner,
    Scope,
    Variable,
    already_reported,
)
from agents.language.tree import Among, Compare, Constant, Expr, History, Local
from agents.loading import expressions, keys
from agents.loading.effects import read_effects
from agents.loading.motives import read_motives
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Fields, NodeReader, items, scalar, yes_or_no
from agents.loading.texts import read_retell, read_texts, read_variants
from agents.loading.variables import find_variable, read_drift
from agents.model.action import BODY, Goal, Join, Role, Setback

#: What says how a thing is done, which an objective leaves to its steps.
_DOING_KEYS = (
    *("at", "takes", "costs", "during", "joins"),
    *("stop when", "refused", "unaware", "seen as"),
)
_RETOLD = {"text", "seen as", "thought"}
_UNTIL = re.compile(r"\s*(?:until|till)\s+", re.IGNORECASE)


def gather_goal(reader: NodeReader, action: Node) -> Node:
    """The action without any keys of its goal that were not indented under `goal`: one error."""
    if not isinstance(action, Mapping):
        return action
    strays = [key for key, _ in action.pairs if fold(key.text) in keys.GOAL]
    if not strays:
        return action
    names = listed(dict.fromkeys(f"`{fold(key.text)}`" for key in strays))
    message = f"an action has no key `{strays[0].text}`: that is part of its goal"
    reader.report(Problem(message, strays[0].position, f"Indent {names} under `goal:`."))
    reader.skipped.update(fold(key.text) for key in strays)
    return replace(action, pairs=[p for p in action.pairs if fold(p[0].text) not in keys.GOAL])


class GoalReader:
    def __init__(self, reader: NodeReader, scope: Scope, name: Scalar, roles: list[Role]) -> None:
        self.reader, self.scope, self.name, self.roles = reader, scope, name, roles

    def read(self, node: Node | None, channel: str) -> Goal:
        reader, scope, near = self.reader, self.scope, self.name.position
        fields = reader.fields(node, keys.GOAL, "a goal")
        unseen = reader.optional(fields.get("unseen"), yes_or_no, False)
        if "achieve" in fields:
            fields = self._as_objective(fields, channel)
        self._refuse_mismatches(fields, channel)
        takes = reader.optional(
            fields.get("takes"), self._takes, expressions.number(reader, None, scope, 30.0, near)
        )
        rest = reader.optional(fields.get("retell"), lambda n: read_retell(n, scope), 0.0)
        return Goal(
            at=reader.optional(fields.get("at"), self._at, None),
            takes=takes,
            until=takes.type == TIME,
            costs=read_effects(reader, fields.get("costs"), scope, near),
            during=self._during(fields.get("during")),
            effects=read_effects(reader, fields.get("effects"), scope, near),
            text=read_texts(reader, fields.get("text"), scope, rest),
            seen_as=read_variants(reader, fields.get("seen as"), scope, rest),
            stop_when=expressions.condition(reader, fields.get("stop when"), scope),
            committed=reader.optional(fields.get("committed"), yes_or_no, False),
            interrupted=self._setback(fields.get("interrupted"), "`interrupted`"),
            joins=self._joins(fields.get("joins")),
            refused=self._setback(fields.get("refused"), "`refused`"),
            unaware=reader.optional(fields.get("unaware"), yes_or_no, False),
            unseen=unseen,
            thought=read_texts(reader, fields.get("thought"), scope, rest),
            only_while=expressions.condition(reader, fields.get("while"), scope),
            achieve=expressions.conditions(reader, fields.get("achieve"), scope),
            within=reader.optional(
                fields.get("within"), lambda n: expressions.seconds(n, scope), DAY
            ),
        )

    def _as_objective(self, goal: Fields, channel: str) -> Fields:
        """Without the keys that do not go with `achieve`, each of which is reported."""
        error, position = self.reader.error, goal["achieve"].position
        if not items(goal["achieve"]):
            error("`achieve` needs at least one condition", position)
        if channel != BODY:
            message = f"only the `body` channel has `achieve`, and this action is on `{channel}`"
            error(message, position)
        for key in _DOING_KEYS:
            if key in goal:
                hint = f"Give `{key}` to one of the actions that a plan can use as a step."
                if key == "at":
                    hint += " To end up somewhere, achieve `place is NAME`."
                error(f"`{key}` does not go with `achieve`", goal[key].position, hint)
        return {key: node for key, node in goal.items() if key not in _DOING_KEYS}

    def _refuse_mismatches(self, goal: Fields, channel: str) -> None:
        error = self.reader.error
        for key in ("at", "during", "joins", "unaware"):
            if key in goal and channel != BODY:
                message = f"only the `body` channel has `{key}`, and this action is on `{channel}`"
                error(message, goal[key].position)
        if "stop when" in goal and "takes" not in goal and "takes" not in self.reader.skipped:
            error(
                "`stop when` needs `takes`, as the longest it may last", goal["stop when"].position
            )
        if "refused" in goal and "joins" not in goal and "joins" not in self.reader.skipped:
            error("nobody can refuse an action with no `joins`", goal["refused"].position)
        if "retell" in goal and not _RETOLD & {*goal, *self.reader.skipped}:
            error("`retell` rests a text, and this goal has no `text`", goal["retell"].position)
        if "within" in goal and "achieve" not in goal and "achieve" not in self.reader.skipped:
            message = "`within` limits a plan, so it needs `achieve`"
            error(message, goal["within"].position, "For how long an action lasts, write `takes`.")

    def _at(self, node: Node) -> Expr:
        at = expressions.expression(node, replace(self.scope, here=False), PLACE)
        for part in at.walk():
            if isinstance(part, Local) and part.slot < len(self.roles):
                role = self.roles[part.slot]
                if role.collection.is_local:
                    everywhere = role.collection.everywhere.value
                    message = f"`at` decides where `here` is, so it cannot use `{role.name}`"
                    hint = f"Take `{role.name}` from `{everywhere}`, or leave `at` out."
                    raise mistake(message, part.span.position, hint)
        return at

    def _takes(self, node: Node) -> Expr:
        phrase, scope = scalar(node, "a length of time").phrase, self.scope.with_chance()
        if until := _UNTIL.match(phrase.text):
            return read_expression(Span(phrase, until.end(), len(phrase.text)), scope, TIME)
        takes = expressions.expression(node, scope, NUMBER)
        refuse_negative_length(takes)
        if isinstance(takes, Constant) and takes.type == NUMBER:
            expressions.check_length(takes.value, node)
        return takes

    def _during(self, node: Node | None) -> dict[Variable, Expr]:
        rates = {}
        for name, rate in self.reader.entries(node, "rates"):
            with self.reader.guard():
                variable = find_variable(name, self.scope, Owner.MOTIVE, Owner.STAT)
                rates[variable] = read_drift(variable, rate, self.scope)
        return rates

    def _setback(self, node: Node | None, what: str) -> Setback | None:
        if node is None:
            return None
        fields = self.reader.fields(node, keys.SETBACK, what)
        effects = read_effects(self.reader, fields.get("effects"), self.scope, node.position)
        return Setback(effects, read_texts(self.reader, fields.get("text"), self.scope))

    # Shared actions

    def _joins(self, node: Node | None) -> tuple[Join, ...]:
        found = (
            self.reader.attempt(self._join, *entry)
            for entry in self.reader.entries(node, "roles that join", keys.INVITATION)
        )
        return tuple(filter(None, found))

    def _join(self, name: Scalar, node: Node) -> Join:
        slots = {fold(role.name): slot for slot, role in enumerate(self.roles)}
        slot = slots.get(fold(name.text))
        if slot is None and fold(name.text) in self.reader.skipped:
            raise already_reported()
        if slot is None or self.roles[slot].collection.member != PERSON:
            raise self._cannot_join(name)
        if isinstance(node, Scalar) and fold(node.text) == "always":
            return Join(slot, (), None)
        fields = self.reader.fields(node, keys.INVITATION, "an invitation (unless it is `always`)")
        scope = self.scope.binding("asker", PERSON)
        means = expressions.conditions(self.reader, fields.get("means"), scope)
        return Join(slot, means, read_motives(self.reader, fields, scope, name.position))

    def _cannot_join(self, name: Scalar) -> WorldError:
        vocabulary, key = self.scope.vocabulary, fold(name.text)
        is_taken = vocabulary.is_claimed(key) or key in KEYWORDS
        is_taken = is_taken or any(fold(role.name) == key for role in self.roles)
        people = [role.name for role in self.roles if role.collection.member == PERSON]
        hint = did_you_mean(name.text, [*people, *vocabulary.named(Kind.PERSON)])
        if Kind.PERSON in vocabulary.tags.get(key, ()):
            hint = (
                f"Add `roles: {{guest: people here where guest is {name.text}}}`, and ask `guest`."
            )
        elif not (hint or is_taken):
            hint = f"Add `roles: {{{name.text}: people here}}`."
        message = f"`{name.text}` is not a role of this action that a character fills"
        return mistake(f"{message}, nor a character", name.position, hint)

    def implied_means(self, goal: Goal, idle: int) -> dict[Expr, str]:
        """Those asked must be present, and must not have just said no."""
        implied: dict[Expr, str] = {}
        position, roles = self.name.position, self.roles
        fillers = tuple(
            Local(expressions.span_at(position, role.name), role.collection.member, slot)
            for slot, role in enumerate(roles)
        )
        for join in goal.joins:
            name = roles[join.slot].name
            if roles[join.slot].collection is not Collection.PEOPLE_HERE:
                span = expressions.span_at(position, f"{name} in people here")
                present = Among(span, YES_NO, fillers[join.slot], Collection.PEOPLE_HERE)
                implied[present] = f"{roles[join.slot].label} must be present to be asked"
        if goal.joins:
            span = expressions.span_at(position, f"since(refused {self.name.text})")
            since = History(
                span, NUMBER, "since", lookup.actor(span, self.scope), self.name.text, True, fillers
            )
            waited = Compare(span, YES_NO, ">=", since, Constant(span, NUMBER, idle / 60))
            implied[waited] = "it has just been refused"
        return implied
