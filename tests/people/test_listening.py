"""`open to all`: someone who passes nothing on still listens."""

from agents import Simulation, from_dict


def gossips(factor, **sections):
    cast = {"Ada": None, "Ben": {"personality": {"gossip": factor}}, "Cy": None}
    secrets = {"the will": {"known by": "Ada"}}
    world = from_dict({"include": "company", "characters": cast, "secrets": secrets} | sections)
    simulation = Simulation(world)
    return simulation, [event for event in simulation.run(days=3) if event.action == "gossip"]


def test_one_who_never_gossips_hears_the_news_and_keeps_it():
    simulation, events = gossips(0)
    assert "the will" in simulation.state.knows("Ben")
    assert not [e for e in events if e.details.get("refused_by") == ["Ben"]]
    assert all("asker" in e.details for e in events if (e.who, e.event) == ("Ben", "start"))


def invited(factor, is_open):
    join = {"base": 0.5, "open to all": is_open}
    cast = {"Ada": None, "Ben": {"personality": {"chat": factor}}}
    actions = {"chat": {"roles": {"pal": "people"}, "base": 1, "goal": {"joins": {"pal": join}}}}
    simulation = Simulation(from_dict({"characters": cast, "actions": actions}))
    return simulation.run(until="06:01")


def test_only_a_factor_that_rules_it_out_is_waived():
    assert [e.score for e in invited(0, True) if "asker" in e.details] == [0.5]
    assert invited(0, False)[0].event == "refused"
    assert [e.score for e in invited(0.5, True) if "asker" in e.details] == [0.25]


def test_why_shows_no_factor_that_did_not_count(storyday, tmp_path):
    path = tmp_path / "chat.yaml"
    path.write_text(
        "characters: {Ada: , Ben: {personality: {chat: 0}}}\n"
        "actions:\n"
        "  chat: {roles: {pal: people}, goal: {joins: {pal: {base: 0.5, open to all: yes}}}}\n"
    )
    table = storyday("why", path, "Ben", "--at", "06:00").out
    assert "0.5  chat (asked by Ada)" in table
    assert "×" not in table
