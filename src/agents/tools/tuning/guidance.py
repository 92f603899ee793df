"""Which numerals to try first, and at what values: from the misses of a few runs."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from agents.deciding.chooser import deliberate
from agents.diagnostics import RunError
from agents.engine.state import State
from agents.language.access import aspects
from agents.language.names import fold
from agents.language.tree import Node
from agents.model.parameters import parameters
from agents.model.story import Story
from agents.model.world import World
from agents.tools.misses.hindrances import Hindrance
from agents.tools.misses.prerequisites import Prerequisites
from agents.tools.misses.probe import Miss, Stage
from agents.tools.sweep.why_not import trace
from agents.tools.tuning.numerals import Numeral
from agents.tools.tuning.scoring import Edit, Scorer


class Leads(NamedTuple):
    #: Values at which some decision that was lost would just have been won.
    flips: list[tuple[Numeral, float]]
    #: Those that bear on the wish, the nearest first; and the others.
    near: list[Numeral]
    far: list[Numeral]


def leads(scorer: Scorer, numerals: Sequence[Numeral], edit: Edit) -> Leads:
    """Looks into the nearest, the middling and the furthest miss that ``edit`` has had."""
    trial = replace(scorer.workers.trial, setup=scorer.setup(edit))
    world, needed, runs = trial.world, trial.needed, scorer.merits[edit]
    assert needed
    missed = sorted((n for n, run in enumerate(runs) if min(run) < 1), key=lambda n: -sum(runs[n]))
    picked = dict.fromkeys([missed[0], missed[len(missed) // 2], missed[-1]] if missed else [])
    flips: dict[tuple[Numeral, float], None] = {}
    actions: dict[str, None] = {}
    for number in picked:
        scorer.allowance.spend(1)
        _, chains = trace(trial, needed, scorer.seeds[number])
        for each in _breadth_first([top for chain in chains for top in chain]):
            if each.kind == "action" and each.miss and each.miss.stage <= Stage.LOST:
                with suppress(RunError):
                    rival, lead = _lead(each.miss, each.name, each.miss.state)
                    actions |= dict.fromkeys([each.name, rival])
                    own = [n for n in numerals if n.parameters[0].action in (each.name, rival)]
                    flips |= dict.fromkeys(_flips(world, each.miss, each.name, lead, own))
    actions |= dict.fromkeys(link.name for link in needed.links if link.kind == "action")
    near = dict.fromkeys(_bearing(world, needed, list(actions), numerals))
    return Leads(list(flips), list(near), [each for each in numerals if each not in near])


def _breadth_first(tops: list[Hindrance]) -> Iterator[Hindrance]:
    while tops:
        yield from tops
        tops = [cause for top in tops for cause in top.causes]


def _lead(miss: Miss, action: str, state: State | None) -> tuple[str, float]:
    """The action's best rival, and how far the action is ahead of it."""
    assert state
    assert miss.question
    result = deliberate(state, miss.question)
    own, rivals = [-math.inf], [(-math.inf, action)]
    for index, (_, triplet, *_) in enumerate(result.bids):
        is_own = index == result.invited if miss.question.invitation else triplet.name == action
        if is_own:
            own.append(result.score(index))
        elif result.contest and index in result.contest.competing:
            rivals.append((result.score(index), triplet.name))
    return max(rivals)[1], max(own) - max(rivals)[0]


def _flips(
    world: World, miss: Miss, action: str, lead: float, numerals: Sequence[Numeral]
) -> Iterator[tuple[Numeral, float]]:
    """A score is a straight line in each of its numerals, so one nudge finds where it crosses."""
    if miss.state is None or not math.isfinite(lead):
        return
    known = world.derived(parameters)
    for numeral in numerals:
        state = miss.state.copy()
        nudge = numeral.scale / 1000
        facts = [fact for each in numeral.parameters if (fact := known[fold(each.name)].fact)]
        value = state.facts[facts[0].slot]
        for fact in facts:
            state.facts[fact.slot] += nudge
        slope = (_lead(miss, action, state)[1] - lead) / nudge
        if abs(slope) > 1e-9:
            change = -lead / slope
            how = math.ceil if slope > 0 else math.floor
            for beyond in 1, 2:
                past = beyond * change + math.copysign(nudge, slope)
                yield numeral, numeral.rounded(value + past, how)


def _bearing(
    world: World, needed: Prerequisites, actions: list[str], numerals: Sequence[Numeral]
) -> Iterator[Numeral]:
    """The drifts and starts of what the aims read; then each action's numerals and its values'."""

    def of_values(*nodes: Node) -> Iterator[Numeral]:
        read = aspects(*nodes)
        for numeral in numerals:
            for each in numeral.parameters:
                stand_in = world.derived(parameters)[fold(each.name)].fact
                if not each.action and (stand_in if each.definition else each.variable) in read:
                    yield numeral

    yield from of_values(*(aim for aim in needed.aims if not isinstance(aim, Story)))
    for action in map(world.actions.__getitem__, actions):
        yield from (n for n in numerals if any(p.action == action.name for p in n.parameters))
        yield from of_values(*action.roots())
    events = (world.events[link.name] for link in needed.links if link.kind == "event")
    yield from of_values(*(event.when for event in events if event.when))
