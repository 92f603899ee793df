"""Released worlds and saves still give the events that their release gave.

Each digest was recorded by the release itself; a save's, from the run that went on unsaved. Never
record them, or write the saves, again: add a folder for a new release.
"""

import hashlib
import json
from pathlib import Path

import pytest

from agents import Simulation, load
from agents.model.parameters import parameters

FOLDER = Path(__file__).with_name("released")
RECORDS = json.loads((FOLDER / "digests.json").read_text(encoding="utf-8"))
SAVES = json.loads((FOLDER / "saves" / "digests.json").read_text(encoding="utf-8"))


def digest(events):
    """Of what happened. storyday's own wording may improve."""
    rows = [(e.t, e.who, e.event, e.action, e.roles, e.place, e.score) for e in events]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("name", "seed", "until", "expected"), RECORDS)
def test_a_released_world_gives_the_same_events(name, seed, until, expected):
    assert digest(Simulation(load(FOLDER / name), seed).run(until=until)) == expected


@pytest.mark.parametrize(
    ("world", "save", "until", "expected"),
    [(FOLDER / "saves" / name, *rest) for name, *rest in SAVES]
    + [("mystery", *rest) for name, *rest in SAVES if name == "mystery.yaml"],
)
def test_a_released_save_goes_on_to_the_same_events(world, save, until, expected):
    text = (FOLDER / "saves" / save).read_text(encoding="utf-8")
    simulation = Simulation.restore(load(world), text)
    assert simulation.warnings == ()
    simulation.run(until=until)
    while simulation.question:
        simulation.answer(None)
        simulation.run(until=until)
    assert digest(simulation.events) == expected


# Takes, story tests and saves name the shipped `mystery`, whose file is free to be reworded.
MYSTERY = FOLDER / "saves" / "mystery.yaml"


@pytest.mark.parametrize("seed", range(3))
def test_the_shipped_mystery_gives_the_events_of_the_released_one(seed):
    now, released = (Simulation(load(each), seed).run(2) for each in ("mystery", MYSTERY))
    assert digest(now) == digest(released)


def test_the_shipped_mystery_keeps_each_number_that_a_take_can_set():
    now, released = (
        {name: each.value for name, each in parameters(load(world)).items()}
        for world in ("mystery", MYSTERY)
    )
    assert released.items() <= now.items()
