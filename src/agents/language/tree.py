"""The typed tree of an expression, which is evaluated, compiled and reasoned about."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal, TypeVar

from agents.dates import TypedDate
from agents.diagnostics import Span
from agents.language.symbols import Collection, Scope, Type, Value, Variable, Vocabulary

# Nodes are never changed once built, and compare by identity so that they can key caches.


@dataclass(eq=False, repr=False)
class Node:
    """Any part of an expression, an effect or a text."""

    span: Span

    if TYPE_CHECKING:  # lets the type checker follow `node and f(node)`

        def __bool__(self) -> Literal[True]: ...

    def children(self) -> list[Node]:
        found: list[Node] = []
        for value in vars(self).values():
            if isinstance(value, Node):
                found.append(value)
            elif type(value) is tuple:
                found += [child for child in value if isinstance(child, Node)]
        return found

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order they are written."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(node.children())

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.span.text!r})"


@dataclass(eq=False, repr=False)
class Typed(Node):
    type: Type


@dataclass(eq=False, repr=False)
class Constant(Typed):
    value: Value


@dataclass(eq=False, repr=False)
class DateNumber(Constant):
    """A date that is compared, as `Date.number` has it. It is no numeral of the writer's."""

    date: TypedDate


@dataclass(eq=False, repr=False)
class Local(Typed):
    """A role, a group's member, or a value bound by `Let`."""

    slot: int
    is_member: bool = True  # of a collection, and so never nobody


@dataclass(eq=False, repr=False)
class Context(Typed):
    """`me`, `here`, `travel`, `time`, `hour`, `day`, `weekday`, or one of `dating.READINGS`."""

    name: str


@dataclass(eq=False, repr=False)
class Read(Typed):
    """A variable: the world's, ``subject``'s, or ``subject``'s toward someone."""

    variable: Variable
    subject: Expr | None = None
    toward: Expr | None = None


@dataclass(eq=False, repr=False)
class Property(Typed):
    """`place`, `doing`, `holder`, `open`, `offstage` or `aware`."""

    name: str
    subject: Expr


@dataclass(eq=False, repr=False)
class Age(Typed):
    """In whole years."""

    subject: Expr


@dataclass(eq=False, repr=False)
class History(Typed):
    """`times`, `today` or `since`, perhaps only with ``others`` in the action's roles."""

    measure: str
    subject: Expr
    action: str
    refused: bool = False
    others: tuple[Expr, ...] = ()


@dataclass(eq=False, repr=False)
class Knows(Typed):
    subject: Expr
    secret: Expr


@dataclass(eq=False, repr=False)
class Remembered(Typed):
    """`remembers` or, as a number, `memories`. With no ``other``, about anyone."""

    subject: Expr
    memory: str
    other: Expr | None


@dataclass(eq=False, repr=False)
class Scheduled(Typed):
    """Whether an event is pending, with ``fillers`` in its first roles."""

    event: str
    fillers: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class OfOccasion(Typed):
    """`during`, `is on`, or what going to one asks: a method of `Occasions`, by name."""

    name: str
    occasion: str | None  # None: any
    subject: Expr | None
    arguments: tuple[Expr, ...] = ()


@dataclass(eq=False, repr=False)
class Tagged(Typed):
    """Tags never change, so having one is being among its bearers."""

    subject: Expr
    bearers: frozenset[str]

    def bearers_in(self, vocabulary: Vocabulary) -> frozenset[str]:
        """With those that a host has added since."""
        return vocabulary.bearers(self.bearers, self.subject.type.kind)


@dataclass(eq=False, repr=False)
class Among(Typed):
    subject: Expr
    collection: Collection


@dataclass(eq=False, repr=False)
class Group(Typed):
    """`count`, `any`, `all` or `list` over a collection, each member in turn in ``slot``."""

    quantifier: str
    slot: int
    collection: Collection
    where: Expr | None


@dataclass(eq=False, repr=False)
class Aggregate(Typed):
    """`sum`, `min` or `max` of ``value`` over a collection, each member in turn in ``slot``.

    Or `best`: the member for whom it is greatest.
    """

    function: str
    slot: int
    collection: Collection
    value: Expr
    where: Expr | None


@dataclass(eq=False, repr=False)
class Distance(Typed):
    """Minutes of travel between two places."""

    first: Expr
    second: Expr


