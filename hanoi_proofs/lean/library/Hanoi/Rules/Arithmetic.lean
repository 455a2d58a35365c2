import Hanoi.Rules.Words
/-!
# Rules for whole numbers, powers, rounding and remainders
-/
namespace Hanoi

namespace Equivalence

theorem natural (x : Number) : Natural x ↔ Whole x ∧ 0 ≤ x := by
  sorry

theorem whole_binary (x : Number) (binary : Binary x) : Whole x ↔ True := by
  sorry

theorem whole_unary (x : Number) (unary : Unary x) : Whole x ↔ True := by
  sorry

theorem whole_sum (x y : Number) (_ : Integral (x + y)) (parts : Whole x ∧ Whole y) : Whole (x + y) ↔ True := by
  sorry

theorem whole_difference (x y : Number) (_ : Integral (x - y)) (parts : Whole x ∧ Whole y) : Whole (x - y) ↔ True := by
  sorry

theorem whole_product (x y : Number) (_ : Integral (x * y)) (parts : Whole x ∧ Whole y) : Whole (x * y) ↔ True := by
  sorry

theorem whole_negation (x : Number) : Whole (-x) ↔ Whole x := by
  sorry

theorem whole_power (x : Number) : Whole (2 ^ x) ↔ 0 ≤ x := by
  sorry

theorem whole_floor (x : Number) : Whole (floor x) ↔ True := by
  sorry

theorem whole_length {α : Type} (xs : List α) : Whole (len xs) ↔ True := by
  sorry

theorem whole_distance (s t : State) : Whole (distance s t) ↔ True := by
  sorry

theorem whole_bits (x y : Number) (parts : Whole x ∧ Whole y) : Whole (bit_and x y) ↔ True := by
  sorry

theorem divides (m x : Number) : Divides m x ↔ ∃ k, Binary k ∧ (x = m * k ∨ x = -m * k) := by
  sorry

end Equivalence

namespace Simplification

theorem divided_by_zero (x : Number) : x / 0 = 0 := by
  sorry

theorem ceiling (x : Number) : ceil x = -floor (-x) := by
  sorry

theorem power_zero (x : Number) : x ^ (0 : Number) = 1 := by
  sorry

theorem power_one (x : Number) : x ^ (1 : Number) = x := by
  sorry

theorem power_of_one (x : Number) : (1 : Number) ^ x = 1 := by
  sorry

theorem power_of_minus_one (x : Number) (whole : Whole x) : (-1 : Number) ^ x = if x % 2 = 0 then 1 else -1 := by
  sorry

theorem power_plus (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (x + k) = 2 ^ k * 2 ^ x := by
  sorry

theorem plus_power (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (k + x) = 2 ^ k * 2 ^ x := by
  sorry

theorem power_minus (x k : Number) (_ : Constant k) (whole : Whole k) : (2 : Number) ^ (x - k) = 2 ^ x / 2 ^ k := by
  sorry

/-! ## The remainder of a number that counts disks is found from the remainders of its parts -/

theorem remainder_of_sum (x y m : Number) (_ : Small (x + y)) : (x + y) % m = (x % m + y % m) % m := by
  sorry

theorem remainder_of_difference (x y m : Number) (_ : Small (x - y)) : (x - y) % m = (x % m - y % m) % m := by
  sorry

theorem remainder_of_negation (x m : Number) (_ : Small x) : (-x) % m = (-(x % m)) % m := by
  sorry

theorem remainder_of_product (x y m : Number) (_ : Small (x * y)) (whole : Whole x ∧ Whole y ∧ Whole m) :
    (x * y) % m = ((x % m) * (y % m)) % m := by
  sorry

end Simplification

namespace Naming

theorem exponent (x d : Number) (_ : NotUnary x) (unary : Unary d) (value : d = x) : (2 : Number) ^ x = 2 ^ d := by
  sorry

/-- The powers of 2 repeat with period `m` modulo `2 ^ m - 1`. -/
theorem unary_remainder (d m r : Number) (unary : Unary d) (_ : Few m) (case : r ∈ range 0 m)
    (value : Whole m ∧ Divides (2 ^ m - 1) (2 ^ d - 2 ^ r)) : d % m = r := by
  sorry

/-- `k` stands for the quotient by `m`, shifted back by `d` places. -/
theorem remainder_after_shift (x d m r : Number) (_ : Few m) (case : r ∈ range 0 m)
    (value : ∃ k, Binary k ∧ k % 2 ^ d = 0 ∧
      (x - x % 2 ^ d = m * k + r * 2 ^ d ∨ x - x % 2 ^ d = -m * k + r * 2 ^ d)) :
    floor (x / 2 ^ d) % m = r := by
  sorry

theorem remainder_by_cases (x m r : Number) (_ : Large x) (_ : Integral x) (_ : Few m) (case : r ∈ range 0 m)
    (value : Divides m (x - r)) : x % m = r := by
  sorry

theorem remainder_by_rounding (x m : Number) (_ : Large x) (_ : Constant m) : x % m = x - m * floor (x / m) := by
  sorry

theorem natural_floor (x k : Number) (_ : Large x) (_ : Optimistic) (binary : Binary k) (value : k ≤ x ∧ x < k + 1) :
    floor x = k := by
  sorry

theorem whole_floor (x j k : Number) (_ : Large x) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ j - k ≤ x ∧ x < j - k + 1) : floor x = j - k := by
  sorry

theorem floor_of_whole (x : Number) (_ : Integral x) (whole : Whole x) : floor x = x := by
  sorry

/-- This takes a number that counts disks, which has no other way to be divided. -/
theorem floor_by_remainder (x m : Number) (_ : Few m) (nonzero : m ≠ 0) : floor (x / m) = (x - x % m) / m := by
  sorry

end Naming

namespace Fallback

theorem whole (x : Number) (_ : Large x) : Whole x ↔ Divides 1 x := by
  sorry

theorem whole_quotient (x m : Number) (_ : Few m) (nonzero : m ≠ 0) : Whole (x / m) ↔ x % m = 0 := by
  sorry

end Fallback

end Hanoi
