"""`map`, `distance` and `nearest`."""

import math

import pytest

from agents import loads, steps
from agents.model import place
from agents.tools.check import check
from tests.helpers import lived, state_of, story
from tests.loading.worlds import only_problem, problems, wording

CAST = "characters: [Ann]\nactions: [wait]\n"
YARD = """\
places: {bakery: {tags: food}, b1: {facts: {mud: 1}}, moon: {tags: food}}
paths: {bakery: {A2: 1 min}}
map:
  step: 2 s
  key: {".": floor, b: [cover, food], B: bakery}
  rows: ["..#.", ".b.B", "#b#B"]
things: {lamp: {place: D1}, ghost: {place: nowhere}}
characters: {Ann: {place: A1}, Bo: {place: C2}}
actions: {shop: {who: Ann, goal: {at: bakery}}}
"""


def test_squares_are_places_named_as_in_a_spreadsheet():
    world = loads(YARD)
    assert list(world.places) == ["bakery", "b1", "moon", "A1", "D1", "A2", "B2", "C2", "B3"]
    assert world.grid.squares[0] == ("A1", "b1", None, "D1")
    assert (world.places["B2"].tags, world.places["b1"].tags) == (("cover", "food"), ("floor",))
    assert str(world.places["C2"].position) == "<text>:6:21"
    wide = loads(f"{CAST}map: {{key: {{x: floor}}, rows: {'x' * 28}}}")
    assert list(wide.places)[25:] == ["Z1", "AA1", "AB1"]


def test_a_journey_goes_round_walls():
    assert [e.t for e in lived(YARD, "06:01").events if e.event == "start"] == [8]


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("distance(A1, D1)", 10 / 60),
        ("distance(Bo, me)", 6 / 60),
        ("distance(lamp, Bo)", 4 / 60),
        ("distance(me, moon)", math.inf),
        ("distance(ghost, ghost)", math.inf),
        ("nearest(food)", "B2"),
        ("Bo.nearest(food)", "bakery"),  # B2 is as near, but later
        ("nearest(moon)", "A1"),
        ("nearest(inn)", "A1"),
    ],
)
def test_distance_and_nearest(expression, value):
    assert state_of(YARD).value(expression, "Ann") == value


def test_nearest_in_a_world_with_no_places():
    world = "characters: [Ann]\nactions: {eat: {goal: {at: nearest(food)}}}"
    assert story(lived(world, "06:01")) == ["06:00 Ann start eat"]
    assert check(loads(world)) == []


def test_squares_that_are_walled_in_together_get_one_warning():
    problems = check(loads(CAST + 'map: {key: {.: floor}, rows: [".#..", ".#.."]}'))
    assert [(p.code, "`C1`" in p.message) for p in problems] == [("unreachable-place", True)]


def test_a_misspelt_tag_is_doubted():
    (warning,) = loads(YARD.replace("at: bakery", "at: nearest(fod)")).warnings
    assert warning.hint == "Did you mean `food`?"


def test_rows_may_be_a_block_and_walls_may_part_everything():
    state = state_of(f"{CAST}map:\n  key: {{.: floor}}\n  rows: |\n    .#\n    #.\n")
    assert (state.value("distance(A1, B2)"), state.value("distance(A1, A1)")) == (math.inf, 0)


@pytest.mark.parametrize(
    ("section", "place", "words"),
    [
        ('{key: {x: a}, rows: ["xx", "x"]}', "3:33", "row 2 has 1 sign"),
        ("\n  key: {x: a}\n  rows: |\n    xx\n    xxx", "7:5", "row 2 has 3 signs"),
        ("\n  key: {x: a}\n  rows:\n    - #x", "6:6", "in quotes"),
        ("{key: {xy: a}, rows: x}", "3:13", "one character"),
        ("{key: {x: a, x: b}, rows: x}", "3:19", "twice"),
        ("{key: {x: a}, rows: y}", "3:26", "no sign"),
        ("{key: {}, rows: y}", "3:22", "no sign"),
        ("{key: {x: a}, rows: []}", "3:6", "and `rows`"),
        ("{rows: x}", "3:6", "needs a `key`"),
        (f"{{key: {{x: a}}, rows: {'x' * 10_001}}}", "3:26", "10,000 squares"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_maps(section, place, words):
    problem = only_problem(f"{CAST}map: {section}")
    assert (str(problem.position), words in wording(problem)) == (f"<text>:{place}", True)


def test_only_so_many_routes_are_kept(monkeypatch):
    monkeypatch.setattr(place, "_MOST_KEPT", 20)
    state = steps.initialise(loads(f"{CAST}map: {{key: {{x: floor}}, rows: {'x' * 10}}}"))
    assert state.value("sum(max(distance(a, b) for b in places) for a in places)") == 70
    assert len(state.world.routes) <= 3


@pytest.mark.parametrize(
    ("rows", "place"),
    [
        ("\n    ..#.\n    ..#.\n    #...", "8:5"),
        ("\n    ####\n    ..#.\n    ..#.", "6:5"),
        ("\n    ..#.\n    #...", "7:5"),
        ("\n    - .. #.\n    - .. #.", "6:10"),
        ("\n    .. ..\n    .. ..", "6:5"),
    ],
)
def test_a_row_that_yaml_would_lose_or_cut_is_an_error(rows, place):
    first, *_ = problems(f"{CAST}map:\n  key: {{.: floor}}\n  rows:{rows}\n")
    assert (str(first.position), first.severity) == (f"<text>:{place}", "error")
    assert "rows: |" in first.hint


def test_a_comment_beside_the_rows_is_only_a_comment():
    rows = "\n    #ABC\n    ....\n    ....  # the yard\n    # gate"
    world = loads(f"{CAST}map:\n  key: {{.: floor}}\n  rows:{rows}\n")
    assert (len(world.places), world.warnings) == (8, ())


@pytest.mark.parametrize(
    ("in_key", "drawn"),
    [
        ("⬜", "⬜\ufe0f"),
        ("⬜\ufe0f", "⬜"),
        *((sign, sign) for sign in ["👍🏽", "🇫🇷", "🧙\u200d♀\ufe0f", "1\ufe0f\u20e3"]),
    ],
)
def test_an_emoji_is_one_sign(in_key, drawn):
    world = loads(f'{CAST}map: {{key: {{"{in_key}": floor}}, rows: ["{drawn * 2}#", "###"]}}')
    assert (world.grid.squares[0], world.warnings) == (("A1", "B1", None), ())


def test_a_sign_that_is_neither_in_the_key_nor_a_usual_wall_is_named_once():
    world = loads(CAST + 'map: {key: {.: floor, X: cover}, rows: [".,,#", "x █|"]}')
    assert [(w.message.split("`")[1], w.position.column) for w in world.warnings] == [
        (",", 43),
        ("x", 50),
    ]
    assert list(world.places) == ["A1"]
