"""What `why`, a point of view and a restored save say of traits and memories is true."""

from textwrap import dedent

import pytest

from agents import Simulation
from tests.helpers import lived, world
from tests.test_docs import on_screen


@pytest.fixture
def ask(tmp_path):
    def ask(text, command, *options):
        (path := tmp_path / "world.yaml").write_text(dedent(text), encoding="utf-8")
        return on_screen([command, str(path), *options])

    return ask


@pytest.fixture
def chapter(ask):
    return lambda text: ask(text, "run", "--to", "07:00", "--who", "Ann", "--format", "chapter")


def test_causes_follow_a_memory_to_its_event_and_deny_nothing(ask):
    text = """
        relations: {esteem: 0}
        memories: {charmed: {feelings: {esteem: 1}}}
        characters: [Ann, Ben]
        actions:
          charm: {who: Ben, base: 1, goal: {effects: Ann remembers charmed}}
          kiss: {who: Ann, base: 1, means: esteem(Ben) > 0.5}
    """
    tree = ask(text, "why", "Ann", "--at", "06:30", "--causes").partition("Ann: kiss\n")[2]
    assert tree.splitlines() == [
        "└─ possible because Ann remembers: charmed, just now",
        "   └─ day 1 06:30  Ben: charm",
    ]


def test_causes_have_the_loss_of_a_trait(ask):
    text = """
        traits: {shy: {opposite: bold, personality: {speak: 0}}, bold: {}}
        characters: {Ann: {traits: shy}}
        events: {brandy: {at: day 1 07:00, effects: Ann becomes bold}}
        actions: {speak: {base: 1}, sit: {base: 0.1}}
    """
    printed = ask(text, "why", "Ann", "--at", "07:00", "--causes")
    assert "because Ann is not shy\n   └─ day 1 07:00  Brandy." in printed
    drinking = text.replace("{base: 0.1}", "{goal: {effects: become bold}}")
    assert ask(drinking, "show").count("become bold") == 1


def test_a_remedy_may_be_learning_or_fading(ask):
    text = """
        facts: {villain: nobody}
        stats: {nerve: 0}
        traits: {wise: {}}
        memories: {shaken: {feelings: {nerve: -3}, lasts: 1 h}}
        beliefs: {villain: {on learning: [become wise, remember shaken]}}
        characters: [Ann]
        actions: {act: {means: [me is wise, nerve > 0]}, sit: {base: 0.1}}
    """
    printed = ask(text, "why", "Ann", "--at", "06:00", "--not", "act")
    assert "could come of learning of villain: become wise" in printed
    assert "could come of the memory shaken, as it fades" in printed


@pytest.mark.parametrize(("knower", "is_told"), [("Ann", True), ("Ben", False)])
def test_a_memory_is_a_reason_but_quotes_no_secret_that_she_lacks(chapter, knower, is_told):
    text = """
        secrets: {debt: {text: Ben owes money, known by: KNOWER}}
        motives: {unease: 0}
        memories: {hunch: {text: $debt, feelings: {unease: 1}}}
        characters: [Ann, Ben]
        actions:
          frown: {who: Ben, base: 1, goal: {effects: Ann remembers hunch}}
          fret: {motives: {unease: 1}}
          sit: {base: 0.1}
    """
    assert ("Ann remembers: Ben owes money." in chapter(text.replace("KNOWER", knower))) is is_told


def test_a_text_does_not_give_away_what_another_remembers(chapter):
    text = """
        memories: {killed: {}}
        characters: [Ann, Cy]
        events: {deed: {at: 06:00, text: "", effects: Cy remembers killed}}
        actions:
          pour:
            who: Cy
            goal: {text: '$name pours${if remembers(killed) then " the poison" else ""}.'}
    """
    printed = chapter(text)
    assert "pour" in printed and "poison" not in printed


def test_the_news_comes_before_the_reaction_to_it(chapter):
    text = """
        facts: {villain: Cy}
        beliefs: {villain: {assumed: nobody, known by: Ben, on learning: say $name is horrified.}}
        characters: [Ann, Ben, Cy]
        actions: {whisper: {who: Ben, goal: {effects: tell Ann about villain}}}
    """
    assert "that villain is Cy. Ann is horrified." in chapter(text)


def test_one_is_no_news_to_oneself():
    text = """
        places: [hall, yard]
        memories: {glimpsed: {}}
        beliefs: {people: {on learning: remember glimpsed (subject)}}
        characters: [Ann, Ben]
        actions: {walk: {who: Ann, goal: {at: yard}}}
    """
    state = lived(text, "07:00").state
    assert state.memories("Ann") == []
    assert {each["other"] for each in state.memories("Ben")} == {"Ann"}


BOLD = """
    traits: {bold: {}, vain: {}}
    characters: {Ann: {traits: []}}
    events: {brandy: {at: 06:30, effects: Ann becomes bold}}
    actions: {sit: {}}
"""


def test_a_save_follows_a_renamed_trait_and_names_a_lost_one():
    saved, edited = lived(BOLD, "07:00").save(), world(BOLD.replace("bold", "brave"))
    restored = Simulation.restore(edited, saved, renamed={"bold": "brave"})
    assert restored.state.traits("Ann") == ["brave"]
    (warning,) = Simulation.restore(edited, saved).warnings
    assert "the trait `bold`" in warning.message


def test_an_edit_cannot_leave_someone_with_a_trait_and_its_opposite():
    edited = BOLD.replace("vain: {}", "vain: {opposite: bold}").replace("[]", "[vain]")
    restored = Simulation.restore(world(edited), lived(BOLD, "07:00").save())
    assert restored.state.traits("Ann") == ["bold"]
