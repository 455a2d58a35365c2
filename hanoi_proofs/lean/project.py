"""The files of a Lake project that holds exported theorems. Each is a text, under its path in the project."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from hanoi_proofs.lean import tables
from hanoi_proofs.lean.library_files import LIBRARY
from hanoi_proofs.lean.theorem import Exported
from hanoi_proofs.lean.toolchain import pinned_version
from hanoi_proofs.version import __version__

AUDIT = Path(__file__).parent / "Audit.lean"

_LAKEFILE = """\
name = "hanoi"
defaultTargets = ["Theorems"]

[[lean_lib]]
name = "Hanoi"
globs = ["Hanoi.+"]

[[lean_lib]]
name = "Statements"
globs = ["Statements.+"]
leanOptions = { linter.unusedVariables = false } # A claim need not use n.

[[lean_lib]]
name = "Proofs"
globs = ["Proofs.+"]

[[lean_lib]]
name = "Theorems"
"""
_README = """\
# Theorems about the Tower of Hanoi

Read `Hanoi/Definitions.lean`, whose first two sections define the puzzle, and the statements:

{statements}

Then run this with Lean {lean_version}. It needs no other package.

    lake build

That checks each proof, and fails if one rests on any axiom but Lean's own three: see `Theorems.lean`.
A file can switch Lean's checks off for itself. To rule that out without reading the proofs, also run:

    lake env leanchecker Hanoi Statements Proofs
    lake env lean --run Audit.lean

hanoi-proofs {version} wrote these files, and did not run Lean on them.
"""
_THEOREMS = """\
{imports}
/-! Each theorem has exactly its statement, and the build fails if one rests on an axiom that is not Lean's own. -/

{theorems}

set_option maxRecDepth 100000

/-- All the theorems. The law of the excluded middle is added because it uses each of Lean's three axioms. -/
theorem everything :
{statements}    ∀ p : Prop, p ∨ ¬ p :=
  ⟨{proofs}Classical.em⟩

/-- info: 'everything' depends on axioms: [propext, Classical.choice, Quot.sound] -/
#guard_msgs in
#print axioms everything
"""
_NO_THEOREM = """\
-- A build that checks nothing must not succeed.
#eval (throw (IO.userError "The last export gave no theorem.") : IO Unit)
"""
_THEOREM = """\
theorem Theorems.{name} : Statements.{name}.statement :=
  Proofs.{name}.proof
#print axioms Theorems.{name}"""


def library_files() -> dict[str, str]:
    """A project with the library alone."""
    sources = [*sorted(LIBRARY.glob("Hanoi/**/*.lean")), LIBRARY / "lean-toolchain"]
    texts = {path.relative_to(LIBRARY).as_posix(): path.read_text(encoding="utf-8") for path in sources}
    return texts | {"Hanoi/Tables.lean": tables.module_text(), "lakefile.toml": _LAKEFILE}


def theorem_files(theorem: Exported) -> dict[str, str]:
    """The statement, and then the proof."""
    return dict(zip(_theorem_paths(theorem.name), (theorem.statement_file, theorem.proof_file), strict=True))


def project_files(theorems: Sequence[Exported]) -> dict[str, str]:
    """The whole project. The files that list the theorems come last."""
    files = library_files()
    files["Audit.lean"] = AUDIT.read_text(encoding="utf-8")
    for theorem in theorems:
        files |= theorem_files(theorem)
    names = sorted(theorem.name for theorem in theorems)
    files["Theorems.lean"] = _theorems_file(names)
    statements = "\n".join(f"- `Statements/{name}.lean`" for name in names) or "There are none."
    files["README.md"] = _README.format(statements=statements, lean_version=pinned_version(), version=__version__)
    return files


def project_paths(names: Iterable[str]) -> list[str]:
    """The paths of the files of a project whose theorems have these names."""
    return [*project_files([]), *(path for name in names for path in _theorem_paths(name))]


def _theorem_paths(name: str) -> tuple[str, str]:
    return f"Statements/{name}.lean", f"Proofs/{name}.lean"


def _theorems_file(names: Sequence[str]) -> str:
    if not names:
        return _NO_THEOREM
    return _THEOREMS.format(
        imports="\n".join(f"import Proofs.{name}" for name in names),
        theorems="\n\n".join(_THEOREM.format(name=name) for name in names),
        statements="".join(f"    Statements.{name}.statement ∧\n" for name in names),
        proofs="".join(f"Theorems.{name},\n   " for name in names),
    )
