"""Beats that are events or conditions, their dates, and each tool that knows of them."""

import json

import pytest
from jsonschema import validate
from yaml import safe_load

from agents import Simulation, WorldError, check, load_tests, loads, run_test, sweep, tune
from agents.clock import DAY, HOUR, MINUTE

# It starts at 06:00. Tom asks Ivy by 06:10 and is wed at 08:10; the bell rings each noon.
PARISH = """\
start: 1 September 1811
characters: [Ivy, Tom]
motives: {hunger: {start: 0, drift: 0.1}}
facts: {rung: 0}
stats: {asked: no}
actions:
  ask:
    who: Tom
    base: 2
    roles: {lady: people}
    means: times(ask) == 0
    goal: {takes: 10 min, effects: [lady.asked = yes, "schedule wedding(lady, me) in 2 h"]}
  sit: {base: 1, goal: {takes: 5 h}}
  elope: {locked: yes}
events:
  bell: {at: 12:00, effects: rung += 1}
  wedding: {roles: {bride: people, groom: people}, text: $bride marries $groom.}
"""
ASK = "{action: ask, who: him, roles: {lady: her}}"
WED = "{event: wedding, roles: {bride: her, groom: him}}"


def text_of(*beats, more=""):
    return f"{PARISH}stories:\n  plot: {{beats: [{', '.join(beats)}]{more}}}\n"


def sifted(*beats, more="", days=2):
    simulation = Simulation(loads(text_of(*beats, more=more)))
    simulation.run(days)
    return simulation.sift()


def first_times(*beats, **keywords):
    return sifted(*beats, **keywords).stories[0].times


def stall(*beats, **keywords):
    (found,) = sifted(*beats, **keywords).stalls
    return found.beat, found.cause, found.reason


def test_an_event_is_a_beat_with_its_roles():
    (found,) = sifted(ASK, WED).stories
    assert found.cast == {"him": "Tom", "her": "Ivy"}
    assert found.times == (10 * MINUTE, 130 * MINUTE)
    assert stall(ASK, "{event: wedding, roles: {bride: him}}")[:2] == (2, "cast")


def test_a_condition_that_holds_already_comes_at_once_and_has_no_event():
    (found,) = sifted(ASK, "{when: her.asked}").stories
    assert (found.times, found.events[1]) == ((10 * MINUTE, 10 * MINUTE), None)
    assert stall(ASK, "{when: him.asked}")[:2] == (2, "never")


def test_a_condition_has_the_event_that_turned_it():
    (found,) = sifted("{when: rung == 2}").stories
    assert found.times == (30 * HOUR,)
    assert found.events == sifted("{event: bell}").stories[1].events


def test_a_condition_turns_by_drift_between_instants():
    assert first_times(ASK, "{when: her.hunger >= 0.35}") == (10 * MINUTE, 210 * MINUTE)


def test_a_first_beat_may_hold_from_the_start():
    assert first_times("{when: rung == 0}", "{event: bell}") == (0, 6 * HOUR)


def test_conditions_follow_one_another():
    beats = "{when: rung == 0}", "{when: not Ivy.asked}", "{when: hour >= 7}", "{when: hour < 7}"
    assert first_times(*beats) == (0, 0, HOUR, 18 * HOUR)


def test_a_condition_waits_for_its_dates():
    assert first_times("{when: Ivy.asked, from: 2 September 01:23}") == (19 * HOUR + 23 * MINUTE,)
    assert stall("{when: rung == 2, by: 1 September}")[:2] == (1, "dates")
    assert stall(ASK, "{when: rung == 0, from: 2 September}")[2].endswith("1811 00:00 on")


@pytest.mark.parametrize(
    ("unless", "is_spoilt"),
    [
        ("{when: her.hunger > 0.1}", True),
        ("{when: her.hunger > 0.3}", False),  # only after the wedding
        ("{when: not Ivy.asked}", False),  # only before the asking
        ("{when: her.asked}", True),
        ("{when: her.hunger > 0.1, by: 06:30}", False),
        ("{when: her.asked, from: 07:00}", True),
        ("{when: her.asked, from: 09:00}", False),
        ("{event: bell}", False),
    ],
)
def test_unless(unless, is_spoilt):
    found = sifted(ASK, WED, more=f", unless: {unless}")
    assert [each.cause for each in found.stalls] == (["unless"] if is_spoilt else [])


def test_an_event_spoils_it():
    assert stall(ASK, "{when: rung == 1}", more=", unless: {event: wedding}")[1] == "unless"


