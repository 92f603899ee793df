import networkx as nx

from agents.clock import DAY
from agents.explaining.causes import causes
from agents.history.run import ON_RUNNING
from agents.telling.causes import lines
from tests.helpers import lived

FEUD = """
    facts: {wine: no}
    relations: {grudge: {range: 0..1}}
    characters: [Ann, Bob]
    secrets: {the debt: {known by: Bob}}
    events:
      cellar opened: {at: 06:00, once: yes, effects: wine = yes}
    actions:
      sneer at dinner:
        who: Bob
        means: [wine, times(sneer at dinner) < 3]
        base: 2
        goal:
          takes: 1 h
          effects:
            - Ann.grudge(me) += 0.3
            - {if: times(sneer at dinner) == 2, then: [Ann learns the debt, Ann gains quarrel]}
      apologise: {who: Bob, means: times(sneer at dinner) == 1 and times(apologise) == 0, base: 3,
                  goal: {takes: 1 h, effects: Ann.grudge(me) -= 0.1}}
      quarrel: {locked: yes, roles: {foe: people}, means: knows(the debt),
                motives: {grudge(foe): 1}}
      knit: {who: Ann, base: 0.5, goal: {takes: 1 h}}
"""


def behind(graph, text):
    (node,) = (n for n in graph.pred["decision"] if text in graph.nodes[n]["text"])
    return [(graph.nodes[n]["time"][-5:], edge["change"]) for n, edge in graph.pred[node].items()]


def test_a_quarrel_is_traced_to_the_dinners_that_built_the_grudge():
    graph = lived(FEUD, "10:01").causes("Ann")
    assert nx.is_directed_acyclic_graph(graph)
    assert graph.nodes["decision"]["text"] == "Ann: quarrel (Bob)"
    assert behind(graph, "grudge toward Bob is 0.8") == [
        ("07:00", "+0.3"),
        ("09:00", "+0.3"),
        ("10:00", "+0.3"),
    ]


def test_what_taught_the_secret_and_granted_the_action_are_causes():
    graph = lived(FEUD, "10:01").causes("Ann")
    assert behind(graph, "knows the debt") == behind(graph, "has quarrel") == [("10:00", None)]


def test_causes_have_causes_and_what_worked_against_it_is_none():
    simulation = lived(FEUD, "10:01")
    told = "\n".join(line.text for line, _, _ in lines(simulation.causes("Ann")))
    assert "Cellar opened." in told
    assert "apologise" not in told
    assert "Cellar" not in str(simulation.causes("Ann", depth=1).nodes(data="text"))


def test_a_forced_action_is_traced_to_what_forced_it():
    simulation = lived(FEUD, "06:30")
    simulation.apply("Ann must quarrel")
    simulation.step()
    assert behind(simulation.causes("Ann"), "is forced") == [("06:30", None)]


def test_a_refusal_is_traced_to_what_weighed_against_it():
    simulation = lived(
        """
        relations: {esteem: {range: -1..1}, liking: 0}
        characters: [Ann, Bob]
        events:
          the slight: {at: 06:10, effects: Ann.esteem(Bob) -= 0.6}
          the gift: {at: 06:20, effects: Ann.liking(Bob) += 0.2}
        actions:
          propose:
            who: Bob
            hours: 07:00..07:01
            base: 1
            goal: {joins: {Ann: {motives: {esteem(asker): 1, liking(asker): 1}}}}
          read: {base: 0.1, goal: {takes: 1 h}}
        """,
        "07:30",
    )
    decision = next(each for each in simulation.why("Bob", "07:00").earlier if each.answers)
    graph = causes(simulation._run, decision)
    assert behind(graph, "esteem") == [("06:10", "-0.6")]
    assert {edge["made_it"] for *_, edge in graph.in_edges("decision", data=True)} == {"refused"}
    assert "liking" not in str(graph.nodes(data="text"))


def test_causes_run_through_drift_and_through_values_that_were_copied():
    night = lived(
        """
        facts: {gale: 0, draught: 0}
        motives: {chill: {drift: draught}}
        characters: Ann
        events:
          storm: {at: 06:10, effects: gale = 1}
          window gives way: {at: 06:20, effects: draught = gale}
        actions: {read: {base: 0.4}, shiver: {motives: {chill: 1}}}
        """,
        "07:01",
    )
    graph = night.causes("Ann")
    assert [text for _, text in graph.nodes(data="text") if text.endswith(".")] == [
        "Window gives way.",
        "Storm.",
    ]


def test_a_fact_that_counted_against_the_choice_is_no_cause():
    morning = lived(
        """
        facts: {sun: no, cramp: no}
        characters: Ann
        events:
          dawn: {at: 06:00, effects: sun = yes}
          twinge: {at: 06:00, effects: cramp = yes}
        actions:
          swim: {base: (if sun then 2 else 1) - (if cramp then 0.5 else 0)}
        """,
        "06:01",
    )
    assert [text for _, text in morning.causes("Ann").nodes(data="text")][1:] == ["sun", "Dawn."]


LONG = """
    facts: {map found: no}
    stats: {coins: 0}
    characters: [Ann, Bob]
    events:
      find: {at: day 2 09:00, effects: map found = yes}
    actions:
      sail: {who: Ann, means: [map found, day == 30], base: 2, motives: {coins: 0.01}}
      work: {base: 1, goal: {takes: 1 h, effects: "coins += if time is 12:00 then 1 else 0"}}
"""


def test_an_old_cause_is_found_but_a_daily_one_is_followed_for_only_a_week():
    graph = lived(LONG, "day 30 00:01").causes("Ann", depth=1)
    assert behind(graph, "map found") == [("09:00", None)]
    (coins,) = (node for _, node in graph.nodes(data=True) if "coins" in node["text"])
    assert (coins["text"], coins["more"]) == ("Ann’s coins is 29", 7 - 5)


def test_only_the_stretches_that_may_have_written_a_value_are_lived_again():
    world = LONG.replace(", motives: {coins: 0.01}", "")
    simulation, replays = lived(world, "day 30 00:01"), set()
    simulation.why("Ann")  # which takes the snapshots
    token = ON_RUNNING.set(lambda run: replays.add(run.reached))
    simulation.causes("Ann", depth=1)
    ON_RUNNING.reset(token)
    middle = range(10 * DAY, 20 * DAY)  # there are about 120 events and instants a day
    assert 0 in replays and not [t for t in replays if t in middle]


def test_what_was_done_yesterday_is_no_cause_of_a_count_of_today():
    world = """
        characters: [Ann]
        actions:
          pray: {means: today(pray) == 0, base: 1, goal: {takes: 1 h}}
          rest: {goal: {takes: 1 h}}
    """
    graph = lived(world, "day 2 00:01").causes("Ann")
    assert [text for _, text in graph.nodes(data="text")] == ["Ann: pray"]


def test_an_event_with_no_words_is_shown_by_its_name():
    world = """
        facts: {sun: no}
        characters: [Ann]
        events: {dawn: {at: "06:00", effects: sun = yes, text: ""}}
        actions: {bask: {means: sun, base: 1}}
    """
    graph = lived(world, "06:01").causes("Ann")
    assert [text for _, text in graph.nodes(data="text")][1:] == ["sun", "dawn"]
