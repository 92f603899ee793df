"""A game that owns the player and the map."""

import json
import pickle
from pathlib import Path

import pytest

from agents import Simulation, UsageError, WorldError, load, loads
from agents.deciding.compile.bids import Bidders
from agents.history.perceptions import Perceptions
from agents.hosting.serving import Session
from agents.takes import Take

PATH = Path(__file__).with_name("shop.yaml")
TEXT = PATH.read_text(encoding="utf-8")
SHOP = load(PATH)


def doings(sim, who):
    return [(e.time[6:], e.event, e.action) for e in sim.events if e.who == who]


def at_nine(**keywords):
    sim = Simulation(SHOP, roaming="Ann", **keywords)
    sim.run(until="09:00")
    return sim


def test_time_does_not_wait_for_one_who_is_roaming_and_she_never_chooses():
    sim = Simulation(SHOP, roaming="ann", setup="Ann.hunger = 1")
    sim.run()
    assert (sim.state.time, sim.players, sim.roaming) == ("day 2 06:00", (), ("Ann",))
    assert doings(sim, "Ann") == [("06:00", "idle", None)]


def test_an_invitation_is_still_a_question():
    sim = Simulation(SHOP, roaming="Ann", setup="Ben.mood = cross")
    sim.run()
    assert (sim.question.kind, sim.question.who) == ("invitation", "Ann")
    with pytest.raises(UsageError, match="question to answer first"):
        sim.attempt("Ann", "sit")
    assert sim.options("Ann")[0].action == "sit"
    sim.answer(True)
    assert doings(sim, "Ann")[-1] == ("06:00", "start", "greet")


def test_options_have_their_scores_or_their_blockers_and_change_nothing():
    sim = at_nine()
    before = sim.save()
    found = {each.label: each for each in sim.options("Ann")}
    assert [(label, o.score) for label, o in found.items() if o.possible] == [
        ("sit", 0.1),
        ("buy (apple)", -1),
    ]
    assert "gold >= ware.price" in found["buy (melon)"].blocked_by
    assert found["nap"].blockers[0].kind == "unfilled"
    assert sim.save() == before


def test_an_attempt_never_waives_a_means_or_opening_hours():
    sim = Simulation(SHOP, roaming="Ann")
    before = sim.save()
    result = sim.attempt("Ann", "buy", {"ware": "melon"})
    assert (result.ok, [each.kind for each in result.blockers]) == (False, ["closed", "means"])
    assert sim.attempt("Ann", "plough").blockers[0].kind == "not held"
    assert sim.save() == before


def test_an_attempt_is_done_and_explained_as_the_players_choice():
    sim = at_nine()
    assert sim.attempt("Ann", "buy").roles == {"ware": "apple"}
    sim.run(until="10:00")
    assert doings(sim, "Ann")[1:] == [
        ("09:00", "travel", "buy"),
        ("09:10", "start", "buy"),
        ("09:15", "finish", "buy"),
        ("09:15", "idle", None),
    ]
    why = sim.why("Ann")
    assert (why.played, why.chosen.label, why.would.action) == (True, "buy (apple)", "sit")
    assert sim.state.value("Ann.gold") == 2


def test_an_attempt_goes_by_what_has_just_been_set():
    sim = at_nine()
    sim.set({"Ann.gold": 5})
    assert sim.attempt("Ann", "buy", {"ware": "melon"})


def test_one_that_is_spoilt_before_its_instant_is_thwarted():
    sim = at_nine()
    assert sim.attempt("Ann", "buy")
    sim.set({"Ann.gold": 0})
    sim.run(until="10:00")
    assert doings(sim, "Ann")[1] == ("09:00", "thwarted", "buy")


def test_one_that_breaking_off_would_spoil_is_refused():
    sim = at_nine(setup="Ann.hunger = 1")
    sim.attempt("Ann", "eat")
    sim.run(seconds=60)
    assert not sim.attempt("Ann", "buy")
    assert sim.attempt("Ann", "sit")
    sim.run(seconds=1)
    assert doings(sim, "Ann")[-2:] == [("09:01", "interrupted", "eat"), ("09:01", "start", "sit")]


