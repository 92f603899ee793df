from textwrap import dedent, indent

import pytest

from agents.storytests import load_tests, run_test

INN = """\
facts: {bread: 1, heads: no}
motives:
  hunger: {start: 0.2, range: 0..1, drift: 0.1}
places: [hall, kitchen]
paths: {hall: {kitchen: 30 min}}
characters:
  Ann:
  Bob: {actions: [wait]}
  Cy: {actions: [wait]}
actions:
  eat:
    means: [bread > 0, hunger > 0.45]
    motives: {hunger: 1.3}
    goal:
      at: kitchen
      takes: 1 h
      costs: bread -= 1
      effects: [hunger -= 0.5, gain nap, lose greet]
  greet:
    roles: {friend: people here}
    base: if friend is Cy then 0.2 else 0.1
  wait: {base: 0.3, goal: {takes: 1 h}}
  nap: {locked: yes, base: 0.1}
"""
COIN = """\
facts: {heads: no}
characters: [Ann]
actions:
  toss:
    goal: {takes: 20 h, effects: heads = chance(0.5)}
"""


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "inn.yaml").write_text(INN)
    (tmp_path / "coin.yaml").write_text(COIN)
    return tmp_path


@pytest.fixture
def written(folder):
    """Writes a file with one test, whose keys start on line 4."""

    def write(keys, world="inn.yaml"):
        if "\n" in world:
            (folder / "own.yaml").write_text(dedent(world), encoding="utf-8")
            world = "own.yaml"
        body = indent(dedent(keys).strip("\n"), "    ")
        (folder / "a.test.yaml").write_text(f"world: {world}\ntests:\n  it:\n{body}\n", "utf-8")
        return "a.test.yaml"

    return write


@pytest.fixture
def result(written):
    return lambda *arguments: run_test(load_tests(written(*arguments))[0])
