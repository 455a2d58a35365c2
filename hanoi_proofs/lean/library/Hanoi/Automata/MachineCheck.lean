import Hanoi.Automata.Automaton
/-!
# Machines, and the check that an automaton agrees with one

A machine decides a property of some values by reading their digits, and it keeps a summary of what it
has read. It is proved right by hand. A certificate then lists the summaries that can be reached, each
with its state in an automaton. `Machine.lean` shows that the automaton decides the same property.
-/
namespace Hanoi
open Automata

/--
A way to decide the property `P` of values that are written in the given bases. A summary is coded as a
natural number. The kernel runs `step` once for each summary and letter, and it is quickest if `step`
uses only `Nat.add`, `Nat.beq` and their like.
-/
structure Machine (bases : List Nat) (P : List Nat → Prop) where
  /-- The summary before any digit is read. -/
  start : Nat
  /-- The summary after one more digit of each value. -/
  step : Nat → List Nat → Nat
  /-- Whether `P` holds for values with this summary. -/
  accepting : Nat → Bool
  /-- What a summary says about the values that have been read. -/
  Describes : Nat → List Nat → Prop
  describes_start : Describes start (zeros bases)
  describes_step : ∀ summary values, values.length = bases.length →
    Describes summary (withoutLastDigits bases values) → Describes (step summary (lastDigits bases values)) values
  accepting_iff : ∀ summary values, values.length = bases.length →
    Describes summary values → (accepting summary = true ↔ P values)

/-- The summaries that a machine can reach. They are called nodes, and are numbered from 0, the start. -/
structure Machine.Certificate where
  /-- The number of nodes. -/
  size : Nat
  /-- The summary of a node. -/
  summary : Nat → Nat
  /-- The state of the automaton at a node. -/
  state : Nat → Nat
  /-- For a node, the next node for each letter, as entries of 16 bits. -/
  row : Nat → Nat

namespace Machine
variable {bases : List Nat} {P : List Nat → Prop}

/-- Checks that the machine and the automaton have the same tracks, and that both start at node 0. -/
noncomputable def checkStart (M : Machine bases P) (A : Automaton) (certificate : Certificate) : Bool :=
  decide (A.bases = bases)
  and_then bases.all (Nat.ble 2)
  and_then A.ignoresZeros
  and_then Nat.ble 1 certificate.size
  and_then Nat.beq (certificate.summary 0) M.start
  and_then Nat.beq (certificate.state 0) 0

/-- Checks that the machine and the automaton give the same answer at a node, and move on to the same nodes. -/
noncomputable def checkNode (M : Machine bases P) (A : Automaton) (certificate : Certificate) (node : Nat) : Bool :=
  force (certificate.summary node) fun summary =>
  force (certificate.state node) fun state =>
    sameBool (A.accepting state) (M.accepting summary)
    and_then allDigits bases fun digits =>
      force (entry (certificate.row node) (letter bases digits)) fun next =>
        Nat.ble (Nat.succ next) certificate.size
        and_then Nat.beq (certificate.summary next) (M.step summary digits)
        and_then Nat.beq (certificate.state next) (entry (A.row state) (A.column digits))

end Machine
end Hanoi
