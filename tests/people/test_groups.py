"""`best`, `witnesses`, `people offstage` and `is aware`."""

import pytest

from agents import WorldError
from tests.helpers import lived, state_of, story, world

INN = """
    stats: {height: 1, seen: 0}
    places: {inn: , yard: , bed: {private: yes}}
    characters:
      Ann:
      Ben: {stats: {height: 2}}
      Cy: {stats: {height: 2}}
      Dozy:
      Eve: {place: yard}
      Flo: {place: bed}
      Baby: {offstage: yes}
      Tot: {offstage: yes, stats: {height: 0.5}}
    actions:
      sleep: {who: Dozy, base: 1, goal: {takes: 2 h, unaware: yes}}
"""
MARK = "effects: {for each: w in witnesses, do: w.seen += 1}"


def marked(more):
    state = lived(INN + more, 1801).state
    return [name for name in state.people if state.value(f"{name}.seen")]


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("best(p.height for p in people)", "Ben"),
        ("best(p.height for p in people where p is not Ben)", "Cy"),
        ("best(p.height for p in people where p.height > 2)", None),
        ("best(-p.height for p in people offstage)", "Tot"),
        ("best(count(p in people where p.place is q) for q in places)", "inn"),
        ("Baby in people offstage and Ann not in people offstage", True),
    ],
)
def test_best_and_the_offstage(asked, answer):
    assert state_of(INN).value(asked) == answer


def test_the_next_unborn_child_can_be_picked():
    bear = "bear: {who: Ann, roles: {child: people offstage}, goal: {effects: child enters}}"
    simulation = lived(f"{INN}      {bear}", 3 * 1800)
    born = [e.roles["child"] for e in simulation.events if e.event == "start" and e.who == "Ann"]
    assert born == ["Baby", "Tot"]


def test_a_sleeper_and_the_absent_are_not_aware():
    state = lived(INN, 60).state
    assert [name for name in state.people if not state.value(f"{name} is aware")] == [
        "Dozy",
        "Baby",
        "Tot",
    ]


def test_an_event_can_wait_for_someone_to_wake():
    once = INN.replace("who: Dozy,", "who: Dozy, means: times(sleep) == 0,")
    event = "    events: {up: {when: Dozy is aware and time > 06:10, effects: Ann.seen = hour}}"
    assert lived(once + event, 3 * 3600).state.value("Ann.seen") == 8


@pytest.mark.parametrize(
    ("keys", "names"),
    [
        ("", ["Ben", "Cy"]),
        ("unseen: yes,", []),
        ("unseen: yes, joins: {Cy: always},", ["Cy"]),
        ("unaware: yes, joins: {Cy: always},", ["Ben", "Cy"]),
        ("at: bed,", []),
    ],
)
def test_the_witnesses_of_an_action(keys, names):
    assert marked(f"      sing: {{who: Ann, goal: {{{keys} {MARK}}}}}") == names


@pytest.mark.parametrize(("place", "names"), [("inn", ["Ann", "Ben", "Cy"]), ("bed", ["Flo"])])
def test_the_witnesses_of_an_event(place, names):
    assert marked(f"    events: {{bang: {{at: 06:10, where: {place}, {MARK}}}}}") == names


def test_in_a_choice_they_are_those_who_would_see_it():
    steal = "      steal: {who: [Ann, Eve], means: not any(witnesses)}"
    assert [line for line in story(lived(INN + steal, 1)) if "steal" in line] == [
        "06:00 Eve start steal"
    ]


def test_an_event_with_no_place_has_none_to_ask_about():
    with pytest.raises(WorldError, match="Give the event a `where`"):
        world(f"{INN}    events: {{bang: {{at: 06:10, {MARK}}}}}")
