import Hanoi.Folds.Ratios
import Hanoi.Weighted.Sequences
/-!
# A linear recurrence as a register

The same sequence can then be compared with a distance by an invariant, and with a formula by weighted automata.
-/
namespace Hanoi.Folds
open Weighted Combination

/-- The factors as a combination of the terms from this position on. -/
def weights : List Int → Nat → Combination Nat
  | [], _ => []
  | factor :: factors, position => (position, factor) :: weights factors (position + 1)

theorem total_weights {f : Nat → Number} {terms : List Int} (factors : List Int) (position : Nat)
    (values : ∀ i < position + factors.length, f i = terms.getD i 0) :
    total (weights factors position) f = dot factors (terms.drop position) := by
  induction factors generalizing position with
  | nil => rfl
  | cons factor factors ih =>
    rw [List.length_cons] at values
    rw [weights, total_cons, values position (by omega), ih _ fun i inside => values i (by omega)]
    simp [dot]

theorem recurrentFrom_eq {factors starts : List Int} (lengths : factors.length = starts.length) (k : Nat) :
    ∀ i < starts.length,
      recurrentFrom (starts.map Int.cast) (weights factors 0) i k = (window factors starts k).getD i 0 := by
  induction k with
  | zero => simp +contextual [recurrentFrom, window]
  | succ k ih =>
    intro i inside
    have length := @length_window k factors starts
    rw [recurrentFrom, shifted, window, List.length_map]
    split
    next more =>
      rw [total_single, ih _ more, Rat.intCast_inj]
      grind
    next last =>
      rw [total_weights factors 0 fun j small => ih j (by omega), List.drop_zero, Rat.intCast_inj]
      grind

theorem Ratio.sequence (point : Point) (factors starts : List Int) {initial : List Number} {last : Combination Nat}
    (given : initial = starts.map Int.cast ∧ last = weights factors 0 ∧ factors.length = starts.length ∧ starts ≠ []) :
    Ratio point (recurrent initial last point.size) (.register (.window factors starts 0)) 1 := by
  obtain ⟨rfl, rfl, lengths, some⟩ := given
  refine .whole ?_
  rw [recurrent, nat_natCast]
  exact recurrentFrom_eq lengths point.size 0 (List.length_pos_iff.mpr some)

end Hanoi.Folds
