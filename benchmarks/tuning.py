"""How well `tune` does: on two real wishes, and at undoing a change planted in generated worlds.

    python -m benchmarks.tuning [wishes | planted [WORLDS [RUNS]]]

The other searches choose among the same numerals, have as many runs, drop a poor value as early,
and are judged on the same unseen seeds. Optuna's TPE is among them if it is installed.
"""

import importlib.util
import os
import random
import sys
import time
from collections import Counter
from contextlib import suppress
from statistics import median

from agents import Simulation, load, loads, sweep, tune
from agents.clock import days_to_seconds
from agents.model.parameters import typed, with_facts
from agents.tools.sweep.trial import Trial
from agents.tools.sweep.workers import MAX_SEEDS, Workers
from agents.tools.tuning.numerals import tunable
from agents.tools.tuning.patching import Patch, patched
from agents.tools.tuning.scoring import Allowance, OutOfRuns, Scorer, edited, settings, size
from agents.tools.tuning.wishes import read_wishes
from agents.tools.watch import Lookout
from tests.generate import generated

DAYS, SHARE, BAR = 0.5, 0.8, 0.9
LETTER = """
facts: {posted: no}
motives: {nerve: {start: 0.2, range: 0..1}}
characters: [Edith]
actions:
  redraft: {base: 0.7, goal: {takes: 2 h, effects: "nerve += random(-0.15, 0.2)"}}
  post it: {means: not posted, motives: {nerve: 1}, goal: {effects: posted = yes}}
"""


def wishes():
    for world, want, days in (
        (loads(LETTER), "posted", 1),
        (load("long-weekend"), "house is kept", 3),
    ):
        before = os.times()
        found = tune(world, want=want, days=days, jobs=2)
        *used, elapsed = (now - then for now, then in zip(os.times(), before, strict=True))
        edit = ", ".join(map(str, found.changes))
        print(f"{want}: {found.before:.0%} to {found.after:.0%} by {edit}; {found.runs:,} runs")
        print(f"  {elapsed:.1f} s on two workers, and {sum(used):.1f} s of processor time")


def share(world, wish, seeds, setup=()):
    found = sweep(world, seeds=seeds, days=DAYS, ask=wish, setup=setup, explain=False).cases[0]
    return found.asks[0].share if found.asks else 0


def plant(seed):
    """A world with one numeral moved, its name, and a wish that the move made rare; or None."""
    world, lively_until = generated(seed)
    if lively_until < days_to_seconds(DAYS) * 2:
        return None  # too hectic to be quick
    luck, story = random.Random(seed), Simulation(world).run(days=DAYS)
    done = Counter((each.who, each.action) for each in story if each.event == "finish")
    for numeral in luck.sample(tunable(world, [], [], []), 12):
        value = numeral.moved(luck.choice((-2, -1, -0.5, 0.5, 1, 2)))
        broken = loads(patched(world.source, [Patch(numeral.position, numeral.text, typed(value))]))
        after = {(each.who, each.action) for each in Simulation(broken).run(days=DAYS)}
        for who, action in (deed for deed in done if deed not in after):
            wish = f"{who}.times({action}) > 0"
            if share(broken, wish, 10) <= 0.2 and share(world, wish, 20) >= 0.95:
                return broken, numeral.name, wish
    return None


def at_random(numerals, score):
    luck = random.Random(0)
    for _ in range(100_000):
        score(luck.choice(numerals), luck.choice((1, -1)) * 2 ** luck.uniform(-4, 4))


def by_optuna(numerals, score):
    import optuna

    def objective(trial):
        numeral = numerals[trial.suggest_categorical("numeral", range(len(numerals)))]
        way = trial.suggest_categorical("way", (1, -1))
        return score(numeral, way * trial.suggest_float("by", 2**-4, 2**4, log=True))

    optuna.logging.set_verbosity(optuna.logging.CRITICAL)
    study = optuna.create_study(direction="maximize", sampler=optuna.samplers.TPESampler(seed=0))
    study.optimize(objective, n_trials=300)


def by_tune(world, wish, runs):
    return tune(world, want=wish, days=DAYS, share=SHARE, runs=runs).edit


def with_sampler(sample):
    def search(world, wish, runs):
        (aim,) = read_wishes(world, [wish], True)
        numerals, seeds = tunable(world, [aim.aim], [], []), runs // 10
        variable = with_facts(world, {p: each.limits for each in numerals for p in each.parameters})
        trial = Trial(variable, days_to_seconds(DAYS), lookouts=(Lookout(aim.aim),), census=False)
        own = trial.worth_running(range(MAX_SEEDS, MAX_SEEDS + seeds))
        # `tune` spends as many on measuring the world before and after.
        scorer = Scorer(Workers(trial, None), [aim], own, Allowance(runs - 2 * len(own), None))
        passed = []

        def score(numeral, by):
            edit = edited((), {numeral: numeral.moved(by)})
            for count in 6, 18, seeds:
                if scorer.verdict(edit, BAR) is None:
                    scorer.run([edit], count)
            if scorer.verdict(edit, BAR):
                passed.append(edit)
                return 1 + 1 / (1 + size(edit)[1])
            return scorer.met(edit) / scorer.count(edit)

        with suppress(OutOfRuns):
            sample(numerals, score)
        return min(passed, key=size, default=())

    return search


def planted(worlds=40, runs=1000):
    searches = {"tune": by_tune, "random search": with_sampler(at_random)}
    if importlib.util.find_spec("optuna"):
        searches["Optuna"] = with_sampler(by_optuna)
    cases = filter(None, map(plant, range(1000)))
    results, seconds = {name: [] for name in searches}, Counter()
    for _, (world, name, wish) in zip(range(worlds), cases, strict=False):
        for label, search in searches.items():
            began = time.process_time()
            edit = search(world, wish, runs)
            seconds[label] += time.process_time() - began
            if edit and share(world, wish, runs // 10, settings(edit)) >= SHARE:
                results[label].append(([each.name for each, _ in edit] == [name], size(edit)[1]))
    print(f"{worlds} worlds, {runs:,} runs each")
    print(f"{'':14} {'wish met':>9} {'same numeral':>13} {'median change':>14} {'seconds':>8}")
    for label, found in results.items():
        same, change = sum(is_same for is_same, _ in found), median([c for _, c in found] or [0])
        print(f"{label:14} {len(found):9} {same:13} {change:14.0%} {seconds[label]:8.1f}")


if __name__ == "__main__":
    part, *numbers = sys.argv[1:] or [None]
    for each in wishes, planted:
        if part in (None, each.__name__):
            each(*map(int, numbers))
