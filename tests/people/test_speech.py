"""`say:` with a list, `x says`, `seen as`, and what `check` says of wording."""

import json

import pytest

from agents import Simulation, WorldError, check
from tests.helpers import lived, world
from tests.people.voices import diary, exported, texts


def parlour(*effects):
    return f"""
    places: [parlour, attic]
    facts: {{chief: nobody, simon says go: 0}}
    characters: {{Ann: , Bo: , Cy: {{place: attic}}}}
    actions:
      call:
        who: Ann
        roles: {{host: people here}}
        goal:
          takes: 1 h
          text: $name calls on $host.
          costs:
            - {f"{chr(10)}            - ".join(effects)}
    phrases: {{waits: ""}}
    """


TALK = parlour("me says Good day, $host.", 'host says "Is it?"', "say A pause.", "say A cough.")


def test_speech_is_a_say_with_a_speaker():
    said = [event for event in lived(TALK, "06:30").events if event.event == "say"]
    assert [(event.who, event.speaker, event.text) for event in said[:3]] == [
        ("Ann", "Ann", "Good day, Bo."),
        ("Ann", "Bo", "Is it?"),
        ("Ann", None, "A pause."),
    ]
    assert said[1].to_json()["speaker"] == "Bo"
    assert "speaker" not in said[2].to_json()


def test_a_diary_quotes_it():
    lines = ["Ann says, “Good day, Bo.”", "Bo says, “Is it?”"]
    assert diary(TALK, 0.5) == ["Ann calls on Bo.", *lines, "A pause.", "A cough."]
    for format in "markdown", "html":
        assert all(line in exported(TALK, 0.5, format) for line in lines)


def test_a_chapter_gives_each_speech_a_paragraph():
    assert exported(TALK, 0.5, "chapter", "Bo").endswith(
        "Ann calls on Bo.\n\nAnn says, “Good day, Bo.”\n\nBo says, “Is it?”\n\nA pause. A cough.\n"
    )


def test_fountain_makes_dialogue_of_it():
    assert "\n\n@ANN\nGood day, Bo.\n\n@BO\nIs it?\n\n!A pause.\n" in exported(
        TALK, 0.5, "fountain"
    )


def test_it_is_in_the_speakers_own_diary():
    assert diary(TALK, 0.5, "Bo", "own") == ["Bo says, “Is it?”"]


def test_one_who_is_elsewhere_is_heard_there():
    text = parlour("Cy says Help!")
    heard = [who for who in ("Ann", "Bo", "Cy") if "Cy says, “Help!”" in diary(text, 0.5, who)]
    assert heard == ["Cy"]


@pytest.mark.parametrize("verb", ["say", "host says"])
def test_a_list_gives_variants_and_the_event_stays_if_none_fits(verb):
    text = parlour(f"{verb}: [{{once: yes, text: One.}}, {{when: hour == 7, text: Two.}}]")
    assert texts(lived(text, "08:30"), "say") == ["One.", "Two.", ""]
    assert diary(text, 2.5)[-1].endswith(("Two.", "Two.”"))


def test_a_plain_list_takes_turns():
    assert sorted(texts(lived(parlour("say: [A., B.]"), "07:30"), "say")) == ["A.", "B."]


def test_a_variant_sees_the_members_of_a_loop():
    loop = "{for each: p in people, do: [{p says: [Here., {when: p is Cy, text: Up here.}]}]}"
    assert texts(lived(parlour(loop), "06:30"), "say") == ["Here.", "Up here."]


def test_a_name_with_says_in_it_is_still_a_name():
    simulation = lived(parlour("simon says go += 2", "say Bo says ${simon says go}."), "06:30")
    assert texts(simulation, "say") == ["Bo says 2."]


def test_a_what_if_can_speak_and_follows_a_new_name_through_a_save():
    simulation = lived(parlour("say Hm."), "06:30")
    simulation.apply("Bo says Bo is short for $Bo.")
    renamed = world(parlour("say Hm.").replace("Bo", "Di"))
    restored = Simulation.restore(renamed, simulation.save(), {"Bo": "Di"})
    restored.run(until="06:45")
    assert [(e.speaker, e.text) for e in restored.events if e.speaker] == [
        ("Di", "Bo is short for Di.")
    ]


@pytest.mark.parametrize(
    ("effect", "message"),
    [
        ("hostt says Hello.", "hostt"),
        ("attic says Hello.", "`attic` is a place"),
        ("host says Look: a bird.", "text with a colon in it needs quotes"),
        ("host says:", "`host says` has no words"),
        ("{say: Hello., once: yes}", "`once` belongs to one of the variants of `say`"),
        ("{host says: Well, no.}", "the comma ended the text"),
    ],
)
def test_a_mistake_is_located(effect, message):
    with pytest.raises(WorldError) as caught:
        world(parlour(effect))
    (problem,) = caught.value.problems
    assert message in problem.message
    assert problem.position.line == 13


