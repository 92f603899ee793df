"""Writing the world from the desk."""

from pathlib import Path

import pytest
from textual.widgets import Button, Checkbox, Input, Label

from agents import load
from agents.tui.screens import edit_commands, form_screen
from agents.tui.screens.form_screen import FormScreen


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(form_screen, "_PAUSE", 0.01)
    monkeypatch.setattr(form_screen, "_LONG_PAUSE", 0.01)


def editor(writer, label):
    return next(e for field, e in writer.app.screen.editors.items() if field.label == label)


async def fill(writer, label, text, box=0):
    editor(writer, label).query(Input)[box].value = text
    await writer.settle()
    await writer.until(lambda: writer.app.screen.is_settled)


async def choose(writer, key, name):
    await writer.press(key)
    await writer.answer(name)


def labels(writer):
    return "\n".join(str(each.content) for each in writer.app.screen.query(Label) if each.display)


async def test_a_box_to_tick_is_shown_whole(sit):
    async with sit(None) as writer:
        await writer.press("up", "enter")
        box = editor(writer, "Acquainted").query_one(Checkbox)
        assert box.render_line(0).text.strip() == "▐ ▌"


async def test_what_begins_with_the_typed_letters_is_chosen_first(sit):
    async with sit() as writer:
        await choose(writer, "A", "act")  # `Character` has them too
        assert "A new action" in labels(writer)


async def test_a_new_story_is_made_with_keys_alone(sit):
    async with sit(None) as writer:
        await writer.press("up", "enter")
        await writer.burst(*"Mill", "enter", "enter", *"Al", "enter", *"Di", "ctrl+s")
        await writer.burst("enter", *"he", "enter", *"mill", "enter", "space", "tab", "space")
        await writer.press("ctrl+s")
        await writer.burst("enter", "enter", *"mi")
        await writer.press("tab", "tab", "right", "right", "space", "ctrl+s")
        assert "Al chose" in writer.sees
    assert (
        Path("mill.yaml")
        .read_text()
        .endswith("""\
characters:
  Al:
    pronouns: he
    place: mill
    traits: shy
    relations: {kin: [Di]}
  Di:
    place: mill
    relations:
      attraction: {Al: 0.4}
""")
    )


async def test_an_action_shows_its_mistakes_and_its_score_before_it_is_saved(sit, inn):
    before = inn.read_bytes()
    async with sit() as writer:
        await choose(writer, "A", "action")
        await fill(writer, "Name", "fish")
        await fill(writer, "Base", "")
        await fill(writer, "Motives", "hungry")
        assert "Did you mean `hunger`?" in str(editor(writer, "Motives").message.content)
        await writer.press("ctrl+s")
        assert isinstance(writer.app.screen, FormScreen)
        await fill(writer, "Motives", "hunger")
        await fill(writer, "Motives", "3", box=1)
        assert "Ann would," in writer.sees
        assert ".2×3=.6" in writer.sees
        assert inn.read_bytes() == before
        await writer.press("ctrl+s")
        assert "Ann chose: fish" in writer.sees
        await writer.press("U")
        assert "Ann chose: read" in writer.sees
    assert inn.read_bytes() == before


async def test_one_enter_leaves_an_empty_list_of_motives(sit):
    async with sit() as writer:
        await choose(writer, "A", "action")
        editor(writer, "Motives").query_one(Input).focus()
        await writer.settle()
        await writer.press("enter")
        assert writer.app.focused in editor(writer, "Base").query("*")


async def test_a_character_is_added_by_mouse(sit, inn):
    async with sit() as writer:
        await choose(writer, "A", "character")
        await fill(writer, "Name", "[b]Di: #2")
        await writer.pilot.click(writer.app.screen.query(Button).first())
        await writer.settle()
        assert "[b]Di: #2" in writer.sees
    assert "[b]Di: #2" in load(inn).characters


async def test_leaving_a_form_asks_before_typing_is_lost(sit, inn):
    async with sit() as writer:
        await choose(writer, "E", "Ann")
        await writer.press("escape")
        assert writer.app.screen is writer.screen
        await choose(writer, "E", "Ann")
        await fill(writer, "Name", "Anne")
        await writer.press("escape", "escape")
        assert editor(writer, "Name").typed == "Anne"
        await writer.press("escape", "s")
        await writer.until(lambda: "Anne chose" in writer.sees)
    assert load(inn).called == {"Ann": "Anne"}


async def test_a_file_that_changed_under_a_form_is_not_written_until_asked_again(sit, inn, rewrite):
    async with sit() as writer:
        await choose(writer, "E", "Ann")
        await fill(writer, "Name", "Anne")
        rewrite("eats.", "dines.")
        await writer.press("ctrl+s")
        assert "has changed meanwhile" in labels(writer)
        assert load(inn).called == {}
        await writer.press("ctrl+s")
        assert (load(inn).called, "dines." in inn.read_text()) == ({"Ann": "Anne"}, True)
        rewrite("dines.", "sups.")
        await writer.press("U")
        assert "sups." in inn.read_text()


async def test_what_is_still_spoken_of_is_not_removed(sit, inn, rewrite):
    rewrite("hunger < 0.1", "Ann.hunger < 0.1")
    async with sit() as writer:
        await choose(writer, "E", "Ann")
        writer.app.screen.query(Button)[1].press()
        await writer.settle()
        assert "it is named in `dance`" in labels(writer)
    assert "Ann" in load(inn).characters


async def test_one_key_makes_beats_in_the_order_of_their_moments(sit, inn):
    async with sit() as writer:
        await writer.press("right", "right", "B", "left", "B")
        await writer.until(lambda: len(writer.desk.beat_marks) == 2)
    assert inn.read_text().endswith("""\
  outline:
    beats:
      - {action: read, who: Ann, by: day 1}
      - {action: eat, who: Ann, by: day 1}
""")


async def test_a_guests_beat_is_the_askers(sit, inn):
    inn.write_text(
        "characters: [Ann, Bo]\nactions:\n"
        "  hug: {roles: {friend: people}, base: 1, goal: {joins: {friend: always}}}\n"
    )
    async with sit() as writer:
        await writer.press("down", "B")
    beat = load(inn).stories["outline"].beats[0]
    assert (beat.who.name, beat.roles["friend"].name) == ("Ann", "Bo")


async def test_one_key_keeps_a_weight(sit, inn):
    before = inn.read_text()
    async with sit() as writer:
        await writer.press("}", "K")
        assert [take.inputs.changes for take in writer.desk.takes] == [()]
    assert inn.read_text() == before.replace("base: 0.5", "base: 0.6")


async def test_a_shipped_world_is_copied_first(sit):
    async with sit("smallest") as writer:
        shipped = writer.desk.path
        before = shipped.read_bytes()
        await choose(writer, "A", "character")
        await writer.press("y")
        await fill(writer, "Name", "Zed")
        await writer.press("ctrl+s")
    assert (shipped.read_bytes(), "Zed" in load("smallest.yaml").characters) == (before, True)


async def test_what_cannot_be_edited_safely_goes_to_the_editor(sit, inn, monkeypatch):
    opened = []
    monkeypatch.setattr(edit_commands, "editor_command", lambda path, line: line)
    monkeypatch.setattr(edit_commands, "run_editor", lambda _, line: opened.append(line))
    text = "characters: [Ann]\nactions:\n  sit: {base: &b 0.5}\n  hum: {base: *b}\n"
    inn.write_text(text)
    async with sit() as writer:
        await choose(writer, "E", "sit")
        await fill(writer, "Base", "1")
        await writer.press("ctrl+s", "y")
    assert (opened, inn.read_text()) == ([3], text)
