import Hanoi.Definitions
/-!
# States and legal moves

The definitions describe a move by the top disks of two pegs, and number the disks with fractions.
This file describes the same moves by positions in the list of pegs, which proofs can work with.
-/
namespace Hanoi

private theorem nat_of_natCast (k : Nat) : nat (k : Number) = k := by
  rw [nat, ← Rat.intCast_natCast, Rat.floor_intCast, Int.toNat_natCast]

/-! ## States -/

@[simp] theorem mem_pegs (p : Peg) : p ∈ pegs := by
  cases p <;> decide

theorem mem_listsOfPegs {s : State} {k : Nat} : s ∈ listsOfPegs k ↔ s.length = k := by
  induction k generalizing s with
  | zero => simp [listsOfPegs]
  | succ k ih => cases s <;> simp [listsOfPegs, ih]

/-- The states with `n` disks are the lists of `n` pegs. -/
theorem mem_states {s : State} {n : Number} : s ∈ states n ↔ s.length = nat n :=
  mem_listsOfPegs

/-! ## The top disk of a peg -/

/-- The disks of a state are its positions, each raised by 1. -/
theorem disks_len (s : State) : disks (len s) = (List.range s.length).map fun (i : Nat) => 1 + (i : Number) := by
  rw [disks, range, len, Rat.add_sub_cancel, ← Rat.intCast_natCast, Rat.ceil_intCast, Int.toNat_natCast]

theorem peg_one_add (s : State) (i : Nat) : peg s (1 + (i : Number)) = s.getD i default := by
  rw [peg, item, Rat.add_comm, Rat.add_sub_cancel, nat_of_natCast]

private theorem first_position (s : State) (p : Peg) :
    ((List.range s.length).find? fun i => s.getD i default = p).getD s.length = s.idxOf p := by
  induction s with
  | nil => rfl
  | cons q larger ih =>
    by_cases same : q = p
    · simp [List.range_succ_eq_map, same]
    · simpa [List.range_succ_eq_map, List.idxOf_cons, same, Function.comp_def, cond_eq_ite] using ih

/-- The top disk of `p` is at the first position of `p` in the list, or just past the end if there is none. -/
theorem top_eq_idxOf (s : State) (p : Peg) : top s p = 1 + (s.idxOf p : Number) := by
  rw [top, stack, disks_len, List.filter_map, len, Rat.add_comm]
  rw [List.headD_map (f := fun (i : Nat) => 1 + (i : Number)), ← first_position]
  simp [Function.comp_def, peg_one_add]

theorem canMove_iff_idxOf {s : State} {p q : Peg} : CanMove s p q ↔ s.idxOf p < s.idxOf q := by
  rw [CanMove, top_eq_idxOf, top_eq_idxOf, Rat.add_lt_add_left, Rat.natCast_lt_natCast]

theorem after_eq_set (s : State) (p q : Peg) : after s p q = s.set (s.idxOf p) q := by
  rw [after, top_eq_idxOf, Rat.add_comm, Rat.add_sub_cancel, nat_of_natCast]

/-! ## Neighbours -/

theorem mem_neighbours_iff_canMove {s t : State} : t ∈ neighbours s ↔ ∃ p q, CanMove s p q ∧ after s p q = t := by
  simp [neighbours]

/-- A move from `p` to `q` takes the first disk that lies on either of them. -/
theorem canMove_iff_append {s : State} {p q : Peg} :
    CanMove s p q ↔ p ≠ q ∧ ∃ smaller larger, p ∉ smaller ∧ q ∉ smaller ∧ s = smaller ++ p :: larger := by
  rw [canMove_iff_idxOf]
  constructor
  · intro earlier
    have present : p ∈ s := List.idxOf_lt_length_iff.mp (Nat.lt_of_lt_of_le earlier List.idxOf_le_length)
    obtain ⟨smaller, larger, rfl, source_free⟩ := List.eq_append_cons_of_mem present
    refine ⟨?_, smaller, larger, source_free, ?_, rfl⟩
    · rintro rfl
      omega
    · intro blocked
      have := List.idxOf_lt_length_of_mem blocked
      simp [List.idxOf_append, source_free, blocked] at earlier
      omega
  · rintro ⟨different, smaller, larger, source_free, target_free, rfl⟩
    simp [List.idxOf_append, List.idxOf_cons, source_free, target_free, different, cond_eq_ite]

