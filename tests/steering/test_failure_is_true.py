"""On generated worlds: what has happened is never refuted, and a reason is true of its telling."""

import random
import re
from contextlib import suppress

import pytest
import yaml

from agents import RunError, Simulation, loads
from agents.explaining.explain import explain
from agents.explaining.naming import naming
from agents.steering.course import Course, Levers
from agents.steering.obstacles import explain_failure
from agents.steering.refuting import refute
from agents.steering.retelling import retell
from agents.tools.sweep.trial import Trial
from tests import generate
from tests.year import generate as social

SEEDS = range(5)


def made(seed):
    """A world's text, the world, and the end of its first day."""
    if seed % 3 == 2:
        return social.world_text(seed), *social.generated(seed)
    keywords = {"extras": True, "minds": seed % 3 == 1}
    return generate.world_text(seed, **keywords), *generate.generated(seed, **keywords)


def deeds(world, seed, end):
    """When each happened, and the beat that it would be."""
    simulation = Simulation(world, seed)
    with suppress(RunError):
        simulation.run(until=end)
    for each in simulation.events:
        beat = {"roles": each.roles} if each.roles else {}
        if each.event == "event":
            yield each.t, beat | {"event": each.details["name"]}
        elif each.event in ("finish", "achieved", "refused") and "asker" not in each.details:
            action = f"refused {each.action}" if each.event == "refused" else each.action
            yield each.t, beat | {"action": action, "who": each.who}


def course_of(text, beats, seed, end):
    document = yaml.safe_load(text) | {"stories": {"plot": {"beats": beats}}}
    world = loads(yaml.safe_dump(document, sort_keys=False, allow_unicode=True))
    story = world.story("plot")
    return Course.toward(story, Trial(world, end), seed, 0, 0.5)


def dated(world, beat, first, last):
    return beat | {"from": world.calendar.by_day(first), "by": world.calendar.by_day(last)}


@pytest.mark.parametrize("seed", SEEDS)
def test_an_outline_of_what_has_happened_is_never_refuted(seed):
    text, world, end = made(seed)
    done = list(enumerate(deeds(world, 0, end)))
    random.Random(seed).shuffle(done)
    of_each_kind = {str(beat): (order, t, beat) for order, (t, beat) in done}
    kept = sorted(of_each_kind.values(), key=lambda each: each[0])[-25:]
    beats = [dated(world, beat, t, t) for _, t, beat in kept]  # to the very second
    if beats:
        assert refute(course_of(text, beats, 0, end)) is None


@pytest.mark.parametrize("seed", SEEDS)
def test_a_reason_is_true_of_its_telling(seed):
    text, world, end = made(seed)
    luck, done = random.Random(seed), list(deeds(world, 0, end))
    for _, beat in luck.sample(done, min(2, len(done))):
        first = luck.randrange(end)
        last = min(end - 1, first + luck.choice([600, 7200]))
        course = course_of(text, [dated(world, beat, first, last)], 0, end)
        if not retell(course, Levers()).progress.times:
            check_reason(course, [t for t, other in done if other == beat])


def check_reason(course, times):
    """``times`` are all those at which its only beat comes."""
    found, (beat,), world = (
        explain_failure(course, Levers()),
        course.story.beats,
        course.trial.world,
    )
    assert (found.beat, found.proved) == (1, False)
    assert not any(map(beat.is_in_time, times))
    simulation = Simulation(world)
    simulation.run(until=course.trial.end)
    if comes := re.search(r"comes at (day \d+ [\d:]*\d)", found.message):
        assert world.calendar.resolve(comes[1]) in times
    if found.cause == "ended" or found.who is None:
        return
    if "as near as it comes" in found.message or "would not say yes" in found.message:
        assert beat.is_in_time(found.t)
    if " prefers " in found.message or " cannot do it: " in found.message:
        said = []
        for decision in decisions(course, found.t, found.who):
            said += [row.words(naming(world)) for row in decision.options if row.chosen]
            said += [
                blocker.gist or blocker.message for r in decision.options for blocker in r.blockers
            ]
        assert any(words in found.message for words in said) or "roles" in found.message
    for words, kind in ("sets out", "travel"), ("begins", "start"), ("break off", "interrupted"):
        if f" {words} " in found.message:
            assert (found.t, found.who, kind) in {(e.t, e.who, e.event) for e in simulation.events}
    for each in (each for top in found.hindrances for _, each in top.walk()):
        if never := re.match(r"“(.+?)” is never done(?: by (\w+))?[.:]", each.message):
            finished = (e for e in simulation.events if e.event == "finish" and e.t <= beat.last)
            own = (e for e in finished if "asker" not in e.details and e.action == never[1])
            assert not [e for e in own if never[2] in (None, e.who)]


def decisions(course, t, who):
    run, found = course.run(Levers()), []

    def note(question):
        if (run.state.now, question.who) == (t, who):
            found.append(explain(run.state.copy(), question))

    run.observers.questions.append(note)
    run.run_until(t + 1)
    return found
