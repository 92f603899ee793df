"""`as before`, in the lists of an including file."""

import pytest

from agents import Simulation, WorldError, load, loads

BASE = """
facts: {gold: 0}
characters:
  Ann: {tags: [tall, dark]}
actions:
  dig:
    means: gold < 99
    goal:
      effects:
        - gold += 1
        - gold *= 3
      text: Ann digs, and digs.
"""


@pytest.fixture
def including(tmp_path):
    def read(text, **others):
        for name, each in {"base": BASE, "world": text, **others}.items():
            (tmp_path / f"{name}.yaml").write_text(each)
        return load(tmp_path / "world.yaml")

    return lambda text, of="base.yaml", **others: read(f"include: [{of}]\n{text}", **others)


def effects(*lines):
    return f"actions: {{dig: {{goal: {{effects: [{', '.join(lines)}]}}}}}}"


def gold(world):
    simulation = Simulation(world)
    simulation.run(until=1801)
    return simulation.state.value("gold")


def test_it_stands_where_it_is_put(including):
    assert gold(including(effects("as before", "gold += 2"))) == 5
    assert gold(including(effects("gold += 2", "As Before"))) == 9
    assert gold(including(effects("as before"))) == 3


def test_one_value_counts_as_a_list_and_any_list_will_do(including):
    world = including(
        "characters: [as before, Ben]\n"
        "actions: {dig: {means: [as before, day > 0], goal: {text: [as before, Ann delves.]}}}"
    )
    dig = world.actions["dig"]
    assert [means.span.text for means in dig.means] == ["gold < 99", "day > 0"]
    assert dig.goal.text.variants == (("Ann digs, and digs.",), ("Ann delves.",))
    assert ([*world.characters], world.warnings) == (["Ann", "Ben"], ())
    tagged = including("characters: {Ann: {tags: [as before, shy]}}")
    assert tagged.characters["Ann"].tags == ("tall", "dark", "shy")


def test_each_file_of_a_chain_adds_to_the_last(including):
    middle = "include: base.yaml\n" + effects("as before", "gold += 2")
    assert gold(including(effects("as before", "gold *= 2"), "middle.yaml", middle=middle)) == 10


def test_it_does_not_choose_between_files_that_disagree(including):
    with pytest.raises(WorldError, match="two included files disagree"):
        including(effects("as before"), "base.yaml, other.yaml", other=effects("gold = 7"))


@pytest.mark.parametrize(
    ("text", "column"),
    [
        ("actions: {dig: {hours: [as before]}}", 25),
        ("actions: {nap: {means: [as before]}}", 25),
        (effects("as before", "as before"), 45),
        ("places: [as before, inn]", 10),
    ],
)
def test_with_nothing_included_it_is_an_error(including, text, column):
    with pytest.raises(WorldError, match="stands for an included list") as caught:
        including(text)
    assert [(p.position.line, p.position.column) for p in caught.value.problems] == [(2, column)]


def test_quotes_or_a_name_of_the_worlds_own_keep_the_words(including):
    world = including('actions: {dig: {goal: {text: ["as before"]}}}')
    assert world.actions["dig"].goal.text.variants == (("as before",),)
    world = loads("facts: {as before: yes}\ncharacters: A\nactions: {go: {means: [as before]}}")
    assert len(world.actions["go"].means) == 1
