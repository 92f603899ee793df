"""Proves that whenever an action is possible, another is too, and wins."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from agents.engine.abstract import YES
from agents.language import effects
from agents.language.access import Aspect, aspects
from agents.language.intervals import EPSILON
from agents.model.action import BODY, Action
from agents.model.character import Choice
from agents.reasoning.abstract_state import NONE, Names
from agents.reasoning.algebra import Number, rounding
from agents.reasoning.claims import Claim, both, either
from agents.reasoning.reachability import Reachability
from agents.reasoning.symbolic_option import SymbolicOption

_MOST_RIVALS = 12  # that are tried together, when none is enough alone
_JOINT_STEPS = 4000
_HAIR = 1e-12  # rounding this small cannot carry a score across the engine's tolerance


class Defeat(NamedTuple):
    rivals: tuple[Action, ...]
    may_tie: bool = False


class Dominance:
    def __init__(self, reach: Reachability, setup: tuple[effects.Block, ...] = ()) -> None:
        self.reach, self.world = reach, reach.world
        self._prompted = bool(self.world.occasions) or any(
            isinstance(node, effects.Direct) and node.verb == "rethinks"
            for block in (*self.world.blocks(), *setup)
            for node in block.walk()
        )

    def defeat(
        self,
        cohort: Names,
        action: Action,
        when: Callable[[SymbolicOption], Claim] = lambda _: True,
    ) -> Defeat | None:
        """What keeps a cohort from choosing an action, ever or ``when`` so. Raises `Spent`."""
        if (model := self.reach.state.model_of(cohort)) is None:
            return None
        choice = model.choices[action.channel]
        rethinks = choice.rethink is not None or self._prompted
        mine = SymbolicOption(action, self.reach.estimator(cohort))
        possible, others = both(mine.possible(), when(mine)), self.world.actions.values()
        self.reach.budget.spend(len(others))
        rivals = filter(None, (self._rival(mine, other, cohort, rethinks) for other in others))
        #: For each rival, the moments at which it does not stand in the way.
        escapes: dict[Action, Claim] = {}
        for rival in rivals:
            other, wins = rival.action, _may_win(mine, rival, choice)
            # Comparing scores is the quicker test, so it comes first.
            beaten = mine.is_impossible(possible, wins)
            ties = _loses_ties(action, other, choice) and not rethinks
            if beaten or (ties and mine.is_impossible(possible, _may_lead(mine, rival))):
                bars = list(rival.bars())
                if all(mine.is_impossible(possible, bar) for bar in bars):
                    return Defeat((other,), may_tie=not beaten)
                escape = either(*bars, not beaten and wins)
            else:  # one that is neither always ahead nor always there is not worth the search
                escape = any(bar is not False for bar in rival.bars()) or wins
            if escape is not True and len(escapes) < _MOST_RIVALS:
                escapes[other] = escape
        joint = possible, *escapes.values()
        if len(escapes) < 2 or not mine.is_impossible(*joint, steps=_JOINT_STEPS):
            return None
        for other in list(escapes):
            rest = {each: claim for each, claim in escapes.items() if each is not other}
            escapes = rest if mine.is_impossible(possible, *rest.values()) else escapes
        return Defeat(tuple(escapes))

    def _rival(
        self, mine: SymbolicOption, other: Action, cohort: Names, rethinks: bool
    ) -> SymbolicOption | None:
        """An option of ``other`` that is sure to be weighed beside ``mine``, if there is one."""
        action, state = mine.action, self.reach.state
        if other is action or other.channel != action.channel or other.rank < action.rank:
            return None
        if state[Aspect.REPERTOIRE, cohort, other.name] != YES or other.goal.joins:
            return None
        if other.step == "only" or other.is_objective or other.supplied:  # each has bars of its own
            return None
        if (cohort, other) not in self.reach.parts:
            return None
        shared = _shared_roles(action, other)
        fillers = {theirs: mine.fillers[own] for theirs, own in shared.items()}
        rival = SymbolicOption(other, self.reach.estimator(cohort), mine.algebra, fillers)
        if rethinks and _minds_where(rival):
            return None
        together = rival.translator.here == mine.translator.here
        for slot, role in enumerate(other.roles):
            if slot in shared:
                if role.collection.is_local and not together:
                    return None
            elif rival.estimator.members(role.collection)[1] < len(other.roles):
                return None
        if at := other.goal.at:
            origins, targets = rival.estimator.places(cohort), rival.estimator.value(at)
            region = state.regions[min(origins)]
            in_reach = origins | (targets - NONE) <= region and action.channel == BODY
            in_reach = in_reach and not self.world.occasions  # which a guest may not leave
            if not (together or (in_reach and not rival.estimator.may_be_nowhere(at))):
                return None
        is_hopeless = other.rank == action.rank and rival.score.within.high < mine.score.within.low
        return None if is_hopeless else rival


def _may_win(mine: SymbolicOption, rival: SymbolicOption, choice: Choice) -> Claim:
    """Each of two tolerances may cost the rival 1e-9: in taking the lead, and in the pick."""
    algebra, own, theirs = mine.algebra, mine.score, rival.score

    def at_most(left: Number, right: Number, gap: float) -> Claim:
        return algebra.at_most(left, right, gap, slack=rounding(left, right))

    close = at_most(theirs, own, 2 * EPSILON)
    if choice.pick == "weighted":
        least = algebra.arithmetic("*", algebra.constant(choice.within), theirs)
        in_pool = both(at_most(least, own, 2 * EPSILON), at_most(algebra.constant(0.0), own, 0))
        close = either(close, in_pool)
    if rival.action.rank == mine.action.rank:
        return close
    return both(close, at_most(theirs, algebra.constant(choice.threshold), EPSILON))


def _loses_ties(action: Action, other: Action, choice: Choice) -> bool:
    return other.index < action.index and other.rank == action.rank and not choice.uses_chance


def _may_lead(mine: SymbolicOption, rival: SymbolicOption) -> Claim:
    if rounding(rival.score, mine.score) > _HAIR:
        return True
    return mine.algebra.at_most(rival.score, mine.score, 0, strict=True)


def _shared_roles(action: Action, other: Action) -> dict[int, int]:
    """For each role of ``other`` that it can, a role of ``action`` whose filler would suit it."""
    shared: dict[int, int] = {}
    for theirs, role in enumerate(other.roles):
        suited = (
            own
            for own, mine in enumerate(action.roles)
            if role.collection in (mine.collection, mine.collection.everywhere)
            and own not in shared.values()
        )
        if (own := next(suited, None)) is not None:
            shared[theirs] = own
    return shared


def _minds_where(rival: SymbolicOption) -> bool:
    """Once under way, an option is scored with the `here` and `travel` it has left."""
    return Aspect.HERE in aspects(*rival.action.motives.roots(), *rival.factors)
