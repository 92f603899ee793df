"""What is a scene, what it weighs, and where it begins and ends."""

import re
from pathlib import Path
from textwrap import dedent

import pytest

from agents import Simulation, load, loads
from agents.clock import DAY, HOUR, MINUTE
from agents.history.run import Run
from agents.tools.scenes import Chronicle, find_scenes
from tests.scenes.support import DRAMA, lived

TWO = "characters: [Ann, Bo]\nrelations: {love: {range: 0..1}}\n"
IDLE = "\nactions: {wait: {goal: {takes: 6 h}}}"


def scenes(text, days=30, most=None):
    text = dedent(text) + ("" if "actions:" in text else IDLE)
    return find_scenes(Chronicle(Run(loads(text)), days * DAY), most)


def names(found):
    return [[incident.name for incident in scene.incidents] for scene in found]


def test_each_turn_is_a_scene_and_follows_from_its_causes():
    found = scenes(DRAMA)
    assert names(found) == [["slight"], ["slander"], ["propose"], ["repent"]]
    assert [[each.id for each in scene.follows] for scene in found] == [[], [1], [1], [3]]
    assert [scene.whose for scene in found] == ["Ann", "Ann", "Tom", "Tom"]
    assert [scene.cast for scene in found[:2]] == [["Ann", "Tom"], ["Ann", "Tom", "Ross"]]


@pytest.mark.parametrize(
    ("declared", "effect", "what"),
    [
        ("stats: {spouse: nobody}", "Ann.spouse = Bo", "spouse"),
        ("facts: {war: no}", "war = yes", "war"),
        ("traits: {bold: {}}", "Ann becomes bold", "is bold"),
        ("memories: {a fright: {}}", "Ann remembers a fright", "remembers(a fright)"),
        ("secrets: {the will: {}}", "Ann learns the will", "thinks(the will)"),
        ("things: {ring: {}}", "ring.holder = Ann", "whereabouts"),
        ("", "Ann.love(Bo) += 0.5", "love(Bo)"),
        ("", "Bo leaves", "onstage"),
    ],
)
def test_what_lasts(declared, effect, what):
    text = f"{TWO}{declared}\nevents: {{it: {{at: day 2 10:00, effects: {effect}}}}}"
    (scene,) = lived(text + IDLE, 3).scenes()
    assert [change["what"] for change in scene["changes"]] == [what]
    assert scene["from_t"] == DAY + 4 * HOUR


@pytest.mark.parametrize(
    "rest",
    [
        "events: {it: {at: day 2 10:00, effects: Ann.love(Bo) += 0.05}}",  # small
        "motives: {thirst: {drift: 0.1}}\nevents: {it: {at: day 2, effects: Ann.thirst = 0}}",
        "facts: {lit: no}\nevents: {it: {at: [08:00, 20:00], effects: lit = not lit}}",
        "events: {it: {at: day 2, effects: Ann.love(Bo) = 1, text: ''}}",
        "events: {it: {at: [day 2, day 3], text: It rains.}}",
    ],
)
def test_what_is_small_fleeting_routine_or_untold_weighs_nothing(rest):
    assert scenes(TWO + rest) == []


def test_an_event_that_is_written_to_come_once_weighs_a_little_though_it_changes_nothing():
    (scene,) = scenes(TWO + "events: {it: {at: day 2, text: The inspector calls.}}")
    assert scene.weight == pytest.approx(0.3)


def test_weight_goes_by_size_and_rarity():
    # A change of 0.3 is half of the 0.6 that weighs 1; four such weigh 1/√4 of that each, and the
    # n-th of one event is divided by the fourth root of n.
    once = TWO + "events: {it: {at: day 2, effects: Ann.love(Bo) += 0.3}}"
    assert [scene.weight for scene in scenes(once)] == [pytest.approx(0.5)]
    often = """
    characters: [Ann, Bo]
    stats: {fame: {range: 0..10}}
    events: {it: {at: [day 2, day 4, day 6], effects: Ann.fame += 3}}
    """
    expected = [0.5 / 3**0.5 / n**0.25 for n in (1, 2, 3)]
    assert [scene.weight for scene in scenes(often)] == pytest.approx(expected)


def test_what_is_soon_undone_weighs_less():
    # It holds for 2 days, of the 10 that are a third of the story.
    text = TWO + "events:\n  up: {at: day 2, effects: Ann.love(Bo) = 0.6}\n"
    undone = scenes(text + "  down: {at: day 4, effects: Ann.love(Bo) = 0}")[0]
    assert undone.weight == pytest.approx(2 / 10 / 2**0.5)


