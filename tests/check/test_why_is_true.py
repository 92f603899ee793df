"""What `why` says of a story is so: it agrees with the log, and what it says would win does."""

import os
import pickle
import random
from collections import defaultdict
from functools import cache

import pytest

from agents import Simulation, loads
from agents.explaining.counterfactual import what_would_it_take
from agents.explaining.why import why
from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from agents.telling.counterfactual import lines
from agents.telling.table import table
from tests.generate import world_text

#: For a deeper look: WHY_SEEDS=100:400 pytest tests/check/test_why_is_true.py
SEEDS = range(*map(int, os.environ.get("WHY_SEEDS", "0:3").split(":")))
LAST_LOAF = """
facts: {loaves: %s}
characters: [Ann, Bo]
actions:
  eat: {means: loaves >= 1, base: 1, goal: {costs: loaves -= 1}}
  nap: {base: 0.5}
"""


def said(told):
    return "\n".join(line.text for line in told)


def test_it_takes_two_loaves_if_somebody_else_eats_the_first():
    answer = Simulation(loads(LAST_LOAF % 0)).why_not("Bo", "eat", at=0)
    assert [(c.effect, c.wins) for c in answer.changes] == [
        ("loaves = 2", True),
        ("loaves = 1", False),
    ]
    assert "but as a what-if, Bo ends up choosing nap" in answer.clauses[0].changes[0].message
    assert said(lines(answer)).endswith("It would have won:\n  with loaves at 2 or more; it is 0")


def test_nothing_wins_if_there_is_room_for_only_one_loaf():
    answer = Simulation(loads(LAST_LOAF % "{start: 0, range: 0..1}")).why_not("Bo", "eat", at=0)
    assert [change.wins for change in answer.changes] == [False]


def test_a_change_that_sets_off_an_event_which_undoes_it_is_not_said_to_win():
    world = loads("""
        motives: {anger: {start: 0, range: 0..1}}
        characters: [Ann]
        events: {calm: {when: Ann.anger > 0.2, effects: Ann.anger = 0}}
        actions: {shout: {motives: {anger: 1}}, nap: {base: 0.5}}
    """)
    answer = Simulation(world).why_not("Ann", "shout", at=0)
    assert [change.wins for change in answer.changes if change.effect] == [False]
    assert [change.wins for change in answer.changes if change.line] == [True, True]  # the bases
    assert "not for the story:\n  with anger at 0.5 or more" in said(lines(answer))


@pytest.mark.parametrize(
    ("means", "helps", "does_not"),
    [
        ("knife.holder is me", "knife.holder = me", "knife.holder = nobody"),
        ("knife.holder is me", "knife.holder = Ann", "knife.holder = Bo"),
        ("knife.holder is Bo", "knife.holder = Bo", "knife.place = hall"),
        ("knife.place is yard", "knife.place = yard", "knife.place = hall"),
        ("crush is Bo", "crush = Bo", "crush = nobody"),
        ("gold > 5", "gold += 1", "gold -= 1"),
        ("gold > 5", "gold = 6", "gold = 2"),
        ("lit", "lit = yes", "lit = no"),
    ],
)
def test_only_an_effect_that_can_make_a_clause_true_is_a_remedy(means, helps, does_not):
    world = loads(f"""
        facts: {{gold: 0, lit: no}}
        stats: {{crush: nobody}}
        places: [hall, yard]
        characters: [Ann, Bo]
        things: {{knife: }}
        actions:
          stab: {{means: {means}}}
          right: {{goal: {{effects: {helps}}}}}
          wrong: {{goal: {{effects: {does_not}}}}}
    """)
    (clause,) = Simulation(world).why_not("Ann", "stab", at=0).clauses
    assert [remedy.name for remedy in clause.remedies] == ["right"]


def test_a_table_too_large_to_scan_is_answered_from_the_formulas():
    world = loads("""
        characters: {g: {count: 48}}
        relations: {fond: 0}
        actions:
          r: {base: 1}
          a: {roles: {x: people, y: people}, motives: {fond(x): 1, fond(y): 1}}
    """)
    answer = Simulation(world).why_not("g 1", "a", at=0)
    assert len(answer.decision.options) == 1 + 47 * 46
    first = answer.changes[0]
    assert (first.effect, first.threshold, first.wins) == ("g 1.fond(g 2) = 2", 1, True)


