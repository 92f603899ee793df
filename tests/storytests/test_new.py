import json

import jsonschema
import pytest
import yaml


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", ["light.yaml", "light", "deep/er/light.yml", "a #1: café"])
def test_the_world_runs_and_its_tests_pass(storyday, folder, name):
    assert storyday("new", name).status == 0
    assert "Maren" in storyday("run", name).out
    assert storyday("test", name).out.endswith("3 passed.\n")


def test_it_has_nothing_to_warn_of(storyday, folder):
    storyday("new", "light")
    assert storyday("check", "light", "--strict", "--days", 7).status == 0


def test_a_start_from_kits_passes_its_tests_and_has_nothing_to_warn_of(storyday, folder):
    assert "--kits" in storyday("new", "light").out
    assert storyday("new", "four", "--kits").status == 0
    assert storyday("test", "four").out.endswith("3 passed.\n")
    assert storyday("check", "four", "--strict", "--days", 7).status == 0


def test_the_things_that_it_says_to_try_work(storyday, folder):
    storyday("new", "four", "--kits")
    path = folder / "four.yaml"
    text, comment, rest = path.read_text().partition("# Things to try")
    path.write_text(text + comment + rest.replace("\n#", "\n"))
    diary = storyday("run", "four", "--days", 3).out
    assert "goes fishing" in diary
    assert "key to the cellar" in diary


def test_its_first_line_names_a_schema_that_it_meets(storyday, folder):
    storyday("new", "light")
    text = (folder / "light.yaml").read_text()
    comment, _, file = text.splitlines()[0].partition("=")
    assert comment == "# yaml-language-server: $schema"
    jsonschema.validate(yaml.safe_load(text), json.loads((folder / file).read_text()))


@pytest.mark.parametrize("there", ["light.yaml", "light.test.yaml", "light.test.yml", "light"])
def test_nothing_is_written_if_either_file_exists(storyday, folder, there):
    (folder / there).write_text("a year's work")
    before, done = contents(folder), storyday("new", "light")
    assert (done.status, contents(folder)) == (2, before)
    assert f"{there} already exists" in done.err


def test_a_second_world_shares_the_schema(storyday, folder):
    (folder / "storyday.schema.json").write_text("{}")
    assert storyday("new", "light").status == 0
    assert (folder / "storyday.schema.json").read_text() == "{}"


@pytest.mark.parametrize("name", [".", "", "new/", "a.test.yaml", "inn.yaml/a", "x" * 249])
def test_a_name_that_will_not_do_leaves_nothing_behind(storyday, folder, name):
    before = contents(folder)
    assert (storyday("new", name).status, contents(folder)) == (2, before)


def test_it_lists_what_it_wrote_in_json(storyday, folder):
    files = json.loads(storyday("new", "light", "--format", "json").out)["files"]
    assert files == ["light.yaml", "light.test.yaml", "storyday.schema.json"]
    assert set(files) <= set(contents(folder))
