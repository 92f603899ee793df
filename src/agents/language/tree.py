"""The typed tree of an expression, which is evaluated, compiled and reasoned about."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from agents.diagnostics import Span
from agents.language.symbols import Collection, Type, Value, Variable

# Nodes are never changed once built, and compare by identity so that they can key caches.


@dataclass(eq=False, repr=False)
class Node:
    """Any part of an expression, an effect or a text."""

    span: Span

    if TYPE_CHECKING:  # lets the type checker follow `node and f(node)`

        def __bool__(self) -> Literal[True]: ...

    def children(self) -> Iterator[Node]:
        for value in vars(self).values():
            for child in value if isinstance(value, tuple) else (value,):
                if isinstance(child, Node):
                    yield child

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order they are written."""
        stack = [self]
        while stack:
            yield (node := stack.pop())
            stack += reversed(list(node.children()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({self.span.text!r})"


@dataclass(eq=False, repr=False)
class Expr(Node):
    type: Type


@dataclass(eq=False, repr=False)
class Constant(Expr):
    value: Value


@dataclass(eq=False, repr=False)
class Local(Expr):
    """A role, a group's member, or a value bound by `Let`."""

    slot: int
    is_member: bool = True  # of a collection, and so never nobody


@dataclass(eq=False, repr=False)
class Context(Expr):
    """`me`, `here`, `travel`, `time`, `hour`, `day` or `weekday`."""

    name: str


@dataclass(eq=False, repr=False)
class Read(Expr):
    """A variable: the world's, ``subject``'s, or ``subject``'s toward someone."""

    variable: Variable
    subject: Expr | None = None
    toward: Expr | None = None


@dataclass(eq=False, repr=False)
class Property(Expr):
    """`place`, `doing`, `holder`, `open` or `offstage`."""

    name: str
    subject: Expr


@dataclass(eq=False, repr=False)
class History(Expr):
    """`times`, `today` or `since`, perhaps only with ``others`` in the action's roles."""

    measure: str
    subject: Expr
    action: str
    refused: bool = False
    others: tuple[Expr, ...] = ()


@dataclass(eq=False, repr=False)
class Knows(Expr):
    subject: Expr
    secret: Expr


@dataclass(eq=False, repr=False)
class Tagged(Expr):
    """Tags never change, so having one is being among its bearers."""

    subject: Expr
    bearers: frozenset[str]


@dataclass(eq=False, repr=False)
class Among(Expr):
    subject: Expr
    collection: Collection


@dataclass(eq=False, repr=False)
class Group(Expr):
    """`count`, `any` or `all` over a collection, each member in turn in ``slot``."""

    quantifier: str
    slot: int
    collection: Collection
    where: Expr | None


@dataclass(eq=False, repr=False)
class Arithmetic(Expr):
    """One of ``+ - * / % ^``."""

    operator: str
    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class Compare(Expr):
    """One of ``< <= > >= == !=``. Chains, `is` and `in` are spelt out in terms of it."""

    operator: str
    left: Expr
    right: Expr


@dataclass(eq=False, repr=False)
class Within(Expr):
    """A time or a weekday in a range that may wrap round."""

    subject: Expr
    first: Expr
    last: Expr


@dataclass(eq=False, repr=False)
class Logic(Expr):
    operator: Literal["and", "or"]
    operands: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Not(Expr):
    operand: Expr


@dataclass(eq=False, repr=False)
class If(Expr):
    condition: Expr
    then: Expr
    otherwise: Expr


@dataclass(eq=False, repr=False)
class Let(Expr):
    """Works ``value`` out once, for a ``body`` that uses it from ``slot``."""

    slot: int
    value: Expr
    body: Expr


@dataclass(eq=False, repr=False)
class Call(Expr):
    """A function from `functions.FUNCTIONS`, with its defaults filled in."""

    name: str
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Draw(Expr):
    """`chance`, `random` or `pick`."""

    name: str
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class HostCall(Expr):
    """A function passed in by the program that loaded the world."""

    function: Callable[..., object]
    arguments: tuple[Expr, ...]


@dataclass(eq=False, repr=False)
class Row(Expr):
    """Several values worked out together, as a tuple. Writers cannot type one."""

    items: tuple[Expr, ...]


def is_me(expr: Expr | None) -> bool:
    return isinstance(expr, Context) and expr.name == "me"
