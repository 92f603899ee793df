"""Who perceives what: a page has all that its owner could know, and no more."""

import json

import pytest

from agents import Simulation, check, loads
from agents.history.run import Run
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from tests.helpers import lived, story, world
from tests.minds.support import belief

HOUR = 3600


def page(text, who, format="chapter", hours=4):
    return "".join(render(Excerpt(Run(world(text)), who, 0, round(hours * HOUR)), format))


def stays(simulation, who, asked_by=None):
    found = simulation.whereabouts(asked_by)["characters"][who]
    return [(stay["from_t"], stay["place"], stay["with"]) for stay in found]


# What a text quotes

GOSSIP = """
    include: company
    start: "09:00"
    secrets: {the debt: {text: Dot owes a fortune, known by: Ann}}
    characters: [Ann, Ben, Cy]
"""


@pytest.mark.parametrize("format", ["chapter", "markdown", "html", "fountain"])
def test_a_bystander_has_a_plain_line_in_place_of_the_secret(format):
    assert lived(GOSSIP, "10:00").state.knows("Cy") == {}
    told = page(GOSSIP, "Cy", format, hours=1)
    assert "Ann speaks to Ben." in told
    assert "fortune" not in told and "debt" not in told
    assert "Dot owes a fortune" in page(GOSSIP, "Ben", format, hours=1)


CODE = """
    places: [hall, study]
    paths: {hall: {study: 50 min}}
    facts: {code: 4711}
    beliefs: {code: {assumed: 0, known by: Ben}}
    characters: {Ann: {place: hall}, Ben: {place: study}, Cy: {place: study}, Di: {place: study}}
    actions:
      read: {who: Ann, base: 1, goal: {at: study, takes: 2 h}}
      knit: {base: 0.1, goal: {takes: 3 h}}
      confide: {who: Ben, base: 1, means: times(confide) == 0, goal: {takes: 1 h, GOAL}}
"""


@pytest.mark.parametrize(
    "goal",
    [
        "costs: tell Cy about code, text: Ben says $code.",
        "effects: tell Cy about code, text: Ben says $code.",
        "effects: [say Ben says $code., tell Cy about code]",
        "costs: say Ben says $code., effects: tell Cy about code",
        "effects: tell Cy about code, text: 'Ben says ${thinks(code)}.'",
        """effects: tell Cy about code, text: 'Ben says ${if code > 9 then "4711" else "0"}.'""",
        "effects: {for each: p in people where p is Cy, do: [tell p about code, say $p $code]}",
    ],
)
def test_a_believed_value_goes_only_to_those_who_learn_it(goal):
    text = CODE.replace("GOAL", goal)
    has_it = {who: "4711" in page(text, who) for who in ("Ann", "Ben", "Cy", "Di")}
    assert has_it == {"Ann": False, "Ben": True, "Cy": True, "Di": False}


def test_a_telling_that_is_cut_short_or_not_yet_over_has_told_nothing():
    text = CODE.replace("GOAL", "effects: tell Cy about code, text: Ben says $code.")
    assert "4711" not in page(text, "Cy", hours=0.5)
    bell = text + "    events: {bell: {at: '06:30', effects: [interrupt Ben, Ben loses confide]}}"
    assert "Ben speaks to Cy." in page(bell, "Cy")
    assert "4711" not in page(bell, "Cy")


def test_one_who_is_told_to_their_face_has_the_words_though_they_do_not_believe_them():
    text = CODE.replace("GOAL", "effects: tell Cy about code, text: Ben says $code.")
    text = text.replace("known by: Ben", "known by: Ben, trusted when: no")
    assert belief(lived(text, "10:00"), "Cy", "code")["value"] == 0
    assert "Ben says 4711." in page(text, "Cy")


def test_ones_own_text_and_thought_cannot_give_one_the_truth():
    text = """
        facts: {rich: yes}
        secrets: {the will: {text: all goes to the cat}}
        beliefs: {rich: {assumed: no}}
        characters: [Ben]
        actions:
          toil:
            roles: {it: secrets}
            goal:
              takes: 1 day
              text: 'Ben toils, ${if rich then "though rich" else "being poor"}.'
              thought: Little does he know that $it.
    """
    assert page(text, "Ben").endswith("It is morning. Ben begins to toil.\n")


