"""The HTML page, read back by Python's own parser."""

import random
from html.parser import HTMLParser
from itertools import combinations

import pytest

from agents import load
from agents.clock import DAY, HOUR
from agents.diagnostics import UsageError
from agents.history.run import Run
from agents.telling.exports import html
from agents.telling.exports.excerpt import Excerpt
from agents.telling.exports.page import extent
from agents.telling.exports.page.arc_plots import spread
from agents.telling.exports.page.axis import polyline
from agents.telling.exports.page.relationships import relationship_map
from agents.telling.exports.plot.ties import Tie

FEUD = """
motives: {thirst: {range: 0..1, drift: 0.001}}
relations:
  grudge: {range: 0..1}
  fondness: {range: 0..1}
places: [hall, cellar]
paths: {hall: {cellar: 5 min}}
characters:
  Ann: {about: A brewer.}
  Bo:
  Cy: {place: cellar, about: A hermit.}
actions:
  rest: {goal: {takes: 6 h, text: $name rests.}}
events:
  insult:
    at: day 3 12:00
    where: hall
    effects: Ann.grudge(Bo) += 0.9
    text: Bo insults Ann.
  pining:
    at: day 20 12:00
    where: cellar
    effects: Cy.fondness(Ann) += 0.7
    text: Cy pines in secret.
  amends:
    at: day 38 18:00
    where: hall
    effects: Bo.fondness(Ann) += 0.4
    text: Bo is sorry.
"""


