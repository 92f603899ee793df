"""A sweep from end to end: read the question, run the seeds, sum them up."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor

from agents.analysis.sweep.findings import Sweep
from agents.analysis.sweep.summing import sum_up
from agents.analysis.sweep.trial import Trial
from agents.analysis.sweep.varying import read_variation
from agents.analysis.sweep.watch import Lookout
from agents.analysis.sweep.workers import MAX_SEEDS, Batches, Progress, processes
from agents.arguments import public
from agents.clock import days_to_seconds
from agents.diagnostics import Phrase, Span, misuse
from agents.language.checker import read_expression
from agents.language.symbols import YES_NO
from agents.model.world import World
from agents.scheduling.interventions import Intervention


@public
def sweep(
    world: World,
    *,
    seeds: int = 100,
    days: float = 1,
    seed: int = 0,
    ask: Iterable[str] | str = (),
    vary: str | None = None,
    setup: Iterable[str] | str = (),
    interventions: Iterable[Intervention] = (),
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
) -> Sweep:
    """Run ``seeds`` stories, numbered from ``seed``, and say what usually happens.

    They run on ``executor``, which is left open; or else in ``jobs`` processes, None being one for
    each core. The result is the same. After Ctrl-C it is that of the seeds that had finished.
    """
    if not (end := days_to_seconds(days)):
        raise misuse("the number of days must be more than 0")
    asked, setup, interventions = _many(ask), _many(setup), tuple(interventions)
    scope = world.scope(actor=False)
    lookouts = tuple(
        Lookout(read_expression(Span.of(Phrase.typed(text, "--ask")), scope, YES_NO))
        for text in asked
    )
    varied, values = read_variation(world, vary) if vary is not None else (None, [None])
    if not 1 <= seeds <= MAX_SEEDS // len(values):
        each = f" for each of {len(values)} values" * (len(values) > 1)
        raise misuse(f"the number of seeds must be from 1 to {MAX_SEEDS // len(values):,}{each}")
    setups = [(*setup, f"{varied} = {value}") if varied else setup for value in values]
    trials = [Trial(world, end, effects, interventions, lookouts) for effects in setups]
    batches = Batches(trials, range(seed, seed + seeds), progress)
    with processes(1 if executor else jobs) as pool:
        stopped = batches.run(executor or pool)
    cases = tuple(map(sum_up, trials, batches.tallies, values))
    chance = any(trial.has_chance for trial in trials)
    return Sweep(world, days, seed, seeds, chance, varied, cases, stopped)


def _many(texts: Iterable[str] | str) -> tuple[str, ...]:
    return (texts,) if isinstance(texts, str) else tuple(texts)
