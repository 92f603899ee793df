"""Nudges of every kind, made at random in shipped worlds, outlast a take and are explained."""

from random import Random

import pytest

from agents import load
from agents.clock import DAY, MINUTE
from agents.deciding.chooser import deliberate
from agents.explaining.explain import explain
from agents.history.run import Run
from agents.scheduling.interventions import Intervention
from agents.scheduling.players import Script
from agents.takes import Take, load_take
from agents.telling.table import verdict


@pytest.mark.parametrize(
    ("name", "end"),
    [("village", DAY), ("dark-tower", DAY), ("forager", DAY), ("skirmish", 2 * MINUTE)],
)
def test_a_take_replays_them_and_why_tells_of_each(tmp_path, name, end):
    world, random, made = load(name), Random(1), {}

    def nudger(state, question, cue):
        if random.random() < 0.3:
            offers = [nudge for nudge, _ in deliberate(state, question).nudges(question, 0.9)]
            if offers:
                made[cue] = random.choice(offers)
        return made.get(cue)

    first = Run(world, 2, (), [Intervention(end // 2 + 1, seed=9)], script=Script(nudger=nudger))
    first.run_until(end)
    first.script.answers.update(made)
    Take.of(first).save(path := tmp_path / "a.take.json")
    take = load_take(path)
    again, stale = take.start(world)
    told = []

    def note(question):
        if question.nudge:
            told.append(verdict(explain(again.state.copy(), question)))

    again.observers.questions.append(note)
    again.run_until(end)
    assert [e.to_json() for e in again.events] == [e.to_json() for e in first.events]
    assert stale + take.unheeded(again) == []
    assert len(told) == len(made) > 0
    assert all(each.startswith("The nudge passed over") for each in told)
