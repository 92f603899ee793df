"""Players: what they are asked, and what comes of their answers."""

import copy
import pickle
from textwrap import dedent

import pytest

from agents import Simulation, UsageError
from tests.helpers import names, story, world

INN = """
    facts: {coins: 0}
    motives: {thirst: 0}
    places: [inn, yard]
    paths: {inn: {yard: 5 min}}
    choice: {rethink: 10 min}
    characters: [Ann, Ben]
    actions:
      read: {who: Ann, base: 0.5, goal: {takes: 1 h}}
      dig: {who: Ann, base: 0.2, goal: {at: yard, takes: 1 h, effects: coins += 1}}
      drink: {who: Ann, means: thirst > 0, motives: {thirst: 1}}
      kneel: {who: Ann, step: only, goal: {takes: 1 min}}
      doze: {who: Ben, base: 0.1, goal: {takes: 30 min}}
      dance:
        who: Ben
        base: 1
        roles: {partner: people here}
        hours: 06:30..06:31
        goal: {takes: 2 h, joins: {partner: {base: 0.1}}}
    """


@pytest.fixture
def sim():
    simulation = Simulation(world(INN), players=["ann"])
    simulation.run()
    return simulation


def test_a_run_stops_where_a_player_must_choose_among_what_is_possible(sim):
    ask = sim.question
    assert (ask.kind, ask.who, ask.t, ask.asker) == ("choice", "Ann", 0, None)
    assert names(ask.options) == ["read", "dig", "kneel"]
    assert repr(ask) == "day 1 06:00  What will Ann do?\n  [0] read\n  [1] dig\n  [2] kneel"
    assert (list(sim.run()), sim.step(), sim.state.t) == ([], [], 0)


@pytest.mark.parametrize("reply", [lambda ask: ask.options[1], lambda _: 1, lambda _: "Dig"])
def test_what_a_player_chooses_is_done_and_not_rethought(sim, reply):
    sim.answer(reply(sim.question))
    sim.run()
    assert story(sim, "Ann") == [
        "06:00 Ann travel dig",
        "06:05 Ann start dig",
        "07:05 Ann finish dig",
    ]
    assert (sim.question.time, sim.state.value("coins")) == ("day 1 07:05", 1)


@pytest.mark.parametrize("reply", [True, 3, -1, "drink", [0]])
def test_a_reply_that_is_not_on_offer_changes_nothing(sim, reply):
    with pytest.raises(UsageError, match="not one of Ann’s options"):
        sim.answer(reply)
    assert (sim.question.t, len(sim.events)) == (0, 0)


@pytest.mark.parametrize(
    ("reply", "kind"), [(True, "start"), (False, "refused"), (None, "refused")]
)
def test_a_player_answers_an_invitation_even_when_busy(sim, reply, kind):
    sim.answer("read")
    sim.run()
    assert (sim.question.kind, sim.question.asker) == ("invitation", "Ben")
    sim.answer(reply)
    assert f"06:30 Ben {kind} dance" in story(sim)
    sim.run()
    assert sim.question.time == ("day 1 08:30" if reply else "day 1 07:00")


def test_one_who_is_forced_or_taken_along_is_not_asked():
    sim = Simulation(world(INN.replace("{base: 0.1}}}", "always}}")), players="Ann")
    sim.apply("Ann must read")
    sim.run(until="06:29")
    assert (sim.question, story(sim, "Ann")) == (None, ["06:00 Ann start read"])
    sim = Simulation(sim.world, players="Ann")
    sim.run()
    sim.answer("read")
    sim.run()
    assert (sim.question.kind, sim.question.time) == ("choice", "day 1 08:30")


def test_an_apply_waits_for_the_answer(sim):
    sim.apply("coins = 10 / (1 + coins)")
    sim.run()
    assert sim.state.value("coins") == 0
    sim.answer("read")
    sim.run(until="06:01")
    assert sim.state.value("coins") == 10


@pytest.mark.parametrize(
    "twin", [Simulation.fork, copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))]
)
def test_a_pending_question_is_copied_with_the_rest(sim, twin):
    sim.answer("read")
    sim.run()
    other = twin(sim)
    other.answer(True)
    sim.answer(False)
    assert story(other)[: len(story(sim)) - 2] == story(sim)[:-2]
    assert (other.state.value("Ann.doing"), sim.state.value("Ann.doing")) == ("dance", "read")


def test_answers_are_replayed_and_a_fork_asks_again_from_its_time(sim):
    for reply in "dig", "kneel":
        sim.answer(reply)
        sim.run()
    assert sim.state_at("07:05").value("Ann.doing") == "kneel"
    fork = sim.fork(at="07:05")
    fork.run()
    assert (fork.question.time, fork.state.value("coins")) == ("day 1 07:05", 1)


def test_a_part_can_be_handed_back_and_taken_again(sim):
    sim.players = []
    sim.run(until="06:10")
    assert story(sim, "Ann") == ["06:00 Ann start read"]
    sim.players = ["Ben"]
    sim.run()
    assert (sim.question.who, sim.question.time) == ("Ben", "day 1 06:30")
    with pytest.raises(UsageError, match="nobody has been asked"):
        Simulation(sim.world).answer(None)


def test_why_shows_what_the_character_would_do_and_then_what_the_player_did(sim):
    table = sim.why("Ann")
    assert (table.pending, table.chosen.action) == (True, "read")
    assert [row.action for row in table.options if row.possible] == ["read", "dig", "kneel"]
    sim.answer("kneel")
    table = sim.why("Ann")
    assert (table.played, table.chosen.action, table.would.action) == (True, "kneel", "read")
    assert repr(table).startswith(
        "day 1 06:00  Ann’s player chose: kneel.\nAnn would have chosen: read."
    )
    with pytest.raises(UsageError, match="decided by Ann’s player"):
        sim.why_not("Ann", "dig")


def test_the_askers_choice_can_be_explained_while_the_guest_is_still_to_answer(sim):
    sim.answer("read")
    sim.run()
    assert (sim.why("Ben").chosen.action, sim.why("Ann").accepted) == ("dance", False)


def test_check_does_not_call_a_players_actions_outscored(storyday, tmp_path):
    (path := tmp_path / "inn.yaml").write_text(dedent(INN), encoding="utf-8")
    plain, played = (storyday("check", path, *more).err for more in ([], ["--as", "Ann"]))
    assert "`dig` can never win" in plain and "`kneel` is only a step" in plain
    assert "dig" not in played and "kneel" not in played