def test_what_is_set_shows_at_once_is_no_event_and_is_what_why_shows():
    sim = Simulation(SHOP)
    sim.run(until="06:30")
    count = len(sim.events)
    sim.set({"Ben.hunger": 7, "Ben.mood": "cross", "Ben.idol": "ann", "Ben.trust(Ann)": 2})
    sim.set({"Ben.mood": "calm", "melon.price": 4})
    assert sim.state.stats("Ben") == {"gold": 3, "x": 0, "mood": "calm", "idol": "Ann"}
    sim.run(until="06:59")
    assert (len(sim.events), sim.state.value("Ben.hunger + melon.price")) == (count, 1 + 4)
    sim.run(until="07:01")
    sim.set({"Ben.hunger": 0})
    assert sim.why("Ben").chosen.score == 1
    assert sim.state_at("06:29").value("Ben.hunger") == 0.2


def test_no_event_is_blamed_for_what_the_host_set():
    sim = Simulation(SHOP)
    sim.apply("Ben.hunger = 0.3")
    sim.run(until="06:30")
    sim.set({"Ben.hunger": 0.9})
    sim.run(until="07:01")
    graph = sim.causes("Ben")
    assert [node["kind"] for node in graph.nodes.values()] == ["decision", "value"]
    assert any(node.get("set_by_host") for node in graph.nodes.values())


def test_a_journey_ends_when_the_host_says_early_or_late():
    for seconds, time in (60, "09:01"), (3600, "10:00"):
        sim = at_nine(journeys="host")
        sim.attempt("Ann", "buy")
        sim.run(seconds=seconds)
        assert sim.state.value("Ann.place") is None
        sim.arrive("Ann")
        sim.run(seconds=1)
        assert doings(sim, "Ann")[-1] == (time, "start", "buy")


def test_a_hosts_traveller_thinks_again_from_where_they_set_out():
    sim = Simulation(
        loads(TEXT.replace("base: 1, goal", "base: 0.9, goal") + "choice: {rethink: pace}"),
        journeys="host",
    )
    sim.run(until="09:00")
    sim.set({"Ben.x": 9})
    sim.run(until="09:15")
    sim.set({"pace": 60})
    sim.run(until="09:30")
    sim.set({"Ben.x": 0, "Ben.hunger": 1})
    sim.run(until="10:19")
    assert [sim.why("Ben", at).time for at in ("09:19", "10:18")] == ["day 1 09:10", "day 1 09:20"]
    sim.run(until="10:21")
    assert doings(sim, "Ben")[-2:] == [
        ("10:20", "interrupted", "plough"),
        ("10:20", "start", "eat"),
    ]
    assert sim.state.value("Ben.place") == "home"


def test_move_puts_her_anywhere():
    sim = at_nine()
    sim.move("Ann", "shop")
    sim.attempt("Ann", "buy")
    sim.run(seconds=1)
    assert doings(sim, "Ann")[-1] == ("09:00", "start", "buy")


@pytest.mark.parametrize(
    ("call", "arguments", "words"),
    [
        ("attempt", ("Ann", "fly"), "not an action"),
        ("attempt", ("Ann", "buy", {"what": "apple"}), "no role"),
        ("attempt", ("Ann", "buy", {"ware": "pear"}), "not a thing"),
        ("attempt", ("Ben", "sit"), "offstage"),
        ("options", ("Cy",), "not a character"),
        ("arrive", ("Ann",), "not travelling"),
        ("move", ("Ann", "moon"), "not a place"),
        ("remove_thing", ("pear",), "not a thing"),
        ("set", ({"Ann.x": 1, "Ann.z": 1},), "cannot be set"),
        ("set", ({"Ann.place": "shop"},), "cannot be set"),
        ("set", ({"Ann.idol.x": 1},), "cannot be set"),
        ("set", ({"Ann.x": "3"},), "is a number"),
        ("set", ({"Ann.x": True},), "is a number"),
        ("set", ({"Ann.x": float("nan")},), "is a number"),
        ("set", ({"Ann.x": 10**400},), "is a number"),
        ("set", ({"Ann.mood": "glad"},), "glad"),
        ("set", ({3: 1},), "must be"),
    ],
)
def test_a_wrong_call_is_refused_and_changes_nothing(call, arguments, words):
    sim = at_nine(journeys="host", setup="Ben leaves")
    before = sim.save()
    with pytest.raises(UsageError, match=words):
        getattr(sim, call)(*arguments)
    assert sim.save() == before


