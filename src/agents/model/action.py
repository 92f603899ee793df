"""An action: the triplet of means, motives and goal."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from agents.clock import Hours
from agents.diagnostics import Position
from agents.language.effects import Block, HostEffect
from agents.language.symbols import Collection, Kind, Variable, Vocabulary
from agents.language.tree import Expr, Let, Node, Read
from agents.language.variants import Texts, VariantList
from agents.model.uses import CHOICE, CONSEQUENCE, MIXED, RATE, SCORE, Component, Use

BODY = "body"
#: Going to an occasion is an option only while it scores more than this.
WORTH_ATTENDING = 0.5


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
    #: All after its colon, where that is not simply its collection and its `where`.
    source: str | None = None

    @property
    def label(self) -> str:
        return self.name if self.is_guest else f"the {self.name}"

    def __str__(self) -> str:
        if self.typed or self.is_guest:
            return self.typed or self.name
        if self.source:
            return f"{self.name}: {self.source}"
        where = f" where {self.where.span.text}" if self.where else ""
        return f"{self.name}: {self.collection.value}{where}"


@dataclass(frozen=True, eq=False)
class Term(Component):
    """One dₘ·dₚ."""

    motive: Read
    felt: Expr = field(metadata=SCORE)  # ``motive`` as the actor believes it
    weight: Expr = field(metadata=SCORE)
    curve: Let | None = field(default=None, metadata=SCORE)

    @property
    def value(self) -> Expr:
        """dₘ, after its curve."""
        return self.curve or self.felt


@dataclass(frozen=True, eq=False)
class Motives(Component):
    """d: the base, and the terms added to it from left to right."""

    base: Expr = field(metadata=SCORE)
    terms: tuple[Term, ...] = field(metadata=SCORE)

    def roots(self, use: Use = Use.ROOT) -> list[Expr]:
        """A curve stands for the motive that is inside it."""
        return [self.base, *(part for term in self.terms for part in (term.value, term.weight))]


@dataclass(frozen=True, eq=False)
class Consideration(Component):
    label: str
    factor: Expr = field(metadata=SCORE)  # already clamped to 0..1


@dataclass(frozen=True, eq=False)
class Setback(Component):
    """What happens in place of a goal's effects when it is interrupted or refused."""

    effects: Block = field(metadata=CONSEQUENCE)
    text: Texts | None = field(metadata=CONSEQUENCE)


@dataclass(frozen=True, eq=False)
class Join(Component):
    """Whoever fills role number ``slot`` takes part, and is asked first if there are ``motives``.

    Their expressions see the action's roles and then `asker`.
    """

    slot: int
    means: tuple[Expr, ...] = field(metadata=CHOICE)
    motives: Motives | None = field(metadata=CHOICE)
    #: Whether a guest may accept even if their personality rules the action out.
    is_open_to_all: bool = False


@dataclass(frozen=True, eq=False, kw_only=True)
class Goal(Component):
    """g: with whom, where, for how long and with what result; or else what to bring about."""

    joins: tuple[Join, ...] = field(metadata=CHOICE)
    at: Expr | None = field(metadata=SCORE)
    takes: Expr = field(metadata=CONSEQUENCE)  # minutes; with ``until``, a time of day
    until: bool
    costs: Block = field(metadata=CONSEQUENCE)
    during: dict[Variable, Expr] = field(metadata=RATE)
    effects: Block = field(metadata=CONSEQUENCE)
    text: Texts | None = field(metadata=CONSEQUENCE)
    #: Only a point of view tells it, so a run never works it out.
    seen_as: VariantList | None = field(metadata=CONSEQUENCE)

    stop_when: Expr | None = field(metadata=CHOICE)
    committed: bool
    interrupted: Setback | None = field(metadata=CONSEQUENCE)
    refused: Setback | None = field(metadata=CONSEQUENCE)
    only_while: Expr | None = field(metadata=CHOICE)

    unaware: bool
    unseen: bool
    thought: Texts | None = field(metadata=CHOICE)

    #: Conditions to make hold, all at once, by a plan that reaches ``within`` so many seconds.
    achieve: tuple[Expr, ...] = field(metadata=CHOICE)
    within: int


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Action(Component):
    name: str
    index: int
    position: Position
    last_line: int
    tags: tuple[str, ...]
    locked: bool
    who: frozenset[str] | None  # the characters it takes in; None: everyone

    roles: tuple[Role, ...]
    means: tuple[Expr, ...] = field(metadata=SCORE)
    #: Those of the means that `joins` adds, each with what to say when it fails.
    implied: dict[Expr, str]
    hours: Hours | None
    hours_elsewhere: Position | None  # where another file has overridden `hours`
    motives: Motives = field(metadata=SCORE)
    considerations: tuple[Consideration, ...] = field(metadata=SCORE)
    rank: float
    channel: str
    goal: Goal = field(metadata=MIXED)

    #: Whether it is only ever, or never, a step of a plan. None: it may be either.
    step: Literal["only", "never"] | None
    effort: Expr | None = field(metadata=CHOICE)  # minutes; None: as long as it takes
    #: Whether history must tell the times that one asked from those that one was a guest.
    counts_asking: bool = False
    #: Of one that storyday supplies for occasions: going to the one of its name, or being at any.
    supplied: Literal["attend", "mingle"] | None = None
    data: dict[str, Any] = field(default_factory=dict)  # for the host

    def is_meant_for(self, name: str, vocabulary: Vocabulary) -> bool:
        return self.who is None or name in vocabulary.bearers(self.who, Kind.PERSON)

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
        return [root for root in super().roots(Use.CONSEQUENCE) if isinstance(root, Block)]

    def roots(self, use: Use = Use.ROOT) -> list[Node]:
        """Its means, motives and effects come first, since a warning blames the first it meets."""
        first = {*self.means, *self.motives.roots(), *self.blocks()}
        return sorted(super().roots(use), key=lambda root: root not in first)

    def __repr__(self) -> str:
        return f"Action({self.name!r})"
