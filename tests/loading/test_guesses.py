"""Good English that is not the language gets the working form."""

import pytest

from agents import Simulation, WorldError, loads

WORLD = """
places: [St Bride's chapel]
secrets: {the wreck: {known by: Isla, text: her father drowned.}}
characters: [Isla, Tom]
actions:
  pray: {%s}
"""


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("means: knows the wreck", "`knows(the wreck)`"),
        ("means: Tom knows the wreck", "`Tom.knows(the wreck)`"),
        ("goal: {takes: an hour}", "`1 h`"),
        ("goal: {takes: until morning}", "`07:00`"),
        ("goal: {once: yes}", "beside `means`"),
        ("who: Isla and Tom", "`[Isla, Tom]`"),
        ("goal: {text: God help $him.}", "`$them`"),
        ("goal: {effects: the end}", "`end story`"),
        ("roles: {beloved: Isla}", "`people where ROLE is Isla`"),
        ("who: not Tom", "`means: me is not Tom`"),
        ("who: everyone except Tom", "`means: me is not Tom`"),
        ("means: Tom's place is here", "`NAME.fear`"),
        ("means: Tom has the key", "`key.holder is Tom`"),
        ("means: Tom is here", "`Tom.place is here`"),
        ("goal: {effects: everyone learns the wreck}", "in people, do: p learns the wreck}`"),
        ("goal: {at: chapel}", "`St Bride's chapel`"),
    ],
)
def test_a_natural_guess(typed, hint):
    with pytest.raises(WorldError) as refusal:
        loads(WORLD % typed)
    (problem,) = refusal.value.problems
    assert hint in problem.hint


def test_a_misspelt_name_in_a_story_is_not_silently_a_part():
    story = "stories: {vigil: {beats: [{action: pray, who: %s}]}}"
    (warning,) = loads(WORLD % "" + story % "Ilsa").warnings
    assert "`Isla`" in warning.hint
    assert loads(WORLD % "" + story % "islander").warnings == ()


@pytest.mark.parametrize("text", ["So $the wreck.", "So $the wreck"])
def test_a_secret_brings_no_second_full_stop(text):
    world = loads(WORLD % f"goal: {{text: {text}}}")
    assert Simulation(world).step()[0].text == "So her father drowned."


def test_a_tag_in_a_story_is_not_silently_a_part():
    text = WORLD.replace("[Isla, Tom]", "{Isla: , Tom: {tags: pilot}}") % ""
    (warning,) = loads(text + "stories: {vigil: {beats: [{action: pray, who: pilot}]}}").warnings
    assert "is a tag" in warning.message


@pytest.mark.parametrize("length", ["10-20", "10 – 20 min", "10 min - 20 min"])
def test_a_range_of_lengths_is_not_a_subtraction(length):
    for goal in f"takes: {length}", f"effects: lose pray for {length}":
        with pytest.raises(WorldError, match=r"random\(10 min, 20 min\)"):
            loads(WORLD % f"goal: {{{goal}}}")


def test_what_only_looks_like_a_slip():
    world = loads("""
        motives: {zeal: 0.5}
        places: {hall: {facts: {2nd key: 4}}}
        characters: {Isla: {pronouns: she}}
        actions:
          pray:
            base: max(1,2,3) + hall.2nd key
            motives: {zeal: {weight: 2, curve: "ramp(0,1)"}}
            goal: {text: $name bows $name.their head.}
    """)
    (start,) = Simulation(world).step()
    assert (start.score, start.text) == (3 + 4 + 0.5 * 2, "Isla bows her head.")
