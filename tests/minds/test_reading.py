"""Mistakes in the words for minds, and worlds that used those words first."""

import pytest

from agents import Simulation, WorldError, loads

WORLD = """
characters: [Ann, Ben]
facts: {{killer: nobody, gold: 0, affair: no}}
things: [knife, rope]
beliefs: {{{beliefs}}}
actions:
  talk:
    roles: {{matter: news}}
    goal:
      effects: {effect}
"""


@pytest.mark.parametrize(
    ("effect", "column", "message", "hint"),
    [
        ("tell Ben about gold", 31, "not under `beliefs`", "beliefs: {gold: }"),
        ("tell Ben about rope", 31, "not under `beliefs`", "beliefs: {rope: }"),
        ("find out Ann", 25, "not under `beliefs`", "beliefs: {people: }"),
        ("tell Ben that killer = 3", 39, "`killer` is a character", "and then a character"),
        ("tell Ben that knife = Ann", 30, "a claim is of one value", "knife.place = PLACE"),
        ("tell Ben that matter = Ann", 30, "a claim is of one value", "about matter"),
        ("tell Ben that affair", 30, "a claim gives a value", "affair = yes"),
        ("tell Ben that not affair", 30, "a claim gives a value", "affair = no"),
        ("forget hour", 23, "not something to have a belief about", "Name a fact"),
        ("forget nothing", 23, "not something to have a belief about", None),
        ("gold = saw(Ben, tlak)", 32, "neither an action", "talk"),
    ],
)
def test_a_mistake_in_an_effect_says_what_to_write(effect, column, message, hint):
    with pytest.raises(WorldError) as caught:
        loads(WORLD.format(beliefs="killer: , knife: , affair: ", effect=effect))
    (problem,) = caught.value.problems
    assert (problem.position.line, problem.position.column) == (10, column)
    assert message in problem.message
    assert hint is None or hint in problem.hint


@pytest.mark.parametrize(
    ("beliefs", "words"),
    [
        ("kiler: ", "killer"),
        ("Ann: ", "`people`"),
        ("killer: {assumed: 3}", "needs a character"),
        ("killer: {trusted when: claim > 1}", "cannot compare"),
        ("killer: {text: $kiler did it}", "stands for nothing"),
        ("killer: {forgotten after: 0}", "at least 1 s"),
    ],
)
def test_a_mistake_under_beliefs_is_the_only_error(beliefs, words):
    with pytest.raises(WorldError) as caught:
        loads(WORLD.format(beliefs=beliefs, effect="tell Ben about killer"))
    (problem,) = caught.value.problems
    assert problem.position.line == 5
    assert words in f"{problem.message} {problem.hint}"


def test_asking_who_saw_what_is_not_counted_is_refused():
    state = Simulation(loads(WORLD.format(beliefs="", effect="gold = 1"))).state
    with pytest.raises(WorldError, match="keeps no count"):
        state.value("Ann.saw(Ben, talk)")


def test_the_new_words_take_no_name_from_an_old_world():
    world = loads(
        """
        characters: [Ann, Wil]
        facts: {tell: 0, forget: 0, find out: 0, news: 0, about: 0, that: 0, tells: 0, matter: 0}
        relations: {thinks: 1, saw: 2, source: 3}
        actions:
          forgets:
            who: Ann
            goal:
              effects:
                - tell += thinks(Wil)
                - forget = Wil.saw(me) + told(1)
                - find out = source(Wil)
                - news = count(finds in people where finds is Wil)
                - about = that + tells + matter + 1
                - Wil loses forgets
        """,
        functions={"told": lambda number: 10 * number},
    )
    simulation = Simulation(world)
    simulation.run(until="06:31")
    assert list(simulation.state.to_json()["facts"].values()) == [1, 12, 3, 1, 1, 0, 0, 0]


def test_truly_inside_thinks_is_the_truth_even_in_a_choice():
    world = loads("""
    facts: {gold: 5}
    beliefs: {gold: {assumed: 1}}
    characters: [Ann, Ben]
    actions: {count: {base: Ben.thinks(10 * truly(gold) + gold)}}
    """)
    assert Simulation(world).step()[0].score == 10 * 5 + 1
