import csv
import io
import json
import shlex

import pytest

from agents import loads
from agents.telling.command_lines import opening
from tests.sweep.worlds import COIN, heads


@pytest.fixture
def sweep(storyday, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(*arguments, world=COIN):
        (tmp_path / "coin.yaml").write_text(world, encoding="utf-8")
        return storyday("sweep", "coin.yaml", "--seeds", 20, "--jobs", 1, *arguments)

    return call


def test_the_report(sweep):
    done, lucky = sweep("--ask", "heads"), heads(range(20))
    assert (done.status, done.err) == (0, "")
    assert f"{5 * len(lucky)}% of seeds ({len(lucky)} of 20); with 95% confidence" in done.out
    assert f'storyday play coin.yaml --seed {lucky[0]} --at "day 1 07:00"' in done.out
    for words in "nobody did: fly", "the event: doom", "Bob never did: feast", "Story: luck", "█":
        assert words in done.out


def test_a_histogram_counts_every_seed_once(sweep):
    world = "characters: [Ann]\nactions:\n  nap:\n    goal:\n      takes: random(60, 600)\n"
    lines = sweep("--ask", "Ann.times(nap) > 0", world=world).out.splitlines()
    bins = [line.split() for line in lines if line.startswith("    day 1")]
    assert 1 < len(bins) <= 12
    assert sum(int(words[3]) for words in bins) == 20


def test_varying(sweep):
    out = sweep("--ask", "heads", "--vary", "odds = 0, 1").out
    rows = [line.split() for line in out.partition("Comes true")[2].splitlines()]
    assert (rows[2][:2], rows[3][:2]) == (["0", "0%"], ["1", "100%"])
    assert '--set "odds = 1"' in out
    assert sweep("--vary", "odds = 0", "--vary", "odds = 1").status == 2


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_any_number_of_jobs_prints_the_same(sweep, format):
    arguments = "--ask", "heads", "--format", format
    assert sweep(*arguments, "--jobs", 3) == sweep(*arguments)


def test_json(sweep):
    (case,) = json.loads(sweep("--ask", "heads", "--format", "json").out)["cases"]
    assert case["asks"][0]["count"] == case["stories"][0]["count"] == len(heads(range(20)))
    assert case["asks"][0]["when"]["median"] == 3600


def test_in_csv_text_is_never_a_formula_and_numbers_stay_numbers(sweep):
    world = COIN.replace("wait:", '"=wait, é":').replace("Bob", '"@Bob"')
    out = sweep(
        "--format", "csv", "--vary", "guests = -1, 1", "--ask", "-odds < 0", world=world
    ).out
    assert out.startswith("\ufeff")
    rows = list(csv.DictReader(io.StringIO(out[1:])))
    assert (rows[0]["value"], rows[0]["name"], rows[0]["share"]) == ("-1", "'-odds < 0", "1")
    assert ("'@Bob", "'=wait, é", "24") in [(r["who"], r["name"], r["hours"]) for r in rows]


def test_it_says_when_there_is_no_chance(storyday):
    assert "no chance in it" in storyday("sweep", "dark-tower").out
    assert "no chance in it" in storyday("sweep", "dark-tower", "--format", "json").err


def test_faults_are_reported_by_seed_and_the_rest_go_on(sweep):
    done, (first, second, *rest) = sweep("--set", "guests = 0"), heads(range(20))
    assert done.status == 1
    assert f"{len(rest) + 2} seeds that stopped on a fault" in done.out
    assert "Hours in an average run" in done.out
    assert done.err.startswith(f"coin.yaml:14:15: error: in seed {first}: division by zero")
    assert f"So too in seeds {second}, " in done.err


@pytest.mark.parametrize("format", ["text", "json", "csv"])
def test_when_every_seed_faults(sweep, format):
    done = sweep("--set", "guests = 0", "--set", "odds = 1", "--ask", "heads", "--format", format)
    assert done.status == 1
    assert "in seed 0: division by zero" in done.err


def test_a_command_survives_the_shell():
    effects = ["D'Arcy.pride = 1", 'say "$name" `is` here!']
    words = shlex.split(opening(loads(COIN), "-my world.yaml", 3, effects))
    assert words[2:] == [
        "./-my world.yaml",
        "--seed",
        "3",
        "--set",
        effects[0],
        "--set",
        effects[1],
    ]
