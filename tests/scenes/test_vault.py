"""The vault: what it says, that its links hold, and that the writer's notes are safe."""

import errno
import json
import os
import re
import signal
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
import yaml
from hypothesis import example, given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from agents import Simulation, UsageError, loads
from agents.telling.exports.vault.folder import MANIFEST, update
from agents.telling.exports.vault.markup import Namer, Note, text

MILL = """
title: The Mill
places: {mill: {about: Damp.}, cellar: {about: Full of bones.}}
paths: {mill: {cellar: 5 min}}
traits: {proud: , sad: , sly: }
relations: {fondness: {start: 0, range: -1..1}}
characters:
  Ann: {place: mill, about: A miller.}
  Bo: {place: mill, about: A spy., traits: [sly]}
  Cy: {place: cellar}
actions:
  rest: {goal: {takes: 1 h}}
  boast:
    who: Ann
    hours: 09:00..10:00
    once: yes
    base: 1
    goal: {takes: 10 min, effects: [me becomes proud, fondness(Bo) = 0.9], text: Ann boasts.}
  sulk:
    who: Bo
    means: Ann is proud
    hours: 15:00..16:00
    once: yes
    base: 1
    goal: {takes: 10 min, effects: [me becomes sad, fondness(Ann) = -0.9], text: Bo sulks.}
  dig:
    who: Cy
    hours: 20:00..21:00
    once: yes
    base: 1
    goal: {takes: 10 min, effects: me becomes sad, text: Cy buries the body.}
"""
BOAST, SULK, DIG = (
    f"Scenes/Day 1 {each}.md" for each in ("09.00 Ann boast", "15.00 Bo sulk", "20.00 Cy dig")
)
LINK = re.compile(r"(?<!\\)\[\[([^|\]]+)\|[^|\]]+\]\]")


@pytest.fixture
def vault(tmp_path):
    return tmp_path / "bible"


@pytest.fixture
def export(storyday, tmp_path, vault):
    def call(*flags, world=MILL):
        (path := tmp_path / "world.yaml").write_text(world, "utf-8")
        return storyday("run", path, "--format", "vault", "--output", vault, *flags)

    return call


def everything(folder):
    """With None for a folder."""
    return {
        each.relative_to(folder).as_posix(): each.read_text("utf-8") if each.is_file() else None
        for each in folder.rglob("*")
    }


def notes(folder):
    return {name: words for name, words in everything(folder).items() if words and name != MANIFEST}


def broken_links(folder):
    return [
        (name, target)
        for name, words in notes(folder).items()
        for target in LINK.findall(words)
        if not any((folder / name).parent.joinpath(target + e).is_file() for e in (".md", ""))
    ]


# What it says


def test_a_note_for_each_character_place_and_scene(export, vault):
    assert export().status == 0
    found = notes(vault)
    assert set(found) == {
        *("The Mill.md", "Relationships.canvas", BOAST, SULK, DIG),
        *(f"Characters/{name}.md" for name in ("Ann", "Bo", "Cy")),
        *("Places/Mill.md", "Places/Cellar.md"),
    }
    assert broken_links(vault) == []
    assert "Ann boasts." in found["The Mill.md"]
    for words in "A spy.", "At first: sly", "Bo sulks.", "[[../Characters/Ann|Ann]]: Bo is":
        assert words in found["Characters/Bo.md"]
    assert "Damp." in found["Places/Mill.md"]
    assert LINK.findall(found["Places/Cellar.md"]) == ["../The Mill", f"../{DIG[:-3]}"]
    properties = yaml.safe_load(found[SULK].split("---\n")[1])
    assert (properties["scene"], properties["day"], properties["time"]) == (2, 1, "15:00")
    assert properties["place"] == "[[../Places/Mill|Mill]]"
    assert LINK.findall(" ".join(properties["follows"])) == [f"../{BOAST[:-3]}"]
    assert f"## Leads to\n\n- [[../{SULK[:-3]}|" in found[BOAST]


def test_the_canvas_has_who_feels_what(export, vault):
    export()
    canvas = json.loads(notes(vault)["Relationships.canvas"])
    names = {node["id"]: LINK.findall(node["text"])[0][13:] for node in canvas["nodes"]}
    assert {type(n[key]) for n in canvas["nodes"] for key in ("x", "y", "width", "height")} == {int}
    assert sorted(
        (names[e["fromNode"]], names[e["toNode"]], e["label"], e["color"]) for e in canvas["edges"]
    ) == [("Ann", "Bo", "fondness", "4"), ("Bo", "Ann", "low fondness", "1")]


def test_a_feeling_that_is_returned_is_one_line_with_two_heads(export, vault):
    export(world=MILL.replace("-0.9", "0.9"))
    (edge,) = json.loads(notes(vault)["Relationships.canvas"])["edges"]
    assert edge["fromEnd"] == "arrow"


