"""What loads and runs, but is plainly not meant: each slip, and its neighbours that are none."""

import pytest

from agents import WorldError, loads
from agents.tools.check import check


def found(code, actions, more="", days=0):
    cast = "" if "characters" in more else "characters: [Ona, Bo]"
    listed = "".join(f"  {line.strip()}\n" for line in actions.strip().splitlines())
    world = loads(f"{cast}\n{more}\nactions:\n{listed}")
    return [problem for problem in check(world, days) if problem.code == code]


@pytest.mark.parametrize(
    ("action", "drives"),
    [
        ("base: 'min(full + 0.5, 1) - full'", False),
        ("base: full, motives: {full: -2}", False),
        ("base: full, considerations: {room: 1 - full}", False),
        ("motives: {full: {curve: gaussian}}", False),
        ("motives: {full: 0.2 - full}", False),
        ("base: 'min(full, 0)'", False),
        ("base: 'ramp(full, 2, 3)'", False),
        ("base: if full > 0.5 then 0 else 1", False),
        ("base: 'min(full + 0.5, 1)'", True),
        ("motives: {full: {curve: sigmoid}}", True),
        ("motives: {full: full}", True),
        ("base: if full > 0.5 then 1 else 0", True),
    ],
)
def test_a_motive_is_never_satisfied_only_if_more_of_it_raises_the_score(action, drives):
    actions = f"eat: {{{action}, goal: {{effects: full += 0.5}}}}"
    assert len(found("never-satisfied", actions, "motives: {full: {range: 0..1}}")) == drives


@pytest.mark.parametrize(
    ("sleep", "work", "warns"),
    [
        ("hours: 22:00..07:00", "", True),
        ("hours: 22:00..06:01, motives: {tired: 1}", "", True),
        ("means: hour >= 22 or hour < 7", "", True),
        ("means: time in 22:00..08:00", "", True),
        ("", "", True),
        ("hours: 22:00..06:00", "", False),
        ("means: hour >= 22 or hour < 6", "", False),
        ("hours: 22:00..07:00, means: hour > 12", "", False),
        ("motives: {tired: 1}", "", False),
        ("means: today(sleep) == 0", "", False),
        ("", "hours: 06:00..22:00, rank: 1", False),
    ],
)
def test_until_can_start_at_its_own_end(sleep, work, warns):
    actions = f"""
        sleep: {{base: 1, goal: {{takes: until 06:00, effects: tired = 0}}, {sleep}}}
        work: {{base: 0.5, {work}}}
    """
    problems = found("until-next-day", actions, "motives: {tired: {range: 0..1, drift: 0.1}}")
    assert [p.message for p in problems] == [
        "`sleep` can start at 06:00, and then lasts until 06:00 the next day"
    ] * warns


BEDS = "facts: {beds: 1, taken: no, sleeper: nobody}\nthings: {key: }\n"
ALARM = "events: {alarm: {at: 23:00, effects: %s}}"
COUNTED = "costs: beds -= 1, effects: beds += 1"


@pytest.mark.parametrize(
    ("goal", "more", "warns"),
    [
        (COUNTED, ALARM % "interrupt Ona", True),
        (COUNTED, ALARM % "Ona must pace", True),
        (COUNTED, ALARM % "Ona leaves", True),
        (COUNTED, "choice: {rethink: 10 min}", True),
        ("costs: taken = yes, effects: taken = no", ALARM % "interrupt Ona", True),
        ("costs: beds = 0, effects: beds = 1", ALARM % "interrupt Ona", True),
        ("costs: sleeper = me, effects: sleeper = nobody", ALARM % "interrupt Ona", True),
        ("costs: key.holder = me, effects: key.holder = nobody", ALARM % "interrupt Ona", True),
        ("costs: lose pace, effects: gain pace", ALARM % "interrupt Ona", True),
        (COUNTED, "", False),
        (COUNTED, ALARM % "interrupt Bo", False),
        (COUNTED, ALARM % "[interrupt Ona, beds = 1]", False),
        (COUNTED + ", interrupted: {effects: beds += 1}", ALARM % "interrupt Ona", False),
        ("costs: beds -= 1, effects: beds += 3", ALARM % "interrupt Ona", False),
        ("costs: beds -= 1", ALARM % "interrupt Ona", False),
    ],
)
def test_what_costs_takes_is_lost_on_an_interruption(goal, more, warns):
    actions = f"""
        sleep: {{who: Ona, hours: 22:00..06:00, base: 1, goal: {{takes: 8 h, {goal}}}}}
        pace: {{base: 0.5}}
    """
    assert len(found("never-released", actions, BEDS + more)) == warns


