"""Outlines that cannot be, worked by hand: the beat, and the reason."""

import json
import pickle
import subprocess
import sys
from textwrap import dedent

import pytest

from agents import SteeringFailure, check, loads, steer
from agents.clock import DAY, HOUR, MINUTE
from agents.scheduling.interventions import Intervention

# Each starts on day 1 at 06:00.
NEWS = """
characters: [Harriet, Kitty]
secrets: {the debt: {known by: Kitty, text: Ned is in debt}}
actions:
  sew: {base: 1, goal: {takes: 1 h}}
  confide:
    who: Kitty
    base: %s
    means: [%s, times(confide) == 0]
    goal: {takes: 1 h, effects: tell Harriet about the debt}
  confront:
    who: Harriet
    base: 5
    means: knows(the debt)
    goal: {takes: 1 h}
"""
LONDON = """
places: [Saltmarsh, London]
paths: {Saltmarsh: {London: 2 days}}
characters: {Thorne: {place: %s}, Harriet: {place: Saltmarsh}}
actions:
  read: {base: 1, goal: {takes: 1 h}}
  see the lawyer:
    who: Thorne
    base: 9
    means: times(see the lawyer) == 0
    goal: {at: London, takes: 1 h}
  call:
    who: Thorne
    base: 5
    goal: {at: Saltmarsh, takes: 1 h}
"""
SUIT = """
characters: [Thorne, Harriet]
stats: {regard: {start: 0, range: 0..1}}
actions:
  read: {base: 1, goal: {takes: 1 h}}
  propose:
    who: Thorne
    base: 5
    roles: {lady: people here}
    means: today(propose) == 0
    goal:
      takes: 1 h
      joins: {lady: {means: regard > 0.5, base: %s}}
"""
CHARM = """\
  charm: {who: Thorne, base: 0.1, goal: {takes: 1 h, effects: Harriet.regard = 1}}
"""
PROPOSAL = "{action: propose, who: Thorne, roles: {lady: Harriet}, by: day 2}"


def outlined(world, *beats, more=""):
    return loads(f"{world}stories:\n  plot: {{beats: [{', '.join(beats)}]{more}}}\n")


def failure(world, *beats, more="", **keywords):
    found = steer(outlined(world, *beats, more=more), "plot", effort=12, **keywords)
    assert not found.reached
    return found.failure


def gist(found):
    return found.beat, found.cause, found.proved, found.who


def chain(found):
    return [each.message for top in found.hindrances for _, each in top.walk()]


@pytest.mark.parametrize(
    "beat", ["{action: confront, by: day 2}", "{when: Harriet.knows(the debt), by: day 2}"]
)
def test_she_learns_it_before_anyone_could_tell_her(beat):
    found = failure(
        NEWS % (5, "day >= 4"), beat.replace("confront", "confront, who: Harriet"), days=5
    )
    assert gist(found) == (1, "knowledge", True, "Harriet")
    assert "nothing can tell Harriet by day 2 23:59:59" in found.message


def test_nobody_can_ever_tell_her():
    world = NEWS.replace("who: Kitty\n", "locked: yes\n") % (5, "day >= 1")
    found = failure(world, "sew", "{action: confront, who: Harriet, by: day 2}")
    assert gist(found) == (2, "knowledge", True, "Harriet")


def test_she_does_not_know_because_kitty_would_rather_sew():
    found = failure(NEWS % (0.1, "day >= 1"), "{action: confront, who: Harriet, by: day 2}")
    assert gist(found) == (1, "knowledge", False, "Harriet")
    assert found.t == 0
    assert chain(found) == [
        "“confide” is never done by Kitty. At day 1 06:00 Kitty prefers “sew”, by 1 to 0.1"
    ]
    assert "does not prove" in found.hint


def test_a_condition_is_followed_back_too():
    found = failure(NEWS % (0.1, "day >= 1"), "{when: Harriet.knows(the debt), by: day 2}")
    assert gist(found) == (1, "knowledge", False, None)
    assert "Kitty prefers “sew”" in chain(found)[0]


def test_a_kept_what_if_may_tell_her():
    world = outlined(NEWS % (5, "day >= 4"), "{action: confront, who: Harriet, by: day 2}")
    told = Intervention(HOUR, "Harriet learns the debt")
    found = steer(world, "plot", interventions=[told])
    assert found.reached
    assert found.failure is None
    assert found.to_json()["failure"] is None


