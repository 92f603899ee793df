"""Each export is read back with a parser that had no part in writing it."""

import csv
import datetime
import io
import json
from functools import partial
from html.parser import HTMLParser
from itertools import islice

import icalendar
import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from screenplain import types
from screenplain.parsers import fountain

from agents import load
from agents.clock import DAY, HOUR
from agents.diagnostics import UsageError
from agents.history.run import Run
from agents.telling.exports import FORMATS, export, render
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.markdown import escaped
from agents.telling.exports.page import extent
from agents.tools.sweep import sweep

FOR_EVERYONE = [format for format in FORMATS if format != "chapter"]

AWKWARD = [
    "a | b *c* _d_ `e` ~~f~~ [g](h) &amp; \\N \\* #",
    "1984. It was\n1984. A year\n- or so\n===\n# said",
    '<script>alert("x")</script><img src=x onerror=y>',
    "INT. HOUSE - DAY\nBANG\nCUT TO:",
    "[[not a note]] [[[nor this]]] /* nor gone */",
    "=SUM(A1), +1; -1",
    "@Zoë, 灯台; " * 20 + "end",
]

HOUSE = """
places: {hall: , garden: {tags: outdoors}, bedroom: {private: yes}}
paths: {hall: {garden: 10 min, bedroom: 10 min}}
characters: {Ann: , Bo: , Cy: {place: garden}}
actions:
  sit: {who: [Ann, Cy], goal: {takes: 12 h, text: $name sits.}}
  rant:
    who: Bo
    means: times(rant) == 0
    base: 2
    goal: {takes: 1 h, effects: [move Ann to garden, say Out!], text: Bo rants.}
  gloat:
    who: Bo
    means: times(gloat) == 0
    base: 1
    goal: {takes: 1 h, effects: say Alone at last., text: Bo gloats.}
  dig: {who: Bo, goal: {at: garden, takes: 12 h, text: Bo digs.}}
"""


def text_of(run, format, who=None):
    excerpt = Excerpt(run, who, 0, run.reached, datetime.date(2031, 3, 17))
    return "".join(render(excerpt, format))


@pytest.fixture(params=AWKWARD)
def awkward(request, lived):
    """A text, and a run that has it as its title and as its one action's text."""
    text = request.param
    action = {"goal": {"takes": "2 h", "text": text}}
    world = {"title": text, "characters": {"Ann": None}, "actions": {"act": action}}
    return text, lived(json.dumps(world, ensure_ascii=False), 1)


def markdown_texts(source):
    """The text of each block. Any markup but a time's bold and a line break is an error."""
    parser = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    plain = {"text": None, "hardbreak": "\n", "strong_open": "", "strong_close": ""}
    return [
        "".join(plain[child.type] or child.content for child in token.children)
        for token in parser.parse(source)
        if token.type == "inline"
    ]


def test_markdown_keeps_text_as_text(awkward):
    text, run = awkward
    expected = [" ".join(text.split()), "Monday, day 1", f"06:00 {text}"]
    assert markdown_texts(text_of(run, "markdown")) == expected


@given(st.lists(st.text("a1 .)-+=:|*_`[]<>&#~\\!", min_size=1).map(str.strip).filter(bool)))
def test_any_lines_survive_markdown(lines):
    text = "\n".join(["x", *lines])
    assert markdown_texts(f"- {escaped(text)}\n") == [text]


def test_a_point_of_view_follows_moves_that_have_no_event(lived):
    run = lived(HOUSE, 3)
    assert markdown_texts(text_of(run, "markdown", "Ann"))[3:] == [
        "06:00 Ann sits.",
        "06:00 Bo rants.",
        "07:00 Ann is interrupted while trying to sit.",
        "07:00 Ann finds Cy (sit) already there.",
        "07:00 Ann sits.",
        "08:10 Bo digs.",
    ]


