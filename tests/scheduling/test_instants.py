"""The order of things within an instant, in a core world."""

from pytest import approx

from tests.helpers import lived, story

LOAF = """
    places: {hall: , yard: , kitchen: {facts: {bread: 1}}}
    paths: {hall: {yard: 5 min, kitchen: 30 min}, yard: {kitchen: 5 min}}
    characters: %s
    actions:
      eat:
        means: here.bread > 0
        base: 1 + hour / 100
        goal: {at: kitchen, takes: 20 min, costs: here.bread -= 1}
"""


def test_each_sees_what_those_before_have_just_done():
    simulation = lived(LOAF % "{Bob: {place: kitchen}, Ann: {place: kitchen}}", "06:16")
    assert story(simulation) == ["06:00 Bob start eat", "06:00 Ann idle", "06:15 Ann idle"]


def test_a_journey_takes_the_quickest_route_and_keeps_the_score_it_was_chosen_with():
    simulation = lived(LOAF % "Ann", "06:31")
    assert story(simulation)[:3] == [
        "06:00 Ann travel eat",
        "06:10 Ann start eat",
        "06:30 Ann finish eat",
    ]
    assert [event.score for event in simulation.events[:3]] == approx([1.06] * 3)


def test_a_traveller_is_nowhere_and_doing_nothing():
    ann = lived(LOAF % "Ann", "06:05").state.to_json()["characters"]["Ann"]
    assert (ann["place"], ann["doing"]) == (None, None)


def test_one_who_arrives_too_late_is_thwarted_and_chooses_anew():
    simulation = lived(LOAF % "{Ann: , Bob: {place: yard}}", "06:11")
    assert story(simulation, "Ann") == [
        "06:00 Ann travel eat",
        "06:10 Ann thwarted eat",
        "06:10 Ann idle",
    ]


def test_all_endings_come_before_any_choice():
    simulation = lived(
        """
        facts: {baked: no}
        characters: [Ann, Bob]
        actions:
          eat: {who: Ann, means: baked, base: 1}
          wait: {who: Ann}
          bake: {who: Bob, goal: {effects: [baked = yes, say Ready.]}}
        """,
        "06:31",
    )
    assert story(simulation)[2:] == [
        "06:30 Ann finish wait",
        "06:30 Bob finish bake",
        "06:30 Bob say bake",
        "06:30 Ann start eat",
        "06:30 Bob start bake",
    ]


def test_closing_time_and_losing_the_action_interrupt_nothing():
    simulation = lived(
        """
        places: {shop: {open: 06:00..06:10}}
        characters: Ann
        actions: {browse: {goal: {at: shop, takes: 1 h, costs: lose browse}}}
        """,
        "07:01",
    )
    assert story(simulation) == [
        "06:00 Ann start browse",
        "07:00 Ann finish browse",
        "07:00 Ann idle",
    ]


def test_the_busy_feel_a_change_in_omega_from_the_next_hour():
    simulation = lived(
        """
        facts: {cold: no}
        motives: {chill: {drift: if cold then 0.2 else 0}}
        characters: [Ann, Bob]
        actions:
          sleep: {who: Ann, goal: {takes: 8 h}}
          open the door: {who: Bob, goal: {takes: 10 min, effects: cold = yes}}
        """,
        "08:00",
    )
    assert simulation.state.value("Ann.chill") == approx(0.2)  # from 07:00
    assert simulation.state.value("Bob.chill") == approx(0.2 * 110 / 60)  # from 06:10


def test_today_turns_at_midnight_and_counts_what_finishes_on_it():
    simulation = lived(
        "{start: 22:00, characters: Ann, actions: {nap: {goal: {takes: 1 h}}}}", "01:30"
    )
    assert [simulation.state.value(f"Ann.{m}(nap)") for m in ("times", "today", "since")] == [
        3,
        2,
        30,
    ]


def test_why_knows_of_one_who_has_started_too_much_and_must_wait():
    simulation = lived(
        """
        characters: [Ann, Bo, Cy, Di]
        actions:
          read: {who: Ann, base: 1, goal: {takes: 1 h}}
          shush: {who: [Bo, Cy, Di], base: 1, goal: {takes: 1 h, costs: interrupt Ann}}
        """,
        "06:05",
    )
    decision = simulation.why("Ann")
    assert story(simulation, "Ann")[-1] == "06:00 Ann idle"
    assert [each.chosen.action for each in decision.earlier] == ["read"] * 3
    assert decision.chosen is None
    assert [blocker.kind for blocker in decision.options[0].blockers] == ["spent"]
