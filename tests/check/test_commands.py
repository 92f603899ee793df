"""`storyday check`, `why --not` and `show`, as a writer calls them."""

import json
import re

import pytest

from agents import Simulation, loads
from agents.loading.shipped import shipped_worlds

WORLD = """\
title: Inn
facts: {loaves: 0}
motives:
  hunger: {start: 0.2, range: 0..1, drift: 0.02}
characters: {Al: }
actions:
  work: {base: 0.6, goal: {takes: 1 h, effects: loaves += 1}}
  eat:
    means: loaves > 2
    motives: {hunger: 0.8}
    goal: {effects: [hunger = 0, loaves -= 1]}
"""


@pytest.fixture
def write(tmp_path):
    def to_file(text):
        (path := tmp_path / "inn.yaml").write_text(text, encoding="utf-8")
        return path

    return to_file


@pytest.mark.parametrize("name", shipped_worlds())
def test_shipped_worlds_pass_strict(storyday, name):
    result = storyday("check", name, "--strict", "--format", "json")
    assert (result.status, json.loads(result.out)) == (0, {"problems": [], "complete": True})


def test_warnings_fail_only_when_strict(storyday, write):
    path = write(WORLD + "  fly: {locked: yes}\n")
    lenient, strict = storyday("check", path), storyday("check", path, "--strict")
    assert (lenient.status, strict.status, lenient.out) == (0, 1, "1 warning.\n")
    assert lenient.err.startswith(f"{path}:12:3: warning: no one starts with `fly`")
    assert "[never-gained]" in lenient.err


def test_loading_errors_in_json(storyday, write):
    path = write(WORLD.replace("loaves > 2", "loavs > 2").replace("base", "bass"))
    result = storyday("check", path, "--format", "json")
    problems = json.loads(result.out)["problems"]
    assert (result.status, result.err) == (1, "")
    assert [(p["severity"], p["line"]) for p in problems] == [("error", 7), ("error", 9)]


def test_why_not_over_the_whole_run(storyday, write):
    result = storyday("why", write(WORLD), "al", "--not", "EAT", "--format", "json")
    answer = json.loads(result.out)
    assert answer["run"]["blocked_by"] == {"`loaves > 2`": 3}
    assert (answer["run"]["lost_to"], answer["run"]["chosen"]) == ({"work": 21}, 0)
    # Hunger is highest at the last decision: 0.2 + 23 × 0.02, where 0.6 / 0.8 is needed.
    assert (answer["t"], answer["chosen"]["action"]) == (23 * 3600, "work")
    hunger = answer["not"]["changes"][0]
    assert (hunger["current"], hunger["threshold"]) == pytest.approx((0.66, 0.75))
    assert hunger["drift_seconds"] == 4.5 * 3600


def test_why_not_at_a_time(storyday, write):
    result = storyday("why", write(WORLD), "Al", "--at", "07:30", "--not", "eat")
    assert "✗ needs loaves > 2; loaves is 1 (line 9)" in result.out
    assert "could come of work, by Al: loaves += 1 (line 7)" in result.out


def test_causes(storyday, write):
    asked = "why", write(WORLD), "Al", "--at", "day 2 10:00", "--causes"
    graph = json.loads(storyday(*asked, "--format", "json").out)["causes"]
    assert "decision" in {edge["to"] for edge in graph["edges"]}
    assert storyday(*asked).out.startswith(storyday(*asked[:-1]).out + "\n")


@pytest.mark.parametrize(
    "arguments",
    [
        ("why", "Al", "--not", "eet"),
        ("why", "Al", "--role", "x=Al"),
        ("why", "Al", "--not", "eat", "--role", "Al"),
        ("why", "Al", "--not", "eat", "--at", "07:00", "--days", "2"),
        ("check", "--days", "-1"),
        ("show", "eet"),
    ],
)
def test_wrong_calls(storyday, write, arguments):
    result = storyday(arguments[0], write(WORLD), *arguments[1:])
    assert (result.status, result.out) == (2, "")
    assert result.err.startswith("error: ")


