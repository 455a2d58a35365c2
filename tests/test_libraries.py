"""Each library does its part once. `make least` runs this against the least versions."""

import re
import tomllib

from packaging.requirements import Requirement
from packaging.version import Version
from support import OPTIMAL, ROOT, cli, records

from hanoi_proofs.cli.console import Activity
from hanoi_proofs.prover.events import Working


def test_the_least_versions_that_are_tested_are_those_that_the_package_accepts():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    needed = list(map(Requirement, [*project["dependencies"], *extras["fast"], *extras["cvc5"]]))
    needed += [x for x in map(Requirement, extras["dev"]) if x.specifier]
    pins = re.findall(r"^(\S+)==(\S+)$", (ROOT / "constraints-least.txt").read_text(), re.MULTILINE)
    least = {x.name: [Version(bound.version) for bound in x.specifier if bound.operator == ">="] for x in needed}
    assert {name.lower(): [Version(version)] for name, version in pins} == least


def test_no_pattern_has_a_possessive_group():
    """Early releases of Python 3.11 match one wrongly (gh-106052). Use `(?>(?:...)*)`."""
    possessive = re.compile(r"\)(?:[*+?]|\{+[\d,]+\}+)\+")
    sources = (ROOT / "hanoi_proofs").rglob("*.py")
    assert [path.name for path in sources if possessive.search(path.read_text(encoding="utf-8"))] == []


def test_a_new_spec_is_proved_certified_checked_by_cvc5_and_reported(tmp_path):
    assert cli("new", cwd=tmp_path).returncode == 2  # Typer 0.16 passes None for a missing argument.
    assert cli("new", "idea", cwd=tmp_path).returncode == 0
    with (tmp_path / "specs/idea.toml").open("a") as file:
        file.write('[confirm]\ninduction = "1..6"\n')  # Otherwise a slow machine could go without this proof.
    (result,) = records(cli("prove", "--disks", "1..", "--certificates", "out", "--json", cwd=tmp_path))
    assert (result["verdict"], set(result["methods"])) == ("proved", {"automata", "induction", "search", "bounded"})
    assert records(cli("verify", "out/idea.json", "--with", "cvc5", "--json", cwd=tmp_path))[0]["verdict"] == "valid"
    assert cli("report", "--disks", "2", "--out", "page.html", cwd=tmp_path).returncode == 0
    assert "No state is more than" in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_compiled_search_reaches_twelve_disks_on_four_pegs():
    (row,) = records(cli("table", "distance(tower(a), tower(d))", "--pegs", 4, "--disks", 12, "--json"))
    assert row["value"] == "81"  # OEIS A007664


def test_a_formula_is_found():
    (found,) = records(cli("formula", OPTIMAL.partition(" ==")[0], "--json"))
    assert (found["status"], found["closed_form"]) == ("proved", "2^n - 1")


def test_a_figure_is_written_as_pdf(tmp_path):
    # A sign beyond ASCII has its fonts looked up.
    assert cli("draw", "chart", "n", "--disks", "1..2", "--label", "n ≤ 2", "--out", tmp_path / "s.pdf").returncode == 0
    assert (tmp_path / "s.pdf").read_bytes().startswith(b"%PDF")


def test_progress_shows_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr("sys.stderr.isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    with Activity() as activity:
        activity.update("idea", Working("search", 7))
    assert "idea: search, n = 7" in capsys.readouterr().err
