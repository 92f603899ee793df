"""What `check` proves of beliefs, and what a belief could come of."""

import pytest
import yaml

from agents import Simulation, from_dict
from agents.reasoning.enabling import Enabling, Origin
from agents.tools.check import check
from tests.minds.support import ROOMS

HOUSE = """
characters: {Ann: {place: hall}, Ben: {place: hall}, Dot: {place: hall}}
facts: {killer: nobody, thief: nobody, gold: 0}
places: {hall: , study: {facts: {blood: yes}}, garden: {facts: {blood: no}}}
things: {the knife: {place: garden}}
secrets: {the will: {known by: Ann}, the debt: {known by: Ann}}
beliefs: {killer: {}, thief: {}, gold: {}, blood: {assumed: no}, the knife: {assumed: hall}}
"""
DEEDS = """
stab: {who: Ann, goal: {effects: killer = me}}
poison: {who: Ann, goal: {unseen: yes, effects: killer = me}}
steal: {who: Ann, goal: {effects: thief = me}}
frame Ben: {who: Ann, goal: {effects: tell Dot that killer = Ben}}
tell Dot: {who: Ben, goal: {effects: tell Dot about killer}}
tell Ann: {who: Ben, goal: {effects: tell Ann about killer}}
hear from Dot: {who: Ben, goal: {effects: Dot tells Ben about killer}}
tell of theft: {who: Ben, goal: {effects: tell Dot about thief}}
gossip of theft:
  {who: Ben, roles: {matter: news}, means: matter is thief, goal: {effects: tell Dot about matter}}
tell of will: {who: Ann, goal: {effects: tell Dot about the will}}
tell of debt: {who: Ann, goal: {effects: tell Dot about the debt}}
read diary: {who: Dot, goal: {effects: find out killer}}
doze: {who: Dot, goal: {effects: forget killer}}
visit study: {who: Dot, goal: {at: study}}
visit garden: {who: Dot, goal: {at: garden}}
pace: {who: Ben, goal: {at: study}}
"""


def world(means, actions="{}", more="{}"):
    data = ROOMS | yaml.safe_load(HOUSE) | yaml.safe_load(more)
    data["actions"] = yaml.safe_load(actions) | {"act": {"who": "Dot", "means": means}}
    return from_dict(data)


@pytest.mark.parametrize(
    ("means", "sources"),
    [
        ("killer is Ann", {"stab", "tell Dot", "read diary"}),
        ("killer is Ben", {"frame Ben", "tell Dot", "read diary"}),
        ("thief is Ann", {"steal", "tell of theft", "gossip of theft"}),
        ("Ben.thinks(killer is Ann)", {"stab", "hear from Dot"}),
        ("truly(killer is Ann)", {"stab", "poison"}),
        ("study.blood", {"visit study"}),
        ("the knife.place is garden", {"visit garden"}),
        ("source(thief) is Ben", {"steal", "tell of theft", "gossip of theft"}),
        ("told(Ben, killer)", {"frame Ben", "tell Dot", "hear from Dot"}),
        ("knows(the will)", {"tell of will"}),
        ("saw(Ann, steal) > 0", {"steal"}),
        ("misled(Ann) > 0", {"stab", "frame Ben", "tell Dot", "read diary", "doze"}),
    ],
)
def test_a_belief_could_come_only_of_what_bears_on_its_matter(means, sources):
    made = world(means, DEEDS)
    assert {each.name for each in Enabling(made).graph().pred[Origin("action", "act")]} == sources
    answer = Simulation(made).why_not("Dot", "act", at="06:00")
    assert {remedy.name for each in answer.clauses for remedy in each.remedies} == sources


def test_a_thing_is_seen_by_uncovering_it_where_it_can_be_seen():
    more = "beliefs: {killer: {on sight: here is study and gold > 0}, thief: {}}"
    made = world("killer is Dot", DEEDS + "dig: {goal: {effects: gold += 1}}", more)
    sources = {each.name for each in Enabling(made).graph().pred[Origin("action", "act")]}
    assert sources == {"tell Dot", "read diary", "visit study", "dig"}


def test_a_thing_that_can_be_moved_is_to_be_seen_where_it_now_is():
    made = world(
        "the knife.place is garden", DEEDS + "take: {goal: {effects: the knife.holder = me}}"
    )
    (clause,) = Simulation(made).why_not("Dot", "act", at="06:00").clauses
    assert {remedy.name for remedy in clause.remedies if "looking" in remedy.how} == {
        "visit garden"
    }


