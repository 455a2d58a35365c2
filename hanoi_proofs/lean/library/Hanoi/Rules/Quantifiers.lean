import Hanoi.Rules.Words
/-!
# Rules for quantifiers over lists, and for membership
-/
namespace Hanoi

variable {α β : Type}

namespace Equivalence

theorem some_of_none (P : α → Prop) : (∃ x ∈ ([] : List α), P x) ↔ False := by
  sorry

theorem some_of_one (y : α) (P : α → Prop) : (∃ x ∈ [y], P x) ↔ P y := by
  sorry

theorem some_of_cons (y : α) (ys : List α) (P : α → Prop) : (∃ x ∈ y :: ys, P x) ↔ P y ∨ ∃ x ∈ ys, P x := by
  sorry

theorem some_of_append (xs ys : List α) (P : α → Prop) :
    (∃ x ∈ xs ++ ys, P x) ↔ (∃ x ∈ xs, P x) ∨ ∃ x ∈ ys, P x := by
  sorry

theorem some_of_map (xs : List α) (f : α → β) (P : β → Prop) : (∃ y ∈ map xs f, P y) ↔ ∃ x ∈ xs, P (f x) := by
  sorry

theorem some_of_filter (xs : List α) (Q P : α → Prop) [DecidablePred Q] :
    (∃ x ∈ filter xs Q, P x) ↔ ∃ x ∈ xs, Q x ∧ P x := by
  sorry

theorem some_of_flat_map (xs : List α) (f : α → List β) (P : β → Prop) :
    (∃ y ∈ flat_map xs f, P y) ↔ ∃ x ∈ xs, ∃ y ∈ f x, P y := by
  sorry

theorem some_of_reverse (xs : List α) (P : α → Prop) : (∃ x ∈ reverse xs, P x) ↔ ∃ x ∈ xs, P x := by
  sorry

theorem some_of_distinct [DecidableEq α] (xs : List α) (P : α → Prop) : (∃ x ∈ distinct xs, P x) ↔ ∃ x ∈ xs, P x := by
  sorry

theorem some_of_sorted (xs : List Number) (P : Number → Prop) : (∃ x ∈ sorted xs, P x) ↔ ∃ x ∈ xs, P x := by
  sorry

theorem some_of_enumerate [Inhabited α] (xs : List α) (start : Number) (P : Number × α → Prop) :
    (∃ pair ∈ enumerate xs start, P pair) ↔ ∃ i ∈ range 0 (len xs), P (start + i, item xs i) := by
  sorry

theorem some_disk (n : Number) (P : Number → Prop) (whole : Whole n) :
    (∃ d ∈ disks n, P d) ↔ ∃ d, Unary d ∧ (1 ≤ d ∧ d ≤ n) ∧ P d := by
  sorry

theorem some_of_small_range (start stop : Number) (P : Number → Prop) (_ : Small (range start stop))
    (_ : Optimistic) (natural : Natural start) :
    (∃ d ∈ range start stop, P d) ↔ ∃ d, Unary d ∧ (start ≤ d ∧ d < stop) ∧ P d := by
  sorry

theorem some_of_small_range_from_constant (start stop : Number) (P : Number → Prop) (_ : Small stop)
    (_ : Constant start) : (∃ d ∈ range start stop, P d) ↔ ∃ i, Unary i ∧ start + i < stop ∧ P (start + i) := by
  sorry

/-- A range that starts from a number that counts disks may start a little below 0. -/
theorem some_of_shifted_small_range (start stop : Number) (P : Number → Prop) (_ : Small start)
    (natural : Natural (start + 4)) :
    (∃ d ∈ range start stop, P d) ↔ ∃ i, Unary i ∧ (start ≤ i - 4 ∧ i - 4 < stop) ∧ P (i - 4) := by
  sorry

theorem some_of_natural_range (start stop : Number) (P : Number → Prop) (_ : Optimistic) (natural : Natural start) :
    (∃ k ∈ range start stop, P k) ↔ ∃ k, Binary k ∧ (start ≤ k ∧ k < stop) ∧ P k := by
  sorry

theorem some_of_range (start stop : Number) (P : Number → Prop) :
    (∃ k ∈ range start stop, P k) ↔ ∃ i, Binary i ∧ start + i < stop ∧ P (start + i) := by
  sorry

theorem some_of_rising_range (start stop step : Number) (P : Number → Prop) (_ : Few step)
    (natural : Natural step ∧ step ≠ 0) :
    (∃ k ∈ range_by start stop step, P k) ↔ ∃ k ∈ range start stop, (k - start) % step = 0 ∧ P k := by
  sorry

theorem some_of_falling_range (start stop step : Number) (P : Number → Prop) (_ : Few (-step))
    (whole : Whole start ∧ Whole stop ∧ Whole step ∧ step < 0) :
    (∃ k ∈ range_by start stop step, P k) ↔ ∃ k ∈ range (stop + 1) (start + 1), (start - k) % -step = 0 ∧ P k := by
  sorry

/-! ## Membership -/

theorem in_disks (d n : Number) (whole : Whole n) : d ∈ disks n ↔ Whole d ∧ 1 ≤ d ∧ d ≤ n := by
  sorry

theorem in_range (x start stop : Number) : x ∈ range start stop ↔ Whole (x - start) ∧ start ≤ x ∧ x < stop := by
  sorry

theorem in_filter (x : α) (xs : List α) (P : α → Prop) [DecidablePred P] : x ∈ filter xs P ↔ x ∈ xs ∧ P x := by
  sorry

theorem in_states (t : State) (m : Number) (natural : Natural m) : t ∈ states m ↔ len t = m := by
  sorry

theorem in_list (x : α) (xs : List α) : x ∈ xs ↔ ∃ y ∈ xs, x = y := by
  sorry

theorem subset (xs ys : List α) : xs ⊆ ys ↔ ∀ x ∈ xs, x ∈ ys := by
  sorry

end Equivalence

namespace Fallback

theorem some_state_of_a_size (size m : Number) (P : State → Prop) (unary : Unary m) (value : m = size) :
    (∃ s ∈ states size, P s) ↔ ∃ s ∈ states m, P s := by
  sorry

theorem some_position [Inhabited α] (xs : List α) (P : α → Prop) :
    (∃ x ∈ xs, P x) ↔ ∃ i ∈ range 0 (len xs), P (item xs i) := by
  sorry

end Fallback

end Hanoi
