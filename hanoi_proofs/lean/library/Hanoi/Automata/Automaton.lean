import Hanoi.Automata.Digits
import Hanoi.Automata.Tables
/-!
# Automata that read lists of natural numbers

An automaton has one track for each value in the list. It reads all the values at once, from the most
significant digit down, with leading zeros to make them equally long. It starts in state 0.
-/
namespace Hanoi
open Automata

/-- A deterministic automaton. Letters that lead to the same state from every state share a column of its table. -/
structure Automaton where
  /-- The base in which each track is written. -/
  bases : List Nat
  /-- The column of each letter, as entries of 16 bits. -/
  columns : Nat
  /-- For a state, the next state in each column, as entries of 16 bits. -/
  row : Nat → Nat
  /-- Whether a state accepts. -/
  accepting : Nat → Bool

namespace Automaton

/-- The column of the letter that has these digits. -/
noncomputable def column (A : Automaton) (digits : List Nat) : Nat :=
  entry A.columns (letter A.bases digits)

/-- The state after reading the values. The condition fails only when no digit is left. -/
noncomputable def state (A : Automaton) (values : List Nat) : Nat :=
  if (withoutLastDigits A.bases values).sum < values.sum then
    entry (A.row (A.state (withoutLastDigits A.bases values))) (A.column (lastDigits A.bases values))
  else
    0
termination_by values.sum

/-- The automaton is in an accepting state after reading the values. -/
structure Accepts (A : Automaton) (values : List Nat) : Prop where
  accepted : A.accepting (A.state values) = true

theorem accepts_iff {A : Automaton} {values : List Nat} : A.Accepts values ↔ A.accepting (A.state values) = true :=
  ⟨Accepts.accepted, Accepts.mk⟩

/-- Tests that the automaton stays in state 0 while it reads leading zeros. -/
noncomputable def ignoresZeros (A : Automaton) : Bool :=
  Nat.beq (entry (A.row (nat_lit 0)) (entry A.columns (nat_lit 0))) (nat_lit 0)

@[simp] theorem state_zeros (A : Automaton) : A.state (zeros A.bases) = 0 := by
  rw [state]
  simp

/-- The state follows from the state before the last letter, even if all the values are zero. -/
theorem state_step {A : Automaton} {values : List Nat} (proper : ProperBases A.bases)
    (ignores : A.ignoresZeros = true) (length : values.length = A.bases.length) :
    A.state values =
      entry (A.row (A.state (withoutLastDigits A.bases values))) (A.column (lastDigits A.bases values)) := by
  rcases zeros_or_smaller proper length with rfl | smaller
  · simp [column, Nat.eq_of_beq_eq_true ignores]
  · rw [state, if_pos smaller]

/-! ## Negation -/

/-- The automaton that accepts what `A` rejects. -/
noncomputable def complement (A : Automaton) : Automaton :=
  { A with accepting := fun state => Bool.rec true false (A.accepting state) }

theorem state_complement (A : Automaton) (values : List Nat) : A.complement.state values = A.state values := by
  fun_induction A.state values with
  | case1 values smaller ih =>
    rw [state, ← ih]
    exact if_pos smaller
  | case2 values finished =>
    rw [state]
    exact if_neg finished

/-- The complement is the negation of an automaton. -/
theorem complement_iff_not (A : Automaton) (values : List Nat) : A.complement.Accepts values ↔ ¬ A.Accepts values := by
  rw [accepts_iff, accepts_iff, state_complement]
  cases accepted : A.accepting (A.state values) <;> simp [complement, accepted]

/-- An automaton is the negation of its complement. -/
theorem iff_not_complement (A : Automaton) (values : List Nat) : A.Accepts values ↔ ¬ A.complement.Accepts values := by
  rw [complement_iff_not, Classical.not_not]

/-! ## Automata with one state -/

/-- The minimal automaton that accepts nothing. Its complement is the one that accepts everything. -/
def never : Automaton :=
  { bases := [], columns := nat_lit 0, row := fun _ => nat_lit 0, accepting := fun _ => false }

theorem false_iff_never : False ↔ never.Accepts [] := by
  simp [accepts_iff, never]

theorem true_iff_not_never : True ↔ never.complement.Accepts [] := by
  simp [complement_iff_not, ← false_iff_never]

end Automaton
end Hanoi
