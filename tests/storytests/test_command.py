import json

import pytest

TESTS = """\
world: inn.yaml
tests:
  Ann waits: {who: Ann, chooses: wait}
  Ann eats: {who: Ann, chooses: eat}
"""


@pytest.fixture(autouse=True)
def tests(folder):
    (folder / "inn.test.yaml").write_text(TESTS)


@pytest.mark.parametrize("paths", [[], ["."], ["inn"], ["inn.yaml"], ["inn.test.yaml", "."]])
def test_a_folder_a_world_or_a_file_runs_each_test_once(storyday, paths):
    done = storyday("test", *paths)
    assert done.status == 1
    assert "✓ Ann waits" in done.out
    assert "inn.test.yaml:4:33: error: Ann should choose eat, but chose wait" in done.out
    assert done.out.endswith("1 passed, 1 failed.\n")


def test_only(storyday):
    assert storyday("test", "--only", "WAITS").status == 0
    assert storyday("test", "--only", "sleeps").status == 2


def test_json(storyday):
    report = json.loads(storyday("test", "--format", "json").out)
    assert (report["passed"], report["failed"], report["problems"]) == (1, 1, [])
    (failure,) = report["tests"][1]["failures"]
    assert (failure["line"], failure["decision"]["chosen"]["action"]) == (4, "wait")


def test_a_faulty_file_fails_the_run_and_the_others_still_run(storyday, folder):
    (folder / "a.test.yaml").write_text("world: inn.yaml\ntests: {x: {who: Ann}}")
    done = storyday("test", "--only", "waits")
    assert (done.status, done.out.splitlines()[-1]) == (1, "1 passed, 1 error.")
    assert done.err.startswith("a.test.yaml:2:9: error:")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("empty", "no story tests"),
        ("coin", "They belong in coin.test.yaml"),
        ("in.test.yaml", "Did you mean `inn.test.yaml`?"),
        ("x" * 500, "no such file"),
    ],
)
def test_finding_nothing_is_not_passing(storyday, folder, path, words):
    (folder / "empty").mkdir()
    done = storyday("test", path)
    assert done.status == 1
    assert words in done.err


def test_hidden_folders_and_virtual_environments_are_passed_over(storyday, folder):
    for name in ".git", "env":
        (folder / name).mkdir()
        (folder / name / "a.test.yaml").write_text("not: ours")
    (folder / "env/pyvenv.cfg").touch()
    assert storyday("test", "--only", "waits").status == 0


def test_a_test_file_may_have_any_name_if_it_is_named(storyday, folder):
    (folder / "checks.yaml").write_text(TESTS)
    assert "1 passed, 1 failed" in storyday("test", "checks.yaml").out


def test_jobs_make_no_difference(storyday, written):
    path = written("seeds: 30\nnever: heads", "coin.yaml")
    assert storyday("test", path, "--jobs", 1) == storyday("test", path, "--jobs", 3)


def test_warnings_are_shown_once_and_fail_nothing(storyday, folder):
    (folder / "inn.test.yaml").write_bytes(b"# caf\xe9\n" + TESTS.encode())
    done = storyday("test", "--only", "waits")
    assert (done.status, done.err.count("warning:")) == (0, 1)
