import Hanoi.Facts.Rising
import Hanoi.Puzzle.Moves
import Hanoi.Rules.Words
/-!
# Rules for states, pegs and legal moves
-/
namespace Hanoi

-- Some hypotheses only tell the exporter when to use a rule, so no proof needs them.
set_option linter.unusedVariables false

namespace Equivalence

theorem can_move (s : State) (p q : Peg) : CanMove s p q ↔ top s p < top s q :=
  Iff.rfl

theorem in_neighbours (s t : State) :
    t ∈ neighbours s ↔ len t = len s ∧ ∃ i ∈ range 0 (len s), item s i ≠ item t i ∧
      ∀ j ∈ range 0 (len s), j ≠ i → item s j = item t j ∧ (j < i → item s j ≠ item s i ∧ item s j ≠ item t i) := by
  rw [mem_neighbours, len_eq_len, exists_position]
  simp only [forall_position, item_natCast, ne_eq, Rat.natCast_inj, Rat.natCast_lt_natCast]
  refine and_congr_right fun same_length => exists_congr fun i => and_congr_right fun inside => ⟨?_, ?_⟩
  · intro moved
    refine ⟨moved.changes, fun j _ other => ⟨moved.others_stay j other, fun smaller => ?_⟩⟩
    exact ⟨moved.source_free j smaller, moved.target_free j smaller⟩
  · intro ⟨changes, others⟩
    have free (j : Nat) (smaller : j < i) := (others j (by omega) (by omega)).right smaller
    refine ⟨changes, fun j other => ?_, fun j smaller => (free j smaller).left, fun j smaller => (free j smaller).right⟩
    by_cases within : j < s.length
    · exact (others j within other).left
    · simp [within, same_length]

theorem some_neighbour (s : State) (P : State → Prop) :
    (∃ t ∈ neighbours s, P t) ↔ ∃ t ∈ states (len s), t ∈ neighbours s ∧ P t := by
  refine exists_congr fun t => (and_iff_right_of_imp fun ⟨neighbour, _⟩ => ?_).symm
  rw [mem_states, nat_len, length_of_mem_neighbours neighbour]

/-- Two lists of neighbours are usually equal move by move. Otherwise, each set of legal moves is a case of its own. -/
theorem same_neighbours (s t : State) (P : State → Prop) [DecidablePred P] (f : State → State) (_ : Optimistic)
    (same : ∀ p ∈ pegs, ∀ q ∈ pegs,
      (CanMove t p q ↔ CanMove s p q ∧ P (after s p q)) ∧ (CanMove t p q → f (after s p q) = after t p q)) :
    map (filter (neighbours s) P) f = neighbours t ↔ True := by
  simp only [iff_true, map, filter, neighbours, List.filter_flatMap, List.map_flatMap]
  refine congrArg pegs.flatMap (funext fun p => ?_)
  have targets : pegs.filter (fun q => CanMove t p q) = pegs.filter fun q => P (after s p q) && CanMove s p q :=
    List.filter_congr fun q present => by simp [(same p (mem_pegs p) q present).left, Bool.and_comm]
  simp only [List.filter_map, List.map_map, List.filter_filter, Function.comp_apply, ← targets]
  refine List.map_congr_left fun q present => (same p (mem_pegs p) q (mem_pegs q)).right ?_
  exact of_decide_eq_true (List.mem_filter.mp present).right

theorem on_a_given_peg (s : State) (n i : Number) (p : Peg) (state : s ∈ states n) (_ : Constant p) :
    item s i = p ↔ On s i p :=
  Iff.rfl

theorem a_given_peg_holds (s : State) (n i : Number) (p : Peg) (state : s ∈ states n) (_ : Constant p) :
    p = item s i ↔ On s i p :=
  eq_comm

theorem disks_rise (n : Number) : Rising (disks n) ↔ True :=
  iff_true_intro (pairwise_range 1 (n + 1))

end Equivalence

namespace Simplification

theorem size_of_variable (s : State) (n : Number) (state : s ∈ states n) (unary : Unary n) : len s = n := by
  rw [len, mem_states.mp state, unary.natural.cast_nat]

theorem all_disks (s : State) (n : Number) (state : s ∈ states n) : take s n = s :=
  List.take_of_length_le (Nat.le_of_eq (mem_states.mp state))

theorem size_of_tower (p : Peg) (n : Number) (natural : Natural n) : len (tower p n) = n := by
  rw [len, tower, List.length_replicate, natural.cast_nat]

theorem size_after_move (s : State) (p q : Peg) : len (after s p q) = len s :=
  len_eq_len.mpr List.length_set

theorem size_without_largest (s : State) : len (without_largest s) = max 0 (len s - 1) := by
  simp only [len, without_largest, List.length_dropLast, natCast_sub, Rat.natCast_ofNat]

theorem peg_of_disk (s : State) (d : Number) : peg s d = item s (d - 1) :=
  rfl