def test_show_has_triplets_formulas_and_weights(storyday, write):
    out = storyday("show", write(WORLD)).out
    assert re.search(r"eat +loaves > 2 +hunger × 0.8 +takes 30 min", out)
    assert re.search(r"action +base +hunger\n.*\nwork +0.6\neat +0 +0.8\n", out)
    assert "work" not in storyday("show", write(WORLD), "eat").out


def test_a_formula_keeps_its_meaning(storyday, write):
    path = write(
        WORLD
        + """  sulk:
    base: 1 - loaves
    motives: {hunger: {weight: 1 - loaves, curve: quadratic}}
    considerations: {late: hour > 20}
  fast: {motives: {hunger: -2}}"""
    )
    actions = json.loads(storyday("show", path, "--format", "json").out)["actions"]
    assert [action["formula"] for action in actions[2:]] == [
        "(1 - loaves + (hunger → quadratic) × (1 - loaves)) × [late]",
        "−hunger × 2",
    ]


def test_the_graph_has_only_the_edges_that_help(storyday, write):
    out = storyday("show", write(WORLD), "--format", "dot").out
    assert [line.strip() for line in out.splitlines() if "->" in line] == [
        'n0 -> n1 [label="loaves += 1"];'
    ]


def test_a_writers_words_stay_words(storyday, write):
    path = write(WORLD.replace("  work:", """  '[/] say "hi"\\ <b>&lt;':"""))
    assert '[/] say "hi"\\ <b>&lt;' in storyday("show", path).out
    dot = storyday("show", path, "--format", "dot").out
    assert r'n0 [label="[/] say \"hi\"\\ <b>&amp;lt;", shape=box];' in dot
    mermaid = storyday("show", path, "--format", "mermaid").out
    assert 'n0["#91;#47;#93; say #34;hi#34;#92; #60;b#62;#38;lt#59;"]' in mermaid


def test_why_not_counts_refusals_and_shows_the_first(storyday, write):
    ball = write("""
        characters: [Al, Bo]
        actions:
          wait: {base: 0.2, goal: {takes: 6 h}}
          dance: {who: Al, roles: {p: people here}, base: 1, goal: {joins: {p: {base: 0.1}}}}
    """)
    told = storyday("why", ball, "Al", "--not", "dance").out
    assert "then refused 4 times\n    4  by Bo" in told
    assert "day 1 06:00  Bo refused Al’s invitation: dance." in told
    assert "would have won" not in told
    run = json.loads(storyday("why", ball, "Al", "--not", "dance", "--format", "json").out)["run"]
    assert (run["chosen"], run["refused"], run["refused_by"]) == (4, 4, {"Bo": 4})


def test_a_whole_run_counts_what_a_player_chose_and_not_what_would_have_won(storyday, tmp_path):
    (tmp_path / "cat.yaml").write_text(
        "characters: [Cat]\n"
        "actions: {nap: {base: 2, goal: {takes: 1 h}}, eat: {goal: {takes: 1 h}}}"
    )
    answers = [{"at": "day 1 06:00", "who": "Cat", "action": "eat"}]
    take = tmp_path / "t.take.json"
    take.write_text(json.dumps({"format": 1, "world": "cat.yaml", "answers": answers}))
    for action, chosen, lost_to in ("eat", 1, {"nap": 2}), ("nap", 2, {"eat": 1}):
        done = storyday("why", take, "Cat", "--not", action, "--days", 0.125, "--format", "json")
        found = json.loads(done.out)["run"]
        assert (found["chosen"], found["lost_to"]) == (chosen, lost_to)


def test_a_guest_who_carries_on_does_so_for_their_own_reasons():
    world = loads(
        "motives: {pride: 0.9, joy: 0.8}\ncharacters: [Ann, Bob]\nchoice: {rethink: 10 min}\n"
        "actions:\n"
        "  dance:\n"
        "    {who: Ann, roles: {p: people}, means: pride > 0, motives: {pride: 1},\n"
        "     goal: {takes: 1 h, joins: {p: {motives: {joy: 1}}}}}\n"
        "  sit: {base: 0.1}\n"
    )
    simulation = Simulation(world)
    assert simulation.why("Bob", "06:30").kind == "rethink"
    graph = simulation.causes("Bob", "06:30")
    assert [graph.nodes[n]["text"] for n in graph.predecessors("decision")] == ["Bob’s joy is 0.8"]
