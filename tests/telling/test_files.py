import os
import signal
import subprocess
import sys

import pytest

WORLD = "characters: {Ann: }\nactions: {knit: }\n"


def test_an_earlier_export_is_replaced_only_by_force(storyday, written):
    world, old = written(WORLD), written("mine", "out.md")
    refused = storyday("run", world, "--output", old)
    assert (refused.status, old.read_text()) == (2, "mine")
    assert "--force" in refused.err
    assert storyday("run", world, "--output", old, "--force").status == 0
    assert "Ann begins to knit." in old.read_text()


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("world.yaml", WORLD),
        ("half-written.YML", "title: Soon"),
        ("world.test.yaml", "world: world.yaml\ntests:"),
        ("best.take.json", "{}"),
        ("world.txt", WORLD),
        ("kit.txt", "include: [daily life]\ncharacters: [Ann]"),
        ("all-included.txt", "include: rest.yaml"),
        ("braces.md", "# Mine\n---\n{characters: [Ann], actions: [knit]}"),
        ("pasted.txt", "characters\xa0: [Ann]\n? actions\n: [knit]"),
        ("slip.txt", "include: [daily life\ncharacters: [Ann]"),
        ("tests.md", "world: world.yaml\ntests:"),
        ("take.json", '{"format": 1, "world": "world.yaml"}'),
    ],
)
def test_a_writers_file_is_never_replaced(storyday, written, name, text):
    world, target = written(WORLD), written(text, name)
    result = storyday("run", world, "--format", "csv", "--output", target, "--force")
    assert (result.status, target.read_text()) == (2, text)
    assert "a world, a story test or a take" in result.err


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
def test_nor_is_it_by_another_name(storyday, written, tmp_path, link):
    world = written(WORLD)
    getattr(tmp_path / "out.md", link)(world)
    assert storyday("run", world, "--output", tmp_path / "out.md", "--force").status == 2
    assert world.read_text() == WORLD


@pytest.mark.parametrize("ending", ["txt", "jsonl", "md", "html", "fountain", "csv", "ics"])
def test_a_failed_export_leaves_things_as_they_were(storyday, faulty, written, ending):
    old = written("mine", f"old.{ending}")
    for target in old, old.with_stem("new"):
        assert storyday("run", faulty, "--output", target, "--force").status == 1
    assert old.read_text() == "mine"
    assert set(old.parent.iterdir()) == {old, faulty}


@pytest.mark.parametrize(
    ("name", "message"),
    [("out.pdf", "cannot tell the format"), ("no/such/out.md", "cannot write")],
)
def test_a_file_that_cannot_be_written(storyday, written, tmp_path, name, message):
    result = storyday("run", written(WORLD), "--output", tmp_path / name)
    assert result.status == 2
    assert message in result.err


@pytest.mark.parametrize("ending", ["txt", "jsonl", "md", "html", "fountain", "csv", "ics"])
def test_no_export_is_taken_for_a_world(storyday, written, tmp_path, ending):
    call = "run", written(WORLD), "--output", tmp_path / f"out.{ending}", "--force"
    dated = ("--date", "2031-03-17") if ending == "ics" else ()
    assert [storyday(*call, *dated).status for _ in range(2)] == [0, 0]


def test_force_does_not_replace_a_read_only_file(storyday, written):
    old = written("mine", "out.md")
    old.chmod(0o444)
    result = storyday("run", written(WORLD), "--output", old, "--force")
    assert (result.status, old.read_text()) == (2, "mine")
    assert "read-only" in result.err


STOPPED_WHILE_WRITING = """
import os, signal, sys
from agents.cli import main
signal.signal(signal.{name}, signal.SIG_DFL)
os.fsync = lambda _: signal.raise_signal(signal.{name})
main()
"""


@pytest.mark.skipif(os.name == "nt", reason="Windows gives no warning")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_no_draft(written, name):
    world, old = written(WORLD), written("mine", "out.md")
    program = STOPPED_WHILE_WRITING.format(name=name)
    call = [sys.executable, "-c", program, "run", world, "--output", old, "--force"]
    assert subprocess.run(call, check=False).returncode == -getattr(signal, name)
    assert (old.read_text(), set(old.parent.iterdir())) == ("mine", {old, world})


@pytest.mark.parametrize("command", [["run"], ["whereabouts"], ["state"], ["why", "Анна"]])
def test_redirected_output_is_utf_8(written, command):
    world = written(WORLD.replace("Ann", "Анна"))
    call = [sys.executable, "-m", "agents", command[0], world, *command[1:]]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "Анна" in subprocess.check_output(call, env=settings).decode()
