import networkx as nx

from agents.analysis.causes import influence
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


def test_influence_counts_the_decisions_an_event_helped():
    simulation = lived(FEUD, "09:30")
    assert influence(simulation._run, 0, simulation.state.t)[0] == 3  # the wine, and three sneers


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
