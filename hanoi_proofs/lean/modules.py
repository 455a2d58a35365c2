"""Writes the two Lean files of a claim: its statement, which imports only the definitions, and its proof."""

from hanoi_proofs.claims.language.program import Program
from hanoi_proofs.claims.spec import DiskRange
from hanoi_proofs.claims.writing import definition_line
from hanoi_proofs.lean.invariants.certified import Certified
from hanoi_proofs.lean.names import comment
from hanoi_proofs.lean.proof.missing_values import require_values
from hanoi_proofs.lean.proof.search import proof_of
from hanoi_proofs.lean.statement.statement import statement_of
from hanoi_proofs.lean.theorem import Exported

_LIMITS = """\
-- Lean's usual limits are too low for a long claim.
set_option maxRecDepth 100000
set_option synthInstance.maxSize 10000"""
SETTINGS = f"""\
open Hanoi

-- A numeral is a `Number` unless its place says otherwise.
attribute [default_instance 2000] Rat.instOfNat
-- In `∀ x ∈ xs` and `∃ x ∈ xs`, Lean finishes reading `xs` before it goes on. Otherwise it may fail to find a type.
local macro_rules | `(satisfies_binder_pred% $x:ident ∈ $xs) => `($x ∈ ($xs :))
{_LIMITS}"""
"""What Lean needs to be told before it reads a statement."""
_STATEMENT_FILE = """\
import Hanoi.Definitions
{comments}

{settings}

noncomputable section
namespace Statements.{name}

{declarations}

end Statements.{name}
"""
_PROOF_FILE = """\
import Statements.{name}
import Hanoi.Library
-- This file was generated. Lean checks it, so a reader need not.

set_option Elab.async false
set_option linter.all false
set_option maxHeartbeats 0
{limits}

open Hanoi

noncomputable section
namespace Proofs.{name}

{declarations}

theorem proof : Statements.{name}.statement :=
  {proof}

end Proofs.{name}
"""


def exported(
    name: str,
    title: str,
    program: Program,
    disks: DiskRange,
    truth: bool,
    seconds: float,
    certified: Certified = (),
    notes: str = "",
) -> Exported:
    """The theorem that the claim has the value `truth` for each n of `disks`. `name` comes from `module_name`.

    Raises `Declined` if there is no statement, or if no proof is found in `seconds`. On a move graph, the
    `certified` invariants are tried before any others.
    """
    statement = statement_of(program, disks, truth)
    require_values(statement)
    declarations, proof = proof_of(statement, f"Statements.{name}", seconds, certified)
    originals = [f"The spec's title, which is not part of the theorem: {title}", f"claim: {program.source.line}"]
    originals += [f"where {definition_line(definition)}" for definition in program.definitions]
    if notes:
        originals.append(f"The spec's notes: {notes}")
    comments = "\n".join(comment(line) for line in originals)
    return Exported(
        name,
        statement.text,
        _STATEMENT_FILE.format(name=name, comments=comments, settings=SETTINGS, declarations=statement.text),
        _PROOF_FILE.format(name=name, limits=_LIMITS, declarations=declarations, proof=proof),
    )
