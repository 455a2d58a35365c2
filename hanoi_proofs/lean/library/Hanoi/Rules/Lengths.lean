import Hanoi.Facts.Order
import Hanoi.Rules.Words
/-!
# Rules for the length of a list, and for equal lists
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

variable {α β : Type}

namespace Equivalence

theorem equal_to_empty (xs : List α) : xs = [] ↔ ¬ ∃ _x ∈ xs, True := by
  simp [List.eq_nil_iff_forall_not_mem]

theorem empty_equal (xs : List α) : [] = xs ↔ ¬ ∃ _x ∈ xs, True :=
  eq_comm.trans (equal_to_empty xs)

theorem equal_cons (x y : α) (xs ys : List α) : x :: xs = y :: ys ↔ x = y ∧ xs = ys :=
  List.cons_eq_cons

theorem cons_equal [Inhabited α] (x : α) (xs ys : List α) :
    x :: xs = ys ↔ ys ≠ [] ∧ x = item ys 0 ∧ xs = drop ys 1 := by
  cases ys <;> simp [item, drop]

theorem equal_to_cons (x : α) (xs ys : List α) : ys = x :: xs ↔ x :: xs = ys :=
  eq_comm

end Equivalence

namespace Simplification

theorem length_of_empty : len ([] : List α) = 0 :=
  rfl

theorem length_of_cons (x : α) (xs : List α) : len (x :: xs) = 1 + len xs := by
  rw [len_cons, Rat.add_comm]

theorem length_of_append (xs ys : List α) : len (xs ++ ys) = len xs + len ys := by
  simp only [len, List.length_append, Rat.natCast_add]

theorem length_of_map (xs : List α) (f : α → β) : len (map xs f) = len xs :=
  len_eq_len.mpr (List.length_map f)

theorem length_of_reverse (xs : List α) : len (reverse xs) = len xs :=
  len_eq_len.mpr List.length_reverse

theorem length_of_sorted (xs : List Number) : len (sorted xs) = len xs :=
  len_eq_len.mpr (sorted_perm xs).length_eq

theorem length_of_enumerate (xs : List α) (start : Number) : len (enumerate xs start) = len xs :=
  len_eq_len.mpr (length_enumerate xs start)

theorem length_of_disks (n : Number) (natural : Natural n) : len (disks n) = n := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  rw [disks_natCast, len, List.length_map, List.length_range]

theorem length_of_range (start stop : Number) (_ : Integral (stop - start)) (whole : Whole (stop - start)) :
    len (range start stop) = max 0 (stop - start) := by
  obtain ⟨k, same⟩ := whole.eq_cast
  rw [← whole.cast_nat, len, range, List.length_map, List.length_range, same, Rat.ceil_intCast, nat_intCast]

theorem length_of_fractional_range (start stop : Number) : len (range start stop) = max 0 (ceil (stop - start)) := by
  rw [ceil, ← (whole_intCast _).cast_nat, len, range, List.length_map, List.length_range, nat_intCast]

theorem length_of_zip (xs : List α) (ys : List β) : len (zip xs ys) = min (len xs) (len ys) := by
  simp only [len, zip, List.length_zip, natCast_min]

theorem length_of_take (xs : List α) (k : Number) (whole : Whole k) : len (take xs k) = min (max 0 k) (len xs) := by
  simp only [len, take, List.length_take, natCast_min, whole.cast_nat]

theorem length_of_drop (xs : List α) (k : Number) (whole : Whole k) : len (drop xs k) = max 0 (len xs - max 0 k) := by
  simp only [len, drop, List.length_drop, natCast_sub, whole.cast_nat]

theorem number_of_pegs (ps : List Peg) : len (distinct ps) = len (filter pegs fun p => p ∈ ps) := by
  have distinct_pegs : pegs.Nodup := by decide
  refine len_eq_len.mpr (List.Perm.length_eq ?_)
  refine (List.perm_ext_iff_of_nodup (nodup_distinct ps) (distinct_pegs.filter _)).mpr fun p => ?_
  cases p <;> simp [mem_distinct, pegs]

theorem number_of_items (xs : List α) : sum (map xs fun _x => 1) = len xs := by
  simp only [sum, map]
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [List.map_cons, List.sum_cons, ih, length_of_cons]

theorem number_of_truths (xs : List α) (P : α → Prop) [DecidablePred P] :
    sum (map xs fun x => if P x then 1 else 0) = len (filter xs P) := by
  simp only [sum, map, filter]
  induction xs with
  | nil => rfl
  | cons x xs ih => by_cases holds : P x <;> simp [holds, ih, len_cons, Rat.add_comm 1, Rat.zero_add]

theorem number_of_positions [Inhabited α] (xs : List α) (P : α → Prop) [DecidablePred P] (_ : OfAPath xs) :
    len (filter xs P) = len (filter (range 0 (len xs)) fun i => P (item xs i)) := by
  have items : xs = map (range 0 (len xs)) (item xs) := map_item_positions.symm
  conv in filter xs P => rw [items]
  simp only [len, filter, map, List.filter_map, List.length_map]
  rfl

theorem average (xs : List Number) : mean xs = sum xs / len xs :=
  rfl

end Simplification

namespace Fallback

theorem equal_lists [Inhabited α] (xs ys : List α) :
    xs = ys ↔ len xs = len ys ∧ ∀ i ∈ range 0 (len xs), item xs i = item ys i := by
  constructor
  · rintro rfl
    exact ⟨rfl, fun _ _ => rfl⟩
  · rw [len_eq_len, forall_position]
    intro ⟨same_length, same_items⟩
    refine List.ext_getElem same_length fun k first second => ?_
    simpa [item, first, second] using same_items k first

end Fallback

end Hanoi
