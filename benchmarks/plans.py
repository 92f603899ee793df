"""Planning: a day of errands against a plain A* over dicts, two hard problems, and two maps.

Run with `python -m benchmarks.plans [CHARACTERS]`. Times are process time, without loading.
"""

import heapq
import sys
import time
from itertools import count
from random import Random

import networkx as nx
import yaml

from agents import Simulation, loads
from tests.planning.classics import blocks, parcels

PATHS = {"home": {"square": 10}, "square": {"forge": 5, "inn": 5, "gate": 15}, "gate": {"mine": 20}}
MINUTES = dict(
    nx.all_pairs_dijkstra_path_length(
        nx.Graph((a, b, {"weight": m}) for a, ends in PATHS.items() for b, m in ends.items())
    )
)
#: Name, place, minutes, opening hours, the least that it needs, and what it adds.
ERRAND = [
    ("haul", "gate", 60, None, {}, {"gold": 5}),
    ("buy a pick", "square", 10, (8, 18), {"gold": 5}, {"gold": -5, "picks": 1}),
    ("dig", "mine", 90, None, {"picks": 1}, {"ore": 1}),
    ("smelt", "forge", 45, (9, 17), {"ore": 1}, {"ore": -1, "iron": 1}),
    (
        "order a sword",
        "forge",
        30,
        (9, 20),
        {"iron": 1, "gold": 5},
        {"iron": -1, "gold": -5, "swords": 1},
    ),
    ("enlist", "gate", 15, None, {"swords": 1}, {"rank": 1}),
]
_rng = Random(0)
PASTIMES = [
    (f"pastime {n}", _rng.choice([*MINUTES]), _rng.randint(20, 60), None, {}, {f"mood {n % 3}": 1})
    for n in range(30)
]
STATS = list(dict.fromkeys(stat for *_, adds in ERRAND + PASTIMES for stat in adds))
MOST = {stat: 10 if stat == "gold" else 2 for stat in STATS}


def cast(size):
    """Where each starts, and with what gold: errands of seven, six and five steps."""
    return [([*MINUTES][n % len(MINUTES)], 5 * (n // len(MINUTES) % 3)) for n in range(size)]


def world(size):
    def action(name, place, minutes, hours, needs, adds):
        effects = [f"{stat} += {amount}" for stat, amount in adds.items()]
        return {
            **({"base": 0.1} if name.startswith("pastime") else {"step": "only"}),
            **({"hours": "{:02}:00..{:02}:00".format(*hours)} if hours else {}),
            "means": [f"{stat} >= {least}" for stat, least in needs.items()],
            "goal": {"at": place, "takes": f"{minutes} min", "effects": effects},
        }

    people = {
        f"p{n}": {"place": at, "stats": {"gold": gold}} for n, (at, gold) in enumerate(cast(size))
    }
    described = {
        "start": "08:00",
        "stats": {stat: {"range": f"0..{most}"} for stat, most in MOST.items()},
        "places": [*MINUTES],
        "paths": PATHS,
        "characters": people,
        "actions": {"join up": {"base": 1, "goal": {"achieve": "rank >= 1"}}}
        | {each[0]: action(*each) for each in ERRAND + PASTIMES},
    }
    return loads(yaml.safe_dump(described, sort_keys=False))


def plain_a_star(place, gold, actions):
    """As a game's author would write it: dicts, every action, and the clock out of the key.

    The estimate is the shortest step while the goal is unmet. Returns the cost in minutes.
    """
    start, order, best = dict.fromkeys(STATS, 0) | {"gold": gold, "place": place}, count(), {}
    shortest = min(minutes for _, _, minutes, *_ in actions)
    queue = [(0, next(order), 0, 8 * 60, start)]
    while queue:
        _, _, cost, clock, state = heapq.heappop(queue)
        if state["rank"]:
            return cost
        for _, at, minutes, hours, needs, adds in actions:
            if any(state[stat] < least for stat, least in needs.items()):
                continue
            journey = MINUTES[state["place"]][at]
            begins = max(clock + journey, hours[0] * 60) if hours else clock + journey
            if hours and begins >= hours[1] * 60:
                continue
            after = state | {"place": at}
            for stat, amount in adds.items():
                after[stat] = min(after[stat] + amount, MOST[stat])
            total, key = cost + journey + minutes, tuple(after.values())
            if total < best.get(key, float("inf")):
                best[key] = total
                rest = 0 if after["rank"] else shortest
                heapq.heappush(queue, (total + rest, next(order), total, begins + minutes, after))
    return None


def digging(size):
    dig = {"step": "only", "roles": {"spot": "places"}}
    dig["goal"] = {"at": "spot", "effects": "holes += 1"}
    return yaml.safe_dump(
        {
            "map": {"key": {".": "floor"}, "rows": ["." * size] * size},
            "facts": {"holes": 0},
            "characters": ["Ann"],
            "actions": {"find gold": {"base": 1, "goal": {"achieve": "holes >= 2"}}, "dig": dig},
        }
    )


def timed(work):
    start = time.process_time()
    return work(), time.process_time() - start


def lived(loaded, **length):
    simulation = Simulation(loaded)
    simulation.run(**length)
    return simulation


def main(size=100):
    lived(world(1), days=1)  # imports
    loaded = world(size)
    day, seconds = timed(lambda: lived(loaded, days=1))
    done = sum(event.event == "achieved" for event in day.events)
    print(f"{size} characters live a day, and {done} finish their errand: {seconds:.2f} s")

    size = min(size, 3 * len(MINUTES))  # each start once, since the rival is slow
    loaded = world(size)
    first, ours = timed(lambda: lived(loaded, seconds=1))
    costs = [first.why(name, 0).chosen.plan.cost for name in loaded.characters]
    print(f"{size} first decisions, plans and all: {ours:.2f} s")
    for label, actions in ("every action", ERRAND + PASTIMES), ("only the six that help", ERRAND):
        found, theirs = timed(lambda given=actions: [plain_a_star(*p, given) for p in cast(size)])
        assert found == costs
        print(f"plain A*, given {label}: {theirs:.2f} s, or {theirs / ours:.2f} times as long")

    near, far = [("depot 1", "airport 1")] * 2, [("depot 2", "depot 1")] * 2
    problems = {
        "seven blocks": blocks(["EGBAFCD"], ["AGDBCFE"]),
        "six parcels": parcels(*near, *far, *[("depot 1", "depot 1")] * 2),
        "a map of 45 × 45": digging(45),
        "a map of 100 × 100": digging(100),
    }
    for name, text in problems.items():
        loaded = loads(text)
        planned, seconds = timed(lambda given=loaded: lived(given, seconds=1))
        print(f"{name}: {len(planned.events[0].details['steps'])} steps in {seconds:.2f} s")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