FRAME = """
    facts: {killer: Ben}
    beliefs: {killer: {assumed: nobody, known by: Ben}}
    characters: [Ann, Ben, Cy]
    actions:
      frame:
        who: Ben
        roles: {dupe: people where dupe is Cy}
        base: 1
        means: times(frame) == 0
        goal: {effects: tell Ann that killer = dupe}
      knit: {base: 0.1, goal: {takes: 3 h}}
"""


@pytest.mark.parametrize("format", ["chapter", "markdown", "fountain"])
@pytest.mark.parametrize("more", ["", "    events: {bell: {at: '06:10', effects: interrupt Ben}}"])
def test_to_others_a_telling_with_no_text_is_someone_speaking(format, more):
    for who in "Ann", "Cy":
        assert "Ben speaks to Ann." in page(FRAME + more, who, format)
        assert "frame" not in page(FRAME + more, who, format)
    assert "Ben begins to frame (Cy)." in page(FRAME + more, "Ben", format)


def test_a_claim_is_not_overheard_by_way_of_a_role():
    text = FRAME.replace("= dupe}", "= dupe, text: Ben whispers that $dupe did it.}")
    assert "Ben whispers that Cy did it." in page(text, "Ann")
    assert "did it" not in page(text, "Cy")
    assert "Ben whispers." in page(FRAME.replace("= dupe}", "= dupe, text: Ben whispers.}"), "Cy")


# Events and what is said

MURDER = """
    places: [hall, study]
    facts: {killer: nobody}
    stats: {guilty: no}
    beliefs: {killer: , guilty: }
    characters: {Ann: {place: hall}, Ben: {place: study}}
    actions: {knit: {means: killer is not Ann and not guilty, goal: {takes: 3 h}}}
    events:
      murder: {at: "07:00", text: Ben kills the vicar., effects: EFFECTS}
"""


@pytest.mark.parametrize(
    ("effects", "readers"),
    [
        ("killer = Ben", []),
        ("[killer = Ben, say The vicar falls.]", []),
        ("Ben.guilty = yes", ["Ben"]),
        ("killer = Ben, where: study", ["Ben"]),
        ("[killer = Ben, Ann finds out killer]", ["Ann"]),
        ("{for each: p in people, do: p.guilty = yes}", ["Ann", "Ben"]),
    ],
)
def test_an_event_is_on_the_pages_of_those_who_learn_of_it(effects, readers):
    text = MURDER.replace("EFFECTS", effects)
    assert [who for who in ("Ann", "Ben") if "vicar" in page(text, who)] == readers
    asks_where = "no-where" in [problem.code for problem in check(world(text))]
    assert asks_where == ("where" not in effects and "for each" not in effects)


def test_a_say_reaches_those_who_are_there_at_that_point_in_the_effects():
    text = """
        places: [hall, cellar]
        characters: {Ann: , Ben: , Cy: , Di: {place: cellar}}
        actions:
          stab:
            who: Ben
            base: 1
            means: times(stab) == 0
            goal:
              takes: 10 min
              effects: [say A flash., Cy leaves, say A thud., move me to cellar, say A clink.]
          knit: {base: 0.1, goal: {takes: 1 h}}
    """
    heard = {
        who: [word for word in ("flash", "thud", "clink") if word in page(text, who)]
        for who in ("Ann", "Cy", "Di")
    }
    assert heard == {"Ann": ["flash", "thud"], "Cy": ["flash"], "Di": ["clink"]}


def test_a_room_sees_what_an_actor_does_in_leaving_the_story():
    text = """
        facts: {poisoned: no}
        beliefs: {poisoned: }
        characters: [Ann, Ben]
        actions:
          drink: {who: Ben, goal: {effects: [me leaves, poisoned = yes, say Ben falls.]}}
    """
    assert belief(lived(text, "07:00"), "Ann", "poisoned")["value"] is True
    assert "Ben falls." in page(text, "Ann")


# Sleep

