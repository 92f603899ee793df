"""Wishes that no edit can meet, by the reasoning of `check`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from agents.budget import Budget, Spent
from agents.diagnostics import RunError, listed
from agents.history.setup import Setting, assigning, prepare
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.names import fold
from agents.language.tree import Expr
from agents.model.parameters import parameters
from agents.model.story import Beat, Story
from agents.reasoning.algebra import Algebra
from agents.reasoning.clauses import clauses
from agents.reasoning.enabling import Origin
from agents.reasoning.prover import is_impossible
from agents.reasoning.reachability import Reachability
from agents.reasoning.translate import Translator
from agents.scheduling.interventions import outside_effect
from agents.tools.check.static import STEPS
from agents.tools.sweep.trial import Trial
from agents.tools.tuning.numerals import Numeral
from agents.tools.tuning.wishes import Wish


def impossibility(trial: Trial, wish: Wish, numerals: Sequence[Numeral]) -> str | None:
    """Why it cannot be met, if that is proved. The trial's world has a fact for each numeral."""
    world, blocks = prepare(trial.world, trial.setup)
    if not wish.wanted and not isinstance(wish.aim, Story):
        is_fixed = aspects(wish.aim).isdisjoint({*CLOCK, Aspect.ANYTHING})
        with suppress(RunError):
            if is_fixed and not trial.setup and trial.start(0).state.evaluate(wish.aim):
                return f"`{wish.name}` holds as the story starts"
    known = world.derived(parameters)
    blocks += [outside_effect(world, each.effect) for each in trial.interventions if each.effect]
    blocks += [  # the analysis allows for every value between the two ends
        assigning(world, Setting(known[fold(parameter.name)], end))
        for numeral in numerals
        for parameter in numeral.parameters
        for end in numeral.limits
    ]
    with suppress(Spent):
        reach = Reachability(world, Budget(STEPS), blocks)
        if isinstance(wish.aim, Story):
            return _impossible_beat(reach, wish.aim) if wish.wanted else None
        if not never_so(reach, wish.aim, wish.wanted):
            return None
        if not wish.wanted:
            return f"`{wish.name}` can never fail"
        parts = [part.span.text for part in clauses(wish.aim) if never_so(reach, part, True)]
        return f"{listed(f'`{text}`' for text in parts or [wish.name])} can never hold"
    return None


def _impossible_beat(reach: Reachability, story: Story) -> str | None:
    for beat in story.beats:
        if is_never(reach, beat):
            return f"its beat “{beat.label}” can never happen"
    return None


def is_never(reach: Reachability, beat: Beat) -> bool:
    if beat.when:
        return never_so(reach, beat.when, True, len(beat.slots))
    if beat.event:
        return Origin("event", beat.event) not in reach.live
    return not any(reach.happens(reach.world.actions[name]) for name in beat.actions)


def never_so(reach: Reachability, condition: Expr, wanted: bool, slots: int = 0) -> bool:
    """Whether it is proved never to be as ``wanted``, whatever is in its ``slots``."""
    algebra = Algebra(reach.budget)
    parts = {slot: algebra.unknowns.fresh() for slot in range(slots)}
    claim = Translator(algebra, reach.estimator(), -1, parts).holds(condition, wanted)
    return is_impossible(claim, algebra.unknowns, reach.budget)
