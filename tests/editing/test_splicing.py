"""Only the lines concerned change, however the file is laid out or saved."""

import copy
import random
from textwrap import dedent

import pytest
import yaml

from agents.editing.plain import plain
from agents.editing.saved_text import SavedText, UnsafeEdit
from agents.editing.splicing import rewritten
from agents.loading.document import read_document
from agents.loading.document.decoding import decode
from tests.generate import world_text

ODD = ["a: b", "#1", "Bo #2", 'say "no"', "it's", "[x]", "- y", "null", "a, b", "Zoë", "東京", "*x"]


def saved(text, encoding="utf-8"):
    data = text.encode(encoding)
    return SavedText(decode("my.yaml", data)[0], data, encoding)


def after(text, change):
    before = saved(dedent(text))
    data = plain(read_document(before.source)[0])
    change(data)
    return rewritten(before, data).data.decode()


@pytest.mark.parametrize(
    ("before", "value", "expected"),
    [
        ("a: 1   # why\n", "2", "a: 2   # why\n"),
        ("a:    'x'\n", "y", "a:    'y'\n"),
        ('a: "x"\n', "y", 'a: "y"\n'),
        ("a:   # why\nb: 1\n", "2", "a: 2   # why\nb: 1\n"),
        ("a: 1  # why\n", ["x, y", "z"], "a:  # why\n  - x, y\n  - z\n"),
        ("a:  # why\n  - x\n  - y\nb: 1\n", "z", "a: z  # why\nb: 1\n"),
        ("a: >-\n  one\n  two\n\nb: 1\n", "z", "a: z\n\nb: 1\n"),
        ("a: [min(1, 2), y]\n", ["min(1, 2)", "z", "y"], "a: [min(1, 2), z, y]\n"),
        ("a: [x,  y ,z]\n", ["x", "z"], "a: [x,  z]\n"),
        ("a:\n- x  # first\n# note\n- y\n", ["y", "z"], "a:\n# note\n- y\n- z\n"),
        ("a: {x, y}\n", {"x": "1", "y": None}, "a: {x: 1, y}\n"),
        ("a:\n  - x: 1\n    y: 2\n", [{"y": "2"}], "a:\n  - y: 2\n"),
        ("a:\n  x: 1\n\n  y: 2", {"x": "1", "y": "2", "z": "3"}, "a:\n  x: 1\n\n  y: 2\n\n  z: 3"),
        ("a:\n    x: 1\n", {"x": {"y": {"z": "1"}}}, "a:\n    x:\n        y: {z: 1}\n"),
        ("b: &n 1\na: *n\n", "2", "b: &n 1\na: 2\n"),
    ],
)
def test_a_value_changes_and_its_surroundings_stay(before, value, expected):
    assert after(before, lambda data: data.update(a=value)) == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("a: &n 1\nb: *n\n", "2"),
        ("b: &n {x: 1}\na: {<<: *n, y: 2}\n", {"x": "3", "y": "2"}),
        ("a: [x,  # keep me\n  y]\n", ["x"]),
    ],
)
def test_what_would_change_more_is_refused(text, value):
    with pytest.raises(UnsafeEdit):
        after(text, lambda data: data.update(a=value))


def test_odd_spaces_and_accents_on_the_same_line_survive():
    before = "a: {b:\xa0cafe\u0301\u200b, c: 1, d: e\u0301}\n"
    assert after(before, lambda data: data["a"].update(c="2")) == before.replace("1", "2")


def test_what_the_encoding_lacks_is_escaped():
    before = saved("title: Zoë’s café\na: 1\n", "cp1252")
    result = rewritten(before, {"title": "Zoë’s café", "a": "東"})
    assert result.data == before.data.replace(b"1", b'"\\u6771"')


def _layout(data, luck):
    style = {"indent": luck.choice([2, 4]), "default_flow_style": luck.choice([False, None])}
    width = luck.choice([60, 1000])
    return yaml.safe_dump(data, sort_keys=False, allow_unicode=True, width=width, **style)


def _commented(text, luck):
    """With a comment after some lines, and above some, where YAML allows one."""
    lines, data = text.split("\n"), yaml.load(text, yaml.CBaseLoader)
    for number in luck.sample(range(len(lines) - 1), 8):
        line = lines[number]
        lines[number] = luck.choice([f"{line}  # é {number}", f"# é {number}\n{line}", f"\n{line}"])
        try:
            is_same = yaml.load("\n".join(lines), yaml.CBaseLoader) == data
        except yaml.YAMLError:
            is_same = False
        if not is_same:
            lines[number] = line
    return "\n".join(lines)


def _value(luck, depth=2):
    kind = luck.choice(["text", "text", "list", "mapping"] if depth else ["text"])
    if kind == "text":
        return luck.choice([*ODD, "plain words", "0.5"])
    values = [_value(luck, depth - 1) for _ in range(luck.randint(1, 3))]
    return values if kind == "list" else dict(zip(luck.sample(ODD, 3), values, strict=False))


def _some_edit(node, data, luck):
    """Changes ``data``. Gives the lines that may change, as PyYAML's own nodes have them."""
    while True:
        index = luck.randrange(len(data))
        step = list(data)[index] if isinstance(data, dict) else index
        first, inner = node.value[index] if isinstance(data, dict) else [node.value[index]] * 2
        if isinstance(data[step], str) or not data[step] or luck.random() < 0.2:
            break
        node, data = inner, data[step]
    kind = luck.choice(["change", "add", "remove"] if len(data) > 1 else ["change", "add"])
    if kind == "change":
        data[step] = _value(luck)
    elif kind == "remove":
        del data[step]
    elif isinstance(data, dict):
        data[f"new {luck.choice(ODD)}"] = _value(luck)
    else:
        data.insert(index, _value(luck))
    if node.flow_style:
        return range(node.start_mark.line, node.end_mark.line + 1)
    if kind == "add":  # only a line that it shares with a dash
        return range(first.start_mark.line, first.start_mark.line + 1)
    while not isinstance(inner, yaml.ScalarNode) and not inner.flow_style:
        inner = inner.value[-1][1] if isinstance(inner, yaml.MappingNode) else inner.value[-1]
    return range(first.start_mark.line, inner.end_mark.line + 1 + (kind == "remove"))


@pytest.mark.parametrize("seed", range(20))
def test_after_any_edit_the_file_says_it_and_every_other_byte_is_the_same(seed):
    luck = random.Random(seed)
    text = _commented(_layout(yaml.safe_load(world_text(seed, extras=True)), luck), luck)
    line_end = luck.choice(["\n", "\r\n", "\r"])
    mark, encoding = luck.choice(
        [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-le"), ("", "cp1252")]
    )
    before = saved(mark + text.replace("\n", line_end), encoding)
    root, data = yaml.compose(text, yaml.CBaseLoader), yaml.load(text, yaml.CBaseLoader)
    for _ in range(4):
        wanted = copy.deepcopy(data)
        concerned = _some_edit(root, wanted, luck)
        try:
            result = rewritten(before, wanted).data.decode(encoding)
        except UnsafeEdit as error:
            assert "a comment here would be lost" in str(error)
            continue
        assert result.startswith(mark)
        lines = result.removeprefix(mark).split(line_end)
        assert not any("\n" in line or "\r" in line for line in lines)
        assert yaml.load("\n".join(lines), yaml.CBaseLoader) == wanted
        others = [line for n, line in enumerate(text.split("\n")) if n not in concerned and line]
        remaining = iter(lines)
        assert all(line in remaining for line in others)