def test_he_starts_too_far_away():
    found = failure(LONDON % "London", "{action: call, who: Thorne, by: day 2}")
    assert gist(found) == (1, "distance", True, "Thorne")
    assert found.t == 2 * DAY


def test_the_set_up_may_bring_him_nearer():
    world = outlined(
        (LONDON % "London").replace("base: 9", "base: 0"), "{action: call, who: Thorne, by: day 2}"
    )
    assert steer(world, "plot", setup="move Thorne to Saltmarsh").reached


def too_late(world, beat, **keywords):
    found = check(outlined(world, beat), **keywords)
    return [each.message for each in found if each.code == "impossible-beat"]


def test_check_proves_a_beat_too_late_without_any_search():
    (far,) = too_late(LONDON % "London", "{action: call, who: Thorne, by: day 2}")
    assert "cannot be there before day 3 06:00" in far
    (early,) = too_late(NEWS % (5, "day >= 4"), "{action: confront, who: Harriet, by: day 2}")
    assert "nothing can tell Harriet by day 2 23:59:59" in early


@pytest.mark.parametrize(
    ("dates", "setup"),
    [("by: day 3", ()), ("from: day 1", ()), ("by: day 2", "move Thorne to Saltmarsh")],
)
def test_check_is_silent_where_there_may_be_time(dates, setup):
    assert too_late(LONDON % "London", f"{{action: call, who: Thorne, {dates}}}", setup=setup) == []


def test_he_cannot_be_back_from_the_beat_before():
    found = failure(
        LONDON % "Saltmarsh",
        "{action: see the lawyer, who: Thorne}",
        "{action: call, who: Thorne, by: day 4}",
    )
    assert gist(found) == (2, "distance", True, "Thorne")
    assert found.t == 4 * DAY


def test_he_is_found_to_be_in_london():
    # He is there at 06:00 on day 3, and sets out again at 07:00.
    beat = "{action: call, who: Thorne, from: day 3 06:30, by: day 4}"
    found = failure(LONDON % "Saltmarsh", beat, slack=0)
    assert gist(found) == (1, "distance", False, "Thorne")
    assert found.t == 2 * DAY + HOUR
    assert "cannot get there until day 5 07:00" in found.message
    assert "there is no other" in found.hint


def test_he_is_found_to_be_on_the_road():
    beat = "{action: call, who: Thorne, from: day 2, by: day 2}"
    found = failure(LONDON % "Saltmarsh", beat, slack=0)
    assert gist(found) == (1, "distance", False, "Thorne")
    assert "Thorne is on the road, and could not be there before day 5 06:00" in found.message


def test_she_would_never_say_yes():
    found = failure(SUIT % 5, PROPOSAL)
    assert gist(found) == (1, "will", True, "Harriet")
    assert "needs `regard > 0.5`, but `regard` is always 0" in found.message


def test_her_personality_forbids_it():
    world = (SUIT % 5).replace(
        "[Thorne, Harriet]", "{Thorne: {}, Harriet: {personality: {propose: 0}}}"
    )
    assert gist(failure(world, PROPOSAL, setup="Harriet.regard = 1")) == (
        1,
        "will",
        True,
        "Harriet",
    )


def test_she_says_no_because_he_never_charms_her():
    found = failure(SUIT % 5 + CHARM, PROPOSAL)
    assert gist(found) == (1, "will", False, "Harriet")
    assert "Harriet refuses: Harriet’s regard is 0, and must be above 0.5" in found.message
    assert chain(found)[0].startswith("“charm” is never done by Thorne. At day 1 06:00")


def test_she_would_rather_read():
    found = failure(SUIT % 0.1, PROPOSAL, setup="Harriet.regard = 1")
    assert gist(found) == (1, "will", False, "Harriet")
    assert "prefers “read”, by 1 to 0.1" in found.message


def test_she_will_not_refuse():
    beat = PROPOSAL.replace("propose", "refused propose")
    found = failure(SUIT % 5, beat, setup="Harriet.regard = 1")
    assert gist(found) == (1, "will", False, "Harriet")
    assert "Harriet says yes" in found.message


def test_she_never_has_the_action():
    found = failure(SUIT % 5, "{action: propose, who: Harriet, by: day 2}")
    assert found.message == "In any telling, Harriet never has the action “propose”."


