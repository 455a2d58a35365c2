import Hanoi.Facts.Order
import Hanoi.Facts.Remainders
import Hanoi.Puzzle.Moves
import Hanoi.Rules.Words
/-!
# Rules for quantifiers over lists, and for membership
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

variable {α β : Type}

namespace Equivalence

theorem some_of_none (P : α → Prop) : (∃ x ∈ ([] : List α), P x) ↔ False := by
  simp

theorem some_of_one (y : α) (P : α → Prop) : (∃ x ∈ [y], P x) ↔ P y := by
  simp

theorem some_of_cons (y : α) (ys : List α) (P : α → Prop) : (∃ x ∈ y :: ys, P x) ↔ P y ∨ ∃ x ∈ ys, P x := by
  simp

theorem some_of_append (xs ys : List α) (P : α → Prop) :
    (∃ x ∈ xs ++ ys, P x) ↔ (∃ x ∈ xs, P x) ∨ ∃ x ∈ ys, P x := by
  simp only [List.mem_append, or_and_right, exists_or]

theorem some_of_map (xs : List α) (f : α → β) (P : β → Prop) : (∃ y ∈ map xs f, P y) ↔ ∃ x ∈ xs, P (f x) :=
  exists_mem_map

theorem some_of_filter (xs : List α) (Q P : α → Prop) [DecidablePred Q] :
    (∃ x ∈ filter xs Q, P x) ↔ ∃ x ∈ xs, Q x ∧ P x := by
  simp only [mem_filter, and_assoc]

theorem some_of_flat_map (xs : List α) (f : α → List β) (P : β → Prop) :
    (∃ y ∈ flat_map xs f, P y) ↔ ∃ x ∈ xs, ∃ y ∈ f x, P y := by
  simp only [flat_map, List.mem_flatMap]
  exact ⟨fun ⟨y, ⟨x, outer, inner⟩, holds⟩ => ⟨x, outer, y, inner, holds⟩,
    fun ⟨x, outer, y, inner, holds⟩ => ⟨y, ⟨x, outer, inner⟩, holds⟩⟩

theorem some_of_reverse (xs : List α) (P : α → Prop) : (∃ x ∈ reverse xs, P x) ↔ ∃ x ∈ xs, P x := by
  simp only [reverse, List.mem_reverse]

theorem some_of_distinct [DecidableEq α] (xs : List α) (P : α → Prop) : (∃ x ∈ distinct xs, P x) ↔ ∃ x ∈ xs, P x := by
  simp only [mem_distinct]

theorem some_of_sorted (xs : List Number) (P : Number → Prop) : (∃ x ∈ sorted xs, P x) ↔ ∃ x ∈ xs, P x := by
  simp only [(sorted_perm xs).mem_iff]

theorem some_of_enumerate [Inhabited α] (xs : List α) (start : Number) (P : Number × α → Prop) :
    (∃ pair ∈ enumerate xs start, P pair) ↔ ∃ i ∈ range 0 (len xs), P (start + i, item xs i) := by
  rw [exists_position, exists_item, length_enumerate]
  exact exists_congr fun k => and_congr_right fun inside => by rw [item_enumerate inside]

theorem some_disk (n : Number) (P : Number → Prop) (whole : Whole n) :
    (∃ d ∈ disks n, P d) ↔ ∃ d, Unary d ∧ (1 ≤ d ∧ d ≤ n) ∧ P d := by
  rw [disks, exists_mem_natural_range (start := 1) (natural_natCast 1)]
  refine exists_congr fun d => and_congr_right fun (unary : Unary d) => ?_
  rw [unary.whole.le_iff_lt_add_one whole]

theorem some_of_small_range (start stop : Number) (P : Number → Prop) (_ : Small (range start stop))
    (_ : Optimistic) (natural : Natural start) :
    (∃ d ∈ range start stop, P d) ↔ ∃ d, Unary d ∧ (start ≤ d ∧ d < stop) ∧ P d :=
  exists_mem_natural_range natural

theorem some_of_small_range_from_constant (start stop : Number) (P : Number → Prop) (_ : Small stop)
    (_ : Constant start) : (∃ d ∈ range start stop, P d) ↔ ∃ i, Unary i ∧ start + i < stop ∧ P (start + i) :=
  exists_offset

/-- A range that starts from a number that counts disks may start a little below 0. -/
theorem some_of_shifted_small_range (start stop : Number) (P : Number → Prop) (_ : Small start)
    (natural : Natural (start + 4)) :
    (∃ d ∈ range start stop, P d) ↔ ∃ i, Unary i ∧ (start ≤ i - 4 ∧ i - 4 < stop) ∧ P (i - 4) := by
  have shifted : range start stop = map (range (start + 4) (stop + 4)) fun i => i - 4 := by
    rw [range, range, map, List.map_map, show stop + 4 - (start + 4) = stop - start by grind only]
    refine List.map_congr_left fun i _ => ?_
    rw [Function.comp_apply]
    grind only
  rw [shifted, exists_mem_map, exists_mem_natural_range natural]
  simp only [Unary, Rat.le_sub_iff, Rat.sub_lt_iff]

theorem some_of_natural_range (start stop : Number) (P : Number → Prop) (_ : Optimistic) (natural : Natural start) :
    (∃ k ∈ range start stop, P k) ↔ ∃ k, Binary k ∧ (start ≤ k ∧ k < stop) ∧ P k :=
  exists_mem_natural_range natural