theorem after_append {smaller larger : State} {p q : Peg} (source_free : p ∉ smaller) :
    after (smaller ++ p :: larger) p q = smaller ++ q :: larger := by
  simp [after_eq_set, List.idxOf_append, source_free]

/-- Neighbours differ in one disk, and no smaller disk is on the peg that it leaves or the peg that it reaches. -/
theorem mem_neighbours_iff_append {s t : State} :
    t ∈ neighbours s ↔ ∃ p q smaller larger,
      p ≠ q ∧ p ∉ smaller ∧ q ∉ smaller ∧ s = smaller ++ p :: larger ∧ t = smaller ++ q :: larger := by
  simp only [mem_neighbours_iff_canMove, canMove_iff_append]
  constructor
  · rintro ⟨p, q, ⟨different, smaller, larger, source_free, target_free, rfl⟩, rfl⟩
    exact ⟨p, q, smaller, larger, different, source_free, target_free, rfl, after_append source_free⟩
  · rintro ⟨p, q, smaller, larger, different, source_free, target_free, rfl, rfl⟩
    exact ⟨p, q, ⟨different, smaller, larger, source_free, target_free, rfl⟩, after_append source_free⟩

theorem length_of_mem_neighbours {s t : State} (neighbour : t ∈ neighbours s) : t.length = s.length := by
  obtain ⟨p, q, -, rfl⟩ := mem_neighbours_iff_canMove.mp neighbour
  simp [after]

theorem mem_neighbours_symm {s t : State} (neighbour : t ∈ neighbours s) : s ∈ neighbours t := by
  rw [mem_neighbours_iff_append] at neighbour ⊢
  obtain ⟨p, q, smaller, larger, different, source_free, target_free, before, afterwards⟩ := neighbour
  exact ⟨q, p, smaller, larger, different.symm, target_free, source_free, afterwards, before⟩

/-- Only the disk at position `i` changes its peg, and no smaller disk is on its old peg or its new peg. -/
structure MovesAt (s t : State) (i : Nat) : Prop where
  changes : s.getD i default ≠ t.getD i default
  others_stay : ∀ j, j ≠ i → s.getD j default = t.getD j default
  source_free : ∀ j < i, s.getD j default ≠ s.getD i default
  target_free : ∀ j < i, s.getD j default ≠ t.getD i default

private theorem lt_idxOf_iff {s : State} {p : Peg} {i : Nat} :
    i < s.idxOf p ↔ i < s.length ∧ ∀ j ≤ i, s.getD j default ≠ p := by
  rw [List.idxOf, List.lt_findIdx_iff]
  constructor
  · intro ⟨inside, free⟩
    refine ⟨inside, fun j small => ?_⟩
    simpa [Nat.lt_of_le_of_lt small inside] using free j small
  · intro ⟨inside, free⟩
    refine ⟨inside, fun j small => ?_⟩
    simpa [Nat.lt_of_le_of_lt small inside] using free j small

