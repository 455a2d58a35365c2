import Hanoi.Facts.Order
import Hanoi.Rules.Words
import Hanoi.Weighted.Sequences
import Hanoi.Weighted.Sums
/-!
# Rules for counts, sums and powers

The `Counting` rules leave only sums, products, `if P then x else 0`, powers, and sums over all states or over a range.
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

variable {α β : Type}

namespace Equivalence

theorem one_item_of_many_lists (y : β) (xs : List α) (f : α → List β) :
    [y] = flat_map xs f ↔ len (flat_map xs f) = 1 ∧ ∀ x ∈ flat_map xs f, x = y := by
  rw [eq_comm, show [y] = List.replicate 1 y from rfl, List.eq_replicate_iff, len]
  exact and_congr_left fun _ => Rat.natCast_inj.symm

end Equivalence

namespace Counting

/-! ## Comparisons -/

theorem no_items (xs : List α) : len xs = 0 ↔ xs = [] :=
  (Rat.natCast_inj (b := 0)).trans List.length_eq_zero_iff

theorem at_most_no_items (xs : List α) : len xs ≤ 0 ↔ xs = [] :=
  (Rat.natCast_le_natCast (b := 0)).trans (Nat.le_zero.trans List.length_eq_zero_iff)

theorem product_is_zero (x y : Number) : x * y = 0 ↔ x = 0 ∨ y = 0 :=
  Rat.mul_eq_zero

theorem power_is_zero (x y : Number) (_ : Constant x) (nonzero : x ≠ 0) : x ^ y = 0 ↔ False := by
  have product := Rat.zpow_add nonzero y.floor (-y.floor)
  rw [Int.add_right_neg, Rat.zpow_zero, ← pow_eq_zpow] at product
  grind

theorem quotient_is (x y z : Number) (_ : Varying y) (nonzero : y ≠ 0) : x / y = z ↔ x = z * y := by
  grind

theorem is_quotient_times (x y z w : Number) (_ : Varying z) (nonzero : z ≠ 0) : x = y / z * w ↔ x * z = y * w := by
  grind

theorem mean_is (xs : List Number) (z : Number) (filled : xs ≠ []) : mean xs = z ↔ sum xs = z * len xs :=
  quotient_is _ _ z trivial (mt (no_items xs).mp filled)

/-! ## Arithmetic -/

theorem negation (x : Number) : -x = -1 * x := by
  grind

theorem division (x k : Number) (_ : Constant k) : x / k = 1 / k * x := by
  grind

theorem rounded_quotient (x m : Number) (_ : Few m) (nonzero : m ≠ 0) : floor (x / m) = (x - x % m) / m := by
  rw [show x % m = x - m * floor (x / m) from rfl]
  grind only

theorem choice (P : Prop) [Decidable P] (x y : Number) :
    (if P then x else y) = (if P then x else 0) + (if ¬ P then y else 0) := by
  grind

theorem power_zero (x : Number) : x ^ (0 : Number) = 1 :=
  Rat.zpow_zero x

theorem repeated_product (x k : Number) (_ : Few k) (natural : Natural (k - 1)) : x ^ k = x * x ^ (k - 1) := by
  obtain ⟨j, same⟩ := natural.eq_cast
  rw [same, show k = (j + 1 : Nat) by grind, pow_natCast, pow_natCast, Rat.pow_succ, Rat.mul_comm]

theorem choose_nothing (m : Number) : binomial m 0 = 1 := by
  rw [binomial, if_neg (by decide), show range 0 0 = [] by decide +kernel]
  rfl

theorem choose_one_more (m k : Number) (_ : Few k) (natural : Natural (k - 1)) :
    binomial m k = binomial m (k - 1) * (m - (k - 1)) / k := by
  obtain ⟨j, same⟩ := natural.eq_cast
  obtain rfl : k = (j + 1 : Nat) := by grind
  have numbers (i : Nat) : range 0 i = (List.range i).map fun (x : Nat) => (x : Number) := by
    simpa only [Rat.zero_add] using range_add_natCast 0 i
  have not_negative (i : Nat) : ¬ (i : Number) < 0 := Rat.not_lt.mpr Rat.natCast_nonneg
  rw [same, binomial, binomial, if_neg (not_negative _), if_neg (not_negative _), numbers, numbers, List.range_succ]
  simp

theorem rounded_exponent (x y : Number) : x ^ floor y = x ^ y :=
  pow_intCast x y.floor

theorem sum_of_exponents (x y z : Number) (_ : Constant x) (allowed : x ≠ 0 ∧ Whole z) : x ^ (y + z) = x ^ y * x ^ z :=
  Weighted.pow_add allowed.left y allowed.right

theorem difference_of_exponents (x y z : Number) (_ : Constant x) (allowed : x ≠ 0 ∧ Whole z) :
    x ^ (y - z) = x ^ y * x ^ (-z) := by
  rw [Rat.sub_eq_add_neg, Weighted.pow_add allowed.left y allowed.right.neg]

