import pytest

from agents import StorydayError, load, loads
from agents.explaining.why import decisions_at, why
from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from agents.storytests import add_decision_test, load_tests, run_test
from tests.generate import world_text

HOUR = 3600


def add(world="inn.yaml", who="Ann", t=3 * HOUR, **keywords):
    run = Run(load(world), **keywords)
    run.run_until(t + 1)
    return add_decision_test(run, why(run, who, t))


def passes(path):
    return [run_test(test).passed for test in load_tests(path)]


def test_it_gives_only_what_matters(folder):
    assert add().read_text() == (
        "world: inn.yaml\n"
        "tests:\n"
        "  Ann chooses eat on day 1 09:00:\n"
        "    at: day 1 09:00\n"
        "    given:\n"
        "      - Ann.hunger = 0.5\n"
        "    who: Ann\n"
        "    scores:\n"
        "      eat: 0.65\n"
        "      wait: 0.30\n"
        "    chooses: eat\n"
    )


def test_it_fails_once_the_world_no_longer_decides_so(folder):
    path, inn = add(), folder / "inn.yaml"
    assert passes(path) == [True]
    inn.write_text(inn.read_text().replace("hunger: 1.3", "hunger: 0.3"))
    assert passes(path) == [False]


def test_a_decision_that_turns_on_history_is_lived_with_its_what_ifs(folder):
    inn = folder / "inn.yaml"
    inn.write_text(inn.read_text().replace("[bread > 0,", "[times(wait) > 0, bread > 0,"))
    changes = [Intervention(60, "Ann.hunger = 0.9"), Intervention(9 * HOUR, "bread = 7")]
    path = add(t=HOUR, seed=3, setup=["bread = 2"], interventions=changes)
    (test,) = load_tests(path)
    assert (test.seed, test.setup, test.what_if) == (3, ("bread = 2",), (changes[0],))
    assert "chooses: eat" in path.read_text()
    assert passes(path) == [True]


@pytest.mark.parametrize(
    "old",
    [
        b"# mine\nworld: inn.yaml\ntests:\n    a:  # why\n        never: heads\n# the end",
        b"tests:\n  a: {never: heads}\n\nworld: inn.yaml\n",
        b"\xef\xbb\xbfworld: inn.yaml\r\ntests:\r\n  a: {never: heads}\r\n",
        "# cafe\u0301\u00a0\nworld: inn\ntests:\n  a: {never: heads}\n\n\n".encode(),
        b"---\nworld: inn\ntests:\n  a:\n    never: >\n      heads\n...\n",
    ],
)
def test_every_line_already_there_is_kept(folder, old):
    (folder / "inn.test.yaml").write_bytes(old)
    add()
    new = iter(add().read_bytes().split(b"\n"))
    assert all(line in new for line in old.split(b"\n"))  # and in order
    assert passes("inn.test.yaml") == [True] * 3


@pytest.mark.parametrize(
    "old",
    [
        "world: coin.yaml\ntests:\n  a: {never: heads}\n",
        "world: inn.yaml\ntests: {a: {never: heads}}\n",
        "world: inn.yaml\ntests: {\n  a: {never: heads}\n  }\n",
        "world: inn.yaml\ntests: [oops\n",
        "just some notes\n",
    ],
)
def test_a_file_that_cannot_be_added_to_is_left_alone(folder, old):
    (folder / "inn.test.yaml").write_text(old)
    with pytest.raises(StorydayError):
        add()
    assert (folder / "inn.test.yaml").read_text() == old


def test_a_shipped_worlds_test_goes_in_the_current_folder(folder):
    path = add("dark-tower", "Morvath")
    assert path.resolve() == folder.resolve() / "dark-tower.test.yaml"
    assert passes(path) == [True]


def test_a_world_in_no_file_is_refused(folder):
    run = Run(loads((folder / "inn.yaml").read_text()))
    with pytest.raises(StorydayError, match="in no file"):
        add_decision_test(run, why(run, "Ann", 0))


