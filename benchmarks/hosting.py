"""What a game pays on the village, early and late: `python -m benchmarks.hosting [DAYS]`."""

import gc
import json
import subprocess
import sys
from statistics import median
from time import perf_counter, process_time

from agents import Simulation, load


def milliseconds(work, rounds=9, clock=process_time):
    def once():
        began = clock()
        work()
        return (clock() - began) * 1000

    return median(once() for _ in range(rounds))


def costs(sim):
    text = sim.save()
    works = {
        "save": sim.save,
        "restore": lambda: Simulation.restore(sim.world, text),
        "fork": sim.fork,
    }
    times = ", ".join(f"{name} {milliseconds(work):.1f} ms" for name, work in works.items())
    print(f"{sim.state.time}: {times}; {len(text) / 1000:.0f} kB")


def memory(world, days):
    sim = Simulation(world, keep="2 days")
    for _ in range(4):
        sim.run(days=days / 4)
        gc.collect()
        print(f"with keep, {sim.state.time}: {sys.getallocatedblocks():,} blocks allocated")


def serving():
    command = [sys.executable, "-m", "agents", "serve", "village"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def advance():
            server.stdin.write(b'{"do": "advance", "seconds": 60}\n')
            server.stdin.flush()
            assert "events" in json.loads(server.stdout.readline())

        print(f"serve, a minute's advance: {milliseconds(advance, 1440, perf_counter):.2f} ms")


def main(days=1000):
    world = load("village")
    sim = Simulation(world)
    for length in 1, days - 1:
        sim.run(days=length)
        costs(sim)
    del sim
    memory(world, days)
    serving()


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
