"""Claims about `run(...)` are proved for every n only by way of the solver's own source."""

import importlib.util
from dataclasses import replace
from pathlib import Path

import pytest
from support import MEMORY, decided, toml

from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.prover.api import spec_of_claim
from hanoi_proofs.prover.events import Finished, Reduced
from hanoi_proofs.prover.run import decide
from hanoi_proofs.prover.verdict import judge
from hanoi_proofs.puzzle import CLASSIC
from hanoi_proofs.solvers import SOLVERS, readable
from hanoi_proofs.solvers.calling import Readable

OPTIMAL = 'len(run("recursive", tower(a), tower(c))) == 2^n - 1'


def verdict(claim, rest=""):
    return decided(toml(claim, "1..", rest), "automata").verdict


def recursive_with(tmp_path, old, new):
    path = tmp_path / "changed.py"
    path.write_text(Path(readable.__file__).read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    module = importlib.util.module_from_spec(importlib.util.spec_from_file_location("changed", path))
    module.__spec__.loader.exec_module(module)
    return replace(SOLVERS["recursive"], moves=Readable(module.recursive, takes_any_start=False))


@pytest.mark.parametrize(("new", "expected"), [("if 0 < height:", "proved"), ("if 0 < height != 40:", "unknown")])
def test_the_proof_follows_the_source_and_not_the_name(tmp_path, monkeypatch, new, expected):
    monkeypatch.setitem(SOLVERS, "recursive", recursive_with(tmp_path, "if height > 0:", new))
    assert verdict(OPTIMAL) == expected


def test_code_that_is_not_in_its_file_is_not_proved(tmp_path, monkeypatch):
    monkeypatch.setitem(SOLVERS, "recursive", recursive_with(tmp_path, "transfer(n, 0, 2)", "transfer(n % 40, 0, 2)"))
    (tmp_path / "changed.py").write_bytes(Path(readable.__file__).read_bytes())
    assert verdict(OPTIMAL) == "unknown"


def test_the_reduced_claim_counts_only_with_the_theorem_about_the_solver():
    spec = spec_of_claim(OPTIMAL, DiskRange(1, None), CLASSIC)
    events = [*decide(spec, "automata", False, MEMORY), Finished()]
    without = [replace(event, proofs=()) if isinstance(event, Reduced) else event for event in events]
    assert [judge(spec, each).verdict for each in (events, without)] == ["proved", "unknown"]


@pytest.mark.parametrize(
    ("claim", "rest", "expected"),
    [
        ('len(run("recursive", tower(b))) == 2^n - 1', "", "proved"),
        ("len(way(a)) == 2^n - 1", '[define]\n"way(p)" = "run(\'recursive\', tower(p), tower(b))"', "proved"),
        ('len(run("recursive", tower(a), tower(c))) < 2^40', "", "refuted"),
        ('all(len(run("recursive", s, tower(c))) < 2^n for s in states)', "", "unknown"),
        ('len(run("recursive", tower(a), tower(c))) == 0', '[define]\n"shortest_path(s, t)" = "[]"', "unknown"),
        ('len(run("recursive", tower(a), tower(c))) == 3^n - 1', '[puzzle]\nmoves = "line"', "unknown"),
    ],
)
def test_a_solver_stands_for_the_shortest_path_only_where_it_covers_the_problem(claim, rest, expected):
    assert verdict(claim, rest) == expected


def test_such_a_proof_has_no_certificate():
    assert decided(toml(OPTIMAL, "1.."), "automata").evidence is None
