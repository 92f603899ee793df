"""Cards, the synopsis, arcs, the short chapter and highlights."""

import csv
import io
import json
import re

import pytest

from agents import UsageError
from agents.language.narrator import Narrator
from agents.language.predicates import stated
from tests.scenes.support import DRAMA, lived, synopsis


@pytest.fixture
def drama(tmp_path):
    (tmp_path / "drama.yaml").write_text(DRAMA)
    return tmp_path / "drama.yaml"


def test_a_card_says_who_knows_who_is_wrong_and_who_is_hiding_it(storyday, drama):
    card = storyday("scenes", drama, "--days", 30).out.split("\nScene ")[3]
    assert [" ".join(line.split()) for line in card.splitlines() if line] == [
        "3: Tom: propose (Ann), refused",
        "Monday, 25 May 1812, 10:10, in the hall. Ann, Tom and Ross are there. It is Tom’s scene.",
        "Wants Tom means to propose.",
        "Feels Ann thinks very ill of Tom: Ann remembers that Tom laughed at her hat.",
        "Knows Tom and Ross know that Ross took the spoons. Ann does not.",
        "Is wrong Ann believes that Tom took the spoons, on the word of Ross."
        " In truth Ross took the spoons.",
        "Hides Ross has told Ann, falsely, that Tom took the spoons.",
        "What happens Tom proposes in vain.",
        "Follows from Scene 1: Tom: slight (Ann)",
        "Leads to Scene 4: Tom: repent (Ann)",
    ]


def test_json_has_each_change_with_its_event(storyday, drama):
    first, *_ = json.loads(storyday("scenes", drama, "--days", 2, "--format", "json").out)["scenes"]
    memory, esteem = first["changes"]
    assert (memory["who"], memory["what"], memory["to"]) == (
        "Ann",
        "remembers(slighted, Tom)",
        True,
    )
    assert (esteem["what"], esteem["from"], esteem["to"]) == ("esteem(Tom)", 0, -0.7)
    assert lived(days=1).events[esteem["event"]].event == "finish"
    assert first["from_t"] == 4 * 3600


def test_csv_is_what_aeon_timeline_imports(storyday, drama):
    drama.write_text(
        DRAMA.replace("Ross whispers.", "=1+1") + "stories: {it: {beats: [{action: slander}]}}"
    )
    out = storyday("scenes", drama, "--days", 5, "--format", "csv").out
    assert list(csv.DictReader(io.StringIO(out.lstrip("\ufeff"))))[1] == {
        "Label": "Ross: slander (Ann)",
        "Summary": "'=1+1",
        "Start Date": "1812-05-04 10:05",
        "End Date": "1812-05-04 10:15",
        "Location": "hall",
        "Participant": "Ross, Ann",
        "Witness": "Tom",
        "Story Arc": "it",
    }


def test_the_days_default_to_an_outlines_last_date(storyday, drama):
    drama.write_text(DRAMA + "stories: {it: {beats: [{action: repent, by: 27 May}]}}")
    assert "Tom explains everything." in storyday("scenes", drama).out
    assert "Tom explains everything." in storyday("run", drama, "--format", "synopsis").out


def test_a_synopsis_ties_each_scene_to_its_cause_and_says_who_changed(tmp_path):
    assert synopsis(lived(), tmp_path) == [
        "The Slander",
        "The people",
        "Tom is proud.",
        "The story",
        "On 1 May 1812, in the hall, Tom laughs at a hat. Afterwards Ann thinks very ill of Tom.",
        "Three days later, as a result, Ross whispers."
        " It is a lie, but Ann believes that Tom took the spoons.",
        "Three weeks later, Tom proposes in vain."
        " Ann has not forgotten that Tom laughed at her hat.",
        "The next evening, because he has been refused by Ann, Tom explains everything."
        " Now Tom is no longer proud, but humble. Ann knows that Ross took the spoons."
        " So Ann sees that what Ross said was false.",
        "Where it leaves them",
        "Ann thinks very ill of Tom.",
        "Tom is no longer proud, but humble.",
    ]


def test_a_synopsis_follows_the_worlds_tense_and_phrases(tmp_path):
    text = DRAMA + "tense: past\nphrases: {lacks esteem: $~despises $other}"
    assert "Afterwards Ann despised Tom." in synopsis(lived(text, 2), tmp_path)[4]


