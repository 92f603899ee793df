import pytest
from pytest import approx

from agents import UsageError, steps
from tests.shaping.support import lived, starts, story, world_of

STROLL = """
    choice: {%s}
    motives: {joy: {drift: 0.6}}
    places: {home: , park: }
    paths: {home: {park: 20 min}}
    actions:
      stroll: {base: 0.1, goal: {at: park, takes: 40 min}}
      hum: {channel: voice, base: 0.25, goal: {takes: 35 min}}
      sing: {channel: voice, motives: {joy: 1}, goal: {takes: 2 h}}
"""


def test_one_can_walk_and_talk():
    simulation = lived(STROLL % "")
    assert story(simulation) == [(0, "travel", "stroll"), (20, "start", "stroll")]
    assert starts(simulation, channel="voice") == [(0, "hum"), (35, "sing")]
    assert simulation.events[1].to_json()["channel"] == "voice"


def test_the_steps_and_why_take_one_channel_at_a_time():
    state = steps.initialise(world_of(STROLL % ""))
    assert [option.action for option in steps.preselect(state, "Ann")] == ["stroll"]
    assert [option.action for option in steps.preselect(state, "Ann", "voice")] == ["hum", "sing"]
    simulation = lived(STROLL % "")
    assert simulation.why("Ann").chosen.action == "stroll"
    assert simulation.why("Ann", channel="voice").chosen.action == "sing"
    with pytest.raises(UsageError, match="voice"):
        simulation.why("Ann", channel="vioce")


@pytest.mark.parametrize(
    ("choice", "minute"),
    [
        ("rethink: 1 min", 26),
        ("channels: {voice: {rethink: 1 min}}", 26),
        ("channels: {body: {rethink: 1 min}}", 35),
        ("rethink: 1 min, channels: {voice: {rethink: never}}", 35),
        ("rethink: 1 min, channels: {voice: {inertia: 0.05}}", 31),
    ],
)
def test_each_channel_has_its_own_choice(choice, minute):
    simulation = lived(STROLL % choice)
    assert starts(simulation, channel="voice") == [(0, "hum"), (minute, "sing")]
    assert story(simulation) == [(0, "travel", "stroll"), (20, "start", "stroll")]


def test_a_setting_for_one_channel_comes_before_a_characters_own_for_all():
    text = STROLL % "channels: {voice: {rethink: 10 min}}"
    text += "    characters: {Ann: {choice: {rethink: 1 min}}}"
    assert starts(lived(text), channel="voice") == [(0, "hum"), (30, "sing")]


def test_ranks_do_not_reach_across_channels():
    text = "actions: {dig: {base: 0.2}, shout: {channel: voice, rank: 5, base: 1}}"
    assert [event.action for event in lived(text, 1).events] == ["dig", "shout"]


def test_doing_and_during_are_the_bodys_alone():
    text = """
        stats: {depth: 0}
        actions:
          dig: {goal: {takes: 1 h, during: {depth: 6}}}
          grunt: {channel: voice, means: doing is dig, goal: {takes: 7 min}}
    """
    simulation = lived(text, "06:30")
    assert [t for t, _ in starts(simulation, channel="voice")] == [0, 7, 14, 21, 28]
    assert simulation.state.value("Ann.doing") == "dig"
    assert simulation.state.value("Ann.depth") == approx(3)


def test_a_side_channel_waits_in_silence_for_the_length_of_idle():
    text = """
        idle: 10 min
        actions:
          dig: {goal: {takes: 1 h}}
          yawn: {channel: voice, means: "time >= 06:13"}
    """
    simulation = lived(text, "06:30")
    assert [(e.t / 60, e.event, e.action) for e in simulation.events] == [
        (0, "start", "dig"),
        (20, "start", "yawn"),
    ]


def test_both_channels_effects_count_when_they_overlap():
    text = """
        motives: {joy: {drift: 1}}
        actions:
          dig: {goal: {takes: 1 h, effects: joy += 100}}
          sing: {channel: voice, goal: {takes: 30 min, effects: [joy += 10, lose dig]}}
    """
    state = lived(text, "07:01").state_at("07:00")
    assert state.value("Ann.joy") == approx(1 + 100 + 2 * 10)
    assert list(state.actions("Ann")) == ["sing"]


def test_travellers_are_not_here_for_one_another():
    text = """
        places: {home: , park: , shop: }
        paths: {home: {park: 20 min, shop: 20 min}}
        characters: {Ann: , Bo: }
        actions:
          stroll: {who: Ann, goal: {at: park}}
          browse: {who: Bo, goal: {at: shop}}
          chat: {channel: voice, roles: {friend: people here}, goal: {takes: 5 min}}
    """
    simulation = lived(text, "06:19")
    assert starts(simulation, "Ann", "voice") == starts(simulation, "Bo", "voice") == []


def test_interrupt_cuts_every_channel():
    text = """
        characters: {Ann: , Bo: }
        actions:
          nap: {who: Bo, goal: {takes: 1 h}}
          snore: {who: Bo, channel: voice, goal: {takes: 1 h}}
          yell: {who: Ann, channel: voice, goal: {takes: 10 min, effects: interrupt Bo}}
    """
    simulation = lived(text, "06:11")
    assert story(simulation, "Bo")[1] == (10, "interrupted", "nap")
    assert story(simulation, "Bo", "voice")[1] == (10, "interrupted", "snore")


def test_stop_when_works_on_a_side_channel():
    text = """
        actions:
          dig: {means: times(dig) == 0, goal: {takes: 12 min}}
          whistle:
            channel: voice
            means: doing is dig
            goal: {takes: 1 h, stop when: doing is not dig}
    """
    assert story(lived(text), channel="voice") == [
        (0, "start", "whistle"),
        (12, "finish", "whistle"),
    ]
