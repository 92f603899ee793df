"""The real command, on a pseudo-terminal."""

import os
import select
import signal
import sys
import time
from pathlib import Path

import pytest

from agents.tui import recovery

pty = pytest.importorskip("pty")

#: In naps, since Python sleeps through a signal that comes just as it lies down.
EDITOR = "import time; print('editing', flush=True); [time.sleep(0.1) for _ in range(600)]"
#: An export that is still being written when the signal comes.
PROGRAM = """
import glob, os, time
from agents.cli import main
fsync = os.fsync
def slow(fd):
    if not glob.glob(".*.draft"):
        return fsync(fd)  # the copy of a take, which is kept elsewhere
    os.fsync = fsync
    os.write(1, b"writing")
    time.sleep(60)
os.fsync = slow if os.environ["SLOW"] else fsync
main(["inn.yaml"])
"""


class Terminal:
    def __init__(self, slow="", restore=False):
        settings = {"TERM": "xterm", "VISUAL": f'"{sys.executable}" -c "{EDITOR}"', "SLOW": slow}
        self.pid, self.fd = pty.fork()
        if not self.pid:
            # A shell starts a background job with SIGINT ignored, as nohup does SIGHUP.
            for number in signal.SIGINT, signal.SIGHUP:
                signal.signal(number, signal.SIG_DFL)
            os.execve(sys.executable, [sys.executable, "-c", PROGRAM], os.environ | settings)
        if restore:
            self.type("", "Restore unsaved")
            self.type("r", "Restored")
        else:
            self.type("", "chose")
            self.type("wAnn.hunger = 1\r", "They part")

    def type(self, keys, answer):
        os.write(self.fd, keys.encode())
        seen, deadline = b"", time.monotonic() + 60
        while answer.encode() not in seen:
            assert time.monotonic() < deadline, seen[-500:]
            seen += os.read(self.fd, 1 << 16) if select.select([self.fd], [], [], 1)[0] else b""

    def status(self):
        return os.waitstatus_to_exitcode(os.waitpid(self.pid, 0)[1])


def kept():
    return [change.effect for take in recovery.kept().values() for change in take.changes]


def test_ctrl_c_stops_only_the_editor_and_closing_the_terminal_keeps_the_take(inn):
    terminal = Terminal()
    terminal.type("e", "editing")
    terminal.type("\x03", "chose")
    terminal.type("\x03", "Not saved: take 2.")
    os.close(terminal.fd)
    assert terminal.status() != 0
    assert kept() == ["Ann.hunger = 1"]


def test_sigterm_in_an_export_keeps_the_take_and_leaves_no_draft(inn):
    terminal = Terminal(slow="yes")
    terminal.type("x\r", "writing")
    assert list(Path().glob(".*.draft"))
    os.kill(terminal.pid, signal.SIGTERM)
    terminal.type("", "Unsaved takes were kept")
    assert terminal.status() == 128 + signal.SIGTERM
    os.close(terminal.fd)
    assert kept() == ["Ann.hunger = 1"]
    assert sorted(path.name for path in Path().iterdir() if path.is_file()) == ["inn.yaml"]


def test_a_take_outlives_two_desks_that_are_killed_with_no_warning(inn):
    for restore in False, True:
        terminal = Terminal(restore=restore)
        assert kept() == []  # the desk that has it is open
        os.kill(terminal.pid, signal.SIGKILL)
        assert terminal.status() == -signal.SIGKILL
        os.close(terminal.fd)
        assert kept() == ["Ann.hunger = 1"]