def test_a_dupe_cannot_tell_a_lie_from_the_truth(tmp_path):
    honest = DRAMA.replace("facts: {thief: Ross}", "facts: {thief: Tom}")
    told = [lived(text, 25) for text in (DRAMA, honest)]
    assert told[0].scenes() != told[1].scenes()
    assert told[0].scenes(who="Ann") == told[1].scenes(who="Ann")
    assert synopsis(told[0], tmp_path, who="Ann") == synopsis(told[1], tmp_path, who="Ann")
    assert [scene["text"] for scene in told[0].scenes(who="Ross")][:1] == ["Ross whispers."]


def test_a_story_with_no_scenes_says_so(storyday, tmp_path):
    (tmp_path / "w.yaml").write_text("characters: [Ann]\nactions: {hum: {}}")
    for call in ("scenes",), ("run", "--format", "synopsis"), ("arc", "Ann"):
        result = storyday(call[0], tmp_path / "w.yaml", *call[1:])
        assert (result.status, "Nothing that lasts happens" in result.out) == (0, True)


def test_a_fault_comes_after_the_scenes_before_it(storyday, drama):
    drama.write_text(DRAMA + "events: {bad: {at: 3 May, effects: Ann.esteem(Tom) = 1 / (day - 3)}}")
    result = storyday("scenes", drama, "--days", 9)
    assert (result.status, "Tom laughs" in result.out, "Ross whispers" in result.out) == (
        1,
        True,
        False,
    )


def test_an_arc_of_two_has_their_feelings_and_their_turns():
    arc = lived().arc("Ann", "Tom")
    (curve,) = arc["curves"]
    assert (curve["what"], curve["who"], curve["toward"]) == ("esteem", "Ann", "Tom")
    assert curve["values"] == [0] + [-0.7] * 120  # the slight comes before the second sample
    assert [(turn["date"], turn["text"]) for turn in arc["turns"]] == [
        ("1812-05-01", "Tom laughs at a hat."),
        ("1812-05-04", "Ross whispers."),
        ("1812-05-25", "Tom proposes in vain."),
        ("1812-05-26", "Tom explains everything."),
    ]
    assert arc["turns"][2]["reason"] == "Ann has not forgotten that Tom laughed at her hat."


def test_an_arc_in_the_terminal(storyday, drama):
    out = storyday("arc", drama, "tom", "--days", 30).out
    assert "26 May 1812 18:" in out
    assert "Tom is no longer proud, but humble." in out
    assert re.search(r"-1 █+▂+\n|-1 █+[▁-▇]+\n", storyday("arc", drama, "Ann", "--days", 30).out)
    assert "Did you mean `Tom`" in storyday("arc", drama, "Ann", "Tomm").err
    with pytest.raises(UsageError, match="two people"):
        lived(days=1).arc("Ann", "ann")


def test_a_short_chapter_has_only_its_scenes_and_each_turn_has_a_paragraph(storyday, drama):
    call = "run", drama, "--days", 30, "--format", "chapter", "--who", "Ann"
    short, whole = storyday(*call, "--most", 1).out, storyday(*call).out
    turns = "\n\nTom laughs at a hat.\n", "\n\nTom proposes in vain.\n"
    assert all(turn in whole for turn in turns)
    assert short.count(" May 1812") == 1
    assert len(short.splitlines()) < 12


def test_comings_and_goings_that_lead_to_nothing_are_left_out(storyday, tmp_path):
    (tmp_path / "w.yaml").write_text(
        """
        places: [hall, yard]
        characters: {Ann: {place: hall}, Bo: {place: yard}, Cy: {place: yard}}
        actions:
          sew: {who: Ann, base: 1, goal: {takes: 1 day, text: Ann sews.}}
          sing: {who: Cy, means: place is hall, base: 1, goal: {takes: 1 day, text: Cy sings.}}
        events:
          first: {at: 08:00, effects: move Bo to hall, text: ""}
          second: {at: 09:00, effects: move Cy to hall, text: ""}
        """
    )
    out = storyday(
        "run", tmp_path / "w.yaml", "--days", 0.2, "--format", "chapter", "--who", "Ann"
    ).out
    assert "Cy comes in." in out
    assert "Bo" not in out