def test_a_point_of_view_is_in_the_order_lived_and_keeps_quiet(lived):
    world = """
    places: [hall, library]
    paths: {hall: {library: 1 min}}
    characters: {Vera: , Hector: {place: library}}
    actions:
      stab:
        who: Vera
        means: times(stab) == 0
        goal: {at: library, takes: 4 min, effects: Hector leaves, text: $name stabs Hector.}
      work late: {who: Hector, goal: {takes: 3 h, text: ""}}
    """
    assert markdown_texts(text_of(lived(world, 0.2), "markdown", "Vera"))[3:] == [
        "06:00 Vera sets out for the library.",
        "06:01 Vera finds Hector already there.",
        "06:01 Vera stabs Hector.",
        "06:05 Vera waits.",
    ]


def test_a_witness_cannot_vouch_for_the_time_that_they_were_away(lived):
    world = """
    places: [hall, garden]
    characters: [Ann, Bo]
    actions:
      knit: {who: Bo, goal: {takes: 1 h, text: Bo knits.}}
      sit: {who: Ann, goal: {takes: 9 h, text: ""}}
    events:
      out: {at: 06:30, effects: move Ann to garden, text: ""}
      back: {at: 08:30, effects: move Ann to hall, text: ""}
    """
    assert markdown_texts(text_of(lived(world, 3.5), "markdown", "Ann"))[3:] == [
        "06:00 Bo knits.",
        "08:30 Ann finds Bo (knit) already there.",
        "09:00 Bo knits.",
    ]


def test_a_false_start_counts_in_no_format(lived):
    world = """
    characters: [Ann, Bo]
    actions:
      read: {who: Ann, base: 0.1, goal: {takes: 1 h}}
      dance: {who: Bo, roles: {p: people}, base: 1, goal: {takes: 1 h, joins: {p: {base: 1}}}}
    """
    run = lived(world, 1)
    assert [
        format for format in FOR_EVERYONE if "read" in text_of(run, format).split("</style>")[-1]
    ] == ["jsonl"]
    (case,) = sweep(run.world, seeds=1, days=1 / 24).cases
    assert [(row.who, row.action) for row in case.hours] == [("Ann", "dance"), ("Bo", "dance")]


def test_the_action_that_ends_the_story_is_in_every_format(lived):
    run = lived("characters: [Ann]\nactions: {shoot: {goal: {costs: end story}}}", 1)
    excerpts = {format: Excerpt(run, None, 0, HOUR) for format in FOR_EVERYONE if format != "html"}
    assert all("shoot" in "".join(render(each, format)) for format, each in excerpts.items())
    (event,) = icalendar.Calendar.from_ical("".join(render(excerpts["ics"], "ics"))).events
    assert "dtend" not in event


@pytest.mark.parametrize("format", ["diary", "markdown", "html", "fountain", "csv", "ics"])
@pytest.mark.parametrize("style", ['"{}"', "{}", ">\n        {}"])
def test_no_break_spaces_and_word_breaks_are_kept(lived, format, style):
    text = "«\xa0Oui\u202f!\xa0» $name\xa0; กิน\u200bข้าว"
    world = "characters: [Zoé]\nactions:\n  dire:\n    goal:\n      text:\xa0" + style.format(text)
    expected = text.replace("$name", "Zoé")
    written = text_of(lived(world, 0.1), format).replace("\r\n ", "").replace("\\;", ";")
    assert expected in written


def test_each_piece_of_prose_has_its_own_direction(lived):
    run = lived("characters: [ليلى]\nactions: {أكل: {goal: {text: $name تأكل الخبز.}}}", 0.1)
    page = Page(text_of(run, "html"))
    assert {attributes.get("dir") for tag, attributes in page.tags if tag in ("p", "h1")} == {
        "auto"
    }


def test_a_calendar_with_no_appointments_still_has_a_component(lived):
    run = lived("characters: [Ann]\nactions: {knit: {hours: 12:00..13:00}}", 1)
    calendar = icalendar.Calendar.from_ical(text_of(run, "ics"))
    assert [part.name for part in calendar.subcomponents] == ["VJOURNAL"]


