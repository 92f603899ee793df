"""A life game of 20 people and 200 actions, with a player, as a host would drive it.

`python -m benchmarks.life_game [DAYS]`. A frame is a `set` of everyone's x and y, and a second of
the story, so that every frame has an instant to live. Times are the process's own.
"""

import gc
import random
import sys
from statistics import median
from time import process_time

from agents import Simulation, from_dict

PEOPLE, ACTIONS, PLACES = 20, 200, 8
MOTIVES = "hunger", "tiredness", "loneliness", "boredom", "grime"
FRAMES = 86_400
NAMES = [f"Villager {n + 1}" for n in range(PEOPLE)]
POSITIONS = [f"{name}.{axis}" for name in NAMES for axis in "xy"]


def action(number, luck):
    motive, opens = MOTIVES[number % len(MOTIVES)], luck.randrange(6, 16)
    triplet = {
        "hours": f"{opens:02}:00..{opens + 8:02}:00",
        "means": [f"{motive} > {luck.uniform(0, 0.5):.2f}", f"since(deed {number}) > 6 h"],
        "motives": {motive: round(luck.uniform(0.5, 1.5), 2), "x": -0.001},
        "goal": {
            "takes": f"{luck.randrange(10, 60)} min",
            "effects": [f"{motive} -= 0.3", f"gold += {luck.randrange(-2, 3)}"],
            "text": f"$name does deed {number}.",
        },
    }
    if number % 4 == 0:
        triplet["roles"] = {"friend": "people here"}
        triplet["motives"]["fondness(friend)"] = 0.3
    elif number % 20 == 1:
        triplet["roles"] = {"bed": "things here where bed is furniture"}
    else:
        triplet["goal"]["at"] = f"place {luck.randrange(PLACES)}"
    return triplet


def world():
    luck = random.Random(0)
    return from_dict(
        {
            "stats": {"x": 0, "y": 0, "gold": 10},
            "motives": {m: {"start": 0.3, "range": "0..1", "drift": 0.1} for m in MOTIVES},
            "relations": {"fondness": 0.3},
            "places": [f"place {n}" for n in range(PLACES)],
            "paths": {"place 0": {f"place {n}": "3 min" for n in range(1, PLACES)}},
            "things": {"the cot": {"tags": "furniture", "facts": {"comfort": 1}}},
            "types": {"Villager": {"count": PEOPLE}},
            "characters": [],
            "actions": {f"deed {n}": action(n, luck) for n in range(ACTIONS)},
        }
    )


def milliseconds(work, *arguments, **keywords):
    began = process_time()
    work(*arguments, **keywords)
    return (process_time() - began) * 1000


def report(what, times):
    print(f"{what}: median {median(times):.3f} ms, most {max(times):.1f} ms, of {len(times):,}")


def frame(sim, positions, seconds=1):
    sim.set(positions)
    sim.run(seconds=seconds)


def frames(sim, count):
    walks = (dict.fromkeys(POSITIONS, step % 100 + 0.5) for step in range(count))
    return [milliseconds(frame, sim, positions) for positions in walks]


def calls(sim):
    player, luck, times = NAMES[0], random.Random(0), {}

    def timed(what, *arguments, **keywords):
        times.setdefault(what, []).append(milliseconds(getattr(sim, what), *arguments, **keywords))

    for number in range(200):
        frames(sim, 120)
        timed("options", player)
        timed("attempt", player, f"deed {luck.randrange(ACTIONS)}")
        if number % 20 == 0:
            timed("spawn", f"Child {number}", "Villager", stats={"gold": 0})
            timed("add_thing", f"bed {number}", "place 1", tags="furniture", facts={"comfort": 2})
            times.setdefault("the frame after those", []).extend(frames(sim, 1))
            timed("remove_thing", f"bed {number}")
    for what, each in times.items():
        report(what, each)


def memory(loaded, days):
    sim = Simulation(loaded, roaming=NAMES[0], keep="1 h")
    for _ in range(4):
        for step in range(days * 1440 // 4):
            frame(sim, dict.fromkeys(POSITIONS, step % 100 + 0.5), seconds=60)
        gc.collect()
        print(f"a frame a minute, {sim.state.time}: {sys.getallocatedblocks():,} blocks allocated")


def main(days=365):
    loaded = world()
    print(f"making the simulation: {milliseconds(Simulation, loaded):.0f} ms")
    sim = Simulation(loaded, roaming=NAMES[0], keep="1 h")
    print(f"the first frame: {frames(sim, 1)[0]:.1f} ms")
    report("a frame, with no `gc.freeze()`", frames(sim.fork(), FRAMES // 4))
    gc.freeze()
    times = frames(sim, FRAMES)
    report("a frame", times)
    calls(sim)
    memory(loaded, days)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
