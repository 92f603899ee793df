"""Runs the manual's examples, and compares what they print with what the manual says.

A block opened with `yaml title=NAME` is saved under that name; each `$ storyday` line of a
`console` block is run, and a line of `...` stands for any lines; a `pycon` block is a doctest.
"""

import doctest
import io
import re
import shlex
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from agents.cli import main
from agents.language import calls, minds, symbols
from agents.language.phrases import PHRASES
from agents.loading.schema import schema

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^```(\w+)(?: title=(\S+))?\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)


def read(page):
    return page.read_text(encoding="utf-8")


def has_examples(page):
    return any(kind in ("console", "pycon") for kind, _, _ in BLOCK.findall(read(page)))


def on_screen(arguments):
    """Both streams, in the order that a terminal shows them."""
    screen = io.TextIOWrapper(io.BytesIO(), encoding="utf-8", newline="", write_through=True)
    with redirect_stdout(screen), redirect_stderr(screen), pytest.raises(SystemExit):
        main(arguments)
    return screen.buffer.getvalue().decode()


def matches(expected, printed):
    lines = (line.rstrip() for line in expected.strip("\n").split("\n"))
    pattern = "".join("(?:.*\n)*?" if x.strip() == "..." else f"{re.escape(x)} *\n" for x in lines)
    return re.fullmatch(pattern, printed.strip("\n") + "\n") is not None


@pytest.mark.parametrize("page", [*filter(has_examples, PAGES)], ids=lambda page: page.name)
def test_the_examples_print_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names, report = {}, []
    for kind, title, body in BLOCK.findall(read(page)):
        if title:
            Path(title).write_text(body, encoding="utf-8")
        elif kind == "console":
            for command, expected in COMMAND.findall(body):
                program, *arguments = shlex.split(command, comments=True)
                assert program == "storyday"
                printed = on_screen(arguments)
                assert matches(expected, printed), f"$ {command}\n{printed}"
        elif kind == "pycon":
            test = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            failed = runner.run(test, out=report.append, clear_globs=False).failed
            assert not failed, "".join(report)
            names = test.globs


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", read(page), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", read(target), re.MULTILINE)
            slugs = [re.sub(r"[^\w\- ]", "", h.lower()).replace(" ", "-") for h in headings]
            assert anchor in slugs, f"{path}#{anchor}"


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in read(PAGES[0])] == []


def in_the_reference():
    """All that it sets as code, outside its examples."""
    return re.findall(r"`([^`\n]+)`", BLOCK.sub("", read(ROOT / "docs" / "reference.md")))


def keys_of(part):
    if isinstance(part, dict):
        yield from part.get("properties", ())
        part = list(part.values())
    if isinstance(part, list):
        for each in part:
            yield from keys_of(each)


def test_the_reference_has_every_key():
    keys = set(keys_of(schema()))
    assert {"title", "thought", "for each", "trusted when"} < keys
    listed = {code.removesuffix(":") for code in in_the_reference()}
    assert keys - listed - PHRASES.keys() == set()  # `storyday phrases` lists those


def test_the_reference_has_every_function():
    names = {*calls.BUILT_IN, *calls.TEXT_FUNCTIONS, *minds.WORDS}
    found = (re.findall(r"^[a-z]+$|[a-z][a-z ]*(?=\()", code) for code in in_the_reference())
    assert names - {name for some in found for name in some} == set()


def test_the_reference_has_every_word_of_an_expression_or_effect():
    grammar = read(Path(symbols.__file__).with_name("grammar.lark"))
    verbs = " ".join(re.findall(r"^%declare (?!NAME |COMPARE )(.*)", grammar, re.MULTILINE))
    words = {*verbs.lower().split(), *symbols.KEYWORDS, *symbols.COLLECTIONS, "say", "end story"}
    assert {"where", "must", "forgets"} < words
    code = "\n".join(in_the_reference())
    assert [word for word in sorted(words) if not re.search(rf"\b{word}\b", code)] == []
