from pytest import approx

from agents.telling.table import headline
from tests.helpers import lived, story

BALL = """
    facts: {dances: 0, snubs: 0, spills: 0}
    motives: {longing: 0, glow: 0}
    characters:
      %s
    actions:
      dance:
        who: [Ann, Cat]
        roles: {partner: people here}
        means: partner is Bob
        base: 2
        goal:
          takes: 20 min
          joins: {partner: %s}
          during: {glow: 3}
          effects: dances += 1
          refused: {effects: snubs += 1, text: $partner says no.}
          interrupted: {effects: spills += 1}
      read: {base: 0.5, goal: {takes: 1 h}}
    events: {%s}
"""


def ball(cast, terms="{motives: {longing: 1}}", events="", until="06:21"):
    return lived(BALL % (f"{{{cast}, Cat: {{offstage: yes}}}}", terms, events), until)


def test_the_free_accept_what_beats_their_best_and_both_halves_go_together():
    night = ball("Ann: , Bob: {motives: {longing: 0.6}}")
    assert story(night)[:4] == [
        "06:00 Ann start dance",
        "06:00 Bob start dance",
        "06:20 Ann finish dance",
        "06:20 Bob finish dance",
    ]
    assert night.events[1].details == {"asker": "Ann"}
    assert [event.score for event in night.events[:2]] == [2, 0.6]
    state = night.state_at("06:20")
    assert (state.value("dances"), state.value("Bob.times(dance, Ann)")) == (1, 1)
    assert state.value("Bob.glow") == approx(1)


def test_a_refusal_runs_refused_and_bars_the_option_for_the_length_of_idle():
    night = ball("Ann: {actions: dance}, Bob: {motives: {longing: 0.4}}")
    assert story(night, "Ann") == [
        "06:00 Ann refused dance",
        "06:00 Ann idle",
        "06:15 Ann refused dance",
        "06:15 Ann idle",
    ]
    assert night.events[0].text == "Bob says no."
    values = ("snubs", "dances", "Ann.times(refused dance)", "Ann.times(dance)")
    assert [night.state.value(value) for value in values] == [2, 0, 2, 0]


def test_why_shows_the_asked_ones_own_table():
    night = ball("Ann: , Bob: {motives: {longing: 0.4}}")
    decision = night.why("Ann", at="06:00")
    assert decision.options[0].blocked_by == "it has just been refused"
    (answer,) = decision.earlier[0].answers
    assert (answer.who, answer.kind, answer.asker, answer.accepted) == (
        "Bob",
        "invitation",
        "Ann",
        False,
    )
    assert [(row.action, row.score) for row in answer.ranked] == [("read", 0.5), ("dance", 0.4)]


def test_the_asked_ones_means_see_the_asker():
    night = ball("Ann: , Bob: ", "{base: 9, means: asker is not Ann}")
    assert story(night)[0] == "06:00 Ann refused dance"


def test_the_busy_weigh_it_against_what_they_are_doing_with_its_inertia():
    bob = "Bob: {motives: {longing: 0.6}, choice: {inertia: %s}}, Ann: "
    assert story(ball(bob % 0.05), "Bob")[:3] == [
        "06:00 Bob start read",
        "06:00 Bob interrupted read",
        "06:00 Bob start dance",
    ]
    assert story(ball(bob % 0.2), "Bob") == ["06:00 Bob start read"]


def test_always_is_not_asked():
    night = ball("Ann: , Bob: ", "always")
    assert story(night)[1] == "06:00 Bob start dance"
    assert headline(night.why("Bob", "06:10")) == "Bob was taken along by Ann, unasked: dance"


def test_interrupting_one_interrupts_all_and_runs_interrupted_once():
    night = ball("Ann: , Bob: ", "always", "crash: {at: 06:05, effects: interrupt Bob}", "06:06")
    assert story(night, kinds="interrupted") == [
        "06:05 Ann interrupted dance",
        "06:05 Bob interrupted dance",
    ]
    assert (night.state.value("spills"), night.state.value("dances")) == (1, 0)


def test_one_who_leaves_mid_dance_frees_the_other():
    night = ball("Ann: , Bob: ", "always", "coach: {at: 06:05, effects: Bob leaves}", "09:00")
    assert story(night, "Bob") == ["06:00 Bob start dance", "06:05 Bob interrupted dance"]
    assert story(night, "Ann")[1:3] == ["06:05 Ann interrupted dance", "06:05 Ann start read"]
    assert night.state.value("Bob.glow") == approx(0.25)


def test_two_who_ask_each_other_at_once_dance_once():
    night = lived(
        """
        characters: [Ann, Bob]
        actions:
          dance: {roles: {partner: people here}, base: 2, goal: {joins: {partner: {base: 0.1}}}}
        """,
        "06:01",
    )
    assert story(night) == ["06:00 Ann start dance", "06:00 Bob start dance"]


def test_two_who_keep_snatching_a_third_cannot_hold_up_the_clock():
    night = ball("Ann: , Bob: ", "always", "late: {at: 06:00, effects: Cat enters}", "06:30")
    assert story(night, "Ann", "start idle")[:5] == [
        *["06:00 Ann start dance"] * 3,
        "06:00 Ann idle",
        "06:15 Ann start dance",
    ]


def test_those_asked_must_be_present():
    night = lived(
        """
        places: [hall, yard]
        characters: {Ann: , Bob: {place: yard}}
        actions:
          dance: {who: Ann, roles: {partner: people}, goal: {joins: {partner: always}}}
        """,
        "06:01",
    )
    assert night.why("Ann").options[0].blocked_by == "the partner must be present to be asked"


def test_a_guest_who_slips_away_has_not_refused():
    world = """
        places: [hall, yard]
        characters: {Bo: {actions: lurk}, Al: {actions: dance}}
        actions:
          lurk: {goal: {interrupted: {effects: move me to yard}}}
          dance: {roles: {partner: people here}, goal: {joins: {partner: always}}}
    """
    night = lived(world, "06:01")
    assert story(night, "Al") == ["06:00 Al thwarted dance", "06:00 Al idle"]
    assert night.state.value("Al.times(refused dance)") == 0