def test_an_invitation_can_interrupt_too():
    actions = f"""
        sleep: {{who: Ona, goal: {{{COUNTED}}}}}
        wake: {{who: Bo, roles: {{x: people here}}, goal: {{joins: {{x: always}}}}}}
    """
    (problem,) = found("never-released", actions, BEDS)
    assert problem.message.endswith("cut short by an invitation to `wake`")


@pytest.mark.parametrize(
    ("effects", "means", "warns"),
    [
        (["die = random(1, 6)"], "die == 6", True),
        (["die = random(1, 6)"], "6 is not die", True),
        (["die = random(1, 6)"], "die in (5, 6)", True),
        (["die = random(1, 6)"], "die % 2 == 1", True),
        (["die = random(1, 6)"], "die == day", True),
        (["die = random(1, 3) + random(1, 3)", "copy = die"], "copy == 4", True),
        (["die = random(1, 6)", "taken = random(1, 2) == 2"], "yes", True),
        (["die = random(1, 6)"], "die >= 5", False),
        (["die = random(1, 6)"], "die == 0", False),  # as it starts
        (["die = random(1, 6)"], "round(die) == 6", False),
        (["die = random(1, 9)"], "die == 6", False),  # clamped to its range
        (["die = floor(random(1, 7))"], "die == 6", False),
        (["die = random(1, 6)", "die = 3"], "die == 3", False),
        (["die = random(1, 6)", "copy = die"], "copy == die", False),
        (["die = random(1, 6)"], "die == min(die, 3)", False),
        (["die = random(1, 6)"], "die == max(die for x in people)", False),
        (["die = random(1, 6)"], "die - max(die, 2) == 0", False),
        (["die = random(1, 6)", "copy = max(copy, die)"], "die == copy", False),
        (["die = random(1, 6)"], "die == copy", False),  # as both start
        (["die = random(1, 6)"], "die + 1 == 1", False),
        (["die = random(1, 6)"], "die in (0, 0)", False),
        (["die = random(1, 6) * copy + 1"], "die == 1", False),
    ],
)
def test_a_fraction_is_almost_never_equal(effects, means, warns):
    actions = f"throw: {{goal: {{effects: {effects}}}}}\ncheer: {{means: '{means}'}}"
    facts = "facts: {die: {start: 0, range: 0..6}, copy: 0, taken: no}"
    assert len(found("never-equal", actions, facts)) == warns


FOND = "motives: {fond: {start: -0.5, range: -1..1, drift: 0.1}}"
KISS = "kiss: {who: Ona, roles: {x: people here}, goal: {joins: {x: {%s}}}}\n"


@pytest.mark.parametrize(
    ("terms", "other", "warns"),
    [
        ("base: -10", "", True),
        ("base: -10", "read: {who: Bo, means: fond > 0}", True),
        ("motives: {fond: 1}", "", True),
        ("motives: {fond: 1}", "read: {who: Bo, hours: 09:00..17:00}", True),
        ("base: 0", "", False),
        ("motives: {fond: 1}, means: fond > 0", "", False),
        ("base: -10", "read: {who: Bo}", False),
        ("base: -10", "read: {who: Bo, means: fond > 0}\nsulk: {who: Bo, means: fond <= 0}", False),
    ],
)
def test_a_guest_with_nothing_else_to_do_accepts_anything(terms, other, warns):
    assert len(found("accepts-negative", KISS % terms + other, FOND)) == warns
    assert len(found("accepts-negative", KISS % terms + other, FOND, days=0.1)) == warns


def test_a_run_shows_a_resigned_guest_whom_the_file_does_not():
    actions = KISS % "motives: {fond: 1}" + "read: {who: Bo, means: fond > 0}"
    assert found("accepts-negative", actions, FOND) == []
    (problem,) = found("accepts-negative", actions, FOND, days=0.1)
    assert problem.message.endswith("Bo had nothing else to do, and so accepted `kiss` at -0.5")


