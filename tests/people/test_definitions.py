"""`definitions`: what they mean, what is wrong with them, and how the tools see them."""

import json
from textwrap import dedent

import pytest

from agents import Simulation, WorldError, loads
from agents.cli import main
from agents.model.parameters import parameters
from agents.tools.check.static import Proofs
from agents.tools.check.unused import unused
from tests.generate import generated, world_text
from tests.helpers import lived, state_of, story, world

HOUSE = """
    facts: {gold: 0}
    stats: {mood: {one of: [calm, cross]}}
    motives: {hunger: 0.5}
    relations: {grudge: 0, fondness: 0}
    places: {hall: , yard: , bed: {private: yes}}
    things: {cup: {place: yard}, ring: {holder: Eve}}
    characters:
      Ann: {relations: {grudge: {Ben: 0.3}, fondness: {Ben: 0.2, Cy: 0.6}}}
      Ben: {motives: {hunger: 0.9}}
      Cy: {place: yard}
      Di: {place: bed}
      Eve: {place: bed}
      Fay: {offstage: yes}
    definitions:
      alone: count(people here) == 0
      at odds(x): grudge(x) > 0.2 or x.grudge(me) > 0.2
      best friend: best(fondness(p) for p in people)
      foes: p in people where at odds(p)
      hungrier than(n): p in people where p.hunger > n
      company: count(people)
      wealth: count(things here)
      limit: 0.7
      grace: 10 min
      starving: hunger > limit
      cross: mood is cross
      twice(n): n + n
      spot: here
    actions:
      rest: {base: 0.1}
"""


def with_actions(*lines):
    return HOUSE + "".join(f"      {line}\n" for line in lines)


def defining(*lines, use="yes"):
    entries = "".join(f"  {line}\n" for line in lines)
    return (
        "motives: {hunger: 0}\ncharacters: [Ann, Ben]\n"
        f"actions: {{go: {{means: [{use}], roles: {{friend: people}}}}}}\ndefinitions:\n{entries}"
    )


def problems(text):
    with pytest.raises(WorldError) as caught:
        world(text)
    return caught.value.problems


@pytest.fixture
def command(tmp_path, capsys):
    def run(name, text, *flags):
        (path := tmp_path / "house.yaml").write_text(dedent(text))
        with pytest.raises(SystemExit):
            main([name, str(path), *flags])
        return capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("asked", "answer"),
    [
        ("alone", False),
        ("Cy.alone", True),
        ("Ben.alone", False),  # the one who asks is with him
        ("Di.alone", True),  # in a private place
        ("Fay.alone", True),
        ("Ben.company", 4),
        ("Fay.company", 5),
        ("Cy.spot", "yard"),
        ("at odds(Ben) and Ben.at odds(me) and not Cy.at odds(Ben)", True),
        ("best friend", "Cy"),
        ("best friend.best friend", "Ann"),  # the first of equals
        ("count(foes)", 1),
        ("me in Ben.foes and Cy not in foes and nobody not in foes", True),
        ("all(p in foes where p.hunger > 0.8)", True),
        ("sum(p.hunger for p in hungrier than(0.4) where p is not Cy)", 1.9),
        ("count(p in people where any(q in p.foes where q is me))", 1),
        ("count(p in people where p.starving)", 1),
        ("Cy.wealth + 10 * Di.wealth + 100 * Eve.wealth", 101),
        ("twice(twice(1 + 2)) * -limit", -8.4),
        ("time + grace", "06:10"),
        ("cross", False),
    ],
)
def test_what_they_mean(asked, answer):
    assert state_of(HOUSE).value(asked, "Ann") == pytest.approx(answer)


def test_chance_in_an_argument_is_drawn_once():
    state = state_of(HOUSE)
    for _ in range(12):
        state.apply("gold = twice(roll(1, 6))")
        assert state.value("gold % 2") == 0


