"""Finds what `costs` takes and only `effects` gives back, in an action that can be cut short."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Problem
from agents.language import tree
from agents.language.access import Access, reads, writes
from agents.language.effects import Assign, Direct, Grant
from agents.language.names import fold
from agents.language.symbols import NUMBER
from agents.model.action import BODY, Action
from agents.reasoning.abstract_state import Names
from agents.reasoning.enabling import Origin
from agents.reasoning.estimate import Estimator
from agents.reasoning.reachability import Reachability
from agents.tools.check.warning import warning

_INVERSES = {("-", "+"), ("+", "-"), ("*", "/"), ("/", "*")}


def never_released(reach: Reachability) -> Iterator[Problem]:
    world = reach.world
    pairs = {action: list(_pairs(action)) for action in world.actions.values()}
    for action, found in pairs.items():
        if not reach.happens(action):
            continue
        setback = action.goal.interrupted
        mended = list(writes(setback.effects)) if setback else []
        for taken, returned in found:
            if any(map(taken.overlaps, mended)) or taken.aspect in world.rates:
                continue
            if not _is_reset(taken, pairs, reach) and (how := _interruption(action, reach)):
                message = (
                    f"`{taken.node.span.text}` is undone only when `{action.name}` is finished, "
                    f"and it can be cut short by {how}"
                )
                hint = f"Put `{returned.node.span.text}` in the `effects` of `interrupted` too."
                yield warning("never-released", message, taken.node.span.position, hint)


def _pairs(action: Action) -> Iterator[tuple[Access, Access]]:
    for taken in writes(action.goal.costs):
        undoing = (
            w for w in writes(action.goal.effects) if taken.overlaps(w) and _undoes(w, taken)
        )
        if returned := next(undoing, None):
            yield taken, returned


def _undoes(returned: Access, taken: Access) -> bool:
    if _whose(returned) != _whose(taken):
        return False
    match taken.node, returned.node:
        case Grant(minutes=None, gain=gained), Grant(gain=regained):
            return gained != regained
        case Assign(value=tree.Arithmetic() as first), Assign(value=tree.Arithmetic() as second):
            is_same = fold(first.right.span.text) == fold(second.right.span.text)
            return is_same and (first.operator, second.operator) in _INVERSES
        case Assign(target=tree.Read() as target, value=given), Assign(value=back) if (
            target.type == NUMBER
        ):
            values = [each.value for each in (given, back) if isinstance(each, tree.Constant)]
            return len(values) == 2 and values[0] != values[1] == target.variable.start
        case Assign(value=given), Assign(value=back):
            return fold(given.span.text) != fold(back.span.text)
    return False


def _whose(write: Access) -> str | None:
    subject = write.subject
    return subject and ("me" if tree.is_me(subject) else fold(subject.span.text))


def _is_reset(
    taken: Access, pairs: dict[Action, list[tuple[Access, Access]]], reach: Reachability
) -> bool:
    """Whether something that takes no part in such reservations sets it afresh."""
    blocks = [e.effects for n, e in reach.world.events.items() if Origin("event", n) in reach.live]
    for action, found in pairs.items():
        if reach.happens(action) and not any(taken.overlaps(first) for first, _ in found):
            blocks += action.blocks()
    for write in (write for block in blocks for write in writes(block) if write.overlaps(taken)):
        if isinstance(write.node, Assign) and write.node.target.type == NUMBER:
            if not any(read.aspect is write.aspect for read in reads(write.node)):
                return True
        elif _undoes(write._replace(subject=taken.subject), taken):
            return True
    return False


def _interruption(action: Action, reach: Reachability) -> str | None:
    """One thing that may cut it short."""
    if action.goal.only_while:
        return "its own `while`"
    world, actors = reach.world, reach.actors(action)
    option = reach.estimator(actors).doing(action)
    party: Names = actors.union(*(option.locals[join.slot] for join in action.goal.joins))
    for name, event in world.events.items():
        origin, estimator = Origin("event", name), reach.estimator()
        if event.lasts and origin in reach.live and action.channel == BODY:
            return f"setting out for `{name}`"
        disturbed = (_disturbed(write, action, estimator) for write in writes(event.effects))
        if origin in reach.live and any(party & names for names in disturbed):
            return str(origin)
    rethinks = any(world.characters[name].choices[action.channel].rethink for name in party)
    for other in filter(reach.happens, world.actions.values()):
        estimator = reach.estimator(reach.actors(other)).doing(other)
        is_rival = other.channel == action.channel
        if rethinks and is_rival and other is not action and party & estimator.me:
            return f"rethinking in favour of `{other.name}`"
        guests = (estimator.locals[join.slot] for join in other.goal.joins)
        if action.channel == BODY and other is not action and any(map(party.intersection, guests)):
            return f"an invitation to `{other.name}`"
        for write in (write for block in other.blocks() for write in writes(block)):
            if is_rival and tree.is_me(write.subject):  # they are not doing both at once
                continue
            if party & _disturbed(write, action, estimator):
                return f"`{other.name}`"
    return None


def _disturbed(write: Access, action: Action, estimator: Estimator) -> Names:
    """Whose doing of ``action`` an effect may interrupt."""
    match write.node:
        case Direct(verb="must", argument=tree.Constant(value=forced)):
            disturbs = estimator.state.world.actions[forced].channel == action.channel
        case effect:
            disturbs = isinstance(effect, Direct) and effect.verb != "enters"
    return estimator.value(write.subject) if disturbs and write.subject else frozenset()
