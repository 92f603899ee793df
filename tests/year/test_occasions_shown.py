"""Occasions and pending events in commands, exports and points of view.

In ball.yaml the ball is from 20:00 to 22:00. Ann is on time, Cy comes at 20:30, and Bo is no guest.
"""

import csv
import json
from pathlib import Path

import icalendar
import pytest

WORLD = Path(__file__).with_name("ball.yaml").read_text(encoding="utf-8")


@pytest.fixture
def ask(storyday, tmp_path, monkeypatch):
    """What a command prints of the world, after any ``edits`` to it."""
    monkeypatch.chdir(tmp_path)

    def call(command, *flags, edits=None):
        text = WORLD
        for old, new in (edits or {}).items():
            assert old in text
            text = text.replace(old, new)
        Path("w.yaml").write_text(text, encoding="utf-8")
        result = storyday(command, "w.yaml", *flags)
        return result.out + result.err

    return call


def export(ask, format, who=None, **keywords):
    whose = ("--who", who) if who else ()
    return ask("run", "--to", "30 September 18:00", "--format", format, *whose, **keywords)


def test_the_diary_tells_an_opening_and_its_guests_in_one_line(ask):
    diary = export(ask, "diary")
    assert "20:00  The ball opens. Ann is there.\n20:30  Cy comes late to the ball.\n" in diary
    assert "15:00  Ann marries Cy. Bo is at the wedding.\n" in diary
    assert "mingle" not in diary


def test_an_occasion_with_no_text_begins(ask):
    diary = export(ask, "diary", edits={"    text: $bride marries $groom.\n": ""})
    assert "15:00  The wedding begins. Ann, Bo and Cy are there.\n" in diary


def test_a_chapter_tells_a_late_entrance_and_a_letter_once(ask):
    chapter = export(ask, "chapter", "Ann")
    assert "The ball opens. Ann is there.\n\nCy comes late to the ball." in chapter
    assert chapter.count("took the spoons") == 1


def test_a_chapter_names_an_occasion_that_one_walks_in_on(ask):
    peep = "  peep: {who: Bo, once: yes, base: 1, hours: 21:00..23:00, goal: {at: hall}}\n"
    edits = {"  sit:": f"{peep}  sit:", "takes: 4 h": "takes: 1 h"}
    assert "The ball is under way." in export(ask, "chapter", "Bo", edits=edits)
    assert "ball" not in export(ask, "chapter", "Bo")


def test_an_occasion_names_its_scene_and_no_other(ask):
    headings = [line for line in export(ask, "fountain").splitlines() if "HALL" in line]
    assert headings[0] == "INT. HALL - THE BALL - EVENING"
    assert "INT. HALL - THE WEDDING - AFTERNOON" in headings


def test_the_calendar_has_an_occasion_once_at_its_real_length(ask):
    def entries(who):
        found = icalendar.Calendar.from_ical(export(ask, "ics", who)).walk("VEVENT")
        assert not any("mingle" in each["summary"] for each in found)
        return [
            (each["summary"], f"{each['dtstart'].dt:%H:%M}", f"{each['dtend'].dt:%H:%M}")
            for each in found
            if "ball" in each["summary"]
        ]

    assert entries(None) == [("The ball", "20:00", "22:00")]
    assert entries("Cy") == [("Cy: attend the ball", "20:30", "22:00")]
    assert entries("Bo") == []


def stays(printed):
    rows = list(csv.reader(printed.splitlines()))
    assert not any(row[1] == "mingle" for row in rows)
    return [(r[0], r[3][-5:], r[4][-5:], r[7]) for r in rows if r[1] == "the ball"]


def test_a_row_of_the_schedule_is_a_guests_whole_stay(ask):
    ann = "Ann", "20:00", "22:00", "finished"
    assert stays(export(ask, "csv")) == [ann, ("Cy", "20:30", "22:00", "finished")]
    flee = "  flee: {who: Cy, rank: 1, base: 1, means: times(dance) > 0, goal: {at: farm}}\n"
    left = stays(export(ask, "csv", edits={"  sit:": f"{flee}  sit:"}))
    assert left == [ann, ("Cy", "20:30", "21:01", "interrupted")]
    cut = stays(ask("run", "--to", "20:15", "--format", "csv"))
    assert cut == [("Ann", "20:00", "20:15", "unfinished")]


def test_mingling_counts_as_hours_at_the_occasion(ask):
    # Two hours and an hour and a half, less half an hour each for the dance.
    summary = export(ask, "summary")
    assert ["the", "ball", "2.50"] in [line.split()[:3] for line in summary.splitlines()]
    swept = ask("sweep", "--seeds", 1, "--jobs", 1, "--format", "json")
    (case,) = json.JSONDecoder().raw_decode(swept)[0]["cases"]
    rows = [(r["who"], r["hours"], r["starts"]) for r in case["hours"] if r["action"] == "the ball"]
    assert rows == [("Ann", 1.5, 1), ("Cy", 1.0, 1)]
    assert "mingle" not in summary + swept + export(ask, "html")


