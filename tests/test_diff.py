import json

import pytest

from tests.sweep.worlds import COIN, heads

#: Hunger is 0.1 an hour. She naps until it passes the nap's base.
CAT = """\
motives:
  hunger: {start: 0, range: 0..1, drift: 0.1}
characters: [Cat]
actions:
  nap: {base: 0.45, goal: {takes: 1 h, text: $name naps.}}
  eat: {motives: {hunger: 1}, goal: {takes: 1 h, effects: hunger = 0}}
"""
DANCE = """\
characters: [Ann, Bob]
actions:
  dance:
    who: Ann
    roles: {partner: people}
    base: 1
    goal: {takes: 1 h, joins: {partner: {base: 0.6}}}
  sit: {base: 0.5, goal: {takes: 1 h}}
"""


@pytest.fixture
def diff(storyday, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(old, new, *arguments, as_json=True):
        (tmp_path / "a.yaml").write_text(old, encoding="utf-8")
        (tmp_path / "b.yaml").write_text(new, encoding="utf-8")
        format = "json" if as_json else "text"
        done = storyday("diff", "a.yaml", "b.yaml", "--jobs", 1, "--format", format, *arguments)
        return json.loads(done.out) if as_json else done

    return call


def test_it_finds_the_first_decision_that_goes_another_way(diff):
    found = diff(CAT, CAT.replace("0.45", "0.25"), "--days", 0.5)
    assert (found["parts_at"], found["time"], found["who"]) == (3 * 3600, "day 1 09:00", "Cat")
    assert [found[side]["decision"]["chosen"]["action"] for side in ("old", "new")] == [
        "nap",
        "eat",
    ]
    # Five naps to a meal, twice; against three naps to a meal, three times.
    assert {(row["action"], row["old"], row["new"]) for row in found["hours"]} == {
        ("nap", 10, 9),
        ("eat", 2, 3),
    }


def test_the_report_shows_what_differs_in_the_working(diff):
    done = diff(CAT, CAT.replace("0.45", "0.25"), as_json=False)
    rows = [line.split() for line in done.out.splitlines()]
    assert (done.status, rows[0]) == (0, ["They", "part", "at", "day", "1", "09:00."])
    assert ["nap", "▸", "0.45", "0.25"] in rows
    assert ["base", "0.45", "base", "0.25"] in rows
    assert "hunger 0.3 ×" not in done.out


def test_wording_and_a_margin_that_changes_no_choice_are_no_parting(diff):
    found = diff(CAT, CAT.replace("naps", "dozes").replace("0.45", "0.42"))
    assert (found["parts_at"], found["reworded_at"], found["hours"]) == (None, 0, [])


def test_they_may_part_after_the_days_asked_about(diff):
    assert diff(CAT, CAT.replace("0.45", "0.25"), "--days", 0.125)["parts_at"] is None


def test_where_a_guest_answers_otherwise_that_is_the_decision_shown(diff):
    found = diff(DANCE, DANCE.replace("0.6", "0.4"))
    old, new = found["old"]["decision"], found["new"]["decision"]
    assert (old["who"], old["accepted"], new["accepted"]) == ("Bob", True, False)


def test_a_longer_action_parts_them_with_no_decision(diff):
    found = diff(CAT, CAT.replace("takes: 1 h, text", "takes: 2 h, text"))
    assert (found["parts_at"], found["new"]["decision"], found["new"]["event"]["t"]) == (
        3600,
        None,
        7200,
    )


@pytest.mark.parametrize(
    "other",
    [DANCE, "start: 07:00\n" + CAT, CAT + "events: {stop: {at: 06:00, effects: end story}}"],
)
def test_drafts_with_little_in_common_part_at_once(diff, other):
    for pair in (CAT, other), (other, CAT):
        assert diff(*pair)["parts_at"] == 0
        assert diff(*pair, as_json=False).status == 0


def test_the_odds(diff):
    found = diff(COIN, COIN.replace("start: 0.5", "start: 1"), "--seeds", 20, "--ask", "heads")
    for (row,) in found["asks"], found["stories"]:
        assert (row["old"]["count"], row["new"]["count"]) == (len(heads(range(20))), 20)


def test_a_take_parts_from_its_world_when_its_what_if_tells(diff, storyday, tmp_path):
    diff(CAT, CAT)
    what_if = {"at": "day 1 06:30", "effect": "Cat.hunger = 1"}
    take = {"format": 1, "world": "a.yaml", "interventions": [what_if]}
    (tmp_path / "fed.take.json").write_text(json.dumps(take))
    done = storyday("diff", "a.yaml", "fed.take.json", "--format", "json", "--jobs", 1)
    assert json.loads(done.out)["parts_at"] == 3600


def test_a_fault_is_reported_with_the_parting(diff):
    done = diff(CAT, CAT.replace("hunger = 0}", "hunger = 1 / (hour - hour)}"), as_json=False)
    assert done.status == 1
    assert "They part at day 1 12:00" in done.out
    assert "b.yaml:6:" in done.err


def test_a_players_answers_count_in_the_hours_too(diff, storyday, tmp_path):
    diff(CAT, CAT)
    answers = [{"at": "day 1 06:00", "who": "Cat", "action": "eat"}]
    (tmp_path / "t.take.json").write_text(
        json.dumps({"format": 1, "world": "a.yaml", "answers": answers})
    )
    done = storyday(
        "diff", "a.yaml", "t.take.json", "--days", 0.125, "--format", "json", "--jobs", 1
    )
    found = json.loads(done.out)
    assert (found["parts_at"], {row["action"]: row["new"] for row in found["hours"]}) == (
        0,
        {"nap": 2, "eat": 1},
    )


#: Ben is the thief. Ann, who naps until 07:00, then accuses whoever she thinks it is.
THEFT = """\
facts: {thief: Ben}
beliefs: {thief: {assumed: Cy}}
characters: [Ann, Ben, Cy]
actions:
  nap: {base: 0.1, goal: {takes: 1 h}}
  accuse: {who: Ann, hours: 07:00-08:00, roles: {suspect: people}, means: thief is suspect, base: 1}
"""


def words(done):
    return [" ".join(line.split()) for line in done.out.splitlines()]


def test_it_says_who_believes_otherwise_and_which_entry_changed(diff):
    wiser = THEFT.replace("assumed: Cy", "assumed: Cy, known by: Ann")
    lines = words(diff(THEFT, wiser, as_json=False))
    at = lines.index("What Ann believes about thief")
    assert lines[at + 1 : at + 3] == [
        "a.yaml Ann believes thief is Cy (in truth Ben; assumed).",
        "b.yaml Ann has it right.",
    ]
    assert lines[at + 4 : at + 7] == [
        "Under `beliefs`, thief: known by",
        "a.yaml nobody",
        "b.yaml Ann",
    ]
    found = diff(THEFT, wiser)
    assert found["beliefs"] == [
        {"entry": "thief", "key": "known by", "old": "nobody", "new": "Ann"}
    ]
    assert [(m["who"], m["old"]["value"], m["new"]) for m in found["mistakes"]] == [
        ("Ann", "Cy", None)
    ]


def test_an_entry_that_only_one_draft_has(diff):
    found = diff(THEFT.replace("beliefs: {thief: {assumed: Cy}}", ""), THEFT)
    assert found["beliefs"] == [{"entry": "thief", "key": "listed", "old": "no", "new": "yes"}]
    assert [(m["old"], m["new"]["value"]) for m in found["mistakes"]] == [(None, "Cy")]


def test_a_different_word_parts_them_when_it_is_taken(diff):
    told = THEFT + "events: {word: {at: 06:30, effects: Cy tells Ann that thief = Ben}}"
    assert words(diff(told, told.replace("thief = Ben", "thief = nobody"), as_json=False))[:3] == [
        "They part at day 1 06:30.",
        "a.yaml Ann takes Cy’s word that thief is Ben",
        "b.yaml Ann takes Cy’s word that thief is nobody",
    ]


def test_a_belief_that_breaks_off_an_action_is_shown_with_no_decision(diff):
    world = THEFT.replace("takes: 1 h", "takes: 1 h, stop when: thief is Ben and time >= 06:30")
    found = diff(world, world.replace("assumed: Cy", "assumed: Cy, known by: Ann"))
    assert (found["parts_at"], [m["matter"] for m in found["mistakes"]]) == (1800, ["thief"])


def test_one_objective_with_another_first_step_is_another_decision(diff):
    world = (
        "facts: {fed: no}\ncharacters: [Cat]\nactions:\n"
        "  dine: {base: 1, goal: {achieve: fed}}\n"
        "  beg: {step: only, goal: {takes: 5 min, effects: fed = yes}}\n"
        "  hunt: {step: only, goal: {takes: 9 min, effects: fed = yes}}\n"
    )
    lines = words(diff(world, world.replace("9 min", "1 min"), as_json=False))
    assert "b.yaml Cat chose: dine, and next hunt." in lines