/-- The first attempt has taken the numbers of a range between constants to be large. They may be disks. -/
theorem some_of_constant_range (start stop : Number) (P : Number → Prop) (_ : Positive (start + 1))
    (_ : Positive (1001 - stop)) (natural : Natural start) :
    (∃ d ∈ range start stop, P d) ↔ ∃ d, Unary d ∧ (start ≤ d ∧ d < stop) ∧ P d :=
  exists_mem_natural_range natural

theorem some_of_range (start stop : Number) (P : Number → Prop) :
    (∃ k ∈ range start stop, P k) ↔ ∃ i, Binary i ∧ start + i < stop ∧ P (start + i) :=
  exists_offset

theorem some_of_rising_range (start stop step : Number) (P : Number → Prop) (_ : Few step)
    (natural : Natural step ∧ step ≠ 0) :
    (∃ k ∈ range_by start stop step, P k) ↔ ∃ k ∈ range start stop, (k - start) % step = 0 ∧ P k := by
  have ⟨⟨whole, sign⟩, nonzero⟩ := natural
  have positive : 0 < step := Rat.lt_of_le_of_ne sign nonzero.symm
  simp only [exists_mem_range_by, Rat.lt_div_iff' positive, mem_range]
  constructor
  · intro ⟨k, inside, holds⟩
    have offset : start + step * k - start = step * k := by grind only
    have forward := Rat.mul_nonneg sign (Rat.natCast_nonneg (a := k))
    refine ⟨start + step * k, ?_⟩
    rw [offset]
    exact ⟨⟨whole.mul (whole_natCast k), by grind only⟩, mul_natCast_mod nonzero k, holds⟩
  · intro ⟨x, ⟨_, from_start, before_stop⟩, multiple, holds⟩
    obtain ⟨k, offset⟩ := natural_multiple positive ((Rat.le_iff_sub_nonneg _ _).mp from_start) multiple
    obtain rfl : x = start + step * k := by grind only
    exact ⟨k, by grind only, holds⟩

theorem some_of_falling_range (start stop step : Number) (P : Number → Prop) (_ : Few (-step))
    (whole : Whole start ∧ Whole stop ∧ Whole step ∧ step < 0) :
    (∃ k ∈ range_by start stop step, P k) ↔ ∃ k ∈ range (stop + 1) (start + 1), (start - k) % -step = 0 ∧ P k := by
  have ⟨whole_start, whole_stop, whole_step, negative⟩ := whole
  have positive : 0 < -step := Rat.neg_lt_neg negative
  have count : (stop - start) / step = (start - stop) / -step := by grind only
  have members (x : Number) : x ∈ range (stop + 1) (start + 1) ↔ Whole x ∧ stop < x ∧ x ≤ start := by
    rw [mem_range_of_whole (whole_stop.add (whole_ofNat 1))]
    exact and_congr_right fun own => by rw [whole_stop.lt_iff_add_one_le own, own.le_iff_lt_add_one whole_start]
  simp only [exists_mem_range_by, count, Rat.lt_div_iff' positive, members]
  clear members count
  constructor
  · intro ⟨k, inside, holds⟩
    have offset : start - (start + step * k) = -step * k := by grind only
    have backward := Rat.mul_nonneg (Rat.le_of_lt positive) (Rat.natCast_nonneg (a := k))
    refine ⟨start + step * k, ⟨whole_start.add (whole_step.mul (whole_natCast k)), by grind only⟩, ?_, holds⟩
    rw [offset, mul_natCast_mod (Rat.ne_of_gt positive)]
  · intro ⟨x, ⟨_, before_stop, from_start⟩, multiple, holds⟩
    obtain ⟨k, offset⟩ := natural_multiple positive ((Rat.le_iff_sub_nonneg _ _).mp from_start) multiple
    obtain rfl : x = start + step * k := by grind only
    exact ⟨k, by grind only, holds⟩

/-! ## Membership -/

theorem in_disks (d n : Number) (whole : Whole n) : d ∈ disks n ↔ Whole d ∧ 1 ≤ d ∧ d ≤ n :=
  mem_disks whole

theorem in_range (x start stop : Number) : x ∈ range start stop ↔ Whole (x - start) ∧ start ≤ x ∧ x < stop :=
  mem_range

theorem in_filter (x : α) (xs : List α) (P : α → Prop) [DecidablePred P] : x ∈ filter xs P ↔ x ∈ xs ∧ P x :=
  mem_filter

theorem in_states (t : State) (m : Number) (natural : Natural m) : t ∈ states m ↔ len t = m := by
  obtain ⟨k, rfl⟩ := natural.eq_cast
  rw [mem_states, nat_natCast, len, Rat.natCast_inj]

theorem in_list (x : α) (xs : List α) : x ∈ xs ↔ ∃ y ∈ xs, x = y := by
  simp

theorem subset (xs ys : List α) : xs ⊆ ys ↔ ∀ x ∈ xs, x ∈ ys :=
  Iff.rfl

end Equivalence

namespace Fallback

theorem some_state_of_a_size (size m : Number) (P : State → Prop) (unary : Unary m) (value : m = size) :
    (∃ s ∈ states size, P s) ↔ ∃ s ∈ states m, P s := by
  rw [value]

theorem some_position [Inhabited α] (xs : List α) (P : α → Prop) :
    (∃ x ∈ xs, P x) ↔ ∃ i ∈ range 0 (len xs), P (item xs i) := by
  rw [exists_position, exists_item]

end Fallback

end Hanoi
