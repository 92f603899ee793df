"""How branches are weighed, how widely a stretch is lived, and where a search goes back to."""

import pytest

from agents.clock import DAY
from agents.steering.beam import Beam
from agents.steering.course import Course, Levers
from agents.steering.kept import Kept, Stuck
from agents.steering.lessons import Spoiler
from agents.steering.prospects import Prospect
from agents.steering.retreat import Retreat
from agents.steering.stretch import Branch
from agents.steering.width import width_of
from agents.tools.sweep.trial import Trial
from tests.helpers import world

TEXT = """
    characters: [Ann]
    actions:
      sit: {base: 0.2, goal: {takes: 6 h + roll(0, 1 h)}}
    stories:
      s: {beats: [{action: sit, from: day 30, by: day 32}, {action: sit, from: day 60, by: day 62}]}
"""


@pytest.fixture(scope="module")
def course():
    loaded = world(TEXT)
    return Course.toward(loaded.story("s"), Trial(loaded, 62 * DAY), 0, 0, 0.5)


def branch(t, *distances, done=0, **rest):
    """It can be helped toward any beat that is further than 0.5, and is ready for any other."""
    prospects = tuple(Prospect(far, far <= 0.5, can_be_helped=far > 0.5) for far in distances)
    levers = Levers(seeds=((t, hash(distances)),))
    return Branch(levers, t, done, 0, prospects, b"waypoint", **rest)


def line(beam, course, distances, first=0):
    """From the best at a mark, a branch to each mark in turn; with how far the first beat is."""
    kept = beam.at[first][0]
    for mark, far in enumerate(distances, first):
        kept = Kept(branch(course.marks[mark + 1], far, 0.1), kept)
        beam.keep(mark, [kept])
    return kept


def test_to_have_a_beat_does_not_make_a_hard_one_weigh_more(course):
    """The second weighs 6 / √2 either way, so to have the first saves 1, and its 0.1."""
    beam = Beam(course, branch(0, 0.1, 2))
    beam.failures[1] = 9
    without, with_it = branch(30 * DAY, 0.1, 2), branch(30 * DAY, 0, 2, done=1)
    assert beam.cost(without) - beam.cost(with_it) == pytest.approx(1.1)


@pytest.mark.parametrize(("best", "is_widened"), [(1, False), (0.7, True)])
def test_a_stretch_is_widened_if_a_way_has_gained_and_not_because_one_has_lost(
    course, best, is_widened
):
    root, until = branch(0, 1, 0.1), course.marks[1]
    children = [branch(until, best, 0.1), branch(until, 2, 0.1)]
    assert (width_of(course, Beam(course, root), 0, root, children) > 2) == is_widened


def test_the_kin_of_a_line_that_keeps_failing_give_way_to_a_stranger(course):
    beam = Beam(course, branch(0, 0.3, 0.1))
    failing = line(beam, course, [0.3, 0.3, 0.3])
    kin = Kept(branch(course.marks[3], 0.31, 0.1), failing.parent)
    beam.keep(2, [kin])
    stranger = line(beam, course, [0.4, 0.4, 0.4])
    assert stranger not in beam.parents(3, [])
    for _ in range(20):
        beam.note_failure(Stuck(1, 60 * DAY, "ready", failing))
    assert beam.parents(3, []) == [stranger]


def test_help_that_was_undone_is_gone_back_for_and_wanted_later(course):
    """It came in the stretch from day 7, and was undone in the one after, from day 12."""
    assert course.marks[:3] == [0, 7 * DAY, 12 * DAY]
    beam = Beam(course, branch(0, 1, 0.1))
    helped = line(beam, course, [1, 0.2])
    blamed = (Spoiler(0, ("Ann", "sit", ())),)
    spoilt = Kept(branch(course.marks[3], 2, 0.1, spoilers=blamed), helped)
    retreat, stuck = Retreat(course, beam), Stuck(0, course.marks[3], "unready", spoilt)
    assert [retreat.back_up(stuck) for _ in range(2)] == [2, 1]
    last_too_soon = course.story.beats[0].first - 5 * DAY
    for t, is_wanted in (last_too_soon, False), (last_too_soon + DAY, True):
        assert (beam.cost(branch(t, 0.2, 0.1)) < beam.cost(branch(t, 1, 0.1))) == is_wanted


def test_time_that_has_run_out_is_not_sought_in_the_last_stretch_of_it(course):
    beam = Beam(course, branch(0, 1, 0.1))
    waited = line(beam, course, [1] * 5)
    late = branch(course.marks[6], 2, 0.1)
    late = late._replace(prospects=(Prospect(2, False, is_late=True), late.prospects[1]))
    stuck = Stuck(0, late.t, "unready", Kept(late, waited))
    assert Retreat(course, beam).back_up(stuck) < 5
