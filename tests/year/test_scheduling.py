"""Events that effects schedule. Times are worked by hand; each world starts on Monday at 06:00."""

import pytest

from agents import RunError, Simulation, WorldError, check
from tests.helpers import lived, world

POST = """
    places: [Bath, York]
    paths: {Bath: {York: 3 days}}
    facts: {price: 10}
    beliefs:
      price: {assumed: 0, known by: Ann, text: corn is at $price}
    characters: {Ann: {place: Bath}, Ben: {place: York}, Cy: {place: York}}
    actions:
      sit: {goal: {takes: 12 h, text: ""}}
    events:
      a letter comes:
        roles: {writer: people, reader: people, matter: news}
        at: 09:00
        where: reader.place
        effects: writer tells reader about matter
        text: A letter from $writer tells $reader that $matter.
"""


def fired(simulation):
    events = (e for e in simulation.events if e.event == "event" and e.details["name"] != "what if")
    return [f"{e.time} {e.text}" for e in events]


def after(text, *changes, until="day 9 00:00"):
    """Each change is a time, who makes it, and an effect."""
    simulation = Simulation(world(text))
    for time, who, effect in changes:
        simulation.run(until=time)
        simulation.apply(effect, who=who)
    simulation.run(until=until)
    return simulation


def writes(time, writer, reader, delay="2 days"):
    return time, writer, f"schedule a letter comes (me, {reader}, price) in {delay}"


def test_it_comes_at_the_first_of_its_times_that_is_past_the_delay():
    # 10:00 on day 1 and two days is past 09:00 on day 3.
    simulation = after(POST, writes("day 1 10:00", "Ann", "Ben"))
    assert fired(simulation) == ["day 4 09:00 A letter from Ann tells Ben that corn is at 10."]
    assert simulation.state.value("Ben.thinks(price)") == 10
    (letter,) = (e for e in simulation.events if e.details.get("name") == "a letter comes")
    assert letter.roles == {"writer": "Ann", "reader": "Ben", "matter": "price"}


def test_a_delay_that_ends_on_one_of_its_times_is_enough():
    assert fired(after(POST, writes("day 1 09:00", "Ann", "Ben")))[0].startswith("day 3 09:00")


def test_it_is_always_later_than_now():
    now = "day 1 09:00", "Ann", "schedule a letter comes (me, Ben, price)"
    assert fired(after(POST, now))[0].startswith("day 2 09:00")


def test_two_letters_cross_and_the_newer_news_is_kept():
    simulation = after(
        POST,
        writes("day 1 07:00", "Ann", "Ben"),
        ("day 1 08:00", "Ben", "price = 20"),
        writes("day 1 08:30", "Ben", "Ann"),
    )
    assert fired(simulation) == [
        "day 3 09:00 A letter from Ann tells Ben that corn is at 10.",
        "day 3 09:00 A letter from Ben tells Ann that corn is at 20.",
    ]
    assert [simulation.state.value(f"{who}.thinks(price)") for who in ("Ann", "Ben")] == [20, 20]


def test_a_letter_says_what_its_writer_believed_then_though_the_truth_overtakes_it():
    simulation = after(
        POST,
        writes("day 1 07:00", "Ann", "Ben"),
        writes("day 1 07:00", "Ann", "Cy"),
        ("day 2 07:00", "Ann", "price = 30"),
        ("day 2 08:00", "Ben", "find out price"),
    )
    assert [line[-14:] for line in fired(simulation)] == ["corn is at 10."] * 2
    believed = [simulation.state.value(f"{who}.thinks(price)") for who in ("Ann", "Ben", "Cy")]
    assert believed == [30, 30, 10]
    assert simulation.state.value("Cy.source(price)") == "Ann"


def test_one_who_only_assumes_has_nothing_to_pass_on():
    simulation = after(POST, writes("day 1 07:00", "Ben", "Cy"))
    assert simulation.state.value("Cy.source(price)") is None


def test_a_further_one_replaces_that_with_the_same_roles():
    simulation = after(
        POST,
        writes("day 1 07:00", "Ann", "Ben"),
        writes("day 1 07:00", "Ann", "Cy"),
        writes("day 2 07:00", "Ann", "Ben"),
    )
    assert [line[:40] for line in fired(simulation)] == [
        "day 3 09:00 A letter from Ann tells Cy t",
        "day 4 09:00 A letter from Ann tells Ben ",
    ]


def test_roles_given_to_cancel_and_scheduled_match_the_first():
    sent = [writes("day 1 07:00", *pair) for pair in (("Ann", "Ben"), ("Ann", "Cy"), ("Cy", "Ann"))]
    cancelled = "day 1 08:00", None, "cancel a letter comes (Ann, Cy)"
    simulation = after(POST, *sent, cancelled, until="day 2 00:00")
    asked = ["", ", Ann", ", Ann, Ben", " (Ann, Cy)", ", Ben", ", Cy, Ann, price"]
    answers = [simulation.state.value(f"scheduled(a letter comes{roles})") for roles in asked]
    assert answers == [True, True, True, False, False, True]
    assert [each["roles"]["reader"] for each in simulation.state.to_json()["scheduled"]] == [
        "Ben",
        "Ann",
    ]
    simulation.apply("cancel a letter comes")
    simulation.run(until="day 5 00:00")
    assert fired(simulation) == []


