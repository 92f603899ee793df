"""A planner who has been refused does without that step for a while."""

from agents import Simulation
from tests.helpers import lived, story

BEGGING = """
stats: {nail: no}
characters: [Ida, Smith]
actions:
  get a nail: {who: Ida, base: 1, goal: {achieve: nail}}
  beg: {who: Ida, step: only, goal: {takes: 5 min, joins: {Smith: {base: -1}}, effects: nail = yes}}
  hammer: {who: Smith, base: 1}
"""
FORGING = BEGGING + "  forge: {who: Ida, step: only, goal: {takes: 20 min, effects: nail = yes}}\n"
LOSING = FORGING + "events: {loss: {at: ['08:05', '13:10'], effects: Ida.nail = no}}"


def test_refused_she_forges_a_nail():
    simulation = lived(FORGING, "day 2")
    assert story(simulation, kinds="refused achieved") == [
        "06:00 Ida refused beg",
        "06:20 Ida achieved get a nail",
    ]


def test_she_does_without_it_for_six_hours_in_a_save_or_a_fork_too():
    simulation = lived(LOSING, "day 1 07:00")
    restored = Simulation.restore(simulation.world, simulation.save())
    for each in restored, simulation.fork(), simulation:
        each.run(until="day 1 14:00")
        assert story(each, kinds="refused achieved")[-3:] == [
            *("08:25 Ida achieved get a nail", "13:10 Ida refused beg"),
            "13:30 Ida achieved get a nail",
        ]
    plan = simulation.why("Ida", "08:05").chosen.plan
    assert plan.without == ("beg, which was refused at day 1 06:00",)


def test_with_no_other_way_she_asks_ever_more_seldom():
    simulation = lived(BEGGING, "day 2 06:00")
    times = [line[:5] for line in story(simulation, kinds="refused")]
    assert times == ["06:00", "06:15", "07:15", "11:15", "03:15"]
    assert simulation.why("Ida", "08:00").options[0].blocked_by == (
        "waiting until day 1 11:15 to beg: it was refused 3 times, last at day 1 07:15"
    )


def test_she_does_not_go_back_and_forth_between_two_who_refuse():
    text = """
        stats: {nail: no}
        places: [east, west]
        paths: {east: {west: 20 min}}
        characters: {Ida: , Smith: , Wright: {place: west}}
        actions:
          get a nail: {who: Ida, base: 1, goal: {achieve: nail}}
          beg:
            step: only
            roles: {giver: people}
            goal: {at: giver.place, takes: 5, joins: {giver: {base: -1}}, effects: nail = yes}
          forge: {step: only, goal: {takes: 1 h, effects: nail = yes}}
          hammer: {who: [Smith, Wright], base: 1}
        """
    assert story(lived(text, "day 1 09:00"), kinds="refused achieved") == [
        *("06:00 Ida refused beg", "06:20 Ida refused beg", "07:20 Ida achieved get a nail")
    ]