/-- A legal move changes the disk at the first position of its source. -/
theorem movesAt_after {s : State} {p q : Peg} (legal : CanMove s p q) :
    s.idxOf p < s.length ∧ s.getD (s.idxOf p) default = p ∧ (after s p q).getD (s.idxOf p) default = q ∧
      MovesAt s (after s p q) (s.idxOf p) := by
  have ⟨inside, target_free⟩ := lt_idxOf_iff.mp (canMove_iff_idxOf.mp legal)
  have leaves : s.getD (s.idxOf p) default = p := by simp [inside, List.getElem_idxOf]
  have reaches : (after s p q).getD (s.idxOf p) default = q := by simp [after_eq_set, inside]
  refine ⟨inside, leaves, reaches, ?_, ?_, ?_, ?_⟩
  · rw [reaches]
    exact target_free _ (Nat.le_refl _)
  · intro j other
    simp [after_eq_set, other.symm]
  · intro j smaller
    rw [leaves]
    exact (lt_idxOf_iff.mp smaller).right j (Nat.le_refl j)
  · intro j smaller
    rw [reaches]
    exact target_free j (Nat.le_of_lt smaller)

/-- The move rule, in terms of positions. -/
theorem mem_neighbours {s t : State} :
    t ∈ neighbours s ↔ t.length = s.length ∧ ∃ i < s.length, MovesAt s t i := by
  constructor
  · intro neighbour
    refine ⟨length_of_mem_neighbours neighbour, ?_⟩
    obtain ⟨p, q, legal, rfl⟩ := mem_neighbours_iff_canMove.mp neighbour
    have ⟨inside, _, _, moved⟩ := movesAt_after legal
    exact ⟨_, inside, moved⟩
  · intro ⟨same_length, i, inside, moved⟩
    have source_top : s.idxOf (s.getD i default) = i := by
      rw [List.idxOf, List.findIdx_eq inside]
      refine ⟨by simp [inside], fun j smaller => ?_⟩
      simpa [Nat.lt_trans smaller inside] using moved.source_free j smaller
    refine mem_neighbours_iff_canMove.mpr ⟨s.getD i default, t.getD i default, ?_, ?_⟩
    · rw [canMove_iff_idxOf, source_top, lt_idxOf_iff]
      refine ⟨inside, fun j small => ?_⟩
      rcases Nat.lt_or_eq_of_le small with smaller | rfl
      · exact moved.target_free j smaller
      · exact moved.changes
    · rw [after_eq_set, source_top]
      refine List.ext_getElem (by simp [same_length]) fun j _ inside_t => ?_
      by_cases here : i = j
      · simp [here, inside_t]
      · simpa [here, inside_t, same_length ▸ inside_t] using moved.others_stay j (Ne.symm here)

/-- Different legal moves lead to different states. -/
theorem after_injective {s : State} {p q p' q' : Peg} (legal : CanMove s p q) (legal' : CanMove s p' q')
    (same : after s p q = after s p' q') : p = p' ∧ q = q' := by
  have ⟨_, leaves, reaches, moved⟩ := movesAt_after legal
  have ⟨_, leaves', reaches', moved'⟩ := movesAt_after legal'
  rw [← same] at reaches' moved'
  have same_disk : s.idxOf p = s.idxOf p' :=
    Decidable.byContradiction fun other => moved.changes (moved'.others_stay _ other)
  rw [same_disk] at leaves reaches
  exact ⟨leaves.symm.trans leaves', reaches.symm.trans reaches'⟩

/-- No neighbour is listed twice. -/
theorem nodup_neighbours (s : State) : (neighbours s).Nodup := by
  have distinct_pegs : pegs.Pairwise (· ≠ ·) := by decide
  rw [neighbours, List.Nodup, List.pairwise_flatMap]
  constructor
  · intro p _
    rw [List.pairwise_map, List.pairwise_filter]
    refine distinct_pegs.imp fun different legal legal' same => different ?_
    exact (after_injective (of_decide_eq_true legal) (of_decide_eq_true legal') same).right
  · refine distinct_pegs.imp fun different => ?_
    simp only [List.mem_map, List.mem_filter, decide_eq_true_eq]
    rintro _ ⟨q, ⟨_, legal⟩, rfl⟩ _ ⟨q', ⟨_, legal'⟩, rfl⟩ same
    exact different (after_injective legal legal' same).left

end Hanoi
