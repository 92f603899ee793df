"""A town to measure with: 40 actions, every fourth aimed at one of the nine others in the ward."""

import random
from dataclasses import dataclass

from agents import from_dict

MOTIVES = ("hunger", "rest", "company", "fun", "duty", "greed", "love", "fear")
STATS = ("stamina", "money", "cheer")
WARD = 10


@dataclass
class Deed:
    name: str
    minutes: int
    needs: tuple  # a stat, and what it must be above
    hours: tuple
    weights: list  # (motive, weight); if aimed, the last motive is the other's
    relief: float  # taken from the first motive
    cost: tuple  # a stat, and what is taken from it; if aimed, the other's
    aimed: tuple | None  # a stat of the other's, and what it must be above


@dataclass
class Town:
    deeds: list
    rates: dict
    people: list


def design(size, seed=1):
    luck = random.Random(seed)

    def between(low, high):
        return round(luck.uniform(low, high), 3)

    def deed(number):
        lead = MOTIVES[number % len(MOTIVES)]
        lesser = luck.sample([motive for motive in MOTIVES if motive != lead], 2)
        opens = luck.randint(0, 12)
        return Deed(
            name=f"deed{number}",
            minutes=luck.randint(15, 120),
            needs=(luck.choice(STATS), between(0.05, 0.4)),
            hours=(opens, min(24, opens + luck.randint(8, 16))) if number % 3 else (0, 24),
            weights=[(lead, between(0.8, 1.5)), *((m, between(-0.4, 0.5)) for m in lesser)],
            relief=between(0.3, 0.7),
            cost=(luck.choice(STATS), between(0.1, 0.3)),
            aimed=(luck.choice(STATS), between(0.1, 0.6)) if number % 4 == 3 else None,
        )

    deeds = [deed(number) for number in range(40)]
    rates = {name: between(0.03, 0.09) for name in MOTIVES + STATS}
    return Town(deeds, rates, [{name: between(0, 1) for name in rates} for _ in range(size)])


def as_mapping(town):
    sections = {"motives": MOTIVES, "stats": STATS}
    return {
        "start": "Monday 00:00",
        **{
            section: {name: {"range": "0..1", "drift": town.rates[name]} for name in names}
            for section, names in sections.items()
        },
        "places": [f"ward{number}" for number in range(-(-len(town.people) // WARD))],
        "characters": {
            f"p{number}": {
                "place": f"ward{number // WARD}",
                **{section: {n: values[n] for n in names} for section, names in sections.items()},
            }
            for number, values in enumerate(town.people)
        },
        "actions": {deed.name: _action(deed) for deed in town.deeds},
    }


def as_world(town):
    return from_dict(as_mapping(town))


def _action(deed):
    whose = "other." if deed.aimed else ""
    effects = [f"{deed.weights[0][0]} -= {deed.relief}", "{}{} -= {}".format(whose, *deed.cost)]
    action = {
        "means": ["{} > {}".format(*deed.needs), "{} <= hour < {}".format(*deed.hours)],
        "motives": dict(deed.weights[:2] if deed.aimed else deed.weights),
        "goal": {"takes": f"{deed.minutes} min", "effects": effects},
    }
    if deed.aimed:
        action["roles"] = {"other": "people here"}
        action["means"].append("other.{} > {}".format(*deed.aimed))
        action["base"] = "other.{} * {}".format(*deed.weights[2])
    return action
