import Hanoi.Facts.Bits
import Hanoi.Rules.Words
/-!
# Rules for the bits of a number
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem some_place_of_a_one (x : Number) (P : Number → Prop) (natural : Natural x) :
    (∃ d ∈ places_of_ones x, P d) ↔ ∃ d, Unary d ∧ common_bits x (2 ^ d) ≠ 0 ∧ P d := by
  constructor
  · intro ⟨d, present, holds⟩
    obtain ⟨k, one, rfl⟩ := mem_places_of_ones.mp present
    exact ⟨k, ⟨k, rfl⟩, (common_bits_two_pow x k).mpr one, holds⟩
  · rintro ⟨_, ⟨k, rfl⟩, one, holds⟩
    exact ⟨k, mem_places_of_ones.mpr ⟨k, (common_bits_two_pow x k).mp one, rfl⟩, holds⟩

theorem places_of_ones_rise (x : Number) : Rising (places_of_ones x) ↔ True := by
  simp only [iff_true, Rising, places_of_ones, List.pairwise_map, Rat.natCast_lt_natCast]
  exact List.pairwise_lt_range.filter _

end Equivalence

namespace Simplification

theorem bitwise_or (x y : Number) : bit_or x y = x + y - bit_and x y :=
  rfl

theorem exclusive_or (x y : Number) : xor x y = x + y - 2 * bit_and x y :=
  rfl

theorem last_bit (x : Number) (whole : Whole x) : bit_and x 1 = x % 2 := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  have mask := bit_and_mask k 1
  rwa [pow_natCast, Rat.pow_one, show (2 : Number) - 1 = 1 by decide +kernel] at mask

theorem natural_bits (x y : Number) (_ : Optimistic) (signs : 0 ≤ x ∧ 0 ≤ y) : bit_and x y = common_bits x y := by
  rw [bit_and, if_pos signs.left, if_pos signs.right]

theorem signed_bits (x y : Number) :
    bit_and x y =
      if 0 ≤ x then
        if 0 ≤ y then common_bits x y else x - common_bits x (-1 - y)
      else
        if 0 ≤ y then y - common_bits (-1 - x) y else x + y + 1 + common_bits (-1 - x) (-1 - y) :=
  rfl

theorem last_bits (x d : Number) (whole : Whole x ∧ Natural d) : x % 2 ^ d = bit_and x (2 ^ d - 1) := by
  obtain ⟨k, rfl⟩ := whole.left.eq_cast
  obtain ⟨places, rfl⟩ := whole.right.eq_cast
  rw [bit_and_mask]

theorem number_of_ones (x : Number) : popcount x = len (places_of_ones x) :=
  rfl

theorem zeros_of_natural (x : Number) (_ : Optimistic) (sign : 0 ≤ x) :
    trailing_zeros x = minimum (places_of_ones x) := by
  rw [trailing_zeros, abs, if_neg (Rat.not_lt.mpr sign)]

theorem zeros_of_whole (x : Number) : trailing_zeros x = minimum (places_of_ones (abs x)) :=
  rfl

end Simplification

namespace Naming

theorem bits (x y z : Number) (binary : Binary z) (value : IsCommonBits x y z) : common_bits x y = z :=
  value

end Naming

namespace Fallback

theorem second_operand (x y z k : Number) (known : Binary x) (binary : Binary k) (value : k = y) :
    IsCommonBits x y z ↔ IsCommonBits x k z := by
  rw [value]

theorem first_operand (x y z k : Number) (binary : Binary k) (value : k = x) :
    IsCommonBits x y z ↔ IsCommonBits k y z := by
  rw [value]

end Fallback

end Hanoi
