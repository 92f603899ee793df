"""Occasions. Times are worked by hand; each world starts on Monday at 06:00."""

import pytest

from agents import RunError, Simulation, WorldError, check, loads, steps
from tests.helpers import lived, names, story, world

BALL = """
    places: [farm, manor, hall, London]
    paths:
      hall: {farm: 20 min, manor: 30 min, London: 2 days}
    stats: {house: farm, spouse: nobody, keenness: 1}
    characters:
      Ann: {place: farm, tags: gentry}
      Ben: {place: manor, tags: gentry, stats: {house: manor}}
      Cy: {place: farm}
    actions:
      sit: {base: 0.1, goal: {at: house, takes: 5 h, text: ""}}
      #actions
    events:
      the ball:
        at: day 1 20:00
        where: hall
        lasts: 2 h
        guests: gentry
        attend: {base: keenness}
        tags: sociable
        text: The ball opens.
      #events
"""


def ball(actions="", events=""):
    return BALL.replace("#actions", actions).replace("#events", events)


def since(time, simulation, who, kinds="travel start thwarted"):
    return [line for line in story(simulation, who, kinds) if line >= time]


def blocker(simulation, who, time, action):
    (row,) = (row for row in simulation.why(who, time).options if row.action == action)
    return row.blocked_by


def test_each_guest_sets_out_just_in_time_and_stays_to_the_end():
    simulation = lived(ball(), "22:01")
    mingling = [f"{t} Ann start mingle" for t in ("20:01", "20:16", "20:31", "20:46")]
    assert since("19:00", simulation, "Ann")[:6] == [
        "19:40 Ann travel the ball",
        "20:00 Ann start the ball",
        *mingling,
    ]
    assert since("21:45", simulation, "Ann") == ["21:46 Ann start mingle", "22:00 Ann travel sit"]
    assert since("19:00", simulation, "Ben")[0] == "19:30 Ben travel the ball"
    assert since("19:00", simulation, "Cy") == ["21:00 Cy start sit"]
    assert simulation.diary()[0].text == "The ball opens. Ann and Ben are there."


def test_it_opens_after_the_arrivals():
    counted = ball().replace("The ball opens.", "${count(people here)} have come.")
    assert lived(counted, "20:01").diary()[0].text.startswith("2 have come.")


def test_why_says_who_stayed_away_and_what_cannot_be_done():
    simulation = lived(ball().replace("house: manor", "house: manor, keenness: 0.5"), "23:00")
    assert blocker(simulation, "Ann", "16:00", "the ball") == (
        "it is not until day 1 20:00, so Ann need not set out until day 1 19:40"
    )
    assert blocker(simulation, "Ben", "19:30", "the ball") == (
        "it takes a score above 0.5 to go, and it scores 0.5"
    )
    assert blocker(simulation, "Cy", "21:00", "the ball").startswith(
        "needs to be among its guests (gentry)"
    )
    assert blocker(simulation, "Ann", "20:16", "sit") == "Ann is at the ball, until day 1 22:00"
    assert blocker(simulation, "Ann", "22:20", "the ball") == "it is over"


def test_personality_bears_on_it_by_its_tags():
    shy = ball().replace("Ann: {", "Ann: {personality: {sociable: 0.4}, ")
    assert "the ball" not in " ".join(story(lived(shy, "23:00"), "Ann"))


@pytest.mark.parametrize(
    ("wakes", "evening"),
    [
        ("20:30", ["20:30 Ann travel the ball", "20:50 Ann start the ball"]),
        ("21:39", ["21:39 Ann travel the ball", "21:59 Ann start the ball"]),
        ("21:40", ["21:40 Ann start sit"]),
    ],
)
def test_a_sleeper_comes_late_unless_it_would_be_over(wakes, evening):
    nap = f"nap: {{who: Ann, once: yes, base: 1, goal: {{takes: until {wakes}, unaware: yes}}}}"
    simulation = lived(ball(nap), "22:00")
    assert since("19:00", simulation, "Ann")[:2] == evening
    told = [entry.text for entry in simulation.diary()]
    assert ("Ann comes late to the ball." in told) == (len(evening) == 2)


def test_one_who_prefers_what_they_are_at_comes_when_it_is_done():
    work = "work: {who: Ann, once: yes, base: 2, goal: {takes: until 20:10}}"
    assert since("19:00", lived(ball(work), "20:31"), "Ann") == [
        "20:10 Ann travel the ball",
        "20:30 Ann start the ball",
    ]


