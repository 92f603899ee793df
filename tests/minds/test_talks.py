"""The causes of `told` and `misled`."""

import pytest

from tests.minds.support import staged
from tests.minds.test_reasons import GOSSIP, LIE, MURDER, STAB, causes_of_accusation


def waiting_on(means, *script):
    return staged(MURDER.replace("killer is suspect", means), *script)


def behind(simulation, value):
    graph = simulation.causes("Dot", "10:30")
    return [graph.nodes[node]["text"] for node in graph.pred[f"decision: {value}"]]


@pytest.mark.parametrize("other", ["Cal", "Ann"])  # her teller, and his
def test_told_goes_back_to_the_talk_that_made_it_so(other):
    again = "09:40", "Cal", "effects: tell Dot about killer"
    simulation = waiting_on(f"told({other}, killer)", STAB, LIE, GOSSIP, again)
    assert behind(simulation, f"Dot.told({other}, killer)") == ["Cal: line 2"]


def test_a_change_of_mind_makes_a_later_talk_the_cause():
    retract = "09:40", "Cal", "effects: tell Dot that killer = Ann"
    simulation = waiting_on("told(Cal, killer)", STAB, LIE, GOSSIP, retract)
    assert behind(simulation, "Dot.told(Cal, killer)") == ["Cal: line 3"]


def test_a_talk_that_no_longer_counts_is_no_cause():
    learn = "09:40", "Dot", "effects: find out killer"
    simulation = waiting_on("not told(Cal, killer)", STAB, LIE, GOSSIP, learn)
    assert "line 2" not in causes_of_accusation(simulation)


def test_misled_goes_back_to_the_lie_and_to_its_exposure():
    learn = "09:40", "Dot", "effects: find out killer"
    told = causes_of_accusation(waiting_on("misled(Cal) > 0", STAB, LIE, GOSSIP, learn))
    assert "Ann: line 1  (a lie told by Ann)" in told
    assert "Dot: line 3" in told