def test_a_spoiler_says_more_than_a_beat_that_came_early():
    beats = ASK, "{event: bell, from: 2 September}"
    assert stall(*beats, more=", unless: {event: wedding}")[1] == "unless"


def dates(*keys):
    world = loads(text_of(*(f"{{action: sit, {each}}}" for each in keys)))
    show = world.calendar.show
    return [
        (show(beat.first) if beat.first else None, beat.last and show(beat.last))
        for beat in world.stories["plot"].beats
    ]


@pytest.mark.parametrize(
    ("keys", "last"),
    [
        (["by: 1 September"], "1 September 1811 23:59:59"),
        (["by: 3 September 09:00"], "3 September 1811 09:00"),
        (["by: day 2"], "2 September 1811 23:59:59"),
        (["by: September"], "30 September 1811 23:59:59"),
        (["by: February"], "29 February 1812 23:59:59"),
        (["by: 1 April", "by: 30 September"], "30 September 1812 23:59:59"),
        (["by: 1 April", "by: 1 April"], "1 April 1812 23:59:59"),
        (["from: 1 April 15:00, by: 1 April"], "1 April 1812 23:59:59"),
        (["from: 10 April, by: April"], "30 April 1812 23:59:59"),
        (["from: 10 September, by: September"], "30 September 1811 23:59:59"),
        (["from: 3 September 15:00, by: 09:00"], "4 September 1811 09:00"),
        (["from: 3 September 15:00, by: Tuesday"], "3 September 1811 23:59:59"),
        (["by: 1 September 1812", "by: 2 September"], "2 September 1812 23:59:59"),
        (["by: October", "by: 5 November"], "5 November 1811 23:59:59"),
    ],
)
def test_by(keys, last):
    assert dates(*keys)[-1][1] == last


def test_from():
    assert dates("by: 1 April", "from: 1 April")[1][0] == "1 April 1812 00:00"
    assert dates("from: October")[0][0] == "1 October 1811 00:00"
    assert dates("from: 1 September")[0][0] is None


@pytest.mark.parametrize(
    ("beats", "at", "message"),
    [
        (["{action: sit, from: day 5, by: day 3}"], "day 3", "the dates are out of order"),
        (["{action: sit, by: day 5}", "{action: sit, by: day 3}"], "day 3", "out of order"),
        (["{action: sit, by: 1 May 1810}"], "1 May", "before the story starts"),
        (["{action: sit, by: Christmas}"], "Christmas", "`Christmas` is not a date, such as"),
        (["{action: sit, by: the end of May}"], "the end", "`the end of May` is not a date"),
        (["{action: sit, event: bell}"], "bell", "only one of `action` and `event`"),
        (["{name: x}"], "{name", "needs an `action`, an `event` or a `when`"),
        (["{event: bel}"], "bel}", "there is no event called `bel`"),
        (["{event: sit}"], "sit", "there is no event called `sit`"),
        (["bell"], "bell", "is an event, not an action"),
        (["{event: bell, who: Tom}"], "Tom", "has no `who`"),
        (["{when: rung > 0, who: Tom}"], "Tom", "has no `who`"),
        (["{when: her.asked}", ASK], "her.", "her"),
    ],
)
def test_mistakes_are_located(beats, at, message):
    text = text_of(*beats)
    with pytest.raises(WorldError) as raised:
        loads(text)
    (problem,) = raised.value.problems
    assert message in problem.message
    position = problem.position
    assert text.split("\n")[position.line - 1][position.column - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("by", "warned"), [("10 November", True), ("10 November 1812", False), ("1 September", False)]
)
def test_dates_that_look_swapped_are_warned_of(by, warned):
    problems = check(loads(text_of(f"{{action: sit, from: 20 November, by: {by}}}")))
    assert any("is taken to be 10 November 1812" in each.message for each in problems) == warned


def test_a_role_that_is_nothing_like_any_is_told_what_there_are():
    with pytest.raises(WorldError, match="It has `lady`"):
        loads(text_of("{action: ask, roles: {with: Ivy}}"))


# The tools

PLOT = ASK, "{name: she is promised, when: her.asked}", WED
LATE = ASK, "{event: bell, from: 4 September, by: 5 September}"