def test_a_traveller_thinks_again_at_the_first_place_from_which_it_is_time_to_go():
    # He passes the hall at 19:50, which is too soon, and reaches the farm at 20:10.
    errand = "errand: {who: Ben, once: yes, base: 0.3, means: time >= 19:20, goal: {at: farm}}"
    text = ball(errand).replace("takes: 5 h", "takes: 40 min")
    assert since("19:15", lived(text, "20:31"), "Ben") == [
        "19:20 Ben travel errand",
        "20:10 Ben travel the ball",
        "20:30 Ben start the ball",
    ]


def test_a_guest_from_afar_sets_out_days_before():
    text = ball().replace("day 1 20:00", "day 4 20:00").replace("place: manor", "place: London")
    simulation = lived(text.replace("house: manor", "house: London"), "day 4 20:01")
    going = [e.time for e in simulation.events if (e.who, e.action) == ("Ben", "the ball")]
    assert going == ["day 2 20:00", "day 4 20:00"]


@pytest.mark.parametrize(("rank", "leaves"), [(0, "22:00"), (1, "21:01")])
def test_only_a_higher_rank_takes_a_guest_away(rank, leaves):
    flee = f"flee: {{who: Ann, means: hour >= 21, base: 9, rank: {rank}, goal: {{at: farm}}}}"
    assert since("20:00", lived(ball(flee), "22:01"), "Ann", "travel")[0] == (
        f"{leaves} Ann travel flee"
    )


@pytest.mark.parametrize(("base", "does"), [(0.1, "mingle"), (0.11, "hum")])
def test_they_mingle_when_nothing_scores_above_a_tenth(base, does):
    simulation = lived(ball(f"hum: {{base: {base}, means: during the ball}}"), "20:02")
    assert simulation.state.value("Ann.doing") == does
    assert simulation.state.value("Ann.doing is leisure") == (does == "mingle")


def test_a_plan_that_leads_away_waits_for_the_end():
    actions = """fetch: {step: only, goal: {at: farm, effects: keenness = 2}}
      be keen: {who: Ann, means: hour >= 21, base: 5, goal: {achieve: keenness > 1}}"""
    simulation = lived(ball(actions), "22:01")
    assert since("20:00", simulation, "Ann", "travel") == ["22:00 Ann travel fetch"]
    assert "Ann is at the ball" in blocker(simulation, "Ann", "21:01", "be keen")


def test_during_is_for_a_guest_who_is_there_and_is_on_for_anyone():
    simulation = lived(ball(), "19:59")
    questions = ["the ball is on", "Ann is at the ball", "Cy is at an occasion"]
    assert [simulation.state.value(each) for each in questions] == [False, False, False]
    simulation.apply("move Cy to hall")
    simulation.run(until="20:01")
    assert [simulation.state.value(each) for each in questions] == [True, True, False]
    simulation.run(until="22:01")
    assert [simulation.state.value(each) for each in questions] == [False, False, False]


def test_an_occasion_may_be_given_an_article_that_its_name_lacks():
    text = ball("hum: {means: during the ball}").replace("the ball:", "ball:")
    assert lived(text, "20:01").state.value("Ann is at the ball") is True


@pytest.mark.parametrize(("days", "warned"), [(0.5, False), (1, True)])
def test_check_says_that_nobody_went_only_once_it_has_been_held(days, warned):
    problems = check(world(ball().replace("keenness: 1", "keenness: 0")), days=days)
    assert any("`the ball` was never chosen" in each.message for each in problems) == warned


def test_a_condition_on_it_turns_as_it_opens_and_as_it_ends():
    events = """lamps: {when: the ball is on}
      dark: {when: Ann.times(the ball) > 0 and not the ball is on}"""
    fired = [e for e in lived(ball(events=events), "23:00").events if e.event == "event"]
    assert [(e.time[-5:], e.details["name"]) for e in fired] == [
        ("20:00", "the ball"),
        ("20:00", "lamps"),
        ("22:00", "dark"),
    ]


def test_the_steps_know_of_it_by_the_clock_alone():
    text = ball("dance: {means: during the ball}").replace("Ann: {place: farm", "Ann: {place: hall")
    state = steps.initialise(world(text), at="21:00")
    assert names(steps.preselect(state, "Ann")) == ["the ball", "sit", "dance"]
    assert names(steps.preselect(state, "Cy")) == ["sit"]


