"""What each trait of the kit `temperaments` changes in its bearer's week, over 20 seeds.

Ada lives the same weeks with no trait, and with each one. She has a secret to tell and a grudge on
each side, so that every trait has something to work on.
"""

from __future__ import annotations

from collections import Counter

from agents import Simulation, from_dict
from agents.model.world import World

SEEDS = 20
#: A change of fewer times a week than this is not listed.
NOTICEABLE = 0.5


def household(*traits: str) -> World:
    ada = {"traits": list(traits), "relations": {"grudge": {"Ben": 0.4}}}
    cy = {"relations": {"grudge": {"Ada": 0.4}}}
    return from_dict(
        {
            "include": ["temperaments"],
            "places": {"cottage": {"tags": "home"}, "inn": {"tags": ["food", "social"]}},
            "paths": {"cottage": {"inn": "10 min"}},
            "secrets": {"the will": {"known by": "Ada"}},
            "characters": {"Ada": ada, "Ben": None, "Cy": cy, "Dot": None},
        }
    )


def week(world: World, seeds: int = SEEDS) -> dict[str, float]:
    """How often Ada does each thing, or joins in it."""
    done = Counter(
        event.action
        for seed in range(seeds)
        for event in Simulation(world, seed).run(days=7)
        if (event.who, event.event) == ("Ada", "start") and event.action != "pass the time"
    )
    return {action: times / seeds for action, times in done.items() if action}


def main() -> None:
    plain = household()
    usual = week(plain)
    print(f"{'trait':13} {'changed':>7}   times a week, without it and with it")
    for trait in plain.vocabulary.traits:
        own = week(household(trait))
        pairs = {name: (usual.get(name, 0), own.get(name, 0)) for name in usual | own}
        sizes = {name: abs(after - before) for name, (before, after) in pairs.items()}
        largest = sorted(sizes, key=sizes.__getitem__, reverse=True)[:4]
        changes = (
            f"{name} {pairs[name][0]:.1f} → {pairs[name][1]:.1f}"
            for name in largest
            if sizes[name] >= NOTICEABLE
        )
        print(f"{trait:13} {sum(sizes.values()):7.1f}   {', '.join(changes)}")


if __name__ == "__main__":
    main()
