"""What each node reads and writes, for all who reason about a world without running it."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, assert_never

from agents.language import effects, tree
from agents.language.symbols import PERSON, SECRET, THING, Collection, Variable
from agents.language.tree import Expr, Node


class Aspect(Enum):
    """What there is to read or write, besides variables."""

    PLACE = "place"  # a person's
    DOING = "doing"
    ONSTAGE = "onstage"
    HISTORY = "history"  # keyed by action
    KNOWS = "knows"  # keyed by secret
    REPERTOIRE = "repertoire"  # keyed by action
    WHEREABOUTS = "whereabouts"  # a thing's place and holder
    MEMBERS = "members"  # keyed by collection
    HERE = "here"  # the option's own `here` and `travel`
    TIME = "time"  # the clock, as it moves within a day
    DATE = "date"  # the clock, as it moves at midnight
    BELIEF = "belief"  # with who told whom what, and who has misled whom
    SAW = "saw"
    LUCK = "luck"
    ANYTHING = "anything"  # a host's code


CLOCK = frozenset({Aspect.TIME, Aspect.DATE})


class Access(NamedTuple):
    """One read or write, made by ``node``. A ``subject`` or ``key`` of None stands for any."""

    node: Node
    aspect: Variable | Aspect
    subject: Expr | None = None
    key: str | Collection | None = None

    def overlaps(self, other: Access) -> bool:
        """Whether the two may touch the same piece of the state."""
        if Aspect.ANYTHING in (self.aspect, other.aspect):
            return True
        pairs = (self.key, other.key), (_named(self.subject), _named(other.subject))
        return self.aspect is other.aspect and all(None in p or p[0] == p[1] for p in pairs)


def reads(node: Node) -> Iterator[Access]:
    """All that may be read in working it out, in the order written. `x = 1` does not read `x`."""
    waiting = [node]
    while waiting:
        node = waiting.pop()
        yield from own_reads(node)
        if isinstance(node, effects.Assign):
            waiting += reversed([*node.target.children(), node.value])
        else:
            waiting += reversed([*node.children()])


def writes(node: Node) -> Iterator[Access]:
    """All that it may change itself, leaving out what the scheduler then does to third parties."""
    for part in node.walk():
        if isinstance(part, effects.Effect):
            yield from own_writes(part)


def aspects(*nodes: Node) -> frozenset[Variable | Aspect]:
    """What they read, of whomever."""
    return frozenset(access.aspect for node in nodes for access in reads(node))


def own_reads(node: Node) -> Iterator[Access]:
    """What a node reads besides its children."""
    if isinstance(node, effects.ForEach):
        yield from members(node, node.collection)
    elif isinstance(node, effects.Tell):
        for person in node.teller, node.hearer:
            yield from _revision(node, person, node.matter)
    elif isinstance(node, Expr):
        yield from _read_by(node)


def members(node: Node, collection: Collection) -> Iterator[Access]:
    """What decides who is in a collection."""
    yield Access(node, Aspect.MEMBERS, key=collection)
    if collection.is_local:
        yield from (Access(node, Aspect.HERE), Access(node, Aspect.PLACE))
    if collection.is_local or collection is Collection.PEOPLE:
        yield Access(node, Aspect.ONSTAGE)
    if collection is Collection.NEWS:  # some of which may be forgotten as time goes by
        me = tree.Context(node.span, PERSON, "me")
        yield from (Access(node, aspect, me) for aspect in (Aspect.BELIEF, Aspect.KNOWS))
        yield Access(node, Aspect.TIME)
    if collection is Collection.THINGS_HERE:
        yield Access(node, Aspect.WHEREABOUTS)


_CONTEXT = {
    "here": Aspect.HERE,
    "travel": Aspect.HERE,
    "time": Aspect.TIME,
    "hour": Aspect.TIME,
    "day": Aspect.DATE,
    "weekday": Aspect.DATE,
}
_PERSONAL = {"place": Aspect.PLACE, "doing": Aspect.DOING, "offstage": Aspect.ONSTAGE}


def _read_by(expr: Expr) -> Iterator[Access]:
    match expr:
        case tree.Read():
            yield Access(expr, expr.variable, expr.subject)
        case tree.Context():
            if expr.name != "me":
                yield Access(expr, _CONTEXT[expr.name])
        case tree.Property(name="open"):
            yield from (Access(expr, Aspect.TIME), Access(expr, Aspect.DATE))
        case tree.Property() if expr.subject.type == THING:
            yield Access(expr, Aspect.WHEREABOUTS, expr.subject)
            if expr.name == "place":  # it goes where its holder goes
                yield Access(expr, Aspect.PLACE)
        case tree.Property():
            yield Access(expr, _PERSONAL[expr.name], expr.subject)
        case tree.History():
            yield Access(expr, Aspect.HISTORY, expr.subject, expr.action)
            if expr.measure == "since":
                yield Access(expr, Aspect.TIME)
            if expr.measure != "times":
                yield Access(expr, Aspect.DATE)
        case tree.Knows():
            yield Access(expr, Aspect.KNOWS, expr.subject, _named(expr.secret))
        case tree.Among() | tree.Group() | tree.Aggregate():
            yield from members(expr, expr.collection)
        case tree.Believed() | tree.Recall():
            if expr.holder:
                is_saw = isinstance(expr, tree.Recall) and expr.name == "saw"
                yield Access(expr, Aspect.SAW if is_saw else Aspect.BELIEF, expr.holder)
            if isinstance(expr, tree.Recall) and expr.name in ("source", "told"):  # of a secret too
                yield Access(expr, Aspect.KNOWS, expr.holder)
            if isinstance(expr, tree.Recall) and expr.name == "obvious":
                yield Access(expr, Aspect.BELIEF, expr.arguments[0])
            if expr.fades:
                yield Access(expr, Aspect.TIME)
        case tree.MatterOf():
            pass
        case tree.Draw():
            yield Access(expr, Aspect.LUCK)
        case tree.HostCall():
            yield Access(expr, Aspect.ANYTHING)
            if isinstance(expr, tree.StateCall):  # for those who ask only what moves by itself
                yield from (Access(expr, Aspect.TIME), Access(expr, Aspect.DATE))
        case tree.Constant() | tree.Local() | tree.Tagged() | tree.Let() | tree.Row():
            pass
        case tree.Arithmetic() | tree.Call() | tree.Compare() | tree.Within():
            pass
        case tree.Logic() | tree.Not() | tree.If() | tree.Distance() | tree.Nearest():
            pass
        case _:
            assert_never(expr)


def own_writes(effect: effects.Effect) -> Iterator[Access]:
    """What an effect changes, besides the effects inside it."""
    match effect:
        case effects.Assign(target=target):
            aspect = target.variable if isinstance(target, tree.Read) else Aspect.WHEREABOUTS
            yield Access(effect, aspect, target.subject)
        case effects.Grant():
            yield Access(effect, Aspect.REPERTOIRE, effect.subject, effect.action)
        case effects.Learn():
            yield Access(effect, Aspect.KNOWS, effect.subject, _named(effect.secret))
        case effects.Tell():
            yield Access(effect, Aspect.BELIEF, effect.teller)
            yield from _revision(effect, effect.hearer, effect.matter)
        case effects.Revise():
            yield from _revision(effect, effect.subject, effect.matter)
        case effects.Direct():
            if effect.verb in ("enters", "leaves"):
                yield Access(effect, Aspect.ONSTAGE, effect.subject)
            if effect.verb in ("enters", "leaves", "move"):
                yield Access(effect, Aspect.PLACE, effect.subject)
            yield Access(effect, Aspect.DOING, effect.subject)
        case effects.HostEffect():
            yield Access(effect, Aspect.ANYTHING)
        case effects.Say() | effects.Branch() | effects.ForEach():
            pass
        case _:
            assert_never(effect)


def _revision(effect: Node, person: Expr, matter: Expr) -> Iterator[Access]:
    yield Access(effect, Aspect.BELIEF, person)
    if not isinstance(matter, tree.MatterOf):  # a role from `news` may hold a secret
        yield Access(effect, Aspect.KNOWS, person)
    elif not matter.variable and matter.subject and matter.subject.type == SECRET:
        yield Access(effect, Aspect.KNOWS, person, _named(matter.subject))


def _named(expr: Expr | None) -> str | None:
    return expr.value if isinstance(expr, tree.Constant) else None
