"""Guests by name, narrowed roles, `must` with roles, `who`, `called`, `roll` and `sum`."""

import math
from collections import Counter

import pytest

from agents import Simulation, loads, steps
from agents.tools.check import check
from tests.helpers import lived, state_of, story, world
from tests.loading.worlds import only_problem, wording

GIVE = """\
    places: [hall, yard]
    stats: {cloth: 0}
    characters: {Emilia: , Iago: , Nell: }
    actions:
      give:
        who: [Emilia, Iago]
        goal: {joins: {Iago: always}, effects: Iago.cloth += 1, text: $name gives it.}
"""


def blockers(simulation, who, at="06:00"):
    return [b.message for row in simulation.why(who, at=at).options for b in row.blockers]


def test_a_guest_by_name_fills_no_role():
    simulation = lived(GIVE, "06:31")
    assert story(simulation, kinds="finish") == [
        "06:30 Emilia finish give",
        "06:30 Iago finish give",
    ]
    assert all(event.roles == {} for event in simulation.events)
    assert simulation.state.value("Iago.cloth") == 1


def test_a_guest_by_name_must_be_there_and_be_another():
    simulation = lived(GIVE.replace("Iago: ,", "Iago: {place: yard},"), "06:01")
    assert blockers(simulation, "Emilia") == ["Iago must be present to be asked"]
    assert blockers(simulation, "Iago") == ["it is done with Iago, by another"]


@pytest.mark.parametrize(("base", "kind"), [(0.2, "start"), (0.05, "refused")])
def test_a_guest_by_name_weighs_it(base, kind):
    text = GIVE.replace("{Iago: always}", f"{{Nell: {{base: {base}, means: asker is Emilia}}}}")
    first = lived(text + "      sew: {who: Nell, base: 0.1}", "06:01").events[0]
    assert (first.who, first.event) == ("Emilia", kind)


def test_named_guests_do_not_count_toward_the_limit_on_options():
    cast = "characters: {Al: , Bo: , Cy: , Di: , extra: {count: 150, actions: []}}\n"
    state = state_of(
        cast + "actions: {meet: {goal: {joins: {Bo: always, Cy: always, Di: always}}}}"
    )
    assert [option.guests for option in steps.preselect(state, "Al")] == [["Bo", "Cy", "Di"]]


@pytest.mark.parametrize("command", ["run", "sift", "show", "check"])
def test_commands_know_a_guest_by_name(storyday, tmp_path, command):
    path = tmp_path / "w.yaml"
    path.write_text(GIVE + "    stories: {gift: {beats: give}}")
    result = storyday(command, path, *["--who", "Iago"] * (command == "run"))
    assert (result.status, "(Iago)" in result.out) == (0, False)


def test_a_story_test_may_name_the_guest_or_not(storyday, tmp_path):
    (tmp_path / "w.yaml").write_text(GIVE)
    tests = "{a: {who: Emilia, chooses: give}, b: {who: Emilia, chooses: give (Iago)}}"
    (tmp_path / "w.test.yaml").write_text(f"world: w.yaml\ntests: {tests}")
    assert storyday("test", tmp_path / "w.test.yaml").status == 0


QUARREL = """\
    places: [terrace, cellar]
    characters: {Vera: , Quill: , Stroud: , Idris: , Far: {place: cellar}}
    events: {scene: {at: 06:00, effects: %s}}
    actions:
      quarrel:
        locked: yes
        roles:
          lover: people here where lover is not Idris
          over: people
        base: if lover is Idris then 3 else if lover is Quill then 2 else 1
"""


@pytest.mark.parametrize(
    ("order", "kind", "roles"),
    [
        ("quarrel", "start", ["Quill", "Stroud"]),
        ("quarrel (Stroud)", "start", ["Stroud", "Quill"]),
        ("quarrel(Stroud, Idris)", "start", ["Stroud", "Idris"]),
        ("quarrel (Idris)", "thwarted", []),
        ("quarrel (Far)", "thwarted", []),
        ("quarrel (nobody)", "thwarted", []),
        ("quarrel (Quill, Quill)", "thwarted", []),
    ],
)
def test_must_fills_roles_in_order_from_those_let_in(order, kind, roles):
    simulation = lived(QUARREL % f'"Vera must {order}"', "06:01")
    event = next(event for event in simulation.events if event.action)
    assert (event.event, list(event.roles.values())) == (kind, roles)


def test_why_shows_only_what_is_let_in():
    simulation = lived(QUARREL % "Vera must quarrel (Stroud)", "06:01")
    assert {row.roles["lover"] for row in simulation.why("Vera", at="06:00").options} == {"Stroud"}
    alone = "characters: [A, B]\nactions: {hug: {roles: {x: people where x is not B}}}"
    assert blockers(lived(alone, "06:01"), "A") == ["there is no one to be the x, where x is not B"]


@pytest.mark.parametrize(
    ("order", "words"),
    [("(terrace)", "needs a character"), ("(Far, Far, Far)", "only `lover` and `over`")],
)
def test_must_with_the_wrong_fillers(order, words):
    assert words in wording(only_problem(QUARREL % f'"Vera must quarrel {order}"'))


@pytest.mark.parametrize("rich", ["", "stats: {gold: 5}"])
def test_why_not_names_the_where_that_left_someone_out(storyday, tmp_path, rich):
    (tmp_path / "w.yaml").write_text(f"""\
        stats: {{gold: 0}}
        characters: {{A: , B: , C: {{{rich}}}}}
        actions: {{rob: {{roles: {{mark: people where mark.gold > 1}}, base: mark.gold}}}}
    """)
    asking = "A", "--not", "rob", "--role", "mark=B", "--at", "06:00"
    told = storyday("why", tmp_path / "w.yaml", *asking).out
    assert "needs mark.gold > 1; mark.gold is 0" in told
    assert "It would have won" in told