THEFT = """
    places: [bedroom, hall]
    characters: {Ann: {place: bedroom}, Thief: {place: hall}}
    actions:
      sleep: {who: Ann, goal: {takes: 8 h, unaware: yes}}
      lurk: {who: Thief, base: 0.1, goal: {at: hall, takes: 1 h}}
      creep in: {who: Thief, hours: 07:00..07:30, base: 1, goal: {at: bedroom, unseen: yes}}
"""


@pytest.mark.parametrize("format", ["text", "csv", "json"])
def test_a_sleeper_has_no_company_in_her_own_whereabouts(storyday, tmp_path, format):
    (path := tmp_path / "theft.yaml").write_text(THEFT)
    asked = "whereabouts", path, "--to", "10:00", "--format", format
    assert "Thief" not in storyday(*asked, "--who", "Ann").out
    assert stays(lived(THEFT, "10:00"), "Ann")[1] == (HOUR, "bedroom", ["Thief"])


DOZES = """
    things: {purse: {holder: Gus}}
    beliefs: {purse: }
    characters: CAST
    actions:
      doze: {who: Gus, base: 1, means: times(doze) < 2, goal: {takes: 1 h, unaware: yes}}
      lurk: {who: Ida, base: 2, means: times(lurk) == 0, goal: {takes: 50 min}}
      steal: {who: Ida, base: 1, means: times(steal) == 0,
              goal: {takes: 20 min, costs: purse.holder = me}}
      denounce: {who: Gus, base: 5, means: "saw(Ida, steal) > 0"}
"""


@pytest.mark.parametrize("cast", ["[Gus, Ida]", "[Ida, Gus]"])
@pytest.mark.parametrize("effect", [None, "interrupt Gus", "Gus must doze"])
def test_from_one_doze_straight_to_another_one_stays_unaware(cast, effect):
    text = DOZES.replace("CAST", cast)
    if effect:
        text += f"    events: {{nudge: {{at: '06:55', effects: {effect}}}}}"
    simulation = lived(text, "07:30")
    assert simulation.state.value("Gus.saw(Ida, steal)") == 0
    assert belief(simulation, "Gus", "purse")["value"] == "Gus"
    assert "steal" not in page(text, "Gus", hours=1.5)


def test_one_who_does_anything_else_wakes_first():
    simulation = lived(DOZES.replace("CAST", "[Gus, Ida]").replace("< 2", "< 1"), "07:01")
    assert story(simulation, "Gus", "start") == ["06:00 Gus start doze", "07:00 Gus start denounce"]


# Who was with whom

STABBING = """
    places: [hall, study]
    paths: {hall: {study: 30 min}}
    facts: {killer: nobody}
    beliefs: {killer: }
    characters: CAST
    actions:
      read: {who: Ann, base: 1, goal: {at: study, takes: 2 h}}
      stab:
        who: Ben
        base: 1
        means: times(stab) == 0
        goal: {takes: 30 min, text: Ben stabs Cy.,
               effects: [killer = me, Cy leaves, say Cy falls dead.]}
      knit: {base: 0.1, means: "saw(Ben, stab) < 9", goal: {takes: 1 h}}
"""


@pytest.mark.parametrize("is_in_time", [True, False])
def test_one_who_arrives_as_it_ends_has_all_of_it_or_none(is_in_time):
    cast = ["Ann: {place: hall}", "Ben: {place: study}"][:: 1 if is_in_time else -1]
    text = STABBING.replace("CAST", f"{{{', '.join(cast)}, Cy: {{place: study}}}}")
    simulation, chapter = lived(text, "10:00"), page(text, "Ann")
    assert {
        "Ben stabs Cy." in chapter,
        "Cy falls dead." in chapter,
        simulation.state.value("Ann.saw(Ben, stab) == 1"),
        belief(simulation, "Ann", "killer")["value"] == "Ben",
        any("Cy" in company for _, _, company in stays(simulation, "Ann", "Ann")),
    } == {is_in_time}


def test_where_one_stood_at_the_first_instant_is_a_stay():
    text = """
        places: [hall, study]
        paths: {hall: {study: 5 min}}
        characters: [Ben, Ann]
        actions:
          stab: {who: Ben, goal: {text: Ben stabs the vicar.}}
          read: {who: Ann, goal: {at: study, takes: 1 h}}
    """
    found = stays(lived(text, "06:20"), "Ann", "Ann")
    assert found == [(0, "hall", ["Ben"]), (0, None, []), (300, "study", [])]


