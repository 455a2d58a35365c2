import Hanoi.Facts.Bits
import Hanoi.Facts.Lists
import Hanoi.Facts.Powers
import Hanoi.Rules.Words
/-!
# Rules for whole numbers, powers, rounding and remainders
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem natural (x : Number) : Natural x ↔ Whole x ∧ 0 ≤ x :=
  Iff.rfl

theorem whole_binary (x : Number) (binary : Binary x) : Whole x ↔ True :=
  iff_true_intro binary.whole

theorem whole_unary (x : Number) (unary : Unary x) : Whole x ↔ True :=
  iff_true_intro unary.whole

theorem whole_sum (x y : Number) (_ : Integral (x + y)) (parts : Whole x ∧ Whole y) : Whole (x + y) ↔ True :=
  iff_true_intro (parts.left.add parts.right)

theorem whole_difference (x y : Number) (_ : Integral (x - y)) (parts : Whole x ∧ Whole y) : Whole (x - y) ↔ True :=
  iff_true_intro (parts.left.sub parts.right)

theorem whole_product (x y : Number) (_ : Integral (x * y)) (parts : Whole x ∧ Whole y) : Whole (x * y) ↔ True :=
  iff_true_intro (parts.left.mul parts.right)

theorem whole_negation (x : Number) : Whole (-x) ↔ Whole x :=
  ⟨fun whole => Rat.neg_neg x ▸ whole.neg, Whole.neg⟩

theorem whole_power (x : Number) : Whole (2 ^ x) ↔ 0 ≤ x :=
  whole_two_pow_iff x

theorem whole_floor (x : Number) : Whole (floor x) ↔ True :=
  iff_true_intro (floor_is_whole x)

theorem whole_length {α : Type} (xs : List α) : Whole (len xs) ↔ True :=
  iff_true_intro (whole_len xs)

theorem whole_distance (s t : State) : Whole (distance s t) ↔ True :=
  iff_true_intro (whole_natCast _)

theorem whole_bits (x y : Number) (parts : Whole x ∧ Whole y) : Whole (bit_and x y) ↔ True :=
  iff_true_intro (whole_bit_and parts.left parts.right)

theorem divides (m x : Number) : Divides m x ↔ ∃ k, Binary k ∧ (x = m * k ∨ x = -m * k) := by
  have negated (k : Nat) : m * (-k : Int) = -m * k := by
    rw [Rat.intCast_neg, Rat.mul_neg, Rat.neg_mul, Rat.intCast_natCast]
  constructor
  · rintro ⟨quotient, rfl⟩
    obtain ⟨k, rfl | rfl⟩ := quotient.eq_nat_or_neg
    · exact ⟨k, ⟨k, rfl⟩, .inl rfl⟩
    · exact ⟨k, ⟨k, rfl⟩, .inr (negated k)⟩
  · rintro ⟨_, ⟨k, rfl⟩, rfl | rfl⟩
    · exact ⟨k, rfl⟩
    · exact ⟨-k, (negated k).symm⟩

/-! ## A quotient or a rounded number that is compared with a constant -/

theorem floor_at_least (x k : Number) (_ : Constant k) : k ≤ floor x ↔ ceil k ≤ x := by
  rw [← (floor_is_whole x).ceil_le_iff]
  exact (whole_intCast k.ceil).le_floor_iff

theorem floor_at_most (x k : Number) (_ : Constant k) : floor x ≤ k ↔ x < floor k + 1 := by
  have next := (floor_is_whole k).add (whole_ofNat 1)
  rw [← (floor_is_whole x).le_floor_iff, (floor_is_whole x).le_iff_lt_add_one (floor_is_whole k)]
  rw [← Rat.not_le, ← Rat.not_le]
  exact not_congr next.le_floor_iff

theorem floor_equal (x k : Number) (_ : Constant k) : floor x = k ↔ Whole k ∧ k ≤ x ∧ x < k + 1 := by
  constructor
  · rintro rfl
    exact ⟨floor_is_whole x, floor_le x, lt_floor_add_one x⟩
  · exact fun ⟨whole, below, near⟩ => floor_eq whole below near

theorem quotient_at_most (x y k : Number) (_ : Constant k) (_ : Varying y) (nonzero : y ≠ 0) :
    x / y ≤ k ↔ if 0 < y then x ≤ k * y else k * y ≤ x := by
  have scaled := compare_quotient x y k nonzero
  grind

theorem quotient_at_least (x y k : Number) (_ : Constant k) (_ : Varying y) (nonzero : y ≠ 0) :
    k ≤ x / y ↔ if 0 < y then k * y ≤ x else x ≤ k * y := by
  have scaled := compare_quotient x y k nonzero
  grind

theorem quotient_equal (x y k : Number) (_ : Constant k) (_ : Varying y) (nonzero : y ≠ 0) :
    x / y = k ↔ x = k * y := by
  grind

end Equivalence

namespace Simplification

theorem divided_by_zero (x : Number) : x / 0 = 0 := by
  rw [Rat.div_def, Rat.inv_zero, Rat.mul_zero]

theorem ceiling (x : Number) : ceil x = -floor (-x) := by
  rw [ceil, floor, Rat.ceil_eq_neg_floor_neg, Rat.intCast_neg]

theorem power_zero (x : Number) : x ^ (0 : Number) = 1 :=
  Rat.zpow_zero x

theorem power_one (x : Number) : x ^ (1 : Number) = x :=
  Rat.zpow_one x