def test_names_that_mean_something_to_yaml(folder):
    (folder / "odd.yaml").write_text(
        'characters: ["#1: [Zoë]"]\nactions: {"null": , "*a": }', "utf-8"
    )
    assert passes(add("odd.yaml", "#1: [Zoë]")) == [True]


def test_an_invitation_and_both_decisions_around_its_refusal(folder):
    (folder / "ball.yaml").write_text(
        "characters: [Ann, Bob]\n"
        "actions:\n"
        "  dance: {who: Ann, roles: {p: people here}, base: 1, goal: {joins: {p: {base: 0.1}}}}\n"
        "  sulk: {base: 0.5}\n"
    )
    run = Run(load("ball.yaml"))
    for decision in (*decisions_at(run, "Ann", 0), decisions_at(run, "Bob", 0)[0]):
        path = add_decision_test(run, decision)
    assert [test.name.removesuffix(" on day 1 06:00") for test in load_tests(path)] == [
        "Ann chooses dance (Bob)",
        "Ann chooses sulk",
        "Bob turns Ann down",
    ]
    assert passes(path) == [True] * 3


@pytest.mark.parametrize("seed", range(1, 7))
def test_any_decision_of_a_generated_world(folder, seed):
    (folder / "any.yaml").write_text(world_text(seed, extras=True), "utf-8")
    run = Run(load("any.yaml"), seed)
    run.run_until(3 * HOUR)
    deciders = [who for who in run.world.characters if run.decision_times(who, "body")][:3]
    for who in deciders:
        add_decision_test(run, why(run, who, run.decision_times(who, "body")[-1]))
    assert passes("any.test.yaml") == [True] * len(deciders)


#: Ann dozes until 07:00. Meanwhile Ben steals unseen, and blames Cy to her.
MANOR = """\
facts: {thief: nobody}
places: [hall, study]
paths: {hall: {study: 1 min}}
things: {key: {place: study}}
beliefs: {thief: {}, key: {}}
characters: {Ann: {place: hall}, Ben: {place: hall}, Cy: {place: study}}
events:
  theft: {at: 06:10, effects: thief = Ben}
  lie: {at: 06:20, effects: Ben tells Ann that thief = Cy}
actions:
  doze: {base: 0.1, goal: {takes: 1 h}}
"""


def drafted(folder, world):
    (folder / "manor.yaml").write_text(world)
    path = add("manor.yaml", t=HOUR)
    assert passes(path) == [True]
    (test,) = load_tests(path)
    assert not test.turn.lived
    return list(test.setup)


def test_a_lie_is_told_again_beside_the_truth(folder):
    accuse = "  accuse: {who: Ann, roles: {suspect: people}, means: thief is suspect, base: 1}\n"
    # She sees the scene being set, so she must forget that first.
    assert drafted(folder, MANOR + accuse) == [
        "thief = Ben",
        "Ann forgets thief",
        "Ben tells Ann that thief = Cy",
    ]


def test_what_she_never_learned_is_given_though_the_scores_would_do_without(folder):
    world = MANOR.replace("06:20", "09:00") + "  shout: {means: thief is not nobody, base: 1}\n"
    assert drafted(folder, world) == ["thief = Ben", "Ann forgets thief"]


def test_a_stale_sighting_is_seen_again(folder):
    moved = "key.place = study, Ann finds out key, key.holder = Cy"
    world = MANOR.replace("{place: study}}\nbeliefs", "{place: nowhere}}\nbeliefs")
    world = world.replace("thief = Ben", f"[{moved}]")
    world += "  fetch: {who: Ann, hours: 07:00-08:00, base: 1, goal: {at: key.place}}\n"
    world += "  beg: {who: Ann, means: key.holder is Cy, base: 2}\n"
    assert drafted(folder, world) == moved.split(", ")


def test_an_option_with_news_in_a_role(folder):
    gossip = "  gossip: {who: Ann, hours: 07:00-08:00, roles: {matter: news}, base: 1}\n"
    drafted(folder, MANOR + gossip)
    assert "chooses: gossip (thief)" in (folder / "manor.test.yaml").read_text()
