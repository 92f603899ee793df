"""Plants outlines that are known to be possible, and steers to them from other seeds.

python -m benchmarks.steering [WORLD …] [--outlines N] [--jobs N]

Each beat has a window of three days; or in `society-by`, only a `by`, a month after its day.
`saltmarsh` is steered to its own outline.
Outlines before 160, from 200 to 235, and 166, 172 and 174 of `society`
were used in designing the search.
"""

import argparse
import math
import random
import re
import resource
import statistics
import time
from collections import Counter
from functools import partial
from pathlib import Path
from typing import NamedTuple

import yaml

from agents import Simulation, load, loads, steer, sweep

SIX = """
include: [daily life, company]
places: {house: {tags: [home, food]}, inn: {tags: social}}
paths: {house: {inn: 10 min}}
characters:
  Ann: {relations: {attraction: {Ben: 0.3}}}
  Ben: {stats: {temper: 1.5}}
  Cy: {relations: {attraction: {Dot: 0.2}}}
  Dot: {stats: {sociability: 1.3}}
  Eve: {relations: {attraction: {Ben: 0.2}}}
  Fay: {stats: {temper: 1.3}}
"""
NEIGHBOURS = Path(__file__).parents[1] / "tests" / "year" / "neighbours.yaml"
#: Each world's text, and how many days its outlines take.
WORLDS = {
    "six": (lambda: SIX, 21),
    "village": (lambda: load("village").source.text, 21),
    "society": (lambda: NEIGHBOURS.read_text(encoding="utf-8"), 365),
    "society-by": (lambda: NEIGHBOURS.read_text(encoding="utf-8"), 365),
}
BEATS = 7
#: In seconds, by the story's days: how soon an outline should be found.
_WANTED = {21: 60, 365: 180}
#: In days: rather more than two cores live in three minutes.
_EFFORT = {"society": 16_000, "society-by": 16_000}
_BY_ITSELF = 40  # seeds
_SAMPLED = 6  # seeds, by which to tell what is rare


class Result(NamedTuple):
    """A search itself is large, and to keep them all would spoil the figure for memory."""

    reached: bool
    seconds: float
    days: float
    nudges: int


def deeds(world, seed, days):
    """Each finished or refused action: when, and the beat that it would be."""
    for event in Simulation(world, seed).run(days):
        if event.event in ("finish", "refused") and "asker" not in event.details:
            action = f"refused {event.action}" if event.event == "refused" else event.action
            if not world.actions[event.action].supplied:
                yield event.t, (action, event.who, tuple(event.roles.items()))


def planted(world, donor, days, usual, dates):
    """Seven of the tenth of the donor's deeds that are rarest elsewhere, on different days."""
    luck = random.Random(donor)
    done = list(deeds(world, donor, days - 1))
    luck.shuffle(done)
    done.sort(key=lambda each: usual[each[1]])
    rare = done[: max(3 * BEATS, len({deed for _, deed in done}) // 10)]
    luck.shuffle(rare)
    by_day = {}
    for t, deed in rare + done:
        if len(by_day) < BEATS and deed not in by_day.values():
            by_day.setdefault(world.calendar.day(t), deed)
    return [
        {"action": action, "who": who, "roles": dict(roles), **dates(day)}
        for day, (action, who, roles) in sorted(by_day.items())
    ]


def _window(day):
    return {"from": f"day {max(1, day - 1)}", "by": f"day {day + 1}"}


def _deadline(day):
    return {"by": f"day {day + 30}"}


def with_outlines(text, outlines):
    """In place of the world's own stories."""
    text = re.sub(r"^stories:.*?(?=^\w|\Z)", "", text, flags=re.MULTILINE | re.DOTALL)
    stories = {name: {"beats": beats} for name, beats in outlines.items()}
    return loads(text + "\n" + yaml.safe_dump({"stories": stories}))


def _search(name, outlined, donor, days, jobs):
    assert _happens(outlined, donor, days)
    began = time.perf_counter()
    found = steer(outlined, "outline", seed=donor, jobs=jobs, effort=_EFFORT.get(name))
    seconds = time.perf_counter() - began
    print(
        f"  {name} {donor}: {len(found.beats)} of {BEATS} beats, {len(found.nudges)} nudges, "
        f"{found.days_lived:,.0f} days, {seconds:.0f} s",
        flush=True,
    )
    return Result(found.reached, seconds, found.days_lived, len(found.nudges))


def measure(name, donors, jobs, plain):
    read, days = WORLDS[name]
    text = read()
    world = loads(text)
    usual = Counter(deed for seed in range(_SAMPLED) for _, deed in deeds(world, -1 - seed, days))
    dates = _deadline if name.endswith("-by") else _window
    results, outlines = [], {}
    for donor in donors:
        beats = outlines[f"outline {donor}"] = planted(world, 1000 + donor, days, usual, dates)
        results.append(_search(name, with_outlines(text, {"outline": beats}), donor, days, jobs))
    reached = [each for each in results if each.reached]
    in_time = sum(each.seconds <= _WANTED[days] for each in reached)
    print(f"{name}: found {len(reached)} of {len(results)}, {in_time} within {_WANTED[days]} s")
    if plain:  # each outline is given as many days as the longest search took
        seeds = math.ceil(max(each.days for each in results) / days)
        (case,) = sweep(with_outlines(text, outlines), seeds=seeds, days=days, jobs=jobs).cases
        print(f"  {seeds} plain seeds found {sum(story.count > 0 for story in case.stories)}")
    for label, values in (
        ("seconds", [each.seconds for each in reached]),
        ("days lived", [each.days for each in reached]),
        ("nudges", [each.nudges for each in reached]),
    ):
        if values:
            print(f"  {label}: median {statistics.median(values):,.0f}, most {max(values):,.0f}")


def saltmarsh(seeds, jobs, plain):
    world = load("saltmarsh")
    for seed in seeds:
        began = time.perf_counter()
        found = steer(world, "outline", seed=seed, jobs=jobs)
        days = ", ".join(str(world.calendar.day(beat.t)) for beat in found.beats)
        print(
            f"  saltmarsh {seed}: on days {days}; {len(found.nudges)} nudges, "
            f"{found.days_lived:,.0f} days, {time.perf_counter() - began:.0f} s",
            flush=True,
        )
    if plain:
        (story,) = sweep(world, seeds=_BY_ITSELF, days=396, jobs=jobs).cases[0].stories
        print(f"saltmarsh: it happens by itself in {story.count} of {story.of} seeds")


def _happens(world, donor, days):
    simulation = Simulation(world, 1000 + donor)
    simulation.run(days)
    return bool(simulation.sift().stories)


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("worlds", nargs="*", default=[*WORLDS, "saltmarsh"])
    parser.add_argument("--first", type=int, default=160)
    parser.add_argument("--outlines", type=int, default=40)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--no-plain", action="store_true")
    given = parser.parse_args()
    for name in given.worlds:
        donors = range(given.first, given.first + given.outlines)
        run = saltmarsh if name == "saltmarsh" else partial(measure, name)
        run(donors, given.jobs, not given.no_plain)
    own, workers = (
        resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    )
    print(
        f"memory at most: {own.ru_maxrss // 1024} MB, and {workers.ru_maxrss // 1024} MB a worker"
    )


if __name__ == "__main__":
    main()