class Element:
    def __init__(self, tag, attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def __getitem__(self, name):
        return self.attributes.get(name)

    def walk(self):
        for child in self.children:
            if isinstance(child, Element):
                yield child
                yield from child.walk()

    def all(self, selector):
        """By `tag`, `.class` or `#id`."""
        return [each for each in self.walk() if selector in each.selectors()]

    def one(self, selector):
        (found,) = self.all(selector)
        return found

    def selectors(self):
        return [self.tag, f"#{self['id']}", *(f".{n}" for n in (self["class"] or "").split())]

    @property
    def text(self):
        parts = (each if isinstance(each, str) else each.text for each in self.children)
        return " ".join(" ".join(parts).split())


class Reader(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.open = [Element("document")]
        self.feed(source)

    def handle_starttag(self, tag, attributes):
        element = Element(tag, attributes)
        self.open[-1].children.append(element)
        if tag != "meta":
            self.open.append(element)

    def handle_endtag(self, tag):
        assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children.append(data)


def source_of(world, days, who=None, start=0, most=None):
    return "".join(html.render(Excerpt(Run(world), who, start, int(days * DAY), most=most)))


def page_of(*arguments, **options):
    (document,) = Reader(source_of(*arguments, **options)).open
    page = document.one("body")
    ids = [each["id"] for each in page.walk() if each["id"]]
    assert len(ids) == len(set(ids))
    links = {each["href"] for each in page.walk() if "href" in each.attributes}
    assert links <= {f"#{id}" for id in ids}
    return page


def days_of(page):
    return [int(each["id"].removeprefix("day-")) for each in page.all(".day")]


@pytest.fixture
def feud(tmp_path):
    def loaded(*replacements):
        text = FEUD
        for old, new in replacements:
            text = text.replace(old, new)
        (path := tmp_path / "feud.yaml").write_text(text, encoding="utf-8")
        return load(path)

    return loaded


@pytest.fixture(scope="module")
def mystery():
    return page_of(load("mystery"), 2)


def test_it_opens_with_the_synopsis_the_arcs_and_the_map(mystery):
    parts = [each["id"] for each in mystery.one("main").all("section")]
    assert parts == ["synopsis", "arcs", "relationships", "scenes", "days", "day-1", "day-2"]


def test_the_murder_leads_to_its_card_its_lines_and_its_mark(mystery):
    murder = "kills Sir Ambrose with the poker"
    (paragraph,) = (each for each in mystery.all(".paragraph") if murder in each.text)
    to_card, to_lines = (each["href"] for each in paragraph.all("a"))
    assert murder in mystery.one(to_card).text
    lines = mystery.one("#day-1").one(".diary").all("li")
    line = lines[lines.index(mystery.one(to_lines)) + 1]
    assert murder in line.text
    assert ".in-scene" in line.selectors()
    (mark,) = (each for each in mystery.all(".mark") if each["href"] == to_lines)
    assert "Dr Munt" in mark.text
    bars = [each for each in mystery.all(".start") if each["href"] == f"#{line['id']}"]
    assert bars
    assert all(".in-scene" in each.selectors() for each in bars)


def test_what_the_first_moment_deals_out_is_no_arc(mystery):
    labels = [each["aria-label"] for each in mystery.all(".strip")]
    assert any("fear" in each for each in labels)
    assert not any("liking" in each for each in labels)


def test_cards_and_needs_are_folded(mystery):
    assert len(mystery.all(".needs")) == 2
    assert not any("open" in each.attributes for each in mystery.all("details"))


def test_a_short_story_has_all_its_days(feud):
    page = page_of(feud(), 31)
    assert days_of(page) == [*range(1, 33)]  # it starts at 06:00
    assert not page.all(".note")


def test_a_long_story_has_the_days_of_its_scenes(feud):
    page = page_of(feud(), 60)
    assert days_of(page) == [3, 20, 38]
    assert page.one(".note").text == "This page has 3 of the story’s 61 days."
    assert [each.text for each in page.all(".gap")] == ["Two weeks later", "Three weeks later"]
    assert [each["style"] for each in page.all(".mark")] == ["--x:50.0%", "--x:50.0%", "--x:75.0%"]
    assert len(page.one("#day-20").all(".lane")) == 3


def test_a_day_is_the_same_after_a_gap(feud):
    long, short = (page_of(feud(), days).one("#day-20") for days in (40, 21))
    assert [each.attributes for each in long.one("figure").walk()] == [
        each.attributes for each in short.one("figure").walk()
    ]
    assert long.one("table").text == short.one("table").text


def test_most_and_from_choose_the_scenes(feud):
    assert days_of(page_of(feud(), 40, most=1)) == [3]
    assert days_of(page_of(feud(), 40, start=4 * DAY)) == [20, 38]


def test_a_long_story_with_no_scenes_has_its_first_day(feud):
    page = page_of(feud(), 80, start=40 * DAY)
    assert days_of(page) == [41]
    assert "Nothing that lasts" in page.one("#synopsis").text


def test_no_time_at_all(feud):
    assert days_of(page_of(feud(), 0)) == []


def test_an_arcs_turns_lead_to_their_scenes(feud):
    page = page_of(feud(), 40)
    arc = page.one("#arcs").all("article")[0]
    assert arc.one("h3").text == "Ann and Bo"
    assert [each["aria-label"] for each in arc.all(".strip")] == [
        "Ann’s grudge toward Bo: 0 to 0.9",
        "Bo’s fondness toward Ann: 0 to 0.4",
    ]
    pins = [(each.text, each["href"]) for each in arc.one(".pins").all("a")]
    assert pins == [("1", "#scene-1"), ("2", "#scene-3")]


def test_the_map_has_each_tie_as_an_arrow_and_in_words(feud):
    figure = page_of(feud(), 40).one(".map")
    assert [each.text for each in figure.all(".person")] == ["Ann", "Bo", "Cy"]
    labels = [(each["class"], each.one("text").text) for each in figure.all(".label")]
    assert labels == [("label ill", "grudge"), *[("label good", "fondness")] * 2]
    assert all(each.text in figure.one("#ties").text for each in figure.all("title"))
    assert "left out" not in figure.text


def test_a_point_of_view_has_nothing_of_anyone_elses(feud):
    world = feud()
    page, source = page_of(world, 40, "Ann"), source_of(world, 40, "Ann").split("</style>")[1]
    assert "Bo insults Ann." in page.one("#synopsis").text
    assert 20 not in days_of(page)
    assert [word for word in ("Cy", "hermit", "secret", "fond") if word in source] == []


def test_a_description_is_given_once(feud):
    text = page_of(feud(), 4).text
    assert (text.count("A brewer."), text.count("A hermit.")) == (1, 1)


def test_names_and_texts_stay_text(feud):
    name, text = "<img src=x>&", '"><script>x</script>'
    world = feud(("  Bo:\n", f"  Bo: {{called: '{name}'}}\n"), ("Bo insults Ann.", f"'{text}'"))
    page = page_of(world, 4)
    assert not page.all("img") + page.all("script")
    for part in "#synopsis", "#arcs", "#scenes", "#days":
        assert text in page.one(part).text
    assert name in [each.text for each in page.all(".person")]


def test_a_crowded_story_is_refused_before_its_scenes_are_sought(feud, monkeypatch):
    monkeypatch.setattr(extent, "MAX_EVENTS", 50)
    monkeypatch.delattr(html, "Plot")
    with pytest.raises(UsageError, match="at most 50 events"):
        source_of(feud(), 4000)


def test_too_many_days_or_events_round_the_scenes_are_refused(feud, monkeypatch):
    monkeypatch.setattr(extent, "SHORT", HOUR / DAY)
    monkeypatch.setattr(extent, "MAX_EVENTS", 50)  # a day has 24, and its scene
    with pytest.raises(UsageError, match="at most 50 events"):
        source_of(feud(), 40)
    monkeypatch.setattr(extent, "MAX_DAYS", 2)
    with pytest.raises(UsageError, match="at most 2 days"):
        source_of(feud(), 40)
    assert days_of(page_of(feud(), 40, most=2)) == [3, 20]


@pytest.mark.parametrize("count", [2, 7, 30, 40])
def test_nothing_on_a_map_hides_anything_else(feud, count):
    luck, people = random.Random(count), [f"Person {n}" for n in range(count)]
    pairs = {tuple(luck.sample(people, 2)) for _ in range(4 * count)}
    ties = [
        Tie(*pair, "grudge" if n % 3 else "fondness", f"{pair}.", luck.random(), True, n % 3 > 0)
        for n, pair in enumerate(sorted(pairs))
    ]
    ties.sort(key=lambda tie: -tie.strength)
    drawing, left_out, in_words = relationship_map(ties, people, feud().narrator)
    boxes = [*drawing.people.values(), *(arrow.label for arrow in drawing.arrows)]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert 0.8 * min(count, 30) <= len(drawing.people) <= 30
    assert len(drawing.people) <= len(drawing.arrows) <= len(drawing.people) + 8
    drawn = [tie for tie in ties if any(tie.text in arrow.title for arrow in drawing.arrows)]
    assert left_out == len(ties) - len(drawn)
    assert {tie.text for tie in drawn} <= {text for _, said in in_words for text in said}


def test_a_tie_that_is_returned_is_one_arrow_with_two_heads(feud):
    ties = [Tie(*pair, "spouse", "", 1, False) for pair in (("Ann", "Bo"), ("Bo", "Ann"))]
    (arrow,) = relationship_map(ties, ["Ann", "Bo"], feud().narrator).drawing.arrows
    assert (arrow.kind, arrow.heads.count("Z")) == ("bond", 2)


def test_numbers_that_crowd_are_spread():
    assert spread([10, 11, 50, 99, 100]) == [10, 18, 50, 92, 100]


def test_a_line_keeps_only_its_corners():
    assert polyline([0, 25, 50, 75, 100], [0, 1, 2, 2, 2], 0, 2) == "0,100 50,0 100,0"
