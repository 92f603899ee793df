"""What must hold of every world, tried on generated ones."""

import pickle
from itertools import cycle

import pytest

from agents import Simulation, steps
from agents.deciding.chooser import decide
from agents.deciding.compile.bids import Bidders
from agents.deciding.compile.dependencies import EVERYTHING
from agents.engine import acting
from agents.engine.evaluate import Evaluator
from agents.engine.perform import perform
from agents.engine.program import Program
from agents.explaining.explain import explain
from agents.history.run import Run
from agents.language.symbols import NUMBER
from agents.state.option import bid_for
from tests.generate import generated

CORE = [(seed, False) for seed in range(12)]
ALL = CORE + [(seed, True) for seed in range(12)]
MINDS = [(seed, True, False, True) for seed in range(1, 5)]
TERSE = [(seed, True, True) for seed in range(6)]
DEFINED = [(seed, True, False, seed % 2 == 1, True) for seed in (0, 1, 2, 4)]


class Walked(Program):
    """Compiles nothing: it walks trees, and finds its bids through the public steps."""

    def __init__(self, world):
        super().__init__(world)
        self.drifted = lambda me, now: [
            [me.own_part(v, now) for v in world.personal if v.owner.value == owner]
            for owner in ("motive", "stat")
        ]

    def compile_expression(self, expr):
        return lambda *where: Evaluator(*where).value(expr)

    def compile_effects(self, block):
        return lambda *where: perform(block, Evaluator(*where))

    def compile_rates(self, drifts):
        return lambda *where: tuple(
            Evaluator(*where).value(drifts[v]) / 3600 if v in drifts else 0.0
            for v in self.world.personal
        )


class WalkedBidders(Bidders):
    def compile_bids(self, channel, wanted):
        def bids(state, me, read=None, sampling=False):
            if read is not None:
                read.append(EVERYTHING)  # so no bid is kept from one turn to the next
            options = steps.preselect(state, me.name, channel)
            return [bid_for(option, steps.score(state, option)) for option in options]

        return bids


def watched(world, end, watch):
    run = Run(world)
    run.observers.questions.append(lambda question: watch(run.state, question))
    run.run_until(end)


@pytest.mark.parametrize("key", ALL + TERSE + MINDS + DEFINED)
def test_the_compiler_and_the_evaluator_live_the_same_story_to_the_last_bit(key):
    world, end = generated(*key)
    compiled, walked = (
        Run(world),
        Run(world.overriding(Program, Walked(world)).overriding(Bidders, WalkedBidders(world))),
    )
    for run in compiled, walked:
        run.run_until(end)
    assert list(compiled.log.rows) == list(walked.log.rows)
    assert compiled.state.to_json() == walked.state.to_json()


@pytest.mark.parametrize("key", CORE)
def test_the_choice_is_in_a_prime_and_nothing_there_beats_it(key):
    seen = []

    def check(state, question):
        options = steps.preselect(state, question.who)
        bid = decide(state, state.people[question.who])
        choice = steps.select(state, options)
        assert bid == (choice and bid_for(choice, steps.motive(state, choice)))
        assert all(steps.motive(state, option) <= bid[0] + 1e-9 for option in options)
        seen.append(bid)

    watched(*generated(*key), check)
    assert seen


@pytest.mark.parametrize("key", ALL + TERSE + MINDS[:3] + DEFINED[:2])
def test_the_numbers_that_why_shows_come_to_the_score(key):
    def check(state, question):
        for row in explain(state, question).options:
            assert row.possible == (row.score is not None) == (row.blocked_by is None)
            if row.possible and all(factor.value > 1e-9 for factor in row.factors):
                total = row.base + sum(term.product for term in row.terms)
                for factor in row.factors:
                    total = total * factor.value if total >= 0 else total / factor.value
                assert total + row.inertia + row.commitment == pytest.approx(row.score)

    world, end = generated(*key)
    watched(world, end // 4, check)


@pytest.mark.parametrize("key", ALL)
def test_values_stay_in_range(key):
    world, end = generated(*key)
    run, numbers = Run(world), [v for v in world.personal if v.type == NUMBER]
    for t in range(0, end, end // 50 + 1):
        run.run_until(t)
        for person in run.state.people.values():
            assert all(v.low <= person.read(v, t) <= v.high for v in numbers)
            assert all(-1 <= grudge <= 1 for grudge in person.relations[0].values())


@pytest.mark.parametrize("key", ALL[::2])
def test_asking_and_pausing_change_nothing(key):
    world, end = generated(*key)
    plain, pestered = Simulation(world), Simulation(world)
    plain.run(until=end)
    for quarter in 1, 2, 3, 4:
        pestered.run(until=end * quarter // 4)
        pestered.why("Ada").to_json()
        pestered.why("Pim", at=pestered.state.t + 600)
        pestered.state.to_json()
        pestered.fork(at=end // 5).step()
    assert pestered.events == plain.events


@pytest.mark.parametrize("key", ALL[::2])
def test_the_same_seed_gives_the_same_story_even_through_a_pickle(key):
    world, end = generated(*key)
    again = pickle.loads(pickle.dumps(world))
    assert Simulation(world, 5).run(until=end) == Simulation(again, 5).run(until=end)


@pytest.mark.parametrize("key", ALL[::2])
def test_a_fork_from_a_snapshot_carries_on_the_same_story(key):
    world, end = generated(*key)
    run = Run(world, rewindable=True)
    run._snapshots.spacing = 25
    run.run_until(end)
    fork = run.fork(end * 2 // 3)
    fork.run_until(end)
    assert len(run._snapshots.kept) > 2
    assert list(fork.log.rows) == list(run.log.rows)
    assert fork.log.decisions == run.log.decisions


@pytest.mark.parametrize("key", ALL[::6])
def test_players_who_leave_everything_to_their_characters_have_the_same_story(key):
    world, end = generated(*key)
    plain, played = Simulation(world), Simulation(world, players=world.characters)
    plain.run(until=end)
    while played.run(until=end) is not None and played.question:
        played.answer(None)
    assert list(played._run.log.rows) == list(plain._run.log.rows)


@pytest.mark.parametrize("key", ALL[1::2])
def test_a_run_can_pause_between_any_two_turns(key):
    world, end = generated(*key)
    plain, paused, every_other = Run(world), Run(world), cycle([False, True])
    plain.run_until(end)
    pauses = 0
    while paused.reached < end:
        paused.run_until(end, pause=every_other.__next__)
        pauses += paused.agenda.in_instant
    assert pauses > 10
    assert list(paused.log.rows) == list(plain.log.rows)


@pytest.mark.parametrize("key", ALL[::3])
def test_complete_is_finish_and_steps_4_and_5(key):
    def check(state, question):
        if option := steps.select(state, steps.preselect(state, question.who, question.channel)):
            apart, at_once = state.copy(), state.copy()
            outcome = steps.finish(apart, option)
            steps.update_motives(apart, outcome)
            steps.update_actions(apart, outcome)
            acting.complete(at_once, option)
            compared.append(apart.to_json() == at_once.to_json())

    (world, end), compared = generated(*key), []
    watched(world, end // 8, check)
    assert compared and all(compared)
