"""Lean with the built library, which the fixture `lean` gives to tests."""

import tempfile
from pathlib import Path

from support import program

from hanoi_proofs import machine
from hanoi_proofs.lean.caching import built_library, cache_folder
from hanoi_proofs.lean.checking import objection_to
from hanoi_proofs.lean.toolchain import find_toolchain


class InstalledLean:
    def __init__(self):
        program("lake")
        self.toolchain = find_toolchain(600)
        self.memory = machine.free_memory()
        self.library = built_library(self.toolchain, cache_folder(), self.memory)

    def objection_to(self, exported):
        """Why Lean rejects an `Exported`, or None if it passes every check of `verify --with lean`."""
        return objection_to(exported, self.toolchain, self.library, self.memory)

    def accepts(self, exported):
        """Whether the statement and its proof compile. That takes half as long as all the checks."""
        texts = [exported.statement_file, exported.proof_file]
        lines = [line for text in texts for line in text.splitlines() if not line.startswith("import ")]
        done = self.run("\n".join(["import Hanoi.Library", *lines]))
        return done.code == 0 and "sorry" not in done.output

    def run(self, text):
        """Runs Lean on a file that may import the library. The result has `code` and `output`."""
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "Test.lean").write_text(text, encoding="utf-8")
            return self.toolchain.run(["lean", "Test.lean"], Path(folder), self.memory, "testing", [self.library])
