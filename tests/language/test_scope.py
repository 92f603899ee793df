"""A name that a world declares, or a host passes in, wins over a built-in. A kit keeps its own.

The words come from the language's own tables, so a new one is tried with no edit here.
"""

import pytest

from agents import Simulation, WorldError, from_dict, loads
from agents.clock import NAMED_TIMES, WEEKDAYS
from agents.language import calls, checker, comparisons, lexer, symbols
from agents.language.narrator import Pronouns
from agents.loading import keys
from agents.loading.shipped import shipped_kits
from tests.loading.worlds import story

BUILT_IN = {
    *calls.BUILT_IN,
    *calls.TEXT_FUNCTIONS,
    *lexer.FIRST_VERBS,
    *lexer.LATER_VERBS,
    *symbols.COLLECTIONS,
    *symbols.CLOCK_WORDS,
    *NAMED_TIMES,
    *Pronouns._fields,
    *(name for properties in checker.PROPERTIES.values() for name in properties),
    *(word for _, word in comparisons.CONDITIONS),
    *("name", "say", "find out", "end story", "about", "that", "to", "for", "refused"),
}
KEYS = {key for name, table in keys.TABLES.items() if name != "phrases" for key in table}
WORDS = sorted((BUILT_IN | KEYS) - symbols.KEYWORDS)
PLAIN = "zyx"


def world_of(action, functions=None, **sections):
    cast = {"characters": ["Ann", "Bo"], "facts": {"total": 0}}
    actions = {"try it": action} | sections.pop("actions", {})
    return from_dict(cast | sections | {"actions": actions}, functions=functions)


def doing(base, effect, text, **more):
    return {"base": base, "goal": {"effects": effect, "text": text, "takes": "1 h"}, **more}


def as_fact(word):
    action = doing(f"1 + min({word}, 9)", f"{word} += max({word}, 1)", f"${{{word}}}")
    return world_of(action, facts={word: 2})


def as_stat(word):
    action = doing(f"{word} + Bo.{word}", f"Bo.{word} += {word}", f"${{{word}}} ${{Bo.{word}}}")
    return world_of(action, stats={word: 2})


def as_relation(word):
    action = doing(f"{word}(Bo) + Ann.{word}(me)", f"{word}(Bo) += 1", f"${{{word}(Bo)}}")
    return world_of(action, relations={word: 2})


def as_action(word):
    effects = [f"lose {word}", f"Bo gains {word} for 1 h", f"total += today({word})"]
    action = doing(f"1 + times({word})", effects, "$total")
    return world_of(action, actions={word: doing(1.5, [], "done")})


def as_role(word):
    effects = [f"{word}.mood += 1", f"{word} rethinks"]
    action = doing(f"{word}.mood", effects, f"${{{word}}}", roles={word: "people"})
    return world_of(action, stats={"mood": 1})


def as_character(word):
    effects = [f"{word}.mood += 1", f"{word} gains try it"]
    action = doing(f"if me is {word} then 2 else {word}.mood", effects, f"${{{word}.mood}}")
    return world_of(action, characters=["Ann", word], stats={"mood": 1})


def as_function(word):
    action = doing(f"{word}(1,2)", f"total += {word}(total, 1)", f"${{{word}(total)}}")
    return world_of(action, functions={word: lambda *numbers: 1 + sum(numbers)})


def outline(world):
    """What happens, with the writer's own texts, but none of the names."""
    events = Simulation(world).run(until="09:00")
    return [(e.t, e.event, e.score, e.is_written and e.text) for e in events]


@pytest.mark.parametrize(
    "declare", [as_fact, as_stat, as_relation, as_action, as_role, as_character, as_function]
)
def test_a_built_in_word_serves_as_a_name_as_any_other_does(declare):
    expected = outline(declare(PLAIN))
    assert any(score for _, _, score, _ in expected)
    assert [word for word in WORDS if outline(declare(word)) != expected] == []


@pytest.mark.parametrize("section", ["facts", "stats", "motives", "relations"])
def test_a_key_serves_as_a_name_below_an_empty_entry(section):
    for word in sorted(KEYS - symbols.KEYWORDS - keys.RESERVED - {"idle"}):
        world = loads(f"{section}:\n  first:\n  {word}: 2\ncharacters: A\nactions: go")
        assert (word in world.vocabulary.variables, world.warnings) == (True, ())


@pytest.mark.parametrize("word", sorted(keys.PROSE))
def test_a_name_is_not_prose_for_being_spelt_as_a_key_of_prose(word):
    world = loads(f"facts:\n  {word}: “Ann”\ncharacters: Ann\nactions: go")
    assert Simulation(world).state.value(word) == "Ann"


def with_kits(functions=None, **sections):
    world = {
        "include": [kit for kit in shipped_kits() if kit != "households"],  # `society` replaces it
        "characters": {name: {"place": "mill"} for name in ("Ann", "Bo", "Cy")},
        "actions": {"gossip": {"base": 1}},
        "places": {"inn": {"tags": ["social", "food"]}, "mill": {"tags": ["work"]}},
        "secrets": {"the debt": {"known by": "Ann"}},
    }
    for section, names in sections.items():
        world[section] = world.get(section, {}) | names
    return from_dict(world, functions=functions)


@pytest.mark.parametrize("section", ["facts", "stats", "relations", "actions", "things", "host"])
def test_a_kit_keeps_the_built_in(section):
    plain = with_kits()
    words = BUILT_IN - symbols.KEYWORDS - {*plain.vocabulary.variables, *plain.actions}
    entry = {"actions": {"locked": True}, "things": None}.get(section, 1)
    if section == "host":
        world = with_kits(functions=dict.fromkeys(words, lambda *_: 1))
    else:
        world = with_kits(**{section: dict.fromkeys(sorted(words), entry)})
    expected = story(plain, days=2)
    assert any(action == "gossip" for _, _, _, action, *_ in expected)
    assert story(world, days=2) == expected


def test_a_kit_keeps_its_roles_beside_things_of_the_same_names():
    world = with_kits(things=dict.fromkeys(["friend", "reader", "bride"]))
    assert story(world, days=1) == story(with_kits(), days=1)


def test_a_world_has_its_own_meaning_beside_the_kit():
    state = Simulation(with_kits(relations={"told": 7})).state
    assert state.value("Ann.told(Bo)") == 7


def test_the_reserved_words_are_those_of_the_release():
    """To reserve one more would take a name from some world."""
    released = """if then else or and not is in where time hour day weekday nobody nowhere nothing
        me place doing here travel until people people_here places things things_here secrets"""
    assert {word.replace("_", " ") for word in released.split()} == symbols.KEYWORDS
    assert {"start", "range", "drift", "one of", "weight", "curve"} == keys.RESERVED
    for word in (*symbols.KEYWORDS, *symbols.TRUTHS, *WEEKDAYS):
        with pytest.raises(WorldError, match="is a keyword"):
            as_fact(word)
