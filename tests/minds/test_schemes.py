"""Plans and beliefs together."""

import pytest

from agents import check, sweep
from tests.helpers import lived, world


def steps_of(story, who):
    return [
        (e.action, *e.roles.values()) for e in story.events if (e.who, e.event) == (who, "start")
    ]


def achieved(story):
    return [event.action for event in story.events if event.event == "achieved"]


CYPRUS = """
    places: [citadel, bedroom, barracks]
    paths: {citadel: {bedroom: 5 min, barracks: 10 min}}
    characters: {Iago: , Othello: , Cassio: {place: barracks}}
    facts: {affair: no}
    things: {handkerchief: {place: bedroom}}
    beliefs:
      affair:
        trusted when: handkerchief.holder is Cassio
      handkerchief:
    actions:
      ruin him:
        who: Iago
        base: 1
        goal: {achieve: Othello.thinks(affair)}
      insinuate:
        step: only
        goal: {at: Othello.place, effects: tell Othello that affair = yes}
      steal:
        step: only
        means: handkerchief.holder is nobody
        goal: {at: handkerchief.place, takes: 1 min, effects: handkerchief.holder = me}
      plant it:
        step: only
        means: handkerchief.holder is me
        goal: {at: Cassio.place, takes: 1 min, effects: handkerchief.holder = Cassio}
"""


def test_a_liar_finds_the_lie_and_the_evidence_to_show_first():
    story = lived(
        CYPRUS
        + """
      lead him past:
        step: only
        goal: {at: Othello.place, takes: 5 min, effects: move Othello to barracks}
        """,
        "12:00",
    )
    # Leading him there first, to see it planted, costs 57 minutes; fetching him after costs 77.
    wanted = [("lead him past",), ("steal",), ("plant it",), ("insinuate",)]
    assert steps_of(story, "Iago") == wanted
    assert achieved(story) == ["ruin him"]
    assert [event.event for event in story.events].count("plan") == 1
    assert story.state.value("Othello.thinks(affair) and not affair")


def test_with_no_way_to_show_the_evidence_there_is_no_plan():
    story = lived(CYPRUS, "07:00")
    (row,) = story.why("Iago").options
    assert (steps_of(story, "Iago"), row.blockers[0].kind) == ([], "no plan")


def test_a_second_lie_will_do_in_place_of_evidence_if_it_is_cheaper():
    story = lived(
        CYPRUS
        + """
      hint:
        step: only
        goal: {at: Othello.place, effects: tell Othello that handkerchief.holder = Cassio}
        """,
        "12:00",
    )
    assert steps_of(story, "Iago") == [("hint",), ("insinuate",)]


def test_one_who_needs_consent_first_tells_what_will_win_it():
    story = lived(
        """
        characters: [Ann, Ben]
        facts: {fortune: 0, wed: no}
        beliefs: {fortune: }
        actions:
          marry well: {who: Ann, base: 1, goal: {achieve: wed}}
          propose:
            step: only
            goal: {joins: {Ben: {means: fortune > 100, base: 1}}, effects: wed = yes}
          boast: {step: only, goal: {effects: tell Ben that fortune = 5000}}
        """,
        "09:00",
    )
    assert steps_of(story, "Ann") == [("boast",), ("propose",)]
    assert story.state.value("wed and fortune == 0")


SEARCH = """
    places: [hall, study, attic]
    paths: {hall: {study: 1 min, attic: 5 min}}
    characters: {Ann: , Ben: {place: hall}}
    things: {knife: {place: attic}}
    beliefs: {knife: {assumed: study, known by: Ben}}
    actions:
      arm myself: {who: Ann, base: 1, goal: {achieve: knife.holder is me}}
      take:
        step: only
        means: knife.holder is nobody
        goal: {at: knife.place, takes: 1 min, effects: knife.holder = me}
      ask: {step: only, goal: {at: Ben.place, takes: 1 min, effects: Ben tells me about knife}}
"""


def test_a_plan_goes_by_a_false_belief_and_is_made_anew_when_that_fails():
    story = lived(SEARCH, "07:00")
    plans = [
        [step["action"] for step in e.details["steps"]] for e in story.events if e.event == "plan"
    ]
    assert plans == [["take"], ["ask", "take"]]
    assert [e.place for e in story.events if e.event == "thwarted"] == ["study"]
    assert achieved(story) == ["arm myself"]


