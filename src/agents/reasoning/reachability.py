"""Finds all that may ever happen, by widening the abstract state until nothing can add to it.

Whatever is left out is therefore proved never to happen.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import partial

from agents.budget import Budget
from agents.deciding.planning.going import may_simply_go
from agents.engine.abstract import YES, Estimate, joined
from agents.language import effects, tree
from agents.language.access import Access, Aspect, own_writes, reads
from agents.language.intervals import Interval
from agents.language.symbols import NUMBER, Variable
from agents.language.tree import Expr
from agents.model.action import BODY, Action
from agents.model.event import WorldEvent
from agents.model.world import World
from agents.reasoning.abstract_state import (
    CLAIMED,
    LEARNT,
    NONE,
    AbstractCell,
    AbstractState,
    Names,
    Task,
)
from agents.reasoning.algebra import Algebra
from agents.reasoning.enabling import Origin, directions, learner, ways_of, ways_of_memory
from agents.reasoning.estimate import Estimator
from agents.reasoning.matters import topics_in
from agents.reasoning.prover import is_impossible
from agents.reasoning.symbolic_option import SymbolicOption
from agents.reasoning.translate import Translator

#: A cohort, and an action of theirs.
Part = tuple[Names, Action]
_PATIENCE = 3  # how often a number's range may creep before it is thrown open


class Reachability:
    """Raises `Spent`. Nobody chooses the ``outscored`` parts; ``setup`` runs before the start."""

    def __init__(
        self,
        world: World,
        budget: Budget,
        setup: Collection[effects.Block] = (),
        outscored: Collection[Part] = (),
    ) -> None:
        self.world, self.budget, self.state = world, budget, AbstractState(world)
        self.parts: set[Part] = set()
        self.live: set[Origin] = set()
        self.forced: set[str] = set()
        #: Which ways each number may be moved.
        self.moves: defaultdict[Variable, set[int]] = defaultdict(set)
        self._outscored, self._may_halt = outscored, bool(setup) or not world.is_core
        self._growth: Counter[AbstractCell] = Counter()
        cohorts = self.state.cohorts
        budget.spend(len(cohorts) * len(world.actions))
        tasks = [partial(self._run, block, self.estimator()) for block in setup]
        tasks += [partial(self._drift, cohort) for cohort in cohorts]
        tasks += [
            partial(self._run, block, learner(self.state, budget))
            for block in world.reactions.values()
        ]
        tasks += [partial(self._happen, event) for event in world.events.values()]
        tasks += [
            partial(self._act, t, action) for action in world.actions.values() for t in cohorts
        ]
        self._waiting: dict[Task, None] = dict.fromkeys(tasks)
        while self._waiting:
            task = self.state.reader = next(iter(self._waiting))
            del self._waiting[task]
            task()
        self.state.reader = None

    def estimator(self, cohort: Names = frozenset()) -> Estimator:
        return Estimator(self.state, self.budget, cohort)

    def happens(self, action: Action) -> bool:
        return Origin("action", action.name) in self.live

    def holders(self, action: Action) -> list[Names]:
        """The cohorts who may have an action at some time."""
        state = self.state
        return [t for t in state.cohorts if True in state[Aspect.REPERTOIRE, t, action.name]]

    def actors(self, action: Action) -> Names:
        """All who may do an action at some time."""
        return frozenset().union(*(c for c in self.state.cohorts if (c, action) in self.parts))

    def _widen(self, cell: AbstractCell, more: Estimate) -> None:
        state = self.state
        if (wider := joined(state.peek(cell), more)) != state.cells[cell]:
            state.cells[cell] = wider
            self._waiting |= state.readers.get(cell, {})

    def _mark(self, aspect: Aspect, people: Names, values: Estimate, key: object = None) -> None:
        """With no ``values``, anything."""
        for cohort in self.state.among(people):
            widest = self.state.widest(aspect, cohort, key)
            more = values & widest if isinstance(values, frozenset) else values or widest
            self._widen((aspect, cohort, key), more)

    def _drift(self, cohort: Names) -> None:
        if True in self.state[Aspect.ONSTAGE, cohort, None]:
            drifts = (self.world.characters[name].drifts.items() for name in sorted(cohort))
            self._flow(cohort, dict.fromkeys(drift for own in drifts for drift in own), {})

    def _flow(
        self, cohort: Names, rates: Iterable[tuple[Variable, Expr]], roles: dict[int, Estimate]
    ) -> None:
        here = NONE | self.state[Aspect.PLACE, cohort, None]
        estimator = Estimator(self.state, self.budget, cohort, here, locals=roles)
        for variable, rate in rates:
            for way in directions(estimator.value(rate)):
                allowed = Interval.allowed(variable)
                limit = allowed.high if way > 0 else allowed.low
                self.moves[variable].add(way)
                self._widen((variable, cohort), Interval(limit, limit))

    def _happen(self, event: WorldEvent) -> None:
        source, estimator = Origin("event", event.name), self.estimator()
        if event.locked and True not in self.state[Aspect.SCHEDULED, None, event.name]:
            return
        if event.where:
            estimator = replace(estimator, here=estimator.value(event.where) | NONE)
        if source not in self.live and event.when:
            algebra = Algebra(self.budget)
            fillers = {slot: algebra.unknowns.fresh() for slot in range(len(event.roles))}
            claim = Translator(algebra, estimator, -1, fillers).holds(event.when)
            if is_impossible(claim, algebra.unknowns, self.budget):
                return
        self.live.add(source)
        if event.lasts and event.roles:  # those in them go as by `must`
            self.forced.add(event.name)
            self._mark(Aspect.ORDER, self.state.everyone, YES, event.name)
        self._run(event.effects, estimator)

    def _act(self, cohort: Names, action: Action) -> None:
        if (cohort, action) not in self.parts and not self._may_act(cohort, action):
            return
        self.parts.add((cohort, action))
        self.live.add(Origin("action", action.name))
        estimator, goal = self.estimator(cohort).doing(action), action.goal
        if goal.at:
            halts = self._may_halt and self.world.routes.paths
            stops = self.state.around(estimator.here) if halts else estimator.here
            self._mark(Aspect.PLACE, cohort, stops)
        if action.is_objective and self.world.derived(may_simply_go):
            self._mark(
                Aspect.PLACE, cohort, self.state.around(self.state[Aspect.PLACE, cohort, None])
            )
        party = cohort.union(*(estimator.locals[join.slot] for join in goal.joins))
        self._mark(Aspect.HISTORY, party, None, action.name)
        if action.channel == BODY:
            self._mark(Aspect.DOING, party, frozenset({action.name}))
        if goal.during:
            for members in self.state.among(party):
                self._flow(members, goal.during.items(), estimator.locals)
        for block in action.blocks():
            self._run(block, estimator)

    def _may_act(self, cohort: Names, action: Action) -> bool:
        state = self.state
        if True not in state[Aspect.ONSTAGE, cohort, None]:
            return False
        if True in state[Aspect.ORDER, cohort, action.name]:
            return True
        if (
            True not in state[Aspect.REPERTOIRE, cohort, action.name]
            or (cohort, action) in self._outscored
        ):
            return False
        option = SymbolicOption(action, self.estimator(cohort))
        return not option.is_impossible(option.possible())

    def _run(self, block: effects.Block, estimator: Estimator) -> None:
        estimator = estimator.afresh()
        value = estimator.value
        for effect in block.effects:
            self.budget.spend(3)
            match effect:
                case effects.Assign(target=target):
                    if isinstance(target, tree.Read):
                        self._assign(effect, target, estimator)
                    else:
                        self._relocate(value(target.subject), target.name, value(effect.value))
                case effects.Branch():
                    for way in sorted(value(effect.condition)):
                        self._run(effect.then if way else effect.otherwise, estimator)
                case effects.ForEach():
                    members = estimator.members(effect.collection)[0]
                    inner = estimator.binding(effect.slot, members)
                    if members and (effect.where is None or True in inner.value(effect.where)):
                        self._run(effect.body, inner)
                case effects.Remember(forgets=False):
                    self._remember(effect, estimator)
                case effects.Tell() | effects.Revise():
                    self._revise(effect, estimator)
            for write in own_writes(effect):
                self._write(write, estimator)

    def _write(self, write: Access, estimator: Estimator) -> None:
        """What any effect but an assignment leaves, by its own account."""
        aspect, keys = write.aspect, [write.key]
        if aspect is Aspect.ANYTHING:
            self._allow_anything()
            return
        if isinstance(aspect, Variable) or isinstance(write.node, effects.Assign):
            return
        if aspect is Aspect.MEMORY and write.way < 0:
            return
        if aspect is Aspect.SCHEDULED:
            self._widen((aspect, None, write.key), frozenset({write.way > 0}))
        if aspect is Aspect.ORDER:
            self.forced.add(str(write.key))
        if aspect is Aspect.BELIEF and write.which:  # only a secret is either held or not
            matters = estimator.value(write.which) if write.value else ()
            keys = [secret for secret in self.world.secrets if secret in matters]
        values = estimator.value(write.value) if write.value else None
        people = estimator.value(write.subject) if write.subject else frozenset()
        for key in keys:
            self._mark(aspect, people, values, key)

    def _remember(self, effect: effects.Remember, estimator: Estimator) -> None:
        """However few may be held, each number is taken to reach the end of its range."""
        holders = estimator.value(effect.subject) - NONE
        others = estimator.value(effect.other) - NONE if effect.other else frozenset()
        for variable, ways in ways_of_memory(
            self.world.memories[effect.memory], holders, estimator
        ):
            allowed = Interval.allowed(variable)
            for way in ways:
                limit = allowed.high if way > 0 else allowed.low
                self.moves[variable] |= {-1, 1}
                for cell in self.state.cells_of(variable, holders, others):
                    self._widen(cell, Interval(limit, limit))

    def _revise(self, effect: effects.Tell | effects.Revise, estimator: Estimator) -> None:
        state, matter = self.state, effect.matter
        if isinstance(effect, effects.Revise):
            for key in topics_in(self.world, matter):
                if isinstance(key, Variable) and not effect.forgets:
                    self._widen((LEARNT, key), YES)
        elif effect.claim and isinstance(matter, tree.MatterOf) and (variable := matter.variable):
            claim = estimator.value(effect.claim)
            if variable.type == NUMBER:  # one that is worked out from others might creep for ever
                is_fixed = isinstance(effect.claim, tree.Constant)
                claim = (
                    Interval.of([variable.clamp(claim.low)])
                    if is_fixed
                    else state.allowed(variable)
                )
            for cell in estimator.cells(matter):
                self._widen((CLAIMED, *cell), claim)

    def _relocate(self, things: Names, field: str, values: Names) -> None:
        for thing in sorted(things - NONE):
            self._widen(
                (Aspect.WHEREABOUTS, thing, "holder"), values if field == "holder" else NONE
            )
            self._widen((Aspect.WHEREABOUTS, thing, "place"), values if field == "place" else NONE)

    def _allow_anything(self) -> None:
        state = self.state
        self.forced.update(self.world.actions)
        for variable in self.world.vocabulary.all_variables():
            self.moves[variable] |= {-1, 1}
        if not state.wide:
            state.wide = True
            for cell in list(state.cells):
                self._widen(cell, state.widest(*cell))

    def _assign(self, effect: effects.Assign, target: tree.Read, estimator: Estimator) -> None:
        variable, value = target.variable, estimator.value(effect.value)
        if variable in self.world.beliefs and (estimator.me or estimator.here != NONE):
            self._widen((LEARNT, variable), YES)  # by whoever does it, or is there
        if variable.type != NUMBER:
            for cell in estimator.cells(target):
                self._widen(cell, value)
            return
        allowed, ways = Interval.allowed(variable), ways_of(effect, estimator)
        self.moves[variable].update(ways)
        low, high = (
            allowed if value.is_wild else (min(max(e, allowed[0]), allowed[1]) for e in value)
        )
        may_creep = any(isinstance(read.aspect, Variable) for read in reads(effect.value))
        for cell in estimator.cells(target):
            before = self.state.peek(cell)
            # What only adds to each of several values lowers none of them to the least.
            wider = Interval(
                min(low, before.low) if -1 in ways else before.low,
                max(high, before.high) if 1 in ways else before.high,
            )
            if may_creep and wider != before:
                self._growth[cell] += 1
            if may_creep and self._growth[cell] > _PATIENCE:
                floor = max(allowed.low, 0.0) if wider.low >= 0 else allowed.low
                wider = Interval(
                    floor if wider.low < before.low else wider.low,
                    allowed.high if wider.high > before.high else wider.high,
                )
            self._widen(cell, wider)
