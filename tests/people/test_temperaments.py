"""The kit `temperaments`, and the wording of those that it builds on."""

import re
from collections import Counter

import pytest

from agents import Simulation, check, from_dict, loads
from agents.clock import DAY
from agents.history.run import Run
from agents.loading.shipped import kit_named
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import diary_of

FOUR = loads("""
include: [temperaments]
places:
  cottage: {tags: home}
  inn: {tags: [food, social]}
paths:
  cottage: {inn: 10 min}
characters:
  Marguerite: {pronouns: she, tags: [proud], stats: {temper: 3}}
  Osip: {pronouns: he, tags: [shy], stats: {sociability: 0.2, temper: 0.3},
         relations: {attraction: {Bettine: 0.5}}}
  Bettine: {pronouns: she, tags: [kind], stats: {sociability: 2, temper: 0.2}}
  Col: {pronouns: he, tags: [gloomy], stats: {appetite: 3, sociability: 0.6}}
""")
TRAITS = list(FOUR.vocabulary.traits)
MASKED = re.compile(r"(?i)\b(Marguerite|Osip|Bettine|Col|s?he|him|his|her|(him|her)self)\b")


def done(world, seed=0, days=7):
    events = Simulation(world, seed).run(days=days)
    return Counter((event.who, event.action) for event in events if event.event == "start")


def household(*traits, **sections):
    cast = {"Ada": {"traits": list(traits)}, "Ben": None, "Cy": None}
    return from_dict({"include": "temperaments", "characters": cast} | sections)


@pytest.fixture(scope="module")
def usual():
    return done(household())


@pytest.mark.parametrize("seed", range(3))
def test_nine_lines_in_ten_of_a_week_are_different(seed):
    diary = diary_of(Excerpt(Run(FOUR, seed), None, 0, 7 * DAY))
    lines = [MASKED.sub("X", entry.words) for entry in diary]
    assert len(lines) > 150
    assert len(set(lines)) >= 0.9 * len(lines)


@pytest.mark.parametrize("seed", range(3))
def test_the_shy_one_talks_least_and_the_glutton_eats_most(seed):
    counts = done(FOUR, seed)
    talks = {who: counts[who, "talk"] for who in FOUR.characters}
    meals = {who: counts[who, "eat"] + counts[who, "snack"] for who in FOUR.characters}
    assert talks.pop("Osip") < min(talks.values())
    assert meals.pop("Col") > max(meals.values())


@pytest.mark.parametrize(
    ("trait", "action", "most"),
    [("shy", "talk", 0.6), ("frugal", "eat", 0.7), ("idle", "potter", 0)],
)
def test_a_trait_holds_its_bearer_back(trait, action, most, usual):
    assert usual["Ada", action] > 3
    assert done(household(trait))["Ada", action] <= most * usual["Ada", action]


def test_every_trait_has_an_opposite_a_habit_and_lines_of_its_own():
    cast = {f"P{number}": {"traits": [trait]} for number, trait in enumerate(TRAITS)}
    world = from_dict({"include": "temperaments", "characters": cast})
    askers = {}
    for event in Simulation(world).run(days=2):
        if event.event == "start" and "asker" not in event.details:
            askers.setdefault(event.action, set()).add(event.who)
    assert len(TRAITS) == 20
    assert {who for each in askers.values() if len(each) == 1 for who in each} == set(cast)
    source = kit_named("temperaments").read_text(encoding="utf-8")
    for name, trait in world.vocabulary.traits.items():
        assert len(trait.opposites) == 1
        assert len(re.findall(rf"when: \[?(me|friend) is {name}\b", source)) >= 4


def test_a_trait_bears_on_a_writers_action_by_its_tag():
    cast = {"Ada": {"traits": "shy"}, "Ben": None, "Cy": {"traits": "bold"}}
    world = household(characters=cast, actions={"dance": {"tags": "sociable", "base": 10}})
    assert [event.score for event in Simulation(world).run(until="06:01")] == [4, 10, 13]


def test_it_passes_check_with_any_action_left_out():
    assert check(FOUR, days=7) == []
    assert check(household(include=["temperaments", "work"])) == []
    names = list(FOUR.actions)
    for half in names[::2], names[1::2]:
        assert not household(actions=dict.fromkeys(half, False)).actions.keys() & half


@pytest.mark.parametrize("seed", range(3))
def test_no_line_of_the_first_day_has_a_history(seed):
    cast = {name: {"relations": {"attraction": {"Ada": 0.8}}} for name in ("Ben", "Cy", "Dot")}
    cast = {"Ada": {"relations": {"attraction": {"Ben": 0.8}}}} | cast
    world = from_dict({"include": ["daily life", "company", "work"], "characters": cast})
    told = " ".join(event.text or "" for event in Simulation(world, seed).run(until="23:59"))
    history = "days ago|has heard it|how it began|so long|at last, to|last day's|same day|forgotten"
    assert not re.search(history, told)


def test_routine_thins_out_but_a_writers_own_line_does_not():
    def meals(**sections):
        world = from_dict({"include": "daily life", "characters": ["Ada", "Ben"]} | sections)
        events = Simulation(world).run(days=7)
        return [e.text for e in events if (e.event, e.action) == ("start", "eat") and e.text]

    assert len(meals()) == len(set(meals())) < 21
    assert len(meals(actions={"eat": {"goal": {"text": "$Name eats."}}})) == 42
