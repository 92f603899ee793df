"""What one character may be shown of a text, or of an action's name, with nothing given away."""

from __future__ import annotations

from collections.abc import Iterator
from copy import copy
from dataclasses import replace
from math import inf

from agents.diagnostics import Position, RunError
from agents.engine.evaluate import Evaluator
from agents.engine.program import Lazy
from agents.history.perceptions import Happening
from agents.language import text_functions
from agents.language.believing import Believing
from agents.language.effects import Learn, Tell
from agents.language.symbols import MATTER, PERSON, SECRET, Type, Value
from agents.language.text import Text
from agents.language.tree import (
    Believed,
    Constant,
    Expr,
    Local,
    Node,
    Recall,
    Remembered,
    Row,
    Scheduled,
    StateCall,
    conjuncts,
    is_me,
)
from agents.language.variants import Variant
from agents.language.wording import Hole
from agents.loading.expressions import span_at
from agents.model.action import Action
from agents.state.data import StateData, Told
from agents.state.minds import Beliefs
from agents.state.person import Person
from agents.state.truth import is_same
from agents.telling.exports.privacy import pries
from agents.telling.redaction import Cover


class Redactor:
    """Each answer is for the moment at which it is asked."""

    def __init__(self, state: StateData, who: str) -> None:
        self._state, self._world = state, state.world
        self._me = state.people[who]
        anywhere = span_at(Position(state.world.source), who)
        self._in_my_mind = _InOneMind(state.world.vocabulary, Constant(anywhere, PERSON, who))
        is_locked = any(event.locked for event in state.world.events.values())
        self._has_unknowns = bool(state.world.matters or state.world.memories or is_locked)
        self._listeners = Lazy(_listeners)
        self._told_of = Lazy(_roles_told_of)

    def may_read(self, happening: Happening) -> bool:
        """Whether they have all that its text quotes, or have been told it to their face."""
        told, me = happening.told, self._me
        if told is None or not self._may_hide(told):
            return True
        heard = (happening.source or happening).heard
        reports = {matter: report for (who, matter), report in heard.items() if who == me.name}
        if not reports and (self._is_overheard(happening) or self._is_sealed(happening)):
            return False
        given = told, happening.actor, happening.roles, happening.here
        if self.may_word(*given):
            return True
        if not reports:
            return False
        # Read it again as if they had taken the teller's word.
        credulous = me.copy()
        credulous.beliefs |= {name: each._replace(until=inf) for name, each in reports.items()}
        credulous.in_sight = credulous.in_sight.difference(reports)
        state = copy(self._state)
        state.people = state.people | {me.name: credulous}
        return self._reads_alike(state, *given)

    def may_word(
        self, told: Told, actor: str | None, roles: tuple[Value, ...], here: str | None
    ) -> bool:
        """Whether it would come out in the same words, filled in from their own beliefs."""
        return not self._may_hide(told) or self._reads_alike(self._state, told, actor, roles, here)

    def _may_hide(self, told: Told) -> bool:
        return self._has_unknowns or bool(_conditions(told[0]))

    def _reads_alike(
        self,
        state: StateData,
        told: Told,
        actor: str | None,
        roles: tuple[Value, ...],
        here: str | None,
    ) -> bool:
        text, variant, values = told
        narrator, me = self._world.narrator, state.people[self._me.name]
        if not (words := text.render(variant, values, narrator)):
            return True
        reader = _Reader(state, state.people[actor] if actor else None, roles, here, me)
        own = list(values)
        try:
            if not all(self._would_know(each, reader, me) for each in _conditions(text)):
                return False
            for number in _holes(text, variant):
                expr = text.values.items[number]
                asks = any(isinstance(node, Remembered | Scheduled) for node in expr.walk())
                if asks and pries(expr, state, me, reader.me, roles, here):
                    return False
                if (believed := self._in_my_mind(expr)) is not expr:
                    own[number] = reader.value(believed)
        except (RunError, _Unknown):
            return False
        return text.render(variant, own, narrator.knowing(me.beliefs)) == words

    def _would_know(self, condition: Expr, reader: Evaluator, me: Person) -> bool:
        """That a variant is told gives away that its `when` holds."""
        if pries(condition, reader.state, me, reader.me, reader.roles, reader.here):
            return False
        believed = self._in_my_mind(condition)
        return believed is condition or bool(reader.value(believed))

    def cover(self, who: str, action: Action, fillers: tuple[str, ...]) -> Cover | None:
        """What they may call an action of ``who``'s; None if its own name and roles will do."""
        is_own = who == self._me.name
        if not is_own and (others := self._listeners[action]) is not None:
            in_role = dict(enumerate(fillers))  # a `must` that is thwarted may have filled none
            names = (in_role.get(each) if isinstance(each, int) else each for each in others)
            return Cover(None, tuple(name for name in dict.fromkeys(names) if name and name != who))
        shown = tuple(
            filler
            for role, filler in zip(action.roles, fillers, strict=False)
            if self._may_name(role.collection.member, filler, is_own)
        )
        return None if shown == fillers else Cover(action.name, shown)

    def _may_name(self, type: Type, filler: str, is_own: bool) -> bool:
        if type == SECRET:
            return filler in self._me.beliefs
        return is_own or type != MATTER

    def _is_overheard(self, happening: Happening) -> bool:
        """Whether it shows a role that a `tell` is about, and they have no part in the talk."""
        option, name = happening.option, self._me.name
        if not (option and happening.told) or name in (option.who, *option.guests):
            return False
        shown = _slots(*_given_away(happening.told))
        return not shown.isdisjoint(self._told_of[option.triplet])

    def _is_sealed(self, happening: Happening) -> bool:
        """Whether it shows the news that an event brings to others, even news that they have."""
        cast = [name for name in happening.roles if name in self._world.characters]
        if happening.actor or not (cast and happening.told) or self._me.name in cast:
            return False
        nodes = (node for root in _given_away(happening.told) for node in root.walk())
        return any(isinstance(node, Local) and node.type in (SECRET, MATTER) for node in nodes)


