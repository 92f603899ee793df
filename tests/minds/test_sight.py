"""Beliefs at first hand."""

from agents import steps
from tests.helpers import lived, state_of, take_turn
from tests.minds.support import belief, realised, staged

MARBLE = """
    characters: [Sally, Anne]
    facts: {marble: {one of: [pocket, basket, box]}}
    beliefs: {marble: }
"""
KNIFE = """
    characters: {Ann: {place: study}, Ben: {place: study}, Cy: {place: garden}}
    things: {knife: {place: study, facts: {tucked away: "no"}}}
    beliefs: {knife: {on sight: not subject.tucked away}}
"""


def test_sally_looks_where_she_left_the_marble():
    story = staged(
        MARBLE,
        ("07:00", "Sally", "effects: marble = basket"),
        ("08:00", "Sally", "at: garden"),
        ("09:00", "Anne", "effects: marble = box"),
        ("10:00", "Sally", "at: hall"),
    )
    assert story.state.value("Sally.thinks(marble)") == "basket"
    assert story.state.value("Anne.thinks(marble)") == "box"
    assert belief(story, "Sally", "marble") == {
        "value": "basket",
        "true": False,
        "from": "Sally",
        "t": 3660,
        "chain": [],
        "basis": "sight",
    }


def test_a_sleeper_misses_a_theft_and_finds_the_thing_gone_on_waking():
    story = staged(
        KNIFE,
        ("07:00", "Ann", "{takes: 2 h, unaware: yes}"),
        ("07:30", "Ben", "effects: knife.holder = me"),
        ("08:00", "Ben", "at: garden"),
    )
    assert belief(story, "Ann", "knife", "08:59")["value"] == "study"
    assert belief(story, "Ann", "knife", "09:00")["value"] is None
    assert belief(story, "Cy", "knife", "08:02")["value"] == "Ben"


def test_one_walks_to_where_the_knife_used_to_be():
    story = staged(
        KNIFE
        + """
    actions:
      fetch:
        who: Cy
        hours: 09:00..10:00
        means: [knife.holder is nobody, knife.place is not nowhere]
        goal: {at: knife.place, effects: knife.holder = me}
    events: {tidying: {at: "08:00", effects: knife.place = nowhere}}
    """
    )
    tries = [(e.time, e.event, e.place) for e in story.events if e.action == "fetch"]
    assert tries == [("day 1 09:00", "travel", "study"), ("day 1 09:02", "thwarted", "study")]


def test_what_is_hidden_before_ones_eyes_is_remembered_but_a_newcomer_thinks_it_gone():
    story = staged(
        KNIFE,
        ("07:00", "Ben", "effects: knife.tucked away = yes"),
        ("08:00", "Ann", "at: hall"),
        ("09:00", "Ann", "at: study"),
        ("10:00", "Cy", "at: study"),
    )
    assert [belief(story, who, "knife")["value"] for who in ("Ann", "Ben", "Cy")] == [
        "study",
        "study",
        None,
    ]


def test_an_unseen_change_is_noticed_only_on_next_arriving():
    story = staged(
        KNIFE,
        ("07:00", "Ben", "{unseen: yes, effects: knife.holder = me}"),
        ("08:00", "Ann", "at: hall"),
        ("09:00", "Ann", "at: study"),
    )
    assert belief(story, "Ann", "knife", "08:30")["value"] == "study"
    assert belief(story, "Ann", "knife")["value"] == "Ben"


def test_one_knows_ones_own_values_but_for_poison():
    story = staged(
        """
        characters: [Ann, Ben]
        stats: {health: {start: 1, drift: -0.01}}
        beliefs: {health: }
        """,
        ("07:59", "Ben", "{unseen: yes, effects: Ann.health -= 0.5}"),
        ("10:00", "Ann", "effects: find out health"),
    )
    assert story.state_at("07:00").value("Ann.thinks(Ann.health) == 0.99")
    assert story.state_at("07:00").value("Ben.thinks(Ann.health) == 1")
    assert story.state_at("09:00").value("Ann.thinks(Ann.health) == 0.98")
    assert story.state_at("09:00").value("Ben.thinks(Ann.health) == 0.48")
    assert story.state.value("Ann.thinks(Ann.health) == 0.44")


def test_only_an_event_with_a_where_is_seen_and_only_there():
    story = staged(
        """
        characters: {Ann: , Ben: {place: study}}
        facts: {omens: 0}
        beliefs: {omens: }
        events:
          ghost: {at: "07:00", where: study, effects: omens += count(people here)}
          comet: {at: "08:00", effects: omens += 10}
        actions: {sit: }
        """
    )
    assert [story.state.value(f"{who}.thinks(omens)") for who in ("Ann", "Ben")] == [0, 1]
    assert [e.place for e in story.events if e.event == "event"] == ["study", None]