def test_a_point_of_view_gives_nothing_away(export, vault):
    export()
    assert export("--who", "Ann").status == 0
    whole = str(everything(vault))
    assert "A miller." in whole
    assert re.findall(r"(?i)\b(Cy|cellar|bones|body|spy|sly|damp|low fondness)\b", whole) == []
    assert broken_links(vault) == []


def test_a_bare_square_of_a_map_has_no_note(export, vault):
    world = "places: {inn: }\nmap: {key: {I: inn, '.': road}, rows: ['I..']}\n"
    assert export(world=world + "characters: [Ann]\nactions: {rest: }").status == 0
    assert [each.name for each in (vault / "Places").iterdir()] == ["Inn.md"]


# Text stays text


def test_awkward_names_and_words_break_nothing(export, vault):
    world = MILL.replace("The Mill", '"../../[[x]] #y\'s"').replace("A spy.", '"![[Ann]] <b> #tag"')
    world = world.replace("Ann: {", "Ann: {called: Con, ").replace("Bo: {", "Bo: {called: CON, ")
    world = world.replace("mill: {about", "mill: {called: Con, about")
    phrases = "phrases: {places heading: characters, scenes heading: '..'}"
    assert export(world=world + phrases).status == 0
    assert {"x y's.md", "Characters/Con_.md", "Characters/CON_ (2).md"} < set(notes(vault))
    assert {"Characters (2)/Con_.md", "_/Day 1 09.00 Con boast.md"} < set(notes(vault))
    assert r"!\[\[Ann\]\] \<b\> \#tag" in notes(vault)["Characters/CON_ (2).md"]
    assert broken_links(vault) == []


@pytest.mark.parametrize(
    ("names", "files"),
    [
        (["../a/b\\c", ".hidden", "Ann.md", "St. John."], ["a b c", "hidden", "Ann md", "St John"]),
        (["a#b|c^d[e]f:g%%h", "...", "\0\u202e"], ["a b c d e f g h", "_", "\ufffd"]),
        (["nul", "COM1.5", "Connie"], ["nul_", "COM1_.5", "Connie"]),
        (["Zoë", "zoe\u0308", "Zoë (2)"], ["Zoë", "zoë (2)", "Zoë (2) (2)"]),
        (["灯" * 200, "灯" * 201], ["灯" * 33, "灯" * 33 + " (2)"]),
    ],
)
def test_names_of_files(names, files):
    assert [*map(Namer().name, names)] == files


AWKWARD = st.text("ab1 .)-+=:/\\#[]|^%<>!*_`~$&@\n\té\u0301", max_size=12)


@given(AWKWARD)
def test_any_name_makes_a_file_and_a_link(name):
    file = Namer().name(name)
    assert re.fullmatch(r'(?![. ])[^\\/:*?"<>|#^\[\]%]+(?<![. ])', file)
    assert unicodedata.is_normalized("NFC", file)
    note = Note(f"People/{file}.md", name)
    assert LINK.fullmatch(note.link(note))[1] == f"../People/{file}"


@given(AWKWARD)
@example("---")
@example("1. a")
@example(":: %%% \\% \\:/")
def test_any_text_reads_back_as_itself(words):
    tokens = MarkdownIt().parse(text(words))
    assert [each.type for each in tokens] in ([], ["paragraph_open", "inline", "paragraph_close"])
    read = [child for each in tokens for child in each.children or ()]
    assert {each.type for each in read} <= {"text"}
    assert "".join(each.content for each in read).split() == words.split()


def test_nor_does_obsidian_find_anything_in_it():
    assert text("http://a www.b c@d e:: f <% %%") == r"http\://a www\.b c\@d e\:: f \<\% \%\%"


# Exporting again


def test_untouched_notes_are_updated_or_removed(export, vault, tmp_path):
    export()
    assert export("--to", "day 1 12:00").err == f"Wrote {vault}.\n"
    again = everything(vault)
    vault.rename(tmp_path / "old")
    export("--to", "day 1 12:00")
    assert again == everything(vault)
    assert BOAST in again
    assert SULK not in again


def test_the_writers_notes_are_left_even_with_force_and_their_links_hold(export, vault):
    (vault / "Characters").mkdir(parents=True)
    (vault / "Characters/Ann.md").write_text("Mine.")
    export()
    (vault / "Characters/Bo.md").write_text(edited := notes(vault)["Characters/Bo.md"] + "More.")
    for _ in range(2):
        result = export("--to", "day 1 08:00", "--force")
        found = notes(vault)
        assert (found["Characters/Ann.md"], found["Characters/Bo.md"]) == ("Mine.", edited)
        assert [name for name in (BOAST, SULK, DIG) if name in found] == [BOAST, SULK]
        assert broken_links(vault) == []
        assert "Ann.md alone: it is your own." in result.err
        assert "Bo.md alone: you have edited it." in result.err
        assert "sulk.md alone: it is no longer in the story" in result.err
    (vault / "Characters/Bo.md").unlink()
    export("--to", "day 1 08:00")
    assert not (vault / "Scenes").exists()


