"""Word documents, read back as a zip of XML."""

import zipfile
from xml.etree import ElementTree

import pytest
import yaml

from agents import Simulation, UsageError, loads

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
DC = "{http://purl.org/dc/elements/1.1/}"


def world(first="day 1 09:00", second="day 2 09:00", **more):
    return {
        "title": "The Mill",
        "characters": {"Ann": {"about": "A miller."}, "Bo": None},
        "traits": {"proud": None, "sad": None},
        "actions": {"rest": {"goal": {"takes": "24 h"}}},
        "events": {
            "prize": {"at": first, "effects": "Ann becomes proud", "text": "Ann wins a prize."},
            "flood": {"at": second, "effects": "Ann becomes sad", "text": "The mill floods."},
        },
    } | more


@pytest.fixture
def run(storyday, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(data, *arguments):
        (tmp_path / "world.yaml").write_text(yaml.safe_dump(data, sort_keys=False))
        return storyday("run", "world.yaml", *arguments)

    return call


def part(name, path="x.docx"):
    with zipfile.ZipFile(path) as package:
        return ElementTree.fromstring(package.read(name))


def paragraphs(path="x.docx"):
    return [
        (each.find(f"{W}pPr/{W}pStyle").get(f"{W}val"), "".join(each.itertext()))
        for each in part("word/document.xml", path).iter(f"{W}p")
    ]


def styled(style):
    return [text for each, text in paragraphs() if each == style]


@pytest.mark.parametrize("flags", [(), ("--format", "synopsis"), ("--format", "docx")])
def test_a_synopsis_has_the_words_of_the_plain_one_under_real_headings(run, flags):
    assert run(world(), "--days", 3, "-o", "x.docx", *flags).status == 0
    assert paragraphs()[:2] == [("Title", "The Mill"), ("Subtitle", "Synopsis")]
    assert "The story" in styled("Heading1")
    assert styled("Heading2") == ["Monday, day 1", "Tuesday, day 2"]
    plain = run(world(), "--days", 3, "--format", "synopsis").out.strip().split("\n\n")
    assert [text for style, text in paragraphs() if style not in ("Subtitle", "Heading2")] == plain
    levels = {
        style.get(f"{W}styleId"): level.get(f"{W}val")
        for style in part("word/styles.xml").iter(f"{W}style")
        for level in style.iter(f"{W}outlineLvl")
    }
    assert (levels["Heading1"], levels["Heading2"]) == ("0", "1")


@pytest.mark.parametrize(
    ("data", "headings"),
    [
        (world(second="day 1 15:00"), []),
        (world(second="day 15 09:00"), ["Week 1", "Week 3"]),
        (world(second="day 15 09:00", start="25 December 1811"), ["December 1811", "January 1812"]),
        (world(second="day 15 09:00", start="2 December 1811"), []),
    ],
)
def test_the_second_level_suits_the_length_of_the_story(run, data, headings):
    assert run(data, "--days", 16, "-o", "x.docx").status == 0
    assert styled("Heading2") == headings


def test_a_chapter(run):
    flags = "--days", 2, "--format", "chapter", "--who", "Ann"
    assert run(world(), *flags, "-o", "x.docx").status == 0
    assert styled("Heading1") == ["As Ann saw it"]
    assert "Tuesday, day 2" in styled("Heading2")
    assert [text for _, text in paragraphs()] == [
        *filter(None, run(world(), *flags).out.splitlines())
    ]


def test_it_is_described_as_the_world_is(run):
    run(world(language="fr-CA", title="é" * 300), "-o", "x.docx")
    core = part("docProps/core.xml")
    assert core.findtext(f"{DC}title") == "é" * 255
    assert core.findtext(f"{DC}language") == "fr-CA"
    assert [each.get(f"{W}val") for each in part("word/styles.xml").iter(f"{W}lang")] == ["fr-CA"]
    assert "python" not in "".join(core.itertext())
    assert next(part("word/document.xml").iter(f"{W}pgSz")).get(f"{W}w") == "12240"  # Letter


def test_what_xml_cannot_hold_is_replaced():
    from agents.telling.exports.word import _text

    assert _text("a\0\x1b\ud800\uffff\n<b>&") == "a\ufffd\ufffd\ufffd\ufffd <b>&"


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (("--format", "docx"), "--output FILE.docx"),
        (("--format", "docx", "-o", "-"), "--output FILE.docx"),
        (("--format", "markdown", "-o", "x.DOCX"), "is the name of a Word document"),
        (("--format", "vault", "-o", "x.docx"), "is the name of a Word document"),
        (("--format", "chapter", "-o", "x.docx"), "--who"),
        (("--format", "docx", "-o", "world.yaml", "--force"), "name of a world"),
    ],
)
def test_what_is_refused_writes_nothing(run, tmp_path, flags, message):
    result = run(world(), *flags)
    assert result.status != 0
    assert (result.out, message in result.err) == ("", True)
    assert [each.name for each in tmp_path.iterdir()] == ["world.yaml"]


def test_an_old_one_is_replaced_only_if_that_is_asked_and_all_goes_well(run, tmp_path):
    (old := tmp_path / "x.docx").write_text("mine")
    faulty = world(facts={"n": 0})
    faulty["events"]["flood"]["effects"] = "n = 1 / n"
    assert "--force" in run(world(), "-o", old).err
    assert run(faulty, "--days", 3, "-o", old, "--force").status == 1
    assert (old.read_text(), len([*tmp_path.iterdir()])) == ("mine", 2)
    assert run(world(), "-o", old, "--force").status == 0
    assert styled("Title") == ["The Mill"]


def test_a_simulation_exports_one_even_through_a_link(tmp_path):
    simulation = Simulation(loads("title: <T> & co\ncharacters: [Ann]\nactions: {rest: }"))
    (link := tmp_path / "link.txt").symlink_to(tmp_path / "x.docx")
    with pytest.raises(UsageError, match="Word document"):
        simulation.export(link)
    simulation.export(tmp_path / "x.docx")
    assert paragraphs(link)[0] == ("Title", "<T> & co")
