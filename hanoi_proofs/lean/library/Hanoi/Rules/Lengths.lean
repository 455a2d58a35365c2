import Hanoi.Rules.Words
/-!
# Rules for the length of a list, and for equal lists
-/
namespace Hanoi

variable {α β : Type}

namespace Equivalence

theorem equal_to_empty (xs : List α) : xs = [] ↔ ¬ ∃ _x ∈ xs, True := by
  sorry

theorem empty_equal (xs : List α) : [] = xs ↔ ¬ ∃ _x ∈ xs, True := by
  sorry

theorem equal_cons (x y : α) (xs ys : List α) : x :: xs = y :: ys ↔ x = y ∧ xs = ys := by
  sorry

theorem cons_equal [Inhabited α] (x : α) (xs ys : List α) : x :: xs = ys ↔ ys ≠ [] ∧ x = item ys 0 ∧ xs = drop ys 1 := by
  sorry

theorem equal_to_cons (x : α) (xs ys : List α) : ys = x :: xs ↔ x :: xs = ys := by
  sorry

end Equivalence

namespace Simplification

theorem length_of_empty : len ([] : List α) = 0 := by
  sorry

theorem length_of_cons (x : α) (xs : List α) : len (x :: xs) = 1 + len xs := by
  sorry

theorem length_of_append (xs ys : List α) : len (xs ++ ys) = len xs + len ys := by
  sorry

theorem length_of_map (xs : List α) (f : α → β) : len (map xs f) = len xs := by
  sorry

theorem length_of_reverse (xs : List α) : len (reverse xs) = len xs := by
  sorry

theorem length_of_sorted (xs : List Number) : len (sorted xs) = len xs := by
  sorry

theorem length_of_enumerate (xs : List α) (start : Number) : len (enumerate xs start) = len xs := by
  sorry

theorem length_of_disks (n : Number) (natural : Natural n) : len (disks n) = n := by
  sorry

theorem length_of_range (start stop : Number) (_ : Integral (stop - start)) (whole : Whole (stop - start)) :
    len (range start stop) = max 0 (stop - start) := by
  sorry

theorem length_of_fractional_range (start stop : Number) : len (range start stop) = max 0 (ceil (stop - start)) := by
  sorry

theorem length_of_zip (xs : List α) (ys : List β) : len (zip xs ys) = min (len xs) (len ys) := by
  sorry

theorem length_of_take (xs : List α) (k : Number) (whole : Whole k) : len (take xs k) = min (max 0 k) (len xs) := by
  sorry

theorem length_of_drop (xs : List α) (k : Number) (whole : Whole k) : len (drop xs k) = max 0 (len xs - max 0 k) := by
  sorry

theorem number_of_pegs (ps : List Peg) : len (distinct ps) = len (filter pegs fun p => p ∈ ps) := by
  sorry

theorem number_of_truths (xs : List α) (P : α → Prop) [DecidablePred P] :
    sum (map xs fun x => if P x then 1 else 0) = len (filter xs P) := by
  sorry

theorem average (xs : List Number) : mean xs = sum xs / len xs := by
  sorry

end Simplification

namespace Fallback

theorem equal_lists [Inhabited α] (xs ys : List α) :
    xs = ys ↔ len xs = len ys ∧ ∀ i ∈ range 0 (len xs), item xs i = item ys i := by
  sorry

end Fallback

end Hanoi
