"""Story tests come through the same reader as worlds."""

import pytest

from tests.loading.worlds import in_action

TESTS = """\
world: inn.yaml
tests:
  a dry host drinks:
    who: Ida
    given:
      - thirst = 0.9
      - door open = yes
    scores: {drink: 0.9}
    can: [drink, rest]
    then: [thirst > 0.5, weekday not in (Saturday, Sunday)]
"""


@pytest.fixture
def run(storyday, tmp_path):
    def test(text, encoding="utf-8"):
        (tmp_path / "inn.yaml").write_text(in_action("motives: {thirst: 1}"))
        (tmp_path / "inn.test.yaml").write_bytes(text.encode(encoding))
        return storyday("test", tmp_path / "inn.test.yaml")

    return test


def test_saved_on_windows(run):
    assert run(TESTS.replace("\n", "\r\n").replace("scores", "Scores"), "utf-16").status == 0


@pytest.mark.parametrize(
    ("sound", "typed", "line", "words"),
    [
        ("- door", "  door", 7, "a dash is missing"),
        ("drink: 0.9", "drink: 0,9", 8, "Write 0.9"),
        ("drink: 0.9", "drink:0.9", 8, "a space after the colon"),
        ("[drink, rest]", "drink, rest", 9, "`[drink, rest]`"),
        ("[thirst > 0.5,", "[!door open,", 10, "`not`"),
        ("    can", "\tcan", 9, "indent with spaces"),
        ("    can", "    who: Tom\n    can", 9, "on line 4 and on line 9"),
        ("a dry host drinks:", "a dry host: drinks:", 3, "put it in quotes"),
    ],
)
def test_one_slip_one_message(run, sound, typed, line, words):
    result = run(TESTS.replace(sound, typed))
    said = result.out + result.err
    assert (result.status, said.count(": error: ")) == (1, 1)
    assert f"inn.test.yaml:{line}:" in said and words in said
