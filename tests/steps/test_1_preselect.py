import pytest

from agents import steps
from tests.helpers import names, state_of

TOWN = """
    start: Monday 08:00
    stats: {crush: nobody}
    motives: {hunger: 0.4}
    places: {hall: , library: {open: Monday..Friday 09:00..17:00}, island: }
    paths: {hall: {library: 25 min}}
    characters: {Ann: , Bob: , Cat: , Dan: {place: library}}
    actions:
"""


def options(actions, at=0, *effects):
    state = state_of(f"{TOWN}      {actions}", at=at)
    for effect in effects:
        state.apply(effect)
    return steps.preselect(state, "Ann")


def test_every_means_must_hold():
    eat = "eat: {means: [hunger > 0.4, hunger < 0.8]}"
    assert names(options(eat, 0, "Ann.hunger = 0.5")) == ["eat"]
    assert options(eat, 0, "Ann.hunger = 0.9") == []
    assert options(eat) == []


def test_an_action_that_is_not_held_is_no_option():
    assert options("eat:", 0, "Ann loses eat") == []


@pytest.mark.parametrize(
    ("at", "possible"),
    [
        ("08:34", False),
        ("08:35", True),
        ("16:34", True),
        ("16:35", False),
        ("Saturday 10:00", False),
    ],
)
def test_opening_hours_are_judged_at_arrival(at, possible):
    assert bool(options("read: {goal: {at: library}}", at)) == possible


def test_an_actions_own_hours_are_judged_at_arrival_too():
    lecture = "listen: {hours: 10:00..10:05, goal: {at: library}}"
    assert names(options(lecture, "09:35")) == ["listen"]
    assert options(lecture, "10:00") == []


def test_without_an_at_the_place_may_be_closed():
    state = state_of(f"{TOWN}      doze:")
    assert [option.place for option in steps.preselect(state, "Dan")] == ["library"]


def test_a_place_with_no_path_cannot_be_reached():
    assert options("swim: {goal: {at: island}}") == []


def test_an_at_that_reads_through_nobody_is_nowhere():
    visit = "visit: {goal: {at: crush.place}}"
    assert options(visit) == []
    assert [option.place for option in options(visit, 0, "Ann.crush = Bob")] == ["hall"]


def test_roles_make_an_option_each_with_the_first_slowest_and_nobody_twice():
    found = options("introduce: {roles: {a: people here, b: people}}")
    assert [(option.roles["a"], option.roles["b"]) for option in found] == [
        ("Bob", "Cat"),
        ("Bob", "Dan"),
        ("Cat", "Bob"),
        ("Cat", "Dan"),
    ]


def test_people_here_are_at_the_actions_place_even_when_their_role_comes_first():
    found = options("call: {roles: {host: people here, spot: places}, goal: {at: spot}}", "10:00")
    assert [tuple(option.roles.values()) for option in found] == [
        ("Bob", "hall"),
        ("Cat", "hall"),
        ("Dan", "library"),
    ]


def test_a_list_of_means_stops_at_the_first_that_fails():
    assert options("pine: {means: [crush is not nobody, crush.hunger > 0]}") == []
