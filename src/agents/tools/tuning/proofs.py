"""Wishes that no edit can meet, by the reasoning of `check`."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from agents.budget import Budget, Spent
from agents.diagnostics import RunError, listed
from agents.history.setup import Setting, assigning, prepare
from agents.language.access import CLOCK, Aspect, aspects
from agents.language.names import fold
from agents.model.parameters import parameters
from agents.model.story import Story
from agents.reasoning.clauses import clauses
from agents.reasoning.reachability import Reachability
from agents.scheduling.interventions import outside_effect
from agents.tools.check.beats import is_never, never_so
from agents.tools.check.static import STEPS
from agents.tools.sift.stories import out_of_days
from agents.tools.sweep.trial import Trial
from agents.tools.tuning.numerals import Numeral
from agents.tools.tuning.wishes import Wish


def impossibility(trial: Trial, wish: Wish, numerals: Sequence[Numeral]) -> str | None:
    """Why it cannot be met, if that is proved. The trial's world has a fact for each numeral."""
    world, blocks = prepare(trial.world, trial.setup)
    if wish.wanted and isinstance(wish.aim, Story):
        for beat in wish.aim.beats:
            if beat.first >= trial.end:
                return f"{out_of_days(world, beat, trial.end)}, so give it more --days"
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
