"""The numerals of a world's definitions, each of which is in its trees once for every use."""

from __future__ import annotations

from collections.abc import Mapping
from copy import copy
from dataclasses import fields, replace
from typing import Any

from agents.diagnostics import Span
from agents.language import tree
from agents.language.expansions import as_written, with_numerals
from agents.language.functions import FUNCTIONS
from agents.language.symbols import NUMBER, Definition
from agents.language.tree import Constant, Expr, N, Node
from agents.model.action import Action
from agents.model.uses import Component, Use
from agents.model.world import World


def defined_numerals(world: World) -> dict[Definition, list[Expr]]:
    """From the left, those that are used, and only ever where no other value could fault.

    Each is a `Constant`, or whatever has been put in its place.
    """
    vocabulary = world.vocabulary
    found: dict[Span, Expr] = dict(vocabulary.numerals)
    fixed = set(vocabulary.folded)
    for root in world.roots() if vocabulary.definitions else ():
        for node in root.walk():
            if _is_numeral(node):
                assert isinstance(node, Constant)
                span = as_written(node.span)
                found.setdefault(span, Constant(span, NUMBER, node.value))
            for part in _delicate_parts(node):
                fixed.update(as_written(each.span) for each in part.walk() if _is_numeral(each))
    owners = {definition.body.phrase: definition for definition in vocabulary.definitions.values()}
    numerals: dict[Definition, list[Expr]] = {}
    for span in sorted(found.keys() - fixed, key=lambda span: span.start):
        if span.phrase in owners:
            numerals.setdefault(owners[span.phrase], []).append(found[span])
    return {each: numerals[each] for each in owners.values() if each in numerals}


def _is_numeral(node: Node) -> bool:
    """One that was typed, and not a default or the -1 by which `-x` is multiplied."""
    if not (isinstance(node, Constant) and node.type == NUMBER):
        return False
    if isinstance(node, tree.DateNumber):
        return False
    return as_written(node.span).text.lstrip("-−–— ")[:1] in set("0123456789.")


def _delicate_parts(node: Node) -> list[Node]:
    match node:
        case tree.Arithmetic(operator="/" | "%"):
            return [node.right]
        case tree.Arithmetic(operator="^") | tree.Draw():
            return node.children()
        case tree.Call() if FUNCTIONS[node.name].partial or FUNCTIONS[node.name].rules:
            return node.children()
    return []


def as_set(world: World, node: N) -> N:
    """One that was read for a world before its definitions' numerals were changed."""
    numerals = world.vocabulary.numerals
    return with_numerals(node, numerals, {}) if numerals else node


def with_defined(world: World, numerals: Mapping[Span, Expr]) -> World:
    """With these in every use, and in whatever is read for it later, such as a question."""
    if not numerals:
        return world
    done: dict[Any, Any] = {}  # so that what was shared still is

    def swap(value: Any) -> Any:
        match value:
            case Node():
                return with_numerals(value, numerals, done)
            case Component():
                if value not in done:
                    done[value] = in_component(value)
                return done[value]
            case dict():
                return {key: swap(each) for key, each in value.items()}
        return tuple(map(swap, value)) if type(value) is tuple else value

    def in_component(component: Any) -> Any:
        names = component.fields_for(Use.BELIEVED | Use.CONSEQUENCE)
        changes = {name: swap(getattr(component, name)) for name in names}
        if isinstance(component, Action):
            changes["roles"] = tuple(replace(r, where=swap(r.where)) for r in component.roles)
        return replace(component, **changes)

    vocabulary = copy(world.vocabulary)
    vocabulary.numerals = {**vocabulary.numerals, **numerals}
    sections = (field.name for field in fields(world) if type(getattr(world, field.name)) is dict)
    changes = {name: swap(getattr(world, name)) for name in sections}
    return replace(world, vocabulary=vocabulary, **changes)
