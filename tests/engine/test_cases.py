"""Two days of some worlds, against events from a separate implementation of the core."""

import json
from pathlib import Path

import pytest

from agents import Simulation, load

CASES = Path(__file__).parents[1] / "cases"


@pytest.mark.parametrize("path", sorted(CASES.glob("*.expected.jsonl")), ids=lambda path: path.name)
def test_the_events_are_as_expected(path):
    name = path.name.removesuffix(".expected.jsonl")
    own = CASES / f"{name}.yaml"
    events = [e for e in Simulation(load(own if own.exists() else name)).run(2) if e.event != "say"]
    expected = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    assert len(events) == len(expected)
    for event, fields in zip(events, expected, strict=True):
        fields["score"] = pytest.approx(fields["score"], abs=1e-6)
        assert {key: getattr(event, key) for key in fields} == fields
