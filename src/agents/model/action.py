"""An action: the triplet of means, motives and goal."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from agents.clock import DAY, Hours
from agents.diagnostics import Position
from agents.language.effects import Block, HostEffect
from agents.language.symbols import Collection, Variable
from agents.language.text import Text
from agents.language.tree import Expr, Let, Node, Read

BODY = "body"


@dataclass(frozen=True, eq=False)
class Role:
    name: str
    collection: Collection
    #: Those of whom it does not hold are no options at all. It is among the action's means too.
    where: Expr | None = None
    #: It is no role of the writer's, but holds the guest called ``name``. Such come last.
    is_guest: bool = False
    #: As it was typed, where it has been widened to all who may be believed to fill it.
    typed: str | None = None

    @property
    def label(self) -> str:
        return self.name if self.is_guest else f"the {self.name}"

    def __str__(self) -> str:
        if self.typed or self.is_guest:
            return self.typed or self.name
        return f"{self.name}: {self.collection.value}" + (
            f" where {self.where.span.text}" if self.where else ""
        )


@dataclass(frozen=True, eq=False)
class Term:
    """One dₘ·dₚ."""

    motive: Read
    weight: Expr
    curve: Let | None = None
    belief: Expr | None = None  # ``motive`` as the actor believes it, in a world with `beliefs`

    @property
    def felt(self) -> Expr:
        return self.belief or self.motive

    @property
    def value(self) -> Expr:
        """dₘ, after its curve."""
        return self.curve or self.felt


@dataclass(frozen=True, eq=False)
class Motives:
    """d: the base, and the terms added to it from left to right."""

    base: Expr
    terms: tuple[Term, ...]

    def roots(self) -> list[Expr]:
        return [self.base, *(part for term in self.terms for part in (term.value, term.weight))]


@dataclass(frozen=True, eq=False)
class Consideration:
    label: str
    factor: Expr  # already clamped to 0..1


@dataclass(frozen=True, eq=False)
class Setback:
    """What happens in place of a goal's effects when it is interrupted or refused."""

    effects: Block
    text: Text | None


@dataclass(frozen=True, eq=False)
class Join:
    """Whoever fills role number ``slot`` takes part, and is asked first if there are ``motives``.

    Their expressions see the action's roles and then `asker`.
    """

    slot: int
    means: tuple[Expr, ...]
    motives: Motives | None

    def roots(self) -> list[Expr]:
        return [*self.means, *(self.motives.roots() if self.motives else ())]


@dataclass(frozen=True, eq=False)
class Goal:
    """g: where, for how long, and with what result; or else what to bring about."""

    at: Expr | None
    takes: Expr  # minutes; with ``until``, a time of day
    until: bool
    costs: Block
    during: dict[Variable, Expr]
    effects: Block
    text: Text | None

    stop_when: Expr | None = None
    committed: bool = False
    interrupted: Setback | None = None
    joins: tuple[Join, ...] = ()
    refused: Setback | None = None
    only_while: Expr | None = None

    unaware: bool = False
    unseen: bool = False
    thought: Text | None = None

    #: Conditions to make hold, all at once, by a plan that reaches ``within`` so many seconds.
    achieve: tuple[Expr, ...] = ()
    within: int = DAY


@dataclass(frozen=True, eq=False, repr=False)
class Action:
    name: str
    index: int
    position: Position
    last_line: int
    roles: tuple[Role, ...]
    means: tuple[Expr, ...]
    hours: Hours | None
    motives: Motives
    goal: Goal
    tags: tuple[str, ...] = ()
    locked: bool = False
    who: frozenset[str] | None = None  # the characters it takes in; None: everyone

    considerations: tuple[Consideration, ...] = ()
    rank: float = 0.0
    channel: str = BODY
    hours_elsewhere: Position | None = None  # where another file has overridden `hours`
    #: The means that `joins` adds, each with what to say when it fails.
    implied: dict[Expr, str] = field(default_factory=dict)

    #: Whether it is only ever, or never, a step of a plan. None: it may be either.
    step: Literal["only", "never"] | None = None
    effort: Expr | None = None  # minutes; None: as long as it takes

    @property
    def is_objective(self) -> bool:
        return bool(self.goal.achieve)

    @property
    def can_be_step(self) -> bool:
        is_barred = self.step == "never" or self.is_objective
        return self.channel == BODY and not is_barred and not self.calls_host

    @cached_property
    def calls_host(self) -> bool:
        """Whether a host's callable is among its effects. A mind's eye must not run one."""
        return any(isinstance(node, HostEffect) for b in self.blocks() for node in b.walk())

    @property
    def hours_position(self) -> Position:
        return self.hours_elsewhere or self.position

    @cached_property
    def named_roles(self) -> tuple[Role, ...]:
        """Without its guests by name."""
        return tuple(role for role in self.roles if not role.is_guest)

    @cached_property
    def narrowing(self) -> tuple[Expr, ...]:
        return tuple(role.where for role in self.roles if role.where)

    def cast(self, fillers: tuple[str, ...]) -> dict[str, str]:
        return {role.name: filler for role, filler in zip(self.named_roles, fillers, strict=False)}

    def blocks(self) -> list[Block]:
        """Every list of effects that it may run."""
        goal = self.goal
        setbacks = (setback.effects for setback in (goal.interrupted, goal.refused) if setback)
        return [goal.costs, goal.effects, *setbacks]

    def __repr__(self) -> str:
        return f"Action({self.name!r})"

    def roots(self) -> Iterator[Node]:
        """Every expression, list of effects and text in it, but for the rates of `during`."""
        goal = self.goal
        yield from (*self.means, *self.motives.roots(), *self.blocks())
        yield from (consideration.factor for consideration in self.considerations)
        yield from (root for join in goal.joins for root in join.roots())
        texts = (setback.text for setback in (goal.interrupted, goal.refused) if setback)
        yield from filter(None, (goal.at, goal.takes, goal.text, goal.stop_when, *texts))
        yield from filter(None, (goal.only_while, goal.thought, self.effort, *goal.achieve))
