import Hanoi.Facts.Rising
import Hanoi.Rules.Words
/-!
# Rules for rising lists

A stack picks some of the disks, so the position of a disk in it is a count, which no automaton knows.
These rules speak of the order of the items instead.
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem empty_rises : Rising [] ↔ True :=
  iff_true_intro List.Pairwise.nil

theorem cons_rises (x : Number) (xs : List Number) : Rising (x :: xs) ↔ (∀ y ∈ xs, x < y) ∧ Rising xs :=
  rising_cons

theorem range_rises (start stop : Number) : Rising (range start stop) ↔ True :=
  iff_true_intro (pairwise_range start stop)

theorem filter_rises (xs : List Number) (P : Number → Prop) [DecidablePred P] (rising : Rising xs) :
    Rising (filter xs P) ↔ True :=
  iff_true_intro (rising.filter P)

theorem drop_rises (xs : List Number) (k : Number) (rising : Rising xs) : Rising (drop xs k) ↔ True :=
  iff_true_intro (List.Pairwise.drop rising)

theorem take_rises (xs : List Number) (k : Number) (rising : Rising xs) : Rising (take xs k) ↔ True :=
  iff_true_intro (List.Pairwise.take rising)

theorem equal_rising (xs ys : List Number) (_ : Picked xs) (rising : Rising xs ∧ Rising ys) :
    xs = ys ↔ xs ⊆ ys ∧ ys ⊆ xs :=
  rising.left.eq_iff rising.right

theorem rising_equal (xs ys : List Number) (_ : Picked ys) (rising : Rising xs ∧ Rising ys) :
    xs = ys ↔ xs ⊆ ys ∧ ys ⊆ xs :=
  rising.left.eq_iff rising.right

theorem some_item_and_the_next (xs : List Number) (P : Number × Number → Prop) (_ : Picked xs) (rising : Rising xs) :
    (∃ pair ∈ zip xs (drop xs 1), P pair) ↔
      ∃ x ∈ xs, ∃ y ∈ xs, (x < y ∧ ¬ ∃ z ∈ xs, x < z ∧ z < y) ∧ P (x, y) := by
  simp only [Prod.exists, rising.follows_iff, and_assoc, exists_and_left]

theorem some_item_and_the_one_before (xs : List Number) (P : Number × Number → Prop) :
    (∃ pair ∈ zip (drop xs 1) xs, P pair) ↔ ∃ pair ∈ zip xs (drop xs 1), P (pair.2, pair.1) := by
  have swapped : zip (drop xs 1) xs = map (zip xs (drop xs 1)) fun pair => (pair.2, pair.1) := by
    apply List.ext_getElem <;> simp [zip, map, Nat.min_comm]
  rw [swapped, exists_mem_map]

theorem some_item_but_the_last (xs : List Number) (P : Number × Number → Prop) :
    (∃ pair ∈ zip (take xs (len xs - 1)) (drop xs 1), P pair) ↔ ∃ pair ∈ zip xs (drop xs 1), P pair := by
  have same : zip (take xs (len xs - 1)) (drop xs 1) = zip xs (drop xs 1) := by
    apply List.ext_getElem <;> simp [zip, take, drop, nat_sub_one]
  rw [same]

/-! ## A length is compared with a constant by finding that many items -/

