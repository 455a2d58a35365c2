import Hanoi.Atoms.Ones
import Hanoi.Facts.Powers
import Hanoi.Weighted.Weighted
/-!
# Weighted automata for constants, powers and linear recurrences
-/
namespace Hanoi.Weighted
open Automata Combination

def constant (x : Number) : Weighted Nat := ⟨[(0, x)], fun _ state => [(state, 1)], fun _ => 1⟩

theorem Gives.constant (x : Number) : (constant x).Gives [] [] x := by
  refine ⟨0, fun length _ => ?_⟩
  have unchanged (values : List Nat) : (Weighted.constant x).run [] length values (fun _ => 1) = x := by
    induction length generalizing values with
    | zero => simp [run, Weighted.constant, Rat.add_zero]
    | succ length ih => simpa only [run, Weighted.constant, total_single] using ih (Nat.zero_le _) _
  exact unchanged []

/-! ## Sequences

A unary number `k` is read as a one and then `k` zeros. State 0 waits for the one. After it, state `j + 1`
stands for the sequence number `j` of a family in which each term is a combination of the terms before.
-/

noncomputable def sequence (next : Nat → Combination Nat) (first : Nat → Number) : Weighted Nat where
  start := [(0, 1)]
  step
    | [0], 0 => [(0, 1)]
    | _, 0 => [(1, 1)]
    | [0], j + 1 => addTo [] 1 Nat.succ (next j)
    | _, _ + 1 => []
  out
    | 0 => 0
    | j + 1 => first j

theorem Gives.sequence (next : Nat → Combination Nat) (first : Nat → Number) (family : Nat → Nat → Number)
    (starts : ∀ j, family j 0 = first j) (recurs : ∀ j k, family j (k + 1) = total (next j) fun i => family i k)
    (k : Nat) : (sequence next first).Gives [2] [power k] (family 0 k) := by
  have waits (length : Nat) (f : Nat → Number) : (Weighted.sequence next first).run [2] length [0] f = f 0 := by
    induction length generalizing f with
    | zero => exact total_single 0 f
    | succ length ih => exact (ih _).trans (total_single 0 f)
  have reads (k extra done : Nat) (f : Nat → Number) (later : ∀ j, f (j + 1) = family j done) :
      (Weighted.sequence next first).run [2] (extra + k + 1) [2 ^ k] f = family 0 (done + k) := by
    induction k generalizing done f with
    | zero => exact (waits extra _).trans ((total_single 1 f).trans (later 0))
    | succ k ih =>
      have half : 2 ^ (k + 1) / 2 = 2 ^ k := by omega
      have even : 2 ^ (k + 1) % 2 = 0 := by omega
      rw [run, withoutLastDigits_cons, lastDigits_cons, half, even, Nat.add_comm k, ← Nat.add_assoc done]
      rw [Nat.add_comm 1, ← Nat.add_assoc]
      refine ih (done + 1) _ fun j => ?_
      simp [Weighted.sequence, later, recurs, Rat.add_zero]
  refine ⟨k + 1, fun length long => ?_⟩
  obtain ⟨extra, rfl⟩ : ∃ extra, length = extra + k + 1 := ⟨length - (k + 1), by omega⟩
  rw [power_natCast, reads k extra 0 _ fun j => (starts j).symm, Nat.zero_add]

/-! ## Linear recurrences -/

/-- Term `j + 1` follows term `j`, until the recurrence gives the term after the first ones. -/
def shifted (order : Nat) (last : Combination Nat) (j : Nat) : Combination Nat :=
  if j + 1 < order then [(j + 1, 1)] else last

noncomputable def recurrentFrom (initial : List Number) (last : Combination Nat) : Nat → Nat → Number
  | j, 0 => initial.getD j 0
  | j, k + 1 => total (shifted initial.length last j) fun i => recurrentFrom initial last i k

/-- Term `k` of the sequence that has these initial terms, where `last` gives each term from those before it. -/
noncomputable def recurrent (initial : List Number) (last : Combination Nat) (k : Number) : Number :=
  recurrentFrom initial last 0 (nat k)

theorem Gives.recurrent (initial : List Number) (last : Combination Nat) (k : Number) (unary : Unary k) :
    (Weighted.sequence (shifted initial.length last) (initial.getD · 0)).Gives [2] [power k]
      (recurrent initial last k) := by
  obtain ⟨k, rfl⟩ := unary
  rw [Weighted.recurrent, nat_natCast]
  exact Gives.sequence _ _ (recurrentFrom initial last) (fun _ => rfl) (fun _ _ => rfl) k

/-! ## Powers -/

theorem pow_add {base : Number} (nonzero : base ≠ 0) (x : Number) {y : Number} (whole : Whole y) :
    base ^ (x + y) = base ^ x * base ^ y := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  rw [pow_eq_zpow, Rat.floor_add_intCast, Rat.zpow_add nonzero, pow_intCast, pow_eq_zpow]

/-- After `period` steps, the exponent has grown by a whole number. -/
def powerSteps (base slope : Number) (period j : Nat) : Combination Nat :=
  if j + 1 < period then [(j + 1, 1)] else [(j + 1 - period, base ^ (slope * period))]

theorem Gives.power (base slope offset : Number) (period : Nat) (k : Number) (unary : Unary k)
    (check : base ≠ 0 ∧ Whole (slope * period)) :
    (Weighted.sequence (powerSteps base slope period) fun j => base ^ (slope * j + offset)).Gives
      [2] [Hanoi.power k] (base ^ (slope * k + offset)) := by
  obtain ⟨k, rfl⟩ := unary
  refine (Gives.sequence _ _ (fun j k => base ^ (slope * (j + k : Nat) + offset)) (fun _ => rfl) ?_ k).congr (by simp)
  intro j k
  rw [powerSteps]
  split
  · rw [total_single, Nat.add_assoc, Nat.add_comm 1]
  · rw [total_cons, total_nil, Rat.add_zero, Rat.mul_comm (base ^ _), ← pow_add check.left _ check.right]
    rw [show j + (k + 1) = j + 1 - period + k + period by omega, Rat.natCast_add _ period]
    congr 1
    grind

/-- Multiplies by `base` for each one that it reads. -/
def powerOfOnes (base : Number) : Weighted Nat :=
  ⟨[(0, 1)], fun digits state => [(state, base ^ digits.getD 0 0)], fun _ => 1⟩

theorem Gives.power_of_ones (base k : Number) :
    (powerOfOnes base).Gives [2] [nat k] (base ^ popcount k) := by
  have reads (length value : Nat) (small : value < 2 ^ length) (factor : Number) :
      (powerOfOnes base).run [2] length [value] (fun _ => factor) = base ^ ones value * factor := by
    induction length generalizing value factor with
    | zero => simp [run, powerOfOnes, Nat.lt_one_iff.mp small, show ones 0 = 0 from rfl, Rat.add_zero]
    | succ length ih =>
      refine (ih (value / 2) (by omega) (base ^ (value % 2) * factor + 0)).trans ?_
      rw [Atoms.ones_step value, Lean.Grind.Semiring.pow_add, Rat.add_zero, Rat.mul_assoc]
  refine ⟨(eventually_below (Nat.le_refl 2) (nat k)).imp fun length small => (reads length _ small 1).trans ?_⟩
  rw [Rat.mul_one, popcount, len, pow_natCast, places_of_ones, List.length_map, ones, List.countP_eq_length_filter]

end Hanoi.Weighted
