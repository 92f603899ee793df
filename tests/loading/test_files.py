import pytest

from agents import UsageError
from agents.files import writing


@pytest.fixture
def path(tmp_path):
    (path := tmp_path / "story.txt").write_text("old")
    return path


def test_a_file_is_not_overwritten_unasked(path):
    with pytest.raises(UsageError, match="already exists"), writing(path) as file:
        file.write("new")
    assert path.read_text() == "old"


def test_a_failure_leaves_the_old_file_and_no_draft(path):
    with pytest.raises(KeyboardInterrupt), writing(path, overwrite=True) as file:
        file.write("half")
        raise KeyboardInterrupt
    assert [other.read_text() for other in path.parent.iterdir()] == ["old"]


def test_overwriting_follows_a_link_and_keeps_the_mode(path):
    path.chmod(0o600)
    (link := path.with_name("link.txt")).symlink_to(path)
    with writing(link, overwrite=True) as file:
        file.write("new")
    assert (link.is_symlink(), path.read_text(), path.stat().st_mode & 0o777) == (
        True,
        "new",
        0o600,
    )


def test_a_missing_folder_is_a_wrong_call(path):
    with pytest.raises(UsageError, match="cannot write"), writing(path.parent / "no" / "x.txt"):
        pass
