"""The actions and events that an aim waits on, found by working back through what enables what."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple

from agents.language.access import Aspect, aspects
from agents.language.symbols import PERSON
from agents.language.tree import Expr, Local, is_me
from agents.model.action import Action
from agents.model.footprint import action_writes
from agents.model.story import Beat, Story
from agents.model.world import World
from agents.reasoning.clauses import clauses

if TYPE_CHECKING:
    from agents.reasoning.enabling import Achiever

_MOST_ENABLERS = 6  # of one clause
_STEPS = 300_000

Aim = Expr | Story


class Link(NamedTuple):
    """An action, as done by any of ``who`` (None: by anyone), or an event."""

    kind: Literal["action", "event"]
    name: str
    who: frozenset[str] | None = None
    #: For some of its roles, by slot, all who may fill it.
    roles: tuple[tuple[int, frozenset[str]], ...] = ()

    def takes(self, fillers: tuple[str, ...]) -> bool:
        return all(slot < len(fillers) and fillers[slot] in names for slot, names in self.roles)

    @property
    def named(self) -> dict[int, str]:
        """The roles that only one may fill."""
        return {slot: min(names) for slot, names in self.roles if len(names) == 1}


@dataclass
class Prerequisites:
    aims: tuple[Aim, ...]
    #: The nearest to the aims first.
    links: list[Link] = field(default_factory=list)
    #: What could meet a clause or a beat; or give someone an action, or make it a step of a plan.
    enablers: dict[Expr | Beat | Link, tuple[Link, ...]] = field(default_factory=dict)
    #: Clauses that no action or event can help to meet.
    barren: set[Expr] = field(default_factory=set)
    #: For the slots of an aim that is a condition.
    fillers: tuple[str | None, ...] = ()

    @property
    def has_stories(self) -> bool:
        return any(isinstance(aim, Story) for aim in self.aims)


def parts_of(condition: Expr) -> list[Expr]:
    """Its clauses that can be looked at without changing the story."""
    return [clause for clause in clauses(condition) if Aspect.LUCK not in aspects(clause)]


def prerequisites(world: World, aims: Sequence[Aim], most: int = 24) -> Prerequisites:
    """Breadth first, to ``most`` links: each one slows a probed run."""
    # NetworkX is slow to import, and the workers need only the result.
    from agents.budget import Budget, Spent
    from agents.reasoning.abstract_state import AbstractState
    from agents.reasoning.enabling import Enabling
    from agents.reasoning.estimate import Estimator
    from agents.reasoning.needs import Need, needs, to_have

    found = Prerequisites(tuple(aims))
    waiting: deque[Link] = deque()
    budget = Budget(_STEPS)

    def follow(key: Expr | Beat | Link, links: Iterable[Link]) -> None:
        kept = list(dict.fromkeys(links))[:_MOST_ENABLERS]
        for link in kept:
            if link not in found.links and len(found.links) < most:
                found.links.append(link)
                waiting.append(link)
        found.enablers[key] = tuple(link for link in kept if link in found.links)

    def meeting(wanted: Iterable[Need]) -> Iterable[Link]:
        for need in wanted:
            if need.is_vague:
                continue
            for achiever in enabling.meeting([need]):
                kind, name = achiever.origin
                if kind == "event":
                    yield Link("event", name)
                elif kind == "action":
                    actors = enabling.estimator(world.actions[name]).me
                    who = _able(world.actions[name], achiever, actors, need.whose)
                    if who or not actors:
                        yield Link("action", name, None if who == actors else who)

    def seek(conditions: Iterable[Expr], estimator: Estimator) -> None:
        for clause in (clause for condition in conditions for clause in parts_of(condition)):
            if clause not in found.enablers:
                wanted = needs(clause, estimator)
                follow(clause, meeting(wanted))
                if Aspect.ANYTHING in aspects(clause):  # a host's function may read anything
                    continue
                if all(each.origin.is_passive for each in enabling.meeting(wanted)):
                    found.barren.add(clause)

    with suppress(Spent):
        enabling = Enabling(world, budget)
        nobody = Estimator(AbstractState(world, wide=True), budget)
        for aim in aims:
            if not isinstance(aim, Story):
                seek([aim], nobody)
                continue
            for beat in aim.beats:
                who = frozenset({beat.who.name}) if beat.who and beat.who.declared else None
                links = [Link("action", a, who) for a in world.actions if a in beat.actions]
                links += [Link("event", beat.event)] if beat.event else []
                if beat.when:
                    links += meeting(needs(beat.when, nobody))
                follow(beat, links)
        while waiting:
            link = waiting.popleft()
            if link.kind == "event":
                event = world.events[link.name]
                seek(filter(None, [event.when]), nobody)
                if event.locked:
                    follow(link, meeting([Need(Aspect.SCHEDULED, way=1, key=link.name)]))
                continue
            action = world.actions[link.name]
            actor = enabling.estimator(action)
            seek(action.means, actor)
            givers = meeting(to_have(link.name, link.who))
            follow(link, [*givers, *_objectives(world, link)])
            for join in action.goal.joins:
                guest = replace(actor, me=actor.locals[join.slot])
                seek(join.means, guest.binding(len(action.roles), actor.me))
    return found


def _able(
    action: Action, achiever: Achiever, actors: frozenset[str], whose: frozenset[str] | None
) -> frozenset[str]:
    """Those of ``actors`` by whose doing it a value of ``whose`` would change."""
    if not whose:
        return actors
    writes = [write for write in action_writes(action) if write.aspect == achiever.aspect]
    own = [write for write in writes if write.node.span.text == achiever.text]
    subjects = [write.subject for write in own or writes]
    if not subjects:  # it is seen by whoever does it
        return actors & whose if achiever.whose == actors else actors
    if all(each and is_me(each) for each in subjects):
        return actors & whose
    if len(whose) == 1 and all(_is_another(action, each) for each in subjects):
        return actors - whose
    return actors


def _is_another(action: Action, subject: Expr | None) -> bool:
    """Nobody fills a role of their own action."""
    return (
        isinstance(subject, Local) and subject.type == PERSON and subject.slot < len(action.roles)
    )


def _objectives(world: World, link: Link) -> list[Link]:
    """Those that might have it as a step: the likeliest read something that it writes."""
    action = world.actions[link.name]
    written = {write.aspect for write in action_writes(action)}
    objectives = world.objectives if action.can_be_step else ()
    ranked = sorted(objectives, key=lambda each: written.isdisjoint(aspects(*each.goal.achieve)))
    return [Link("action", each.name, link.who) for each in ranked]
