"""The author's hand, entrances and exits."""

from tests.helpers import lived, story

ROAD = """
    relations: {love: 0}
    places: {inn: , ford: , mill: {open: 12:00..13:00}, moon: }
    paths: {inn: {ford: 10 min}, ford: {mill: 10 min}}
    characters: {Ann: {relations: {love: {Cat: 1}}}, Bob: , Cat: }
    actions:
      drink: {base: 1, goal: {takes: 2 h}}
      grind: {locked: yes, means: no, hours: 12:00..13:00, goal: {at: mill, takes: 1 h}}
      fly: {locked: yes, goal: {at: moon}}
      woo: {locked: yes, roles: {beloved: people here}, motives: {love(beloved): 1}}
      boast: {locked: yes, goal: {costs: Bob must jeer}}
      jeer: {locked: yes, goal: {costs: Ann must boast}}
    events:
"""


def road(*events, until="08:00"):
    lines = (f"      e{i}: {{at: {e[:5]}, effects: [{e[6:]}]}}\n" for i, e in enumerate(events))
    return lived(ROAD + "".join(lines), until)


def test_must_overrides_means_hours_and_not_holding_the_action():
    day = road("06:30 Ann must grind")
    assert story(day, "Ann")[1:5] == [
        "06:30 Ann interrupted drink",
        "06:30 Ann travel grind",
        "06:50 Ann start grind",
        "07:50 Ann finish grind",
    ]
    decision = day.why("Ann", at="07:00")
    assert (decision.kind, decision.forced_by) == ("forced", "the event e0")


def test_must_takes_the_best_roles():
    assert road("06:30 Ann must woo").why("Ann", at="06:30").chosen.roles == {"beloved": "Cat"}


def test_must_is_thwarted_where_it_cannot_be_reached_or_filled():
    assert story(road("06:30 Ann must fly"), "Ann")[2:] == [
        "06:30 Ann thwarted fly",
        "06:30 Ann start drink",
    ]
    assert "06:30 Ann thwarted woo" in story(road("06:30 Bob leaves, Cat leaves, Ann must woo"))


def test_a_ring_of_must_ends_when_someone_is_forced_to_the_same_thing_again():
    assert story(road("06:30 Ann must boast", until="06:31"), kinds="start thwarted")[3:] == [
        "06:30 Ann start boast",
        "06:30 Bob start jeer",
        "06:30 Ann thwarted boast",
    ]


def test_what_ends_in_the_same_instant_finishes_first():
    assert story(road("08:00 Ann must woo", until="08:01"), "Ann")[1:] == [
        "08:00 Ann finish drink",
        "08:00 Ann start woo",
    ]


def test_an_interrupted_journey_ends_at_the_next_place_on_its_route():
    day = road("06:30 Ann must grind", "06:33 interrupt Ann")
    assert story(day, "Ann")[3:] == ["06:40 Ann interrupted grind", "06:40 Ann start drink"]
    assert day.state_at("06:39").value("Ann.place") is None
    assert day.state.value("Ann.place") == "ford"


def test_a_traveller_obeys_from_the_next_place():
    day = road("06:30 Ann must grind", "06:33 Ann must drink")
    assert day.why("Ann").time == "day 1 06:40"
    assert day.why("Ann").forced_by == "the event e1"


def test_move_is_seen_by_the_next_effect_and_interrupts():
    day = road("06:30 move Ann to moon, move Bob to Ann.place")
    assert day.state.value("Bob.place") == "moon"
    assert story(day, "Ann")[1:] == ["06:30 Ann interrupted drink", "06:30 Ann start drink"]


def test_moving_a_traveller_ends_the_journey_there():
    day = road("06:30 Ann must grind", "06:50 move Ann to moon")
    assert day.state.value("Ann.place") == "moon"
    assert "06:50 Ann start grind" not in story(day)


def test_one_who_has_left_does_nothing_until_they_enter_where_they_were():
    day = road("06:10 move Ann to ford, Ann leaves", "07:00 Ann enters")
    assert story(day, "Ann")[1:] == ["06:10 Ann interrupted drink", "07:00 Ann start drink"]
    assert day.state_at("06:30").value("count(people)") == 2
    assert day.state.value("Ann.place") == "ford"


def test_time_passes_on_an_empty_stage():
    day = road("06:10 Ann leaves, Bob leaves, Cat leaves", until="day 4 00:00")
    assert day.state.time == "day 4 00:00"
    assert [event.who for event in day.events if event.t > 600] == [None, None]  # the daily event


def test_end_story_stops_the_clock():
    day = road("07:00 end story", until="day 3 00:00")
    assert (day.ended, day.state.time, day.step()) == (True, "day 1 07:00", [])
    assert day.why("Ann", at="day 2 00:00").time == "day 1 06:00"


def test_one_sent_off_earlier_in_the_instant_does_not_finish():
    day = road("08:00 Ann leaves", until="08:01")
    assert story(day, "Ann") == ["06:00 Ann start drink", "08:00 Ann interrupted drink"]


def test_a_second_must_overrules_the_first():
    assert story(road("06:30 Ann must grind, Ann must woo"), "Ann")[2:4] == [
        "06:30 Ann thwarted grind",
        "06:30 Ann start woo",
    ]


def test_moving_oneself_from_a_side_channel_ends_a_journey():
    day = lived(
        """
        places: [a, b, c]
        paths: {a: {b: 1 h}}
        characters: Ann
        actions:
          go: {goal: {at: b}}
          wish: {channel: voice, means: times(wish) == 0, goal: {effects: move me to c}}
        """,
        "08:00",
    )
    assert "06:30 Ann interrupted go" in story(day)
    assert day.state.value("Ann.place") == "c"


def test_the_same_must_twice_at_once_is_obeyed_once():
    day = road("06:30 Ann must woo", "06:30 Ann must woo", until="06:31")
    assert story(day, "Ann")[1:] == ["06:30 Ann interrupted drink", "06:30 Ann start woo"]


def test_must_does_not_fault_on_the_means():
    world = """
        stats: {pal: nobody, luck: 0}
        characters: [Al, Bo, Cy]
        actions: {greet: {locked: yes, roles: {guest: people}, means: pal.luck > 0}}
        events: {bell: {at: 06:05, effects: Al must greet}}
    """
    assert story(lived(world, "06:06"), kinds="start") == ["06:05 Al start greet"]
