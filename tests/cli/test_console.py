"""The command on other systems: their encodings, their wildcards and their pipes."""

import csv
import json
import os
import shlex
import subprocess
import sys

import pytest
from support import cli, invoke, records, toml

NAME = "Łukasz é"


def in_python(setup, *arguments, cwd=None):
    """Runs the command in a new process, once `setup` has made that look like another system."""
    script = f"import errno, sys, types, typer.core\nfrom hanoi_proofs import cli\n{setup}\ncli.main()"
    return subprocess.run([sys.executable, "-c", script, *arguments], capture_output=True, text=True, cwd=cwd)


@pytest.mark.parametrize(
    ("command", "encoding", "text"),
    [
        (f"check '{NAME}.txt' --disks 1 --csv", "cp1252", f"{NAME}.txt"),
        (f"compare '{NAME}.py:f' --disks 1 --from a --csv", "cp1252", f"{NAME}.py:f"),
        ("table n --disks 1 --csv", "utf-16", "value"),
        (f"check '{NAME}.txt' --disks 1 --json", "utf-16", f"{NAME}.txt"),
        ("solve --disks 1 --json", "utf-16", "c"),
    ],
)
def test_redirected_csv_and_json_are_utf8_whatever_the_console(command, encoding, text, tmp_path):
    (tmp_path / f"{NAME}.txt").write_text("1 a->c\n")
    (tmp_path / f"{NAME}.py").write_text("def f(n): print('1 a->c')\n")
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    done = cli(*shlex.split(command), env=environment, encoding="utf-8", cwd=tmp_path)
    if "--json" in command:
        assert text in json.loads(done.stdout).values()
    else:
        assert any(text in row for row in csv.reader(done.stdout.splitlines()))


def test_on_windows_an_expression_is_no_wildcard(tmp_path):
    (tmp_path / "notes.json").touch()
    windows = "typer.core.os = types.SimpleNamespace(**vars(typer.core.os) | {'name': 'nt'})"
    done = in_python(windows, "table", "n*n", "--disks", "3", "--json", cwd=tmp_path)
    assert records(done) == [{"n": 3, "value": "9"}]


@pytest.mark.usefixtures("shared_workers")
def test_a_pattern_stands_for_the_files_that_fit_unless_a_file_has_that_name(tmp_path):
    for name in ("t1", "t2", "t[1]"):
        (tmp_path / f"{name}.toml").write_text(toml("n > 0"))
    proved = records(invoke("prove", "t?.toml", "t[1].toml", "--certificates", "out", "--json", cwd=tmp_path))
    assert [row["spec"] for row in proved] == ["t1.toml", "t2.toml", "t[1].toml"]
    verified = records(invoke("verify", "out/*.json", "--json", cwd=tmp_path))
    assert [row["verdict"] for row in verified] == ["valid"] * 3
    assert "x*.toml: error" in invoke("prove", "x*.toml", cwd=tmp_path).stderr


@pytest.mark.parametrize(("platform", "code", "complains"), [("win32", 141, False), ("linux", 2, True)])
def test_on_windows_an_invalid_argument_from_standard_output_is_a_closed_pipe(platform, code, complains):
    setup = f"""
def write(text):
    sys.platform = {platform!r}
    raise OSError(errno.EINVAL, "Invalid argument")
sys.stdout.write = write
"""
    done = in_python(setup, "solve", "--disks", "3")
    assert (done.returncode, bool(done.stderr)) == (code, complains)
