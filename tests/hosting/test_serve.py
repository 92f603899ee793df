"""The protocol of `storyday serve`, and the examples."""

import json
import runpy
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from agents import Simulation, load, loads
from agents.hosting.serving import Session

EXAMPLES = Path(__file__).parents[2] / "examples"
WORLD = EXAMPLES / "allotment.yaml"


def test_the_protocol_through_a_real_pipe():
    command = [sys.executable, "-m", "agents", "serve", WORLD, "--as", "wren"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def send(**request):
            server.stdin.write(json.dumps(request).encode() + b"\r\n\n")
            server.stdin.flush()
            return json.loads(server.stdout.readline())

        first = send(do="advance", seconds=60)
        assert (first["t"], first["question"]["options"][0]["action"]) == (0, "pick beans")
        save = send(do="save")["save"]
        picked = send(do="answer", option=0)
        assert picked["events"][0]["ends_t"] == 3600
        assert picked["question"]["asker"] == "Mr Pask"
        assert send(do="answer", accept=False)["events"][0]["event"] == "refused"
        assert "error" not in send(do="apply", effect=["coins = 5"], who="Wren")
        assert send(do="advance", seconds=60)["t"] == 60
        assert send(do="state")["characters"]["Wren"]["stats"]["coins"] == 5
        assert send(do="why", who="Wren")["played"]
        assert send(do="restore", save=save) == first | {"warnings": []}
        server.stdin.close()
    assert server.returncode == 0


@pytest.mark.parametrize(
    "line",
    [
        *(b"{", b"[]", b"\xff", b"{}", b'{"do": []}', b'{"do": "reply"}', b"[" * 100_000),
        *(b'{"do": "advance"}', b'{"do": "advance", "seconds": "1"}', b'{"do": "save", "x": 1}'),
        *(b'{"do": "advance", "seconds": NaN}', b'{"do": "advance", "seconds": true}'),
        *(b'{"do": "answer", "option": 9}', b'{"do": "answer", "accept": true}'),
        *(b'{"do": "why", "who": "Zed"}', b'{"do": "restore", "save": "{}"}'),
        *(b'{"do": "apply", "effect": ["Wren.coins = 1", "x"]}', b'{"do": "apply", "effect": [1]}'),
        b'{"do": "restore", "save": "", "renamed": {"a": 1}}',
    ],
    ids=lambda line: repr(line[:50]),
)
def test_a_bad_line_gets_an_error_and_changes_nothing(line):
    session = Session(world := load(WORLD), sim := Simulation(world, players="Wren"))
    sim.run()
    before = sim.save()
    assert session.reply(line)["error"]
    assert session.reply('{"do": "save"}') == {"save": before}


def test_a_fault_comes_with_what_happened_before_it():
    world = loads("{facts: {x: 0}, characters: Ann, actions: {a: {goal: {effects: x = 1 / x}}}}")
    reply = Session(world, Simulation(world)).reply('{"do": "advance", "days": 1}')
    assert "division by zero" in reply["error"]
    assert [event["event"] for event in reply["events"]] == ["start"]


def test_the_text_game_can_be_saved_loaded_and_won(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    typed = iter(["load", "9", "why", "save", "doze", "load", "0", "yes", *[""] * 200])
    monkeypatch.setattr("builtins.input", lambda _: next(typed))
    runpy.run_path(str(EXAMPLES / "allotment.py"), run_name="__main__")
    told = capsys.readouterr().out
    assert "9 is not one of Wren’s options" in told and "Wren would choose" in told
    assert told.count("day 1 08:00  What will Wren do?") == 7  # five asks, the table, and the load
    assert told.endswith("and you are rich.\n")


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_client_in_javascript():
    command = ["node", EXAMPLES / "client.mjs", sys.executable, "-m", "agents"]
    told = subprocess.run(command, capture_output=True, text=True, check=True, timeout=60).stdout
    assert told.endswith("Wren has 6 coins.\n")  # the second sale begins at 12:00


def test_a_restored_story_has_its_own_settings_and_no_others():
    world = loads("characters: [Ann]\nactions: {nap: {base: 1}, jog: {base: 2}}")
    session = Session(world, Simulation(world, setup=["nap.base = 3"]))
    session.reply(json.dumps({"do": "restore", "save": Simulation(world).save()}))
    assert session.reply('{"do": "advance", "seconds": 1}')["events"][0]["action"] == "jog"


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('{"do": "advance", "until": 1798748979175}', "must be from 0 to 3,153,600,000, not 179"),
        ('{"do": "state", "at": 1e15}', "must be from 0 to 3,153,600,000"),
        ('{"do": "why", "who": "Wren", "at": -1}', "-1 is before the story starts"),
        ('{"do": "advance", "days": 1' + "0" * 99 + "}", "not a number of over 20 digits"),
        ('{"do": "advance", "days": ' + "9" * 5000 + "}", "is too large"),
        ('{"do": "advance", "seconds": 1e999}', "the number 1e999 is too large"),
        ('{"do": "advance", "seconds": -Infinity}', "-Infinity is not a number"),
        ('{"do": "advance", "seconds": "1"}', '`seconds` must be a number, not "1"'),
        ('{"do": "advance", "until": 1.5}', "or a whole number of seconds, not 1.5"),
        ('{"do": "advance", "day": 1}', "`advance` has no key `day`"),
        ('{"do": "why", "who": null}', "`why` needs `who`"),
        ('{"do": "answer", "accept": 1}', "`accept` must be true or false, not 1"),
        ('{"do": "answer", "accept": true}', "a choice is answered with `option`"),
    ],
    ids=lambda each: each[:40],
)
def test_an_error_is_in_the_terms_of_the_protocol(line, error):
    session = Session(world := load(WORLD), sim := Simulation(world, players="Wren"))
    sim.run()
    assert error in session.reply(line)["error"]


def test_a_whole_number_may_have_a_point():
    session = Session(world := load(WORLD), Simulation(world))
    assert session.reply('{"do": "advance", "until": 60.0, "days": null}')["t"] == 60


def test_the_servers_player_and_its_keep_outlast_a_restore():
    session = Session(world := load(WORLD), Simulation(world, players="Wren", keep="1 h"))
    session.reply(json.dumps({"do": "restore", "save": Simulation(world).save()}))
    assert session.reply('{"do": "advance", "days": 1}')["question"]["who"] == "Wren"
    assert json.loads(session.reply('{"do": "save"}')["save"])["keep"] == 3600
