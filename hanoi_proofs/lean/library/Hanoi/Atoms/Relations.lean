import Hanoi.Atoms.CommonBits
import Hanoi.Atoms.Distance
import Hanoi.Atoms.Markers
import Hanoi.Atoms.Tied
import Hanoi.Facts.Numbers
import Hanoi.Puzzle.TwoPaths
/-!
# What the machines say about states and numbers

A machine decides a property of natural numbers. Where those encode the variables of a proof, the
property is one of the relations in `Variables.lean`.
-/
namespace Hanoi.Atoms

theorem on_iff (s : State) (i : Number) (p : Peg) : On s i p ↔ HasDigit p.digit [code s, power i] := by
  simp only [HasDigit, List.getD_cons_zero, List.getD_cons_succ, power, marked_two_pow]
  rw [digit_of_code, digit_inj, On, item]

theorem isDistance_iff {s t : State} {k : Number} (length : s.length = t.length) (binary : Binary k) :
    IsDistance s t k ↔ HasDistance [code s, code t, nat k] := by
  obtain ⟨k, rfl⟩ := binary
  simp [IsDistance, HasDistance, codeDistance_eq_steps length, Puzzle.distance_eq_steps length]

theorem hasTwoPaths_iff {s t : State} (length : s.length = t.length) : HasTwoPaths s t ↔ AreTied [code s, code t] := by
  simp only [AreTied, List.getD_cons_zero, List.getD_cons_succ]
  rw [tied_progress length rfl, List.append_nil, List.append_nil, Puzzle.tied_iff_two_paths length]
  exact Rat.natCast_inj (b := 2)

theorem isCommonBits_iff (x y : Number) {z : Number} (binary : Binary z) :
    IsCommonBits x y z ↔ HasCommonBits [nat x, nat y, nat z] := by
  obtain ⟨z, rfl⟩ := binary
  simp [IsCommonBits, HasCommonBits, common_bits]

end Hanoi.Atoms
