"""Checks `eventually`, `always` and `never` over whole runs, with the machinery of a sweep."""

from __future__ import annotations

import math
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace

from agents.clock import show_duration
from agents.engine.state import State
from agents.storytests import wording
from agents.storytests.model import ExpectedStory, Runs, StoryTest, StoryTestFailure
from agents.telling.figures import some_seeds
from agents.tools.sift import find_stories
from agents.tools.sweep.trial import Trial
from agents.tools.sweep.workers import Workers
from agents.tools.watch import Lookout, Watch


def check_runs(
    test: StoryTest, runs: Runs, executor: Executor | None
) -> Iterator[StoryTestFailure]:
    lookouts = tuple(Lookout(expr, key != "always", runs.who) for key, expr in runs.claims)
    trial = Trial(test.world, runs.end, test.setup, test.what_if, lookouts, bool(runs.stories))
    order = trial.setup, trial.worth_running(range(test.seed, test.seed + runs.seeds))
    (tally,), stop = Workers(trial, executor).run([order])
    if stop == "interrupted":
        raise KeyboardInterrupt
    if stop:
        hint = "It may have run out of memory. Try `--jobs 1`."
        yield StoryTestFailure(
            wording.unmet("a worker was lost during this test", test.position, hint)
        )
        return
    if faulted := sorted(tally.faults):
        seed = faulted[0]
        fault = tally.faults[seed]
        problem = replace(
            fault, message=f"in {some_seeds(faulted)} the story stops: {fault.message}"
        )
        yield StoryTestFailure(
            problem, seed=seed, command=wording.command(test, seed, None, runs.who)
        )
        return

    # For each claim, the seeds that belie it.
    belied = [
        [s for s in sorted(tally.found) if (tally.found[s][index] is None) == (key == "eventually")]
        for index, (key, _) in enumerate(runs.claims)
    ]
    untold = [
        [s for s in sorted(tally.found) if ((each.name, s) in tally.told) != each.wanted]
        for each in runs.stories
    ]
    passed = len(tally) - len(set().union(*belied, *untold))
    needed = math.ceil(runs.share * len(tally))
    if passed >= needed:
        return
    if len(tally) > 1:
        count = f"The test holds in {passed} of {len(tally)} seeds, and needs {needed}."
    elif runs.seeds > 1:
        count = "The world has no chance in it, so every seed is the same."
    else:
        count = ""
    for (key, _), lookout, seeds in zip(runs.claims, lookouts, belied, strict=True):
        if seeds:
            yield _explain(test, replace(trial, lookouts=(lookout,)), key, seeds, count)
    for expected, seeds in zip(runs.stories, untold, strict=True):
        if seeds:
            yield _explain_story(test, trial, expected, seeds, count)


def _explain_story(
    test: StoryTest, trial: Trial, expected: ExpectedStory, seeds: list[int], count: str
) -> StoryTestFailure:
    """Live the first of the seeds again, to see where it stalls or when it happens."""
    sifted, name = find_stories(trial.start(seeds[0]), 0, trial.end), expected.name
    if expected.wanted:
        stall = next(each for each in sifted.stalls if each.name == name)
        t = max(stall.times, default=None)
        message = f"the story `{name}` never happens in {show_duration(trial.end)}"
        hint = f"In seed {seeds[0]} it stalls at beat {stall.beat}: {stall.reason}."
    else:
        t = next(each.times[-1] for each in sifted.stories if each.name == name)
        message = f"the story `{name}` should never happen, but does"
        hint = f"In seed {seeds[0]} its last beat is at {test.world.calendar.show(t)}."
    problem = wording.unmet(
        f"{message}, in {some_seeds(seeds)}", expected.position, f"{hint}\n{count}".rstrip()
    )
    return StoryTestFailure(problem, None, seeds[0], t, wording.command(test, seeds[0], t, None))


def _explain(
    test: StoryTest, trial: Trial, key: str, seeds: list[int], count: str
) -> StoryTestFailure:
    """Live the first of the seeds again, to see the values at the moment."""
    (lookout,) = trial.lookouts
    condition = lookout.condition
    run = trial.start(seeds[0])
    saw = []

    def note(lookout: Lookout, state: State) -> None:
        saw.append(wording.values(state, condition, lookout.who))

    watch = Watch(run, trial.lookouts, note)
    watch.run_until(trial.end)
    if key == "eventually":
        if not run.ended:
            run.state.now = trial.end - 1
        t = run.state.now
        note(lookout, run.state)
        message = f"`{condition.span.text}` never comes true in {show_duration(trial.end)}"
        message += f", in {some_seeds(seeds)}"
        moment = "At the early end" if run.ended else "At the end"
        hints = [f"{moment} of seed {seeds[0]}, {saw[0]}." if saw[0] else ""]
    else:
        t = watch.found[lookout]
        verb = "should always hold, but fails" if key == "always" else "should never hold, but does"
        message = f"`{condition.span.text}` {verb} at {test.world.calendar.show(t)}"
        message += f" in seed {seeds[0]}"
        hints = [f"At that moment {saw[0]}." if saw[0] else ""]
        if len(seeds) > 1:
            hints.append(f"It also fails in {some_seeds(seeds[1:])}.")
    hint = "\n".join(filter(None, [*hints, count])) or None
    command = wording.command(test, seeds[0], t, lookout.who)
    return StoryTestFailure(
        wording.unmet(message, condition.span.position, hint), None, seeds[0], t, command
    )
