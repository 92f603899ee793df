"""A file is read as it was typed, or refused with the cause."""

import codecs

import pytest
import yaml

from agents import WorldError, load, loads

PADDING = "# Nothing but a long and ordinary English comment.\n" * 600


def opened(tmp_path, data):
    (path := tmp_path / "world.yaml").write_bytes(data)
    return load(path)


def world(title):
    return f"characters: [Ann]\nactions: [nap]\ntitle: {title}\n"


def refusal(tmp_path, data):
    with pytest.raises(WorldError) as error:
        opened(tmp_path, data)
    (problem,) = error.value.problems
    assert "encoding" in problem.message
    return problem


@pytest.mark.parametrize(
    "title",
    [
        *("Åsa", "è già qui", "Þú þýðir það", "Çà et là", "It isn’t", "Jäääär või öö", "£5 × ½"),
        *("Søren, Agnès, Iñigo and João", "Zoë’s CAFÉ’s", "Er grüßt, sie weiß…", "Un été\xa0»"),
    ],
)
@pytest.mark.parametrize("before", [b"", codecs.BOM_UTF8, PADDING.encode()], ids=len)
def test_western_text_in_windows_1252(tmp_path, before, title):
    found = opened(tmp_path, before + world(title).encode("cp1252"))
    assert found.title == loads(world(title)).title
    assert [warning.code for warning in found.warnings] == ["encoding"]


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
)
@pytest.mark.parametrize("title", ["Ann", "Анна спит", "太郎は家で寝ている" * 30], ids=len)
def test_every_form_of_unicode(tmp_path, encoding, title):
    found = opened(tmp_path, world(title).encode(encoding))
    assert (found.title, found.warnings) == (title, ())


@pytest.mark.parametrize(
    ("encoding", "title"),
    [
        ("cp1251", "Лев"),
        ("koi8-r", "Анна спит"),
        ("cp1250", "Łucja"),
        ("cp1250", "Jiří spí doma a čte knížku"),
        ("cp1253", "Ελένη"),
        ("cp1254", "Ayşe bugün evde çalışıyor, ışığı açık"),
        ("cp1255", "שרה"),
        ("cp932", "太郎は家で寝ている"),
        ("gbk", "李明在家里睡觉"),
    ],
)
@pytest.mark.parametrize("before", ["", PADDING], ids=len)
def test_another_encoding_is_refused_at_its_line(tmp_path, before, encoding, title):
    problem = refusal(tmp_path, (before + world(title)).encode(encoding))
    assert problem.position.line == before.count("\n") + 3


@pytest.mark.parametrize("title", ["Zoë", "voilà", "ZOË", "It’s", "Анна", "Łucja", "🐈"])
@pytest.mark.parametrize("before", [b"", codecs.BOM_UTF8], ids=len)
def test_a_mixture_is_refused_where_it_stops_being_utf_8(tmp_path, before, title):
    problem = refusal(tmp_path, before + world(title).encode() + "# it’s\n".encode("cp1252"))
    assert problem.position.line in (3, 4)


def test_a_mixture_points_at_the_stray_byte(tmp_path):
    problem = refusal(tmp_path, world("Zoë").encode() + "# it’s\n".encode("cp1252"))
    assert (problem.position.line, problem.position.column) == (4, 5)


def test_pyyaml_without_libyaml(monkeypatch):
    monkeypatch.delattr(yaml, "CSafeLoader")
    with pytest.raises(WorldError, match="without libyaml"):
        loads(world("Nap"))
