"""The package as users install it, away from the checkout."""

import json
import shutil
import subprocess
import sys
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from support import OPTIMAL, ROOT, toml

from hanoi_proofs.lean.project import library_files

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
    run(scripts / "hanoi-proofs", "export", "mine", "--out", "lean", cwd=project)
    library = library_files()
    assert {name: (project / "lean" / name).read_text(encoding="utf-8") for name in library} == library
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


DEBIAN_12_TAGS = ["manylinux2014_aarch64", *(f"manylinux_2_{minor}_aarch64" for minor in range(17, 37))]
ARM_SYSTEMS = {
    "Debian 12": ({"sys_platform": "linux", "platform_machine": "aarch64"}, DEBIAN_12_TAGS),
    "Windows": ({"sys_platform": "win32", "platform_machine": "ARM64"}, ["win_arm64"]),
}


def applying(lines, system):
    """The requirements that apply on that system. pip would evaluate their markers for this one."""
    requirements = [Requirement(line) for line in lines if not line.startswith("#")]
    return [f"{x.name}{x.specifier}" for x in requirements if x.marker is None or x.marker.evaluate(system)]


@pytest.mark.install
@pytest.mark.parametrize(("system", "tags"), ARM_SYSTEMS.values(), ids=ARM_SYSTEMS)
def test_what_make_proofs_installs_has_wheels_for_arm(system, tags, tmp_path):
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    pins = applying((ROOT / "constraints.txt").read_text().splitlines(), system)
    (tmp_path / "pins.txt").write_text("\n".join(pins))
    target = ["--only-binary=:all:", "--python-version=3.11", *(f"--platform={tag}" for tag in tags)]
    wanted = ["--constraint=pins.txt", *applying(needed, system), "pytest"]
    run(sys.executable, "-m", "pip", "download", *target, *wanted, cwd=tmp_path)
    assert list(tmp_path.glob("z3_solver-*.whl"))
