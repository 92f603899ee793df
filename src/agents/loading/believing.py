"""Choices read beliefs, and consequences read the truth. This lists what counts as a choice."""

from __future__ import annotations

from dataclasses import replace

from agents.diagnostics import Position, Source
from agents.language import lookup
from agents.language.believing import Believing
from agents.language.symbols import Scope
from agents.language.tree import Local
from agents.loading import expressions
from agents.model.action import Action, Consideration, Motives, Role
from agents.model.character import Character


def own_beliefs(scope: Scope) -> Believing:
    span = expressions.span_at(Position(Source("", "")), "me")
    return Believing(scope.vocabulary, lookup.actor(span, scope))


def as_actor_believes(action: Action, scope: Scope) -> Action:
    if not scope.vocabulary.believed:
        return action
    own, goal = own_beliefs(scope), action.goal
    roles = tuple(_role(own, slot, role, action) for slot, role in enumerate(action.roles))
    narrowing = [role.where for role in roles if role.where]
    others = (own(means) for means in action.means if means not in action.narrowing)
    joins = (
        replace(
            join,
            means=tuple(map(own, join.means)),
            motives=join.motives and _motives(own, join.motives),
        )
        for join in goal.joins
    )
    return replace(
        action,
        roles=roles,
        means=(*narrowing, *others),
        motives=_motives(own, action.motives),
        considerations=tuple(Consideration(c.label, own(c.factor)) for c in action.considerations),
        implied={own(means): message for means, message in action.implied.items()},
        effort=action.effort and own(action.effort),
        goal=replace(
            goal,
            at=goal.at and own(goal.at),
            during={variable: own(rate) for variable, rate in goal.during.items()},
            stop_when=goal.stop_when and own(goal.stop_when),
            only_while=goal.only_while and own(goal.only_while),
            achieve=tuple(map(own, goal.achieve)),
            joins=tuple(joins),
            thought=goal.thought and own(goal.thought),
        ),
    )


def _role(own: Believing, slot: int, role: Role, action: Action) -> Role:
    where = role.where and own(role.where)
    if (wider := own.widened(role.collection)) is None:
        return replace(role, where=where)
    span = expressions.span_at(action.position, f"{role.name} in {role.collection.value}")
    where = own.membership(Local(span, wider.member, slot), role.collection, where)
    return replace(role, collection=wider, where=where, typed=str(role))


def _motives(own: Believing, motives: Motives) -> Motives:
    terms = (
        replace(t, weight=own(t.weight), curve=t.curve and own(t.curve), belief=own(t.felt))
        for t in motives.terms
    )
    return Motives(own(motives.base), tuple(terms))


def as_they_believe(characters: list[Character], scope: Scope) -> list[Character]:
    """Their drifts, reasons and personalities, which those who are alike still share."""
    if not scope.vocabulary.believed:
        return characters
    own = own_beliefs(scope)
    traits = {trait for character in characters for trait in character.personality}
    believed = {trait: replace(trait, factor=own(trait.factor)) for trait in traits}
    return [
        replace(
            character,
            drifts={variable: own(rate) for variable, rate in character.drifts.items()},
            because={motive: own(text) for motive, text in character.because.items()},
            personality=tuple(believed[trait] for trait in character.personality),
        )
        for character in characters
    ]
