import json
import random

import pytest

from agents import Simulation, UsageError, WorldError, check, loads, sweep
from agents.engine.compile.code import Code
from agents.model.parameters import parameters, typed
from agents.tools.sweep.varying import open_to
from agents.tools.tuning.numerals import tunable
from agents.tools.tuning.patching import Patch, patched
from agents.tools.tuning.scoring import settings
from tests.generate import generated

INN = """\
facts: {gold: 3}
motives:
  thirst: {start: 0.25, range: 0..1, drift: 0.125}
relations: {trust: 0.5}
places:
  bar: {facts: {kegs: 2}}
types:
  sailor: {motives: {thirst: {drift: 0.25}}}
characters:
  Ann: {motives: {thirst: 0.5}, relations: {trust: {Bob: 0.75}}}
  Bob: {like: sailor}
  Cy: {like: sailor}
actions:
  sit: {base: 0.75 - 0.125 * today(sit), goal: {takes: 1 h}}
  drink:
    roles: {friend: people}
    motives: {thirst: 1}
    goal: {takes: 1 h, joins: {friend: {base: 2, motives: {trust(asker): -1}}}}
"""


def test_every_numeral_has_a_name():
    found = {each.name: each.value for each in loads(INN).derived(parameters).values()}
    assert found == {
        "sit.base(1)": 0.75,
        "sit.base(2)": 0.125,
        "drink.base": 0,
        "drink.thirst.weight": 1,
        "drink.friend.base": 2,
        "drink.friend.trust(asker).weight": -1,
        "thirst.drift": 0.125,
        "sailor.thirst.drift": 0.25,
        "gold.start": 3,
        "thirst.start": 0.25,
        "trust.start": 0.5,
        "bar.kegs.start": 2,
        "Ann.thirst.start": 0.5,
        "Ann.trust(Bob).start": 0.75,
    }


@pytest.mark.parametrize(
    ("line", "values"),
    [
        ("thirst.start = 0", {"Ann.thirst": 0.625, "Bob.thirst": 0.25, "Cy.thirst": 0.25}),
        ("thirst.drift = -0.25", {"Ann.thirst": 0.25, "Bob.thirst": 0.5}),
        ("Sailor.Thirst.Drift=0", {"Ann.thirst": 0.625, "Bob.thirst": 0.25, "Cy.thirst": 0.25}),
        ("trust.start = 1", {"Ann.trust(Bob)": 0.75, "Ann.trust(Cy)": 1, "Bob.trust(Ann)": 1}),
        ("Ann.trust(Bob).start = 0", {"Ann.trust(Bob)": 0, "Ann.trust(Cy)": 0.5}),
        ("bar.kegs.start = 7", {"bar.kegs": 7}),
    ],
)
def test_a_setting_reaches_those_who_take_the_numeral(line, values):
    state = Simulation(loads(INN), setup=line).state_at("07:00")
    assert {name: state.value(name) for name in values} == pytest.approx(values)


def test_effects_come_after_parameters_and_the_last_value_wins():
    setup = ["gold += 1", "gold.start = 9", "gold.start = 5"]
    assert Simulation(loads(INN), setup=setup).state.value("gold") == 6


def test_why_and_check_see_the_new_number_and_the_world_is_left_alone():
    world = loads(INN)
    chosen = Simulation(world, setup="drink.thirst.weight = 4").why("Ann").chosen
    assert (chosen.action, chosen.terms[0].weight, chosen.score) == ("drink", 4, 2)
    assert Simulation(world).why("Ann").chosen.action == "sit"
    plain = loads("characters: [Ann]\nactions: {sit: {base: 1}, hum: {base: 0.5}}")
    assert ["`hum`" in each.message for each in check(plain)] == [True]
    assert ["`sit` can never" in each.message for each in check(plain, setup=["hum.base = 2"])] == [
        True
    ]


def test_a_worlds_own_name_wins():
    text = "stats: {base: 0}\ncharacters: [sit]\nactions: {sit: {base: 1}}"
    simulation = Simulation(loads(text), setup="sit.base = 5")
    assert (simulation.state.value("sit.base"), simulation.why("sit").chosen.score) == (5, 1)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("sit.base = 1", r"`sit.base\(1\)` for its 0.75"),
        ("drink.thirts.weight = 1", "Did you mean `drink.thirst.weight`"),
        ("drink.base += 1", "with `=` and a plain number"),
        ("drink.base = gold", "with `=` and a plain number"),
        ("drink.base = 1e999", "with `=` and a plain number"),
        ("thirst.start = 2", "outside the range of `thirst`"),
    ],
)
def test_a_bad_setting(line, words):
    with pytest.raises(WorldError, match=words):
        Simulation(loads(INN), setup=line)


