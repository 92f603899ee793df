"""The worlds of release 1.0, as they were released, still give that release's events.

Each digest was recorded by the release itself. Never record them again: add a folder for a new one.
"""

import hashlib
import json
from pathlib import Path

import pytest

from agents import Simulation, load

FOLDER = Path(__file__).with_name("released")
RECORDS = json.loads((FOLDER / "digests.json").read_text(encoding="utf-8"))


def digest(events):
    """Of what happened. storyday's own wording may improve."""
    rows = [(e.t, e.who, e.event, e.action, e.roles, e.place, e.score) for e in events]
    return hashlib.sha256(json.dumps(rows).encode()).hexdigest()[:16]


@pytest.mark.parametrize(("name", "seed", "until", "expected"), RECORDS)
def test_a_released_world_gives_the_same_events(name, seed, until, expected):
    assert digest(Simulation(load(FOLDER / name), seed).run(until=until)) == expected
