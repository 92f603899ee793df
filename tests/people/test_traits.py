import pytest

from agents import Simulation, WorldError, check, steps
from tests.helpers import lived, state_of, story, world

TUNER = """
    traits:
      shy: {personality: {sociable: 0.4, flying: 9}, opposite: bold}
      bold: {personality: {sociable: 1.3}}
      idle: {personality: {chat: 0.5}}
    stats: {friend: nobody}
    characters:
      Osip: {traits: [shy, idle], personality: {chat: 3}}
      Ann: {tags: bold}
    actions:
      chat: {tags: sociable, base: 1, goal: {takes: 2 h}}
      read: {base: 0.7, goal: {takes: 2 h}}
      hide: {who: shy, base: 0.1}
"""
COURAGE = TUNER + "    events: {courage: {at: day 1 09:00, effects: Osip becomes bold}}"


def score(state, who, action):
    (option,) = (each for each in steps.preselect(state, who) if each.action == action)
    return steps.score(state, option)


def test_factors_of_traits_multiply_with_ones_own():
    state = state_of(TUNER)
    assert score(state, "Osip", "chat") == pytest.approx(0.4 * 0.5 * 3)
    assert score(state, "Ann", "chat") == pytest.approx(1.3)


def test_a_trait_is_asked_for_as_a_tag_is_and_is_no_stat():
    state = state_of(TUNER)
    assert state.value("Osip is shy and Ann is not shy and Osip.friend is not shy")
    assert state.traits("Osip") == ["shy", "idle"]
    assert state.stats("Osip") == {"friend": None}
    assert state.to_json()["characters"]["Ann"]["traits"] == ["bold"]


def test_to_gain_a_trait_is_to_lose_its_opposite_either_way_round():
    state = state_of(TUNER)
    state.apply(["Osip becomes bold", "Ann becomes shy", "Osip stops being idle"])
    assert (state.traits("Osip"), state.traits("Ann")) == (["bold"], ["shy"])
    assert score(state, "Osip", "chat") == pytest.approx(1.3 * 3)
    assert "hide" in state.actions("Osip") and "hide" not in state.actions("Ann")  # by the start


def test_a_change_is_an_event_and_changes_what_they_do():
    simulation = lived(COURAGE, "day 1 10:01")
    assert story(simulation, "Osip", "start")[-2:] == [
        "08:00 Osip start read",
        "10:00 Osip start chat",
    ]
    changes = [(e.who, e.details) for e in simulation.events if e.event == "trait"]
    assert changes == [
        ("Osip", {"name": "shy", "gained": False}),
        ("Osip", {"name": "bold", "gained": True}),
    ]


def test_to_become_what_one_is_already_is_no_event():
    simulation = lived(COURAGE.replace("becomes bold", "becomes shy"), "day 1 10:01")
    assert story(simulation, kinds="trait") == []


def test_why_names_only_the_traits_that_they_have():
    table = repr(lived(COURAGE, "day 1 07:00").why("Osip"))
    assert "× 0.4 shy: sociable" in table and "× 0.5 idle: chat" in table
    assert "bold" not in table


def test_a_trait_bears_on_an_invitation():
    text = """
        traits: {shy: {personality: {dance: 0.4}}}
        characters: {Ann: {}, Osip: {traits: TRAITS}}
        actions:
          dance: {who: Ann, base: 1, goal: {joins: {Osip: {base: 1}}}}
          read: {base: 0.5}
    """
    assert story(lived(text.replace("TRAITS", "[]"), "06:01"), kinds="refused") == []
    assert story(lived(text.replace("TRAITS", "shy"), "06:01"), kinds="refused") != []


def test_ones_own_trait_replaces_its_opposite_in_a_type():
    text = TUNER.replace("{tags: bold}", "{like: mouse, traits: bold}")
    assert state_of(text + "    types: {mouse: {traits: [shy, idle]}}").traits("Ann") == [
        "bold",
        "idle",
    ]


def test_a_save_keeps_what_they_have_become():
    simulation = lived(COURAGE, "day 1 09:30")
    restored = Simulation.restore(simulation.world, simulation.save())
    assert restored.state.traits("Osip") == ["bold", "idle"]


def test_check_knows_whether_a_trait_can_be_gained():
    shout = "      shout: {who: Osip, means: me is bold, base: 9}\n"
    assert "never-enabled" in [problem.code for problem in check(world(TUNER + shout))]
    gained = COURAGE.replace("      read:", shout + "      read:")
    assert "never-enabled" not in [problem.code for problem in check(world(gained))]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("[shy, idle]", "[shyy]", "Did you mean `shy`"),
        ("[shy, idle]", "[greedy]", "The traits are shy, bold, idle."),
        ("[shy, idle]", "[shy, bold]", "both `shy` and its opposite"),
        ("personality: {chat: 3}", "personality: shy", "Write `traits: [shy]`."),
        ("opposite: bold", "opposite: brave", "no trait called `brave`"),
        ("{who: shy,", "{means: me is shyy,", "Did you mean `shy`"),
        ("{who: shy,", "{goal: {effects: me becomes blod},", "Did you mean `bold`"),
    ],
)
def test_a_mistake_says_what_to_write(old, new, words):
    with pytest.raises(WorldError) as error:
        world(TUNER.replace(old, new))
    (problem,) = error.value.problems
    assert problem.position.line > 1
    assert words in f"{problem.message} {problem.hint}"
