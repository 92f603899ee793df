"""Which of an incident's changes one character could know of."""

from __future__ import annotations

from agents.history.perceptions import Happening
from agents.state.appointments import is_privy
from agents.state.data import StateData
from agents.state.minds import Beliefs
from agents.tools.scenes.changes import Change

_IN_A_MIND = ("belief", "memory", "trait", "objective")


def is_in_mind_of(who: str, change: Change) -> bool:
    return change.kind in _IN_A_MIND and change.who == who


def could_know(state: StateData, who: str, change: Change, seen: Happening) -> bool:
    """What is under `beliefs` they have only as a belief; and what others feel, not at all."""
    if change.kind in _IN_A_MIND:
        return is_in_mind_of(who, change)
    beliefs = state.world.derived(Beliefs)
    if change.kind in ("number", "value"):
        matter = beliefs.find(change.variable, change.who, change.toward)
        if matter or change.who == who or change.kind == "number":
            return change.who == who and (matter is None or matter.is_felt_by(who))
    elif change.who in state.world.matters and change.who != who:
        return False
    if change.kind == "arrangement":
        return seen.actor == who or is_privy(state, who, change.cell[2])
    return not (seen.option and seen.option.is_disguised_from(who))


def as_known(change: Change) -> Change:
    """Nobody can tell of their own belief whether it is true, or began in a lie."""
    change.is_true = None
    if belief := change.belief:
        change.belief = belief._replace(basis="sight", is_false_word=False, chain=belief.chain[:1])
    return change
