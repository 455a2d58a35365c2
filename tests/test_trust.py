"""The docs' lists of trusted files are held against the imports."""

import re

import grimp
import pytest
from support import ROOT

PARTS = (ROOT / "docs/trust.md").read_text(encoding="utf-8").split("\n## ")[1:]
SECTIONS = dict(part.split("\n", 1) for part in PARTS)


@pytest.fixture(scope="module")
def graph():
    return grimp.build_graph("hanoi_proofs", exclude_type_checking_imports=True, cache_dir=None)


def listed_in(heading):
    """The modules and packages to which the tables of a section link."""
    rows = [line for line in SECTIONS[heading].splitlines() if line.startswith("|")]
    links = re.findall(r"\]\(\.\./(hanoi_[^)]+)\)", "\n".join(rows))
    return {link.removesuffix(".py").replace("/", ".") for link in links}


def is_within(module, entry):
    return f"{module}.".startswith(f"{entry}.") or entry == f"{module}.__init__"


def unlisted(modules, entries):
    return {module for module in modules if not any(is_within(module, entry) for entry in entries)}


def test_the_trusted_files_are_those_that_the_kernels_the_reader_and_the_verdict_import(graph):
    roots = graph.find_modules_that_directly_import("hanoi_proofs.methods.seal")
    roots |= {"hanoi_proofs.prover.verdict", "hanoi_proofs.claims.files.decoding", "hanoi_proofs.claims.files.reader"}
    imported = roots.union(*map(graph.find_upstream_modules, roots))
    listed = listed_in("For every n")
    assert unlisted(imported, listed) == set()
    assert {entry for entry in listed if not any(is_within(module, entry) for module in imported)} == set()


def test_what_the_loop_over_n_imports_is_trusted_or_is_said_not_to_be(graph):
    root = "hanoi_proofs.prover.evaluation"
    imported = {root} | graph.find_upstream_modules(root)
    _, exceptions = SECTIONS["One n at a time"].split("imported, but not trusted")
    first_cells = "".join(row.split("|")[1] for row in exceptions.splitlines() if row.startswith("|"))
    paths = re.findall(r"`([^`]+)`", first_cells)
    not_trusted = {"hanoi_proofs." + path.removesuffix(".py").strip("/").replace("/", ".") for path in paths}
    listed = listed_in("One n at a time") | not_trusted
    assert unlisted(imported, listed | listed_in("For every n")) == set()
    assert {entry for entry in listed if not any(is_within(module, entry) for module in imported)} == set()


def test_the_page_says_that_a_proof_for_every_n_may_also_rest_on_the_methods_for_one_n(graph):
    """`test_docs.py` runs the example, and `test_seal.py` has the rule."""
    section = SECTIONS["For every n"]
    assert "automata every n ≥ 8, search n = 1..7" in section
    assert "(#one-n-at-a-time)" in section
    used = graph.find_upstream_modules("hanoi_proofs.prover.evaluation")
    sources_of_distances = {module for module in used if re.search(r"\.methods\.(search|bounded)\b", module)}
    assert sources_of_distances
    assert unlisted(sources_of_distances, listed_in("One n at a time")) == set()


def test_the_reader_of_python_is_listed_apart_and_needs_no_other_part_of_the_package(graph):
    reader = {module for module in graph.modules if is_within(module, "hanoi_proofs.python")}
    imported = set().union(*map(graph.find_upstream_modules, reader)) - reader
    assert "hanoi_proofs.python" in listed_in("A program") - listed_in("For every n")
    assert unlisted(imported, {"hanoi_proofs.puzzle"}) == set()