def test_they_serve_in_roles_texts_loops_and_drift():
    text = with_actions(
        "glare:",
        "  roles: {foe: foes where foe.starving}",
        "  base: limit",
        "  goal:",
        "    takes: grace",
        "    during: {hunger: twice(0.3)}",
        "    text: $name glares at $foe, not $best friend or ${list(p in Cy.hungrier than(0.8))}.",
        "    effects: {for each: p in foe.foes, do: gold += 1}",
    )
    simulation = lived(text, 601)
    assert simulation.events[0].text == "Ann glares at Ben, not Cy or Ben."
    assert simulation.state.value("gold") == 1
    assert simulation.state.value("Ann.hunger") == pytest.approx(0.6, abs=1e-3)


def test_in_a_choice_the_beliefs_stay_the_choosers():
    text = with_actions("feed: {means: Ben.starving, base: 1}")
    text += "    beliefs: {hunger: {assumed: 0}}"
    assert [line for line in story(lived(text, 1)) if "feed" in line] == ["06:00 Ben start feed"]


def test_a_plan_sees_through_them():
    text = with_actions(
        "needle: {who: Cy, step: only, roles: {x: people}, goal: {effects: x.grudge(me) += 0.15}}",
        "feud: {who: Cy, base: 1, goal: {achieve: Di.at odds(me)}}",
    )
    simulation = lived(text, 3601)
    assert simulation.state.value("Di.grudge(Cy)") == pytest.approx(0.3)


def test_a_definition_wins_over_a_built_in_word_but_not_in_a_kit():
    state = state_of("""
        include: company
        characters: [Ann, Ben]
        definitions: {witnesses: 3, "count(x)": x + 1, "told(x, y)": 7}
    """)
    assert state.value("count(witnesses) + told(1, 2)") == 11


@pytest.mark.parametrize(
    ("lines", "use", "line", "message"),
    [
        (["a: hungr > 1"], "a, Ben.a, not a", 5, "nothing is called `hungr`"),
        (["a(x, y): x > y and hungr"], "'a(1, 2)', 'a(2, 3)'", 5, "nothing is called `hungr`"),
        (["b: not a", "a: 1 +"], "b, a", 6, "is unfinished"),
        (["a: friend is Ann"], "a", 5, "nothing is called `friend`"),
        (["a: b", "b: c", "c: not b"], "a", 7, "`b` is defined by itself: b → c → b"),
        (["a(x): x.a(me)"], "yes", 5, "a → a"),
        (["a: chance(0.5)"], "yes", 5, "`chance` has no place in a definition"),
        (["hunger: 1"], "yes", 5, "already the name of a motive"),
        (["a(Ann): 1"], "yes", 5, "already the name of a character"),
        (["a(x, x): 1"], "yes", 5, "two parameters of one name"),
        (["a(x: 1"], "yes", 5, "cannot read `a(x`"),
        (["a(x): x.hunger > 0"], "a", 3, "`a` takes one value in brackets"),
        (["a(x): x.hunger > 0"], "a(3)", 3, "`a(3)` cannot be used here: `3` is a number"),
        (["a(x): yes"], "a(Bob)", 3, "nothing is called `Bob`"),
        (["a: p in people"], "a", 3, "`a` is a collection"),
        (["a: 1"], "any(a)", 3, "`a` is not a collection"),
        (["a: any(news)"], "Ben.a", 3, "cannot be asked of another"),
    ],
)
def test_a_mistake_is_reported_once_where_it_is(lines, use, line, message):
    (problem,) = problems(defining(*lines, use=use))
    assert (problem.position.line, message in problem.message) == (line, True), problem


def test_with_no_actor_the_use_is_at_fault():
    (problem,) = problems(HOUSE + "    events: {hush: {when: alone}}")
    assert problem.message.startswith("`alone` cannot be used here: `people here` needs an actor")


@pytest.mark.parametrize(
    "step", ["d{m}(x) + d{m}(x)", "d{m}(x + x)", "d{m}(d{m}(x))", "d{m}(x)", "Ann.d{m}(x)"]
)
def test_an_expansion_is_limited(step):
    lines = [f"d{n}(x): {step.format(m=n + 1)}" for n in range(300)]
    (problem,) = problems(defining(*lines, "d300(x): x", use="d0(1) > 0"))
    assert problem.code == "limit"


