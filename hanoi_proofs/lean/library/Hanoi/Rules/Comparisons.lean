import Hanoi.Rules.Words
/-!
# Rules for comparisons of numbers
-/
namespace Hanoi

namespace Equivalence

theorem less (x y : Number) : x < y ↔ ¬ y ≤ x := by
  sorry

theorem greater (x y : Number) : x > y ↔ ¬ x ≤ y := by
  sorry

theorem at_least (x y : Number) : x ≥ y ↔ y ≤ x := by
  sorry

/-! ## Unary variables are compared by their powers of 2 -/

theorem unary_at_most (d k : Number) (unary : Unary d) (_ : Constant k) : d ≤ k ↔ (2 : Number) ^ d ≤ 2 ^ floor k := by
  sorry

theorem unary_at_least (d k : Number) (unary : Unary d) (_ : Constant k) : k ≤ d ↔ (2 : Number) ^ ceil k ≤ 2 ^ d := by
  sorry

theorem unary_equal (d k : Number) (unary : Unary d) (_ : Constant k) :
    d = k ↔ Whole k ∧ (2 : Number) ^ d = 2 ^ k := by
  sorry

theorem unary_at_most_unary (d e k : Number) (first : Unary d) (second : Unary e) (_ : Constant k) :
    d ≤ e + k ↔ (2 : Number) ^ d ≤ 2 ^ floor k * 2 ^ e := by
  sorry

theorem unary_equal_unary (d e k : Number) (first : Unary d) (second : Unary e) (_ : Constant k) :
    d = e + k ↔ Whole k ∧ (2 : Number) ^ d = 2 ^ k * 2 ^ e := by
  sorry

/-! ## A comparison with the least or the greatest item is a quantifier -/

theorem maximum_at_most (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    maximum xs ≤ y ↔ ∀ x ∈ xs, x ≤ y := by
  sorry

theorem minimum_at_least (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    y ≤ minimum xs ↔ ∀ x ∈ xs, y ≤ x := by
  sorry

theorem maximum_at_least (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    y ≤ maximum xs ↔ ∃ x ∈ xs, y ≤ x := by
  sorry

theorem minimum_at_most (xs : List Number) (y : Number) (filled : ∃ _x ∈ xs, True) :
    minimum xs ≤ y ↔ ∃ x ∈ xs, x ≤ y := by
  sorry

theorem maximum_equal (xs : List Number) (y : Number) : maximum xs = y ↔ maximum xs ≤ y ∧ y ≤ maximum xs := by
  sorry

theorem minimum_equal (xs : List Number) (y : Number) : minimum xs = y ↔ minimum xs ≤ y ∧ y ≤ minimum xs := by
  sorry

end Equivalence

namespace Simplification

theorem lesser_of_two (x y : Number) : min x y = if x ≤ y then x else y := by
  sorry

theorem greater_of_two (x y : Number) : max x y = if x ≤ y then y else x := by
  sorry

theorem absolute_value (x : Number) : abs x = if 0 ≤ x then x else -x := by
  sorry

end Simplification

namespace Naming

theorem small_minimum (xs : List Number) (d : Number) (_ : Small xs) (unary : Unary d) (value : minimum xs = d) :
    minimum xs = d := by
  sorry

theorem small_maximum (xs : List Number) (d : Number) (_ : Small xs) (unary : Unary d) (value : maximum xs = d) :
    maximum xs = d := by
  sorry

theorem natural_minimum (xs : List Number) (k : Number) (_ : Optimistic) (binary : Binary k)
    (value : minimum xs = k) : minimum xs = k := by
  sorry

theorem natural_maximum (xs : List Number) (k : Number) (_ : Optimistic) (binary : Binary k)
    (value : maximum xs = k) : maximum xs = k := by
  sorry

theorem whole_minimum (xs : List Number) (j k : Number) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ minimum xs = j - k) : minimum xs = j - k := by
  sorry

theorem whole_maximum (xs : List Number) (j k : Number) (first : Binary j) (second : Binary k)
    (value : (j = 0 ∨ k = 0) ∧ maximum xs = j - k) : maximum xs = j - k := by
  sorry

end Naming

end Hanoi
