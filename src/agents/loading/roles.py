"""The `roles` of an action, and the guests that its `joins` names."""

from __future__ import annotations

import re
from dataclasses import replace

from agents.diagnostics import Phrase, Span, mistake
from agents.language import definitions, groups, lookup
from agents.language.checker import Checker, read_expression
from agents.language.names import fold
from agents.language.parser import parse
from agents.language.symbols import COLLECTIONS, NARROWED, PERSON, TRUTHS, YES_NO, Collection, Scope
from agents.language.tree import Compare, Constant, Local
from agents.loading.nodes import Node, Scalar, pairs_of
from agents.loading.reader import Fields, NodeReader, items, scalar
from agents.model.action import Role

MAX_ROLES = 8
_WHERE = re.compile(r"\s+where\b\s*", re.IGNORECASE)


class RoleReader:
    """Every action's roles are declared before any is narrowed, since `must` may fill them."""

    def __init__(self, reader: NodeReader, scope: Scope, fields: Fields) -> None:
        self.reader, self.scope = reader, scope
        self.roles: list[Role] = []
        self._conditions: dict[int, Span] = {}
        self._sources: dict[int, Span] = {}  # those that are not the engine's own collections
        #: With a role missing, all that speaks of it would be an error too.
        self.sound = True
        for name, node in reader.entries(fields.get("roles"), "roles"):
            self.sound &= reader.attempt(self._add_role, name, node) is not None
        goal = fields.get("goal")
        for name in _joiners(goal):
            self.sound &= reader.attempt(self._add_guest, name) is not None
        asked = {fold(name.text) for name in _joiners(goal)}
        guests = (slot for slot, role in enumerate(self.roles) if fold(role.name) in asked)
        self.scope = replace(self.scope, guests=tuple(guests), unseen=_is_unseen(goal))

    def narrowed(self, scope: Scope) -> list[Role]:
        """A `where` may speak of any of the roles, and so is read once all are known."""
        roles = self.roles.copy()
        for slot, span in self._conditions.items():
            where = self.reader.attempt(read_expression, span, scope, YES_NO)
            roles[slot] = replace(roles[slot], where=where)
        checker = Checker(replace(scope, guests=()))  # since nobody fills two roles
        for slot, span in self._sources.items():
            role = roles[slot]
            filler = Local(Span.of(Phrase(role.name, span.position)), role.collection.member, slot)
            with self.reader.guard():
                belongs = groups.narrowing(checker, parse(span, scope), filler)
                roles[slot] = replace(role, where=groups.joined("and", belongs, role.where))
        return roles

    def _add_role(self, name: Scalar, node: Node) -> Scope:
        self.scope.vocabulary.check_free(name.phrase, "role")
        phrase = scalar(node, "a collection, such as `people here`").phrase
        wheres = _WHERE.finditer(phrase.text)
        where = next((w for w in wheres if not _is_in_brackets(phrase.text[: w.start()])), None)
        source = Span(phrase, 0, where.start() if where else len(phrase.text))
        key, defined = fold(source.text), self.scope.vocabulary.definitions
        if key in NARROWED or (defined and key not in COLLECTIONS):
            syntax = parse(source, self.scope)
            definitions.refuse_values(Checker(self.scope), syntax)
            collection = groups.collection_of(syntax, self.scope)
            if collection is Collection.EVERYONE:  # the actor never fills a role
                collection = Collection.CAST
            role = Role(name.text, collection, source=phrase.text)
            self._sources[len(self.roles)] = source
        else:
            role = Role(name.text, lookup.collection(key, source, self.scope))
        if where:
            self._conditions[len(self.roles)] = Span(phrase, where.end(), len(phrase.text))
        return self._add(role, name, name.text)

    def _add_guest(self, name: Scalar) -> Scope:
        """A guest by name is a role that only they can fill, and that has no name of its own."""
        key, span = fold(name.text), Span.of(name.phrase)
        guest, type = self.scope.vocabulary.entities.get(key, ("", None))
        if type != PERSON or any(fold(role.name) == key for role in self.roles):
            return self.scope
        filler = Local(span, PERSON, len(self.roles))
        where = Compare(span, YES_NO, "==", filler, Constant(span, PERSON, guest))
        return self._add(Role(guest, Collection.PEOPLE, where, is_guest=True), name, "")

    def _add(self, role: Role, name: Scalar, local: str) -> Scope:
        if len(self.roles) == MAX_ROLES:
            what = "roles and guests" if role.is_guest else "roles"
            raise mistake(f"an action may have at most {MAX_ROLES} {what}", name.position)
        self.roles.append(role)
        self.scope = self.scope.binding(local, role.collection.member)
        return self.scope


def _is_in_brackets(before: str) -> bool:
    return before.count("(") > before.count(")")


def _is_unseen(goal: Node | None) -> bool:
    """Whatever is wrong there is reported when the goal is read."""
    given = (node for key, node in pairs_of(goal) if fold(key.text) == "unseen")
    return any(isinstance(node, Scalar) and TRUTHS.get(fold(node.text)) for node in given)


def _joiners(goal: Node | None) -> list[Scalar]:
    """The names under `joins`. Whatever is wrong there is reported when the goal is read."""
    joins = [
        each for key, node in pairs_of(goal) if fold(key.text) == "joins" for each in items(node)
    ]
    names = [item for item in joins if isinstance(item, Scalar)]
    return names + [key for item in joins for key, _ in pairs_of(item)]