@pytest.fixture
def command(storyday, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(beats, *arguments):
        (tmp_path / "parish.yaml").write_text(text_of(*beats), encoding="utf-8")
        return " ".join(storyday(arguments[0], "parish.yaml", *arguments[1:]).out.split())

    return run


def test_sift_tells_each_kind(command):
    told = command(PLOT, "sift", "--highlights", "0")
    assert "06:10 She is promised." in told
    assert "08:10 Ivy marries Tom." in told
    (found,) = json.loads(command(PLOT, "sift", "--format", "json"))["stories"]
    assert (found["times"], found["events"][1]) == ([600, 600, 7800], None)


def test_the_page_tells_each_kind(command):
    assert "She is promised." in command(PLOT, "run", "--format", "html")


def test_sift_says_when_the_days_end_too_soon(command):
    end = "the days given end at 2 September 1811 06:00"
    sift = "sift", "--days", 1
    assert f"is wanted from 4 September 1811 00:00, and {end}" in command(LATE, *sift)
    beat = "{when: rung == 3, by: 5 September}"
    assert f"has until 5 September 1811 23:59:59, and {end}" in command([beat], *sift)


def test_sweep_and_tune_say_how_many_days_to_give(command):
    assert "give --days 5." in command(LATE, "sweep", "--jobs", "1")
    assert "--days" not in command(LATE, "sweep", "--jobs", "1", "--days", "5")
    told = command(LATE, "tune", "--want", "plot", "--jobs", "1")
    assert "No change to these numerals can do it" in told
    assert "give --days 5." in told


def test_sweep_counts_it():
    (story,) = sweep(loads(text_of(*PLOT))).cases[0].stories
    assert (story.count, story.when["median"]) == (1, 130 * MINUTE)


def test_tune_brings_a_condition_within_its_dates():
    world = loads(text_of(ASK, "{when: her.hunger >= 0.35, by: 09:00}"))
    found = tune(world, want="plot", only="hunger")
    assert found.reached
    (change,) = found.changes
    assert change.new >= {"hunger.start": 0.05, "hunger.drift": 0.35 / 3}[change.name]


def warnings(*beats):
    found = check(loads(text_of(*beats)))
    return {each.code: each.message for each in found if each.code in ("impossible-beat", "unused")}


@pytest.mark.parametrize(
    ("beat", "why"),
    [
        ("elope", "nobody ever has the action “elope”"),
        ("{action: ask, who: Ivy}", "Ivy never has the action “ask”"),
        ("{when: rung < 0}", "it needs `rung < 0`, but `rung` is never below 0"),
        ("refused sit", "nobody is asked to join in “sit”, so none can refuse"),
    ],
)
def test_check_names_a_beat_that_can_never_happen(beat, why):
    assert warnings(ASK, beat)["impossible-beat"].endswith(f"can never get past beat 2: {why}")


def test_a_value_that_only_a_beat_reads_is_used():
    def said(*beats):
        return " ".join(each.message for each in check(loads(text_of(*beats))))

    assert "`asked`" in said(ASK)
    assert "`asked`" not in said(*PLOT)
    assert "impossible-beat" not in warnings(*PLOT)


def test_the_schema_takes_each_kind(storyday):
    unless = ", unless: {when: [rung > 1, rung < 3]}"
    schema = json.loads(storyday("schema").out)
    stories = safe_load(text_of(*PLOT, *LATE, more=unless))["stories"]
    validate({"characters": ["Ivy"], "actions": {"sit": {}}, "stories": stories}, schema)


@pytest.fixture
def story_test(tmp_path):
    def run(beats, keys):
        (tmp_path / "parish.yaml").write_text(text_of(*beats), encoding="utf-8")
        (tmp_path / "a.test.yaml").write_text(f"world: parish.yaml\ntests:\n  it: {{{keys}}}\n")
        return run_test(*load_tests(tmp_path / "a.test.yaml"))

    return run


def test_a_story_test_expects_a_story_and_lives_to_its_last_date(story_test):
    assert story_test(LATE, "eventually: [plot, rung == 1]").passed
    assert story_test(["elope"], "never: plot").passed
    failed = str(story_test([ASK, "elope"], "eventually: plot"))
    assert "it stalls at beat 2: “elope” never happens" in failed
    (failure,) = story_test(LATE, "never: Plot").failures
    assert failure.t == 3 * DAY + 6 * HOUR


@pytest.mark.parametrize(
    ("keys", "message"),
    [("always: plot", "cannot `always` hold"), ("never: plot, days: 1", "the days given end")],
)
def test_a_story_test_that_could_show_nothing_is_refused(story_test, keys, message):
    with pytest.raises(WorldError, match=message):
        story_test(LATE, keys)