def _listeners(action: Action) -> list[int | str] | None:
    """Those with whom an action is a talk, by role or by name. None if it tells nothing."""
    others = [person for person, _ in _tellings(action)]
    if not others:
        return None
    found: list[int | str] = [join.slot for join in action.goal.joins]
    for other in others:
        if isinstance(other, Constant) and other.value:
            found.append(other.value)
        elif isinstance(other, Local) and other.slot < len(action.roles):
            found.append(other.slot)
    return found


def _tellings(action: Action) -> Iterator[tuple[Expr, list[Expr]]]:
    """For each thing that the actor tells or is told: the other party, and what it is about."""
    for block in action.goal.costs, action.goal.effects:
        for node in block.walk():
            if isinstance(node, Learn) and not is_me(node.subject):
                yield node.subject, []
            elif isinstance(node, Tell) and (is_me(node.teller) or is_me(node.hearer)):
                other = node.hearer if is_me(node.teller) else node.teller
                yield other, [node.matter, node.claim] if node.claim else [node.matter]


def _roles_told_of(action: Action) -> set[int]:
    """A secret or a piece of news is not among them: it is shown only to those who have it."""
    about, parties = set(), set()
    for other, parts in _tellings(action):
        about |= _slots(*parts)
        parties |= _slots(other)
    roles = enumerate(action.roles)
    plain = {slot for slot, role in roles if role.collection.member not in (SECRET, MATTER)}
    return (plain & about) - parties


def _slots(*roots: Node) -> set[int]:
    return {node.slot for root in roots for node in root.walk() if isinstance(node, Local)}


def _given_away(told: Told) -> list[Expr]:
    """What a text quotes, and what must hold for it to be told."""
    text, variant, _ = told
    return [*(text.values.items[number] for number in _holes(text, variant)), *_conditions(text)]


def _conditions(text: Text) -> list[Expr]:
    return list(conjuncts([text.when])) if isinstance(text, Variant) and text.when else []


def _holes(text: Text, variant: int) -> list[int]:
    return [part.number for part in text.variants[variant] if isinstance(part, Hole)]


class _InOneMind(Believing):
    """Reads all that can be believed as one person believes it, whoever's belief it asks for."""

    def _rewrite(self, node: Node) -> Node:
        match node:
            case Believed():
                return self(node.fact)
            case Row(items=(Constant(value=text_functions.secret_text), *_)):
                return node  # to know a secret is to know whatever its text quotes
            case StateCall():
                return node
            case Recall(name="is_about" | "words"):
                return replace(node, holder=node.holder and self._holder)
        return super()._rewrite(node)


class _Unknown(Exception):
    pass


class _Reader(Evaluator):
    """Raises _Unknown at a `$matter` that the reader does not have just as the speaker does."""

    def __init__(
        self,
        state: StateData,
        speaker: Person | None,
        roles: tuple[Value, ...],
        here: str | None,
        reader: Person,
    ) -> None:
        super().__init__(state, speaker, roles, here)
        self._reader = reader

    def value(self, expr: Expr) -> Value:
        if isinstance(expr, Recall) and expr.name == "is_about":
            state, reader = self.state, self._reader
            beliefs = state.world.derived(Beliefs)
            matter = state.world.matters[self.value(expr.arguments[0])]
            if reader is not self.me and not beliefs.held(state, reader, matter.name):
                raise _Unknown
            said = beliefs.value(state, self.me, matter)
            if matter.topic and not is_same(beliefs.value(state, reader, matter), said):
                raise _Unknown
        return super().value(expr)
