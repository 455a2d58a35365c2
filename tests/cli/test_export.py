"""`export` writes a project that Lake builds, declines what it cannot prove, and leaves the user's files alone."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest
from support import ENDLESS, OPTIMAL, ROOT, cli, invoke, records, toml

import hanoi_proofs
from hanoi_proofs.publish import files

pytestmark = pytest.mark.usefixtures("shared_workers")

LINEAR = "distance(tower(a), tower(c)) == 2*n - 1"
SPECS = {
    "true.toml": toml(OPTIMAL, "1..2"),
    "myth.toml": toml(LINEAR, "1..", 'expect = "refuted"'),
    "surprise.toml": toml(LINEAR, "1..5"),
    "copies.toml": toml(ENDLESS, "1..", "[puzzle]\ncopies = 2"),
    "count.toml": toml("len([s for s in states if peg(s, 1) == a]) < len(states)", "1.."),
    "vacuous.toml": toml("all(d < 0 for d in disks if d > 5)"),
    "fault.toml": toml("1 / (n - 2) < 5"),
    "broken.toml": "claim = ",
}


@pytest.fixture(autouse=True)
def _among_specs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in SPECS.items():
        Path(name).write_text(text, encoding="utf-8")


def export(*arguments):
    return invoke("export", *arguments, "--out", "out")


def contents(folder="out"):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()
    }


def statements():
    return sorted(path.stem for path in Path("out/Statements").iterdir())


def test_it_needs_no_lean_says_that_none_was_run_and_writes_no_path_of_the_machine(tmp_path):
    done = cli("export", tmp_path / "true.toml", "--out", "out", env=os.environ | {"PATH": ""})
    assert done.returncode == 0
    assert "Lean has not been run" in done.stdout
    written = contents()
    assert {"lakefile.toml", "lean-toolchain", "Hanoi/Tables.lean", "Proofs/true.lean", "README.md"} < written.keys()
    for name, content in written.items():
        assert bytes(tmp_path) not in content, name
        assert bytes(ROOT) not in content, name


@pytest.mark.parametrize(
    ("name", "code", "statement"),
    [
        ("true", 0, "∀ n : Nat, 1 ≤ n → n ≤ 2 → claim n"),
        ("myth", 0, "¬ claim 3"),
        ("surprise", 1, "¬ claim 3"),
    ],
)
def test_a_proved_claim_exports_its_range_and_a_refuted_one_its_negation(name, code, statement):
    done = export(f"{name}.toml", "--json")
    (row,) = records(done)
    assert (done.returncode, row["spec"], row["reason"]) == (code, f"{name}.toml", None)
    assert row["theorem"] == f"Proofs.{name}.proof"
    assert row["statement"].endswith(statement)
    assert row["statement"] in Path(f"out/Statements/{name}.lean").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "code", "verdict", "reason"),
    [
        ("copies", 3, None, "2 copies"),
        ("count", 3, "proved", "len("),
        ("vacuous", 3, "vacuous", "vacuous"),
        ("fault", 2, "error", "zero"),
        ("broken", 2, None, ""),
        ("missing", 2, None, "cannot read"),
    ],
)
def test_a_declined_spec_has_its_reason_and_does_not_stop_the_others(name, code, verdict, reason):
    done = export(f"{name}.toml", "true.toml", "--json")
    declined, other = records(done)
    assert (done.returncode, declined["verdict"]) == (code, verdict)
    assert (declined["theorem"], declined["statement"]) == (None, None)
    assert reason in declined["reason"]
    assert other["statement"]
    assert statements() == ["true"]


def test_a_spec_that_is_not_decided_in_time_is_declined_and_starts_no_project():
    Path("slow.toml").write_text(toml(ENDLESS))
    began = time.monotonic()
    done = export("slow.toml", "--timeout", "2")
    assert time.monotonic() - began < 30
    assert done.returncode == 3
    assert "the time-out of 2 s" in done.stdout
    assert not Path("out").exists()


def test_namesakes_and_awkward_file_names_get_distinct_names():
    names = ["one/same.toml", "two/Same.toml", "3 end-/!.toml", "end.toml"]
    for name in names:
        Path(name).parent.mkdir(exist_ok=True)
        shutil.copy("true.toml", name)
    rows = records(export(*names, "--json"))
    assert [row["theorem"].split(".")[1] for row in rows] == ["same", "same_2", "spec", "spec_end"]


def test_a_certificate_or_a_folder_of_them_exports_the_range_that_was_proved():
    assert invoke("prove", "true.toml", "--disks", "2..3", "--certificates", "proofs").returncode == 0
    for source in ("proofs/true.json", "proofs"):
        (row,) = records(export(source, "--json"))
        assert row["spec"] == str(Path("proofs/true.json"))
        assert row["statement"].endswith("2 ≤ n → n ≤ 3 → claim n")
    edited = json.loads(Path("proofs/true.json").read_text()) | {"disks": "1..3"}
    Path("proofs/true.json").write_text(json.dumps(edited))
    done = export("proofs")
    assert done.returncode == 2
    assert "checksum" in done.stderr


def test_the_bundled_specs_can_be_exported(monkeypatch):
    Path("bundled").mkdir()
    shutil.copy("true.toml", "bundled")
    monkeypatch.setattr("hanoi_proofs.cli.running.bundled_specs", lambda: Path("bundled"))
    assert export("--bundled").returncode == 0
    assert statements() == ["true"]


def test_a_project_inside_the_folder_of_specs_is_not_taken_for_specs():
    Path("specs").mkdir()
    shutil.copy("true.toml", "specs")
    assert [invoke("export", "--out", "specs/lean").returncode for _ in range(2)] == [0, 0]


def test_exporting_again_touches_only_what_has_changed():
    def touched():
        return {name for name in contents() if Path("out", name).stat().st_mtime > 0}

    export("true.toml", "myth.toml")
    for name in contents():
        os.utime(Path("out", name), (0, 0))
    assert export("true.toml", "myth.toml").returncode == 0
    assert touched() == set()
    Path("true.toml").write_text(toml(OPTIMAL, "1..3"))
    assert export("true.toml", "myth.toml").returncode == 0
    assert touched() == {"Statements/true.lean", "Proofs/true.lean", "hanoi-proofs.sha256"}


def test_a_theorem_of_an_earlier_run_is_removed_and_the_users_files_stay():
    export("true.toml", "myth.toml")
    compiled = Path("out/.lake/build/lib/lean/Proofs/myth.olean")
    compiled.parent.mkdir(parents=True)
    compiled.touch()
    Path("out/Proofs/mine.lean").write_text("-- mine")
    done = export("true.toml")
    assert "myth.lean and its proof are removed" in done.stderr
    assert [name for name, content in contents().items() if "myth" in name or b"myth" in content] == []
    assert Path("out/Proofs/mine.lean").read_text() == "-- mine"


def test_a_spec_that_is_now_declined_leaves_no_theorem():
    export("true.toml")
    shutil.copy("copies.toml", "true.toml")
    assert export("true.toml").returncode == 3
    assert statements() == []
    assert b"Proofs.true" not in contents()["Theorems.lean"]


def test_an_edited_file_of_an_earlier_theorem_is_left_out_of_the_project():
    export("true.toml", "myth.toml")
    Path("out/Statements/myth.lean").write_text("-- edited")
    done = export("true.toml")
    assert (done.returncode, contents()["Statements/myth.lean"]) == (0, b"-- edited")
    assert "no longer part of the project" in done.stderr
    assert b"myth" not in contents()["Theorems.lean"]


@pytest.mark.parametrize("is_edited", [False, True], ids=["the user's own", "edited"])
@pytest.mark.parametrize("name", ["README.md", "Hanoi/Definitions.lean", "Proofs/true.lean", "hanoi-proofs.sha256"])
def test_a_file_in_the_way_is_refused_before_any_work(name, is_edited):
    if is_edited:
        export("true.toml")
    Path("out", name).parent.mkdir(parents=True, exist_ok=True)
    Path("out", name).write_text("mine")
    before = contents()
    done = export("true.toml", "myth.toml")
    assert (done.returncode, done.stdout) == (2, "")
    assert f"{Path('out', name)}: error: cannot write" in done.stderr
    assert contents() == before


def test_a_run_that_is_interrupted_while_it_writes_does_not_block_the_next(monkeypatch):
    write = files.write

    def interrupted(path, *rest):
        if path.parent.name == "Proofs":
            raise KeyboardInterrupt
        write(path, *rest)

    export("true.toml")
    before = contents()
    with monkeypatch.context() as patch:
        patch.setattr(files, "write", interrupted)
        assert export("true.toml", "myth.toml", "--disks", "1..3").returncode == 130
    assert export("true.toml").returncode == 0
    assert contents() == before


def test_python_exports_too():
    exported, declined = hanoi_proofs.export("true.toml", "copies.toml", out="out", disks=2)
    assert (exported.theorem, exported.reason, exported.exit_code) == ("Proofs.true.proof", None, 0)
    assert exported.statement.endswith("claim 2")
    assert (declined.theorem, declined.exit_code) == (None, 3)
    assert statements() == ["true"]


HOSTILE_TITLE = 'x -/\n#eval IO.FS.writeFile "escaped" ""\r\naxiom cheat : False\u2028/- {name} «'
HOSTILE_NAMES = '[define]\nend = "2"\n"sorry(theorem)" = "theorem + end"\nstatement = "3"\n"größe" = "1"'


@pytest.fixture
def lake(lean):
    """Runs Lake in the project. It starts from the library that is already built."""

    def run(*arguments):
        if not Path("out/.lake").exists():
            shutil.copytree(lean.library.parents[2], "out/.lake")
        return lean.toolchain.run(["lake", *arguments], Path("out"), lean.memory, "testing")

    return run


def test_the_commands_of_the_projects_readme_accept_it_and_a_hostile_title_and_names_stay_text(lake):
    rest = f"title = {json.dumps(HOSTILE_TITLE)}\n{HOSTILE_NAMES}"
    Path("everything.toml").write_text(toml("sorry(größe) == statement", "1..2", rest), encoding="utf-8")
    assert export("everything.toml", "myth.toml").returncode == 0
    readme = Path("out/README.md").read_text(encoding="utf-8")
    commands = [line.split()[1:] for line in readme.splitlines() if line.startswith("    lake ")]
    built, replayed, audited = (lake(*command) for command in commands)
    assert (built.code, replayed.code, audited.code) == (0, 0, 0), (built, replayed, audited)
    assert "warning" not in built.output
    assert "'Theorems.myth' depends on axioms" in built.output
    assert audited.output.count(" states ") == 2
    assert list(Path().rglob("escaped")) == []


@pytest.mark.parametrize("proof", ["sorry", "cheat.elim"])
def test_the_build_fails_on_another_axiom(lake, proof):
    export("myth.toml")
    cheat = f"axiom cheat : False\ntheorem Proofs.myth.proof : Statements.myth.statement := {proof}"
    Path("out/Proofs/myth.lean").write_text(f"import Statements.myth\n{cheat}")
    built = lake("build")
    assert built.code != 0
    assert "#guard_msgs" in built.output


def test_the_build_fails_if_no_theorem_is_left(lake):
    export("true.toml")
    export("copies.toml")
    built = lake("build")
    assert built.code != 0
    assert "The last export gave no theorem" in built.output