def test_a_take_does_not_pretend_to_hold_a_hosts_calls():
    sim = Simulation(SHOP)
    sim.set({"pace": 1})
    with pytest.raises(UsageError, match="cannot hold"):
        Take.of(sim._run)


# Additions


def test_a_bed_that_the_player_placed_is_a_bed_until_it_is_taken_away():
    sim = Simulation(SHOP, roaming="Ann")
    sim.add_thing("bed 1", "home", called="Big <Bed>", tags="bed", facts={"price": 9})
    sim.run(until="06:30")
    assert (sim.state.value("Ben.doing"), sim.state.value("bed 1.price")) == ("nap", 9)
    sim.remove_thing("bed 1")
    sim.run(seconds=1)
    assert doings(sim, "Ben")[-2:] == [("06:30", "interrupted", "nap"), ("06:30", "start", "sit")]
    assert sim.state.value("count(things)") == 3
    assert Simulation.restore(SHOP, sim.save()).state == sim.state
    assert sim.fork("06:10").state.value("bed 1.place") == "home"
    with pytest.raises(UsageError, match="already been removed"):
        sim.remove_thing("bed 1")


def test_a_spawn_has_its_types_tags_and_bonds_and_nothing_is_compiled_again():
    sim = Simulation(SHOP)
    code = sim.world.derived(Bidders).bids["body", "all"].__code__
    sim.spawn("Cy", "farmer", called="cY", stats={"x": 6})
    sim.run(until="09:01")
    asked = "Cy is farmer", "Cy.trust(Ben)", "Ben.trust(Cy)", "Ann.trust(Cy)", "Cy.place"
    assert [sim.state.value(each) for each in asked] == [True, 0.5, 0.5, 0, None]
    assert sim.world.derived(Bidders).bids["body", "all"].__code__ is code
    assert "Cy" not in SHOP.characters


def test_a_child_named_farmer_is_no_farmer():
    sim = Simulation(SHOP)
    sim.spawn("Farmer", stats={"x": 9})
    sim.add_action("wave", {"means": "me is farmer or Farmer.x > 9", "base": 2})
    for each in sim, Simulation.restore(SHOP, sim.save()):
        each.run(seconds=1)
        assert "plough" not in each.state.actions("Farmer")
        asked = "Farmer is farmer", "Ben.trust(Farmer)", "Farmer.doing", "Ben.doing"
        assert [each.state.value(text) for text in asked] == [False, 0, "sit", "wave"]


@pytest.mark.parametrize(
    ("name", "keys", "words"),
    [
        ("gold", {}, "already the name of a stat"),
        ("APPLE", {}, "already the name of a thing"),
        ("pear", {"facts": {"prise": 1}}, "Did you mean `price`"),
    ],
)
def test_a_name_that_is_taken_is_one_error(name, keys, words):
    sim = Simulation(SHOP)
    with pytest.raises(WorldError, match=words) as caught:
        sim.add_thing(name, **keys)
    assert (len(caught.value.problems), sim.world) == (1, SHOP)


def test_a_newcomer_has_a_motive_a_secret_and_beliefs_by_tag():
    text = TEXT.replace("range: 0..1}", "range: 0..1}\n  greed: {start: 1, who: farmer}")
    text += "secrets: {the plot: {known by: farmer}}\nbeliefs: {gold: {on sight: yes}, ware: {}}"
    sim = Simulation(loads(text))
    sim.run(until="06:10")
    sim.spawn("Cy", "farmer", stats={"gold": 8})
    sim.spawn("Di")
    sim.add_thing("pear", "shop", tags="ware")
    sim.run(until="06:20")
    sim.set({"Cy.gold": 9})
    sim.apply("pear.place = nowhere")
    sim.run(until="06:30")
    asked = "Cy.greed", "Di.greed", "Ann.thinks(Cy.gold)", "Ann.thinks(pear.place)"
    assert [sim.state.value(each) for each in asked] == [1, 0, 9, "shop"]
    assert (list(sim.state.knows("Cy")), sim.state.knows("Di")) == (["the plot"], {})


