"""Points of view, chapters and whereabouts, where people can be unaware of things."""

import json

import pytest

from agents import Simulation, UsageError, check, loads
from agents.engine.knowledge.awareness import is_aware
from agents.history.run import Run
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.witness import PointOfView
from tests.generate import generated

HALL = """
start: 21:00
places: [pantry, hall, library]
paths: {hall: {pantry: 2 min, library: 2 min}}
characters: {Parkin: , Vera: {place: hall}}
actions:
  stab:
    who: Vera
    means: times(stab) == 0
    goal: {at: hall, takes: 10 min, text: $name stabs Sir Hector.}
  carry: {who: Parkin, goal: {at: library, takes: 1 h, text: $name sets down the tray.}}
"""
LIE = """
start: 21:00
places: [study, pantry]
facts: {killer: nobody}
motives: {fear: {start: 1, because: $they could not bear to hang}}
beliefs: {killer: {text: $killer killed Sir Hector}}
characters: {Ann: {pronouns: she}, Vera: {pronouns: she}, Bo: {pronouns: he}}
events:
  the cat: {at: 21:05, where: pantry, text: The cat laps the cream.}
  the bell: {at: 21:06, where: study, text: A bell rings.}
actions:
  sew: {who: Ann, goal: {takes: 2 h, text: $name sews.}}
  doze: {who: Bo, goal: {takes: 2 h, unaware: yes, text: $name dozes.}}
  poison:
    who: Vera
    means: times(poison) == 0
    motives: {fear: 2}
    goal: {takes: 10 min, unseen: yes, effects: killer = me, text: $name doctors the port.}
  frame:
    who: Vera
    motives: {fear: 1}
    goal:
      takes: 30 min
      text: $name whispers.
      thought: Bo would do.
      effects: tell Ann that killer = Bo
"""


def told(world, who, format):
    return "".join(render(Excerpt(Run(loads(world)), who, 0, 3600), format))


def test_a_glimpse_goes_both_ways():
    assert "Passing through the hall, Parkin sees Vera (stab)." in told(HALL, "Parkin", "markdown")
    assert "sees Vera. Vera stabs Sir Hector." in told(HALL, "Parkin", "chapter")
    assert "**21:02** Parkin passes through." in told(HALL, "Vera", "markdown")


@pytest.mark.parametrize("format", ["diary", "markdown", "html", "fountain", "chapter"])
def test_nothing_is_given_away(format):
    ann, bo = (told(LIE, who, format).split("</style>")[-1] for who in ("Ann", "Bo"))
    assert "A bell rings." in ann
    assert [
        w for w in ("cream", "doctors", "poison", "would do", "hang", "s lie") if w in ann
    ] == []
    assert [w for w in ("bell", "whispers", "killed") if w in bo] == []


def test_a_lie_is_told_as_news_and_only_the_diary_calls_it_one():
    assert "hears from Vera that Bo killed Sir Hector." in told(LIE, "Ann", "chapter")
    assert "Ann believes Vera’s lie." in told(LIE, None, "diary")


def test_thoughts_and_reasons_are_told_once_and_only_to_their_owner():
    chapter, everyone = told(LIE, "Vera", "chapter"), told(LIE, None, "diary")
    assert "doctors the port. She could not bear to hang." in chapter
    assert (chapter.count("hang"), chapter.count("Bo would do.")) == (1, 1)
    assert "hang" not in everyone
    assert "would do" not in everyone


def test_a_character_or_a_type_may_have_a_reason_of_their_own():
    world = """
    facts: {debt: 40}
    beliefs: {debt: {assumed: 10}}
    motives: {greed: {start: 1, because: money is money}}
    types: {debtor: {motives: {greed: {because: $they must find $debt pounds}}}}
    characters:
      Ann:
      Bo: {pronouns: he, like: debtor}
      Cy: {like: debtor, motives: {greed: {because: the roof leaks}}}
      Di: {motives: {greed: {because: ""}}}
    actions: {beg: {motives: {greed: 1}, goal: {takes: 2 h, text: $name begs.}}}
    """
    assert "Money is money." in told(world, "Ann", "chapter")
    assert "He must find 10 pounds." in told(world, "Bo", "chapter")
    assert "The roof leaks." in told(world, "Cy", "chapter")
    assert "Money" not in told(world, "Di", "chapter")
    assert "unused" not in [problem.code for problem in check(loads(world))]


def test_a_chapter_is_somebodys():
    with pytest.raises(UsageError, match="one character's"):
        told(HALL, None, "chapter")


def test_whereabouts_has_the_passing(storyday, tmp_path):
    (path := tmp_path / "hall.yaml").write_text(HALL)
    asked = "whereabouts", path, "--to", "21:10"
    found = json.loads(storyday(*asked, "--format", "json").out)["characters"]
    assert [tuple(stay.values()) for stay in found["Parkin"]] == [
        (0, 0, "pantry", False, []),
        (0, 120, None, False, []),
        (120, 120, "hall", True, ["Vera"]),
        (120, 240, None, False, []),
        (240, 600, "library", False, []),
    ]
    assert [stay["with"] for stay in found["Vera"]] == [[], ["Parkin"], []]
    assert "(hall)" in storyday(*asked).out
    assert "21:02 (hall) Vera" in " ".join(storyday(*asked, "--who", "Parkin").out.split())
    assert "120,120,yes,Vera" in storyday(*asked, "--format", "csv").out


