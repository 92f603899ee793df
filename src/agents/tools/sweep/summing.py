"""From the counts of many seeds to shares and means."""

from __future__ import annotations

from dataclasses import replace

from agents.clock import HOUR
from agents.explaining.explain import within_reach_of
from agents.tools.sweep.findings import Frequency, MeanHours, SweepCase, wilson
from agents.tools.sweep.trial import Tally, Trial


def sum_up(trial: Trial, tally: Tally, values: dict[str, str]) -> SweepCase:
    value = ", ".join(values.values()) or None
    world = trial.world
    seeds = sorted(tally.found)
    faults = dict(sorted(tally.faults.items()))
    if not seeds:
        return SweepCase(value, trial.setup, 0, faults, values=values)
    asks, stories = [], []
    for index, lookout in enumerate(trial.lookouts):
        times = {seed: t for seed in seeds if (t := tally.found[seed][index]) is not None}
        asks.append(_frequency(trial, lookout.condition.span.phrase.text, seeds, times))
    for name in world.stories:
        told = {seed: tally.told[name, seed] for seed in seeds if (name, seed) in tally.told}
        story = _frequency(trial, name, seeds, {seed: t for seed, (t, _) in told.items()})
        stories.append(replace(story, per_run=sum(n for _, n in told.values()) / len(seeds)))
    done = {action for _, _, action in tally.starts} | {action for _, action in tally.taken_up}
    left_out = {who: _left_out(trial, tally, who, done) for who in world.characters}
    return SweepCase(
        value,
        trial.setup,
        len(seeds),
        faults,
        tuple(asks),
        tuple(stories),
        _hours(trial, tally, len(seeds)),
        never_done=tuple(
            name
            for name, action in world.actions.items()
            if name not in done and action.supplied != "mingle"
        ),
        never_fired=tuple(name for name in world.events if name not in tally.fired),
        never_done_by={who: actions for who, actions in left_out.items() if actions},
        values=values,
    )


def _frequency(trial: Trial, name: str, seeds: list[int], times: dict[int, int]) -> Frequency:
    share = len(times) / len(seeds)
    interval = wilson(len(times), len(seeds)) if trial.has_chance else (share, share)
    without = next((seed for seed in seeds if seed not in times), None)
    found = Frequency(name, len(seeds), times, interval, None, without)
    if when := found.when:
        return replace(found, seed_with=next(s for s, t in times.items() if t == when["median"]))
    return found


def _hours(trial: Trial, tally: Tally, runs: int) -> tuple[MeanHours, ...]:
    """In cast order, and each character's longest first."""
    cast, seconds = trial.world.characters, tally.seconds
    keys = sorted(tally.starts, key=lambda k: (cast[k[0]].index, -seconds[k], k[1], k[2]))
    return tuple(
        MeanHours(*key, seconds[key] / (HOUR * runs), tally.starts[key] / runs, tally.done_in[key])
        for key in keys
    )


def _left_out(trial: Trial, tally: Tally, who: str, done: set[str | None]) -> tuple[str, ...]:
    theirs = within_reach_of(trial.world, who) & done
    return tuple(
        name
        for name in trial.world.actions
        if name in theirs
        and (who, "act", name) not in tally.starts
        and (who, name) not in tally.taken_up
    )
