"""What each node reads and writes, for all who reason about a world without running it."""

from __future__ import annotations

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple, assert_never

from agents.language import dating, effects, tree
from agents.language.symbols import (
    ACTION,
    MATTER,
    PERSON,
    PLACE,
    SECRET,
    THING,
    YES_NO,
    Collection,
    Owner,
    Variable,
)
from agents.language.tree import Expr, Node


class Aspect(Enum):
    """What there is to read or write, besides variables."""

    PLACE = "place"  # a person's
    DOING = "doing"
    ONSTAGE = "onstage"
    HISTORY = "history"  # keyed by action
    ORDER = "order"  # a `must`, keyed by action
    REPERTOIRE = "repertoire"  # keyed by action
    WHEREABOUTS = "whereabouts"  # a thing's place and holder
    MEMBERS = "members"  # keyed by collection
    HERE = "here"  # the option's own `here` and `travel`
    TIME = "time"  # the clock, as it moves within a day
    DATE = "date"  # the clock, as it moves at midnight
    BELIEF = "belief"  # keyed by secret, where it is one; with whom they have spoken of it
    SPOKEN = "spoken"  # that part alone, as a run reports it
    MISLED = "misled"
    SAW = "saw"
    MEMORY = "memory"  # keyed by name
    SCHEDULED = "scheduled"  # keyed by event
    OCCASION = "occasion"  # those that have opened, and who has come to one
    LUCK = "luck"
    ANYTHING = "anything"  # a host's code


CLOCK = frozenset({Aspect.TIME, Aspect.DATE})


class Access(NamedTuple):
    """One read or write, made by ``node``. A ``subject`` or ``key`` of None stands for any."""

    node: Node
    aspect: Variable | Aspect
    subject: Expr | None = None
    key: str | Collection | None = None
    #: What names the matter, the secret, or the one toward whom it is.
    which: Expr | None = None
    #: Of a write: what it leaves, and whether it can only raise (1) or lower (-1) what was there.
    value: Expr | None = None
    way: int = 0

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
    elif isinstance(node, effects.Remember):
        yield Access(node, Aspect.MEMORY, node.subject, node.memory)
    elif isinstance(node, effects.Schedule):
        news = (filler for filler in node.fillers if filler.type == MATTER)
        yield from (Access(node, Aspect.BELIEF, which=matter) for matter in news)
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
        yield Access(node, Aspect.BELIEF, me, which=_member(node))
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
    **dict.fromkeys(dating.READINGS, Aspect.DATE),
}
_PERSONAL = {"place": Aspect.PLACE, "doing": Aspect.DOING, "offstage": Aspect.ONSTAGE}


def _read_by(expr: Expr) -> Iterator[Access]:
    match expr:
        case tree.Read():
            yield Access(expr, expr.variable, expr.subject, which=expr.toward)
            for memory in expr.variable.memories:
                yield Access(expr, Aspect.MEMORY, expr.subject, memory)
        case tree.Remembered():
            yield Access(expr, Aspect.MEMORY, expr.subject, expr.memory)
        case tree.Scheduled():
            yield Access(expr, Aspect.SCHEDULED, key=expr.event)
        case tree.OfOccasion():
            yield from _of_occasion(expr)
        case tree.Context():
            if expr.name != "me":
                yield Access(expr, _CONTEXT[expr.name])
        case tree.Age():
            yield Access(expr, Aspect.DATE)
        case tree.Property(name="open"):
            yield from (Access(expr, Aspect.TIME), Access(expr, Aspect.DATE))
        case tree.Property(name="aware"):
            yield Access(expr, Aspect.DOING, expr.subject)
            yield Access(expr, Aspect.ONSTAGE, expr.subject)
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
            yield Access(expr, Aspect.BELIEF, expr.subject, _named(expr.secret), expr.secret)
        case tree.Among() | tree.Group() | tree.Aggregate():
            yield from members(expr, expr.collection)
        case tree.Believed():
            if expr.holder:
                yield Access(expr, Aspect.BELIEF, expr.holder)
            if expr.fades:
                yield Access(expr, Aspect.TIME)
        case tree.Recall():
            yield from _recalled(expr)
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


def _of_occasion(expr: tree.OfOccasion) -> Iterator[Access]:
    yield from (Access(expr, aspect) for aspect in (Aspect.OCCASION, Aspect.TIME, Aspect.DATE))
    if expr.subject:
        yield Access(expr, Aspect.PLACE, expr.subject)
    if expr.name in ("is_afoot", "may_come"):  # it may be still to come, and needs its own cast
        yield Access(expr, Aspect.SCHEDULED, key=expr.occasion)
        yield from (Access(expr, Aspect.ONSTAGE), Access(expr, Aspect.PLACE))
    if expr.name == "venue":
        yield Access(expr, Aspect.SCHEDULED, key=expr.occasion)