def test_a_parameter_cannot_change_in_mid_story():
    with pytest.raises(WorldError, match="before the story starts"):
        Simulation(loads(INN)).apply("drink.base = 1")


@pytest.mark.parametrize("seed", range(4))
def test_set_or_varied_it_is_the_story_of_the_edited_file(seed):
    (world, end), luck = generated(seed, seed % 2 == 1), random.Random(seed)
    numerals = luck.sample(tunable(world, [], [], []), 12)
    edit = [(each, each.moved(luck.choice((-3, -0.5, 0.5, 3)))) for each in numerals]
    text = patched(world.source, [Patch(n.position, n.text, typed(value)) for n, value in edit])
    setup = settings(edit)
    expected = Simulation(loads(text)).run(until=end // 2)
    assert expected != Simulation(world).run(until=end // 2)
    assert Simulation(world, setup=setup).run(until=end // 2) == expected
    assert Simulation(open_to(world, setup), setup=setup).run(until=end // 2) == expected


def test_trying_more_values_compiles_no_more(monkeypatch):
    compiled, template = [], Code.template
    monkeypatch.setattr(Code, "template", lambda code: compiled.append(code) or template(code))
    counts = []
    for values in "0, 1", "0..1 by 0.1":
        compiled.clear()
        sweep(loads(INN), vary=[f"drink.base = {values}", "thirst.drift = 0, 0.5"])
        counts.append(len(compiled))
    assert counts[0] == counts[1] > 0


def test_several_things_are_varied_together():
    world = loads(
        "motives: {joy: 0.5}\ncharacters: [Al]\nactions: {a: {base: 1}, b: {motives: {joy: 1}}}"
    )
    vary = ["b.joy.weight = 1, 3", "Al.joy = 0.25, 0.5"]
    found = sweep(world, ask="Al.doing is b", vary=vary, days=0.1)
    assert found.varied == "b.joy.weight, Al.joy"
    assert [(case.value, case.asks[0].count) for case in found.cases] == [
        ("1, 0.25", 0),
        ("1, 0.5", 0),
        ("3, 0.25", 0),
        ("3, 0.5", 1),
    ]
    with pytest.raises(UsageError, match="varied twice"):
        sweep(world, vary=["a.base = 1", "A.base = 2"])
    with pytest.raises(UsageError, match="10,201 combinations"):
        sweep(world, vary=["a.base = 0..1 by 0.01", "b.base = 0..1 by 0.01"])


def test_a_take_keeps_a_setting_and_outlives_its_action(storyday, tmp_path):
    (tmp_path / "inn.yaml").write_text(INN)
    take = tmp_path / "thirsty.take.json"
    take.write_text(json.dumps({"format": 1, "world": "inn.yaml", "setup": ["drink.base = 5"]}))
    assert "Ann chose: drink" in storyday("why", take, "Ann").out
    (tmp_path / "inn.yaml").write_text(INN.replace("drink:", "sup:"))
    done = storyday("why", take, "Ann")
    assert (done.status, "no longer applies" in done.err) == (0, True)


def test_a_lived_story_test_can_be_given_one(storyday, tmp_path):
    (tmp_path / "inn.yaml").write_text(INN)
    (tmp_path / "inn.test.yaml").write_text("""
world: inn.yaml
tests:
  lived: {given: sit.base(1) = 5, who: Ann, decision at: 06:00, scores: {sit: 5}}
  swept: {given: sit.base(1) = 5, who: Ann, scores: {sit: 5}, never: doing is drink}
""")
    done = storyday("test", tmp_path, "--jobs", 1)
    assert (done.status, done.err) == (0, ""), done.out


def test_weights_read_beliefs_whether_set_or_varied_and_a_believed_start_is_no_parameter():
    world = loads("""
    facts: {gold: 2}
    beliefs: {gold: {assumed: 1}}
    characters: [Ann]
    actions: {dig: {base: 0.5 * gold}}
    """)
    assert list(world.derived(parameters)) == ["dig.base(1)"]
    for each in world, open_to(world, ["dig.base(1) = 3"]):
        assert Simulation(each, setup="dig.base(1) = 3").why("Ann").chosen.score == 3
