"""Each runs pytest in a process of its own, as another project would."""

import os
import subprocess
import sys

OURS = "world: inn.yaml\ntests:\n  waits: {who: Ann, chooses: wait}\n  eats: {who: Ann, can: eat}\n"


def run_pytest():
    command = [sys.executable, "-m", "pytest", "-q", "-rA", "-p", "pytest_storyday"]
    env = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONUTF8": "1", "COLUMNS": "200"}
    return subprocess.run(command, env=env, capture_output=True, encoding="utf-8").stdout


def test_each_story_test_is_an_item_and_a_faulty_file_is_one(folder):
    (folder / "a.test.yaml").write_text(OURS)
    (folder / "inn.test.yaml").write_text(OURS.replace("world:", "wrold:"))
    out = run_pytest()
    assert "PASSED a.test.yaml::waits" in out
    assert "FAILED a.test.yaml::eats" in out
    assert "Ann chose: wait" in out
    assert "Did you mean `world`?" in out
    assert "2 failed, 1 passed" in out


def test_another_tools_files_are_left_alone_and_nothing_is_imported(folder):
    (folder / "alerts.test.yaml").write_text("rule_files: [a.yml]\ntests:\n  - {world: 1}\n")
    (folder / "test_it.py").write_text(
        "import sys\ndef test_it(): assert not {'agents', 'yaml', 'lark'} & set(sys.modules)"
    )
    assert run_pytest().splitlines()[-1].startswith("1 passed")


def test_another_package_called_agents_does_not_stop_the_other_tests(folder):
    (folder / "agents").mkdir()
    (folder / "agents/__init__.py").write_text("THEIRS = True")
    (folder / "test_it.py").write_text("import agents\ndef test_it(): assert agents.THEIRS")
    (folder / "a.test.yaml").write_text(OURS)
    out = run_pytest()
    assert "Another package called `agents`" in out
    assert "1 failed, 1 passed" in out
