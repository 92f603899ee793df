import pytest

from agents import WorldError
from tests.helpers import world

HEAD = "facts: {rich: no}\nplaces: [home]\ncharacters: [Ann, Ben]\nactions:\n  thrive:\n"


def action(*lines):
    return HEAD + "".join(f"    {line}\n" for line in lines)


def test_an_objective_and_a_step_are_read():
    loaded = world(
        action("goal: {achieve: [rich, place is home], within: 2 h}")
        + "  work: {step: only, effort: 1 h, goal: {while: not rich}}"
    )
    thrive, work = loaded.actions.values()
    assert loaded.objectives == (thrive,)
    assert [each.span.text for each in thrive.goal.achieve] == ["rich", "place is home"]
    assert (thrive.goal.within, work.goal.within) == (7200, 86400)
    assert (thrive.can_be_step, work.can_be_step, work.effort.value) == (False, True, 60)
    assert work.goal.only_while.span.text == "not rich"


@pytest.mark.parametrize(
    ("lines", "message", "at"),
    [
        (["goal: {achieve: rich, at: home}"], "`at` does not go with `achieve`", "home}"),
        (["goal: {achieve: rich, takes: 1 h}"], "`takes` does not go with", "1 h"),
        (["goal: {achieve: rich, costs: rich = no}"], "`costs` does not go with", "rich = no"),
        (["goal: {achieve: rich, stop when: yes}"], "`stop when` does not go with", "yes"),
        (["channel: talk", "goal: {achieve: rich}"], "only the `body` channel", "rich"),
        (["goal: {achieve: chance(0.5)}"], "chance", "chance"),
        (["goal: {achieve: 3}"], "yes or no", "3"),
        (["goal: {achieve: []}"], "at least one condition", "[]"),
        (["goal: {achieve: rich, within: 0}"], "at least 1 s", "0"),
        (["goal: {within: 1 h}"], "needs `achieve`", "1 h"),
        (["goal: {while: chance(0.5)}"], "chance", "chance"),
        (["effort: random(1, 2)"], "random", "random"),
        (["step: sometimes"], "`only`, `never` or `also`", "sometimes"),
        (["goal: {achieve: rich}", "step: only"], "never a step", "only"),
        (["channel: talk", "step: only"], "on the `body` channel", "only"),
    ],
)
def test_a_mistake_is_one_located_error(lines, message, at):
    text = action(*lines)
    with pytest.raises(WorldError) as caught:
        world(text)
    [problem] = caught.value.problems
    assert message in problem.message
    line = text.splitlines()[problem.position.line - 1]
    assert line[problem.position.column - 1 :].startswith(at)


@pytest.mark.parametrize(
    ("lines", "message"),
    [(["effort: -5 min"], "counts as 0"), (["step: never", "effort: 5 min"], "counts for nothing")],
)
def test_an_effort_that_cannot_count_is_a_warning(lines, message):
    [warning] = world(action(*lines)).warnings
    assert message in warning.message


@pytest.mark.parametrize("word", ["step", "effort", "while", "achieve", "within"])
def test_a_new_key_is_still_free_as_a_name(word):
    as_role = action("roles:", f"  {word}: people", "goal:", "  joins:", f"    {word}: always")
    as_action = action("base: 1") + f"  {word}: null\n"
    as_motive = f"motives: [{word}]\n" + action("motives:", f"  {word}: 2")
    for text in as_role, as_action, as_motive:
        assert not world(text).warnings
