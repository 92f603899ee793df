"""Reads the expressions and effects that a host passes as text, and says in whose name they run."""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import lru_cache, partial

from agents.diagnostics import Phrase, Span
from agents.engine.evaluate import Evaluator
from agents.language.believing import Believing
from agents.language.checker import read_expression
from agents.language.effects import Block, read_effect
from agents.language.lookup import actor
from agents.language.symbols import Scope
from agents.language.tree import Expr, StateCall
from agents.model.world import World
from agents.state.data import StateData


class Speaker:
    """``who``, if given; or inside a host's callable, its actor, with the option's roles."""

    def __init__(self, state: StateData, who: str | None) -> None:
        caller, me = state.caller, None if who is None else state.person(who)
        self._call = caller.call if caller else None
        self.evaluator = Evaluator(state, me, (), me.place if me else None)
        if caller:
            here, travel, *bound = caller.arguments
            if isinstance(caller.evaluator, Evaluator):
                self.evaluator = copy(caller.evaluator)  # which may be noting what is read
            own, is_actor = self.evaluator, me in (None, caller.me)
            own.me, own.here = (caller.me, here) if is_actor or not me else (me, me.place)
            own.travel = travel
            own.locals = own.roles = tuple(bound)
        self._key = self._call, self.evaluator.me is not None
        self._expression, self._effect = state.world.derived(_readers)

    def expression(self, text: str) -> Expr:
        return self._expression(text, *self._key)

    def as_believed(self, expr: Expr) -> Expr:
        return _as_believed(self._call, expr)

    def effect(self, text: str) -> Block:
        return self._effect(text, *self._key)


def _readers(world: World) -> tuple[Callable[..., Expr], Callable[..., Block]]:
    """A callable asks the same few things at every decision, and parsing is slow."""
    return lru_cache(512)(partial(_expression, world)), lru_cache(512)(partial(_effect, world))


def _scope(world: World, call: StateCall | None, has_actor: bool) -> Scope:
    scope = world.scope(actor=has_actor)
    if call is None:
        return scope
    own = call.scope
    return replace(scope, locals=own.locals, unseen=own.unseen, guests=own.guests)


def _expression(world: World, text: str, call: StateCall | None, has_actor: bool) -> Expr:
    span, scope = Span.of(Phrase.typed(text, "<expression>")), _scope(world, call, has_actor)
    return _as_believed(call, read_expression(span, scope))


def _as_believed(call: StateCall | None, expr: Expr) -> Expr:
    if not (call and call.believes):
        return expr
    return Believing(call.scope.vocabulary, actor(call.span, call.scope))(expr)


def _effect(world: World, text: str, call: StateCall | None, has_actor: bool) -> Block:
    phrase = Phrase.typed(text, "<effect>")
    return Block(Span.of(phrase), (read_effect(phrase, _scope(world, call, has_actor)),))
