"""The table of keys, and the marks on the model's fields, are held to what they describe."""

import re
from dataclasses import fields, is_dataclass
from pathlib import Path

import pytest

from agents import from_dict
from agents.language.tree import Node
from agents.loading import keys
from agents.model.uses import Component

REFERENCE = (Path(__file__).parents[2] / "docs" / "reference.md").read_text(encoding="utf-8")
SECTIONS = {
    "Sections": [keys.WORLD],
    "Values": [{*keys.MOTIVE, *keys.RELATION}],
    "Places": [keys.PLACE],
    "Characters": [keys.CHARACTER],
    "Actions": [keys.ACTION, keys.GOAL],
    "Choice": [keys.CHOICE],
    "Beliefs": [keys.BELIEF],
    "Events": [keys.EVENT, keys.ATTEND],
    "Stories": [keys.STORY, keys.BEAT],
}


@pytest.mark.parametrize("heading", SECTIONS)
def test_the_tables_of_the_reference_have_exactly_these_keys(heading):
    section = REFERENCE.partition(f"\n## {heading}\n")[2].partition("\n#")[0]
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", section, re.MULTILINE):
        first_cells = [row.split("|")[1] for row in table.splitlines()[2:]]
        found.append(set(re.findall(r"`([^`]+)`", "".join(first_cells))))
    assert found == [set(table) for table in SECTIONS[heading]]


#: Where each table stands in the world below.
PATHS = {
    "world": (),
    "belief": ("beliefs", "gold"),
    "relation": ("relations", "trust"),
    "memory": ("memories", "glad"),
    "place": ("places", "inn"),
    "map": ("map",),
    "thing": ("things", "cup"),
    "choice": ("choice",),
    "channel": ("choice", "channels", "body"),
    "character": ("characters", "Ann"),
    "action": ("actions", "sit"),
    "term": ("actions", "sit", "motives", "rest"),
    "goal": ("actions", "sit", "goal"),
    "invitation": ("actions", "sit", "goal", "joins", "Bo"),
    "event": ("events", "bell"),
    "attend": ("events", "fair", "attend"),
    "variant": ("events", "bell", "text"),
}
DEFAULTS = [
    (name, key)
    for name, table in keys.TABLES.items()
    for key in table.values()
    if key.default and name != "phrases"
]


def small_world():
    sit = {"motives": {"rest": {"curve": "linear"}}, "goal": {"joins": {"Bo": {"means": "yes"}}}}
    return {
        "facts": {"gold": 1},
        "motives": {"rest": 0.5},
        "beliefs": {"gold": {}},
        "relations": {"trust": {}},
        "places": {"inn": {}, "mill": {}},
        "map": {"key": {"i": "inn", "m": "mill"}, "rows": ["im"]},
        "things": {"cup": {}},
        "memories": {"glad": {"feelings": {"rest": 0.1}}},
        "choice": {"channels": {"body": {}}},
        "characters": {"Ann": {}, "Bo": {}},
        "actions": {"sit": sit, "get rich": {"goal": {"achieve": "gold > 1"}}},
        "events": {
            "bell": {"at": "07:00", "text": {"text": "It rings."}},
            "fair": {"at": "09:00", "lasts": "1 h", "where": "inn", "attend": {}},
        },
    }


def contents(value):
    """A world's values, without where or how they were typed."""
    skipped = ("span", "position", "last_line", "source", "document", "vocabulary", "routes")
    if is_dataclass(value):
        names = (field.name for field in fields(value) if field.name not in skipped)
        return {name: contents(getattr(value, name)) for name in names}
    if isinstance(value, dict):
        return contents(list(value.items()))
    if isinstance(value, list | tuple):
        return [contents(item) for item in value]
    return value


@pytest.mark.parametrize(("table", "key"), DEFAULTS, ids=[f"{t}.{k.name}" for t, k in DEFAULTS])
def test_writing_a_default_changes_nothing(table, key):
    part = written = small_world()
    path = PATHS[table]
    if (table, key.name) == ("goal", "within"):
        path = ("actions", "get rich", "goal")
    for name in path:
        part = part[name]
    part[key.name] = key.default
    assert contents(from_dict(written)) == contents(from_dict(small_world()))


def test_every_field_that_holds_an_expression_says_what_it_is_for():
    """Or it would be missed by `roots`, and never read as believed."""
    components = Component.__subclasses__()
    unmarked = set()
    holders = ("Expr", *(kind.__name__ for kind in (*components, *kinds_of(Node))))
    for component in components:
        for field in fields(component):
            if set(re.findall(r"\w+", field.type)) & {*holders} and "use" not in field.metadata:
                unmarked.add(f"{component.__name__}.{field.name}")
    assert unmarked == {"Action.implied", "Term.motive"}  # each repeats what another field has


def kinds_of(base):
    return [kind for each in base.__subclasses__() for kind in (each, *kinds_of(each))]


def test_a_crowd_still_shares_what_is_read_as_believed():
    crowd = {"characters": {"imp": {"count": 2, "personality": {"sit": "gold"}}}, "actions": "sit"}
    first, second = from_dict(small_world() | crowd).characters.values()
    assert first.personality == second.personality != ()


def test_roots_come_in_the_order_that_warnings_and_saves_go_by():
    texts = {"text": "t", "thought": "th", "while": "3 > 0", "stop when": "2 > 0", "takes": "5"}
    goal = {**texts, "at": "inn", "effects": "gold = 1", "interrupted": {"text": "i"}}
    sit = {"goal": goal, "effort": "7", "considerations": {"c": "0.5"}, "base": "9", "means": "yes"}
    world = from_dict(small_world() | {"actions": {"sit": sit}})
    typed = [root.span.text for root in world.actions["sit"].roots() if root.span.text]
    assert typed == ["yes", "9", "0.5", "inn", "5", "t", "2 > 0", "i", "3 > 0", "th", "7"]
