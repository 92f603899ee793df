"""What is kept from a writer who has taken a part: all that the character does not know."""

from __future__ import annotations

from dataclasses import replace
from typing import cast

from agents.engine.state import State
from agents.explaining.decision import Decision, WeighedOption
from agents.history.perceptions import View
from agents.model.action import Action
from agents.state.data import Told
from agents.state.minds import Beliefs
from agents.telling.exports.redactor import Redactor
from agents.telling.exports.sightings import is_noticeable
from agents.telling.redaction import Cover


def as_believed(state: State, who: str) -> State:
    """To read only."""
    if not state.world.beliefs:
        return state
    return cast(State, state.world.derived(Beliefs).view(state, state.people[who]))


def in_view(state: State, who: str) -> list[str]:
    """Themselves, and whoever they can see."""
    view = View.of(state, state.people[who])
    return sorted({who, *view.seen}, key=state.world.cast_order)


def seen_doing(
    state: State, who: str, actor: str, action: Action, fillers: tuple[str, ...], told: Told | None
) -> Cover | None:
    """What ``who`` may call an action of someone in view. None if they cannot make it out."""
    guests = (fillers[join.slot] for join in action.goal.joins)
    if not (is_noticeable(action, told) or who == actor or who in guests):
        return None
    cover = Redactor(state, who).cover(actor, action, fillers)
    return cover or Cover(action.name, tuple(action.cast(fillers).values()))


def as_known(decision: Decision) -> Decision:
    """Without the tables of those who were asked, or any word of what is really so."""
    world = decision.state.world
    # What stands in an option's way may be what someone else remembers.
    has_unknowns = bool(world.beliefs or world.memories)

    def row(each: WeighedOption) -> WeighedOption:
        if not has_unknowns:
            return each
        plan = each.plan and replace(
            each.plan, steps=tuple(replace(step, mistakes=()) for step in each.plan.steps)
        )
        terms = tuple(replace(term, mistakes=()) for term in each.terms)
        # The first is reason enough, and the rest would say what the others are up to.
        blockers = tuple(blocker.concealed() for blocker in each.blockers[:1])
        return replace(each, mistakes=(), terms=terms, plan=plan, blockers=blockers)

    def is_known(each: WeighedOption) -> bool:
        """Why they cannot go to a scheduled occasion would tell whether there is one, and whose."""
        occasion = world.occasions.get(each.action)
        is_theirs = each.possible or decision.who in each.roles.values()
        return is_theirs or not (occasion and occasion.locked)

    return replace(
        decision,
        options=tuple(map(row, filter(is_known, decision.options))),
        would=decision.would and row(decision.would),
        passed_over=decision.passed_over and row(decision.passed_over),
        earlier=tuple(map(as_known, decision.earlier)),
        answers=(),
    )
