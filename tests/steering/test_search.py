"""What `steer` finds in worlds small enough to work by hand. Each starts on Monday at 06:00."""

from concurrent.futures import BrokenExecutor, ThreadPoolExecutor

import pytest

from agents import UsageError, steer
from agents.clock import DAY, HOUR
from agents.steering import steering
from tests.helpers import world

#: With no luck in it. She always reads, at 1; to write scores 0.6, and to sing 0.4.
DESK = """
    characters: [Ann]
    actions:
      read: {base: 1, goal: {takes: 6 h}}
      write: {base: 0.6, goal: {takes: 6 h}}
      sing: {base: 0.4, goal: {takes: 6 h}}
      hum: {base: 5, rank: -1}
      fly: {base: 1, means: hour > 24}
    stories:
      s: {beats: [{action: %s, from: day 2 12:00, by: day 2}]}
"""


def nudges(found):
    return [(each.t, each.who, each.action, each.accept) for each in found.nudges]


def test_what_happens_by_itself_is_left_alone():
    found = steer(world(DESK % "read"), "s")
    assert (found.reached, found.levers, found.beats[0].t) == (True, ((), ()), DAY + 6 * HOUR)


def test_one_nudge_takes_what_fell_just_short():
    found = steer(world(DESK % "write"), "s")
    (nudge,) = found.nudges
    assert (nudge.action, nudge.score, nudge.best, nudge.passed_over) == ("write", 0.6, 1, "read")
    assert found.beats[0].t == nudge.t + 6 * HOUR


@pytest.mark.parametrize(
    ("action", "slack", "reached"),
    [
        ("write", 0, False),
        ("write", 0.39, False),
        ("write", 0.4, True),
        ("sing", 0.5, False),
        ("sing", 0.6, True),
        ("hum", 100, False),  # it is outranked
        ("fly", 100, False),  # no means is waived
    ],
)
def test_a_nudge_is_possible_in_the_winning_rank_and_within_the_slack(action, slack, reached):
    assert steer(world(DESK % action), "s", slack=slack, effort=25).reached == reached


ASKING = """
    characters: [Ann, Ben]
    actions:
      read: {base: 1, goal: {takes: 6 h}}
      dance:
        who: Ann
        once: yes
        base: 2
        cooldown: 9 days
        goal: {joins: {Ben: {base: %s}}}
    stories:
      s: {beats: [{action: %s, by: day 1}]}
"""


@pytest.mark.parametrize(
    ("base", "beat", "accept"), [(0.7, "dance", True), (1.5, "refused dance", False)]
)
def test_a_guest_is_nudged_to_yes_or_to_no(base, beat, accept):
    assert nudges(steer(world(ASKING % (base, beat)), "s")) == [(0, "Ben", "dance", accept)]


def test_a_rethink_is_nudged_on_any_channel():
    text = """
        choice: {rethink: 1 h, inertia: 0}
        characters: [Ann]
        actions:
          sit: {}
          muse: {channel: mind, base: 1, goal: {takes: 3 days}}
          fret: {channel: mind, base: 0.8, goal: {takes: 10 min}}
        stories:
          s: {beats: [{action: fret, from: 09:00, by: 09:30}]}
    """
    assert nudges(steer(world(text), "s")) == [(3 * HOUR, "Ann", "fret", None)]


def test_it_goes_back_for_the_quarrel_that_no_beat_names():
    text = """
        relations: {grudge: 0}
        characters: [Ann, Ben, Cy]
        actions:
          read: {base: 1, goal: {takes: 12 h}}
          quarrel:
            roles: {other: people}
            means: day <= 15
            base: 0.7
            goal: {effects: other.grudge(me) = 1}
          make up:
            roles: {other: people}
            means: [other.grudge(me) > 0.5, day >= 20]
            base: 2
            goal: {effects: other.grudge(me) = 0}
        stories:
          s: {beats: [{action: make up, who: Ben, roles: {other: Cy}, from: day 20, by: day 20}]}
    """
    found = steer(world(text), "s")
    assert [(each.who, each.action, each.roles) for each in found.nudges] == [
        ("Ben", "quarrel", {"other": "Cy"})
    ]


ELOPEMENT = """
    characters: [Ann]
    actions:
      read: {base: 0.9, goal: {takes: 1 day}}
      elope: {once: yes, base: 1}
    stories:
      s: {beats: [{action: elope, from: day 3, by: day 3}]}
"""


def test_it_holds_back_what_would_come_too_soon():
    found = steer(world(ELOPEMENT), "s")
    assert nudges(found) == [(0, "Ann", "read", None), (DAY, "Ann", "read", None)]


DICE = """
    facts: {six: 0}
    characters: [Ann]
    actions:
      throw: {base: 1, goal: {takes: 1 day, effects: {if: chance(0.2), then: six += 1}}}
      cheat: {base: 0.9, goal: {takes: 1 day, effects: six += 1}}
    stories:
      s: {beats: [{when: six >= 4, by: day 5}]}
"""


def test_luck_comes_before_nudges():
    found = steer(world(DICE), "s")  # four sixes in four throws: one seed in 625
    assert (found.reached, found.nudges) == (True, ())
    assert found.days_lived < 625