def test_a_narrowed_rival_is_not_always_there():
    text = """\
        characters: [A, B]
        facts: {peace: no}
        events: {truce: {at: 12:00, effects: peace = yes}}
        actions: {hug: {roles: {x: people where peace}, base: 2}, sulk: {base: 1}}
    """
    assert check(world(text)) == []
    assert [p.code for p in check(world(text.replace(" where peace", "")))] == [
        "unused",
        "always-outscored",
    ]


ENVY = """\
    motives: {envy: {start: 0.5, range: 0..1, drift: 0.1, who: villain}}
    characters: {Iago: {tags: villain}, Cassio: }
    actions:
      brood: {motives: {envy: 1}, goal: {takes: 1 h, during: {envy: 0.2}, effects: envy += 0.1}}
"""


def test_a_motive_that_only_some_have(storyday, tmp_path):
    simulation = lived(ENVY, "07:01")
    simulation.apply("Cassio.envy = 1")
    assert simulation.state.value("Iago.envy") == pytest.approx(0.5 + 0.2 * 61 / 60 + 0.1)
    assert simulation.state.value("Cassio.envy") == 0
    terms = [len(simulation.why(who, at="06:00").options[0].terms) for who in ("Iago", "Cassio")]
    assert terms == [1, 0]
    (tmp_path / "w.yaml").write_text(ENVY)
    assert storyday("state", tmp_path / "w.yaml", "--at", "06:00").out.count("envy") == 1


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (("Cassio: }", "Cassio: {motives: {envy: 1}}}"), "does not have the motive"),
        (("0..1", "0.1..1"), "stays 0"),
        (("who: villain", "who: vilain"), "Did you mean `villain`?"),
    ],
)
def test_slips_with_who(change, words):
    assert words in wording(only_problem(ENVY.replace(*change)))


def test_called_changes_the_text_and_nothing_else():
    text = """\
        stats: {luck: 0}
        places: {inn: {%s}}
        things: {mug: {%s}}
        characters: {nora: {%s}, guard: {count: 2, %s}}
        actions:
          drink:
            who: nora
            roles: {cup: things, mate: people}
            goal: {takes: "roll(5, 50)", text: "$name, $mate, $cup, $here."}
    """
    names = "The Swan", "a pewter pot", "Nora Hale", "Yeoman"
    plain, called = (
        [event.to_json() for event in lived(text % keys, "12:00").events]
        for keys in (("",) * 4, tuple(f"called: {name}" for name in names))
    )
    assert called[0]["text"] == "Nora Hale, Yeoman 1, a pewter pot, The Swan."
    assert [e | {"text": ""} for e in plain] == [e | {"text": ""} for e in called]


def test_roll_is_even_and_includes_both_ends():
    state, faces = state_of("facts: [die]\ncharacters: A\nactions: a"), Counter()
    for _ in range(600):
        state.apply("die = roll(1,6)")
        faces[state.value("die")] += 1
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert all(64 < count < 136 for count in faces.values())  # four standard deviations
    text = "characters: A\nactions: {a: {goal: {takes: 'roll(1, 2.5)'}}}"
    assert "whole numbers" in only_problem(text).message


PURSES = """\
    stats: {gold: 0, gold for ale: 7}
    characters: {Ann: {stats: {gold: 1}}, Bo: {stats: {gold: 2}}, Cy: {stats: {gold: 4}}}
    actions: [wait]
"""


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("sum(p.gold for p in people)", 6),
        ("min(p.gold - gold for p in people)", 1),
        ("MAX(old pal.gold FOR old pal in people where old pal is not Cy)", 2),
        ("sum(max(q.gold * p.gold for q in people) for p in people)", 24),
        ("sum(min(p.gold for ale, 9) for p in people)", 14),
        ("min(gold for ale, 9)", 7),
        ("sum(1 for t in things)", 0),
        ("min(1 for p in people where no)", math.inf),
        ("max(1 for p in people where no)", -math.inf),
    ],
)
def test_over_a_group(expression, value):
    assert state_of(PURSES).value(expression, "Ann") == value


def test_check_knows_how_far_a_sum_can_go():
    text = """\
        stats: {gold: {start: 1, range: 0..2, drift: 1}}
        characters: [A, B, C]
        actions: {pool: {means: sum(p.gold for p in people) >= %s}}
    """
    assert check(world(text % 4)) == []
    assert [problem.code for problem in check(world(text % 4.1))] == ["impossible-means"]


@pytest.mark.parametrize("word", ["roll", "sum", "distance", "nearest"])
def test_a_worlds_own_name_wins_over_a_new_function(word):
    text = f"characters: [A, B]\nactions: {{go: {{base: {word}(B)}}}}\n"
    declared = loads(f"{text}relations: {{{word}: 3}}")
    hosted = loads(text, functions={word: lambda *arguments: 3})
    for each in declared, hosted:
        assert Simulation(each).run(until="06:01")[0].score == 3


@pytest.mark.parametrize("word", ["called", "who", "map", "include", "for"])
def test_a_new_key_is_still_a_name(word):
    text = f"motives:\n  first:\n  {word}: 2\ncharacters: A\n"
    text += f"actions: {{go: {{base: 'min({word}, 5)'}}}}"
    assert loads(text).warnings == ()
    assert lived(text, "06:01").events[0].score == 2
