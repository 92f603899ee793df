"""Each section's own rules: one error, saying what is wrong."""

import pytest

from agents import loads, steps
from tests.loading.worlds import HEAD, in_action, in_goal, only_problem, wording


def with_stat(text):
    return HEAD.replace("coins: 3", f"coins: {text}")


def with_tom(text):
    return HEAD.replace("Tom:", f"Tom: {text}")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (HEAD + "format: one", "`format: 1`"),
        (HEAD + "start: day 2 09:00", "starts on day 1"),
        (HEAD + "start: 25:00", "no such time"),
        (HEAD + "idle: 0", "at least 1 s"),
        (HEAD + "idle: 99999 days", "at most 36,500 days"),
        ("characters: Ann\nactions: {nap: {goal: {takes: 36501 days}}}", "at most 36,500 days"),
        (HEAD + "turns: best frist", "Did you mean `best first`?"),
        (HEAD + "facts: {gold: {drift: 1}}", "cannot drift"),
        (HEAD + "paths: {inn: {wel: 5 min}}", "Did you mean `well`?"),
        (HEAD + "paths: {inn: well}", "a place and a time"),
        (HEAD + "paths: {inn: {well: -5}}", "at least 0 s"),
        (HEAD + "things: {cup: {place: inn, holder: Ida}}", "not both"),
        (HEAD + "secrets: {debt: {known by: Tim}}", "Did you mean `Tom`?"),
        (HEAD + "events: {dawn: {text: Light.}}", "needs an `at` or a `when`"),
        (HEAD + "events: {dawn: {at: day 1 05:00}}", "before the story starts"),
        (HEAD + "events: {dawn: {at: 07:00, effects: coins = 1}}", "`Ida.coins`"),
        (HEAD + "stories: {lull: {within: 1 h}}", "needs `beats`"),
        (HEAD + "stories: {lull: {beats: {action: rest, roles: {bed: x}}}}", "no role called"),
        (HEAD + "types: {a: {like: b}, b: {like: a}}", "like itself"),
        (HEAD.replace("start: 0.5", "start: 2"), "outside its range of 0..1"),
        (HEAD.replace("{start: 0.5, range: 0..1, drift: 0.1}", "yes"), "a motive is a number"),
        (HEAD.replace("well:", "well: {facts: {a: 1}}\n  pit: {facts: {a: no}}"), "needs a number"),
        (with_stat("{range: 1..5}"), "Give it a `start`"),
        (with_stat("{range: 5..1}"), "low to high"),
        (with_stat("{start: no, range: 0..1}"), "only a number has a range"),
        (with_stat("plenty"), "`{one of: [plenty, …]}`"),
        (with_stat("{one of: [few, many], start: meny}"), "Did you mean `many`?"),
        (with_stat("1 / 0"), "divides by zero"),
        (with_tom("{pronouns: ze}"), "all five forms"),
        (with_tom("{place: nowhere}"), "`offstage: yes`"),
        (with_tom("{motives: {coins: 1}}"), "is a stat, not a motive"),
        (with_tom("{actions: rset}"), "Did you mean `rest`?"),
        (with_tom("{count: 2.5}"), "whole number"),
        (with_tom("{like: guest}"), "no type called"),
        (in_action("roles: {pal: persons}"), "not a collection"),
        (in_action("roles: {coins: people}"), "already the name"),
        (in_action("roles: {pal: people here}\ngoal: {at: pal.place}"), "from `people`"),
        (in_action("motives: {hour: 1}"), "actor's own"),
        (in_action("channel: voice\ngoal: {at: inn}"), "only the `body` channel"),
        (in_goal("at: here"), "`at` decides"),
        (in_goal("takes: -1"), "less than no time"),
        (in_goal("stop when: door open"), "needs `takes`"),
        (in_goal("during: {door open: 1}"), "cannot drift"),
        (in_goal("joins: {pal: always}"), "not a role"),
    ],
    ids=lambda value: value[-20:],
)
def test_errors(text, words):
    assert words in wording(only_problem(text))


def test_a_fact_that_a_place_does_not_give_is_blank():
    facts = "{ale: 5, lit: yes, owner: Ida, mood: {start: loud, one of: [calm, loud]}}"
    state = steps.initialise(loads(HEAD.replace("inn:", f"inn: {{facts: {facts}}}")))
    values = [state.value(f"well.{fact}") for fact in ("ale", "lit", "owner", "mood")]
    assert values == [0, False, None, "calm"]


def test_an_error_in_a_folded_value_points_at_its_word():
    problem = only_problem(in_action("means: >\n  coins > 1\n  and thirts > 0"))
    assert (problem.position.line, problem.position.column) == (17, 11)


def test_the_caret_allows_for_wide_characters():
    *_, line, caret = str(only_problem(in_goal("text: 李明 ${oops}"))).split("\n")[:3]
    assert caret.index("^") == line.index("oops") + 2
