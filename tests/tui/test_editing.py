import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from agents.clock import DAY, HOUR
from agents.diagnostics import UsageError
from agents.tui.screens import edit_commands
from agents.tui.subprocesses import editor_command


async def test_a_save_keeps_the_moment_and_says_where_the_story_changed(sit, rewrite):
    async with sit() as writer:
        await writer.press("down", "right", "right")
        rewrite("base: 0.5", "base: 0.35")  # hunger passes it by 07:00
        await writer.until(lambda: "They part at day 1 07:00" in writer.sees)
        assert (writer.time, writer.desk.lane.who) == ("day 1 10:00", "李明")
        await writer.press("p")
        assert "Ann chose: eat" in writer.sees


async def test_a_change_of_words_alone_is_told_as_that(sit, rewrite):
    async with sit() as writer:
        rewrite("eats.", "dines.")
        await writer.until(
            lambda: writer.desk.takes.last_edit and writer.desk.takes.last_edit.is_done
        )
        assert writer.desk.takes.last_edit.divergence is None
        assert writer.desk.takes.last_edit.reworded.t == 2 * HOUR


async def test_a_broken_edit_shows_its_error_over_the_last_good_story(sit, inn, rewrite):
    async with sit() as writer:
        rewrite("hunger < 0.1", "hungry < 0.1")
        await writer.until(lambda: "✗ line 25:" in writer.sees)
        await writer.press("right", "right")
        assert "Ann chose: eat" in writer.sees
        rewrite("hungry", "hunger")
        await writer.until(lambda: not writer.screen.alarm.display)
        inn.unlink()
        await writer.until(lambda: "no such file" in writer.sees)


async def test_an_edit_says_which_what_ifs_no_longer_apply(sit, rewrite):
    async with sit() as writer:
        await writer.press("up", "w")
        await writer.answer("Cy.hunger = 1")
        rewrite("Cy", "Di")
        await writer.until(lambda: "no longer applies" in " ".join(writer.sees.split()))
        assert writer.desk.lane.who == "Di"


@pytest.mark.parametrize("keys", [["j"], ["j", "escape"]], ids=["in the table", "out of it"])
async def test_a_save_keeps_the_selected_row(sit, rewrite, keys):
    async with sit() as writer:
        writer.screen.jump(10 * DAY)  # so far on that the table is empty while it is lived again
        await writer.settle()
        await writer.press(*keys, "down", "up")
        writer.screen.why.action_move(3 - writer.screen.why.index)
        for old, new, action in ("0.3", "0.31", "dance"), ("dance", "waltz", "waltz"):
            world = writer.desk.world
            rewrite(old, new)
            await writer.until(lambda: writer.desk.world is not world and writer.desk.decision)  # noqa: B023
            await writer.settle()
            assert writer.screen.why.pick.row.action == action


async def test_a_fault_shows_the_story_up_to_it(sit, rewrite):
    rewrite("effects: hunger = 0,", "effects: hunger = 1 / (day - 1),")
    async with sit() as writer:
        assert "✗ line 17:" in writer.sees
        await writer.press("]")
        assert writer.time == "day 1 09:00"
        assert "Ann chose: eat" in writer.sees
        await writer.press("w")
        await writer.answer("Ann.hunger = 0")  # too late to help, and no worse
        await writer.press("left", "w")
        await writer.answer("Ann loses eat")
        assert writer.desk.take.run.fault is None


async def test_e_opens_the_editor_at_the_rows_line_and_a_shipped_world_is_copied(sit, monkeypatch):
    Path("editor.py").write_text("import sys; open('opened', 'w').write(' '.join(sys.argv[1:]))")
    monkeypatch.setenv("VISUAL", f'"{sys.executable}" editor.py')
    monkeypatch.setattr("textual.app.App.suspend", lambda _: nullcontext())
    async with sit() as writer:
        await writer.press("j", "j", "j", "e")
        assert Path("opened").read_text() == f"+25 {Path.cwd() / 'inn.yaml'}"
    async with sit("dark-tower") as writer:
        await writer.press("e", "y")
        await writer.until(lambda: "dark-tower.yaml" in Path("opened").read_text())
        assert writer.desk.path == Path("dark-tower.yaml")


@pytest.mark.parametrize(
    ("editor", "arguments"),
    [
        ("vim", ["+7", "/a b.yaml"]),
        ("code -w", ["-w", "--goto", "/a b.yaml:7"]),
        ("hx", ["/a b.yaml:7"]),
    ],
)
def test_each_editor_is_given_the_line_in_its_own_way(editor, arguments, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda name: name)
    monkeypatch.setenv("VISUAL", editor)
    assert editor_command(Path("/a b.yaml"), 7)[1:] == arguments


def test_a_missing_editor_says_what_to_open(monkeypatch):
    monkeypatch.setenv("VISUAL", "no-such-editor")
    with pytest.raises(UsageError, match=r"Open inn\.yaml at line 7"):
        editor_command(Path("inn.yaml"), 7)


async def test_an_included_file_is_watched_and_edited_at_its_own_line(sit, rewrite, monkeypatch):
    more, opened = Path("more.yaml"), []
    more.write_text("# songs\nactions:\n  sing:\n    base: 0.6\n")
    rewrite("motives:\n  hunger", "include: [more.yaml]\nmotives:\n  hunger")
    monkeypatch.setattr(edit_commands, "editor_command", lambda *where: opened.append(where))
    async with sit(size=(120, 50)) as writer:
        await writer.press("e")
        assert opened == [(more, 3)]
        more.write_text("actions: {sing: {base: hungry}}")
        await writer.until(lambda: "✗ more.yaml:1:" in writer.sees)
        await writer.press("e")
        assert opened[1] == (more, 1)
        rewrite("more.yaml", "songs.yaml")
        await writer.until(lambda: "there is no file" in writer.sees)
        Path("songs.yaml").write_text("actions: {hum: {base: 0.7}}")
        await writer.until(lambda: "Ann chose: hum" in writer.sees)
        rewrite("actions:\n  eat", "actions:\n  hum: {base: 0.8}\n  eat")
        await writer.until(lambda: "0.80" in writer.sees)
        shown = " ".join(writer.screen.triplet.text.split())
        assert "in songs.yaml: 1 actions: {hum: {base: 0.7}} Changed in inn.yaml: 16 hum" in shown
