"""The shipped `saltmarsh`, and what the README says of it."""

import re
from pathlib import Path

import pytest
import yaml

from agents.loading.shipped import shipped_kits, shipped_worlds

README = (Path(__file__).parents[2] / "README.md").read_text("utf-8")
#: As `steer` found it.
TAKE = Path(__file__).with_name("saltmarsh.take.json")


def test_the_readme_quotes_its_own_lines():
    quoted = re.search(r"```yaml\n(.*?)```", README, re.DOTALL)[1].splitlines()
    own = iter(shipped_worlds()["saltmarsh"].read_text("utf-8").splitlines())
    assert [line for line in filter(None, quoted) if line not in own] == []


def test_the_readme_quotes_a_synopsis_of_it(storyday):
    told = storyday("run", TAKE, "--format", "synopsis").out
    quoted = re.findall(r"^> (\w.*)", README, re.MULTILINE)
    assert len(quoted) > 3
    assert [each for each in quoted if each not in " ".join(told.split())] == []


@pytest.mark.parametrize(
    "file",
    [*shipped_kits().values(), *map(shipped_worlds().get, ("saltmarsh", "mystery"))],
    ids=lambda file: file.name,
)
def test_an_example_to_copy_has_no_anchors(file):
    events = yaml.parse(file.read_text("utf-8"))
    assert [each.anchor for each in events if getattr(each, "anchor", None)] == []