def test_a_plan_can_be_to_be_seen():
    story = lived(
        """
        places: [hall, study]
        paths: {hall: {study: 1 min}}
        characters: {Ann: , Ben: {place: study}}
        actions:
          get an alibi: {who: Ann, base: 1, goal: {achieve: "Ben.saw(me, read) > 0"}}
          read: {step: only, roles: {room: places}, goal: {at: room}}
        """,
        "08:00",
    )
    assert steps_of(story, "Ann") == [("read", "study")]


@pytest.mark.parametrize("goal", ["Ben.saw(me, juggle) > 0", "Ben.thinks(balls) > 0"])
def test_a_plan_can_be_to_go_where_a_step_will_be_seen(goal):
    text = f"""
        places: [hall, study]
        paths: {{hall: {{study: 1 min}}}}
        characters: {{Ann: , Ben: {{place: study}}}}
        facts: {{balls: 0}}
        beliefs: {{balls: }}
        actions:
          impress: {{who: Ann, base: 1, goal: {{achieve: "{goal}"}}}}
          juggle: {{step: only, goal: {{effects: balls = 3}}}}
          walk: {{step: only, goal: {{at: study}}}}
        """
    assert steps_of(lived(text, "08:00"), "Ann") == [("walk",), ("juggle",)]
    assert {problem.code for problem in check(world(text))} <= {"unused"}


def test_a_step_that_only_wins_trust_or_shows_something_is_not_called_needless():
    text = """
        places: [hall, study]
        paths: {hall: {study: 1 min}}
        characters: {Ann: , Ben: {place: study}}
        facts: {gold: 0, sworn: no}
        stats: {mood: 3}
        beliefs: {gold: {trusted when: sworn}, mood: {on sight: yes, assumed: 0}}
        actions:
          impress: {who: Ann, base: 1, goal: {achieve: Ben.thinks(gold > 0 and Ann.mood > 0)}}
          boast: {step: only, goal: {effects: tell Ben that gold = 5}}
          swear: {step: only, goal: {effects: sworn = yes}}
          walk: {who: Ann, goal: {at: study}}
          loaf: {base: 0.5}
        """
    assert {("swear",), ("walk",)} <= {*steps_of(lived(text, "08:00"), "Ann")}
    assert check(world(text)) == []


def test_a_belief_that_only_a_plan_goes_by_is_not_called_unread():
    text = """
        characters: [Ann]
        facts: {gold: 0, rich: no}
        beliefs: {gold: {assumed: 5}}
        actions:
          prosper: {base: 1, goal: {achieve: rich}}
          tally: {step: only, goal: {effects: rich = gold > 3}}
        """
    assert steps_of(lived(text, "06:01"), "Ann") == [("tally",)]
    assert [problem.code for problem in check(world(text))] == ["unachievable"]


def test_a_step_whose_means_hold_only_in_the_minds_eye_is_not_taken():
    story = lived(
        """
        characters: [Ann]
        facts: {loaded: no, shot: no}
        beliefs: {loaded: {assumed: yes}}
        actions:
          kill: {base: 1, goal: {achieve: shot}}
          fire: {step: only, means: truly(loaded), goal: {effects: shot = yes}}
        """,
        "07:00",
    )
    assert steps_of(story, "Ann") == []


SHOW_OFF = """
    characters: [Ann, Ben]
    actions:
      impress: {who: Ann, base: 1, goal: {achieve: "Ben.saw(me, juggle) %s"}}
      juggle: {step: only, goal: {takes: 1 s}}
"""


def test_a_plan_counts_sightings_as_far_as_the_world_does_and_no_further():
    assert steps_of(lived(SHOW_OFF % "> 2", "07:00"), "Ann") == [("juggle",)] * 3
    (row,) = lived(SHOW_OFF % "< 0", "06:01").why("Ann").options
    assert row.blockers[0].kind == "no plan"


def test_a_sweep_does_not_say_that_nobody_did_an_objective():
    (case,) = sweep(world(SHOW_OFF % "> 2"), seeds=1, days=0.1, jobs=1).cases
    assert (case.never_done, case.never_done_by.get("Ann")) == ((), None)
