"""What `why`, its causes and `state` say of beliefs."""

from agents.telling.causes import lines
from agents.telling.situation import situation
from tests.minds.support import staged

MURDER = """
characters: {Ann: {place: hall}, Ben: {place: hall}, Cal: {place: study}, Dot: {place: garden}}
facts: {killer: nobody}
beliefs: {killer: {}}
actions:
  accuse:
    who: Dot
    roles: {suspect: people}
    hours: 10:00-11:00
    means: killer is suspect
    base: 1
    goal: {takes: 5 h}
"""
STAB = "08:00", "Ann", "effects: killer = me"
GOSSIP = "09:30", "Cal", "{at: garden, effects: tell Dot about killer}"
LIE = "09:00", "Ann", "{at: study, effects: tell Cal that killer = Ben}"


def causes_of_accusation(simulation):
    return "\n".join(line.text for line, *_ in lines(simulation.causes("Dot", "10:30")))


def test_a_wrong_belief_is_marked_with_the_truth():
    simulation = staged(MURDER, STAB, LIE, GOSSIP)
    decision = simulation.why("Dot", "10:30")
    (mistake,) = decision.chosen.to_json()["mistakes"]
    assert (mistake["value"], mistake["truth"], mistake["source"]) == ("Ben", "Ann", "Cal")
    guilty = next(row for row in decision.options if row.roles == {"suspect": "Ann"})
    assert "Dot believes killer is Ben (in truth Ann; told by Cal from Ann" in guilty.blocked_by
    assert "a lie of Ann’s" in repr(decision)
    assert any("killer is Ben (in truth Ann" in line.text for line in situation(simulation.state))


def test_a_wrong_verdict_goes_back_to_the_lie_and_not_to_the_deed():
    told = causes_of_accusation(staged(MURDER, STAB, LIE, GOSSIP))
    assert "Cal: line 2  (told by Cal)" in told
    assert "Ann: line 1  (a lie told by Ann)" in told
    assert "line 0" not in told


def test_a_right_verdict_goes_back_to_the_eye():
    witness = "09:00", "Ben", "{at: study, effects: tell Cal about killer}"
    unknown = "09:45", "Ben", "effects: killer = Cal"
    told = causes_of_accusation(staged(MURDER, STAB, witness, GOSSIP, unknown))
    assert told.index("told by Ben") < told.index("Ben had it at first hand") < told.index("line 0")
    assert "line 3" not in told


def winning_effects(simulation, action, **roles):
    answer = simulation.why_not("Dot", action, at="10:30", roles=roles)
    return {change.effect for change in answer.changes if change.wins and change.effect}


def test_what_it_would_take_is_a_change_of_belief_and_not_of_the_truth():
    simulation = staged(MURDER, STAB, LIE, GOSSIP)
    assert winning_effects(simulation, "accuse", suspect="Ann") == {
        "Dot finds out killer",
        "Ann tells Dot about killer",
        "Cal tells Dot that killer = Ann",  # he is with her
    }


def test_a_belief_can_turn_a_lost_contest():
    rival = "  muse: {who: Dot, hours: 10:00-11:00, base: if killer is Ann then 2 else 0}"
    effects = winning_effects(staged(MURDER + rival, STAB, LIE, GOSSIP), "muse")
    assert "Dot finds out killer" in effects
    assert "killer = Ann" not in effects


def test_what_was_seen_is_a_cause_and_what_was_done_elsewhere_is_not():
    world = MURDER.replace("killer is suspect", "saw(suspect, prowl) > 0")
    world += "  prowl: {who: Ann, means: hour >= 8 and times(prowl) < 2, base: 1, goal: %s}"
    world %= "{at: if times(prowl) == 0 then study else garden, takes: 30 min}"
    simulation = staged(world)
    _, seen = (e.id for e in simulation.events if (e.event, e.action) == ("start", "prowl"))
    graph = simulation.causes("Dot", "10:30")
    assert list(graph.pred["decision: Dot.saw(Ann, prowl)"]) == [seen]
