"""Lowers occasions to triplets: one for going to each, and one for mingling at any."""

from __future__ import annotations

from dataclasses import replace

from agents.clock import MINUTE
from agents.diagnostics import Position
from agents.language import lookup
from agents.language.names import fold
from agents.language.symbols import NUMBER, PLACE, YES_NO, Collection, KitSource, Scope
from agents.language.text import read_text
from agents.language.tree import Call, Compare, Constant, Context, Expr, Local, OfOccasion
from agents.loading import keys
from agents.loading.actions import ActionReader
from agents.loading.events import NamedEvent
from agents.loading.expressions import span_at
from agents.loading.naming import NamedAction, Namer
from agents.loading.nodes import Scalar
from agents.loading.reader import NodeReader
from agents.model.action import BODY, Action
from agents.model.event import WorldEvent

#: Minutes. All who come on time are there before any of them chooses what to do.
_GREETING = 1.0
_MINGLING_SCORE = 0.1
_SUPPLIED = Position(KitSource("storyday", "mingle"))


class OccasionReader:
    def __init__(self, reader: NodeReader, scope: Scope, events: list[NamedEvent]) -> None:
        self._reader, self._scope = reader, scope
        self._occasions = [event for event in events if event.is_occasion]
        self._named: list[NamedAction] = []

    def declare(self, namer: Namer) -> None:
        """After the world's own actions, which keep their names."""
        if not self._occasions:
            return
        taken = self._scope.vocabulary.actions
        name = "mingle" if "mingle" not in taken else "mingle with the guests"
        mingle, leisure = Scalar(name, _SUPPLIED, 1), Scalar("leisure", _SUPPLIED, 1)
        self._named.append(namer.action(mingle, mingle, {"tags": leisure}))
        for event in self._occasions:
            if fold(event.name.text) in taken:
                message = f"`{event.name.text}` is an occasion, and also an action"
                hint = "Going to an occasion is an action of its name. Rename one of the two."
                self._reader.error(message, event.name.position, hint)
            fields = self._reader.fields(event.fields.get("attend"), keys.ATTEND, "`attend`")
            if "tags" in event.fields:
                fields["tags"] = event.fields["tags"]
            self._named.append(namer.action(event.name, event.node, fields))

    def read(self, events: dict[str, WorldEvent], idle: int) -> list[Action]:
        """They come before the world's own, so that mingling wins a tie with passing the time."""
        if not self._occasions:
            return []
        mingle, *going = self._named
        actions = [self._mingling(self._action(mingle, self._scope, 0, idle), idle)]
        for named, event in zip(going, self._occasions, strict=True):
            action = self._action(named, event.binding_roles(self._scope), len(actions), idle)
            if "base" not in named.fields:
                base = Constant(span_at(action.position, "1"), NUMBER, 1.0)
                action = replace(action, motives=replace(action.motives, base=base))
            actions.append(self._attending(action, events[action.name]))
        return actions

    def _action(self, named: NamedAction, scope: Scope, index: int, idle: int) -> Action:
        reader = ActionReader(self._reader, scope, named.name, named.fields)
        action = reader.read(index, named.node.last_line, named.tags, BODY, idle)
        return replace(action, step="never")

    def _attending(self, action: Action, event: WorldEvent) -> Action:
        span = span_at(event.position, event.name)
        me = lookup.actor(span, self._scope)
        fillers = tuple(
            Local(span_at(event.position, role.name), role.collection.member, slot)
            for slot, role in enumerate(event.roles)
        )
        # The bride attends her own wedding, so here the actor may fill a role.
        roles = [
            replace(role, collection=Collection.EVERYONE, source=role.collection.value)
            if role.collection is Collection.PEOPLE
            else role
            for role in event.roles
        ]
        self._scope.vocabulary.roles[event.name] = {r.name: r.collection.member for r in roles}
        implied: dict[Expr, str] = {}
        if event.locked:
            is_afoot = OfOccasion(span, YES_NO, "is_afoot", event.name, None, fillers)
            implied[is_afoot] = "it is not scheduled"
            if roles:
                roles[-1] = replace(roles[-1], where=is_afoot)
        travel = Context(span, NUMBER, "travel")
        may_come = OfOccasion(span, YES_NO, "may_come", event.name, me, (travel, *fillers))
        implied[may_come] = "it is not the time to go"
        at = event.where
        if not isinstance(at, Constant):
            at = OfOccasion(at.span if at else span, PLACE, "venue", event.name, None, fillers)
        takes = Constant(span_at(event.position, "1 min"), NUMBER, _GREETING)
        return replace(
            action,
            supplied="attend",
            roles=tuple(roles),
            means=(*implied, *filter(None, [event.guests]), *action.means),
            implied=implied,
            goal=replace(action.goal, at=at, takes=takes),
        )

    def _mingling(self, action: Action, idle: int) -> Action:
        def number(value: float) -> Expr:
            return Constant(span_at(_SUPPLIED, f"{value:g}"), NUMBER, value)

        span = span_at(_SUPPLIED, "an occasion")
        left = OfOccasion(span, NUMBER, "minutes_left", None, lookup.actor(span, self._scope))
        has_come = Compare(span, YES_NO, ">", left, number(0.0))
        takes = Call(span, NUMBER, "min", (number(idle / MINUTE), left))
        quiet = read_text([span_at(_SUPPLIED)], self._scope)
        return replace(
            action,
            supplied="mingle",
            means=(has_come,),
            implied={has_come: "it is only for one who has come to an occasion"},
            motives=replace(action.motives, base=number(_MINGLING_SCORE)),
            goal=replace(action.goal, takes=takes, text=quiet),
        )
