from agents import Simulation, from_dict


def advice(rival_drift):
    motives = {"hunger": {"start": 0.1, "drift": 0.1}, "duty": {"start": 0.5, "drift": rival_drift}}
    actions = {"work": {"motives": {"duty": 1}}, "eat": {"motives": {"hunger": 1}}}
    world = from_dict({"motives": motives, "characters": "Ann", "actions": actions})
    changes = Simulation(world).why_not("Ann", "eat").changes
    return next(change.message for change in changes if change.name == "hunger")


def test_waiting_is_not_recommended_when_the_rival_drifts_faster():
    assert advice(0).endswith("drift alone gets there in about 4 h")  # (0.5 − 0.1) / 0.1
    assert advice(0.2).endswith("in about 4 h, though by then work would win")