def test_highlights_are_each_days_weightiest():
    assert [(each.kind, each.reason) for each in lived().highlights()] == [
        ("turning point", "afterwards Ann thinks very ill of Tom; it leads to 2 later turns"),
        ("lie", "Ross says that Tom took the spoons, and Ann believes it"),
        ("refusal", "Ann turns Tom down"),
        ("lie found out", "Ross had lied that Tom took the spoons, and Ann learns better from Tom"),
    ]


def test_there_are_only_so_many_highlights_a_day():
    events = ", ".join(f"e{n}: {{at: day 1 1{n}:00, effects: Ann.s{n} = 0.{n}}}" for n in (2, 5, 3))
    text = "characters: [Ann]\nstats: {s2: 0, s5: 0, s3: 0}\nactions: {hum: {}}\n"
    text += f"events: {{{events}}}"
    assert [each.t // 3600 + 6 for each in lived(text, 1).highlights(2)] == [13, 15]


@pytest.mark.parametrize(
    ("name", "subject", "other", "yes", "no"),
    [
        ("stained", "Ann", "", "Ann is stained", "Ann is not stained"),
        ("vouched for", "Ann", "", "Ann is vouched for", "Ann is not vouched for"),
        ("in debt", "Ann", "", "Ann is in debt", "Ann is not in debt"),
        ("flu", "Ann", "", "Ann has flu", "Ann has no flu"),
        ("has a key", "Ann", "", "Ann has a key", "it is not true that Ann has a key"),
        ("leg broken", "Ann", "", "Ann’s leg is broken", "Ann’s leg is not broken"),
        ("kin", "Ann", "Bo", "Ann is kin to Bo", "Ann is not kin to Bo"),
        ("trusts", "Ann", "Bo", "Ann trusts Bo", "it is not true that Ann trusts Bo"),
        ("in love", "Ann", "Bo", "Ann is in love with Bo", "Ann is not in love with Bo"),
        ("alarm", "", "", "there is alarm", "there is no alarm"),
        ("raining", "", "", "it is raining", "it is not raining"),
        ("crown found", "", "", "the crown is found", "the crown is not found"),
    ],
)
def test_a_yes_or_no_is_worded_by_its_name(name, subject, other, yes, no):
    assert [stated(Narrator(), name, holds, subject, other) for holds in (True, False)] == [yes, no]


@pytest.mark.parametrize("format", ["synopsis", "html"])
def test_what_tells_scenes_goes_as_far_as_the_outline(storyday, drama, format):
    drama.write_text(DRAMA + "stories: {outline: {beats: [{action: repent, by: 30 May}]}}")
    assert "Tom explains everything." in storyday("run", drama, "--format", format).out
    assert "Tom explains everything." not in storyday("run", drama).out


def test_a_crowded_card_keeps_to_the_people_of_its_beat(storyday, tmp_path):
    (tmp_path / "ball.yaml").write_text("""
        places: [hall]
        relations: {esteem: {range: -1..1}}
        stats: {fame: {range: 0..1}}
        types: {Aunt: {count: 7, relations: {esteem: {Cy: 0.9}}}}
        characters: {Ann: {relations: {esteem: {Tom: -0.4}}}, Tom: {}, Cy: {}}
        actions:
          idle: {base: 0.1, goal: {takes: 1 h, text: ""}}
          slight: {who: Tom, once: yes, base: 1, goal: {joins: {Ann: always}, text: Tom sneers.}}
          shine: {who: Cy, once: yes, base: 1, goal: {effects: fame = 1, text: Cy sings.}}
        stories: {outline: {beats: [{action: slight}]}}
    """)
    card = storyday("scenes", tmp_path / "ball.yaml").out
    assert "It is Tom’s scene." in card  # though it is Cy who is changed
    assert "Ann thinks ill of Tom." in card and "2 lesser matters are left out." in card


def test_no_card_of_the_mystery_reads_like_a_table(storyday):
    out = storyday("scenes", "mystery", "--most", 99).out
    assert "Lavinia had something red on one cuff" in out
    assert not re.search(r"is (not )?so\b|\d\.\d|\$", out)
