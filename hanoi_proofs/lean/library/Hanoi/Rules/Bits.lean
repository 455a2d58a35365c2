import Hanoi.Rules.Words
/-!
# Rules for the bits of a number
-/
namespace Hanoi

namespace Equivalence

theorem some_place_of_a_one (x : Number) (P : Number → Prop) (natural : Natural x) :
    (∃ d ∈ places_of_ones x, P d) ↔ ∃ d, Unary d ∧ common_bits x (2 ^ d) ≠ 0 ∧ P d := by
  sorry

theorem places_of_ones_rise (x : Number) : Rising (places_of_ones x) ↔ True := by
  sorry

end Equivalence

namespace Simplification

theorem bitwise_or (x y : Number) : bit_or x y = x + y - bit_and x y := by
  sorry

theorem exclusive_or (x y : Number) : xor x y = x + y - 2 * bit_and x y := by
  sorry

theorem last_bit (x : Number) (whole : Whole x) : bit_and x 1 = x % 2 := by
  sorry

theorem natural_bits (x y : Number) (_ : Optimistic) (signs : 0 ≤ x ∧ 0 ≤ y) : bit_and x y = common_bits x y := by
  sorry

theorem signed_bits (x y : Number) :
    bit_and x y =
      if 0 ≤ x then
        if 0 ≤ y then common_bits x y else x - common_bits x (-1 - y)
      else
        if 0 ≤ y then y - common_bits (-1 - x) y else x + y + 1 + common_bits (-1 - x) (-1 - y) := by
  sorry

theorem last_bits (x d : Number) (whole : Whole x ∧ Natural d) : x % 2 ^ d = bit_and x (2 ^ d - 1) := by
  sorry

theorem number_of_ones (x : Number) : popcount x = len (places_of_ones x) := by
  sorry

theorem zeros_of_natural (x : Number) (_ : Optimistic) (sign : 0 ≤ x) :
    trailing_zeros x = minimum (places_of_ones x) := by
  sorry

theorem zeros_of_whole (x : Number) : trailing_zeros x = minimum (places_of_ones (abs x)) := by
  sorry

end Simplification

namespace Naming

theorem bits (x y z : Number) (binary : Binary z) (value : IsCommonBits x y z) : common_bits x y = z := by
  sorry

end Naming

namespace Fallback

theorem second_operand (x y z k : Number) (known : Binary x) (binary : Binary k) (value : k = y) :
    IsCommonBits x y z ↔ IsCommonBits x k z := by
  sorry

theorem first_operand (x y z k : Number) (binary : Binary k) (value : k = x) :
    IsCommonBits x y z ↔ IsCommonBits k y z := by
  sorry

end Fallback

end Hanoi