theorem length_at_least (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (rising : Rising xs) :
    k ≤ len xs ↔ k ≤ 0 ∨ ∃ x ∈ xs, ItemsAbove xs x (k - 1) :=
  rising.le_len_iff k

theorem length_at_most (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) :
    len xs ≤ k ↔ ¬ floor k + 1 ≤ len xs := by
  rw [← (floor_is_whole k).lt_iff_add_one_le (whole_len xs), Rat.not_lt, (whole_len xs).le_floor_iff]

theorem length_equal (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) :
    len xs = k ↔ len xs ≤ k ∧ k ≤ len xs :=
  Rat.le_antisymm_iff

theorem items_above (xs : List Number) (x k : Number) (rising : Rising xs) :
    ItemsAbove xs x k ↔ k ≤ 0 ∨ ∃ y ∈ xs, x < y ∧ ItemsAbove xs y (k - 1) := by
  have same_items (y : Number) (above : x < y) : filter (filter xs (x < ·)) (y < ·) = filter xs (y < ·) := by
    simp only [filter, List.filter_filter]
    exact List.filter_congr fun z _ => by simpa using Std.lt_trans above
  rw [ItemsAbove, (rising.filter _).le_len_iff]
  simp only [mem_filter, and_assoc, ItemsAbove]
  refine or_congr_right (exists_congr fun y => and_congr_right fun _ => and_congr_right fun above => ?_)
  rw [same_items y above]

end Equivalence

namespace Simplification

theorem least_item (xs : List Number) (_ : Picked xs) (rising : Rising xs) : item xs 0 = minimum xs := by
  rw [rising.minimum_eq_headD]
  cases xs <;> rfl

theorem later_item (xs : List Number) (i : Number) (_ : Picked xs) (_ : Few i) (later : 1 ≤ i) (rising : Rising xs) :
    item xs i = item (filter xs fun x => ∃ y ∈ xs, y < x) (i - 1) := by
  have positive : nat i ≠ 0 := mt nat_eq_zero_iff.mp (Rat.not_lt.mpr later)
  simp only [rising.filter_not_least, item, nat_sub_one, List.getD_eq_getElem?_getD, List.getElem?_drop]
  rw [Nat.add_sub_cancel' (by omega)]

theorem greatest_item (xs : List Number) (_ : Picked xs) (rising : Rising xs) : item (reverse xs) 0 = maximum xs := by
  rw [rising.maximum_eq_getLastD, List.getLastD_eq_getLast?, ← List.head?_reverse, reverse]
  cases xs.reverse <;> rfl

theorem earlier_item (xs : List Number) (i : Number) (_ : Picked xs) (_ : Few i) (earlier : 1 ≤ i)
    (rising : Rising xs) : item (reverse xs) i = item (reverse (filter xs fun x => ∃ y ∈ xs, x < y)) (i - 1) := by
  have positive : nat i ≠ 0 := mt nat_eq_zero_iff.mp (Rat.not_lt.mpr earlier)
  rw [rising.filter_not_greatest, reverse, reverse, ← List.tail_reverse]
  simp only [item, nat_sub_one, List.getD_eq_getElem?_getD, List.getElem?_tail]
  rw [Nat.sub_add_cancel (by omega)]

theorem without_first_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : drop xs k = filter xs fun x => k + 1 ≤ len (filter xs fun y => y ≤ x) := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  refine (filter_eq_drop fun i inside => ?_).symm
  rw [rising.count_up_to inside, nat_intCast]
  norm_cast
  omega

theorem first_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : take xs k = filter xs fun x => len (filter xs fun y => y ≤ x) ≤ k := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  refine (filter_eq_take fun i inside => ?_).symm
  rw [rising.count_up_to inside, nat_intCast, ← Rat.intCast_natCast, Rat.intCast_le_intCast]
  omega

theorem without_last_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : take xs (len xs - k) = filter xs fun x => k ≤ len (filter xs fun y => x < y) := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  refine (filter_eq_take fun i inside => ?_).symm
  rw [rising.count_above inside]
  simp only [len, ← Rat.intCast_natCast, ← Rat.intCast_sub, nat_intCast, Rat.intCast_le_intCast]
  omega

theorem last_items (xs : List Number) (k : Number) (_ : Picked xs) (_ : Constant k) (whole : Whole k)
    (rising : Rising xs) : drop xs (len xs - k) = filter xs fun x => len (filter xs fun y => x < y) < k := by
  obtain ⟨k, rfl⟩ := whole.eq_cast
  refine (filter_eq_drop fun i inside => ?_).symm
  rw [rising.count_above inside]
  simp only [len, ← Rat.intCast_natCast, ← Rat.intCast_sub, nat_intCast, Rat.intCast_lt_intCast]
  omega

theorem sorted_rising (xs : List Number) (_ : Picked xs) (rising : Rising xs) : sorted xs = xs :=
  rising.sorted_eq

theorem distinct_rising (xs : List Number) (_ : Picked xs) (rising : Rising xs) : distinct xs = xs :=
  distinct_of_nodup rising.nodup

end Simplification

end Hanoi