def test_it_is_dropped_if_someone_in_a_role_is_offstage_when_it_is_due():
    away, back = ("day 2 07:00", None, "Ben leaves"), ("day 3 10:00", None, "Ben enters")
    simulation = after(POST, writes("day 1 07:00", "Ann", "Ben"), away, back)
    assert fired(simulation) == []
    assert not simulation.state.value("scheduled(a letter comes)")


BELL = """
    facts: {rung: 0, calm: no}
    characters: [Ann]
    actions:
      sit: {goal: {takes: 12 h, text: ""}}
    events:
      bell: {locked: yes, effects: rung += 1, text: Dong., %s}
"""


@pytest.mark.parametrize(
    ("keys", "delay", "times"),
    [
        ("", "", ["day 1 07:00:01"]),
        ("", " in 90 min", ["day 1 08:30"]),
        ("when: hour >= 15", " in 1 h", ["day 1 15:00"]),
        ("when: hour >= 5", " in 1 h", ["day 1 08:00"]),
        ("at: 12:00, when: weekday is Thursday", "", ["day 4 12:00"]),
        ("at: [Friday 08:00, Tuesday 18:00]", " in 2 days", ["day 5 08:00"]),
        ("at: day 2 08:00", " in 2 days", []),
    ],
)
def test_it_happens_once_at_the_first_moment_that_fits(keys, delay, times):
    simulation = after(BELL % keys, ("07:00", None, f"schedule bell{delay}"))
    assert fired(simulation) == [f"{time} Dong." for time in times]
    assert not simulation.state.value("scheduled(bell)")


def test_it_can_schedule_itself_and_once_still_holds():
    again = BELL.replace("rung += 1", "[rung += 1, schedule bell in 3 days]")
    start = "07:00", None, "schedule bell in 1 h"
    assert [line[:5] for line in fired(after(again % "", start))] == ["day 1", "day 4", "day 7"]
    only_once = after(again % "once: yes", start, until="day 2 00:00")
    assert not only_once.state.value("scheduled(bell)")


def test_each_filling_has_its_own_luck():
    text = """
        stats: {luck: 0}
        characters: [Ann, Ben]
        actions: {sit: {}}
        events:
          windfall: {roles: {heir: people}, effects: "heir.luck = random(0, 1)"}
    """
    for_ann, for_ben = (("07:00", None, f"schedule windfall ({who})") for who in ("Ann", "Ben"))
    alone, second = (
        after(text, for_ann, until="08:00"),
        after(text, for_ben, for_ann, until="08:00"),
    )
    assert (
        alone.state.value("Ann.luck")
        == second.state.value("Ann.luck")
        != second.state.value("Ben.luck")
    )


WRITTEN = POST.replace(
    "    actions:",
    """    actions:
      write:
        who: Ann
        once: yes
        base: 1
        goal: {effects: "schedule a letter comes (me, Ben, price) in 2 days"}
      buy: {who: Ben, means: price > 5, base: 1}""",
)


def test_its_cause_is_the_action_that_scheduled_it():
    simulation = lived(WRITTEN, "day 3 19:00")
    graph = simulation.causes("Ben", "day 3 18:00")
    texts = {node: data["text"] for node, data in graph.nodes(data=True)}
    edges = {(texts[cause], texts[effect]) for cause, effect in graph.edges}
    scheduling = "a letter comes (Ann, Ben, price) was scheduled"
    assert ("Ann: write", scheduling) in edges
    assert (scheduling, "A letter from Ann tells Ben that corn is at 10.") in edges


def test_check_says_what_is_never_scheduled():
    (problem,) = (each for each in check(world(POST)) if each.code == "never-fires")
    assert problem.message == "the event `a letter comes` can never fire: it is never scheduled"
    assert "never-fires" not in [each.code for each in check(world(WRITTEN))]


@pytest.mark.parametrize(
    ("effect", "said"),
    [
        (
            "schedule a letter comes (me)",
            "Write `schedule a letter comes (WRITER, READER, MATTER)`",
        ),
        ("schedule a leter comes", "Did you mean `a letter comes`?"),
        ("schedule sit in 1 h", "That is an action."),
        ("cancel a letter comes (me, Ben, price, Cy)", "has only `writer`, `reader` and `matter`"),
        ("schedule a letter comes (Bath, Ben, price)", "`Bath` is a place"),
        ("tell Ben about price in 3 days", "Write `schedule later on (me) in 3 days`."),
    ],
)
def test_a_wrong_effect_says_what_to_write(effect, said):
    with pytest.raises(WorldError) as caught:
        world(POST.replace('text: ""', f'effects: "{effect}"'))
    assert said in str(caught.value)


def test_an_event_that_happens_by_itself_cannot_be_scheduled():
    with pytest.raises(WorldError, match="Give the event `locked: yes`"):
        world(BELL.replace("locked: yes", "at: 09:00").replace("rung += 1", "schedule bell") % "")


def test_scheduling_it_for_nobody_is_a_fault():
    with pytest.raises(RunError, match="`nobody` is nobody"):
        after(POST, writes("07:00", "Ann", "nobody"))


def test_the_new_words_take_no_name_from_a_world():
    simulation = lived(
        """
        facts: {schedule: 0, cancel count: 0, during the war: yes}
        characters: [Ann, Ben]
        actions:
          plan: {means: during the war, goal: {effects: [schedule += 1, cancel count += 2]}}
        events:
          Ben leaves: {at: 06:10, effects: Ben leaves}
        """,
        "06:31",
    )
    assert [simulation.state.value(each) for each in ("schedule", "cancel count")] == [1, 2]