def test_two_who_cross_a_room_together_see_each_other():
    text = """
        places: [north, lane, south]
        paths: {north: {lane: 10 min}, lane: {south: 10 min}}
        beliefs: {people: {}}
        characters: {Ann: {place: north}, Ben: {place: south}, Cy: {place: lane, actions: []}}
        actions: {visit: {roles: {pal: people where pal is not Cy}, goal: {at: pal.place}}}
    """
    simulation = lived(text, "06:11")
    for who, other, bound_for in ("Ann", "Ben", "north"), ("Ben", "Ann", "south"):
        assert belief(simulation, who, other) == belief(simulation, "Cy", other) | {"from": who}
        assert belief(simulation, who, other)["value"] == bound_for
        assert (600, "lane", [other, "Cy"]) in stays(simulation, who)
    assert "Passing through the lane, Ann sees Ben and Cy." in page(text, "Ann", hours=0.2)


def test_one_who_walks_in_without_it_is_no_longer_thought_to_have_it():
    text = """
        places: [hall, cellar]
        paths: {hall: {cellar: 5 min}}
        things: {the key: {holder: Ben}}
        beliefs: {the key: }
        characters: [Ann, Ben]
        actions:
          stash: {who: Ben, base: 1, means: the key.holder is me,
                  goal: {at: cellar, takes: 1 min, effects: the key.place = cellar}}
          sit: {who: Ben, base: 0.5, goal: {at: hall, takes: 3 h}}
    """
    simulation = lived(text, "06:30")
    assert belief(simulation, "Ann", "the key", "06:10")["value"] == "Ben"
    assert belief(simulation, "Ann", "the key")["value"] is None


# Reasons and news


@pytest.mark.parametrize(("base", "is_given"), [(5, False), (0.01, True)])
def test_a_reason_is_given_only_where_it_outweighs_the_base(base, is_given):
    text = f"""
        motives: {{fear: {{start: 0.2, because: she was afraid}}}}
        characters: [Ann]
        actions: {{beg: {{base: {base}, motives: {{fear: 0.1}}}}}}
    """
    assert ("afraid" in page(text, "Ann")) == is_given


@pytest.mark.parametrize(
    ("pronouns", "secret", "told"),
    [
        ("he", "Ben is in debt", "he is in debt"),
        ("they", "Ben is in debt", "they are in debt"),
        ("they", "Ben forged it", "they forged it"),
        ("they", "Ben owes money", "Ben owes money"),
        ("he", "Ben's wife has left", "his wife has left"),
        ("he", "Ben's in debt", "Ben's in debt"),
        ("he", "Ann has left Ben", "Ann has left him"),
        ("he", "Ben Gunn is rich", "Ben Gunn is rich"),
    ],
)
def test_news_of_the_speaker_has_their_pronoun(pronouns, secret, told):
    data = {
        "secrets": {"it": {"known by": "Ben", "text": secret}},
        "characters": {"Ben": {"pronouns": pronouns}},
        "actions": {"blab": {"roles": {"s": "secrets"}, "goal": {"text": "$name says that $s."}}},
    }
    (start, *_) = Simulation(loads(json.dumps(data))).run(seconds=1)
    assert start.text == f"Ben says that {told}."


def test_what_the_hearer_has_seen_for_themselves_is_no_news():
    text = """
        include: company
        beliefs: {people: {}, gold: {assumed: 0, known by: Ann}}
        facts: {gold: 5}
        characters: [Ann, Ben, Cy]
    """
    events = lived(text, "day 3 06:00").events
    assert {e.roles["matter"] for e in events if e.action == "gossip"} == {"gold"}


def test_nobody_can_tell_by_looking_who_else_knows_what_cannot_be_seen():
    text = """
        include: company
        beliefs: {gold: {assumed: 0, known by: [Ann, Ben]}}
        facts: {gold: 5}
        characters: [Ann, Ben]
    """
    events = lived(text, "day 3 06:00").events
    assert any(event.action == "gossip" for event in events)
