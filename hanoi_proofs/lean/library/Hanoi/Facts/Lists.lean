import Hanoi.Facts.Numbers
/-!
# Facts about lengths, items and ranges

These turn `len`, `item` and `range`, which work with fractions, into Lean's own words for lists.
-/
namespace Hanoi

variable {α : Type} {x i start stop : Number}

/-! ## Lengths -/

theorem natural_len (xs : List α) : Natural (len xs) := natural_natCast _

theorem whole_len (xs : List α) : Whole (len xs) := whole_natCast _

theorem len_nonneg (xs : List α) : 0 ≤ len xs := Rat.natCast_nonneg

@[simp] theorem nat_len (xs : List α) : nat (len xs) = xs.length := nat_natCast _

theorem len_eq_len {β : Type} {xs : List α} {ys : List β} : len xs = len ys ↔ xs.length = ys.length :=
  Rat.natCast_inj

theorem len_nil : len ([] : List α) = 0 := rfl

theorem len_cons (y : α) (ys : List α) : len (y :: ys) = len ys + 1 := Rat.natCast_add _ 1

/-! ## Items -/

theorem item_natCast [Inhabited α] (xs : List α) (k : Nat) : item xs k = xs.getD k default := by
  rw [item, nat_natCast]

theorem nat_lt_length {xs : List α} (sign : 0 ≤ i) (inside : i < len xs) : nat i < xs.length :=
  (nat_lt_iff sign).mpr inside

theorem item_eq_getElem [Inhabited α] {xs : List α} (inside : nat i < xs.length) : item xs i = xs[nat i] := by
  simp [item, inside]

/-! ## Ranges -/

theorem lt_length_range {k : Nat} : k < (range start stop).length ↔ start + k < stop := by
  rw [range, List.length_map, List.length_range, Int.lt_toNat, Rat.lt_ceil_iff, Rat.lt_sub_right_iff_add_lt]
  rw [Rat.add_comm, Rat.intCast_natCast]

theorem getElem_range {k : Nat} (inside : k < (range start stop).length) : (range start stop)[k] = start + k := by
  simp [range]

theorem range_add_natCast (start : Number) (k : Nat) :
    range start (start + k) = (List.range k).map fun (i : Nat) => start + i := by
  rw [range, Rat.add_comm, Rat.add_sub_cancel, rat_ceil_natCast, Int.toNat_natCast]

theorem mem_range_iff_cast : x ∈ range start stop ↔ ∃ k : Nat, start + k < stop ∧ x = start + k := by
  rw [List.mem_iff_getElem]
  simp only [getElem_range, lt_length_range, exists_prop, eq_comm]

theorem mem_range : x ∈ range start stop ↔ Whole (x - start) ∧ start ≤ x ∧ x < stop := by
  rw [mem_range_iff_cast, ← and_assoc, Rat.le_iff_sub_nonneg start, ← Natural, natural_iff_cast]
  constructor
  · rintro ⟨k, inside, rfl⟩
    exact ⟨⟨k, by rw [Rat.add_comm, Rat.add_sub_cancel]⟩, inside⟩
  · rintro ⟨⟨k, same⟩, inside⟩
    refine ⟨k, ?_⟩
    rw [← same, Rat.add_comm, Rat.sub_add_cancel]
    exact ⟨inside, rfl⟩

theorem mem_range_of_whole (whole : Whole start) : x ∈ range start stop ↔ Whole x ∧ start ≤ x ∧ x < stop := by
  rw [mem_range]
  refine and_congr_left fun _ => ⟨fun offset => ?_, fun own => own.sub whole⟩
  simpa only [Rat.sub_add_cancel] using offset.add whole

theorem exists_mem_range {P : Number → Prop} :
    (∃ x ∈ range start stop, P x) ↔ ∃ k : Nat, start + k < stop ∧ P (start + k) := by
  simp only [mem_range_iff_cast]
  constructor
  · rintro ⟨_, ⟨k, inside, rfl⟩, holds⟩
    exact ⟨k, inside, holds⟩
  · rintro ⟨k, inside, holds⟩
    exact ⟨_, ⟨k, inside, rfl⟩, holds⟩

/-- A quantifier over the positions of a list is one over values of `Nat`. -/
theorem exists_position {xs : List α} {P : Number → Prop} :
    (∃ i ∈ range 0 (len xs), P i) ↔ ∃ k < xs.length, P (k : Nat) := by
  simp only [exists_mem_range, Rat.zero_add, len, Rat.natCast_lt_natCast]

theorem forall_position {xs : List α} {P : Number → Prop} :
    (∀ i ∈ range 0 (len xs), P i) ↔ ∀ k < xs.length, P (k : Nat) := by
  simpa using not_congr (exists_position (xs := xs) (P := fun i => ¬ P i))

theorem pairwise_range (start stop : Number) : (range start stop).Pairwise (· < ·) := by
  rw [range, List.pairwise_map]
  simpa only [Rat.add_lt_add_left, Rat.natCast_lt_natCast] using List.pairwise_lt_range

/-! ## Disks -/

theorem disks_natCast (k : Nat) : disks k = (List.range k).map fun (i : Nat) => 1 + (i : Number) := by
  rw [disks, Rat.add_comm, range_add_natCast]

theorem mem_disks {d n : Number} (whole : Whole n) : d ∈ disks n ↔ Whole d ∧ 1 ≤ d ∧ d ≤ n := by
  rw [disks, mem_range_of_whole (whole_ofNat 1)]
  exact and_congr_right fun own => by rw [own.le_iff_lt_add_one whole]

/-! ## Filters -/

@[simp] theorem mem_filter {y : α} {ys : List α} {P : α → Prop} [DecidablePred P] :
    y ∈ filter ys P ↔ y ∈ ys ∧ P y := by
  simp [filter]

end Hanoi
