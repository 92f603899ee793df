"""What enables what: each change that a world can make, matched with each need it could meet."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import networkx as nx

from agents.budget import Budget
from agents.diagnostics import Position
from agents.engine.abstract import Estimate, estimate_of
from agents.language import effects, intervals, tree
from agents.language.access import Access, Aspect, aspects, writes
from agents.language.intervals import Interval
from agents.language.symbols import NUMBER, Variable
from agents.language.tree import Expr
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.memory import Memory
from agents.model.world import World
from agents.reasoning.abstract_state import NONE, AbstractState, Names
from agents.reasoning.clauses import clauses
from agents.reasoning.estimate import Estimator
from agents.reasoning.matters import REVISED, SEEN, SPOKEN, matters_in
from agents.reasoning.needs import Need, PlaceOrHolder, needs, to_fill, to_fire, to_have


class Origin(NamedTuple):
    kind: str  # action or event; or what needs neither: drift, fading or learning
    name: str

    def __str__(self) -> str:
        nouns = {"action": "", "event": "the event ", "drift": "the drift of "}
        nouns |= {"fading": "the fading of ", "learning": "learning of "}
        return f"{nouns[self.kind]}`{self.name}`"

    @property
    def is_passive(self) -> bool:
        return self.kind not in ("action", "event")


class Achiever(NamedTuple):
    """A write, with what it may leave behind."""

    origin: Origin
    text: str
    position: Position
    aspect: Variable | Aspect
    whose: Names | None
    values: Estimate = None  # None if any
    key: object = None
    ways: tuple[int, ...] = (1, -1)  # as in `Need.way`
    about: Names | None = None  # of a belief, the matters; None: any
    part: PlaceOrHolder | None = None

    def meets(self, need: Need) -> bool:
        if self.whose is not None and need.whose is not None and not self.whose & need.whose:
            return False
        if None not in (self.key, need.key) and self.key != need.key:
            return False
        if self.about is not None and need.about is not None and not self.about & need.about:
            return False
        if self.part and need.part and not self.part.meets(need.part):
            return False
        if not any(way * need.way >= 0 for way in self.ways):
            return False
        if self.values is None or need.values is None:
            return True
        if isinstance(self.values, Interval):
            return self.values.meets(need.values)
        return bool(self.values & need.values)


def learner(state: AbstractState, budget: Budget) -> Estimator:
    """For an `on learning`: anyone, anywhere, may come to believe anything."""
    return Estimator(state, budget, state.everyone, NONE.union(state.world.places))


def ways_of_memory(
    memory: Memory, holders: Names, like: Estimator
) -> Iterator[tuple[Variable, tuple[int, ...]]]:
    """Each number that it adds to, and which ways."""
    holder = replace(learner(like.state, like.budget), me=holders or like.state.everyone)
    for variable, amount in memory.feelings.items():
        yield variable, directions(holder.value(amount))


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
    """Written so that a wild change, whose ends are NaN, goes both ways."""
    cannot = {1: change.high <= 0, -1: change.low >= 0}
    return tuple(way for way in cannot if not cannot[way])


def _same(first: Expr, second: Expr) -> bool:
    is_alike = type(first) is type(second) and first.span.text == second.span.text
    return is_alike and aspects(first).isdisjoint({Aspect.LUCK, Aspect.ANYTHING})


class Enabling:
    """Raises `Spent` if ``budget`` runs out."""

    def __init__(self, world: World, budget: Budget | None = None) -> None:
        self.world = world
        self._nobody = Estimator(AbstractState(world, wide=True), budget or Budget())
        self._handed_out = {
            write.key
            for block in world.blocks()
            for write in writes(block)
            if write.aspect in (Aspect.REPERTOIRE, Aspect.ORDER) and write.way >= 0
        }
        self._achievers: dict[Variable | Aspect, list[Achiever]] = {}
        for achiever in self._all_achievers():
            self._achievers.setdefault(achiever.aspect, []).append(achiever)

    def estimator(self, action: Action, who: Names | None = None) -> Estimator:
        """For any option of ``action``; by default, of anyone who might come to do it."""
        state, characters = self._nobody.state, self.world.characters
        if who is None and action.name not in self._handed_out:
            self._nobody.budget.spend(len(characters) // 20)
            who = frozenset(name for name, c in characters.items() if action.name in c.actions)
        return Estimator(state, self._nobody.budget, who or state.everyone).doing(action)

    def meeting(self, wanted: Iterable[Need]) -> list[Achiever]:
        """The changes that could meet any of these needs."""
        found = []
        for need in wanted:
            aspect = Aspect.PLACE if need.aspect is Aspect.MEMBERS else need.aspect
            achievers = self._achievers.get(aspect, [])
            self._nobody.budget.spend(len(achievers))
            found += [achiever for achiever in achievers if achiever.meets(need)]
        return list(dict.fromkeys(found))

    def graph(self) -> nx.DiGraph[Origin]:
        """An edge runs from an action or event to one that it can help to make possible.

        Its ``reasons`` are the effects that do so, as they were written.
        """
        graph: nx.DiGraph[Origin] = nx.DiGraph()
        wants = {Origin("action", a.name): self._wants(a) for a in self.world.actions.values()}
        for name, event in self.world.events.items():
            wants[Origin("event", name)] = to_fire(event, self._nobody)
        graph.add_nodes_from(wants)
        for target, wanted in wants.items():
            # Nearly every action takes someone somewhere; those edges would hide the rest.
            for write in self.meeting(need for need in wanted if not need.is_vague):
                if not write.origin.is_passive:
                    graph.add_edge(write.origin, target)
                    reasons = graph.edges[write.origin, target].setdefault("reasons", [])
                    if write.text not in reasons:
                        reasons.append(write.text)
        return graph

    def _wants(self, action: Action) -> list[Need]:
        estimator = self.estimator(action)
        conditions = [means for means in action.means if means not in action.implied]
        conditions += [means for join in action.goal.joins for means in join.means]
        factors = (consideration.factor for consideration in action.considerations)
        conditions += [factor for factor in factors if not estimator.value(factor).low > 0]
        return [
            *to_have(action.name),
            *(need for role in action.roles for need in to_fill(role.collection, estimator)),
            *(need for condition in conditions for need in needs(condition, estimator)),
        ]

    def _all_achievers(self) -> Iterator[Achiever]:
        world, state = self.world, self._nobody.state
        for action in world.actions.values():
            yield from self._of_action(action)
        for name, event in world.events.items():
            for write in writes(event.effects):
                for found in _of_effect(Origin("event", name), write, self._nobody):
                    yield found
                    if event.where:
                        yield from _witnessed(found, write, self._nobody, None)
        for topic, block in world.reactions.items():
            for write in writes(block):
                yield from _of_effect(
                    Origin("learning", topic.name), write, learner(state, self._nobody.budget)
                )
        for memory in world.memories.values():
            yield from _of_fading(memory, self._nobody)
        drifters: dict[tuple[Variable, Expr], list[str]] = {}
        for name, character in world.characters.items():
            for drift in character.drifts.items():
                drifters.setdefault(drift, []).append(name)
        for (variable, rate), names in drifters.items():
            anywhere = NONE.union(world.places)
            estimator = Estimator(state, self._nobody.budget, frozenset(names), anywhere)
            origin, ways = Origin("drift", variable.name), directions(estimator.value(rate))
            text, position = f"{rate.span.text} an hour", rate.span.phrase.position
            yield Achiever(origin, text, position, variable, estimator.me, ways=ways)

    def _of_action(self, action: Action) -> Iterator[Achiever]:
        origin, estimator = Origin("action", action.name), self.estimator(action)
        estimator = _narrowed_to_its_news(action, estimator)
        party = estimator.me.union(*(estimator.locals[join.slot] for join in action.goal.joins))
        for write in action_writes(action):
            node, aspect, subject, key, *_ = write
            if not isinstance(node, Expr):
                for found in _of_effect(origin, write, estimator):
                    yield found
                    yield from _witnessed(
                        found, write, estimator, party if action.goal.unseen else None
                    )
                continue
            whose = estimator.value(subject) if subject else None
            found = Achiever(origin, "once done", action.position, aspect, whose, key=key)
            if aspect is Aspect.HISTORY:
                found = found._replace(values=Interval(1, math.inf), ways=(write.way,))
            elif aspect is Aspect.DOING:
                found = found._replace(text="while it lasts", values=frozenset({action.name}))
            elif aspect is Aspect.PLACE:
                found = found._replace(text=f"at {node.span.text}", values=estimator.here)
                if self.world.beliefs:
                    yield found._replace(
                        aspect=Aspect.BELIEF, key=SEEN, text=f"looking, {found.text}"
                    )
            elif isinstance(aspect, Variable):
                text, ways = f"{aspect.name} {node.span.text}/h", directions(estimator.value(node))
                found = found._replace(text=text, position=node.span.phrase.position, ways=ways)
            yield found


def _of_effect(origin: Origin, write: Access, estimator: Estimator) -> Iterator[Achiever]:
    """Any effect that is not named here goes by its own account of what it writes."""
    (effect, aspect, subject, key, *_), value = write, estimator.value
    whose = value(subject) if subject else None
    found = Achiever(origin, effect.span.text, effect.span.phrase.position, aspect, whose, key=key)
    match effect:
        case effects.Assign(target=tree.Property(name=field)):
            yield found._replace(key=field, values=value(effect.value))
            # What is put somewhere has no holder; what changes hands may end up anywhere.
            other, values = ("holder", NONE) if field == "place" else ("place", None)
            yield found._replace(key=other, values=values)
        case effects.Assign():
            ways = ways_of(effect, estimator) if effect.target.type == NUMBER else found.ways
            yield found._replace(values=value(effect.value), ways=ways)
        case effects.Remember() if isinstance(aspect, Variable):
            memory, sign = (
                estimator.state.world.memories[effect.memory],
                -1 if effect.forgets else 1,
            )
            ways = dict(ways_of_memory(memory, value(effect.subject) - NONE, estimator))[aspect]
            yield found._replace(ways=tuple(sign * way for way in ways))
        case effects.Tell() | effects.Revise() if aspect is Aspect.BELIEF:
            yield from _of_revision(found, effect, write, estimator)
        case _:
            yield _as_declared(found, write, estimator)


def _of_fading(memory: Memory, estimator: Estimator) -> Iterator[Achiever]:
    if memory.lasts is None:
        return
    origin = Origin("fading", memory.name)
    found = Achiever(origin, "in time", memory.position, Aspect.MEMORY, None, ways=(-1,))
    yield found._replace(key=memory.name)
    for variable, ways in ways_of_memory(memory, frozenset(), estimator):
        yield found._replace(aspect=variable, ways=tuple(-way for way in ways))


def _as_declared(found: Achiever, write: Access, estimator: Estimator) -> Achiever:
    found = found._replace(ways=(write.way,)) if write.way else found
    if write.aspect is Aspect.BELIEF and write.which:
        return found._replace(key=REVISED, about=estimator.value(write.which))
    return found._replace(values=estimator.value(write.value)) if write.value else found


def _of_revision(
    found: Achiever, effect: effects.Tell | effects.Revise, write: Access, estimator: Estimator
) -> Iterator[Achiever]:
    """What it may do to its teller, its hearer or its subject."""
    world, about = estimator.state.world, estimator.value(effect.matter)
    if isinstance(effect, effects.Tell):
        yield found._replace(key=SPOKEN, about=about)
        if write.subject is not effect.hearer:
            return
    if secrets := about.intersection(world.secrets):
        yield _as_declared(found, write, estimator)._replace(about=secrets)
    values = None
    variable = effect.matter.variable if isinstance(effect.matter, tree.MatterOf) else None
    if variable and isinstance(effect, effects.Tell) and effect.claim:
        values = estimator.value(effect.claim)
        if variable.type == NUMBER:
            values = None if values.is_wild else Interval.of(map(variable.clamp, values))
    elif variable and isinstance(effect, effects.Revise) and effect.forgets:
        assumed = list(world.beliefs[variable].assumed) or estimator.state.starts(variable)
        values = estimate_of(variable.type, assumed)
    yield found._replace(key=REVISED, values=values, about=about - secrets)


def _witnessed(
    change: Achiever, write: Access, estimator: Estimator, by: Names | None
) -> Iterator[Achiever]:
    """An assignment to a matter, as the change of belief in those who see it done."""
    if isinstance(write.node, effects.Assign) and estimator.state.world.beliefs:
        target = write.node.target
        if about := frozenset(matter.name for matter in matters_in(target, estimator)):
            is_value = isinstance(target, tree.Read)
            values = change.values if is_value else None
            part = None if is_value else PlaceOrHolder(str(change.key), change.values)
            yield change._replace(
                aspect=Aspect.BELIEF, key=REVISED, whose=by, about=about, values=values, part=part
            )


def _narrowed_to_its_news(action: Action, estimator: Estimator) -> Estimator:
    """By each means such as `matter is killer`, or `matter is not killer`."""
    for clause in (clause for means in action.means for clause in clauses(means)):
        match clause:
            case tree.Compare(left=tree.Local(slot=slot), right=tree.MatterOf() as named):
                known, names = estimator.value(clause.left), estimator.value(named)
                if clause.operator == "==":
                    estimator = estimator.binding(slot, known & names)
                elif len(names) == 1:
                    estimator = estimator.binding(slot, known - names)
    return estimator
