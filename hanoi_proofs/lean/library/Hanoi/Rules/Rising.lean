import Hanoi.Rules.Words
/-!
# Rules for rising lists

A stack picks some of the disks, so the position of a disk in it is a count, which no automaton knows.
These rules speak of the order of the items instead.
-/
namespace Hanoi

namespace Equivalence

theorem range_rises (start stop : Number) : Rising (range start stop) ↔ True := by
  sorry

theorem filter_rises (xs : List Number) (P : Number → Prop) [DecidablePred P] (rising : Rising xs) :
    Rising (filter xs P) ↔ True := by
  sorry

theorem drop_rises (xs : List Number) (k : Number) (rising : Rising xs) : Rising (drop xs k) ↔ True := by
  sorry

theorem take_rises (xs : List Number) (k : Number) (rising : Rising xs) : Rising (take xs k) ↔ True := by
  sorry

theorem equal_rising (xs ys : List Number) (_ : Picked xs) (rising : Rising xs ∧ Rising ys) :
    xs = ys ↔ xs ⊆ ys ∧ ys ⊆ xs := by
  sorry

theorem rising_equal (xs ys : List Number) (_ : Picked ys) (rising : Rising xs ∧ Rising ys) :
    xs = ys ↔ xs ⊆ ys ∧ ys ⊆ xs := by
  sorry

theorem some_item_and_the_next (xs : List Number) (P : Number × Number → Prop) (_ : Picked xs) (rising : Rising xs) :
    (∃ pair ∈ zip xs (drop xs 1), P pair) ↔
      ∃ x ∈ xs, ∃ y ∈ xs, (x < y ∧ ¬ ∃ z ∈ xs, x < z ∧ z < y) ∧ P (x, y) := by
  sorry

theorem some_item_and_the_one_before (xs : List Number) (P : Number × Number → Prop) :
    (∃ pair ∈ zip (drop xs 1) xs, P pair) ↔ ∃ pair ∈ zip xs (drop xs 1), P (pair.2, pair.1) := by
  sorry

theorem some_item_but_the_last (xs : List Number) (P : Number × Number → Prop) :
    (∃ pair ∈ zip (take xs (len xs - 1)) (drop xs 1), P pair) ↔ ∃ pair ∈ zip xs (drop xs 1), P pair := by
  sorry

/-! ## A length is compared with a constant by finding that many items -/

theorem length_at_least (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (rising : Rising xs) :
    k ≤ len xs ↔ k ≤ 0 ∨ ∃ x ∈ xs, ItemsAbove xs x (k - 1) := by
  sorry

theorem length_at_most (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) :
    len xs ≤ k ↔ ¬ floor k + 1 ≤ len xs := by
  sorry

theorem length_equal (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) :
    len xs = k ↔ len xs ≤ k ∧ k ≤ len xs := by
  sorry

theorem items_above (xs : List Number) (x k : Number) (rising : Rising xs) :
    ItemsAbove xs x k ↔ k ≤ 0 ∨ ∃ y ∈ xs, x < y ∧ ItemsAbove xs y (k - 1) := by
  sorry

end Equivalence

namespace Simplification

theorem least_item (xs : List Number) (_ : Picked xs) (rising : Rising xs) : item xs 0 = minimum xs := by
  sorry

theorem later_item (xs : List Number) (i : Number) (_ : Picked xs) (_ : Few i) (later : 1 ≤ i) (rising : Rising xs) :
    item xs i = item (filter xs fun x => ∃ y ∈ xs, y < x) (i - 1) := by
  sorry

theorem greatest_item (xs : List Number) (_ : Picked xs) (rising : Rising xs) : item (reverse xs) 0 = maximum xs := by
  sorry

theorem earlier_item (xs : List Number) (i : Number) (_ : Picked xs) (_ : Few i) (earlier : 1 ≤ i)
    (rising : Rising xs) : item (reverse xs) i = item (reverse (filter xs fun x => ∃ y ∈ xs, x < y)) (i - 1) := by
  sorry

theorem without_first_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : drop xs k = filter xs fun x => k + 1 ≤ len (filter xs fun y => y ≤ x) := by
  sorry

theorem first_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : take xs k = filter xs fun x => len (filter xs fun y => y ≤ x) ≤ k := by
  sorry

theorem without_last_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : take xs (len xs - k) = filter xs fun x => k ≤ len (filter xs fun y => x < y) := by
  sorry

theorem last_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : drop xs (len xs - k) = filter xs fun x => len (filter xs fun y => x < y) < k := by
  sorry

theorem sorted_rising (xs : List Number) (_ : Picked xs) (rising : Rising xs) : sorted xs = xs := by
  sorry

theorem distinct_rising (xs : List Number) (_ : Picked xs) (rising : Rising xs) : distinct xs = xs := by
  sorry

end Simplification

end Hanoi
