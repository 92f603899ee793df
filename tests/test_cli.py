"""What every command shares: exit statuses, streams, and light imports."""

import io
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout

import pytest

import agents
from agents.telling.command_lines import command_line

posix = pytest.mark.skipif(os.name != "posix", reason="needs signals, terminals and sh")


def python(*arguments, **environment):
    command = [sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, env=os.environ | environment, check=False)


def test_a_missing_file_is_met_with_the_nearest_world(storyday):
    result = storyday("run", "dark-towr")
    assert (result.status, result.out) == (1, "")
    assert "no such file" in result.err and "`dark-tower`" in result.err


@pytest.mark.parametrize(
    "call",
    [
        ("runn", "dark-tower"),
        ("run", "dark-tower", "--days", "-1"),
        ("run", "dark-tower", "--days", "nan"),
        ("run", "dark-tower", "--set", "Morvath.hungr = 1"),
        ("why", "dark-tower", "Morvat"),
        ("why", "dark-tower", "Snik", "--channel", "voice"),
        ("state", "dark-tower", "--at", "teatime"),
    ],
)
def test_a_wrong_call_exits_with_2(storyday, call):
    result = storyday(*call)
    assert (result.status, result.out) == (2, "")
    assert result.err


def test_state_as_json(storyday):
    arguments = "--at", "08:10", "--set", "Snik.grudge(Morvath) = 1", "--format", "json"
    state = json.loads(storyday("state", "dark-tower", *arguments).out)
    morvath = state["characters"]["Morvath"]
    assert (state["t"], morvath["place"], morvath["doing"]) == (7800, "kitchen", "eat")
    assert morvath["motives"]["hunger"] == pytest.approx(0.3 + 0.06 * 130 / 60)
    assert state["characters"]["Snik"]["relations"] == {"grudge": {"Morvath": 1}}


def test_a_plain_run_imports_nothing_heavy():
    imports = python("-X", "importtime", "-m", "agents", "run", "dark-tower").stderr.decode()
    modules = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "agents.history.run" in modules
    assert not modules & {"textual", "sympy", "jinja2", "icalendar", "docx", "pydantic"}


def test_a_terminal_that_has_only_ascii_gets_plainer_signs(storyday, monkeypatch):
    terminal = io.TextIOWrapper(io.BytesIO(), "ascii")
    monkeypatch.setattr(terminal, "isatty", lambda: True)
    monkeypatch.setenv("NO_COLOR", "1")
    with redirect_stdout(terminal):
        storyday("why", "dark-tower", "Morvath")
    assert b"boredom 0.1 x 1 = 0.1" in terminal.buffer.getvalue()


def test_a_reader_who_stops_early_is_no_error():
    command = [sys.executable, "-m", "agents", "run", "dark-tower", "--days", "900"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("call", [("test", "dead.test.yaml"), ("check", "dead.yaml", "--strict")])
def test_a_failure_is_one_even_if_nobody_reads_of_it(tmp_path, call):
    (tmp_path / "dead.yaml").write_text("characters: [A]\nactions: {a: {means: no}}")
    (tmp_path / "dead.test.yaml").write_text("world: dead.yaml\ntests: {x: {chooses: a}}")
    reading, writing = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "agents", *call]
    status = subprocess.call(command, stdout=writing, stderr=writing, cwd=tmp_path)
    os.close(writing)
    assert status == 1


@posix
def test_a_closed_standard_output_is_one_that_nobody_reads():
    command = ["sh", "-c", '"$0" -m agents run smallest >&-', sys.executable]
    done = subprocess.run(command, capture_output=True, check=False)
    assert (done.returncode, done.stderr) == (0, b"")


@posix
@pytest.mark.parametrize("module", ["yaml", "agents.cli.run"])
def test_ctrl_c_during_start_up_is_quiet(module):
    program = f"""if True:
        import signal, sys
        signal.signal(signal.SIGINT, signal.default_int_handler)
        class Finder:
            def find_spec(name, *_):
                if name == {module!r}:
                    signal.raise_signal(signal.SIGINT)
        sys.meta_path.insert(0, Finder)
        from agents.cli import main
        main()"""
    done = python("-c", program, "run", "smallest")
    assert (done.returncode, done.stdout, done.stderr) == (130, b"", b"")


@posix
def test_a_slow_command_shows_progress_on_a_terminal_and_then_erases_it(tmp_path):
    (tmp_path / "w.yaml").write_text("characters: [Ann]\nactions: {a: {goal: {takes: 0}}}")
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "agents", "state", tmp_path / "w.yaml", "--at", "day 900"],
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        first = os.read(screen, 1000)
        process.send_signal(signal.SIGINT)
    os.write(terminal, b"\n")
    with os.fdopen(screen, "rb") as rest:
        *_, last, _ = rest.readline().removesuffix(b"\r\n").split(b"\r")
    os.close(terminal)
    assert first.startswith(b"\rWorking for ")
    assert b", and at day " in first
    assert (process.returncode, set(last)) == (130, {ord(" ")})


def test_a_graph_is_utf_8_whatever_the_console(tmp_path):
    (tmp_path / "w.yaml").write_text("characters: [A]\nactions: {café: {base: 1}}", "utf-8")
    call = "-m", "agents", "show", tmp_path / "w.yaml", "--format", "dot"
    assert "café".encode() in python(*call, PYTHONIOENCODING="cp1252").stdout


def test_test_expands_a_pattern_that_the_shell_did_not(storyday, tmp_path):
    for name in "a", "b", "c[1]":
        (tmp_path / f"{name}.test.yaml").write_text("world: smallest\ntests: {x: {can: nap}}")
    assert storyday("test", tmp_path / "?.test.yaml").out.endswith("2 passed.\n")
    assert storyday("test", tmp_path / "c[1].test.yaml").out.endswith("1 passed.\n")
    assert "no such file" in storyday("test", tmp_path / "z*.test.yaml").err


def test_a_saved_schema_replaces_only_a_schema_and_only_if_asked(storyday, tmp_path):
    file, world = tmp_path / "s.json", tmp_path / "w.yaml"
    world.write_text("characters: [Ann]")
    assert storyday("schema", "--output", file).status == 0
    assert file.read_text("utf-8") == storyday("schema").out
    assert storyday("schema", "--output", file).status == 2
    assert storyday("schema", "--output", file, "--force").status == 0
    assert storyday("schema", "--output", world, "--force").status == 2
    assert world.read_text() == "characters: [Ann]"


def test_a_command_to_paste_on_windows_has_only_double_quotes():
    words = r"acts\two.yaml", "D'Arcy", "gold>1", "say Hi!", 'say "no"', "my dir\\"
    pasted = r'''storyday acts\two.yaml "D'Arcy" "gold>1" "say Hi!" "say ""no""" "my dir\\"'''
    assert command_line(*words, windows=True) == pasted


def test_the_tools_are_there_under_their_public_names():
    world = agents.load("smallest")
    assert agents.check(world) == []
    assert agents.sweep(world, seeds=2, ask="Biscuit.times(eat) > 0").cases[0].asks[0].share == 1
    answer = agents.Simulation(world).why_not("Biscuit", "nap", at="08:00")
    assert (answer.outcome, answer.gap) == ("lost", pytest.approx(0.02))  # 0.4 + 2 × 0.06 − 0.5