def _recalled(recall: tree.Recall) -> Iterator[Access]:
    holder, last = recall.holder, recall.arguments[-1]
    if holder and recall.name in ("saw", "misled"):
        yield Access(recall, Aspect(recall.name), holder)
    elif holder:
        yield Access(recall, Aspect.BELIEF, holder, which=last)
    if recall.name == "obvious":
        yield Access(recall, Aspect.BELIEF, recall.arguments[0], which=last)
    if recall.fades:
        yield Access(recall, Aspect.TIME)


def own_writes(effect: effects.Effect) -> Iterator[Access]:
    """What an effect changes, besides the effects inside it.

    Causes, remedies, `check`, the planner and kept bids know no more of an effect than this.
    """
    match effect:
        case effects.Assign(target=target):
            if isinstance(target, tree.Read):
                yield Access(effect, target.variable, target.subject, which=target.toward)
                if target.variable.is_mutual:
                    yield Access(effect, target.variable, target.toward, which=target.subject)
            else:
                yield Access(effect, Aspect.WHEREABOUTS, target.subject)
        case effects.Grant():
            yield _sets(
                Access(effect, Aspect.REPERTOIRE, effect.subject, effect.action), effect.gain
            )
        case effects.Learn(subject=person, secret=secret):
            yield _sets(Access(effect, Aspect.BELIEF, person, _named(secret), secret), True)
        case effects.Tell():
            yield Access(effect, Aspect.BELIEF, effect.teller, which=effect.matter)
            for write in _revision(effect, effect.hearer, effect.matter):
                yield _sets(write, True) if write.aspect is Aspect.BELIEF else write
        case effects.Revise():
            for write in _revision(effect, effect.subject, effect.matter):
                yield _sets(write, not effect.forgets) if write.aspect is Aspect.BELIEF else write
        case effects.Remember(subject=holder):
            way = -1 if effect.forgets else 1
            yield Access(effect, Aspect.MEMORY, holder, effect.memory, way=way)
            for feeling in effect.feelings:
                toward = effect.other if feeling.owner is Owner.RELATION else None
                if toward or effect.forgets or feeling.owner is not Owner.RELATION:
                    yield Access(effect, feeling, holder, which=toward)
        case effects.Direct():
            yield from _directed(effect)
        case effects.Schedule() | effects.Cancel():
            is_pending = isinstance(effect, effects.Schedule)
            yield _sets(Access(effect, Aspect.SCHEDULED, key=effect.event), is_pending)
        case effects.HostEffect():
            yield Access(effect, Aspect.ANYTHING)
        case effects.Say() | effects.Branch() | effects.ForEach():
            pass
        case effects.Rename():  # only prose reads a name
            pass
        case _:
            assert_never(effect)


def _sets(write: Access, held: bool) -> Access:
    return write._replace(value=tree.Constant(write.node.span, YES_NO, held), way=1 if held else -1)


def _directed(effect: effects.Direct) -> Iterator[Access]:
    person, span = effect.subject, effect.span
    if person and effect.verb in ("enters", "leaves"):
        yield _sets(Access(effect, Aspect.ONSTAGE, person), effect.verb == "enters")
        # One enters where one was last.
        entrance = tree.Property(span, PLACE, "place", person)
        place = entrance if effect.verb == "enters" else tree.Constant(span, PLACE, None)
        yield Access(effect, Aspect.PLACE, person, value=place)
    elif effect.verb == "move":
        yield Access(effect, Aspect.PLACE, person, value=effect.argument)
    elif effect.verb == "must":
        yield _sets(Access(effect, Aspect.ORDER, person, _named(effect.argument)), True)
    yield Access(effect, Aspect.DOING, person, value=tree.Constant(span, ACTION, None))


def _revision(effect: Node, person: Expr, matter: Expr) -> Iterator[Access]:
    secret = None
    if isinstance(matter, tree.MatterOf) and matter.subject and not matter.variable:
        secret = _named(matter.subject) if matter.subject.type == SECRET else None
    yield Access(effect, Aspect.BELIEF, person, secret, matter)
    yield Access(effect, Aspect.MISLED, person)


def _member(node: Node) -> Expr | None:
    """The one that is asked about, where it is not the whole collection."""
    return node.subject if isinstance(node, tree.Among) else None


def _named(expr: Expr | None) -> str | None:
    return expr.value if isinstance(expr, tree.Constant) else None
