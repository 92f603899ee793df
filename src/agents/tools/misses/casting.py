"""A beat as the actions, or the event, that would be it, each with the people who must be in it."""

from __future__ import annotations

from agents.language.names import fold
from agents.model.action import Action
from agents.model.event import WorldEvent
from agents.model.story import Beat, Part
from agents.model.world import World
from agents.tools.misses.prerequisites import Link
from agents.tools.sift.matching import Cast


def links_of(world: World, beat: Beat, cast: Cast) -> list[Link]:
    """``cast`` has the parts that earlier beats have filled. A `when` has no links."""

    def players(part: Part, everyone: list[str]) -> frozenset[str]:
        if part.declared:
            return part.covers or frozenset({part.name})
        if part.name in cast:
            return frozenset({cast[part.name]})
        return frozenset(everyone).difference(() if part.is_matter else cast.values())

    owners: list[Action | WorldEvent] = [
        a for a in world.actions.values() if a.name in beat.actions
    ]
    if beat.event:
        owners.append(world.events[beat.event])
    who = players(beat.who, [*world.characters]) if beat.who else None
    links = []
    for owner in owners:
        roles = tuple(
            (slot, players(part, [*world.vocabulary.named(role.collection.member.kind)]))
            for slot, role in enumerate(owner.roles)
            if (part := beat.roles.get(fold(role.name)))
        )
        if len(roles) == len(beat.roles):  # a tag takes in actions that lack the role
            links.append(Link("event" if beat.event else "action", owner.name, who, roles))
    return links


def only(names: frozenset[str] | None) -> str | None:
    return min(names) if names and len(names) == 1 else None
