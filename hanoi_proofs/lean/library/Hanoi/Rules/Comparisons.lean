import Hanoi.Facts.Order
import Hanoi.Facts.Powers
import Hanoi.Rules.Words
/-!
# Rules for comparisons of numbers
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem less (x y : Number) : x < y ↔ ¬ y ≤ x :=
  Rat.not_le.symm

theorem greater (x y : Number) : x > y ↔ ¬ x ≤ y :=
  Rat.not_le.symm

theorem at_least (x y : Number) : x ≥ y ↔ y ≤ x :=
  Iff.rfl

/-! ## Unary variables are compared by their powers of 2 -/

theorem unary_at_most (d k : Number) (unary : Unary d) (_ : Constant k) : d ≤ k ↔ (2 : Number) ^ d ≤ 2 ^ floor k := by
  rw [two_pow_le_iff unary.whole (floor_is_whole k), unary.whole.le_floor_iff]

theorem unary_at_least (d k : Number) (unary : Unary d) (_ : Constant k) : k ≤ d ↔ (2 : Number) ^ ceil k ≤ 2 ^ d := by
  rw [two_pow_le_iff (x := ceil k) (whole_intCast _) unary.whole, unary.whole.ceil_le_iff]

theorem unary_equal (d k : Number) (unary : Unary d) (_ : Constant k) :
    d = k ↔ Whole k ∧ (2 : Number) ^ d = 2 ^ k := by
  constructor
  · rintro rfl
    exact ⟨unary.whole, rfl⟩
  · intro ⟨whole, same⟩
    exact (two_pow_inj unary.whole whole).mp same

/-- A factor `2 ^ k` needs as many states, so a long way is gone in steps. -/
theorem unary_far_above (d e k : Number) (first : Unary d) (second : Unary e) (_ : Positive (k - 3)) :
    d ≤ e + k ↔ ∃ f, Unary f ∧ f = e + 3 ∧ d ≤ f + (k - 3) := by
  have natural := second.add_three
  constructor
  · exact fun below => ⟨e + 3, natural, rfl, by grind⟩
  · grind

theorem unary_far_below (d e k : Number) (first : Unary d) (second : Unary e) (_ : Positive (-3 - k)) :
    d ≤ e + k ↔ ∃ f, Unary f ∧ f = d + 3 ∧ f ≤ e + (k + 3) := by
  have natural := first.add_three
  constructor
  · exact fun below => ⟨d + 3, natural, rfl, by grind⟩
  · grind

theorem unary_far_apart (d e k : Number) (first : Unary d) (second : Unary e) (_ : Positive (abs k - 3)) :
    d = e + k ↔ d ≤ e + k ∧ e + k ≤ d := by
  grind

theorem unary_at_most_unary (d e k : Number) (first : Unary d) (second : Unary e) (_ : Constant k) :
    d ≤ e + k ↔ (2 : Number) ^ d ≤ 2 ^ floor k * 2 ^ e := by
  rw [Rat.mul_comm, ← two_pow_add _ second.whole, ← second.whole.floor_add, Rat.add_comm]
  exact unary_at_most d (k + e) first trivial

theorem unary_equal_unary (d e k : Number) (first : Unary d) (second : Unary e) (_ : Constant k) :
    d = e + k ↔ Whole k ∧ (2 : Number) ^ d = 2 ^ k * 2 ^ e := by
  constructor
  · rintro rfl
    have whole := first.whole.sub second.whole
    rw [Rat.add_comm, Rat.add_sub_cancel] at whole
    exact ⟨whole, two_pow_add e whole⟩
  · intro ⟨whole, same⟩
    rwa [← two_pow_add e whole, two_pow_inj first.whole (second.whole.add whole)] at same

/-! ## A comparison with the least or the greatest item is a quantifier -/

theorem maximum_at_most (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    maximum xs ≤ y ↔ ∀ x ∈ xs, x ≤ y := by
  have ⟨present, greatest⟩ := maximum_is_greatest filled.choose_spec.left
  exact ⟨fun bound x member => Rat.le_trans (greatest x member) bound, fun bound => bound _ present⟩

theorem minimum_at_least (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    y ≤ minimum xs ↔ ∀ x ∈ xs, y ≤ x := by
  have ⟨present, least⟩ := minimum_is_least filled.choose_spec.left
  exact ⟨fun bound x member => Rat.le_trans bound (least x member), fun bound => bound _ present⟩

theorem maximum_at_least (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    y ≤ maximum xs ↔ ∃ x ∈ xs, y ≤ x := by
  have ⟨present, greatest⟩ := maximum_is_greatest filled.choose_spec.left
  exact ⟨fun bound => ⟨_, present, bound⟩, fun ⟨x, member, bound⟩ => Rat.le_trans bound (greatest x member)⟩

theorem minimum_at_most (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    minimum xs ≤ y ↔ ∃ x ∈ xs, x ≤ y := by
  have ⟨present, least⟩ := minimum_is_least filled.choose_spec.left
  exact ⟨fun bound => ⟨_, present, bound⟩, fun ⟨x, member, bound⟩ => Rat.le_trans (least x member) bound⟩

theorem maximum_equal (xs : List Number) (y : Number) : maximum xs = y ↔ maximum xs ≤ y ∧ y ≤ maximum xs :=
  Rat.le_antisymm_iff

theorem minimum_equal (xs : List Number) (y : Number) : minimum xs = y ↔ minimum xs ≤ y ∧ y ≤ minimum xs :=
  Rat.le_antisymm_iff

end Equivalence

namespace Simplification

theorem lesser_of_two (x y : Number) : min x y = if x ≤ y then x else y :=
  Rat.min_def

theorem greater_of_two (x y : Number) : max x y = if x ≤ y then y else x :=
  Rat.max_def

theorem absolute_value (x : Number) : abs x = if 0 ≤ x then x else -x := by
  simp only [abs, ← Rat.not_le, ite_not]

end Simplification

namespace Naming

theorem small_minimum (xs : List Number) (d : Number) (_ : Small xs) (unary : Unary d) (value : minimum xs = d) :
    minimum xs = d :=
  value

theorem small_maximum (xs : List Number) (d : Number) (_ : Small xs) (unary : Unary d) (value : maximum xs = d) :
    maximum xs = d :=
  value

theorem natural_minimum (xs : List Number) (k : Number) (_ : Optimistic) (binary : Binary k)
    (value : minimum xs = k) : minimum xs = k :=
  value

theorem natural_maximum (xs : List Number) (k : Number) (_ : Optimistic) (binary : Binary k)
    (value : maximum xs = k) : maximum xs = k :=
  value

theorem whole_minimum (xs : List Number) (j k : Number) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ minimum xs = j - k) : minimum xs = j - k :=
  value.right

theorem whole_maximum (xs : List Number) (j k : Number) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ maximum xs = j - k) : maximum xs = j - k :=
  value.right

end Naming

end Hanoi
