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

/-! ## Filters and maps -/

@[simp] theorem mem_filter {y : α} {ys : List α} {P : α → Prop} [DecidablePred P] :
    y ∈ filter ys P ↔ y ∈ ys ∧ P y := by
  simp [filter]

theorem exists_mem_map {β : Type} {xs : List α} {f : α → β} {P : β → Prop} :
    (∃ z ∈ map xs f, P z) ↔ ∃ y ∈ xs, P (f y) := by
  simp only [map, List.mem_map]
  exact ⟨fun ⟨_, ⟨y, present, same⟩, holds⟩ => ⟨y, present, same ▸ holds⟩,
    fun ⟨y, present, holds⟩ => ⟨f y, ⟨y, present, rfl⟩, holds⟩⟩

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

theorem exists_item [Inhabited α] {xs : List α} {P : α → Prop} :
    (∃ y ∈ xs, P y) ↔ ∃ k < xs.length, P (item xs (k : Nat)) := by
  constructor
  · intro ⟨y, present, holds⟩
    obtain ⟨k, inside, rfl⟩ := List.getElem_of_mem present
    exact ⟨k, inside, by simpa [item, inside] using holds⟩
  · intro ⟨k, inside, holds⟩
    exact ⟨xs[k], List.getElem_mem inside, by simpa [item, inside] using holds⟩

/-- A quantifier over a range of natural numbers is one over a binary or a unary variable. -/
theorem exists_mem_natural_range {P : Number → Prop} (natural : Natural start) :
    (∃ x ∈ range start stop, P x) ↔ ∃ x : Number, (∃ k : Nat, x = k) ∧ (start ≤ x ∧ x < stop) ∧ P x := by
  simp only [mem_range_of_whole natural.left, ← natural_iff_cast]
  refine exists_congr fun x => ⟨fun ⟨⟨whole, inside⟩, holds⟩ => ?_, fun ⟨own, inside, holds⟩ => ?_⟩
  · exact ⟨⟨whole, Rat.le_trans natural.right inside.left⟩, inside, holds⟩
  · exact ⟨⟨own.left, inside⟩, holds⟩

/-- A quantifier over any range is one over the offset from its start. -/
theorem exists_offset {P : Number → Prop} :
    (∃ x ∈ range start stop, P x) ↔ ∃ i : Number, (∃ k : Nat, i = k) ∧ start + i < stop ∧ P (start + i) := by
  rw [exists_mem_range]
  exact ⟨fun ⟨k, holds⟩ => ⟨k, ⟨k, rfl⟩, holds⟩, fun ⟨_, ⟨k, same⟩, holds⟩ => ⟨k, same ▸ holds⟩⟩

theorem exists_mem_range_by {step : Number} {P : Number → Prop} :
    (∃ x ∈ range_by start stop step, P x) ↔ ∃ k : Nat, k < (stop - start) / step ∧ P (start + step * k) := by
  rw [range_by, exists_mem_map, exists_mem_range]
  simp only [Rat.zero_add]

theorem pairwise_range (start stop : Number) : (range start stop).Pairwise (· < ·) := by
  rw [range, List.pairwise_map]
  simpa only [Rat.add_lt_add_left, Rat.natCast_lt_natCast] using List.pairwise_lt_range

theorem item_range (natural : Natural i) (inside : start + i < stop) : item (range start stop) i = start + i := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  rw [item_natCast, ← List.getElem_eq_getD (h := lt_length_range.mpr inside), getElem_range]

/-! ## Numbered items -/

/-- A list is made of its items at all of its positions. -/
theorem map_item_positions [Inhabited α] {xs : List α} : map (range 0 (len xs)) (item xs) = xs := by
  have positions := range_add_natCast 0 xs.length
  rw [Rat.zero_add] at positions
  rw [len, positions, map]
  apply List.ext_getElem
  · simp
  · intro k _ inside
    simp [Rat.zero_add, item_natCast, inside]

theorem length_enumerate (xs : List α) (start : Number) : (enumerate xs start).length = xs.length := by
  simp [enumerate, zip, len, range_add_natCast]

theorem item_enumerate [Inhabited α] {xs : List α} {k : Nat} (inside : k < xs.length) :
    item (enumerate xs start) k = (start + k, item xs k) := by
  simp [item, enumerate, zip, len, range_add_natCast, inside]

/-! ## Disks -/

theorem disks_natCast (k : Nat) : disks k = (List.range k).map fun (i : Nat) => 1 + (i : Number) := by
  rw [disks, Rat.add_comm, range_add_natCast]

theorem mem_disks {d n : Number} (whole : Whole n) : d ∈ disks n ↔ Whole d ∧ 1 ≤ d ∧ d ≤ n := by
  rw [disks, mem_range_of_whole (whole_ofNat 1)]
  exact and_congr_right fun own => by rw [own.le_iff_lt_add_one whole]

end Hanoi
