"""A world's expressions and effects as functions, each compiled when it is first needed."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from agents.clock import DAY, MAX_DAYS, MINUTE, to_seconds
from agents.engine.compile.drift import compile_drifted, compile_rates
from agents.engine.compile.effects import compile_effects
from agents.engine.compile.expressions import compile_expression, compile_perception
from agents.engine.evaluate import Evaluator
from agents.engine.perform import perform
from agents.language.effects import Block
from agents.language.symbols import Value, Variable
from agents.language.tree import Constant, Expr
from agents.language.variants import Texts, VariantList
from agents.model.action import BODY, Action
from agents.model.character import Character
from agents.model.parameters import stands_in
from agents.model.world import World
from agents.state.data import StateData, Told
from agents.state.person import Person

K = TypeVar("K")
V = TypeVar("V")
#: Called with the state, the actor, the roles' fillers, `here` and `travel`.
Function = Callable[..., Value]


def lasting(minutes: float) -> int:
    """An action's length in seconds: at least one, and no longer than a story can be."""
    if minutes <= 0:
        return 1
    return to_seconds(min(minutes, MAX_DAYS * DAY / MINUTE)) or 1


class Lazy(dict[K, V], Generic[K, V]):
    """Makes each value the first time it is looked up."""

    def __init__(self, make: Callable[[K], V]) -> None:
        super().__init__()
        self._make = make

    def __missing__(self, key: K) -> V:
        return self.setdefault(key, self._make(key))


@dataclass(slots=True)
class CompiledGoal:
    """What is needed of a goal each time it is pursued, with None for what it has not got."""

    seconds: int | None  # where `takes` is fixed
    costs: Function | None
    effects: Function
    is_body: bool
    has_during: bool


class Program:
    def __init__(self, world: World) -> None:
        self.world = world
        self.functions: dict[Expr, Function] = Lazy(self.compile_expression)
        self.procedures: dict[Block, Function] = Lazy(self.compile_effects)
        #: By character, and the action whose `during` applies.
        self.rates: dict[tuple[Character, Action | None], Function] = Lazy(self._rates_for)
        self._shared_rates: dict[frozenset[tuple[Variable, Expr]], Function] = Lazy(
            lambda drifts: self.compile_rates(dict(drifts))
        )
        self.perception = world.derived(compile_perception)
        self.sight = self.perception.sight
        self.drifted: Callable[..., Any] = world.derived(compile_drifted)
        rates = {rate for each in world.rates.values() for rate in each}
        steady = {rate for rate in rates if isinstance(rate, Constant) or stands_in(rate)}
        self.rates_vary = steady != rates
        #: For each character, whether their usual rates never change.
        self.steady = [steady.issuperset(c.drifts.values()) for c in world.characters.values()]
        self.goals = [self._goal(action) for action in world.actions.values()]

    @staticmethod
    def of(world: World) -> Program:
        """The one program that all runs of a world share."""
        return world.derived(Program)

    def settle(self, person: Person, now: int) -> None:
        """`Person.settle`, compiled."""
        if person.stamp != now:
            person.motives, person.stats = self.drifted(person, now)
            person.stamp = now

    def interpret(self, block: Block, state: StateData, me: Person | None = None) -> None:
        """Run effects from outside the world's file, which are not worth compiling."""
        perform(block, Evaluator(state, me, (), me.place if me else None))

    def tell(
        self,
        state: StateData,
        text: Texts,
        me: Person | None,
        roles: tuple[Value, ...],
        here: str | None,
    ) -> Told:
        functions = self.functions
        if isinstance(text, VariantList):
            variant, values = state.variants.rota.take(
                text, state.seed, state.now, lambda expr: functions[expr](state, me, roles, here)
            )
            return state.tell(variant, me, values)
        return state.tell(text, me, functions[text.values](state, me, roles, here))

    def compile_expression(self, expr: Expr) -> Function:
        return compile_expression(self.world, expr)

    def compile_effects(self, block: Block) -> Function:
        return compile_effects(self.world, block)

    def compile_rates(self, drifts: dict[Variable, Expr]) -> Function:
        return compile_rates(self.world, drifts)

    def _goal(self, action: Action) -> CompiledGoal:
        goal = action.goal
        seconds = None
        if isinstance(goal.takes, Constant) and not goal.until:
            seconds = lasting(goal.takes.value)
        return CompiledGoal(
            seconds=seconds,
            costs=self.procedures[goal.costs] if goal.costs.effects else None,
            effects=self.procedures[goal.effects],
            is_body=action.channel == BODY,
            has_during=bool(goal.during),
        )

    def _rates_for(self, key: tuple[Character, Action | None]) -> Function:
        character, action = key
        vocabulary = self.world.vocabulary
        drifts = character.drifts | (action.goal.during if action else {})
        own = (pair for pair in drifts.items() if pair[0].applies_to(character.name, vocabulary))
        return self._shared_rates[frozenset(own)]
