import Hanoi.Facts.Order
import Hanoi.Puzzle.Moves
/-!
# Rules for proofs by an invariant

They write out loops over short lists, and reduce a claim to the constructs of `Folds/Ratios.lean`.
No rule has a condition. Where none matches a term, its arguments are rewritten first.
-/
namespace Hanoi

variable {α β : Type}

namespace Unrolling

/-! ## Connectives -/

theorem not_not (P : Prop) : ¬ ¬ P ↔ P :=
  Classical.not_not

theorem not_both (P Q : Prop) : ¬ (P ∧ Q) ↔ ¬ P ∨ ¬ Q :=
  Classical.not_and_iff_not_or_not

theorem not_either (P Q : Prop) : ¬ (P ∨ Q) ↔ ¬ P ∧ ¬ Q :=
  not_or

theorem implies (P Q : Prop) : (P → Q) ↔ ¬ P ∨ Q := by
  grind only

theorem both_ways (P Q : Prop) : (P ↔ Q) ↔ (¬ P ∨ Q) ∧ (P ∨ ¬ Q) := by
  grind only

theorem choice (P Q R : Prop) [Decidable P] : (if P then Q else R) ↔ (¬ P ∨ Q) ∧ (P ∨ R) := by
  grind only

theorem truth_value (P : Prop) [Decidable P] : decide P = true ↔ P :=
  decide_eq_true_iff

/-! ## Comparisons -/

theorem unequal (x y : α) : x ≠ y ↔ ¬ x = y :=
  Iff.rfl

theorem greater (x y : Number) : x > y ↔ y < x :=
  Iff.rfl

theorem at_least (x y : Number) : x ≥ y ↔ y ≤ x :=
  Iff.rfl

theorem equal_pegs (p q : Peg) : p = q ↔ index p = index q := by
  cases p <;> cases q <;> decide

theorem equal_pairs (x y : α × β) : x = y ↔ x.1 = y.1 ∧ x.2 = y.2 :=
  Prod.ext_iff

theorem equal_lists (x y : α) (xs ys : List α) : x :: xs = y :: ys ↔ x = y ∧ xs = ys :=
  List.cons_eq_cons

theorem empty (xs : List α) : xs = [] ↔ ¬ ∃ x ∈ xs, True := by
  simp [List.eq_nil_iff_forall_not_mem]

theorem empty_on_the_left (xs : List α) : [] = xs ↔ xs = [] :=
  eq_comm

theorem in_disks (d : Number) (s : State) : d ∈ disks (len s) ↔ Whole d ∧ 1 ≤ d ∧ d ≤ len s :=
  mem_disks (whole_len s)

theorem in_range (x start stop : Number) : x ∈ range start stop ↔ Whole (x - start) ∧ start ≤ x ∧ x < stop :=
  mem_range

theorem in_list (x : α) (xs : List α) : x ∈ xs ↔ ∃ y ∈ xs, x = y := by
  simp

theorem subset (xs ys : List α) : xs ⊆ ys ↔ ∀ x ∈ xs, x ∈ ys :=
  Iff.rfl

/-! ## Numbers -/

theorem whole (x : Number) : Whole x ↔ floor x = x :=
  Iff.rfl

theorem natural (x : Number) : Natural x ↔ Whole x ∧ 0 ≤ x :=
  Iff.rfl

theorem remainder (x y : Number) : x % y = x - y * floor (x / y) :=
  rfl

theorem absolute (x : Number) : abs x = if x < 0 then -x else x :=
  rfl

theorem rounded_up (x : Number) : ceil x = -floor (-x) := by
  simp [ceil, floor, Rat.ceil_eq_neg_floor_neg]

/-! ## The puzzle -/

theorem on_a_path (arcs : List (Peg × Peg)) (x s t : State) :
    on_shortest_path_along arcs x s t ↔
      distance_along arcs s x + distance_along arcs x t = distance_along arcs s t :=
  Iff.rfl

theorem each_arc (arcs : List (Peg × Peg)) (s : State) :
    neighbours_along arcs s =
      map (filter arcs fun arc => CanMoveAlong arcs s arc.1 arc.2) fun arc => after_along arcs s arc.1 arc.2 := by
  have legal : (filter arcs fun arc => CanMoveAlong arcs s arc.1 arc.2) = arcs.filter fun (p, q) => CanMove s p q :=
    List.filter_congr fun arc present => by simp [CanMoveAlong, present]
  rw [legal]
  refine List.map_congr_left fun arc present => ?_
  exact (if_pos (by simpa [CanMoveAlong] using present)).symm

theorem each_peg (s : State) (d : Number) :
    peg s d = if index (peg s d) = 0 then a else if index (peg s d) = 1 then b else c := by
  cases peg s d <;> decide

/-! ## Quantifiers -/

theorem all_items (xs : List α) (P : α → Prop) : (∀ x ∈ xs, P x) ↔ ¬ ∃ x ∈ xs, ¬ P x := by
  simp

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
  simp [filter, and_assoc]

theorem some_of_flat_map (xs : List α) (f : α → List β) (P : β → Prop) :
    (∃ y ∈ flat_map xs f, P y) ↔ ∃ x ∈ xs, ∃ y ∈ f x, P y := by
  simp only [flat_map, List.mem_flatMap]
  exact ⟨fun ⟨y, ⟨x, outer, inner⟩, holds⟩ => ⟨x, outer, y, inner, holds⟩,
    fun ⟨x, outer, y, inner, holds⟩ => ⟨y, ⟨x, outer, inner⟩, holds⟩⟩

theorem some_of_distinct [DecidableEq α] (xs : List α) (P : α → Prop) : (∃ x ∈ distinct xs, P x) ↔ ∃ x ∈ xs, P x := by
  simp only [mem_distinct]

