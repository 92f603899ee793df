"""What would it take? Each threshold is worked out beside its test."""

import math

import pytest

from agents import Simulation, loads
from agents.diagnostics import UsageError
from agents.explaining.counterfactual import what_would_it_take
from agents.telling.counterfactual import lines

SETTING = """
facts: {gold: 3, lit: no}
motives:
  boredom: {start: 0.1, range: 0..1, drift: 0.08}
  duty: {start: 0.6, range: 0..1}
relations: {grudge: {range: 0..1}}
places: {hall: , shop: {open: 09:00..17:00}}
paths: {hall: {shop: 20 min}}
secrets: {plot: }
characters: {Al: , Bo: {actions: work}, Cy: {actions: work}}
%s
actions:
  work: {motives: {duty: 0.5}}
"""


def ask(actions, roles=None, more="", at=0):
    decision = Simulation(loads(SETTING % more + actions)).why("Al", at=at)
    return what_would_it_take(decision, "play", roles)


def by_name(changes):
    return {change.name: change for change in changes}


def test_each_motive_and_weight():
    result = ask("  play: {motives: {boredom: 1}}")
    changes = by_name(result.changes)
    assert (result.outcome, result.gap) == ("lost", pytest.approx(0.2))
    assert {name: change.threshold for name, change in changes.items()} == pytest.approx(
        {
            "boredom": 0.3,
            "duty": 0.2,
            "the weight of boredom in play": 3,
            "the base of play": 0.2,
            "the weight of duty in work": 1 / 6,
            "the base of work": -0.2,
        }
    )
    assert changes["boredom"].effect == "Al.boredom = 0.31"
    assert changes["boredom"].message == (
        "with boredom above 0.3; it is 0.1, and drift alone gets there in about 2 h 30 min"
    )
    assert (changes["duty"].effect, changes["duty"].drift_seconds) == ("Al.duty = 0.19", None)
    assert changes["the base of play"].effect is None


def test_it_stays_in_range():
    assert "boredom" not in by_name(ask("  play: {motives: {boredom: 0.3}}").changes)


def test_a_curve_is_solved_numerically():
    change = by_name(ask("  play: {motives: {boredom: {weight: 1, curve: sigmoid}}}").changes)
    assert change["boredom"].threshold == pytest.approx(0.5 + math.log(0.3 / 0.7) / 10, abs=1e-6)


def test_a_window_too_narrow_for_a_scan():
    result = ask("  play: {base: 0.3 + 0.000004 - (boredom - 0.512) * (boredom - 0.512)}")
    assert by_name(result.changes)["boredom"].message.startswith(
        "with boredom between 0.51 and 0.514"
    )


def test_a_higher_rank_must_be_brought_under_the_threshold():
    result = ask("  play: {base: 0.9, rank: -1}")
    assert list(by_name(result.changes)) == [
        "duty",
        "the weight of duty in work",
        "the base of work",
    ]
    assert result.changes[0].threshold == pytest.approx(0.1)  # 0.1 × 0.5 is 0.05
    assert "outranked" in list(lines(result))[1].text


def test_roles():
    actions = "  play: {roles: {foe: people}, motives: {grudge(foe): 1}}"
    assert ask(actions, {"FOE": "cy"}).changes[0].effect == "Al.grudge(Cy) = 0.31"
    for roles in {"friend": "Bo"}, {"foe": "hall"}:
        with pytest.raises(UsageError):
            ask(actions, roles)
    assert ask(actions, {"foe": "Al"}).outcome == "blocked"


def test_a_rethink_must_overcome_inertia():
    more = "choice: {rethink: 15 min, inertia: 0.2}"
    changes = by_name(ask("  play: {motives: {boredom: 1}}", more=more, at="06:15").changes)
    assert changes["boredom"].threshold == pytest.approx(0.5)
    assert changes["the base of work"].threshold == pytest.approx(0.12 - 0.5)


def test_an_invitation_is_weighed_by_the_guests_own_motives():
    world = loads("""
    motives: {boredom: {start: 0.1, range: 0..1}}
    characters: {Bo: , Al: }
    actions:
      work: {base: 0.3}
      play:
        who: Bo
        base: 1
        roles: {mate: people}
        goal: {joins: {mate: {motives: {boredom: 2}}}}""")
    invitation = Simulation(world).why("Al", at=0).earlier[0]
    changes = by_name(what_would_it_take(invitation, "play").changes)
    assert changes["boredom"].threshold == pytest.approx(0.15)
    assert changes["the weight of boredom in play"].threshold == pytest.approx(3)


def test_one_who_is_taken_along_has_no_choice():
    world = loads("""
    characters: {Bo: , Al: }
    actions:
      play: {base: 0.3}
      march: {who: Bo, base: 1, roles: {mate: people}, goal: {joins: {mate: always}}}""")
    result = Simulation(world).why_not("Al", "play", at=0)
    assert [c.message for c in result.clauses] == ["Al had no choice, being taken along by Bo"]
    assert result.changes == ()


def test_the_winner_needs_nothing():
    result = ask("  play: {base: 1}")
    assert (result.outcome, result.changes) == ("chosen", ())


def test_each_failing_clause_and_what_could_make_it_true():
    result = ask(
        """
  play: {means: [gold == 37 and duty > 0 and lit], base: 1}
  earn: {goal: {effects: gold += 1}}
  snuff: {goal: {effects: lit = no}}""",
        more="events: {dusk: {at: 18:00, effects: lit = yes}}",
    )
    gold, lit = result.clauses
    assert (gold.clause, [c.effect for c in gold.changes]) == ("gold == 37", ["gold = 37"])
    assert [(r.name, r.who) for r in gold.remedies] == [("earn", ("Al",))]
    assert [(r.kind, r.name) for r in lit.remedies] == [("event", "dusk")]
    assert not any(change.wins for change in result.changes)


def test_only_what_moves_it_the_right_way_is_a_remedy():
    (clause,) = ask("""
  play: {means: gold > 5}
  spend: {goal: {effects: gold -= 1}}
  beg: {goal: {effects: gold = 4}}
  rob: {goal: {effects: gold = 9}}""").clauses
    assert [remedy.name for remedy in clause.remedies] == ["rob"]
    assert clause.changes[0].effect == "gold = 6"


def test_being_possible_is_not_yet_winning():
    wins, clears = ask("  play: {means: boredom > 0.2, motives: {boredom: 0.5}}").changes
    assert (wins.wins, wins.threshold, clears.wins, clears.threshold) == (True, 0.6, False, 0.2)


@pytest.mark.parametrize(
    ("play", "effect"),
    [
        ("locked: yes", "Al gains play"),
        ("means: knows(plot)", "Al learns plot"),
        ("means: place is shop", "move Al to shop"),
        ("considerations: {light: lit}", "lit = yes"),
    ],
)
def test_other_kinds_of_change(play, effect):
    (change,) = ask(f"  play: {{base: 1, {play}}}").changes
    assert (change.effect, change.wins) == (effect, True)


def test_opening_time_allows_for_the_journey():
    (change,) = ask("  play: {base: 1, goal: {at: shop}}").changes
    assert change.message == "at day 1 08:40, which is 2 h 40 min later"
