from concurrent.futures import ThreadPoolExecutor

import pytest

from agents import RunError, UsageError, WorldError, loads, sweep, tune
from tests.tuning.worlds import LEAP, SONG, VAULT


def changes(text, **keywords):
    found = tune(loads(text), **keywords)
    assert found.reached
    return {change.name: change.new for change in found.changes}


def test_it_takes_the_least_change_in_proportion():
    # 0.8 → 0.45 is 44%; a weight of 1.7 would be 70%, and so would a start of 0.85.
    assert changes(SONG, want="sang") == {"sit.base": 0.45}


@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ("sing", {"sing.joy.weight": 1.7}),
        (["joy"], {"sing.joy.weight": 1.7}),
        ("SIT", {"sit.base": 0.45}),
    ],
)
def test_only(only, expected):
    found = changes(
        SONG.replace("start: 0.5, range: 0..1", "start: 0.5, range: 0..0.6"), want="sang", only=only
    )
    assert found == expected


def test_only_a_character_leaves_the_others_alone():
    text = SONG.replace("[Ann]", "{Ann: {motives: {joy: 0.4}}, Bob: {motives: {joy: 0.7}}}")
    assert changes(text, want="sang", only="Ann") == {"Ann.joy.start": 0.81}


def test_the_start_of_what_the_wish_reads_is_left_alone():
    text = SONG.replace("range: 0..1", "range: 0..1, drift: 0.01")
    # 0.5 + 24 h × 0.017 is the first to pass 0.9.
    assert changes(text, want="Ann.joy > 0.9") == {"joy.drift": 0.017}


def test_the_proof_allows_for_every_value_of_a_numeral():
    text = SONG.replace("range: 0..1", "range: 0..1, drift: 0.01")
    # As written, joy never falls. 0.5 − 24 h × 0.013 is the first below 0.2.
    assert changes(text, want="Ann.joy < 0.2") == {"joy.drift": -0.013}


def test_two_edits_where_one_will_not_do():
    keywords = {"want": "opened", "only": ["fetch", "unlock"]}
    assert changes(VAULT, **keywords) == {"fetch.base": 1.1, "unlock.base": 1.1}
    found = tune(loads(VAULT), most=1, runs=200, **keywords)
    assert (found.reached, found.changes, found.after) == (False, (), 0)
    assert found.wishes[0].why_not.hindrances[0].causes[0].name == "unlock"


def test_a_story_and_an_avoid():
    assert changes(SONG, want="Encore") == {"sit.base": 0.45}
    assert changes(SONG.replace("0.8", "0.4"), avoid="encore", only="sit") == {"sit.base": 0.5}


def test_several_wishes_leave_a_window():
    text = SONG.replace("range: 0..1", "range: 0..9, drift: 0.01")
    # She decides at 0, 6, 12 and 18 h, with joy 0.5, 0.56, 0.62 and 0.68.
    found = changes(text, want="Ann.doing is sing", avoid="sang", only="sing")
    assert found == {"sing.joy.weight": 1.2}


def test_a_count_stays_whole():
    text = SONG.replace("flown: no", "coins: 2").replace(
        "sing: {", "sing: {base: 9, means: coins > 3.2, "
    )
    assert changes(text, want="sang") == {"coins.start": 4}


def test_what_else_changes():
    found = tune(loads(SONG), want="sang")
    assert {(e.name, e.before, e.after) for e in found.side_effects} == {
        ("encore", 0, 1),
        ("sit", 4, 0),
        ("sing", 0, 4),
    }


def test_a_wish_that_holds_or_cannot_is_answered_at_once():
    held = tune(loads(SONG), avoid="sang")
    assert (held.reached, held.changes, held.runs) == (True, (), 1)
    for wish in {"want": "sang and flown"}, {"want": "Ann.joy > 1"}, {"avoid": "not paid"}:
        found = tune(loads(SONG), **wish)
        assert not found.reached
        assert found.wishes[0].impossible
        assert found.runs <= 3
    assert tune(loads(SONG), want="sang and flown").wishes[0].impossible == "`flown` can never hold"


@pytest.fixture(scope="module")
def leap():
    return tune(loads(LEAP), want="leapt", runs=600)


def test_with_chance_the_share_is_that_of_a_sweep_on_unseen_seeds(leap):
    (change,) = leap.changes
    assert change.name == "wait.base"
    assert 0.05 <= change.new <= 0.2  # the true share is 1 − base
    for setup, share in ((), leap.before), (leap.setup, leap.after):
        swept = sweep(loads(LEAP), ask="leapt", seed=leap.seeds[0], seeds=60, setup=setup)
        assert swept.cases[0].asks[0].share == share
    assert leap.reached
    assert leap.runs <= 600


def test_any_workers_give_the_same(leap):
    assert tune(loads(LEAP), want="leapt", runs=600, jobs=2).to_json() == leap.to_json()
    with ThreadPoolExecutor(3) as executor:
        found = tune(loads(LEAP), want="leapt", runs=600, executor=executor)
    assert found.to_json() == leap.to_json()


@pytest.mark.parametrize("runs", [10, 23, 60, 150])
def test_it_keeps_to_its_runs(runs):
    told = []
    wishes = {"want": "leapt", "avoid": "Ann.doing is leap"}
    found = tune(loads(LEAP), runs=runs, progress=lambda done, of: told.append(done), **wishes)
    assert not found.reached
    assert max(told) <= found.runs <= runs


def test_ctrl_c_keeps_the_best_so_far():
    def stop(changes, share):
        raise KeyboardInterrupt

    found = tune(loads(SONG), want="sang", on_better=stop)
    assert (found.stopped, found.reached, found.after) == ("interrupted", False, None)
    assert sweep(loads(SONG), ask="sang", setup=found.setup).cases[0].asks[0].count == 1
    with pytest.raises(UsageError, match="nothing to apply"):
        found.apply()


def test_an_edit_that_leads_to_a_fault_is_no_answer():
    text = SONG.replace("effects: sang = yes", "effects: [sang = yes, joy = 1 / (hour - hour)]")
    assert not tune(loads(text), want="sang", runs=100).reached
    with pytest.raises(RunError, match="division by zero"):
        tune(loads(text), want="sang", setup="sit.base = 0")


@pytest.mark.parametrize(
    ("keywords", "words"),
    [
        ({"want": ()}, "no wish"),
        ({"share": 80}, "80% is 0.8"),
        ({"most": 0}, "at least one"),
        ({"runs": 0}, "number of runs"),
        ({"days": 0}, "number of days"),
        ({"only": "sign"}, "Did you mean `sing`"),
        ({"want": "encor"}, "Did you mean `encore`"),
    ],
)
def test_a_wrong_call(keywords, words):
    with pytest.raises((UsageError, WorldError), match=words):
        tune(loads(SONG), **{"want": "sang"} | keywords)


def test_a_wish_may_ask_who_saw_any_action():
    watched = SONG.replace("[Ann]", "{Ann: , Bob: {actions: [sit]}}")
    assert changes(watched, want="Bob.saw(Ann, sing) > 0") == {"sit.base": 0.45}
