import pytest

from agents import WorldError, loads

HEAD = "characters: {Ann: }\nmotives: {urge: 0}\nplaces: {home: }\n"
ACT = "actions: {act: {base: 1}}\n"


def curve(text):
    return f'actions: {{act: {{motives: {{urge: {{curve: "{text}"}}}}}}}}'


def action(text):
    return f"actions: {{act: {{{text}}}}}"


def choice(text):
    return f"choice: {{{text}}}\n{ACT}"


@pytest.mark.parametrize(
    ("line", "points_at", "says"),
    [
        (curve("gaussian(width = 0)"), "0)", "width"),
        (curve("gaussian(0.5, -1)"), "-1", "width"),
        (curve("exponential(-1)"), "-1", "power"),
        (curve("ramp(1, 1)"), "ramp", "differ"),
        (curve("ramp"), "ramp", "low"),
        (curve("sigmod"), "sigmod", "sigmoid"),
        (curve("sigmoid(1, 2, 3)"), "3", "steepness"),
        (curve("quadratic(2)"), "2", "quadratic"),
        (curve("x > 1"), "x >", "number"),
        (curve("x * random(0, 1)"), "random", "explained"),
        (action('base: "gaussian(urge, 0.5, 0)"'), "0)", "width"),
        (action("motives: {urge: {wieght: 1}}"), "wieght", "weight"),
        (action("considerations: {lucky: chance(0.5)}"), "chance", "explained"),
        (action("considerations: {where: home}"), "home", "number"),
        (action("rank: high"), "high", "high"),
        (action("rank: urge"), "urge", "urge"),
        (action("channel: voice, goal: {at: home}"), "home", "`at`"),
        (action("channel: voice, goal: {during: {urge: 1}}"), "{urge", "`during`"),
        (
            action("channel: voice, roles: {pal: people}, goal: {joins: {pal: always}}"),
            "{pal: always",
            "`joins`",
        ),
        (action("goal: {stop when: urge > 1}"), "urge", "takes"),
        (action("goal: {takes: 1 h, stop when: chance(0.5)}"), "chance", "explained"),
        (action("goal: {committed: very}"), "very", "yes"),
        (action("goal: {interrupted: {costs: urge = 0}}"), "costs", "costs"),
        (choice("within: 2"), "2", "0 to 1"),
        (choice("within: -0.1"), "-0.1", "0 to 1"),
        (choice("pick: wieghted"), "wieghted", "weighted"),
        (choice("ties: last"), "last", "random"),
        (choice("rethink: 0 s"), "0 s", "1 s"),
        (choice("rethink: -5 min"), "-5", "1 s"),
        (choice("inertia: -1"), "-1", "negative"),
        (choice("commitment: -1"), "-1", "negative"),
        (choice("commit for: -1 min"), "-1", "0 s"),
        (choice("channels: {voice: {pick: best}}"), "voice", "voice"),
        (choice("channels: {body: {within: 2}}"), "2", "0 to 1"),
        (f"turns: random\n{ACT}", "random", "best first"),
        (f"types: {{hero: {{personality: {{brave: 2}}}}}}\n{ACT}", "brave", "brave"),
    ],
)
def test_a_bad_value_is_a_loading_error_that_points_at_it(line, points_at, says):
    with pytest.raises(WorldError) as caught:
        loads(HEAD + line)
    assert f"<text>:4:{line.index(points_at) + 1}: error:" in str(caught.value)
    (problem,) = caught.value.problems
    assert says in f"{problem.message} {problem.hint}"


def test_the_command_reports_them_all_at_once(storyday, tmp_path):
    path = tmp_path / "bad.yaml"
    path.write_text(f"{HEAD}choice: {{within: 2}}\n{curve('gaussian(width = 0)')}\n")
    result = storyday("run", path)
    assert (result.status, result.out, result.err.count(": error: ")) == (1, "", 2)
