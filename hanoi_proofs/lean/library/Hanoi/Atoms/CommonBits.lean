import Hanoi.Automata.MachineCheck
/-!
# The machine for bitwise "and"
-/
namespace Hanoi.Atoms
open Automata

/-- The third value is the bitwise "and" of the first two. -/
def HasCommonBits (values : List Nat) : Prop := values.getD 0 0 &&& values.getD 1 0 = values.getD 2 0

/-- Decides whether `z` is the bitwise "and" of `x` and `y`. The summary is 0 until some bit is wrong. -/
def commonBits : Machine [2, 2, 2] HasCommonBits where
  start := 0
  step summary digits := if summary = 0 ∧ digits.getD 0 0 &&& digits.getD 1 0 = digits.getD 2 0 then 0 else 1
  accepting summary := summary = 0
  Describes summary values := summary = 0 ↔ HasCommonBits values
  describes_start := by simp [HasCommonBits]
  describes_step
    | summary, [x, y, z], _, describes => by
      have last_bit : (x &&& y) % 2 = x % 2 &&& y % 2 := Nat.and_mod_two_pow (n := 1)
      have other_bits : (x &&& y) / 2 = x / 2 &&& y / 2 := Nat.and_div_two
      simp only [HasCommonBits, withoutLastDigits_cons, lastDigits_cons, List.getD_cons_zero, List.getD_cons_succ]
        at describes ⊢
      split <;> omega
  accepting_iff _ _ _ describes := decide_eq_true_iff.trans describes

end Hanoi.Atoms