def test_a_private_place_hides_people_but_not_what_lies_there():
    story = staged(
        """
        places: {hall: {private: "yes"}, study: , garden: }
        characters: [Ann, Ben]
        facts: {password: 0}
        things: {key: {holder: Ben}}
        beliefs: {password: , key: {assumed: garden}}
        """,
        ("07:00", "Ben", "effects: password = 7"),
        ("08:00", "Ben", "effects: key.holder = nobody"),
    )
    assert story.state.value("Ann.thinks(password)") == 0
    assert belief(story, "Ann", "key", "07:30")["value"] == "garden"
    assert belief(story, "Ann", "key")["value"] == "hall"


def test_someone_seen_setting_out_is_thought_to_be_at_their_destination():
    story = staged(
        "{characters: [Ann, Ben], beliefs: {people: }}",
        ("07:00", "Ben", "at: study"),
        ("08:00", "Ben", "effects: me leaves"),
        ("09:00", "Ann", "at: study"),
    )
    assert story.state_at("08:30").value("thinks(Ben.place)", "Ann") == "study"
    assert story.state_at("08:30").value("thinks(count(people))", "Ann") == 1
    assert story.state.value("thinks(Ben.place)", "Ann") is None
    assert story.state.value("count(people)", "Ann") == 0


def test_roles_are_filled_as_believed():
    story = staged(
        """
        characters: {Ann: , Ben: {place: study}}
        beliefs: {people: }
        actions:
          visit:
            who: Ann
            hours: 09:00..09:10
            roles: {friend: people here}
            goal: {at: study, joins: {friend: always}}
        """,
        ("08:00", "Ben", "effects: me leaves"),
    )
    tries = [(e.event, e.roles) for e in story.events if e.action == "visit"]
    assert tries == [("travel", {"friend": "Ben"}), ("thwarted", {"friend": "Ben"})]


WATCHED = """
    characters: {Ann: , Ben: , Cy: {place: study}, Di: {place: garden}}
    actions:
      wonder: {means: "saw(me, line 0) > 9"}
"""


def test_saw_counts_a_doing_once_for_whoever_is_there_comes_or_passes():
    story = staged(
        WATCHED,
        ("07:00", "Ann", "takes: 1 h"),
        ("07:10", "Cy", "at: garden"),
        ("07:20", "Cy", "at: study"),
        ("08:00", "Di", "at: hall"),
    )
    seen = [story.state.value(f"{who}.saw(Ann, line 0)") for who in ("Ben", "Cy", "Di")]
    assert seen == [1, 1, 0]
    assert story.state_at("07:10").value("Cy.saw(Ann, line 0)") == 0


def test_nobody_sees_what_is_unseen_or_while_unaware():
    unseen = staged(WATCHED, ("07:00", "Ann", "unseen: yes"))
    asleep = staged(WATCHED, ("07:00", "Ann", "{}"), ("06:30", "Ben", "{takes: 1 h, unaware: yes}"))
    assert [story.state.value("Ben.saw(Ann, line 0)") for story in (unseen, asleep)] == [0, 0]


def test_one_who_passes_through_glimpses_and_is_glimpsed_with_no_event():
    story = staged(
        """
        characters: {Ann: , Cy: {place: study}}
        things: {knife: {place: hall}}
        beliefs: {people: , knife: {assumed: nowhere}}
        """,
        ("07:00", "Cy", "at: garden"),
    )
    assert belief(story, "Cy", "knife")["t"] == 3660
    assert belief(story, "Cy", "knife")["value"] == "hall"
    assert belief(story, "Ann", "Cy")["value"] == "garden"
    assert 3660 not in [event.t for event in story.events]


def test_forgetting_starts_once_it_is_out_of_sight():
    story = staged(
        KNIFE.replace("on sight: not subject.tucked away", "forgotten after: 1 h, assumed: garden"),
        ("09:00", "Ann", "at: hall"),
    )
    times = "08:30", "09:59", "10:00"
    assert [belief(story, "Ann", "knife", t)["value"] for t in times] == [
        "study",
        "study",
        "garden",
    ]
    assert story.state.value("Ann.source(knife)") is None
    assert realised(story) == []


def test_what_is_on_sight_can_depend_on_the_light_and_on_who_looks():
    story = lived(
        """
        characters: [Holmes, Watson]
        facts: {lit: no, ash: 0}
        beliefs: {ash: {assumed: 5, on sight: lit and me is Holmes}}
        actions: {sit: {goal: {takes: 3 h}}}
        events: {lamp: {at: 07:00, effects: lit = yes}}
        """,
        "08:00",
    )
    assert story.state_at("06:30").value("Holmes.thinks(ash)") == 5
    assert [story.state.value("thinks(ash)", who) for who in ("Holmes", "Watson")] == [0, 5]


def test_the_steps_alone_keep_beliefs_too():
    state = state_of(
        """
        places: [hall, study]
        paths: {hall: {study: 1 min}}
        characters: [Ann]
        things: {knife: {place: study}}
        beliefs: {knife: {assumed: hall}}
        actions:
          search: {means: knife.place is nowhere, goal: {at: study}}
          take: {means: knife in things here, goal: {effects: knife.holder = me}}
        """
    )
    assert [option.action for option in steps.preselect(state, "Ann")] == ["search"]
    take_turn(state, "Ann")
    assert [option.action for option in steps.preselect(state, "Ann")] == ["take"]
