"""The package as users install it, away from the checkout."""

import json
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest
from support import OPTIMAL, ROOT, toml

WRITTEN_BY_PIP = {"INSTALLER", "RECORD", "REQUESTED", "direct_url.json"}


def run(*command, cwd):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def specs_under(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.toml")}


@pytest.mark.install
def test_a_package_installed_from_a_wheel_or_from_git_proves_its_own_specs_and_a_users(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    source, scripts = tmp_path / "source", tmp_path / "env/bin"
    shutil.copytree(ROOT, source, ignore=shutil.ignore_patterns(".*", "__pycache__"))
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], ["commit", "--message", "Test"]):
        run(*git, *arguments, cwd=source)
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", source, cwd=tmp_path)
    venv.create(tmp_path / "env")
    pip = [sys.executable, "-m", "pip", "--python", scripts / "python"]
    constraints = ["-c", ROOT / "constraints.txt"]
    run(*pip, "install", "--no-compile", *constraints, f"git+{source.as_uri()}", "pytest", cwd=tmp_path)
    shutil.rmtree(source)
    assert_the_wheel_has_what_is_installed(*tmp_path.glob("*.whl"), *tmp_path.glob("env/lib/*/site-packages"))
    assert_it_proves(scripts, tmp_path / "project")


def assert_the_wheel_has_what_is_installed(wheel, packages):
    """Byte for byte, with the metadata, so that what is shown of the one holds for the other."""
    with zipfile.ZipFile(wheel) as archive:
        packed = {name: archive.read(name) for name in archive.namelist() if Path(name).name not in WRITTEN_BY_PIP}
    files = [path for path in packages.glob("hanoi_proofs*/**/*") if path.is_file() and path.name not in WRITTEN_BY_PIP]
    assert packed == {path.relative_to(packages).as_posix(): path.read_bytes() for path in files}


def assert_it_proves(scripts, project):
    (project / "mine").mkdir(parents=True)
    (project / "mine/claim.toml").write_text(toml(OPTIMAL))
    (project / "pytest.ini").write_text("[pytest]\nhanoi_specs = mine\n")
    assert "1 passed" in run(scripts / "pytest", "-m", "proofs", cwd=project)
    assert "Wrote" in run(scripts / "hanoi-proofs", "report", "mine", "--out", "report.html", cwd=project)
    # Each spec is a test of its own, so it is enough that the installed ones are the same, and that some run.
    (installed,) = scripts.parent.glob("lib/*/site-packages/hanoi_proofs/specs")
    assert specs_under(installed) == specs_under(ROOT / "specs")
    for folder in [path for path in installed.iterdir() if path.is_dir()]:
        shutil.rmtree(folder)
    results = list(
        map(json.loads, run(scripts / "hanoi-proofs", "prove", "--bundled", "--json", cwd=project).splitlines())
    )
    assert len(results) == len(list((ROOT / "specs").glob("*.toml")))
    assert all(result["passed"] and "site-packages" in result["spec"] for result in results)
