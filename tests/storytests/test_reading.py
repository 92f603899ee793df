import pytest

from agents import WorldError
from agents.storytests import load_tests


def errors(path):
    with pytest.raises(WorldError) as caught:
        load_tests(path)
    return caught.value.problems


@pytest.mark.parametrize(
    ("keys", "line", "column", "words"),
    [
        ("who: Ann", 3, 3, "expects nothing"),
        ("who: Ann\ncan: []", 3, 3, "expects nothing"),
        ("days: 3\nnever: []", 3, 3, "expects nothing"),
        ("who: Ann\ncan: eat\nthen:", 6, 5, "could never fail"),
        ("chooses: eat", 3, 3, "whose turn"),
        ("who: Ann\nchoses: eat", 5, 5, "Did you mean `chooses`?"),
        ("who: Anne\nchooses: eat", 4, 10, "Did you mean `Ann`?"),
        ("who: Ann\ncannot: [wait, eatt]", 5, 20, "Did you mean `eat`?"),
        ("who: Ann\ncannot: greet (Bobb)", 5, 13, "Did you mean `Bob`?"),
        ("who: Ann\ncannot: greet (hall)", 5, 13, "not a character"),
        ("who: Ann\ncannot: eat (Bob)", 5, 13, "has no roles"),
        ("who: Ann\ncannot: greet (Bob", 5, 13, "no closing bracket"),
        ("who: Ann\nchooses: [eat, wait]", 5, 14, "one action"),
        ("who: Ann\nscores: {eat: high}", 5, 19, "expected a number"),
        ("who: Ann\nscores: {eat: nan}", 5, 19, "expected a number"),
        ("who: Ann\nthen: bread > 0 and hungr > 0", 5, 25, "Did you mean `hunger`?"),
        ("who: Ann\nthen: bread + 1", 5, 11, "yes or no"),
        ("who: Ann\ncan: eat\ngiven: bred = 1", 6, 12, "Did you mean `bread`?"),
        ("who: Ann\ncan: eat\ngiven: Ann must eat", 6, 12, "decision at"),
        ("who: Ann\ncan: eat\nat: 25:00", 6, 9, "no such time"),
        ("who: Ann\ncan: eat\nat: day 1 05:00", 6, 9, "before the story starts"),
        ("who: Ann\ncan: eat\nchannel: voice", 6, 14, "no channel"),
        ("who: Ann\ncan: eat\nseeds: 5", 6, 12, "goes with `eventually`"),
        ("who: Ann\ncan: eat\nat: 08:00\ndecision at: 09:00", 6, 9, "skips the story"),
        ("who: Ann\ncan: eat\nwhat if: {at: 09:00, seed: 1}", 6, 14, "goes with `decision at`"),
        ("never: heads\nat: 08:00", 5, 9, "is for one turn"),
        ("never: heads\nwhat if: {at: 09:00}", 5, 14, "needs `at`, and"),
        ("never: chance(0.5)", 4, 12, "chance"),
        ("never: heads\nshare: 0", 5, 12, "more than 0"),
        ("never: heads\nshare: 90", 5, 12, "`90%`"),
        ("never: heads\nseeds: 0", 5, 12, "from 1 to"),
        ("never: heads\nseeds: 2.5", 5, 12, "whole number"),
        ("never: heads\nseeds: 1e99", 5, 12, "from 1 to"),
        ("never: heads\ndays: 0", 5, 11, "more than 0"),
        ("never: heads\nnever: bread > 1", 5, 5, "given twice"),
    ],
)
def test_one_slip_gives_one_error_at_its_place(written, keys, line, column, words):
    (problem,) = errors(written(keys))
    assert (problem.position.line, problem.position.column) == (line, column)
    assert words in str(problem)


def test_all_errors_come_at_once(written):
    found = errors(written("who: Anne\ncan: eet\nthen: bred > 0\nat: never"))
    assert [problem.position.line for problem in found] == [4, 5, 6, 7]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("world: inn.yaml\ntests:\n", "has no tests"),
        ("tests: {a: {never: heads}}", "which world"),
        ("world: in.yaml\ntests: {a: {never: heads}}", "Did you mean `inn.yaml`?"),
        ("format: 2\nworld: inn.yaml\nchecks: {}", "Upgrade"),
        ("world: inn.yaml\ntests:\n  a: {never: heads}\n  A: {never: heads}", "given twice"),
        ("world: inn.yaml\ntests:\n  a:\n", "expects nothing"),
    ],
)
def test_faulty_files(folder, text, words):
    (folder / "a.test.yaml").write_text(text)
    (problem,) = errors("a.test.yaml")
    assert words in str(problem)


def test_the_world_is_found_from_the_test_file(folder):
    (folder / "deep").mkdir()
    (folder / "deep/a.test.yaml").write_text("format: 1\nworld: ../inn\ntests: {a: {never: heads}}")
    assert "Cy" in load_tests("deep/a.test.yaml")[0].world.characters


def test_a_faulty_world_is_reported_in_its_own_file(written):
    (problem,) = errors(written("chooses: a", "characters: [Ann]\nactions:\n  a: {base: oops}\n"))
    assert (problem.position.file, problem.position.line) == ("own.yaml", 3)


def test_a_games_functions_reach_the_world(written):
    path = written("chooses: a", "characters: [Ann]\nactions:\n  a: {means: sees(me)}\n")
    assert len(load_tests(path, functions={"sees": lambda who: True})) == 1
