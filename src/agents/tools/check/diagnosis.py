"""Says why an action or an event that is out of reach never happens."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

import networkx as nx

from agents.diagnostics import Problem, listed, some
from agents.engine.abstract import joined
from agents.explaining.naming import KEYS, Naming, naming
from agents.language import dating, tree
from agents.language.access import Aspect
from agents.language.intervals import Interval
from agents.language.symbols import NUMBER, Type
from agents.language.tree import Expr
from agents.model.action import Action, Join
from agents.model.event import WorldEvent
from agents.reasoning.abstract_state import NONE, AbstractState, Names
from agents.reasoning.algebra import Algebra
from agents.reasoning.claims import all_of
from agents.reasoning.enabling import Enabling, Origin
from agents.reasoning.estimate import Estimator
from agents.reasoning.needs import Need, needs, to_have
from agents.reasoning.prover import is_impossible
from agents.reasoning.reachability import Reachability
from agents.reasoning.symbolic_option import Condition, SymbolicOption
from agents.reasoning.translate import Translator
from agents.tools.check.warning import warning

_MOST_FOR_RINGS = 200  # actions; the graph may have an edge for every pair
_VALUES = (
    *(tree.Read, tree.Property, tree.Knows, tree.History),
    *(tree.Group, tree.Aggregate, tree.Context),
)


class Diagnosis:
    """Its methods raise `Spent`."""

    def __init__(self, reach: Reachability) -> None:
        self.reach, self.world, self.budget = reach, reach.world, reach.budget
        self._wide = AbstractState(self.world, wide=True)

    def on_action(self, action: Action) -> Problem:
        holders = self.reach.holders(action)
        if not holders:
            return self._not_held(action)
        conflicts = [self._conflict(action, self._wide, cohort) for cohort in holders]
        if all(conflicts):
            return self._impossible(action, holders, conflicts[0])
        state, lead = self.reach.state, f"`{action.name}` can never happen"
        hopeful = [each for each, conflict in zip(holders, conflicts, strict=True) if not conflict]
        acting = [cohort for cohort in hopeful if True in state[Aspect.ONSTAGE, cohort, None]]
        if not acting:
            names = self._some(frozenset().union(*hopeful))
            message = f"{lead}: it is for {names}, whom nothing ever brings onstage"
            return warning("never-enabled", message, action.position, "Add `NAME enters`.")
        conflict = self._conflict(action, state, acting[0])
        if not conflict:
            return warning("never-enabled", f"{lead}: its means never hold", action.position)
        texts = _texts(conflict)
        shared = [each for each in acting if _texts(self._conflict(action, state, each)) == texts]
        who = frozenset().union(*shared)
        exprs = [condition.expr for condition in conflict if condition.expr]
        facts = self.facts(exprs, self.reach.estimator(who).doing(action))
        whose = "" if len(shared) == len(acting) else f"for {self._some(who)}, "
        needed = f"it needs {_needed(conflict)}"
        message = f"{lead}: {whose}{needed}" + (facts or ", which is never so")
        estimator = self._enabling.estimator(action, who)
        wanted = [need for expr in exprs for need in needs(expr, estimator)]
        hint = self._remedy(Origin("action", action.name), wanted) if facts else None
        return warning("never-enabled", message, conflict[-1].position, hint)

    def on_event(self, event: WorldEvent) -> Problem:
        if event.locked and True not in self.reach.state[Aspect.SCHEDULED, None, event.name]:
            return self._unscheduled(event)
        when = event.when
        assert when
        facts = self.facts([when], self.reach.estimator())
        message = f"the event `{event.name}` can never fire: it needs `{when.span.text}`"
        wanted = needs(when, Estimator(self._wide, self.budget))
        hint = self._remedy(Origin("event", event.name), wanted) if facts else None
        message += facts or ", which is never so"
        return warning("never-fires", message, when.span.position, hint)

    def on_invitations(self, action: Action) -> Iterator[Problem]:
        """For an action that may be chosen: any guest whose own means can never hold."""
        askers = self.reach.estimator(self.reach.actors(action))
        for join in (join for join in action.goal.joins if join.means):
            if needed := self.never_met(action, join, askers.doing(action)):
                role, lead = action.roles[join.slot], f"`{action.name}` is always refused: "
                who = self._some(frozenset([role.name])) if role.is_guest else role.label
                message = f"{lead}{who} needs {needed}"
                yield warning("always-refused", message, join.means[0].span.position)

    def never_met(self, action: Action, join: Join, option: Estimator) -> str | None:
        """What a guest needs in order to accept any such ``option``, if it can never be so."""
        guest = replace(option, me=option.locals[join.slot]).binding(len(action.roles), option.me)
        algebra = Algebra(self.budget)
        here, *fillers = (algebra.unknowns.fresh() for _ in range(len(action.roles) + 2))
        translator = Translator(algebra, guest, here, dict(enumerate(fillers)))
        claim = all_of(map(translator.holds, join.means))
        if not is_impossible(claim, algebra.unknowns, self.budget):
            return None
        needed = listed(f"`{means.span.text}`" for means in join.means)
        return needed + (self.facts(list(join.means), guest) or ", which is never so")

    @cached_property
    def _enabling(self) -> Enabling:
        return Enabling(self.world, self.budget)

    @cached_property
    def _rings(self) -> dict[Origin, set[Origin]]:
        """For each of the dead, those of them that wait on it as it waits on them."""
        if len(self.world.actions) > _MOST_FOR_RINGS:
            return {}
        graph = self._enabling.graph()
        dead = graph.subgraph(set(graph) - self.reach.live)
        return {node: ring for ring in nx.strongly_connected_components(dead) for node in ring}

    def _conflict(self, action: Action, state: AbstractState, cohort: Names) -> list[Condition]:
        return SymbolicOption(action, Estimator(state, self.budget, cohort)).conflict()

    def _unscheduled(self, event: WorldEvent) -> Problem:
        wanted = [Need(Aspect.SCHEDULED, way=1, key=event.name)]
        message = f"the event `{event.name}` can never fire: it is never scheduled"
        hint = f"Add the effect `schedule {event.name}` somewhere."
        if self._enabling.meeting(wanted):
            hint = self._remedy(Origin("event", event.name), wanted)
        return warning("never-fires", message, event.position, hint)

    def _not_held(self, action: Action) -> Problem:
        wanted = to_have(action.name)
        if self._enabling.meeting(wanted):
            message = f"`{action.name}` can never happen: no one starts with it or is ever given it"
            hint = self._remedy(Origin("action", action.name), wanted)
            return warning("never-enabled", message, action.position, hint)
        hint = f"Add the effect `gain {action.name}` somewhere, or "
        hint += "take away `locked`." if action.locked else "put it in a character's `actions`."
        message = f"no one starts with `{action.name}`, and nothing grants it"
        return warning("never-gained", message, action.position, hint)

    def _impossible(self, action: Action, holders: list[Names], found: list[Condition]) -> Problem:
        exprs = [condition.expr for condition in found if condition.expr]
        wide = Estimator(self._wide, self.budget, holders[0]).doing(action)
        limits = [
            f"`{node.span.text}` {_stays(node.type, wide.value(node))}"
            for node in _values_in(exprs)
            if node.type == NUMBER and wide.value(node).opened != (-math.inf, math.inf)
            if not _is_of_dates(node)
        ]
        if any(_is_of_dates(node) and node.type == NUMBER for node in _values_in(exprs)):
            limits.append(f"The story starts on {self.world.calendar.date(0)}")
        never = "which can never be so" if len(found) == 1 else "which can never be so together"
        if any(
            tree.is_me(part)
            for expr in exprs
            if isinstance(expr, tree.Compare)
            for part in (expr.left, expr.right)
        ):
            whom = listed(naming(self.world).each(sorted(holders[0])), "or")
            never += f" for {whom}"
        lead = f"`{action.name}` can never happen: it needs {_needed(found)}"
        message = f"{lead}, {never}"
        hint = f"{listed(dict.fromkeys(limits))}." if limits and len(found) == 1 else None
        read = {node.name for node in _values_in(exprs) if isinstance(node, tree.Context)}
        if read & {"hour", "time"} and len(exprs) == len(found) > 1:
            hint = "For a stretch that runs past midnight use `or`, or `hours: 22:00..06:00`."
        return warning(
            "impossible-means", message, (_first_means(found) or found[0]).position, hint
        )

    def _some(self, people: Names) -> str:
        return some(naming(self.world).each(sorted(people)))

    def facts(self, exprs: list[Expr], estimator: Estimator) -> str:
        """What is true of the values in some conditions, though nothing declared makes it so."""
        names = naming(self.world)
        wide = Estimator(self._wide, self.budget, estimator.me)
        facts = []
        for node in _values_in(exprs):
            value = estimator.value(node)
            if isinstance(node, tree.Context) or joined(value, wide.value(node)) == value:
                continue
            if isinstance(node, tree.History):
                by = f" by {some(names.each(sorted(estimator.value(node.subject) - NONE)), 'or')}"
                is_done = self.reach.happens(self.world.actions[node.action])
                facts.append(f"`{node.action}` is never done{by if is_done else ''}")
            elif isinstance(node, tree.Believed):
                facts.append(f"in belief `{node.fact.span.text}` {_stays(node.type, value, names)}")
            else:
                facts.append(f"`{node.span.text}` {_stays(node.type, value, names)}")
        return f", but {listed(dict.fromkeys(facts))}" if facts else ""

    def _remedy(self, victim: Origin, wanted: list[Need]) -> str:
        sources = list(dict.fromkeys(write.origin for write in self._enabling.meeting(wanted)))
        dead = [s for s in sources if not s.is_passive and s not in self.reach.live]
        if not sources:
            return "Nothing in this world brings that about."
        if not dead:
            return f"What {some(list(map(str, sources)))} can do is never enough."
        if dead == [victim]:
            return "Its own effects would bring that about, but it cannot start without it."
        others = [str(source) for source in dead if source != victim]
        fate = "never happens either" if len(others) == 1 else "never happen either"
        ring = self._rings.get(victim, set())
        hint = f"That could come of {some(others, 'or')}, which {fate}."
        if any(source in ring - {victim} for source in dead):
            hint += " They are waiting for each other."
        return hint


def _texts(conditions: list[Condition]) -> list[str]:
    return [condition.text for condition in conditions]


def _needed(conditions: list[Condition]) -> str:
    return listed(_texts(conditions))


def _first_means(conditions: list[Condition]) -> Condition | None:
    return next((condition for condition in conditions if condition.kind == "means"), None)


def _values_in(exprs: list[Expr]) -> Iterator[Expr]:
    waiting: list[tree.Node] = [*reversed(exprs)]
    while waiting:
        if isinstance(node := waiting.pop(), _VALUES) or (
            isinstance(node, tree.Believed) and node.holder
        ):
            yield node
        else:
            waiting += reversed(list(node.children()))


def _is_of_dates(node: Expr) -> bool:
    return isinstance(node, tree.Context) and node.name in dating.READINGS


def _stays(type: Type, value: Interval | Names, names: Naming = KEYS) -> str:
    if not isinstance(value, Interval):
        shown = sorted(names.value(type, each) for each in value)
        return f"is always {shown[0]}" if len(shown) == 1 else f"is only ever {some(shown, 'or')}"
    low, high = value.opened
    if low == high:
        return f"is always {type.show(low)}"
    if math.isinf(low) or math.isinf(high):
        end = f"above {type.show(high)}" if math.isinf(low) else f"below {type.show(low)}"
        return f"is never {end}"
    return f"stays within {type.show(low)}..{type.show(high)}"
