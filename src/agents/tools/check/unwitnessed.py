"""Events that are told as if they were seen, but have no place at which to be."""

from __future__ import annotations

from collections.abc import Iterator

from agents.diagnostics import Problem
from agents.language.effects import Assign, Block, Direct, ForEach, Say
from agents.language.symbols import Collection, Variable
from agents.language.tree import Constant, Local, Node, Read
from agents.model.world import World
from agents.tools.check.warning import warning


def unwitnessed(world: World) -> Iterator[Problem]:
    for event in world.events.values():
        is_quiet = event.text is not None and event.text.is_quiet
        speaks = any(isinstance(node, Say) for node in event.effects.walk())
        if event.where or (is_quiet and not speaks):
            continue
        cast = [n for n, role in enumerate(event.roles) if role.collection is Collection.PEOPLE]
        changes = _unseen_changes(world, event.effects)
        if change := next((each for each in changes if not _is_their_own(each, cast)), None):
            left_out = "anyone who does not learn of that"
            if cast:
                left_out = "everyone but those in its roles who learn of that"
            message = (
                f"`{event.name}` has no `where`, so nobody sees `{change.span.text}` happen, "
                f"and it is left off the page of {left_out}"
            )
            hint = 'Give it a `where`. If it is meant to pass unseen, write `text: ""`.'
            yield warning("no-where", message, event.position, hint)


def _is_their_own(change: Node, cast: list[int]) -> bool:
    """An event with one character in its roles is only theirs, and they know their own values."""
    subject = change.target.subject if isinstance(change, Assign) else None
    return isinstance(subject, Local) and cast == [subject.slot]


def _unseen_changes(world: World, block: Block) -> Iterator[Node]:
    """Not what each person is given of their own, since each knows that."""
    own = {
        node
        for loop in block.walk()
        if isinstance(loop, ForEach) and loop.collection is Collection.PEOPLE and not loop.where
        for node in loop.body.effects
        if isinstance(node, Assign) and isinstance(node.target.subject, Local)
    }
    for node in block.walk():
        if node not in own and _changes_a_matter(world, node):
            yield node


def _changes_a_matter(world: World, node: Node) -> bool:
    match node:
        case Assign(target=Read(variable=variable)):
            return variable in world.beliefs and not _is_seen_anywhere(world, variable)
        case Assign(target=target):
            if isinstance(target.subject, Constant):
                return target.subject.value in world.beliefs
            return any(thing in world.beliefs for thing in world.things)
        case Direct(verb="move" | "leaves" | "enters"):
            return Collection.PEOPLE in world.beliefs
    return False


def _is_seen_anywhere(world: World, variable: Variable) -> bool:
    """As the weather is, with `on sight: yes`."""
    on_sight = world.beliefs[variable].on_sight
    is_plain = isinstance(on_sight, Constant) and bool(on_sight.value)
    return is_plain and variable.name in world.matters
