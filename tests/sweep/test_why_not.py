import json

from agents import Simulation, loads, sweep
from tests.sweep.worlds import COIN
from tests.tuning.worlds import LEAP, SONG, VAULT


def why_not(text, ask, **keywords):
    return sweep(loads(text), ask=ask, **keywords).cases[0].asks[0].why_not


def chain(found):
    return [(depth, each.name) for top in found.hindrances for depth, each in top.walk()]


def test_it_follows_the_chain_to_the_decision_that_was_lost():
    found = why_not(VAULT, "opened")
    assert chain(found) == [(0, "opened"), (1, "unlock"), (2, "has key"), (3, "fetch")]
    *_, (_, last) = found.hindrances[0].walk()
    assert "Ann prefers “sit”, by 1 to 0.2" in last.message
    assert (last.position.line, last.t, last.who) == (5, 0, "Ann")


def test_it_says_which_part_fails_and_when_parts_never_meet():
    assert why_not(SONG, "Ann.doing is sit and sang").parts == {"Ann.doing is sit": 1, "sang": 0}
    brief = "time in 03:00..03:01"  # between two instants
    assert why_not(SONG, f"{brief} and hour > 4").parts == {brief: 1, "hour > 4": 1}


def test_a_part_that_relies_on_another_does_not_fault():
    text = SONG + "stats: {crush: nobody}"
    found = why_not(text, "Ann.crush is not nobody and Ann.crush.joy > 0")
    assert list(found.parts.values()) == [0, 0]


def test_the_nearest_seed_is_the_one_with_the_smallest_margin():
    world = loads(LEAP)
    nerves = [Simulation(world, seed).state_at(0).value("Ann.nerve") for seed in range(12)]
    found = why_not(LEAP.replace("0.6", "1"), "leapt", seeds=12)
    assert (found.of, found.seed) == (12, nerves.index(max(nerves)))


def test_the_nearest_moment_of_a_drifting_value_is_before_it_is_reset():
    text = """
    motives: {hunger: {drift: 0.125}}
    characters: [Ann]
    actions: {eat: {goal: {takes: 4 h, effects: hunger = 0}}}
    """
    found = why_not(text, "Ann.hunger > 0.75")
    assert (found.t, "Ann.hunger is 0.5" in found.hindrances[0].message) == (4 * 3600, True)


def test_a_refusal_a_lock_and_an_event_are_followed():
    text = """
    facts: {wed: no, ring: no, luck: 0}
    characters: [Ann, Bob]
    events: {gift: {when: luck > 2, effects: Ann gains shop}}
    actions:
      shop: {locked: yes, base: 2, goal: {effects: ring = yes}}
      propose:
        who: Ann
        roles: {love: people}
        base: 1
        goal: {joins: {love: {means: ring}}, effects: wed = yes}
    """
    found = why_not(text, "wed", days=0.1)
    assert [name for _, name in chain(found)] == [
        "wed",
        "propose",
        "ring",
        "shop",
        "gift",
        "luck > 2",
    ]
    messages = [each.message for _, each in found.hindrances[0].walk()]
    assert "Bob refuses: needs ring" in messages[1]
    assert messages[-1].endswith("luck is 0; no action or event brings it about")


def test_only_what_is_rare_is_explained():
    assert why_not(COIN, "heads", seeds=20) is None
    assert why_not(COIN, "heads", seeds=20, vary="odds = 0, 1") is None


def test_the_report_and_its_json(storyday, tmp_path):
    (tmp_path / "vault.yaml").write_text(VAULT)
    arguments = "sweep", tmp_path / "vault.yaml", "--ask", "opened and hour > 7", "--jobs", 1
    out = storyday(*arguments).out
    assert ["opened", "never", "holds"] in [line.split() for line in out.splitlines()]
    assert "by 1 to 0.2 (line 5)" in out
    (ask,) = json.loads(storyday(*arguments, "--format", "json").out)["cases"][0]["asks"]
    assert ask["why_not"]["hindrances"][0]["causes"][0]["name"] == "unlock"


def test_a_step_leads_to_the_objective_that_would_take_it():
    text = """
    facts: {opened: no}
    characters: [Ann]
    actions:
      sit: {base: 0.5}
      get rich: {base: 0.25, goal: {achieve: opened}}
      unlock: {step: only, goal: {effects: opened = yes}}
    """
    found = why_not(text, "opened", days=0.1)
    assert chain(found) == [(0, "opened"), (1, "unlock"), (2, "get rich")]
    assert "by 0.5 to 0.25" in found.hindrances[0].causes[0].causes[0].message


FEUD = """
stats: {alive: yes}
characters: [Tom, Bandit]
actions:
  feud: {who: Bandit, base: 1, means: day > 5, goal: {achieve: not Tom.alive}}
  attack: {step: only, roles: {foe: people}, goal: {effects: foe.alive = no}}
"""


def test_what_is_done_to_someone_is_asked_of_the_others():
    *_, (_, last) = why_not(FEUD, "not Tom.alive").hindrances[0].walk()
    assert (last.name, last.who) == ("feud", "Bandit")
    assert "Bandit cannot do it: needs day > 5" in last.message


def test_what_someone_does_to_themselves_is_asked_of_them():
    text = FEUD.replace("step: only,", "means: day > 5,").replace("foe.alive =", "alive =")
    (attack,) = why_not(text, "not Tom.alive").hindrances[0].causes
    assert attack.message.startswith("“attack” is never done by Tom.")