DAYS = """
characters: [Ann]
facts: {asked: no}
actions:
  sit: {base: 1, goal: {takes: 1 h}}
  pray: {base: 2, hours: Sunday 09:00..10:00, goal: {takes: 1 h}}
  wake: {base: 3, means: times(wake) == 0, goal: {takes: 10 min}}
  ask: {base: 0.1, goal: {effects: [schedule wedding, asked = yes]}}
events:
  fair: {at: day 5 12:00}
  wedding: {locked: yes}
  storm: {when: asked}
"""


@pytest.mark.parametrize(
    ("beats", "more", "beat", "words"),
    [
        (["{event: fair, by: day 3}"], "", 1, "until day 5 12:00"),
        (["{event: fair, from: day 6}"], "", 1, "no time left"),
        (["{event: fair}", "{action: sit, by: day 4}"], "", 1, "until day 5 12:00"),
        (["{action: pray, by: day 3}"], "", 1, "until day 7 09:00"),
        (["{when: day > 5, by: day 3}"], "", 1, "never so from day 1 06:00"),
        (["sit", "{action: sit, from: day 20}"], "", 2, "the days given end at day 11 06:00"),
        (["{action: sit, by: day 1}", "{action: sit, from: day 4}"], ", within: 1 day", 2, "1 day"),
    ],
)
def test_dates_that_cannot_be_kept(beats, more, beat, words):
    found = failure(DAYS, *beats, more=more, days=10)
    assert gist(found) == (beat, "dates", True, None)
    assert words in found.message


def test_an_action_may_begin_before_its_dates():
    world = outlined(DAYS, "{action: pray, from: day 7 10:00, by: day 7 10:30}")
    assert steer(world, "plot").reached


def test_it_comes_too_early():
    found = failure(DAYS, "{action: wake, from: day 2, by: day 2}", slack=0)
    assert "“wake” comes at day 1 06:10, and is wanted from day 2 00:00" in found.message


def test_an_unless_spoils_it():
    beats = "wake", "{action: sit, from: day 2, by: day 2}"
    found = failure(DAYS, *beats, more=", unless: {when: hour >= 12}", slack=0)
    assert (found.beat, found.cause, found.t) == (2, "unless", 6 * HOUR)


@pytest.mark.parametrize("event", ["wedding", "storm"])
def test_an_event_waits_on_what_nobody_does(event):
    found = failure(DAYS, f"{{event: {event}, by: day 2}}")
    assert gist(found)[:3] == (1, "circumstance", False)
    assert chain(found)[0].startswith(
        "“ask” is never done by Ann. At day 1 06:10 Ann prefers “sit”"
    )


def test_the_story_ends_first():
    world = DAYS + "  the end: {at: day 1 06:30, effects: end story}\n"
    found = failure(world, "{action: sit, by: day 2}", slack=0)
    assert (found.cause, found.t) == ("ended", 30 * MINUTE)


def test_a_failure_can_be_sent_and_shown():
    found = steer(outlined(SUIT % 5 + CHARM, PROPOSAL), "plot", effort=4)
    assert isinstance(found.failure, SteeringFailure)
    assert pickle.loads(pickle.dumps(found.failure)).lines() == found.failure.lines()
    assert found.failure.lines()[0].text == "Beat 1, “propose”, was not reached."
    data = json.loads(json.dumps(found.to_json()))["failure"]
    assert (data["cause"], data["time"]) == ("will", "day 1 06:00")


def test_a_proof_by_the_map_needs_no_algebra():
    program = """
        import sys, agents
        found = agents.steer(agents.loads(sys.stdin.read()), "plot")
        sys.exit(not found.failure.proved or "sympy" in sys.modules)
    """
    text = outlined(LONDON % "London", "{action: call, who: Thorne, by: day 2}").source.text
    subprocess.run([sys.executable, "-c", dedent(program)], input=text, text=True, check=True)


def test_two_who_are_too_far_apart_cannot_meet_in_time():
    world = LONDON % "London" + "  bow: {who: Thorne, roles: {lady: people here}}\n"
    found = failure(world, "{action: bow, who: Thorne, roles: {lady: Harriet}, by: day 2}")
    assert found.cause == "distance"
    assert "could not be in one place before day 3 06:00" in found.message