def test_another_seed_gives_another_telling_and_any_executor_the_same():
    dice = world(DICE)
    with ThreadPoolExecutor(3) as threads:
        shared = steer(dice, "s", executor=threads)
    assert shared.levers == steer(dice, "s").levers != steer(dice, "s", seed=1).levers


@pytest.mark.parametrize("effort", [0, 3, 10.5])
def test_it_lives_no_more_days_than_its_effort(effort):
    found = steer(world(DICE.replace("0.2", "0.0001")), "s", effort=effort, slack=0)
    assert not found.reached
    assert effort - 2 < found.days_lived <= effort


def test_after_ctrl_c_it_has_the_best_so_far():
    def stop(beats, days, effort):
        if beats:
            raise KeyboardInterrupt

    text = DICE.replace("{when: six >= 4", "{when: six >= 1}, {when: six >= 4")
    found = steer(world(text), "s", progress=stop)
    assert (found.stopped, found.reached, len(found.beats)) == ("interrupted", False, 1)


def test_a_ctrl_c_while_it_is_retold_does_not_lose_what_was_found(monkeypatch):
    retell, interrupts = steering.retell, [KeyboardInterrupt]

    def interrupted_once(*arguments):
        if interrupts:
            raise interrupts.pop()
        return retell(*arguments)

    monkeypatch.setattr(steering, "retell", interrupted_once)
    found = steer(world(DICE), "s")
    assert (found.stopped, found.reached) == ("interrupted", True)


class Dying(ThreadPoolExecutor):
    """Loses a worker when it is given a certain task."""

    def __init__(self, task):
        super().__init__(1)
        self.task, self.has_died = task, False

    def submit(self, work, task, *arguments):
        if task is self.task:
            self.has_died = True
            raise BrokenExecutor
        return super().submit(work, task, *arguments)


def test_after_a_worker_is_lost_it_has_the_best_so_far():
    text = DICE.replace("{when: six >= 4", "{when: day == 1}, {when: six >= 4")
    with Dying(steering.live) as workers:
        found = steer(world(text), "s", executor=workers)
    assert (found.stopped, found.reached, len(found.beats)) == ("worker lost", False, 1)


def test_a_worker_lost_while_nudges_are_spared_does_not_lose_what_was_found(monkeypatch):
    monkeypatch.setattr(steering, "cores", lambda: 2)
    with Dying(steering.retell) as workers:
        found = steer(world(ELOPEMENT), "s", executor=workers)
    assert (workers.has_died, found.reached, len(found.nudges)) == (True, True, 2)


def test_an_unknown_story_is_a_located_error():
    with pytest.raises(UsageError, match="no story called `t`") as caught:
        steer(world(DICE), "t")
    assert caught.value.problems[0].position.line == 8


#: Ten first impressions, each good one time in two, and all made on the first morning.
IMPRESSIONS = """
    characters: [Ann, Ben]
    stats: {liking: 0}
    actions:
      read: {base: 0.1, goal: {takes: 6 h}}
      %s
      wed: {who: Ann, base: 1, means: [day == 30, liking >= 10]}
    stories:
      s: {beats: [{action: wed, by: day 30}]}
"""
JUDGE = "judge %d: {who: Ann, once: yes, base: 1, goal: {effects: 'liking += roll(0, 1)'}}"


def test_it_throws_again_for_what_one_instant_decides():
    """All ten are good in one seed of 1,024, and the effort is enough to live six."""
    text = IMPRESSIONS % "\n      ".join(JUDGE % n for n in range(10))
    found = steer(world(text), "s", slack=0, effort=180)
    run = found.course.run(found.levers)
    run.run_until(DAY)
    assert (found.reached, run.state.value("Ann.liking")) == (True, 10)


def test_moods_are_chosen_to_hold_a_beat_back_and_then_to_bring_it_on():
    """Left alone, she would keep silent for twelve days once in 4,096 tellings."""
    text = """
        characters: [Ann]
        stats: {mood: -1}
        actions:
          sleep: {base: 0.5, goal: {takes: 1 day, effects: "mood = random(0, 1)"}}
          speak: {once: yes, motives: {mood: 1}, goal: {takes: 1 h}}
        stories:
          s: {beats: [{action: speak, from: day 14, by: day 14}]}
    """
    found = steer(world(text), "s", slack=0, effort=100)
    assert found.reached
    assert found.simulation().state.value("Ann.times(speak)") == 1


def test_a_beat_waits_for_the_dated_event_that_it_needs():
    """Fifty idle days are no stall. Left alone, this seed never sails."""
    text = """
        characters: [Ann]
        facts: {thawed: no}
        stats: {luck: 0}
        events:
          thaw: {at: day 50, effects: "thawed = yes"}
          fair: {at: day 20, text: There is a fair.}
        actions:
          sleep: {base: 0.5, goal: {takes: 1 day, effects: "luck = random(0, 1)"}}
          sail: {means: [thawed, luck > 0.97], base: 1, goal: {takes: 1 h}}
        stories:
          s: {beats: [{action: sail, by: day 56}]}
    """
    found = steer(world(text), "s", seed=3, slack=0, effort=300)
    assert found.course.awaited(0, 0) == [49 * DAY - 6 * HOUR]
    assert found.reached
