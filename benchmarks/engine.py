"""How fast the engine decides, how that scales, and how much memory a long run takes."""

import compileall
import json
import os
import subprocess
import sys
import tempfile
import time
from importlib.util import find_spec
from pathlib import Path
from statistics import median

import agents
from agents import Simulation, from_dict, load
from agents.loading.shipped import shipped_worlds
from benchmarks import town, town_by_hand

DAY = 86400
ROUNDS = 7


def seconds(work):
    began = time.process_time()
    work()
    return time.process_time() - began


def lived(world, days):
    simulation = Simulation(world)
    simulation.run(days)
    return simulation


def decisions(simulation):
    return sum(map(len, simulation._run.log.decisions.values()))


def microseconds(world, days):
    """For each decision."""
    count = decisions(lived(world, days))
    return median(seconds(lambda: lived(world, days)) for _ in range(ROUNDS)) / count * 1e6


def race():
    design = town.design(100)
    world = town.as_world(design)
    starts = [e for e in lived(world, 7).events if e.event == "start"]
    choices = [(e.t, e.who, e.action, e.roles.get("other")) for e in starts]
    ways = {"plain Python": lambda: town_by_hand.plain(design, 7 * DAY)}
    if find_spec("mesa"):
        ways["Mesa"] = lambda: town_by_hand.on_mesa(design, 7 * DAY)
    for name, way in ways.items():
        if way() != choices:
            sys.exit(f"{name} and storyday chose differently")
    ways["storyday"] = lambda: lived(world, 7)
    rounds = [{name: seconds(way) for name, way in ways.items()} for _ in range(ROUNDS)]
    print(f"A week of 100 characters, {len(choices):,} identical choices:")
    for name in ways:
        rate = len(choices) / median(times[name] for times in rounds)
        ratio = median(times["plain Python"] / times[name] for times in rounds)
        print(f"  {name:<13}{rate:>8,.0f} decisions/s  {ratio:.1f}×")


def scaling():
    """The two sides take turns, so that a busy machine slows both alike."""

    def compare(label, first, second, days):
        pairs = [(stretch(first, 2), stretch(second, days)) for _ in range(15)]
        a, b = map(median, zip(*pairs, strict=True))
        print(f"{label}: {a:.1f} and {b:.1f} µs a decision, {median(b / a for a, b in pairs):.2f}×")

    small, large = (town.as_world(town.design(size)) for size in (100, 1000))
    compare("100 and 1,000 characters", lived(small, 1), lived(large, 1), 0.2)
    compare("The first and the tenth month", lived(small, 0), lived(small, 270), 2)


def stretch(simulation, days):
    before = decisions(simulation)
    return seconds(lambda: simulation.run(days)) / (decisions(simulation) - before) * 1e6


def quiet_night():
    def sleepers(**more):
        return from_dict(
            {
                "motives": {"tiredness": {"start": 1, "range": "0..1", "drift": -0.125}},
                "characters": {"sleeper": {"count": 100}},
                "actions": {
                    "sleep": {"goal": {"takes": "8 h", "effects": "tiredness = 1", **more}}
                },
            }
        )

    plain, watched = sleepers(), sleepers(**{"stop when": "tiredness < 0.05"})
    a, b = microseconds(plain, 10), microseconds(watched, 10)
    print(f"Eight hours' sleep: {a:.0f} µs, or {b:.0f} µs with a `stop when`")


def shipped():
    for name in shipped_worlds():
        print(f"  {name:<14}{1e6 / microseconds(load(name), 3):>8,.0f} decisions/s")


def process(*arguments):
    """The seconds and peak megabytes of a fresh Python."""
    # A child's peak would start from this process's own, so it is the grandchild that is measured.
    command = [sys.executable, "-c", _MEASURE, sys.executable, *map(str, arguments)]
    taken, peak = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
    return taken, peak / (2**20 if sys.platform == "darwin" else 2**10)


_MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print([time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss])
"""


def processes():
    compileall.compile_dir(Path(agents.__file__).parent, quiet=1)  # as installing it does
    start_up = median(process("-m", "agents", "run", "dark-tower")[0] for _ in range(15))
    print(f"`storyday run dark-tower`, whole process: {start_up:.2f} s")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "town.yaml")
        path.write_text(town.as_world(town.design(100)).source.text, encoding="utf-8")
        code = "import agents, sys; agents.Simulation(agents.load(sys.argv[1])).run(365)"
        print(
            "A year of 100 characters, log kept: {:.0f} s, {:.0f} MB".format(
                *process("-c", code, path)
            )
        )
        for format in "jsonl", "summary":
            command = "-m", "agents", "run", path, "--format", format, "--days"
            short, long = (process(*command, days)[1] for days in (10, 100))
            print(f"  --format {format}: {short:.0f} MB for 10 days, {long:.0f} MB for 100")


def main():
    race()
    scaling()
    quiet_night()
    print("Shipped worlds, three days:")
    shipped()
    if os.name == "posix":
        processes()


if __name__ == "__main__":
    main()
