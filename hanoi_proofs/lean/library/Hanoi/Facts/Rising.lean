import Hanoi.Facts.Order
import Hanoi.Rules.Words
/-!
# Facts about rising lists

In a rising list, the position of an item is the number of smaller items.
-/
namespace Hanoi

variable {xs ys : List Number} {x : Number}

theorem rising_cons : Rising (x :: xs) ↔ (∀ y ∈ xs, x < y) ∧ Rising xs := List.pairwise_cons

theorem Rising.filter (rising : Rising xs) (P : Number → Prop) [DecidablePred P] : Rising (filter xs P) :=
  List.Pairwise.filter _ rising

theorem Rising.nodup (rising : Rising xs) : xs.Nodup := List.Pairwise.imp Rat.ne_of_lt rising

theorem Rising.eq_iff (left : Rising xs) (right : Rising ys) : xs = ys ↔ xs ⊆ ys ∧ ys ⊆ xs := by
  constructor
  · rintro rfl
    exact ⟨List.Subset.refl _, List.Subset.refl _⟩
  · intro ⟨forth, back⟩
    have same_items := (List.perm_ext_iff_of_nodup left.nodup right.nodup).mpr fun _ => ⟨(forth ·), (back ·)⟩
    exact same_items.eq_of_pairwise (fun _ _ _ _ less more => (Rat.not_lt.mpr (Rat.le_of_lt less) more).elim) left right

theorem Rising.sorted_eq (rising : Rising xs) : sorted xs = xs := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    have ⟨least, rest⟩ := rising_cons.mp rising
    have above : ∀ y ∈ xs, x ≤ y := fun y present => Rat.le_of_lt (least y present)
    have none_below : Hanoi.filter xs (· < x) = [] := by simpa [Hanoi.filter, Rat.not_lt] using above
    have all_above : Hanoi.filter xs (x ≤ ·) = xs := by simpa [Hanoi.filter] using above
    rw [sorted_cons_eq, ih rest, none_below, all_above, List.nil_append]

/-! ## Positions -/

theorem Rising.lt_iff (rising : Rising xs) {i j : Nat} (first : i < xs.length) (second : j < xs.length) :
    xs[i] < xs[j] ↔ i < j := by
  have ordered := List.pairwise_iff_getElem.mp rising
  refine ⟨fun less => ?_, ordered i j first second⟩
  rcases Nat.lt_trichotomy i j with earlier | rfl | later
  · exact earlier
  · exact (Rat.lt_irrefl less).elim
  · exact (Rat.not_lt.mpr (Rat.le_of_lt less) (ordered j i second first later)).elim

/-- A filter that keeps exactly the first `k` positions is `take`. -/
theorem filter_eq_take {P : Number → Prop} [DecidablePred P] {k : Nat}
    (kept : ∀ i (inside : i < xs.length), P xs[i] ↔ i < k) : filter xs P = xs.take k := by
  have front : (xs.take k).filter (P ·) = xs.take k := by
    refine List.filter_eq_self.mpr fun y present => ?_
    obtain ⟨i, inside, rfl⟩ := List.mem_take_iff_getElem.mp present
    exact decide_eq_true ((kept i (by omega)).mpr (by omega))
  have back : (xs.drop k).filter (P ·) = [] := by
    refine List.filter_eq_nil_iff.mpr fun y present => ?_
    obtain ⟨i, inside, rfl⟩ := List.mem_drop_iff_getElem.mp present
    simp [kept]
  rw [← front, ← List.append_nil (List.filter _ _), ← back, ← List.filter_append, List.take_append_drop, filter]

/-- A filter that keeps exactly the positions from `k` on is `drop`. -/
theorem filter_eq_drop {P : Number → Prop} [DecidablePred P] {k : Nat}
    (kept : ∀ i (inside : i < xs.length), P xs[i] ↔ k ≤ i) : filter xs P = xs.drop k := by
  have front : (xs.take k).filter (P ·) = [] := by
    refine List.filter_eq_nil_iff.mpr fun y present => ?_
    obtain ⟨i, inside, rfl⟩ := List.mem_take_iff_getElem.mp present
    rw [decide_eq_true_eq, kept]
    omega
  have back : (xs.drop k).filter (P ·) = xs.drop k := by
    refine List.filter_eq_self.mpr fun y present => ?_
    obtain ⟨i, inside, rfl⟩ := List.mem_drop_iff_getElem.mp present
    simp [kept]
  rw [← back, ← List.nil_append (List.filter _ _), ← front, ← List.filter_append, List.take_append_drop, filter]

theorem Rising.count_up_to (rising : Rising xs) {i : Nat} (inside : i < xs.length) :
    len (Hanoi.filter xs fun y => y ≤ xs[i]) = (i + 1 : Nat) := by
  rw [filter_eq_take (k := i + 1), len, List.length_take_of_le inside]
  intro j _
  rw [← Rat.not_lt, rising.lt_iff]
  omega

theorem Rising.count_above (rising : Rising xs) {i : Nat} (inside : i < xs.length) :
    len (Hanoi.filter xs fun y => xs[i] < y) = (xs.length - (i + 1) : Nat) := by
  rw [filter_eq_drop (k := i + 1), len, List.length_drop]
  exact fun j within => rising.lt_iff inside within