def test_why_opens_the_one_that_blocks_in_the_words_of_its_use(command):
    text = with_actions(
        "mope: {means: at odds(Ben) and alone}",
        "pity: {means: Cy.starving}",
        "hug: {roles: {friend: people here}, means: not at odds(friend)}",
    )
    shown = " ".join(command("why", text, "Ann", "--at", "06:00").split())
    assert (
        "at odds(Ben) is yes, alone is no; "
        "alone means count(people here) == 0, and count(people here) is 1"
    ) in shown
    assert "Cy.starving means Cy.hunger > Cy.limit, and Cy.hunger is 0.5, Cy.limit is 0.7" in shown
    assert "means grudge(friend) > 0.2 or friend.grudge(me) > 0.2, and grudge(friend) is" in shown


def test_check_sees_through_them_and_names_the_unused():
    found = world(with_actions("beg: {means: starving and hunger < 0.6}"))
    assert Proofs(found).dead == {"beg"}
    messages = {problem.message for problem in unused(found)}
    assert "nothing uses the definition `alone`" in messages
    assert "nothing uses the definition `limit`" not in messages


def test_show_lists_them(command):
    shown = json.loads(command("show", HOUSE, "--format", "json"))
    assert shown["definitions"]["twice(n)"] == "n + n"
    assert "count(people here) == 0" in command("show", HOUSE)


BEGGING = with_actions("beg: {who: Ann, means: starving, base: 1, goal: {effects: gold += limit}}")


def test_set_reaches_every_use_and_every_question():
    simulation = lived(BEGGING, 1801, setup=["limit.number = 0.25"])
    assert [simulation.state.value(each) for each in ("gold", "limit")] == [0.25, 0.25]


def test_a_numeral_that_divides_or_is_fixed_is_no_parameter():
    text = with_actions("a: {base: 1 / limit + twice(2), rank: grace, means: at odds(Ben)}")
    assert [name for name in parameters(world(text)) if "number" in name] == [
        "at odds.number(1)",
        "at odds.number(2)",
    ]


def test_why_quotes_a_numeral_as_it_has_been_set(command):
    text = with_actions("glare: {means: at odds(Ben)}")
    shown = command("why", text, "Ann", "--at", "06:00", "--set", "at odds.number(1) = 0.35")
    assert "means grudge(Ben) > 0.35 or Ben.grudge(me) > 0.2" in " ".join(shown.split())


def test_a_sweep_varies_them_in_its_questions_too(command):
    flags = "--vary", "limit.number = 0.4, 0.6", "--ask", "Ann.starving", "--days", "0.1"
    cases = json.loads(command("sweep", BEGGING, *flags, "--format", "json"))["cases"]
    assert [case["asks"][0]["share"] for case in cases] == [1, 0]


def test_tune_edits_them(command, tmp_path):
    flags = "--want", "gold > 0", "--only", "limit", "--days", "0.1", "--jobs", "1", "--apply"
    command("tune", BEGGING, *flags)
    assert "limit: 0.45\n" in (tmp_path / "house.yaml").read_text()


def test_a_set_numeral_tells_the_story_of_the_edited_file():
    found, end = generated(1, True, False, True, True)
    text = world_text(1, minds=True, defined=True)
    edited = loads(text.replace("limit: '0.4'", "limit: '0.1'").replace("(x) > 0.1", "(x) > -1"))
    setup = ["limit.number = 0.1", "at odds.number(1) = -1"]
    told = Simulation(found, setup=setup).run(until=end // 3)
    assert told == Simulation(edited).run(until=end // 3) != Simulation(found).run(until=end // 3)


def test_why_opens_a_collection_that_is_empty(command):
    shown = command("why", with_actions("glare: {roles: {foe: foes}}"), "Cy", "--at", "06:00")
    assert "where foe in foes; foe in foes means at odds(foe)" in " ".join(shown.split())