@pytest.mark.parametrize(
    ("guests", "come"),
    [
        ("[Cy, Ben]", "Ben Cy"),
        ("everyone", "Ann Ben Cy"),
        ("people where house is farm", "Ann Cy"),
        ("[Ann, p in people where p.house is manor]", "Ann Ben"),
    ],
)
def test_guests(guests, come):
    simulation = lived(ball().replace("guests: gentry", f"guests: {guests}"), "20:05")
    assert simulation.state.to_json()["occasions"][0]["attending"] == come.split()


@pytest.mark.parametrize(("once", "days"), [("no", [1, 2, 3]), ("yes", [1])])
def test_it_comes_round(once, days):
    text = ball().replace("at: day 1 20:00", f"at: 20:00\n        once: {once}")
    events = lived(text, "day 4 00:00").events
    came = [e.time for e in events if (e.who, e.event, e.action) == ("Ann", "start", "the ball")]
    assert came == [f"day {day} 20:00" for day in days]


WEDDING = """wedding:
        roles: {bride: people, groom: people}
        at: 11:00
        where: bride.house
        lasts: 1 h
        guests: Cy
        effects: [bride.spouse = groom, bride.house = groom.house]"""


def engaged(*effects):
    simulation = Simulation(world(ball(events=WEDDING).replace("day 1 20:00", "day 30 20:00")))
    simulation.run(until="07:00")
    for effect in ("schedule wedding (Ann, Ben) in 1 day", *effects):
        simulation.apply(effect)
    return simulation


def weddings(simulation, until="day 8 00:00"):
    simulation.run(until=until)
    return [e.time for e in simulation.events if e.details.get("name") == "wedding"]


def test_those_in_its_roles_go_as_by_must_and_it_stays_where_it_opened():
    simulation = engaged()
    assert weddings(simulation, "day 2 11:30") == ["day 2 11:00"]
    (going,) = (e for e in simulation.events if (e.event, e.action) == ("travel", "wedding"))
    assert (going.who, going.time) == ("Ben", "day 2 10:10")  # 30 and 20 minutes
    assert going.details["forced_by"] == "the event wedding"
    assert simulation.state.value("Ann.house") == "manor"
    (on,) = simulation.state.to_json()["occasions"]
    assert (on["place"], on["attending"]) == ("farm", ["Ann", "Ben", "Cy"])


def test_a_wedding_is_put_off_until_the_bride_is_back():
    # London is 48 h 20 min from the farm, so from 07:00 on day 1 she can be there on day 3.
    simulation = engaged("move Ann to London")
    assert weddings(simulation) == ["day 3 11:00"]
    assert simulation.state.value("Ann.spouse") == "Ben"
    attended = [e.time for e in simulation.events if (e.event, e.action) == ("start", "wedding")]
    assert attended == ["day 3 11:00"] * 3  # nobody came on day 2


def test_with_no_paths_those_in_its_roles_come_a_minute_early():
    simulation = lived(
        """
        places: [farm, manor]
        characters: {Ann: {place: farm}, Ben: {place: manor}}
        actions: {sit: {base: 0.1, goal: {takes: 7 h}}}
        events:
          banns: {at: day 1 07:00, effects: "schedule wedding (Ann, Ben)"}
          wedding: {roles: {bride: people, groom: people}, at: 11:00, lasts: 1 h, where: farm}
        """,
        "11:01",
    )
    assert since("10:00", simulation, "Ben", "start")[0] == "10:59 Ben start wedding"
    assert simulation.state.value("Ann is at wedding and Ben is at wedding")


def test_one_who_is_on_the_way_when_it_is_put_off_comes_in_vain():
    simulation = engaged()
    simulation.run(until="day 2 10:30")
    simulation.apply("move Ann to London")
    assert weddings(simulation) == ["day 4 11:00"]
    (vain,) = (e for e in simulation.events if e.event == "thwarted")
    assert (vain.time, vain.text) == (
        "day 2 11:00",
        "Ben cannot attend the wedding (Ann, Ben) after all.",
    )


def test_nobody_comes_while_one_of_them_is_offstage_and_then_it_is_dropped():
    simulation = engaged("Ben leaves")
    assert weddings(simulation) == []
    assert "wedding" not in [e.action for e in simulation.events]
    assert not simulation.state.value("scheduled(wedding)")


