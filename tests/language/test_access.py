"""What nodes and actions say that they read and write."""

import pytest

from agents import loads
from agents.language.access import reads, writes
from agents.model.footprint import action_writes, choice_reads

WORLD = """
motives: {hunger: 0.5}
facts: {bread: 1}
places: [hall, yard]
things: {knife: {place: hall}}
secrets: {affair: {text: An affair.}}
characters: [Ann, Ben]
actions:
  rest: {base: 0.1}
  try:
    means: %s
    goal: {effects: "%s"}
"""


def action(means="yes", effect="bread = 0"):
    return loads(WORLD % (means, effect)).actions["try"]


def shown(accesses):
    return {
        " ".join(
            str(getattr(part, "value", part))
            for part in (a.aspect.name.lower(), getattr(a.subject, "value", None), a.key)
            if part
        )
        for a in accesses
    }


@pytest.mark.parametrize(
    ("means", "expected"),
    [
        ("Ann.hunger > bread", {"hunger Ann", "bread"}),
        ("knife.holder is me", {"whereabouts knife"}),
        ("knife.place is here", {"whereabouts knife", "place", "here"}),
        ("Ben.today(rest) > 0", {"history Ben rest", "date"}),
        ("Ben.knows(affair) or hour > 3", {"belief Ben affair", "time"}),
        ("any(people here)", {"members people here", "here", "place", "onstage"}),
    ],
)
def test_an_expression_reads(means, expected):
    assert shown(reads(action(means).means[0])) == expected


@pytest.mark.parametrize(
    ("effect", "read", "written"),
    [
        ("bread = random(1, 2)", {"luck"}, {"bread"}),
        ("Ann.hunger += 1", {"hunger Ann"}, {"hunger Ann"}),
        ("knife.holder = Ann", set(), {"whereabouts knife"}),
        ("Ben loses rest", set(), {"repertoire Ben rest"}),
        ("move Ben to yard", set(), {"place Ben", "doing Ben"}),
    ],
)
def test_an_effect_reads_and_writes(effect, read, written):
    block = action(effect=effect).goal.effects
    assert (shown(reads(block)), shown(writes(block))) == (read, written)


@pytest.mark.parametrize(
    ("effect", "bears"), [("Ann.hunger = 0", True), ("hunger = 0", True), ("Ben.hunger = 0", False)]
)
def test_a_write_bears_on_a_choice_unless_it_is_plainly_of_someone_else(effect, bears):
    both = action("Ann.hunger > 0", effect)
    assert any(w.overlaps(r) for w in action_writes(both) for r in choice_reads(both)) == bears
