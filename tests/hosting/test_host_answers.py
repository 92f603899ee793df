"""Nothing that explains by replay shows an answer that a host's function did not give then."""

import pickle

import pytest

from agents import ReplayError, Simulation, from_dict, loads

METRES = {"wolf": 9}
DEN = "characters: [Ann]\nactions:\n  rest: {base: 5}\n  "
LOSERS = {
    "score": "bite: {base: 10 - metres()}",
    "blocker": "bite: {means: metres() < 3}",
    "factor": "bite: {base: 1, considerations: {near: 1 / metres()}}",
    "lower rank": "bite: {rank: -1, base: 10 - metres()}",
    "bounded": "bite: {base: 'clamp(1 / metres(), 0, 1)'}",
    "step": "bite: {step: only, means: metres() > 8, goal: {effects: fed = yes}}\n"
    "  hunt: {base: 9, goal: {achieve: fed}}\nfacts: {fed: no}",
}
ASKS = [
    lambda sim: sim.why("Ann"),
    lambda sim: sim.why_not("Ann", "bite"),
    lambda sim: sim.causes("Ann"),
    lambda sim: sim.highlights(),
]


def metres():
    return METRES["wolf"]


def den(loser, **keywords):
    return Simulation(loads(DEN + LOSERS[loser], functions={"metres": metres}), **keywords)


@pytest.mark.parametrize("loser", LOSERS)
@pytest.mark.parametrize("seconds", [1, 7200])
def test_a_changed_answer_is_an_error_though_the_events_are_the_same(loser, seconds, monkeypatch):
    sim = den(loser)
    sim.run(seconds=seconds)
    table = repr(sim.why("Ann"))
    for each in sim, sim.fork(), pickle.loads(pickle.dumps(sim)):
        for ask in ASKS:
            monkeypatch.setitem(METRES, "wolf", 6)
            with pytest.raises(ReplayError, match=r"`metres\(\)` gave 9 then, and gives 6 now"):
                ask(each)
            monkeypatch.undo()
        assert repr(each.why("Ann")) == table


def test_so_it_is_for_a_function_of_the_state(monkeypatch):
    actions = {"rest": {"base": 5}, "bite": {"base": lambda state, option: 10 - metres()}}
    sim = Simulation(from_dict({"characters": ["Ann"], "actions": actions}))
    sim.run(seconds=1)
    assert sim.why("Ann").margin == 4
    monkeypatch.setitem(METRES, "wolf", 6)
    with pytest.raises(ReplayError, match="gave 1 then, and gives 4 now"):
        sim.why("Ann")


def test_so_it_is_for_what_a_player_would_have_done(monkeypatch):
    sim = den("score", players="Ann")
    sim.run()
    sim.answer("rest")
    assert sim.why("Ann").would.action == "rest"
    monkeypatch.setitem(METRES, "wolf", 2)
    with pytest.raises(ReplayError, match="gave 9 then"):
        sim.why("Ann")


def test_a_function_of_the_state_alone_may_answer_anew_within_an_instant():
    def has_room(state, option):
        return state.value("loaves") < 3

    bake = {"step": "only", "means": has_room, "goal": {"takes": 5, "costs": "loaves += 1"}}
    stock = {"base": 1, "goal": {"achieve": "loaves >= 3"}}
    rest = {"base": lambda state, option: state.value("loaves") / 10}
    actions = {"bake": bake, "stock": stock, "rest": rest}
    world = {"facts": {"loaves": 0}, "characters": ["Ann", "Bo"], "actions": actions}
    sim = Simulation(from_dict(world))
    for _ in range(40):
        sim.run(seconds=45)
    assert [sim.why(who, 0).options[-1].score for who in ("Ann", "Bo")] == [0, 0.1]
    assert sim.why("Ann").chosen.score == 0.3


def test_answers_are_forgotten_with_the_events():
    sim = den("score", keep="1 day")
    early, late = (sim.run(days=days) and len(sim._run._answers) for days in (20, 200))
    assert late < 2 * early