def test_a_calendar_is_written_as_the_story_runs():
    excerpt = Excerpt(Run(load("dark-tower")), None, 0, 1000 * DAY)
    twin = excerpt.run.replay(0)
    excerpt.live = partial(excerpt.live, twin)
    assert "BEGIN:VEVENT" in "".join(islice(render(excerpt, "ics"), 3))
    assert twin.reached <= 2 * DAY


def test_a_meeting_that_lasts_an_instant_is_a_scene(lived):
    world = """
    places: [home, shop, mill]
    paths: {shop: {home: 5 min, mill: 5 min}}
    characters: {Ann: , Bo: {place: shop}}
    actions:
      serve: {who: Bo, goal: {takes: 9 h, text: ""}}
      beg:
        who: Ann
        roles: {donor: people}
        means: times(refused beg) == 0
        base: 1
        goal: {at: shop, joins: {donor: {means: hour > 12}}}
      grind: {who: Ann, goal: {at: mill, takes: 9 h}}
    """
    assert screenplay(lived(world, 1)) == [
        ["INT. SHOP - MORNING", "06:05. Ann and Bo.", "Ann asks Bo to beg, but is turned down."]
    ]


def test_a_scene_in_which_nothing_happens_is_left_out(lived):
    world = "characters: [Ann, Bo]\nactions: {sleep: {hours: 06:00..07:00, goal: {text: ''}}}"
    assert text_of(lived(world, 3), "fountain").count("\n") == 2  # the title page alone


def test_nobody_is_seen_in_a_private_place(lived):
    world = """
    places: {bedroom: {private: yes}}
    characters: {Ann: , Bo: }
    actions:
      read: {who: Ann, goal: {takes: 2 h}}
      snore: {who: Bo, goal: {takes: 2 h}}
    """
    run = lived(world, 1)
    assert markdown_texts(text_of(run, "markdown", "Ann"))[3:] == ["06:00 Ann begins to read."]
    assert screenplay(run) == []


def screenplay(run, who=None):
    """Each scene's heading, synopsis and lines."""
    found = []
    for part in fountain.parse(io.StringIO(text_of(run, "fountain", who))):
        if isinstance(part, types.Slug):
            found.append([str(part.line), part.synopsis])
        elif not isinstance(part, types.Section):
            assert isinstance(part, types.Action)
            assert not any(segment.styles for line in part.lines for segment in line.segments)
            found[-1].append("\n".join(map(str, part.lines)))
    return found


def test_fountain_keeps_text_as_text(awkward):
    text, run = awkward
    ((heading, _, line),) = screenplay(run)
    assert heading == "INT. SOMEWHERE - MORNING"
    assert line.replace("\u2060", "").replace("\u200a", "") == text


def test_a_scene_for_each_gathering(lived):
    run = lived(HOUSE, 3)
    hall, garden = screenplay(run)
    assert hall[:5] == [
        "INT. HALL - MORNING",
        "06:00. Ann and Bo.",
        "Ann sits.",
        "Bo rants.",
        "Out!",
    ]
    assert garden == [
        "EXT. GARDEN - MORNING",
        "07:00. Ann and Cy; Bo from 08:10.",
        "Ann sits.",
        "Bo digs.",
    ]
    assert "Bo gloats." not in hall
    assert [scene[0] for scene in screenplay(run, "Cy")] == ["EXT. GARDEN - MORNING"]


def test_csv_is_a_schedule(lived, tmp_path):
    export(lived(HOUSE, 3), tmp_path / "out.csv", who="Bo")
    assert (tmp_path / "out.csv").read_bytes().startswith(b"\xef\xbb\xbfwho,")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [row[:8] for row in csv.reader(file)][1:] == [
            ["Bo", "rant", "hall", "day 1 06:00", "day 1 07:00", "0", "3600", "finished"],
            ["Bo", "gloat", "hall", "day 1 07:00", "day 1 08:00", "3600", "7200", "finished"],
            ["Bo", "dig", "garden", "day 1 08:10", "day 1 09:00", "7800", "10800", "unfinished"],
        ]


def test_no_csv_cell_is_a_formula(awkward):
    text, run = awkward
    (row,) = csv.DictReader(io.StringIO(text_of(run, "csv"), newline=""))
    assert row["text"] == ("'" + text if text[0] in "=@" else text)


