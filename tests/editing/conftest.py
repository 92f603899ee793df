from pathlib import Path
from textwrap import dedent

import pytest

from agents import load
from agents.editing.manuscript import Manuscript


@pytest.fixture
def opened(tmp_path, monkeypatch):
    """Saves a world, and gives its manuscript."""
    monkeypatch.chdir(tmp_path)

    def save(text, name="my.yaml"):
        Path(name).write_bytes(text if isinstance(text, bytes) else dedent(text).encode())
        return Manuscript.of(load(name))

    return save


def filled_in(form, **typed):
    """The manuscript that the form makes, with these fields changed."""
    by_label = {field.label.lower().replace(" ", "_"): field for field in reversed(form.fields)}
    filled = {field: field.value for field in form.fields}
    return form.result(filled | {by_label[label]: value for label, value in typed.items()})


def text_of(manuscript, name="my.yaml"):
    return manuscript.texts[name].data.decode()
