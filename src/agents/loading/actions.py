"""The `actions` section: means, motives and goal."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import Problem, Span, did_you_mean, listed, mistake
from agents.language import lookup
from agents.language.checker import read_expression
from agents.language.curves import read_curve
from agents.language.names import fold
from agents.language.symbols import (
    MAX_VISITS,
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
from agents.language.tree import Among, Call, Compare, Constant, Expr, History, Local, Read, is_me
from agents.loading import phrases
from agents.loading.nodes import Mapping, Node, Scalar
from agents.loading.reader import Fields, Reader, is_empty, scalar, yes_or_no
from agents.loading.variables import find_variable, read_drift
from agents.model.action import (
    BODY,
    Action,
    Consideration,
    Goal,
    Join,
    Motives,
    Role,
    Setback,
    Term,
)
from agents.model.world import MAX_OPTIONS

ACTION_KEYS = (
    *("means", "hours", "motives", "base", "goal", "roles", "who", "locked", "tags"),
    *("considerations", "rank", "channel"),
)
GOAL_KEYS = (
    *("at", "takes", "costs", "during", "effects", "text"),
    *("stop when", "committed", "interrupted", "joins", "refused"),
)
TERM_KEYS = ("weight", "curve")
JOIN_KEYS = ("means", "motives", "base")
SETBACK_KEYS = ("effects", "text")
MAX_ROLES = 8
MAX_TERMS = 100
MAX_WEIGHING = 100 * MAX_OPTIONS  # options times the members that their groups go through
_UNTIL = re.compile(r"\s*(?:until|till)\s+", re.IGNORECASE)


def gather_goal(reader: Reader, action: Node) -> Node:
    """The action without any keys of its goal that were not indented under `goal`: one error."""
    if not isinstance(action, Mapping):
        return action
    strays = [key for key, _ in action.pairs if fold(key.text) in GOAL_KEYS]
    if not strays:
        return action
    names = listed(f"`{key.text}`" for key in strays)
    message = f"an action has no key `{strays[0].text}`: that is part of its goal"
    reader.report(Problem(message, strays[0].position, f"Indent {names} under `goal:`."))
    reader.skipped.update(fold(key.text) for key in strays)
    return replace(action, pairs=[pair for pair in action.pairs if pair[0] not in strays])


def _union(groups: tuple[frozenset[str], ...]) -> frozenset[str]:
    return groups[0] if len(groups) == 1 else frozenset[str]().union(*set(groups))


class ActionReader:
    """Reads one action."""

    def __init__(self, reader: Reader, scope: Scope, name: Scalar, fields: Fields) -> None:
        self.reader, self.name, self.fields = reader, name, fields
        self.roles: list[Role] = []
        self.scope = scope
        self.sound = True
        for role, collection in reader.entries(fields.get("roles"), "roles"):
            self.sound &= reader.attempt(self._add_role, role, collection) is not None

    def read(
        self, index: int, last_line: int, tags: tuple[str, ...], channel: str, idle: int
    ) -> Action:
        reader, fields, scope = self.reader, self.fields, self._weighing_scope()
        considerations = self._considerations(scope)
        only_factors = bool(considerations) and "motives" not in fields
        goal = self._goal(channel)
        implied = self._implied_means(goal, idle)
        who = reader.each(fields.get("who"), lambda n: phrases.matching(n, scope, Kind.PERSON))
        return Action(
            name=self.name.text,
            index=index,
            position=self.name.position,
            last_line=last_line,
            roles=tuple(self.roles),
            means=(*implied, *phrases.conditions(reader, fields.get("means"), scope)),
            hours=phrases.hours(reader, fields.get("hours")),
            motives=self._motives(fields, scope, base=1.0 if only_factors else 0.0),
            goal=goal,
            tags=tags,
            locked=reader.optional(fields.get("locked"), yes_or_no, False),
            who=_union(who) if "who" in fields else None,
            considerations=considerations,
            rank=reader.optional(
                fields.get("rank"), lambda n: phrases.constant(n, scope, NUMBER), 0.0
            ),
            channel=channel,
            implied=implied,
        )

    def _add_role(self, name: Scalar, node: Node) -> Role:
        self.scope.vocabulary.check_free(name.phrase, "role")
        if len(self.roles) == MAX_ROLES:
            raise mistake(f"an action may have at most {MAX_ROLES} roles", name.position)
        source = scalar(node, "a collection, such as `people here`")
        collection = lookup.collection(fold(source.text), Span.of(source.phrase), self.scope)
        self.roles.append(Role(name.text, collection))
        self.scope = self.scope.binding(name.text, collection.member)
        return self.roles[-1]

    def _weighing_scope(self) -> Scope:
        """Refuses too many options. What is worked out for each has that much less room for groups.

        How many are `here` is known only as the story runs, unless there is just one place.
        """
        vocabulary, options = self.scope.vocabulary, 1
        known = len(vocabulary.named(Kind.PLACE)) <= 1
        for role in self.roles:
            if known or not role.collection.is_local:
                others = vocabulary.size(role.collection) - (role.collection.member == PERSON)
                options *= max(1, others)
        if options > MAX_OPTIONS:
            message = f"`{self.name.text}` has more than {MAX_OPTIONS:,} ways to fill its roles"
            hint = "Use fewer roles, or take them from `people here`."
            self.reader.report(Problem(message, self.name.position, hint, "limit"))
            return self.scope
        return replace(self.scope, visits=min(MAX_VISITS, MAX_WEIGHING // options))

    def _number(self, node: Node | None, scope: Scope, default: float) -> Expr:
        fallback: Expr = Constant(
            phrases.span_at(self.name.position, f"{default:g}"), NUMBER, default
        )
        return self.reader.optional(node, lambda n: phrases.expression(n, scope, NUMBER), fallback)

    # Motives

    def _motives(self, fields: Fields, scope: Scope, base: float = 0.0) -> Motives:
        entries = self.reader.entries(fields.get("motives"), "motives", TERM_KEYS)
        if len(entries) > MAX_TERMS:
            self.reader.error(f"an action may have at most {MAX_TERMS} motives", self.name.position)
        terms = (self.reader.attempt(self._term, *entry, scope) for entry in entries[:MAX_TERMS])
        return Motives(self._number(fields.get("base"), scope, base), tuple(filter(None, terms)))

    def _term(self, key: Scalar, node: Node, scope: Scope) -> Term:
        if is_empty(node):
            raise mistake(f"`{key.text}` needs a weight", key.position, f"Write `{key.text}: 1`.")
        fields = (
            self.reader.fields(node, TERM_KEYS, "a motive")
            if isinstance(node, Mapping)
            else {"weight": node}
        )
        weight = self._number(fields.get("weight"), scope, 1.0)
        motive = phrases.expression(key, scope, NUMBER)
        if not (isinstance(motive, Read) and is_me(motive.subject)):
            message = f"`{key.text}` is not one of the actor's own motives, stats or relations"
            raise mistake(message, key.position, "Anything else can go in `base`, or in a weight.")
        if "curve" not in fields:
            return Term(motive, weight)
        curve = Span.of(scalar(fields["curve"], "a curve").phrase)
        return Term(motive, weight, read_curve(curve, scope, motive))

    def _considerations(self, scope: Scope) -> tuple[Consideration, ...]:
        entries = self.reader.entries(self.fields.get("considerations"), "considerations")
        self.reader.doubt(self.fields.get("considerations"), ("base", "rank", "means"), "action")
        found = (self.reader.attempt(self._consideration, *entry, scope) for entry in entries)
        return tuple(filter(None, found))

    def _consideration(self, label: Scalar, node: Node, scope: Scope) -> Consideration:
        value = phrases.expression(node, scope, None)
        if value.type != YES_NO:
            value = phrases.expression(node, scope, NUMBER)
        return Consideration(label.text, Call(value.span, NUMBER, "linear", (value,)))

    # The goal

    def _goal(self, channel: str) -> Goal:
        reader, scope, near = self.reader, self.scope, self.name.position
        fields = reader.fields(self.fields.get("goal"), GOAL_KEYS, "a goal")
        self._refuse_mismatches(fields, channel)
        takes = reader.optional(fields.get("takes"), self._takes, self._number(None, scope, 30.0))
        return Goal(
            at=reader.optional(fields.get("at"), self._at, None),
            takes=takes,
            until=takes.type == TIME,
            costs=phrases.effects(reader, fields.get("costs"), scope, near),
            during=self._during(fields.get("during")),
            effects=phrases.effects(reader, fields.get("effects"), scope, near),
            text=phrases.text(reader, fields.get("text"), scope),
            stop_when=phrases.condition(reader, fields.get("stop when"), scope),
            committed=reader.optional(fields.get("committed"), yes_or_no, False),
            interrupted=self._setback(fields.get("interrupted"), "`interrupted`"),
            joins=self._joins(fields.get("joins")),
            refused=self._setback(fields.get("refused"), "`refused`"),
        )

    def _refuse_mismatches(self, goal: Fields, channel: str) -> None:
        error = self.reader.error
        for key in ("at", "during", "joins"):
            if key in goal and channel != BODY:
                message = f"only the `body` channel has `{key}`, and this action is on `{channel}`"
                error(message, goal[key].position)
        if "stop when" in goal and "takes" not in goal and "takes" not in self.reader.skipped:
            error(
                "`stop when` needs `takes`, as the longest it may last", goal["stop when"].position
            )
        if "refused" in goal and "joins" not in goal and "joins" not in self.reader.skipped:
            error("nobody can refuse an action with no `joins`", goal["refused"].position)

    def _at(self, node: Node) -> Expr | None:
        at = phrases.expression(node, replace(self.scope, here=False), PLACE)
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
        takes = phrases.expression(node, scope, NUMBER)
        if isinstance(takes, Constant) and takes.value < 0:
            raise mistake("an action cannot take less than no time", node.position)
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
        fields = self.reader.fields(node, SETBACK_KEYS, what)
        effects = phrases.effects(self.reader, fields.get("effects"), self.scope, node.position)
        return Setback(effects, phrases.text(self.reader, fields.get("text"), self.scope))

    # Shared actions

    def _joins(self, node: Node | None) -> tuple[Join, ...]:
        found = (
            self.reader.attempt(self._join, *entry)
            for entry in self.reader.entries(node, "roles that join", JOIN_KEYS)
        )
        return tuple(filter(None, found))

    def _join(self, name: Scalar, node: Node) -> Join:
        slot = self.scope.slot_of(fold(name.text))
        if slot is None and fold(name.text) in self.reader.skipped:
            raise already_reported()
        if slot is None or self.roles[slot].collection.member != PERSON:
            hint = did_you_mean(name.text, (role.name for role in self.roles))
            message = f"`{name.text}` is not a role of this action that a character fills"
            raise mistake(
                message, name.position, hint or f"Add `roles: {{{name.text}: people here}}`."
            )
        if isinstance(node, Scalar) and fold(node.text) == "always":
            return Join(slot, (), None)
        fields = self.reader.fields(node, JOIN_KEYS, "an invitation (unless it is `always`)")
        scope = self.scope.binding("asker", PERSON)
        means = phrases.conditions(self.reader, fields.get("means"), scope)
        return Join(slot, means, self._motives(fields, scope))

    def _implied_means(self, goal: Goal, idle: int) -> dict[Expr, str]:
        """Those asked must be present, and must not have just said no."""
        implied: dict[Expr, str] = {}
        position, roles = self.name.position, self.roles
        fillers = tuple(
            Local(phrases.span_at(position, role.name), role.collection.member, slot)
            for slot, role in enumerate(roles)
        )
        for join in goal.joins:
            name = roles[join.slot].name
            if roles[join.slot].collection is not Collection.PEOPLE_HERE:
                span = phrases.span_at(position, f"{name} in people here")
                present = Among(span, YES_NO, fillers[join.slot], Collection.PEOPLE_HERE)
                implied[present] = f"the {name} must be present to be asked"
        if goal.joins:
            span = phrases.span_at(position, f"since(refused {self.name.text})")
            since = History(
                span, NUMBER, "since", lookup.actor(span, self.scope), self.name.text, True, fillers
            )
            waited = Compare(span, YES_NO, ">=", since, Constant(span, NUMBER, idle / 60))
            implied[waited] = "it has just been refused"
        return implied
