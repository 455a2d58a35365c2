import Hanoi.Facts.Order
import Hanoi.Rules.Words
/-!
# Rules for the items of a list, and for lists that are written out
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

variable {α β : Type}

namespace Simplification

/-- The condition always fails, so the exporter knows nothing where this item is used. -/
theorem item_of_empty [Inhabited α] (i : Number) (never : False) : item ([] : List α) i = item [] i :=
  rfl

theorem item_of_cons [Inhabited α] (x : α) (xs : List α) (i : Number) :
    item (x :: xs) i = if i < 1 then x else item xs (i - 1) := by
  simp only [item, nat_sub_one, ← nat_eq_zero_iff]
  cases nat i <;> simp

theorem item_of_append [Inhabited α] (xs ys : List α) (i : Number) (sign : 0 ≤ i) :
    item (xs ++ ys) i = if i < len xs then item xs i else item ys (i - len xs) := by
  simp only [item, len, nat_sub_natCast, ← nat_lt_iff sign, List.getD_eq_getElem?_getD, List.getElem?_append]
  split <;> rfl

theorem item_of_map [Inhabited α] [Inhabited β] (xs : List α) (f : α → β) (i : Number) (inside : 0 ≤ i ∧ i < len xs) :
    item (map xs f) i = f (item xs i) := by
  simp [item, map, nat_lt_length inside.left inside.right]

theorem item_of_range (start stop i : Number) (inside : Natural i ∧ start + i < stop) :
    item (range start stop) i = start + i :=
  item_range inside.left inside.right

theorem item_of_reverse [Inhabited α] (xs : List α) (i : Number) (inside : Natural i ∧ i < len xs) :
    item (reverse xs) i = item xs (len xs - 1 - i) := by
  obtain ⟨k, rfl⟩ := inside.left.eq_cast
  have within : k < xs.length := Rat.natCast_lt_natCast.mp inside.right
  simp only [item, reverse, nat_sub_natCast, nat_sub_one, nat_len, nat_natCast, List.getD_eq_getElem?_getD]
  rw [List.getElem?_reverse within]

theorem item_of_zip [Inhabited α] [Inhabited β] (xs : List α) (ys : List β) (i : Number)
    (inside : 0 ≤ i ∧ i < len xs ∧ i < len ys) : item (zip xs ys) i = (item xs i, item ys i) := by
  have ⟨sign, first, second⟩ := inside
  simp [item, zip, Nat.lt_min, nat_lt_length sign first, nat_lt_length sign second]

theorem item_of_enumerate [Inhabited α] (xs : List α) (start i : Number) (inside : Natural i ∧ i < len xs) :
    item (enumerate xs start) i = (start + i, item xs i) := by
  obtain ⟨k, rfl⟩ := inside.left.eq_cast
  exact item_enumerate (Rat.natCast_lt_natCast.mp inside.right)

theorem item_of_take [Inhabited α] (xs : List α) (k i : Number) (inside : Whole k ∧ 0 ≤ i ∧ i < k) :
    item (take xs k) i = item xs i := by
  have ⟨whole, sign, less⟩ := inside
  simp [item, take, nat_lt_nat whole sign less]

theorem item_of_drop [Inhabited α] (xs : List α) (k i : Number) (natural : Whole k ∧ 0 ≤ i) :
    item (drop xs k) i = item xs (max 0 k + i) := by
  rw [← natural.left.cast_nat, Rat.add_comm, item, item, nat_add_natCast natural.right]
  simp [drop, Nat.add_comm]

theorem range_with_step (start stop step : Number) :
    range_by start stop step = map (range 0 ((stop - start) / step)) fun i => start + step * i :=
  rfl

/-! ## A list that is written out is taken apart, one item at a time -/

theorem sum_of_empty : sum [] = 0 :=
  rfl

theorem sum_of_cons (x : Number) (xs : List Number) : sum (x :: xs) = x + sum xs :=
  rfl

theorem map_of_empty (f : α → β) : map [] f = [] :=
  rfl

theorem map_of_cons (x : α) (xs : List α) (f : α → β) : map (x :: xs) f = f x :: map xs f :=
  rfl

theorem filter_of_empty (P : α → Prop) [DecidablePred P] : filter [] P = [] :=
  rfl

theorem filter_of_cons (x : α) (xs : List α) (P : α → Prop) [DecidablePred P] :
    filter (x :: xs) P = if P x then x :: filter xs P else filter xs P := by
  simp only [filter, List.filter_cons, decide_eq_true_eq]

theorem filter_of_map (xs : List α) (f : α → β) (P : β → Prop) [DecidablePred P] :
    filter (map xs f) P = map (filter xs fun x => P (f x)) f :=
  List.filter_map

theorem flat_map_of_empty (f : α → List β) : flat_map [] f = [] :=
  rfl

theorem flat_map_of_cons (x : α) (xs : List α) (f : α → List β) : flat_map (x :: xs) f = f x ++ flat_map xs f :=
  List.flatMap_cons

theorem empty_append (ys : List α) : [] ++ ys = ys :=
  rfl

theorem append_empty (xs : List α) : xs ++ [] = xs :=
  List.append_nil xs

theorem cons_append (x : α) (xs ys : List α) : (x :: xs) ++ ys = x :: (xs ++ ys) :=
  rfl

theorem zip_of_empty (ys : List β) : zip ([] : List α) ys = [] :=
  List.zip_nil_left

theorem zip_with_empty (xs : List α) : zip xs ([] : List β) = [] :=
  List.zip_nil_right

theorem zip_of_cons (x : α) (xs : List α) (y : β) (ys : List β) : zip (x :: xs) (y :: ys) = (x, y) :: zip xs ys :=
  rfl

theorem drop_of_cons (x : α) (xs : List α) (k : Number) :
    drop (x :: xs) k = if k < 1 then x :: xs else drop xs (k - 1) := by
  simp only [drop, nat_sub_one, ← nat_eq_zero_iff]
  cases nat k <;> simp

theorem drop_of_empty (k : Number) : drop ([] : List α) k = [] :=
  List.drop_nil

theorem sorted_empty : sorted [] = [] :=
  rfl

theorem sorted_cons (x : Number) (xs : List Number) :
    sorted (x :: xs) = (filter (sorted xs) fun y => y < x) ++ x :: filter (sorted xs) fun y => x ≤ y :=
  rfl

theorem distinct_empty [DecidableEq α] : distinct ([] : List α) = [] :=
  rfl

theorem distinct_cons [DecidableEq α] (x : α) (xs : List α) :
    distinct (x :: xs) = x :: distinct (filter xs fun y => y ≠ x) :=
  distinct_cons_eq x xs

end Simplification

end Hanoi
