"""What the safety check, inertia and commitment do to the mage in `worlds/skirmish.yaml`."""

from __future__ import annotations

import re
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import NamedTuple

from agents import Simulation, World, loads

WORLD = Path(__file__).parent.parent / "worlds" / "skirmish.yaml"
SEEDS = 40
CHECKS = ("exposure", "recent hurt")
#: Each is used for both inertia and commitment. No score in the world is above 1.
BONUSES = {"none": 0.0, "a little": 0.1, "too much": 1.0}


class Fight(NamedTuple):
    switches: int
    wasted_refills: int
    potions: int
    seconds: int
    survived: bool


def skirmish(bonus: float) -> World:
    """The shipped world, with the mage's inertia and commitment both set to ``bonus``."""
    text = WORLD.read_text(encoding="utf-8")
    text, count = re.subn(r"(?m)^( +(?:inertia|commitment): )[\d.]+", rf"\g<1>{bonus}", text)
    if count != 2:
        raise ValueError(f"expected one `inertia` and one `commitment` in {WORLD}")
    return loads(text, name=WORLD.name)


def fight(world: World, check: str, seed: int) -> Fight:
    simulation = Simulation(world, seed, setup=f"safety check = {check}")
    events = simulation.run(days=1)
    own = [event for event in events if event.who == "Maren"]
    # Falling interrupts her too, but that is no change of mind.
    dropped = [event for event in own if "would rather" in event.details.get("reason", "")]
    begun = [event.action for event in dropped if "stopped_at" not in event.details]
    return Fight(
        switches=len(dropped),
        wasted_refills=begun.count("refill the staff"),
        potions=sum((event.event, event.action) == ("finish", "drink a potion") for event in own),
        seconds=events[-1].t,
        survived=simulation.state.value("Maren.health > 0"),
    )


def table() -> Iterator[str]:
    """In Markdown: the means for one fight, and how many fights she lived through."""
    yield (
        "| Safety check | Inertia and commitment | Switches | Wasted refills | Potions drunk "
        "| Seconds | Survived |"
    )
    yield "|---|---|--:|--:|--:|--:|--:|"
    worlds = {f"{name} ({bonus:g})": skirmish(bonus) for name, bonus in BONUSES.items()}
    for check in CHECKS:
        for setting, world in worlds.items():
            fights = [fight(world, check, seed) for seed in range(SEEDS)]
            switches, wasted, potions, seconds, _ = map(mean, zip(*fights, strict=True))
            yield (
                f"| {check} | {setting} | {switches:.1f} | {wasted:.2f} | {potions:.2f} "
                f"| {seconds:.0f} | {sum(each.survived for each in fights)} of {SEEDS} |"
            )


def main() -> None:
    print(*table(), sep="\n")


if __name__ == "__main__":
    main()