/-- A list has at least `k` items if it has one with at least `k - 1` items above it. -/
theorem Rising.le_len_iff (rising : Rising xs) (k : Number) :
    k ≤ len xs ↔ k ≤ 0 ∨ ∃ x ∈ xs, ItemsAbove xs x (k - 1) := by
  have above (i : Nat) (inside : i < xs.length) : ItemsAbove xs xs[i] (k - 1) ↔ k ≤ (xs.length - i : Nat) := by
    rw [ItemsAbove, rising.count_above inside, Rat.sub_right_le_iff_le_add]
    rw [show xs.length - i = xs.length - (i + 1) + 1 by omega, Rat.natCast_add, Rat.natCast_ofNat]
  constructor
  · intro long
    cases xs with
    | nil => exact .inl long
    | cons x xs => exact .inr ⟨x, List.mem_cons_self, (above 0 (Nat.succ_pos _)).mpr long⟩
  · rintro (nothing | ⟨x, present, enough⟩)
    · exact Rat.le_trans nothing (len_nonneg xs)
    · obtain ⟨i, inside, rfl⟩ := List.getElem_of_mem present
      exact Rat.le_trans ((above i inside).mp enough) (Rat.natCast_le_natCast.mpr (Nat.sub_le _ _))

/-! ## The first and the last item -/

theorem Rising.minimum_eq_headD (rising : Rising xs) : minimum xs = xs.headD 0 := by
  cases xs with
  | nil => rfl
  | cons x xs =>
    refine minimum_eq List.mem_cons_self (List.forall_mem_cons.mpr ⟨Rat.le_refl, fun y present => ?_⟩)
    exact Rat.le_of_lt ((rising_cons.mp rising).left y present)

theorem Rising.maximum_eq_getLastD (rising : Rising xs) : maximum xs = xs.getLastD 0 := by
  rcases List.eq_nil_or_concat xs with rfl | ⟨earlier, last, rfl⟩
  · rfl
  · rw [List.concat_eq_append] at rising ⊢
    rw [List.getLastD_concat]
    have ⟨_, _, below⟩ := List.pairwise_append.mp rising
    refine maximum_eq List.mem_concat_self (List.forall_mem_append.mpr ⟨fun y present => ?_, by simp⟩)
    exact Rat.le_of_lt (below y present last List.mem_cons_self)

theorem Rising.filter_not_least (rising : Rising xs) : (Hanoi.filter xs fun x => ∃ y ∈ xs, y < x) = xs.drop 1 := by
  refine filter_eq_drop fun i inside => ⟨fun ⟨y, present, less⟩ => ?_, fun later => ?_⟩
  · obtain ⟨j, within, rfl⟩ := List.getElem_of_mem present
    rw [rising.lt_iff] at less
    omega
  · exact ⟨xs[0], List.getElem_mem _, (rising.lt_iff _ inside).mpr later⟩

theorem Rising.filter_not_greatest (rising : Rising xs) :
    (Hanoi.filter xs fun x => ∃ y ∈ xs, x < y) = xs.dropLast := by
  rw [List.dropLast_eq_take]
  refine filter_eq_take fun i inside => ⟨fun ⟨y, present, less⟩ => ?_, fun earlier => ?_⟩
  · obtain ⟨j, within, rfl⟩ := List.getElem_of_mem present
    rw [rising.lt_iff] at less
    omega
  · exact ⟨xs[i + 1], List.getElem_mem _, (rising.lt_iff inside _).mpr (Nat.lt_succ_self i)⟩

/-! ## Items that follow each other -/

theorem mem_zip_drop_one {y : Number} :
    (x, y) ∈ zip xs (drop xs 1) ↔ ∃ (i : Nat) (inside : i + 1 < xs.length), xs[i] = x ∧ xs[i + 1] = y := by
  rw [zip, drop, nat_one, List.mem_iff_getElem]
  simp only [List.getElem_zip, List.getElem_drop, List.length_zip, List.length_drop, Prod.mk.injEq, Nat.add_comm 1]
  exact exists_congr fun i => ⟨fun ⟨_, same⟩ => ⟨by omega, same⟩, fun ⟨_, same⟩ => ⟨by omega, same⟩⟩

/-- One item follows another if it is greater, and no item lies between them. -/
theorem Rising.follows_iff (rising : Rising xs) {y : Number} :
    (x, y) ∈ zip xs (drop xs 1) ↔ x ∈ xs ∧ y ∈ xs ∧ x < y ∧ ¬ ∃ z ∈ xs, x < z ∧ z < y := by
  rw [mem_zip_drop_one]
  constructor
  · rintro ⟨i, inside, rfl, rfl⟩
    refine ⟨List.getElem_mem _, List.getElem_mem _, (rising.lt_iff _ _).mpr (Nat.lt_succ_self i), ?_⟩
    intro ⟨z, present, between⟩
    obtain ⟨j, within, rfl⟩ := List.getElem_of_mem present
    rw [rising.lt_iff, rising.lt_iff] at between
    omega
  · intro ⟨first, second, less, gapless⟩
    obtain ⟨i, inside, rfl⟩ := List.getElem_of_mem first
    obtain ⟨j, within, rfl⟩ := List.getElem_of_mem second
    rw [rising.lt_iff] at less
    obtain rfl : j = i + 1 := by
      refine Decidable.byContradiction fun apart => gapless ⟨xs[i + 1], List.getElem_mem _, ?_⟩
      rw [rising.lt_iff, rising.lt_iff]
      omega
    exact ⟨i, within, rfl, rfl⟩

end Hanoi