# What events carry


def test_data_is_kept_for_the_host_with_its_types():
    assert SHOP.things["apple"].data == {"sprite": "007", "size": 1.5}
    assert SHOP.characters["Ben"].data == {"hat": True, "coat": "red"}
    assert SHOP.places["home"].data == {"music": "hearth"}
    event = Simulation(SHOP, setup="Ann.hunger = 1").step()[0]
    assert (event.tags, event.data) == (("meal",), {"animation": "chew", "frames": [1, 2]})


def test_seen_by_is_the_same_asked_at_once_or_afterwards():
    live, late, seen = at_nine(), at_nine(), []
    live.on(lambda event: seen.append(event.seen_by))
    for sim in live, late:
        sim.attempt("Ann", "buy")
        sim.run(until="09:12")
        sim.spawn("Cy", place="shop")
        sim.run(until="11:00")
    assert seen == [event.seen_by for event in late.events][-len(seen) :]
    anns = {e.event: e.seen_by for e in late.events if e.action == "buy"}
    assert anns == {"travel": ("Ann", "Ben"), "start": ("Ann",), "finish": ("Ann", "Cy")}
    assert pickle.loads(pickle.dumps(live)).events[-1].seen_by == seen[-1]


def test_nothing_is_recorded_until_someone_asks():
    sim = at_nine()
    assert sim.state.record is None
    assert sim.events[0].seen_by == ("Ann", "Ben")
    assert isinstance(sim.state.record, Perceptions)


# The same, served


def test_serve_does_it_all_and_a_read_shows_a_change_at_once(tmp_path):
    session = Session(SHOP, Simulation(SHOP, roaming="Ann", players="Ben", journeys="host"))

    def send(do, **keys):
        reply = session.reply(json.dumps({"do": do, "id": 7.0, **keys}))
        assert (reply["id"], reply.get("error")) == (7, None)
        done.add(do)
        return json.loads(json.dumps(reply, allow_nan=False))

    done = set()
    requests = send("hello")["requests"]
    assert send("advance", seconds=1.0)["question"]["who"] == "Ben"
    send("apply", effect="Ann.gold += 1")
    assert send("value", expression="gold", who="Ann")["value"] == 4
    assert send("state")["characters"]["Ann"]["stats"]["gold"] == 4
    send("answer")
    send("players", who=[])
    send("advance", until="09:00")
    send("set", values={"Ann.gold": 5.0})
    assert [each["possible"] for each in send("options", who="Ann")["options"]][:4] == [1, 1, 1, 0]
    assert send("attempt", who="Ann", action="buy", roles={"ware": "melon"})["ok"]
    assert [e["seen_by"] for e in send("step")["events"] if e["who"] == "Ann"] == [["Ann", "Ben"]]
    send("arrive", who="Ann")
    send("spawn", name="Cy", like="farmer", stats={"x": 1})
    send("add_thing", name="pear", tags=["ware"])
    send("remove_thing", name="apple")
    send("add_action", name="hum", triplet={"base": 0.2}, to="Cy")
    send("remove_action", name="sit", who="Ben")
    send("move", who="Ben", place="shop")
    send("reseed", seed=2.0)
    send("restore", save=send("save")["save"])
    send("advance", until="10:00")
    assert send("value", expression="melon.holder")["value"] == "Ann"
    assert send("data")["actions"] == {"eat": {"animation": "chew", "frames": [1, 2]}}
    assert send("why", who="Cy")["chosen"]["action"] == "hum"
    assert send("why_not", who="Cy", action="eat")["not"]
    assert send("diary")["diary"][0]["text"]
    for name in "events", "motives", "whereabouts", "highlights", "scenes":
        assert name in send(name)
    assert "causes" in send("causes", who="Cy")
    assert "arc" in send("arc", who="Cy")
    assert send("sift")["stories"] == []
    send("export", path=str(tmp_path / "story.md"))
    assert send("fork", at="09:02")["t"] == 3 * 3600 + 120
    assert (done, (tmp_path / "story.md").exists()) == (set(requests), True)
    assert session.reply('{"id": "a", "do": "arrive", "who": "Ann"}')["id"] == "a"
