import json

import pytest
import yaml
from jsonschema import Draft7Validator

from agents.loading import keys
from agents.loading.schema import schema
from agents.loading.shipped import shipped_worlds
from tests.loading.test_fuzz import WORLD
from tests.loading.worlds import HEAD, in_action, in_goal, problems

SCHEMA = schema()


def is_valid(text):
    return Draft7Validator(SCHEMA).is_valid(yaml.safe_load(text))


def test_it_has_exactly_the_loaders_keys_each_described():
    Draft7Validator.check_schema(SCHEMA)
    shapes = {"world": SCHEMA} | {k: v for k, v in SCHEMA["definitions"].items() if k != "effect"}
    assert {name: set(shape["properties"]) for name, shape in shapes.items()} == {
        name: set(table) for name, table in keys.TABLES.items()
    }
    assert all(key["description"] for s in shapes.values() for key in s["properties"].values())


@pytest.mark.parametrize("name", shipped_worlds())
def test_shipped_worlds_are_valid(name):
    assert is_valid(shipped_worlds()[name].read_text(encoding="utf-8"))


@pytest.mark.parametrize(
    ("text", "sound"),
    [
        (WORLD.replace("(Saturday, Sunday)", "(Sunday)"), True),
        ("Characters: [Ida, Tom]\nACTIONS: {wait: {Goal: {Stop_When: no, takes: 5}}}", True),
        (f"format: 2\n{HEAD}", False),
        (in_action("motivs: {thirst: 1}"), False),
        (in_action("takes: 1 h"), False),
        (in_action("base: [1, 2]"), False),
        (in_goal("effects: [{if: door open, than: coins = 1}]"), False),
        (HEAD.replace("drift", "drfit"), False),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_it_agrees_with_the_loader(text, sound):
    assert is_valid(text) == (problems(text) == ()) == sound


def test_the_command_prints_it(storyday):
    assert json.loads(storyday("schema").out) == SCHEMA
