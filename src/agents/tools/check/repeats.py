"""Something momentous that nothing stops from happening again and again."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property

import networkx as nx

from agents.clock import DAY, MINUTE, Moment
from agents.diagnostics import Problem
from agents.language import effects, tree
from agents.language.access import Aspect, aspects, writes
from agents.language.effects import Block
from agents.language.symbols import in_kit
from agents.language.tree import Constant, Expr, conjuncts
from agents.language.variants import Texts
from agents.model.action import Action
from agents.model.event import WorldEvent
from agents.reasoning.enabling import Enabling, Origin
from agents.reasoning.needs import Need, needs, score_needs
from agents.reasoning.reachability import Reachability
from agents.tools.check.momentous import Momentous
from agents.tools.check.warning import warning

#: Nearly every action changes these, and only for a while.
_PASSING = (Aspect.DOING, Aspect.MEMBERS)


class Repeats:
    """Whatever might stop a thing counts as stopping it. Its methods raise `Spent`."""

    def __init__(self, reach: Reachability) -> None:
        self.reach, self.world = reach, reach.world
        self._momentous = Momentous(reach.world, reach.budget)

    def __iter__(self) -> Iterator[Problem]:
        for action in filter(self.reach.happens, self.world.actions.values()):
            if problem := self._of_action(action):
                yield problem
        for event in self.world.events.values():
            if problem := self._of_event(event):
                yield problem

    def _of_action(self, action: Action) -> Problem | None:
        if (
            action.supplied
            or action.is_objective
            or action.step == "only"
            or _is_quiet(action.goal.text)
        ):
            return None
        position = action.position
        if found := self._momentous.first_in(action):
            effect, deed = found
            what = f"{deed} (`{effect.span.text}`)"
            if in_kit(position):
                position = effect.span.position
        elif story := self._story_of(action):
            what = f"is a beat of `{story}`"
        else:
            return None
        if not self._is_kept(action) or self._is_stopped(action):
            return None
        message = f"`{action.name}` {what}, and may happen again and again: nothing stops it"
        hint = (
            "Give it `once: yes`, or `cooldown: 30 days`, or a means that its effects make false."
        )
        return warning("endless-repeat", message, position, hint)

    def _of_event(self, event: WorldEvent) -> Problem | None:
        origin = Origin("event", event.name)
        if event.once or event.when or origin not in self.reach.live or _is_quiet(event.text):
            return None
        if event.locked or not any(map(_is_daily_or_weekly, event.at)):
            return None
        found = self._momentous.first_in(event)
        if not found or self._may_end:  # perhaps before it comes round
            return None
        effect, deed = found
        message = (
            f"`{event.name}` {deed} (`{effect.span.text}`), "
            "and happens again each time its `at` comes round"
        )
        return warning("endless-repeat", message, event.position, "Give it `once: yes`.")

    def _story_of(self, action: Action) -> str | None:
        """A beat with a part to be cast is a pattern to look for, and may well be common."""
        for story in self.world.stories.values():
            parts = [part for beat in story.beats for part in (beat.who, *beat.roles.values())]
            if any(part and not part.declared for part in parts):
                continue
            beats = [b for b in story.beats if b.actions == {action.name} and not b.refused]
            if len(beats) == 1:
                return story.name
        return None

    def _is_kept(self, action: Action) -> bool:
        """Whether someone has it to choose, and nothing ever takes it away."""
        return bool(self.reach.holders(action)) and action.name not in self._lent

    @cached_property
    def _may_end(self) -> bool:
        return any(map(_ends_story, self.world.blocks()))

    @cached_property
    def _lent(self) -> set[str]:
        nodes = (node for block in self.world.blocks() for node in block.walk())
        grants = (node for node in nodes if isinstance(node, effects.Grant))
        return {grant.action for grant in grants if grant.minutes or not grant.gain}

    def _is_stopped(self, action: Action) -> bool:
        if Aspect.ANYTHING in aspects(*action.roots()) or action.calls_host:
            return True
        if _has_one_chance(action) or _sends_off_a_party(action, self.reach.actors(action)):
            return True
        origins = self._with_sequels(Origin("action", action.name))
        if any(map(_ends_story, self._blocks(origins))):
            return True
        # Neither going there nor being refused is a result of having done it.
        ignored = {action.position} if action.goal.at else set()
        refusal = action.goal.refused.effects.walk() if action.goal.refused else ()
        refused = {node.span.phrase.position for node in refusal}
        return any(
            found.origin in origins
            and found.position not in refused
            and not (found.aspect is Aspect.PLACE and found.position in ignored)
            for found in self._enabling.meeting(self._hindrances(action))
        )

    def _hindrances(self, action: Action) -> list[Need]:
        """What would make it impossible or less attractive, to the actor or to a guest."""
        estimator = self._enabling.estimator(action)
        factors = [each.factor for each in action.considerations]
        factors += self.world.factors_on(action.name)
        wanted = score_needs(action.motives, factors, estimator, -1)
        for means in filter(_outlasts_refusal, conjuncts(action.means)):
            wanted += needs(means, estimator, -1)
        for join in action.goal.joins:
            asked = self._enabling.estimator(action, self.reach.state.everyone)
            guest = asked.binding(len(action.roles), estimator.me)
            wanted += [need for means in join.means for need in needs(means, guest, -1)]
            if join.motives:
                wanted += score_needs(join.motives, (), guest, -1)
        return [need for need in wanted if need.aspect not in _PASSING]

    def _with_sequels(self, origin: Origin) -> set[Origin]:
        """Itself, and the actions and events that it can set going."""
        return {origin, *self._graph.successors(origin)}

    def _blocks(self, origins: set[Origin]) -> Iterator[Block]:
        for origin in origins:
            if origin.kind == "action":
                yield self.world.actions[origin.name].goal.effects
            else:
                yield self.world.events[origin.name].effects

    @cached_property
    def _enabling(self) -> Enabling:
        return Enabling(self.world, self.reach.budget)

    @cached_property
    def _graph(self) -> nx.DiGraph[Origin]:
        return self._enabling.graph()


def _is_quiet(text: Texts | None) -> bool:
    """What is kept out of the diary is bookkeeping."""
    return text is not None and text.is_quiet


def _is_daily_or_weekly(moment: Moment) -> bool:
    return moment == Moment(moment.time, weekday=moment.weekday)


def _ends_story(block: Block) -> bool:
    return any(isinstance(node, effects.Direct) and node.verb == "end" for node in block.walk())


def _outlasts_refusal(means: Expr) -> bool:
    """`since(refused propose) > 60 days` does not stop one who is accepted."""
    asked = [node for node in means.walk() if isinstance(node, tree.History)]
    return not asked or not all(each.refused for each in asked)


def _sends_off_a_party(action: Action, actors: frozenset[str]) -> bool:
    """The actor, or someone without whom it cannot be done."""
    guests = {role.name for role in action.roles if role.is_guest}
    needed = {node.value for m in action.means for node in m.walk() if isinstance(node, Constant)}
    for write in writes(action.goal.effects):
        is_sent = write.aspect is Aspect.PLACE and not tree.is_me(write.subject)
        if is_sent or (write.aspect is Aspect.ONSTAGE and write.way < 0):
            who = write.subject
            if not isinstance(who, Constant) or who.value in guests | needed:
                return True
            if who.value in actors and write.aspect is Aspect.ONSTAGE:
                return True
    return False


def _has_one_chance(action: Action) -> bool:
    """Whether it is tied to a day, and there may be no time on that day to do it twice."""
    if not any(_names_a_day(means) for means in conjuncts(action.means)):
        return False
    takes = action.goal.takes
    if action.goal.until or not isinstance(takes, Constant):
        return True
    if Aspect.TIME in aspects(*action.means):
        return True
    edges = action.hours.edges if action.hours else [0, DAY]
    longest = max(end - start for start, end in zip(edges[::2], edges[1::2], strict=True))
    return bool(takes.value * MINUTE >= min(longest, DAY))


def _names_a_day(means: Expr) -> bool:
    match means:
        case tree.Compare(operator="==", left=tree.Context(name="day" | "date")):
            return True
    return False