def test_what_was_begun_on_another_channel_in_that_minute_is_told_too():
    simulation = Simulation(
        loads("""
        characters: [Felix]
        actions:
          lunch: {goal: {takes: 1 h}}
          hum: {channel: talk, means: times(hum) == 0, base: 2, goal: {takes: 630 s}}
          needle: {channel: talk, base: 1, goal: {takes: 2 h}}
        """)
    )
    decision = simulation.why("Felix", at="06:10")
    assert [(d.channel, d.t, d.chosen.action) for d in decision.meanwhile] == [
        ("talk", 630, "needle")
    ]
    assert "06:10:30 (talk)  Felix chose: needle." in said(table(decision))
    assert simulation.why("Felix", at="06:11").meanwhile == ()
    assert simulation.why("Felix", at="06:00", channel="talk").meanwhile[0].chosen.action == "lunch"
    assert pickle.loads(pickle.dumps(decision)).to_json() == decision.to_json()


@cache
def lived(seed):
    """A run, and by character, channel and time, the id of the event after each decision."""
    world = loads(world_text(seed, extras=True, minds=seed % 3 == 2))
    run, made = Run(world, seed, rewindable=True), defaultdict(list)
    run.observers.questions.append(
        lambda q: made[q.who, q.channel, run.state.now].append(run.log.next_id)
    )
    run._snapshots.spacing = 1  # so that looking back is quick
    while len(run.events) < 100 and sum(map(len, made.values())) < 120:
        run.step()
    return run, made


@pytest.mark.parametrize("seed", SEEDS)
def test_why_agrees_with_the_log_at_every_decision(seed):
    run, made = lived(seed)
    events, explained = run.events, set()
    for (who, channel, t), next_events in made.items():
        last = why(run, who, t, channel)
        decisions = [*last.earlier, last]
        assert [(d.t, d.next_event) for d in decisions] == [(t, id) for id in next_events]
        for decision, limit in zip(decisions, [*next_events[1:], len(events)], strict=True):
            own = [
                e
                for e in events[decision.next_event : limit]
                if (e.t, e.who, e.channel) == (t, who, channel) and e.event != "say"
            ]
            if begun := agreed(decision, own, events):
                explained.add(begun.id)
    # Nothing is set about with no decision behind it, but for the start that ends a journey.
    before = {}
    for event in (e for e in events if e.who and e.event not in ("say", "thwarted")):
        lane = event.who, event.channel
        if event.event in ("start", "travel") and before.get(lane) != "travel":
            assert event.id in explained
        before[lane] = event.event


def agreed(decision, own, events):
    """Holds a decision to the character's events that follow it. Gives the one that it began."""
    chosen, first = decision.chosen, next(iter(own), None)
    if decision.kind == "invitation":
        asker = next(e for e in events[decision.next_event :] if e.who == decision.asker)
        refusers = asker.details.get("refused_by", ())
        assert (decision.who in refusers) != decision.accepted
        if refusers:
            return None
        begun = next(e for e in own if e.event == "start")
        assert (begun.action, begun.details["asker"]) == (chosen.action, decision.asker)
        return begun
    if decision.kind == "rethink":
        reason = first.details.get("reason", "") if first else ""
        broke_off = reason.startswith(f"{decision.who} would rather")
        assert broke_off == (chosen.standing != "unfinished")
        if not broke_off:
            return None
        assert reason.endswith(chosen.action)
        if len(own) == 1 or own[1].event not in ("travel", "start", "refused"):
            return None  # breaking off spoilt it
        first = own[1]
        if "asker" in first.details:
            return None
    elif chosen is None:
        expected = "thwarted" if decision.kind == "forced" else "idle"
        assert (
            first.event == expected
            if decision.channel == "body"
            else not first or first.event == "thwarted"
        )
        return None
    assert first.event in ("travel", "start", "refused", "thwarted")
    assert (first.action, first.roles) == (chosen.action, chosen.roles)
    assert first.score == pytest.approx(chosen.score)
    return first


def test_every_change_offered_as_winning_wins_as_the_what_if_that_it_names():
    assert sum(map(offers_that_won, SEEDS)) >= len(SEEDS)


def offers_that_won(seed):
    run, made = lived(seed)
    offered = 0
    for who, channel, t in random.Random(seed).sample(sorted(made), 3):
        decision = why(run, who, t, channel)
        for action in (a.name for a in run.world.actions.values() if a.channel == channel):
            answer = what_would_it_take(decision, action)
            changes = {*answer.changes, *(c for clause in answer.clauses for c in clause.changes)}
            for effect in {change.effect for change in changes if change.wins and change.effect}:
                fork, offered = run.fork(t), offered + 1
                fork.intervene(Intervention(t, effect))
                then = why(fork, who, t, channel)
                assert (then.t, then.chosen.action) == (t, action), (seed, who, effect)
    return offered
