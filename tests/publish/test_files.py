import os
import stat
from pathlib import Path

import pytest
from support import ENDLESS, cli, toml

from hanoi_proofs.publish import files

SLOW = ["slow.toml", "--timeout", "600"]


@pytest.mark.parametrize(
    ("arguments", "output"),
    [
        (["report", *SLOW, "--out"], "file/in/r.html"),
        (["report", *SLOW, "--out"], "r" * 300 + ".html"),
        (["prove", *SLOW, "--certificates"], "file/in"),
        (["draw", "chart", "sum(range(10^15))", "--disks", "1..3", "--timeout", "600", "--out"], "file/c.svg"),
        (["verify", "missing.json", "--smtlib"], "file/in"),
        (["formula", "n", "--spec"], "file/f.toml"),
        (["new"], "file/idea.toml"),
    ],
    ids=lambda x: x[0],
)
def test_an_output_that_cannot_be_written_is_named_before_the_work(arguments, output, tmp_path):
    (tmp_path / "slow.toml").write_text(toml(ENDLESS, rest="[puzzle]\npegs = 4"))
    (tmp_path / "file").touch()
    done = cli(*arguments, output, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith(f"{output}: error: ")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "slow.toml"]


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755], ids=oct)
def test_a_file_that_is_replaced_keeps_its_mode(mode, tmp_path):
    (path := tmp_path / "r.html").write_text("old")
    path.chmod(mode)
    files.write(path, "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)


def test_only_a_regular_file_is_replaced(tmp_path):
    os.mkfifo(path := tmp_path / "r.html")
    with pytest.raises(OSError, match="not a regular file"):
        files.write(path, "new")
    assert path.is_fifo()


def test_trying_an_output_leaves_nothing_behind(tmp_path):
    files.require_writable(tmp_path / "new/folder/r.html")
    assert list(tmp_path.iterdir()) == []


def test_a_file_is_drafted_in_its_own_folder_with_the_usual_permissions(tmp_path, monkeypatch):
    """On Windows, a file keeps the permissions that it inherited from the folder in which it was made."""
    folders = []
    write_text = Path.write_text

    def watched(path, *arguments, **options):
        folders.append(path.parent)
        return write_text(path, *arguments, **options)

    (tmp_path / "usual").touch()
    monkeypatch.setattr(Path, "write_text", watched)
    files.write(tmp_path / "written", "text")
    files.create(tmp_path / "created", "text")
    assert folders == [tmp_path, tmp_path]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["created", "usual", "written"]
    assert len({path.stat().st_mode for path in tmp_path.iterdir()}) == 1
