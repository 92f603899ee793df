from agents import check
from tests.helpers import world


def test_on_learning_counts_as_reading_its_matter():
    text = """
        facts: {mole: Bo}
        beliefs: {mole: {assumed: nobody, on learning: say $name gasps.}}
        characters: [Ann, Bo]
        actions: {pry: {base: 1, goal: {effects: find out mole}}}
    """
    assert "unused" not in [problem.code for problem in check(world(text))]
