"""`about`, and `x.called = …`."""

import json

import pytest

from agents import Simulation, WorldError, check, loads
from agents.clock import HOUR
from agents.history.run import Run
from agents.telling.exports import render
from agents.telling.exports.excerpt import Excerpt

WEDDING = """
places:
  church: {about: Damp *all* year.}
  inn:
paths: {church: {inn: 10 min}}
things:
  ring: {about: Borrowed.}
types:
  guest: {about: Came for the cake.}
characters:
  Harriet: {pronouns: she, about: Has <doubts>.}
  Cousin: {like: guest, count: 3, actions: []}
  Ben: {pronouns: he}
actions:
  pace: {hours: 06:00..07:00, goal: {takes: 1 h, text: $Name paces.}}
  feast: {hours: 08:00..09:00, goal: {at: inn, takes: 2 h}}
events:
  wedding:
    at: 07:00
    where: church
    text: $Harriet is married.
    effects:
      - say $Harriet signs.
      - Harriet.called = "Mrs Thorne"
      - say $Harriet looks up.
      - Harriet says Well.
"""


def exported(format, who=None):
    return "".join(render(Excerpt(Run(loads(WEDDING)), who, 0, 4 * HOUR), format))


def test_earlier_lines_keep_the_earlier_name():
    events = Simulation(loads(WEDDING)).run(until="09:00")
    lines = [e.text for e in events if e.who in ("Harriet", None) and e.event != "idle" and e.text]
    assert lines == [
        "Harriet paces.",
        "Harriet is married.",
        "Harriet signs.",
        "Mrs Thorne looks up.",
        "Well.",
        "Mrs Thorne sets out for the inn.",
        "Mrs Thorne begins to feast.",
    ]
    assert not any("called" in event.to_json() for event in events)


@pytest.mark.parametrize("format", ["diary", "markdown", "fountain", "html", "csv", "ics"])
@pytest.mark.parametrize("who", [None, "Harriet"])
def test_each_export_has_both_names(format, who):
    before, after = exported(format, who).split("Harriet paces")[-1].split("Mrs Thorne", 1)
    assert "Harriet" not in after or format == "html"  # which has its plots in between
    assert "feast" in after
    assert "feast" not in before or format == "html"


def test_speech_has_the_new_name():
    assert "Mrs Thorne says, “Well.”" in exported("diary")
    assert "MRS THORNE\nWELL." in exported("fountain").upper()


def test_a_chapter_has_both_names():
    before, after = exported("chapter", "Ben").split("looks up.")
    assert "Harriet" in before
    assert "Mrs Thorne" not in before
    assert "Harriet" not in after
    assert "Mrs Thorne" in after


def test_a_name_is_saved_and_shown_in_the_state():
    simulation = Simulation(loads(WEDDING))
    older = json.loads(simulation.save())
    del older["digest"]
    assert older["state"].pop("called") == {}
    assert "called" not in Simulation.restore(loads(WEDDING), json.dumps(older)).state.to_json()
    simulation.run(until="07:30")
    assert simulation.state.to_json()["called"] == {"Harriet": "Mrs Thorne"}
    restored = Simulation.restore(loads(WEDDING), simulation.save())
    assert "Mrs Thorne begins to feast." in [event.text for event in restored.run(until="09:00")]


def renaming(effect, more=""):
    act = f"{{rise: {{goal: {{text: $Name rises at $here., effects: '{effect}'}}}}}}"
    return loads(f"places: [inn]\ncharacters: [Ann]\nactions: {act}\n{more}")


def starts(world):
    return [event.text for event in Simulation(world).run(until="07:00") if event.event == "start"]


def test_a_name_may_be_made_of_others_and_a_place_renamed():
    world = renaming('called = "Captain $name"')
    assert starts(world)[:2] == ["Ann rises at inn.", "Captain Ann rises at inn."]
    assert [problem.code for problem in check(world)] == ["endless-repeat"]
    assert starts(renaming('inn.called = "The Swan"'))[1] == "Ann rises at The Swan."


def test_a_character_called_no_can_be_renamed():
    act = """{rise: {goal: {text: $Name rises., effects: 'No.called = "Julius"'}}}"""
    assert starts(loads(f"characters: [No]\nactions: {act}"))[:2] == ["No rises.", "Julius rises."]


def test_a_stat_of_that_name_is_still_a_stat():
    simulation = Simulation(renaming("Ann.called = 2", "stats: {called: 0}"))
    simulation.run(until="07:00")
    assert simulation.state.stats("Ann") == {"called": 2}


@pytest.mark.parametrize(
    ("effect", "words"),
    [
        ("Ann.called = 3", "in quotes"),
        ("Ann.called = Mrs Thorne", "in quotes"),
        ('Ann.called += "x"', "with `=`"),
        ('Ann.called = ""', "no name"),
        ('hour.called = "x"', "a place or a thing"),
    ],
)
def test_a_mistake_says_what_to_write(effect, words):
    with pytest.raises(WorldError, match=words):
        renaming(effect)


def test_descriptions_are_listed_and_stay_text(storyday, tmp_path):
    assert exported("markdown").split("\n\n")[1:5] == [
        r"**Harriet**: Has \<doubts\>.",
        "**Cousin 1 to 3**: Came for the cake.",
        r"**Church**: Damp \*all\* year.",
        "**Ring**: Borrowed.",
    ]
    assert "<b>Harriet</b>: Has &lt;doubts&gt;." in exported("html")
    assert "\n= Ring: Borrowed.\n" in exported("fountain")
    (path := tmp_path / "wedding.yaml").write_text(WEDDING)
    assert "Came for the cake." in storyday("show", path).out


@pytest.mark.parametrize("format", ["markdown", "html", "fountain"])
def test_a_point_of_view_has_only_its_owners_description(format):
    assert "doubts" in exported(format, "Harriet")
    assert "doubts" not in exported(format, "Ben")
