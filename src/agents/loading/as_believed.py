"""Rewrites the choices in a part of a world to read beliefs. Its fields say which are choices."""

from __future__ import annotations

from dataclasses import replace
from typing import Any, TypeVar, cast

from agents.diagnostics import Position, Source
from agents.language import lookup
from agents.language.believing import Believing
from agents.language.symbols import Scope
from agents.language.tree import Local, Node
from agents.loading.expressions import span_at
from agents.model.action import Action, Role
from agents.model.uses import Component, Use

T = TypeVar("T")


def as_believed(value: T, scope: Scope) -> T:
    """A component, or a tuple of them, as `me` believes. What they shared they still share."""
    return _Rewriter(scope).rewrite(value) if scope.vocabulary.believed else value


def as_actor_believes(action: Action, scope: Scope) -> Action:
    """Its roles also take in all who may be believed to fill them."""
    if not scope.vocabulary.believed:
        return action
    rewriter = _Rewriter(scope)
    believing = rewriter.believing
    roles = tuple(
        _widened(role, slot, action.position, believing) for slot, role in enumerate(action.roles)
    )
    narrowing = [role.where for role in roles if role.where]
    others = [believing(means) for means in action.means if means not in action.narrowing]
    return replace(
        rewriter.rewrite(action),
        roles=roles,
        means=(*narrowing, *others),
        implied={believing(means): message for means, message in action.implied.items()},
    )


def _widened(role: Role, slot: int, position: Position, believing: Believing) -> Role:
    where = believing(role.where) if role.where else None
    wider = believing.widened(role.collection)
    if wider is None:
        return replace(role, where=where)
    span = span_at(position, f"{role.name} in {role.collection.value}")
    where = believing.membership(Local(span, wider.member, slot), role.collection, where)
    return replace(role, collection=wider, where=where, typed=str(role))


class _Rewriter:
    def __init__(self, scope: Scope) -> None:
        me = lookup.actor(span_at(Position(Source("", "")), "me"), scope)
        self.believing = Believing(scope.vocabulary, me)
        self._done: dict[Component, Component] = {}

    def rewrite(self, value: T) -> T:
        return cast(T, self._rewritten(value))

    def _rewritten(self, value: object) -> object:
        match value:
            case Node():
                return self.believing(value)
            case Component():
                if value not in self._done:
                    self._done[value] = self._component(value)
                return self._done[value]
            case tuple():
                return tuple(map(self._rewritten, value))
            case dict():
                return {key: self._rewritten(each) for key, each in value.items()}
        return value

    def _component(self, component: Any) -> Any:
        names = component.fields_for(Use.BELIEVED)
        changes = {name: self._rewritten(getattr(component, name)) for name in names}
        return replace(component, **changes)
