"""What a game's loop needs: fractions of a second, callbacks, forgetting, and honest replays."""

import pickle

import pytest

from agents import ReplayError, Simulation, UsageError, load, loads
from tests.helpers import world

WALK = """
    places: [home, lane, mill]
    paths: {lane: {home: 2 min, mill: 3 min}}
    characters: Ann
    actions: {grind: {goal: {at: mill, takes: 20 min}}}
    """


def test_fractions_of_a_second_add_up():
    sim = Simulation(world(WALK))
    for _ in range(600):
        sim.run(seconds=1 / 60)
    assert sim.state.t == 10
    with pytest.warns(UserWarning, match=r"run\(seconds=") as caught:
        sim.run(days=1e-7)
    assert caught[0].filename == __file__
    with pytest.raises(UsageError, match="must be from 0"):
        sim.run(seconds=-1)


def test_journeys_and_actions_say_when_they_will_end():
    travel, start = Simulation(world(WALK)).run(until="06:06")
    assert (travel.to_json()["from"], travel.route) == ("home", ["home", "lane", "mill"])
    assert travel.ends_t == 300
    assert start.to_json()["ends_t"] == 300 + 1200


def test_a_callback_gets_each_event_once_and_none_from_a_replay():
    sim, seen = Simulation(load("dark-tower")), []
    sim.on(seen.append)
    sim.run(until="12:00")
    sim.why("Morvath", at="08:00")
    sim.fork(at="07:00").run()
    sim.step()
    sim.run(until="day 2")
    assert seen == list(sim.events) == list(Simulation(sim.world).run(until="day 2"))


def test_a_callback_may_change_the_story_but_not_run_it():
    sim = Simulation(world(WALK))
    sim.on(lambda event: event.event == "start" and sim.apply("Ann leaves"))
    assert [each.event for each in sim.run()] == ["travel", "start", "event", "interrupted"]
    sim = Simulation(sim.world)
    sim.on(lambda _: sim.step())
    with pytest.raises(UsageError, match="a callback cannot run"):
        sim.run()


def test_a_callback_that_raises_loses_no_event():
    sim, seen = Simulation(world(WALK)), []
    sim.on(lambda event: 1 / event.id)
    sim.on(seen.append)
    with pytest.raises(ZeroDivisionError):
        sim.run()
    sim.run(until="07:00")
    assert seen == list(sim.events)


def test_what_is_older_than_keep_is_forgotten_and_the_rest_can_be_asked_about():
    full, brief = Simulation(load("dark-tower")), Simulation(load("dark-tower"), keep="2 days")
    for sim in full, brief:
        sim.run(days=100)
    assert list(brief.events) == [each for each in full.events if each.t >= 98 * 86400]
    assert len(brief._run.log.rows) < len(full.events) / 4
    for ask in Simulation.why, Simulation.causes:
        assert str(ask(brief, "Morvath", "day 100 12:00", channel="body"))
    assert len({str(sim.why("Morvath", "day 100 12:00")) for sim in (brief, full)}) == 1
    assert brief.fork("day 100").run(until="day 101 06:00")[-1] == full.events[-1]
    assert brief.diary() and brief.highlights() is not None
    for ask in brief.state_at, brief.fork, lambda at: brief.why("Morvath", at):
        with pytest.raises(UsageError, match="day 99 05:00 is forgotten"):
            ask("day 99 05:00")
    with pytest.raises(UsageError, match="a length of time"):
        Simulation(full.world, keep="a while")


CALLS = []


def luck():
    CALLS.append(1)
    return 1.0


MOODY = "{characters: Ann, actions: {sing: {base: mood()}, sulk: {base: 0.5}}}"


def test_copying_the_present_lives_nothing_again():
    sim = Simulation(loads(MOODY, functions={"mood": luck}))
    sim.run(until="09:00")
    CALLS.clear()
    twins = [sim.fork().fork(), pickle.loads(pickle.dumps(sim.fork()))]
    assert CALLS == []
    sim.run()
    assert [twin.run() for twin in twins] == [sim.events] * 2


@pytest.mark.parametrize("later", [lambda: 0.0, lambda: 0.9, lambda: 1 / 0])
def test_a_replay_that_parts_from_the_log_is_an_error(later):
    mood = [lambda: 1.0]
    sim = Simulation(loads(MOODY, functions={"mood": lambda: mood[0]()}))
    sim.run(until="09:00")
    mood[0] = later
    for ask in sim.state_at, sim.fork, lambda at: sim.why("Ann", at):
        with pytest.raises(ReplayError, match="parts from the log at day 1 06:00"):
            ask("08:00")


def test_events_options_and_motives_come_as_records_and_a_decision_as_a_table():
    actions = '{"<b>eat</b>": {motives: {hunger: 2}, goal: {takes: 5 h}}}'
    sim = Simulation(
        loads(f"{{motives: {{hunger: {{drift: 0.1}}}}, characters: Ann, actions: {actions}}}")
    )
    sim.run(until="08:00")
    assert [record["event"] for record in sim.events.records()] == ["start"]
    assert [record["hunger"] for record in sim.motives()] == pytest.approx([0, 0.1, 0.2])
    assert sim.why("Ann").records()[0].items() >= {"chosen": True, "hunger": 0}.items()
    assert (
        "<td>&lt;b&gt;eat&lt;/b&gt;</td><td>0</td><td>0 × 2 = 0</td>"
        in sim.why("Ann")._repr_html_()
    )
