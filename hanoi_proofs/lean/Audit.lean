import Lean.Environment
import Lean.Util.FoldConsts
import Lean.Util.Path
/-!
# The audit

For each file `Statements/NAME.lean`, this program checks that `Proofs.NAME.proof` is a theorem of exactly that
statement, and that it rests on no axiom but Lean's own three. Run it after `lake build`:

    lake env lean --run Audit.lean

It reads the compiled modules as data, so no notation, option or macro of a proof can change what it sees.
It does not check the steps of a proof: `leanchecker` does that.
-/
open Lean

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

def fail {α : Type} (message : String) : IO α := throw (IO.userError message)

/-- The axioms that a declaration rests on, directly or through other declarations. -/
def axiomsOf (environment : Environment) (start : Name) : IO (Array Name) := do
  let mut axioms := #[]
  let mut seen : Std.HashSet Name := {start}
  let mut pending := #[start]
  while !pending.isEmpty do
    let name := pending.back!
    pending := pending.pop
    let some declaration := environment.find? name
      | fail s!"{name} is used, but is not declared"
    if declaration matches .axiomInfo _ then
      axioms := axioms.push name
    for used in declaration.getUsedConstantsAsSet do
      unless seen.contains used do
        seen := seen.insert used
        pending := pending.push used
  return axioms.qsort Name.lt

/-- Fails unless the statement was declared in its own module, which imports only the definitions. -/
def requireOwnModule (environment : Environment) (statement module : Name) : IO Unit := do
  let some index := environment.getModuleIdxFor? statement
    | fail s!"{statement} is not declared"
  unless environment.header.moduleNames[index.toNat]! == module do
    fail s!"{statement} does not come from the module {module}"
  for imported in environment.header.moduleData[index.toNat]!.imports do
    unless [`Init, `Hanoi.Definitions].contains imported.module do
      fail s!"{module} imports {imported.module}, and may import only the definitions"

/-- Audits the theorem with this name, and prints its axioms. -/
def audit (environment : Environment) (name : String) : IO Unit := do
  let statementModule := Name.str `Statements name
  let statement := statementModule ++ `statement
  let proof := Name.str `Proofs name ++ `proof
  requireOwnModule environment statement statementModule
  let some (.thmInfo found) := environment.find? proof
    | fail s!"there is no theorem {proof}"
  unless found.type == mkConst statement do
    fail s!"the theorem {proof} does not state {statement}"
  let axioms ← axiomsOf environment proof
  for used in axioms do
    unless standardAxioms.contains used do
      fail s!"the theorem {proof} rests on the axiom {used}"
  IO.println s!"{proof} states {statement}, and rests on {axioms.toList}"

def main : IO Unit := do
  initSearchPath (← findSysroot)
  let entries ← System.FilePath.readDir "Statements"
  let files := entries.filter fun entry => entry.path.extension == some "lean"
  let names := files.filterMap fun file => file.path.fileStem
  if names.isEmpty then
    fail "there is no statement to audit"
  let environment ← importModules (names.map fun name => { module := Name.str `Proofs name }) {}
  for name in names.qsort (· < ·) do
    audit environment name
