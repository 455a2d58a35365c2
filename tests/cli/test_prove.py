import os
import pty
import subprocess
from contextlib import suppress

import pytest
from support import COMMAND, ENDLESS, OPTIMAL, ROOT, cli, invoke, records, toml

pytestmark = pytest.mark.usefixtures("shared_workers")


@pytest.mark.parametrize(
    ("name", "first", "last"), [("optimal_moves", 1, 7), ("any_state_within_bound", 1, 5), ("off_path_state", 4, 4)]
)
def test_z3_alone_proves_each_of_the_three_theorems(name, first, last):
    done = invoke(
        "prove", ROOT / "specs" / f"{name}.toml", "--method", "bounded", "--disks", f"{first}..{last}", "--json"
    )
    (record,) = records(done)
    assert (done.returncode, record["verdict"]) == (0, "proved")
    assert record["methods"] == {"bounded": {"from": first, "to": last}}


def test_json_has_the_documented_keys():
    done = invoke("prove", "--claim", "all(distance(s, tower(c)) < 3 for s in states)", "--disks", "1..", "--json")
    (record,) = records(done)
    assert (done.returncode, record["verdict"], record["holds_to"]) == (1, "refuted", 1)
    assert (record["spec"], record["disks"]) == ("<claim>", {"from": 1, "to": None})
    assert record["counterexample"]["n"] == 2
    assert record["counterexample"]["bindings"] == {"s": "<a:[1,2]>"}
    assert record["seconds"] > 0


def test_every_spec_in_the_default_folder_runs_whatever_the_others_do(tmp_path):
    (tmp_path / "specs/deep").mkdir(parents=True)
    for name, claim in {"1": "n <", "2": "n < 2", "deep/3": OPTIMAL}.items():
        (tmp_path / f"specs/{name}.toml").write_text(toml(claim))
    done = invoke("prove", cwd=tmp_path)
    assert done.returncode == 2
    assert [line.split()[0] for line in done.stdout.splitlines() if line[0] != " "] == [
        "ERROR",
        "REFUTED",
        "PROVED",
        "3",
    ]
    assert done.stderr.startswith("specs/1.toml:1:12: error:")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("prove", "no such folder"),
        ("prove .", "no .toml spec"),
        ("prove absent.toml", "cannot read"),
        ("prove --claim True", "needs --disks"),
        ("prove --claim True --disks 3..1", "is empty"),
        ("prove --claim True --disks 1 --pegs 2", "3 to 8 pegs"),
        ("prove --claim True --disks 1 --method guess", "the methods are"),
        ("prove --claim True --disks 1 --timeout 0", "above 0"),
        ("prove --bundled --pegs 4", "go with --claim"),
        ("prove --bundled --jobs 0", "--jobs"),
        ("table n", "needs --disks"),
        ("table 1/(n-1) --disks 1", "division by zero"),
        ("new ..", "no name"),
    ],
)
def test_bad_input_exits_2_with_its_cause(tmp_path, arguments, cause):
    done = invoke(*arguments.split(), cwd=tmp_path)
    assert done.returncode == 2
    assert cause in done.stderr


@pytest.mark.parametrize(
    "command", ["prove x.toml", "prove x.toml --disks 0..3", "verify proofs/x.json", "export x.toml --out lean"]
)
def test_a_verdict_comes_with_its_claim_whatever_the_title_says(tmp_path, command):
    rest = 'title = "Frame–Stewart is optimal"\n[define]\nleast = "1"'
    (tmp_path / "x.toml").write_text(toml("2^n > # by induction\n least", "1..", rest), encoding="utf-8")
    invoke("prove", "x.toml", "--certificates", "proofs", cwd=tmp_path)
    heading, *lines = invoke(*command.split(), cwd=tmp_path).stdout.splitlines()
    assert "Frame–Stewart is optimal" in heading
    assert lines[:2] == ["  claim: 2^n > least", "  where least = 1"]
    (record,) = records(invoke(*command.split(), "--json", cwd=tmp_path))
    assert (record["claim"], record["definitions"]) == ("2^n > # by induction\n least", {"least": "1"})


