"""A sweep from end to end: read the question, run the seeds, sum them up."""

from __future__ import annotations

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from itertools import count, islice

from agents.arguments import many, public
from agents.clock import days_to_seconds
from agents.diagnostics import misuse
from agents.model.world import World
from agents.scheduling.interventions import Intervention
from agents.tools.sweep.findings import Sweep, SweepCase
from agents.tools.sweep.summing import sum_up
from agents.tools.sweep.trial import Answers, Trial
from agents.tools.sweep.varying import open_to, read_cases
from agents.tools.sweep.why_not import MOST_SEEDS, RARE, why_not
from agents.tools.sweep.workers import MAX_SEEDS, Progress, Workers, processes
from agents.tools.watch import Lookout, read_question


@public
def sweep(
    world: World,
    *,
    seeds: int = 100,
    days: float = 1,
    seed: int = 0,
    ask: Iterable[str] | str = (),
    vary: Iterable[str] | str | None = None,
    setup: Iterable[str] | str = (),
    interventions: Iterable[Intervention] = (),
    jobs: int | None = 1,
    executor: Executor | None = None,
    progress: Progress | None = None,
    explain: bool = True,
    answers: Answers = (),
) -> Sweep:
    """Run ``seeds`` stories, numbered from ``seed``, and say what usually happens.

    They run on ``executor``, which is left open; or else in ``jobs`` processes, None being one for
    each core. The result is the same. After Ctrl-C it is that of the seeds that had finished.
    With ``explain``, some seeds are run again to say why a rare condition is rare.
    """
    end = seconds_in(days)
    setup = many(setup)
    lookouts = tuple(Lookout(read_question(world, text, "--ask")) for text in many(ask))
    world = world.counting(lookout.condition for lookout in lookouts)
    values = read_cases(world, many(() if vary is None else vary))
    if not 1 <= seeds <= MAX_SEEDS // len(values):
        each = f" for each of {len(values)} values" if len(values) > 1 else ""
        raise misuse(f"the number of seeds must be from 1 to {MAX_SEEDS // len(values):,}{each}")
    setups = [(*setup, *(f"{name} = {value}" for name, value in v.items())) for v in values]
    plain = Trial(world, end, setup, tuple(interventions), lookouts, answers=answers)
    shared = replace(plain, world=open_to(world, [line for lines in setups for line in lines]))
    trials = [replace(shared, setup=lines) for lines in setups]
    orders = [(trial.setup, trial.worth_running(range(seed, seed + seeds))) for trial in trials]
    with processes(1 if executor else jobs) as pool:
        tallies, stopped = Workers(shared, executor or pool).run(orders, progress)
        cases = list(map(sum_up, trials, tallies, values))
        try:
            if explain and not stopped:
                for index in range(len(lookouts)):
                    _explain(plain, cases, index, executor or pool)
        except KeyboardInterrupt:
            stopped = "interrupted"
    chance = any(trial.has_chance for trial in trials)
    varied = ", ".join(values[0]) or None
    return Sweep(world, days, seed, seeds, chance, varied, tuple(cases), stopped)


def _explain(trial: Trial, cases: list[SweepCase], index: int, executor: Executor | None) -> None:
    """If a condition is rare whatever is varied, say why in the case where it is least so."""
    shares = {number: case.asks[index].share for number, case in enumerate(cases) if case.asks}
    if not shares or max(shares.values()) > RARE:
        return
    number = max(shares, key=shares.__getitem__)
    case = cases[number]
    asks, found = list(case.asks), case.asks[index]
    assert found.seed_without is not None
    without = (
        s for s in count(found.seed_without) if s not in found.times and s not in case.faults
    )
    seeds = list(islice(without, min(MOST_SEEDS, found.of - found.count)))
    aim = trial.lookouts[index].condition
    trial = replace(trial, setup=case.setup)
    asks[index] = replace(found, why_not=why_not(trial, aim, seeds, executor))
    cases[number] = replace(case, asks=tuple(asks))


def seconds_in(days: float) -> int:
    if not (end := days_to_seconds(days)):
        raise misuse("the number of days must be more than 0")
    return end