@dataclass(eq=False, repr=False)
class Nearest(Typed):
    """The first of ``places``, which bear ``tag``, that no other is nearer to ``origin`` than."""

    origin: Expr
    tag: str
    places: tuple[str, ...]


@dataclass(eq=False, repr=False)
class Arithmetic(Typed):
    """One of ``+ - * / % ^``."""

    operator: str
    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class Compare(Typed):
    """One of ``< <= > >= == !=``. Chains, `is` and `in` are spelt out in terms of it."""

    operator: str
    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class Within(Typed):
    """A time or a weekday in a range that may wrap round."""

    subject: Expr
    first: Expr
    last: Expr


@dataclass(eq=False, repr=False)
class Logic(Typed):
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Not(Typed):
    operand: Expr


@dataclass(eq=False, repr=False)
class If(Typed):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, repr=False)
class Let(Typed):
    """Works ``value`` out once, for a ``body`` that uses it from ``slot``."""

    slot: int
    value: Expr
    body: Expr


@dataclass(eq=False, repr=False)
class Call(Typed):
    """A function from `functions.FUNCTIONS`, with its defaults filled in."""

    name: str
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Draw(Typed):
    """`chance`, `random`, `roll` or `pick`."""

    name: str
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class HostCall(Typed):
    """A function passed in by the program that loaded the world."""

    function: Callable[..., object]
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class StateCall(HostCall):
    """A host's `f(state, option)`. Its arguments are `here`, `travel` and every local in scope."""

    action: str | None
    scope: Scope
    believes: bool = False


@dataclass(eq=False, repr=False)
class Row(Typed):
    """Several values worked out together, as a tuple. Writers cannot type one."""

    items: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Believed(Typed):
    """``fact`` as ``holder`` believes it; with no holder, the truth, even inside a choice.

    If the holder `is_nobody`, it is as the event that is happening carries it.
    """

    holder: Expr | None
    fact: Read | Property | Among
    fades: bool  # whether it may be forgotten as time goes by


@dataclass(eq=False, repr=False)
class MatterOf(Typed):
    """The name of a matter: a variable's, or with none that of ``subject`` itself."""

    variable: Variable | None
    subject: Expr | None
    toward: Expr | None


@dataclass(eq=False, repr=False)
class Recall(Typed):
    """`source`, `told`, `misled`, `saw`, or what a text asks: a method of `Beliefs`, by name."""

    name: str
    holder: Expr | None
    arguments: tuple[Expr, ...]
    fades: bool = False


#: Closed, so that mypy names each reader that has missed a new kind.
Expr = (
    Constant
    | Local
    | Context
    | Read
    | Property
    | Age
    | History
    | Knows
    | Remembered
    | Scheduled
    | OfOccasion
    | Tagged
    | Among
    | Group
    | Aggregate
    | Distance
    | Nearest
    | Arithmetic
    | Compare
    | Within
    | Logic
    | Not
    | If
    | Let
    | Call
    | Draw
    | HostCall
    | Row
    | Believed
    | MatterOf
    | Recall
)


N = TypeVar("N", bound=Node)


def rebuilt(node: N, change: Callable[[Node], Node]) -> N:
    """With each child changed; the same node if none is."""
    changes: dict[str, object] = {}
    for name, value in vars(node).items():
        if isinstance(value, Node):
            changes[name] = change(value)
        elif type(value) is tuple and any(isinstance(item, Node) for item in value):
            changes[name] = tuple(map(change, value))
    is_same = all(value == getattr(node, name) for name, value in changes.items())
    return node if is_same else replace(node, **changes)  # type: ignore[arg-type]


def is_me(expr: Expr | None) -> bool:
    return isinstance(expr, Context) and expr.name == "me"


def is_nobody(expr: Expr | None) -> bool:
    return isinstance(expr, Constant) and expr.value is None


def is_present(subject: Expr) -> bool:
    """Whether this can never be nobody, nowhere or nothing."""
    named = isinstance(subject, Constant) and subject.value is not None
    return named or is_me(subject) or (isinstance(subject, Local) and subject.is_member)


def conjuncts(conditions: Iterable[Expr]) -> Iterator[Expr]:
    """The parts that must all hold, in the order in which they are asked."""
    for condition in conditions:
        if isinstance(condition, Logic) and condition.operator == "and":
            yield from conjuncts(condition.operands)
        else:
            yield condition