def test_a_cause_inherits_half_of_what_came_of_it():
    text = f"""{TWO}traits: {{bold: {{}}}}
events: {{smitten: {{at: day 2, effects: Ann.love(Bo) = 0.3}}}}
actions:
  dare: {{who: Ann, once: yes, means: [love(Bo) > 0, day > 5], goal: {{effects: become bold}}}}
"""
    assert [scene.weight for scene in scenes(text)] == pytest.approx([0.5 + 1 / 2, 1])


def test_a_beat_always_counts_and_then_its_cause():
    story = "stories: {it: {beats: [{action: refused propose}]}}"
    assert names(scenes(DRAMA, most=1)) == [["slight"]]
    assert names(scenes(DRAMA + story, most=1)) == [["propose"]]
    assert names(scenes(DRAMA + story, most=2)) == [["slight"], ["propose"]]


def test_a_beat_counts_though_it_is_routine_or_only_a_moment():
    text = DRAMA + "stories: {it: {beats: [{when: day == 2, name: dawn}, {action: potter}]}}"
    second, first = lived(text, 3).scenes(most=2)
    assert (first["title"], first["from_t"], first["events"]) == ("Dawn", 18 * HOUR, [])
    assert second["beats"][0] == {"story": "it", "beat": "potter"}


PARLOUR = """
places: [parlour, yard]
traits: {bold: {}, shy: {}}
characters: {Ann: {place: parlour}, Bo: {place: parlour}, Cy: {place: parlour}}
actions:
  dare: {locked: yes, goal: {takes: 10 min, joins: {Bo: always}, effects: become bold}}
  blush: {locked: yes, goal: {takes: 10 min, effects: become shy}}
events:
  first: {at: day 1 10:00, effects: Ann must dare}
  second: {at: day 1 11:00, effects: Bo must blush}
  parting: {at: day 1 %s, effects: move %s to yard}
"""


def test_a_scene_ends_when_the_company_breaks_up():
    (scene,) = scenes(PARLOUR % ("12:00", "Ann"), 1)
    assert (scene.from_t, scene.to_t, names([scene])) == (4 * HOUR, 6 * HOUR, [["dare", "blush"]])
    first, second = scenes(PARLOUR % ("10:30", "Ann"), 1)
    assert (first.to_t, second.cast) == (4 * HOUR + 30 * MINUTE, ["Bo", "Cy"])


def test_an_onlookers_going_does_not_end_it_and_a_lull_does():
    (scene,) = scenes(PARLOUR % ("10:30", "Cy"), 1)
    assert (scene.to_t, scene.cast) == (5 * HOUR + 10 * MINUTE, ["Ann", "Bo", "Cy"])


def test_an_occasion_is_one_scene_with_all_who_come():
    text = """
    places: [home, hall]
    paths: {home: {hall: 10 min}}
    characters: {Ann: {place: home}, Bo: {place: home}}
    events: {the ball: {at: day 2 20:00, lasts: 3 h, where: hall}}
    """
    (scene,) = scenes(text, 3)
    assert (scene.occasion, scene.cast) == ("the ball", ["Ann", "Bo"])
    assert (scene.from_t, scene.to_t) == (DAY + 14 * HOUR, DAY + 17 * HOUR)


def test_a_set_up_opens_the_story_and_changes_nobody():
    text = TWO + "events: {it: {at: day 1 06:00, effects: [Ann.love(Bo) = 1, Bo.love(Ann) = 1]}}"
    (scene,) = scenes(text)
    assert scene.changes == []


def test_it_finds_the_plot_of_a_year_with_no_story_to_point_at_it():
    world = load(Path(__file__).with_name("saltmarsh.yaml"))
    found = find_scenes(Chronicle(Run(world, 2), 190 * DAY), 10)
    told = {(each.name, each.is_refusal) for scene in found for each in scene.incidents}
    deeds = "slight her", "slander", "write to Harriet", "the letter comes", "marry"
    assert told >= {("propose", True), *((name, False) for name in deeds)}


@pytest.mark.parametrize("seed", range(4))
def test_it_finds_the_murder_the_lies_and_the_verdict(seed):
    text = re.sub(r"(?ms)^stories:.*", "", load("mystery").source.text)
    simulation = Simulation(loads(text), seed)
    simulation.run(2)
    shown = {id for scene in simulation.scenes(most=10) for id in scene["events"]}
    for event in simulation.events:
        is_verdict = event.details.get("name") == "the verdict"
        if (
            is_verdict
            or event.details.get("lie")
            or (event.action, event.event) == ("strike", "start")
        ):
            assert event.id in shown, event