/-! ## Lists and pairs -/

theorem first_of_pair (x : α) (y : β) : (x, y).1 = x :=
  rfl

theorem second_of_pair (x : α) (y : β) : (x, y).2 = y :=
  rfl

theorem map_none (f : α → β) : map [] f = [] :=
  rfl

theorem map_cons (x : α) (xs : List α) (f : α → β) : map (x :: xs) f = f x :: map xs f :=
  rfl

theorem filter_none (P : α → Prop) [DecidablePred P] : filter [] P = [] :=
  rfl

theorem filter_cons (x : α) (xs : List α) (P : α → Prop) [DecidablePred P] :
    filter (x :: xs) P = if P x then x :: filter xs P else filter xs P := by
  simp [filter, List.filter_cons]

theorem flat_map_none (f : α → List β) : flat_map [] f = [] :=
  rfl

theorem flat_map_cons (x : α) (xs : List α) (f : α → List β) : flat_map (x :: xs) f = f x ++ flat_map xs f :=
  rfl

theorem append_none (ys : List α) : [] ++ ys = ys :=
  rfl

theorem append_cons (x : α) (xs ys : List α) : (x :: xs) ++ ys = x :: (xs ++ ys) :=
  rfl

theorem reverse_none : reverse ([] : List α) = [] :=
  rfl

theorem reverse_cons (x : α) (xs : List α) : reverse (x :: xs) = reverse xs ++ [x] :=
  List.reverse_cons

theorem item_of_cons [Inhabited α] (x y : α) (ys : List α) (i : Number) :
    item (x :: y :: ys) i = if i < 1 then x else item (y :: ys) (i - 1) := by
  simp only [item, nat_sub_one, ← nat_eq_zero_iff]
  cases nat i <;> simp

theorem item_of_choice [Inhabited α] (x : α) (P : Prop) [Decidable P] (ys zs : List α) (i : Number) :
    item (x :: if P then ys else zs) i = if P then item (x :: ys) i else item (x :: zs) i := by
  split <;> rfl

theorem item_of_one_number (x i : Number) : item [x] i = if i < 1 then x else 0 := by
  simp only [item, ← nat_eq_zero_iff]
  cases nat i <;> rfl

theorem item_of_one_peg (p : Peg) (i : Number) : item [p] i = if i < 1 then p else a := by
  simp only [item, ← nat_eq_zero_iff]
  cases nat i <;> rfl

/-! ## Sums and lengths -/

theorem sum_none : sum [] = 0 :=
  rfl

theorem sum_cons (x : Number) (xs : List Number) : sum (x :: xs) = x + sum xs :=
  rfl

theorem sum_of_map (xs : List α) (f : α → β) (g : β → Number) :
    sum (map (map xs f) g) = sum (map xs fun x => g (f x)) := by
  simp [map, Function.comp_def]

theorem sum_of_filter (xs : List α) (P : α → Prop) [DecidablePred P] (f : α → Number) :
    sum (map (filter xs P) f) = sum (map xs fun x => if P x then f x else 0) := by
  induction xs with
  | nil => rfl
  | cons x xs ih => by_cases holds : P x <;> simp [filter_cons, map_cons, sum_cons, holds, ih, Rat.zero_add]

theorem sum_of_flat_map (xs : List α) (f : α → List Number) :
    sum (flat_map xs f) = sum (map xs fun x => sum (f x)) := by
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [map_cons, sum_cons, ← ih, flat_map_cons, sum, List.sum_append]; rfl

theorem average (xs : List Number) : mean xs = sum xs / len xs :=
  rfl

theorem len_none : len ([] : List α) = 0 :=
  rfl

theorem len_of_cons (x : α) (xs : List α) : len (x :: xs) = len xs + 1 :=
  len_cons x xs

theorem len_of_map (xs : List α) (f : α → β) : len (map xs f) = len xs := by
  simp [len, map]

theorem len_of_filter (xs : List α) (P : α → Prop) [DecidablePred P] :
    len (filter xs P) = sum (map xs fun x => if P x then 1 else 0) := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    by_cases holds : P x <;> simp [filter_cons, map_cons, sum_cons, len_cons, holds, ih, Rat.zero_add, Rat.add_comm]

/-! ## Extremes -/

theorem maximum_none : maximum [] = 0 :=
  rfl

theorem maximum_one (x : Number) : maximum [x] = x :=
  rfl

theorem maximum_cons (x y : Number) (ys : List Number) : maximum (x :: y :: ys) = max x (maximum (y :: ys)) := by
  have ⟨attained, greatest⟩ := maximum_is_greatest (xs := y :: ys) List.mem_cons_self
  apply maximum_eq <;> grind

theorem maximum_choice (x : Number) (P : Prop) [Decidable P] (ys zs : List Number) :
    maximum (x :: if P then ys else zs) = if P then maximum (x :: ys) else maximum (x :: zs) := by
  split <;> rfl

theorem minimum_none : minimum [] = 0 :=
  rfl

theorem minimum_one (x : Number) : minimum [x] = x :=
  rfl

theorem minimum_cons (x y : Number) (ys : List Number) : minimum (x :: y :: ys) = min x (minimum (y :: ys)) := by
  have ⟨attained, least⟩ := minimum_is_least (xs := y :: ys) List.mem_cons_self
  apply minimum_eq <;> grind

theorem minimum_choice (x : Number) (P : Prop) [Decidable P] (ys zs : List Number) :
    minimum (x :: if P then ys else zs) = if P then minimum (x :: ys) else minimum (x :: zs) := by
  split <;> rfl

end Unrolling

end Hanoi
