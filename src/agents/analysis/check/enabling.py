"""What enables what: each change that a world can make, matched with each need it could meet."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple, assert_never

import networkx as nx

from agents.analysis.check.budget import Budget
from agents.analysis.check.envelope import NONE, Envelope, Names
from agents.analysis.check.estimate import Estimator
from agents.analysis.check.needs import Need, Topic, needs, to_fill
from agents.diagnostics import Position
from agents.engine.abstract import NO, YES, Estimate
from agents.language import effects, intervals, tree
from agents.language.intervals import Interval
from agents.language.symbols import NUMBER, Variable
from agents.language.tree import Expr
from agents.model.action import BODY, Action
from agents.model.world import World


class Source(NamedTuple):
    kind: str  # action, event or drift
    name: str

    def __str__(self) -> str:
        nouns = {"action": "", "event": "the event ", "drift": "the drift of "}
        return f"{nouns[self.kind]}`{self.name}`"


class Write(NamedTuple):
    source: Source
    topic: Topic
    whose: Names | None
    ways: tuple[int, ...]  # that it may move a number
    values: Estimate  # that it may leave; None if any
    text: str
    position: Position

    def meets(self, need: Need) -> bool:
        if self.whose is not None and need.whose is not None and not self.whose & need.whose:
            return False
        is_number = isinstance(self.topic, Variable) and self.topic.type == NUMBER
        if is_number and not any(way * need.way >= 0 for way in self.ways):
            return False
        if self.values is None or need.values is None:
            return True
        if isinstance(self.values, Interval):
            return self.values.meets(need.values)
        return bool(self.values & need.values)


def ways_of(assign: effects.Assign, estimator: Estimator) -> tuple[int, ...]:
    """Whether an effect may raise a number (1), and whether it may lower it (-1)."""
    before, value = estimator.value(assign.target), assign.value
    if isinstance(value, tree.Arithmetic) and _same(value.left, assign.target):
        operand = estimator.value(value.right)
        if value.operator in "+-":
            return directions(
                operand if value.operator == "+" else Interval(-operand[1], -operand[0])
            )
        if value.operator == "*":
            growth = intervals.arithmetic("-", operand, Interval(1, 1))
            return directions(intervals.arithmetic("*", before, growth))
    return directions(intervals.arithmetic("-", estimator.value(value), before))


def directions(change: Interval) -> tuple[int, ...]:
    return (1,) * (not change.high <= 0) + (-1,) * (not change.low >= 0)


def _same(first: Expr, second: Expr) -> bool:
    is_plain = not any(isinstance(node, tree.Draw | tree.HostCall) for node in first.walk())
    is_alike = type(first) is type(second) and first.span.text == second.span.text
    return is_plain and is_alike


class Enabling:
    """Raises `Spent` if ``budget`` runs out."""

    def __init__(self, world: World, budget: Budget | None = None) -> None:
        self.world = world
        self._nobody = Estimator(Envelope(world, wide=True), budget or Budget())
        self._handed_out = {
            node.action if isinstance(node, effects.Grant) else _forced(node)
            for block in world.blocks()
            for node in block.walk()
            if (isinstance(node, effects.Grant) and node.gain) or _forced(node)
        }
        self._writes: dict[Topic, list[Write]] = {}
        for write in self._all_writes():
            self._writes.setdefault(write.topic, []).append(write)

    def estimator(self, action: Action, who: Names | None = None) -> Estimator:
        """For any option of ``action``; by default, of anyone who might come to do it."""
        envelope, characters = self._nobody.envelope, self.world.characters
        if who is None and action.name not in self._handed_out:
            self._nobody.budget.spend(len(characters) // 20)
            who = frozenset(name for name, c in characters.items() if action.name in c.actions)
        return Estimator(envelope, self._nobody.budget, who or envelope.everyone).doing(action)

    def meeting(self, wanted: Iterable[Need]) -> list[Write]:
        """The changes that could meet any of these needs."""
        found = []
        for need in wanted:
            writes = self._writes.get("place" if need.topic == "company" else need.topic, [])
            self._nobody.budget.spend(len(writes))
            found += [write for write in writes if write.meets(need)]
        return list(dict.fromkeys(found))

    def graph(self) -> nx.DiGraph[Source]:
        """An edge runs from an action or event to one that it can help to make possible.

        Its ``reasons`` are the effects that do so, as they were written.
        """
        graph: nx.DiGraph[Source] = nx.DiGraph()
        wants = {Source("action", a.name): self._wants(a) for a in self.world.actions.values()}
        for name, event in self.world.events.items():
            when = event.when
            wants[Source("event", name)] = needs(when, self._nobody) if when else []
        graph.add_nodes_from(wants)
        for target, wanted in wants.items():
            # Nearly every action takes someone somewhere; those edges would hide the rest.
            for write in self.meeting(need for need in wanted if need.topic != "company"):
                if write.source.kind != "drift":
                    graph.add_edge(write.source, target)
                    graph.edges[write.source, target].setdefault("reasons", []).append(write.text)
        return graph

    def _wants(self, action: Action) -> list[Need]:
        estimator = self.estimator(action)
        conditions = [means for means in action.means if means not in action.implied]
        conditions += [means for join in action.goal.joins for means in join.means]
        factors = (consideration.factor for consideration in action.considerations)
        conditions += [factor for factor in factors if not estimator.value(factor).low > 0]
        return [
            Need("has", values=frozenset({action.name})),
            *(need for role in action.roles for need in to_fill(role.collection, estimator)),
            *(need for condition in conditions for need in needs(condition, estimator)),
        ]

    def _all_writes(self) -> Iterator[Write]:
        world, envelope = self.world, self._nobody.envelope
        for action in world.actions.values():
            yield from self._of_action(action)
        for name, event in world.events.items():
            yield from self._of_block(Source("event", name), event.effects, self._nobody)
        drifters: dict[tuple[Variable, Expr], list[str]] = {}
        for name, character in world.characters.items():
            for drift in character.drifts.items():
                drifters.setdefault(drift, []).append(name)
        for (variable, rate), names in drifters.items():
            anywhere = NONE.union(world.places)
            estimator = Estimator(envelope, self._nobody.budget, frozenset(names), anywhere)
            ways, source = directions(estimator.value(rate)), Source("drift", variable.name)
            text = f"{rate.span.text} an hour"
            yield Write(source, variable, estimator.me, ways, None, text, rate.span.phrase.position)

    def _of_action(self, action: Action) -> Iterator[Write]:
        source, estimator, goal = Source("action", action.name), self.estimator(action), action.goal
        party = estimator.me.union(*(estimator.locals[join.slot] for join in goal.joins))
        itself = frozenset({action.name})
        yield Write(source, "done", party, (), itself, "once done", action.position)
        if action.channel == BODY:
            yield Write(source, "doing", party, (), itself, "while it lasts", action.position)
        if goal.at:
            text = f"at {goal.at.span.text}"
            yield Write(source, "place", estimator.me, (), estimator.here, text, action.position)
        for variable, rate in goal.during.items():
            ways, text = directions(estimator.value(rate)), f"{variable.name} {rate.span.text}/h"
            yield Write(source, variable, party, ways, None, text, rate.span.phrase.position)
        for block in action.blocks():
            yield from self._of_block(source, block, estimator)

    def _of_block(
        self, source: Source, block: effects.Block, estimator: Estimator
    ) -> Iterator[Write]:
        for node in block.walk():
            if isinstance(node, effects.Effect) and (change := _change(node, estimator)):
                yield Write(source, *change, node.span.text, node.span.phrase.position)


def _change(
    effect: effects.Effect, estimator: Estimator
) -> tuple[Topic, Names | None, tuple[int, ...], Estimate] | None:
    value = estimator.value
    match effect:
        case effects.Assign(target=target):
            whose, values = value(target.subject) if target.subject else None, value(effect.value)
            if isinstance(target, tree.Read):
                ways = ways_of(effect, estimator) if target.type == NUMBER else ()
                return target.variable, whose, ways, values
            given = target.name == "holder" and None not in values
            places = estimator.envelope.world.places
            return "whereabouts", whose, (), values.union(places) if given else None
        case effects.Grant():
            if effect.gain:
                return "has", value(effect.subject), (), frozenset({effect.action})
        case effects.Learn():
            return "knows", value(effect.subject), (), value(effect.secret)
        case effects.Direct(verb=verb, subject=subject, argument=argument):
            if subject and argument:
                return "has" if verb == "must" else "place", value(subject), (), value(argument)
            if subject and verb in ("enters", "leaves"):
                return "offstage", value(subject), (), YES if verb == "leaves" else NO
        case effects.Say() | effects.Branch() | effects.ForEach():
            pass
        case _:
            assert_never(effect)
    return None


def _forced(node: tree.Node) -> str | None:
    match node:
        case effects.Direct(verb="must", argument=tree.Constant(value=str(action))):
            return action
    return None
