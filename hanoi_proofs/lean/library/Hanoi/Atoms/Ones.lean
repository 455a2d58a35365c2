import Hanoi.Automata.MachineCheck
import Hanoi.Variables
/-!
# The machine that counts ones modulo a constant

The machine has parameters, so `Tables.lean` has no automaton for it. A proof that uses it brings its own.
-/
namespace Hanoi.Atoms
open Automata

/-- The last bit is counted apart from the others. -/
theorem ones_step (x : Nat) : ones x = ones (x / 2) + x % 2 := by
  match x with
  | 0 | 1 => decide
  | x + 2 =>
    have shifted : (x + 2).testBit ∘ Nat.succ = ((x + 2) / 2).testBit := funext (Nat.testBit_succ _)
    rw [ones, Nat.log2_def, if_pos (by omega), List.range_succ_eq_map, List.countP_cons, List.countP_map, shifted]
    rw [ones, Nat.testBit_zero, Nat.add_left_cancel_iff]
    simp only [decide_eq_true_eq]
    split <;> omega

/-- The number of ones of the only value, modulo `m`, is from `low` to `high`. -/
def HasOnes (m low high : Number) (values : List Nat) : Prop :=
  low ≤ (ones (values.getD 0 0) % nat m : Nat) ∧ (ones (values.getD 0 0) % nat m : Nat) ≤ high

/-- Decides whether the number of ones modulo `m` is from `low` to `high`. That remainder is the summary. -/
def hasOnes (m low high : Number) : Machine [2] (HasOnes m low high) where
  start := 0
  step summary digits := Nat.mod (Nat.add summary (digits.getD 0 0)) (nat m)
  accepting summary := low ≤ (summary : Number) ∧ (summary : Number) ≤ high
  Describes summary values := summary = ones (values.getD 0 0) % nat m
  describes_start := (Nat.zero_mod _).symm
  describes_step
    | summary, [x], _, describes => by
      simp only [withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero] at describes ⊢
      rw [describes, ones_step x]
      exact Nat.mod_add_mod _ _ _
  accepting_iff _ _ _ describes := describes ▸ decide_eq_true_iff

end Hanoi.Atoms
