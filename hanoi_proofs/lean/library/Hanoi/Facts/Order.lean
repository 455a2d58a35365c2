import Hanoi.Facts.Lists
/-!
# Facts about the least and the greatest item, sorting, and distinct items
-/
namespace Hanoi

variable {α : Type} {xs : List Number} {x : Number}

/-! ## The least and the greatest item -/

local instance : Std.LawfulOrderMax Number :=
  .of_max_le_iff (fun _ _ _ => by grind) (fun _ _ => by grind)

theorem minimum_is_least (present : x ∈ xs) : minimum xs ∈ xs ∧ ∀ y ∈ xs, minimum xs ≤ y := by
  obtain ⟨least, found⟩ := Option.isSome_iff_exists.mp (List.isSome_min?_of_mem present)
  rw [minimum, found]
  exact List.min?_eq_some_iff.mp found

theorem maximum_is_greatest (present : x ∈ xs) : maximum xs ∈ xs ∧ ∀ y ∈ xs, y ≤ maximum xs := by
  obtain ⟨greatest, found⟩ := Option.isSome_iff_exists.mp (List.isSome_max?_of_mem present)
  rw [maximum, found]
  exact List.max?_eq_some_iff.mp found

theorem minimum_eq (present : x ∈ xs) (least : ∀ y ∈ xs, x ≤ y) : minimum xs = x := by
  rw [minimum, List.min?_eq_some_iff.mpr ⟨present, least⟩, Option.getD_some]

theorem maximum_eq (present : x ∈ xs) (greatest : ∀ y ∈ xs, y ≤ x) : maximum xs = x := by
  rw [maximum, List.max?_eq_some_iff.mpr ⟨present, greatest⟩, Option.getD_some]

/-! ## Sorting -/

theorem sorted_cons_eq (x : Number) (xs : List Number) :
    sorted (x :: xs) = filter (sorted xs) (· < x) ++ x :: filter (sorted xs) (x ≤ ·) := rfl

theorem sorted_perm (xs : List Number) : (sorted xs).Perm xs := by
  induction xs with
  | nil => exact .nil
  | cons x xs ih =>
    rw [sorted_cons_eq]
    refine List.perm_middle.trans (.cons x (.trans ?_ ih))
    simpa only [filter, ← decide_not, Rat.not_lt] using List.filter_append_perm (fun y => y < x) (sorted xs)

/-! ## Distinct items -/

theorem distinct_cons_eq [DecidableEq α] (y : α) (ys : List α) :
    distinct (y :: ys) = y :: distinct (filter ys fun z => z ≠ y) := by
  simp only [distinct, filter, List.eraseDups_cons, decide_not]
  rfl

theorem mem_distinct [DecidableEq α] {y : α} {ys : List α} : y ∈ distinct ys ↔ y ∈ ys := List.mem_eraseDups

theorem nodup_distinct [DecidableEq α] : ∀ ys : List α, (distinct ys).Nodup
  | [] => .nil
  | y :: ys => by
    rw [distinct_cons_eq, List.nodup_cons]
    exact ⟨by simp [mem_distinct], nodup_distinct _⟩
termination_by ys => ys.length
decreasing_by exact Nat.lt_succ_of_le (List.length_filter_le _ _)

theorem distinct_of_nodup [DecidableEq α] {ys : List α} (nodup : ys.Nodup) : distinct ys = ys := by
  induction ys with
  | nil => rfl
  | cons y ys ih =>
    have ⟨new, rest⟩ := List.pairwise_cons.mp nodup
    rw [distinct_cons_eq, filter, List.filter_eq_self.mpr fun z present => by simpa using (new z present).symm, ih rest]

end Hanoi