PLACES = "places: [hall, garden]\n"
PATHS = PLACES + "paths: {hall: {garden: 5 min}}"
WANDER = "wander: {roles: {spot: places}, %s, goal: {at: %s, takes: 1 h}}"


@pytest.mark.parametrize(
    ("keys", "at", "more", "warns"),
    [
        ("means: spot is not place", "spot", PATHS, True),
        ("means: here is not me.place", "spot", PATHS, True),
        ("means: travel > 0", "spot", PATHS, True),
        ("means: place is hall", "garden", PATHS, True),
        ("considerations: {far: travel / 10}", "spot", PATHS, True),
        ("base: 1", "if place is hall then garden else hall", PATHS, True),
        ("means: spot is not place", "spot", PLACES, False),  # no journey, so no second look
        ("means: spot is not hall", "spot", PATHS, False),
        ("means: travel < 10", "spot", PATHS, False),
        ("base: travel", "spot", PATHS, False),
    ],
)
def test_a_means_that_is_false_on_every_arrival(keys, at, more, warns):
    assert len(found("always-thwarted", WANDER % (keys, at), more)) == warns


def test_being_thwarted_is_no_flip_flop():
    actions = WANDER % ("means: spot is not place", "spot")
    assert found("flip-flop", actions, PATHS, days=0.1) == []
    assert found("often-thwarted", actions, PATHS, days=0.1)


@pytest.mark.parametrize(
    ("place", "means", "warns"),
    [
        ("garden", "lover is Stroud", True),
        ("hall", "hour < 1 and lover is Stroud", True),  # nobody suits, so she takes the first
        ("hall", "lover is Stroud", False),
        ("garden", "hour < 1", False),
    ],
)
def test_must_fills_a_role_against_its_means(place, means, warns):
    more = f"""{PLACES}characters: {{Vera: , Quill: , Stroud: {{place: {place}}}}}
events: {{scene: {{at: 06:10, effects: Vera must quarrel}}}}"""
    actions = f"wait:\nquarrel: {{locked: yes, roles: {{lover: people here}}, means: {means}}}"
    expected = (
        "on day 1 06:10, Vera was forced to `quarrel` with Quill as the lover, "
        "against `lover is Stroud`"
    )
    problems = found("forced-against-means", actions, more, days=0.1)
    assert [problem.message for problem in problems] == [expected] * warns


@pytest.mark.parametrize(
    ("action", "warns"),
    [
        ("goal: {takes: 0}", True),
        ("goal: {takes: 0.1 s}", True),
        ("goal: {takes: gold}", True),
        ("means: gold >= 0, goal: {takes: 0 min, effects: gold += 1}", True),
        ("goal: {takes: 1 s}", False),
        ("means: gold < 3, goal: {takes: 0, effects: gold += 1}", False),
        ("base: 3 - gold, goal: {takes: 0, effects: gold += 1}", False),
        ("means: today(a) == 0, goal: {takes: 0}", False),
        ("goal: {takes: 0, effects: lose a}", False),
    ],
)
def test_an_action_that_takes_no_time_and_never_stops(action, warns):
    assert len(found("takes-no-time", f"a: {{{action}}}", "facts: {gold: 0}")) == warns


@pytest.mark.parametrize(
    ("more", "action", "can_be_set"),
    [
        ("paths: {hall: {garden: 5 + gold}}", "", False),
        ("", "rank: gold", False),
        ("choice: {inertia: gold}", "", False),
        ("idle: gold", "", False),
        ("stats: {purse: {start: 0, range: 0..gold}}", "", False),
        ("stats: {purse: 0}\ncharacters: {Al: {stats: {purse: gold + 1}}}", "", True),
        ("things: {key: {place: home}}", "", True),
    ],
)
def test_an_event_is_suggested_only_for_what_an_effect_can_set(more, action, can_be_set):
    with pytest.raises(WorldError) as caught:
        found("", f"a: {{{action}}}", f"facts: {{gold: 1, home: hall}}\n{PLACES}{more}")
    (problem,) = caught.value.problems
    assert "must be a plain value" in problem.message
    assert ("an effect of an event" in problem.hint) == can_be_set
