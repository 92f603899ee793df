"""In any world, a page holds only what its owner has, and all agree on who was with whom."""

import random
import re

import pytest
import yaml

from agents import Simulation, from_dict
from tests.generate import SECRETS, world_text
from tests.minds.agreement import check_company, page

CODES = ["4711", "1729", "6174"]


def talkative(seed):
    """Its texts quote secrets and a code, which some tell and some change. The cast is shuffled."""
    luck, world = random.Random(seed), yaml.safe_load(world_text(seed, minds=True))
    cast = list(world["characters"].items())
    luck.shuffle(cast)
    world["characters"] = dict(cast)
    world["facts"]["code"] = 4711
    world["beliefs"]["code"] = {"assumed": 0, "known by": cast[0][0]}
    world["secrets"] = {
        name: secret | {"text": f"the truth of {name}"} for name, secret in world["secrets"].items()
    }
    quotes = ["It is $code.", "It is ${thinks(code)}.", *(f"So: ${{{name}}}." for name in SECRETS)]
    for name, action in world["actions"].items():
        goal = action["goal"]
        if name != "gossip":
            goal["text"], goal["thought"] = luck.choice(quotes), luck.choice(quotes)
            extras = [f"say {luck.choice(quotes)}", f"tell {luck.choice(cast)[0]} about code"]
            extras += [f"code = {luck.choice(CODES)}"]
            goal["effects"] += luck.sample(extras, luck.randint(0, 2))
            goal["interrupted"]["text"] = luck.choice(quotes)
    world["events"]["omen"]["text"] = "An omen: $code."
    return from_dict(world)


def lived(seed):
    simulation = Simulation(talkative(seed))
    while simulation.state.t < 12 * 3600 and len(simulation.events) < 250:
        simulation.step()
    simulation.run(seconds=1)
    return simulation


def ever_had(world, end):
    """By person: the secrets and codes that they had after any event, or were told in person."""
    simulation = Simulation(world)
    run, had = simulation._run, {who: set() for who in world.characters}

    def note(*_):
        for who, person in run.state.people.items():
            had[who].update(name for name in SECRETS if name in person.beliefs)
            if belief := person.beliefs.get("code"):
                had[who].add(f"{belief.value:g}")
            for teller in person.spoken.get("code", ()):
                if word := run.state.people[teller].beliefs.get("code"):
                    had[who].add(f"{word.value:g}")

    note()
    run.observers.events.append(note)
    simulation.run(until=end)
    return had


@pytest.mark.parametrize("seed", range(6))
def test_a_page_quotes_only_what_its_owner_has(seed):
    simulation = lived(seed)
    had, quoted = ever_had(simulation.world, simulation.state.t), 0
    for who, format in zip(
        had, ["chapter", "markdown", "fountain", "diary", "chapter"], strict=True
    ):
        found = set(re.findall("|".join([*CODES, *SECRETS]), page(simulation, who, format)))
        assert found <= had[who], (who, format)
        quoted += len(found)
    assert quoted


@pytest.mark.parametrize("seed", range(4))
def test_all_agree_on_who_was_with_whom(seed):
    assert check_company(lived(seed))