def test_an_occasion_is_a_highlight(ask):
    sifted = ask("sift")
    assert "Occasion: Ann and Cy came to the ball." in sifted
    assert "done “the ball”" not in sifted


def test_state_has_what_is_on_and_what_is_to_come(ask):
    state = ask("state", "--at", "21:30")
    assert "Ann, at the hall: attend the ball\n" in state
    assert "mingle" not in state
    assert state.endswith(
        "Occasions\n"
        "  the ball: at the hall until 29 September 1811 22:00, with Ann and Cy\n\n"
        "To come\n"
        "  a letter comes (writer: Cy, reader: Ann, matter: villain): 30 September 1811 09:00\n"
        "  wedding (bride: Ann, groom: Cy): 30 September 1811 15:00\n"
    )


def test_show_has_an_occasion_as_it_was_written(ask):
    ball, wedding, *_ = json.loads(ask("show", "--format", "json"))["actions"]
    assert ball["means"] == ["guests: Ann, Cy"]
    assert ball["goal"] == ["at 29 September 20:00", "where: hall", "lasts 2 h"]
    assert wedding["means"] == ["bride: people", "groom: people", "guests: everyone"]
    text, graph = ask("show"), ask("show", "--format", "dot")
    assert "writer: people" in text
    assert not any(words in text + graph for words in ("mingle", "step: never", "takes 1 min"))
    assert graph.count('[label="the ball') == 1
    assert r'label="a letter comes\n(writer, reader, matter)"' in graph


@pytest.mark.parametrize("knowers", ["[Cy]", "[Cy, Bo]"])
def test_a_housemate_sees_a_letter_come_and_cannot_read_it(ask, knowers):
    page = export(ask, "markdown", "Bo", edits={"[Cy, Bo]": knowers})
    assert "A letter comes." in page
    assert "spoons" not in page


def test_with_no_where_an_event_is_known_only_to_those_in_its_roles(ask):
    edits = {"    where: house\n": ""}
    assert "A letter from Cy" in export(ask, "markdown", "Ann", edits=edits)
    assert "letter" not in export(ask, "markdown", "Bo", edits=edits)


@pytest.mark.parametrize(
    ("text", "readers"),
    [
        ('[{text: Hush., when: "scheduled(wedding)"}, Hum.]', ["Ann"]),
        ('[{text: Hush., when: "scheduled(a letter comes)"}, Hum.]', []),
        ("\"${if scheduled(wedding) then 'Hush.' else 'Hum.'}\"", ["Ann"]),
    ],
)
def test_a_text_does_not_give_away_what_is_scheduled(ask, text, readers):
    edits = {"takes: 4 h}": f"takes: 4 h, text: {text}}}"}
    assert "Hush." in export(ask, "markdown", edits=edits)
    pages = {who: export(ask, "markdown", who, edits=edits) for who in ("Ann", "Bo")}
    assert [who for who, page in pages.items() if "Hush." in page] == readers


def test_no_where_knows_of_roles(ask):
    edits = {"    where: house\n": "", "writer tells reader about matter": "villain = reader"}
    warned = " ".join(ask("check", edits=edits).split())
    assert "left off the page of everyone but those in its roles who learn of that" in warned


def test_tune_patches_an_occasions_numbers(ask):
    flags = "--avoid", "Ann is at the ball", "--only", "the ball", "--most", 1, "--jobs", 1
    ask("tune", *flags, "--apply")
    lines = zip(WORLD.splitlines(), Path("w.yaml").read_text("utf-8").splitlines(), strict=True)
    ((old, new),) = [pair for pair in lines if pair[0] != pair[1]]
    assert old.strip().startswith("attend:")
    assert new.endswith(", motives: {loneliness: 0.5}}")
    assert float(new.split("base: ")[1].split(",")[0]) <= 0.25


def test_a_default_base_can_be_set_but_is_never_patched(ask):
    assert "Bo is at" not in ask("run", "--set", "wedding.base = 0.5")
    edits = {"wedding": "1st wedding"}
    wish = "--avoid", "Bo is at 1st wedding", "--only", "1st wedding", "--jobs", 1
    ask("tune", *wish, "--apply", edits=edits)
    assert Path("w.yaml").read_text("utf-8") == WORLD.replace("wedding", "1st wedding")


def test_mingle_is_no_parameter(ask):
    assert "no numeral called `mingle.base`" in ask("run", "--set", "mingle.base = 2")
