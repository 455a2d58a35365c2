import Hanoi.Rules.Words
/-!
# Rules for the items of a list, and for lists that are written out
-/
namespace Hanoi

variable {α β : Type}

namespace Simplification

/-- The condition always fails, so the exporter knows nothing where this item is used. -/
theorem item_of_empty [Inhabited α] (i : Number) (never : False) : item ([] : List α) i = item [] i := by
  sorry

theorem item_of_cons [Inhabited α] (x : α) (xs : List α) (i : Number) :
    item (x :: xs) i = if i < 1 then x else item xs (i - 1) := by
  sorry

theorem item_of_append [Inhabited α] (xs ys : List α) (i : Number) (sign : 0 ≤ i) :
    item (xs ++ ys) i = if i < len xs then item xs i else item ys (i - len xs) := by
  sorry

theorem item_of_map [Inhabited α] [Inhabited β] (xs : List α) (f : α → β) (i : Number) (inside : 0 ≤ i ∧ i < len xs) :
    item (map xs f) i = f (item xs i) := by
  sorry

theorem item_of_range (start stop i : Number) (inside : Natural i ∧ start + i < stop) :
    item (range start stop) i = start + i := by
  sorry

theorem item_of_reverse [Inhabited α] (xs : List α) (i : Number) (inside : Natural i ∧ i < len xs) :
    item (reverse xs) i = item xs (len xs - 1 - i) := by
  sorry

theorem item_of_zip [Inhabited α] [Inhabited β] (xs : List α) (ys : List β) (i : Number)
    (inside : 0 ≤ i ∧ i < len xs ∧ i < len ys) : item (zip xs ys) i = (item xs i, item ys i) := by
  sorry

theorem item_of_enumerate [Inhabited α] (xs : List α) (start i : Number) (inside : Natural i ∧ i < len xs) :
    item (enumerate xs start) i = (start + i, item xs i) := by
  sorry

theorem item_of_take [Inhabited α] (xs : List α) (k i : Number) (inside : Whole k ∧ 0 ≤ i ∧ i < k) :
    item (take xs k) i = item xs i := by
  sorry

theorem item_of_drop [Inhabited α] (xs : List α) (k i : Number) (natural : Whole k ∧ 0 ≤ i) :
    item (drop xs k) i = item xs (max 0 k + i) := by
  sorry

theorem range_with_step (start stop step : Number) :
    range_by start stop step = map (range 0 ((stop - start) / step)) fun i => start + step * i := by
  sorry

/-! ## A list that is written out is taken apart, one item at a time -/

theorem sum_of_empty : sum [] = 0 := by
  sorry

theorem sum_of_cons (x : Number) (xs : List Number) : sum (x :: xs) = x + sum xs := by
  sorry

theorem map_of_empty (f : α → β) : map [] f = [] := by
  sorry

theorem map_of_cons (x : α) (xs : List α) (f : α → β) : map (x :: xs) f = f x :: map xs f := by
  sorry

theorem filter_of_empty (P : α → Prop) [DecidablePred P] : filter [] P = [] := by
  sorry

theorem filter_of_cons (x : α) (xs : List α) (P : α → Prop) [DecidablePred P] :
    filter (x :: xs) P = if P x then x :: filter xs P else filter xs P := by
  sorry

theorem filter_of_map (xs : List α) (f : α → β) (P : β → Prop) [DecidablePred P] :
    filter (map xs f) P = map (filter xs fun x => P (f x)) f := by
  sorry

theorem flat_map_of_empty (f : α → List β) : flat_map [] f = [] := by
  sorry

theorem flat_map_of_cons (x : α) (xs : List α) (f : α → List β) : flat_map (x :: xs) f = f x ++ flat_map xs f := by
  sorry

theorem empty_append (ys : List α) : [] ++ ys = ys := by
  sorry

theorem cons_append (x : α) (xs ys : List α) : (x :: xs) ++ ys = x :: (xs ++ ys) := by
  sorry

theorem zip_of_empty (ys : List β) : zip ([] : List α) ys = [] := by
  sorry

theorem zip_with_empty (xs : List α) : zip xs ([] : List β) = [] := by
  sorry

theorem zip_of_cons (x : α) (xs : List α) (y : β) (ys : List β) : zip (x :: xs) (y :: ys) = (x, y) :: zip xs ys := by
  sorry

theorem drop_of_cons (x : α) (xs : List α) (k : Number) : drop (x :: xs) k = if k < 1 then x :: xs else drop xs (k - 1) := by
  sorry

theorem drop_of_empty (k : Number) : drop ([] : List α) k = [] := by
  sorry

theorem sorted_empty : sorted [] = [] := by
  sorry

theorem sorted_cons (x : Number) (xs : List Number) :
    sorted (x :: xs) = (filter (sorted xs) fun y => y < x) ++ x :: filter (sorted xs) fun y => x ≤ y := by
  sorry

theorem distinct_empty [DecidableEq α] : distinct ([] : List α) = [] := by
  sorry

theorem distinct_cons [DecidableEq α] (x : α) (xs : List α) :
    distinct (x :: xs) = x :: distinct (filter xs fun y => y ≠ x) := by
  sorry

end Simplification

end Hanoi