@pytest.mark.parametrize("seed", range(4))
def test_whereabouts_agree_with_the_state_and_with_each_other(seed):
    world, end = generated(seed, minds=True)
    simulation = Simulation(world)
    simulation.run(seconds=end)
    found = simulation.whereabouts()["characters"]
    for who, stays in found.items():
        lasting = [stay for stay in stays if stay["to_t"] > stay["from_t"]]
        assert sum(stay["to_t"] - stay["from_t"] for stay in lasting) == end
        for stay in lasting[:: 1 + len(lasting) // 3]:
            assert (simulation.state_at(stay["from_t"]).people[who].place or None) == stay["place"]
        for stay in stays:
            for other in stay["with"]:
                assert any(
                    who in s["with"] and s["from_t"] <= stay["from_t"] <= s["to_t"]
                    for s in found[other]
                )


@pytest.mark.parametrize("seed", range(4))
def test_a_point_of_view_holds_only_what_its_owner_was_aware_of(seed):
    world, end = generated(seed, minds=True)
    run, who = Run(world), next(iter(world.characters))
    me = run.state.people[who]
    awake = [is_aware(me)]
    run.observers.events.append(lambda row: awake.append(is_aware(me)))
    run.run_until(end)
    excerpt = Excerpt(Run(world), who, 0, end)
    for event in PointOfView(excerpt, who).known_events():
        assert event.event != "belief"
        is_party = who in (event.who, event.details.get("asker"), *event.row[4])
        if not is_party and event.event != "say":
            assert any(awake[event.id : event.id + 2])
            assert event.event not in ("plan", "achieved", "thwarted")
            if event.event == "start":
                assert not world.actions[event.action].goal.unseen
                assert not world.places[event.place or ""].private
    assert "".join(render(excerpt, "chapter"))


def test_a_scene_says_where_it_is_before_what_is_seen_there():
    world = """
        places: [hall, study]
        paths: {hall: {study: 1 min}}
        characters: {Ann: , Bo: {place: study}}
        actions:
          yawn: {who: Ann, base: 2, means: times(yawn) == 0, goal: {takes: 1 min, text: Ann yawns.}}
          sit: {who: Ann, base: 1, goal: {at: study, takes: 1 day, text: ""}}
          dust: {who: Bo, goal: {takes: 1 day, text: Bo dusts the study.}}
    """
    assert "Ann goes to the study. Bo dusts the study." in told(world, "Ann", "chapter")


def test_the_diary_says_when_a_lie_is_no_longer_believed():
    world = LIE.replace("events:", "events:\n  proof: {at: 21:45, effects: Ann finds out killer}")
    assert "21:45  Ann no longer believes Vera’s lie." in told(world, None, "diary")
    assert "no longer" not in told(LIE, None, "diary") + told(world, "Ann", "diary")
    assert "s lie" not in told(world + 'phrases: {is deceived: ""}', None, "diary")


ERRAND = """
places: [hall, upstairs]
paths: {hall: {upstairs: 1 min}}
characters: {Ann: , Bo: , Cy: }
actions:
  sew: {who: Ann, goal: {takes: 1 day, text: Ann sews.}}
  fetch:
    who: [Bo, Cy]
    base: 2
    means: times(fetch) == 0
    goal: {at: upstairs, takes: 5 min, text: $name rummages.}
  sit: {who: [Bo, Cy], base: 1, goal: {at: hall, takes: 1 day, text: $name sits.}}
"""


def test_a_chapter_tells_who_leaves_and_comes_back():
    assert "Bo and Cy leave, and after a while come back." in told(ERRAND, "Ann", "chapter")
    bell = ERRAND + "events: {bell: {at: '06:03', text: A bell rings.}}"
    chapter = told(bell, "Ann", "chapter")
    assert "Bo and Cy leave.\n\nA bell rings.\n\nBo and Cy come back." in chapter


def test_one_who_goes_offstage_or_goes_along_is_not_said_to_leave():
    chapter = told(ERRAND, "Cy", "chapter")
    assert "Cy goes upstairs." in chapter and "Bo leaves" not in chapter
    death = ERRAND + "events: {fit: {at: '06:30', effects: Bo leaves, text: Bo dies.}}"
    assert "Bo leaves." not in told(death, "Ann", "chapter")


ROUNDS = """
start: 09:00
places: [hall, study, pantry, roof, Ann's room]
paths: {hall: {study: 1 min, pantry: 1 min, roof: 1 min, Ann's room: 1 min}}
characters: {Ann: {pronouns: she}, Bo: {pronouns: he, place: study}, Cy: {place: pantry}}
actions:
  stay: {who: [Bo, Cy], goal: {takes: 1 day, text: ""}}
  look:
    who: Ann
    roles: {room: places}
    base: 1 - times(look, room)
    goal: {at: room, takes: 5 min, text: $name sniffs.}
"""


def test_scenes_open_in_different_ways():
    assert told(ROUNDS, "Ann", "chapter").split("\n\n")[2:8] == [
        "Ann goes to the study. Bo is there. Ann sniffs.",
        "In the pantry, Ann finds Cy. She sniffs.",
        "Ann reaches the roof. She sniffs.",
        "Ann goes to her room. She sniffs.",
        "Ann goes back to the hall. She sniffs.",
        "Bo is in the study when Ann comes in. Ann sniffs.",
    ]


def test_one_who_comes_along_is_not_found_there():
    chapter = told(
        ROUNDS.replace("sniffs.", "sniffs at Bo., costs: move Bo to room"), "Ann", "chapter"
    )
    assert "Ann goes to the study. She sniffs at Bo. Bo comes in." in chapter
    assert "finds Bo" not in chapter and "Bo is" not in chapter


def test_nobody_is_in_a_roof():
    world = ROUNDS.replace("Cy: {place: pantry}", "Cy: {place: roof}")
    assert "Cy is on the roof. Ann arrives." in told(world, "Cy", "chapter")


def test_the_others_are_all_who_have_been_named():
    world = ERRAND.replace("Cy: }", "Cy: , Di: , Ed: , Flo: {offstage: yes}}")
    all_go = told(world.replace("[Bo, Cy]", "[Bo, Cy, Di, Ed]"), "Ann", "chapter")
    assert "Ann is with Bo, Cy, Di and Ed." in all_go and "The others leave," in all_go
    assert "others" not in told(world, "Ann", "chapter")


@pytest.mark.parametrize("format", ["chapter", "markdown"])
def test_one_who_comes_late_has_not_heard_the_secret(format):
    world = """
        places: [hall, study]
        paths: {hall: {study: 1 min}}
        secrets: {debt: {known by: Bo, text: Cy is ruined}}
        characters: {Ann: , Bo: {place: study}}
        actions:
          sit: {who: Ann, goal: {at: study, takes: 1 day}}
          blab: {who: Bo, roles: {it: secrets}, goal: {takes: 1 day, text: Bo says that $it.}}
    """
    text = told(world, "Ann", format)
    assert "Bo" in text and "ruined" not in text and "debt" not in text


def test_a_pronoun_is_for_whoever_opened_the_last_sentence():
    world = """
        characters: {Ann: {pronouns: she}, Bo: {pronouns: he}}
        actions:
          nod: {who: Ann, means: times(nod) == 0, base: 1, goal: {text: Ann nods. Bo coughs.}}
          sew: {who: Ann, goal: {takes: 1 day, text: Ann sews.}}
    """
    assert "Bo coughs. Ann sews." in told(world, "Ann", "chapter")


HINTS = """
start: 21:00
places: [study]
facts: {killer: Moriarty}
motives: {venom: {start: 0, range: 0..1}}
beliefs: {killer: {assumed: nobody}, venom: }
secrets: {the bastard: {known by: Vera, text: Vera is the heir}}
characters: {Ann: , Vera: , Moriarty: {offstage: yes}}
actions:
  ponder: {who: Ann, goal: {takes: 10 min, text: $name never guesses that it was $killer.}}
  hint:
    who: Vera
    base: 3
    means: times(hint) == 0
    roles: {it: secrets, other: people here}
    goal: {takes: 10 min, joins: {other: {base: 1}}}
  hoodwink:
    who: Vera
    base: 2
    means: times(hoodwink) == 0
    roles: {other: people here}
    goal: {takes: 10 min, joins: {other: {base: 1}}, effects: tell other that killer = other}
  poison: {who: Vera, goal: {takes: 10 min, unseen: yes, effects: Ann.venom = 0.875}}
"""


@pytest.mark.parametrize("format", ["html", "csv", "ics"])
def test_bars_plots_and_rows_hold_only_what_their_owner_knows(format):
    hidden = {"bastard", "Moriarty", "hoodwink", *(["0 to 0.88"] if format == "html" else [])}
    everyone, ann = (told(HINTS, who, format) for who in (None, "Ann"))
    assert {word for word in hidden if word in everyone} == hidden
    assert [word for word in hidden if word in ann] == []
    assert all(word in ann for word in ("hint", "talk", "ponder"))
    assert "bastard" in told(HINTS, "Vera", format)


def test_one_who_is_carried_off_asleep_does_not_go_anywhere():
    world = """
    places: [study, lair]
    characters: [Ann, Vera]
    actions:
      faint: {who: Ann, goal: {takes: 2 h, unaware: yes}}
      drag: {who: Vera, goal: {takes: 40 min, effects: move Ann to lair}}
    """
    chapter = told(world, "Ann", "chapter")
    assert "Ann is in the study." in chapter and "lair" not in chapter
