"""Rewrites an expression so that it is read as someone believes.

Only the reads of what is under `beliefs` change. So the engine needs no second way of working
things out, and in a world with no `beliefs` every tree stays as it is.
"""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from agents.language.symbols import THING, YES_NO, Collection, Vocabulary
from agents.language.tree import (
    Aggregate,
    Among,
    Believed,
    Constant,
    Expr,
    Group,
    Local,
    Logic,
    N,
    Node,
    Not,
    Property,
    Read,
    StateCall,
    is_me,
    rebuilt,
)


class Believing:
    """With no ``holder``, it marks the reads as the truth, for an enclosing one to leave alone.

    One that is ``inner`` keeps such marks, since another may yet enclose it.
    """

    def __init__(self, vocabulary: Vocabulary, holder: Expr | None, *, inner: bool = False) -> None:
        self._believed, self._holder, self._inner = vocabulary.believed, holder, inner
        self._has_things = any(isinstance(key, str) for key in self._believed)
        self._has_people = Collection.PEOPLE in self._believed
        #: So that a node which two trees share is still shared.
        self._done: dict[Node, Node] = {}

    def __call__(self, node: N) -> N:
        if node not in self._done:
            self._done[node] = self._rewrite(node)
        return cast(N, self._done[node])

    def widened(self, collection: Collection) -> Collection | None:
        """All who might be thought to be in a collection; None if nobody can be wrong about it."""
        if collection.everywhere is Collection.PEOPLE:
            return Collection.CAST if self._has_people else None
        is_believed = collection is Collection.THINGS_HERE and (
            self._has_things or self._has_people
        )
        return Collection.THINGS if is_believed else None

    def membership(self, member: Local, collection: Collection, where: Expr | None) -> Expr:
        """What narrows the widened collection again."""
        among = self(Among(member.span, YES_NO, member, collection))
        return Logic(where.span, YES_NO, "and", (among, where)) if where else among

    def _rewrite(self, node: Node) -> Node:
        if isinstance(node, Believed):  # `thinks` and `truly` have settled what is inside them
            if node.holder is None:
                return node if self._inner else replace(rebuilt(node.fact, self), span=node.span)
            return replace(node, holder=self(node.holder))
        if isinstance(node, StateCall):
            return replace(node, believes=self._holder is not None)
        node = rebuilt(node, self)
        if isinstance(node, Group | Aggregate) and (wider := self.widened(node.collection)):
            member = Local(node.span, wider.member, node.slot)
            where = self.membership(member, node.collection, node.where)
            if isinstance(node, Group) and node.quantifier == "all" and node.where:
                outsider = Not(node.span, YES_NO, self.membership(member, node.collection, None))
                where = Logic(node.span, YES_NO, "or", (outsider, node.where))
            return replace(node, collection=wider, where=where)
        if isinstance(node, Read | Property | Among) and self._is_believed(node):
            fades = any(self._believed.values())
            return Believed(node.span, node.type, self._holder, node, fades)
        return node

    def _is_believed(self, fact: Read | Property | Among) -> bool:
        if isinstance(fact, Read):
            return fact.variable in self._believed
        if isinstance(fact, Among):
            return self.widened(fact.collection) is not None
        subject = fact.subject
        if subject.type == THING:
            if isinstance(subject, Constant):
                named = subject.value in self._believed
            else:
                named = self._has_things
            return named or (self._has_people and fact.name == "place")
        is_own = is_me(subject) and is_me(self._holder)
        return self._has_people and fact.name in ("place", "offstage") and not is_own