@pytest.mark.parametrize(
    ("means", "sources"),
    [
        ("the knife.holder is nobody", {"drop", "mention"}),
        ("the knife.holder is Ben", {"take", "mention"}),
    ],
)
def test_seeing_a_thing_change_hands_helps_only_if_they_are_the_right_hands(means, sources):
    actions = """
        take: {who: Ben, goal: {effects: the knife.holder = me}}
        drop: {who: Ann, goal: {effects: the knife.place = hall}}
        mention: {who: Ann, goal: {effects: tell Dot about the knife}}
    """
    more = "things: {the knife: {holder: Ann}}\nbeliefs: {the knife: {known by: Dot}}"
    answer = Simulation(world(means, actions, more)).why_not("Dot", "act", at="06:00")
    assert {remedy.name for each in answer.clauses for remedy in each.remedies} == sources


def verdicts(made):
    return [p.message for p in check(made) if "`act`" in p.message]


UNWITNESSED = "events: {murder: {at: '09:00', effects: killer = Ann}}\n"
LIE = "lie: {who: Ann, goal: {effects: tell Dot that %s}}"


@pytest.mark.parametrize(
    ("means", "actions", "more"),
    [
        ("killer is Ben", LIE % "killer = Ben", "{}"),
        ("gold > 4", LIE % "gold = 5", "{}"),
        ("gold > 0", LIE % "gold = gold + 1", "{}"),
        ("killer is Ben", "{}", "beliefs: {killer: {assumed: Ben}}"),
        ("killer is nobody", "{}", "beliefs: {killer: {assumed: Ben, known by: Dot}}"),
        ("killer is Ann", "stab: {who: Ann, goal: {effects: killer = me}}", "{}"),
        ("killer is Ann", "pry: {who: Ben, goal: {effects: Dot finds out killer}}", UNWITNESSED),
        ("killer is Ann", "{}", UNWITNESSED.replace("at:", "where: hall, at:")),
        ("killer is Ann", "{}", UNWITNESSED + "beliefs: {killer: {on sight: yes}}"),
        ("not study.blood", "{}", "{}"),
    ],
)
def test_a_belief_that_can_be_come_by_is_not_warned_of(means, actions, more):
    made = world(means, actions, more)
    assert verdicts(made) == []
    simulation = Simulation(made)
    simulation.run(until="day 2 06:00")
    assert any(event.action == "act" for event in simulation.events)


@pytest.mark.parametrize(
    ("means", "actions", "more", "words"),
    [
        ("killer is Ben", "{}", "{}", "in belief `killer` is always nobody"),
        ("killer is Ben", LIE % "killer = Ann", "{}", "in belief `killer` is only ever"),
        ("killer is Ben", LIE % "thief = Ben", "{}", "in belief `killer` is always nobody"),
        ("gold > 5", LIE % "gold = 5", "{}", "in belief `gold` stays within 0..5"),
        ("killer is Ann", "{}", UNWITNESSED, "in belief `killer` is always nobody"),
    ],
)
def test_a_belief_that_nobody_can_come_by(means, actions, more, words):
    (message,) = verdicts(world(means, actions, more))
    assert words in message


@pytest.mark.parametrize(
    ("means", "source"), [("Ann.knows(the will)", "read"), ("not Ann.knows(the will)", "drink")]
)
def test_a_secret_is_gained_by_learning_and_lost_by_forgetting(means, source):
    actions = "{read: {goal: {effects: learn the will}}, drink: {goal: {effects: forget the will}}}"
    graph = Enabling(world(means, actions)).graph()
    assert [each.name for each in graph.pred[Origin("action", "act")]] == [source]


def test_what_one_never_does_is_not_said_never_to_be_done():
    (message,) = verdicts(world("times(eat) > 0", "eat: {who: Ann}"))
    assert message.endswith("but `eat` is never done by Dot")


def test_whatever_can_be_news_is_used():
    chat = "chat: {roles: {matter: news}, goal: {text: $matter, effects: tell Ben about matter}}"
    assert [p for p in check(world("hour > 7", chat)) if p.code == "unused"] == []


def test_a_claim_from_outside_the_world_is_allowed_for():
    problems = check(world("killer is Ben"), setup=["Ann tells Dot that killer = Ben"])
    assert not any("`act`" in problem.message for problem in problems)


@pytest.mark.parametrize(
    ("means", "effect", "is_unread"),
    [
        ("truly(killer is Ann)", "gold = 1", True),
        ("hour > 7", "{if: killer is Ann, then: gold = 1}", True),
        ("truly(killer is Ann)", "find out killer", False),
        ("killer is Ann", "gold = 1", False),
        ("truly(killer is Ann)", "tell Ben about killer", False),
        ("truly(killer is Ann) and source(killer) is me", "gold = 1", False),
        ("hour > 7", "{if: Ben.thinks(killer is Ann), then: gold = 1}", False),
    ],
)
def test_an_entry_of_beliefs_that_nothing_reads(means, effect, is_unread):
    made = world(means, f"do: {{goal: {{effects: [{effect}]}}}}", "beliefs: {killer: {}}")
    messages = [problem.message for problem in check(made)]
    assert ("nothing reads what anyone believes of `killer`" in messages) == is_unread
