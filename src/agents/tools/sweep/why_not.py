"""Why something is rare: which part fails, the nearest miss, and what was in its way."""

from __future__ import annotations

from collections import deque
from collections.abc import Sequence
from concurrent.futures import Executor
from contextlib import suppress
from dataclasses import replace

from agents.diagnostics import StorydayError
from agents.engine.bounds import is_safe
from agents.language.symbols import YES_NO
from agents.language.tree import Expr, Logic
from agents.model.story import Story
from agents.tools.misses.hindrances import Hindrance, hindrances
from agents.tools.misses.prerequisites import Aim, Prerequisites, parts_of, prerequisites
from agents.tools.misses.probe import Probe
from agents.tools.sift import Sifter
from agents.tools.sweep.findings import WhyNot
from agents.tools.sweep.trial import Trial
from agents.tools.sweep.workers import Workers
from agents.tools.watch import Lookout

#: A condition that comes true in no more than this share of seeds is explained.
RARE = 0.1
#: How many of the seeds without it are looked into.
MOST_SEEDS = 40


def why_not(
    trial: Trial, aim: Aim, seeds: Sequence[int], executor: Executor | None
) -> WhyNot | None:
    """``seeds`` are some in which it did not come true. None if they could not be run again."""
    asked = _parts_to_ask(aim)
    lookouts = tuple(Lookout(Logic(each[-1].span, YES_NO, "and", tuple(each))) for each in asked)
    needed = prerequisites(trial.world, [aim])
    trial = replace(trial, lookouts=lookouts, census=False, needed=needed)
    (tally,), stopped = Workers(trial, executor).run([(trial.setup, seeds)])
    if stopped == "interrupted":
        raise KeyboardInterrupt
    if stopped or not tally.gaps:
        return None
    held = {}
    for index, parts in enumerate(asked):
        name = " and ".join(part.span.text for part in parts)
        held[name] = sum(times[index] is not None for times in tally.found.values())
    seed = min(tally.gaps, key=lambda seed: (tally.gaps[seed], seed))
    probe, (chain,) = trace(trial, needed, seed)
    moments = (each.t for top in chain for _, each in top.walk() if each.miss)
    own = next((top.t for top in chain), None)
    # A plain yes or no is as far off at one moment as at another, but a decision is not.
    is_graded = aim in probe.misses and any(d < 1 for _, d in probe.misses[aim].unmet)
    t = own if is_graded else next(moments, own)
    return WhyNot(len(tally.gaps), held, seed, t, tuple(chain))


def _parts_to_ask(aim: Aim) -> list[list[Expr]]:
    """A part that may rely on those before it to be readable is asked together with them."""
    parts = [] if isinstance(aim, Story) else parts_of(aim)
    if len(parts) < 2:
        return []
    return [[part] if is_safe(part) else parts[: n + 1] for n, part in enumerate(parts)]


def trace(trial: Trial, needed: Prerequisites, seed: int) -> tuple[Probe, list[list[Hindrance]]]:
    """Live one seed in this process, for what stood in the way of each aim."""
    run, sifter = trial.start(seed), Sifter(trial.world)
    probe = Probe(run, needed, explaining=True)
    sifter.follow(run)
    with suppress(StorydayError):
        deque(run.stream(trial.end), maxlen=0)
        sifter.catch_up()
    stalls = sifter.stalls(None if run.ended else trial.end)
    return probe, [hindrances(run.world, probe, aim, stalls) for aim in needed.aims]