@pytest.mark.parametrize(
    "link", ["[[old note#Top|x]]", "[x](bible/Old%20note.md)", '"file":"bible/Old note.md"']
)
def test_a_link_from_elsewhere_in_the_writers_vault_keeps_a_note(tmp_path, vault, link):
    (tmp_path / ".obsidian").mkdir()
    (tmp_path / "Draft.md").write_text(link)
    update(vault, {"Old note.md": "[[./B|B]]", "B.md": "b", "C.md": "c"})
    assert [*update(vault, {})] == [vault / "B.md", vault / "Old note.md"]
    assert set(notes(vault)) == {"B.md", "Old note.md"}


def test_a_name_that_differs_in_case_or_form_is_the_same_note(vault):
    update(vault, {"people/zoe\u0308.md": "old"})
    update(vault, {"People/Zoë.md": "new"})
    assert [*notes(vault).values()] == ["new"]


def test_a_simulation_says_what_it_left(vault):
    simulation = Simulation(loads(MILL))
    assert simulation.export(vault, "vault") == []
    (vault / "The Mill.md").write_text("Mine.")
    assert simulation.export(vault, "vault", overwrite=True) == [vault / "The Mill.md"]


# Nothing outside the folder, and nothing by halves


def test_no_link_on_the_disk_and_no_manifest_leads_out_of_the_folder(tmp_path, vault):
    update(outside := tmp_path / "outside", {"A.md": "a"})
    before, digest = everything(outside), json.loads((outside / MANIFEST).read_text())["notes"]
    vault.mkdir()
    (vault / "A.md").symlink_to(outside / "A.md")
    (vault / "Way").symlink_to(outside)
    names = "A.md", "Way/A.md", "../outside/A.md", str(outside / "A.md"), "\0"
    manifest = {"format": 1, "notes": dict.fromkeys(names, digest["A.md"])}
    (vault / MANIFEST).write_text(json.dumps(manifest))
    assert [*update(vault, {"A.md": "new"})] == [vault / "A.md"]
    with pytest.raises(UsageError, match="not an ordinary folder"):
        update(vault, {"Way/B.md": "b"})
    assert everything(outside) == before


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space"), KeyboardInterrupt()])
@pytest.mark.parametrize(("owner", "call", "calls"), [(os, "fsync", 7), (Path, "replace", 3)])
def test_a_failure_at_any_step_changes_nothing(vault, monkeypatch, failure, owner, call, calls):
    update(vault, {"A/changed.md": "old", "A/removed.md": "old"})
    before, real, left = everything(vault), getattr(owner, call), [0]

    def failing(*arguments):
        real(*arguments)
        left[0] -= 1
        if left[0] == 0:
            raise failure

    monkeypatch.setattr(owner, call, failing)
    for step in range(1, calls):
        left[0] = step
        with pytest.raises((UsageError, KeyboardInterrupt)):
            update(vault, {"A/changed.md": "new", "B/added.md": "new"})
        assert everything(vault) == before


def test_being_told_to_stop_half_way_changes_nothing(vault):
    update(vault, {"A.md": "old", "B.md": "old"})
    before = everything(vault)
    script = """if True:
        import pathlib, signal, sys
        from agents.telling.exports.vault.folder import update
        real = pathlib.Path.replace
        pathlib.Path.replace = lambda *paths: (real(*paths), signal.raise_signal(signal.SIGTERM))
        update(pathlib.Path(sys.argv[1]), {"A.md": "new", "B.md": "new"})
    """
    assert subprocess.run([sys.executable, "-c", script, vault]).returncode == -signal.SIGTERM
    assert everything(vault) == before


def test_a_note_that_is_saved_meanwhile_is_kept(vault, monkeypatch):
    update(vault, {"A.md": "old", "B.md": "old"})
    monkeypatch.setattr(os, "fsync", lambda _: (vault / "B.md").write_text("mine"))
    with pytest.raises(UsageError, match="has just been changed"):
        update(vault, {"A.md": "new", "B.md": "new"})
    assert notes(vault) == {"A.md": "old", "B.md": "mine"}


def test_a_read_only_note_stops_it_all(export, vault):
    export()
    before = everything(vault)
    (vault / DIG).chmod(0o444)
    assert "is read-only" in export("--to", "day 1 12:00").err
    assert everything(vault) == before


def test_a_fault_leaves_no_folder(export, vault):
    world = MILL + "facts: {n: 0}\nevents: {slip: {at: '18:00', effects: n = 1 / n}}"
    assert (export(world=world).status, vault.exists()) == (1, False)


def test_what_is_refused(storyday, export, vault):
    assert "--output FOLDER" in storyday("run", "mystery", "--format", "vault").err
    vault.write_text("mine")
    assert "is not a folder" in export("--force").err
    vault.unlink()
    vault.mkdir()
    (vault / MANIFEST).write_text("<<<<<<<")
    assert "Delete it and export again" in export().err