# Seen as

POT = """
places: [parlour, hall]
paths: {hall: {parlour: 10 min}}
stats: {powder: 1}
characters: {Ann: , Bo: , Cy: , Di: {place: hall}}
actions:
  poison:
    who: Ann
    means: powder > 0
    goal:
      takes: 1 h
      joins: {Bo: always}
      costs: powder -= 1
      text: $name tips the powder in.
      seen as: [$name fusses., {when: powder > 0, text: $name fusses over the pot.}]
  visit: {who: Di, goal: {at: parlour, takes: 9 h}}
events:
  bell: {at: 06:30, effects: interrupt Ann}
"""


@pytest.mark.parametrize("who", [None, "Ann", "Bo"])
def test_those_who_take_part_have_the_text(who):
    assert "Ann tips the powder in." in diary(POT, 1, who)
    assert "fusses" not in exported(POT, 1, "markdown", who)


@pytest.mark.parametrize("format", ["markdown", "html", "chapter", "fountain", "csv"])
@pytest.mark.parametrize("who", ["Cy", "Di"])
def test_a_bystander_has_neither_its_text_nor_its_name(who, format):
    told = exported(POT, 1, format, who)
    assert "poison" not in told
    assert "tips" not in told


def test_a_bystander_has_seen_as_for_the_moment_at_which_they_look():
    assert "Ann fusses over the pot." in diary(POT, 1, "Cy")
    assert "Ann fusses." in diary(POT, 1, "Di", "chapter")


def test_an_everyday_line_stands_in_for_one_that_would_give_something_away():
    text = """
    secrets: {the will: {known by: Ann}}
    characters: [Ann, Bo]
    actions:
      pour:
        who: Ann
        goal: {takes: 9 h, text: [Ann pours., {when: knows(the will), text: Ann spills it.}]}
    """
    assert diary(text, 1, "Ann")[0] == "Ann spills it."
    assert "Ann pours." in diary(text, 1, "Bo")


# Check

HABITS = """\
facts: {chief: nobody}
characters: [Ann]
actions:
  sit:
    goal:
      takes: 1 h
      text: [Sits., Rests.]
      effects: [me says Ah., {say: {retell: 12 h, text: Rare.}}]
"""


def test_check_notes_the_texts_that_repeat_most_and_still_passes(storyday, tmp_path):
    (path := tmp_path / "habits.yaml").write_text(HABITS.replace("chief: nobody", ""))
    result = storyday("check", path, "--days", 1, "--strict")
    assert (result.status, result.out) == (0, "No errors or warnings.\n")
    assert [line.partition("habits.yaml")[2] for line in result.err.splitlines()] == [
        ":8:25: note: told 23 times: Ah.",
        ":7:14: note: told 24 times in 2 wordings: Sits.",
    ]
    found = json.loads(storyday("check", path, "--days", 1, "--format", "json").out)
    assert [(each["line"], each["times"], each["wordings"]) for each in found["repeated"]] == [
        (8, 23, 1),
        (7, 24, 2),
    ]


def test_check_names_a_variant_that_cannot_be_worked_out():
    text = HABITS.replace("Rests.", "{when: chief.place is here, text: Bows.}")
    (problem,) = check(world(text), days=1)
    assert (problem.code, problem.position.line) == ("faulty-variant", 7)
    assert "`chief` is nobody (for Ann, at day 1 06:00)" in problem.message


# With memories

SLIGHT = """
relations: {esteem: 0}
memories: {slighted: {feelings: {esteem: -0.5}}}
facts: {rich: no}
beliefs: {rich: {on learning: me says Well I never.}}
characters: [Ann, Bo]
actions:
  slight:
    who: Bo
    means: times(slight) == 0
    goal: {takes: 1 h, effects: [Ann remembers slighted, tell Ann that rich = yes]}
  nod:
    who: Ann
    goal:
      takes: 2 h
      text: [Ann nods., {when: "remembers(slighted, Bo)", text: Ann is very polite.}]
      thought: {when: esteem(Bo) < 0, text: Odious man.}
"""


def test_a_line_that_goes_by_a_memory_is_only_its_holders():
    assert {"Ann is very polite.", "Odious man."} <= {*diary(SLIGHT, 3, "Ann")}
    assert [line for line in diary(SLIGHT, 3, "Bo") if line.startswith("Ann ")] == [
        "Ann nods. (Twice.)",
        "Ann says, “Well I never.”",
    ]
