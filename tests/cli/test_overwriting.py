"""No output replaces an input, or a file of the user's that the command did not name."""

import json
import shlex
from pathlib import Path

import pytest
from support import cli, invoke, records, toml

pytestmark = pytest.mark.usefixtures("shared_workers")

MOVES = "1 a->c\n"
SPEC = toml("n >= 0", "1..")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def put(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text)


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(command, output):
    before = contents()
    done = invoke(*shlex.split(command))
    assert done.returncode == 2
    assert done.stderr.startswith(f"{output}: error: cannot write: this would replace")
    assert contents() == before
    return done


@pytest.mark.parametrize("output", ["m.svg", "inner/../m.svg", "link/m.svg", "missing/../m.svg"])
def test_a_figure_does_not_replace_its_list_of_moves(output):
    put("m.svg", MOVES)
    Path("inner").mkdir()
    Path("link").symlink_to(".")
    assert_refused(f"draw path --list m.svg --disks 1 --out {output}", output)


def test_a_figure_does_not_replace_the_file_on_standard_input():
    put("m.svg", MOVES)
    with Path("m.svg").open() as moves:
        done = cli("draw", "path", "--list", "-", "--disks", 1, "--out", "m.svg", stdin=moves)
    assert (done.returncode, Path("m.svg").read_text()) == (2, MOVES)


@pytest.mark.parametrize("link", [Path.symlink_to, Path.hardlink_to])
@pytest.mark.parametrize(
    ("command", "source", "text", "output"),
    [
        ("draw path --list m.txt --disks 1 --out o.pdf", "m.txt", MOVES, "o.pdf"),
        ("report t.toml --out o.html", "t.toml", SPEC, "o.html"),
        ("report --out o.html", "specs/deep/t.toml", SPEC, "o.html"),
        ("compare mine.py:f --disks 1 --from a --out o.svg", "mine.py", "def f(n): print('a->c')", "o.svg"),
        ("compare mine:f --disks 1 --from a --out o.svg", "mine.py", "def f(n): print('a->c')", "o.svg"),
        ("prove t.toml --certificates .", "t.toml", SPEC, "t.json"),
    ],
)
def test_no_output_replaces_an_input_through_a_link(command, source, text, output, link):
    put(source, text)
    link(Path(output), source)
    assert_refused(command, output)


def test_a_file_that_is_named_as_the_output_is_replaced():
    put("m.txt", MOVES)
    put("m.svg", MOVES)
    assert invoke("draw", "path", "--list", "m.txt", "--disks", 1, "--out", "m.svg").returncode == 0
    assert Path("m.svg").read_text().startswith("<svg")


@pytest.mark.parametrize("data", ['{"grades": [1, 2]}', "", "[", '{"format": "hanoi-proofs certificate"}'])
@pytest.mark.parametrize("options", ["", "--watch"])
def test_a_certificate_does_not_replace_the_users_data(data, options, monkeypatch):
    monkeypatch.delattr("hanoi_proofs.cli.running.watch")  # A run that was not refused would never end.
    put("results.toml", SPEC)
    put("D/results.json", data)
    assert assert_refused(f"prove results.toml --certificates D {options}", "D/results.json").stdout == ""


def test_a_certificate_that_was_edited_is_the_users():
    put("t.toml", SPEC)
    invoke("prove", "t.toml", "--certificates", "D")
    content = json.loads(Path("D/t.json").read_text())
    put("D/t.json", json.dumps(content | {"name": "Theorem 1"}))
    assert_refused("prove t.toml --certificates D", "D/t.json")


def test_the_proofs_of_two_specs_with_one_name_are_both_kept():
    put("x/t.toml", SPEC)
    put("y/t.toml", toml("n + 1 > n", "1.."))
    assert invoke("prove", "x/t.toml", "--certificates", "D").stderr == ""
    done = invoke("prove", "y/t.toml", "--certificates", "D")
    (kept,) = Path("D/replaced").iterdir()
    assert done.returncode == 0
    assert f"D/t.json is replaced: it held another proof, which is kept as {kept}" in done.stderr
    verified = records(invoke("verify", "--json", kept, "D/t.json"))
    assert [(row["verdict"], row["claim"]) for row in verified] == [("valid", "n >= 0"), ("valid", "n + 1 > n")]


@pytest.mark.parametrize(("options", "kept"), [([], 0), (["--disks", "5.."], 1), (["--method", "automata"], 1)])
def test_an_earlier_proof_of_the_same_spec_is_kept_only_if_it_shows_something_else(options, kept):
    put("t.toml", SPEC)
    invoke("prove", "t.toml", "--certificates", "D")
    assert invoke("prove", "t.toml", "--certificates", "D", *options).returncode == 0
    assert len(list(Path("D").glob("replaced/*"))) == kept


def test_a_script_replaces_only_an_earlier_script():
    put("t.toml", SPEC)
    invoke("prove", "t.toml", "--certificates", "D")
    for _ in range(2):
        assert invoke("verify", "D/t.json", "--smtlib", "S").returncode == 0
    *others, last = sorted(Path("S/t").iterdir())
    for script in others:
        script.unlink()
    put(last, "; My own query.\n")
    assert_refused("verify D/t.json --smtlib S", last)


def test_a_script_that_would_change_is_kept_and_one_that_is_left_over_is_named():
    put("t.toml", SPEC + '[confirm]\ninduction = "1.."')
    invoke("prove", "t.toml", "--certificates", "D")
    for _ in range(2):
        assert invoke("verify", "D/t.json", "--smtlib", "S").stderr == ""
    script = min(Path("S/t").iterdir())
    original = script.read_text()
    put(script, original + "(get-model)\n")
    put("S/t/099-of-another-proof.smt2", original)
    done = invoke("verify", "D/t.json", "--smtlib", "S")
    (kept,) = Path("S/t/replaced").iterdir()
    assert (done.returncode, script.read_text(), kept.read_text()) == (0, original, original + "(get-model)\n")
    assert f"{script} is replaced: it held another script, which is kept as {kept}" in done.stderr
    assert "from an earlier run, such as 099-of-another-proof.smt2" in done.stderr
