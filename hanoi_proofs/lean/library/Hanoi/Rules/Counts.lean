import Hanoi.Atoms.Ones
import Hanoi.Facts.Lists
import Hanoi.Facts.Powers
import Hanoi.Facts.Remainders
import Hanoi.Rules.Words
/-!
# Rules for the remainder of a count

No automaton knows a count, but one knows its remainder. These rules turn a count into the number of ones
of some binary number.
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem ones_equal (x m r : Number) (_ : Constant r) : ones_modulo x m = r ↔ OnesBetween x m r r :=
  Rat.le_antisymm_iff.trans And.comm

theorem ones_at_most (x m r : Number) (_ : Constant r) : ones_modulo x m ≤ r ↔ OnesBetween x m 0 r :=
  (and_iff_right Rat.natCast_nonneg).symm

theorem ones_at_least (x m r : Number) (_ : Constant r) (modulus : Natural m ∧ 0 < m) :
    r ≤ ones_modulo x m ↔ OnesBetween x m r m := by
  obtain ⟨m, rfl⟩ := modulus.left.eq_cast
  refine (and_iff_left ?_).symm
  rw [ones_modulo, nat_natCast, Rat.natCast_le_natCast]
  exact Nat.le_of_lt (Nat.mod_lt _ (Rat.natCast_pos.mp modulus.right))

theorem whole_ones (x m : Number) : Whole (ones_modulo x m) ↔ True :=
  iff_true_intro (whole_natCast _)

end Equivalence

namespace Simplification

theorem remainder_of_ones (x m : Number) (_ : Modulus m) (modulus : Natural m ∧ 0 < m) :
    len (places_of_ones x) % m = ones_modulo x m := by
  obtain ⟨m, rfl⟩ := modulus.left.eq_cast
  rw [len, natCast_mod _ (Rat.natCast_pos.mp modulus.right), places_of_ones, List.length_map]
  rw [ones_modulo, nat_natCast, ones, List.countP_eq_length_filter]

/-- The number `2 ^ d - 1` has `d` ones. -/
theorem remainder_of_unary (d m : Number) (unary : Unary d) (_ : Modulus m) (modulus : Natural m ∧ 0 < m) :
    d % m = ones_modulo (2 ^ d - 1) m := by
  have all_ones (k : Nat) : ones (2 ^ k - 1) = k := by
    induction k with
    | zero => rfl
    | succ k ih =>
      have := Nat.two_pow_pos k
      rw [Atoms.ones_step, show (2 ^ (k + 1) - 1) / 2 = 2 ^ k - 1 by omega, ih]
      omega
  obtain ⟨d, rfl⟩ := unary
  obtain ⟨m, rfl⟩ := modulus.left.eq_cast
  rw [ones_modulo, nat_sub_one, two_pow_natCast, nat_natCast, nat_natCast, all_ones]
  exact natCast_mod d (Rat.natCast_pos.mp modulus.right)

/-! ## A remainder that is moved by a constant wraps around at most once, so it needs no case for each value -/

theorem remainder_plus (x m k : Number) (_ : Constant k)
    (near : 0 ≤ ones_modulo x m + k % m ∧ ones_modulo x m + k % m < 2 * m) :
    (ones_modulo x m + k) % m = ones_modulo x m + k % m - if ones_modulo x m + k % m < m then 0 else m := by
  have whole := floor_is_whole (k / m)
  have reduced := mod_def k m
  split
  · exact mod_eq (by grind only) (by grind only) whole (by grind only)
  · exact mod_eq (by grind only) (by grind only) (whole.add (whole_ofNat 1)) (by grind only)

theorem plus_remainder (x m k : Number) (_ : Constant k) : (k + ones_modulo x m) % m = (ones_modulo x m + k) % m := by
  rw [Rat.add_comm]

theorem remainder_minus (x m k : Number) (_ : Constant k) : (ones_modulo x m - k) % m = (ones_modulo x m + -k) % m := by
  rw [Rat.sub_eq_add_neg]

end Simplification

namespace Naming

/-- The ones of the mask are at the items of the list. -/
theorem remainder_of_length (xs : List Number) (m mask : Number) (_ : Picked xs) (_ : Small xs) (_ : Modulus m)
    (binary : Binary mask) (value : places_of_ones mask = xs) : len xs % m = len (places_of_ones mask) % m := by
  rw [value]

theorem ones_by_cases (x m r : Number) (_ : Few m) (case : r ∈ range 0 m) (value : ones_modulo x m = r) :
    ones_modulo x m = r :=
  value

end Naming

namespace Fallback

/--
The variable `e` tells the automata that the track of `d` holds a power of 2. If it could hold any number,
they would need `m ^ 2` states and not `m`.
-/
theorem counted_unary (d m low high k : Number) (unary : Unary d) (binary : Binary k)
    (value : k = 2 ^ d - 1 ∧ ∃ e, Unary e ∧ e = d) : OnesBetween (2 ^ d - 1) m low high ↔ OnesBetween k m low high := by
  rw [value.left]

theorem counted_number (x m low high k : Number) (binary : Binary k) (value : k = x) :
    OnesBetween x m low high ↔ OnesBetween k m low high := by
  rw [value]

end Fallback

end Hanoi