theorem power_of_one (x : Number) : (1 : Number) ^ x = 1 :=
  one_zpow x.floor

theorem power_of_minus_one (x : Number) (whole : Whole x) : (-1 : Number) ^ x = if x % 2 = 0 then 1 else -1 := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  have parity : (k : Number) % 2 = (k % 2 : Int) := intCast_mod k (m := 2) (by decide)
  simp only [pow_intCast, neg_one_zpow, parity, Rat.intCast_eq_zero_iff]

theorem power_plus (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (x + k) = 2 ^ k * 2 ^ x :=
  two_pow_add x whole

theorem plus_power (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (k + x) = 2 ^ k * 2 ^ x := by
  rw [Rat.add_comm, two_pow_add x whole]

theorem power_minus (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (x - k) = 2 ^ x / 2 ^ k := by
  have product := two_pow_add (x - k) whole
  rw [Rat.sub_add_cancel] at product
  rw [product, Rat.mul_comm, Rat.mul_div_cancel (two_pow_ne_zero k)]

/-- `k` stands for the quotient by `m`, shifted back by `d` places. -/
theorem remainder_after_shift (x d m r : Number) (_ : Few m) (case : r ∈ range 0 m)
    (value : ∃ k, Binary k ∧ k % 2 ^ d = 0 ∧
      (x - x % 2 ^ d = m * k + r * 2 ^ d ∨ x - x % 2 ^ d = -m * k + r * 2 ^ d)) :
    floor (x / 2 ^ d) % m = r := by
  have ⟨k, _, multiple, cases⟩ := value
  have ⟨_, sign, small⟩ := mem_range.mp case
  have nonzero := two_pow_ne_zero d
  have whole := (whole_div_iff nonzero).mpr multiple
  rw [mod_def] at cases
  rcases cases with positive | negative
  · exact mod_eq sign small whole (by grind only)
  · exact mod_eq sign small whole.neg (by grind only)

/-! ## The remainder of a number that counts disks is found from the remainders of its parts -/

theorem remainder_of_sum (x y m : Number) (_ : Small (x + y)) : (x + y) % m = (x % m + y % m) % m := by
  apply mod_eq_mod ((floor_is_whole (x / m)).add (floor_is_whole (y / m)))
  grind only [mod_def x m, mod_def y m]

theorem remainder_of_difference (x y m : Number) (_ : Small (x - y)) : (x - y) % m = (x % m - y % m) % m := by
  apply mod_eq_mod ((floor_is_whole (x / m)).sub (floor_is_whole (y / m)))
  grind only [mod_def x m, mod_def y m]

theorem remainder_of_negation (x m : Number) (_ : Small x) : (-x) % m = (-(x % m)) % m := by
  apply mod_eq_mod (floor_is_whole (x / m)).neg
  grind only [mod_def x m]

theorem remainder_of_product (x y m : Number) (_ : Small (x * y)) (whole : Whole x ∧ Whole y ∧ Whole m) :
    (x * y) % m = ((x % m) * (y % m)) % m := by
  have ⟨left, right, divisor⟩ := whole
  have remainder : Whole (x % m) := left.sub (divisor.mul (floor_is_whole _))
  apply mod_eq_mod (((floor_is_whole (x / m)).mul right).add (remainder.mul (floor_is_whole (y / m))))
  grind only [mod_def x m, mod_def y m]

end Simplification

namespace Naming

theorem exponent (x d : Number) (_ : NotUnary x) (unary : Unary d) (value : d = x) : (2 : Number) ^ x = 2 ^ d := by
  rw [value]

theorem remainder_by_cases (x m r : Number) (_ : Large x) (_ : Integral x) (_ : Few m) (case : r ∈ range 0 m)
    (value : Divides m (x - r)) : x % m = r := by
  have ⟨k, multiple⟩ := value
  have ⟨_, sign, small⟩ := mem_range.mp case
  apply mod_eq sign small (whole_intCast k)
  rw [← multiple, Rat.add_comm, Rat.sub_add_cancel]

theorem remainder_by_rounding (x m : Number) (_ : Large x) (_ : Constant m) : x % m = x - m * floor (x / m) :=
  rfl

theorem natural_floor (x k : Number) (_ : Large x) (_ : Optimistic) (binary : Binary k) (value : k ≤ x ∧ x < k + 1) :
    floor x = k :=
  floor_eq binary.whole value.left value.right

theorem whole_floor (x j k : Number) (_ : Large x) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ j - k ≤ x ∧ x < j - k + 1) : floor x = j - k :=
  floor_eq (first.whole.sub second.whole) value.right.left value.right.right

theorem floor_of_whole (x : Number) (_ : Integral x) (whole : Whole x) : floor x = x :=
  whole

/-- This takes a number that counts disks, which has no other way to be divided. -/
theorem floor_by_remainder (x m : Number) (_ : Few m) (nonzero : m ≠ 0) : floor (x / m) = (x - x % m) / m := by
  rw [mod_def]
  grind only

end Naming

namespace Fallback

theorem whole (x : Number) (_ : Large x) : Whole x ↔ Divides 1 x := by
  simp only [Divides, Rat.one_mul, whole_iff_cast]

theorem whole_quotient (x m : Number) (_ : Few m) (nonzero : m ≠ 0) : Whole (x / m) ↔ x % m = 0 :=
  whole_div_iff nonzero

end Fallback

end Hanoi