/-! ## Lists -/

theorem number_of_ones (x : Number) : popcount x = len (places_of_ones x) :=
  rfl

theorem item_of_list (x : Number) (xs : List Number) (i : Number) :
    item (x :: xs) i = if i < 1 then x else item xs (i - 1) := by
  simp only [item, nat_sub_one, ← nat_eq_zero_iff]
  cases nat i <;> simp

theorem length (xs : List α) : len xs = sum (map xs fun _x => 1) := by
  simp only [sum, map]
  induction xs with
  | nil => rfl
  | cons x xs ih => rw [List.map_cons, List.sum_cons, ← ih, len_cons, Rat.add_comm]

theorem sum_of_empty (f : α → Number) : sum (map [] f) = 0 :=
  rfl

theorem sum_of_cons (x : α) (xs : List α) (f : α → Number) : sum (map (x :: xs) f) = f x + sum (map xs f) :=
  rfl

theorem sum_of_append (xs ys : List α) (f : α → Number) : sum (map (xs ++ ys) f) = sum (map xs f) + sum (map ys f) := by
  induction xs with
  | nil => exact (Rat.zero_add _).symm
  | cons x xs ih => rw [List.cons_append, sum_of_cons, sum_of_cons, ih, Rat.add_assoc]

theorem sum_of_map (xs : List α) (g : α → β) (f : β → Number) : sum (map (map xs g) f) = sum (map xs fun x => f (g x)) :=
  congrArg sum List.map_map

theorem sum_of_filter (xs : List α) (P : α → Prop) [DecidablePred P] (f : α → Number) :
    sum (map (filter xs P) f) = sum (map xs fun x => if P x then f x else 0) :=
  Weighted.sum_filter xs P f

theorem sum_of_flat_map (xs : List α) (g : α → List β) (f : β → Number) :
    sum (map (flat_map xs g) f) = sum (map xs fun x => sum (map (g x) f)) := by
  induction xs with
  | nil => rfl
  | cons x xs ih =>
    rw [sum_of_cons, ← ih, ← sum_of_append]
    rfl

theorem sum_of_reverse (xs : List α) (f : α → Number) : sum (map (reverse xs) f) = sum (map xs f) :=
  Weighted.sum_perm xs.reverse_perm f

theorem sum_of_sorted (xs : List Number) (f : Number → Number) : sum (map (sorted xs) f) = sum (map xs f) :=
  Weighted.sum_perm (sorted_perm xs) f

theorem sum_of_neighbours (s : State) (f : State → Number) :
    sum (map (neighbours s) f) = sum (map (filter (states (len s)) fun t => t ∈ neighbours s) f) := by
  refine Weighted.sum_perm ?_ f
  refine (List.perm_ext_iff_of_nodup (nodup_neighbours s) ((Weighted.nodup_listsOfPegs _).filter _)).mpr fun t => ?_
  simpa [mem_listsOfPegs] using length_of_mem_neighbours

theorem sum_of_disks (n : Number) (f : Number → Number) : sum (map (disks n) f) = sum (map (range 1 (n + 1)) f) :=
  rfl

theorem sum_of_stack (s : State) (p : Peg) (f : Number → Number) :
    sum (map (stack s p) f) = sum (map (filter (disks (len s)) fun d => peg s d = p) f) :=
  rfl

theorem sum_of_range_with_step (start stop step : Number) (f : Number → Number) :
    sum (map (range_by start stop step) f) = sum (map (range 0 ((stop - start) / step)) fun i => f (start + step * i)) :=
  sum_of_map _ _ f

/-- A range that does not start at a natural number is counted from its start. -/
theorem sum_of_range (start stop : Number) (f : Number → Number) :
    sum (map (range start stop) f) = sum (map (range 0 (stop - start)) fun i => f (start + i)) := by
  simp [range, map, Function.comp_def, Rat.zero_add, Rat.sub_eq_add_neg, Rat.add_zero]

theorem sum_by_position [Inhabited α] (xs : List α) (f : α → Number) :
    sum (map xs f) = sum (map (range 0 (len xs)) fun i => f (item xs i)) := by
  rw [← sum_of_map (range 0 (len xs)) (item xs), map_item_positions]

theorem sum_of_items (xs : List Number) : sum xs = sum (map xs fun x => x) := by
  rw [map, List.map_id']

end Counting

namespace Values

theorem equal_by_value (x y difference : Number) (values : List Number) (case : difference ∈ values)
    (value : x - y = difference) : x = y ↔ difference = 0 := by
  grind

theorem at_most_by_value (x y difference : Number) (values : List Number) (case : difference ∈ values)
    (value : x - y = difference) : x ≤ y ↔ difference ≤ 0 := by
  grind

end Values

end Hanoi