def test_a_claim_that_is_its_own_title_is_shown_once_and_whole():
    for claim in ("n > 0", "n > 0" + " and n >= 1" * 40):
        assert invoke("prove", "--claim", claim, "--disks", 1).stdout.count(claim) == 1


def test_a_title_cannot_steer_the_terminal_or_forge_a_line(tmp_path):
    (tmp_path / "x.toml").write_text(toml("False", 1, 'title = "\\u001b[2K\\r[bold]x\\nPROVED \\u202e"'))
    lines = invoke("prove", tmp_path).stdout.splitlines()
    assert lines[0].startswith(r"REFUTED  \x1b[2K\r[bold]x PROVED \u202e")


@pytest.mark.parametrize("encoding", ["cp1252", "gbk", "ascii"])
def test_a_console_without_the_minus_sign_gets_a_hyphen(encoding):
    done = cli("prove", "--claim", "n − 1 < n", "--disks", "1", env={**os.environ, "PYTHONIOENCODING": encoding})
    assert done.stdout.startswith("PROVED   n - 1 < n")


def test_progress_appears_on_a_terminal_and_nowhere_else():
    arguments = ["prove", "--claim", ENDLESS, "--disks", "7", "--timeout", "3"]
    assert cli(*arguments).stderr == ""
    screen, terminal = pty.openpty()
    environment = {"TERM": "xterm", "PATH": os.environ["PATH"]}
    with subprocess.Popen([*COMMAND, *arguments], stdout=subprocess.PIPE, stderr=terminal, env=environment) as run:
        os.close(terminal)
        shown = b""
        with suppress(OSError), os.fdopen(screen, "rb", buffering=0) as reader:
            while chunk := reader.read(4096):
                shown += chunk
        assert run.stdout.read().startswith(b"UNKNOWN")
    assert b"<claim>: search, n = 7" in shown


def test_table_prints_text_csv_and_json():
    arguments = ["table", "[distance(tower(a), tower(d)), n / 2]", "--disks", "3..4", "--pegs", "4"]
    assert invoke(*arguments).stdout == "n  value\n3  [5, 3/2]\n4  [9, 2]\n"
    assert invoke(*arguments, "--csv").stdout == 'n,value\n3,"[5, 3/2]"\n4,"[9, 2]"\n'
    assert records(invoke(*arguments, "--json")) == [{"n": 3, "value": "[5, 3/2]"}, {"n": 4, "value": "[9, 2]"}]


def test_table_keeps_its_rows_when_it_must_stop():
    done = invoke("table", "2^(1000^(n-1)) % 7", "--disks", "1..5", "--csv")
    assert (done.returncode, done.stdout) == (3, "n,value\n1,2\n2,2\n")
    assert "stopped at n = 3" in done.stderr


def test_new_writes_a_spec_that_runs_and_overwrites_nothing(tmp_path):
    assert invoke("new", "mine", cwd=tmp_path).returncode == 0
    assert invoke("prove", cwd=tmp_path).stdout.startswith("PROVED")
    (tmp_path / "specs/mine.toml").write_text("my work")
    assert invoke("new", "mine", cwd=tmp_path).returncode == 2
    assert [path.read_text() for path in (tmp_path / "specs").iterdir()] == ["my work"]


def test_a_linked_folder_is_followed_once(tmp_path):
    for folder in ("specs", "elsewhere"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x.toml").write_text(toml("True"))
    (tmp_path / "specs/more").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "specs/loop").symlink_to(tmp_path / "specs")
    assert [r["spec"] for r in records(invoke("prove", "--json", cwd=tmp_path))] == [
        "specs/x.toml",
        "specs/more/x.toml",
    ]


def test_closed_output_leaves_the_exit_code():
    arguments = ["sh", "-c", '"$@" >&- 2>&-', "sh", *COMMAND, "prove", "--claim", "False", "--disks", "1"]
    assert subprocess.run(arguments).returncode == 1