def test_ics_keeps_text_as_text(awkward):
    text, run = awkward
    source = text_of(run, "ics").encode()
    assert all(len(line) <= 75 and b"\n" not in line for line in source.split(b"\r\n"))
    (event,) = icalendar.Calendar.from_ical(source).events
    assert event["description"] == text


def test_ics_counts_from_the_date(lived):
    run = lived(HOUSE, 25)
    events = icalendar.Calendar.from_ical(text_of(run, "ics", "Cy")).events
    assert [(str(e.start), str(e.end), e["summary"], e["location"]) for e in events][:2] == [
        ("2031-03-17 06:00:00", "2031-03-17 18:00:00", "Cy: sit", "garden"),
        ("2031-03-17 18:00:00", "2031-03-18 06:00:00", "Cy: sit", "garden"),
    ]
    everyone = icalendar.Calendar.from_ical(text_of(run, "ics")).events
    assert len({event["uid"] for event in everyone}) == len(everyone) == 3 + 4 + 3


def test_with_no_date_the_weekdays_agree(storyday, written):
    source = storyday("run", written("start: Friday 09:00" + HOUSE), "--format", "ics").out
    assert icalendar.Calendar.from_ical(source).events[0].start.weekday() == 4


class Page(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.texts.append(data)

    def all(self, attribute):
        return [attributes[attribute] for _, attributes in self.tags if attribute in attributes]


def test_html_keeps_text_as_text(awkward):
    text, run = awkward
    page = Page(text_of(run, "html"))
    assert text in page.texts
    assert not {"script", "img"} & {tag for tag, _ in page.tags}


def test_the_page_links_only_to_itself():
    run = Run(load("long-weekend"))
    run.run_until(2 * DAY)
    source = text_of(run, "html")
    page = Page(source)
    assert page.all("href")
    assert set(page.all("href")) <= {f"#{id}" for id in page.all("id")}
    assert not page.all("src")
    assert "url(" not in source


@pytest.mark.parametrize("section", ["motives", "stats"])
def test_the_page_draws_to_scale(lived, section):
    world = """
    motives: {thirst: {range: 0..1, drift: 0.25}}
    characters: {Ann: }
    actions:
      dig: {hours: 06:00..07:00, base: 1, goal: {takes: 1 h}}
      rest: {goal: {takes: 9 h}}
    """
    page = Page(text_of(lived(world.replace("motives", section), 4), "html"))
    bars = [a["style"].split(";")[:2] for _, a in page.tags if a.get("class") == "start"]
    assert bars == [["left:0.0%", "width:25.0%"], ["left:25.0%", "width:75.0%"]]
    (points,) = page.all("points")
    for x, y in (map(float, point.split(",")) for point in points.split()):
        assert y == pytest.approx(100 - x, abs=0.1)  # thirst climbs its whole range in 4 hours


def test_too_long_a_page_is_refused(lived, tmp_path, monkeypatch):
    monkeypatch.setattr(extent, "MAX_EVENTS", 3)
    with pytest.raises(UsageError, match="at most 3 events"):
        export(lived(HOUSE, 3), tmp_path / "out.html")
    assert not list(tmp_path.iterdir())


def test_exporting_does_not_move_the_run(lived, tmp_path):
    run = lived(HOUSE, 1)
    assert export(run, tmp_path / "out.MD", start=2 * HOUR, end=3 * HOUR) == "markdown"
    assert markdown_texts((tmp_path / "out.MD").read_text("utf-8"))[2:] == [
        "08:00 Alone at last.",
        "08:10 Bo digs.",
    ]
    assert run.reached == HOUR


@pytest.mark.parametrize("escape", ["r", "N", "L", "P"])  # YAML's other line breaks
def test_any_line_break_is_escaped_as_one(lived, escape):
    action = f'{{goal: {{text: "one\\{escape}INT. TWO"}}}}'
    run = lived(f"characters: [Al, Bo]\nactions: {{nod: {action}}}", 1)
    assert "one\n!INT. TWO" in text_of(run, "fountain")