@pytest.mark.parametrize("moment", ["day 1 08:00", "day 2 10:30", "day 2 11:00", "day 2 11:20"])
def test_a_save_with_everything_pending_goes_on_alike(moment):
    letter = """
      a letter comes:
        roles: {reader: people, matter: news}
        at: 09:00
        effects: Ben tells reader about matter
        text: $matter"""
    text = ball(events=WEDDING + letter).replace("day 1 20:00", "day 2 20:00")
    text += "    facts: {debt: 5}\n    beliefs: {debt: {assumed: 0, known by: Ben}}\n"
    simulation = lived(text, "07:00")
    simulation.apply("schedule wedding (Ann, Ben) in 1 day")
    simulation.apply("schedule a letter comes (Cy, debt) in 2 days", who="Ben")
    simulation.apply("debt = 9", who="Ben")
    simulation.run(until=moment)
    restored, had = Simulation.restore(world(text), simulation.save()), len(simulation.events)
    for each in simulation, restored:
        each.run(until="day 4 00:00")
    assert [e.to_json() for e in restored.events] == [e.to_json() for e in simulation.events[had:]]
    assert restored.state.value("Cy.thinks(debt)") == 5
    assert restored.state.value("Ann.spouse") == "Ben"


def test_a_save_says_what_an_edit_has_left_out():
    simulation = engaged()
    simulation.run(until="08:00")
    restored = Simulation.restore(world(ball()), simulation.save())
    assert "the event `wedding`" in " ".join(each.message for each in restored.warnings)


def test_check_has_nothing_to_say_of_the_actions_that_it_supplies():
    assert [each.code for each in check(world(ball())) if each.code != "unused"] == []


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("at: day 1 20:00", "when: hour > 20", "an occasion has no `when`"),
        ("at: day 1 20:00", "locked: yes", "the occasion `the ball` needs an `at`"),
        ("where: hall", "", "needs a `where`"),
        ("lasts: 2 h", "", "only an occasion has `guests`"),
        ("guests: gentry", "guests: gentri", "Did you mean `gentry`?"),
        ("#actions", "the ball: {}", "is an occasion, and also an action"),
        ("#actions", "hum: {means: during the bal}", "Did you mean `the ball`?"),
        ("#events", "bell: {when: during the ball}", "Write `NAME is at the ball`"),
        ("tags: sociable", "roles: {host: people here}", "it needs only its kind"),
        ("tags: sociable", "roles: {matter: news}", "an occasion cannot carry `news`"),
    ],
)
def test_a_mistake_says_what_to_write(old, new, said):
    with pytest.raises(WorldError) as caught:
        world(BALL.replace(old, new))
    assert said in str(caught.value)


def test_a_world_with_one_place_needs_no_where_and_may_have_its_own_mingle():
    text = "characters: [Ann]\nactions: {mingle: {}}\nevents: {tea: {at: 06:30, lasts: 1 h}}"
    simulation = Simulation(loads(text))
    simulation.run(until="06:32")
    assert simulation.state.value("Ann.doing") == "mingle with the guests"


def test_of_two_at_one_place_a_guest_comes_to_one_at_a_time():
    simulation = lived(ball(events="supper: {at: 21:00, where: hall, lasts: 2 h}"), "23:00")
    came = [line for line in since("20:00", simulation, "Ann") if "mingle" not in line]
    assert came == ["20:00 Ann start the ball", "22:00 Ann start supper"]


def test_one_who_is_too_far_for_this_weeks_is_not_told_that_it_is_early_for_the_next():
    text = ball().replace("day 1 20:00", "Monday 20:00")
    simulation = lived(text.replace("Ann: {place: farm", "Ann: {place: London"), "07:00")
    found = blocker(simulation, "Ann", "06:00", "the ball")
    assert "it would be over when Ann came, at day 3 06:00" in str(found)


def test_asking_whether_nobody_is_at_one_is_a_fault_and_no_crash():
    whose = "(if day > 1 then me else nobody)"
    text = ball(f"sulk: {{means: [me is Cy, hour >= 21, {whose} is at the ball]}}")
    with pytest.raises(RunError, match=r"is nobody \(for Cy, at day 1 21:00\)"):
        lived(text, "22:00")
    with pytest.raises(WorldError, match=r"not any\(p in people where p is at the ball\)"):
        lived(text.replace(whose, "nobody"), "22:00")