theorem item_of_disks (n i : Number) (inside : Natural i ∧ i < n) : item (disks n) i = i + 1 := by
  rw [disks, item_range inside.left, Rat.add_comm]
  rw [Rat.add_comm, Rat.add_lt_add_right]
  exact inside.right

theorem item_of_tower (p : Peg) (n i : Number) (inside : Whole n ∧ 0 ≤ i ∧ i < n) : item (tower p n) i = p := by
  have ⟨whole, sign, less⟩ := inside
  simp [item, tower, nat_lt_nat whole sign less]

theorem item_after_move (s : State) (p q : Peg) (i : Number) (inside : Natural i ∧ i < len s) :
    item (after s p q) i = if top s p = i + 1 then q else item s i := by
  obtain ⟨k, rfl⟩ := inside.left.eq_cast
  have within : k < s.length := Rat.natCast_lt_natCast.mp inside.right
  have moved : top s p = k + 1 ↔ s.idxOf p = k := by
    rw [top_eq_idxOf, Rat.add_comm, ← Rat.natCast_inj]
    exact ⟨Rat.add_right_cancel 1, congrArg (· + 1)⟩
  simp [moved, item, after_eq_set, within, List.getElem_set]

theorem item_without_largest (s : State) (i : Number) (inside : 0 ≤ i ∧ i + 1 < len s) :
    item (without_largest s) i = item s i := by
  have within := nat_lt_length (Rat.add_nonneg inside.left (by decide)) inside.right
  rw [nat_add_one inside.left] at within
  simp only [item, without_largest, List.getD_eq_getElem?_getD, List.getElem?_dropLast]
  rw [if_pos (by omega)]

theorem stack_of_tower (p q : Peg) (n : Number) (natural : Natural n) :
    stack (tower p n) q = if p = q then disks n else [] := by
  rw [stack, size_of_tower p n natural]
  have on_p : ∀ d ∈ disks n, peg (tower p n) d = p := by
    intro d present
    have ⟨_, first, last⟩ := (mem_disks natural.left).mp present
    exact item_of_tower p n (d - 1) ⟨natural.left, by grind, by grind⟩
  split
  · exact List.filter_eq_self.mpr (by grind)
  · exact List.filter_eq_nil_iff.mpr (by grind)

theorem sorted_disks (n : Number) : sorted (disks n) = disks n :=
  Rising.sorted_eq (pairwise_range 1 (n + 1))

theorem disks_of_stack (s : State) (p : Peg) : stack s p = filter (disks (len s)) fun d => peg s d = p :=
  rfl

theorem top_of_stack (s : State) (p : Peg) : top s p = minimum (stack s p ++ [len s + 1]) := by
  have rising : Rising (stack s p ++ [len s + 1]) := by
    refine List.pairwise_append.mpr ⟨(pairwise_range _ _).filter _, List.pairwise_singleton _ _, fun d present => ?_⟩
    simpa using (mem_range.mp (List.mem_filter.mp present).left).right.right
  rw [rising.minimum_eq_headD, top]
  cases stack s p <;> rfl

theorem neighbours_in_order (s : State) :
    neighbours s =
      map (filter [(a, b), (a, c), (b, a), (b, c), (c, a), (c, b)] fun arc => CanMove s arc.1 arc.2)
        fun arc => after s arc.1 arc.2 := by
  have arcs : [(a, b), (a, c), (b, a), (b, c), (c, a), (c, b)] =
      (pegs.flatMap fun p => pegs.map fun q => (p, q)).filter fun arc => arc.1 ≠ arc.2 := by decide
  have legal (p q : Peg) : (decide (CanMove s p q) && decide (p ≠ q)) = decide (CanMove s p q) := by
    simpa using fun (move : CanMove s p q) => (canMove_iff_append.mp move).left
  rw [arcs, map, filter, List.filter_filter]
  simp only [legal, neighbours, List.filter_flatMap, List.map_flatMap, List.filter_map, List.map_map, Function.comp_def]

end Simplification

namespace Naming

theorem peg_by_cases (s : State) (i : Number) (p : Peg) (case : p ∈ pegs) (value : On s i p) : item s i = p :=
  value

theorem distance_of_states (s t : State) (k : Number) (binary : Binary k) (value : IsDistance s t k) :
    distance s t = k :=
  value

end Naming

namespace Fallback

theorem position_of_disk (s : State) (n i j : Number) (p : Peg) (state : s ∈ states n) (unary : Unary j)
    (value : j = i) : On s i p ↔ On s j p := by
  rw [value]

theorem goal_of_distance (s t u : State) (n k : Number) (known : s ∈ states n) (state : u ∈ states n) (value : u = t) :
    IsDistance s t k ↔ IsDistance s u k := by
  rw [value]

theorem start_of_distance (s t u : State) (k : Number) (state : u ∈ states (len s)) (value : u = s) :
    IsDistance s t k ↔ IsDistance u t k := by
  rw [value]

end Fallback

end Hanoi
