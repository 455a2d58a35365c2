"""The docs' list of trusted files is held against the imports."""

import re

import grimp
from support import ROOT


def test_the_trusted_files_are_those_that_the_kernels_the_reader_and_the_verdict_import():
    graph = grimp.build_graph("hanoi_proofs", exclude_type_checking_imports=True, cache_dir=None)
    roots = graph.find_modules_that_directly_import("hanoi_proofs.methods.seal")
    roots |= {"hanoi_proofs.prover.verdict", "hanoi_proofs.claims.loading"}
    imported = roots.union(*map(graph.find_upstream_modules, roots))
    section = (ROOT / "docs/trust.md").read_text(encoding="utf-8").split("\n## ")[1]
    listed = [link.removesuffix(".py").replace("/", ".") for link in re.findall(r"\]\(\.\./(hanoi_[^)]+)\)", section)]
    covered = {(module, entry) for module in imported for entry in listed if f"{module}.".startswith(f"{entry}.")}
    assert imported - {module for module, _ in covered} == set()
    assert set(listed) - {entry for _, entry in covered} == set()
