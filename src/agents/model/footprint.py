"""What an action as a whole reads and writes."""

from __future__ import annotations

from collections.abc import Iterator

from agents.language import access
from agents.language.access import Access, Aspect
from agents.language.symbols import PERSON
from agents.language.tree import Context, Expr, Local
from agents.model.action import BODY, Action
from agents.model.uses import Use


def choice_reads(action: Action) -> Iterator[Access]:
    """All that its options and their scores depend on, but for the actor's personality.

    The clock is listed for its own `hours`, but not for those of the place where it is done.
    """
    me = _actor(action)
    yield Access(me, Aspect.REPERTOIRE, me, action.name)
    yield Access(me, Aspect.PLACE, me)
    if action.hours:
        yield from (Access(me, Aspect.TIME), Access(me, Aspect.DATE))
    for role in action.roles:
        yield from access.members(me, role.collection)
    for root in action.roots(Use.SCORE):
        yield from access.reads(root)


def action_writes(action: Action) -> Iterator[Access]:
    """All that doing it may change, however it ends."""
    me, goal = _actor(action), action.goal
    party: list[Expr] = [me, *(Local(me.span, PERSON, join.slot) for join in goal.joins)]
    if goal.at:
        yield Access(goal.at, Aspect.PLACE, me, value=goal.at)
    for person in party:
        yield Access(me, Aspect.HISTORY, person, action.name, way=1)
        if action.channel == BODY:
            yield Access(me, Aspect.DOING, person)
        yield from (Access(rate, variable, person) for variable, rate in goal.during.items())
    for block in action.blocks():
        yield from access.writes(block)


def _actor(action: Action) -> Context:
    return Context(action.motives.base.span, PERSON, "me")
